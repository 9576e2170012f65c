//! The passes that make an input shorter.

use std::ops::Range;

use super::{FEW, MANY, Simplifier, halves};
use crate::base::Result;
use crate::shape::Draw;

/// How many draws are examined for being a count.
const COUNTS_TRIED: usize = 48;
/// The lengths of the stretches that are tried by themselves, and how many of each.
const WINDOWS: [(usize, usize); 4] = [(3, 10), (8, 40), (16, 30), (200, 20)];

impl Simplifier<'_> {
    /// For a failure that needs a large total, such as a sum that overflows. No element can be
    /// dropped from that, but fewer will do once all of them are as large as they can be.
    pub(super) fn trade_count_for_size(&mut self) -> Result<()> {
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
    pub(super) fn keep_window(&mut self) -> Result<()> {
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
    pub(super) fn drop_elements(&mut self) -> Result<()> {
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
    pub(super) fn drop_uneven_elements(&mut self) -> Result<()> {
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
        while self.lowerable(count, elements).is_some_and(|draw| (first + elements) as i64 <= draw.value) {
            let blocks = self.replayer.elements(&self.values(), count, first..first + elements)?;
            if blocks.is_empty() {
                break;
            }
            first += if self.remove(count, elements, &blocks)? { 0 } else { elements };
        }
        Ok(())
    }

    /// Tries to do without the draws of `blocks`, which are in order, and make so many `elements`.
    fn remove(&mut self, count: usize, elements: usize, blocks: &[Range<usize>]) -> Result<bool> {
        let lowered = self.draws[count].lowered(elements as u64);
        self.attempt(|values| {
            values[count] = lowered;
            let mut index = 0;
            values.retain(|_| {
                let block = blocks.get(blocks.partition_point(|block| block.end <= index));
                index += 1;
                block.is_none_or(|block| block.start >= index)
            });
        })
    }

    /// For a failure that needs an even length, or elements that cancel out. It ends at the first gain.
    pub(super) fn drop_pairs(&mut self) -> Result<()> {
        let counts = (1..self.draws.len())
            .filter(|&place| self.may_be_count(place) && self.draws[place].distance() > 1);
        for count in Vec::from_iter(counts.take(COUNTS_TRIED)) {
            let (values, total) = (self.values(), self.draws[count].value.unsigned_abs() as usize);
            let elements =
                (0..total.min(MANY)).map(|index| self.replayer.elements(&values, count, index..index + 1));
            let elements: Vec<_> =
                elements.take_while(|own| !own.as_ref().is_ok_and(Vec::is_empty)).collect::<Result<_>>()?;
            // In a long list, only neighbours.
            let reach = if total <= FEW / 2 { total } else { 1 };
            for (index, one) in elements.iter().enumerate() {
                for other in elements[index + 1..].iter().take(reach) {
                    let mut blocks = [one.clone(), other.clone()].concat();
                    blocks.sort_by_key(|block| block.start);
                    if self.remove(count, 2, &blocks)? {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// For generators that decide element by element whether to go on.
    pub(super) fn drop_blocks(&mut self) -> Result<()> {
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
}
