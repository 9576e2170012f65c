//! Builds the crates that a program names: source with rustc, crate by crate, and the rest with cargo.
//!
//! A small library is built whole, once for all solutions. A large one, or one with a part that
//! cannot be built, is trimmed to the modules that the program needs, as a bundle would be.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::cache::CacheKey;
use super::crates::{Toolchain, as_package, package_files};
use super::graphs::Graph;
use super::outcome::BuildFailure;
use super::rustc::{Crate, Unit};
use super::sources::Sources;
use super::stamped::Stamped;
use crate::base::{Result, printable, unrooted};
use crate::bundle::{BundleTarget, Demand, Extent, PlannedCrate, TrimPlan};
use crate::model::Problem;
use crate::source::{CrateId, Files, Library, Links, Node, Package};
use crate::workspace::cargo::Watched;

/// The most crates that are built whole. Each costs every link some time, used or not.
const FEW: usize = 8;

/// What a program's libraries were built from.
#[derive(Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Read {
    /// The roots of the crates that rustc read where they are.
    pub(super) roots: BTreeSet<PathBuf>,
    pub(super) files: BTreeSet<PathBuf>,
}

pub(super) struct Libraries<'a> {
    pub(super) problem: &'a Problem,
    pub(super) graph: &'a Graph,
    pub(super) tools: &'a Toolchain<'a>,
    /// The program's main file.
    pub(super) source: &'a Path,
    pub(super) files: &'a Files,
    /// How the program is compiled, and so its libraries too.
    pub(super) model: Unit<'a>,
    /// The crates of the graph that the program names.
    pub(super) links: Links,
    /// Those of the site that it names.
    pub(super) from_site: BTreeMap<&'a str, Package>,
}

impl Libraries<'_> {
    pub(super) fn build(&self, read: &mut Read) -> Result<Vec<Crate>, BuildFailure> {
        let closure = self.graph.closure(self.links.values().copied());
        let sources: Vec<CrateId> =
            closure.iter().copied().filter(|&id| self.graph.library(id).is_some()).collect();
        if sources.is_empty() {
            return self.carry_out(&TrimPlan::default(), read);
        }
        let failure = match self.whole(&sources, read)?.map(|plan| self.carry_out(&plan, read)) {
            Some(Ok(crates)) => return Ok(crates),
            tried => tried.and_then(Result::err),
        };
        self.tools.cancel.check()?;
        match (self.plan(Extent::Needed, read), failure) {
            (Ok(Some(plan)), None) => self.carry_out(&plan, read),
            (Ok(Some(plan)), Some(_)) if self.is_less_than_whole(&plan, &sources) => {
                let crates = self.carry_out(&plan, read)?;
                let watched = || read.files.iter().cloned().map(Watched::Contents).collect();
                Stamped::get(self.tools.cache, self.failure_key(), |()| true, || Ok(((), Some(watched()))))?;
                Ok(crates)
            }
            (_, Some(failure)) | (Err(failure), None) => Err(failure),
            // The program is no Rust yet, which the compiler says before it looks for a crate.
            (Ok(None), None) => Ok(Vec::new()),
        }
    }

    /// Names the note which says that the whole does not compile, and so spares each run a try.
    fn failure_key(&self) -> CacheKey {
        let build = format!("not whole {:?} {:?} {:?}", self.links, self.from_site, self.model.cfgs);
        CacheKey::of([&build, &self.graph.identity])
    }

    /// The plan for all of `sources`, if that is worth a try.
    fn whole(&self, sources: &[CrateId], read: &mut Read) -> Result<Option<TrimPlan>, BuildFailure> {
        let stands_alone =
            |&id: &CrateId| self.graph.library(id).is_none_or(|library| library.links.is_empty());
        if Stamped::<()>::known(self.tools.cache, self.failure_key()).is_some() {
            Ok(None)
        } else if sources.iter().all(stands_alone) {
            Ok(Some(TrimPlan::as_they_are(sources.iter().copied())))
        } else if sources.len() <= FEW {
            Ok(self.plan(Extent::Whole, read)?.filter(|plan| self.is_affordable(plan)))
        } else {
            Ok(None)
        }
    }

    fn is_less_than_whole(&self, plan: &TrimPlan, sources: &[CrateId]) -> bool {
        plan.crates.len() < sources.len() || plan.crates.values().any(|planned| !planned.trimmed.is_empty())
    }

    /// Whether a plan needs nothing from cargo that the user has not asked for.
    fn is_affordable(&self, plan: &TrimPlan) -> bool {
        let is_affordable = |&id: &CrateId| match &self.graph.nodes[id] {
            Node::Source(_) => true,
            Node::Registry(declared) => self.graph.own.is_some() || self.on_site(declared).is_some(),
            Node::ByCargo(..) | Node::Broken(_) => false,
        };
        plan.crates.values().flat_map(|planned| planned.links.values()).all(is_affordable)
    }

    /// The program's cfgs, without the features of its own package.
    fn shared_cfgs(&self) -> Vec<String> {
        let is_own = |cfg: &String| self.graph.own.as_ref().is_some_and(|own| own.cfgs.contains(cfg));
        self.model.cfgs.iter().filter(|cfg| !is_own(cfg)).cloned().collect()
    }

    fn on_site(&self, declared: &Package) -> Option<Package> {
        self.problem.profile.crates.values().find(|crate_| crate_.package == declared.name).map(as_package)
    }

    /// What cargo is asked for. The workspace's library gets the site's version of a crate, as it will there.
    fn package(&self, id: CrateId) -> Option<Package> {
        match &self.graph.nodes[id] {
            Node::Registry(declared) if self.graph.own.is_none() && self.problem.site().is_some() => {
                self.on_site(declared)
            }
            Node::Registry(declared) | Node::ByCargo(declared, _) => Some(declared.clone()),
            Node::Source(_) | Node::Broken(_) => None,
        }
    }

    /// None if the program cannot be read.
    fn plan(&self, extent: Extent, read: &mut Read) -> Result<Option<TrimPlan>, BuildFailure> {
        let Some(demand) = Demand::read(self.source, self.files, self.model.cfgs) else { return Ok(None) };
        let profile = &self.problem.profile;
        let links =
            (0..self.graph.nodes.len()).filter_map(|id| self.graph.library(id)).flat_map(|it| &it.links);
        let at_hand = links.filter(|&(_, &id)| self.package(id).is_some()).map(|(name, _)| name.as_str());
        let site = BundleTarget {
            title: &profile.title,
            edition: profile.edition,
            cfgs: &self.shared_cfgs(),
            crates: at_hand.collect(),
        };
        let sources =
            self.links.clone().into_iter().filter(|&(_, id)| self.graph.library(id).is_some()).collect();
        let question = format!("plan {extent:?} {:?} {sources:?} {site:?}", self.source);
        let find = || {
            let (plan, files) = TrimPlan::new(self.graph, &sources, &demand, extent, &site)?;
            Ok((plan, Some(files.into_iter().map(Watched::Contents).collect())))
        };
        let key = CacheKey::of([question.as_bytes(), self.graph.identity.as_bytes()]);
        let found = Stamped::get(self.tools.cache, key, |plan: &TrimPlan| plan.serves(&demand), find);
        let found = found.map_err(|error| BuildFailure::refused(printable(&format!("error: {error}"))))?;
        read.files.extend(found.paths().cloned());
        Ok(Some(found.value))
    }

    fn carry_out(&self, plan: &TrimPlan, read: &mut Read) -> Result<Vec<Crate>, BuildFailure> {
        let used = plan.crates.values().flat_map(|planned| planned.links.values()).chain(self.links.values());
        let mut packages = BTreeMap::new();
        for &id in used {
            if let Node::Broken(obstacle) = &self.graph.nodes[id] {
                let error = obstacle.error().relative_to(&self.problem.project.root);
                return Err(BuildFailure::refused(format!("error: {error}")));
            }
            packages.extend(self.package(id).map(|package| (id, package)));
        }
        let wanted: Vec<Package> = packages.values().chain(self.from_site.values()).cloned().collect();
        read.files.extend(package_files(&wanted));
        let mut all =
            self.tools.packages(&wanted, self.graph.own.as_ref().map(|own| &*own.workspace))?.into_iter();
        let mut built: BTreeMap<CrateId, Crate> = packages.into_keys().zip(all.by_ref()).collect();
        let from_site: Vec<Crate> =
            self.from_site.keys().zip(all).map(|(name, it)| it.called(name)).collect();

        let linked = |links: &Links, built: &BTreeMap<CrateId, Crate>| -> Vec<Crate> {
            links.iter().filter_map(|(name, id)| Some(built.get(id)?.called(name))).collect()
        };
        let is_only_one =
            |id| self.graph.own.is_none() && self.graph.offered.values().all(|&other| other == id);
        for (id, planned) in self.in_order(plan)? {
            let mut crates = linked(&planned.links, &built);
            // A library of one crate may use the site's crates without declaring them.
            let undeclared =
                self.from_site.keys().zip(&from_site).filter(|(name, _)| !planned.links.contains_key(**name));
            crates.extend(undeclared.filter(|_| is_only_one(id)).map(|(_, it)| it.clone()));
            if let Some(library) = self.graph.library(id) {
                built.insert(id, self.compile(library, planned, &crates, read)?);
            }
        }
        Ok([linked(&self.links, &built), from_site].concat())
    }

    /// The crates of a plan, each after those that it uses.
    fn in_order<'p>(&self, plan: &'p TrimPlan) -> Result<Vec<(CrateId, &'p PlannedCrate)>, BuildFailure> {
        let mut left: BTreeMap<CrateId, _> = plan.crates.iter().map(|(&id, planned)| (id, planned)).collect();
        let mut order = Vec::new();
        while let Some((&first, _)) = left.first_key_value() {
            let is_ready = |(_, planned): &(CrateId, &PlannedCrate)| {
                !planned.links.values().any(|id| left.contains_key(id))
            };
            let ready: Vec<_> = left.clone().into_iter().filter(is_ready).collect();
            if ready.is_empty() {
                let name = self.graph.library(first).map_or("", |library| &library.name);
                return Err(BuildFailure::refused(format!(
                    "error: `{name}` needs crates that depend on each other in a circle"
                )));
            }
            left.retain(|id, _| ready.iter().all(|(done, _)| done != id));
            order.extend(ready);
        }
        Ok(order)
    }

    fn compile(
        &self,
        library: &Library,
        planned: &PlannedCrate,
        crates: &[Crate],
        read: &mut Read,
    ) -> Result<Crate, BuildFailure> {
        let Toolchain { rustc, cache, cancel, .. } = self.tools;
        let root = &self.problem.project.root;
        let (cfgs, mut flags) =
            ([self.shared_cfgs(), library.cfgs.clone()].concat(), self.model.flags.to_vec());
        let namesakes = (0..self.graph.nodes.len())
            .filter(|&id| self.graph.library(id).is_some_and(|it| it.name == library.name));
        if namesakes.count() > 1 {
            flags.push(format!("-Cmetadata={}", library.root.display()));
        }
        let (sources, source) = match planned.trimmed.first() {
            None => {
                read.roots.insert(library.root.clone());
                (Sources::on_disk(root), self.problem.show(&library.root))
            }
            // The copies lie under their whole paths, and messages name the real files.
            Some((main, _)) => {
                let files =
                    planned.trimmed.iter().map(|(path, text)| (unrooted(path).to_owned(), text.clone()));
                let top = unrooted(main).iter().next().unwrap_or_default().to_string_lossy();
                flags.push(format!("--remap-path-prefix={top}=/{top}"));
                flags.push(format!("--remap-path-prefix={}=", unrooted(root).display()));
                flags.push("--cap-lints=allow".to_owned());
                (Sources::of(&Files::InMemory(files.collect()), root, cache)?, unrooted(main))
            }
        };
        let (sources, edition, name) = (&sources, library.edition, Some(&*library.name));
        let unit = Unit {
            sources,
            source,
            library: name,
            edition,
            flags: &flags,
            cfgs: &cfgs,
            crates,
            ..self.model
        };
        Ok(Crate::rlib(&library.name, rustc.recipe(&unit).build(cache, cancel)?).after(crates))
    }
}
