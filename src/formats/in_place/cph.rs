//! cph, the extension for VS Code: `.cph/.NAME.rs_HASH.prob` beside the source.

use std::path::PathBuf;

use serde::Deserialize;

use super::findings::{Findings, FoundCase, milliseconds};
use crate::base::{Error, Result, Size, Url, name_of};
use crate::formats::json;
use crate::formats::survey::{FoundSource, Survey};
use crate::model::{CaseConvention, Role};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphDocument {
    name: Option<String>,
    url: Option<String>,
    #[serde(default)]
    interactive: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    tests: Vec<CphTest>,
    src_path: Option<PathBuf>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
    #[serde(default)]
    output: String,
}

/// The hash is of the source's absolute path, which changes when a repository is moved or cloned. So a
/// source may have several documents: the one for its present path counts, or else the newest.
fn find(source: &FoundSource, survey: &Survey) -> Result<Option<(PathBuf, CphDocument)>> {
    let (folder, start) = (source.folder().join(".cph"), format!(".{}_", name_of(&source.path)));
    let is_own = |path: &PathBuf| {
        let name = name_of(path);
        let hash = name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(".prob"));
        hash.is_some_and(|hash| hash.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    };
    let mut documents = Vec::new();
    for path in survey.hidden(&folder).iter().flat_map(|hidden| hidden.starting(&start)).filter(is_own) {
        let document: CphDocument = json::read(&path)?;
        documents.push((path, document));
    }
    Ok(documents.into_iter().max_by_key(|(path, document)| {
        let saved = path.metadata().and_then(|file| file.modified()).ok();
        (document.src_path.as_ref() == Some(&source.path), saved, path.clone())
    }))
}

pub(super) fn read(source: &FoundSource, survey: &Survey, findings: &mut Findings) -> Result<()> {
    findings.watched.push(source.folder().join(".cph"));
    let Some((path, document)) = find(source, survey)? else { return Ok(()) };
    let given = &mut findings.given;
    // A problem that was started by hand has its source's path for an address, and "Local: NAME" for a title.
    let url = document.url.filter(|url| url.starts_with("http") && Url::parse(url).is_ok());
    given.title = document.name.filter(|_| url.is_some());
    given.url = given.url.take().or(url);
    given.time = given.time.or(milliseconds(document.time_limit));
    given.memory = document.memory_limit.filter(|mb| (1.0..1e7).contains(mb)).map(|mb| Size::mib(mb as u64));
    if document.custom_checker_path.is_some_and(|path| !path.trim().is_empty()) {
        let remedy = "start a checker of your own with `judge new PROBLEM --with checker`";
        let fault = Error::at(&path, "its checker is a script of cph's, which is not run", remedy);
        findings.needs_helper = Some((Role::Checker, fault));
    }
    // Its samples are dialogues.
    if document.interactive {
        return Ok(());
    }
    // cph starts a case with both texts blank.
    let text = |text: &str| (!text.trim().is_empty()).then(|| survey.extracted.file(text)).transpose();
    for (index, test) in document.tests.iter().enumerate() {
        let answer = text(&test.output)?;
        if answer.is_some() || !test.input.trim().is_empty() {
            findings.add(FoundCase::new(
                (index + 1).to_string(),
                survey.extracted.file(&test.input)?,
                answer,
            ));
        }
    }
    findings.document.get_or_insert_with(|| path.clone());
    findings.adopt(CaseConvention::Cph(path));
    Ok(())
}
