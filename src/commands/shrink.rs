use std::path::Path;

use super::context::Context;
use super::flags::{AgainstFlag, ShrinkTime, SolutionName};
use crate::base::{Error, Result, Size};
use crate::events::Event;
use crate::model::{Case, Problem, Status};
use crate::search::{
    InputSource, SearchKit, SearchWorker, prepare, save_and_diagnose, shrink_case, withhold,
};
use crate::shape::{
    FILE_NAME, Multitest, ShapeFile, Strictness, example, examples, guess, read_clean, read_input, read_shape,
};
use crate::suite::{find_case, resolve};

/// A guess looks at every value of the case.
const LARGEST_GUESSED: Size = Size::mib(8);

/// Save the smallest input that fails as a case does
///
/// From an input of many tests it cuts out the one that fails, which needs no brute force if the answer
/// can be split. With a brute force it then drops and lowers values. It reads the input by input.shape,
/// or by a guess. The exit status is 1 when the case fails.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge shrink sum --case big
  judge shrink sum --case 7 --solution greedy --against solution")]
pub(crate) struct Shrink {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    /// The case that fails
    #[arg(short, long, value_name = "NAME")]
    pub(crate) case: String,
    #[command(flatten)]
    pub(crate) reference: AgainstFlag,
    /// Read the case by this shape, with ; for each line break
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) shape: Option<String>,
    /// Save the input even if it rests on a guess at the shape
    #[arg(long)]
    pub(crate) save: bool,
    #[command(flatten)]
    pub(crate) shrink_time: ShrinkTime,
}

impl Shrink {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let ((problem, solution), resources) = (self.target.find(context)?, &context.resources()?);
        let problem = &resolve(problem, resources)?;
        let reference = self.reference.find(problem, &solution, context)?;
        let case = &find_case(problem, &self.case)?;
        let (input, answer) = (read_input(case)?, case.answer.as_deref().map(read_clean).transpose()?);
        let described = match &self.shape {
            Some(text) => Some(ShapeFile::new(Path::new("--shape"), text.clone(), problem)?),
            None => read_shape(problem)?,
        };
        let file = shape_of(problem, described, case, &input, &solution.path)?;
        let source = InputSource::of_shape(file.clone())?;
        let Some(prepared) = &prepare(problem.clone(), solution, resources)? else {
            return Ok(Status::Failed);
        };
        let kit = SearchKit::build(problem, &prepared.helpers, source, reference.as_deref(), resources)?;
        let programs = kit.with(&prepared.helpers);

        let (mut worker, solution) =
            (SearchWorker::new(problem, &programs, resources)?, &prepared.program.invocation);
        let Some(found) = worker.try_case(case, &input, solution)? else {
            context.emit(Event::NothingToShrink { case });
            return Ok(Status::Passed);
        };
        context.emit(Event::ShrinkingCase { case, verdict: found.result.verdict() });
        let tests = Multitest::new(&file.shape, input, answer.as_deref());
        let count = tests.as_ref().map_or(0, Multitest::len);
        let mut shrunk = shrink_case(worker, solution, found, tests, self.shrink_time.get());
        if shrunk.is_stuck {
            let cause = format!(
                "the answer to {} cannot be split by test, and nothing can answer a smaller input",
                case.name
            );
            let remedy = format!(
                "name an attempt with --against, or start one with `{}`",
                problem.command_to_start("brute")
            );
            return Err(Error::at(&problem.folder, cause, remedy));
        }
        if !shrunk.kept.is_empty() {
            context.emit(Event::Cut { kept: &shrunk.kept, of: count });
        }
        context.emit(shrunk.best.shrunk(shrunk.finished));
        if shrunk.has_guessed_answer {
            context.emit(Event::AnswerGuessed);
        }
        if !file.shape.confirmed && shrunk.has_new_values {
            context.emit(Event::ValuesGuessed);
        }
        if !file.shape.confirmed && !self.save {
            withhold(shrunk.best, None, resources);
            return Ok(Status::Failed);
        }
        // A part of an answer is no surer than the whole.
        if shrunk.best.answerer.is_none() && problem.cases.origin_of(case).unconfirmed {
            shrunk.best.answerer = problem.solutions.main_path().map(Path::to_owned);
        }
        save_and_diagnose(prepared, shrunk.best, "shrunk", resources).map(|()| Status::Failed)
    }
}

/// The shape that the user has `described`, or a guess whose bounds take in the case.
fn shape_of(
    problem: &Problem,
    described: Option<ShapeFile>,
    case: &Case,
    input: &[u8],
    solution: &Path,
) -> Result<ShapeFile> {
    if let Some(file) = described {
        match file.shape.read(input, Strictness::Values) {
            Ok(_) => return Ok(file),
            Err(violation) if file.shape.confirmed => {
                let cause = format!("it refuses the input of {}: {violation}", case.name);
                return Err(Error::at(&file.path, cause, "mend the shape or the case"));
            }
            Err(_) => {}
        }
    }
    let mut known = examples(problem)?;
    let is_small = Size::bytes(input.len() as u64) <= LARGEST_GUESSED;
    if is_small && known.iter().all(|example| example.name != case.name) {
        known.push(example(case)?);
    }
    is_small.then(|| guess(problem, Some(solution), &known)).flatten().ok_or_else(|| {
        let cause = format!("the shape of the input of {} could not be guessed", case.name);
        Error::at(&problem.folder, cause, format!("describe it in {FILE_NAME}; see `judge shape --help`"))
    })
}
