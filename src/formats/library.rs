//! Finds the user's own crate in `solutions/lib/`.

use std::path::Path;

use super::folder::Folder;
use crate::base::{Error, Result};
use crate::source::Library;

pub(crate) fn read_library(folder: &Path) -> Result<Option<Library>> {
    if !folder.is_dir() {
        return Ok(None);
    }
    let remedy = "give it one with `cargo init --lib solutions/lib`";
    let manifest = Folder::read(folder)?.file("Cargo.toml")?;
    Library::read(&manifest.ok_or_else(|| Error::at(folder, "the library has no Cargo.toml", remedy))?)
        .map(Some)
}
