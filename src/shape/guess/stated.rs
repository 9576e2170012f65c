//! Gives a draft the bounds that the statement has.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::draft::Draft;
use super::variables::{FieldScope, likeness, shifted};
use crate::shape::statement::{
    IMPLIED, LENGTH, Relation, RelationKind, SIGNED, Section, Sentence, constant, pattern, variable,
};
use crate::shape::{Basis, Field, FieldKind};

const MOST_TRIES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RangeEnd {
    Low,
    High,
}

pub(super) fn is_conditional(sentence: &str) -> bool {
    pattern!(r"\b(if|when|unless|otherwise|either|worth|subtasks?)\b|[<>≠] ⟨\S*⟩ or ⟨\S*⟩ [<>≠]|% of|なら|とき|場合").is_match(sentence)
}

/// Sets one end of a number's range, or of a string's length.
pub(super) fn set_end(field: &mut Field, end: RangeEnd, bound: &str, steps: i128) {
    let steps = if end == RangeEnd::Low { steps } else { -steps };
    let mut put = |low: &mut String, high: &mut String, bound: String| {
        if end == RangeEnd::High {
            // Values that the examples show to be negative reach as far down as up.
            if low.starts_with('-') && !bound.starts_with('-') && constant(&bound).is_some() {
                *low = format!("-{bound}");
            }
            (*high, field.basis) = (bound, Basis::Statement);
        } else {
            *low = bound;
        }
    };
    match &mut field.kind {
        FieldKind::Integer { low, high } => put(low, high, shifted(bound, steps)),
        FieldKind::Float { low, high, places } => {
            let moved =
                constant(bound).map(|value| value as f64).or(bound.parse().ok()).filter(|_| steps != 0);
            let places =
                places.rsplit('.').next().and_then(|most| most.parse().ok()).unwrap_or(6usize).max(1);
            let moved = moved.map(|value| {
                format!("{:.places$}", value + steps.signum() as f64 / 10f64.powi(places as i32))
            });
            put(low, high, moved.unwrap_or_else(|| bound.to_owned()));
        }
        FieldKind::Text { length, .. } => {
            let (low, high) = length.split_once("..").unwrap_or(("1", length));
            let (mut low, mut high) = (low.to_owned(), high.to_owned());
            put(&mut low, &mut high, shifted(bound, steps));
            *length = if low == high { low } else { format!("{low}..{high}") };
        }
        FieldKind::Among { .. } | FieldKind::Literal(_) => {}
    }
}

impl Draft<'_> {
    /// How much a bound counts that stands in the story or among the subtasks. None if it does not.
    fn weight_elsewhere(&self, relation: &Relation, bound: &str, end: RangeEnd) -> Option<i128> {
        let Sentence { section, text, .. } = &self.text.sentences[relation.sentence];
        match (section, end) {
            // The widest range is that of the last subtask. A large lower bound is one subtask's own.
            (Section::Scoring, RangeEnd::Low) => {
                constant(bound).filter(|&low| low <= 5 && relation.distance == 0).map(|low| -low)
            }
            // A range in brackets declares its variable, as it would in the input's description.
            (Section::Story, RangeEnd::High) => constant(bound).or_else(|| {
                let end = format!("⟨{bound}⟩ )");
                let mut ranges = pattern!(r"\( ⟨\S*⟩ [≤<] [^()]* [≤<] ⟨\S*⟩ \)").find_iter(text);
                ranges.any(|own| own.as_str().ends_with(&end)).then_some(i128::MAX)
            }),
            // In `k ≤ n ≤ 9`, `n` counts a little less than `9` would.
            _ => constant(bound).or_else(|| {
                let mut own = self
                    .text
                    .relations
                    .iter()
                    .filter(|own| own.sentence == relation.sentence && own.left == bound);
                own.find_map(|own| constant(&own.right))
                    .filter(|_| end == RangeEnd::High)
                    .map(|high| high - 1)
            }),
        }
    }

    /// Each bound that the statement offers for one end, the likeliest first, with its relation and its steps.
    fn offers(&self, all: &[Field], index: usize, end: RangeEnd) -> Vec<(usize, String, i128)> {
        let (mut offers, is_count) = (Vec::new(), self.sketch.counts().contains(&all[index].name));
        for (number, relation) in self.text.relations.iter().enumerate() {
            let (field, sentence) = (&all[index], &self.text.sentences[relation.sentence]);
            let (left, right) = (&relation.left, &relation.right);
            let is_length = field.is_text() || field.is_unstated;
            // Of a count, `|V|` is the size of a set.
            let is_magnitude = left.starts_with('|') && !is_length && !is_count;
            let bare = &left.trim_matches('|').to_owned();
            let (own, bound, steps) = match (relation.kind, end) {
                (RelationKind::Below(0), RangeEnd::High)
                    if is_magnitude
                        && field.is_integer()
                        && sentence.text.contains(&format!("⟨{right}⟩ digits")) =>
                {
                    (bare, format!("10^{}", constant(right).unwrap_or_default()), 1)
                }
                _ if is_magnitude && [LENGTH, IMPLIED].contains(&relation.distance) => continue,
                (RelationKind::Below(steps), RangeEnd::High) => (left, right.clone(), steps),
                (RelationKind::Below(steps), RangeEnd::Low) if is_magnitude => (
                    left,
                    if variable(right).is_some() || !right.contains(['+', '-']) {
                        format!("-{right}")
                    } else {
                        format!("-({right})")
                    },
                    steps,
                ),
                (RelationKind::Below(steps), RangeEnd::Low)
                    if is_length || is_count || !right.starts_with('|') =>
                {
                    (right, left.clone(), steps)
                }
                (RelationKind::Equal, _)
                    if is_length && self.naming(left, relation, all, index).is_some() =>
                {
                    (left, right.clone(), 0)
                }
                (RelationKind::Equal, _) if is_length => (right, left.clone(), 0),
                _ => continue,
            };
            // In `l ≤ i ≤ r`, `i` runs over a range, and numbers no line.
            let is_running = ["i", "j"].contains(&&*bound)
                && !own.ends_with(']')
                && sentence.text.contains(&format!("⟨{bound}⟩ ≤"))
                && all.iter().all(|other| other.variable != bound);
            let is_letter = field.basis == Basis::Statement && field.is_letter();
            let naming = self.naming(own, relation, all, index);
            let Some(naming) = naming.filter(|&naming| !is_running && (naming < 4 || !is_letter)) else {
                continue;
            };
            let is_own_sentence = field.sentence.is_some_and(|own| {
                (own..own + 3).contains(&relation.sentence)
                    && self.text.sentences[own].section == sentence.section
            });
            let size = (!sentence.is_binding() && !is_own_sentence && naming < 5)
                .then(|| self.weight_elsewhere(relation, &bound, end).filter(|_| naming < 3));
            // `0 ≤ a ≤ n` does not say that `n` may be 0.
            let is_last = || {
                relation.distance != SIGNED
                    && self
                        .text
                        .relations
                        .iter()
                        .all(|other| other.sentence != relation.sentence || other.left != *own)
            };
            if size == Some(None)
                || end == RangeEnd::Low
                    && (relation.distance == IMPLIED
                        || relation.distance > 0 && bound == "0" && naming < 3 && is_last())
            {
                continue;
            }
            // A variable that is used again stands for the field that was described last.
            let is_later = |other: &Field| {
                other.variable == field.variable
                    && other.sentence > field.sentence
                    && other.sentence <= Some(relation.sentence)
            };
            let is_elsewhere = all.iter().any(is_later)
                || sentence.section == Section::Input && Some(relation.sentence) < field.sentence;
            let doubts = (
                end == RangeEnd::Low
                    && naming < 3
                    && (relation.distance > 0 && is_last()
                        || sentence.is_binding() && is_conditional(&sentence.text)),
                size.map(Reverse),
                naming > 2,
                [IMPLIED, SIGNED].contains(&relation.distance),
                is_conditional(&sentence.text),
                is_elsewhere || naming > 3 && self.has_noun(field, relation) == Some(false),
                naming,
            );
            offers.push((
                doubts,
                relation.kind != RelationKind::Equal,
                relation.sentence,
                relation.distance,
                number,
                bound,
                steps,
            ));
        }
        offers.sort();
        offers.into_iter().map(|(.., number, bound, steps)| (number, bound, steps)).collect()
    }

    /// Whether a bound is that of a subtask, though another has none but the general ones.
    fn is_of_lesser_subtask(&self, relation: &Relation) -> bool {
        let is_free =
            pattern!(r"^[^≤<]*no (further|additional|other) (constraints|restrictions|limit)[^≤<]*$");
        let mut later = self.text.sentences[relation.sentence..].iter();
        self.text.sentences[relation.sentence].section == Section::Scoring
            && self.text.sentences[relation.sentence].text.contains('&')
            && later.any(|own| own.section == Section::Scoring && is_free.is_match(&own.text))
    }

    fn bound_field(&mut self, index: usize, end: RangeEnd) -> Option<usize> {
        let all = self.sketch.field_list();
        let mut tries = 0;
        for (number, bound, steps) in self.offers(&all, index, end) {
            let relation = &self.text.relations[number];
            let is_fixed = matches!(&all[index].kind, FieldKind::Text { length, .. } if !length.contains("..") && length.parse::<u32>().is_err());
            let is_row = !all[index].lengths.is_empty() && relation.left.ends_with("j]");
            let mut bounds = Vec::from_iter(
                match (is_row, self.counts_from_zero(&all[index].variable)) {
                    (true, _) => ["round", "index"],
                    (_, true) => ["index-1", "index"],
                    _ => ["index", "index+1"],
                }
                .map(|own| FieldScope { index: Some(own), ..FieldScope::before(&all, index) }.render(&bound))
                .into_iter()
                .flatten(),
            );
            bounds.dedup();
            for bound in bounds {
                tries += 1;
                let is_exact = relation.kind == RelationKind::Equal;
                let change = |field: &mut Field| match &mut field.kind {
                    FieldKind::Text { length, .. } if is_exact => {
                        (*length, field.basis) = (bound.clone(), Basis::Statement)
                    }
                    _ if is_fixed => {}
                    _ => set_end(field, end, &bound, steps),
                };
                // As in "between 1 and k, or -1".
                let with_gap = |field: &mut Field| {
                    set_end(field, end, "-1", 0);
                    field.conditions.push(format!("{} != 0", field.name));
                };
                let has_gap = end == RangeEnd::Low
                    && bound == "1"
                    && self
                        .seen
                        .get(&all[index].name)
                        .and_then(|seen| seen.extent())
                        .is_some_and(|(lowest, _)| lowest == -1.0);
                // Values may reach farther down than up.
                let lopsided = |field: &mut Field| {
                    set_end(field, end, &bound, steps);
                    set_end(field, RangeEnd::Low, &all[index].ends().0, 0);
                };
                let is_signed = end == RangeEnd::High && all[index].ends().0.starts_with('-');
                if tries <= MOST_TRIES
                    && (self.attempt_field(index, change)
                        || is_signed && self.attempt_field(index, lopsided)
                        || has_gap && self.attempt_field(index, with_gap))
                {
                    self.uses[relation.sentence].is_used = true;
                    if end == RangeEnd::High && self.is_of_lesser_subtask(relation) {
                        self.sketch.fields()[index].0.basis = Basis::Examples;
                    }
                    return Some(number);
                }
            }
        }
        None
    }

    /// In "a string of length n", the input need not state `n`.
    fn name_lengths(&mut self) {
        let (all, text) = (self.sketch.field_list(), self.text);
        let lengths = pattern!(
            r"(?:length|long) (?:⟨\S*⟩ ≤ )?⟨([a-zA-Z]\w*)⟩|⟨([a-zA-Z]\w*)⟩ (?:[a-z-]+ ){0,2}(?:letters|characters)"
        );
        let defining = pattern!(
            r"⟨([a-zA-Z])⟩ (?:(?:is|be|denotes?) the length of (?:the )?(?:string )?⟨|= ⟨\|)(\w+)\|?⟩"
        );
        let is_unstated =
            |name: &&str| all.iter().all(|own| own.is_text() || likeness(name, own, &all).is_none());
        for (field, _) in self.sketch.fields().into_iter().filter(|(field, _)| field.is_text()) {
            let said =
                field.sentence.into_iter().flat_map(|own| lengths.captures_iter(&text.sentences[own].text));
            let defined = text.sentences.iter().filter_map(|own| defining.captures(&own.text));
            let said = said.chain(defined.filter(|found| found[2] == field.variable).collect::<Vec<_>>());
            let mut names = said.filter_map(|found| found.get(1).or(found.get(2))).map(|own| own.as_str());
            names.find(is_unstated).unwrap_or_default().clone_into(&mut field.length_variable);
        }
    }

    /// Gives the numbers of the relations that it has used.
    pub(super) fn take_bounds(&mut self) -> Vec<usize> {
        self.name_lengths();
        let all = self.sketch.field_list();
        self.things = all
            .iter()
            .map(|own| if own.is_integer() { self.counted(own, &all) } else { BTreeSet::new() })
            .collect();
        let (mut used, count) = (Vec::new(), self.sketch.field_list().len());
        for index in 0..count {
            used.extend(
                [RangeEnd::High, RangeEnd::Low].map(|end| self.bound_field(index, end)).into_iter().flatten(),
            );
        }
        used
    }
}
