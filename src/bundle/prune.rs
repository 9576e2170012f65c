//! What goes from a kept module with the modules that are left out, and which crates it still uses.

use std::collections::BTreeSet;

use super::edits::Edits;
use super::import::UseLeaf;
use super::module::ModuleId;
use super::portable::{BundleTarget, compiled};
use super::resolve::{PathTargets, Resolver, Trail};

pub(super) struct Pruner<'a> {
    pub(super) resolver: &'a Resolver<'a>,
    pub(super) kept: &'a Trail,
    pub(super) site: &'a BundleTarget<'a>,
}

impl Pruner<'_> {
    /// Removes the children and the re-exports that are left out. Returns the tokens that the site may compile.
    pub(super) fn prune(&self, id: ModuleId, edits: &mut Edits) -> Vec<usize> {
        let tree = self.resolver.library;
        let left_out = tree.modules[id].children.iter().filter(|child| !self.kept.contains(child));
        for (_, item) in left_out.filter_map(|&child| tree.modules[child].declared.as_ref()) {
            edits.remove(item.tokens.clone());
        }
        let gone = self.prune_imports(id, edits);
        compiled(tree, id, self.site).into_iter().filter(|index| !gone.contains(index)).collect()
    }

    /// Returns the tokens that it removes.
    fn prune_imports(&self, id: ModuleId, edits: &mut Edits) -> BTreeSet<usize> {
        let is_in_solution = |id: &ModuleId| *id == self.resolver.solution();
        let exists = |trail: &Trail| trail.iter().all(|id| self.kept.contains(id) || is_in_solution(id));
        let stays = |(import, found): &&(&UseLeaf, PathTargets)| {
            !import.may_go() || found.is_empty() || found.values().any(exists)
        };
        let (staying, going): (Vec<_>, Vec<_>) = self.resolver.scopes[id].imports.iter().partition(stays);
        let alive: BTreeSet<_> =
            staying.iter().flat_map(|(import, _)| &import.trees).map(|tree| tree.start).collect();
        let mut gone = BTreeSet::new();
        for (import, _) in going {
            if let Some(tree) = import.trees.iter().find(|tree| !alive.contains(&tree.start))
                && gone.insert(tree.start)
            {
                edits.remove(tree.clone());
                gone.extend(tree.clone());
            }
        }
        gone
    }
}
