//! Parses what holds between the values of a list or a column: order, a rule, symmetry, and names that come again.

use super::ensemble::{Ensemble, EnsembleRule};
use super::expr::Expr;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::sequence::{Sequence, SequenceRule};
use super::syntax::{ConditionKind, Count, Item, Mistake, Place, Range, Square, ValueSpec};

fn not_square(item: &Item) -> Mistake {
    let remedy = "write it as `d[n][n]: 1..100 symmetric diagonal 0`";
    item.place.mistake("this needs a square table, with one range for all of its rows", remedy)
}

const VARYING: &str = "a range that differs from value to value";

pub(super) fn conflict(place: Place, one: &str, other: &str) -> Mistake {
    place.mistake(format!("{one} does not go with {other}"), "remove one of the two, or write generator.rs")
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
            if let Some(sequence) = self.integer_sequence(item)? {
                item.sequence = Some(sequence);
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

    /// Takes a rule. A string has taken its own, and any other item can have only one, if it has integers.
    fn integer_sequence(&mut self, item: &Item) -> Parsed<Option<Sequence>> {
        let any = Range { place: item.place, low: Expr::Number(0), high: Expr::Number(0) };
        let range = if let ValueSpec::Integer(range) = &item.value { range } else { &any };
        let Some(own) = self.sequence(Some(range), Self::whole_range)? else { return Ok(None) };
        let other = match (&item.value, &item.sequence) {
            (_, Some(earlier)) => format!("`{}`", earlier.label),
            (ValueSpec::Integer(_), None) => return Ok(Some(own)),
            (ValueSpec::Text(_), None) => "this string".to_owned(),
            _ => "anything but integers".to_owned(),
        };
        Err(conflict(own.place, &format!("`{}`", own.label), &other))
    }

    /// A rule of values that are drawn one by one becomes an ensemble.
    pub(super) fn place_sequence(&mut self, item: &mut Item) -> Parsed<()> {
        let Some(Sequence { place, label, rule }) = item.sequence.clone() else { return Ok(()) };
        let conflicts = [
            (item.lengths.is_empty() && !self.has_rounds, "a single value outside a `repeat`"),
            (item.distinct, "`distinct`"),
            (item.sorted && (item.slot.is_some() || matches!(rule, SequenceRule::Changing)), "`sorted` here"),
            (item.square.is_some(), "`symmetric` or `diagonal`"),
            (
                !item.lengths.is_empty()
                    && item.slot.is_some_and(|slot| self.varies_along(item, &self.shape.names[slot].range)),
                VARYING,
            ),
        ];
        if let Some((_, other)) = conflicts.into_iter().find(|own| own.0) {
            return Err(conflict(place, &format!("`{label}`"), other));
        }
        if let Some(slot) = item.slot {
            let (label, rule) = (format!("{} {label}", item.label), EnsembleRule::Sequence(rule));
            self.ensembles.push(Ensemble { place, label, slots: vec![slot], rule, is_strict: true });
            item.sequence = None;
        }
        Ok(())
    }

    /// Fails if a column with a rule has a range that uses a value of its round. The slots from `own` on are such.
    pub(super) fn check_columns(&self, rounds: &Count, own: usize) -> Parsed<()> {
        let varies = |column: &&Ensemble| {
            let Range { low, high, .. } = &self.shape.names[column.slots[0]].range;
            matches!(column.rule, EnsembleRule::Sequence(_))
                && [low.slots(), high.slots()]
                    .concat()
                    .iter()
                    .any(|slot| *slot >= own || rounds.beside.contains(slot))
        };
        let varying = rounds.ensembles.iter().find(varies);
        varying.map_or(Ok(()), |column| Err(conflict(column.place, &format!("`{}`", column.label), VARYING)))
    }

    /// A square needs its rows to be drawn as a whole, with one range.
    pub(super) fn place_square(&mut self, item: &mut Item) -> Parsed<()> {
        let conflicts = [
            (
                !matches!(item.value, ValueSpec::Integer(_)) || item.lengths.is_empty(),
                "anything but a list of integers",
            ),
            (item.distinct, "`distinct`"),
            (item.sorted, "`sorted`"),
            (item.slot.is_some(), "`index`, `digits`, or a formula that uses the list's elements"),
        ];
        if let Some((_, other)) = conflicts.into_iter().find(|own| own.0 && item.square.is_some()) {
            return Err(conflict(item.place, "`symmetric` or `diagonal`", other));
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
