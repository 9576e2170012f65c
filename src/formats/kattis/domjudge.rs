//! What DOMjudge adds to a package: `domjudge-problem.ini`, `.timelimit`, and a tag in a submission.

use std::path::Path;
use std::time::Duration;

use crate::base::{Error, Result, Size, parse_duration, read_text};
use crate::model::{Expectation, Requisite, Verdict, files_below, head};

pub(super) const SETTINGS: &str = "domjudge-problem.ini";
const TAG: &str = "@EXPECTED_RESULTS@:";

/// The value of `key` in the file at `path`, with its line. A line without `=` has the empty key.
fn value(path: &Path, key: &str) -> Result<Option<(String, usize)>> {
    if !path.is_file() {
        return Ok(None);
    }
    Ok(read_text(path, Size::kib(64))?.lines().zip(1..).find_map(|(line, number)| {
        let (own, value) = line.split_once('=').unwrap_or(("", line));
        let value = value.trim().trim_matches(['\'', '"']);
        (own.trim().eq_ignore_ascii_case(key) && !value.is_empty()).then(|| (value.to_owned(), number))
    }))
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

/// The verdicts that the tag in a submission allows, if it has one.
pub(super) fn expected_results(program: &Path) -> Result<Option<Expectation>> {
    let files = if program.is_dir() { files_below(program) } else { vec![program.to_owned()] };
    for file in files {
        let text = head(&file).to_ascii_uppercase();
        let Some((_, rest)) = text.split_once(TAG) else { continue };
        let mut verdicts = Vec::new();
        for word in rest.lines().next().unwrap_or_default().split(',') {
            let word = word.trim().trim_end_matches(['*', '/', ' ']).replace(['_', ' '], "-");
            verdicts.extend(match word.as_str() {
                "CORRECT" | "ACCEPTED" => &[Verdict::Accepted][..],
                "WRONG-ANSWER" | "NO-OUTPUT" | "PRESENTATION-ERROR" => &[Verdict::WrongAnswer],
                "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[Verdict::TimeLimit],
                "RUN-ERROR" | "RUN-TIME-ERROR" | "MEMORY-LIMIT" => {
                    &[Verdict::RuntimeError, Verdict::MemoryLimit]
                }
                "OUTPUT-LIMIT" => &[Verdict::OutputLimit],
                "COMPILER-ERROR" => &[Verdict::CompileError],
                _ => return Err(Error::at(&file, format!("`{word:.40}` after {TAG} is no verdict"), "")),
            });
        }
        let listed = Verdict::EARNED.into_iter().filter(|verdict| verdicts.contains(verdict));
        return Ok(Some(Expectation::OneOf(listed.collect())));
    }
    Ok(None)
}
