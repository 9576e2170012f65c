//! The files of a program or a library, on disk or in memory.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Error, IoContext, Result, Size, open_regular, read_text};

const LARGEST_FILE: Size = Size::mib(4);

pub(crate) trait ReadRule: std::fmt::Debug + Send + Sync {
    /// Fails, with the reason, unless the file at `path` may be read.
    fn check(&self, path: &Path) -> Result<()>;
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Files {
    #[default]
    OnDisk,
    /// Those on disk that the rule lets be read.
    Guarded(Arc<dyn ReadRule>),
    /// Each file's relative path and text.
    InMemory(Arc<[(PathBuf, String)]>),
    /// Those on disk, as they will be once an editor has saved `text` at `path`.
    Unsaved { path: PathBuf, text: Arc<str> },
}

impl Files {
    pub(crate) fn in_memory(files: &[(&str, &str)]) -> Self {
        Self::InMemory(files.iter().map(|&(path, text)| (path.into(), text.to_owned())).collect())
    }

    fn held(&self, path: &Path) -> Option<&str> {
        match self {
            Self::OnDisk | Self::Guarded(_) => None,
            Self::InMemory(files) => files.iter().find(|(own, _)| own == path).map(|(_, text)| text.as_str()),
            Self::Unsaved { path: own, text } => (own == path).then_some(text),
        }
    }

    fn check(&self, path: &Path) -> Result<()> {
        if let Self::Guarded(rule) = self { rule.check(path) } else { Ok(()) }
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.held(path).is_some() || !matches!(self, Self::InMemory(_)) && path.is_file()
    }

    pub(crate) fn text(&self, path: &Path) -> Result<String> {
        self.check(path)?;
        self.held(path).map_or_else(|| read_text(path, LARGEST_FILE), |text| Ok(text.to_owned()))
    }

    pub(crate) fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        if let Some(text) = self.held(path) {
            return Ok(text.into());
        }
        self.check(path)?;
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
