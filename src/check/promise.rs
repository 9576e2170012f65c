//! The sentences of a statement that no shape keeps. Some cannot forbid a given input, whatever they mean.

use super::regularity::{always_changes, has_repetition, is_scattered};
use crate::compare::wording::has_any;
use crate::judge::{Evidence, Quote};
use crate::model::Verdict;
use crate::search::ShapeSource;

/// A sentence with one of these is about more than which tokens of the input are equal.
const NO_TOKENS: &str = "letter|character|digit|cell|distance|length| line |slope|angle|time|area|at least|touch|overlap|\
                         intersect|collinear";
/// No limit in the thousands forbids a number this small, nor a limit of 10^5 its square.
const SMALL: f64 = 300.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Promise {
    /// Some values of the input differ from each other.
    Differing,
    /// Nothing lies exactly on something else, or ties with it.
    NoCoincidence,
    /// Each value or letter differs from the next.
    Changing,
    /// Some other relation holds between any two items.
    Pairwise,
    /// There is an answer.
    Solvable,
    /// Some total of the input is not enormous.
    LimitedTotal,
    /// Nor is the answer.
    LimitedAnswer,
    /// No rounding decides the answer.
    StableAnswer,
    Other,
}

impl Promise {
    pub(super) fn of(sentence: &str) -> Self {
        let text = format!(" {} ", sentence.to_lowercase().replace(['.', ',', ';'], " "));
        let has = |phrases: &[&str]| has_any(&text, phrases);
        if keeps_answer_stable(&text) {
            return Self::StableAnswer;
        }
        if sets_high_limit(&text) {
            return match (
                has(&[" answer", " result", " output", " print"]),
                has(&[" sum ", " total ", " combined "]),
            ) {
                (true, false) => Self::LimitedAnswer,
                (false, true) => Self::LimitedTotal,
                _ => Self::Other,
            };
        }
        // It says more than one thing, or sets a limit or a form.
        if has(&["≤", "<", "≥", ">", "exactly", "always be a", " sum ", " total "]) {
            return Self::Other;
        }
        let is_of_answer = has(&["answer", "solution", " way ", " path", " route"]);
        let is_of_pairs = has(&["no two", "no pair", "no three", "pairwise", "each other", "one another"])
            || has(&["none of"]) && has(&["touch", "overlap", "intersect"]);
        let is_negative = has(&[" no ", " not ", "never", " none ", "at most"]);
        let is_of_equality =
            has(&["distinct", "unique", " are different ", " all different ", "pairwise different"])
                || is_negative && has(&[" same ", "twice", " once", "duplicate"]);
        let is_of_tokens = !NO_TOKENS.split('|').any(|phrase| text.contains(phrase));
        let is_of_one_way =
            has(&["possible to", "always possible", "reach"]) && !has(&["every", " all ", " any ", " each "]);
        if rules_out_coincidence(&text) {
            Self::NoCoincidence
        } else if is_of_equality && is_of_answer {
            Self::Other
        } else if has(&["no two adjacent", "no two consecutive"])
            && has(&[" same ", " equal ", " identical "])
            && !has(&["cell", "square", "point", " and "])
        {
            Self::Changing
        } else if is_of_equality && is_of_tokens {
            Self::Differing
        } else if is_of_pairs {
            Self::Pairwise
        } else if !is_negative
            && (is_of_one_way
                || is_of_answer && has(&["exist", "at least one", "there is a", "is guaranteed between"]))
        {
            Self::Solvable
        } else {
            Self::Other
        }
    }

    /// Whether it allows `input`, as far as that alone tells.
    pub(super) fn admits(self, shape: &ShapeSource, input: &[u8]) -> bool {
        match self {
            Self::Pairwise => shape.has_one_item_at_most(input),
            Self::Changing => always_changes(&String::from_utf8_lossy(input)),
            Self::Differing => !has_repetition(&String::from_utf8_lossy(input)),
            Self::NoCoincidence => is_scattered(&String::from_utf8_lossy(input)),
            Self::Solvable | Self::LimitedAnswer | Self::StableAnswer => true,
            Self::LimitedTotal => {
                String::from_utf8_lossy(input).split_whitespace().map(magnitude).sum::<f64>() <= SMALL
            }
            Self::Other => false,
        }
    }

    /// `outputs` has those of the solution and the brute force, if both ended well.
    pub(super) fn is_kept_by(self, verdict: Verdict, outputs: Option<&Evidence>) -> bool {
        match self {
            Self::Solvable => outputs.is_some_and(|own| is_found(&own.answer) && is_found(&own.output)),
            Self::LimitedAnswer => {
                outputs.is_some_and(|own| words(&own.answer).all(|word| magnitude(word) <= SMALL))
            }
            // A solution that runs out on one input does so on those a hair away.
            Self::StableAnswer | Self::NoCoincidence => {
                matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            }
            _ => true,
        }
    }
}

/// Whether it only says that the answer stays the same under a tiny change.
fn keeps_answer_stable(text: &str) -> bool {
    has_any(text, &["answer", "result", "output"])
        && has_any(text, &["not change", "the same", "not affect", "unchanged"])
        && has_any(text, &[" 0 000", "10^-", "10^(-", "1e-"])
        && !has_any(text, &[" and ", "exist"])
}

/// Whether it only rules out what takes two numbers to be equal by chance.
fn rules_out_coincidence(text: &str) -> bool {
    const ON: [&str; 7] =
        [" lies on ", " lie on ", " located on ", " seated on ", " placed on ", " is on ", " be on "];
    let is_place =
        has_any(text, &ON) && has_any(text, &["line", "segment", "boundary", "border", "track", "axis"]);
    let is_tie = has_any(text, &["collinear", "colinear", "parallel", "same distance", " ties ", " tie "]);
    let is_single = has_any(text, &["only one correct answer", "answer is unique", "answer will be unique"]);
    let says_more = " and | or | nor |exist|always|within|near|close|than|side|left|right";
    (has_any(text, &[" no ", " not ", "never", " none "]) && (is_place || is_tie) || is_single)
        && !says_more.split('|').any(|phrase| text.contains(phrase))
}

/// Whether it only says that something is at most a number in the thousands or above.
fn sets_high_limit(text: &str) -> bool {
    let phrases = [
        "not exceed",
        "never exceed",
        "n't exceed",
        "at most",
        "no more than",
        "not greater than",
        "no greater than",
        "less than",
        " fit",
        "not have to print more",
    ];
    let Some((_, limit)) = phrases.into_iter().find_map(|phrase| text.split_once(phrase)) else {
        return false;
    };
    let is_high = has_any(limit, &["000", "bit", "10^"]) && !has_any(limit, &[" 0 0", "^-", "^(-", "^2 "]);
    is_high
        && !has_any(text, &[" and ", "at least", "≥", "distinct", "unique", "exist", " error", "positive"])
}

/// Of a number, or else the length of the word.
fn magnitude(word: &str) -> f64 {
    word.parse().map_or(word.len() as f64, f64::abs)
}

fn words(output: &Quote) -> impl Iterator<Item = &str> {
    output.first.iter().chain(&output.last).flat_map(|line| line.split_whitespace())
}

/// A program that finds no answer prints what it started with: nothing, zero, a negative number or a huge one.
fn is_found(output: &Quote) -> bool {
    let mut words = words(output).peekable();
    words.peek().is_some()
        && words.all(|word| word.parse().is_ok_and(|number: f64| number > 0.0 && number < 1e9))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_has_a_kind_only_if_it_says_nothing_else() {
        for (sentence, kind) in [
            ("All the names are unique.", Promise::Differing),
            ("No lamp lies on the boundary of the field.", Promise::NoCoincidence),
            ("No lamp lies on the right side of the line.", Promise::Other),
            ("No lamp lies on or near the boundary of the field.", Promise::Other),
            ("No two lamps stand at the same spot.", Promise::Differing),
            ("No two lamps are at the same distance from the door.", Promise::NoCoincidence),
            ("None of the rugs overlap.", Promise::Pairwise),
            ("No two adjacent beads are the same.", Promise::Changing),
            ("The well lies inside the convex field.", Promise::Other),
            ("It is guaranteed that a solution exists.", Promise::Solvable),
            ("It is possible to walk from the gate to the well.", Promise::Solvable),
            ("It is guaranteed that the answer is unique.", Promise::NoCoincidence),
            ("An answer exists, and the answer is unique.", Promise::Other),
            ("The answer does not change if a lamp moves by 0.000001.", Promise::StableAnswer),
            ("Every room can be reached from the hall.", Promise::Other),
            ("No letter occurs twice in a word.", Promise::Other),
            ("The keys are distinct, and their sum is even.", Promise::Other),
            ("The total length of the names will not exceed 10^6.", Promise::LimitedTotal),
            ("The total weight is not greater than 10^6.", Promise::LimitedTotal),
            ("The total length of the names is at most 20.", Promise::Other),
            ("The answer fits in a 64-bit integer.", Promise::LimitedAnswer),
            ("You will not have to print more than 10^6 words.", Promise::LimitedAnswer),
            ("An answer exists, and is at most 10^9.", Promise::Other),
            ("Moving a lamp changes the answer by at most 0.0001.", Promise::Other),
            ("The two doors are on different walls.", Promise::Other),
            ("Each ticket occurs twice.", Promise::Other),
            ("Both rows have the same numbers.", Promise::Other),
            ("The map has at least one tree.", Promise::Other),
        ] {
            assert_eq!(Promise::of(sentence), kind, "{sentence}");
        }
    }
}
