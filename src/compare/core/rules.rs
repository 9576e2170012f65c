//! What counts as the same: how much layout matters, and when two numbers are close enough.

/// How much of an output's layout matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Only the tokens, in order.
    #[default]
    Tokens,
    /// The tokens of each line. Blank lines count, except at the end of the data.
    LineTokens,
    /// The tokens of each line that is not blank.
    NonblankLineTokens,
    /// Every line, except for whitespace at its end and blank lines at the end of the data.
    Lines,
    /// Every byte of whitespace.
    Exact,
    /// As `Lines`, in any order, and without the blank ones.
    UnorderedLines,
    /// As `NonblankLineTokens`, in any order.
    UnorderedLineTokens,
    /// The values that it spells in LeetCode's notation.
    Values,
    /// As `Values`, with the elements of the outermost list in any order.
    UnorderedValues,
    /// As `Values`, with the elements of every list in any order.
    UnorderedNestedValues,
    /// As `Values`, with the elements of every list but the outermost in any order.
    UnorderedInnerValues,
}

impl Mode {
    /// Whether the whitespace between two tokens of a line may be any.
    pub(crate) fn frees_spacing(self) -> bool {
        matches!(self, Self::Tokens | Self::LineTokens | Self::NonblankLineTokens | Self::UnorderedLineTokens)
    }

    /// Whether the elements of the outermost list may come in any order.
    pub(crate) fn frees_outer_list(self) -> bool {
        matches!(self, Self::UnorderedValues | Self::UnorderedNestedValues)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub(crate) mode: Mode,
    /// Whether ASCII letters match in either case.
    pub(crate) ignore_case: bool,
    pub(crate) tolerance: Option<Tolerance>,
}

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
        let bound = self.absolute.max(self.relative * answer.abs());
        // Reading decimals rounds them: 0.100001 - 0.1 comes out a hair above 1e-6.
        // Beside a huge answer that hair would dwarf an absolute bound.
        bound + (2.0 * f64::EPSILON * bound.max(answer.abs())).min(bound / 1024.0)
    }

    pub(crate) fn accepts(self, output: f64, answer: f64) -> bool {
        (output - answer).abs() <= self.around(answer)
    }
}

/// A token longer than this is never a number.
pub(super) const LONGEST_NUMBER: usize = 4096;

/// The value of a finite decimal number. `NaN`, `inf`, `0x10` and `1e999` are plain text.
pub(crate) fn number(token: &[u8]) -> Option<f64> {
    if token.len() >= LONGEST_NUMBER {
        return None;
    }
    std::str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}
