//! Keeps each call of a macro in the library on the macro that it meant, once all crates share one root.
//!
//! `#[macro_export]` puts a macro at the root of the crate, where it would clash with the solution's
//! import of it. So each one gets a hidden name, and its own crate's module re-exports it.

use super::edits::Edits;
use super::library::Packer;
use super::macro_scope::is_standard;
use super::module::ModuleId;
use super::source::Within;

impl Packer<'_> {
    pub(super) fn move_macros(&self, id: ModuleId, edits: &mut Edits) {
        let tree = self.resolver.library;
        let (module, source) = (&tree.modules[id], &tree.modules[id].source);
        let private = self.resolver.private_macros(id);
        for (name, item) in module.exported_macros() {
            edits.set(item.keyword + 2, self.hidden(self.root, name));
            if let Some(open) = item.attribute(source, "macro_export") {
                edits.replace(source.group(open), "macro_export");
            }
        }
        let is_bare_call = |index| source.is_macro_call(index) && source.before(index, 1) != "::";
        for &index in module.own.iter().filter(|&&index| is_bare_call(index)) {
            let name = source.name(index);
            // The solution stands above the library, where its macro of that name would be in scope.
            let is_replaced = self.resolver.solution_macros.contains(name);
            let callable = self.resolver.callable(id, name);
            if (is_replaced || callable.is_some())
                && source.tokens[index].within != Within::MacroRules
                && !private.contains(name)
                && self.imports_from_other_crate(id, name)
            {
                edits.set(index, format!("self::{}", source.at(index)));
            } else if callable.is_none() {
                if is_standard(name)
                    && is_replaced
                    && self.resolver.macros.homes(name).next().is_none()
                    && !self.expands_only_in_solution(id, index)
                {
                    edits.set(index, format!(" ::std::{name}"));
                }
            } else if let Some(root) = self.resolver.exporter_in_scope(id, name)
                && !private.contains(name)
            {
                edits.set(index, format!("crate::{}", self.hidden(root, name)));
            }
        }
    }

    /// Whether a `use` at the top of a module takes `name` from another crate of the bundle.
    fn imports_from_other_crate(&self, id: ModuleId, name: &str) -> bool {
        let module = &self.resolver.library.modules[id];
        module.imports.iter().filter(|import| import.name.as_deref() == Some(name)).any(|import| {
            import.path.len() > 1
                && module.items.iter().any(|item| item.tokens == import.trees[0])
                && self.bundled_crate_at(id, import.first).is_some_and(|root| root != self.root)
        })
    }

    /// Whether the token at `index` is in an exported macro that nothing else in the library calls.
    fn expands_only_in_solution(&self, id: ModuleId, index: usize) -> bool {
        let modules = &self.resolver.library.modules;
        let around = modules[id].exported_macros().find(|(_, item)| item.tokens.contains(&index));
        let Some((name, item)) = around else { return false };
        !self.kept.iter().any(|&caller| {
            let source = &modules[caller].source;
            let mut calls =
                modules[caller].own.iter().filter(|&&at| source.is_macro_call(at) && source.name(at) == name);
            calls.any(|at| caller != id || !item.tokens.contains(at))
        })
    }
}
