//! A whole stress run: search, shrink, save, and look for the cause.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::event::{SearchEvent, SearchObserver, ShapeEvent};
use super::programs::{StressPrograms, searched_program};
use super::sample::Seed;
use super::shrink::shrink;
use super::source::InputSource;
use super::stress::{Bounds, stress};
use super::worker::{Counterexample, StressWorker};
use crate::base::{Cancel, Data, Error, Result, one_line};
use crate::build::Executable;
use crate::model::{Case, Problem, Solution, Status};
use crate::suite::with_cases;
use crate::suite::{Resources, Settings, SolutionOutcome, Task, TestEvent, find_cause, reference};
use crate::workspace::{CaseWriter, NewCase, Saved, find_problem, find_solution};

/// The least time between two reports of the best input so far.
const PULSE: Duration = Duration::from_millis(100);
const SEARCH_TIME: Duration = Duration::from_secs(10);
pub(super) const SHRINK_TIME: Duration = Duration::from_secs(20);

/// What [`Engine::stress`](crate::Engine::stress) should try, and for how long.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StressOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// Stress this file or attempt in place of the problem's own solution.
    pub solution: Option<PathBuf>,
    /// The attempt whose answers count. None means `brute`, if there is one.
    pub against: Option<PathBuf>,
    /// Make the inputs from this shape, in place of the problem's generator or `input.shape`.
    pub shape: Option<String>,
    /// Save a failing input even if it comes from a guess at the shape.
    pub save: bool,
    /// None means a fresh one.
    pub seed: Option<u64>,
    /// Stop after this many inputs.
    pub count: Option<u64>,
    /// Stop after this long. With neither this nor a count, that is ten seconds.
    pub time: Option<Duration>,
    /// Stop shrinking after this long. None means twenty seconds.
    pub shrink_time: Option<Duration>,
}

pub(crate) fn run_stress(
    options: &StressOptions,
    settings: &Settings,
    observer: &mut dyn SearchObserver,
) -> Result<Status> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let problem =
        Arc::new(with_cases(find_problem(options.problem.as_deref(), current)?, settings, observer)?);
    let solution = find_solution(&problem, options.solution.as_deref(), current)?;
    let reference = answering_attempt(&problem, &solution, options.against.as_deref(), current)?;
    let reference = reference.as_deref();
    let source = InputSource::chosen(&problem, options.shape.as_deref(), &solution.path)?;
    let resources = settings.resources(observer)?;
    let Some(program) = build_solution(&problem, &solution, &resources, cancel, observer)? else {
        return Ok(Status::Failed);
    };
    let programs = StressPrograms::build(&problem, source, reference, &resources, cancel, observer)?;

    let seed = options.seed.map_or_else(Seed::fresh, Seed);
    let time = options.time.or(options.count.is_none().then_some(SEARCH_TIME));
    let bounds = Bounds { seed, count: options.count, time };
    observer.on_search(SearchEvent::Started { problem: &problem, reference, seed });
    if let Some(guess) = programs.source.shape().filter(|_| programs.source.is_guess()) {
        observer.on_shape(ShapeEvent::Guessed(&guess.file));
    }
    let mut progress = |tally| observer.on_search(SearchEvent::Progress(tally));
    let (tally, found) =
        stress(&problem, &programs, &program.invocation, bounds, &resources, cancel, &mut progress)?;
    let Some(found) = found else {
        if tally.passed > 0 && tally.unusable >= tally.passed {
            let cause = "the brute force or the validator failed on every input from the guessed shape";
            return Err(Error::at(&problem.folder, cause, "write the shape with `judge shape`, and mend it"));
        }
        if tally.passed > 0 {
            observer.on_search(SearchEvent::Passed { problem: &problem, reference, tally });
        }
        if tally.unusable > 0 {
            observer.on_shape(ShapeEvent::Unusable(tally.unusable));
        }
        return cancel.check().map(|()| Status::Passed);
    };
    observer.on_search(SearchEvent::Found(tally, &found));

    let time = options.shrink_time.unwrap_or(SHRINK_TIME);
    let (best, finished) = match StressWorker::new(&problem, &programs, &resources.launcher) {
        Ok(worker) => shrink(worker, &program.invocation, found, time, cancel, &mut pulsed(observer)),
        Err(_) => (found, false),
    };
    observer.on_search(SearchEvent::Shrunk { best: &best, finished });
    if best.leaks {
        observer.on_shape(ShapeEvent::Leaks);
    }
    if programs.source.is_guess() && !options.save {
        observer.on_shape(ShapeEvent::Withheld(&best.result, seed));
        return Ok(Status::Failed);
    }
    save_and_diagnose(&problem, solution, best, "stress", &resources, cancel, observer)
        .map(|()| Status::Failed)
}

/// The attempt whose answers count, which may not be `solution` itself.
pub(super) fn answering_attempt(
    problem: &Problem,
    solution: &Solution,
    named: Option<&Path>,
    current: &Path,
) -> Result<Option<PathBuf>> {
    let reference = reference(problem, named, current)?;
    if reference.as_ref() == Some(&solution.path) {
        let remedy = "name another attempt with --against";
        return Err(Error::at(&solution.path, "it cannot be checked against itself", remedy));
    }
    Ok(reference)
}

/// None if it does not compile, which is then shown.
pub(super) fn build_solution(
    problem: &Arc<Problem>,
    solution: &Solution,
    resources: &Resources,
    cancel: &Cancel,
    observer: &mut dyn SearchObserver,
) -> Result<Option<Executable>> {
    observer.on_test(TestEvent::Compiling);
    let program = searched_program(problem, &solution.path);
    match resources.build_program(problem, &program, cancel, observer)? {
        Ok(program) => Ok(Some(program)),
        Err(error) => {
            let task = task(problem, solution.clone(), Vec::new());
            let outcome =
                SolutionOutcome { task, compile_error: Some(error), cases: Vec::new(), placing: None };
            observer.on_test(TestEvent::Judged { solution: &outcome, cause_follows: false });
            Ok(None)
        }
    }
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

pub(super) fn save_and_diagnose(
    problem: &Arc<Problem>,
    solution: Solution,
    best: Counterexample,
    prefix: &str,
    resources: &Resources,
    cancel: &Cancel,
    observer: &mut dyn SearchObserver,
) -> Result<()> {
    let Counterexample { input, answer, mut result, .. } = best;
    let answer = answer.as_ref().map(|file| file as &dyn Data);
    let new = NewCase { name: None, prefix, input: &input, answer };
    // Where a checker decides, the answer on file may rightly differ from the brute force's.
    let saved = CaseWriter::open(problem).and_then(|mut writer| {
        writer.add(&new).or_else(|error| {
            if problem.needs_no_answers() { writer.add(&NewCase { answer: None, ..new }) } else { Err(error) }
        })
    });
    let saved = saved.inspect_err(|_| {
        observer.on_search(SearchEvent::Unsaved(&result, &one_line(&input).unwrap_or_default()));
    })?;
    let (Saved::Added(case) | Saved::Answered(case) | Saved::Known(case)) = &saved;
    observer.on_search(SearchEvent::Saved(problem, &saved));

    result.name.clone_from(&case.name);
    let diagnosable = result.is_diagnosable() && !cancel.is_cancelled();
    let task = task(problem, solution, vec![case.clone()]);
    let mut outcome = SolutionOutcome { task, compile_error: None, cases: vec![result], placing: None };
    observer.on_test(TestEvent::Judged { solution: &outcome, cause_follows: diagnosable });
    if diagnosable {
        observer.on_test(TestEvent::Diagnosing);
        // The counterexample is safe by now, and nothing that goes wrong here takes that away.
        let _ = find_cause(&mut outcome, 0, resources, cancel);
        observer.on_test(TestEvent::Diagnosed(&outcome.task, &outcome.cases[0]));
    }
    Ok(())
}

/// Under stress a failure is a failure, whatever an attempt expects of the problem's cases.
fn task(problem: &Arc<Problem>, solution: Solution, cases: Vec<Case>) -> Task {
    Task::plain(problem, solution.held_to_pass(), cases)
}
