//! Keeps the generated part of a LeetCode solution current. This is the one place where a user's
//! file is replaced.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use super::{LARGEST_SOURCE, is_free_function, refreshed};
use crate::base::{Error, IoContext, RealPath, Result, open_regular, prefixed_draft, publish_over, swap};
use crate::model::{Family, Problem, Profile, Program, ProgramFiles, ProgramRole};
use crate::source::Files;

/// Unlike a draft, such a file is never swept: for a moment it may hold the user's newest save.
const SWAP_PREFIX: &str = ".judge-swap-";

/// Rewrites a solution that is only a function if its generated part is missing or outdated. Returns the fault
/// in the source that keeps it from having one, if any: like a compile error, that is no failure of the tool.
pub(crate) fn refresh_harness(problem: &Problem, program: &Program) -> Result<Option<Error>> {
    let is_wanted = (problem.profile.is_leetcode() || problem.profile.family == Family::Default)
        && program.role != ProgramRole::Helper
        && matches!(program.files, Files::OnDisk);
    let files = is_wanted.then(|| ProgramFiles::find(&program.entry, &problem.project.languages)).flatten();
    files
        .filter(|files| files.language.is_rust())
        .map_or(Ok(None), |files| refresh(&files.main, &problem.profile))
}

fn refresh(source: &Path, profile: &Profile) -> Result<Option<Error>> {
    // One byte past the limit is enough to have the source refused.
    let enough = LARGEST_SOURCE.as_bytes() + 1;
    loop {
        // The compiler says best what is wrong with a file that cannot be read.
        let Ok(old) = open_regular(source).and_then(|file| io::read_to_string(file.take(enough))) else {
            return Ok(None);
        };
        if !profile.is_leetcode() && !is_free_function(&old) {
            return Ok(None);
        }
        let new = match refreshed(&old) {
            Ok(Some(new)) => new,
            Ok(None) => return Ok(None),
            Err(fault) => return Ok(Some(fault.in_file(source))),
        };
        if replace(source, old.as_bytes(), new.as_bytes())? {
            return Ok(None);
        }
    }
}

/// Puts `new` in the file, or the file that it links to, if that still holds `old`. Says whether it did.
fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<bool> {
    let path = &path.real_path().on("read", path)?;
    let permissions = path.metadata().on("read", path)?.permissions();
    let draft = prefixed_draft(path.parent().unwrap_or(path), SWAP_PREFIX, |mut file| {
        file.write_all(new)?;
        file.set_permissions(permissions)
    })?;
    if fs::read(path).on("read", path)? != old {
        return Ok(false);
    }
    if swap(draft.path(), path).is_err() {
        // Not every file system can swap.
        return publish_over(draft, path).map(|()| true);
    }
    let mut draft = draft.into_temp_path();
    // Unlike a rename, a swap shows what it displaced. If that is a newer save, it is swapped back.
    draft.disable_cleanup(true);
    let (mut expected, mut placed) = (old.to_vec(), new.to_vec());
    loop {
        let displaced = fs::read(&draft).on("read", &draft)?;
        if displaced == expected {
            draft.disable_cleanup(false);
            return Ok(placed == new);
        }
        swap(&draft, path).on("restore", &draft)?;
        (expected, placed) = (placed, displaced);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_since_the_file_was_read_wins() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("solution.rs");
        fs::write(&path, "saved").unwrap();
        assert!(!replace(&path, b"read", b"generated").unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"saved");
        assert!(replace(&path, b"saved", b"generated").unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"generated");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
