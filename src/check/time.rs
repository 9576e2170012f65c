//! The step `time`: the worst input at the true bounds, for time, memory and stack.

use std::time::{Duration, Instant};

use super::objection::Objection;
use super::search::{SearchFindings, SearchSetup};
use super::{Checkup, Keeping};
use crate::base::{Result, show_duration};
use crate::events::{CheckStep, StepReport, StepState};
use crate::judge::Note;
use crate::model::Verdict;
use crate::search::{InputSource, Measured, ScalePlan, SearchPrograms, SearchWorker, SecondOpinion, scale};
use crate::suite::Prepared;

impl Checkup<'_> {
    /// A failure beyond an unknown bound proves nothing, so the bounds that are known are tried first, by themselves.
    fn measure(&self, prepared: &Prepared, source: &InputSource, plan: ScalePlan<'_>) -> Result<Measured> {
        let run = |source, plan| {
            let measured = scale(prepared, source, plan, self.resources)?;
            measured.ended.clone().map(|()| measured)
        };
        let (started, shape) = (Instant::now(), source.shape().filter(|shape| shape.has_unknown_size()));
        let sure = shape
            .and_then(|shape| shape.within_sure_bounds(self.problem))
            .map(|sure| InputSource::Shape(Box::new(sure)));
        if let Some(sure) = &sure {
            match run(sure, ScalePlan { stretches: false, suspects: &[], time: plan.time / 2, ..plan }) {
                Ok(measured) if measured.has_failed() => return Ok(measured),
                _ => self.resources.cancel.check()?,
            }
        }
        run(
            source,
            ScalePlan { time: plan.time.saturating_sub(started.elapsed()).max(plan.time / 4), ..plan },
        )
    }

    /// It takes about `time`, and waits no longer than `longest_run` for one run.
    pub(super) fn time(
        &self,
        inputs: SearchSetup<'_>,
        findings: SearchFindings,
        time: Duration,
        longest_run: Duration,
    ) -> Result<()> {
        let (SearchSetup { prepared, source, checked, seed, keeping, .. }, limits) =
            (inputs, &self.problem.limits);
        // An overflow that the search has told of would only be told again.
        let checked = checked.filter(|_| !findings.overflows);
        let plan = ScalePlan {
            checked,
            suspects: &findings.slow,
            charts: false,
            stretches: true,
            seed,
            time,
            longest_run,
        };
        let measured = match self.measure(prepared, source, plan) {
            Err(error) if !error.is_interrupted() => {
                self.tell_no_inputs(CheckStep::Time, Some(&error));
                return Ok(());
            }
            measured => measured?,
        };
        let scaling = &measured.scaling;
        let Some((run, described)) = scaling.worst_run() else {
            self.tell(StepReport::new(
                CheckStep::Time,
                StepState::Unknown,
                "the validator refuses every large input that was made",
            ));
            return Ok(());
        };
        let reach = scaling.reach_in_words(&plan.capped(*limits));
        let failure = match (&run.failure, &scaling.panic) {
            (Some(failure), _) => Some((failure, format!("{} at {described}", failure.verdict()))),
            (None, Some(panic)) => Some((
                &panic.result,
                format!("with overflow checks, RE at {}", scaling.axis.input(panic.size, panic.input.style)),
            )),
            (None, None) => None,
        };
        let Some(((result, message), input)) = failure.zip(measured.worst) else {
            let memory = scaling.most_memory();
            let used = format!(
                "{} of {} at {described}; {memory} of {} at most",
                show_duration(run.cost.cpu),
                show_duration(limits.time),
                limits.memory
            );
            let near = Note::of_cost(run.cost.cpu, memory, limits).map(|near| near.describe().to_owned());
            self.tell(match reach {
                Some(reach) => StepReport::new(CheckStep::Time, StepState::Unknown, reach).remarking([used]),
                None => StepReport::unless(CheckStep::Time, used, near.chain(scaling.gaps_in_words())),
            });
            return Ok(());
        };
        if result.verdict() == Verdict::TimeLimit && longest_run < limits.time {
            let stopped = format!(
                "stopped after {} of its {} at {described}; a longer --time would wait for it",
                show_duration(longest_run),
                show_duration(limits.time)
            );
            self.tell(StepReport::new(CheckStep::Time, StepState::Unknown, stopped).remarking(reach));
            return Ok(());
        }
        let mut doubt = findings.guess_doubt.or_else(|| self.doubts.about(source.shape(), &input, result));
        if doubt.is_none() && result.verdict() == Verdict::RuntimeError {
            let programs = &SearchPrograms {
                source,
                reference: findings.reference.as_ref(),
                helpers: &prepared.helpers,
            };
            let worker = &mut SearchWorker::new(self.problem, programs, self.resources)?;
            doubt = match worker.second_opinion(&input, &prepared.program.invocation)? {
                SecondOpinion::Crashes => Some("the brute force crashes on it too".to_owned()),
                SecondOpinion::Agrees => {
                    Some("the site's build gives the right output all the same".to_owned())
                }
                SecondOpinion::None => None,
            };
        }
        if let Some(reach) = reach.filter(|_| doubt.is_some() && result.ran_out() && scaling.sought.is_none())
        {
            self.tell(StepReport::new(CheckStep::Time, StepState::Unknown, reach));
            return Ok(());
        }
        let objection =
            Objection { input, answer: None, result: result.clone(), doubt, is_certain: !source.is_guess() };
        // An input this large is saved only when that is asked for.
        self.object(
            CheckStep::Time,
            message,
            objection,
            if keeping == Keeping::Certain { Keeping::Nothing } else { keeping },
        )
    }
}
