//! Tells of an input that a solution fails on, and keeps it.

use std::path::PathBuf;

use super::{Checkup, Keeping};
use crate::base::{Result, printable};
use crate::events::{CheckStep, Event, Progress, StepReport, StepState};
use crate::judge::{CaseResult, Quote, cause_of};
use crate::search::{relocate, save};
use crate::suite::Resources;

pub(super) struct Objection {
    pub(super) input: Vec<u8>,
    /// With the program that gave it.
    pub(super) answer: Option<(Vec<u8>, PathBuf)>,
    pub(super) result: CaseResult,
    /// Why it may be no fault.
    pub(super) doubt: Option<String>,
    /// Whether the user has vouched for what made the input.
    pub(super) is_certain: bool,
}

impl Checkup<'_> {
    /// `what` is the verdict and the input, in words.
    pub(super) fn object(
        &self,
        step: CheckStep,
        what: String,
        objection: Objection,
        keeping: Keeping,
    ) -> Result<()> {
        let (&Self { problem, resources, .. }, Objection { input, answer, mut result, doubt, is_certain }) =
            (self, objection);
        let is_kept =
            keeping == Keeping::Everything || (keeping == Keeping::Certain && is_certain && doubt.is_none());
        let (answer, answerer) =
            answer.as_ref().map(|(answer, answerer)| (answer.as_slice(), answerer.as_path())).unzip();
        let saved = is_kept.then(|| {
            save(problem, "check", &input.as_slice(), answer.as_ref().map(|answer| answer as _), answerer)
        });
        let file = match &saved {
            Some(Ok(saved)) => Some(saved.case().input.clone()),
            _ => resources.texts.store(&format!("{}.in", step.name()), &input),
        };
        let state = if doubt.is_some() { StepState::Unknown } else { StepState::Failed };
        let settle = doubt.is_some().then(|| {
            format!(
                "`{}` writes the shape, for you to mend and confirm",
                printable(&problem.command("shape"))
            )
        });
        let keep = (saved.is_none() && doubt.is_none() && step != CheckStep::Repeat)
            .then(|| "`judge check` keeps it as a case with --save".to_owned());
        // A panic is told once, as the cause.
        let panic = result.clone().panic();
        let how = if panic.is_some() { "it panics" } else { result.finding.words() };
        let report = StepReport::new(step, state, format!("{what}: {how}"))
            .remarking(doubt)
            .remarking(settle.filter(|_| step != CheckStep::Repeat && !is_certain))
            .remarking(keep);
        self.tell(StepReport { input: file.clone(), ..report });
        relocate(&mut result, None);
        if let Some(evidence) = result.evidence.as_deref_mut().filter(|_| panic.is_some()) {
            let is_operand = |line: &String| line.starts_with("  left: ") || line.starts_with(" right: ");
            let first = evidence.stderr.first.drain(..).filter(is_operand).collect();
            evidence.stderr = Quote { first, ..Quote::default() };
        }
        resources.emit(Event::FailedOn { problem, result: &result });

        let Resources { builder, launchers, cancel, .. } = resources;
        let cause = match (panic, file) {
            (None, Some(file))
                if state == StepState::Failed
                    && step != CheckStep::Repeat
                    && (result.is_diagnosable() || result.is_too_slow()) =>
            {
                resources.progress(Progress::Diagnosing);
                let case = problem.cases.root.case(result.name.clone(), file, None);
                cause_of(&result, problem, &self.solution.path, &case, builder, launchers, cancel)?
            }
            (cause, _) => cause,
        };
        cause.iter().for_each(|cause| self.point_at(step, cause));
        saved.transpose()?.iter().for_each(|saved| resources.emit(Event::Saved { problem, saved }));
        Ok(())
    }
}
