//! An input of many tests, with its answer, taken apart and put together again.

use super::core::reader::{Strictness, Tests};
use super::core::syntax::Shape;

pub(crate) struct Multitest {
    input: Vec<u8>,
    tests: Tests,
    /// The answer's lines, if each test has as many of them as the next.
    answer: Option<Vec<Vec<u8>>>,
}

impl Multitest {
    /// None unless `shape` finds several tests in `input`.
    pub(crate) fn new(shape: &Shape, input: Vec<u8>, answer: Option<&[u8]>) -> Option<Self> {
        let tests = shape.read(&input, Strictness::Layout).ok().filter(|tests| tests.each.len() > 1)?;
        let lines = |text: &[u8]| -> Option<Vec<Vec<u8>>> {
            let lines: Vec<_> = text
                .strip_suffix(b"\n")
                .unwrap_or(text)
                .split(|&byte| byte == b'\n')
                .map(<[u8]>::to_vec)
                .collect();
            lines.len().is_multiple_of(tests.each.len()).then_some(lines)
        };
        let answer = answer.and_then(|answer| lines(answer).or_else(|| lines(answer.trim_ascii_end())));
        Some(Self { input, tests, answer })
    }

    pub(crate) fn len(&self) -> usize {
        self.tests.each.len()
    }

    /// How many lines of the answer each test has, if that is the same for all.
    pub(crate) fn answer_lines(&self) -> Option<usize> {
        self.answer.as_ref().map(|lines| lines.len() / self.len())
    }

    pub(crate) fn forget_answer(&mut self) {
        self.answer = None;
    }

    /// The text of one test. They count from 0.
    pub(crate) fn test(&self, index: usize) -> &[u8] {
        &self.input[self.tests.each[index].clone()]
    }

    /// The input with only these tests, and with their number in place of the old one.
    pub(crate) fn input_of(&self, chosen: &[usize]) -> Vec<u8> {
        let (start, end) = (self.tests.each[0].start, self.tests.each[self.len() - 1].end);
        let mut input = self.input[..start].to_vec();
        if let Some(count) = self.tests.count.clone() {
            input.splice(count, chosen.len().to_string().into_bytes());
        }
        chosen.iter().for_each(|&index| input.extend(self.test(index)));
        input.extend(&self.input[end..]);
        input
    }

    /// The answer to [`Self::input_of`], where `Case #37:` has become `Case #1:`.
    pub(crate) fn answer_of(&self, chosen: &[usize]) -> Option<Vec<u8>> {
        let (lines, each) = (self.answer.as_ref()?, self.answer_lines()?);
        let numbered = |start: &str, index: usize| format!("{start}{}", index + 1).into_bytes();
        let start = ["Case #", "Case ", "Scenario #", "Test #", "#"].into_iter().find(|start| {
            (0..self.len()).all(|index| lines[index * each].starts_with(&numbered(start, index)))
        });
        let mut answer = Vec::new();
        for (place, &index) in chosen.iter().enumerate() {
            let mut own = lines[index * each..][..each].join(&b'\n');
            if let Some(start) = start {
                own.splice(..numbered(start, index).len(), numbered(start, place));
            }
            answer.extend(own.into_iter().chain([b'\n']));
        }
        Some(answer)
    }
}

/// As in `1,000`.
fn grouped(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// As in `test 37 of 1,000`. The tests count from 0.
pub(crate) fn which_tests(tests: &[usize], of: usize) -> String {
    let number = |test: &usize| grouped(test + 1);
    let which = match tests {
        [only] => format!("test {}", number(only)),
        [earlier @ .., last] if earlier.len() < 5 => {
            format!(
                "tests {} and {}",
                earlier.iter().map(number).collect::<Vec<_>>().join(", "),
                number(last)
            )
        }
        many => format!("{} tests", grouped(many.len())),
    };
    format!("{which} of {}", grouped(of))
}
