//! Reads what a sentence promises of the state that earlier queries have left.

use super::kinds::{Effect, Kind};
use crate::compare::wording::is_among;
use crate::shape::guess::gloss::stems;
use crate::shape::statement::{Section, Sentence, formula, pattern, variable};

/// With these, a promise can only say that a thing is there or is not.
const PLAIN: &str = ". , ( ) = a an the it its that this such there is are was were be been will has have in of for at to from with \
    if when before then or no not never you may can assume guaranteed always already currently earlier previously yet twice two same \
    present exist exists empty non-empty nonempty given comes appears point time moment query queries operation operations type \
    and each every types contains deque deck bag first second third fourth number element value integer node vertex set multiset list queue stack pile";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    Present,
    Absent,
    NotEmpty,
    /// No value comes twice.
    Once,
}

impl Demand {
    fn of(text: &str) -> Option<Self> {
        let demands = [
            (
                Self::NotEmpty,
                pattern!(
                    r"(non-?|not (be )?)empty|never (be )?empty (when|at|before|for)|not given when .* empty"
                ),
            ),
            (Self::Once, pattern!(r"\b(no|not|never)\b.*(twice|two \S+ .*same)|to be [a-z]+ at th")),
            (Self::Absent, pattern!(r"\b(no|not)\b.*(present|exists?|in the)")),
            (
                Self::Present,
                pattern!(
                    r"\b(is|are|be|was|been) (\S+ ){0,2}(present|in the|already|before|earlier|previously)|exists?|contains ⟨|\bbag has"
                ),
            ),
        ];
        let found = demands.into_iter().find(|(_, words)| words.is_match(text)).map(|(demand, _)| demand);
        found.filter(|&own| own != Self::Present || !pattern!(r"\b(no|not|never)\b").is_match(text))
    }
}

pub(super) struct StatePromise {
    pub(super) demand: Demand,
    /// The places of the kinds that it is about. Empty if it leaves that open.
    pub(super) subjects: Vec<usize>,
}

/// The part of a sentence that may describe a query, and the part that may promise something.
pub(super) fn parts<'a>(sentence: &Sentence, bare: &'a str) -> (&'a str, &'a str) {
    match pattern!(r"(\( )?(it is (also )?guaranteed|(you )?(may|can) assume) (that|to)").find(bare) {
        _ if sentence.section == Section::Other => ("", ""),
        // What makes it apply may stand before it.
        Some(_) if pattern!(r"^(if|for|when|in) ").is_match(bare) => ("", bare),
        Some(lead) => (&bare[..lead.start()], &bare[lead.start()..]),
        None if sentence.is_binding() && Demand::of(bare).is_some() && !bare.contains("if ") => ("", bare),
        None => (bare, ""),
    }
}

/// Empty if `text` may say more: each word of it must be a plain one, or one that describes the queries.
pub(super) fn promises(text: &str, sentence: usize, kinds: &[Kind]) -> Vec<StatePromise> {
    let text = text.split(" , meaning ").next().unwrap_or_default();
    let acting = kinds.iter().filter(|own| own.effect.is_some() || own.place_in(text).is_some());
    let told = stems(&String::from_iter(acting.map(|own| &*own.told)));
    let is_plain = |word: &str| match formula(word) {
        Some(own) => variable(own).is_some() || kinds.iter().any(|kind| kind.key() == own),
        None if word.starts_with('‹')
            || is_among(word, PLAIN)
            || word == ";"
            || Effect::of(word).is_some() =>
        {
            true
        }
        None => stems(word).first().is_some_and(|own| told.contains(own)),
    };
    // What a query leaves a thing as may have any name, such as "white".
    if !pattern!(r"to be [a-z]+ at|at least one").replace(text, "at").split(' ').all(is_plain) {
        return Vec::new();
    }
    let halves = text.match_indices(" and ").map(|(at, _)| vec![&text[..at], &text[at..]]);
    let mut clauses = halves.chain([vec![text]]);
    let promise = |clause: &str| {
        Some(StatePromise { demand: Demand::of(clause)?, subjects: subjects(clause, sentence, kinds) })
    };
    clauses.find_map(|own| own.into_iter().map(promise).collect()).unwrap_or_default()
}

/// The kinds that a clause names, or else whose verb it has, or else whose description it is part of or follows.
fn subjects(clause: &str, sentence: usize, kinds: &[Kind]) -> Vec<usize> {
    let is_followed = kinds.iter().any(|own| own.sentence > Some(sentence));
    let tests: [&dyn Fn(&Kind) -> bool; 4] = [
        &|kind| kind.place_in(clause).is_some(),
        &|kind| kind.sentence == Some(sentence),
        &|kind| kind.sentence == sentence.checked_sub(1) && is_followed,
        &|kind| kind.effect.is_some() && kind.effect == Effect::of(clause),
    ];
    let mut found =
        tests.into_iter().map(|test| Vec::from_iter((0..kinds.len()).filter(|&own| test(&kinds[own]))));
    found.find(|own| !own.is_empty()).unwrap_or_default()
}
