//! Which macro a name alone calls in a module of the library.

use std::collections::BTreeSet;

use super::module::ModuleId;
use super::needs::lends_macros;
use super::resolve::Resolver;

/// Whether `std` has a macro of this name that contest libraries replace with their own.
pub(super) fn is_standard(name: &str) -> bool {
    const NAMES: &str =
        "assert assert_eq dbg debug_assert eprint eprintln format matches print println vec write writeln";
    NAMES.split(' ').any(|standard| standard == name)
}

impl<'a> Resolver<'a> {
    /// The macros that are not exported: a module's own, and those that the modules around it define before it.
    pub(super) fn private_macros(&self, id: ModuleId) -> BTreeSet<&'a str> {
        let (tree, module) = (self.library, &self.library.modules[id]);
        let mut names: BTreeSet<&str> = module.macro_definitions().map(|at| module.source.name(at)).collect();
        for (name, _) in module.exported_macros() {
            names.remove(name);
        }
        for (parent, declaration) in tree.ancestry(id).filter_map(|id| tree.modules[id].declared.as_ref()) {
            let parent = &tree.modules[*parent];
            names.extend(parent.macros().filter_map(|(name, item)| {
                let is_private = item.attribute(&parent.source, "macro_export").is_none();
                (is_private && item.keyword < declaration.keyword).then_some(name)
            }));
        }
        names
    }

    /// The root of the crate whose exported macro `name!` calls without an import, unless it calls that of `std`.
    pub(super) fn exporter_in_scope(&self, id: ModuleId, name: &str) -> Option<ModuleId> {
        let (root, homes) = self.callable(id, name)?;
        let is_in_scope = |&home: &ModuleId| {
            !self.is_in_one_crate(root, id)
                || self.sees_private(id, home)
                || home < id && lends_macros(self.library, home)
        };
        (!is_standard(name) || homes.iter().any(is_in_scope)).then_some(root)
    }
}
