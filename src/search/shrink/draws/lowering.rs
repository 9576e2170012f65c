//! The passes that bring values nearer to zero.

use super::{FEW, Simplifier, halves};
use crate::base::Result;

/// How many values next to a draw, and next to the simplest, are tried one by one.
const NEIGHBOURS: u64 = 12;

impl Simplifier<'_> {
    fn lower(&mut self, places: &[usize], steps: u64) -> Result<bool> {
        let lowered: Vec<(usize, i64)> =
            places.iter().filter_map(|&place| Some((place, self.draws.get(place)?.lowered(steps)))).collect();
        self.attempt(|values| lowered.into_iter().for_each(|(place, value)| values[place] = value))
    }

    /// Sets whole stretches to their simplest values, which is quick when most of them do not matter.
    pub(super) fn reset_blocks(&mut self) -> Result<()> {
        for length in halves(self.draws.len() / 2).filter(|&length| length > 1) {
            for start in (1..self.draws.len()).step_by(length) {
                self.lower(&(start..start + length).collect::<Vec<_>>(), u64::MAX)?;
            }
        }
        Ok(())
    }

    /// SIZE goes last: lowering it narrows the ranges of the other draws, which would move them all at once.
    pub(super) fn lower_each(&mut self) -> Result<()> {
        for place in (1..self.draws.len()).chain([0]) {
            self.minimise(&[place])?;
            if let Some(draw) = self.draws.get(place).copied().filter(|draw| draw.value < 0) {
                self.attempt(|values| values[place] = draw.value.saturating_neg())?;
            }
        }
        Ok(())
    }

    /// Lowers the draws at `places` in step, as far as the failure allows.
    fn minimise(&mut self, places: &[usize]) -> Result<()> {
        let distance = |this: &Self, place: usize| this.draws.get(place).map_or(0, |draw| draw.distance());
        let room = |this: &Self| places.iter().map(|&place| distance(this, place)).min().unwrap_or(0);
        let start = room(self);
        let neighbours = if self.draws.len() <= FEW { NEIGHBOURS } else { 1 };
        for left in 0..neighbours.min(start) {
            if self.lower(places, start - left)? {
                return Ok(());
            }
        }
        // Stepping by each power of two finds a threshold as bisection would, and keeps a value even or odd.
        for power in (0..u64::BITS).rev().map(|bit| 1 << bit).filter(|&power| power < start) {
            while power <= room(self) && self.lower(places, power)? {}
        }
        // A failure that depends on a remainder shows in a small step, and then holds for its multiples.
        for step in 3..neighbours.min(room(self)) {
            if self.lower(places, step)? {
                let mut multiple = room(self) / step;
                while multiple > 0 {
                    if multiple * step > room(self) || !self.lower(places, multiple * step)? {
                        multiple /= 2;
                    }
                }
                break;
            }
        }
        Ok(())
    }

    /// Moves `amount` from one draw to another, keeping their sum.
    fn pour(&mut self, [from, to]: [usize; 2], amount: u64) -> Result<bool> {
        let lowered = self.draws[from].lowered(amount);
        self.attempt(|values| {
            (values[from], values[to]) =
                (lowered, values[to].wrapping_add(values[from].wrapping_sub(lowered)))
        })
    }

    /// For failures that hang on draws being equal, on a difference, on a sum or on an order.
    pub(super) fn lower_pairs(&mut self) -> Result<()> {
        let mut values = self.values();
        values.sort_unstable();
        for equal in values.chunk_by(i64::eq).filter(|equal| equal.len() > 1) {
            let places = (1..self.draws.len())
                .filter(|&place| self.draws[place].value == equal[0] && self.draws[place].distance() > 0);
            self.minimise(&places.collect::<Vec<_>>())?;
        }
        let few = if self.draws.len() <= FEW { self.draws.len() } else { 0 };
        for (first, second) in (1..few).flat_map(|first| (first + 1..few).map(move |second| (first, second)))
        {
            let (Some(a), Some(&b)) = (self.lowerable(first, 1), self.draws.get(second)) else { continue };
            if (a.low, a.high) != (b.low, b.high) || self.attempt(|values| values.swap(first, second))? {
                continue;
            }
            let most = a.distance().min(b.value.abs_diff(if a.value < 0 { b.low } else { b.high }));
            // A bound is often a power of ten, and reaching it would add a digit.
            let poured =
                self.pour([first, second], most)? || self.pour([first, second], most.saturating_sub(1))?;
            if !poured && b.distance() > 0 && self.lower(&[first, second], 1)? {
                self.minimise(&[first, second])?;
            }
        }
        Ok(())
    }
}
