//! Writes the values of one line: lists, numbers, strings and words.

use std::io::Write;

use super::{Writer, Written};
use crate::shape::generate::mend::make_distinct;
use crate::shape::generate::plan::Impasse;
use crate::shape::{Count, Expr, Float, Item, Notation, Range, ValueSpec};

impl<'a> Writer<'a> {
    fn is_leetcode(&self) -> bool {
        self.shape.notation == Notation::LeetCode
    }

    fn separate(&mut self) {
        if std::mem::replace(&mut self.line_begun, true) {
            self.text.push(if self.is_leetcode() { b'\n' } else { b' ' });
        }
    }

    pub(super) fn rest_of_line(&mut self, items: &'a [Item]) -> Written<()> {
        for item in items {
            if item.lengths.is_empty() || self.is_leetcode() {
                self.separate();
            }
            self.nested(item, &item.lengths)?;
        }
        self.text.push(b'\n');
        self.line_begun = false;
        Ok(())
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
        self.text.extend(self.is_leetcode().then_some(b'['));
        if let (ValueSpec::Integer(range), []) = (&item.value, inner) {
            for (index, value) in self.integers(item, range, length)?.into_iter().enumerate() {
                self.before_element(index);
                let _ = write!(self.text, "{value}");
            }
            self.note_list(count, first..first + length);
        } else {
            let round = self.round(length);
            self.rounds(count, round, |writer| {
                writer.before_element(writer.rounds.last().map_or(0, |round| round.position.index));
                writer.nested(item, inner)
            })?;
        }
        self.text.extend(self.is_leetcode().then_some(b']'));
        Ok(())
    }

    pub(super) fn bounds(&self, range: &Range) -> Written<(i64, i64)> {
        let end = |expr: &Expr| Some(expr.value(&self.names)?.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let ends = end(&range.low).zip(end(&range.high)).filter(|(low, high)| low <= high);
        ends.ok_or_else(|| Impasse::EmptyRange.at(range.place))
    }

    fn integers(&mut self, item: &Item, range: &Range, length: usize) -> Written<Vec<i64>> {
        if length == 0 || self.stands_for.is_some() {
            return Ok(Vec::new());
        }
        let (low, high) = self.bounds(range)?;
        let mut values;
        if item.distinct {
            if length as u64 - 1 > high.abs_diff(low) {
                return Err(Impasse::TooFewValues.at(range.place));
            }
            values = self.supply.raw(length, |dice| dice.distinct((low, high), length));
            make_distinct(&mut values, (low, high));
        } else {
            values = self.supply.raw(length, |dice| dice.list((low, high), length));
            values.iter_mut().for_each(|value| *value = (*value).clamp(low, high));
        }
        if item.sorted {
            values.sort_unstable();
        }
        self.supply.record(&values, (low, high));
        Ok(values)
    }

    /// Draws a value that is in no list of integers, in the style of the block around it.
    pub(super) fn draw_single(&mut self, range: (i64, i64), within: (i64, i64)) -> i64 {
        let round = self.rounds.last().copied().filter(|round| !round.is_test);
        self.supply.one(range, |dice| {
            let style = round.map_or_else(|| dice.style(), |round| round.style);
            dice.single(within, style, round.map(|round| round.position))
        })
    }

    fn single(&mut self, item: &Item) -> Written<()> {
        match &item.value {
            ValueSpec::Integer(_) => {
                let value = item.slot.map(|slot| self.draw_name(slot)).transpose()?;
                let _ = write!(self.text, "{}", value.unwrap_or_default());
            }
            ValueSpec::Float(float) => self.float(float)?,
            ValueSpec::Text { length, alphabet } => self.string(length, alphabet)?,
            ValueSpec::Word(words) => {
                let index = self.supply.one((0, words.len() as i64 - 1), |dice| dice.one_of(words.len()));
                self.text.extend(words[index as usize].bytes());
            }
        }
        Ok(())
    }

    fn float(&mut self, float: &Float) -> Written<()> {
        let (range, units) = (&float.range, float.units());
        let empty = || Impasse::EmptyRange.at(range.place);
        let (low, high) = range.low.real(&self.names).zip(range.high.real(&self.names)).ok_or_else(empty)?;
        // Rounding may step outside the range, by one unit at most.
        let [mut first, mut last] = [low, high].map(|end| (end * units).round().clamp(-9e18, 9e18) as i64);
        first += i64::from((first as f64 / units) < low);
        last -= i64::from(last as f64 / units > high);
        if first > last {
            return Err(empty());
        }
        let value = self.draw_single((first, last), (first, last));
        let (size, one, sign) = (value.unsigned_abs(), units as u64, if value < 0 { "-" } else { "" });
        let _ = match float.digits() as usize {
            0 => write!(self.text, "{value}"),
            digits => write!(self.text, "{sign}{}.{:0digits$}", size / one, size % one),
        };
        Ok(())
    }

    fn string(&mut self, count: &Count, alphabet: &[char]) -> Written<()> {
        let (length, first) = (self.length(count)?, self.draws_so_far());
        if self.stands_for.is_some() {
            return Ok(());
        }
        let (range, is_quoted) = ((0, alphabet.len() as i64 - 1), self.is_leetcode());
        let mut letters = self.supply.raw(length, |dice| dice.letters(alphabet.len(), length));
        letters.iter_mut().for_each(|letter| *letter = (*letter).clamp(range.0, range.1));
        self.supply.record(&letters, range);
        self.note_list(count, first..first + length);
        self.text.extend(is_quoted.then_some(b'"'));
        for letter in letters.into_iter().map(|index| alphabet[index as usize]) {
            self.text.extend((is_quoted && matches!(letter, '"' | '\\')).then_some(b'\\'));
            self.text.extend(letter.encode_utf8(&mut [0; 4]).bytes());
        }
        self.text.extend(is_quoted.then_some(b'"'));
        Ok(())
    }
}
