//! What DOMjudge adds to a package: `domjudge-problem.ini`, `.timelimit`, and a tag in a submission.

use std::path::Path;
use std::time::Duration;

use crate::base::{Error, Result, Size, parse_duration, read_text};
use crate::model::{Requisite, ScoreRange, Verdict, files_below, head};

pub(super) const SETTINGS: &str = "domjudge-problem.ini";
const RESULTS_TAG: &str = "@EXPECTED_RESULTS@:";
/// It is followed by a number, or else means the same as the other.
const SCORE_TAG: &str = "@EXPECTED_SCORE@:";

/// The value of `key` in the file at `path`, with its line. A line without `=` has the empty key.
fn value(path: &Path, key: &str) -> Result<Option<(String, usize)>> {
    if !path.is_file() {
        return Ok(None);
    }
    for (line, number) in read_text(path, Size::kib(64))?.lines().zip(1..) {
        let (own, value) = line.split_once('=').unwrap_or(("", line));
        let (own, value) = (own.trim().to_ascii_lowercase(), value.trim().trim_matches(['\'', '"']));
        if own == key && !value.is_empty() {
            return Ok(Some((value.to_owned(), number)));
        }
        let is_typed = own.starts_with(char::is_alphabetic) && !key.is_empty();
        if is_typed && (1..=2).contains(&strsim::osa_distance(&own, key)) {
            let error = Error::at(path, format!("DOMjudge has no key `{own}`"), format!("write `{key}`"));
            return Err(error.on_line(number));
        }
    }
    Ok(None)
}

/// The limit that the contest had.
pub(crate) fn time_limit(folder: &Path) -> Result<Option<Duration>> {
    for (name, key) in [(".timelimit", ""), (SETTINGS, "timelimit")] {
        let path = folder.join(name);
        if let Some((limit, line)) = value(&path, key)? {
            return parse_duration(&limit).map(Some).map_err(|error| error.in_file(&path).on_line(line));
        }
    }
    Ok(None)
}

/// The programs on a DOMjudge server that the settings name in place of its usual ones, each with a sentence.
pub(crate) fn server_programs(folder: &Path) -> Result<Vec<(Requisite, String)>> {
    let mut programs = Vec::new();
    for (usual, requisite) in [("run", Requisite::Interactor), ("compare", Requisite::Checker)] {
        let key = format!("special_{usual}");
        if let Some((name, _)) = value(&folder.join(SETTINGS), &key)?.filter(|(name, _)| name != usual) {
            programs
                .push((requisite, format!("`{key}` names `{name:.100}`, a program on the DOMjudge server")));
        }
    }
    Ok(programs)
}

/// What the tags in a submission say.
#[derive(Default)]
pub(super) struct Tags {
    pub(super) verdicts: Option<Vec<Verdict>>,
    pub(super) score: Option<ScoreRange>,
}

pub(super) fn tags(program: &Path) -> Result<Tags> {
    let (files, mut tags) = (files_below(program), Tags::default());
    for file in files {
        let text = head(&file).to_ascii_uppercase();
        for tag in [RESULTS_TAG, SCORE_TAG] {
            let Some(said) = text.split_once(tag).and_then(|(_, rest)| rest.lines().next()) else { continue };
            let said = said.trim().trim_end_matches(['*', '/', ' ']);
            if let (SCORE_TAG, Ok(score)) = (tag, said.parse()) {
                tags.score = Some(score);
                continue;
            }
            let unknown = || Error::at(&file, format!("`{said:.40}` after {tag} is no list of verdicts"), "");
            let listed =
                said.split(',').map(verdicts).collect::<Option<Vec<_>>>().ok_or_else(unknown)?.concat();
            tags.verdicts = Some(Verdict::EARNED.into_iter().filter(|own| listed.contains(own)).collect());
        }
    }
    Ok(tags)
}

impl Tags {
    /// Whether they leave out the verdict that `folder` is named for.
    pub(super) fn contradicts(&self, folder: &str) -> bool {
        let both = self.verdicts.as_ref().zip(verdicts(&folder.to_uppercase()));
        both.is_some_and(|(tagged, named)| !named.iter().any(|verdict| tagged.contains(verdict)))
    }
}

/// The verdicts that DOMjudge calls by this name.
fn verdicts(name: &str) -> Option<&'static [Verdict]> {
    Some(match name.trim().replace(['_', ' '], "-").as_str() {
        "CORRECT" | "ACCEPTED" => &[Verdict::Accepted],
        "WRONG-ANSWER" | "NO-OUTPUT" | "PRESENTATION-ERROR" => &[Verdict::WrongAnswer],
        "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[Verdict::TimeLimit],
        "RUN-ERROR" | "RUN-TIME-ERROR" | "MEMORY-LIMIT" => &[Verdict::RuntimeError, Verdict::MemoryLimit],
        "OUTPUT-LIMIT" => &[Verdict::OutputLimit],
        "COMPILER-ERROR" => &[Verdict::CompileError],
        _ => return None,
    })
}
