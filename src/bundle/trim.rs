//! Says which crates to compile for a solution, each without the modules that it does not need.
//!
//! Unlike in a bundle, every crate keeps its edition, and every line its file and number.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use proc_macro2::Literal;
use serde::{Deserialize, Serialize};

use super::edits::{Edits, RemovedLineEnds};
use super::expand::Preparation;
use super::forest::Forest;
use super::module::{Module, ModuleId};
use super::needs::{CodeUsage, needed};
use super::portable::BundleTarget;
use super::prune::Pruner;
use super::resolve::{Resolver, Trail};
use super::tree::{Tree, folder_of};
use crate::base::Result;
use crate::source::{CrateGraph, CrateId, Files, Links};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Every module of every crate that the named ones use.
    Whole,
    Needed,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct PlannedCrate {
    /// The crates that it still uses.
    pub(crate) links: Links,
    /// Its files by their absolute paths, unless it is compiled as it is. The first is its root.
    pub(crate) trimmed: Vec<(PathBuf, String)>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct TrimPlan {
    /// The crates of source.
    pub(crate) crates: BTreeMap<CrateId, PlannedCrate>,
    /// The names in the library. A solution's other words cannot change the plan.
    vocabulary: BTreeSet<String>,
    /// What the solution said in those words, unless the plan holds whatever it says.
    demand: Option<BTreeSet<String>>,
}

/// A solution, read once to check a plan and to make a new one.
pub(crate) struct Demand<'a>(Tree<'a>);

impl<'a> Demand<'a> {
    /// None if the source is no Rust, which is for the compiler to say.
    pub(crate) fn read(source: &Path, files: &'a Files, cfgs: &[String]) -> Option<Self> {
        let mut tree = Tree::forgiving(files);
        let root = tree.add_crate(source, &Preparation::of_solution(cfgs.iter().cloned())).ok()?;
        tree.modules[root].fault.is_none().then_some(Self(tree))
    }

    fn within(&self, vocabulary: &BTreeSet<String>) -> BTreeSet<String> {
        let CodeUsage { paths, words } = self.0.modules.iter().fold(CodeUsage::default(), CodeUsage::and);
        let paths = paths.iter().filter(|it| it.path.len() > 1 || vocabulary.contains(&it.path[0]));
        let mut said: BTreeSet<String> = paths.map(|it| format!("{:?}{}", it.path, it.is_macro)).collect();
        for module in &self.0.modules {
            let whole = |import: &super::import::UseLeaf| {
                &module.source.text[module.source.bytes(import.trees[0].clone())]
            };
            said.extend(module.imports.iter().map(|import| whole(import).to_owned()));
            said.insert(format!("mod {}", module.name));
        }
        said.extend(words.intersection(vocabulary).cloned());
        said
    }
}

impl TrimPlan {
    /// For crates that depend on no others.
    pub(crate) fn as_they_are(crates: impl IntoIterator<Item = CrateId>) -> Self {
        Self {
            crates: crates.into_iter().map(|id| (id, PlannedCrate::default())).collect(),
            ..Self::default()
        }
    }

    /// The plan for a solution that uses `links`, and the files that were looked at for it.
    pub(crate) fn new(
        graph: &CrateGraph,
        links: &Links,
        demand: &Demand,
        extent: Extent,
        site: &BundleTarget,
    ) -> Result<(Self, Vec<PathBuf>)> {
        let forest = Forest::load(graph, links, &demand.0, site)?;
        let resolver = Resolver::new(&forest, &demand.0)?;
        let mut plan = Self::default();
        let kept = match extent {
            Extent::Whole => (0..resolver.solution()).collect(),
            Extent::Needed => {
                plan.vocabulary = resolver.vocabulary();
                plan.demand = Some(demand.within(&plan.vocabulary));
                needed(&resolver, &demand.0)
            }
        };
        let pruner = Pruner { resolver: &resolver, kept: &kept, site };
        for (&root, member) in
            forest.members.iter().filter(|(root, it)| kept.contains(root) && it.library.is_some())
        {
            plan.crates.insert(member.id, Trimmer::trim(&pruner, root));
        }
        Ok((plan, forest.tree.looked_at.clone()))
    }

    pub(crate) fn serves(&self, demand: &Demand) -> bool {
        self.demand.as_ref().is_none_or(|known| *known == demand.within(&self.vocabulary))
    }
}

struct Trimmer<'a> {
    pruner: &'a Pruner<'a>,
    planned: PlannedCrate,
    /// The roots of the crates that the kept code names.
    used: Trail,
    is_changed: bool,
    /// Whether a kept file could not be read. The compiler says why best, from the real files.
    has_fault: bool,
}

impl Trimmer<'_> {
    fn trim(pruner: &Pruner, root: ModuleId) -> PlannedCrate {
        let (planned, used) = (PlannedCrate::default(), Trail::new());
        let mut trimmer = Trimmer { pruner, planned, used, is_changed: false, has_fault: false };
        trimmer.file(root);
        let (forest, mut planned) = (pruner.resolver.forest, trimmer.planned);
        let used: BTreeSet<CrateId> =
            trimmer.used.intersection(pruner.kept).map(|&root| forest.member(root).id).collect();
        let links = forest.member(root).library.into_iter().flat_map(|library| library.links.clone());
        planned.links = links.filter(|(_, id)| used.contains(id)).collect();
        planned.trimmed.reverse();
        if trimmer.has_fault || !trimmer.is_changed {
            planned.trimmed.clear();
        }
        planned
    }

    fn file(&mut self, id: ModuleId) {
        let source = &self.pruner.resolver.library.modules[id].source;
        let mut edits = Edits::new(source);
        self.module(id, &mut edits);
        let text = edits.apply(0..source.text.len(), RemovedLineEnds::Keep);
        self.planned.trimmed.push((without_dots(&source.path), text));
    }

    fn module(&mut self, id: ModuleId, edits: &mut Edits) {
        let Pruner { resolver, kept, .. } = self.pruner;
        let (module, before) = (&resolver.library.modules[id], edits.count());
        let compiled = self.pruner.prune(id, edits);
        self.is_changed |= edits.count() > before;
        self.has_fault |= module.fault.is_some();
        self.used.extend(compiled.iter().filter_map(|&index| resolver.crate_at(id, index)));
        anchor_includes(module, edits);
        for &child in module.children.iter().filter(|child| kept.contains(child)) {
            if resolver.library.modules[child].is_file { self.file(child) } else { self.module(child, edits) }
        }
    }
}

/// Has a copy of the module include the same files.
fn anchor_includes(module: &Module, edits: &mut Edits) {
    let source = &module.source;
    for &index in &module.own {
        if matches!(source.at(index), "include" | "include_str" | "include_bytes")
            && source.is_macro_call(index)
            && let Some(name) = source.string(index + 3)
        {
            let file = folder_of(&source.path).join(name);
            edits.set(index + 3, Literal::string(&file.to_string_lossy()).to_string());
        }
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
