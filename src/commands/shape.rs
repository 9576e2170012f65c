use std::path::Path;

use super::context::Context;
use super::flags::ProblemName;
use crate::base::{Error, Result, create_if_absent, replace};
use crate::events::{CaseViolation, Event};
use crate::model::Problem;
use crate::model::Status;
use crate::search::ShapeSource;
use crate::shape::{FILE_NAME, ShapeFile, Strictness, examples, guess, read_input, read_shape};

/// Guess the shape of the input, or check the cases against it
///
/// input.shape describes the input in a few lines, and then stands in for a generator and a validator.
/// If there is none, it is guessed from the samples, the solution and the statement. If there is one,
/// the exit status is 1 when a case does not fit it.
#[derive(clap::Args)]
#[command(after_help = "\
A shape:
  t: 1..1e4
  tests t {
    n: 2..2e5, k: 1..n
    a[n]: -1e9..1e9          # also sorted, distinct, permutation
    s: string n \"a-z\"        # also grid h w \".#\", x: float 0..1
    tree n                   # also graph n m connected, w: 1..100
    u: 1..n, v: 1..n where u != v
    repeat k { choice { 1, x: 1..n; 2, l: 1..n, r: l..n } }
  }
  sum n <= 2e5")]
pub(crate) struct ShapeCommand {
    #[command(flatten)]
    pub(crate) target: ProblemName,
    /// Accept the guess, so that it validates cases and stress saves what it finds
    #[arg(long)]
    pub(crate) confirm: bool,
    /// Print a Rust program that reads the input, and write no file
    #[arg(long, conflicts_with = "confirm")]
    pub(crate) code: bool,
}

impl ShapeCommand {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let problem = &self.target.find(context)?;
        if problem.cases.generation.is_some() {
            let cause = "this package lacks some of its cases until it is judged";
            return Err(Error::at(&problem.folder, cause, "make a problem of it with `judge import`"));
        }
        if self.code {
            return print_code(problem, context);
        }
        let (mut file, is_new) = match read_shape(problem)? {
            Some(file) => (ShapeSource::new(file)?.file, false),
            None => {
                let file = guess_for(problem, problem.solutions.main_path())?;
                let is_new = create_if_absent(&file.path, &file.text)?;
                (file, is_new)
            }
        };
        let (cases, mut violations) = (problem.cases()?, Vec::new());
        for case in cases.iter() {
            context.cancel.check()?;
            let input = read_input(case)?;
            let Err(in_values) = file.shape.read(&input, Strictness::Values) else { continue };
            let in_layout = file.shape.read(&input, Strictness::Layout).err();
            let (has_layout, is_strict) = (in_layout.is_none(), file.shape.confirmed || self.confirm);
            let violation = in_layout.filter(|_| !is_strict).unwrap_or(in_values);
            violations.push(CaseViolation {
                case: case.name.clone(),
                violation,
                has_layout,
                counts: is_strict || !has_layout,
            });
        }
        if self.confirm && !file.shape.confirmed && violations.is_empty() {
            file = confirmed(&file, problem)?;
            replace(&file.path, &file.text)?;
        }
        context.emit(Event::Shape {
            problem,
            file: &file,
            is_new,
            cases: cases.len(),
            violations: &violations,
        });
        Ok(Status::of(violations.iter().all(|violation| !violation.counts)))
    }
}

fn print_code(problem: &Problem, context: &Context<'_>) -> Result<Status> {
    let file = read_shape(problem)?.map_or_else(|| guess_for(problem, None), Ok)?;
    let statements = file.code(problem)?.replace('\n', "\n    ");
    context.emit(Event::Output { data: format!("fn main() {{\n    {statements}\n}}\n").as_bytes() });
    Ok(Status::Passed)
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

fn confirmed(file: &ShapeFile, problem: &Problem) -> Result<ShapeFile> {
    let is_mark = |line: &&str| {
        let code = line.split('#').next().unwrap_or_default();
        code.split_whitespace().next() == Some("unconfirmed") && !code.contains(';')
    };
    let text = file.text.split_inclusive('\n').filter(|line| !is_mark(line)).collect();
    let stuck = || {
        Error::at(&file.path, "`unconfirmed` shares its line with something else", "delete the word yourself")
    };
    Some(ShapeFile::new(&file.path, text, problem)?).filter(|file| file.shape.confirmed).ok_or_else(stuck)
}
