//! What a layout may say next, and what that costs.
//!
//! A price is how surprising the thing is in a contest's input. What the statement mentions is cheaper, and what a
//! description would have mentioned is dearer where it does not.

use super::hints::{Framing, LayoutHints};
use super::pattern::{Amount, Column, CountForm, ExampleRow, LayoutNode, Price, Tail};

const MOST_COLUMNS: usize = 8;
/// How many of the latest values can be counts, and how many can be in a formula of two.
const NAMES: usize = 14;
const PAIRED_NAMES: usize = 6;

pub(super) const LINE: Price = 20;
/// A formula of this price or more is rare.
pub(super) const RARE: Price = 25;
/// For a block of one line, or one that holds the tests, and for any other.
pub(super) const ROWS: Price = 8;
pub(super) const BLOCK: Price = 40;
/// For a line of single values after one as wide, which is more often a row.
pub(super) const ECHO: Price = 14;
/// For a first line of one number that counts nothing, unless another such line follows.
pub(super) const IDLE_FIRST_LINE: Price = 30;
/// For an input that lacks the framing which its statement speaks of.
pub(super) const UNFRAMED: Price = 70;
/// For each count that the statement has, and the layout lacks.
pub(super) const UNCOUNTED: Price = 45;
/// On top of the usual price, for what a description would have mentioned.
const UNSAID: Price = 36;
/// For a formula that it does mention, and for so many values or lines as it spells out.
const SAID: Price = 6;
const SPELLED_OUT: Price = 11;
/// For counting by a value that the statement never counts by.
const IDLE: Price = 20;

impl LayoutHints {
    /// The extra price of something, which is none if `is_said`.
    fn unless(&self, is_said: bool) -> Price {
        if self.is_described && !is_said { UNSAID } else { 0 }
    }

    /// The formulas over `reuse.len()` values. `reuse` has what it costs to count by each again.
    pub(super) fn amounts(&self, reuse: &[Price]) -> Vec<(Amount, Price)> {
        let latest = |most: usize| reuse.len().saturating_sub(most)..reuse.len();
        let mut singles = vec![
            (CountForm::SAME, 0),
            (CountForm::ONE_LESS, 16),
            (CountForm::Linear { times: 1, plus: 1 }, 30),
            (CountForm::TWICE, 28),
            (CountForm::Square, 45),
            (CountForm::PowerOfTwo, 50),
        ];
        for &said in
            self.forms.iter().filter(|own| matches!(own, CountForm::Linear { .. } | CountForm::Pairs))
        {
            if singles.iter().all(|&(own, _)| own != said) {
                singles.push((said, SAID));
            }
        }
        let priced = |(form, usual): (CountForm, Price), one: usize, other: usize| {
            let own = match form {
                CountForm::SAME => 0,
                _ if self.forms.contains(&form) => SAID,
                _ => usual + self.unless(false),
            };
            let idle = if self.idle.contains(&one) || self.idle.contains(&other) { IDLE } else { 0 };
            (
                Amount::Of(form, one, other),
                own + idle + reuse[one] + if one == other { 0 } else { reuse[other] },
            )
        };
        let mut found = Vec::new();
        for name in latest(NAMES) {
            found.extend(singles.iter().map(|&single| priced(single, name, name)));
        }
        for one in latest(PAIRED_NAMES) {
            for other in one + 1..reuse.len() {
                found.extend([CountForm::Sum, CountForm::Product].map(|form| priced((form, 42), one, other)));
            }
        }
        found
    }

    /// The lines that would read `row` after the values of `scope`.
    pub(super) fn lines(
        &self,
        row: &ExampleRow<'_>,
        scope: &[Option<usize>],
        reuse: &[Price],
    ) -> Vec<(LayoutNode, Price)> {
        let width = row.tokens.len();
        let columns = |count: usize| -> Vec<Column> {
            row.tokens[..count]
                .iter()
                .map(|token| if token.is_number { Column::Number } else { Column::Word })
                .collect()
        };
        let list = |head: usize, amount| {
            let element = if row.numbers_from <= head { Column::Number } else { Column::Word };
            LayoutNode::Line(columns(head), Tail::List(amount, element))
        };
        let (text, is_said) = (50 + self.unless(self.has_text), self.widths.contains(&width));
        let mut found = vec![(LayoutNode::Line(Vec::new(), Tail::Text), text)];
        if width <= MOST_COLUMNS {
            let usual = 5 * width as Price;
            let price = match width {
                _ if is_said => usual.min(SPELLED_OUT),
                3.. if self.is_described => usual + 8,
                _ => usual,
            };
            found.push((LayoutNode::Line(columns(width), Tail::Nothing), price));
            if row.tokens.iter().any(|token| token.is_number) {
                found.push((LayoutNode::Line(vec![Column::Word; width], Tail::Nothing), price + 35));
            }
        } else {
            found.push((list(0, Amount::Fixed(width)), if is_said { SPELLED_OUT } else { 50 }));
        }
        if row.numbers_from == 0 {
            found.push((list(0, Amount::Rest), if self.has_open_lists { 30 } else { 80 }));
        } else if width > 1 && row.tokens[0].is_number {
            found.push((LayoutNode::Line(columns(1), Tail::Text), text));
        }
        let (mut scope, mut reuse) = (scope.to_vec(), reuse.to_vec());
        for head in 0..=width.min(3) {
            for (amount, price) in self.amounts(&reuse) {
                // A list that follows other values on its line is nearly always counted by one of them.
                let is_own = amount.names().iter().any(|&name| name + head >= scope.len());
                if amount.value(&scope) == Some(width - head) && (head < width || head == 0 || is_own) {
                    let price = price + 12 + 9 * head as Price + if head == 0 || is_own { 0 } else { 26 };
                    found.push((list(head, amount), price));
                }
            }
            scope.push(row.tokens.get(head).and_then(|token| token.count));
            reuse.push(0);
        }
        found
    }

    /// A line of one of several kinds, which only a block has.
    pub(super) fn keyed_line(&self) -> (LayoutNode, Price) {
        (LayoutNode::Keyed, 30 + self.unless(self.has_kinds))
    }

    /// The constant numbers of rounds for a block that starts with the first of `rows`.
    pub(super) fn heights(
        &self,
        rows: &[ExampleRow<'_>],
        is_first: bool,
        is_inner: bool,
    ) -> Vec<(Amount, Price)> {
        let alike =
            rows.chunk_by(|one, other| one.tokens.len() == other.tokens.len()).next().unwrap_or_default();
        // A few lines of one value each are more often sizes than rows.
        let least =
            if matches!(alike, [row, ..] if row.tokens.len() == 1 && row.numbers_from == 0) { 5 } else { 3 };
        let seen =
            (alike.len() >= least).then_some((Amount::Fixed(alike.len()), if is_first { 48 } else { 75 }));
        let said = self.heights.iter().filter(|&&own| own > if is_inner { 2 } else { 3 });
        seen.into_iter().chain(said.map(|&own| (Amount::Fixed(own), SPELLED_OUT))).collect()
    }

    /// The ways in which a block may go on with no count. All examples end with `mark`, if there is one.
    pub(super) fn endings(&self, mark: Option<Amount>, is_first: bool) -> Vec<(Amount, Price)> {
        let (marked, unmarked) = match self.framing {
            Some(Framing::Series) if is_first => (0, if mark.is_some() { 150 } else { 20 }),
            _ if self.is_open_ended => (30, 50),
            _ => (70, 150),
        };
        mark.map(|mark| (mark, marked)).into_iter().chain([(Amount::Rest, unmarked)]).collect()
    }
}
