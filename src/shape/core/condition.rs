//! What a shape demands of its values beyond their ranges.

use std::collections::HashSet;

use super::expr::Expr;
use super::syntax::Place;

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) place: Place,
    /// As the shape has it.
    pub(crate) label: String,
    /// It is judged each time that this slot, its last, gets a value. A string's has none.
    pub(crate) trigger: Option<usize>,
    pub(crate) kind: ConditionKind,
}

#[derive(Clone, Debug)]
pub(crate) enum ConditionKind {
    /// That this is not zero.
    Holds(Expr),
    /// That no two rounds have the same values in these slots, or with no slots the same string.
    Distinct(Vec<usize>),
    /// That each round's value is above the last by at least this.
    Rises(i128),
}

/// What a condition remembers of the earlier rounds of its block or list.
#[derive(Clone, Debug, Default)]
pub(crate) struct EarlierRounds {
    pub(crate) keys: HashSet<Vec<i128>>,
    pub(crate) last: Option<i128>,
}

impl Condition {
    fn value(&self, names: &[Option<i128>]) -> Option<i128> {
        self.trigger.and_then(|slot| names[slot])
    }

    pub(crate) fn admits(&self, names: &[Option<i128>], earlier: &EarlierRounds) -> bool {
        match &self.kind {
            ConditionKind::Holds(expr) => expr.value(names).is_some_and(|truth| truth != 0),
            ConditionKind::Distinct(slots) => !earlier.keys.contains(&key(slots, names)),
            ConditionKind::Rises(step) => {
                earlier.last.map(|last| last.saturating_add(*step)) <= self.value(names)
            }
        }
    }

    pub(crate) fn remember(&self, names: &[Option<i128>], earlier: &mut EarlierRounds) {
        match &self.kind {
            ConditionKind::Holds(_) => {}
            ConditionKind::Distinct(slots) => drop(earlier.keys.insert(key(slots, names))),
            ConditionKind::Rises(_) => earlier.last = self.value(names),
        }
    }
}

pub(crate) fn key(slots: &[usize], names: &[Option<i128>]) -> Vec<i128> {
    slots.iter().filter_map(|&slot| names[slot]).collect()
}
