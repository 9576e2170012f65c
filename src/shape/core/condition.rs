//! Judges a shape's conditions, round by round.

use std::collections::HashSet;

use super::syntax::{Condition, ConditionKind};

/// What a condition remembers of the earlier rounds of its block or list.
#[derive(Clone, Debug, Default)]
pub(crate) struct EarlierRounds {
    pub(crate) keys: HashSet<Vec<i128>>,
    pub(crate) last: Option<i128>,
}

impl Condition {
    /// Mirrored if it is to descend, so that it always rises.
    fn value(&self, names: &[Option<i128>]) -> Option<i128> {
        let is_mirrored = matches!(self.kind, ConditionKind::Sorted { descending: true, .. });
        self.trigger.and_then(|slot| names[slot]).map(|value| if is_mirrored { !value } else { value })
    }

    pub(crate) fn admits(&self, names: &[Option<i128>], earlier: &EarlierRounds) -> bool {
        match &self.kind {
            ConditionKind::Holds(expr) => expr.value(names).is_some_and(|truth| truth != 0),
            ConditionKind::Distinct(slots) => !earlier.keys.contains(&key(slots, names)),
            ConditionKind::Follows { slot, step } => {
                earlier.last.and(names[*slot]).map(|last| last.saturating_add(*step)) <= self.value(names)
            }
            ConditionKind::Sorted { step, .. } => {
                earlier.last.map(|last| last.saturating_add(*step)) <= self.value(names)
            }
        }
    }

    pub(crate) fn remember(&self, names: &[Option<i128>], earlier: &mut EarlierRounds) {
        match &self.kind {
            ConditionKind::Holds(_) => {}
            ConditionKind::Distinct(slots) => drop(earlier.keys.insert(key(slots, names))),
            ConditionKind::Sorted { .. } | ConditionKind::Follows { .. } => earlier.last = self.value(names),
        }
    }
}

pub(crate) fn key(slots: &[usize], names: &[Option<i128>]) -> Vec<i128> {
    slots.iter().filter_map(|&slot| names[slot]).collect()
}
