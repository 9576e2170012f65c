//! A problem's address, from a comment in its source or from the name of its contest's folder.

use std::path::Path;

use super::findings::{AMPLE_MEMORY, Findings};
use crate::base::{Error, Result, Url, name_of};
use crate::compare::{Tolerance, relative_bound};
use crate::formats::given::GivenSettings;
use crate::formats::library_checker::{INFO, ProblemFolder};
use crate::formats::survey::FoundSource;

/// What verification-helper, its older self and its successor begin their comments with.
const MARKS: [&str; 3] = ["verification-helper:", "verify-helper:", "competitive-verifier:"];
/// The first contest of each series from which task X is always `CONTEST_x`. Before, two contests could share tasks.
const REGULAR_FROM: [(&str, u32); 4] = [("abc", 112), ("arc", 104), ("agc", 1), ("ahc", 1)];

/// `// verification-helper: PROBLEM URL`, and `ERROR 1e-6` for a tolerance.
pub(super) fn from_comments(source: &FoundSource, text: &str, given: &mut GivenSettings) -> Result<()> {
    for (index, line) in text.lines().enumerate() {
        let line = line.trim_start();
        let comment = line.trim_start_matches(['/', '#', '*', '!', ' ']);
        let Some(rest) = MARKS.iter().find_map(|mark| comment.strip_prefix(mark)).filter(|_| comment != line)
        else {
            continue;
        };
        let mut words = rest.split_whitespace();
        let (key, value) = (words.next(), words.next().unwrap_or_default().trim_matches('"'));
        let refuse = |what, remedy| {
            Error::at(&source.path, format!("`{value}` is no {what}"), remedy).on_line(index + 1)
        };
        match key {
            Some("PROBLEM") => {
                Url::parse(value).map_err(|_| refuse("address", "write one that starts with https://"))?;
                given.url = Some(value.to_owned());
                given.likely_memory = Some(AMPLE_MEMORY);
            }
            Some("ERROR") => {
                let bound =
                    relative_bound(value).map_err(|_| refuse("tolerance", "write a number like 1e-6"))?;
                given.matching.tolerance = Some(Tolerance::either(bound));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Adds the cases and the limit that a `clone` of Library Checker has for the address among `findings`.
pub(super) fn follow_into_clone(clone: &Path, findings: &mut Findings) -> Result<()> {
    let Some(url) = &findings.given.url else { return Ok(()) };
    let Some(entry) = ProblemFolder::find(clone, url)? else { return Ok(()) };
    match entry.cases() {
        Ok(cases) => cases.into_iter().for_each(|case| findings.add(case.into())),
        Err(fault) => findings.files.faults.push(fault),
    }
    findings.given.title = findings.given.title.take().or(entry.title());
    findings.given.time = entry.time_limit();
    findings.watched.extend([INFO, "in", "out"].map(|part| entry.folder.join(part)));
    findings.library_checker = Some(entry);
    Ok(())
}

/// `abc300/src/bin/a.rs`, as cargo-atcoder lays a contest out, is task A of ABC 300.
pub(super) fn from_contest_folder(source: &FoundSource, given: &mut GivenSettings) {
    let contest = name_of(&source.home).to_lowercase();
    let Some((series, digits)) = contest.split_at_checked(3).filter(|(_, digits)| digits.len() == 3) else {
        return;
    };
    let first_regular = REGULAR_FROM.iter().find(|(name, _)| *name == series).map(|(_, first)| *first);
    let (Some(first_regular), Ok(number)) = (first_regular, digits.parse::<u32>()) else { return };
    given.likely_site = Some("atcoder");
    given.likely_memory = Some(AMPLE_MEMORY);
    let name = source.name.to_lowercase();
    let task = if name == "ex" { "h" } else { &name };
    if given.url.is_none() && number >= first_regular && matches!(task.as_bytes(), [b'a'..=b'h']) {
        given.url = Some(format!("https://atcoder.jp/contests/{contest}/tasks/{contest}_{task}"));
    }
}
