//! The folder in which a Kattis output validator leaves its reasons and its score, and in which any checker or
//! interactor leaves the input of the next pass.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use super::award::number;
use super::sandbox::Sandbox;
use crate::base::{Data, IoContext, Result, first_lines, open_regular, remove_tree, rename};
use crate::model::Award;

const MESSAGE: &str = "judgemessage.txt";
const NEXT_PASS: &str = "nextpass.in";
/// How much of the message is searched for what a submission has to bring about.
const SEARCHED: usize = 1 << 16;

pub(super) struct Feedback(PathBuf);

impl Feedback {
    /// An empty folder that the programs on `sandbox` can write to.
    pub(super) fn new(sandbox: &Sandbox) -> Result<Self> {
        let Self(folder) = Self::kept(sandbox);
        let _ = remove_tree(&folder);
        fs::create_dir(&folder).on("make", &folder)?;
        Ok(Self(folder))
    }

    /// The folder as the last pass left it.
    pub(super) fn kept(sandbox: &Sandbox) -> Self {
        Self(sandbox.scratch().join("feedback"))
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn has_next_pass(&self) -> bool {
        self.0.join(NEXT_PASS).exists()
    }

    /// Moves the next pass's input out of the folder, and says where it is.
    pub(super) fn take_next_pass(&self) -> Result<PathBuf> {
        let input = self.0.with_file_name("pass.in");
        rename(&self.0.join(NEXT_PASS), &input).on("write", &input).map(|()| input)
    }

    /// What each of the two files for a score holds, if it is there.
    pub(super) fn awards(&self) -> Vec<Award> {
        let read = |name| {
            let bytes = open_regular(&self.0.join(name)).and_then(|file| file.slice(0, SEARCHED)).ok()?;
            Some(number(&String::from_utf8_lossy(&bytes)))
        };
        let awards =
            [read("score.txt").map(Award::Points), read("score_multiplier.txt").map(Award::Fraction)];
        awards.into_iter().flatten().collect()
    }

    /// The validator's first three arguments. The folder's ends in a slash, so that a name can be appended.
    pub(super) fn arguments(&self, input: &Path, answer: &Path) -> [OsString; 3] {
        [input.into(), answer.into(), [self.0.as_os_str(), OsStr::new("/")].join(OsStr::new(""))]
    }

    /// The file that the validator wrote for the judges, or else for the team.
    pub(super) fn file(&self) -> Option<PathBuf> {
        let has_words = |path: &PathBuf| {
            let start = open_regular(path).and_then(|file| file.slice(0, 4096));
            start.is_ok_and(|start| !start.trim_ascii().is_empty())
        };
        [MESSAGE, "teammessage.txt", "judgeerror.txt"]
            .into_iter()
            .map(|name| self.0.join(name))
            .find(has_words)
    }

    pub(super) fn lines(&self, count: usize) -> Vec<String> {
        let read = |path: PathBuf| open_regular(&path).and_then(|file| first_lines(&file, count)).ok();
        self.file().and_then(read).unwrap_or_default()
    }

    pub(super) fn text(&self) -> String {
        let bytes = open_regular(&self.0.join(MESSAGE)).and_then(|file| file.slice(0, SEARCHED));
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }
}
