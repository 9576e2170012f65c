//! What the problems of one workspace share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::language::Languages;
use super::profile::{Catalogue, ProfileChanges};
use crate::source::LibraryPlace;

/// The files by which rustup would choose a toolchain in `folder`, the nearest first.
pub(crate) fn toolchain_pins(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder
        .ancestors()
        .flat_map(|above| ["rust-toolchain", "rust-toolchain.toml"].map(|name| above.join(name)))
}

/// The one of them that does.
pub(crate) fn pin_above(folder: &Path) -> Option<PathBuf> {
    toolchain_pins(folder).find(|file| file.is_file())
}

#[derive(Clone, Debug)]
pub(crate) struct Project {
    /// Compilers run here, and reports show paths from here.
    pub(crate) root: PathBuf,
    /// Changes to the built-in profiles, and new ones.
    pub(crate) profiles: BTreeMap<String, ProfileChanges>,
    pub(crate) languages: Languages,
    /// Where a confined program may name other sources, besides its problem and its repository.
    pub(crate) source_folders: Vec<PathBuf>,
    /// Where compilers look for headers.
    pub(crate) include_folders: Vec<PathBuf>,
    /// What confined programs and their compilers may read, besides their own files.
    pub(crate) readable: Vec<PathBuf>,
    /// The user's own crates. A broken one is an error only for a program that uses it.
    pub(crate) library: Option<LibraryPlace>,
    /// The `Cargo.toml` of the package that the sources are in, if they have one of their own. It
    /// gives them their edition, their dependencies and the package's library.
    pub(crate) manifest: Option<PathBuf>,
    /// A clone of Library Checker's problems.
    pub(crate) library_checker: Option<PathBuf>,
    /// Whether its [`toolchain_pins`] count. One can name any program as the compiler.
    pub(crate) chooses_toolchain: bool,
    /// The note on the settings that are kept from a package.
    pub(crate) withheld: Option<String>,
    /// The same for the library. It matters only to a program that lacks a crate.
    pub(crate) withheld_library: Option<String>,
}

impl Project {
    /// One with no settings of its own.
    pub(crate) fn plain(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            profiles: BTreeMap::new(),
            languages: Languages::built_in().clone(),
            source_folders: Vec::new(),
            include_folders: Vec::new(),
            readable: Vec::new(),
            library: None,
            manifest: None,
            library_checker: None,
            chooses_toolchain: false,
            withheld: None,
            withheld_library: None,
        }
    }

    /// The same, with a package's `folders` of headers ahead of its own.
    pub(crate) fn including(&self, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut include_folders = Vec::from_iter(folders);
        include_folders.dedup();
        include_folders.extend(self.include_folders.iter().cloned());
        Self { include_folders, ..self.clone() }
    }

    pub(crate) fn catalogue(&self) -> Catalogue<'_> {
        Catalogue { own: &self.profiles }
    }

    /// Whether its programs have any crates but the site's.
    pub(crate) fn has_crates(&self) -> bool {
        self.library.is_some() || self.manifest.is_some()
    }
}
