//! What happens while inputs are generated and tried.

use std::path::Path;
use std::time::{Duration, Instant};

use super::stress::SearchTally;
use super::worker::Counterexample;
use crate::judge::CaseResult;
use crate::model::{Case, Problem};
use crate::shape::{Sample, Seed, ShapeFile};
use crate::suite::TestObserver;
use crate::workspace::Saved;

/// The least time between two reports of the best input so far.
const PULSE: Duration = Duration::from_millis(100);

pub(crate) enum SearchEvent<'a> {
    Started {
        problem: &'a Problem,
        reference: Option<&'a Path>,
        seed: Seed,
    },
    Progress(SearchTally),
    Passed {
        problem: &'a Problem,
        reference: Option<&'a Path>,
        tally: SearchTally,
    },
    Found(SearchTally, &'a Counterexample),
    Shrinking(&'a Counterexample),
    Shrunk {
        best: &'a Counterexample,
        finished: bool,
    },
    Saved(&'a Problem, &'a Saved),
    /// A counterexample that could not be saved, with the start of its input.
    Unsaved(&'a CaseResult, &'a str),
    /// A contest's `gen` has been run on these seeds.
    Seeded {
        added: u32,
        seeds: std::ops::RangeInclusive<u64>,
    },
    Generating {
        done: u32,
        wanted: u32,
    },
    Generated(&'a Case, Sample),
    /// The generator made only duplicates for the rest.
    FellShort {
        added: u32,
        wanted: u32,
    },
}

/// What a shape, or a guess at one, adds to a search.
pub(crate) enum ShapeEvent<'a> {
    /// The inputs come from this shape, which nobody has confirmed.
    Guessed(&'a ShapeFile),
    /// A helper failed on this many of a guess's inputs, so they were passed over.
    Unusable(u64),
    /// A failure on an input that a guess made, and that nobody asked to have saved.
    Withheld(&'a CaseResult, Seed),
    NothingToShrink(&'a Case),
    ShrinkingCase(&'a Case, &'a CaseResult),
    /// These tests of an input's many, counted from 0, still fail.
    Cut {
        kept: &'a [usize],
        of: usize,
    },
    /// Each test of the failing input passes by itself.
    Leaks,
    /// A case's values were lowered within bounds that are only guessed.
    ValuesGuessed,
    /// A case's answer was split among tests that are only guessed.
    AnswerGuessed,
}

pub(crate) trait ShapeObserver {
    fn on_shape(&mut self, event: ShapeEvent<'_>);
}

pub(crate) trait SearchObserver: TestObserver + ShapeObserver {
    fn on_search(&mut self, event: SearchEvent<'_>);
}

/// Tells of the best input so far, now and then.
pub(super) fn pulsed(observer: &mut dyn SearchObserver) -> impl FnMut(&Counterexample) {
    let mut last_told: Option<Instant> = None;
    move |best| {
        if last_told.is_none_or(|last| last.elapsed() > PULSE) {
            last_told = Some(Instant::now());
            observer.on_search(SearchEvent::Shrinking(best));
        }
    }
}

/// Tells what shrinking came to.
pub(super) fn tell_shrunk(best: &Counterexample, finished: bool, observer: &mut dyn SearchObserver) {
    observer.on_search(SearchEvent::Shrunk { best, finished });
    if best.leaks {
        observer.on_shape(ShapeEvent::Leaks);
    }
}
