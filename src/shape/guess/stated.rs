//! Gives a draft the bounds that the statement has.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::draft::Draft;
use super::gloss::stems;
use super::variables::{FieldScope, likeness, shifted};
use crate::shape::statement::{
    IMPLIED, LENGTH, NUMBERING, Relation, RelationKind, SOME_LENGTH, SOME_VALUE, Section, Sentence, constant,
    pattern, variable,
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
    /// How well one side of a relation names a field, or its length. None if it does not.
    fn naming(&self, side: &str, relation: &Relation, all: &[Field], index: usize) -> Option<u8> {
        let field = &all[index];
        if side == SOME_VALUE || side == SOME_LENGTH {
            // Where there is no string, a length is that of a road.
            if side == SOME_VALUE && relation.distance == LENGTH && all.iter().any(Field::is_text) {
                return None;
            }
            let is_count = || self.sketch.clone().counts().contains(&field.name);
            let is_near = field.sentence == Some(relation.sentence)
                && (field.variable.is_empty()
                    || !is_count()
                    || self.described_at(relation.sentence).len() == 1);
            if side == SOME_VALUE && relation.distance == NUMBERING && !is_near {
                return (field.is_integer() && !is_count() && self.is_numbered(field, relation.sentence))
                    .then_some(5);
            }
            let Sentence { text, section, .. } = &self.text.sentences[relation.sentence];
            if let Some(count) = self.count_bounded_by(relation).filter(|_| side == SOME_VALUE) {
                // A story also says how many of them one can carry.
                let is_told = *section == Section::Story && pattern!("there (are|will be)").is_match(text);
                return (count == index).then_some(if is_told { 2 } else { 3 });
            }
            let mut sizes = pattern!(r"⟨\d\S*⟩ (?:to ⟨\S*⟩ )?(?:rows|columns)\b").find_iter(text);
            let is_size = sizes.any(|own| {
                [&relation.left, &relation.right]
                    .iter()
                    .any(|side| own.as_str().contains(&format!("⟨{side}⟩")))
            });
            if side == SOME_VALUE && is_size && !is_near && !is_count() {
                return None;
            }
            if is_near && !self.is_in_turn(relation, all, index) {
                return None;
            }
            let is_for_others = all
                .iter()
                .any(|other| other.sentence == Some(relation.sentence) && !other.lengths.is_empty())
                && !pattern!(r"\b(all|both)\b").is_match(&self.text.sentences[relation.sentence].text);
            // "Each line has an integer below 9" may stand before them all, and "all names are short" before some.
            let is_overview = all.iter().all(|own| own.sentence > Some(relation.sentence))
                || self.text.sentences[relation.sentence].is_binding()
                    && self.has_noun(field, relation) == Some(true);
            let is_earlier =
                (field.sentence < Some(relation.sentence) || is_overview) && !is_count() && !is_for_others
                    || self.text.sentences[relation.sentence].section == Section::Constraints;
            return ((side == SOME_LENGTH) == field.is_text() && (is_near || is_earlier))
                .then_some(if is_near { 3 } else { 4 });
        }
        let measured = side.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
        match measured {
            _ if field.is_unstated || !field.is_text() && measured.is_none() => likeness(side, field, all)
                .or_else(|| {
                    // `x'` has the bounds of `x`, and a list those of any element, unless they have their own.
                    let ((name, index), (own, own_index)) = (variable(side)?, variable(&field.variable)?);
                    let is_element = own == name
                        && (own_index == "i" || !field.lengths.is_empty())
                        && index.contains(char::is_alphabetic)
                        && !index.contains(['+', '-'])
                        && all.iter().all(|other| other.variable != side);
                    // Its own sentence may leave out the index.
                    let is_short =
                        own == name && index.is_empty() && field.sentence == Some(relation.sentence);
                    (own.strip_suffix('p') == Some(name) || is_element || is_short).then_some(2)
                }),
            None => (field.length_variable == side).then_some(2),
            Some(inner) if all.iter().all(|other| likeness(side, other, all).is_none()) => {
                likeness(inner, field, all)
            }
            _ => None,
        }
    }

    /// The field that is the number of boxes, for a bound such as "at most 90 boxes".
    fn count_bounded_by(&self, relation: &Relation) -> Option<usize> {
        let bound = if relation.left == SOME_VALUE { &relation.right } else { &relation.left };
        let (_, after) = self.text.sentences[relation.sentence].text.split_once(&format!("⟨{bound}⟩"))?;
        let noun = pattern!(
            r"^(?: (?:and|to)(?: at most)? ⟨\S*⟩)? ((?:different |distinct )?[a-z]+(?:s|ple|ren))\b"
        )
        .captures(after)?;
        let (counts, all) = (self.sketch.clone().counts(), self.sketch.field_list());
        let counts_them = |(things, field): (&BTreeSet<_>, &Field)| {
            counts.contains(&field.name) && !things.is_disjoint(&stems(&noun[1]))
        };
        self.things.iter().zip(&all).position(counts_them)
    }

    /// In a sentence with as many bounds in words as it has unnamed values, each is for the value at its place.
    fn is_in_turn(&self, relation: &Relation, all: &[Field], index: usize) -> bool {
        let is_alike = |own: &&Relation| own.sentence == relation.sentence && own.left == SOME_VALUE;
        let bounds = Vec::from_iter(self.text.relations.iter().filter(is_alike));
        let is_unnamed =
            |own: &usize| all[*own].sentence == Some(relation.sentence) && all[*own].variable.is_empty();
        let values = Vec::from_iter((0..all.len()).filter(is_unnamed));
        let place = values.iter().position(|&own| own == index).filter(|_| bounds.len() == values.len());
        relation.left != SOME_VALUE || place.is_none_or(|place| bounds[place].right == relation.right)
    }

    /// Whether a field is described with the noun of a sentence such as "the rooms are numbered from 1 to n".
    fn is_numbered(&self, field: &Field, numbering: usize) -> bool {
        let noun = pattern!(r"\b([a-z]{3})[a-z]*(?:s|ple|ren) (?:\S+ ){0,4}?(?:numbered|labell?ed|indexed)");
        let text = |sentence: usize| &self.text.sentences[sentence].text;
        noun.captures(text(numbering))
            .zip(field.sentence)
            .is_some_and(|(noun, own)| text(own).contains(&format!(" {}", &noun[1])))
    }

    /// Whether a bound such as "all costs are at most 9" is about something that the field's description has.
    /// None if it names nothing.
    fn has_noun(&self, field: &Field, relation: &Relation) -> Option<bool> {
        let (text, bound) = (
            &self.text.sentences[relation.sentence].text,
            if relation.left.contains('?') { &relation.right } else { &relation.left },
        );
        let before = &text[..text.find(&format!("⟨{bound}⟩")).unwrap_or_default()];
        let noun =
            pattern!(r"\b(?:all|each|every|no)(?: of)?(?: the)? ([a-z]{4})").captures_iter(before).last();
        noun.zip(field.sentence).map(|(noun, own)| self.text.sentences[own].text.contains(&noun[1]))
    }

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
        let mut offers = Vec::new();
        for (number, relation) in self.text.relations.iter().enumerate() {
            let (field, sentence) = (&all[index], &self.text.sentences[relation.sentence]);
            let (left, right) = (&relation.left, &relation.right);
            let is_magnitude = left.starts_with('|') && !field.is_text() && !field.is_unstated;
            let is_length = field.is_text() || field.is_unstated;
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
                (RelationKind::Below(steps), RangeEnd::Low) if is_length || !right.starts_with('|') => {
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
            let Some(naming) = self.naming(own, relation, all, index).filter(|_| !is_running) else {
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
                self.text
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
                relation.distance == IMPLIED,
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
            r"(?:length|long) (?:⟨\S*⟩ ≤ )?⟨([a-zA-Z]\w*)⟩|⟨([a-zA-Z]\w*)⟩ (?:\S+ )?(?:letters|characters)"
        );
        let defining =
            pattern!(r"⟨([a-zA-Z])⟩ (?:is|be|denotes?) the length of (?:the )?(?:string )?⟨(\w+)⟩");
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
