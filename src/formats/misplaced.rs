//! Helpers and settings that lie above or below the folder in which they would count.

use std::path::{Path, PathBuf};

use crate::base::{JUDGE_TOML, PROBLEM_TOML, list_some, name_of, relative, with_slashes};
use crate::model::{Languages, Role};

/// Whether the name of `file` is that of settings, or of a helper that can refuse something.
pub(crate) fn is_for_one_problem(file: &Path) -> bool {
    let is_helper = Role::of(file).is_some_and(|role| role != Role::Generator);
    is_helper && Languages::built_in().of_file(file).is_some()
        || [PROBLEM_TOML, JUDGE_TOML].contains(&&*name_of(file).to_lowercase())
}

pub(crate) fn misplaced_note(files: impl Iterator<Item = PathBuf>, root: &Path) -> Option<String> {
    let names = Vec::from_iter(files.map(|path| with_slashes(relative(&path, root)).into_owned()));
    let remedy = "a problem's helpers and its problem.toml lie right in its folder";
    (!names.is_empty()).then(|| format!("not used: {}; {remedy}", list_some(&names, 4)))
}
