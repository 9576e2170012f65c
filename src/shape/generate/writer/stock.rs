//! Keeps to the stock: a line names a thing that is there, and a choice passes over a kind of line that cannot come yet.

use super::{Supply, Writer, Written};
use crate::shape::generate::impasse::Impasse;
use crate::shape::{Statement, StockAction, StockRule, stock_rules};

impl<'a> Writer<'a> {
    /// Before a line, lets the dice choose the things that it needs.
    pub(super) fn choose_from_stock(&mut self, rules: &[StockRule]) {
        self.from_stock.clear();
        let (Supply::Dice(dice), things @ [_, ..]) = (&mut self.supply, &self.stock.things[..]) else {
            return;
        };
        for rule in rules {
            if let StockAction::Remove(slots) | StockAction::Present(slots) = &rule.action {
                let thing = &things[dice.rng.usize(0..things.len())];
                self.from_stock.extend(slots.iter().zip(thing).map(|(&slot, &value)| (slot, value as i64)));
            }
        }
    }

    /// After a line.
    pub(super) fn change_stock(&mut self, rules: &[StockRule]) -> Written<()> {
        self.from_stock.clear();
        let rules = if self.stands_for.is_some() { &[] } else { rules };
        self.stock.apply(rules, &self.names, &self.elements).map_err(|rule| Impasse::Stock.at(rule.place))
    }

    /// Writes the kind at `first`, or the next that the stock allows, and gives its place. A replay has one try.
    pub(super) fn kind_in_stock(&mut self, kinds: &'a [Vec<Statement>], first: usize) -> Written<usize> {
        let mut kind = first;
        loop {
            let is_stocked =
                matches!(&kinds[kind][..], [Statement::Line(items)] if !stock_rules(items).is_empty());
            let before = is_stocked.then(|| (self.text.len(), self.totals.clone()));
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
