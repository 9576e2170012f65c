//! Output that is wrong whatever the answer is. It unmasks a solution that has no brute force, and a brute force too.

use std::path::Path;

use crate::base::{Size, first_words, grouped};
use crate::compare::wording::{has_any, sentences};
use crate::judge::{CaseResult, Finding};
use crate::model::{Problem, Verdict};
use crate::shape::statement_constants;

const ANSWERS_READ: usize = 10;
const MOST_READ: Size = Size::mib(1);
/// Any other number after "modulo" may well be part of the task.
const USUAL_MODULI: [i64; 4] = [998_244_353, 1_000_000_007, 1_000_000_009, 1_000_003];

/// How languages print what a division by zero gives.
const NO_NUMBERS: [&str; 4] = ["nan", "NaN", "inf", "Infinity"];

/// What the statement and the problem's answers rule out.
pub(super) struct Nonsense {
    /// Where the answers have fractions, those that neither they nor the statement have.
    no_numbers: Vec<&'static str>,
    residues: Option<Residues>,
}

/// Every line of an answer is a remainder.
struct Residues {
    modulus: i64,
    /// It may stand for "impossible".
    allows_minus_one: bool,
}

impl Residues {
    fn rules_out(&self, word: &str) -> bool {
        let least = if self.allows_minus_one { -1 } else { 0 };
        word.parse().is_ok_and(|value: i128| !(least..self.modulus.into()).contains(&value))
    }
}

fn first_answers(problem: &Problem) -> String {
    let answers = problem.trusted_cases().filter_map(|case| case.answer.as_deref()).take(ANSWERS_READ);
    Vec::from_iter(answers.map(|file| first_words(file, MOST_READ))).join("\n")
}

fn has_fractions(answers: &str) -> bool {
    answers.split_whitespace().any(|word| word.contains('.') && word.parse::<f64>().is_ok())
}

/// Whether some of a problem's answers have a decimal point.
pub(crate) fn answers_in_fractions(problem: &Problem) -> bool {
    has_fractions(&first_answers(problem))
}

impl Nonsense {
    /// The word of a brute force counts for more than a reading of the statement's prose.
    pub(super) fn of(problem: &Problem, has_brute: bool) -> Self {
        let answers = first_answers(problem);
        let text = problem.about.statement_source();
        let statement = sentences(&text.replace("- ", "-"));
        let is_asked = !has_brute && asks_for_remainders(&statement);
        let residues = is_asked.then(|| modulus(problem)).flatten().map(|modulus| Residues {
            modulus,
            allows_minus_one: statement.iter().any(|sentence| sentence.contains("-1")),
        });
        let fits = |residues: &Residues| {
            answers.lines().all(|line| !line.trim().contains(' ') && !residues.rules_out(line.trim()))
        };
        let is_unknown =
            |word: &&str| !words(&answers).chain(words(&text)).any(|own| own.eq_ignore_ascii_case(word));
        Self {
            no_numbers: NO_NUMBERS
                .into_iter()
                .filter(|_| has_fractions(&answers))
                .filter(is_unknown)
                .collect(),
            residues: residues.filter(fits),
        }
    }

    /// `result`, or a WA if that lacks an answer and its output cannot be right.
    pub(super) fn applied_to(&self, mut result: CaseResult) -> CaseResult {
        let unjudged = result.evidence.as_ref().filter(|_| result.verdict() == Verdict::NoAnswer);
        if let Some(finding) = unjudged.and_then(|evidence| self.in_output(&evidence.output.source)) {
            result.finding = finding;
        }
        result
    }

    /// The WA for what a program `printed`, if that cannot be right.
    pub(super) fn in_output(&self, printed: &Path) -> Option<Finding> {
        let fault = |word: &str| match &self.residues {
            _ if self.no_numbers.contains(&word.trim_start_matches('-')) => {
                Some(format!("it printed {word}"))
            }
            Some(residues) if residues.rules_out(word) => Some(format!(
                "it printed {word}, which is no remainder modulo {}",
                grouped(residues.modulus.unsigned_abs())
            )),
            _ => None,
        };
        let text = (!self.no_numbers.is_empty() || self.residues.is_some())
            .then(|| first_words(printed, MOST_READ))?;
        let message = text.split_whitespace().find_map(fault)?;
        Some(Finding { is_nonsense: true, ..Finding::new(Verdict::WrongAnswer, message) })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether the statement asks for one thing modulo something, and for nothing else but "the answer".
fn asks_for_remainders(statement: &[String]) -> bool {
    const PRINTING: [&str; 2] = ["print", "output"];
    const FINDING: [&str; 4] = ["find", "compute", "calculate", "count"];
    const MODULO: [&str; 5] = ["modulo", "mod", "bmod", "pmod", "remainder"];
    const DOUBTFUL: [&str; 8] = ["and", "then", "followed", "xor", "oplus", "not", "without", "t"];
    const GENERAL: &str = "the a an one single integer number answer answers result it them line lines on in per own \
                           its separate for each test case query should must contain containing with instead";
    let mut has_modulo = false;
    for sentence in statement {
        let words = Vec::from_iter(words(sentence));
        let is_order = words.first().is_some_and(|first| FINDING.contains(first));
        let verb = words.iter().position(|word| PRINTING.contains(word)).filter(|_| !is_order);
        let Some(verb) = verb.or(is_order.then_some(0)) else { continue };
        let has = |known: &[&str]| words.iter().any(|word| known.contains(word));
        let is_general =
            |word: &&str| word.parse::<u8>().is_ok() || GENERAL.split(' ').any(|own| own == *word);
        if has(&MODULO) && !has(&DOUBTFUL) && !has_any(sentence, &["=", ":", "⊕"]) {
            has_modulo = true;
        } else if !words[verb + 1..].iter().all(is_general) {
            return false;
        }
    }
    // Only -1 is known to stand for "impossible".
    has_modulo && !statement.iter().any(|sentence| has_any(sentence, &[" -2", "\"-2"]))
}

fn modulus(problem: &Problem) -> Option<i64> {
    let stated = statement_constants(problem);
    let mut moduli = USUAL_MODULI.into_iter().filter(|modulus| stated.contains(modulus));
    moduli.next().filter(|_| moduli.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remainders_are_asked_for_only_where_nothing_else_is_printed() {
        for (text, expected) in [
            ("Print the number of tilings modulo $10^9+7$.", true),
            (
                "## Output\nFind the sum, mod 998244353. Print it on one line. If there is none, print -1.",
                true,
            ),
            ("Print the cost. Then print the number of cheapest ways modulo 998244353.", false),
            ("Print four integers: the price, the ways modulo 998244353, the size, the weight.", false),
            ("Compute $a_i = a_{i-1}^2 \\bmod 998244353$. Print the answer.", false),
            ("You should not print the answer modulo 998244353.", false),
            ("Print the ways modulo 998244353. If they are endless, print -2.", false),
            ("Output the cheapest price and the number of ways to pay it, modulo 998244353.", false),
            ("Print the ways modulo 998244353. On the second line, print the cost.", false),
            ("Find each count modulo 998244353. Print the XOR of them all.", false),
            ("Each term is the square of the last, modulo 998244353. Print their sum.", false),
        ] {
            assert_eq!(asks_for_remainders(&sentences(text)), expected, "{text}");
        }
    }
}
