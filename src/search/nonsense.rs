//! Output that is wrong whatever the answer is. It unmasks a solution that has no brute force, and a brute force too.

use std::io::Read;
use std::path::Path;

use crate::base::{Size, grouped, open_regular, read_text};
use crate::compare::wording::{has_any, sentences};
use crate::judge::{CaseResult, Finding};
use crate::model::{Problem, Verdict};
use crate::shape::statement_constants;

const ANSWERS_READ: usize = 10;
const MOST_READ: Size = Size::mib(1);
/// Any other number after "modulo" may well be part of the task.
const USUAL_MODULI: [i64; 4] = [998_244_353, 1_000_000_007, 1_000_000_009, 1_000_003];

/// What the statement and the problem's answers rule out.
#[derive(Default)]
pub(super) struct Nonsense {
    /// Whether the answers have fractions, and nothing speaks of one that is not finite.
    is_fractional: bool,
    residues: Option<Residues>,
}

/// Every integer of an answer is a remainder.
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

impl Nonsense {
    pub(super) fn of(problem: &Problem) -> Self {
        let answers = problem.trusted_cases().into_iter().filter_map(|case| case.answer);
        let answers: Vec<String> = answers.take(ANSWERS_READ).map(|file| text_of(&file)).collect();
        let words = || answers.iter().flat_map(|answer| answer.split_whitespace());
        let text = problem.about.statement.as_ref().and_then(|path| read_text(path, MOST_READ).ok());
        let text = text.unwrap_or_default();
        let statement = sentences(&text);
        let residues = asks_for_remainders(&statement).then(|| modulus(problem)).flatten().map(|modulus| {
            Residues { modulus, allows_minus_one: statement.iter().any(|sentence| sentence.contains("-1")) }
        });
        Self {
            is_fractional: words().any(|word| word.contains('.') && word.parse::<f64>().is_ok())
                && !words().chain(text.split(|sign: char| !sign.is_alphabetic())).any(is_no_number),
            residues: residues.filter(|residues| !words().any(|word| residues.rules_out(word))),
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
            _ if self.is_fractional && is_no_number(word) => Some(format!("it printed {word}")),
            Some(residues) if residues.rules_out(word) => Some(format!(
                "it printed {word}, which is no remainder modulo {}",
                grouped(residues.modulus.unsigned_abs())
            )),
            _ => None,
        };
        let text = (self.is_fractional || self.residues.is_some()).then(|| text_of(printed))?;
        let message = text.split_whitespace().find_map(fault)?;
        Some(Finding { is_nonsense: true, ..Finding::new(Verdict::WrongAnswer, message) })
    }
}

/// Whether the statement asks for results modulo something, and for no other kind of number beside them.
fn asks_for_remainders(statement: &[String]) -> bool {
    const MODULO: [&str; 7] = ["modulo", "mod ", "bmod", "pmod", "remainder", "割った余り", "割ったあまり"];
    const PRINTING: [&str; 3] = ["print", "output", "出力"];
    const FINDING: [&str; 6] = ["answer", "find ", "compute", "calculate", "count ", "求め"];
    const MORE: [&str; 9] =
        ["two ", "three ", " both ", "second", " and the ", "followed by", "xor", "⊕", "oplus"];
    let mut asking = statement.iter().filter(|own| has_any(own, &PRINTING) || has_any(own, &FINDING));
    let asks_for_more =
        |own: &String| (has_any(own, &PRINTING) || has_any(own, &MODULO)) && has_any(own, &MORE);
    asking.clone().any(|own| has_any(own, &MODULO)) && !asking.any(asks_for_more)
}

fn modulus(problem: &Problem) -> Option<i64> {
    let stated = statement_constants(problem);
    let mut moduli = USUAL_MODULI.into_iter().filter(|modulus| stated.contains(modulus));
    moduli.next().filter(|_| moduli.next().is_none())
}

/// Whether it is how some language prints what a division by zero gives.
fn is_no_number(word: &str) -> bool {
    ["nan", "NaN", "inf", "Infinity"].contains(&word.trim_start_matches('-'))
}

/// The start of a file, without a word that may have been cut.
pub(super) fn text_of(file: &Path) -> String {
    let mut start = start_of(file, MOST_READ);
    if start.len() as u64 == MOST_READ.as_bytes() {
        start.truncate(start.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0));
    }
    String::from_utf8_lossy(&start).into_owned()
}

/// Nothing, if it cannot be read.
pub(super) fn start_of(file: &Path, most: Size) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = open_regular(file).and_then(|file| file.take(most.as_bytes()).read_to_end(&mut start));
    start
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remainders_are_asked_for_only_where_nothing_else_is_printed() {
        for (text, expected) in [
            ("Print the number of tilings modulo $10^9+7$.", true),
            ("Find the sum, mod 998244353. Print it on one line.", true),
            ("Output the cheapest price and the number of ways to pay it, modulo 998244353.", false),
            ("Print the ways modulo 998244353. On the second line, print the cost.", false),
            ("Find each count modulo 998244353. Print the XOR of them all.", false),
            ("Each term is the square of the last, modulo 998244353. Print their sum.", false),
        ] {
            assert_eq!(asks_for_remainders(&sentences(text)), expected, "{text}");
        }
    }
}
