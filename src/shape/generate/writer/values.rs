//! Writes the values of one line: lists, numbers and words.

use std::io::Write;

use super::{MOST_VALUES, Supply, Writer, Written};
use crate::shape::generate::impasse::Impasse;
use crate::shape::generate::mend::make_distinct;
use crate::shape::{Count, Expr, Float, Item, Notation, Place, Range, Sequence, ValueSpec, stock_rules};

impl<'a> Writer<'a> {
    pub(super) fn is_leetcode(&self) -> bool {
        self.shape.notation == Notation::LeetCode
    }

    fn separate(&mut self) {
        if std::mem::replace(&mut self.line_begun, true) {
            self.text.push(if self.is_leetcode() { b'\n' } else { b' ' });
        }
    }

    pub(super) fn rest_of_line(&mut self, items: &'a [Item]) -> Written<()> {
        self.choose_from_stock(stock_rules(items));
        for item in items {
            if item.lengths.is_empty() || self.is_leetcode() {
                self.separate();
            }
            self.nested(item, &item.lengths)?;
        }
        self.change_stock(stock_rules(items))?;
        self.end_line();
        Ok(())
    }

    pub(super) fn end_line(&mut self) {
        if !self.is_joined {
            self.text.push(b'\n');
            self.line_begun = false;
        }
    }

    fn before_element(&mut self, index: usize) {
        if !self.is_leetcode() {
            self.separate();
        } else if index > 0 {
            self.text.push(b',');
        }
    }

    /// A list, or with no `lengths` one value.
    fn nested(&mut self, item: &'a Item, lengths: &'a [Count]) -> Written<()> {
        let Some((count, inner)) = lengths.split_first() else { return self.single(item) };
        let (length, first) = (self.length(count)?, self.draws_so_far());
        if item.distinct || item.sorted {
            self.charge_sorting(length, count.place)?;
        }
        self.text.extend(self.is_leetcode().then_some(b'['));
        if let (ValueSpec::Integer(range), [], None) = (&item.value, inner, item.slot) {
            for (index, value) in self.integers(item, range, length)?.into_iter().enumerate() {
                self.heed_cancel(count.place)?;
                self.before_element(index);
                self.integer(item, value)?;
            }
            self.note_list(count, first..first + length);
        } else {
            item.slot.into_iter().for_each(|slot| self.elements[slot].clear());
            let round = self.round(length);
            self.rounds(count, round, |writer| {
                writer.before_element(writer.rounds.last().map_or(0, |round| round.position.index));
                writer.nested(item, inner)
            })?;
        }
        self.text.extend(self.is_leetcode().then_some(b']'));
        Ok(())
    }

    /// Putting values in order takes several times the time and memory of drawing them.
    fn charge_sorting(&mut self, length: usize, place: Place) -> Written<()> {
        const WEIGHT: u64 = 5;
        if self.stands_for.is_none() {
            return Ok(());
        }
        self.charge((WEIGHT - 1) * length as u64, place).map_err(|_| {
            let cause = format!(
                "an input could have more than {} million sorted or distinct values",
                MOST_VALUES / WEIGHT / 1_000_000
            );
            place.mistake(cause, "lower the bounds")
        })
    }

    pub(super) fn bounds(&self, range: &Range) -> Written<(i64, i64)> {
        let end = |expr: &Expr| Some(expr.value(&self.names)?.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let ends = end(&range.low).zip(end(&range.high)).filter(|(low, high)| low <= high);
        ends.ok_or_else(|| Impasse::EmptyRange.at(range.place))
    }

    fn integers(&mut self, item: &Item, range: &Range, length: usize) -> Written<Vec<i64>> {
        if self.stands_for.is_some() {
            return Ok(Vec::new());
        }
        let (low, high) = if length == 0 && item.sequence.is_none() { (0, 0) } else { self.bounds(range)? };
        let mut values;
        self.supply.turn_to(range.place);
        if item.distinct {
            if (length as u64).saturating_sub(1) > high.abs_diff(low) {
                return Err(Impasse::TooFewValues.at(range.place));
            }
            values = self.supply.raw(length, |dice| dice.distinct((low, high), length));
            make_distinct(&mut values, (low, high));
        } else {
            values = self.supply.raw(length, |dice| dice.list((low, high), length));
            values.iter_mut().for_each(|value| *value = (*value).clamp(low, high));
        }
        if let Some(sequence) = &item.sequence {
            self.mend(sequence, &mut values, (low, high))?;
        }
        if item.sorted {
            values.sort_unstable();
        }
        if item.descending {
            values.reverse();
        }
        let Some(square) = &item.square else {
            self.supply.record(&values, (low, high));
            return Ok(values);
        };
        let rows = &mut self.earlier[square.rows].rows;
        for (column, value) in values.iter_mut().enumerate() {
            let range = square.fixed(rows, column).map_or((low, high), |fixed| (fixed, fixed));
            *value = (*value).clamp(range.0, range.1);
            self.supply.record(&[*value], range);
        }
        rows.push(values.clone());
        Ok(values)
    }

    pub(super) fn mend(&self, sequence: &Sequence, values: &mut [i64], range: (i64, i64)) -> Written<()> {
        sequence.rule.mend(values, range, &self.names).ok_or_else(|| Impasse::Sequence.at(sequence.place))
    }

    fn integer(&mut self, item: &Item, value: i64) -> Written<()> {
        if let Some(names) = item.among {
            return self.name(names, value as usize - 1, item.place);
        }
        let _ = write!(self.text, "{value:00$}", item.digits);
        Ok(())
    }

    /// Writes the name at `index` of those that the condition `names` remembers.
    pub(super) fn name(&mut self, names: usize, index: usize, place: Place) -> Written<()> {
        if self.stands_for.is_none() {
            let name = self.earlier[names].texts.get(index).ok_or_else(|| Impasse::TooFewNames.at(place))?;
            self.text.extend(name);
        }
        Ok(())
    }

    /// Draws a value that is in no list of integers, in the style of the block around it.
    pub(super) fn draw_single(&mut self, range: (i64, i64), within: (i64, i64)) -> i64 {
        let round = self.rounds.last().copied().filter(|round| !round.is_test);
        self.supply.one(range, |dice| {
            let style = round.map_or_else(|| dice.style(), |round| round.style);
            dice.single(within, style, round.map(|round| round.position))
        })
    }

    /// Draws the index of a word, or of a kind of line.
    pub(super) fn draw_kind(&mut self, kinds: usize, place: Place) -> usize {
        let at = self.rounds.last().map(|round| round.position);
        self.supply.turn_to(place);
        self.supply.one((0, kinds as i64 - 1), |dice| dice.kind(kinds, at)) as usize
    }

    /// In a list, each earlier list of its length stands for its element at the same place.
    fn draw_element(&mut self, slot: usize) -> Written<i64> {
        let name = &self.shape.names[slot];
        for &other in &name.beside {
            if let Some(&value) = self.elements[other].get(self.elements[slot].len()) {
                self.set(other, value as i64);
            }
        }
        let value = self.draw_name(slot)?;
        self.elements[slot].extend(name.list_length.as_ref().map(|_| i128::from(value)));
        Ok(value)
    }

    fn single(&mut self, item: &Item) -> Written<()> {
        match item.unlike.filter(|_| self.stands_for.is_none()) {
            Some(earlier) => self.until_new(earlier, item.place, |writer| writer.any_single(item)),
            None => self.any_single(item),
        }
    }

    fn any_single(&mut self, item: &Item) -> Written<()> {
        match &item.value {
            ValueSpec::Integer(_) => {
                let value = item.slot.map(|slot| self.draw_element(slot)).transpose()?;
                self.integer(item, value.unwrap_or_default())?;
            }
            ValueSpec::Float(float) => self.float(float, item.slot)?,
            ValueSpec::Text(text) => self.string(text)?,
            ValueSpec::Parts(parts) => parts.iter().try_for_each(|part| self.single(part))?,
            ValueSpec::Either(kinds) => {
                let kind = self.draw_kind(kinds.len(), item.place);
                self.single(&kinds[kind])?;
            }
            ValueSpec::Word(words) => {
                let index = self.draw_kind(words.len(), item.place);
                if let Supply::Dice(_) = self.supply {
                    // A value takes about eight bytes.
                    self.charge(
                        words.iter().map(String::len).max().unwrap_or_default() as u64 / 8,
                        item.place,
                    )?;
                }
                self.text.extend(words[index].bytes());
            }
        }
        Ok(())
    }

    fn float(&mut self, float: &Float, slot: Option<usize>) -> Written<()> {
        self.supply.count_in((float.units(&self.names) as usize).max(1));
        let value = match slot {
            Some(slot) => self.draw_element(slot),
            None => {
                let ends = float.ends(&self.names).ok_or_else(|| Impasse::EmptyRange.at(float.range.place));
                self.supply.turn_to(float.range.place);
                ends.map(|ends| self.draw_single(ends, ends))
            }
        };
        self.supply.count_in(1);
        let value = value?;
        let (scale, sign) = (float.scale(&self.names), if value < 0 { "-" } else { "" });
        let (drawn, places) =
            (scale.max(0) as usize, float.least_places.or(float.places).unwrap_or(1) as usize);
        let zeros = if value == 0 { 0 } else { -scale.min(0) as usize };
        let digits = format!("{:01$}{2}", value.unsigned_abs(), drawn + 1, "0".repeat(zeros));
        let (whole, fraction) = digits.split_at(digits.len() - drawn);
        let fraction = format!("{:0<places$}", fraction.trim_end_matches('0'));
        let _ = write!(self.text, "{sign}{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." });
        Ok(())
    }
}
