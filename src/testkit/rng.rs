//! The random source, and the single values drawn from it.

use super::tape::{Steering, Tape};
use super::verdict::fail;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::panic::Location;
use std::sync::{Arc, Mutex, PoisonError};

const FULL_SIZE: u64 = 100;

/// A seeded random source that gives the same numbers on every machine and in every release.
///
/// Every method draws through [`Rng::int`], and gives its simplest result when those draws are
/// nearest zero. A request that cannot be met, such as an empty range, ends the program with
/// status 3 and names the line that made it.
pub struct Rng {
    state: u64,
    size: u64,
    pub(super) tape: Option<Arc<Mutex<Tape>>>,
    steering: Option<Steering>,
}

impl Rng {
    /// The source of a generator called as `generator SEED SIZE`. Its draws can be shrunk.
    pub fn from_args() -> Rng {
        let args: Vec<_> = std::env::args_os().skip(1).collect();
        let numbers: Vec<Option<u64>> = args.iter().map(|arg| arg.to_str()?.parse().ok()).collect();
        match numbers[..] {
            [Some(seed), Some(size @ 1..=FULL_SIZE)] => {
                Rng { tape: Tape::shared(), steering: Steering::asked(), ..Rng::new(seed, size) }
            }
            _ => fail(format!(
                "usage: generator SEED SIZE, with SEED in 0..={} and SIZE in 1..=100; got {args:?}",
                u64::MAX
            )),
        }
    }

    /// A source with the given seed, and a size in `1..=100`. Its draws are never shrunk.
    #[track_caller]
    pub fn new(seed: u64, size: u64) -> Rng {
        if !(1..=FULL_SIZE).contains(&size) {
            misuse(&format!("the size {size} is not in 1..=100"));
        }
        Rng { state: seed, size, tape: None, steering: None }
    }

    /// How large the input should be, from 1 (tiny) to 100 (the full constraints).
    pub fn size(&self) -> u64 {
        self.size
    }

    /// A bound that grows with the size: at most 2 at size 1, and `max` at size 100. Draws nothing.
    ///
    /// It is about `max` to the power of `size / 100`, and at least `size + 1` if `max` allows.
    #[track_caller]
    pub fn scale<T: TryFrom<u64> + TryInto<u64>>(&self, max: T) -> T {
        match max.try_into().map(|max| T::try_from(scaled(max, self.size))) {
            Ok(Ok(bound)) => bound,
            _ => misuse("the maximum to scale is negative or beyond 64 bits"),
        }
    }

    /// An integer in `range`, each as likely as any other.
    #[track_caller]
    pub fn int(&mut self, range: impl RangeBounds<i64>) -> i64 {
        let (lo, hi) = drawable(ends(&range));
        self.steered(lo, hi)
    }

    /// As [`Rng::int`], for a length or an index.
    #[track_caller]
    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let (lo, hi) = drawable(usize_ends(&range));
        self.steered(lo, hi) as usize
    }

    /// True with the given probability, from 0 to 1. Shrinks to false.
    #[track_caller]
    pub fn chance(&mut self, probability: f64) -> bool {
        const STEPS: i64 = 1 << 32;
        if !(0.0..=1.0).contains(&probability) {
            misuse(&format!("the probability {probability} is not in 0..=1"));
        }
        self.draw(0, STEPS - 1) >= STEPS - (probability * STEPS as f64) as i64
    }

    /// A real number spread evenly over a finite `range`. Shrinks towards zero.
    #[track_caller]
    pub fn float(&mut self, range: RangeInclusive<f64>) -> f64 {
        const STEPS: i64 = 1 << 52;
        let (lo, hi) = range.into_inner();
        if !(lo.is_finite() && hi.is_finite() && lo <= hi) {
            misuse(&format!("the range {lo}..={hi} is empty or not finite"));
        }
        let origin = 0f64.clamp(lo, hi);
        let step = hi / STEPS as f64 - lo / STEPS as f64;
        let below = (((origin - lo) / step) as i64).min(STEPS);
        (origin + self.draw(-below, STEPS - below) as f64 * step).clamp(lo, hi)
    }

    /// One of `items`. Shrinks to the first.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        if items.is_empty() {
            misuse("there is nothing to pick from");
        }
        items[self.usize(0..items.len())].clone()
    }

    #[track_caller]
    fn steered(&mut self, lo: i64, hi: i64) -> i64 {
        let random = self.draw(lo, hi);
        match &mut self.steering {
            Some(steering) => steering.draw(Location::caller(), random, lo, hi),
            None => random,
        }
    }

    /// The style that `judge scale` asks for, if it asks for one.
    pub(super) fn style(&self) -> Option<&str> {
        self.steering.as_ref().map(|steering| steering.style.as_str())
    }

    /// `values` in the order that the style asks for.
    pub(super) fn arranged<T: Ord>(&self, mut values: Vec<T>) -> Vec<T> {
        match self.style() {
            Some("sorted") => values.sort_unstable(),
            Some("reversed") => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        values
    }

    fn draw(&mut self, lo: i64, hi: i64) -> i64 {
        let random = lo.wrapping_add_unsigned(self.up_to(hi.abs_diff(lo)));
        match &self.tape {
            Some(tape) => tape.lock().unwrap_or_else(PoisonError::into_inner).draw(random, lo, hi),
            None => random,
        }
    }

    /// Lemire's method: multiply, and discard the few products that would favour some results.
    fn up_to(&mut self, max: u64) -> u64 {
        let Some(count) = max.checked_add(1) else { return self.bits() };
        loop {
            let product = u128::from(self.bits()) * u128::from(count);
            let low = product as u64;
            if low >= count || low >= count.wrapping_neg() % count {
                return (product >> 64) as u64;
            }
        }
    }

    /// SplitMix64.
    fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}

/// Uses a fixed-point logarithm, straight between powers of two: `powf` differs between machines.
fn scaled(max: u64, size: u64) -> u64 {
    const ONE: u128 = 1 << 32;
    if max <= size + 1 || size == FULL_SIZE {
        return max;
    }
    let whole = max.ilog2();
    let log = u128::from(whole) * ONE + ((u128::from(max) * ONE) >> whole) - ONE;
    let log = log * u128::from(size) / u128::from(FULL_SIZE);
    let power = ((ONE + log % ONE) << (log / ONE)) / ONE;
    (power as u64).max(size + 1)
}

/// The first and last integer of a range. The first is the greater when the range is empty.
pub(super) fn ends(range: &impl RangeBounds<i64>) -> (i128, i128) {
    let wide = |end: &i64| i128::from(*end);
    close(range, wide, i64::MIN.into(), i64::MAX.into())
}

/// As [`ends`], within what both `usize` and `i64` hold.
pub(super) fn usize_ends(range: &impl RangeBounds<usize>) -> (i128, i128) {
    close(range, |end| *end as i128, 0, (usize::MAX as i128).min(i64::MAX.into()))
}

fn close<T>(range: &impl RangeBounds<T>, wide: fn(&T) -> i128, min: i128, max: i128) -> (i128, i128) {
    let end = |bound, inwards, open| match bound {
        Bound::Included(end) => wide(end),
        Bound::Excluded(end) => wide(end) + inwards,
        Bound::Unbounded => open,
    };
    (end(range.start_bound(), 1, min), end(range.end_bound(), -1, max).min(max))
}

#[track_caller]
fn drawable((lo, hi): (i128, i128)) -> (i64, i64) {
    if lo > hi {
        misuse(&format!("the range {lo}..={hi} is empty"));
    }
    (lo as i64, hi as i64)
}

/// Ends the program, naming the line of the generator that asked for the impossible.
#[track_caller]
pub(super) fn misuse(message: &str) -> ! {
    fail(format!("{}: {message}", Location::caller()))
}
