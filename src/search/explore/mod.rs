//! Chooses the inputs that a search tries, as a tester would: random ones of growing size, all the smallest in order,
//! the largest, and variations of those that led the solution somewhere new.
//!
//! Only a shape can be told which values to write, so a generator gets the random ones alone.

mod constants;
mod enumeration;
mod lesson;
mod spelling;
mod variation;

use std::collections::HashSet;

use self::enumeration::Enumeration;
pub(super) use self::lesson::Lesson;
pub(super) use self::variation::Variations;
use super::budget::SearchBudget;
use super::coverage::Compared;
use super::programs::SearchPrograms;
use super::reference::Reference;
use super::source::ShapeSource;
use super::step::Step;
use super::worker::SearchWorker;
use crate::base::Cancel;
use crate::events::Enumerated;
use crate::model::Task;
use crate::shape::{Draw, Full, Sample, Style, examples};

/// The most inputs that are kept for varying, and the most values that one of them has.
const MOST_KEPT: usize = 2000;
const MOST_VALUES: usize = 300;
/// How often a stream may come up with an input that has been tried, before its turn goes to a random one.
const TRIES: usize = 24;
/// One input in this many is as large as the shape allows. In a scattered order, more are until each style has had one.
const FULL_EVERY: u64 = 101;
const FIRST_FULL_EVERY: u64 = 13;
/// A scattered order reaches the highest sizes after so many random inputs, so that a slow brute force answers some first.
const WIDENING: u64 = 28;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InputOrder {
    /// From small sizes to large ones, over and over.
    Rising,
    /// So that the first few inputs span all sizes. A program that is slow to start gets no more than those.
    Scattered,
}

/// Inputs of one class tend to take about as long, and each class gets an equal share of a search's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum InputClass {
    Enumerated,
    Varied,
    Full,
    /// By the doubling that its SIZE lies in, and by whether its values use their whole ranges.
    Random(u32, bool),
}

pub(super) struct Candidate {
    pub(super) class: InputClass,
    pub(super) sample: Sample,
    /// Without this, the source makes it from `sample`.
    pub(super) input: Option<Vec<u8>>,
}

impl Candidate {
    fn crafted(class: InputClass, input: Vec<u8>) -> Self {
        Self { class, sample: Sample::CRAFTED, input: Some(input) }
    }

    /// Makes it the worker's current input.
    pub(super) fn give_to(&self, worker: &mut SearchWorker<'_>, cancel: &Cancel) -> Step<()> {
        match &self.input {
            Some(input) => Ok(worker.take_input(self.sample, input)?),
            None => worker.generate(self.sample, cancel),
        }
    }
}

/// An input that is worth varying, with what the solution compared on it.
struct Parent {
    draws: Vec<Draw>,
    compared: Vec<Compared>,
}

/// All that it gives follows from the seed and from what it is told.
pub(super) struct Explorer<'a> {
    budget: SearchBudget,
    order: InputOrder,
    /// How many random inputs there have been, and how many of the largest.
    sampled: u64,
    filled: usize,
    styles: Vec<Style>,
    crafting: Option<Crafting<'a>>,
}

struct Crafting<'a> {
    shape: &'a ShapeSource,
    enumeration: Enumeration<'a>,
    variations: Variations<'a>,
    parents: Vec<Parent>,
    /// How many of those, at the start, are the problem's own inputs.
    examples: usize,
    most_values: usize,
    features: HashSet<u64>,
    tried: HashSet<blake3::Hash>,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(
        task: &Task,
        SearchPrograms { source, reference, .. }: SearchPrograms<'a>,
        budget: SearchBudget,
        order: InputOrder,
        cancel: &Cancel,
    ) -> Self {
        let crafting = source.shape().map(|shape| Crafting::new(task, shape, reference, budget, cancel));
        let mut styles = source.styles();
        styles.sort_by_key(|&style| rank_of(style));
        Self { budget, order, sampled: 0, filled: 0, styles, crafting }
    }

    /// The input at `index`. Each is asked for once, in order.
    pub(super) fn candidate(&mut self, index: u64) -> Candidate {
        let SearchBudget { seed, largest, .. } = self.budget;
        let Some(crafting) = &mut self.crafting else { return self.random() };
        let is_early = self.order == InputOrder::Scattered
            && self.sampled >= WIDENING
            && self.filled < self.styles.len();
        if (index + 1).is_multiple_of(if is_early { FIRST_FULL_EVERY } else { FULL_EVERY })
            && largest == Sample::LARGEST
        {
            let style = self.styles.get(self.filled).copied().unwrap_or(Style::Mixed);
            self.filled += 1;
            let sample = Sample::full(seed.sample(!index, largest).seed, Full { halvings: 0, style });
            return Candidate { class: InputClass::Full, sample, input: None };
        }
        // A slow program gets no further than the smallest few anyway.
        let every = if self.order == InputOrder::Scattered && (24..512).contains(&index) { 16 } else { 4 };
        let enumerated = (index % every == 1).then(|| crafting.enumeration.next()).flatten();
        if let Some(input) = enumerated {
            return Candidate::crafted(InputClass::Enumerated, input);
        }
        let varied =
            (index % 2 == 1).then(|| crafting.varied(seed.sample(!index, Sample::SMALLEST))).flatten();
        varied.map_or_else(|| self.random(), |input| Candidate::crafted(InputClass::Varied, input))
    }

    /// The next of all the smallest inputs.
    pub(super) fn smallest(&mut self) -> Option<Candidate> {
        Some(Candidate::crafted(InputClass::Enumerated, self.crafting.as_mut()?.enumeration.next()?))
    }

    fn random(&mut self) -> Candidate {
        let (SearchBudget { seed, count, largest, .. }, has_shape) = (self.budget, self.crafting.is_some());
        let sample = match self.order {
            InputOrder::Scattered if self.sampled > 0 => {
                // Multiples of the golden ratio fill a range evenly, however few they are.
                let reach = 0.5 + 0.5 * (self.sampled as f64 / WIDENING as f64).min(1.0);
                let height = (self.sampled as f64 * 0.618_034).fract() * reach;
                seed.sample(self.sampled, (2.0 * 50f64.powf(height)).round() as u8)
            }
            _ => seed
                .ramped(self.sampled, count.map(|count| if has_shape { count.div_ceil(2) } else { count })),
        };
        let size = (sample.size - 1) % largest + 1;
        let is_mixed = has_shape && size > Sample::SMALLEST && sample.seed % 4 == 2;
        let sample = if is_mixed { Sample::mixed(sample.seed, size) } else { Sample { size, ..sample } };
        self.sampled += 1;
        Candidate {
            class: InputClass::Random(sample.size.ilog2(), has_shape && sample.is_bold()),
            sample,
            input: None,
        }
    }

    /// Keeps the lesson's input for varying, if it shows something that none did before.
    pub(super) fn learn(&mut self, Lesson { input, features, compared }: Lesson) {
        let Some(crafting) = &mut self.crafting else { return };
        let known = crafting.features.len();
        crafting.features.extend(features);
        if crafting.features.len() > known {
            crafting.keep(&input, compared);
        }
    }

    /// How far the smallest inputs have been handed out, all of them.
    pub(super) fn enumerated(&self) -> Option<Enumerated> {
        self.crafting.as_ref()?.enumeration.complete
    }

    /// Notes that an input of `class` went unchecked. That leaves a gap among all the smallest, so those end.
    pub(super) fn pass_over(&mut self, class: InputClass) {
        if let (InputClass::Enumerated, Some(crafting)) = (class, &mut self.crafting) {
            crafting.enumeration.stop();
        }
    }
}

/// Where there is no time for all the styles, the lowest go first.
pub(super) fn rank_of(style: Style) -> u8 {
    match style {
        Style::Random => 0,
        Style::Equal | Style::Path => 1,
        Style::Sorted | Style::Star | Style::ManyTests => 2,
        _ => 3,
    }
}

impl<'a> Crafting<'a> {
    fn new(
        task: &Task,
        shape: &'a ShapeSource,
        reference: Option<&Reference>,
        SearchBudget { seed, largest, .. }: SearchBudget,
        cancel: &Cancel,
    ) -> Self {
        let random = |sizes: [u8; 4]| {
            let samples = (0..24)
                .zip(sizes.into_iter().cycle())
                .map(|(index, size)| seed.sample(u64::MAX - index, size));
            samples.filter_map(|sample| Some(shape.generate(sample, cancel).ok()?.0))
        };
        let lengths = random([largest; 4]).filter_map(|input| Some(shape.draws(&input)?.len()));
        let most_values =
            if largest < Sample::LARGEST { lengths.max().unwrap_or(0).min(MOST_VALUES) } else { MOST_VALUES };
        let mut crafting = Self {
            shape,
            enumeration: Enumeration::new(&shape.generator, most_values),
            variations: Variations::new(task, shape, reference),
            parents: Vec::new(),
            examples: 0,
            most_values,
            features: HashSet::new(),
            tried: HashSet::new(),
        };
        for example in examples(&task.problem).unwrap_or_default() {
            crafting.keep(example.input.as_bytes(), Vec::new());
        }
        crafting.examples = crafting.parents.len();
        random([2, 5, 10, 20].map(|size| largest.min(size)))
            .take(8)
            .for_each(|input| crafting.keep(&input, Vec::new()));
        crafting
    }

    fn keep(&mut self, input: &[u8], compared: Vec<Compared>) {
        let has_room = self.parents.len() < MOST_KEPT && input.len() < 64 * MOST_VALUES;
        let draws = has_room.then(|| self.shape.draws(input)).flatten();
        let draws = draws.filter(|draws| (1..=self.most_values).contains(&draws.len()));
        self.parents.extend(draws.map(|draws| Parent { draws, compared }));
    }

    fn varied(&mut self, sample: Sample) -> Option<Vec<u8>> {
        let rng = &mut fastrand::Rng::with_seed(sample.seed.into());
        let count = Some(self.parents.len()).filter(|&count| count > 0)?;
        (0..TRIES).find_map(|_| {
            let among = match rng.u8(0..4) {
                // They have the structure that the problem is about, which random inputs may lack.
                0 if self.examples > 0 => 0..self.examples,
                // The latest finds lie nearest to what has not been reached.
                1 | 2 => count.saturating_sub(8)..count,
                _ => 0..count,
            };
            let Parent { draws, compared } = &self.parents[rng.usize(among)];
            let (input, draws) = self.variations.vary(draws, compared, rng)?;
            let fits = self.most_values == MOST_VALUES || draws.len() <= self.most_values;
            (fits && self.tried.insert(blake3::hash(&input))).then_some(input)
        })
    }
}
