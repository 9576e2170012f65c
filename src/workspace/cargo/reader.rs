//! Follows dependencies from package to package, and makes a graph of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cargo_metadata::{Dependency, DependencyKind, Edition as CargoEdition};

use super::command::Cargo;
use super::features::{DEFAULT, Enabled};
use super::manifests::{Manifests, Member, Watched};
use crate::base::{Error, Result};
use crate::source::{
    CrateGraph, CrateId, Edition, Files, Library, Links, Node, Obstacle, OwnPackage, Package,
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
    match library.map(|folder| reader.manifests.libraries(folder)).transpose() {
        Ok(members) => {
            for member in members.into_iter().flatten() {
                let id = reader.start_at(member);
                graph.offered.extend(reader.drafts[id].library_name().map(|name| (name, id)));
            }
        }
        Err(error) => (graph.library_fault, reader.is_final) = (Some(error), false),
    }
    let own = own.map(|folder| reader.manifests.package(folder)).transpose()?;
    let own_id = own.clone().map(|member| reader.start_at(member));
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
    Remote { name: String, source: String, version: String },
}

struct GraphReader<'a> {
    manifests: Manifests<'a>,
    drafts: Vec<CrateDraft>,
    known: BTreeMap<Identity, CrateId>,
    is_final: bool,
}

impl GraphReader<'_> {
    fn add(&mut self, identity: Identity, origin: CrateOrigin) -> CrateId {
        *self.known.entry(identity).or_insert_with(|| {
            self.drafts.push(CrateDraft {
                origin,
                asked: BTreeSet::new(),
                links: Links::new(),
                for_script: BTreeSet::new(),
            });
            self.drafts.len() - 1
        })
    }

    fn add_member(&mut self, member: Rc<Member>) -> CrateId {
        self.add(Identity::Folder(member.folder().to_owned()), CrateOrigin::Disk(member))
    }

    fn start_at(&mut self, member: Rc<Member>) -> CrateId {
        let id = self.add_member(member);
        self.drafts[id].asked.insert(DEFAULT.to_owned());
        id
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
            let target = self.find(&member, dependency);
            self.drafts[target].asked.extend(features);
            let renamed = dependency.rename.as_ref().map(|name| name.replace('-', "_"));
            match renamed.or_else(|| self.drafts[target].library_name()) {
                Some(name) => links.extend([(name, target)]),
                None => links.extend(likely_names(&dependency.name).map(|name| (name, target))),
            }
        }
        Ok(links)
    }

    fn find(&mut self, user: &Member, dependency: &Dependency) -> CrateId {
        let (name, version) = (dependency.name.clone(), dependency.req.to_string());
        let source = dependency.source.as_ref().map(|source| source.repr.clone()).unwrap_or_default();
        let identity = match &dependency.path {
            Some(folder) => Identity::Folder(folder.into()),
            None => Identity::Remote { name: name.clone(), source: source.clone(), version: version.clone() },
        };
        if let Some(&id) = self.known.get(&identity) {
            return id;
        }
        let member = match (&dependency.path, source.strip_prefix("git+")) {
            (Some(folder), _) => self.manifests.package(folder.as_std_path()),
            (None, Some(address)) => {
                let manifest = self.manifests.cargo.fetch(&name, address, &user.workspace);
                self.is_final &= manifest.is_ok();
                manifest.and_then(|manifest| self.manifests.package(manifest.parent().unwrap_or(&manifest)))
            }
            (None, None) if dependency.registry.is_some() => {
                Err(Error::new("it is in a registry of its own", "depend on it by `path` or `git`"))
            }
            (None, None) => return self.add(identity, CrateOrigin::Registry { name, version }),
        };
        match member {
            Ok(member) => {
                let id = self.add_member(member);
                self.known.insert(identity, id);
                id
            }
            Err(error) => {
                let cause = format!("its dependency `{name}` cannot be used: {error}");
                let obstacle = Obstacle { file: user.manifest().to_owned(), cause, remedy: String::new() };
                self.add(identity, CrateOrigin::Nowhere(obstacle))
            }
        }
    }

    fn node(&self, id: CrateId) -> Node {
        let CrateDraft { origin, asked, links, .. } = &self.drafts[id];
        let member = match origin {
            CrateOrigin::Disk(member) => member,
            CrateOrigin::Nowhere(obstacle) => return Node::Broken(obstacle.clone()),
            CrateOrigin::Registry { name, version } => {
                let (name, version, features) = (name.clone(), version.clone(), asked.clone());
                return Node::Registry(Package { name, version, features, folders: Vec::new() });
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
            Node::ByCargo(Package { name: package, version: "*".to_owned(), features, folders }, obstacle)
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
        let on_disk = |member: &Member, kinds: &[DependencyKind]| -> Vec<PathBuf> {
            let wanted = member.package.dependencies.iter().filter(|it| kinds.contains(&it.kind));
            wanted.filter_map(|dependency| Some(dependency.path.clone()?.into())).collect()
        };
        let Some(member) = self.drafts[id].member() else { return };
        let mut waiting = on_disk(member, &[DependencyKind::Build]);
        while let Some(folder) = waiting.pop() {
            // Cargo reports one that cannot be read, if it comes to be built.
            if self.drafts[id].for_script.insert(folder.clone())
                && let Ok(member) = self.manifests.package(&folder)
            {
                waiting.extend(on_disk(&member, &[DependencyKind::Normal, DependencyKind::Build]));
            }
        }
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
