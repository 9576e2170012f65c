//! Parses what holds between the values of a list or a column: order, totals, symmetry, and names that come again.

use super::expr::Expr;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::syntax::{ConditionKind, Item, Place, Square, ValueSpec};

impl Parser {
    /// Makes a condition of `sorted` or `distinct`, for values that are drawn one by one.
    pub(super) fn compare_rounds(&mut self, item: &mut Item, place: Place) -> Parsed<()> {
        if !item.sorted && !item.distinct {
            return Ok(());
        }
        if item.lengths.is_empty() {
            self.in_rounds(place)?;
        }
        let demand = match (&item.value, item.slot) {
            (ValueSpec::Integer(_), None) => return Ok(()),
            (_, Some(_)) if item.sorted => {
                ConditionKind::Sorted { step: item.distinct.into(), descending: item.descending }
            }
            (_, Some(slot)) => ConditionKind::Distinct(vec![slot]),
            _ if !item.sorted => {
                item.unlike = Some(self.shape.conditions.len());
                ConditionKind::OfItem
            }
            _ => {
                let cause = "only integers can be sorted";
                return Err(place.mistake(cause, "write it as `a[n]: 1..100 sorted`"));
            }
        };
        let words = [
            (item.sorted, if item.descending { " descending" } else { " sorted" }),
            (item.distinct, " distinct"),
        ]
        .map(|(is, word)| if is { word } else { "" });
        self.demand(place, item.label.clone() + &words.concat(), item.slot, demand);
        Ok(())
    }

    pub(super) fn order(&mut self, item: &mut Item) {
        for _ in 0..2 {
            item.descending |= self.take_word("descending");
            item.sorted |= self.take_word("sorted") || item.descending;
            item.distinct |= self.take_word("distinct");
        }
    }

    /// Takes what is said of a whole list after its range: `total`, `covering`, or `symmetric` and `diagonal`.
    pub(super) fn whole_list(&mut self, item: &mut Item) -> Parsed<()> {
        let (place, mut diagonal, mut is_symmetric) = (self.place(), None, false);
        if self.take_word("total") {
            item.total = Some(self.whole_range()?);
        } else {
            item.is_covering = self.take_word("covering");
        }
        for _ in 0..2 {
            is_symmetric |= self.take_word("symmetric");
            if self.take_word("diagonal") {
                let value = self.whole()?.value(&[]).and_then(|value| i64::try_from(value).ok());
                diagonal = Some(
                    value.ok_or_else(|| place.mistake("a diagonal is a constant", "write `diagonal 0`"))?,
                );
            }
        }
        let is_square = is_symmetric || diagonal.is_some();
        let is_plain = matches!(item.value, ValueSpec::Integer(_))
            && !item.lengths.is_empty()
            && item.slot.is_none()
            && !item.distinct;
        let is_whole = item.total.is_some() || item.is_covering;
        if is_whole && !is_plain {
            let cause = "this is said only of a list of integers with one range and no condition";
            return Err(place.mistake(cause, "write it as `a[n]: 1..100 total 100`"));
        }
        if is_square {
            if !is_plain || item.sorted || is_whole || item.lengths.len() < 2 && !self.has_rounds {
                let cause = "only a table of integers with one range and no condition has two halves";
                return Err(place.mistake(cause, "write it as `d[n][n]: 1..100 symmetric diagonal 0`"));
            }
            let rows = self.shape.conditions.len();
            self.demand(place, item.label.clone(), None, ConditionKind::OfItem);
            item.square = Some(Square { is_symmetric, diagonal, rows });
            if let [.., outer, _] = &mut item.lengths[..] {
                outer.conditions = rows..rows + 1;
            }
        }
        Ok(())
    }

    /// Lets later lines choose among the values of `item`, of which there are `count`, if those are names.
    pub(super) fn offer_names(&mut self, item: &Item, count: &Expr) {
        let names = item.unlike.filter(|_| !item.has_spaces());
        self.name_lists.extend(names.map(|names| (item.label.clone(), names, count.clone())));
    }

    /// What follows `among`: the condition that remembers some names, and their number.
    pub(super) fn among(&mut self) -> Parsed<(usize, Expr)> {
        let is_meant = |own: &&(String, usize, Expr)| *self.peek() == Token::Word(own.0.clone());
        let (_, names, count) = self.name_lists.iter().rev().find(is_meant).cloned().ok_or_else(|| {
            let remedy = "write them as `s[n]: string 1..9 \"a-z\" distinct`, or in an earlier `repeat`";
            self.unexpected("the name of earlier distinct words", remedy)
        })?;
        self.advance();
        Ok((names, count))
    }
}
