//! Turns the needed part of each crate of the library into one module at the solution's root.

use std::collections::BTreeMap;

use super::edits::{Edits, RemovedLineEnds};
use super::feature_tests::is_feature_test;
use super::features::FeatureMacros;
use super::import::UseLeaf;
use super::module::{Module, ModuleId};
use super::portable::{BundleTarget, braced, detach, inline, is_attribute, strip};
use super::prune::Pruner;
use super::resolve::{PathTarget, Resolver, Trail};
use super::source::{TokenKind, Within};
use super::tree::ModuleShare;
use crate::base::Result;
use crate::source::{Edition, Library, Node};

const BUILT_IN_CRATES: [&str; 4] = ["std", "core", "alloc", "self"];

/// One crate, as a module.
#[derive(Clone, Debug)]
pub(crate) struct Packed {
    /// The edition that it was written in.
    pub(crate) edition: Edition,
    pub(crate) text: String,
}

/// What is made of the crates so far.
#[derive(Default)]
pub(super) struct Packing {
    pub(super) crates: Vec<Packed>,
    /// Each `extern crate` that has to stand at the root to reach every module, by the name that it binds.
    pub(super) hoisted: BTreeMap<String, String>,
    pub(super) parts: Vec<ModuleShare>,
}

pub(super) struct Packer<'a> {
    pub(super) resolver: &'a Resolver<'a>,
    pub(super) kept: &'a Trail,
    pub(super) site: &'a BundleTarget<'a>,
    pub(super) feature_macros: &'a FeatureMacros<'a>,
    /// The crate to pack, and its root.
    pub(super) library: &'a Library,
    pub(super) root: ModuleId,
}

impl Packer<'_> {
    pub(super) fn pack(&self, packing: &mut Packing) -> Result<()> {
        let tree = self.resolver.library;
        let mut body = self.module(self.root, packing)?.trim_end().to_owned();
        for &id in self.kept.iter().filter(|&&id| self.resolver.is_in_one_crate(id, self.root)) {
            let module = &tree.modules[id];
            for (name, item) in module.exported_macros() {
                let around = tree.declarations(id).map(|(source, item)| item.conditions(source));
                let conditions: String = around.chain([item.conditions(&module.source)]).collect();
                let (written, hidden) = (module.source.at(item.keyword + 2), self.hidden(self.root, name));
                body += &format!("\n{conditions}pub use crate::{hidden} as {written};");
            }
        }
        // That lint is an error only from 2024 on.
        let is_moved = self.library.edition < Edition::E2024 && self.site.edition >= Edition::E2024;
        let lints = if is_moved { "warnings, static_mut_refs" } else { "warnings" };
        let text = format!("#[allow({lints})]\npub mod {} {}\n", self.place(self.root), braced(&body));
        packing.crates.push(Packed { edition: self.library.edition, text });
        Ok(())
    }

    fn place(&self, root: ModuleId) -> &str {
        &self.resolver.forest.member(root).place
    }

    /// The name in the bundle of a macro that the crate at `root` exports.
    pub(super) fn hidden(&self, root: ModuleId, macro_name: &str) -> String {
        format!("__{}_{macro_name}", self.place(root))
    }

    /// The root of the crate that a word names, if that crate is in the bundle too.
    pub(super) fn bundled_crate_at(&self, id: ModuleId, index: usize) -> Option<ModuleId> {
        self.resolver.crate_at(id, index).filter(|&root| self.resolver.forest.member(root).library.is_some())
    }

    fn module(&self, id: ModuleId, packing: &mut Packing) -> Result<String> {
        let Self { resolver, kept, site, .. } = *self;
        let (tree, module) = (resolver.library, &resolver.library.modules[id]);
        module.fault.clone().map_or(Ok(()), Err)?;
        let mut edits = Edits::new(&module.source);
        let compiled = Pruner { resolver, kept, site }.prune(id, &mut edits);
        detach(tree, id, site, &mut edits)?;
        strip(module, &mut edits);
        self.move_crates(id, &mut edits);
        self.move_imports(id, &mut edits);
        self.move_macros(id, &mut edits);
        self.move_paths(id, &mut edits);
        self.feature_macros.settle(id, &mut edits);
        self.refuse_open_features(module)?;
        if id == self.root {
            leave_root(module, self.place(id), &mut edits);
            self.hoist(&compiled, packing);
        }
        let mut of_children = 0;
        for &child in module.children.iter().filter(|child| kept.contains(child)) {
            let text = self.module(child, packing)?;
            of_children += text.len();
            inline(&tree.modules[child], &text, &mut edits);
        }
        // After the children, since the module that uses a crate says more than the root's `extern crate`.
        self.refuse_missing_crates(id, &compiled)?;
        let text = edits.apply(module.bytes.clone(), RemovedLineEnds::Drop);
        packing.parts.push(ModuleShare::new(
            tree,
            id,
            &self.library.name,
            text.len().saturating_sub(of_children),
        ));
        Ok(text)
    }

    /// Repeats the root's `extern crate` items for crates of the site.
    fn hoist(&self, compiled: &[usize], packing: &mut Packing) {
        let (root, source) =
            (&self.resolver.library.modules[self.root], &self.resolver.library.modules[self.root].source);
        for item in root.extern_crates().filter(|item| compiled.binary_search(&item.keyword).is_ok()) {
            if source.at(item.keyword + 2) != "self"
                && self.bundled_crate_at(self.root, item.keyword + 2).is_none()
            {
                let text =
                    format!("#[allow(warnings)] {}\n", &source.text[source.bytes(item.tokens.clone())]);
                let known = packing.hoisted.entry(source.name(item.tokens.end - 2).to_owned()).or_default();
                if known.is_empty() || item.attribute(source, "macro_use").is_some() {
                    *known = text;
                }
            }
        }
    }

    /// Whether `name` is declared or imported in a module.
    fn binds(&self, id: ModuleId, name: &str) -> bool {
        let found = self.resolver.follow(id, &[name.to_owned()], None);
        let is_imported = |import: &UseLeaf| import.name.as_deref() == Some(name) && import.path != [name];
        found.keys().any(|target| *target != PathTarget::Unknown)
            || self.resolver.library.modules[id].imports.iter().any(is_imported)
    }

    fn refuse_open_features(&self, Module { source, own, .. }: &Module) -> Result<()> {
        let is_open = |&&index: &&usize| is_feature_test(source, index) && source.at(index + 2) == "$";
        let has_features = self.library.cfgs.iter().any(|cfg| cfg != "feature=\"default\"");
        own.iter().find(is_open).filter(|_| has_features).map_or(Ok(()), |&index| {
            let cause = "a macro fills in the name of a feature, so the test cannot be bundled";
            Err(source.error(index, cause, "pass all of `feature = \"…\"` to the macro, as a `meta`"))
        })
    }

    fn refuse_missing_crates(&self, id: ModuleId, compiled: &[usize]) -> Result<()> {
        let (forest, source) = (self.resolver.forest, &self.resolver.library.modules[id].source);
        for &index in compiled {
            let name = source.name(index);
            let is_extern = (source.before(index, 2), source.before(index, 1)) == ("extern", "crate");
            let member = self.resolver.crate_at(id, index).map(|root| forest.member(root));
            let why = match member.map(|member| &forest.graph.nodes[member.id]) {
                _ if BUILT_IN_CRATES.contains(&name) || self.site.crates.contains(&name) => continue,
                Some(Node::Source(_)) => continue,
                None if !is_extern => continue,
                Some(Node::ByCargo(_, obstacle) | Node::Broken(obstacle)) => {
                    format!("but {}", obstacle.error())
                }
                _ => format!(
                    "which {} does not have; do without it in the modules that this solution needs, \
                     or depend on it by `path` or `git`, so that it is bundled too",
                    self.site.title
                ),
            };
            return Err(source.error(index, format!("the library uses the crate `{name}`, {why}"), ""));
        }
        Ok(())
    }

    /// Points the names of bundled crates at the modules that they have become.
    fn move_crates(&self, id: ModuleId, edits: &mut Edits) {
        let module = &self.resolver.library.modules[id];
        for &index in &module.own {
            if let Some(root) = self.bundled_crate_at(id, index) {
                edits.point_at(&module.imports, index, self.place(root));
            }
        }
    }

    /// Makes imports mean the same in the site's edition, and from the library's new place.
    fn move_imports(&self, id: ModuleId, edits: &mut Edits) {
        let module = &self.resolver.library.modules[id];
        for import in &module.imports {
            let (first, written) = (import.path[0].as_str(), module.source.at(import.first));
            if matches!(first, "crate" | "self" | "super" | "$")
                || module.source.before(import.first, 1) == "crate"
            {
                continue;
            }
            if id != self.root && import.path.len() == 1 && self.resolver.exported(self.root, first).is_some()
            {
                let rename = if import.is_renamed { String::new() } else { format!(" as {written}") };
                edits.set_path_start(
                    import.first,
                    &format!("crate::{}{rename}", self.hidden(self.root, first)),
                );
            } else if self.library.edition == Edition::E2015 && self.binds(self.root, first) {
                edits.set_path_start(import.first, &format!("crate::{}::{written}", self.place(self.root)));
            } else if self.site.edition == Edition::E2015
                && !import.is_absolute
                && import.path.len() > 1
                && self.resolver.library.child(id, first).is_some()
            {
                edits.set(import.first, format!("self::{written}"));
            }
        }
    }

    /// Points whatever meant the library's root at the module that it has become.
    fn move_paths(&self, id: ModuleId, edits: &mut Edits) {
        let module = &self.resolver.library.modules[id];
        let (source, root) = (&module.source, format!("crate::{}", self.place(self.root)));
        for &index in module.own.iter().filter(|&&index| source.is(index, TokenKind::Word)) {
            let (previous, word, next) = (source.before(index, 1), source.at(index), source.at(index + 1));
            let in_rules = source.tokens[index].within == Within::MacroRules;
            // There, a plain `crate` is the crate of whoever calls the macro.
            let is_exported =
                || in_rules && module.exported_macros().any(|(_, item)| item.tokens.contains(&index));
            match (previous, word, next) {
                ("extern", "crate", _) => {}
                ("$", "crate", _) => edits.set(index, &root),
                ("(", "crate", ")") if source.before(index, 2) == "pub" && !is_exported() => {
                    edits.set(index, format!("in {root}"))
                }
                (_, "crate", "::") if is_exported() && !self.binds(self.root, source.name(index + 2)) => {}
                (_, "crate", "::" | "as") | ("in", "crate", _) => edits.set(index, &root),
                (_, "gen", _) if self.site.edition >= Edition::E2024 && !in_rules => {
                    edits.set(index, "r#gen")
                }
                ("::", _, "::")
                    if self.library.edition == Edition::E2015
                        && module.starts_path(index)
                        && self.binds(self.root, word) =>
                {
                    edits.set_path_start(index, &format!("{root}::{word}"))
                }
                // There, only the root has `std` in scope.
                (_, "std", "::") if self.site.edition == Edition::E2015 && module.starts_path(index) => {
                    edits.set_path_start(index, " ::std")
                }
                _ => {}
            }
        }
    }
}

/// Removes what only the root of a crate may say.
fn leave_root(root: &Module, name: &str, edits: &mut Edits) {
    let source = &root.source;
    let first_item = root.items.first().map_or(usize::MAX, |item| item.tokens.start);
    for &index in root.own.iter().take_while(|&&index| index < first_item) {
        if is_attribute(source, index) && !matches!(source.at(index + 1), "allow" | "cfg") {
            edits.remove_attribute(index);
        }
    }
    for item in root.extern_crates() {
        edits.remove_attribute_of(item, "macro_use");
        if source.at(item.keyword + 2) == "self" {
            edits.replace(item.keyword..item.keyword + 3, format!("use crate::{name}"));
        }
    }
}
