//! cargo-compete's test suite: a YAML file with cases inside it, and further ones in files that it names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use walkdir::WalkDir;

use super::findings::{Findings, FoundCase};
use crate::base::{Error, ExtractedTexts, Result, Size, name_of, parse_duration, read_text, with_slashes};
use crate::compare::{Mode, Tolerance};
use crate::formats::bound::Bound;
use crate::formats::case_files::orphan;
use crate::formats::case_names::pending_answer;
use crate::formats::given::Matching;
use crate::formats::yaml;
use crate::model::{Affixes, CaseConvention, Glob, Naming, Role};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Suite {
    r#type: SuiteType,
    timelimit: Option<TimeLimit>,
    r#match: Option<Match>,
    cases: Option<Vec<InlineCase>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Default, Deserialize, PartialEq)]
enum SuiteType {
    #[default]
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Deserialize)]
struct InlineCase {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
    timelimit: Option<TimeLimit>,
    r#match: Option<Match>,
}

#[derive(Deserialize)]
struct Extension {
    r#type: ExtensionType,
    path: Option<PathBuf>,
    r#in: Option<Pattern>,
    out: Option<Pattern>,
    timelimit: Option<TimeLimit>,
    r#match: Option<Match>,
}

#[derive(Deserialize, PartialEq)]
enum ExtensionType {
    Text,
    SystemTestCases,
}

#[derive(Deserialize)]
enum Match {
    Exact,
    SplitWhitespace,
    Lines,
    Float { relative_error: Option<Bound>, absolute_error: Option<Bound> },
    Checker {},
}

/// Such as `2s 500ms`.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(try_from = "String")]
struct TimeLimit(Duration);

impl TryFrom<String> for TimeLimit {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let in_parts = || text.split_whitespace().map(parse_duration).sum::<Result<Duration>>().ok();
        parse_duration(&text).or_else(|error| in_parts().filter(|sum| !sum.is_zero()).ok_or(error)).map(Self)
    }
}

/// As in `.gitignore`: one without a slash matches a file's name at any depth.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Pattern {
    glob: Glob,
    at_any_depth: bool,
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let at_any_depth = text.starts_with("**/") || !text.contains('/');
        Ok(Self {
            glob: text.trim_start_matches("**/").trim_start_matches('/').to_owned().try_into()?,
            at_any_depth,
        })
    }
}

impl Pattern {
    fn matches(&self, path: &str) -> bool {
        let mut tails = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
        self.glob.covers(path) || self.at_any_depth && tails.any(|tail| self.glob.covers(tail))
    }

    /// What stands around a case's name, if the pattern leaves no other choice.
    fn affixes(&self) -> Option<Affixes> {
        let (before, after) = self.glob.as_str().split_once('*')?;
        let is_plain = !after.contains(['*', '/']) && !self.glob.as_str().contains(['{', '?']);
        (is_plain && (before.is_empty() || before.ends_with('/'))).then(|| Affixes::new(before, after))
    }
}

impl Match {
    fn matching(&self) -> Matching {
        let (mode, tolerance) = match *self {
            Self::Exact => (Mode::Exact, None),
            Self::Lines => (Mode::Lines, None),
            Self::SplitWhitespace | Self::Checker {} => (Mode::Tokens, None),
            Self::Float { relative_error, absolute_error } => {
                let bound = |bound: Option<Bound>| bound.map_or(0.0, |bound| bound.0);
                let tolerance =
                    Tolerance { absolute: bound(absolute_error), relative: bound(relative_error) };
                (Mode::Tokens, Some(tolerance))
            }
        };
        Matching { mode: Some(mode), tolerance }
    }
}

pub(super) fn read(path: &Path, extracted: &ExtractedTexts, findings: &mut Findings) -> Result<()> {
    let suite: Suite = yaml::read(path)?;
    let (cases, extensions) = (suite.cases.unwrap_or_default(), suite.extend.unwrap_or_default());
    findings.given.time = suite.timelimit.map(|limit| limit.0);
    findings.given.matching = suite.r#match.as_ref().map(Match::matching).unwrap_or_default();
    if suite.r#type != SuiteType::Batch {
        return Ok(());
    }

    let own = cases.iter().map(|case| (&case.r#match, case.timelimit));
    let own: Vec<_> = own.chain(extensions.iter().map(|files| (&files.r#match, files.timelimit))).collect();
    if own.iter().map(|own| own.0).chain([&suite.r#match]).any(|how| matches!(how, Some(Match::Checker {}))) {
        findings.needs_helper = Some((Role::Checker, shell_checker(path)?));
    }
    if own.iter().any(|own| own.1.is_some() && own.1 != suite.timelimit) {
        // A pass then holds under each case's own.
        findings.given.time = own.iter().filter_map(|own| Some(own.1.or(suite.timelimit)?.0)).min();
        findings
            .notes
            .push(format!("every case gets the lowest time limit that {} gives one", name_of(path)));
    }
    for (index, case) in cases.into_iter().enumerate() {
        let name = case.name.filter(|name| !name.is_empty()).unwrap_or_else(|| (index + 1).to_string());
        let answer = case.out.map(|text| extracted.file(&text)).transpose()?;
        let matching = case.r#match.as_ref().map(Match::matching);
        findings.add(FoundCase { matching, ..FoundCase::new(name, extracted.file(&case.r#in)?, answer) });
        findings.document = Some(path.to_owned());
    }
    for extension in &extensions {
        match extension.r#type {
            ExtensionType::Text => extend(path, extension, findings)?,
            ExtensionType::SystemTestCases => findings.notes.push(format!(
                "the system test cases that {} asks for are not read; `judge import DIR --into PROBLEM` adds them",
                name_of(path)
            )),
        }
    }
    Ok(())
}

/// An error about the first line of `suite` that holds `word`.
fn at_word(suite: &Path, word: &str, cause: &str, remedy: &str) -> Result<Error> {
    let text = read_text(suite, Size::mib(1))?;
    let index = text.lines().position(|line| line.contains(word)).unwrap_or_default();
    Ok(Error::at(suite, cause, remedy).on_line(index + 1))
}

fn shell_checker(suite: &Path) -> Result<Error> {
    let remedy = "start a checker of your own with `judge new PROBLEM --with checker`";
    at_word(suite, "Checker", "its checker is a shell command, which is not run", remedy)
}

/// Adds the files that an extension's patterns match. An input and its answer have the same stem.
fn extend(suite: &Path, extension: &Extension, findings: &mut Findings) -> Result<()> {
    let (Some(base), Some(inputs), Some(answers)) = (&extension.path, &extension.r#in, &extension.out) else {
        return Err(at_word(
            suite,
            "Text",
            "an extension of type Text is incomplete",
            "give it `path`, `in` and `out`",
        )?);
    };
    let base: PathBuf = suite.with_file_name(base).components().collect();
    let mut pairs: BTreeMap<String, [Option<PathBuf>; 2]> = BTreeMap::new();
    let visible = |entry: &walkdir::DirEntry| entry.depth() == 0 || !name_of(entry.path()).starts_with('.');
    for entry in WalkDir::new(&base).sort_by_file_name().into_iter().filter_entry(visible) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            // Git keeps no empty folders.
            Err(error) if error.depth() == 0 && !base.exists() => break,
            Err(error) => {
                let path = error.path().unwrap_or(&base).to_owned();
                return Err(Error::io("read it", &error.into()).in_file(&path));
            }
        };
        let below = with_slashes(path.strip_prefix(&base).unwrap_or(&path));
        let Some(side) = [inputs, answers].iter().position(|pattern| pattern.matches(&below)) else {
            continue;
        };
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(other) = pairs.entry(name).or_default()[side].replace(path.clone()) {
            let cause =
                format!("{} is for the same case", with_slashes(other.strip_prefix(&base).unwrap_or(&other)));
            findings.files.faults.push(Error::at(&path, cause, "remove or rename one of them"));
        }
    }
    for (name, pair) in pairs {
        match pair {
            [Some(input), answer] => {
                let answer = answer.or_else(|| Some(pending_answer(&input)).filter(|path| path.is_file()));
                let matching = extension.r#match.as_ref().map(Match::matching);
                findings.add(FoundCase { matching, ..FoundCase::new(name, input, answer) });
            }
            [None, answer] => findings.files.faults.extend(answer.as_deref().map(orphan)),
        }
    }
    if let (Some(input), Some(answer)) = (inputs.affixes(), answers.affixes()) {
        findings.adopt(CaseConvention::Named(Naming { folder: base.clone(), input, answer }));
    }
    findings.watched.push(base);
    Ok(())
}
