//! Where each macro is defined, and which rules a call can reach.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::module::ModuleId;
use super::names::{Mention, mentions};
use super::source::Source;
use super::tree::Tree;

/// The body of a `macro_rules!`.
type MacroRules<'a> = (&'a Source, Range<usize>);

/// Every `macro_rules!` at the top of a module, by name.
pub(super) struct Macros<'a>(HashMap<&'a str, Vec<(ModuleId, MacroRules<'a>)>>);

impl<'a> Macros<'a> {
    pub(super) fn of(tree: &'a Tree) -> Self {
        let mut all: HashMap<_, Vec<_>> = HashMap::new();
        for (id, module) in tree.modules.iter().enumerate() {
            for (name, item) in module.macros() {
                all.entry(name)
                    .or_default()
                    .push((id, (&*module.source, module.source.group(item.keyword + 3))));
            }
        }
        Self(all)
    }

    pub(super) fn homes(&self, name: &str) -> impl Iterator<Item = ModuleId> {
        self.0.get(name).into_iter().flatten().map(|(id, ..)| *id)
    }

    /// The rules of the macros that `called` holds, and of those that they call in turn.
    pub(super) fn rules(&self, caller: ModuleId, called: &BTreeSet<Mention>) -> Vec<MacroRules<'a>> {
        let names = |called: &BTreeSet<Mention>| -> Vec<String> {
            called.iter().filter(|call| call.is_macro).filter_map(|call| call.path.last().cloned()).collect()
        };
        let (mut waiting, mut seen, mut rules) = (names(called), BTreeSet::new(), Vec::new());
        while let Some(name) = waiting.pop() {
            let is_local = self.homes(&name).any(|home| home == caller);
            let definitions = self.0.get(name.as_str()).filter(|_| seen.insert(name.clone()));
            for (_, (source, body)) in
                definitions.into_iter().flatten().filter(|(id, ..)| !is_local || *id == caller)
            {
                waiting.extend(names(&mentions(source, body.clone())));
                rules.push((*source, body.clone()));
            }
        }
        rules
    }
}
