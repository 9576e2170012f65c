//! The crates that a solution reaches, as one tree of modules with a root for each.
//!
//! A crate whose source is not read, such as one from the registry, is a root with nothing in it.
//! So paths are followed into it, and it is needed or not, like any other module.

use std::collections::{BTreeMap, BTreeSet};

use super::expand::{Preparation, calls, is_given_crates};
use super::import::UseLeaf;
use super::module::{Module, ModuleId};
use super::portable::BundleTarget;
use super::source::TokenKind;
use super::tree::Tree;
use crate::base::Result;
use crate::source::{CrateGraph, CrateId, Edition, Files, Library, Links};

/// How the code of one crate reaches others.
#[derive(Default)]
pub(super) struct Externs {
    /// The root that each name stands for.
    pub(super) names: BTreeMap<String, ModuleId>,
    /// The roots whose macros `#[macro_use]` brings in.
    pub(super) macro_use: Vec<ModuleId>,
}

impl Externs {
    /// `links` are those that cargo gives the crate whose root is `root`.
    fn new(root: &Module, links: &Links, roots: &BTreeMap<CrateId, ModuleId>) -> Self {
        let linked = |name: &str| roots.get(links.get(name)?).copied();
        let names = links.keys().filter_map(|name| Some((name.clone(), linked(name)?))).collect();
        let mut externs = Self { names, macro_use: Vec::new() };
        for item in root.extern_crates() {
            let Some(target) = linked(root.source.name(item.keyword + 2)) else { continue };
            externs.names.insert(root.source.name(item.tokens.end - 2).to_owned(), target);
            externs.macro_use.extend(item.attribute(&root.source, "macro_use").map(|_| target));
        }
        externs
    }
}

pub(super) struct ForestCrate<'a> {
    pub(super) id: CrateId,
    /// None if its source is not read.
    pub(super) library: Option<&'a Library>,
    pub(super) externs: Externs,
    /// Whether a program can have it: it is source, or the site has it.
    pub(super) is_at_hand: bool,
    /// The module that it becomes in a bundle.
    pub(super) place: String,
}

impl ForestCrate<'_> {
    pub(super) fn edition(&self) -> Edition {
        self.library.map_or(Edition::default(), |library| library.edition)
    }
}

pub(super) struct Forest<'a> {
    pub(super) graph: &'a CrateGraph,
    pub(super) tree: Tree<'a>,
    /// By their roots.
    pub(super) members: BTreeMap<ModuleId, ForestCrate<'a>>,
    pub(super) of_solution: Externs,
}

impl<'a> Forest<'a> {
    /// Reads the crates of `links`, which `solution` uses, and then each one that those name.
    pub(super) fn load(
        graph: &'a CrateGraph,
        links: &Links,
        solution: &Tree,
        site: &BundleTarget,
    ) -> Result<Self> {
        let first = links.values().find_map(|&id| graph.library(id));
        let mut tree = Tree::forgiving(first.map_or(&Files::OnDisk, |library| &library.files));
        let (mut roots, mut members, mut places) = (BTreeMap::new(), BTreeMap::new(), BTreeSet::new());
        let mut waiting: Vec<(&String, &CrateId)> = links.iter().rev().collect();
        while let Some((name, &id)) = waiting.pop() {
            if roots.contains_key(&id) {
                continue;
            }
            let (root, library) = (tree.modules.len(), graph.library(id));
            match library {
                Some(library) => waiting.extend(read(graph, library, site, &mut tree)?),
                None => tree.modules.push(Module { root, ..Module::default() }),
            }
            let own_name = links.iter().find(|&(name, &other)| other == id && !solution.has_other(name));
            let mut place = own_name.map_or_else(|| format!("__{name}"), |(name, _)| name.clone());
            while !places.insert(place.clone()) {
                place.push('_');
            }
            let is_at_hand = library.is_some() || site.crates.contains(&name.as_str());
            roots.insert(id, root);
            members.insert(root, ForestCrate { id, library, externs: Externs::default(), is_at_hand, place });
        }
        for (&root, member) in &mut members {
            let Some(library) = member.library else { continue };
            let module = &tree.modules[root];
            member.externs = Externs::new(module, &library.links, &roots);
            let aliases = module.imports.iter().filter(|import| import.is_crate && import.path == ["self"]);
            for name in aliases.filter_map(|import| import.name.clone()).chain([library.name.clone()]) {
                member.externs.names.entry(name).or_insert(root);
            }
        }
        Ok(Self { graph, tree, members, of_solution: Externs::new(&solution.modules[0], links, &roots) })
    }

    /// The crate that a module belongs to.
    pub(super) fn member(&self, id: ModuleId) -> &ForestCrate<'a> {
        &self.members[&self.tree.modules[id].root]
    }
}

/// Adds a crate to `tree`, and returns those of its links that it seems to use.
fn read<'a>(
    graph: &CrateGraph,
    library: &'a Library,
    site: &BundleTarget,
    tree: &mut Tree,
) -> Result<Vec<(&'a String, &'a CrateId)>> {
    let mut preparation = Preparation::of_library(library.cfgs.iter().chain(site.cfgs).cloned());
    let root = tree.add_crate(&library.root, &preparation)?;
    let lenders = macro_lenders(graph, &tree.modules[root..], &library.links)?;
    tree.looked_at.extend(lenders.looked_at);
    if preparation.learn_macros(&tree.modules[root..], &lenders.modules, &library.links) {
        tree.modules.truncate(root);
        tree.add_crate(&library.root, &preparation)?;
    }
    let mut used = BTreeMap::new();
    for Module { source, own, .. } in &tree.modules[root..] {
        let words = own.iter().filter(|&&index| source.is(index, TokenKind::Word));
        used.extend(words.filter_map(|&index| library.links.get_key_value(source.name(index))));
    }
    Ok(used.into_iter().collect())
}

/// The crates from which `modules` may have a macro that they call on some of `links`.
fn macro_lenders(graph: &CrateGraph, modules: &[Module], links: &Links) -> Result<Tree<'static>> {
    let mut names = BTreeSet::new();
    for (source, call) in
        modules.iter().flat_map(calls).filter(|&(source, at)| is_given_crates(source, at, links))
    {
        let imports = modules.iter().flat_map(|module| &module.imports);
        let may_bring_it = |import: &&UseLeaf| match &import.name {
            Some(name) => name == source.name(call) || import.is_crate,
            None => !import.is_reexport,
        };
        names.extend(imports.filter(may_bring_it).map(|import| import.path[0].as_str()));
        names.extend((source.before(call, 1) == "::").then(|| source.before(call, 2)));
    }
    let mut tree = Tree::forgiving(&Files::OnDisk);
    for lender in names.into_iter().filter_map(|name| graph.library(*links.get(name)?)) {
        tree.add_crate(&lender.root, &Preparation::of_library(lender.cfgs.clone()))?;
    }
    Ok(tree)
}
