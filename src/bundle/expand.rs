//! What is done to a file before it is read: its features are settled, and the macros that
//! re-export crates are expanded. Every line stays where it was.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::edits::{Edits, RemovedLineEnds};
use super::feature_tests;
use super::item::{SourceItem, holds};
use super::module::Module;
use super::rules::{LONGEST, MacroCall};
use super::source::{Source, TokenKind, Within};
use crate::base::Result;
use crate::source::Links;

/// How often a macro may call itself, as in rustc.
const DEEPEST: usize = 128;
/// How many tokens `() => {}` has.
const EMPTY_RULES_TOKENS: usize = 5;

struct Reexporter {
    source: Rc<Source>,
    rules: Range<usize>,
    /// Whether its rules name crates themselves, and so have to go once they are expanded.
    names_crates: bool,
}

#[derive(Default)]
pub(super) struct Preparation {
    /// The features that are on, as `feature="name"`.
    cfgs: Vec<String>,
    /// Whether other crates may call the exported macros, whose tests of features are then left open.
    is_library: bool,
    macros: BTreeMap<String, Reexporter>,
}

/// The position of the macro's name in each item of a module that is a call.
pub(super) fn calls(module: &Module) -> impl Iterator<Item = (&Source, usize)> {
    let source = &*module.source;
    let calls = module.items.iter().filter(|item| !item.is_declaration(source));
    calls.filter_map(move |item| {
        Some((source, (item.keyword..item.tokens.end).find(|&at| source.is_macro_call(at))?))
    })
}

/// Whether the arguments of the call at `name` have one of `links`.
pub(super) fn is_given_crates(source: &Source, name: usize, links: &Links) -> bool {
    source.group(name + 2).any(|at| links.contains_key(source.at(at)))
}

impl Preparation {
    pub(super) fn of_solution(cfgs: impl IntoIterator<Item = String>) -> Self {
        Self { cfgs: cfgs.into_iter().filter(|cfg| cfg.starts_with("feature=")).collect(), ..Self::default() }
    }

    pub(super) fn of_library(cfgs: impl IntoIterator<Item = String>) -> Self {
        Self { is_library: true, ..Self::of_solution(cfgs) }
    }

    /// Learns the macros by which `modules` re-export some of `links`, and says whether there are any.
    /// `lenders` are the modules of other crates that such a macro may come from.
    pub(super) fn learn_macros(&mut self, modules: &[Module], lenders: &[Module], links: &Links) -> bool {
        let mut macros = BTreeMap::new();
        // A second round finds those that only call another.
        for module in (0..2).flat_map(|_| lenders.iter().chain(modules)) {
            for (name, item) in module.macros() {
                let (source, rules) = (&module.source, module.source.group(item.keyword + 3));
                let reexports = |at: usize| match source.at(at) {
                    "use" | "extern" => true,
                    word => source.is_macro_call(at) && macros.contains_key(word),
                };
                let has_code = rules.clone().any(|at| matches!(source.at(at), "fn" | "impl" | "let"));
                if !has_code && rules.clone().any(reexports) {
                    let names_crates = rules.clone().any(|at| links.contains_key(source.at(at)));
                    macros.insert(
                        name.to_owned(),
                        Reexporter { source: Rc::clone(source), rules, names_crates },
                    );
                }
            }
        }
        let reexports = |(source, name): (&Source, usize)| {
            macros
                .get(source.name(name))
                .is_some_and(|it| it.names_crates || is_given_crates(source, name, links))
        };
        if modules.iter().flat_map(calls).any(reexports) {
            self.macros = macros;
        }
        !self.macros.is_empty()
    }

    pub(super) fn apply(&self, mut source: Source) -> Result<Source> {
        if self.cfgs.is_empty() && self.macros.is_empty() {
            return Ok(source);
        }
        let longest = source.text.len() + LONGEST;
        for _ in 0..=DEEPEST {
            let (mut edits, mut added) = (Edits::new(&source), source.text.len());
            let open = if self.is_library { exported_rules(&source) } else { Vec::new() };
            let settled =
                (0..source.tokens.len()).filter(|index| open.iter().all(|rules| !rules.contains(index)));
            feature_tests::settle(&source, settled, &self.cfgs, &mut edits);
            for index in 0..source.tokens.len() {
                if added <= longest {
                    added += self.expand(&source, index, &mut edits);
                }
            }
            if edits.is_empty() {
                return Ok(source);
            } else if added > longest {
                break;
            }
            source = Source::new(&source.path, edits.apply(0..source.text.len(), RemovedLineEnds::Keep))?;
        }
        let cause =
            format!("a macro that re-exports crates expands more than {DEEPEST} deep, or without end");
        Err(source.error(0, cause, "write its `pub use` lines out"))
    }

    /// Returns how many bytes it has added.
    fn expand(&self, source: &Source, index: usize, edits: &mut Edits) -> usize {
        let Some(called) = self.macros.get(source.name(index)) else { return 0 };
        if source.before(index, 2) == "macro_rules" && source.before(index, 3) != "]" && called.names_crates {
            let rules = source.group(index + 1);
            if rules.len() > EMPTY_RULES_TOKENS {
                edits.replace(rules, "() => {}");
            }
            return 0;
        }
        if !source.is_macro_call(index) || source.tokens[index].within != Within::Code {
            return 0;
        }
        let start = source.path_start(index);
        if has_open_condition(source, start) {
            return 0;
        }
        let call = MacroCall { definition: &called.source, caller: source };
        let Some(text) = call.expand(called.rules.clone(), source.group(index + 2)) else { return 0 };
        let (end, added) = (source.after(index + 2), text.len());
        edits.replace(start..end + usize::from(source.at(end) == ";"), text);
        added
    }
}

/// The rules of each macro that a file exports.
fn exported_rules(source: &Source) -> Vec<Range<usize>> {
    let marks =
        (2..source.tokens.len()).filter(|&at| source.at(at) == "macro_export" && source.before(at, 2) == "#");
    marks.map(|at| source.group(SourceItem::read(source, at - 2, source.tokens.len()).keyword + 3)).collect()
}

/// Whether a `cfg` that may be false stands before `start`. It would come to hold for the first new item alone.
fn has_open_condition(source: &Source, start: usize) -> bool {
    let opens = |&open: &usize| source.is(open, TokenKind::Open) && source.after(open) == start;
    let open = (source.before(start, 1) == "]").then(|| (0..start).rev().find(opens)).flatten();
    open.is_some_and(|open| source.at(open + 1) == "cfg" && holds(source, open + 3, &[]) != Some(true))
}
