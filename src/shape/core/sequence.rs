//! Parses and judges what holds of all the values of one list, column or string, such as their total.

use std::collections::{HashMap, HashSet};

use super::expr::Expr;
use super::parser::{Parsed, Parser};
use super::syntax::{Place, Range};

/// The values of a string are the places of its letters in its alphabet.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub(crate) place: Place,
    /// As the shape has it.
    pub(crate) label: String,
    pub(crate) rule: SequenceRule,
}

#[derive(Clone, Debug)]
pub(crate) enum SequenceRule {
    Total(Range),
    /// Each value of this range comes.
    Covering(Range),
    /// How often a value comes, if it does.
    Times(Range),
    /// How many different values come.
    Kinds(Range),
    /// How many of them lie among `values`.
    With {
        amount: Range,
        values: Range,
    },
    /// None is the same as the one before it.
    Changing,
    /// A string has only so many letters from the start of its alphabet.
    First(Expr),
}

impl Range {
    pub(crate) fn ends(&self, names: &[Option<i128>]) -> Option<std::ops::RangeInclusive<i128>> {
        Some(self.low.value(names)?..=self.high.value(names)?)
    }
}

impl SequenceRule {
    /// Why `values` break it, if they do.
    pub(crate) fn fault(&self, values: &[i64], names: &[Option<i128>]) -> Option<String> {
        let all = || values.iter().map(|&value| i128::from(value));
        let is_in =
            |range: &Range, number: i128| range.ends(names).is_some_and(|ends| ends.contains(&number));
        match self {
            Self::Total(range) => {
                let total = all().sum();
                (!is_in(range, total)).then(|| format!("they add up to {total}"))
            }
            Self::Covering(range) => {
                let seen: HashSet<i128> = all().collect();
                range
                    .ends(names)?
                    .find(|value| !seen.contains(value))
                    .map(|value| format!("{value} is missing"))
            }
            Self::Times(range) => {
                let mut counts = HashMap::new();
                values.iter().for_each(|value| *counts.entry(value).or_insert(0) += 1);
                let odd = values.iter().position(|value| !is_in(range, counts[value]))?;
                let times = counts[&values[odd]];
                Some(format!("the number of times that the one at place {} comes is {times}", odd + 1))
            }
            Self::Kinds(range) => {
                let kinds = all().collect::<HashSet<_>>().len();
                (!is_in(range, kinds as i128)).then(|| format!("the number of different ones is {kinds}"))
            }
            Self::With { amount, values: meant } => {
                let meant = meant.ends(names)?;
                let found = all().filter(|value| meant.contains(value)).count();
                (!is_in(amount, found as i128)).then(|| format!("the number of those is {found}"))
            }
            Self::First(letters) => {
                let letters = letters.value(names)?;
                all()
                    .position(|letter| letter >= letters)
                    .map(|place| format!("place {} has a later one", place + 1))
            }
            Self::Changing => {
                let place = values.windows(2).position(|pair| pair[0] == pair[1]);
                place.map(|place| format!("places {} and {} have the same", place + 1, place + 2))
            }
        }
    }
}

impl Parser {
    /// Takes a rule if one starts here, for integers of `range`. A string has none, and `values` takes what follows `of`.
    pub(super) fn sequence(
        &mut self,
        range: Option<&Range>,
        values: impl FnOnce(&mut Self) -> Parsed<Range>,
    ) -> Parsed<Option<Sequence>> {
        let (place, start, high) = (self.place(), self.next, self.last_high.clone());
        let rule = match range {
            Some(_) if self.take_word("total") => SequenceRule::Total(self.whole_range()?),
            _ if self.take_word("times") => SequenceRule::Times(self.whole_range()?),
            Some(range) if self.take_word("covering") => SequenceRule::Covering(range.clone()),
            None if self.take_word("first") => SequenceRule::First(self.whole()?),
            _ if self.take_word("kinds") => SequenceRule::Kinds(self.whole_range()?),
            _ if self.take_word("changing") => SequenceRule::Changing,
            _ if !self.ahead(1).is_quoted() && self.take_word("with") => {
                let amount = self.whole_range()?;
                if !self.take_word("of") {
                    return Err(
                        self.unexpected("`of`", "write it as `with k of -9..-1`, or `with 2 of \"A\"`")
                    );
                }
                SequenceRule::With { amount, values: values(self)? }
            }
            _ => return Ok(None),
        };
        self.last_high = high;
        Ok(Some(Sequence { place, label: self.text_since(start), rule }))
    }
}
