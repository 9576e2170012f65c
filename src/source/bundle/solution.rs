//! The solution's side: its `mod` files come in, and the library's name reaches every module.

use std::collections::BTreeSet;

use super::edits::{Edits, Lines};
use super::import::Import;
use super::minify::on_one_line;
use super::names::starts_path;
use super::portable::{Site, braced, detach, inline, strip};
use super::source::Within;
use super::tree::{Module, ModuleId, Part, ROOT, Tree};
use crate::base::Result;

/// Whether the word at `index` starts a path into the crate called `name`.
fn names_crate(tree: &Tree, id: ModuleId, index: usize, name: &str) -> bool {
    let (module, source) = (&tree.modules[id], &tree.modules[id].source);
    let is_shadowed = || {
        let imports_it = |import: &Import| import.name.as_deref() == Some(name) && import.path.len() > 1;
        let has_glob = module.imports.iter().any(|import| import.name.is_none());
        tree.child(id, name).is_some()
            || module.imports.iter().any(|import| imports_it(import) && import.path[0] != name)
            || has_glob && tree.child(ROOT, name).is_some()
    };
    source.name(index) == name
        && starts_path(source, index)
        && (source.at(index + 1) == "::" || module.imports.iter().any(|import| import.first == index))
        && (matches!(source.before(index, 1), "::" | "crate") || !is_shadowed())
}

/// The first place where the solution names the crate called `name`.
pub(super) fn first_use(tree: &Tree, name: &str) -> Option<(ModuleId, usize)> {
    let mut tokens = tree
        .modules
        .iter()
        .enumerate()
        .flat_map(|(id, module)| module.own.iter().map(move |&index| (id, index)));
    tokens.find(|&(id, index)| names_crate(tree, id, index, name))
}

/// Whether the solution says `#[macro_use] extern crate name`.
pub(super) fn uses_all_macros(tree: &Tree, name: &str) -> bool {
    let (root, source) = (&tree.modules[ROOT], &tree.modules[ROOT].source);
    root.extern_crates()
        .any(|item| source.name(item.keyword + 2) == name && item.attribute(source, "macro_use").is_some())
}

/// How the solution reaches the library.
pub(super) struct Link<'a> {
    pub(super) name: &'a str,
    /// The macros that `#[macro_use]` brings in.
    pub(super) macros: BTreeSet<String>,
}

pub(super) struct Writer<'a> {
    pub(super) tree: &'a Tree<'a>,
    pub(super) link: Option<Link<'a>>,
    pub(super) site: &'a Site<'a>,
}

impl Writer<'_> {
    /// The solution with every line in its place, and the modules that follow it.
    /// There is nothing if the file can be submitted as it is.
    pub(super) fn write(&self, parts: &mut Vec<Part>) -> Result<Option<(String, String)>> {
        let root = &self.tree.modules[ROOT];
        let (mut edits, mut appended) = (Edits::new(&root.source), String::new());
        self.edit_in_place(ROOT, &mut edits, &mut appended, parts)?;
        if edits.is_empty() && self.link.is_none() {
            return Ok(None);
        }
        Ok(Some((edits.apply(root.bytes.clone(), Lines::Keep), appended)))
    }

    /// Edits a module that stands in the solution's own file.
    fn edit_in_place(
        &self,
        id: ModuleId,
        edits: &mut Edits,
        appended: &mut String,
        parts: &mut Vec<Part>,
    ) -> Result<()> {
        let source = &self.tree.modules[id].source;
        self.edit(id, edits)?;
        for &child in &self.tree.modules[id].children {
            let module = &self.tree.modules[child];
            let Some((_, item)) = module.declared.as_ref().filter(|_| module.is_file) else {
                self.edit_in_place(child, edits, appended, parts)?;
                continue;
            };
            let text = self.module(child, parts)?;
            if id == ROOT && self.order_is_free() {
                let mut head = Edits::new(source);
                inline(module, &text, &mut head);
                *appended += &head.apply(source.bytes(item.tokens.clone()), Lines::Drop);
                appended.push('\n');
                edits.remove(item.tokens.clone());
            } else {
                edits.remove_attribute_of(item, "path");
                edits.set(
                    item.tokens.end - 1,
                    format!(" {}", on_one_line(&module.source.path, braced(&text))?),
                );
            }
        }
        Ok(())
    }

    /// Whether modules can move to the end. A macro is in scope only below its definition.
    fn order_is_free(&self) -> bool {
        let root = &self.tree.modules[ROOT];
        let lends = |id| super::needs::lends_macros(self.tree, id);
        root.macros().next().is_none() && !root.children.iter().copied().any(lends)
    }

    /// The text of a module that lies outside the solution's own file.
    fn module(&self, id: ModuleId, parts: &mut Vec<Part>) -> Result<String> {
        let module = &self.tree.modules[id];
        let mut edits = Edits::new(&module.source);
        self.edit(id, &mut edits)?;
        strip(module, &mut edits);
        let mut of_children = 0;
        for &child in &module.children {
            let text = self.module(child, parts)?;
            of_children += text.len();
            inline(&self.tree.modules[child], &text, &mut edits);
        }
        let text = edits.apply(module.bytes.clone(), Lines::Drop);
        parts.push(Part::new(self.tree, id, "crate", text.len().saturating_sub(of_children)));
        Ok(text)
    }

    fn edit(&self, id: ModuleId, edits: &mut Edits) -> Result<()> {
        detach(self.tree, id, self.site, edits)?;
        let Some(Link { name, macros }) = &self.link else { return Ok(()) };
        let (module, source) = (&self.tree.modules[id], &self.tree.modules[id].source);
        for import in module.imports.iter().filter(|import| import.path == [*name] && import.name.is_some()) {
            import_library(module, import, name, edits);
        }
        // `extern crate name as alias` at the root gives every module a second name for it.
        let root = &self.tree.modules[ROOT];
        let aliases = root.extern_crates().filter(|item| root.source.name(item.keyword + 2) == *name);
        let names: Vec<&str> =
            aliases.map(|item| root.source.name(item.tokens.end - 2)).chain([*name]).collect();
        for &index in &module.own {
            let (previous, word) = (source.before(index, 1), source.at(index));
            let is_reached =
                id == ROOT && previous != "::" && source.tokens[index].within != Within::MacroRules;
            if !is_reached && names.iter().any(|name| names_crate(self.tree, id, index, name)) {
                edits.set_path_start(index, &format!("crate::{word}"));
            } else if macros.contains(source.name(index))
                && source.is_macro_call(index)
                && !matches!(previous, "::" | "$")
            {
                edits.set(index, format!("crate::{name}::{word}"));
            }
        }
        Ok(())
    }
}

/// Rewrites an import of the library itself, whose name the root now declares.
fn import_library(module: &Module, import: &Import, name: &str, edits: &mut Edits) {
    let source = &module.source;
    let item = module.items.iter().find(|item| item.tokens == import.trees[0]);
    let clashes = module.declared.is_none() && item.is_some() && import.name.as_deref() == Some(name);
    if clashes {
        import.trees.last().into_iter().for_each(|tree| edits.remove(tree.clone()));
    } else if source.before(import.first, 1) == "crate" {
        edits.replace(import.first - 2..import.first + 1, format!("use crate::{name}"));
        item.into_iter().for_each(|item| edits.remove_attribute_of(item, "macro_use"));
    }
}
