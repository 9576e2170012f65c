//! Which of a package's files is its statement.

use std::path::{Path, PathBuf};

use crate::base::{Result, name_of};
use crate::formats::Folder;

/// Best first. Only the first two can be shown and searched as text.
const KINDS: [&str; 5] = [".md", ".tex", ".pdf", ".html", ".txt"];

/// The statements in all their languages and forms, and whatever lies beside them.
pub(crate) fn statement_files(package: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in ["statement", "problem_statement"] {
        files.extend(Folder::read_if_there(&package.join(folder))?.entries());
    }
    // DOMjudge also looks at the top of a package.
    let at_top = ["problem.pdf", "problem.html", "problem.txt"].map(|name| package.join(name));
    files.extend(at_top.into_iter().filter(|path| path.is_file()));
    Ok(files)
}

/// Whether a statement is Markdown or LaTeX.
pub(crate) fn is_markup(statement: &Path) -> bool {
    KINDS[..2].iter().any(|kind| name_of(statement).ends_with(kind))
}

/// Markup comes before other forms, and then English before other languages.
pub(crate) fn best_statement(files: &[PathBuf]) -> Option<&PathBuf> {
    let rank = |path: &Path| {
        let name = name_of(path);
        let kind = KINDS.iter().position(|kind| name.ends_with(kind))?;
        let rest = name.strip_prefix("problem.")?;
        Some((!is_markup(path), rest.contains('.') && !rest.starts_with("en"), kind))
    };
    files.iter().filter_map(|path| Some((rank(path)?, path))).min().map(|(_, path)| path)
}
