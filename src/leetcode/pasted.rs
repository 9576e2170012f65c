//! An example that was pasted whole from a LeetCode statement, as the two files of a case.

use std::fs;
use std::path::{Path, PathBuf};

use super::{LARGEST_SOURCE, PastedText, arguments, has_own_main};
use crate::base::{Error, IoContext, Result, Scratch, Size, read_text};
use crate::model::{Problem, Role};

/// No statement shows a larger one.
const LARGEST_EXAMPLE: Size = Size::mib(1);

/// Whether no solution could match `answer`, since the function changes a list in place and it shows none.
pub(crate) fn lacks_the_list(problem: &Problem, answer: &Path) -> bool {
    let changes_a_list = || {
        let source = read_text(problem.solutions.main_path()?, LARGEST_SOURCE).ok()?;
        let changed = arguments(&source)?.into_iter().find(|argument| argument.is_changed)?;
        Some(changed.depth > 0 && !has_own_main(&source).ok()?)
    };
    problem.profile.is_leetcode()
        && problem.helper(Role::Checker).is_none()
        && read_text(answer, LARGEST_EXAMPLE).is_ok_and(|text| !text.contains('['))
        && changes_a_list() == Some(true)
}

pub(crate) struct PastedExample {
    pub(crate) input: PathBuf,
    /// None where its output cannot serve as one.
    pub(crate) answer: Option<PathBuf>,
    _folder: Scratch,
}

impl PastedExample {
    /// None unless `file` has an `Output:` in it, which no input in LeetCode's notation has.
    pub(crate) fn split(problem: &Problem, file: &Path) -> Result<Option<Self>> {
        let text = problem.profile.is_leetcode().then(|| read_text(file, LARGEST_EXAMPLE).ok()).flatten();
        let examples = PastedText::all_in(&text.unwrap_or_default());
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
        let answer = answer.filter(|answer| !lacks_the_list(problem, answer));
        Ok(Some(Self { input: write("input", &example.input)?, answer, _folder: folder }))
    }
}
