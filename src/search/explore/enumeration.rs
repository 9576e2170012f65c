//! Every input of a shape, from the smallest up.
//!
//! In each round, a value has a few choices: those of its range that lie nearest zero. The round counts through all their
//! combinations as an odometer does, and the next round has more choices. An input of many tests has just one.

use std::collections::HashSet;

use crate::events::Enumerated;
use crate::shape::{Draw, ShapeGenerator};

/// How many combinations in a row may give nothing new before the turn is given up.
const PATIENCE: usize = 256;

pub(super) struct Enumeration<'a> {
    generator: &'a ShapeGenerator,
    most_values: usize,
    /// How many choices each value has in this round. Zero once it is over.
    choices: u64,
    /// For each value of the current input, which of its choices it has, and its range.
    wheels: Vec<(u64, Draw)>,
    /// Whether this round has left out some value of a range.
    is_partial: bool,
    seen: HashSet<blake3::Hash>,
    /// The last round that is over.
    pub(super) complete: Option<Enumerated>,
}

/// The value of a range that is `rank` places from the one nearest zero, if it has so many.
fn nth(rank: u64, Draw { low, high, .. }: Draw) -> Option<i64> {
    let origin = 0.clamp(low, high);
    let (below, above) = (origin.abs_diff(low), origin.abs_diff(high));
    // Both sides take turns for as long as both last.
    let shorter = below.min(above);
    let (is_above, distance) = if rank.div_ceil(2) <= shorter {
        (rank % 2 == 1, rank.div_ceil(2))
    } else {
        (above > below, rank - shorter)
    };
    let value =
        if is_above { origin.checked_add_unsigned(distance) } else { origin.checked_sub_unsigned(distance) };
    value.filter(|value| (low..=high).contains(value))
}

impl<'a> Enumeration<'a> {
    pub(super) fn new(generator: &'a ShapeGenerator, most_values: usize) -> Self {
        Self {
            generator,
            most_values,
            choices: 1,
            wheels: Vec::new(),
            is_partial: false,
            seen: HashSet::new(),
            complete: None,
        }
    }

    pub(super) fn stop(&mut self) {
        self.choices = 0;
    }

    /// An input that it has not given before, if one is found soon.
    pub(super) fn next(&mut self) -> Option<Vec<u8>> {
        (0..PATIENCE).find_map(|_| self.step().filter(|input| self.seen.insert(blake3::hash(input))))
    }

    /// Moves on to the next combination, and gives its input if it has one.
    fn step(&mut self) -> Option<Vec<u8>> {
        let turned = if self.wheels.is_empty() { 0 } else { self.turn()? };
        if self.choices == 0 {
            return None;
        }
        // A shape takes a zero for the value that is nearest to it.
        let mut values = vec![0; self.most_values];
        for (value, &(rank, range)) in values.iter_mut().zip(&self.wheels[..turned]) {
            *value = nth(rank, range)?;
        }
        if self.generator.starts_with_tests()
            && let Some(tests) = values.first_mut()
        {
            *tests = 1;
        }
        let made = self.generator.replay(&values);
        match made.as_ref().map(|(_, draws)| draws) {
            // The wheels that follow keep their last ranges, so that they can turn to a combination that is valid.
            None if turned > 0 => {}
            Some(draws) if (1..=self.most_values).contains(&draws.len()) => {
                self.wheels.truncate(turned);
                self.wheels.extend(draws.iter().skip(turned).map(|&range| (0, range)));
            }
            _ => {
                self.stop();
                return None;
            }
        }
        made.map(|(input, _)| input)
    }

    /// Turns the last wheel that has a further choice, and gives how many wheels are set by that. At the end of a
    /// round, it starts the next.
    fn turn(&mut self) -> Option<usize> {
        let fixed = usize::from(self.generator.starts_with_tests());
        for (index, (rank, range)) in self.wheels.iter_mut().enumerate().skip(fixed).rev() {
            let has_more = nth(*rank + 1, *range).is_some();
            if has_more && *rank + 1 < self.choices {
                *rank += 1;
                return Some(index + 1);
            }
            self.is_partial |= has_more;
            *rank = 0;
        }
        if self.choices > 0 {
            let (inputs, is_partial) = (self.seen.len() as u64, std::mem::take(&mut self.is_partial));
            self.complete = Some(Enumerated {
                inputs,
                choices: is_partial.then_some(self.choices),
                of_one_test: fixed > 0,
            });
            self.choices = if is_partial { self.choices + self.choices.div_ceil(4) } else { 0 };
        }
        self.wheels.clear();
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_ranks_give_each_value_of_a_range_once_from_zero_outwards(low in -9..9i64, length in 0..20i64) {
            let range = Draw { value: 0, low, high: low + length };
            let mut values: Vec<i64> = (0..).map_while(|rank| nth(rank, range)).collect();
            prop_assert!(values.is_sorted_by_key(|value| value.abs()), "{values:?}");
            values.sort_unstable();
            prop_assert_eq!(values, Vec::from_iter(low..=low + length));
        }
    }
}
