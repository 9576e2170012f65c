//! Parses what holds between the values of a list or a column: order, totals, symmetry, and names that come again.

use super::ensemble::{Ensemble, EnsembleRule};
use super::expr::Expr;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::syntax::{ConditionKind, Count, Item, Mistake, Place, Square, ValueSpec};

fn not_square(item: &Item) -> Mistake {
    let remedy = "write it as `d[n][n]: 1..100 symmetric diagonal 0`";
    item.place.mistake("this needs a square table, with one range for all of its rows", remedy)
}

/// Fails if `item` is to be a square, and `rows` do not make it one. The slots from `own` on change with each row.
pub(super) fn check_square(item: &Item, rows: &Count, own: usize) -> Parsed<()> {
    let (Some(_), ValueSpec::Integer(range), Some(columns)) =
        (&item.square, &item.value, item.lengths.last())
    else {
        return Ok(());
    };
    let is_steady = [&range.low, &range.high].iter().flat_map(|end| end.slots()).all(|slot| slot < own);
    (is_steady && rows.expr == columns.expr).then_some(()).ok_or_else(|| not_square(item))
}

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
                let cause = "only numbers with constant bounds, and integers, can be sorted";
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

    /// Takes what is said of a list after its range, in any order.
    pub(super) fn list_words(&mut self, item: &mut Item) -> Parsed<()> {
        let (mut is_symmetric, mut diagonal) = (false, None);
        loop {
            self.order(item);
            if self.take_word("total") {
                item.total = Some(self.whole_range()?);
            } else if self.take_word("covering") {
                item.is_covering = true;
            } else if self.take_word("symmetric") {
                is_symmetric = true;
            } else if self.take_word("diagonal") {
                diagonal = Some(self.constant("a diagonal", "write `diagonal 0`")?);
            } else {
                item.square = (is_symmetric || diagonal.is_some()).then_some(Square {
                    is_symmetric,
                    diagonal,
                    rows: 0,
                });
                return Ok(());
            }
        }
    }

    /// What holds of a whole list or table needs it to be drawn as a whole, with one range.
    pub(super) fn whole_list(&mut self, item: &mut Item) -> Parsed<()> {
        if let (true, true, Some(slot), ValueSpec::Integer(range)) =
            (item.is_covering, self.has_rounds && item.lengths.is_empty(), item.slot, &item.value)
        {
            let (label, rule) = (format!("{} covering", item.label), EnsembleRule::Covering(range.clone()));
            self.ensembles.push(Ensemble {
                place: item.place,
                label,
                slots: vec![slot],
                rule,
                is_strict: true,
            });
            item.is_covering = false;
        }
        let is_square = item.square.is_some();
        let said = [
            (item.total.is_some(), "`total`"),
            (item.is_covering, "`covering`"),
            (is_square, "`symmetric` or `diagonal`"),
        ];
        let mut said = said.into_iter().filter(|(is_said, _)| *is_said).map(|(_, words)| words);
        let Some(words) = said.next() else { return Ok(()) };
        let is_integers = matches!(item.value, ValueSpec::Integer(_)) && !item.lengths.is_empty();
        let conflicts = [
            (!is_integers, "anything but a list of integers"),
            (item.distinct, "`distinct`"),
            (item.sorted && is_square, "`sorted`"),
            (item.slot.is_some(), "`index`, `digits`, or a formula that uses the list's elements"),
        ];
        if let Some(other) = said.next().or(conflicts.into_iter().find(|own| own.0).map(|own| own.1)) {
            let remedy = "remove one of the two, or write generator.rs";
            return Err(item.place.mistake(format!("{words} does not go with {other}"), remedy));
        }
        let rows = self.shape.conditions.len();
        let Some(square) = &mut item.square else { return Ok(()) };
        square.rows = rows;
        self.demand(item.place, item.label.clone(), None, ConditionKind::OfItem);
        match &mut item.lengths[..] {
            [.., outer, _] => outer.conditions = rows..rows + 1,
            _ if self.has_rounds => return Ok(()),
            _ => return Err(not_square(item)),
        }
        check_square(item, &item.lengths[item.lengths.len() - 2], usize::MAX)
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
