//! Finds which of an input's many tests a wrong answer belongs to.

use super::{
    LayoutHints, Multitest, Notation, Shape, examples, guess_layout, parse, read_clean, read_input,
    read_shape, which_tests,
};
use crate::base::{count, escape};
use crate::compare::{Difference, Side};
use crate::model::{Case, Problem};

const SHOWN_LINES: usize = 8;
const SHOWN_BYTES: usize = 100;

/// Its number, and then its first lines.
pub(crate) fn failing_test(problem: &Problem, case: &Case, difference: &Difference) -> Option<Vec<String>> {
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
    let sketch = guess_layout(&examples(problem).ok()?, &LayoutHints::default())?.with_floats();
    parse(&sketch.text(), Notation::Plain).ok().map(|shape| Shape { confirmed: false, ..shape })
}
