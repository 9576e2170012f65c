//! What a test run is going to judge.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::case_filter::CaseFilter;
use super::options::TestOptions;
use crate::base::{Error, Result, shell_word};
use crate::compare::Overrides;
use crate::judge::call_tool;
use crate::model::{Case, Problem, Shard, Task, Terms, Verdict};
use crate::workspace::{Target, find_solution, select, workspace_notes};

/// Guesses at what work costs, for sharing it among shards. Only their proportions matter.
const COMPILE: Duration = Duration::from_millis(500);
const CASE: Duration = Duration::from_millis(10);
/// On how many cases an attempt that may be too slow is taken to use up its time.
const SLOW_CASES: u32 = 3;

/// Which short cuts a run may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub(crate) enum ShortCuts {
    /// None: every build has the site's exact flags.
    #[default]
    Exact,
    Quick,
    /// Quick, and an unoptimised build's first failure is shown ahead of the verdict.
    Watching,
}

#[derive(Clone, Debug)]
pub(crate) struct PlannedProblem {
    pub(crate) id: String,
    pub(crate) folder: PathBuf,
    /// What is wrong with the folder. Solutions that it does not affect are still judged.
    pub(crate) error: Option<Error>,
    pub(crate) tasks: Vec<Task>,
    /// Its solution, if there are no cases to judge that on. It can still be compiled.
    pub(super) caseless: Option<Task>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub(crate) problems: Vec<PlannedProblem>,
    pub(crate) fail_fast: bool,
    /// Whether failures are followed by a search for their causes.
    pub(crate) diagnoses: bool,
    pub(crate) short_cuts: ShortCuts,
    /// The sources that were come upon and have no cases.
    pub(crate) passed_over: Vec<String>,
    /// What their workspaces have that looks as if it counted, and does not.
    pub(crate) notes: Vec<String>,
}

impl Plan {
    pub(crate) fn new(options: &TestOptions, current: &Path) -> Result<Self> {
        let targets = select(&options.problems, current)?;
        if options.solution.is_some() && targets.len() > 1 {
            return Err(Error::new("--solution is for one problem", "name the problem that it solves"));
        }
        let mut filter = CaseFilter::new(&options.cases);
        let mut plan = Self {
            fail_fast: options.fail_fast,
            diagnoses: !options.no_diagnosis,
            notes: workspace_notes(&targets),
            ..Self::default()
        };
        let targets = Vec::from_iter(targets.into_iter().flat_map(Target::with_nested));
        for target in &targets {
            let problem = target.read();
            let withheld = problem.as_ref().ok().and_then(|problem| problem.project.withheld.clone());
            plan.notes.extend(withheld.filter(|note| !plan.notes.contains(note)));
            let has_no_cases =
                |problem: &Problem| problem.cases.found.as_ref().is_ok_and(|cases| cases.is_empty());
            if target.is_stray && problem.as_ref().is_ok_and(has_no_cases) {
                plan.passed_over.push(target.id.clone());
                continue;
            }
            let caseless =
                problem.as_ref().ok().filter(|problem| has_no_cases(problem)).and_then(|problem| {
                    let solution = find_solution(problem, options.solution.as_deref(), current).ok()?;
                    Some(Task::plain(&Arc::new(problem.clone()), solution, []))
                });
            let mut tasks = Vec::new();
            let error = problem
                .and_then(|problem| add_tasks(target, problem, options, current, &mut filter, &mut tasks))
                .err();
            let error = error.map(|error| error.relative_to(target.workspace.root()));
            let (id, folder) = (target.id.clone(), target.folder.clone());
            plan.problems.push(PlannedProblem { id, folder, error, tasks, caseless });
        }
        if let ([], [first, ..]) = (&plan.problems[..], &plan.passed_over[..]) {
            let cause =
                format!("none of the {} sources here has cases, so nothing was judged", targets.len());
            let remedy = format!("add one with `judge add {}`, or run `judge listen`", shell_word(first));
            return Err(Error::new(cause, remedy));
        }
        if plan.broken().next().is_none() {
            filter.check()?;
        }
        if let Some(shard) = options.shard {
            plan.keep_share(shard);
        }
        plan.drop_empty();
        Ok(plan)
    }

    /// Leaves only this shard's solutions and folder errors. A validator goes with the task that runs it.
    fn keep_share(&mut self, shard: Shard) {
        let mut costs = Vec::new();
        for problem in &self.problems {
            costs.extend(problem.error.iter().map(|_| CASE).chain(problem.tasks.iter().map(estimate)));
        }
        let mut owned = shard.owns(&costs).into_iter();
        for problem in &mut self.problems {
            problem.error.take_if(|_| owned.next() == Some(false));
            problem.tasks.retain(|_| owned.next() == Some(true));
        }
    }

    /// Leaves out each problem with nothing to judge or report, such as one that has none of the named cases.
    pub(super) fn drop_empty(&mut self) {
        self.problems.retain(|planned| planned.error.is_some() || !planned.tasks.is_empty());
    }

    /// A plan for tasks that the caller has made.
    pub(crate) fn of(problem: &Problem, tasks: Vec<Task>) -> Self {
        let (id, folder) = (problem.id.clone(), problem.folder.clone());
        Self {
            problems: vec![PlannedProblem { id, folder, error: None, tasks, caseless: None }],
            ..Self::default()
        }
    }

    pub(super) fn broken(&self) -> impl Iterator<Item = &PlannedProblem> {
        self.problems.iter().filter(|planned| planned.error.is_some())
    }

    pub(crate) fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.problems.iter().flat_map(|problem| &problem.tasks)
    }
}

fn estimate(task: &Task) -> Duration {
    let cases = u32::try_from(task.cases.len()).unwrap_or(u32::MAX);
    let programs = 1 + u32::from(task.validates);
    let slow = if task.solution.expectation.verdicts().contains(&Verdict::TimeLimit) {
        cases.min(SLOW_CASES)
    } else {
        0
    };
    (COMPILE + CASE * cases) * programs + task.problem.limits.time * slow
}

fn add_tasks(
    target: &Target,
    mut problem: Problem,
    options: &TestOptions,
    current: &Path,
    filter: &mut CaseFilter<'_>,
    tasks: &mut Vec<Task>,
) -> Result<()> {
    let (optimisation, overrides) = (options.optimisation(&problem), options.overrides());
    problem.limits = optimisation.widen(problem.limits);
    if !overrides.is_empty() && problem.needs_no_answers() {
        problem
            .about
            .notes
            .push("its checker or interactor decides, so the flags for comparing do nothing".into());
    }
    if options.note.is_some() && problem.heuristic.is_none() {
        problem.about.notes.push("it has no objective, so neither the run nor its note is recorded".into());
    }
    let lacks_cases = problem.cases.root.lacks_cases;
    // A pass on the cases that were named claims no more than those.
    if lacks_cases && !options.cases.is_empty() {
        Arc::make_mut(&mut problem.cases.root).lacks_cases = false;
    }
    let problem = Arc::new(problem);
    let all = problem.cases.found.clone()?;
    if all.is_empty() {
        let own = problem.cases.in_place.as_ref().is_some_and(|place| place.case_folder == problem.folder);
        let place = if own { "that folder" } else { "tests/" };
        let remedy =
            format!("add one with `{}`, or save NAME.in and NAME.out in {place}", problem.command("add"));
        return Err(Error::at(&problem.folder, "it has no cases, so nothing was judged", remedy));
    }
    problem.check_rules(&all)?;
    problem.tester().or(problem.scoring_vis()).map(|tool| call_tool(tool, &problem)).transpose()?;
    let total = all.len();
    let cases: Arc<[Case]> = overridden(unskipped(&problem, filter.apply(all)?, &options.cases)?, overrides);
    if cases.is_empty() {
        return Ok(());
    }

    let first = find_solution(&problem, options.solution.as_deref(), current);
    let named = options.solution.is_some() || target.source.is_some();
    let with_attempts = target.with_attempts || (problem.solutions.judged_together && !named);
    let mut solutions = vec![(first.clone(), named)];
    if options.attempts || (with_attempts && !named) {
        let first = first.as_ref().ok().map(|first| first.path.as_path());
        solutions.extend(problem.solutions.other_than(first).map(|attempt| (attempt, false)));
    }

    let mut first_error = None;
    for (solution, named) in solutions {
        match solution {
            Ok(solution) => tasks.push(Task {
                named,
                partial: cases.len() < total || lacks_cases,
                optimisation,
                overrides,
                in_full: options.verbose || !options.cases.is_empty(),
                validates: tasks.is_empty() && (options.validate || with_attempts),
                recording: options.recording(optimisation),
                ..Task::plain(&problem, solution, Arc::clone(&cases))
            }),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    first_error.map_or(Ok(()), Err)
}

/// A skipped case runs only when it is among those `named`, in full.
fn unskipped(problem: &Problem, cases: Arc<[Case]>, named: &[String]) -> Result<Arc<[Case]>> {
    let runs = |case: &&Case| !problem.cases.is_skipped(case) || named.contains(&case.name);
    match Vec::from_iter(cases.iter().filter(runs)) {
        kept if kept.len() == cases.len() => Ok(cases),
        kept if kept.is_empty() => {
            let unskip = problem.command_with("cases", &format!(" --unskip {}", shell_word(&cases[0].name)));
            Err(Error::at(
                &problem.folder,
                "only skipped cases are left, so nothing was judged",
                format!("try `{unskip}`"),
            ))
        }
        kept => Ok(kept.into_iter().cloned().collect()),
    }
}

fn overridden(cases: Arc<[Case]>, overrides: Overrides) -> Arc<[Case]> {
    let change = |case: &Case| {
        let terms = Terms { rules: overrides.over(case.terms.rules), ..Terms::clone(&case.terms) };
        Case { terms: Arc::new(terms), ..case.clone() }
    };
    if overrides.is_empty() { cases } else { cases.iter().map(change).collect() }
}
