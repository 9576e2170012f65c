//! Simplifies the list of random numbers that a generator drew.
//!
//! The generator is run again on an edited list, so whatever comes out obeys its constraints. An
//! edit is kept when the input still fails and is simpler: fewer tokens, then fewer bytes, then
//! fewer draws, then draws nearer to zero. That order has no endless descent, so the passes end.

mod dropping;
mod lowering;

use std::ops::Range;

use crate::base::Result;
use crate::events::Weight;
use crate::shape::Draw;

impl Draw {
    fn simplest(self) -> i64 {
        0.clamp(self.low, self.high)
    }

    fn distance(self) -> u64 {
        self.value.abs_diff(self.simplest())
    }

    /// The value that lies `steps` nearer to the simplest.
    fn lowered(self, steps: u64) -> i64 {
        let steps = steps.min(self.distance());
        if self.value < 0 {
            self.value.wrapping_add_unsigned(steps)
        } else {
            self.value.wrapping_sub_unsigned(steps)
        }
    }
}

pub(super) trait Replayer {
    /// Runs the generator on `values`, and says what it printed and really drew, unless it failed.
    fn replay(&mut self, values: &[i64]) -> Result<Option<(Weight, Vec<Draw>)>>;
    /// Whether the solution fails on the input of the last replay.
    fn still_fails(&mut self) -> Result<bool>;
    /// Whether [`Self::elements`] is exact and cheap.
    fn knows_elements(&self) -> bool;
    /// The draws, in order, that make these elements of whatever the draw at `count` counts.
    fn elements(&mut self, values: &[i64], count: usize, elements: Range<usize>)
    -> Result<Vec<Range<usize>>>;
}

/// Finds where an element starts by how much a generator draws when told to stop before it. That is
/// right for the tests of an input, which differ in length and are followed by nothing.
pub(super) fn probe_elements(
    replayer: &mut dyn Replayer,
    values: &[i64],
    count: usize,
    elements: Range<usize>,
) -> Result<Vec<Range<usize>>> {
    let mut start_of = |element: usize| -> Result<Option<usize>> {
        let mut values = values.to_vec();
        values[count] = element as i64;
        Ok(if element == 0 {
            Some(count + 1)
        } else {
            replayer.replay(&values)?.map(|(_, draws)| draws.len())
        })
    };
    let ends = start_of(elements.start)?.zip(start_of(elements.end)?);
    Ok(ends
        .map(|(start, end)| start..end)
        .into_iter()
        .filter(|draws| !draws.is_empty() && draws.end <= values.len())
        .collect())
}

/// Passes that try all pairs of draws wait until there are this few.
const FEW: usize = 40;
/// With more draws than this, there is no time to try dropping each.
const MANY: usize = 1000;

struct Simplifier<'a> {
    replayer: &'a mut dyn Replayer,
    weight: Weight,
    draws: Vec<Draw>,
}

/// The first draw is never removed.
pub(super) fn simplify(replayer: &mut dyn Replayer, weight: Weight, draws: Vec<Draw>) -> Result<()> {
    let mut simplifier = Simplifier { replayer, weight, draws };
    if simplifier.draws.len() > MANY {
        simplifier.keep_window()?;
    }
    if simplifier.draws.len() > MANY {
        simplifier.trade_count_for_size()?;
    }
    // From the passes that gain most to those that cost most. After any gain it starts over.
    let mut dropping = [Simplifier::drop_elements, Simplifier::drop_uneven_elements];
    if simplifier.replayer.knows_elements() {
        dropping.reverse();
    }
    let passes = [
        dropping[0],
        Simplifier::reset_blocks,
        Simplifier::lower_each,
        dropping[1],
        Simplifier::drop_blocks,
        Simplifier::drop_pairs,
        Simplifier::lower_pairs,
        Simplifier::trade_count_for_size,
    ];
    let mut pass = 0;
    while pass < passes.len() {
        let before = simplifier.draws.clone();
        passes[pass](&mut simplifier)?;
        pass = if pass < 2 || simplifier.draws == before { pass + 1 } else { 0 };
    }
    Ok(())
}

/// `most`, then half of that, and so on down to 1.
pub(super) fn halves(most: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(most), |length| Some(length / 2)).take_while(|&length| length > 0)
}

impl Simplifier<'_> {
    fn values(&self) -> Vec<i64> {
        self.draws.iter().map(|draw| draw.value).collect()
    }

    /// The draw at `place`, if it is at least `steps` from its simplest value.
    fn lowerable(&self, place: usize, steps: usize) -> Option<Draw> {
        self.draws.get(place).copied().filter(|draw| draw.distance() >= steps as u64)
    }

    /// Keeps an edit if it is a gain, and says whether it was.
    fn attempt(&mut self, edit: impl FnOnce(&mut Vec<i64>)) -> Result<bool> {
        let mut values = self.values();
        edit(&mut values);
        if values == self.values() {
            return Ok(false);
        }
        let Some((weight, draws)) = self.replayer.replay(&values)? else { return Ok(false) };
        let nearness = |draw: &Draw| (draw.value.unsigned_abs(), draw.value < 0);
        let rank = |draws: &[Draw]| (draws.len(), draws.iter().map(nearness).collect::<Vec<_>>());
        let gain =
            (weight, rank(&draws)) < (self.weight, rank(&self.draws)) && self.replayer.still_fails()?;
        if gain {
            (self.weight, self.draws) = (weight, draws);
        }
        Ok(gain)
    }
}

#[cfg(test)]
mod tests;
