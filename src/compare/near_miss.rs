//! Whether an output that differs would match under looser rules, which the statement or the size of the error supports.

use std::io;

use super::core::rules::{Mode, Rules, Tolerance, number};
use super::core::{Examination, examine};
use super::wording::{allows_any_order, has_any, is_of_input, is_of_output};
use crate::base::{Data, is_space};

/// The tolerances that statements give, from the tightest.
const TOLERANCES: [f64; 6] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];
/// Larger texts are not sorted for the sake of a hint.
const LARGEST_SORTED: u64 = 1 << 20;

/// Words that mean the same in any letter case.
const PLAIN_WORDS: [&str; 6] = ["yes", "no", "true", "false", "possible", "impossible"];
const ANY_CASE: [&str; 5] =
    ["any case", "case-insensitive", "case insensitive", "either case", "any letter case"];
const ERROR_WORDS: [&str; 4] = ["error", "precision", "tolerance", "differ"];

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
    /// The statement says that there are other right answers.
    SeveralAnswers,
}

/// `output` must differ from `answer` under `rules`. The `statement` is in [`super::wording::sentences`].
pub(crate) fn near_miss(
    output: &dyn Data,
    answer: &dyn Data,
    rules: Rules,
    statement: &[String],
) -> io::Result<Option<NearMiss>> {
    // As the start of a sentence, these words mean something else.
    let sentences = || statement.iter().map(|own| own.trim_start_matches("in any case"));
    let says = |phrases: &[&str]| sentences().any(|own| has_any(own, phrases) && is_of_output(own));
    let is_small = output.size()?.max(answer.size()?) <= LARGEST_SORTED;
    let read = |data: &dyn Data| data.slice(0, data.size()?.min(LARGEST_SORTED) as usize);
    let (got, expected) = (read(output)?, read(answer)?);
    let (got, expected) = (tokens(&got), tokens(&expected));
    // The last token of what was read may be cut.
    let whole = got.len().min(expected.len()).saturating_sub(usize::from(!is_small));
    let differences = || got.iter().zip(&expected).take(whole).filter(|(own, right)| own != right);
    let matches =
        |rules| Ok::<_, io::Error>(matches!(examine(output, answer, rules)?, Examination::Match { .. }));
    if !rules.ignore_case && matches(Rules { ignore_case: true, ..rules })? {
        let is_plain =
            |token: &[u8]| PLAIN_WORDS.iter().any(|word| token.eq_ignore_ascii_case(word.as_bytes()));
        let is_supported = says(&ANY_CASE) || differences().all(|(own, _)| is_plain(own));
        return Ok(is_supported.then_some(NearMiss::LetterCase));
    }
    if matches!(rules.mode, Mode::Lines | Mode::Exact) && matches(Rules { mode: Mode::Tokens, ..rules })? {
        return Ok(Some(NearMiss::As(Mode::Tokens)));
    }
    let within = |bound| matches(Rules { tolerance: Some(Tolerance::either(bound)), ..rules });
    // Two large integers are close, relatively, without either being a rounding of the other.
    let has_fractions = differences().all(|(own, right)| own.contains(&b'.') || right.contains(&b'.'));
    let allows_error = |own: &str| has_any(own, &ERROR_WORDS) && !is_of_input(own);
    let stated = TOLERANCES
        .into_iter()
        .find(|&bound| sentences().any(|own| allows_error(own) && names_bound(own, bound)));
    let by_size = || differences().all(|(own, right)| is_rounding(own, right)).then_some(1e-6);
    if let Some(widest) = stated.or_else(by_size).filter(|_| has_fractions)
        && within(widest)?
    {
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
        Mode::UnorderedLines | Mode::UnorderedLineTokens | Mode::UnorderedNestedValues => &[],
    };
    for &mode in unordered {
        if matches(Rules { mode, ..rules })? {
            return Ok(Some(if allows_any_order(statement) {
                NearMiss::As(mode)
            } else {
                NearMiss::Reordered
            }));
        }
    }
    Ok(by_tokens(got, expected))
}

/// Whether `statement` has this power of ten in it, in any of the ways to write one.
fn names_bound(statement: &str, bound: f64) -> bool {
    let (power, statement) = (-bound.log10().round(), statement.replace(['(', ' '], ""));
    [format!("10^-{power}"), format!("10-{power}"), format!("1e-{power}"), bound.to_string()]
        .iter()
        .flat_map(|form| statement.match_indices(form.as_str()))
        .any(|(start, form)| {
            let is_digit = |c: char| c.is_ascii_digit();
            !statement[..start].ends_with(is_digit) && !statement[start + form.len()..].starts_with(is_digit)
        })
}

/// Whether the two are one number, printed to other lengths or off only in digits that no statement asks for.
fn is_rounding(own: &[u8], right: &[u8]) -> bool {
    let decimals = |token: &[u8]| token.iter().rev().position(|&byte| byte == b'.').unwrap_or(0) as i32;
    let (Some(a), Some(b)) = (number(own), number(right)) else { return false };
    let (fewest, most) = (decimals(own).min(decimals(right)), decimals(own).max(decimals(right)));
    let by_length = if fewest >= 6 { 0.51 * 0.1f64.powi(fewest) } else { 0.0 };
    a == b || most >= 6 && (a - b).abs() <= (1e-6 * b.abs()).max(1e-9).max(by_length)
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
    use super::super::wording::sentences;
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
            let found = near_miss(
                &output.as_bytes(),
                &answer.as_bytes(),
                Rules { mode, ..Rules::default() },
                &sentences("print them in any order"),
            );
            assert_eq!(found.unwrap(), wanted, "{output} {answer}");
        }
    }

    #[test]
    fn a_looser_comparison_needs_the_statement_or_a_tiny_error() {
        for (output, answer, statement, wanted) in [
            ("100.5", "101.0", "", None),
            ("0.33", "0.333333", "", None),
            ("0.33", "0.333333", "an error of 10^{-6}", None),
            ("0.3333", "0.333333", "an error of 10^{-4}", Some(NearMiss::Within(1e-4))),
            ("0.0000001", "0.0000009", "", None),
            ("1000000.25", "1000000.75", "", None),
            ("1000000008 0.5", "1000000007 0.5", "an error of 1e-6", None),
            ("0.505", "0.5", "absolute error 1e-6. each probability is at least 0.01", None),
            ("0.5005", "0.5", "an error of 10^{-6}, where 0.001 <= p", None),
            ("0.505", "0.5", "an error of 10^{-20}", None),
            ("abc", "ABC", "read it. in any case, print it in capitals", None),
            ("abc", "ABC", "", None),
            ("abc", "ABC", "you may print it in any case", Some(NearMiss::LetterCase)),
            ("abc", "ABC", "print the string, which may be in any case, in capitals", None),
            ("0.505", "0.5", "it is guaranteed that any two points differ by 0.01", None),
            ("2\n1", "1\n2", "print them sorted. the input may be in any order", Some(NearMiss::Reordered)),
            ("2\n1", "1\n2", "you may take the cards in any order", Some(NearMiss::Reordered)),
            ("2\n1", "1\n2", "sort them", Some(NearMiss::Reordered)),
        ] {
            let found =
                near_miss(&output.as_bytes(), &answer.as_bytes(), Rules::default(), &sentences(statement));
            assert_eq!(found.unwrap(), wanted, "{output} {answer}");
        }
    }
}
