//! Reads a crate's files, from disk or from memory.

use std::io::Read;
use std::path::Path;

use super::source::Source;
use crate::base::error::{Error, IoContext, Result};
use crate::base::text::{open_regular, read_text};
use crate::base::units::Size;

pub(super) const LARGEST_FILE: Size = Size::mib(4);

/// Where a crate's files are read from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Files<'a> {
    /// Each file's path and text. Without these, files are on disk.
    pub(crate) carried: Option<&'a [(&'a str, &'a str)]>,
}

impl Files<'_> {
    pub(crate) const ON_DISK: Self = Self { carried: None };

    fn carried(&self, path: &Path) -> Option<&str> {
        self.carried?.iter().find(|(name, _)| Path::new(name) == path).map(|(_, text)| *text)
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        if self.carried.is_some() { self.carried(path).is_some() } else { path.is_file() }
    }

    pub(super) fn source(&self, path: &Path) -> Result<Source> {
        Source::new(
            path,
            self.carried(path).map_or_else(|| read_text(path, LARGEST_FILE), |text| Ok(text.to_owned()))?,
        )
    }

    pub(super) fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        if let Some(text) = self.carried(path) {
            return Ok(text.into());
        }
        let mut bytes = Vec::new();
        let most = LARGEST_FILE.as_bytes();
        open_regular(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)).on("read", path)?;
        if bytes.len() as u64 > most {
            return Err(Error::at(
                path,
                format!("it is larger than {LARGEST_FILE}"),
                "check that it is the right file",
            ));
        }
        Ok(bytes)
    }
}
