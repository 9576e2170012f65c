//! The step `cases`: the exact file on the problem's cases, and then a build that checks for overflow.

use std::sync::Arc;

use super::Checkup;
use crate::base::{Result, list_some, printable};
use crate::events::{CheckStep, Event, SolutionOutcome, StepReport, StepState};
use crate::judge::CaseResult;
use crate::model::{Case, Cause, Optimisation, Solution, Start, Status, Task, Verdict};
use crate::remote::submit::ANSWER_TIME;
use crate::search::Excuse;
use crate::suite::{Plan, Resources, carry_out, run};

pub(super) struct Tested {
    pub(super) status: Status,
    /// Unless it failed, or could not be judged.
    pub(super) passed: Option<SolutionOutcome>,
}

/// How the checked build does on the cases.
pub(super) enum Overflow {
    Absent,
    /// On the case of this name.
    Found(String, Cause),
    /// For this reason.
    Unchecked(&'static str),
}

/// A case without an answer says nothing against a solution, and nor does one that `is_excused`.
fn is_faultless(outcome: &SolutionOutcome, is_excused: Excuse<'_>) -> bool {
    let only_doubts = || {
        outcome.failures().next().is_some()
            && outcome.failures().all(|case| case.verdict() == Verdict::NoAnswer || is_excused(case))
    };
    outcome.status() == Status::Passed || only_doubts()
}

impl Checkup<'_> {
    pub(super) fn exact_task(&self, cases: impl Into<Arc<[Case]>>) -> Task {
        let mut problem = self.problem.clone();
        if problem.hands_in_answer() {
            // The site runs nothing, so the time that finding the answer may take is enough.
            problem.limits.time = problem.limits.time.max(ANSWER_TIME);
        }
        let task = Task::plain(&Arc::new(problem), Solution::main(self.exact.path.clone()), cases);
        Task { role: self.exact.program().role, partial: false, ..task }
    }

    pub(super) fn tell_of_bundle(&self) {
        if self.exact.path != self.solution.path {
            self.resources.emit(Event::FailedAsBundle { bundle: &self.exact.path, own: &self.solution.path });
        }
    }

    /// Tells of a failure. After a pass, [`Self::conclude_cases`] ends the step.
    pub(super) fn cases(&self, is_excused: Excuse<'_>) -> Result<Tested> {
        let problem = self.problem;
        let mut cases =
            match problem.cases().and_then(|cases| problem.check_rules(&cases).map(|()| cases.to_vec())) {
                Ok(cases) => cases,
                Err(error) => {
                    self.tell(StepReport::new(CheckStep::Cases, StepState::Unknown, "they cannot be read"));
                    self.resources.emit(Event::Broken {
                        problem: &problem.id,
                        error: &error.relative_to(&problem.project.root),
                    });
                    return Ok(Tested { status: Status::Broken, passed: None });
                }
            };
        cases.retain(|case| !problem.cases.is_skipped(case));
        if cases.is_empty() {
            let words = format!("it has no cases; add one with `{}`", printable(&problem.command("add")));
            self.tell(StepReport::new(CheckStep::Cases, StepState::Unknown, words));
            return Ok(Tested { status: Status::Broken, passed: None });
        }
        // The real question has no answer to compare with: finding it is the point, and is done once.
        if let Some(question) = problem.hands_in_answer().then(|| problem.question_case()).transpose()? {
            cases.retain(|case| case.name != question.name || case.answer.is_some());
        }
        let task = self.exact_task(cases);
        if task.cases.is_empty() {
            let passed = SolutionOutcome { task, compile_error: None, cases: Vec::new(), run_standing: None };
            return Ok(Tested { status: Status::Passed, passed: Some(passed) });
        }
        let only_failures = |event: Event<'_>| match event {
            Event::Summary(_) => {}
            Event::Solution { outcome, .. } if is_faultless(outcome, is_excused) => {}
            Event::Solution { outcome, .. } => {
                let state =
                    if outcome.standing() == Status::Failed { StepState::Failed } else { StepState::Unknown };
                self.tell(StepReport::new(CheckStep::Cases, state, passed_in_words(outcome)));
                self.resources.emit(event);
            }
            _ => self.resources.emit(event),
        };
        let plan = Plan { diagnoses: true, ..Plan::of(problem, vec![task]) };
        let outcome = carry_out(plan, &self.resources.telling(&only_failures))?;
        let status = outcome.status();
        let mut solutions = outcome.problems.into_iter().flat_map(|problem| problem.solutions);
        let passed = solutions.find(|own| is_faultless(own, is_excused));
        if passed.is_none() {
            self.tell_of_bundle();
        }
        Ok(Tested { status: if passed.is_some() { Status::Passed } else { status }, passed })
    }

    pub(super) fn overflow_on_cases(
        &self,
        passed: &SolutionOutcome,
        resources: &Resources<'_>,
    ) -> Result<Overflow> {
        if !self.has_checked_build(passed) {
            return Ok(Overflow::Absent);
        }
        let problem = &Arc::new(self.problem.with_limits(passed.task.problem.limits.for_checked_build()));
        let task =
            Task::plain(problem, Solution::main(self.solution.path.clone()), Arc::clone(&passed.task.cases));
        let task = Task { optimisation: Optimisation::Checked, start: Start::Forkable, ..task };
        let outcome = run(&Plan::of(problem, vec![task]), &resources.telling(&|_: Event<'_>| {}))?;
        let results = || outcome.solutions().flat_map(|solution| &solution.cases);
        Ok(
            match results()
                .find_map(|result| Some(Overflow::Found(result.name.clone(), result.clone().panic()?)))
            {
                Some(found) => found,
                None if results().next().is_none() => Overflow::Unchecked("that build does not compile"),
                None if results().any(CaseResult::ran_out) => {
                    Overflow::Unchecked("that build does not get through")
                }
                None => Overflow::Absent,
            },
        )
    }

    fn has_checked_build(&self, passed: &SolutionOutcome) -> bool {
        self.problem.project.languages.can_check(&self.solution.path) && !passed.cases.is_empty()
    }

    pub(super) fn conclude_cases(&self, passed: &SolutionOutcome, overflow: &Overflow) {
        let (mut message, mut doubts) = (passed_in_words(passed), Vec::new());
        match overflow {
            _ if passed.cases.is_empty() => {
                doubts.push("no case has an answer, so nothing was run".to_owned())
            }
            _ if !self.has_checked_build(passed) => {}
            Overflow::Unchecked(why) => doubts.push(format!("overflow was not looked for: {why}")),
            Overflow::Absent => message += ", with overflow checks too",
            Overflow::Found(case, _) => doubts.push(format!(
                "with overflow checks it stops on {}, though the site's build gets through",
                printable(case)
            )),
        }
        let (differing, unanswered): (Vec<_>, Vec<_>) =
            passed.failures().partition(|case| case.verdict() == Verdict::WrongAnswer);
        let excuse = differing.first().and_then(|&first| Some((first, self.doubts.latitude.about(first)?)));
        doubts
            .extend(excuse.map(|(case, why)| format!("it differs on {}, but {why}", printable(&case.name))));
        let unanswered = Vec::from_iter(unanswered.iter().map(|case| case.name.as_str()));
        if !unanswered.is_empty() {
            doubts.push(format!(
                "its output was not checked where there is no answer: {}",
                printable(&list_some(&unanswered, 6))
            ));
        }
        let skipped = Vec::from_iter(self.problem.cases.records.skipped.iter().map(String::as_str));
        if !skipped.is_empty() {
            doubts.push(format!(
                "it was not tested on the skipped cases: {}",
                printable(&list_some(&skipped, 6))
            ));
        }
        let noted =
            |case: &CaseResult| Some(format!("{}: {}", printable(&case.name), case.notes_in_words()?));
        doubts.extend(passed.cases.iter().find_map(noted));
        self.tell(StepReport::unless(CheckStep::Cases, message, doubts));
        if let Some((result, _)) = excuse {
            self.resources.emit(Event::FailedOn { problem: self.problem, result });
        }
        if let Overflow::Found(_, cause) = overflow {
            self.point_at(CheckStep::Cases, cause);
        }
    }
}

fn passed_in_words(outcome: &SolutionOutcome) -> String {
    format!("{} of {}", outcome.cases.len() - outcome.failures().count(), outcome.task.cases.len())
}
