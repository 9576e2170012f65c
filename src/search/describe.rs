//! `judge shape`: guesses a problem's shape, or checks its cases against the one that it has.

use std::path::{Path, PathBuf};

use super::source::ShapeSource;
use crate::base::{Error, Result, create_if_absent, replace};
use crate::model::{Problem, Status};
use crate::shape::{
    FILE_NAME, ShapeFile, ShapeViolation, Strictness, examples, guess, read_input, read_shape,
};
use crate::suite::Settings;
use crate::workspace::find_problem;

/// What [`Engine::shape`](crate::Engine::shape) should describe.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShapeOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// Make a guess the problem's shape, if every case fits it.
    pub confirm: bool,
}

pub(crate) struct ShapeOutcome {
    pub(crate) problem: Problem,
    pub(crate) file: ShapeFile,
    /// Whether it has just been guessed.
    pub(crate) is_new: bool,
    pub(crate) cases: usize,
    pub(crate) violations: Vec<CaseViolation>,
}

pub(crate) struct CaseViolation {
    pub(crate) case: String,
    pub(crate) violation: ShapeViolation,
    /// Whether its layout fits, and only its values do not.
    pub(crate) has_layout: bool,
    /// Whether that is held against it. A guess is expected to get bounds wrong.
    pub(crate) counts: bool,
}

impl ShapeOutcome {
    pub(crate) fn status(&self) -> Status {
        if self.violations.iter().any(|violation| violation.counts) { Status::Failed } else { Status::Passed }
    }
}

/// A guess from all that the problem has. `solution` may name its inputs.
fn guess_for(problem: &Problem, solution: Option<&Path>) -> Result<ShapeFile> {
    let examples = examples(problem)?;
    guess(problem, solution, &examples).ok_or_else(|| {
        let cause = if examples.is_empty() {
            "it has no cases to guess the input's shape from"
        } else {
            "no guess at the input's shape fits its cases"
        };
        let remedy = format!(
            "describe the input in {FILE_NAME}, as in `n: 1..100; a[n]: 1..1e9`, or write a generator.rs"
        );
        Error::at(&problem.folder, cause, remedy)
    })
}

pub(crate) fn describe(options: &ShapeOptions, settings: &Settings) -> Result<ShapeOutcome> {
    let problem = find_problem(options.problem.as_deref(), &settings.current)?;
    if problem.cases.generation.is_some() {
        let cause = "this package lacks some of its cases until it is judged";
        return Err(Error::at(&problem.folder, cause, "make a problem of it with `judge import`"));
    }
    let (mut file, is_new) = match read_shape(&problem)? {
        Some(file) => (ShapeSource::new(file)?.file, false),
        None => {
            let file = guess_for(&problem, problem.solutions.main.as_ref().ok().map(|main| &*main.path))?;
            let is_new = create_if_absent(&file.path, &file.text)?;
            (file, is_new)
        }
    };
    let (cases, mut violations) = (problem.cases()?, Vec::new());
    for case in cases.iter() {
        settings.cancel.check()?;
        let input = read_input(case)?;
        let Err(in_values) = file.shape.read(&input, Strictness::Values) else { continue };
        let in_layout = file.shape.read(&input, Strictness::Layout).err();
        let (has_layout, is_strict) = (in_layout.is_none(), file.shape.confirmed || options.confirm);
        let violation = in_layout.filter(|_| !is_strict).unwrap_or(in_values);
        violations.push(CaseViolation {
            case: case.name.clone(),
            violation,
            has_layout,
            counts: is_strict || !has_layout,
        });
    }
    if options.confirm && !file.shape.confirmed && violations.is_empty() {
        file = confirmed(&file, &problem)?;
        replace(&file.path, &file.text)?;
    }
    Ok(ShapeOutcome { cases: cases.len(), problem, file, is_new, violations })
}

fn confirmed(file: &ShapeFile, problem: &Problem) -> Result<ShapeFile> {
    let is_mark = |line: &&str| line.split('#').next().is_some_and(|code| code.trim() == "unconfirmed");
    let text = file.text.split_inclusive('\n').filter(|line| !is_mark(line)).collect();
    let stuck = || {
        Error::at(&file.path, "`unconfirmed` shares its line with something else", "delete the word yourself")
    };
    Some(ShapeFile::new(&file.path, text, problem)?).filter(|file| file.shape.confirmed).ok_or_else(stuck)
}
