//! Follows dependencies from package to package, and makes a graph of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cargo_metadata::{Dependency, DependencyKind, Edition as CargoEdition};

use super::command::Cargo;
use super::features::{DEFAULT, Enabled};
use super::manifests::{Manifests, Member, Watched};
use super::patches::{Patch, patch_files};
use crate::base::{Error, Result};
use crate::source::{
    CrateGraph, CrateId, Edition, Files, Library, Links, Node, Obstacle, OwnPackage, Package, Patches,
};

const MOST_CRATES: usize = 4096;

pub(crate) struct Reading {
    pub(crate) graph: CrateGraph,
    /// What it rests on. None if it may come out better next time, as after a failed download.
    pub(crate) watched: Option<BTreeSet<Watched>>,
}

/// The crates of the package in the folder `own`, and after them those of the library in `library`.
pub(crate) fn read_graph(cargo: &Cargo, own: Option<&Path>, library: Option<&Path>) -> Result<Reading> {
    let manifests = Manifests::new(cargo);
    let mut reader = GraphReader { manifests, drafts: Vec::new(), known: BTreeMap::new(), is_final: true };
    let mut graph = CrateGraph::default();
    let own = own.map(|folder| reader.manifests.package(folder)).transpose()?;
    let own_id = own.clone().map(|member| reader.start_at(member));
    // First, so that its patches hold for all that it reaches.
    reader.settle(own_id)?;
    match library.map(|folder| reader.manifests.libraries(folder)).transpose() {
        Ok(members) => {
            for member in members.into_iter().flatten() {
                let id = reader.start_at(member);
                graph.offered.extend(reader.drafts[id].library_name().map(|name| (name, id)));
            }
        }
        Err(error) => (graph.library_fault, reader.is_final) = (Some(error), false),
    }
    reader.settle(own_id)?;
    if let Some((member, id)) = own.zip(own_id) {
        graph.offered.extend(reader.link(id, DependencyKind::Development)?);
        graph.offered.extend(reader.drafts[id].links.clone());
        graph.offered.extend(reader.drafts[id].library_name().map(|name| (name, id)));
        graph.own = Some(OwnPackage {
            edition: edition(member.package.edition),
            cfgs: Enabled::by(&reader.drafts[id].asked, &member.package.features).cfgs(),
            workspace: member.workspace.clone(),
        });
    }
    (0..reader.drafts.len()).for_each(|id| reader.follow_script(id));
    cargo.cancel.check()?;
    graph.nodes = (0..reader.drafts.len()).map(|id| reader.node(id)).collect();
    Ok(Reading { graph, watched: reader.is_final.then_some(reader.manifests.watched) })
}

fn edition(edition: CargoEdition) -> Edition {
    let known = Edition::ALL.into_iter().find(|known| known.to_string() == edition.as_str());
    known.unwrap_or(Edition::E2024)
}

enum CrateOrigin {
    Disk(Rc<Member>),
    Registry { name: String, version: String },
    Nowhere(Obstacle),
}

/// A crate whose features may still grow.
struct CrateDraft {
    origin: CrateOrigin,
    asked: BTreeSet<String>,
    links: Links,
    /// The folders of the crates on disk that its build script uses, directly or not.
    for_script: BTreeSet<PathBuf>,
    /// Those of the workspace from which it was first reached. As in cargo, its own workspace has no say.
    patches: Rc<WorkspacePatches>,
}

struct WorkspacePatches {
    root: PathBuf,
    all: Vec<Patch>,
    for_cargo: Patches,
}

impl CrateDraft {
    fn member(&self) -> Option<&Rc<Member>> {
        match &self.origin {
            CrateOrigin::Disk(member) => Some(member),
            _ => None,
        }
    }

    fn library_name(&self) -> Option<String> {
        Some(self.member()?.library()?.name.replace('-', "_"))
    }
}

/// What makes two dependencies the same crate.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Folder(PathBuf),
    Remote { name: String, source: String, version: String, patched_by: String },
}

struct GraphReader<'a> {
    manifests: Manifests<'a>,
    drafts: Vec<CrateDraft>,
    known: BTreeMap<Identity, CrateId>,
    is_final: bool,
}

impl GraphReader<'_> {
    fn add(&mut self, identity: Identity, origin: CrateOrigin, patches: &Rc<WorkspacePatches>) -> CrateId {
        *self.known.entry(identity).or_insert_with(|| {
            self.drafts.push(CrateDraft {
                origin,
                asked: BTreeSet::new(),
                links: Links::new(),
                for_script: BTreeSet::new(),
                patches: Rc::clone(patches),
            });
            self.drafts.len() - 1
        })
    }

    fn add_member(&mut self, member: Rc<Member>, patches: &Rc<WorkspacePatches>) -> CrateId {
        self.add(Identity::Folder(member.folder().to_owned()), CrateOrigin::Disk(member), patches)
    }

    fn start_at(&mut self, member: Rc<Member>) -> CrateId {
        let patches = self.patches_of(&member.workspace);
        let id = self.add_member(member, &patches);
        self.drafts[id].asked.insert(DEFAULT.to_owned());
        id
    }

    fn patches_of(&mut self, workspace: &Path) -> Rc<WorkspacePatches> {
        if let Some(known) = self.drafts.iter().find(|draft| draft.patches.root == workspace) {
            return Rc::clone(&known.patches);
        }
        self.manifests
            .watched
            .extend(patch_files(workspace).into_iter().map(|(file, _)| Watched::Contents(file)));
        let all = Patch::all(workspace);
        let folders = self.manifests.reached_from(all.iter().filter_map(Patch::folder).collect());
        let for_cargo = Patches { text: Patch::manifest_text(&all), folders };
        Rc::new(WorkspacePatches { root: workspace.to_owned(), all, for_cargo })
    }

    /// Follows dependencies until no crate and no feature is new.
    fn settle(&mut self, own: Option<CrateId>) -> Result<()> {
        let extent = |drafts: &[CrateDraft]| drafts.iter().map(|draft| 1 + draft.asked.len()).sum::<usize>();
        loop {
            let (before, mut id) = (extent(&self.drafts), 0);
            while id < self.drafts.len() {
                self.drafts[id].links = self.link(id, DependencyKind::Normal)?;
                id += 1;
            }
            // A solution may be an example, and so have these too.
            own.map(|id| self.link(id, DependencyKind::Development)).transpose()?;
            if extent(&self.drafts) == before {
                return Ok(());
            }
        }
    }

    /// A crate's dependencies of one kind. Each is told which features are asked of it.
    fn link(&mut self, id: CrateId, kind: DependencyKind) -> Result<Links> {
        let Some(member) = self.drafts[id].member().cloned() else { return Ok(Links::new()) };
        if self.drafts.len() > MOST_CRATES {
            let cause = format!("it brings the number of crates past {MOST_CRATES}");
            return Err(Error::at(member.manifest(), cause, "check that no path leads in a circle"));
        }
        let (asked, mut links) = (self.drafts[id].asked.clone(), Links::new());
        let enabled = Enabled::by(&asked, &member.package.features);
        for dependency in member.package.dependencies.iter().filter(|dependency| dependency.kind == kind) {
            let Some(features) = enabled.of(dependency) else { continue };
            let target = self.find(&member, dependency, &Rc::clone(&self.drafts[id].patches));
            self.drafts[target].asked.extend(features);
            let renamed = dependency.rename.as_ref().map(|name| name.replace('-', "_"));
            match renamed.or_else(|| self.drafts[target].library_name()) {
                Some(name) => links.extend([(name, target)]),
                None => links.extend(likely_names(&dependency.name).map(|name| (name, target))),
            }
        }
        Ok(links)
    }

    fn find(&mut self, user: &Member, dependency: &Dependency, patches: &Rc<WorkspacePatches>) -> CrateId {
        let (name, version) = (dependency.name.clone(), dependency.req.to_string());
        let source = dependency.source.as_ref().map(|source| source.repr.clone()).unwrap_or_default();
        let identity = match &dependency.path {
            Some(folder) => Identity::Folder(folder.into()),
            None => Identity::Remote {
                name: name.clone(),
                source: source.clone(),
                version: version.clone(),
                patched_by: patches.for_cargo.text.clone(),
            },
        };
        if let Some(&id) = self.known.get(&identity) {
            return id;
        }
        let member = match (&dependency.path, self.patched(dependency, patches), source.strip_prefix("git+"))
        {
            (Some(folder), ..) => self.manifests.package(folder.as_std_path()),
            (_, Some(patched), _) => patched,
            (.., Some(address)) => self.fetch(&name, address, &user.workspace),
            _ if dependency.registry.is_some() => {
                Err(Error::new("it is in a registry of its own", "depend on it by `path` or `git`"))
            }
            _ => return self.add(identity, CrateOrigin::Registry { name, version }, patches),
        };
        match member {
            Ok(member) => {
                let id = self.add_member(member, patches);
                self.known.insert(identity, id);
                id
            }
            Err(error) => {
                let cause = format!("its dependency `{name}` cannot be used: {error}");
                let obstacle = Obstacle { file: user.manifest().to_owned(), cause, remedy: String::new() };
                self.add(identity, CrateOrigin::Nowhere(obstacle), patches)
            }
        }
    }

    /// The package that takes the place of `dependency`. As in cargo, one of a version that does not fit is passed over.
    fn patched(&mut self, dependency: &Dependency, patches: &WorkspacePatches) -> Option<Result<Rc<Member>>> {
        let fits = |member: &Rc<Member>| {
            dependency.req.comparators.is_empty() || dependency.req.matches(&member.package.version)
        };
        patches.all.iter().filter(|patch| patch.is_for(dependency)).find_map(|patch| {
            let member = match (patch.folder(), patch.git()) {
                (Some(folder), _) => self.manifests.package(&folder),
                (_, Some(address)) => self.fetch(&dependency.name, &address, &patches.root),
                _ => Err(Error::new("its patch is in a registry", "patch it by `path` or `git`")),
            };
            member.as_ref().map_or(true, fits).then_some(member)
        })
    }

    fn fetch(&mut self, name: &str, address: &str, workspace: &Path) -> Result<Rc<Member>> {
        let manifest = self.manifests.cargo.fetch(name, address, workspace);
        self.is_final &= manifest.is_ok();
        manifest.and_then(|manifest| self.manifests.package(manifest.parent().unwrap_or(&manifest)))
    }

    fn node(&self, id: CrateId) -> Node {
        let CrateDraft { origin, asked, links, patches, .. } = &self.drafts[id];
        let patches = patches.for_cargo.clone();
        let member = match origin {
            CrateOrigin::Disk(member) => member,
            CrateOrigin::Nowhere(obstacle) => return Node::Broken(obstacle.clone()),
            CrateOrigin::Registry { name, version } => {
                let (name, version, features) = (name.clone(), version.clone(), asked.clone());
                return Node::Registry(Package { name, version, features, folders: Vec::new(), patches });
            }
        };
        let obstacle = |file: &Path, cause: &str, remedy: &str| Obstacle {
            file: file.to_owned(),
            cause: cause.to_owned(),
            remedy: remedy.to_owned(),
        };
        let Some(target) = member.library() else {
            return Node::Broken(obstacle(member.manifest(), "it has no library", "write its src/lib.rs"));
        };
        let name = target.name.replace('-', "_");
        let by_cargo = |obstacle| {
            let package = member.package.name.to_string();
            let (features, folders) = (asked.clone(), self.folders(id));
            Node::ByCargo(
                Package { name: package, version: "*".to_owned(), features, folders, patches },
                obstacle,
            )
        };
        if target.is_proc_macro() {
            let cause = format!("`{name}` is a crate of procedural macros, which cannot be bundled");
            return by_cargo(obstacle(member.manifest(), &cause, "write them with `macro_rules!`"));
        }
        if let Some(script) = member.package.targets.iter().find(|target| target.is_custom_build()) {
            let remedy = "save what it generates as a module, and remove it";
            return by_cargo(obstacle(script.src_path.as_ref(), "a build script cannot be bundled", remedy));
        }
        Node::Source(Library {
            name,
            root: target.src_path.as_std_path().components().collect(),
            files: Files::OnDisk,
            edition: edition(target.edition),
            cfgs: Enabled::by(asked, &member.package.features).cfgs(),
            links: links.clone(),
        })
    }

    /// These crates stay out of the graph, since the features that a build script asks for reach no solution.
    fn follow_script(&mut self, id: CrateId) {
        let Some(member) = self.drafts[id].member() else { return };
        self.drafts[id].for_script = self.manifests.reached_from(member.on_disk(&[DependencyKind::Build]));
    }

    /// The folder of a crate, and then those of the crates on disk that it or its build script uses.
    fn folders(&self, id: CrateId) -> Vec<PathBuf> {
        let (mut waiting, mut seen, mut folders) = (vec![id], BTreeSet::new(), Vec::new());
        while let Some(id) = waiting.pop() {
            let Some(member) = self.drafts[id].member().filter(|_| seen.insert(id)) else { continue };
            folders.push(member.folder().to_owned());
            folders.extend(self.drafts[id].for_script.iter().cloned());
            waiting.extend(self.drafts[id].links.values());
        }
        folders
    }
}

/// What code may call a package that has not been downloaded: `ac-library-rs` is `ac_library`.
fn likely_names(package: &str) -> impl Iterator<Item = String> {
    let bare = package.trim_start_matches("rust-").trim_end_matches("-rs");
    [package, bare].map(|name| name.replace('-', "_")).into_iter()
}
