//! What happens while inputs are generated and tried.

use std::path::Path;

use super::sample::{Sample, Seed};
use super::stress::Tally;
use super::worker::Counterexample;
use crate::judge::CaseResult;
use crate::model::{Case, Problem};
use crate::suite::TestObserver;
use crate::workspace::Saved;

pub(crate) enum SearchEvent<'a> {
    Started {
        problem: &'a Problem,
        reference: Option<&'a Path>,
        seed: Seed,
    },
    Progress(Tally),
    Passed {
        problem: &'a Problem,
        reference: Option<&'a Path>,
        tally: Tally,
    },
    Found(Tally, &'a Counterexample),
    Shrinking(&'a Counterexample),
    Shrunk {
        best: &'a Counterexample,
        finished: bool,
    },
    Saved(&'a Problem, &'a Saved),
    /// A counterexample that could not be saved, with the start of its input.
    Unsaved(&'a CaseResult, &'a str),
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

pub(crate) trait SearchObserver: TestObserver {
    fn on_search(&mut self, event: SearchEvent<'_>);
}
