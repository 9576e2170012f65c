//! The folder in which a Kattis output validator leaves its reasons.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::sandbox::Sandbox;
use crate::base::{Data, IoContext, Result, first_lines, open_regular, remove_tree};

const MESSAGE: &str = "judgemessage.txt";
/// How much of the message is searched for what a submission has to bring about.
const SEARCHED: usize = 1 << 16;

pub(super) struct Feedback(PathBuf);

impl Feedback {
    /// An empty folder that the programs on `sandbox` can write to.
    pub(super) fn new(sandbox: &Sandbox) -> Result<Self> {
        let folder = sandbox.scratch().join("feedback");
        let _ = remove_tree(&folder);
        fs::create_dir(&folder).on("make", &folder)?;
        Ok(Self(folder))
    }

    /// The validator's first three arguments. The folder's ends in a slash, so that a name can be appended.
    pub(super) fn arguments(&self, input: &Path, answer: &Path) -> [OsString; 3] {
        [input.into(), answer.into(), self.0.join("").into()]
    }

    /// The first lines of what the validator wrote for the judges, or else for the team.
    pub(super) fn lines(&self, count: usize) -> Vec<String> {
        let read = |name| open_regular(&self.0.join(name)).and_then(|file| first_lines(&file, count)).ok();
        let has_words = |lines: &Vec<String>| lines.iter().any(|line| !line.trim().is_empty());
        [MESSAGE, "teammessage.txt", "judgeerror.txt"]
            .into_iter()
            .filter_map(read)
            .find(has_words)
            .unwrap_or_default()
    }

    pub(super) fn text(&self) -> String {
        let bytes = open_regular(&self.0.join(MESSAGE)).and_then(|file| file.slice(0, SEARCHED));
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }
}
