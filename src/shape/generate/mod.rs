//! Makes inputs from a shape, inside this process.
//!
//! `writer` walks the shape and asks `dice` for each value. The draws that it records are the input's
//! own values, in order. So the reader can turn any input into draws, and the shrinker can edit them:
//! `mend` makes a valid list or graph of whatever comes back.

mod dice;
mod ensembles;
mod figures;
mod impasse;
mod kit;
mod mend;
mod plan;
mod recipe;
mod sequences;
mod span;
#[cfg(test)]
mod tests;
mod writer;

use std::ops::{Range, RangeInclusive};

use self::dice::Dice;
use self::plan::ShapePlan;
use self::writer::{Supply, Writer};
use super::{BoundKind, Full, Mistake, Sample, Shape, Style};
use crate::base::Cancel;

/// How often an input is begun again when its early values leave no room for the later ones.
const TRIES: u64 = 200;
/// How many of those keep to the style of a full or a mixed input.
const STEERED_TRIES: u64 = 20;
/// How many values the failed tries may draw between them, at the smallest size and at the largest.
const MOST_EFFORT: [u64; 2] = [500_000, 20_000_000];

/// Making an input of more values than this has steps, such as a sort, that are too long to wait for.
const MANY_VALUES: u64 = 1_000_000;
/// Making one of more than this may outlast a check. A value that must meet conditions counts as so many.
const VAST: u64 = 12_000_000;
const CONDITIONED: u64 = 4;

/// One random number, and the range that it was drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Draw {
    pub(crate) value: i64,
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Shape {
    pub(super) fn kinds_of_slots(&self) -> Vec<BoundKind> {
        let plan = ShapePlan::new(self).unwrap_or_default();
        let kind = |slot: usize| match plan.slots[slot].is_count {
            true if plan.tests == Some(slot) => BoundKind::Tests,
            true => BoundKind::Count,
            false => BoundKind::Value,
        };
        (0..plan.slots.len()).map(kind).collect()
    }
}

#[derive(Debug)]
pub(crate) struct ShapeGenerator {
    shape: Shape,
    plan: ShapePlan,
    /// Whether its largest inputs have many values.
    pub(crate) is_heavy: bool,
    /// Whether making one of those may take many seconds.
    pub(crate) is_vast: bool,
}

impl ShapeGenerator {
    /// Fails for a shape that no input fits, or whose inputs would be enormous.
    pub(crate) fn new(shape: Shape) -> Result<Self, Mistake> {
        let mut generator = Self { plan: ShapePlan::new(&shape)?, shape, is_heavy: false, is_vast: false };
        let largest = Sample::full(0, Full { halvings: 0, style: Style::Random });
        let values = generator.rolling(largest, 0).weigh()?;
        let each = if generator.shape.conditions.is_empty() { 1 } else { CONDITIONED };
        (generator.is_heavy, generator.is_vast) = (values > MANY_VALUES, values * each > VAST);
        let smallest = Sample::new(0, Sample::SMALLEST);
        if generator.rolling(smallest, 0).weigh()? <= MANY_VALUES {
            generator.generate(smallest)?;
        }
        Ok(generator)
    }

    /// Whether the first value of an input is its number of tests.
    pub(crate) fn starts_with_tests(&self) -> bool {
        self.plan.tests == Some(0)
    }

    /// Those of its strings, whose draws are places in them.
    pub(crate) fn alphabets(&self) -> &[Vec<char>] {
        &self.plan.alphabets
    }

    pub(crate) fn has_counts_within_tests(&self) -> bool {
        self.shape.kinds_of_slots().contains(&BoundKind::Count)
    }

    /// The styles that make a difference to this shape.
    pub(crate) fn styles(&self) -> Vec<Style> {
        let slots = || self.plan.slots.iter();
        let has_product = slots().any(|slot| slot.product.is_some());
        let has_shared_sum = slots().any(|slot| slot.is_count && slot.is_repeated && !slot.sums.is_empty());
        let applies = |style: &Style| match style {
            Style::Random => true,
            Style::Mixed => false,
            Style::Path | Style::Star => self.plan.has_edges,
            Style::ManyTests => self.plan.tests.is_some() && !self.shape.sums.is_empty(),
            Style::Wide => has_product || has_shared_sum,
            Style::Tall | Style::Square => has_product,
            Style::Sorted | Style::Reversed | Style::Equal | Style::Extreme => self.plan.has_counts,
        };
        Style::ALL.into_iter().filter(applies).collect()
    }

    /// The slot and the values, from 1 up, of the count that can be largest. The number of tests comes last.
    pub(crate) fn largest_count(&self) -> Option<(usize, RangeInclusive<u64>)> {
        let Self { shape, plan, .. } = self;
        let counts =
            (0..shape.names.len()).rev().filter(|&slot| plan.slots[slot].is_count || !plan.has_counts);
        let counts = counts.filter(|&slot| !shape.names[slot].is_index && shape.names[slot].units.is_none());
        let slot = counts.max_by_key(|&slot| (plan.tests != Some(slot), plan.spans[slot].1))?;
        let size = |end: i128| end.clamp(1, i64::MAX.into()) as u64;
        Some((slot, size(plan.spans[slot].0)..=size(plan.spans[slot].1)))
    }

    /// The name and the values of that count, if it tells the size of an input. One that shares a product or a sum with
    /// others is far below its bound in most.
    pub(crate) fn telling_count(&self) -> Option<(&str, RangeInclusive<u64>)> {
        let (slot, values) = self.largest_count()?;
        let (name, own) = (&self.shape.names[slot].text, &self.plan.slots[slot]);
        let is_shared = own.is_repeated && !own.sums.is_empty() || self.styles().contains(&Style::Square);
        (!name.is_empty() && (!is_shared || !self.plan.has_counts)).then_some((name, values))
    }

    pub(crate) fn generate(&self, sample: Sample) -> Result<Vec<u8>, Mistake> {
        self.generate_until(sample, &Cancel::default()).map(|(input, _)| input)
    }

    /// Where no input is found with the counts that a full `sample` asks for, they are halved until one is. It gives the
    /// sample that it has made. It fails soon after `cancel` is raised, with a mistake that the caller is not to show.
    pub(crate) fn generate_until(
        &self,
        mut sample: Sample,
        cancel: &Cancel,
    ) -> Result<(Vec<u8>, Sample), Mistake> {
        let most_halvings = self.largest_count().map_or(0, |(_, values)| values.end().ilog2());
        loop {
            // The style may be what is in the way, and not the counts.
            let made = self.first_that_fits(sample, 0..STEERED_TRIES, cancel);
            let made =
                made.or_else(|_| self.first_that_fits(self.unstyled(sample), STEERED_TRIES..TRIES, cancel));
            let is_last = |full: Full| u32::from(full.halvings + sample.shortfall()) >= most_halvings;
            match self.counts_of(sample) {
                Some(full) if made.is_err() && !is_last(full) && !cancel.is_cancelled() => {
                    sample = sample.falling_short(full, sample.shortfall() + 1)
                }
                _ => return made.map(|input| (input, sample)),
            }
        }
    }

    /// What sets the counts of `sample`, if anything does and the shape has some.
    fn counts_of(&self, sample: Sample) -> Option<Full> {
        sample.fullness().filter(|_| self.plan.has_counts)
    }

    fn unstyled(&self, sample: Sample) -> Sample {
        match self.counts_of(sample) {
            Some(full) => sample.falling_short(Full { style: Style::Random, ..full }, sample.shortfall()),
            None => Sample::new(sample.seed, sample.size),
        }
    }

    fn first_that_fits(
        &self,
        sample: Sample,
        mut attempts: Range<u64>,
        cancel: &Cancel,
    ) -> Result<Vec<u8>, Mistake> {
        let by_size = MOST_EFFORT[1] * u64::from(sample.size).pow(2) / u64::from(Sample::LARGEST).pow(2);
        // Where lower counts are next, there is no need to try for long.
        let mut left =
            if self.counts_of(sample).is_some() { MOST_EFFORT[0] } else { MOST_EFFORT[0].max(by_size) };
        loop {
            let mut writer = self.rolling(sample, attempts.next().unwrap_or_default());
            writer.cancel = Some(cancel);
            let made = writer.write().map(|(input, _)| input);
            left = left.saturating_sub(writer.effort());
            if made.is_ok() || attempts.is_empty() || left == 0 || cancel.is_cancelled() {
                return made;
            }
        }
    }

    /// The input that these draws give, once each has been brought within its range.
    pub(crate) fn replay(&self, values: &[i64]) -> Option<(Vec<u8>, Vec<Draw>)> {
        Writer::new(&self.shape, &self.plan, Supply::replay(values)).write().ok()
    }

    /// The draws that make these elements of each list, string and block that the draw at `count` counts.
    pub(crate) fn elements(&self, values: &[i64], count: usize, elements: Range<usize>) -> Vec<Range<usize>> {
        let lists = Writer::new(&self.shape, &self.plan, Supply::replay(values)).lists_counted_by(count);
        let in_list = |starts: Vec<usize>| {
            // A tree has an edge fewer than it has vertices.
            let end = elements.end.min(starts.len() - 1);
            starts[end.saturating_sub(elements.len())]..starts[end]
        };
        let mut draws: Vec<_> = lists.into_iter().map(in_list).filter(|draws| !draws.is_empty()).collect();
        // The rows of a square hold its columns.
        draws.sort_by_key(|draws| (draws.start, std::cmp::Reverse(draws.end)));
        draws.dedup_by(|inner, outer| inner.end <= outer.end);
        draws
    }

    fn rolling(&self, sample: Sample, attempt: u64) -> Writer<'_> {
        let most_items =
            self.largest_count().filter(|_| self.plan.has_counts).map_or(0, |(_, own)| *own.end());
        Writer::new(&self.shape, &self.plan, Supply::Dice(Dice::new(sample, attempt, most_items)))
    }
}
