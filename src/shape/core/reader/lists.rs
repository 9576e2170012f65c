//! Reads a list, and holds it to what is said of it as a whole.

use std::collections::HashSet;

use super::super::ensemble::Gathered;
use super::super::expr::Expr;
use super::super::scanner::Scanned;
use super::super::sequence::Sequence;
use super::super::syntax::{Count, Item, Notation, Range};
use super::{InputReader, depart};

/// What the integers of a list have been so far. It holds only what its item asks about.
#[derive(Default)]
struct ListSoFar {
    last: Option<i128>,
    seen: HashSet<i128>,
    all: Vec<i64>,
}

impl ListSoFar {
    /// Takes the integer at `offset`, unless it is out of order or comes again.
    fn add(&mut self, item: &Item, number: i128, offset: usize) -> Scanned<()> {
        let (label, last) = (&item.label, self.last.replace(number).unwrap_or(number));
        let (is_disorder, other) =
            if item.descending { (number > last, "smaller") } else { (number < last, "larger") };
        if item.sorted && is_disorder {
            return depart(offset, format!("{label} is not sorted: {number} follows a {other} value"));
        }
        if item.distinct && self.seen.contains(&number) {
            return depart(offset, format!("{label} has {number} twice"));
        }
        self.seen.extend(item.distinct.then_some(number));
        self.all.extend((item.square.is_some() || item.sequence.is_some()).then_some(number as i64));
        Ok(())
    }
}

impl InputReader<'_> {
    /// A list, or with no `lengths` one value. Gives the value if it is an integer.
    pub(super) fn nested(&mut self, item: &Item, lengths: &[Count]) -> Scanned<Option<i128>> {
        let Some((length, inner)) = lengths.split_first() else { return self.single(item) };
        let (wanted, start) = (self.open(length)?, self.scanner.offset);
        item.slot.into_iter().for_each(|slot| self.elements[slot].clear());
        let is_bracketed = self.shape.notation == Notation::LeetCode;
        if is_bracketed && !self.scanner.take_mark("[") {
            return Err(self.scanner.expected(&format!("the `[` of {}", item.label)));
        }
        // Conditions see to a list whose elements have a slot.
        let is_checked = self.minds_values() && inner.is_empty() && item.slot.is_none();
        let (mut found, mut so_far, mut gathered) = (0, ListSoFar::default(), Gathered::new(length));
        loop {
            if is_bracketed {
                if self.scanner.take_mark("]") {
                    break;
                }
                if found > 0 && !self.scanner.take(",") {
                    return Err(self.scanner.expected("`,` or `]`"));
                }
            } else if wanted == Some(found) || !self.scanner.line_goes_on() {
                break;
            } else {
                self.scanner.separate(&item.label)?;
            }
            self.begin_round(length, found);
            let (offset, square) = (self.scanner.offset, item.square.as_ref().filter(|_| is_checked));
            let value = match square.and_then(|square| square.fixed(&self.earlier[square.rows].rows, found)) {
                Some(fixed) => {
                    let [low, high] = [fixed; 2].map(|end| Expr::Number(end.into()));
                    Some(self.integer(&item.label, &Range { place: item.place, low, high }, 0)?)
                }
                None => self.nested(item, inner)?,
            };
            value.filter(|_| is_checked).map_or(Ok(()), |number| so_far.add(item, number, offset))?;
            gathered.add(&self.names);
            found += 1;
        }
        self.close(length, found, &item.label, if wanted.is_some() { self.scanner.offset } else { start })?;
        if is_checked {
            self.check_list(item, so_far, start)?;
        }
        self.check_ensembles(&gathered, start).map(|()| None)
    }

    /// Of the list that starts at `offset`, and has just been read.
    fn check_list(&mut self, item: &Item, list: ListSoFar, offset: usize) -> Scanned<()> {
        item.sequence
            .as_ref()
            .map_or(Ok(()), |own| self.check_sequence(&item.label, own, &list.all, offset))?;
        if let Some(square) = &item.square {
            self.earlier[square.rows].rows.push(list.all);
        }
        Ok(())
    }

    pub(super) fn check_sequence(
        &self,
        label: &str,
        sequence: &Sequence,
        values: &[i64],
        offset: usize,
    ) -> Scanned<()> {
        let fault = sequence.rule.fault(values, &self.names);
        fault.map_or(Ok(()), |fault| depart(offset, format!("{label} breaks `{}`: {fault}", sequence.label)))
    }
}
