//! The log of submissions: one JSON object a line, the newest last.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::files::{FOLDER, records_root};
use crate::base::{IoContext, Result, lock_folder, replace};
use crate::model::Problem;

const KEPT: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SubmissionRecord {
    /// Milliseconds since 1970.
    time_ms: u64,
    problem: String,
    site: String,
    /// The site's name for the submission.
    pub(crate) id: Option<String>,
    /// A verdict, or how far it is known to have got.
    pub(crate) outcome: String,
}

fn path(root: &Path) -> PathBuf {
    root.join(FOLDER).join("log.jsonl")
}

/// A line that is damaged is passed over.
fn read(root: &Path) -> Vec<SubmissionRecord> {
    let bytes = fs::read(path(root)).unwrap_or_default();
    bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
}

/// Each problem's newest submission, by the problem's id.
fn latest(root: &Path) -> HashMap<String, SubmissionRecord> {
    read(root).into_iter().map(|record| (record.problem.clone(), record)).collect()
}

/// Finds problems' newest submissions, and reads each log once.
#[derive(Default)]
pub(crate) struct Latest(HashMap<PathBuf, HashMap<String, SubmissionRecord>>);

impl Latest {
    pub(crate) fn of(&mut self, problem: &Problem, cache: &Path) -> Option<&SubmissionRecord> {
        let root = records_root(problem, cache);
        // A source's id depends on where the user stands, but its stand-in for a root has no other's records.
        let is_its_own = root != problem.project.root;
        let records = self.0.entry(root).or_insert_with_key(|root| latest(root));
        if is_its_own {
            records.values().max_by_key(|record| record.time_ms)
        } else {
            records.get(&problem.id)
        }
    }
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl SubmissionRecord {
    pub(crate) fn new(problem: &Problem) -> Self {
        Self {
            time_ms: now().as_millis() as u64,
            problem: problem.id.clone(),
            site: problem.profile.name.clone(),
            id: None,
            outcome: String::new(),
        }
    }

    pub(crate) fn age(&self) -> Duration {
        now().saturating_sub(Duration::from_millis(self.time_ms))
    }

    /// Enters this submission with `outcome`, in place of its earlier line. Without one, takes it out.
    pub(crate) fn note(&mut self, root: &Path, outcome: Option<&str>) -> Result<()> {
        let folder = root.join(FOLDER);
        let _turn = lock_folder(&folder).on("read", &folder)?;
        let mut records = read(root);
        records.retain(|other| (other.time_ms, &other.problem) != (self.time_ms, &self.problem));
        if let Some(outcome) = outcome {
            outcome.clone_into(&mut self.outcome);
            records.push(self.clone());
        }
        let lines = records[records.len().saturating_sub(KEPT)..]
            .iter()
            .filter_map(|record| serde_json::to_string(record).ok());
        replace(&path(root), &lines.map(|line| line + "\n").collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn damage_costs_no_whole_line(damage: Vec<u8>, outcome in "(?s).{0,9}", end in "(\r?\n)?") {
            let root = tempfile::tempdir().unwrap();
            let record = SubmissionRecord { time_ms: 1, problem: "p".into(), site: String::new(), id: None, outcome };
            fs::create_dir_all(root.path().join(FOLDER)).unwrap();
            let line = format!("\n{}{end}", serde_json::to_string(&record).unwrap());
            fs::write(path(root.path()), [damage, line.into_bytes()].concat()).unwrap();
            prop_assert_eq!(&latest(root.path())["p"].outcome, &record.outcome);
        }
    }
}
