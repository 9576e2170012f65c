//! Tokens that are numbers, and when two are close enough.

/// How far a number may lie from the answer's. Being within either bound is enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance {
    pub(crate) absolute: f64,
    pub(crate) relative: f64,
}

impl Tolerance {
    pub(crate) fn either(bound: f64) -> Self {
        Self { absolute: bound, relative: bound }
    }

    /// None unless a bound is given.
    pub(crate) fn of(absolute: Option<f64>, relative: Option<f64>) -> Option<Self> {
        absolute.or(relative)?;
        Some(Self { absolute: absolute.unwrap_or(0.0), relative: relative.unwrap_or(0.0) })
    }

    /// The largest distance from `answer` that passes.
    pub(super) fn around(self, answer: f64) -> f64 {
        match self.absolute.max(self.relative * answer.abs()) {
            0.0 => 0.0,
            // Reading decimals rounds them: 0.100001 - 0.1 comes out a hair above 1e-6.
            // Beside a huge answer that hair would dwarf an absolute bound.
            bound => bound + (2.0 * f64::EPSILON * bound.max(answer.abs())).min(bound / 1024.0),
        }
    }

    pub(super) fn accepts(self, output: f64, answer: f64) -> bool {
        (output - answer).abs() <= self.around(answer)
    }
}

/// A token longer than this is never a number.
pub(super) const LONGEST_NUMBER: usize = 4096;

/// The value of a finite decimal number. `NaN`, `inf`, `0x10` and `1e999` are plain text.
pub(super) fn parse(token: &[u8]) -> Option<f64> {
    if token.len() >= LONGEST_NUMBER {
        return None;
    }
    std::str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_finite_number_reads_back_and_no_other(value in prop::num::f64::ANY) {
            for text in [format!("{value}"), format!("{value:+e}"), format!("{value:E}")] {
                prop_assert_eq!(parse(text.as_bytes()), value.is_finite().then_some(value));
            }
        }
    }
}
