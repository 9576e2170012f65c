//! Follows paths through the library's modules, imports and globs.
//!
//! It knows no namespaces and no shadowing, so a path may lead to more than the compiler would
//! choose. That only makes a bundle larger.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::import::Import;
use super::names::{Declaration, Macros, Mention, Outline, mentions};
use super::source::Kind;
use super::tree::{Module, ModuleId, ROOT, Tree};
use crate::base::{Error, Result};
use crate::source::edition::Edition;
use crate::source::library::Library;

/// How many imports may stand between a name and its item.
const LONGEST_CHAIN: usize = 64;
const PRIMITIVES: &str = "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Module(ModuleId),
    Item(ModuleId, String),
    /// Something in another crate, or something that a macro declares out of sight.
    Unknown,
}

/// The modules that a path passes through, all of which have to exist for it to compile.
pub(super) type Trail = BTreeSet<ModuleId>;
pub(super) type Found = BTreeMap<Target, Trail>;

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
    pub(super) imports: Vec<(&'a Import, Found)>,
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
                            .filter(|&index| source.is(index, Kind::Word))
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
                known.members.extend(declaration.members);
            }
            scope.impls.extend(
                outline.impls.into_iter().map(|header| Impl { header, arguments: arguments.clone() }),
            );
        }
        scope.imports = module.imports.iter().map(|import| (import, Found::new())).collect();
        scope
    }
}

pub(super) struct Resolver<'a> {
    pub(super) library: &'a Tree<'a>,
    pub(super) macros: Macros<'a>,
    /// One for each module of the library, and last the solution's.
    pub(super) scopes: Vec<Scope<'a>>,
    /// The home of each `#[macro_export]` macro.
    pub(super) exported: BTreeMap<&'a str, Trail>,
    /// What the library is called, by others and by itself.
    pub(super) crate_names: Vec<&'a str>,
    /// Whether a `use` starts from the root, as in edition 2015.
    imports_from_root: bool,
    solution_modules: BTreeSet<&'a str>,
    /// Whether the imports are known well enough to say that a name is not there.
    is_settled: bool,
}

impl<'a> Resolver<'a> {
    /// `library` holds the modules of the crate that `manifest` describes.
    pub(super) fn new(manifest: &'a Library, library: &'a Tree, solution: &'a Tree) -> Result<Self> {
        let macros = Macros::of(library);
        let mut scopes: Vec<Scope> =
            library.modules.iter().enumerate().map(|(id, module)| Scope::of(id, module, &macros)).collect();
        let imports = solution.modules.iter().flat_map(|module| &module.imports);
        scopes.push(Scope {
            imports: imports.map(|import| (import, Found::new())).collect(),
            ..Scope::default()
        });
        let mut exported = BTreeMap::<_, Trail>::new();
        for (id, module) in library.modules.iter().enumerate() {
            for (name, _) in module.exported_macros() {
                exported.entry(name).or_default().insert(id);
            }
        }
        let own_names = library.modules[ROOT]
            .imports
            .iter()
            .filter(|import| import.is_absolute && import.path == ["self"]);
        let crate_names =
            own_names.filter_map(|import| import.name.as_deref()).chain([&*manifest.name]).collect();
        let solution_modules = solution.modules.iter().map(|module| module.name.as_str()).collect();
        let mut resolver = Self {
            library,
            macros,
            scopes,
            exported,
            crate_names,
            imports_from_root: manifest.edition == Edition::E2015,
            solution_modules,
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

    /// Resolves every import again and again, until none leads anywhere new.
    fn settle(&mut self) -> Result<()> {
        for _ in 0..=LONGEST_CHAIN {
            let mut has_changed = false;
            for id in 0..self.scopes.len() {
                for index in 0..self.scopes[id].imports.len() {
                    let import = self.scopes[id].imports[index].0;
                    let found = self.follow(id, &import.path, Some(import));
                    let known = &mut self.scopes[id].imports[index].1;
                    for (target, trail) in found {
                        has_changed |= !known.contains_key(&target);
                        known.entry(target).or_insert(trail);
                    }
                }
            }
            if !has_changed {
                return Ok(());
            }
        }
        let cause = format!("a name is re-exported through more than {LONGEST_CHAIN} imports");
        Err(Error::at(&self.library.modules[ROOT].source.path, cause, "import it from where it is declared"))
    }

    /// Where a path leads from `scope`. It is that of `import`, if one is given.
    pub(super) fn follow(&self, scope: ModuleId, path: &[String], import: Option<&Import>) -> Found {
        let is_relative = path.first().is_some_and(|first| first == "self" || first == "super");
        let from_root =
            self.imports_from_root && import.is_some() && scope != self.solution() && !is_relative;
        let mut found = Found::from([(Target::Module(if from_root { ROOT } else { scope }), Trail::new())]);
        for (position, segment) in path.iter().enumerate() {
            let mut next = Found::new();
            for (target, trail) in found {
                let step = match target {
                    Target::Module(id) => self.step(id, segment, position == 0, scope, import),
                    other => Found::from([(other, Trail::new())]),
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
        asking: Option<&Import>,
    ) -> Found {
        let module = |id| (Target::Module(id), Trail::from([id]));
        let in_solution = id == self.solution();
        match name {
            "crate" | "self" | "super" if in_solution => return Found::from([module(id)]),
            "crate" => return Found::from([module(ROOT)]),
            "self" => return Found::from([module(id)]),
            "super" => return self.library.modules[id].parent().map(module).into_iter().collect(),
            "$" if !in_solution && !is_first => {
                let below = (0..self.solution())
                    .filter(|&other| self.library.ancestry(other).any(|above| above == id));
                let reexported =
                    self.scopes[id].imports.iter().flat_map(|(_, found)| found.values().flatten().copied());
                return Found::from([(Target::Unknown, below.chain(reexported).collect())]);
            }
            _ => {}
        }
        let (mut found, mut is_bound) = (Found::new(), false);
        let visible = self.through_globs(id, asker);
        for (&id, trail) in &visible {
            let mut add = |target: Target, more: &Trail| {
                found.entry(target).or_default().extend(trail.iter().chain(more))
            };
            let sees_private = self.sees_private(asker, id);
            if let Some(child) = (id != self.solution()).then(|| self.library.child(id, name)).flatten() {
                add(Target::Module(child), &Trail::from([child]));
            }
            if self.scopes[id]
                .declarations
                .get(name)
                .is_some_and(|declared| declared.is_public || sees_private)
            {
                add(Target::Item(id, name.to_owned()), &Trail::from([id]));
            }
            if let Some(homes) = self.exported.get(name).filter(|_| id == ROOT) {
                add(Target::Unknown, homes);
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
        if (in_solution || is_first && found.is_empty()) && self.crate_names.contains(&name) {
            found.extend([module(ROOT)]);
        }
        if found.is_empty() && !is_bound && self.is_settled {
            let suspects = visible.iter().filter(|(id, _)| !is_first && self.scopes[**id].calls_macros);
            let mut trail: Trail = suspects.flat_map(|(_, trail)| trail).copied().collect();
            if is_first && asking.is_some_and(|import| import.path.len() == 1) {
                trail.extend(self.macros.homes(name));
            }
            found.insert(Target::Unknown, trail);
        }
        found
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
                let (Target::Module(next) | Target::Item(next, _)) = target else { continue };
                if !reached.contains_key(next) {
                    reached.insert(*next, reached[&id].union(more).copied().collect());
                    waiting.push_back(*next);
                }
            }
        }
        reached
    }
}
