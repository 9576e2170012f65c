//! The packages that cargo has been asked about, and the files that its answers rest on.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cargo_metadata::{DependencyKind, Metadata, Package, Target, TargetKind};
use serde::{Deserialize, Serialize};

use super::command::{Cargo, scratch};
use crate::base::{Cancel, Error, IoContext, Result, link, settings, unrooted};
use crate::formats::Folder;
use crate::formats::in_place::MANIFEST;
use crate::process::find_on_path;

/// Something on disk that an answer rests on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Watched {
    Contents(PathBuf),
    Presence(PathBuf),
    /// The folders in a folder, which a pattern of members may match.
    Subfolders(PathBuf),
}

/// The little that is read here: enough to give a syntax error its line, and to see new members.
#[derive(Deserialize)]
struct ManifestOutline {
    package: Option<Named>,
    #[serde(default)]
    workspace: Members,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Default, Deserialize)]
struct Members {
    #[serde(default)]
    members: Vec<PathBuf>,
}

pub(super) struct Member {
    pub(super) package: Package,
    /// The root of its Cargo workspace.
    pub(super) workspace: PathBuf,
}

impl Member {
    pub(super) fn manifest(&self) -> &Path {
        self.package.manifest_path.as_std_path()
    }

    pub(super) fn folder(&self) -> &Path {
        folder_of(self.manifest())
    }

    /// The folders of its dependencies by `path`.
    pub(super) fn on_disk(&self, kinds: &[DependencyKind]) -> Vec<PathBuf> {
        let wanted = self.package.dependencies.iter().filter(|it| kinds.contains(&it.kind));
        wanted.filter_map(|dependency| Some(dependency.path.clone()?.into())).collect()
    }

    pub(super) fn library(&self) -> Option<&Target> {
        use TargetKind::{DyLib, Lib, ProcMacro, RLib};
        let is_library = |kind: &TargetKind| matches!(kind, Lib | RLib | DyLib | ProcMacro);
        self.package.targets.iter().find(|target| target.kind.iter().any(is_library))
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub(super) struct Manifests<'a> {
    pub(super) cargo: &'a Cargo<'a>,
    /// By their folders.
    members: BTreeMap<PathBuf, Rc<Member>>,
    pub(super) watched: BTreeSet<Watched>,
}

impl<'a> Manifests<'a> {
    pub(super) fn new(cargo: &'a Cargo) -> Self {
        Self { cargo, members: BTreeMap::new(), watched: BTreeSet::new() }
    }

    /// The package in `folder`.
    pub(super) fn package(&mut self, folder: &Path) -> Result<Rc<Member>> {
        if !self.members.contains_key(folder) {
            self.load(folder)?;
        }
        let none = || Error::at(&folder.join(MANIFEST), "it has no [package]", "name one of its members");
        self.members.get(folder).cloned().ok_or_else(none)
    }

    /// `waiting`, and the folders of all crates on disk that those need to be built.
    pub(super) fn reached_from(&mut self, mut waiting: Vec<PathBuf>) -> BTreeSet<PathBuf> {
        let mut reached = BTreeSet::new();
        while let Some(folder) = waiting.pop() {
            // Cargo reports one that cannot be read, if it comes to be built.
            if reached.insert(folder.clone())
                && let Ok(member) = self.package(&folder)
            {
                waiting.extend(member.on_disk(&[DependencyKind::Normal, DependencyKind::Build]));
            }
        }
        reached
    }

    /// The crates of the library in `folder`: its package, and its members if it is a workspace's root.
    pub(super) fn libraries(&mut self, folder: &Path) -> Result<Vec<Rc<Member>>> {
        self.load(folder)?;
        let belongs = |member: &&Rc<Member>| {
            (member.workspace == folder || member.folder() == folder) && member.library().is_some()
        };
        let libraries: Vec<_> = self.members.values().filter(belongs).cloned().collect();
        if libraries.is_empty() {
            let remedy = "write it, or set `path` under [lib] in Cargo.toml";
            return Err(Error::at(&folder.join("src/lib.rs"), "the library's root file is missing", remedy));
        }
        Ok(libraries)
    }

    fn load(&mut self, folder: &Path) -> Result<()> {
        self.watch_package(folder);
        let manifest = manifest_in(folder)?;
        self.watched.insert(Watched::Contents(manifest.clone()));
        let whole: toml::Table = settings::read(&manifest)?;
        let metadata = match self.cargo.members(&manifest) {
            Err(error) if !error.is_interrupted() => {
                self.apart(folder, &whole).or_else(|_| self.cargo.cancel.check().and(Err(error)))?
            }
            answer => answer?,
        };
        let workspace = PathBuf::from(metadata.workspace_root);
        self.watched.insert(Watched::Contents(workspace.join("Cargo.lock")));
        let outline = settings::read::<ManifestOutline>(&workspace.join(MANIFEST));
        for pattern in outline.map(|outline| outline.workspace.members).unwrap_or_default() {
            self.watch_members(&workspace, &pattern);
        }
        for package in metadata.packages {
            let member = Member { package, workspace: workspace.clone() };
            self.watch_package(member.folder());
            self.members.insert(member.folder().to_owned(), Rc::new(member));
        }
        Ok(())
    }

    /// Reads a package as if nothing lay around it. Cargo refuses one that is below a workspace and
    /// no member of it, or that has a broken sibling, or whose manifest is not plain UTF-8.
    fn apart(&self, folder: &Path, manifest: &toml::Table) -> Result<Metadata> {
        let scratch = scratch()?;
        // The whole path is repeated, so that `../other` can be told from the answer.
        let copy = scratch.path().join(unrooted(folder));
        fs::create_dir_all(&copy).on("write to", &copy)?;
        for entry in fs::read_dir(folder).on("read", folder)?.flatten() {
            if !entry.file_name().eq_ignore_ascii_case(MANIFEST) {
                link(&entry.path(), &copy.join(entry.file_name())).on("write to", &copy)?;
            }
        }
        fs::write(copy.join(MANIFEST), manifest.to_string()).on("write to", &copy)?;
        let answer = serde_json::to_string(&self.cargo.members(&copy.join(MANIFEST))?).unwrap_or_default();
        let in_json = |path: &Path| path.to_string_lossy().replace('\\', r"\\");
        let root = folder.ancestors().last().unwrap_or(folder);
        serde_json::from_str(&answer.replace(&in_json(&scratch.path().join("")), &in_json(root)))
            .map_err(|error| Error::new(error.to_string(), ""))
    }

    fn watch_package(&mut self, folder: &Path) {
        self.watched.extend(folder.ancestors().map(|above| Watched::Contents(above.join(MANIFEST))));
        self.watched.extend(["src/lib.rs", "build.rs"].map(|file| Watched::Presence(folder.join(file))));
    }

    fn watch_members(&mut self, workspace: &Path, pattern: &Path) {
        let mut folders = vec![workspace.to_owned()];
        for part in pattern {
            if part.to_string_lossy().contains(['*', '?', '[']) {
                self.watched.extend(folders.iter().cloned().map(Watched::Subfolders));
                folders = folders.iter().flat_map(|folder| Watched::subfolders(folder)).collect();
            } else {
                folders.iter_mut().for_each(|folder| folder.push(part));
            }
        }
        self.watched.extend(folders.iter().map(|folder| Watched::Contents(folder.join(MANIFEST))));
    }
}

impl Watched {
    pub(crate) fn subfolders(folder: &Path) -> BTreeSet<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
    }
}

fn manifest_in(folder: &Path) -> Result<PathBuf> {
    let remedy = "give it one with `cargo init --lib` in that folder";
    Folder::read(folder)?
        .file(MANIFEST)?
        .ok_or_else(|| Error::at(folder, "the library has no Cargo.toml", remedy))
}

/// What the package in `folder` is called, if its manifest can be read.
pub(crate) fn package_name(folder: &Path) -> Option<String> {
    Some(settings::read::<ManifestOutline>(&folder.join(MANIFEST)).ok()?.package?.name)
}

/// The name and folder of each package of the library in `folder`. One crate alone needs no cargo.
pub(crate) fn library_packages(folder: &Path, root: &Path) -> Result<Vec<(String, PathBuf)>> {
    let ManifestOutline { package, workspace } = settings::read(&manifest_in(folder)?)?;
    if let (Some(Named { name }), []) = (package, &workspace.members[..]) {
        return Ok(vec![(name, folder.to_owned())]);
    }
    let Some(program) = find_on_path("cargo".as_ref()) else { return Ok(Vec::new()) };
    let cargo = Cargo { program, rustc: "rustc".as_ref(), folder: root, cancel: &Cancel::default() };
    let libraries = Manifests::new(&cargo).libraries(folder)?;
    Ok(libraries.iter().map(|member| (member.package.name.to_string(), member.folder().to_owned())).collect())
}
