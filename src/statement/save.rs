//! Gives a problem another statement, and keeps the one that it had.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use super::folder::LARGEST;
use crate::base::{
    Error, IoContext, Result, draft_file, name_of, prepare_folder, publish, publish_over, rename,
};
use crate::model::Problem;

const FILE_NAME: &str = "statement.md";

pub(crate) struct SavedStatement {
    pub file: PathBuf,
    /// Where the one before it is now.
    pub previous: Option<PathBuf>,
}

/// Writes `statement.md`, which every format prefers to a statement of its own.
pub(crate) fn save(problem: &Problem, markdown: &str) -> Result<SavedStatement> {
    if markdown.len() as u64 > LARGEST.as_bytes() {
        return Err(Error::new(
            format!("the statement is larger than {LARGEST}"),
            "save only the problem's text",
        ));
    }
    let folder = &problem.folder;
    let own = problem.about.statement.clone().filter(|path| name_of(path).eq_ignore_ascii_case(FILE_NAME));
    let file = own.unwrap_or_else(|| folder.join(FILE_NAME));
    prepare_folder(folder)?;
    let draft = draft_file(folder, |mut draft| draft.write_all(markdown.as_bytes()))?;

    let holds = |text: &str| file.is_file() && fs::read(&file).is_ok_and(|old| old == text.as_bytes());
    if holds(markdown) {
        return Ok(SavedStatement { file, previous: None });
    } else if holds(&format!("# {}\n", name_of(folder))) {
        // This is all that `judge new` writes.
        publish_over(draft, &file)?;
        return Ok(SavedStatement { file, previous: None });
    }
    let mut names = (1..).map(|number| folder.join(format!("statement.old-{number}.md")));
    let previous =
        file.symlink_metadata().ok().and_then(|_| names.find(|name| name.symlink_metadata().is_err()));
    if let Some(previous) = &previous {
        rename(&file, previous).on("move", &file)?;
    }
    publish(draft, &file)?;
    Ok(SavedStatement { file, previous })
}
