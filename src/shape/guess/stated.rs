//! Gives a draft the bounds, comparisons and totals that the statement has.

use std::cmp::Reverse;

use super::draft::Draft;
use super::variables::{FieldScope, likeness, shifted};
use crate::shape::statement::{
    Comparison, IMPLIED, Relation, SOME_LENGTH, SOME_VALUE, Section, constant, number_of, pattern, variable,
};
use crate::shape::{Basis, Field, FieldKind};

const MOST_TRIES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RangeEnd {
    Low,
    High,
}

fn is_conditional(sentence: &str) -> bool {
    pattern!(r"\b(if|when|unless|otherwise|either|worth|subtasks?)\b|% of|なら|とき|場合").is_match(sentence)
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
            let moved = moved.map(|value| {
                format!(
                    "{:.*}",
                    (*places).max(1),
                    value + steps.signum() as f64 / 10f64.powi((*places).max(1) as i32)
                )
            });
            put(low, high, moved.unwrap_or_else(|| bound.to_owned()));
        }
        FieldKind::Text { length, .. } => {
            let (low, high) = length.split_once("..").unwrap_or(("1", length));
            let (mut low, mut high) = (low.to_owned(), high.to_owned());
            put(&mut low, &mut high, shifted(bound, steps));
            *length = if low == high { low } else { format!("{low}..{high}") };
        }
        FieldKind::Literal(_) => {}
    }
}

impl Draft<'_> {
    /// How well one side of a relation names a field, or its length. None if it does not.
    fn naming(&self, side: &str, relation: &Relation, all: &[Field], index: usize) -> Option<u8> {
        let field = &all[index];
        if side == SOME_VALUE || side == SOME_LENGTH {
            let is_count = || self.sketch.clone().counts().contains(&field.name);
            let is_near = field.sentence == Some(relation.sentence)
                && (field.variable.is_empty()
                    || !is_count()
                    || self.described_at(relation.sentence).len() == 1);
            let is_earlier = field.sentence < Some(relation.sentence) && !is_count()
                || self.text.sentences[relation.sentence].section == Section::Constraints;
            return ((side == SOME_LENGTH) == field.is_text() && (is_near || is_earlier))
                .then_some(if is_near { 3 } else { 4 });
        }
        let measured = side.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
        match measured {
            _ if field.is_unstated || !field.is_text() && measured.is_none() => likeness(side, field, all),
            Some(inner) if all.iter().all(|other| likeness(side, other, all).is_none()) => {
                likeness(inner, field, all)
            }
            _ => None,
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
            let (own, bound, steps) = match (relation.comparison, end) {
                (Comparison::Below(steps), RangeEnd::High) => (left, right.clone(), steps),
                (Comparison::Below(steps), RangeEnd::Low) if is_magnitude => (
                    left,
                    if variable(right).is_some() || !right.contains(['+', '-']) {
                        format!("-{right}")
                    } else {
                        format!("-({right})")
                    },
                    steps,
                ),
                (Comparison::Below(steps), RangeEnd::Low) if is_length || !right.starts_with('|') => {
                    (right, left.clone(), steps)
                }
                (Comparison::Equal, _) if is_length && self.naming(left, relation, all, index).is_some() => {
                    (left, right.clone(), 0)
                }
                (Comparison::Equal, _) if is_length => (right, left.clone(), 0),
                _ => continue,
            };
            let Some(naming) = self.naming(own, relation, all, index) else { continue };
            // Elsewhere than in the input's description, the largest constant is that of the last subtask.
            let is_own_sentence = field.sentence.is_some_and(|own| {
                (own..own + 3).contains(&relation.sentence)
                    && self.text.sentences[own].section == sentence.section
            });
            let size = (!sentence.is_binding() && !is_own_sentence).then(|| {
                constant(&bound)
                    .filter(|_| naming < 3 && (end == RangeEnd::High || sentence.section == Section::Story))
            });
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
                size.map(Reverse),
                naming > 2,
                relation.distance == IMPLIED,
                is_conditional(&sentence.text),
                is_elsewhere,
                naming,
            );
            offers.push((
                doubts,
                relation.comparison != Comparison::Equal,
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

    fn bound_field(&mut self, index: usize, end: RangeEnd) -> Option<usize> {
        let all = self.sketch.field_list();
        let mut tries = 0;
        for (number, bound, steps) in self.offers(&all, index, end) {
            let relation = &self.text.relations[number];
            let is_fixed = matches!(&all[index].kind, FieldKind::Text { length, .. } if !length.contains("..") && length.parse::<u32>().is_err());
            let mut bounds = Vec::from_iter(
                ["index", "index+1"]
                    .map(|own| {
                        FieldScope { index: Some(own), ..FieldScope::before(&all, index) }.render(&bound)
                    })
                    .into_iter()
                    .flatten(),
            );
            bounds.dedup();
            for bound in bounds {
                tries += 1;
                let is_exact = relation.comparison == Comparison::Equal;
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
                let has_gap = end == RangeEnd::Low && bound == "1" && !all[index].is_text();
                if tries <= MOST_TRIES
                    && (self.attempt_field(index, change) || has_gap && self.attempt_field(index, with_gap))
                {
                    self.uses[relation.sentence].is_used = true;
                    return Some(number);
                }
            }
        }
        None
    }

    pub(super) fn take_bounds(&mut self) {
        let (mut used, count) = (Vec::new(), self.sketch.field_list().len());
        self.take_places();
        for index in 0..count {
            used.extend(
                [RangeEnd::High, RangeEnd::Low].map(|end| self.bound_field(index, end)).into_iter().flatten(),
            );
        }
        for (number, relation) in self.text.relations.iter().enumerate() {
            let sentence = &self.text.sentences[relation.sentence];
            if relation.distance == 0
                && !used.contains(&number)
                && sentence.is_binding()
                && !pattern!(r"\b(sum|total)\b").is_match(&sentence.text)
            {
                let is_conditional = is_conditional(&sentence.text);
                let is_kept = self.take_condition(relation, is_conditional);
                let own = &mut self.uses[relation.sentence];
                own.is_used |= is_kept == Some(true);
                own.has_failed |= is_kept == Some(false)
                    && (!is_conditional && relation.comparison != Comparison::Equal
                        || sentence.section == Section::Constraints);
            }
        }
    }

    fn take_places(&mut self) {
        let places = pattern!(
            r"(?:⟨(\d+)⟩|(\w+)) (?:decimals?|(?:decimal )?digits? after|digits? of prec|places? after)|小数第 ⟨(\d+)⟩"
        );
        for (sentence, own) in self.binding() {
            let Some(word) =
                places.captures(&own.text).and_then(|found| found.iter().skip(1).flatten().next())
            else {
                continue;
            };
            let Some(stated) = word.as_str().parse().ok().or(number_of(word.as_str())) else {
                continue;
            };
            for index in 0..self.sketch.field_list().len() {
                if let FieldKind::Float { low, high, .. } = self.sketch.field_list()[index].kind.clone() {
                    self.uses[sentence].is_used |= self.attempt_field(index, |field| {
                        field.kind = FieldKind::Float { low, high, places: stated.min(15) }
                    });
                }
            }
        }
    }

    /// Says whether the shape keeps a relation, or None if that is about no value of the input.
    fn take_condition(&mut self, relation: &Relation, is_conditional: bool) -> Option<bool> {
        let all = self.sketch.field_list();
        let visible = all.iter().rposition(|field| field.sentence <= Some(relation.sentence));
        let scope = FieldScope::before(
            &all,
            if self.text.sentences[relation.sentence].section == Section::Input {
                visible.map_or(all.len(), |last| last + 1)
            } else {
                all.len()
            },
        );
        let variables = |side: &'_ str| {
            Vec::from_iter(
                pattern!(r"[A-Za-z]\w*(\[[^\]]*\])?").find_iter(side).map(|found| found.as_str().to_owned()),
            )
        };
        let scope = FieldScope {
            index: Some("index")
                .filter(|_| [&relation.left, &relation.right].iter().any(|side| side.ends_with("[i]"))),
            ..scope
        };
        let is_stray = |side: &str| {
            variable(side).is_some_and(|(name, _)| {
                (side != "i" || scope.index.is_none())
                    && scope.find(name).or(scope.find(&format!("{name}[i]"))).or(scope.find(side)).is_none()
            })
        };
        let both = [variables(&relation.left), variables(&relation.right)].concat();
        let last = both.iter().filter_map(|own| scope.find(own)).max()?;
        if is_stray(&relation.left)
            || is_stray(&relation.right)
            || both.iter().any(|own| own.ends_with("[j]") || own.ends_with("[l]"))
        {
            return None;
        }
        if let (Comparison::Below(steps), true) =
            (relation.comparison, relation.right == relation.left.replace("[i]", "[i+1]"))
        {
            return Some(self.attempt_field(last, |field| {
                field.property = if steps > 0 { "sorted distinct" } else { "sorted" }.to_owned()
            }));
        }
        let (Some(left), Some(right)) = (scope.render(&relation.left), scope.render(&relation.right)) else {
            return Some(false);
        };
        let sign = match relation.comparison {
            Comparison::Below(steps) => {
                // A second constant for the same end is that of a subtask, or of another field with this variable.
                let (low, high) = all[last].ends();
                let own = |side: &str| side == all[last].name || side == format!("len({})", all[last].name);
                let repeats = |bound: &str, steps, end: &str| {
                    shifted(bound, steps) == end
                        || constant(bound).is_some() && (constant(end).is_some() || end.contains('.'))
                };
                let is_positive =
                    |own: &String| scope.find(own).is_some_and(|own| constant(&all[own].ends().0) >= Some(1));
                let is_trivial = steps == 0
                    && (left == "0" && relation.right.starts_with('|')
                        || left == "1" && !right.contains(['-', '/']) && both.iter().all(is_positive));
                if is_trivial
                    || own(&left) && repeats(&right, -steps, &high)
                    || own(&right) && repeats(&left, steps, &low)
                    || left.starts_with("max(")
                        && constant(&right).is_some()
                        && variable(relation.left.trim_matches('|')).is_some()
                {
                    return Some(true);
                }
                if steps > 0 { "<" } else { "<=" }
            }
            Comparison::Equal if both.len() < 2 && !left.contains("gcd") => return Some(false),
            Comparison::Equal => "==",
            Comparison::Unequal => "!=",
        };
        Some(!is_conditional && self.attempt_condition(last, format!("{left} {sign} {right}")))
    }
}
