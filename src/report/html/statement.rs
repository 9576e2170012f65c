//! A statement as markup that can neither run nor fetch anything.

use std::path::Path;

use super::escape;
pub(super) use crate::base::is_web_address;
use crate::base::{Error, IoContext, Result, Size, markdown_as_html, read_text};
use crate::model::Problem;

const LARGEST: Size = Size::mib(1);

/// The problem's statement, or why it cannot be shown.
pub(super) fn of(problem: &Problem) -> Option<String> {
    let (folder, root) = (&problem.folder, &problem.project.root);
    let path = problem.about.statement.as_ref()?;
    Some(match read(path, [folder, root]) {
        Ok(text) if path.extension().is_some_and(|kind| kind == "tex") => {
            format!("<pre>{}</pre>", escape(&text))
        }
        Ok(text) => markdown_as_html(&text, |_| None),
        Err(error) => format!("<p>{}</p>", escape(&error.relative_to(root).to_string())),
    })
}

/// Reports get published, so a link must not draw in a file from outside `homes`.
fn read(path: &Path, homes: [&Path; 2]) -> Result<String> {
    let real = path.canonicalize().on("read", path)?;
    if !homes.iter().any(|home| home.canonicalize().is_ok_and(|home| real.starts_with(home))) {
        let cause = "it links to a file outside the workspace";
        return Err(Error::at(path, cause, "copy the file in to show it"));
    }
    read_text(path, LARGEST)
}
