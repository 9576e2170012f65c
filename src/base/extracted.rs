//! Files for texts that lie inside other files, since a program reads its input from a file.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::error::{IoContext, Result};
use super::scratch::Scratch;

/// Its folder is made for the first text, and is deleted with this value.
#[derive(Debug, Default)]
pub(crate) struct ExtractedTexts(OnceLock<Result<Scratch>>);

impl ExtractedTexts {
    /// A file that holds `text`. Equal texts share one.
    pub(crate) fn file(&self, text: &str) -> Result<PathBuf> {
        let folder = self.0.get_or_init(|| Scratch::new().doing("make a scratch folder"));
        let folder = folder.as_ref().map_err(Clone::clone)?.path();
        let path = folder.join(&blake3::hash(text.as_bytes()).to_hex()[..32]);
        if !path.metadata().is_ok_and(|file| file.len() == text.len() as u64) {
            std::fs::write(&path, text).on("write to", folder)?;
        }
        Ok(path)
    }

    pub(crate) fn holds(&self, path: &Path) -> bool {
        matches!(self.0.get(), Some(Ok(folder)) if path.starts_with(folder.path()))
    }
}
