//! A guess makes up the upper bounds that no statement gave. A failure within them proves nothing, and nor does a pass.

use super::source::ShapeSource;
use crate::model::Problem;
use crate::shape::{BoundKind, Strictness, examples};

/// No problem is taken to forbid a count or a value this low.
const SURE_COUNT: u64 = 10;
const SURE_VALUE: u64 = 100;
const SURE_TESTS: u64 = 3;
/// What an unknown count is raised to: the first of these at which inputs are not enormous.
const STRETCHES: [u64; 4] = [1_000_000, 100_000, 3000, 200];
const LONE_NUMBER: u64 = 1_000_000_000;

/// The largest number in the problem's own inputs, or one that is safe anyway.
pub(crate) fn sure_value(problem: &Problem) -> u64 {
    let examples = examples(problem).unwrap_or_default();
    let words = examples.iter().flat_map(|example| example.input.split(|sign: char| !sign.is_ascii_digit()));
    words.filter_map(|word| word.parse().ok()).fold(SURE_VALUE, u64::max)
}

fn sure(kind: BoundKind, sure_value: u64) -> u64 {
    match kind {
        BoundKind::Tests => SURE_TESTS,
        BoundKind::Count => SURE_COUNT,
        BoundKind::Value => sure_value,
    }
}

impl ShapeSource {
    /// The names of the bounds that `input` may break, since it goes beyond what the samples show.
    pub(crate) fn bounds_at_risk(&self, input: &[u8], sure_value: u64) -> Vec<String> {
        let is_at_risk = |name: &String| {
            let lowered = self.file.with_bounds(|bound, guessed| {
                // The input may come from a shape that was stretched.
                if bound.name == *name {
                    guessed.min(sure(bound.kind, sure_value))
                } else {
                    guessed.max(STRETCHES[0])
                }
            });
            lowered.is_none_or(|file| file.shape.read(input, Strictness::Exact).is_err())
        };
        self.file.unknown_bounds().into_iter().map(|bound| bound.name).filter(is_at_risk).collect()
    }

    /// Whether a bound is unknown that says how much work an input is.
    pub(crate) fn has_unknown_size(&self) -> bool {
        let has_counts = self.generator.has_counts_within_tests();
        self.file.unknown_bounds().iter().any(|bound| bound.kind == BoundKind::Count || !has_counts)
    }

    /// The shape that keeps to what is sure wherever a bound is unknown, if that leaves any room for growth.
    pub(crate) fn within_sure_bounds(&self, problem: &Problem) -> Option<Self> {
        let sure_value = sure_value(problem);
        let shape =
            Self::new(self.file.with_bounds(|bound, guessed| guessed.min(sure(bound.kind, sure_value)))?)
                .ok()?;
        (*shape.generator.largest_count()?.1.end() > SURE_COUNT).then_some(shape)
    }

    /// For finding how far a solution goes: one test, with its unknown counts raised and its unknown values safe.
    pub(crate) fn stretched(&self, problem: &Problem) -> Option<Self> {
        let (sure_value, has_counts) = (sure_value(problem), self.generator.has_counts_within_tests());
        let stretch = |top: u64| {
            let file = self.file.with_bounds(|bound, guessed| match bound.kind {
                BoundKind::Tests => 1,
                BoundKind::Count => top,
                BoundKind::Value if has_counts => guessed.min(sure_value),
                BoundKind::Value => guessed.max(LONE_NUMBER),
            });
            Self::new(file?).ok()
        };
        (!self.file.unknown_bounds().is_empty()).then(|| STRETCHES.into_iter().find_map(stretch))?
    }
}
