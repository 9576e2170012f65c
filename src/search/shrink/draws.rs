//! Simplifies the list of random numbers that a generator drew.
//!
//! The generator is run again on an edited list, so whatever comes out obeys its constraints. An
//! edit is kept when the input still fails and is simpler: fewer tokens, then fewer bytes, then
//! fewer draws, then draws nearer to zero. That order has no endless descent, so the passes end.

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

/// How many draws are examined for being a count.
const COUNTS_TRIED: usize = 48;
/// How many values next to a draw, and next to the simplest, are tried one by one.
const NEIGHBOURS: u64 = 12;
/// Passes that try all pairs of draws wait until there are this few.
const FEW: usize = 40;
/// With more draws than this, there is no time to try dropping each.
const MANY: usize = 1000;

/// The lengths of the stretches that are tried by themselves, and how many of each.
const WINDOWS: [(usize, usize); 4] = [(3, 10), (8, 40), (16, 30), (200, 20)];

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

    fn lower(&mut self, places: &[usize], steps: u64) -> Result<bool> {
        let lowered: Vec<(usize, i64)> =
            places.iter().filter_map(|&place| Some((place, self.draws.get(place)?.lowered(steps)))).collect();
        self.attempt(|values| lowered.into_iter().for_each(|(place, value)| values[place] = value))
    }

    /// For a failure that needs a large total, such as a sum that overflows. No element can be
    /// dropped from that, but fewer will do once all of them are as large as they can be.
    fn trade_count_for_size(&mut self) -> Result<()> {
        for place in 1..8 {
            let is_worth_it = self.draws.len() > MANY || self.replayer.knows_elements();
            if !is_worth_it
                || self.draws.get(place).is_none_or(|draw| draw.distance() >= self.draws.len() as u64)
            {
                continue;
            }
            let Draw { low, high, .. } = self.draws[self.draws.len() / 2];
            let extreme = if low.unsigned_abs() > high.unsigned_abs() { low } else { high };
            for steps in halves(self.draws[place].distance() as usize) {
                while let Some(count) = self.lowerable(place, steps) {
                    let raise =
                        |draw: &Draw| if (draw.low, draw.high) == (low, high) { extreme } else { draw.value };
                    let rest: Vec<i64> = self.draws[place + 1..].iter().map(raise).collect();
                    let traded = self.attempt(|values| {
                        values.truncate(place);
                        values.push(count.lowered(steps as u64));
                        values.extend(rest);
                    })?;
                    if !traded {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Tries short stretches of the longest list by themselves. A brute force can answer those, and not half of the list.
    fn keep_window(&mut self) -> Result<()> {
        let counts = (1..8).filter(|&place| self.replayer.knows_elements() && self.may_be_count(place));
        let Some(count) = counts.max_by_key(|&place| self.draws[place].value) else { return Ok(()) };
        let (values, total) = (self.values(), self.draws[count].value.unsigned_abs() as usize);
        let lists = self.replayer.elements(&values, count, 0..total)?;
        for (length, windows) in
            WINDOWS.into_iter().filter(|&(length, _)| length < total && !lists.is_empty())
        {
            for start in (0..windows).map(|window| (total - length) * window / (windows - 1)) {
                let kept = self.replayer.elements(&values, count, start..start + length)?;
                let within =
                    |ranges: &[Range<usize>], place: usize| ranges.iter().any(|range| range.contains(&place));
                let places =
                    (0..values.len()).filter(|&place| !within(&lists, place) || within(&kept, place));
                let window =
                    places.map(|place| if place == count { length as i64 } else { values[place] }).collect();
                if self.attempt(|values| *values = window)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn may_be_count(&self, place: usize) -> bool {
        let draw = self.draws[place];
        let stands_out =
            place < 8 || (draw.low, draw.high) != (self.draws[place - 1].low, self.draws[place - 1].high);
        stands_out && draw.value > draw.simplest() && draw.distance() < self.draws.len() as u64
    }

    /// Finds the draws that are counts, by seeing how many fewer draws follow when one is lowered
    /// by one, and removes elements from anywhere while lowering the count to match.
    fn drop_elements(&mut self) -> Result<()> {
        let (mut place, mut tried) = (0, 0);
        while place < self.draws.len() && tried < COUNTS_TRIED {
            if self.may_be_count(place) {
                tried += 1;
                let mut values = self.values();
                values[place] -= 1;
                if let Some((_, fewer)) = self.replayer.replay(&values)?
                    && fewer.len() < self.draws.len()
                {
                    self.drop_counted(place, self.draws.len() - fewer.len())?;
                }
            }
            place += 1;
        }
        Ok(())
    }

    /// The draw at `count` says how many elements follow, each of `width` draws.
    fn drop_counted(&mut self, count: usize, width: usize) -> Result<()> {
        for elements in halves(self.draws[count].distance() as usize) {
            // An element's draws lie together, as in a list of pairs, or one in each of several lists.
            for lists in if width == 1 { vec![1] } else { vec![1, width] } {
                let length = elements * width / lists;
                let mut start = count + 1;
                while let Some(draw) = self.lowerable(count, elements) {
                    let stride = draw.value.unsigned_abs() as usize;
                    let block = |list: usize| start + list * stride..start + list * stride + length;
                    if block(lists - 1).end > self.draws.len() {
                        break;
                    }
                    let blocks: Vec<Range<usize>> = (0..lists).rev().map(block).collect();
                    let dropped = self.attempt(|values| {
                        values[count] = draw.lowered(elements as u64);
                        blocks.into_iter().for_each(|block| drop(values.drain(block)));
                    })?;
                    if !dropped {
                        start += if elements == 1 && width <= 4 { 1 } else { length };
                    }
                }
            }
        }
        Ok(())
    }

    /// Removes elements that differ in length, such as the tests of an input, and lowers their count.
    fn drop_uneven_elements(&mut self) -> Result<()> {
        let (mut count, mut tried) = (1, 0);
        while count < self.draws.len() && tried < COUNTS_TRIED {
            let most = self.draws[count].distance() as usize;
            if self.may_be_count(count) || self.draws.len() <= FEW && most < FEW {
                tried += 1;
                halves(most).try_for_each(|elements| self.drop_runs(count, elements))?;
            }
            count += 1;
        }
        Ok(())
    }

    /// Tries to remove each run of that many elements.
    fn drop_runs(&mut self, count: usize, elements: usize) -> Result<()> {
        let mut first = 0;
        while let Some(draw) =
            self.lowerable(count, elements).filter(|draw| (first + elements) as i64 <= draw.value)
        {
            let blocks = self.replayer.elements(&self.values(), count, first..first + elements)?;
            if blocks.is_empty() {
                break;
            }
            let dropped = self.attempt(|values| {
                values[count] = draw.lowered(elements as u64);
                let mut index = 0;
                values.retain(|_| {
                    let block = blocks.get(blocks.partition_point(|block| block.end <= index));
                    index += 1;
                    block.is_none_or(|block| block.start >= index)
                });
            })?;
            first += if dropped { 0 } else { elements };
        }
        Ok(())
    }

    /// For generators that decide element by element whether to go on.
    fn drop_blocks(&mut self) -> Result<()> {
        for length in halves(self.draws.len() / 2).filter(|&length| length > 4).chain([4, 3, 2, 1]) {
            let mut start = 1;
            while start + length <= self.draws.len() {
                if !self.attempt(|values| drop(values.drain(start..start + length)))? {
                    start += if length <= 4 { 1 } else { length };
                }
            }
        }
        Ok(())
    }

    /// Sets whole stretches to their simplest values, which is quick when most of them do not matter.
    fn reset_blocks(&mut self) -> Result<()> {
        for length in halves(self.draws.len() / 2).filter(|&length| length > 1) {
            for start in (1..self.draws.len()).step_by(length) {
                self.lower(&(start..start + length).collect::<Vec<_>>(), u64::MAX)?;
            }
        }
        Ok(())
    }

    /// SIZE goes last: lowering it narrows the ranges of the other draws, which would move them all at once.
    fn lower_each(&mut self) -> Result<()> {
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
    fn lower_pairs(&mut self) -> Result<()> {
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

#[cfg(test)]
mod tests;
