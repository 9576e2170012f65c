//! The forms that a statement comes in, and how `statement.md` holds each.

use std::panic::resume_unwind;
use std::path::Path;
use std::{io, thread};

use super::delimiters::with_formulas;
use super::prose::{BlockKind, Prose};
use super::{latex, markdown};
use crate::base::Size;

/// KaTeX recurses, in large frames. This is room for the deepest formula that it is given.
const STACK: Size = Size::mib(64);
/// The first line of a statement whose other lines are no markup.
const PLAIN_MARK: &str = "<!-- plain text -->\n";

/// Commands that only a whole statement in LaTeX has, and no formula.
const LATEX_SIGNS: [&str; 7] = [
    "\\problemname{",
    "\\section",
    "\\InputFile",
    "\\begin{problem}",
    "\\begin{document}",
    "\\begin{itemize}",
    "\\begin{Input}",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StatementForm {
    Markdown,
    Latex,
    Text,
}

impl StatementForm {
    /// The form of `text`, which came from a file with this `extension`, in lower case.
    pub(crate) fn of(extension: &str, text: &str) -> Self {
        let is_heading = |line: &str| {
            let words =
                line.strip_prefix('#').and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
            // A row of a grid may start so too, but has no word.
            words.is_some_and(|words| words.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1))
        };
        match extension {
            "md" | "markdown" => Self::Markdown,
            "tex" => Self::Latex,
            _ if text
                .lines()
                .any(|line| LATEX_SIGNS.iter().any(|sign| line.trim_start().starts_with(sign))) =>
            {
                Self::Latex
            }
            _ if text.lines().any(|line| is_heading(line) || line.starts_with("```")) => Self::Markdown,
            _ => Self::Text,
        }
    }

    /// The form of a problem's statement at `path`. People also paste LaTeX straight into `statement.md`.
    pub(super) fn of_stored(path: &Path, text: &str) -> Self {
        let is_pasted =
            text.trim_start().starts_with('\\') && LATEX_SIGNS.iter().any(|sign| text.contains(sign));
        if is_pasted || path.extension().is_some_and(|kind| kind == "tex") {
            Self::Latex
        } else {
            Self::Markdown
        }
    }

    /// What `statement.md` holds for `text`, which stays as it is.
    pub(crate) fn stored(self, text: &str) -> String {
        match self {
            Self::Markdown => text.to_owned(),
            Self::Text => format!("{PLAIN_MARK}{text}"),
            Self::Latex => {
                let fence = "~".repeat(text.split(|c| c != '~').map(str::len).fold(2, usize::max) + 1);
                format!("{fence}latex\n{}\n{fence}\n", text.trim_end())
            }
        }
    }

    pub(crate) fn read(self, text: &str) -> io::Result<Vec<Prose>> {
        let read = || match (self, text.strip_prefix(PLAIN_MARK)) {
            (Self::Latex, _) => latex::read(text),
            (Self::Text, _) => plain(text),
            (Self::Markdown, Some(text)) => plain(text),
            (Self::Markdown, None) => markdown::read(text),
        };
        thread::scope(|scope| {
            let reader =
                thread::Builder::new().stack_size(STACK.as_bytes() as usize).spawn_scoped(scope, read)?;
            Ok(reader.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    }
}

/// Text keeps its lines and its spaces, and only its formulas are markup.
fn plain(text: &str) -> Vec<Prose> {
    let lines: Vec<&str> = text.lines().collect();
    let paragraph = |lines: &[&str]| {
        let mut prose = Vec::new();
        for part in with_formulas(&lines.join("\n")) {
            let Prose::Text(text) = part else {
                prose.push(part);
                continue;
            };
            prose.extend(
                text.split('\n')
                    .flat_map(|line| [Prose::Text(line.replace("  ", "\u{A0}\u{A0}")), Prose::Break]),
            );
            prose.pop();
        }
        Prose::Block(BlockKind::Paragraph, prose)
    };
    lines.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty()).map(paragraph).collect()
}
