//! Whether a workspace has a problem already.

use std::path::{Path, PathBuf};

use super::address::ProblemAddress;
use super::incoming::IncomingProblem;
use crate::base::Result;
use crate::model::CaseSource;
use crate::workspace::{CaseWriter, Workspace, saved_settings};

/// The folder that holds the problem of `incoming`.
pub(super) fn find(workspace: &Workspace, incoming: &IncomingProblem) -> Result<Option<PathBuf>> {
    let problem = &incoming.problem;
    let address_of = |url: &str| ProblemAddress::of(url, incoming.read_code);
    let address = problem.url.as_deref().map(address_of);
    let address_decides =
        address.as_ref().is_some_and(|own| own.code.is_some() || !(own.is_list || problem.shares_url));
    for folder in workspace.problems()? {
        let Some(settings) = saved_settings(&folder) else { continue };
        let value = |key: &str| settings.get(key).and_then(toml::Value::as_str).unwrap_or_default();
        let url = Some(value("url")).filter(|url| !url.trim().is_empty());
        let saved = url.map(address_of);
        if saved.as_ref().map(|own| &own.key) != address.as_ref().map(|own| &own.key) {
            continue;
        }
        // Two places on one page may be two problems.
        let places = saved.and_then(|own| own.place).zip(address.as_ref().and_then(|own| own.place.clone()));
        if address_decides && places.is_none_or(|(old, new)| old == new) {
            return Ok(Some(folder));
        }
        // A title alone, such as `samples`, says too little.
        let title_decides = address.is_some() || problem.cases.is_empty();
        if value("name") == problem.title && (title_decides || shares_its_cases(&folder, incoming)?) {
            return Ok(Some(folder));
        }
    }
    Ok(None)
}

/// Whether `incoming` and the cases that `folder` was given have most of the fewer in common, answers and all. Two
/// problems may well share half, as an easy and a hard version do, so that counts only if the source is the same.
fn shares_its_cases(folder: &Path, incoming: &IncomingProblem) -> Result<bool> {
    let (known, mut shared) = (CaseWriter::in_folder(folder, Default::default())?, 0);
    for case in &incoming.problem.cases {
        let Some(twin) = known.case_with(&*case.input.open()?)? else { continue };
        shared += usize::from(match (&twin.answer, &case.answer) {
            (Some(old), Some(new)) => known.check_agreement(twin, old, &*new.open()?).is_ok(),
            _ => true,
        });
    }
    let is_given = |name: &&str| matches!(CaseSource::by_name(name), CaseSource::Given | CaseSource::Sample);
    let fewer = known.names().filter(is_given).count().min(incoming.problem.cases.len());
    let is_same_source = incoming.last_folder.as_deref() == Some(folder);
    Ok(shared > 0 && (2 * shared > fewer || 2 * shared == fewer && is_same_source))
}
