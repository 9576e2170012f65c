//! `judge stress`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::building::building;
use super::{Engine, Screen};
use crate::base::error::{Error, Result, relative};
use crate::base::text::{Data, one_line};
use crate::build::Purpose;
use crate::judge::diagnose;
use crate::model::{Problem, Role, Solution, Status};
use crate::report::{TextReport, stress as words};
use crate::search::{Bounds, Counterexample, Seed, StressPrograms, StressWorker, shrink, stress};
use crate::suite::{Resources, SolutionOutcome, Task};
use crate::workspace::author::{CaseWriter, NewCase, Saved};
use crate::workspace::{find_problem, find_solution, has_solution};

const SEARCH_TIME: Duration = Duration::from_secs(10);
const SHRINK_TIME: Duration = Duration::from_secs(20);

/// What [`Engine::stress`] should try, and for how long.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StressOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// Stress this file or attempt in place of the problem's own solution.
    pub solution: Option<PathBuf>,
    /// The attempt whose answers count. None means `brute`, if there is one.
    pub against: Option<PathBuf>,
    /// None means a fresh one.
    pub seed: Option<u64>,
    /// Stop after this many inputs.
    pub count: Option<u64>,
    /// Stop after this long. With neither this nor a count, that is ten seconds.
    pub time: Option<Duration>,
    /// Stop shrinking after this long. None means twenty seconds.
    pub shrink_time: Option<Duration>,
}

impl Engine {
    /// The source of the attempt that gives answers: the one named, or else `brute` if there is one.
    pub(super) fn reference(&self, problem: &Problem, name: Option<&Path>) -> Result<Option<PathBuf>> {
        let find =
            |name| find_solution(problem, Some(name), &self.settings.current).map(|solution| solution.path);
        match (name, problem.helper(Role::Interactor)) {
            (Some(_), Some(interactor)) => Err(Error::at(
                interactor,
                "the problem is interactive, so no attempt can give answers",
                "leave the attempt out",
            )),
            (Some(name), None) => find(name).map(Some),
            (None, None) if has_solution(problem, "brute")? => find(Path::new("brute")).map(Some),
            (None, _) => Ok(None),
        }
    }

    /// Looks for an input that the solution fails on, shrinks it, saves it as a case and explains it.
    pub fn stress(&self, options: &StressOptions, screen: &mut dyn Screen) -> Result<Status> {
        let (current, cancel) = (&self.settings.current, &self.settings.cancel);
        let problem = Arc::new(find_problem(options.problem.as_deref(), current)?);
        let solution = find_solution(&problem, options.solution.as_deref(), current)?;
        let reference = self.reference(&problem, options.against.as_deref())?;
        if reference.as_ref() == Some(&solution.path) {
            return Err(Error::at(
                &solution.path,
                "it cannot be checked against itself",
                "name another attempt with --against",
            ));
        }
        problem.needed_helper(Role::Generator)?;
        let resources = self.resources(screen)?;
        screen.progress("compiling");
        let mut text = TextReport::new(current, false);
        let built = building(&resources.builder, screen, || {
            resources.builder.build(&problem, &solution.path, Purpose::Judged, cancel)
        })?;
        let program = match built {
            Ok(program) => program,
            Err(error) if error.skipped => return Err(error.for_needed(&solution.path)),
            Err(error) => {
                let outcome = SolutionOutcome {
                    task: task(&problem, solution, Vec::new()),
                    compile_error: Some(error),
                    cases: Vec::new(),
                };
                screen.print(&text.solution(&outcome, false));
                return Ok(Status::Failed);
            }
        };
        let programs = building(&resources.builder, screen, || {
            StressPrograms::build(&problem, reference.as_deref(), &resources.builder, cancel)
        })?;

        let seed = options.seed.map_or_else(Seed::fresh, Seed);
        let bounds = Bounds {
            seed,
            count: options.count,
            time: options.time.or(options.count.is_none().then_some(SEARCH_TIME)),
        };
        screen.print(&words::start(&problem, reference.as_deref(), seed));
        let (tally, found) =
            stress(&problem, &programs, &program.invocation, bounds, &resources, cancel, &mut |tally| {
                screen.progress(&words::progress(tally))
            })?;
        let Some(found) = found else {
            if tally.passed > 0 {
                screen.print(&words::passed(&problem, tally, reference.is_some()));
            }
            return cancel.check().map(|()| Status::Passed);
        };
        screen.print(&words::found(tally, &found));

        let mut pulse = Pulse::default();
        let mut progress = |best: &Counterexample| pulse.beat(|| screen.progress(&words::shrinking(best)));
        let (best, finished) = match StressWorker::new(&problem, &programs, &resources.launcher) {
            Ok(worker) => shrink(
                worker,
                &program.invocation,
                found,
                options.shrink_time.unwrap_or(SHRINK_TIME),
                cancel,
                &mut progress,
            ),
            Err(_) => (found, false),
        };
        screen.print(&words::shrunk(&best, finished));
        self.present(&problem, solution, best, &resources, screen).map(|()| Status::Failed)
    }

    /// Saves a counterexample, and shows it as a test run would.
    fn present(
        &self,
        problem: &Arc<Problem>,
        solution: Solution,
        best: Counterexample,
        resources: &Resources,
        screen: &mut dyn Screen,
    ) -> Result<()> {
        let (current, cancel) = (&self.settings.current, &self.settings.cancel);
        let Counterexample { input, answer, mut result, .. } = best;
        let new = NewCase {
            name: None,
            prefix: "stress",
            input: &input,
            answer: answer.as_ref().map(|file| file as &dyn Data),
        };
        // Where a checker decides, the answer on file may rightly differ from the brute force's.
        let saved = CaseWriter::open(problem).and_then(|mut writer| {
            writer.add(&new).or_else(|error| {
                if problem.needs_no_answers() {
                    writer.add(&NewCase { answer: None, ..new })
                } else {
                    Err(error)
                }
            })
        });
        let saved = saved.inspect_err(|_| {
            screen.print(&words::unsaved(&result, &one_line(&input).unwrap_or_default()));
        })?;
        let (Saved::Added(case) | Saved::Answered(case) | Saved::Known(case)) = &saved;
        let answerless = case.answer.is_none() && !problem.needs_no_answers();
        screen.print(&words::saved(
            relative(&case.input, current),
            !matches!(saved, Saved::Added(_)),
            answerless,
        ));

        result.name.clone_from(&case.name);
        let diagnosable = result.is_diagnosable() && !cancel.is_cancelled();
        let mut outcome = SolutionOutcome {
            task: task(problem, solution, vec![case.clone()]),
            compile_error: None,
            cases: vec![result],
        };
        let mut text = TextReport::new(current, false);
        screen.print(&text.solution(&outcome, diagnosable));
        if diagnosable {
            screen.progress("looking for the cause");
            // The counterexample is safe by now, and nothing that goes wrong here takes that away.
            let cause = diagnose(
                problem,
                &outcome.task.solution.path,
                case,
                &resources.builder,
                &resources.launcher,
                cancel,
            );
            outcome.cases[0].cause = cause.ok().flatten();
            screen.print(&text.cause(&outcome.task, &outcome.cases[0]));
        }
        Ok(())
    }
}

/// Under stress a failure is a failure, whatever an attempt expects of the problem's cases.
fn task(problem: &Arc<Problem>, solution: Solution, cases: Vec<crate::model::Case>) -> Task {
    Task::plain(problem, solution.held_to_pass(), cases)
}

/// Lets something happen at most ten times a second.
#[derive(Default)]
struct Pulse(Option<std::time::Instant>);

impl Pulse {
    fn beat(&mut self, action: impl FnOnce()) {
        if self.0.is_none_or(|last| last.elapsed() > Duration::from_millis(100)) {
            self.0 = Some(std::time::Instant::now());
            action();
        }
    }
}
