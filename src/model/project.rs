//! What the problems of one workspace share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::language::Languages;
use super::profile::{Catalogue, Entry};
use crate::base::Result;
use crate::source::Library;

#[derive(Debug)]
pub(crate) struct Project {
    /// Compilers run here, and reports show paths from here.
    pub(crate) root: PathBuf,
    /// Changes to the built-in profiles, and new ones.
    pub(crate) profiles: BTreeMap<String, Entry>,
    pub(crate) languages: Languages,
    /// Where compilers look for headers.
    pub(crate) include_folders: Vec<PathBuf>,
    /// The user's own crate. A broken one is an error only for a program that uses it.
    pub(crate) library: Result<Option<Library>>,
}

impl Project {
    /// One with no settings of its own.
    pub(crate) fn plain(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            profiles: BTreeMap::new(),
            languages: Languages::built_in().clone(),
            include_folders: Vec::new(),
            library: Ok(None),
        }
    }

    pub(crate) fn catalogue(&self) -> Catalogue<'_> {
        Catalogue { own: &self.profiles }
    }

    pub(crate) fn library(&self) -> Result<Option<&Library>> {
        self.library.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }
}
