//! One program on one case: from an execution to a verdict, with the evidence for it.

mod award;
mod batch;
mod classify;
mod confinement;
mod diagnose;
mod evidence;
mod exception;
mod feedback;
mod helpers;
mod included;
mod interactive;
mod keeper;
mod margin;
mod mismatch;
mod misread;
mod other_answers;
mod panic;
mod passes;
mod prepare;
mod protocol;
mod result;
mod sandbox;
mod transcript;
mod trial;
mod worker;

pub(crate) use diagnose::diagnose;
pub(crate) use evidence::{Detail, Evidence, Quote};
pub(crate) use helpers::Helpers;
pub(crate) use keeper::{Keeper, Shelf};
pub(crate) use other_answers::other_answer_path;
pub(crate) use prepare::{build, build_needed};
pub(crate) use result::{CaseResult, Finding, Note};
pub(crate) use sandbox::{OUTPUT_PATH, Sandbox};
pub(crate) use transcript::{Transcript, mark, utterance};
pub(crate) use trial::Trial;
pub(crate) use worker::Judge;
