//! Parses and follows the stock: what the lines of a test have added so far, and have not removed.

use std::collections::HashMap;

use super::condition::key;
use super::expr::Expr;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::syntax::Place;

/// What a line does with the stock, or demands of it. The slots make one thing.
#[derive(Clone, Debug)]
pub(crate) enum StockAction {
    Add(Vec<usize>),
    /// Each element of a list is a thing.
    AddEach(usize),
    Remove(Vec<usize>),
    /// With no slot, anything will do.
    Present(Vec<usize>),
    Absent(Vec<usize>),
    /// Changes only the size.
    Grow(Expr),
}

#[derive(Clone, Debug)]
pub(crate) struct StockRule {
    pub(crate) place: Place,
    /// As the shape has it.
    pub(crate) label: String,
    pub(crate) action: StockAction,
}

#[derive(Default)]
pub(crate) struct Stock {
    pub(crate) size: i128,
    /// Each once, in no order.
    pub(crate) things: Vec<Vec<i128>>,
    /// Where each is in `things`, and how often it is there.
    entries: HashMap<Vec<i128>, (usize, usize)>,
    /// Each thing so far, with whether it was added or else removed.
    changes: Vec<(Vec<i128>, bool)>,
}

/// A state that a stock can return to.
#[derive(Clone, Copy)]
pub(crate) struct StockMark {
    size: i128,
    changes: usize,
}

impl Stock {
    /// Does all that the rules of one line say, or nothing if it breaks one. `elements` are by slot.
    pub(crate) fn apply<'a>(
        &mut self,
        rules: &'a [StockRule],
        names: &[Option<i128>],
        elements: &[Vec<i128>],
    ) -> Result<(), &'a StockRule> {
        let (mut size, mut removed) = (self.size, Vec::new());
        for rule in rules {
            let copies = |slots: &[usize]| self.copies(&key(slots, names));
            let (is_met, change) = match &rule.action {
                StockAction::Add(_) => (true, 1),
                StockAction::AddEach(list) => (true, elements[*list].len() as i128),
                StockAction::Remove(slots) => {
                    removed.push(key(slots, names));
                    (removed.iter().filter(|&own| Some(own) == removed.last()).count() <= copies(slots), -1)
                }
                StockAction::Present(slots) if slots.is_empty() => (self.size > 0, 0),
                StockAction::Present(slots) => (copies(slots) > 0, 0),
                StockAction::Absent(slots) => (copies(slots) == 0, 0),
                StockAction::Grow(change) => (true, change.value(names).ok_or(rule)?),
            };
            size = Some(size.saturating_add(change)).filter(|&size| is_met && size >= 0).ok_or(rule)?;
        }
        self.size = size;
        let mut changes = Vec::from_iter(removed.into_iter().map(|thing| (thing, false)));
        for rule in rules {
            match &rule.action {
                StockAction::Add(slots) => changes.push((key(slots, names), true)),
                StockAction::AddEach(list) => {
                    changes.extend(elements[*list].iter().map(|&own| (vec![own], true)))
                }
                _ => {}
            }
        }
        changes.iter().for_each(|(thing, is_added)| self.change(thing, *is_added));
        self.changes.append(&mut changes);
        Ok(())
    }

    pub(crate) fn copies(&self, thing: &[i128]) -> usize {
        self.entries.get(thing).map_or(0, |entry| entry.1)
    }

    pub(crate) fn mark(&self) -> StockMark {
        StockMark { size: self.size, changes: self.changes.len() }
    }

    pub(crate) fn return_to(&mut self, mark: StockMark) {
        for (thing, was_added) in
            self.changes.split_off(mark.changes.min(self.changes.len())).into_iter().rev()
        {
            self.change(&thing, !was_added);
        }
        self.size = mark.size;
    }

    fn change(&mut self, thing: &[i128], is_added: bool) {
        if is_added { self.add(thing.to_vec()) } else { self.remove(thing) }
    }

    fn add(&mut self, thing: Vec<i128>) {
        let entry = self.entries.entry(thing.clone()).or_insert((self.things.len(), 0));
        entry.1 += 1;
        self.things.extend((entry.1 == 1).then_some(thing));
    }

    fn remove(&mut self, thing: &[i128]) {
        let Some((place, copies)) = self.entries.get_mut(thing) else { return };
        *copies -= 1;
        if let (place, 0) = (*place, *copies) {
            self.entries.remove(&self.things.swap_remove(place));
            if let Some(moved) = self.things.get(place).and_then(|moved| self.entries.get_mut(moved)) {
                moved.0 = place;
            }
        }
    }
}

impl Parser {
    /// Takes a rule if one starts here.
    pub(super) fn stock_rule(&mut self) -> Parsed<Option<StockRule>> {
        const FORM: &str = "write it as `add(x)`, `remove(x, y)`, `present(x)`, `absent(x)` or `grow(-1)`";
        let (place, start) = (self.place(), self.next);
        let words = ["add", "remove", "present", "absent", "grow"];
        let Some(word) = words.into_iter().find(|word| self.take_call(word)) else { return Ok(None) };
        let (action, slots) = if word == "grow" {
            self.advance();
            let change = self.whole()?;
            self.expect(")", FORM)?;
            (StockAction::Grow(change.clone()), change.slots())
        } else if word == "present" && *self.ahead(1) == Token::Mark(")") {
            self.next += 2;
            (StockAction::Present(Vec::new()), Vec::new())
        } else {
            let slots = self.tuple(FORM)?;
            match (word, &slots[..]) {
                ("add", &[list]) if self.is_element(list) => (StockAction::AddEach(list), Vec::new()),
                ("add", _) => (StockAction::Add(slots.clone()), slots),
                ("remove", _) => (StockAction::Remove(slots.clone()), slots),
                ("present", _) => (StockAction::Present(slots.clone()), slots),
                _ => (StockAction::Absent(slots.clone()), slots),
            }
        };
        if slots.into_iter().any(|slot| self.is_element(slot)) {
            return Err(
                place.mistake("a list is not one value here", "a list can only be added, as in `add(a)`")
            );
        }
        Ok(Some(StockRule { place, label: self.text_since(start), action }))
    }
}
