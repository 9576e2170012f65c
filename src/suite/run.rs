//! Carries out a plan on worker threads, and reports results in the plan's order.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::event::{Progress, TestEvent};
use super::gate::Gate;
use super::outcome::{Outcome, ProblemOutcome, SolutionOutcome};
use super::plan::Plan;
use super::queue::{BuiltTask, Job, Position, Queue};
use super::resources::Resources;
use super::settle::{Builds, if_beyond_doubt};
use crate::base::{Cancel, Error, Result, contain_panic, escape, shell_word};
use crate::build::Built;
use crate::judge::{self, CaseResult, Detail, Helpers, Judge, TextKeeper, Trial};
use crate::model::{Status, Task, Verdict};
use crate::runs::Recorder;
use crate::shape::failing_test;

/// How often progress is reported. A run that is over sooner reports none.
const PULSE: Duration = Duration::from_millis(80);

type Finished = Result<(usize, SolutionOutcome)>;

struct Shared<'a> {
    tasks: &'a [&'a Task],
    resources: &'a Resources,
    cancel: Cancel,
    queue: Mutex<Queue<'a>>,
    /// Signalled when a build ends.
    built: Condvar,
    gate: Gate,
    keeper: TextKeeper<'a>,
    recorder: Recorder<'a>,
}

pub(crate) fn run(
    plan: &Plan,
    resources: &Resources,
    cancel: &Cancel,
    observe: &mut dyn FnMut(TestEvent<'_>),
) -> Result<Outcome> {
    let started = Instant::now();
    let tasks: Vec<&Task> = plan.tasks().collect();
    let shared = &Shared {
        tasks: &tasks,
        resources,
        cancel: cancel.child(),
        queue: Mutex::new(Queue::new(&tasks, plan.fail_fast)),
        built: Condvar::new(),
        gate: Gate::default(),
        keeper: TextKeeper::new(&resources.texts),
        recorder: Recorder::new(&resources.builder),
    };
    let outcome = std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; resources.jobs.get().min(shared.total_cases())] {
            scope.spawn(move || {
                if let Err(error) = contain_panic(|| shared.work(&sender)) {
                    let _ = sender.send(Err(error));
                }
            });
        }
        let outcome = shared.collect(plan, &receiver, observe);
        shared.cancel.cancel();
        outcome
    })?;
    Ok(Outcome { elapsed: started.elapsed(), ..outcome })
}

impl<'a> Shared<'a> {
    fn queue(&self) -> MutexGuard<'_, Queue<'a>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn total_cases(&self) -> usize {
        self.tasks.iter().map(|task| task.cases.len()).sum()
    }

    fn collect(
        &self,
        plan: &Plan,
        receiver: &Receiver<Finished>,
        observe: &mut dyn FnMut(TestEvent<'_>),
    ) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        let mut early: BTreeMap<usize, SolutionOutcome> = BTreeMap::new();
        let (mut next, mut stopped) = (0, false);
        let mut last_pulse = Instant::now();
        for planned in &plan.problems {
            if let Some(error) = &planned.error {
                observe(TestEvent::Broken { id: &planned.id, error });
            }
            let mut solutions = Vec::new();
            while solutions.len() < planned.tasks.len() && !stopped {
                if let Some(mut solution) = early.remove(&next) {
                    locate_test(&mut solution);
                    solution.run_standing = self.recorder.finish(next, &solution.task, &solution.cases)?;
                    stopped = plan.fail_fast && solution.status() != Status::Passed;
                    let is_last = stopped || next + 1 == self.tasks.len();
                    let cause_follows = is_last && solution.to_diagnose().is_some();
                    observe(TestEvent::Judged { solution: &solution, cause_follows });
                    solutions.push(solution);
                    next += 1;
                    continue;
                }
                match receiver.recv_timeout(PULSE.saturating_sub(last_pulse.elapsed())) {
                    Ok(finished) => early.extend([finished?]),
                    Err(RecvTimeoutError::Timeout) => {
                        observe(TestEvent::Progress(self.progress()));
                        last_pulse = Instant::now();
                    }
                    Err(RecvTimeoutError::Disconnected) => return Err(Error::interrupted()),
                }
            }
            if planned.error.is_some() || !solutions.is_empty() {
                let (id, error) = (planned.id.clone(), planned.error.clone());
                outcome.problems.push(ProblemOutcome { id, error, solutions });
            }
        }
        outcome.not_run = self.tasks.len() - next;
        Ok(outcome)
    }

    fn progress(&self) -> Progress<'a> {
        let queue = self.queue();
        let case_at = |(Position { task, case }, verdict): (Position, Verdict)| {
            Some((&self.tasks[task].cases[case?], verdict))
        };
        Progress {
            done: queue.cases_done,
            total: self.total_cases(),
            building: queue.building().map(|task| self.tasks[task]),
            first_failure: queue.first_failure.and_then(case_at),
        }
    }

    fn next_job(&self) -> Result<Option<(Job, Cancel)>> {
        let mut queue = self.queue();
        loop {
            self.cancel.check()?;
            let job = queue.take(&self.cancel);
            if job.is_some() || queue.building().is_none() {
                return Ok(job);
            }
            (queue, _) = self.built.wait_timeout(queue, Cancel::POLL).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn work(&self, finished: &Sender<Finished>) -> Result<()> {
        let mut judge = Judge::new(&self.resources.launcher)?;
        while let Some((job, cancel)) = self.next_job()? {
            let position = job.position();
            let outcome = match job {
                Job::Build { task } => {
                    let (built, _) = self.gate.together(|| self.build(task, &cancel));
                    let mut queue = self.queue();
                    self.built.notify_all();
                    if queue.release(position) { queue.built(task, built?) } else { None }
                }
                Job::Case { task, case, built_task } => {
                    judge.detail = if self.tasks[task].in_full { Detail::Full } else { Detail::Brief };
                    let result = self.judge(&mut judge, task, case, &built_task, &cancel);
                    let result = result.map(|result| self.with_whole_texts(position, result));
                    result.iter().for_each(|result| self.recorder.keep(task, result));
                    let mut queue = self.queue();
                    if queue.release(position) { queue.judged(task, case, result?) } else { None }
                }
            };
            if let Some(outcome) = outcome {
                let _ = finished.send(Ok((position.task, outcome)));
            }
        }
        Ok(())
    }

    /// Keeps whole what the result cuts short, unless the report is not going to show it.
    fn with_whole_texts(&self, position: Position, mut result: CaseResult) -> CaseResult {
        let task = self.tasks[position.task];
        let is_unexpected =
            || task.named || !task.solution.expectation.allows(&result.name, result.verdict());
        let follows_failure = || {
            self.queue()
                .first_failure
                .is_some_and(|(first, _)| first.task == position.task && first < position)
        };
        if result.evidence.is_some() && (task.in_full || (is_unexpected() && !follows_failure())) {
            self.keeper.keep(&mut result);
        }
        result
    }

    fn build(&self, index: usize, cancel: &Cancel) -> Result<Built<BuiltTask>> {
        let (task, builder) = (self.tasks[index], &self.resources.builder);
        let roles = if task.validates { Helpers::WHOLE } else { Helpers::JUDGING };
        let program = judge::build(&task.problem, &task.program(), builder, cancel)?;
        let draft = program.is_ok().then(|| self.recorder.draft(task));
        let helpers = Helpers::build(&task.problem, roles, builder, cancel)?;
        draft.into_iter().for_each(|draft| self.recorder.begin(index, task, draft));
        Ok(program.map(|program| BuiltTask { builds: Builds::new(program), helpers }))
    }

    /// Judges a case, and once more with nothing else running if it may have timed out unfairly.
    /// After an earlier case has timed out the verdict stands anyway, so the wait is spared.
    fn judge(
        &self,
        judge: &mut Judge,
        task: usize,
        case: usize,
        built_task: &BuiltTask,
        cancel: &Cancel,
    ) -> Result<CaseResult> {
        let Task { problem, cases, .. } = self.tasks[task];
        let BuiltTask { builds, helpers } = built_task;
        let (refusal, _) = self.gate.together(|| judge.validate(problem, helpers, &cases[case], cancel));
        if let Some(refusal) = refusal? {
            return Ok(CaseResult::unrun(&cases[case], refusal));
        }
        let trial = Trial { problem, helpers, solution: &builds.first.invocation };
        if builds.exact().is_none()
            && let Some(result) =
                self.gate.together(|| if_beyond_doubt(judge, trial, &cases[case], cancel)).0?
        {
            return Ok(result);
        }
        let build_exact =
            || self.gate.together(|| builds.build_exact(self.tasks[task], &self.resources.builder, cancel)).0;
        let trial = Trial { solution: &builds.exact().map_or_else(build_exact, Ok)?.invocation, ..trial };
        let mut once = || judge.judge(trial, &cases[case], cancel);
        let (result, had_company) = self.gate.together(&mut once);
        let result = result?;
        let settled = || self.queue().timed_out_before(task, case);
        if !result.is_doubtful(had_company) || settled() {
            return Ok(result);
        }
        self.gate.alone(case, || {
            let result = if settled() { result } else { once()? };
            if result.verdict() == Verdict::TimeLimit {
                self.queue().confirm_timeout(task, case);
            }
            Ok(result)
        })
    }
}

/// Adds the test to the failure that a report leads with, where it can be told.
fn locate_test(outcome: &mut SolutionOutcome) {
    let Some(index) = outcome.leading_failure().filter(|_| outcome.is_noteworthy()) else { return };
    let (task, result) = (&outcome.task, &mut outcome.cases[index]);
    let (problem, finding) = (&task.problem, &mut result.finding);
    let Some(case) = task.cases.iter().find(|case| case.name == result.name) else { return };
    let Some(mut remarks) = finding.difference.as_ref().and_then(|own| failing_test(problem, case, own))
    else {
        return;
    };
    let attempt = (!task.solution.is_main).then(|| task.solution.path.file_stem()).flatten();
    let options = attempt
        .map(|name| format!(" --solution {}", shell_word(&name.to_string_lossy())))
        .unwrap_or_default();
    let command = problem.command_with("shrink", &format!("{options} --case {}", shell_word(&case.name)));
    remarks.push(format!("`{}` cuts it out", escape(command.as_bytes())));
    finding.remarks.extend(remarks);
}
