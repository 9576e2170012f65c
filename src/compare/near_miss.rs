//! Whether an output that differs would match under looser rules.

use std::io;

use super::core::rules::{Mode, Rules, Tolerance, number};
use super::core::{Examination, examine};
use crate::base::{Data, is_space};

/// The tolerances that statements give, from the tightest.
const TOLERANCES: [f64; 6] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];
/// Larger texts are not sorted for the sake of a hint.
const LARGEST_SORTED: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NearMiss {
    LetterCase,
    Within(f64),
    /// It matches in this mode.
    As(Mode),
    /// It has the answer's tokens, in an order that no mode allows.
    Reordered,
    /// It may be a different right answer.
    OtherAnswer,
}

/// `output` must differ from `answer` under `rules`.
pub(crate) fn near_miss(output: &dyn Data, answer: &dyn Data, rules: Rules) -> io::Result<Option<NearMiss>> {
    let matches =
        |rules| Ok::<_, io::Error>(matches!(examine(output, answer, rules)?, Examination::Match { .. }));
    if !rules.ignore_case && matches(Rules { ignore_case: true, ..rules })? {
        return Ok(Some(NearMiss::LetterCase));
    }
    if matches!(rules.mode, Mode::Lines | Mode::Exact) && matches(Rules { mode: Mode::Tokens, ..rules })? {
        return Ok(Some(NearMiss::As(Mode::Tokens)));
    }
    let is_small = output.size()?.max(answer.size()?) <= LARGEST_SORTED;
    let read = |data: &dyn Data| data.slice(0, data.size()?.min(LARGEST_SORTED) as usize);
    let (got, expected) = (read(output)?, read(answer)?);
    let within = |bound| matches(Rules { tolerance: Some(Tolerance::either(bound)), ..rules });
    // Two large integers are close, relatively, without either being a rounding of the other.
    if (got.contains(&b'.') || expected.contains(&b'.')) && within(TOLERANCES[TOLERANCES.len() - 1])? {
        for bound in TOLERANCES {
            if within(bound)? {
                return Ok(Some(NearMiss::Within(bound)));
            }
        }
    }
    if !is_small {
        return Ok(None);
    }
    let unordered: &[Mode] = match rules.mode {
        Mode::Tokens | Mode::LineTokens | Mode::NonblankLineTokens | Mode::Lines | Mode::Exact => {
            &[Mode::UnorderedLines]
        }
        Mode::Values => &[Mode::UnorderedValues, Mode::UnorderedInnerValues, Mode::UnorderedNestedValues],
        Mode::UnorderedValues | Mode::UnorderedInnerValues => &[Mode::UnorderedNestedValues],
        Mode::UnorderedLines | Mode::UnorderedNestedValues => &[],
    };
    for &mode in unordered {
        if matches(Rules { mode, ..rules })? {
            return Ok(Some(NearMiss::As(mode)));
        }
    }
    Ok(by_tokens(tokens(&got), tokens(&expected)))
}

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| is_space(byte)).filter(|token| !token.is_empty()).collect()
}

fn by_tokens(mut got: Vec<&[u8]>, mut expected: Vec<&[u8]>) -> Option<NearMiss> {
    if got.len() != expected.len() || got == expected {
        return None;
    }
    // `YES` and then other numbers: both found something, though not the same thing.
    let is_yes = |token: &[u8]| [&b"yes"[..], b"possible"].iter().any(|yes| token.eq_ignore_ascii_case(yes));
    let is_other_witness = expected.iter().any(|token| is_yes(token))
        && got.iter().zip(&expected).all(|(a, b)| a == b || number(a).and(number(b)).is_some());
    got.sort_unstable();
    expected.sort_unstable();
    if got == expected {
        Some(NearMiss::Reordered)
    } else {
        is_other_witness.then_some(NearMiss::OtherAnswer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_near_miss_is_told_from_a_plain_mistake() {
        for (output, answer, mode, wanted) in [
            ("Yes", "YES", Mode::Tokens, Some(NearMiss::LetterCase)),
            ("0.3333333", "0.333333333333", Mode::Tokens, Some(NearMiss::Within(1e-6))),
            ("2", "2.000", Mode::Tokens, Some(NearMiss::Within(1e-9))),
            ("0.5", "0.6", Mode::Tokens, None),
            ("1000000008", "1000000007", Mode::Tokens, None),
            ("1\n2", "1 2", Mode::Lines, Some(NearMiss::As(Mode::Tokens))),
            ("b\na\n", "a\nb\n", Mode::Tokens, Some(NearMiss::As(Mode::UnorderedLines))),
            ("[2,1]", "[1,2]", Mode::Values, Some(NearMiss::As(Mode::UnorderedValues))),
            ("[[2,1],[3]]", "[[3],[1,2]]", Mode::Values, Some(NearMiss::As(Mode::UnorderedNestedValues))),
            ("3 1 2", "1 2 3", Mode::Tokens, Some(NearMiss::Reordered)),
            ("YES\n1 4", "YES\n2 3", Mode::Tokens, Some(NearMiss::OtherAnswer)),
            ("YES\nNO", "YES\nYES", Mode::Tokens, None),
            ("1 4", "2 3", Mode::Tokens, None),
        ] {
            let found = near_miss(&output.as_bytes(), &answer.as_bytes(), Rules { mode, ..Rules::default() });
            assert_eq!(found.unwrap(), wanted, "{output} {answer}");
        }
    }
}
