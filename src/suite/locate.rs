//! Finds which of an input's many tests a wrong answer belongs to.

use super::outcome::SolutionOutcome;
use crate::base::{count, escape, shell_word};
use crate::compare::{Difference, Side};
use crate::formats::{examples, read_clean, read_input, read_shape};
use crate::model::shape::{Multitest, Notation, Shape, guess_layout, parse, which_tests};
use crate::model::{Case, Problem};

const SHOWN_LINES: usize = 8;
const SHOWN_BYTES: usize = 100;

/// Adds the test to the failure that a report leads with, where it can be told.
pub(super) fn locate_test(outcome: &mut SolutionOutcome) {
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

/// Its number, and then its first lines.
fn failing_test(problem: &Problem, case: &Case, difference: &Difference) -> Option<Vec<String>> {
    let row_of = |side| difference.rows.iter().find(|row| row.side == side);
    let line = row_of(Side::Answer).or_else(|| row_of(Side::Output))?.line as usize;
    let (input, answer) = (read_input(case).ok()?, read_clean(case.answer.as_ref()?).ok()?);
    let shape = match read_shape(problem).ok()? {
        Some(file) => file.shape,
        None => guessed(problem, &input, &answer)?,
    };
    let tests = Multitest::new(&shape, input, Some(&answer))?;
    let index = Some(line.checked_sub(1)? / tests.answer_lines()?).filter(|&index| index < tests.len())?;

    let lines: Vec<&[u8]> = tests.test(index).trim_ascii_end().split(|&byte| byte == b'\n').collect();
    let shown = |line: &&[u8]| match line.split_at_checked(SHOWN_BYTES) {
        Some((start, [_, ..])) => format!("  {} …", escape(start)),
        _ => format!("  {}", escape(line)),
    };
    let doubt = if shape.confirmed { "" } else { ", by a guess at the input's shape" };
    let mut remarks = vec![format!("{}{doubt}:", which_tests(&[index], tests.len()))];
    remarks.extend(lines.iter().take(SHOWN_LINES).map(shown));
    remarks.extend(
        (lines.len() > SHOWN_LINES).then(|| format!("  … {}", count(lines.len() - SHOWN_LINES, "more line"))),
    );
    Some(remarks)
}

/// The guess is made only for an input that starts with a count which divides the answer's lines.
fn guessed(problem: &Problem, input: &[u8], answer: &[u8]) -> Option<Shape> {
    let first = str::from_utf8(input.split(|&byte| byte == b'\n').next()?).ok()?;
    let lines = answer.trim_ascii_end().split(|&byte| byte == b'\n').count();
    first.trim().parse().ok().filter(|&tests: &usize| tests > 1 && lines.is_multiple_of(tests))?;
    let sketch = guess_layout(&examples(problem).ok()?)?.with_floats();
    parse(&sketch.text(), Notation::Plain).ok().map(|shape| Shape { confirmed: false, ..shape })
}
