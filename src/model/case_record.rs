//! What is known of a case beyond its two texts: where it came from, and whether it is skipped.
//!
//! A record holds fingerprints of the texts. So it stops counting when they are changed by hand, or when another
//! case takes the name.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Problem;
use crate::base::{Data, clean_copy, name_of, open_regular};

/// The file of records in a problem's folder.
pub(crate) const CASE_RECORDS: &str = "case-records.toml";

/// What made a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CaseSource {
    /// Nothing more is known.
    #[default]
    Given,
    Sample,
    Added,
    Generated,
    Stress,
    Shrink,
    Scale,
    Harden,
    /// The site showed it, after a submission had failed on it.
    Submit,
}

impl CaseSource {
    /// What a case's name says, since each command names its cases in its own way.
    pub(crate) fn by_name(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let prefix = name.rsplit_once('-').filter(|(_, number)| number.parse::<u64>().is_ok());
        match prefix.map(|(prefix, _)| prefix) {
            _ if name.starts_with("sample") || name.starts_with("example") => Self::Sample,
            Some("custom") => Self::Added,
            Some("generated") => Self::Generated,
            Some("stress" | "check") => Self::Stress,
            Some("shrunk") => Self::Shrink,
            Some("scale") => Self::Scale,
            Some("harden") => Self::Harden,
            Some("failed") => Self::Submit,
            _ => Self::Given,
        }
    }
}

/// Where a case and its answer came from. By default, its name says all that there is to say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct CaseOrigin {
    #[serde(rename = "origin")]
    pub(crate) source: CaseSource,
    /// The file name of the program whose output is the answer.
    pub(crate) answered_by: Option<String>,
    /// Whether nothing else vouches for the answer: that program is the solution itself, or had no case to pass.
    pub(crate) unconfirmed: bool,
}

impl CaseOrigin {
    /// Of a case whose answer is the output of `program`, if one ran.
    pub(crate) fn answered(source: CaseSource, program: Option<&Path>, problem: &Problem) -> Self {
        let solution = problem.solutions.main_path();
        // A copy of it vouches for no more.
        let is_solution = |program: &Path| {
            solution.is_some_and(|own| short_fingerprint(own) == short_fingerprint(program))
                || program.file_stem().is_some_and(|stem| stem == "solution")
        };
        let is_unconfirmed = |program| is_solution(program) || problem.trusted_cases().next().is_none();
        Self { source, answered_by: program.map(name_of), unconfirmed: program.is_some_and(is_unconfirmed) }
    }
}

/// It is the same however the text was saved.
pub(crate) fn fingerprint(text: &dyn Data) -> io::Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    clean_copy(text, &mut hasher)?;
    Ok(hasher.finalize())
}

/// A file that has yet to be generated has none.
fn short_fingerprint(file: &Path) -> Option<String> {
    Some(open_regular(file).and_then(|file| fingerprint(&file)).ok()?.to_hex()[..16].to_owned())
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CaseRecord {
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) origin: CaseOrigin,
    #[serde(default)]
    pub(crate) skipped: bool,
    input: Option<String>,
    answer: Option<String>,
}

impl CaseRecord {
    /// For the case that these files make now.
    pub(crate) fn new(name: &str, input: &Path, answer: Option<&Path>, mut origin: CaseOrigin) -> Self {
        if origin.source == CaseSource::Given {
            origin.source = CaseSource::by_name(name);
        }
        if answer.is_none() {
            origin = CaseOrigin { source: origin.source, ..CaseOrigin::default() };
        }
        let (input, answer) = (short_fingerprint(input), answer.and_then(short_fingerprint));
        Self { name: name.to_owned(), origin, skipped: false, input, answer }
    }

    pub(crate) fn lacks_answer(&self) -> bool {
        self.answer.is_none()
    }

    /// Whether it is worth keeping.
    pub(crate) fn says_more_than_name(&self) -> bool {
        self.skipped
            || self.origin != CaseOrigin { source: CaseSource::by_name(&self.name), ..CaseOrigin::default() }
    }
}

/// The file of records. Of two for one name, the later counts, so that one can be added without a rewrite.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CaseRecordFile {
    pub(crate) case: Vec<CaseRecord>,
}

/// The records of one problem.
#[derive(Clone, Debug, Default)]
pub(crate) struct CaseRecords {
    pub(crate) by_name: BTreeMap<String, CaseRecord>,
    /// The names of the cases that are skipped now.
    pub(crate) skipped: BTreeSet<String>,
}

impl CaseRecords {
    /// `cases` gives each case's name and input, and whether its name is a mere place in another tool's list.
    pub(crate) fn new<'a>(
        file: CaseRecordFile,
        cases: impl Iterator<Item = (&'a str, &'a Path, bool)>,
    ) -> Self {
        let mut by_name: BTreeMap<_, _> =
            file.case.into_iter().map(|record| (record.name.clone(), record)).collect();
        let (mut moved, mut skipped) = (Vec::new(), BTreeSet::new());
        let may_be_listed = !by_name.is_empty();
        for (name, input, is_listed) in cases.filter(|_| may_be_listed) {
            let named = by_name.get(name);
            if !is_listed && !named.is_some_and(|record| record.skipped) {
                continue;
            }
            let input = short_fingerprint(input);
            let mut candidates = named.into_iter().chain(by_name.values().filter(|_| is_listed));
            let Some(record) = candidates.find(|record| record.input == input) else { continue };
            skipped.extend(record.skipped.then(|| name.to_owned()));
            if record.name != name {
                moved.push((record.name.clone(), CaseRecord { name: name.to_owned(), ..record.clone() }));
            }
        }
        moved.iter().for_each(|(old, _)| drop(by_name.remove(old)));
        by_name.extend(moved.into_iter().map(|(_, record)| (record.name.clone(), record)));
        Self { by_name, skipped }
    }

    /// What still holds of the case with this name and these files.
    pub(crate) fn of(&self, name: &str, input: &Path, answer: Option<&Path>) -> CaseRecord {
        let mut now = CaseRecord::new(name, input, answer, CaseOrigin::default());
        if let Some(old) = self.by_name.get(name).filter(|old| old.input == now.input) {
            (now.origin.source, now.skipped) = (old.origin.source, old.skipped);
            if old.answer == now.answer {
                now.origin.clone_from(&old.origin);
            }
        }
        now
    }
}
