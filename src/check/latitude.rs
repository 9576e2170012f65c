//! Why an output that differs from the brute force's may be right all the same.

use crate::compare::wording::{allows_any_order, allows_several_answers, has_any, is_among, sentences};
use crate::compare::{Mode, NearMiss};
use crate::judge::{CaseResult, Evidence, Quote};
use crate::model::Problem;
use crate::search::answers_in_fractions;

/// What a solution prints where there is no answer.
const REFUSALS: [&str; 5] = ["impossible", "no", "none", "no solution", "-1"];

/// What the statement leaves to a solution.
pub(super) struct Latitude {
    allows_several_answers: bool,
    allows_any_order: bool,
    /// Whether neither the problem nor its statement says how exact a number must be, though answers are real.
    leaves_precision_open: bool,
    /// Whether the statement speaks of printing -1.
    refuses_by_number: bool,
    /// Whether each of many tests has an answer, so that a refusal can stand on any line.
    has_tests: bool,
    /// Whether the first line of an answer is a least or a greatest number, which is the same in every answer.
    starts_with_optimum: bool,
}

impl Latitude {
    pub(super) fn new(problem: &Problem) -> Self {
        let statement = sentences(&problem.about.statement_source().replace('\n', " "));
        let printing = || statement.iter().filter(|own| has_any(own, &["print", "output"]));
        Self {
            allows_several_answers: problem.about.several_answers || allows_several_answers(&statement),
            allows_any_order: allows_any_order(&statement),
            leaves_precision_open: problem.terms().rules.tolerance.is_none()
                && !printing().any(|own| own.contains(" round"))
                && (answers_in_fractions(problem)
                    || statement
                        .iter()
                        .any(|own| has_any(own, &["error", "decimal", "real number", "誤差"]))),
            refuses_by_number: printing().any(|own| {
                has_any(own, &[" -1", "\"-1"])
                    && has_any(own, &["if ", " or ", "otherwise", "when ", "in case", "instead", "else"])
            }),
            has_tests: printing().any(|own| has_any(own, &["for each test", "for every test"])),
            starts_with_optimum: printing().any(|own| asks_for_optimum_first(own)),
        }
    }

    pub(super) fn about(&self, result: &CaseResult) -> Option<&'static str> {
        let is_contradicted = || result.evidence.as_deref().is_some_and(|own| self.contradict(own));
        match result.finding.near_miss? {
            _ if self.allows_several_answers && !is_contradicted() => {
                Some("the statement allows several answers, and there is no checker")
            }
            NearMiss::Within(_) if self.leaves_precision_open => {
                Some("the site may allow an error that small")
            }
            NearMiss::As(Mode::Tokens) => None,
            NearMiss::As(_) | NearMiss::Reordered if self.allows_any_order => {
                Some("the statement allows any order")
            }
            _ => None,
        }
    }

    /// However many answers there are, the two must agree on whether there is one, and on how good it is.
    fn contradict(&self, Evidence { output, answer, .. }: &Evidence) -> bool {
        let is_refusal = |line: &str| REFUSALS.contains(&line) && (line != "-1" || self.refuses_by_number);
        let is_whole = self.has_tests && [output, answer].iter().all(|own| own.omitted == 0 && !own.is_cut);
        let refusals = |quote: &Quote| {
            let lines = quote.first.iter().chain(&quote.last).take(if is_whole { usize::MAX } else { 1 });
            let refused = Vec::from_iter(lines.map(|line| is_refusal(&line.trim().to_lowercase())));
            (refused.first() == Some(&true), refused.iter().filter(|&&own| own).count())
        };
        let is_silent = output.first.iter().all(|line| line.trim().is_empty()) && output.last.is_empty();
        let optimum = |quote: &Quote| quote.first.first()?.trim().parse::<i128>().ok();
        let optima = optimum(output).zip(optimum(answer)).filter(|_| self.starts_with_optimum);
        is_silent || refusals(output) != refusals(answer) || optima.is_some_and(|(own, right)| own != right)
    }
}

/// As in "on the first line, print the least number of moves".
fn asks_for_optimum_first(sentence: &str) -> bool {
    const BEFORE: &str =
        "in on the of first line row for each test case output print should contain a an one single integer";
    const BEST: &str = "minimum maximum minimal maximal smallest largest fewest least optimal";
    const AMOUNTS: &str = "number cost price total sum length time distance score";
    let words = sentence
        .split(|sign: char| !sign.is_alphabetic())
        .filter(|word| word.len() > 1 && *word != "possible");
    let mut asked = words.skip_while(|word| is_among(word, BEFORE));
    let (best, amount) = (asked.next().unwrap_or_default(), asked.next().unwrap_or_default());
    is_among(best, BEST)
        && is_among(amount, AMOUNTS)
        && sentence
            .split_once(best)
            .is_some_and(|(before, after)| before.contains("first") || after.contains(", then "))
        && !has_any(sentence, &["not ", "n't ", " and "])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_optimum_is_asked_for_first_only_in_clear_words() {
        for (text, expected) in [
            ("On the first line, print the minimum number of boats.", true),
            ("First, output an integer k, the largest number of pairs.", true),
            ("Print the minimum number of moves, then the moves.", true),
            ("On the first line, print the number of moves, which need not be the minimum one.", false),
            ("First print the number of boats, then the minimum load of each.", false),
            ("On the first line, print a town with the largest market.", false),
            ("In the first line print the position of the maximum score.", false),
            ("On the first line print the optimal meeting point.", false),
            ("Print the minimum cost of the first trip.", false),
        ] {
            assert_eq!(asks_for_optimum_first(&sentences(text)[0]), expected, "{text}");
        }
    }
}
