//! The file that a report goes to. It is checked before a run, so that a long one is not wasted.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::base::{Data, Error, IoContext, RealPath, Result, draft_file, open_regular, replace};

/// How to tell a report of one kind from a file that the user wrote.
pub(crate) struct ReportKind {
    pub(crate) extensions: &'static [&'static str],
    /// What stands near the start of every such report.
    pub(crate) signature: &'static str,
}

impl ReportKind {
    fn covers(&self, path: &Path) -> Result<bool> {
        let extension = path.extension().unwrap_or_default();
        if self.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            return Ok(true);
        }
        let head = open_regular(path).and_then(|file| file.slice(0, 256)).on("read", path)?;
        Ok(head.is_empty() || String::from_utf8_lossy(&head).contains(self.signature))
    }
}

/// A path without links, in a folder that took a file a moment ago.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Destination(PathBuf);

impl Destination {
    /// Makes the folders that lead to `path`, and leaves any file there as it is.
    pub(crate) fn claim(path: &Path, kind: &ReportKind) -> Result<Self> {
        let refuse =
            |cause| Err(Error::at(path, cause, format!("name a file such as report.{}", kind.extensions[0])));
        let bytes = path.as_os_str().as_encoded_bytes();
        let is_folder = path.is_dir() || bytes.ends_with(b"/") || bytes.ends_with(b"/.");
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder) else {
            return refuse("a report cannot take the place of a folder");
        };
        let real = match path.metadata() {
            _ if name == "-" => return refuse("a report cannot go to stdout"),
            Ok(old) if !old.is_file() => return refuse("a report cannot go to a device or a pipe"),
            Ok(old) if old.permissions().readonly() => return refuse("it is read-only"),
            Ok(_) if !kind.covers(path)? => return refuse("it is no report, so it is not overwritten"),
            Ok(_) => path.real_path().on("find", path)?,
            Err(error) if error.kind() == ErrorKind::NotFound => std::fs::create_dir_all(folder)
                .and_then(|()| folder.real_path())
                .on("write", path)?
                .join(name),
            Err(error) => return Err(error).on("write", path),
        };
        draft_file(real.parent().unwrap_or(folder), |_| Ok(())).map_err(|error| error.in_file(path))?;
        Ok(Self(real))
    }

    pub(crate) fn write(&self, text: &str) -> Result<()> {
        replace(&self.0, text)
    }
}
