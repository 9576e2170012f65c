//! Whether two tests get the same output together as each does alone. That shows a wrong answer with no brute force.

use std::fs;

use super::{Repeater, SIZES};
use crate::base::{IoContext, Result};
use crate::check::objection::Objection;
use crate::judge::{CaseResult, Sandbox};
use crate::model::Verdict;
use crate::search::ShapeSource;
use crate::shape::{Multitest, Seed, examples};

/// A case with more tests than this takes too long to be run a test at a time.
const MOST_TESTS: usize = 30;
const GENERATED: u64 = 40;

/// Whether `together` has words, and is `alone` but for a 2 in place of a 1 here and there, or a 1 in place of a 0.
fn is_renumbered(alone: &[u8], together: &[u8]) -> bool {
    let [alone, together] =
        [alone, together].map(|text| Vec::from_iter(text.iter().filter(|own| !own.is_ascii_whitespace())));
    let is_same =
        |(one, other): (&&u8, &&u8)| one == other || matches!((one, other), (b'1', b'2') | (b'0', b'1'));
    alone.iter().any(|own| own.is_ascii_alphabetic() || **own == b'#')
        && alone.len() == together.len()
        && alone.iter().zip(&together).all(is_same)
}

impl Repeater<'_> {
    /// Two tests that fail together. It looks only if a case shows that the output for many is that for each in turn.
    pub(super) fn tests_apart(&mut self, shape: &ShapeSource, seed: Seed) -> Result<Option<Objection>> {
        let (problem, resources) = (self.checkup.problem, self.checkup.resources);
        let split = |input: Vec<u8>| Multitest::new(&shape.file.shape, input, None);
        let cases =
            examples(problem).unwrap_or_default().into_iter().filter_map(|own| split(own.input.into()));
        let (cases, scratch) = (
            Vec::from_iter(cases.filter(|own| own.len() <= MOST_TESTS)),
            &Sandbox::new(&resources.launchers)?,
        );
        let Some(longest) = cases.iter().max_by_key(|own| own.len()) else { return Ok(None) };
        let judged = self.together(longest, &Vec::from_iter(0..longest.len()), scratch)?;
        if judged.is_none_or(|own| own.verdict() != Verdict::Accepted) {
            return Ok(None);
        }
        // The tests of a case are sure to be valid, so they go first.
        let of_case = (1..longest.len()).map(|later| (longest.input_of(&[later, later - 1]), false));
        let samples =
            (0..GENERATED).zip(SIZES.into_iter().cycle()).map(|(index, size)| seed.sample(index, size));
        let generated = samples.filter_map(|sample| shape.generate(sample, &resources.cancel).ok());
        for (input, is_made) in of_case.chain(generated.map(|(input, _)| (input, true))) {
            let Some(tests) = split(input).filter(|_| !self.left.is_zero()) else { continue };
            let Some(result) = self.together(&tests, &[0, 1], scratch)? else { continue };
            if matches!(result.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError) {
                let input = tests.input_of(&[0, 1]);
                let doubt = self.checkup.doubts.about(is_made.then_some(shape), &input, &result);
                return Ok(Some(Objection { input, answer: None, result, doubt, is_certain: false }));
            }
        }
        Ok(None)
    }

    /// Judges the `chosen` tests by the output that each gets alone. None if one is invalid or fails alone, or if the
    /// outputs may differ only by the number of a test.
    fn together(
        &mut self,
        tests: &Multitest,
        chosen: &[usize],
        scratch: &Sandbox,
    ) -> Result<Option<CaseResult>> {
        let (problem, cancel) = (self.checkup.problem, &self.checkup.resources.cancel);
        let [input, answer] = ["input", "answer"].map(|name| scratch.scratch().join(name));
        let mut outputs = Vec::new();
        for &test in chosen {
            fs::write(&input, tests.input_of(&[test])).on("write", &input)?;
            let Some(printed) = self.output_on(&input)? else { return Ok(None) };
            outputs.extend(fs::read(&printed).on("read", &printed)?.trim_ascii_end().iter().chain(b"\n"));
        }
        fs::write(&input, tests.input_of(chosen)).on("write", &input)?;
        fs::write(&answer, &outputs).on("write", &answer)?;
        let case = problem.cases.root.case("two tests".to_owned(), input, Some(answer));
        if self.judge.validate(problem, &self.prepared.helpers, &case, cancel)?.is_some() {
            return Ok(None);
        }
        let result = self.judge.judge(self.prepared.trial(), &case, cancel)?;
        self.spend(result.cpu);
        let printed = fs::read(self.judge.last_stdout()).unwrap_or_default();
        Ok(Some(result)
            .filter(|own| own.verdict() != Verdict::WrongAnswer || !is_renumbered(&outputs, &printed)))
    }
}
