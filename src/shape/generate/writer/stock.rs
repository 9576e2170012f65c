//! Keeps to the stock: a line names a thing that is there, and a choice passes over a kind of line that cannot come yet.

use super::{BlockRound, Supply, Writer, Written};
use crate::shape::generate::impasse::Impasse;
use crate::shape::generate::span::span;
use crate::shape::{Statement, StockAction, StockRule, Style, stock_rules};

/// How often a value that must be absent is drawn at random, and how many are then looked at in turn.
const RANDOM_TRIES: u32 = 8;
const FARTHEST: i64 = 32;

impl<'a> Writer<'a> {
    /// Before a line, lets the dice choose the things that it needs.
    pub(super) fn choose_from_stock(&mut self, rules: &[StockRule]) {
        self.from_stock.clear();
        for rule in rules {
            let (Supply::Dice(dice), things @ [_, ..]) = (&mut self.supply, &self.stock.things[..]) else {
                return;
            };
            match &rule.action {
                StockAction::Remove(slots) | StockAction::Present(slots) => {
                    let thing = &things[dice.rng.usize(0..things.len())];
                    self.from_stock
                        .extend(slots.iter().zip(thing).map(|(&slot, &value)| (slot, value as i64)));
                }
                StockAction::Absent(slots) if slots.len() == 1 && dice.misses > RANDOM_TRIES => {
                    let value = self.next_absent(slots[0]);
                    self.from_stock.extend(value.map(|value| (slots[0], value)));
                }
                _ => {}
            }
        }
    }

    /// A value of the slot that the stock lacks. Going on from the last makes the searches of a block one pass.
    fn next_absent(&mut self, slot: usize) -> Option<i64> {
        let (low, high) = self.bounds(&self.shape.names[slot].range).ok()?;
        let from = self.absent_from.clamp(low, high);
        let is_absent = |&value: &i64| self.stock.copies(&[value.into()]) == 0;
        let found = (from..=high).chain(low..from).take(FARTHEST as usize).find(is_absent);
        self.absent_from = found.or(from.checked_add(FARTHEST)).filter(|&next| next <= high).unwrap_or(low);
        found
    }

    /// Whether the dice keep this kind for later: in some styles the first half of a block only fills the stock.
    fn is_put_off(&self, rules: &[StockRule]) -> bool {
        let takes = |rule: &StockRule| match &rule.action {
            StockAction::Grow(change) => span(change, &self.plan.spans).1 < 0,
            action => matches!(action, StockAction::Remove(_)),
        };
        let is_filling = |round: &BlockRound| {
            matches!(round.style, Style::Sorted | Style::Reversed)
                && 2 * round.position.index < round.position.of
        };
        self.rounds.last().is_some_and(is_filling) && rules.iter().any(takes)
    }

    /// After a line.
    pub(super) fn change_stock(&mut self, rules: &[StockRule]) -> Written<()> {
        self.from_stock.clear();
        let rules = if self.stands_for.is_some() { &[] } else { rules };
        self.stock.apply(rules, &self.names, &self.elements).map_err(|rule| Impasse::Stock.at(rule.place))
    }

    /// Writes the kind at `first`, or the next that the stock allows, and gives its place. A replay has one try.
    pub(super) fn kind_in_stock(&mut self, kinds: &'a [Vec<Statement>], first: usize) -> Written<usize> {
        let rules = |kind: usize| {
            if let [Statement::Line(items)] = &kinds[kind][..] { stock_rules(items) } else { &[] }
        };
        let mut next = (first..kinds.len()).chain(0..first);
        let first = next.find(|&kind| !self.is_put_off(rules(kind))).unwrap_or(first);
        let mut kind = first;
        loop {
            let before = (!rules(kind).is_empty()).then(|| (self.text.len(), self.totals.clone()));
            let written = self.block(&kinds[kind]).map(|()| kind);
            kind = (kind + 1) % kinds.len();
            match (&mut self.supply, before) {
                (Supply::Dice(dice), Some((length, totals))) if written.is_err() && kind != first => {
                    (dice.misses, self.totals, self.line_begun) = (0, totals, false);
                    self.text.truncate(length);
                }
                _ => return written,
            }
        }
    }
}
