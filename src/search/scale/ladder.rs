//! Makes inputs whose counts are an exact share of their maximum.
//!
//! A shape knows its counts. A testkit generator is asked: a place in it draws a count if the input is
//! longer when that place draws its highest value than when it draws its lowest.

use std::time::Duration;

use crate::base::{Cancel, Result};
use crate::events::Axis;
use crate::process::Invocation;
use crate::search::step::{Step, if_usable};
use crate::search::worker::SearchWorker;
use crate::shape::{Full, Sample, Seed, Style};

/// How many of a generator's places are examined, and at which SIZE.
const PLACES: usize = 12;
const PROBE_SIZE: u8 = 30;
/// A generator that draws until it is lucky may never end once it is steered.
const PATIENCE: Duration = Duration::from_secs(3);
/// For counts whose maximum is not known.
const HALVINGS: u8 = 20;
/// About a doubling, for a generator that scales to some hundred thousand.
const SIZE_STEP: u8 = 6;

enum Control {
    /// With the lowest value of the count on the axis, which halving does not go below.
    Shape { least: u64 },
    /// The places of a testkit generator that draw counts.
    Counts(Vec<usize>),
    /// The generator can only be told a SIZE.
    Size,
}

pub(super) struct Ladder {
    seed: u32,
    control: Control,
    pub(super) axis: Axis,
}

fn words(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    input.split(|byte| byte.is_ascii_whitespace() || b",[]".contains(byte)).filter(|word| !word.is_empty())
}

/// A number is one value, and so is each character of a string.
fn values(input: &[u8]) -> u64 {
    let is_number =
        |word: &[u8]| word.len() <= 20 && word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.'));
    words(input).map(|word| if is_number(word) { 1 } else { word.len() as u64 }).sum()
}

fn largest_number(input: &[u8]) -> u64 {
    words(input).filter_map(|word| str::from_utf8(word).ok()?.parse().ok()).max().unwrap_or_default()
}

fn steer(full: Full, counts: &[usize]) -> impl FnOnce(Invocation) -> Invocation {
    let counts: String = counts.iter().map(|place| format!(" {place}")).collect();
    move |generator| {
        generator.variable("TESTKIT_STEER", format!("{} {}{counts}", full.style.name(), full.halvings))
    }
}

/// Whether `step` went well, and soon enough.
fn in_time(cancel: &Cancel, step: impl FnOnce(&Cancel) -> Step<()>) -> Result<bool> {
    Ok(cancel.within(PATIENCE, |cancel| if_usable(step(&cancel)))?.flatten().is_some())
}

impl Ladder {
    pub(super) fn new(worker: &mut SearchWorker<'_>, seed: Seed, cancel: &Cancel) -> Result<Self> {
        let seed = seed.sample(0, Sample::LARGEST).seed;
        if let Some(shape) = worker.programs.source.shape() {
            let (axis, least) = match shape.generator.telling_count() {
                Some((name, span)) => {
                    (Axis::Count { name: name.to_owned(), top: *span.end() }, *span.start())
                }
                None => (Axis::Values, 1),
            };
            return Ok(Self { seed, control: Control::Shape { least }, axis });
        }
        let sample = Sample::new(seed, PROBE_SIZE);
        worker.generate(sample, cancel)?;
        // Only the place in question is pinned, so that the others have the same numbers both times.
        let mut ends = |place: usize| -> Result<Option<(Vec<u8>, Vec<u8>)>> {
            let mut pinned = |halvings| -> Result<_> {
                let steer = steer(Full { halvings, style: Style::Random }, std::slice::from_ref(&place));
                let made = in_time(cancel, |cancel| worker.generate_with(sample, steer, cancel))?;
                made.then(|| worker.input()).transpose()
            };
            Ok(pinned(u8::MAX)?.zip(pinned(0)?))
        };
        let (mut counts, mut numbers) = (Vec::new(), Vec::new());
        for place in 0..PLACES {
            let Some((low, high)) = ends(place)? else { continue };
            if values(&high) > values(&low) + values(&low) / 4 {
                counts.push(place);
            } else if largest_number(&high) > largest_number(&low) {
                numbers.push(place);
            }
        }
        let (control, axis) = match (counts.is_empty(), numbers.is_empty()) {
            (false, _) => (Control::Counts(counts), Axis::Values),
            (true, false) if values(&worker.input()?) <= PLACES as u64 => {
                (Control::Counts(numbers), Axis::Number)
            }
            (true, _) => (Control::Size, Axis::Values),
        };
        Ok(Self { seed, control, axis })
    }

    /// Whether the top rung has every count at its maximum.
    pub(super) fn is_exact(&self) -> bool {
        !matches!(self.control, Control::Size)
    }

    /// How often the counts are halved on the lowest rung.
    pub(super) fn depth(&self) -> u8 {
        match (&self.control, &self.axis) {
            (Control::Size, _) => (Sample::LARGEST - Sample::SMALLEST) / SIZE_STEP,
            (_, Axis::Count { top, .. }) => top.ilog2() as u8,
            (_, Axis::Values) => HALVINGS,
            (_, Axis::Number) => i64::MAX.ilog2() as u8,
        }
    }

    pub(super) fn styles(&self, worker: &SearchWorker<'_>) -> Vec<Style> {
        match self.control {
            Control::Counts(_) => Style::ALL.into_iter().filter(|style| !style.sets_counts()).collect(),
            Control::Shape { .. } | Control::Size => worker.programs.source.styles(),
        }
    }

    /// Makes the input of a rung the worker's own, and gives its size. None if the source has no such input.
    pub(super) fn make(
        &self,
        worker: &mut SearchWorker<'_>,
        full: Full,
        cancel: &Cancel,
    ) -> Result<Option<u64>> {
        let sample = Sample::full(self.seed, full);
        match &self.control {
            Control::Shape { .. } if worker.sample == sample => {}
            Control::Shape { .. } => worker.generate(sample, cancel)?,
            Control::Size => worker
                .generate(Sample::new(self.seed, Sample::LARGEST - full.halvings * SIZE_STEP), cancel)?,
            Control::Counts(counts) if full.style == Style::Random => {
                worker.generate_with(sample, steer(full, counts), cancel)?
            }
            Control::Counts(counts) => {
                if !in_time(cancel, |cancel| worker.generate_with(sample, steer(full, counts), cancel))? {
                    return Ok(None);
                }
            }
        }
        let size = match &self.axis {
            Axis::Count { top, .. } => top >> full.halvings >> worker.sample.shortfall(),
            Axis::Values => values(&worker.input()?),
            Axis::Number => largest_number(&worker.input()?),
        };
        Ok(Some(size.max(if let Control::Shape { least } = self.control { least } else { 1 })))
    }
}
