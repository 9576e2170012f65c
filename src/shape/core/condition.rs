//! Judges a shape's conditions, round by round.

use std::collections::{HashMap, HashSet};

use super::syntax::{Choice, Condition, ConditionKind};

/// What a condition remembers of the earlier rounds of its block or list.
#[derive(Clone, Debug, Default)]
pub(crate) struct EarlierRounds {
    pub(crate) keys: HashSet<Vec<i128>>,
    pub(crate) last: Option<i128>,
    /// Values as they are written, and the place of each.
    pub(crate) texts: Vec<Vec<u8>>,
    pub(crate) places: HashMap<Vec<u8>, usize>,
    pub(crate) rows: Vec<Vec<i64>>,
}

impl EarlierRounds {
    /// Remembers a text if it is new, and says whether it is.
    pub(crate) fn add(&mut self, text: &[u8]) -> bool {
        let is_new = !self.places.contains_key(text);
        if is_new {
            self.places.insert(text.to_vec(), self.texts.len());
            self.texts.push(text.to_vec());
        }
        is_new
    }

    /// Forgets the texts after the first `count`.
    pub(crate) fn keep_only(&mut self, count: usize) {
        for text in self.texts.drain(count..) {
            self.places.remove(&text);
        }
    }
}

impl Choice {
    /// Remembers that a round has had this kind.
    pub(crate) fn note(&self, kind: usize, earlier: &mut [EarlierRounds]) {
        if let Some((_, memory)) = self.needed.filter(|&(needed, _)| needed == kind) {
            earlier[memory].last = Some(kind as i128);
        }
    }

    /// What it needs, while no round has had that.
    pub(crate) fn missing(&self, earlier: &[EarlierRounds]) -> Option<(usize, usize)> {
        self.needed.filter(|&(_, memory)| earlier[memory].last.is_none())
    }
}

impl Condition {
    /// Mirrored if it is to descend, so that it always rises.
    fn value(&self, names: &[Option<i128>]) -> Option<i128> {
        let is_mirrored = matches!(self.kind, ConditionKind::Sorted { descending: true, .. });
        self.trigger.and_then(|slot| names[slot]).map(|value| if is_mirrored { !value } else { value })
    }

    /// `all` is by condition, and this is the one at `index`.
    pub(crate) fn admits(&self, names: &[Option<i128>], all: &[EarlierRounds], index: usize) -> bool {
        let earlier = &all[index];
        match &self.kind {
            ConditionKind::Holds(expr) => expr.value(names).is_some_and(|truth| truth != 0),
            ConditionKind::OfItem => true,
            ConditionKind::Distinct(slots) => !earlier.keys.contains(&key(slots, names)),
            ConditionKind::Outside { slots, other } => !all[*other].keys.contains(&key(slots, names)),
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
            ConditionKind::Holds(_) | ConditionKind::Outside { .. } | ConditionKind::OfItem => {}
            ConditionKind::Distinct(slots) => drop(earlier.keys.insert(key(slots, names))),
            ConditionKind::Sorted { .. } | ConditionKind::Follows { .. } => earlier.last = self.value(names),
        }
    }
}

pub(crate) fn key(slots: &[usize], names: &[Option<i128>]) -> Vec<i128> {
    slots.iter().filter_map(|&slot| names[slot]).collect()
}
