//! `judge shrink`: the smallest input that fails as one of the problem's cases does.

use std::path::Path;
use std::sync::Arc;

use super::event::{SearchObserver, ShapeEvent, pulsed, tell_shrunk};
use super::programs::StressPrograms;
use super::save::save_and_diagnose;
use super::shrink::{SHRINK_TIME, shrink_case};
use super::source::InputSource;
use super::stress_run::StressOptions;
use super::target::Target;
use super::worker::StressWorker;
use crate::base::{Error, Result, Size, shell_word};
use crate::model::{Case, Problem, Status};
use crate::shape::{
    FILE_NAME, Multitest, Sample, ShapeFile, Strictness, example, examples, guess, read_clean, read_input,
    read_shape,
};
use crate::suite::{Settings, find_case};

/// A guess looks at every value of the case.
const LARGEST_GUESSED: Size = Size::mib(8);

pub(crate) fn run_shrink(
    options: &StressOptions,
    case: &str,
    settings: &Settings,
    observer: &mut dyn SearchObserver,
) -> Result<Status> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let target = Target::find(options.problem.as_deref(), options.solution.as_deref(), settings, observer)?;
    let Target { problem, solution } = &target;
    let reference = target.answering_attempt(options.against.as_deref(), current)?;
    let case = find_case(problem, case)?;
    let (input, answer) = (read_input(&case)?, case.answer.as_deref().map(read_clean).transpose()?);
    let described = match &options.shape {
        Some(text) => Some(ShapeFile::new(Path::new("--shape"), text.clone(), problem)?),
        None => read_shape(problem)?,
    };
    let file = shape_of(problem, described, &case, &input, &solution.path)?;
    let source = InputSource::of_shape(file.clone())?;

    let resources = settings.resources(observer)?;
    let Some(program) = target.build(&resources, cancel, observer)? else {
        return Ok(Status::Failed);
    };
    let programs =
        StressPrograms::build(problem, source, reference.as_deref(), &resources, cancel, observer)?;
    let mut worker = StressWorker::new(problem, &programs, &resources.launcher)?;
    worker.take_input(Sample::new(0, Sample::SMALLEST), &input)?;
    worker.case.terms = Arc::clone(&case.terms);
    match &case.answer {
        Some(answer) => worker.case.answer = Some(answer.clone()),
        None => worker.answer(problem.helper_limits, cancel)?,
    }
    let Some(result) = worker.judge(problem, &program.invocation, cancel)? else {
        if worker.case.answer.is_none() && !problem.needs_no_answers() {
            let cause = "it has no answer, and the solution ends well on it";
            return Err(Error::at(&case.input, cause, "add its answer, or name an attempt with --against"));
        }
        observer.on_shape(ShapeEvent::NothingToShrink(&case));
        return Ok(Status::Passed);
    };
    let found = worker.keep(result)?;
    observer.on_shape(ShapeEvent::ShrinkingCase(&case, &found.result));

    let tests = Multitest::new(&file.shape, input, answer.as_deref());
    let (count, time) =
        (tests.as_ref().map_or(0, Multitest::len), options.shrink_time.unwrap_or(SHRINK_TIME));
    let shrunk = shrink_case(worker, &program.invocation, found, tests, time, cancel, &mut pulsed(observer));
    if shrunk.is_stuck {
        let cause = format!(
            "the answer to {} cannot be split by test, and nothing can answer a smaller input",
            case.name
        );
        let remedy = format!(
            "name an attempt with --against, or start one with `judge new {} --with brute`",
            shell_word(&problem.id)
        );
        return Err(Error::at(&problem.folder, cause, remedy));
    }
    if !shrunk.kept.is_empty() {
        observer.on_shape(ShapeEvent::Cut { kept: &shrunk.kept, of: count });
    }
    tell_shrunk(&shrunk.best, shrunk.finished, observer);
    if shrunk.has_guessed_answer {
        observer.on_shape(ShapeEvent::AnswerGuessed);
    }
    if !file.shape.confirmed && shrunk.has_new_values {
        observer.on_shape(ShapeEvent::ValuesGuessed);
    }
    save_and_diagnose(&target, shrunk.best, "shrunk", &resources, cancel, observer).map(|()| Status::Failed)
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
