//! A statement for a problem that was made without one. Nothing that is there is taken away.

use std::path::{Path, PathBuf};

use super::incoming::IncomingProblem;
use super::problem_files;
use crate::base::{PROBLEM_TOML, Result, Size, read_text, replace};
use crate::formats::native::SettingsWriter;
use crate::workspace::saved_settings;

const STATEMENT: &str = "statement.md";
const LARGEST_FILE: Size = Size::mib(16);
/// The keys that a statement may have something to say about.
const COMPARISON: [&str; 6] =
    ["compare", "ignore_case", "tolerance", "absolute_tolerance", "relative_tolerance", "several_answers"];

/// A blank line, or the title or the address that an import puts first.
fn is_head(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with("# ") || line.starts_with("<http")
}

/// Whether the `statement.md` in `folder` says nothing of the task.
pub(crate) fn lacks_statement(folder: &Path) -> bool {
    let path = folder.join(STATEMENT);
    !path.exists() || read_text(&path, LARGEST_FILE).is_ok_and(|text| text.lines().all(is_head))
}

/// Puts the statement of `incoming` below the title, and adds its checker, or else what it says of answers.
/// Gives the file and the notes for the user, unless there was nothing to add.
pub(crate) fn add_statement(
    folder: &Path,
    incoming: &IncomingProblem,
) -> Result<Option<(PathBuf, Vec<String>)>> {
    let (problem, path) = (&incoming.problem, folder.join(STATEMENT));
    let Some(statement) = problem.statement.as_deref().map(str::trim) else { return Ok(None) };
    let old =
        if path.exists() { read_text(&path, LARGEST_FILE)? } else { problem_files::heading(problem, "") };
    if old.contains(statement) {
        return Ok(None);
    }
    let (head, rest) =
        old.split_at(old.split_inclusive('\n').take_while(|line| is_head(line)).map(str::len).sum());
    let parts = [head.trim_end(), statement, rest.trim_end()];
    replace(
        &path,
        &(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"),
    )?;

    if problem.write_helpers(folder)? {
        return Ok(Some((path, problem.notes.clone())));
    }
    let settings_file = folder.join(PROBLEM_TOML);
    let Some(saved) = saved_settings(folder).filter(|_| settings_file.is_file()) else {
        return Ok(Some((path, Vec::new())));
    };
    let is_free = |key: &str| {
        !saved.keys().any(|own| {
            own == key || own == "compare" || own.ends_with("tolerance") && key.ends_with("tolerance")
        })
    };
    let mut writer = SettingsWriter::new(&problem_files::keys(problem));
    writer.drop_refused();
    let added = writer.retain(|key| COMPARISON.contains(&key) && is_free(key));
    if !added.is_empty() {
        replace(&settings_file, &writer.over(&read_text(&settings_file, LARGEST_FILE)?))?;
    }
    Ok(Some((path, added.iter().map(|setting| format!("set {setting}")).collect())))
}
