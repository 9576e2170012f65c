//! What is done to a file before it is read: its features are settled, and the macros that
//! re-export crates are expanded. Every line stays where it was.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::edits::{Edits, Lines};
use super::item::{Item, holds};
use super::rules::{Call, LONGEST};
use super::source::{Kind, Source, Within};
use super::tree::Module;
use crate::base::Result;
use crate::source::graph::Links;

/// How often a macro may call itself, as in rustc.
const DEEPEST: usize = 128;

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
    macros: BTreeMap<String, Reexporter>,
}

impl Preparation {
    pub(super) fn new(cfgs: impl IntoIterator<Item = String>) -> Self {
        Self { cfgs: cfgs.into_iter().filter(|cfg| cfg.starts_with("feature=")).collect(), ..Self::default() }
    }

    /// Learns the macros by which `modules` re-export some of `links`, and says whether there are any.
    pub(super) fn learn_macros(&mut self, modules: &[Module], links: &Links) -> bool {
        let has_link =
            |source: &Source, mut tokens: Range<usize>| tokens.any(|at| links.contains_key(source.at(at)));
        let mut macros = BTreeMap::new();
        // A second round finds those that only call another.
        for module in modules.iter().chain(modules) {
            for (name, item) in module.macros() {
                let (source, rules) = (&module.source, module.source.group(item.keyword + 3));
                let reexports = |at: usize| match source.at(at) {
                    "use" | "extern" => true,
                    word => source.is_macro_call(at) && macros.contains_key(word),
                };
                let has_code = rules.clone().any(|at| matches!(source.at(at), "fn" | "impl" | "let"));
                if !has_code && rules.clone().any(reexports) {
                    let names_crates = has_link(source, rules.clone());
                    macros.insert(
                        name.to_owned(),
                        Reexporter { source: Rc::clone(source), rules, names_crates },
                    );
                }
            }
        }
        let reexports = |module: &Module, item: &Item| {
            let called = macros.get(module.source.name(item.keyword));
            called.is_some_and(|it| it.names_crates || has_link(&module.source, item.tokens.clone()))
        };
        if modules.iter().any(|module| module.items.iter().any(|item| reexports(module, item))) {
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
            for index in 0..source.tokens.len() {
                self.settle_feature(&source, index, &mut edits);
                if added <= longest {
                    added += self.expand(&source, index, &mut edits);
                }
            }
            if edits.is_empty() {
                return Ok(source);
            } else if added > longest {
                break;
            }
            source = Source::new(&source.path, edits.apply(0..source.text.len(), Lines::Keep))?;
        }
        let cause =
            format!("a macro that re-exports crates expands more than {DEEPEST} deep, or without end");
        Err(source.error(0, cause, "write its `pub use` lines out"))
    }

    /// A site sets no features, so one that is on becomes a condition that always holds.
    fn settle_feature(&self, source: &Source, index: usize, edits: &mut Edits) {
        if (source.at(index), source.at(index + 1)) == ("feature", "=")
            && matches!(source.before(index, 1), "(" | ",")
            && holds(source, index, &self.cfgs) == Some(true)
        {
            edits.replace(index..index + 3, "all()");
        }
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
        // A condition before the call would come to stand before its first item alone.
        let is_unconditional = match source.before(index, 1) {
            "]" => {
                let open =
                    (0..index).rev().find(|&open| source.is(open, Kind::Open) && source.after(open) == index);
                open.is_some_and(|open| {
                    source.at(open + 1) != "cfg" || holds(source, open + 3, &[]) == Some(true)
                })
            }
            previous => previous != "::",
        };
        if !(source.is_macro_call(index) && source.tokens[index].within == Within::Code && is_unconditional) {
            return 0;
        }
        let call = Call { definition: &called.source, caller: source };
        let Some(text) = call.expand(called.rules.clone(), source.group(index + 2)) else { return 0 };
        let (end, added) = (source.after(index + 2), text.len());
        edits.replace(index..end + usize::from(source.at(end) == ";"), text);
        added
    }
}

/// How many tokens `() => {}` has.
const EMPTY_RULES_TOKENS: usize = 5;
