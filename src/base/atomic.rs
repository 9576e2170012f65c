//! Files and folders that appear whole or not at all, under names that stay where they should.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::system::{name_fault, patiently, rename};
use super::{Error, IoContext, Result, Scratch, claimed_file, printable, sweep};

/// Hidden, so that nothing takes a draft for a case or a problem.
pub(crate) const DRAFT_PREFIX: &str = ".judge-draft-";
/// Leaves room for an extension within the 255 bytes that file systems allow.
const LONGEST_NAME: usize = 200;

/// A finished file in `folder` that has yet to get its name.
pub(crate) fn draft_file(folder: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> Result<NamedTempFile> {
    prefixed_draft(folder, DRAFT_PREFIX, fill)
}

pub(crate) fn prefixed_draft(
    folder: &Path,
    prefix: &str,
    fill: impl FnOnce(&File) -> io::Result<()>,
) -> Result<NamedTempFile> {
    let write = || {
        let draft = claimed_file(folder, prefix, "", 0o666)?;
        fill(draft.as_file())?;
        draft.as_file().sync_data()?;
        Ok(draft)
    };
    write().on("write to", folder)
}

pub(crate) fn draft_folder(parent: &Path) -> Result<Scratch> {
    Scratch::within(parent, DRAFT_PREFIX, 0o777).on("write to", parent)
}

/// Makes `folder`, or clears it of the drafts of runs that were killed.
pub(crate) fn prepare_folder(folder: &Path) -> Result<()> {
    sweep(folder, DRAFT_PREFIX);
    std::fs::create_dir_all(folder).on("make", folder)
}

/// Copies a file, and makes the folders that it goes into.
pub(crate) fn copy_to(source: &Path, copy: &Path) -> io::Result<()> {
    std::fs::create_dir_all(copy.parent().unwrap_or(copy))?;
    std::fs::copy(source, copy).map(drop)
}

pub(crate) fn taken(path: &Path) -> Error {
    Error::at(path, "it exists already, and is never overwritten", "choose another name")
}

/// Gives a draft its name, unless that is taken.
pub(crate) fn publish(draft: NamedTempFile, path: &Path) -> Result<()> {
    let mut unpublished = Some(draft);
    let persist = || {
        let Some(Err(failure)) = unpublished.take().map(|draft| draft.persist_noclobber(path)) else {
            return Ok(());
        };
        unpublished = Some(failure.file);
        Err(failure.error)
    };
    match patiently(persist) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(taken(path)),
        published => published.on("write", path),
    }
}

/// Gives a draft its name, in place of the file that has it.
pub(crate) fn publish_over(mut draft: NamedTempFile, path: &Path) -> Result<()> {
    rename(draft.path(), path).map(|()| draft.disable_cleanup(true)).on("write", path)
}

/// Writes a file unless there is one, and says whether it did.
pub(crate) fn create_if_absent(path: &Path, text: &str) -> Result<bool> {
    let folder = path.parent().unwrap_or(path);
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    prepare_folder(folder)?;
    match publish(draft_file(folder, |mut file| file.write_all(text.as_bytes()))?, path) {
        // Another run got there first.
        Err(_) if path.symlink_metadata().is_ok() => Ok(false),
        published => published.map(|()| true),
    }
}

/// Brings a file that `judge` itself generates up to date. One that is so already is not touched.
pub(crate) fn replace(path: &Path, text: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == text.as_ref()) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(path);
    prepare_folder(folder)?;
    let draft = draft_file(folder, |mut file| file.write_all(text.as_ref()))?;
    publish_over(draft, path)
}

/// Refuses a name that would not be one visible entry of the folder that it is put in.
pub(crate) fn check_name(name: &str, whole: &str, kind: &str) -> Result<()> {
    let fault = if name.is_empty() || name == ".." || name.contains(['/', '\\']) {
        "it must stay inside its folder"
    } else if name.starts_with('.') {
        "a name that starts with a dot is hidden"
    } else if printable(name) != name || name.trim() != name {
        "it has invisible characters"
    } else if name.len() > LONGEST_NAME {
        "it is too long"
    } else if let Some(fault) = name_fault(name) {
        fault
    } else {
        return Ok(());
    };
    Err(Error::new(format!("`{whole}` cannot name a {kind}: {fault}"), "use letters, digits and dashes"))
}
