//! The step `search`: many inputs, against the brute force if there is one, and on the checked build.

use std::path::Path;
use std::time::Duration;

use super::objection::Objection;
use super::{Checkup, Keeping};
use crate::base::{Error, Result, count, grouped, printable};
use crate::events::{
    CheckStep, Enumerated, Progress, StepReport, StepState, never_reached, unknown_in_words,
};
use crate::judge::CaseResult;
use crate::process::Invocation;
use crate::search::{
    Acceptable, Counterexample, InputSource, Instruments, Leniency, Reference, SearchBudget, SearchOutcome,
    SearchPrograms, SearchWorker, Tracer, shrink, stress,
};
use crate::shape::{Sample, Seed};
use crate::suite::{Prepared, both};

/// An input that takes this much longer than the cases is left to the step `time`.
const PATIENCE: Duration = Duration::from_millis(400);
/// A search that judged fewer outputs than this gets no tick.
const FEWEST_ANSWERED: u64 = 50;
const UNLIKE_SAMPLES: &str =
    "it fails on nearly all guessed inputs of the samples' size, so the guess may have missed something";

/// What the last two steps work with.
#[derive(Clone, Copy)]
pub(super) struct SearchSetup<'a> {
    pub(super) prepared: &'a Prepared,
    pub(super) source: &'a InputSource,
    /// Unless an overflow is known to be meant.
    pub(super) checked: Option<&'a Invocation>,
    /// What the quickest case took.
    pub(super) start_up: Duration,
    pub(super) seed: Seed,
    pub(super) count: Option<u64>,
    pub(super) keeping: Keeping,
}

/// What the search passes on to the step `time`.
pub(super) struct SearchFindings {
    pub(super) slow: Vec<Vec<u8>>,
    pub(super) reference: Option<Reference>,
    /// Whether it has told of an overflow.
    pub(super) overflows: bool,
    /// Why the guess seems to be wrong, if it does.
    pub(super) guess_doubt: Option<String>,
}

impl Checkup<'_> {
    pub(super) fn tell_no_inputs(&self, step: CheckStep, why: Option<&Error>) {
        let remarks = why.into_iter().flat_map(|why| self.lines_of(why));
        self.tell(StepReport::new(step, StepState::Unknown, "no inputs could be made").remarking(remarks));
    }

    fn lines_of(&self, error: &Error) -> Vec<String> {
        error.clone().relative_to(&self.problem.project.root).to_string().lines().map(str::to_owned).collect()
    }

    /// `time` is asked once all is built.
    pub(super) fn search(
        &self,
        inputs: SearchSetup<'_>,
        reference: Option<&Path>,
        time: impl Fn() -> Duration,
    ) -> Result<SearchFindings> {
        let (&Self { problem, resources, .. }, SearchSetup { prepared, source, checked, start_up, seed, .. }) =
            (self, inputs);
        resources.progress(Progress::Compiling);
        let patience = time() / 3;
        let is_excused = &|result: &CaseResult| self.doubts.latitude.about(result).is_some();
        let (reference, tracer) = both(
            || {
                reference
                    .map(|path| {
                        Reference::vetted_except(
                            problem,
                            &prepared.helpers,
                            path,
                            patience,
                            is_excused,
                            resources,
                        )
                    })
                    .transpose()
            },
            || source.shape().map_or(Ok(None), |_| Tracer::build(problem, &self.solution.path, resources)),
        );
        resources.cancel.check()?;
        let (unfit, reference, tracer) =
            (reference.as_ref().err().cloned(), reference.unwrap_or_default(), tracer?);
        let programs = &SearchPrograms { source, reference: reference.as_ref(), helpers: &prepared.helpers };
        let is_sure =
            &|input: &[u8], result: &CaseResult| self.doubts.about(source.shape(), input, result).is_none();
        let is_promising = &|input: &[u8]| self.doubts.is_promising(source.shape(), input);
        let leniency = Some(Leniency { patience: PATIENCE + 3 * start_up, is_sure, is_promising });
        let instruments = Instruments { tracer: tracer.as_ref(), checked, leniency };
        let budget = SearchBudget {
            seed,
            count: inputs.count,
            time: inputs.count.is_none().then(&time),
            largest: Sample::LARGEST,
        };
        let SearchOutcome { tally, found, harmless, slow, helper_failure } =
            stress(prepared, programs, instruments, budget, resources)?;
        resources.cancel.check()?;
        let overflows = harmless.is_some() || found.as_ref().is_some_and(|found| found.needs_checks);
        if let Some(found) = found {
            let guess_doubt = self.tell_found(inputs, programs, found, is_sure, time() / 2)?;
            return Ok(SearchFindings { slow, reference, overflows, guess_doubt });
        }

        // Within bounds that were made up, there is no "all".
        let all = tally
            .enumerated
            .filter(|all| !all.is_everything() || source.unknown_bounds().is_empty())
            .map(|all| format!("among them {all}"));
        let tried = if tally.answered > 0 { tally.answered } else { tally.passed };
        let gave_out = tally.answered > 0 && (tally.unanswered_from.is_some() || tally.bold_unanswered);
        let reach = match (gave_out, tally.bold_unanswered) {
            (false, _) => String::new(),
            (true, false) => format!(" of up to {}", count(tally.most_answered_tokens, "token")),
            (true, true) => {
                format!(" of small values and up to {}", count(tally.most_answered_tokens, "token"))
            }
        };
        let inputs = format!("{} input{}{reach}", grouped(tried), if tried == 1 { "" } else { "s" });
        let name = |reference: &Reference| {
            printable(&reference.source.file_name().unwrap_or_default().to_string_lossy())
        };
        let (message, unchecked) = match &reference {
            Some(reference) if tally.answered > 0 => {
                (format!("agrees with {} on {inputs}", name(reference)), None)
            }
            _ if tally.answered > 0 => (format!("accepted on {inputs}"), None),
            _ if unfit.is_some() || reference.is_some() || helper_failure.is_some() => {
                (format!("no crash in {inputs}"), Some("answers are unchecked"))
            }
            _ => (format!("no crash in {inputs}"), Some("with no brute force, answers are unchecked")),
        };
        let start_brute = (unchecked.is_some() && unfit.is_none() && reference.is_none())
            .then(|| format!("`{}` starts one", printable(&problem.command_to_start("brute"))));
        let is_thin = unchecked.is_none()
            && tally.answered < FEWEST_ANSWERED
            && !tally.enumerated.is_some_and(Enumerated::is_everything);
        let doubts = [
            unchecked.map(str::to_owned),
            (reference.iter().find_map(|own| own.differs_on.as_deref()))
                .map(|case| format!("the brute force differs on {}", printable(case))),
            helper_failure
                .is_some()
                .then(|| format!("{} could not be judged", count(tally.unusable, "input"))),
            harmless.is_some().then(|| "it overflows, though its output stays right".to_owned()),
            (gave_out && tally.bold_unanswered)
                .then(|| "the brute force is too slow for large values".to_owned()),
            is_thin.then(|| {
                format!("a {} would try more", budget.count.map_or("longer --time", |_| "higher --count"))
            }),
            unknown_in_words(&source.unknown_bounds()),
        ];
        let too_slow = (gave_out && !tally.bold_unanswered)
            .then(|| "the brute force is too slow for larger ones, so only crashes counted there".to_owned());
        let unreached = tracer.and_then(|tracer| never_reached(&tracer.unreached_lines(&self.solution.path)));
        let errors = unfit.iter().chain(&helper_failure).flat_map(|error| self.lines_of(error));
        let report = StepReport::unless(CheckStep::Search, message, doubts.into_iter().flatten());
        self.tell(
            report
                .remarking(all)
                .remarking(unreached)
                .remarking(too_slow)
                .remarking(errors)
                .remarking(start_brute),
        );
        harmless.iter().for_each(|cause| self.point_at(CheckStep::Search, cause));
        Ok(SearchFindings { slow, reference, overflows, guess_doubt: None })
    }

    /// Gives the doubt about the guess as a whole, if the failure raises one.
    fn tell_found(
        &self,
        inputs: SearchSetup<'_>,
        programs: &SearchPrograms<'_>,
        found: Counterexample,
        is_sure: Acceptable<'_>,
        time: Duration,
    ) -> Result<Option<String>> {
        let (SearchSetup { prepared, source, checked, seed, keeping, .. }, needs_checks) =
            (inputs, found.needs_checks);
        let program = checked.filter(|_| needs_checks).unwrap_or(&prepared.program.invocation);
        // What is beyond doubt must stay so.
        let acceptable = is_sure(&found.texts()?.0, &found.result).then_some(is_sure);
        let mut worker = SearchWorker::new(self.problem, programs, self.resources)?;
        let is_unvouched = acceptable.is_some()
            && source.shape().is_some_and(|shape| self.doubts.may_miss_rules(self.problem, shape));
        let is_unlike =
            is_unvouched && worker.fails_unlike_cases(program, found.result.verdict(), seed, time)?;
        let guess_doubt = is_unlike.then(|| UNLIKE_SAMPLES.to_owned());
        let (best, _) = shrink(worker, program, found, acceptable, time);
        let (input, answer) = best.texts()?;
        let (answer, result) = (answer.zip(best.answerer), best.result);
        let verdict =
            if needs_checks { "with overflow checks, RE".to_owned() } else { result.verdict().to_string() };
        let leak = if best.leaks { ", whose tests each pass by themselves" } else { "" };
        let what = format!("{verdict} on an input of {}{leak}", count(best.weight.tokens, "token"));
        let doubt = guess_doubt.clone().or_else(|| self.doubts.about(source.shape(), &input, &result));
        let objection = Objection { input, answer, result, doubt, is_certain: !source.is_guess() };
        self.object(CheckStep::Search, what, objection, keeping).map(|()| guess_doubt)
    }
}
