//! Gives a draft what holds in every example, where the statement leaves it open.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::stated::{RangeEnd, set_end};
use super::variables::shifted;
use super::wording::is_denial;
use crate::shape::statement::{constant, pattern};
use crate::shape::{Basis, EdgeHead, Field, FieldKind, FieldProperty, Part};

impl Draft<'_> {
    pub(super) fn take_habits(&mut self) {
        self.take_same_formats();
        self.take_coordinates();
        self.take_vertices();
        self.take_fixed_texts();
        self.take_spans();
        self.take_predecessors();
        self.take_sentinels();
        if !self.binding().any(|(_, own)| {
            is_denial(&own.text)
                && pattern!(
                    r"same|distinct|unique|duplicat|repeat|twice|once|multiple|several|equal|itself|coincid"
                )
                .is_match(&own.text)
        }) {
            self.take_subsets();
            self.take_pairs();
        }
        let all = self.sketch.field_list();
        for (index, field) in
            all.iter().enumerate().filter(|(_, own)| own.is_integer() && own.properties.is_empty())
        {
            match &field.lengths[..] {
                [] => self.take_column_habits(index, &all),
                [length] => self.take_list_habits(index, field, length),
                _ => {}
            }
            if field.basis != Basis::Statement
                && field.ends().0.starts_with('-')
                && self.seen.texts(field).len() >= 6
            {
                self.attempt_condition(index, format!("{} != 0", field.name));
            }
        }
    }

    /// A list may be a tree's parents, a permutation, or sorted.
    fn take_list_habits(&mut self, index: usize, field: &Field, length: &str) {
        let (amount, is_stated, high) =
            (self.seen.texts(field).len(), field.basis == Basis::Statement, field.ends().1);
        if high.starts_with("index") {
            return self.keep_everywhere(pattern!("tree|木"));
        }
        let is_of_parents = !is_stated
            && length == format!("{high}-1")
            && field
                .sentence
                .is_some_and(|own| pattern!("parent|boss|supervisor|manager").is_match(&self.bare[own]));
        if is_of_parents && self.attempt_field(index, |field| field.kind = FieldKind::integer(1, "index")) {
            return;
        }
        let may_permute = field.variable.is_empty() || self.says(pattern!(r"permutation|distinct|順列"));
        let _ = amount >= 6
            && (!is_stated || may_permute && high == length)
            && self.take_permutation(index, field)
            || amount >= 10 && !is_stated && self.add_property(index, FieldProperty::Sorted);
    }

    /// A column may number its rounds, as tests often do, or hold those numbers in another order.
    fn take_column_habits(&mut self, index: usize, all: &[Field]) {
        let (field, high) = (&all[index], all[index].ends().1);
        let (amount, numbering) = (self.seen.texts(field).len(), pattern!("(set|case|test) number"));
        let is_alone = all.iter().filter(|own| own.ends().1 == high).count() == 1;
        if field.is_assumed()
            && amount >= 3
            && field.sentence.is_some_and(|own| numbering.is_match(&self.bare[own]))
        {
            self.attempt_field(index, |field| field.kind = FieldKind::integer("round", "round"));
        } else if amount >= 5 && is_alone && self.sketch.amount(field) == Some(high) {
            self.add_property(index, FieldProperty::Distinct);
        }
    }

    /// Values that come "in the same format" have the bounds of the last earlier line with as many values.
    fn take_same_formats(&mut self) {
        let (all, same) = (
            self.sketch.field_list(),
            pattern!(r"same (\S+ ){0,3}(format|form|way|manner|range|limits|bounds)"),
        );
        let numbered: Vec<(usize, &Field)> = all.iter().enumerate().collect();
        let lines: Vec<_> =
            numbered.chunk_by(|(_, one), (_, other)| one.sentence == other.sentence).collect();
        for (place, line) in lines.iter().enumerate() {
            let is_said = line[0].1.sentence.is_some_and(|own| same.is_match(&self.text.sentences[own].text));
            let earlier = || lines[..place].iter().rev().filter(|_| is_said);
            // A lone value is like the last, and not like a count that stood alone.
            let model = earlier().find(|own| own.len() == line.len() || line.len() == 1 && own.len() > 1);
            let Some(model) = model.map(|own| &own[own.len() - line.len()..]) else { continue };
            for (&(index, _), (_, model)) in line.iter().zip(model).filter(|((_, own), _)| own.is_assumed()) {
                self.attempt_field(index, |field| {
                    (field.kind, field.basis) = (model.kind.clone(), model.basis);
                    // The end of an interval has the range of its start.
                    let low = model.ends().0;
                    let start =
                        all.iter().find(|own| line.len() == 1 && own.name == low.trim_end_matches("+1"));
                    start.inspect(|start| set_end(field, RangeEnd::Low, &start.ends().0, 0));
                });
            }
        }
    }

    /// Points that have no bounds of their own lie where the others do.
    fn take_coordinates(&mut self) {
        let all = self.sketch.field_list();
        let is_axis = |own: &Field, name| own.name.starts_with(name) && own.basis == Basis::Statement;
        let Some(axes) = all.windows(2).find(|pair| is_axis(&pair[0], 'x') && is_axis(&pair[1], 'y')) else {
            return;
        };
        let (counts, said) =
            (self.sketch.counts(), pattern!(r"\b(coordinates?|positions?|locations?|points?)\b"));
        let is_open = |own: &Field| {
            own.is_assumed()
                && !own.is_text()
                && !counts.contains(&own.name)
                && own.sentence.is_some_and(|own| said.is_match(&self.bare[own]))
        };
        let open = Vec::from_iter((0..all.len()).filter(|&index| is_open(&all[index])));
        for line in open.chunk_by(|&one, &other| all[one].sentence == all[other].sentence) {
            for (&index, axis) in line.iter().zip(axes.iter().cycle()).filter(|_| line.len() % 2 == 0) {
                self.attempt_field(index, |field| {
                    (field.kind, field.basis) = (axis.kind.clone(), axis.basis)
                });
            }
        }
    }

    /// A value that only the examples keep below a graph's number of edges may as well be a vertex, so it suits both.
    fn take_vertices(&mut self) {
        for part in self.sketch.part_list() {
            let Part::Edges { head: EdgeHead { vertices, edges: Some(edges), is_from_zero, .. }, .. } = part
            else {
                continue;
            };
            let high = format!("min({}, {edges})", shifted(&vertices, -i128::from(is_from_zero)));
            for (index, field) in self.sketch.field_list().iter().enumerate() {
                if field.is_integer()
                    && field.is_assumed()
                    && field.ends().1.trim_end_matches("-1") == edges
                    && vertices != edges
                {
                    self.attempt_field(index, |field| field.kind = FieldKind::integer(field.ends().0, &high));
                }
            }
        }
    }

    /// Strings of no stated length are codes of one length, if several different ones have it. A quoted word
    /// that never changes is there for the eye.
    fn take_fixed_texts(&mut self) {
        let all = self.sketch.field_list();
        for (index, field) in all.iter().enumerate().filter(|(_, own)| own.is_assumed()) {
            let (FieldKind::Text { alphabet, .. }, Some(sentence)) =
                (&field.kind, field.sentence.or(all[0].sentence))
            else {
                continue;
            };
            let texts = Vec::from_iter(BTreeSet::from_iter(self.seen.texts(field)));
            let is_shown = |text: &str| {
                self.text.sentences[sentence..].iter().take(2).any(|own| own.quotes().any(|own| own == text))
            };
            let kind = match texts[..] {
                [only]
                    if is_shown(only)
                        && field.variable.is_empty()
                        && field.sentence.is_none_or(|own| !self.bare[own].contains(" or ")) =>
                {
                    FieldKind::words([only])
                }
                [first, _, _, ..] => FieldKind::text(&first.chars().count().to_string(), alphabet),
                _ => continue,
            };
            self.attempt_field(index, |field| field.kind = kind);
        }
    }

    /// The start of a span of time or of a range is not after its end.
    fn take_spans(&mut self) {
        let (all, ends) = (
            self.sketch.field_list(),
            pattern!(r"\b(start|first|begin|left|lower)\w* .*\b(end|last|right|upper)"),
        );
        let spans =
            pattern!(r"\b((interval|range|period|day|minute|second|year)s?|time|(start|end)\w* times)\b");
        let numbered = Vec::from_iter(all.iter().enumerate());
        for line in numbered.chunk_by(|(_, one), (_, other)| one.sentence == other.sentence) {
            let [(_, start), (index, end)] = line else { continue };
            let said = start.sentence.and_then(|own| self.bare[own].rsplit(" line").next());
            if said.is_some_and(|own| ends.is_match(own) && spans.is_match(own))
                && start.is_integer()
                && start.kind == end.kind
                && end.conditions.is_empty()
                && self.seen.texts(end).len() > 1
            {
                self.attempt_field(*index, |field| set_end(field, RangeEnd::Low, &start.name, 0));
            }
        }
    }

    /// Where `-1` stands for something, it is the only negative value.
    fn take_sentinels(&mut self) {
        if !self.says(pattern!("⟨-1⟩|‹-1›")) || self.says(pattern!(r"⟨-[^1]|⟨-1[^⟩]|⟨\||absolute|⟨-1⟩ [≤<]"))
        {
            return;
        }
        for (index, field) in self.sketch.field_list().iter().enumerate() {
            if field.is_integer() && field.ends().0.starts_with('-') {
                self.attempt_field(index, |field| set_end(field, RangeEnd::Low, "-1", 0));
            }
        }
    }

    /// Some of `n` things are each named once, if there are at most `n` of them or each round lists its own.
    fn take_subsets(&mut self) {
        let all = self.sketch.field_list();
        let things = |field: &Field| {
            let high = field.ends().1;
            all.iter().position(|own| own.name == high.trim_end_matches("-1") && field.is_integer())
        };
        for (index, field) in all.iter().enumerate() {
            let count = all.iter().position(|own| Some(&own.name) == self.sketch.amount(field).as_ref());
            let Some((own, count)) = things(field).zip(count).filter(|(own, count)| own != count) else {
                continue;
            };
            let rounds = self.sketch.amount(&all[count]);
            let is_alone = all
                .iter()
                .filter(|other| other.sentence == field.sentence && things(other) == Some(own))
                .count()
                == 1;
            let is_subset = rounds.is_some()
                || things(&all[count]) == Some(own) && (is_alone || !field.lengths.is_empty());
            let is_distinct = field.properties.contains(&FieldProperty::Distinct)
                || is_subset && self.add_property(index, FieldProperty::Distinct);
            if is_distinct && all[count].is_assumed() {
                self.attempt_field(count, |count| set_end(count, RangeEnd::High, &all[own].name, 0));
            }
            // Each of the things lists others.
            if rounds.as_ref() == Some(&all[own].name)
                && field.conditions.is_empty()
                && constant(&field.ends().0).is_some()
            {
                let round = if field.ends().0 == "0" { "round-1" } else { "round" };
                self.attempt_condition(index, format!("{} != {round}", field.name));
            }
        }
    }

    /// Pairs differ if there are at most as many as there can be different ones, and the other way round.
    fn take_pairs(&mut self) {
        let all = self.sketch.field_list();
        for (index, pair) in all.windows(2).enumerate() {
            let [one, other] = pair else { continue };
            let (count, product) = (self.sketch.amount(one), format!("{}*{}", one.ends().1, other.ends().1));
            let Some(count) = all.iter().position(|own| Some(&own.name) == count.as_ref()) else { continue };
            let distinct = format!("distinct({}, {})", one.name, other.name);
            if other.conditions.is_empty() && all[count].ends().1 == product {
                self.attempt_condition(index + 1, distinct);
            } else if other.conditions.contains(&distinct)
                && all[count].is_assumed()
                && pair.iter().all(|own| own.basis == Basis::Statement && own.ends().0 == "1")
                && !product.contains(['+', '-'])
            {
                self.attempt_field(count, |count| set_end(count, RangeEnd::High, &product, 0));
            }
        }
    }

    /// A list of earlier rounds is no longer than there are of those, and names each once.
    fn take_predecessors(&mut self) {
        let all = self.sketch.field_list();
        for (index, list) in all.iter().enumerate().filter(|(_, own)| own.ends().1 == "round-1") {
            if let Some(count) = all[..index].iter().rposition(|own| list.lengths == [own.name.clone()]) {
                let _ = all[count].is_assumed()
                    && self.attempt_field(count, |field| set_end(field, RangeEnd::High, "round-1", 0));
                self.add_property(index, FieldProperty::Distinct);
                self.keep_everywhere(pattern!(
                    r"(there (is|are) )?no (\S+ ){0,5}(depends? on itself|cycles?|cyclic|circular)|acyclic"
                ));
            }
        }
    }
}
