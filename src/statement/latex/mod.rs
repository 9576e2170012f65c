//! Reads the prose of a statement in LaTeX. A command that is not known here stays as it was typed.

mod reader;
mod tokens;
mod vocabulary;

pub(crate) use self::vocabulary::ACCENTS;
use super::macros::MacroExpander;
use super::prose::Prose;

pub(super) fn read(latex: &str) -> Vec<Prose> {
    reader::read(&tokens::tokens(&MacroExpander::new(latex).expanded(latex)))
}
