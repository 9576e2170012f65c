//! The solution's side: its `mod` files come in, and the names of bundled crates reach every module.

use super::edits::{Edits, RemovedLineEnds};
use super::import::UseLeaf;
use super::minify::on_one_line;
use super::module::{Module, ModuleId};
use super::portable::{BundleTarget, braced, compiled, detach, inline, strip};
use super::resolve::{PathTarget, Resolver};
use super::source::Within;
use super::tree::{ModuleShare, ROOT, Tree};
use crate::base::Result;
use crate::source::{CrateGraph, Links, Node};

/// The modules that `use std::*` brings in, and that a library's crates are also often called.
const STANDARD_MODULES: &str = "array cmp collections fmt hash io iter mem num ops slice str string time vec";

/// Whether the word at `index` starts a path into the crate called `name`. Without a `resolver`, whatever
/// is imported under that name from elsewhere is taken to hide the crate.
fn names_crate(tree: &Tree, id: ModuleId, index: usize, name: &str, resolver: Option<&Resolver>) -> bool {
    let (module, source) = (&tree.modules[id], &tree.modules[id].source);
    let hides_it = |import: &UseLeaf| {
        let is_type = |resolver: &Resolver| {
            let found = resolver.follow(resolver.solution(), &import.path, Some(import));
            let is_known = found.keys().any(|target| *target != PathTarget::Unknown);
            let is_other = |target: &PathTarget| match target {
                PathTarget::Module(root) if resolver.forest.of_solution.names.get(name) == Some(root) => {
                    import.path[0] != name
                }
                other => resolver.is_type(other),
            };
            is_known.then(|| found.keys().any(is_other))
        };
        import.name.as_deref() == Some(name)
            && import.path.len() > 1
            && import.first != index
            && resolver.and_then(is_type).unwrap_or(import.path[0] != name)
    };
    let is_shadowed = || {
        let has_glob = module.imports.iter().any(|import| import.name.is_none());
        let has_std = module.imports.iter().any(|import| import.name.is_none() && import.path == ["std"]);
        tree.child(id, name).is_some()
            || has_std && STANDARD_MODULES.split(' ').any(|standard| standard == name)
            || module.imports.iter().any(hides_it)
            || has_glob && tree.child(ROOT, name).is_some()
    };
    source.name(index) == name
        && module.starts_path(index)
        && (source.has_next_segment(index) || module.imports.iter().any(|import| import.first == index))
        && (matches!(source.before(index, 1), "::" | "crate") || !is_shadowed())
}

/// The crates of source that the solution names. It fails if it names one that cannot be bundled.
pub(super) fn links(
    tree: &Tree,
    graph: &CrateGraph,
    site: &BundleTarget,
    resolver: Option<&Resolver>,
) -> Result<Links> {
    let mut links = Links::new();
    for (id, module) in tree.modules.iter().enumerate() {
        for index in compiled(tree, id, site) {
            let named = graph.offered.get_key_value(module.source.name(index));
            let Some((name, &target)) =
                named.filter(|(name, _)| names_crate(tree, id, index, name, resolver))
            else {
                continue;
            };
            match &graph.nodes[target] {
                Node::Source(_) => links.extend([(name.clone(), target)]),
                _ if site.crates.contains(&name.as_str()) => {}
                Node::ByCargo(_, obstacle) | Node::Broken(obstacle) => return Err(obstacle.error()),
                Node::Registry(_) => {}
            }
        }
    }
    Ok(links)
}

pub(super) struct SolutionWriter<'a> {
    pub(super) tree: &'a Tree<'a>,
    /// Knows the bundled crates.
    pub(super) resolver: &'a Resolver<'a>,
    pub(super) site: &'a BundleTarget<'a>,
}

impl SolutionWriter<'_> {
    /// The solution with every line in its place, and the modules that follow it.
    /// There is nothing if the file can be submitted as it is.
    pub(super) fn write(&self, parts: &mut Vec<ModuleShare>) -> Result<Option<(String, String)>> {
        let root = &self.tree.modules[ROOT];
        let (mut edits, mut appended) = (Edits::new(&root.source), String::new());
        self.edit_in_place(ROOT, &mut edits, &mut appended, parts)?;
        if edits.is_empty() && self.resolver.forest.members.is_empty() {
            return Ok(None);
        }
        Ok(Some((edits.apply(root.bytes.clone(), RemovedLineEnds::Keep), appended)))
    }

    /// Edits a module that stands in the solution's own file.
    fn edit_in_place(
        &self,
        id: ModuleId,
        edits: &mut Edits,
        appended: &mut String,
        parts: &mut Vec<ModuleShare>,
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
                *appended += &head.apply(source.bytes(item.tokens.clone()), RemovedLineEnds::Drop);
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
    fn module(&self, id: ModuleId, parts: &mut Vec<ModuleShare>) -> Result<String> {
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
        let text = edits.apply(module.bytes.clone(), RemovedLineEnds::Drop);
        parts.push(ModuleShare::new(self.tree, id, "crate", text.len().saturating_sub(of_children)));
        Ok(text)
    }

    fn edit(&self, id: ModuleId, edits: &mut Edits) -> Result<()> {
        detach(self.tree, id, self.site, edits)?;
        let (module, source) = (&self.tree.modules[id], &self.tree.modules[id].source);
        let (forest, solution) = (self.resolver.forest, self.resolver.solution());
        let own_macros = module.macro_scopes();
        for &index in &module.own {
            let (previous, name) = (source.before(index, 1), source.name(index));
            if let Some(&root) = forest.of_solution.names.get(name)
                && names_crate(self.tree, id, index, name, Some(self.resolver))
            {
                point_at_crate(module, index, &forest.member(root).place, edits);
            } else if source.is_macro_call(index)
                && let Some((root, _)) = self.resolver.callable(solution, name)
                && previous != "::"
                && !self.resolver.solution_macros.contains(name)
                && !own_macros.iter().any(|(own, scope)| *own == name && scope.contains(&index))
            {
                edits.set(index, format!("crate::{}::{}", forest.member(root).place, source.at(index)));
            }
        }
        Ok(())
    }
}

/// Has the name of a crate at `index` lead to the module `place`, which the root now declares.
fn point_at_crate(module: &Module, index: usize, place: &str, edits: &mut Edits) {
    let (source, is_root) = (&module.source, module.declared.is_none());
    let mut is_extern = false;
    for import in module.imports.iter().filter(|import| import.first == index && import.path.len() == 1) {
        let item = module.items.iter().find(|item| item.tokens == import.trees[0]);
        if is_root && item.is_some() && import.name.as_deref() == Some(place) {
            import.trees.last().into_iter().for_each(|tree| edits.remove(tree.clone()));
        } else if import.is_crate {
            item.into_iter().for_each(|item| edits.remove_attribute_of(item, "macro_use"));
            is_extern = true;
        }
    }
    let is_reached = is_root
        && source.at(index) == place
        && source.before(index, 1) != "::"
        && source.tokens[index].within != Within::MacroRules;
    if is_extern || !is_reached {
        edits.point_at(&module.imports, index, place);
    }
}
