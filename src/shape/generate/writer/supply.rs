//! Gives the writer its values: new ones from the dice, or those of an earlier input.

use crate::shape::generate::dice::Dice;
use crate::shape::{Draw, Place, Style};

/// Where the values come from.
pub(in crate::shape::generate) enum Supply<'a> {
    Dice(Dice),
    /// Zero follows the last of them.
    Replay {
        values: std::slice::Iter<'a, i64>,
        drawn: Vec<Draw>,
    },
}

impl<'a> Supply<'a> {
    pub(in crate::shape::generate) fn replay(values: &'a [i64]) -> Self {
        Self::Replay { values: values.iter(), drawn: Vec::new() }
    }

    /// Values that may lie outside their range. `record` is to be told what became of them.
    pub(super) fn raw(&mut self, count: usize, roll: impl FnOnce(&mut Dice) -> Vec<i64>) -> Vec<i64> {
        match self {
            Self::Dice(dice) => roll(dice),
            Self::Replay { values, .. } => values.copied().chain(std::iter::repeat(0)).take(count).collect(),
        }
    }

    pub(super) fn record(&mut self, values: &[i64], (low, high): (i64, i64)) {
        if let Self::Replay { drawn, .. } = self {
            drawn.extend(values.iter().map(|&value| Draw { value, low, high }));
        }
    }

    pub(super) fn one(&mut self, (low, high): (i64, i64), roll: impl FnOnce(&mut Dice) -> i64) -> i64 {
        let value = match self {
            Self::Dice(dice) => roll(dice),
            Self::Replay { values, .. } => values.next().copied().unwrap_or_default(),
        };
        self.record(&[value.clamp(low, high)], (low, high));
        value.clamp(low, high)
    }

    /// Says which value of the shape is drawn next.
    pub(super) fn turn_to(&mut self, place: Place) {
        if let Self::Dice(dice) = self {
            dice.turn_to(place);
        }
    }

    pub(super) fn count_in(&mut self, units: usize) {
        if let Self::Dice(dice) = self {
            dice.units = units;
        }
    }

    pub(super) fn style(&mut self) -> Style {
        if let Self::Dice(dice) = self { dice.style() } else { Style::Random }
    }

    pub(super) fn drawn(&mut self) -> Option<&mut Vec<Draw>> {
        if let Self::Replay { drawn, .. } = self { Some(drawn) } else { None }
    }
}
