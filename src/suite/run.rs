//! Carries out a plan on worker threads. Cases are told as they end, and solutions in the plan's order.

use std::collections::BTreeMap;
use std::time::Instant;

use parking_lot::{Condvar, Mutex};

use super::plan::Plan;
use super::policy::Recheck;
use super::prepared::Prepared;
use super::queue::{Position, Queue, QueuedJob};
use super::resources::Resources;
use crate::base::{Cancel, Result, escape, shell_word};
use crate::build::Built;
use crate::events::{CasesDone, Event, Outcome, ProblemOutcome, Progress, SolutionOutcome};
use crate::judge::{CaseResult, Detail, Judge, TextKeeper};
use crate::model::{Status, Task, Verdict};
use crate::runs::Recorder;
use crate::shape::failing_test;

struct PlanRun<'a> {
    plan: &'a Plan,
    tasks: &'a [&'a Task],
    resources: &'a Resources<'a>,
    queue: Mutex<Queue<'a>>,
    /// Signalled when a build ends.
    built: Condvar,
    told: Mutex<ToldSoFar>,
    keeper: TextKeeper<'a>,
    recorder: Recorder<'a>,
}

/// How far the plan has been told.
#[derive(Default)]
struct ToldSoFar {
    /// One for each problem that has been reached.
    problems: Vec<ProblemOutcome>,
    solutions: usize,
    /// Finished ahead of their turn, by their place in the plan.
    waiting: BTreeMap<usize, SolutionOutcome>,
    stopped: bool,
}

pub(crate) fn run(plan: &Plan, resources: &Resources<'_>) -> Result<Outcome> {
    let started = Instant::now();
    let tasks: Vec<&Task> = plan.tasks().collect();
    let run = PlanRun {
        plan,
        tasks: &tasks,
        resources,
        queue: Mutex::new(Queue::new(&tasks, plan.fail_fast)),
        built: Condvar::new(),
        told: Mutex::default(),
        keeper: TextKeeper::new(&resources.texts),
        recorder: Recorder::new(&resources.builder),
    };
    run.tell(None)?;
    let pulse = || resources.progress(Progress::Judging(run.progress()));
    resources.on_workers(run.total_cases().max(tasks.len()), |own| run.work(own), pulse)?;
    let ToldSoFar { mut problems, solutions, .. } = run.told.into_inner();
    problems.retain(|problem| problem.error.is_some() || !problem.solutions.is_empty());
    Ok(Outcome {
        problems,
        notes: plan.notes.clone(),
        not_run: tasks.len() - solutions,
        elapsed: started.elapsed(),
        shard: None,
    })
}

impl<'a> PlanRun<'a> {
    fn total_cases(&self) -> usize {
        self.tasks.iter().map(|task| task.cases.len()).sum()
    }

    /// Takes in a solution that has `finished`, and tells all that is due by now.
    fn tell(&self, finished: Option<(usize, SolutionOutcome)>) -> Result<()> {
        let told = &mut *self.told.lock();
        told.waiting.extend(finished);
        loop {
            let reached = told.problems.len();
            let lacks_some = |problem: &&mut ProblemOutcome| {
                !told.stopped && problem.solutions.len() < self.plan.problems[reached - 1].tasks.len()
            };
            if let Some(problem) = told.problems.last_mut().filter(lacks_some) {
                let Some(mut outcome) = told.waiting.remove(&told.solutions) else { return Ok(()) };
                locate_test(&mut outcome);
                outcome.run_standing = self.recorder.finish(told.solutions, &outcome.task, &outcome.cases)?;
                told.stopped = self.plan.fail_fast && outcome.status() != Status::Passed;
                told.solutions += 1;
                let is_last = told.stopped || told.solutions == self.tasks.len();
                let cause_follows = self.plan.diagnoses && is_last && outcome.to_diagnose().is_some();
                self.resources.emit(Event::Solution { outcome: &outcome, cause_follows });
                problem.solutions.push(outcome);
            } else if let Some(planned) = self.plan.problems.get(reached) {
                planned
                    .error
                    .iter()
                    .for_each(|error| self.resources.emit(Event::Broken { problem: &planned.id, error }));
                let (id, error) = (planned.id.clone(), planned.error.clone());
                told.problems.push(ProblemOutcome { id, error, solutions: Vec::new() });
            } else {
                return Ok(());
            }
        }
    }

    fn progress(&self) -> CasesDone<'a> {
        let queue = self.queue.lock();
        let case_at = |(Position { task, case }, verdict): (Position, Verdict)| {
            Some((&self.tasks[task].cases[case?], verdict))
        };
        CasesDone {
            done: queue.cases_done,
            total: self.total_cases(),
            building: queue.building().map(|task| self.tasks[task]),
            first_failure: queue.first_failure.and_then(case_at),
        }
    }

    fn next_job(&self, cancel: &Cancel) -> Result<Option<(QueuedJob, Cancel)>> {
        let mut queue = self.queue.lock();
        loop {
            cancel.check()?;
            let job = queue.take(cancel);
            if job.is_some() || queue.building().is_none() {
                return Ok(job);
            }
            self.built.wait_for(&mut queue, Cancel::POLL);
        }
    }

    fn work(&self, resources: &Resources<'_>) -> Result<()> {
        let mut judge = Judge::new(&resources.launchers)?;
        while let Some((job, cancel)) = self.next_job(&resources.cancel)? {
            let (position, resources) = (job.position(), &resources.until(cancel));
            let outcome = match job {
                QueuedJob::Build { task } => {
                    let built = self.build(task, resources);
                    let mut queue = self.queue.lock();
                    self.built.notify_all();
                    if queue.release(position) { queue.built(task, built?) } else { None }
                }
                QueuedJob::Case { task, case, prepared } => {
                    let result = self.judge(&mut judge, task, case, &prepared, resources);
                    let result = result.map(|result| self.with_whole_texts(position, result));
                    if let Ok(result) = &result {
                        self.recorder.keep(task, result);
                        resources.emit(Event::Case { task: &prepared.task, result });
                    }
                    let mut queue = self.queue.lock();
                    if queue.release(position) { queue.judged(task, case, result?) } else { None }
                }
            };
            if let Some(outcome) = outcome {
                self.tell(Some((position.task, outcome)))?;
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
            self.queue
                .lock()
                .first_failure
                .is_some_and(|(first, _)| first.task == position.task && first < position)
        };
        if result.evidence.is_some() && (task.in_full || (is_unexpected() && !follows_failure())) {
            self.keeper.keep(&mut result);
        }
        result
    }

    fn build(&self, index: usize, resources: &Resources<'_>) -> Result<Built<Prepared>> {
        let (task, mut draft) = (self.tasks[index], None);
        let prepared = Prepared::build(task, resources, || draft = Some(self.recorder.draft(task)))?;
        draft.into_iter().for_each(|draft| self.recorder.begin(index, task, draft));
        Ok(prepared)
    }

    /// After an earlier case has timed out the verdict stands anyway, so the wait for a recheck is spared.
    fn judge(
        &self,
        judge: &mut Judge,
        task: usize,
        case: usize,
        prepared: &Prepared,
        resources: &Resources<'_>,
    ) -> Result<CaseResult> {
        let recheck = Recheck {
            rank: case,
            is_wanted: &|_| !self.queue.lock().timed_out_before(task, case),
            hear: &|result| {
                if result.verdict() == Verdict::TimeLimit {
                    self.queue.lock().confirm_timeout(task, case);
                }
            },
        };
        judge.detail = if prepared.task.in_full { Detail::Full } else { Detail::Brief };
        prepared.judge(judge, &prepared.task.cases[case], recheck, resources)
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
