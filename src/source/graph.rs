//! The crates that a solution may use, as cargo describes them, and how they depend on each other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::edition::Edition;
use super::files::Files;
use crate::base::Error;

/// An index into [`CrateGraph::nodes`].
pub(crate) type CrateId = usize;
/// Crates, by the names that code uses for them.
pub(crate) type Links = BTreeMap<String, CrateId>;

/// Where a workspace's library is.
#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "this is no library; write `library = \"../my-lib\"`, or `library = { git = \"ADDRESS\", rev = \"COMMIT OR TAG\" }`"
)]
pub(crate) enum LibraryPlace {
    Folder(PathBuf),
    Git {
        git: String,
        #[serde(alias = "tag")]
        rev: String,
    },
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct CrateGraph {
    pub(crate) nodes: Vec<Node>,
    /// What a solution may name.
    pub(crate) offered: Links,
    pub(crate) own: Option<OwnPackage>,
    /// Why the workspace's library is left out. That is an error only for a program that uses it.
    #[serde(skip)]
    pub(crate) library_fault: Option<Error>,
}

/// The Cargo package that a solution belongs to.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct OwnPackage {
    pub(crate) edition: Edition,
    /// Its default features, as `feature="name"`.
    pub(crate) cfgs: Vec<String>,
    /// The root of its Cargo workspace, where `Cargo.lock` is.
    pub(crate) workspace: PathBuf,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Node {
    /// Plain source, which rustc compiles and a bundle can hold.
    Source(Library),
    /// A crate from the registry, which a site may have.
    Registry(Package),
    /// Source that only cargo can build, with the reason.
    ByCargo(Package, Obstacle),
    Broken(Obstacle),
}

/// Its files are read only if a program uses it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Library {
    pub(crate) name: String,
    /// Its `lib.rs`.
    pub(crate) root: PathBuf,
    #[serde(skip)]
    pub(crate) files: Files,
    pub(crate) edition: Edition,
    /// The features that are on, as `feature="name"`.
    pub(crate) cfgs: Vec<String>,
    pub(crate) links: Links,
}

/// Something to ask cargo for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Package {
    pub(crate) name: String,
    /// A requirement, as Cargo writes them.
    pub(crate) version: String,
    /// `default` is among them, unless it is off.
    pub(crate) features: BTreeSet<String>,
    /// If it is not from the registry: its folder, and then those of the crates on disk that it uses.
    pub(crate) folders: Vec<PathBuf>,
    /// For the crates that it uses in turn.
    pub(crate) patches: Patches,
}

/// The `[patch]` tables of a Cargo workspace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Patches {
    /// As a manifest anywhere can have them.
    pub(crate) text: String,
    /// The folders of the crates on disk that they bring in.
    pub(crate) folders: BTreeSet<PathBuf>,
}

/// An [`Error`] that can be kept until a program runs into it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Obstacle {
    pub(crate) file: PathBuf,
    pub(crate) cause: String,
    pub(crate) remedy: String,
}

impl Obstacle {
    pub(crate) fn error(&self) -> Error {
        Error::at(&self.file, &self.cause, &self.remedy)
    }
}

impl CrateGraph {
    /// One crate in memory, whose first file is its root.
    pub(crate) fn carried(name: &str, files: &[(&str, &str)]) -> Self {
        let library = Library {
            name: name.to_owned(),
            root: files[0].0.into(),
            files: Files::in_memory(files),
            edition: Edition::E2021,
            cfgs: Vec::new(),
            links: Links::new(),
        };
        Self { nodes: vec![Node::Source(library)], offered: [(name.to_owned(), 0)].into(), ..Self::default() }
    }

    /// The features that are on in the solution itself.
    pub(crate) fn own_cfgs(&self) -> &[String] {
        self.own.as_ref().map_or(&[], |own| &own.cfgs)
    }

    pub(crate) fn library(&self, id: CrateId) -> Option<&Library> {
        match &self.nodes[id] {
            Node::Source(library) => Some(library),
            _ => None,
        }
    }

    /// `start`, and all that those crates depend on.
    pub(crate) fn closure(&self, start: impl IntoIterator<Item = CrateId>) -> BTreeSet<CrateId> {
        let (mut waiting, mut reached) = (Vec::from_iter(start), BTreeSet::new());
        while let Some(id) = waiting.pop() {
            if reached.insert(id) {
                waiting.extend(self.library(id).into_iter().flat_map(|library| library.links.values()));
            }
        }
        reached
    }
}
