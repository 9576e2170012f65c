//! A statement as markup that can neither run nor fetch anything.

mod disarm;
mod formula;
mod latex;
mod markdown;

use std::path::Path;

use crate::base::markup::element;
use crate::base::{Error, IoContext, Result, Size, read_text};
use crate::model::Problem;

pub(crate) use disarm::{markdown_as_html, parse_markdown};

pub(crate) const STYLE: &str = include_str!("prose.css");
const LARGEST: Size = Size::mib(1);

/// The problem's statement, or why it cannot be shown.
pub(crate) fn of(problem: &Problem) -> Option<String> {
    let (folder, root) = (&problem.folder, &problem.project.root);
    let path = problem.about.statement.as_ref()?;
    Some(match read(path, [folder, root]) {
        Ok(text) if path.extension().is_some_and(|kind| kind == "tex") => latex::markup(&text),
        Ok(text) => markdown::markup(&text),
        Err(error) => element("p", &error.relative_to(root).to_string()),
    })
}

/// The name of the TeX command that `text` starts with, after the backslash: letters, or any one character.
fn command_name(text: &str) -> &str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    &text[..letters.max(text.chars().next().map_or(0, char::len_utf8))]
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
