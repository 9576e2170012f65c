//! Changes an input a little. The changes are made to its values, and the shape makes a valid input of those.

use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;

use super::constants::Constants;
use super::spelling::Spellings;
use crate::base::{Size, read_text};
use crate::model::Task;
use crate::search::coverage::Compared;
use crate::search::reference::Reference;
use crate::search::source::ShapeSource;
use crate::shape::{Draw, ShapeGenerator, statement_literals};

const LARGEST_TEXT: Size = Size::kib(512);
/// A count that is raised finds at least this many values to go on with.
const SPARE_VALUES: usize = 300;
/// The values at the start of an input, which tend to steer the rest.
const HEAD: usize = 5;

pub(in crate::search) struct Variations<'a> {
    generator: &'a ShapeGenerator,
    constants: Constants,
    spellings: Spellings,
}

impl<'a> Variations<'a> {
    /// The source of the `reference` has the constants and words that the solution has forgotten.
    pub(in crate::search) fn new(task: &Task, shape: &'a ShapeSource, reference: Option<&Reference>) -> Self {
        let paths = [&task.solution.path].into_iter().chain(reference.map(|own| &own.source));
        let source = Vec::from_iter(paths.filter_map(|path| read_text(path, LARGEST_TEXT).ok())).join(" ");
        let (numbers, quotes) = statement_literals(&task.problem);
        Self {
            generator: &shape.generator,
            constants: Constants::of(&source, numbers),
            spellings: Spellings::of(&source, quotes, shape.generator.alphabets()),
        }
    }

    /// An input near the one of `draws`, which are not empty, with its own draws. `compared` is what the solution
    /// compared on that one.
    pub(in crate::search) fn vary(
        &self,
        draws: &[Draw],
        compared: &[Compared],
        rng: &mut Rng,
    ) -> Option<(Vec<u8>, Vec<Draw>)> {
        let mut values: Vec<i64> = draws.iter().map(|draw| draw.value).collect();
        for _ in 0..[1, 1, 1, 2, 2, 4][rng.usize(0..6)] {
            let at = place(draws, rng);
            // In a long input, one value among many changes little.
            let is_one_of_many = at >= HEAD && draws.len() > SPARE_VALUES;
            match rng.u8(0..10) {
                0..3 if !compared.is_empty() => {
                    meet(&mut values, draws, at, compared[rng.usize(0..compared.len())], rng)
                }
                7..10 if self.spellings.write(&mut values, draws, at, rng) => {}
                kind if kind < 2 || is_one_of_many => self.arrange(&mut values, draws, at, rng),
                2 | 3 if self.edit_elements(&mut values, at, rng) => break,
                4 => {
                    // An order may be all that matters, as in a permutation or among brackets.
                    let other = rng.usize(0..draws.len());
                    if rng.bool() {
                        values.swap(at, other)
                    } else {
                        values[at.min(other)..=at.max(other)].rotate_left(1)
                    }
                }
                _ => values[at] = self.changed(&values, draws[at], rng),
            }
        }
        let spare: Vec<i64> =
            values.iter().rev().take(values.len().div_ceil(2)).cycle().take(SPARE_VALUES).copied().collect();
        self.generator.replay(&[values, spare].concat())
    }

    fn changed(&self, values: &[i64], draw: Draw, rng: &mut Rng) -> i64 {
        let (other, third) = (values[rng.usize(0..values.len())], values[rng.usize(0..values.len())]);
        match rng.u8(0..10) {
            0..4 => self.constants.pick(draw, rng),
            4 | 5 => draw.value.saturating_add(rng.i64(-3..=3)),
            6 => other.saturating_add(rng.i64(-1..=1) * rng.i64(0..=1)),
            7 => {
                [i64::saturating_add, i64::saturating_sub, i64::saturating_mul][rng.usize(0..3)](other, third)
            }
            8 => rng.i64(draw.low..=draw.high),
            // Each number of digits is as likely.
            _ => rng.i64(draw.low..=draw.high) >> rng.u32(0..=draw.high.max(1).ilog2()),
        }
    }

    /// Gives a pattern to the values that have the range of the one `at`, or to every second or third of them.
    fn arrange(&self, values: &mut [i64], draws: &[Draw], at: usize, rng: &mut Rng) {
        let (own @ Draw { low, high, .. }, stride) = (draws[at], [1, 1, 2, 3][rng.usize(0..4)]);
        let (first, second) = (self.constants.pick(own, rng), self.constants.pick(own, rng));
        let (pattern, step) = (rng.u8(0..11), if rng.bool() { 1 } else { 1 << rng.u32(0..20) });
        // Where values are places in the list, each then leads to its neighbour.
        let start = rng.i64(-1..=1);
        let alike = (at % stride..draws.len())
            .step_by(stride)
            .filter(|&index| (draws[index].low, draws[index].high) == (low, high));
        let alike: Vec<usize> = alike.collect();
        let largest = alike.iter().map(|&index| values[index].saturating_abs()).fold(1, i64::max);
        let factor = if rng.bool() { high / largest } else { rng.i64(2..=3) };
        for (rank, &index) in
            alike.iter().enumerate().filter(|&(_, &index)| index >= HEAD.min(at) || pattern >= 8)
        {
            let climb = (rank as i64 + start).saturating_mul(step);
            values[index] = match pattern {
                0 => first,
                1 => [first, second][rank % 2],
                2 => [first, second][rng.usize(0..2)],
                3 => [first, second][2 * rank / alike.len()],
                4 => low.saturating_add(climb),
                5 => high.saturating_sub(climb),
                6 => first.saturating_add(rng.i64(-step..=step)),
                7 => draws[alike[rng.usize(0..alike.len())]].value,
                // These two keep the structure that a sample has.
                8 => values[index].saturating_add(if start < 0 { -step } else { step }),
                9 => values[index].saturating_mul(factor),
                _ => rng.i64(low..=high),
            };
        }
    }

    /// If the value `at` counts something, drops one of those, puts a copy of another before it or swaps the two, and
    /// says that it did.
    fn edit_elements(&self, values: &mut Vec<i64>, at: usize, rng: &mut Rng) -> bool {
        let Ok(count @ 1..) = usize::try_from(values[at]) else { return false };
        let [own, others] = [rng.usize(0..count), rng.usize(0..count)]
            .map(|element| self.generator.elements(values, at, element..element + 1));
        let (before, change) = (values.clone(), rng.i64(-1..=1));
        let fits = |(own, other): &(&Range<usize>, &Range<usize>)| own.end.max(other.end) <= before.len();
        for (own, other) in own.iter().zip(&others).rev().filter(fits) {
            match change {
                1 => _ = values.splice(own.start..own.start, before[other.clone()].iter().copied()),
                0 if own.len() == other.len() => {
                    own.clone().zip(other.clone()).for_each(|(one, other)| values.swap(one, other))
                }
                0 => {}
                _ => _ = values.drain(own.clone()),
            }
        }
        if !own.is_empty() {
            values[at] = values[at].saturating_add(change);
        }
        !own.is_empty()
    }
}

/// Which value to change: one at the start, any one, or one of any range, so that a few counts are not lost among many letters.
fn place(draws: &[Draw], rng: &mut Rng) -> usize {
    let range = |index: usize| (draws[index].low, draws[index].high);
    match rng.u8(0..4) {
        0 => rng.usize(0..draws.len().min(HEAD)),
        1 => rng.usize(0..draws.len()),
        _ => {
            let some =
                (0..draws.len().min(SPARE_VALUES)).chain((0..draws.len()).step_by(draws.len() / 1000 + 1));
            let ranges = Vec::from_iter(BTreeSet::from_iter(some.map(range)));
            let chosen = ranges[rng.usize(0..ranges.len())];
            rng.choice(Vec::from_iter((0..draws.len()).filter(|&index| range(index) == chosen))).unwrap_or(0)
        }
    }
}

/// Moves a value so that the two sides of a comparison may meet: one that was a side itself, or else the one `at`.
fn meet(values: &mut [i64], draws: &[Draw], at: usize, Compared { seen, wanted }: Compared, rng: &mut Rng) {
    let same: Vec<usize> = (0..draws.len()).filter(|&index| values[index] == seen).collect();
    let at = rng.choice(same).unwrap_or(at);
    let gap = wanted.saturating_sub(seen);
    let step = match rng.u8(0..6) {
        0..3 => gap,
        3 => gap.saturating_neg(),
        // The side may be a multiple of the value.
        4 => gap.checked_div(seen.checked_div(values[at]).unwrap_or(1)).unwrap_or(gap),
        _ => gap >> rng.u32(1..12),
    };
    values[at] = values[at].saturating_add(step).saturating_add(rng.i64(-1..=1) * rng.i64(0..=1));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SHAPES: [&str; 5] = [
        "n: 1..3; a[n]: 1..3",
        "n: 0..9; a[n]: -2^63..2^63-1; x: -2^63..2^63-1",
        "t: 1..4; tests t { n: 2..6, m: 0..9; graph n m, w: 1..1e18; tree n }",
        "h: 1..4, w: 1..4; grid h w '.#' once 'S'; repeat 1..5 { s: string 0..4 'abcd' }",
        "q: 0..9; repeat q { choice { 1, x: 1..9; 2, l: 1..9, r: l..9 } }; p[q]: permutation",
    ];

    fn edge() -> impl Strategy<Value = i64> {
        prop_oneof![Just(i64::MIN), Just(i64::MAX), -3..4i64, any::<i64>()]
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_variation_fits_its_shape_whatever_was_compared(
            shape in prop::sample::select(&SHAPES[..]),
            start in prop::collection::vec(0..9i64, 200),
            (seen, wanted, seed) in (edge(), edge(), any::<u64>()),
        ) {
            let generator = &ShapeGenerator::of_text(shape);
            let spellings = Spellings::of("'dab'", Vec::new(), generator.alphabets());
            let variations = Variations { generator, constants: Constants::of("", vec![i64::MAX]), spellings };
            let (rng, mut parent) = (&mut fastrand::Rng::with_seed(seed), generator.replay(&start));
            for _ in 0..60 {
                let Some((input, draws)) = &parent else { break };
                let again = generator.replay(&Vec::from_iter(draws.iter().map(|draw| draw.value)));
                prop_assert_eq!(again.map(|(input, _)| input), Some(input.clone()));
                // One change may leave any value for the next to meet.
                let mut draws = draws.clone();
                draws[0].value = [draws[0].value, seen][rng.usize(0..2)];
                parent = variations.vary(&draws, &[Compared { seen, wanted }], rng).or(parent);
            }
        }
    }
}
