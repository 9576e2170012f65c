//! A problem's statement: read once from Markdown, LaTeX or plain text, and written for a page or a terminal.
//!
//! A statement may be a stranger's. What cannot be rendered shows as its source, never as something else.

mod delimiters;
mod document;
mod folder;
mod form;
mod html;
mod latex;
mod library_checker;
mod macros;
mod markdown;
mod math;
mod prose;
mod save;
mod terminal;
#[cfg(test)]
mod tests;

pub(crate) use document::{MOST_EMBEDDED, ProblemStatement, STYLE, page};
pub(crate) use folder::file_within;
pub(crate) use form::StatementForm;
pub(crate) use latex::ACCENTS;
pub(crate) use library_checker::task_markdown;
pub(crate) use math::FormulaDisplay;
pub(crate) use prose::{BlockKind, Prose, TextStyle, column_count, words};
pub(crate) use save::save;
