//! Turns the needed part of the library into one module at the solution's root.
//!
//! `#[macro_export]` puts a macro at the root of the crate, where it would clash with the solution's
//! import of it. So each one gets a hidden name, and the library's root re-exports it under its own.

use std::collections::BTreeSet;

use super::edits::{Edits, Lines};
use super::import::Import;
use super::names::starts_path;
use super::needs::lends_macros;
use super::portable::{Site, braced, compiled, detach, inline, is_attribute, strip};
use super::resolve::{Found, Resolver, Target, Trail};
use super::source::{Kind, Within};
use super::tree::{Module, ModuleId, Part, ROOT};
use crate::base::Result;
use crate::source::edition::Edition;
use crate::source::library::Library;

const BUILT_IN_CRATES: [&str; 4] = ["std", "core", "alloc", "self"];
/// Macros of `std` that contest libraries replace with their own.
const STANDARD_MACROS: &str =
    "assert assert_eq dbg debug_assert eprint eprintln format matches print println vec write writeln";

pub(super) struct Packer<'a> {
    pub(super) resolver: &'a Resolver<'a>,
    pub(super) kept: &'a Trail,
    pub(super) library: &'a Library,
    pub(super) site: &'a Site<'a>,
}

impl Packer<'_> {
    /// The text to append to a solution whose root already has the names `taken`.
    pub(super) fn pack(&self, taken: &BTreeSet<&str>, parts: &mut Vec<Part>) -> Result<String> {
        let tree = self.resolver.library;
        let mut body = self.module(ROOT, parts)?.trim_end().to_owned();
        for &id in self.kept {
            let module = &tree.modules[id];
            for (name, item) in module.exported_macros() {
                let around = tree.declarations(id).map(|(source, item)| item.conditions(source));
                let conditions: String = around.chain([item.conditions(&module.source)]).collect();
                let written = module.source.at(item.keyword + 2);
                body += &format!("\n{conditions}pub use crate::{} as {written};", self.hidden(name));
            }
        }
        let name = &self.library.name;
        let mut text = format!("#[allow(warnings)]\npub mod {name} {}\n", braced(&body));
        // Only at the root does an `extern crate` reach every module.
        let root = &tree.modules[ROOT];
        for item in root.extern_crates().filter(|item| root.source.at(item.keyword + 2) != "self") {
            if !taken.contains(root.source.name(item.tokens.end - 2)) {
                text += &format!(
                    "#[allow(warnings)] {}\n",
                    &root.source.text[root.source.bytes(item.tokens.clone())]
                );
            }
        }
        Ok(text)
    }

    fn hidden(&self, macro_name: &str) -> String {
        format!("__{}_{macro_name}", self.library.name)
    }

    fn module(&self, id: ModuleId, parts: &mut Vec<Part>) -> Result<String> {
        let tree = self.resolver.library;
        let module = &tree.modules[id];
        let mut edits = Edits::new(&module.source);
        let gone = self.prune_imports(id, &mut edits);
        self.refuse_missing_crates(id, &gone)?;
        detach(tree, id, self.site, &mut edits)?;
        strip(module, &mut edits);
        self.move_imports(id, &mut edits);
        self.move_macros(id, &mut edits);
        self.move_paths(id, &mut edits);
        if id == ROOT {
            leave_root(module, &self.library.name, &mut edits);
        }
        let mut of_children = 0;
        for &child in &module.children {
            if self.kept.contains(&child) {
                let text = self.module(child, parts)?;
                of_children += text.len();
                inline(&tree.modules[child], &text, &mut edits);
            } else if let Some((_, item)) = &tree.modules[child].declared {
                edits.remove(item.tokens.clone());
            }
        }
        let text = edits.apply(module.bytes.clone(), Lines::Drop);
        parts.push(Part::new(tree, id, &self.library.name, text.len().saturating_sub(of_children)));
        Ok(text)
    }

    /// Removes the re-exports of what is left out, and returns their tokens.
    fn prune_imports(&self, id: ModuleId, edits: &mut Edits) -> BTreeSet<usize> {
        let is_in_solution = |id: &ModuleId| *id == self.resolver.solution();
        let exists = |trail: &Trail| trail.iter().all(|id| self.kept.contains(id) || is_in_solution(id));
        let stays = |(import, found): &&(&Import, Found)| {
            !import.is_reexport || found.is_empty() || found.values().any(exists)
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

    /// Whether `name` is declared or imported in a module.
    fn binds(&self, id: ModuleId, name: &str) -> bool {
        let found = self.resolver.follow(id, &[name.to_owned()], None);
        let is_imported = |import: &Import| import.name.as_deref() == Some(name) && import.path != [name];
        found.keys().any(|target| *target != Target::Unknown)
            || self.resolver.library.modules[id].imports.iter().any(is_imported)
    }

    fn refuse_missing_crates(&self, id: ModuleId, gone: &BTreeSet<usize>) -> Result<()> {
        let tree = self.resolver.library;
        let source = &tree.modules[id].source;
        for index in compiled(tree, id, self.site).into_iter().filter(|index| !gone.contains(index)) {
            let name = source.name(index);
            let is_extern = (source.before(index, 2), source.before(index, 1)) == ("extern", "crate");
            let is_dependency = self.library.dependencies.iter().any(|dependency| dependency == name)
                && (source.at(index + 1) == "::" || source.before(index, 1) == "use")
                && starts_path(source, index)
                && !self.binds(id, name);
            if (is_extern || is_dependency)
                && !BUILT_IN_CRATES.contains(&name)
                && !self.site.crates.contains(&name)
            {
                let cause =
                    format!("the library uses the crate `{name}`, which {} does not have", self.site.title);
                let remedy = "only the library itself is bundled, so do without that crate in the modules that this solution needs";
                return Err(source.error(index, cause, remedy));
            }
        }
        Ok(())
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
            if id != ROOT && import.path.len() == 1 && self.resolver.exported.contains_key(first) {
                let rename = if import.is_renamed { String::new() } else { format!(" as {written}") };
                edits.set_path_start(import.first, &format!("crate::{}{rename}", self.hidden(first)));
            } else if self.library.edition == Edition::E2015 && self.binds(ROOT, first) {
                edits.set_path_start(import.first, &format!("crate::{}::{written}", self.library.name));
            } else if self.site.edition == Edition::E2015
                && !import.is_absolute
                && import.path.len() > 1
                && self.resolver.library.child(id, first).is_some()
            {
                edits.set(import.first, format!("self::{written}"));
            }
        }
    }

    fn move_macros(&self, id: ModuleId, edits: &mut Edits) {
        let tree = self.resolver.library;
        let (module, source) = (&tree.modules[id], &tree.modules[id].source);
        let definitions = module.own.iter().filter(|&&index| source.before(index, 2) == "macro_rules");
        let mut private: BTreeSet<&str> = definitions.map(|&index| source.name(index)).collect();
        for (name, item) in module.exported_macros() {
            private.remove(name);
            edits.set(item.keyword + 2, self.hidden(name));
            if let Some(open) = item.attribute(source, "macro_export") {
                edits.replace(source.group(open), "macro_export");
            }
        }
        for &index in module.own.iter().filter(|&&index| source.is_macro_call(index)) {
            let name = source.name(index);
            let Some(homes) = self.resolver.exported.get(name) else { continue };
            let is_in_scope = |&home: &ModuleId| {
                self.resolver.sees_private(id, home) || home < id && lends_macros(tree, home)
            };
            let is_standard =
                STANDARD_MACROS.split(' ').any(|standard| standard == name) && !homes.iter().any(is_in_scope);
            if !is_standard && !private.contains(name) && !matches!(source.before(index, 1), "::" | "$") {
                edits.set(index, format!("crate::{}", self.hidden(name)));
            }
        }
    }

    /// Points whatever meant the library's root at the module that it has become.
    fn move_paths(&self, id: ModuleId, edits: &mut Edits) {
        let module = &self.resolver.library.modules[id];
        let (source, root) = (&module.source, format!("crate::{}", self.library.name));
        for &index in module.own.iter().filter(|&&index| source.is(index, Kind::Word)) {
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
                (_, "crate", "::") if is_exported() && !self.binds(ROOT, source.name(index + 2)) => {}
                (_, "crate", "::" | "as") | ("in", "crate", _) => edits.set(index, &root),
                (_, "gen", _) if self.site.edition >= Edition::E2024 && previous != "$" && !in_rules => {
                    edits.set(index, "r#gen")
                }
                (_, _, "::") if starts_path(source, index) => {
                    let is_own_name =
                        self.resolver.crate_names.contains(&word) && (in_rules || word != self.library.name);
                    if is_own_name && self.resolver.library.child(id, word).is_none() {
                        edits.set_path_start(index, &root);
                    } else if previous == "::"
                        && self.library.edition == Edition::E2015
                        && self.binds(ROOT, word)
                    {
                        edits.set_path_start(index, &format!("{root}::{word}"));
                    }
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
        if is_attribute(source, index) && source.at(index + 1) != "allow" {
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
