//! `judge harden`: adds the cases that it takes to catch the solution's mutants.

mod add;
mod compile;
mod cover;
mod hunt;
mod pace;
mod trial;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;
use std::time::Duration;

use self::add::{WitnessAdder, choose};
use self::compile::MutantCompiler;
use self::hunt::{Finds, Hunt};
use self::pace::Pace;
use self::trial::{MutantJudge, Probe, passed};
use super::event::{SearchEvent, SearchObserver, ShapeEvent};
use super::programs::{StressPrograms, searched_program};
use super::source::InputSource;
use super::stress::SearchBudget;
use super::target::Target;
use super::worker::StressWorker;
use crate::base::{Cancel, Error, IoContext, Result, Scratch, read_text};
use crate::judge::{self, CaseResult, Helpers};
use crate::leetcode::LARGEST_SOURCE;
use crate::model::{Problem, Program, Status, Verdict, is_rust};
use crate::mutate::{Mutants, Slip};
use crate::process::{Invocation, Launch};
use crate::shape::Seed;
use crate::suite::{Settings, reference};

const SEARCH_TIME: Duration = Duration::from_secs(12);
const MOST_MUTANTS: usize = 300;
/// Each of those that stand alone costs a compile.
const MOST_ALONE: usize = 8;
/// After an interruption, the brute force has this long to answer what was found.
const GRACE: Duration = Duration::from_secs(3);

/// What [`Engine::harden`](crate::Engine::harden) should mutate, and how long it may search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HardenOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// Mutate this file or attempt in place of the problem's own solution.
    pub solution: Option<PathBuf>,
    /// The attempt that answers the new cases. None means `brute` if there is one, or else the solution.
    pub from: Option<PathBuf>,
    /// Make the inputs from this shape, in place of the problem's generator or `input.shape`.
    pub shape: Option<String>,
    /// Show the cases, and add none.
    pub dry_run: bool,
    /// Add them even if they come from a guess at the shape.
    pub save: bool,
    /// The most mutants to try, spread over the source. None means 300.
    pub mutants: Option<usize>,
    /// None means a fresh one.
    pub seed: Option<u64>,
    /// How many inputs to generate. None means as many as time allows, up to a thousand.
    pub count: Option<u64>,
    /// About how long to stress the survivors. With neither this nor a count, that is twelve seconds.
    pub time: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Testing,
    Compiling,
    Judging,
    Generating,
    Stressing,
    Choosing,
}

pub(crate) enum HardenEvent<'a> {
    Started {
        problem: &'a Problem,
        seed: Seed,
    },
    /// The solution fails one of the problem's cases, so that case would catch every mutant.
    FailsCase(&'a Problem, &'a CaseResult),
    /// Of the `possible` mutants, some were `tried`, fewer were `built`, and fewer still `survived` the cases.
    Judged {
        possible: usize,
        tried: usize,
        built: usize,
        survived: usize,
        cases: usize,
    },
    Chosen(&'a ChosenCase),
    /// The solution fails on a generated input.
    FailsInput(&'a Problem, &'a CaseResult),
    Ended(&'a Hardening<'a>),
}

pub(crate) trait HardenObserver: SearchObserver {
    fn on_hardening(&mut self, stage: Stage, done: usize, of: usize);
    fn on_harden(&mut self, event: HardenEvent<'_>);
}

pub(crate) struct ChosenCase {
    /// None if nothing is to be saved.
    pub(crate) name: Option<String>,
    /// The start of its input.
    pub(crate) input: String,
    pub(crate) catches: Vec<Slip>,
    /// Whether there is a brute force, and it gave no answer.
    pub(crate) lacks_brute: bool,
}

pub(crate) struct Hardening<'a> {
    pub(crate) source: &'a Path,
    pub(crate) built: usize,
    pub(crate) survivors: Vec<Slip>,
    pub(crate) chosen: usize,
    pub(crate) saving: Saving,
    /// The fewest and the most inputs that a survivor got through.
    pub(crate) tried: (usize, usize),
    pub(crate) has_brute: bool,
    pub(crate) was_interrupted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Saving {
    Wanted,
    DryRun,
    /// The inputs come from a guess.
    Withheld,
}

pub(crate) fn run_harden(
    options: &HardenOptions,
    settings: &Settings,
    observer: &mut dyn HardenObserver,
) -> Result<Status> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let target = Target::find(options.problem.as_deref(), options.solution.as_deref(), settings, observer)?;
    let Target { problem, solution } = &target;
    if problem.objective().is_some() {
        let cause = "it has an objective, so a slip changes a score and fails no case";
        let remedy = format!("`{}` compares the score with earlier runs", problem.command("test"));
        return Err(Error::at(&problem.folder, cause, remedy));
    }
    let path = solution.path.as_path();
    if !is_rust(path) {
        return Err(Error::at(path, "only a Rust file can be mutated", "name one with --solution"));
    }
    let brute = reference(problem, options.from.as_deref(), current)?.filter(|brute| brute != path);
    let source = InputSource::chosen(problem, options.shape.as_deref(), path)?;
    let resources = settings.resources(observer)?;
    let (builder, launcher) = (&resources.builder, &resources.launcher);
    let Some(built) = target.build(&resources, cancel, observer)? else {
        return Ok(Status::Failed);
    };
    let answering = Some(path).filter(|_| !problem.kind.is_interactive());
    let mut programs = StressPrograms::build(problem, source, answering, &resources, cancel, observer)?;
    let build_brute = |brute: PathBuf| {
        judge::build_needed(problem, &Program::solution(&brute).forkable(), builder, cancel)
            .map(|built| (brute, built))
    };
    let brute = resources.building(observer, || brute.map(build_brute).transpose())?;
    let mutants = Mutants::of(&read_text(path, LARGEST_SOURCE)?).map_err(|error| error.in_file(path))?;

    let seed = options.seed.map_or_else(Seed::fresh, Seed);
    observer.on_harden(HardenEvent::Started { problem, seed });
    if let Some(guess) = programs.source.guessed_shape() {
        observer.on_shape(ShapeEvent::Guessed(guess));
    }
    let pace = &mut Pace { jobs: resources.jobs.get(), cancel, observer };
    let probes = match own_cases(problem, &programs.helpers, &built.invocation, launcher, pace)? {
        ControlFlow::Continue(probes) => probes,
        ControlFlow::Break(status) => return Ok(status),
    };
    let wanted = selection(&mutants, options.mutants.unwrap_or(MOST_MUTANTS));
    let program = &searched_program(problem, path);
    let all = MutantCompiler { problem, program, mutants: &mutants, builder, cancel }.build(&wanted, pace)?;
    let equip = || MutantJudge::new(problem, &programs.helpers, launcher);
    let caught = pace.each(Stage::Judging, &all, equip, |judge, mutant| {
        judge.is_caught(&mutant.invocation, &probes, cancel)
    })?;
    let survivors: Vec<_> =
        all.iter().zip(caught).filter(|(_, caught)| !caught).map(|(mutant, _)| mutant).collect();
    pace.observer.on_harden(HardenEvent::Judged {
        possible: mutants.len(),
        tried: wanted.len(),
        built: all.len(),
        survived: survivors.len(),
        cases: probes.len(),
    });
    if survivors.is_empty() {
        return Ok(Status::Passed);
    }

    let scratch = Scratch::new().doing("make a scratch folder")?;
    let (files, finds) = Default::default();
    let (solution, folder) = (&built.invocation, scratch.path());
    let hunt = Hunt { problem, programs: &programs, solution, launcher, folder, cancel, files, finds };
    let time = options.time.or(options.count.is_none().then_some(SEARCH_TIME));
    let ended = hunt.run(&survivors, SearchBudget { seed, count: options.count, time }, pace);
    let Finds { witnesses, own_failure, inputs, fewest_tried, .. } =
        hunt.finds.into_inner().unwrap_or_else(PoisonError::into_inner);
    if ended.is_err() && !cancel.is_cancelled() && witnesses.is_empty() && own_failure.is_none() {
        return ended.map(|()| Status::Failed);
    }

    let saving = match (options.dry_run, programs.source.is_guess() && !options.save) {
        (true, _) => Saving::DryRun,
        (false, true) => Saving::Withheld,
        (false, false) => Saving::Wanted,
    };
    programs.reference = brute;
    let grace = if cancel.is_cancelled() { Cancel::default().child_until(GRACE) } else { cancel.clone() };
    let worker = StressWorker::new(problem, &programs, launcher)?;
    let mut adder =
        WitnessAdder { worker, solution, mutants: &mutants, saving, cancel: grace, disagreement: None };
    let chosen = choose(witnesses);
    for witness in &chosen {
        pace.observer.on_harden(HardenEvent::Chosen(&adder.add(witness)?));
    }
    let is_free = |&number: &usize| chosen.iter().all(|witness| !witness.catches.contains(&number));
    let free = survivors.iter().map(|mutant| mutant.number).filter(is_free);
    pace.observer.on_harden(HardenEvent::Ended(&Hardening {
        source: path,
        built: all.len(),
        survivors: free.map(|number| mutants.describe(number)).collect(),
        chosen: chosen.len(),
        saving,
        tried: (fewest_tried.unwrap_or(inputs), inputs),
        has_brute: programs.reference.is_some() || problem.needs_no_answers(),
        was_interrupted: ended.is_err(),
    }));
    let mut failures = Vec::from_iter(adder.disagreement.take());
    if let Some(own) = own_failure {
        let (failure, saved) = adder.add_failure(own)?;
        saved.iter().for_each(|saved| pace.observer.on_search(SearchEvent::Saved(problem, saved)));
        failures.push(failure);
    }
    failures.iter().for_each(|failure| pace.observer.on_harden(HardenEvent::FailsInput(problem, failure)));
    ended.and(cancel.check())?;
    Ok(if failures.is_empty() { Status::Passed } else { Status::Failed })
}

/// The problem's cases, cheapest first. If the solution does not pass one, that is shown and ends the run.
fn own_cases(
    problem: &Problem,
    helpers: &Helpers,
    solution: &Invocation,
    launcher: &Launch,
    pace: &mut Pace<'_>,
) -> Result<ControlFlow<Status, Vec<Probe>>> {
    let (cases, cancel, time) = (problem.cases()?, pace.cancel, problem.limits.time);
    let equip = || MutantJudge::new(problem, helpers, launcher);
    let results =
        pace.each(Stage::Testing, &cases, equip, |judge, case| judge.run(solution, case, time, cancel))?;
    if let Some(failure) = results.iter().find(|result| !passed(result)) {
        pace.observer.on_harden(HardenEvent::FailsCase(problem, failure));
        let is_unjudged = failure.verdict() == Verdict::JudgeError;
        return Ok(ControlFlow::Break(if is_unjudged { Status::Broken } else { Status::Failed }));
    }
    let mut probes: Vec<_> = cases
        .iter()
        .zip(results)
        .map(|(case, result)| Probe::new(case.clone(), result.cpu, problem))
        .collect();
    probes.sort_by_key(|probe| probe.allowance.time);
    Ok(ControlFlow::Continue(probes))
}

/// At most `most` mutants, spread evenly over the source.
fn selection(mutants: &Mutants, most: usize) -> Vec<usize> {
    let spread = |all: Vec<usize>, most: usize| {
        let most = most.min(all.len());
        Vec::from_iter((0..most).map(|rank| all[rank * all.len() / most]))
    };
    let (alone, together) = (0..mutants.len()).partition(|&mutant| mutants.stands_alone(mutant));
    let alone = spread(alone, MOST_ALONE.min(most.div_ceil(10)));
    [spread(together, most - alone.len()), alone].concat()
}
