//! Makes a sentence of each promise where one sentence has several, so that each is kept or quoted by itself.

use super::MOST_WORDS;
use super::formulas::{Lexeme, Piece};
use crate::compare::wording::is_among;

/// A clause of its own starts with one of these, and has a verb.
const OPENERS: &str = "no none neither there each every all the it it's they";
const VERBS: &str = "is are will do does don't doesn't has have can contain contains exist exists coincide appear appears \
    occur occurs lie lies form forms share ≤ < ≥ > ≠ =";
/// After one of these, an "and" may go on within the clause.
const NESTING: &str = "if when unless that which where whose who either both between or :";

fn word(lexeme: &Lexeme) -> String {
    match &lexeme.piece {
        Piece::Word(word) => word.to_lowercase(),
        Piece::Mark(mark) => mark.to_string(),
        _ => "_".to_owned(),
    }
}

/// `is_binding` if the sentence says what inputs there are, so that it needs no "it is guaranteed that".
pub(super) fn promises(sentence: &[Lexeme], is_binding: bool) -> Vec<Vec<Lexeme>> {
    match halves(sentence, is_binding).filter(|_| sentence.len() <= MOST_WORDS) {
        Some((first, rest)) => {
            [vec![[first, &[Lexeme::STOP]].concat()], promises(&rest, is_binding)].concat()
        }
        None => Vec::from_iter((!sentence.is_empty()).then(|| sentence.to_vec())),
    }
}

/// The first promise, and a sentence with the others.
fn halves(sentence: &[Lexeme], is_binding: bool) -> Option<(&[Lexeme], Vec<Lexeme>)> {
    let words = Vec::from_iter(sentence.iter().take(MOST_WORDS).map(word));
    let is = |at: usize, wanted: &str| words.get(at).is_some_and(|own| is_among(own, wanted));
    let has = |words: &[String], wanted: &str| words.iter().any(|own| is_among(own, wanted));
    let lead = (1..words.len()).find(|&at| {
        is(at, "that") && is(at.saturating_sub(1 + usize::from(is(at - 1, ","))), "guaranteed assume")
    });
    // The story may come to a promise in the midst of a sentence.
    if let Some(comma) =
        lead.and_then(|that| that.checked_sub(4)).filter(|&comma| comma > 3 && is(comma, ","))
        && !is_binding
        && !has(&words[..comma], "if when for (")
    {
        return Some((&sentence[..comma], sentence[comma + 1..].to_vec()));
    }
    let is_plain = is_binding && is(0, "all no there") && !has(&words, "line lines");
    let start = lead.map(|that| that + 1).or(is_plain.then_some(0))?;
    let mut depth = 0;
    (start + 1..words.len()).find_map(|at| {
        depth += i32::from(is(at - 1, "(")) - i32::from(is(at - 1, ")"));
        let (before, after) = (&words[start..at], &words[at + 1..]);
        let are_clauses =
            is(at + 1, OPENERS) && has(before, VERBS) && has(after, VERBS) && !has(before, NESTING);
        let (lead, next) = match &*words[at] {
            _ if depth != 0 => return None,
            "and" if is(at + 1, "that") && start > 0 => (start, at + 2),
            "and" | ";" if are_clauses => (start, at + 1),
            "but" if are_clauses => (0, at + 1),
            _ => return None,
        };
        Some((
            &sentence[..at - usize::from(is(at - 1, ","))],
            [&sentence[..lead], &sentence[next..]].concat(),
        ))
    })
}
