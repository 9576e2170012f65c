//! Why an output that differs from the brute force's may be right all the same.

use crate::compare::wording::{allows_any_order, has_any, sentences};
use crate::compare::{Mode, NearMiss};
use crate::judge::{CaseResult, Evidence, Quote};
use crate::model::Problem;

/// What a solution prints where there is no answer.
const REFUSALS: [&str; 5] = ["impossible", "no", "none", "no solution", "-1"];

/// What the statement leaves to a solution.
pub(super) struct Latitude {
    allows_any_order: bool,
    has_tolerance: bool,
    /// Whether the statement speaks of printing -1.
    refuses_by_number: bool,
    /// Whether the first line of an answer is a least or a greatest number, which is the same in every answer.
    starts_with_optimum: bool,
}

impl Latitude {
    pub(super) fn new(problem: &Problem) -> Self {
        let statement = sentences(&problem.about.statement_source().replace('\n', " "));
        let printing = || statement.iter().filter(|own| has_any(own, &["print", "output"]));
        Self {
            allows_any_order: allows_any_order(&statement),
            has_tolerance: problem.terms().rules.tolerance.is_some(),
            refuses_by_number: printing().any(|own| has_any(own, &[" -1", "\"-1"])),
            starts_with_optimum: printing().any(|own| asks_for_optimum_first(own)),
        }
    }

    pub(super) fn about(&self, result: &CaseResult) -> Option<&'static str> {
        match result.finding.near_miss? {
            NearMiss::SeveralAnswers
                if !result.evidence.as_deref().is_some_and(|own| self.contradict(own)) =>
            {
                Some("the statement allows several answers, and there is no checker")
            }
            NearMiss::Within(_) if !self.has_tolerance => Some("the site may allow an error that small"),
            NearMiss::As(Mode::Tokens) => None,
            NearMiss::As(_) | NearMiss::Reordered if self.allows_any_order => {
                Some("the statement allows any order")
            }
            _ => None,
        }
    }

    /// However many answers there are, the two must agree on whether there is one, and on how good it is.
    fn contradict(&self, Evidence { output, answer, .. }: &Evidence) -> bool {
        let [own, right] = [output, answer].map(first_line);
        let is_refusal = |line: &str| REFUSALS.contains(&line) && (line != "-1" || self.refuses_by_number);
        let optima = own.parse::<i128>().ok().zip(right.parse().ok()).filter(|_| self.starts_with_optimum);
        is_refusal(&own) != is_refusal(&right) || optima.is_some_and(|(own, right)| own != right)
    }
}

fn first_line(output: &Quote) -> String {
    output.first.first().map(|line| line.trim().to_lowercase()).unwrap_or_default()
}

/// As in "on the first line, print the least number of moves".
fn asks_for_optimum_first(sentence: &str) -> bool {
    const FIRST: [&str; 6] =
        ["first line", "first row", "first, print", "first, output", "first print", "first output"];
    const BEST: [&str; 8] =
        ["minimum", "maximum", "minimal", "maximal", "optimal", "smallest", "largest", "fewest"];
    let asked = FIRST.iter().find_map(|words| sentence.split_once(words));
    let asked = asked.and_then(|(_, rest)| rest.split([':', ';']).flat_map(|own| own.split(" then ")).next());
    asked.is_some_and(|asked| BEST.iter().any(|word| asked.contains(&format!("the {word} "))))
        && !has_any(sentence, &["not ", "n't ", " and ", "any ", "input", "index", "with the "])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_optimum_is_asked_for_first_only_in_clear_words() {
        for (text, expected) in [
            ("On the first line, print the minimum number of boats.", true),
            ("First, output an integer k, the largest number of pairs.", true),
            ("On the first line, print the number of moves, which need not be the minimum one.", false),
            ("First print the number of boats, then the minimum load of each.", false),
            ("On the first line, print a town with the largest market.", false),
            ("Print the smallest such list.", false),
        ] {
            assert_eq!(asks_for_optimum_first(&sentences(text)[0]), expected, "{text}");
        }
    }
}
