//! The files in the user's own folder of settings, which only they can read.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use tempfile::NamedTempFile;

use super::files::read_if_there;
use crate::base::{Error, IoContext, Result, make_private, publish_over, settings_folder};

pub(in crate::remote::sites) fn path(name: &str) -> Result<PathBuf> {
    let homeless = || Error::new("there is no home folder to keep a login in", "set XDG_CONFIG_HOME");
    Ok(settings_folder().ok_or_else(homeless)?.join(name))
}

pub(in crate::remote::sites) fn read(name: &str) -> Result<Option<String>> {
    path(name).map_or(Ok(None), |path| read_if_there(&path))
}

pub(in crate::remote::sites) fn keep(name: &str, text: &str) -> Result<PathBuf> {
    let path = path(name)?;
    let folder = path.parent().unwrap_or(&path);
    let write = || {
        make_private(folder)?;
        // Nobody else can read this, from its first moment.
        let mut draft = NamedTempFile::new_in(folder)?;
        writeln!(draft, "{}", text.trim_end())?;
        Ok(draft)
    };
    publish_over(write().on("write", &path)?, &path).map(|()| path)
}

/// The file that was removed, if there was one.
pub(in crate::remote::sites) fn forget(name: &str) -> Result<Option<PathBuf>> {
    let path = path(name)?;
    match std::fs::remove_file(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        removed => removed.on("remove", &path).map(|()| Some(path)),
    }
}
