//! Follows paths through the library's crates, modules, imports and globs.
//!
//! It knows no namespaces and no shadowing, so a path may lead to more than the compiler would
//! choose. That only makes a bundle larger.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::forest::{Externs, Forest};
use super::import::UseLeaf;
use super::macros::Macros;
use super::module::{Module, ModuleId};
use super::names::{Declaration, Mention, Outline, mentions};
use super::source::{TokenKind, Within};
use super::tree::Tree;
use crate::base::{Error, Result};
use crate::source::Edition;

/// How many imports may stand between a name and its item.
const LONGEST_CHAIN: usize = 64;
const PRIMITIVES: &str = "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PathTarget {
    Module(ModuleId),
    Item(ModuleId, String),
    /// Something in another crate, or something that a macro declares out of sight.
    Unknown,
}

/// The modules that a path passes through, all of which have to exist for it to compile.
pub(super) type Trail = BTreeSet<ModuleId>;
pub(super) type PathTargets = BTreeMap<PathTarget, Trail>;

/// An `impl`, by the paths that decide whether anything can need it.
pub(super) struct Impl {
    pub(super) header: BTreeSet<Mention>,
    /// The arguments of the macro call that it comes from.
    pub(super) arguments: Option<BTreeSet<Mention>>,
}

/// The names in one module of the library, or in the whole solution.
#[derive(Default)]
pub(super) struct Scope<'a> {
    pub(super) declarations: HashMap<String, Declaration>,
    pub(super) impls: Vec<Impl>,
    pub(super) imports: Vec<(&'a UseLeaf, PathTargets)>,
    calls_macros: bool,
}

impl<'a> Scope<'a> {
    fn of(id: ModuleId, module: &'a Module, macros: &Macros) -> Self {
        let mut scope = Self::default();
        let source = &module.source;
        for item in &module.items {
            let (mut outline, tokens) = (Outline::default(), item.keyword..item.tokens.end);
            let (mut arguments, mut is_public) = (None, true);
            match source.at(item.keyword) {
                "mod" | "use" => {}
                "macro_rules" => {
                    is_public = false;
                    let name = source.name(item.keyword + 2).to_owned();
                    outline.declarations.push((name, Declaration::default()));
                }
                _ if item.is_declaration(source) => {
                    is_public = item.is_public || source.at(item.keyword) == "extern";
                    outline.add(source, tokens);
                }
                _ => {
                    scope.calls_macros = true;
                    let called = mentions(source, tokens.clone());
                    outline.add(source, tokens.clone());
                    for (source, rules) in macros.rules(id, &called) {
                        outline.add(source, rules);
                    }
                    // Any argument may be the name that the macro fills in.
                    let filled_in = outline.declarations.iter().rfind(|(name, _)| name == "$").cloned();
                    if let Some((_, declaration)) = filled_in {
                        let words = tokens
                            .filter(|&index| source.is(index, TokenKind::Word))
                            .map(|index| source.name(index));
                        let words =
                            words.filter(|word| !PRIMITIVES.split(' ').any(|primitive| primitive == *word));
                        outline.declarations.extend(words.map(|word| (word.to_owned(), declaration.clone())));
                    }
                    arguments = Some(called.into_iter().filter(|mention| !mention.is_macro).collect());
                }
            }
            for (name, declaration) in outline.declarations {
                let known = scope.declarations.entry(name).or_default();
                known.is_public |= is_public;
                known.is_alias |= declaration.is_alias;
                known.is_type |= declaration.is_type;
                known.members.extend(declaration.members);
            }
            scope.impls.extend(
                outline.impls.into_iter().map(|header| Impl { header, arguments: arguments.clone() }),
            );
        }
        scope.imports = module.imports.iter().map(|import| (import, PathTargets::new())).collect();
        scope
    }
}

pub(super) struct Resolver<'a> {
    pub(super) forest: &'a Forest<'a>,
    /// The modules of `forest`.
    pub(super) library: &'a Tree<'a>,
    pub(super) macros: Macros<'a>,
    /// One for each module of the library, and last the solution's.
    pub(super) scopes: Vec<Scope<'a>>,
    /// The homes of each `#[macro_export]` macro, by its name and then its crate's root.
    exported: BTreeMap<&'a str, BTreeMap<ModuleId, Trail>>,
    solution_modules: BTreeSet<&'a str>,
    /// The solution's own macros.
    pub(super) solution_macros: BTreeSet<&'a str>,
    /// Whether the imports are known well enough to say that a name is not there.
    is_settled: bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(forest: &'a Forest, solution: &'a Tree) -> Result<Self> {
        let (library, macros) = (&forest.tree, Macros::of(&forest.tree));
        let mut scopes: Vec<Scope> =
            library.modules.iter().enumerate().map(|(id, module)| Scope::of(id, module, &macros)).collect();
        // Any name may be in a crate that is not read.
        for (&root, member) in forest.members.iter().filter(|(_, member)| member.library.is_none()) {
            scopes[root].calls_macros = member.is_at_hand;
        }
        let imports = solution.modules.iter().flat_map(|module| &module.imports);
        scopes.push(Scope {
            imports: imports.map(|import| (import, PathTargets::new())).collect(),
            ..Scope::default()
        });
        let mut exported = BTreeMap::<_, BTreeMap<_, Trail>>::new();
        for (id, module) in library.modules.iter().enumerate() {
            for (name, _) in module.exported_macros() {
                exported.entry(name).or_default().entry(module.root).or_default().insert(id);
            }
        }
        let solution_modules = solution.modules.iter().map(|module| module.name.as_str()).collect();
        let solution_macros =
            solution.modules.iter().flat_map(Module::macros).map(|(name, _)| name).collect();
        let mut resolver = Self {
            forest,
            library,
            macros,
            scopes,
            exported,
            solution_modules,
            solution_macros,
            is_settled: false,
        };
        resolver.settle()?;
        resolver.is_settled = true;
        resolver.settle()?;
        Ok(resolver)
    }

    /// The index of the solution's scope.
    pub(super) fn solution(&self) -> ModuleId {
        self.library.modules.len()
    }

    /// How the code of a scope reaches crates.
    pub(super) fn externs(&self, scope: ModuleId) -> &Externs {
        if scope == self.solution() { &self.forest.of_solution } else { &self.forest.member(scope).externs }
    }

    /// The homes of the macro `name` that the crate at `root` exports.
    pub(super) fn exported(&self, root: ModuleId, name: &str) -> Option<&Trail> {
        self.exported.get(name)?.get(&root)
    }

    /// The root and the homes of the exported macro that `name!` may call in `scope` without an import.
    pub(super) fn callable(&self, scope: ModuleId, name: &str) -> Option<(ModuleId, &Trail)> {
        let own = self.library.modules.get(scope).map(|module| module.root);
        let mut roots = own.into_iter().chain(self.externs(scope).macro_use.iter().rev().copied());
        roots.find_map(|root| Some((root, self.exported(root, name)?)))
    }

    /// Every name that the library declares or imports.
    pub(super) fn vocabulary(&self) -> BTreeSet<String> {
        let mut names: BTreeSet<String> =
            self.library.modules.iter().map(|module| module.name.clone()).collect();
        for scope in &self.scopes {
            names.extend(scope.imports.iter().filter_map(|(import, _)| import.name.clone()));
            for (name, declaration) in &scope.declarations {
                names.extend(declaration.members.iter().chain([name]).cloned());
            }
        }
        names
    }

    /// The root of the crate that the word at `index` of a module names, if it names one.
    pub(super) fn crate_at(&self, id: ModuleId, index: usize) -> Option<ModuleId> {
        let (module, member) = (&self.library.modules[id], self.forest.member(id));
        let (source, name) = (&module.source, module.source.name(index));
        let root = *member.externs.names.get(name)?;
        let import = module.imports.iter().find(|import| import.first == index);
        // Only its exported macros know a crate by its own name.
        let is_own_name = root == module.root && member.library.is_some_and(|library| library.name == name);
        let is_known = !is_own_name
            || source.tokens[index].within == Within::MacroRules
            || self.library.modules[root]
                .imports
                .iter()
                .any(|it| it.is_crate && it.name.as_deref() == Some(name));
        let is_shadowed = || {
            let is_other = |target: &PathTarget| *target != PathTarget::Module(root) && self.is_type(target);
            let imports_it = |it: &UseLeaf| {
                it.name.as_deref() == Some(name) && matches!(&*it.path[0], "std" | "core" | "alloc")
            };
            self.follow(id, &[name.to_owned()], import).keys().any(is_other)
                || module.imports.iter().any(imports_it)
        };
        let is_absolute = source.before(index, 1) == "::" || import.is_some_and(|import| import.is_absolute);
        let is_path = module.starts_path(index) && (source.has_next_segment(index) || import.is_some());
        (is_known && is_path && (is_absolute || !is_shadowed())).then_some(root)
    }

    /// Whether it is a module or a type for certain. Only those hide a crate of the same name.
    pub(super) fn is_type(&self, target: &PathTarget) -> bool {
        match target {
            PathTarget::Module(_) => true,
            PathTarget::Item(home, name) => self.scopes[*home].declarations[name].is_type,
            PathTarget::Unknown => false,
        }
    }

    /// Resolves every import again and again, until none leads anywhere new.
    fn settle(&mut self) -> Result<()> {
        let mut changed = None;
        for _ in 0..=LONGEST_CHAIN {
            changed = None;
            for id in 0..self.scopes.len() {
                for index in 0..self.scopes[id].imports.len() {
                    let import = self.scopes[id].imports[index].0;
                    let found = self.follow(id, &import.path, Some(import));
                    let known = &mut self.scopes[id].imports[index].1;
                    for (target, trail) in found {
                        changed = changed.or((!known.contains_key(&target)).then_some(id));
                        known.entry(target).or_insert(trail);
                    }
                }
            }
            if changed.is_none() {
                return Ok(());
            }
        }
        let cause = format!("a name is re-exported through more than {LONGEST_CHAIN} imports");
        let module = changed.and_then(|id| self.library.modules.get(id)).unwrap_or(&self.library.modules[0]);
        Err(Error::at(&module.source.path, cause, "import it from where it is declared"))
    }

    /// Where a path leads from `scope`. It is that of `import`, if one is given.
    pub(super) fn follow(&self, scope: ModuleId, path: &[String], import: Option<&UseLeaf>) -> PathTargets {
        let is_relative = path.first().is_some_and(|first| first == "self" || first == "super");
        // There, a `use` starts from the root.
        let is_2015 = scope != self.solution() && self.forest.member(scope).edition() == Edition::E2015;
        let start = if is_2015 && import.is_some() && !is_relative {
            self.library.modules[scope].root
        } else {
            scope
        };
        let mut found = PathTargets::from([(PathTarget::Module(start), Trail::new())]);
        for (position, segment) in path.iter().enumerate() {
            let mut next = PathTargets::new();
            for (target, trail) in found {
                let step = match target {
                    PathTarget::Module(id) => self.step(id, segment, position == 0, scope, import),
                    other => PathTargets::from([(other, Trail::new())]),
                };
                for (target, more) in step {
                    next.entry(target).or_default().extend(trail.iter().chain(&more));
                }
            }
            found = next;
        }
        found
    }

    fn step(
        &self,
        id: ModuleId,
        name: &str,
        is_first: bool,
        asker: ModuleId,
        asking: Option<&UseLeaf>,
    ) -> PathTargets {
        let module = |id| (PathTarget::Module(id), Trail::from([id]));
        let in_solution = id == self.solution();
        match name {
            "crate" | "self" | "super" if in_solution => return PathTargets::from([module(id)]),
            "crate" => return PathTargets::from([module(self.library.modules[id].root)]),
            "self" => return PathTargets::from([module(id)]),
            "super" => return self.library.modules[id].parent().map(module).into_iter().collect(),
            "$" if !in_solution && !is_first => {
                let below = (0..self.solution())
                    .filter(|&other| self.library.ancestry(other).any(|above| above == id));
                let reexported =
                    self.scopes[id].imports.iter().flat_map(|(_, found)| found.values().flatten().copied());
                return PathTargets::from([(PathTarget::Unknown, below.chain(reexported).collect())]);
            }
            _ => {}
        }
        let named_crate = self.externs(asker).names.get(name).filter(|_| is_first || in_solution).copied();
        if let Some(root) = named_crate.filter(|_| asking.is_some_and(|import| import.is_absolute)) {
            return PathTargets::from([module(root)]);
        }
        let (mut found, mut is_bound) = (PathTargets::new(), false);
        let visible = self.through_globs(id, asker);
        for (&id, trail) in &visible {
            let mut add = |target: PathTarget, more: &Trail| {
                found.entry(target).or_default().extend(trail.iter().chain(more))
            };
            let sees_private = self.sees_private(asker, id);
            if let Some(child) = (id != self.solution()).then(|| self.library.child(id, name)).flatten() {
                add(PathTarget::Module(child), &Trail::from([child]));
            }
            if self.scopes[id]
                .declarations
                .get(name)
                .is_some_and(|declared| declared.is_public || sees_private)
            {
                add(PathTarget::Item(id, name.to_owned()), &Trail::from([id]));
            }
            if let Some(homes) = self.exported(id, name) {
                add(PathTarget::Unknown, homes);
            }
            for (import, targets) in &self.scopes[id].imports {
                let is_other = !asking.is_some_and(|asking| std::ptr::eq(asking, *import));
                if import.name.as_deref() == Some(name) && is_other && (import.is_reexport || sees_private) {
                    is_bound = true;
                    targets.iter().for_each(|(target, more)| add(target.clone(), more));
                }
            }
        }
        if in_solution && self.solution_modules.contains(name) {
            found.extend([module(id)]);
        }
        found.extend(
            named_crate.filter(|_| in_solution || self.library.child(id, name).is_none()).map(module),
        );
        if found.is_empty() && !is_bound && self.is_settled {
            let suspects = visible.iter().filter(|(id, _)| !is_first && self.scopes[**id].calls_macros);
            let mut trail: Trail = suspects.flat_map(|(_, trail)| trail).copied().collect();
            if is_first && asking.is_some_and(|import| import.path.len() == 1) {
                trail.extend(self.macros.homes(name).filter(|&home| self.is_in_one_crate(home, asker)));
            }
            found.insert(PathTarget::Unknown, trail);
        }
        found
    }

    pub(super) fn is_in_one_crate(&self, a: ModuleId, b: ModuleId) -> bool {
        let root = |id| self.library.modules.get(id).map(|module: &Module| module.root);
        root(a) == root(b)
    }

    pub(super) fn sees_private(&self, asker: ModuleId, id: ModuleId) -> bool {
        asker == id || asker != self.solution() && self.library.ancestry(asker).any(|above| above == id)
    }

    /// A module, and every module whose names its globs bring in.
    pub(super) fn through_globs(&self, id: ModuleId, asker: ModuleId) -> BTreeMap<ModuleId, Trail> {
        let mut reached = BTreeMap::from([(id, Trail::from([id]))]);
        let mut waiting = std::collections::VecDeque::from([id]);
        while let Some(id) = waiting.pop_front() {
            let globs = self.scopes[id].imports.iter().filter(|(import, _)| import.name.is_none());
            let globs = globs.filter(|(import, _)| import.is_reexport || self.sees_private(asker, id));
            for (target, more) in globs.flat_map(|(_, found)| found) {
                // The variants of an enum are not listed, so the module that holds it stands in.
                let (PathTarget::Module(next) | PathTarget::Item(next, _)) = target else { continue };
                if !reached.contains_key(next) {
                    reached.insert(*next, reached[&id].union(more).copied().collect());
                    waiting.push_back(*next);
                }
            }
        }
        reached
    }
}
