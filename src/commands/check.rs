use std::path::Path;
use std::time::Duration;

use super::context::Context;
use super::flags::{AgainstFlag, InputFlags, JobsFlag, SolutionName};
use crate::base::{Result, contain_panic, parse_duration};
use crate::bundle::BundleOptions;
use crate::check::{CHECK_TIME, CheckPlan, Checkup, ExactFile, Keeping};
use crate::events::Event;
use crate::model::{Problem, Solution, Status, Task};
use crate::process::lower_priority;
use crate::search::{InputSource, Reference};
use crate::suite::resolve;
use crate::workspace::find_problem;

/// Give the site's verdict before you submit
///
/// It builds the exact file to submit, judges the cases, repeats them, searches for a failing input and times the worst
/// one. A tick was checked on bounds that the statement or you gave; anything less is `?`. The exit status is 1 if the
/// solution fails on an input that nothing which was read forbids.
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  judge check sum
  judge check sum --time 1min      search for longer
  judge new sum --with brute       start a brute force, so that answers are checked too")]
pub(crate) struct Check {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    #[command(flatten)]
    pub(crate) reference: AgainstFlag,
    #[command(flatten)]
    pub(crate) inputs: InputFlags,
    /// Save a failing input even if it is large or comes from a guess at the shape
    #[arg(long)]
    pub(crate) save: bool,
    /// Search this many inputs, however long that takes
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) count: Option<u64>,
    /// Take about this long [default: 10s]
    #[arg(short, long, value_parser = parse_duration)]
    pub(crate) time: Option<Duration>,
    #[command(flatten)]
    pub(crate) jobs: JobsFlag,
}

impl Check {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, solution) = self.target.find(context)?;
        self.check(
            problem,
            &solution,
            if self.save { Keeping::Everything } else { Keeping::Certain },
            context,
        )
    }

    /// For a watch: it gives way to all other work, changes no case, and tells only of its steps.
    pub(super) fn in_background(task: &Task, jobs: JobsFlag, context: &Context<'_>) {
        let only_steps = |event: Event<'_>| {
            if matches!(
                event,
                Event::Step { .. } | Event::FailedOn { .. } | Event::Suspect { .. } | Event::Solution { .. }
            ) {
                context.emit(event);
            }
        };
        let check = || {
            lower_priority();
            let problem = find_problem(Some(Path::new(&task.problem.handle)), &context.current)?;
            Self { jobs, ..Self::default() }.check(
                problem,
                &task.solution,
                Keeping::Nothing,
                &context.telling(&only_steps),
            )
        };
        let checked = std::thread::scope(|scope| scope.spawn(|| contain_panic(check)).join());
        if let Ok(Err(error)) = checked
            && !context.cancel.is_cancelled()
        {
            context.emit(Event::Error(&error.relative_to(&context.current)));
        }
    }

    fn check(
        &self,
        problem: Problem,
        solution: &Solution,
        keeping: Keeping,
        context: &Context<'_>,
    ) -> Result<Status> {
        let resources = &context.resources_for(self.jobs.count())?;
        let problem = &resolve(problem, resources)?;
        let reference = match self.reference.against {
            None => Reference::find(problem, None, &context.current)?.filter(|brute| *brute != solution.path),
            Some(_) => self.reference.find(problem, solution, context)?,
        };
        let source = InputSource::chosen(problem, self.inputs.shape.as_deref(), &solution.path);
        // A shape that was typed wrongly is a mistake in the command.
        let source = if self.inputs.shape.is_some() { Ok(source?) } else { source };
        let exact = &ExactFile::new(problem, solution, &BundleOptions::default(), &context.cache, resources)?;
        let plan = CheckPlan {
            source,
            reference,
            seed: self.inputs.seed(),
            count: self.count,
            time: self.time.unwrap_or(CHECK_TIME),
            keeping,
            is_usual: self.reference.against.is_none() && self.inputs.shape.is_none(),
        };
        Checkup::new(problem, solution, exact, resources).in_full(plan)
    }
}
