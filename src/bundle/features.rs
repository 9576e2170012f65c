//! A test of a feature in an exported macro.
//!
//! It asks about the crate that calls the macro. So such a macro gets its rules once more for each crate of the library that calls it, behind
//! a marker that the calls there now begin with. The rules without a marker are the solution's.

use std::collections::BTreeSet;
use std::ops::Range;

use super::edits::{Edits, RemovedLineEnds};
use super::feature_tests::{is_feature_test, settle};
use super::module::{Module, ModuleId};
use super::resolve::{Resolver, Trail};
use super::source::{Source, TokenKind};

/// The name of each macro that a module exports, and the tokens of its rules.
fn exported_rules(module: &Module) -> impl Iterator<Item = (&str, Range<usize>)> {
    module.exported_macros().map(|(name, item)| (name, module.source.group(item.keyword + 3)))
}

/// The tokens of a module that are expanded in its own crate.
fn expanded_at_home(module: &Module) -> impl Iterator<Item = usize> {
    let exported: Vec<_> = exported_rules(module).map(|(_, rules)| rules).collect();
    module.own.iter().copied().filter(move |index| exported.iter().all(|rules| !rules.contains(index)))
}

/// The exported macros that test a feature, or call one that does.
pub(super) struct FeatureMacros<'a> {
    resolver: &'a Resolver<'a>,
    /// With the names that imports give them.
    names: BTreeSet<&'a str>,
    homes: Trail,
    /// The roots of the crates that call one.
    callers: Trail,
}

impl<'a> FeatureMacros<'a> {
    pub(super) fn find(resolver: &'a Resolver<'a>, kept: &Trail) -> Self {
        let modules = || kept.iter().map(|&id| (id, &resolver.library.modules[id]));
        let mut all = Self { resolver, names: BTreeSet::new(), homes: Trail::new(), callers: Trail::new() };
        loop {
            let known = (all.names.len(), all.homes.len());
            for (id, module) in modules() {
                for (name, mut rules) in exported_rules(module) {
                    if all.names.contains(name)
                        || rules.any(|at| is_feature_test(&module.source, at) || all.is_named(module, at))
                    {
                        all.names.insert(name);
                        all.homes.insert(id);
                    }
                }
                for import in module.imports.iter().filter(|import| import.is_renamed) {
                    if import.path.last().is_some_and(|name| all.names.contains(name.as_str())) {
                        all.names.extend(import.name.as_deref());
                    }
                }
            }
            if known == (all.names.len(), all.homes.len()) {
                break;
            }
        }
        let calls_one = |module: &Module| expanded_at_home(module).any(|at| all.is_named(module, at));
        let callers = modules().filter(|(_, module)| calls_one(module)).map(|(_, module)| module.root);
        Self { callers: callers.collect(), ..all }
    }

    fn is_named(&self, Module { source, .. }: &Module, index: usize) -> bool {
        self.names.contains(source.name(index))
            && source.is_macro_call(index)
            && source.is(index + 2, TokenKind::Open)
    }

    /// Whether the call at `index` reaches one of them, and not a namesake that is private or of `std`.
    fn is_called(&self, id: ModuleId, index: usize) -> bool {
        let source = &self.resolver.library.modules[id].source;
        let name = source.name(index);
        let path: Vec<String> = (source.path_start(index)..=index)
            .filter(|&at| source.is_name(at))
            .map(|at| source.name(at).to_owned())
            .collect();
        let is_imported =
            || self.resolver.follow(id, &path, None).values().any(|trail| !trail.is_disjoint(&self.homes));
        match path.len() {
            1 if self.resolver.private_macros(id).contains(name) => false,
            1 => self.resolver.exporter_in_scope(id, name).is_some() || is_imported(),
            _ => is_imported(),
        }
    }

    /// Puts the marker of the crate at `caller` into the bracket at `open`.
    fn mark(&self, source: &Source, open: usize, caller: ModuleId, edits: &mut Edits) {
        edits.set(open, format!("{}@__{} ", source.at(open), self.resolver.forest.member(caller).place));
    }

    fn mark_calls(
        &self,
        id: ModuleId,
        tokens: impl Iterator<Item = usize>,
        caller: ModuleId,
        edits: &mut Edits,
    ) {
        let module = &self.resolver.library.modules[id];
        for index in tokens.filter(|&index| self.is_named(module, index) && self.is_called(id, index)) {
            self.mark(&module.source, index + 2, caller, edits);
        }
    }

    /// It copies rules as `edits` leave them, so it comes after the other edits of a module.
    pub(super) fn settle(&self, id: ModuleId, edits: &mut Edits) {
        let (forest, module) = (self.resolver.forest, &self.resolver.library.modules[id]);
        let source = &module.source;
        self.mark_calls(id, expanded_at_home(module), module.root, edits);
        for (_, rules) in
            exported_rules(module).filter(|(name, rules)| self.names.contains(name) && !rules.is_empty())
        {
            let mut opening = source.before(rules.start, 1).to_owned();
            for (&caller, library) in
                self.callers.iter().filter_map(|root| Some((root, forest.member(*root).library?)))
            {
                let mut copy = edits.clone();
                let patterns = source.level(rules.clone()).filter(|&at| source.at(source.after(at)) == "=>");
                patterns.for_each(|pattern| self.mark(source, pattern, caller, &mut copy));
                self.mark_calls(id, rules.clone(), caller, &mut copy);
                settle(source, rules.clone(), &library.cfgs, &mut copy);
                let text = copy.apply(source.bytes(rules.clone()), RemovedLineEnds::Drop);
                opening += &format!("\n{};", text.trim_end_matches(';'));
            }
            edits.set(rules.start - 1, opening);
            settle(source, rules, forest.graph.own_cfgs(), edits);
        }
    }
}
