//! In a mixed input, each value of the shape has a range and a pattern of its own. Many mistakes and slow cases need two
//! things at once, such as long ranges over a few distinct numbers, or a grid that is nearly empty.

use fastrand::Rng;

use super::dice::ListPosition;
use crate::shape::Place;

/// How far the values reach from the end of their range that they keep to.
#[derive(Clone, Copy)]
enum Reach {
    Whole,
    Fixed(u64),
    /// So many sixteenths of the binary digits of the range.
    Digits(u32),
    /// As far as there are values.
    Dense,
}

#[derive(Clone, Copy)]
enum Pattern {
    Random,
    Rising,
    Falling,
    Hill,
    Valley,
    Ends,
    Periodic(usize),
    /// The usual value, but for one in so many.
    Mostly(u32),
    /// The same, but for the one at this share of the way.
    Planted(f64),
    /// Runs of equal values, of about this length.
    Runs(u32),
    /// So many long runs.
    Blocks(usize),
    /// So many random values, over and over.
    Looped(usize),
    /// The same from both ends.
    Mirrored,
}

/// How one value of a shape is drawn, throughout one input.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    reach: Reach,
    /// Whether the values keep to the top of their range, and not to the value nearest zero.
    is_high: bool,
    pattern: Pattern,
    /// As a share of what is reached.
    usual: f64,
    /// The share of its maximum that a count has in a full input, unless it has as much as is reached.
    share: Option<f64>,
    /// A value that is in no list may be a budget or a target. It then reaches this far for each item of the input.
    each_item: Option<f64>,
    seed: u64,
}

/// The form of a tree, or of the first edges of a graph.
#[derive(Clone, Copy)]
pub(super) enum TreeForm {
    /// A path of this share of the vertices, with all others at its end.
    Broom(f64),
    /// The same, with the others along it.
    Caterpillar(f64),
    /// With so many children to each vertex.
    Complete(usize),
    /// So many paths from the first vertex.
    Spider(usize),
}

impl TreeForm {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let (share, few) = ([0.0, 0.5, 0.5, 1.0][rng.usize(0..4)], rng.usize(2..4));
        [Self::Broom(share), Self::Caterpillar(share), Self::Complete(few), Self::Spider(few)]
            [rng.usize(0..4)]
    }

    /// Puts its edges in the place of the first of `edges`.
    pub(super) fn lay_over(self, edges: &mut [(usize, usize)], vertices: usize) {
        for (edge, child) in edges.iter_mut().zip(2..=vertices) {
            *edge = (self.parent(child, vertices), child);
        }
    }

    /// Vertices count from 1, and a parent comes before its `child`.
    fn parent(self, child: usize, vertices: usize) -> usize {
        let spine = |share: f64| ((vertices as f64 * share) as usize).max(2);
        match self {
            Self::Broom(share) => spine(share).min(child - 1),
            Self::Caterpillar(share) => (child - 2) % spine(share) + 1,
            Self::Complete(children) => (child - 2) / children + 1,
            Self::Spider(legs) => child.saturating_sub(legs).max(1),
        }
    }
}

impl Recipe {
    /// For the value at `place`, in the input of `seed`.
    pub(super) fn new(seed: u64, place: Place) -> Self {
        use Pattern::*;
        // Values that are compared or added up must be of one magnitude.
        let common = 2 << Rng::with_seed(seed).u32(0..12);
        let rng = &mut keyed(seed, (place.line as u64) << 16 | place.column as u64);
        let reach = match rng.u8(0..10) {
            0..3 => Reach::Whole,
            3..6 => Reach::Fixed(common),
            6 => Reach::Fixed(rng.u64(1..4)),
            7 => Reach::Dense,
            _ => Reach::Digits(rng.u32(1..16)),
        };
        let (period, rarity) = (Periodic(rng.usize(2..5)), Mostly(2 << rng.u32(1..4)));
        let (equal, nearly_equal) = (Mostly(u32::MAX), Mostly(64 << rng.u32(0..6)));
        let (planted, runs) = (Planted([0.0, 1.0, rng.f64()][rng.usize(0..3)]), Runs(rng.u32(2..6)));
        let (blocks, looped) = (Blocks(rng.usize(2..7)), Looped(rng.usize(3..9)));
        let patterns = [
            [Rising, Falling, Hill, Valley, Ends, period],
            [rarity, rarity, nearly_equal, equal, equal, planted],
            [runs, runs, blocks, looped, Mirrored, Random],
            [Random; 6],
        ];
        let pattern = patterns[rng.usize(0..4)][rng.usize(0..6)];
        let usual = [0.0, 1.0, rng.f64()][rng.usize(0..3)];
        let share = [None, Some(rng.f64()), Some(0.5)].get(rng.usize(0..9)).copied().unwrap_or(Some(1.0));
        let each_item = [0.5, 2.0, common as f64 / 2.0].get(rng.usize(0..10)).copied();
        Self { reach, is_high: rng.u8(0..5) == 0, pattern, usual, share, each_item, seed: rng.u64(..) }
    }

    fn window(&self, (low, high): (i64, i64), values: usize) -> (i64, i64) {
        let reach = |distance: u64| match self.reach {
            Reach::Whole => distance,
            Reach::Fixed(reach) => distance.min(reach),
            Reach::Digits(kept) => distance >> (distance.max(1).ilog2() * (16 - kept) / 16),
            Reach::Dense => distance.min(values as u64),
        };
        let origin = if self.is_high { high } else { 0.clamp(low, high) };
        (
            origin.wrapping_sub_unsigned(reach(origin.abs_diff(low))),
            origin.wrapping_add_unsigned(reach(origin.abs_diff(high))),
        )
    }

    /// `items` is about the largest count of the input.
    pub(super) fn value(
        &self,
        range: (i64, i64),
        at: Option<ListPosition>,
        items: u64,
        rng: &mut Rng,
    ) -> i64 {
        if let (Some(each), None, 2..) = (self.each_item, at, items) {
            let total = (items as f64 * each) as i64;
            return rng.i64(total / 4..=total).clamp(range.0, range.1);
        }
        let (low, high) = self.window(range, at.map_or(usize::MAX, |at| at.of));
        let noise = |index: usize| keyed(self.seed, index as u64);
        let progress = |at: ListPosition| (at.index as f64 + 0.5) / at.of.max(1) as f64;
        let share = match (self.pattern, at) {
            (Pattern::Rising, Some(at)) => progress(at),
            (Pattern::Falling, Some(at)) => 1.0 - progress(at),
            (Pattern::Hill, Some(at)) => 1.0 - (2.0 * progress(at) - 1.0).abs(),
            (Pattern::Valley, Some(at)) => (2.0 * progress(at) - 1.0).abs(),
            (Pattern::Periodic(period), Some(at)) => (at.index % period) as f64 / (period - 1) as f64,
            (Pattern::Planted(way), Some(at)) if at.index != ((at.of - 1) as f64 * way) as usize => {
                self.usual
            }
            (Pattern::Runs(length), Some(at)) => {
                let mut earlier = (0..=at.index).rev().map(noise);
                earlier.find_map(|mut own| (own.u32(0..length) == 0).then(|| own.f64())).unwrap_or(self.usual)
            }
            (Pattern::Blocks(blocks), Some(at)) => noise((progress(at) * blocks as f64) as usize).f64(),
            (Pattern::Looped(period), Some(at)) => noise(at.index % period).f64(),
            (Pattern::Mirrored, Some(at)) => noise(at.index.min(at.of - 1 - at.index)).f64(),
            (Pattern::Ends, _) => f64::from(rng.bool()),
            (Pattern::Mostly(rarity), _) if rng.u32(0..rarity) > 0 => self.usual,
            _ => return rng.i64(low..=high),
        };
        part_of((low, high), share)
    }

    /// A count of a full input, which the other styles put at the top of `range`.
    pub(super) fn count(&self, range: (i64, i64)) -> i64 {
        self.share.map_or_else(|| self.window(range, usize::MAX).1, |share| part_of(range, share))
    }
}

fn keyed(seed: u64, key: u64) -> Rng {
    Rng::with_seed(seed ^ key.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

fn part_of((low, high): (i64, i64), share: f64) -> i64 {
    let width = high.abs_diff(low);
    let step = if share < 1.0 { ((width as f64 + 1.0) * share) as u64 } else { width };
    low.wrapping_add_unsigned(step.min(width))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_value_and_a_count_lie_in_their_range(ends: (i64, i64), shift in 0..64u32, seed: u64, index in 0..9usize) {
            let range @ (low, high) = (ends.0.min(ends.1) >> shift, ends.0.max(ends.1) >> shift);
            let (recipe, rng) = (Recipe::new(seed, Place { line: 1, column: 1 }), &mut fastrand::Rng::with_seed(seed));
            let at = Some(ListPosition { index, of: 9 });
            for value in [recipe.value(range, at, 9, rng), recipe.value(range, None, seed, rng), recipe.count(range)] {
                prop_assert!((low..=high).contains(&value));
            }
        }

        #[test]
        fn a_parent_comes_before_its_child(seed: u64, vertices in 2..40usize) {
            let form = TreeForm::new(&mut fastrand::Rng::with_seed(seed));
            prop_assert!((2..=vertices).all(|child| (1..child).contains(&form.parent(child, vertices))));
        }
    }
}
