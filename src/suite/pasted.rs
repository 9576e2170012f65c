//! An example that was pasted whole from a LeetCode statement, as the two files of a case.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::{Error, IoContext, Result, Scratch, Size, read_text};
use crate::model::Problem;
use crate::source::leetcode::Example;

/// No statement shows a larger one.
const LARGEST_EXAMPLE: Size = Size::mib(1);

pub(super) struct PastedExample {
    pub(super) input: PathBuf,
    pub(super) answer: Option<PathBuf>,
    _folder: Scratch,
}

impl PastedExample {
    /// None unless `file` has an `Output:` in it, which no input in LeetCode's notation has.
    pub(super) fn split(problem: &Problem, file: &Path) -> Result<Option<Self>> {
        let text = problem.profile.is_leetcode().then(|| read_text(file, LARGEST_EXAMPLE).ok()).flatten();
        let examples = Example::all_in(&text.unwrap_or_default());
        let example = match &examples[..] {
            [] => return Ok(None),
            [only] => only,
            several => {
                let cause = format!("the text holds {} examples, so nothing was added", several.len());
                return Err(Error::new(cause, "add one at a time"));
            }
        };
        let folder = Scratch::new().doing("make a temporary folder")?;
        let write = |name: &str, text: &String| {
            let path = folder.path().join(name);
            fs::write(&path, text).on("write", &path).map(|()| path)
        };
        let answer = example.answer.as_ref().map(|text| write("answer", text)).transpose()?;
        Ok(Some(Self { input: write("input", &example.input)?, answer, _folder: folder }))
    }
}
