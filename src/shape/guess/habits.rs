//! Gives a draft what holds in every example, where the statement leaves it open.

use super::draft::Draft;
use super::stated::{RangeEnd, set_end};
use crate::shape::statement::pattern;
use crate::shape::{Basis, Field, FieldKind};

impl Draft<'_> {
    pub(super) fn take_habits(&mut self) {
        self.take_same_formats();
        self.take_predecessors();
        let (has_parents, has_permutation) = (
            self.says(pattern!(r"parent|boss|supervisor|親")),
            self.says(pattern!(r"permutation|distinct|順列")),
        );
        for (index, field) in self
            .sketch
            .field_list()
            .iter()
            .enumerate()
            .filter(|(_, field)| field.is_integer() && field.property.is_empty())
        {
            let (amount, is_stated) = (self.texts(field).len(), field.basis == Basis::Statement);
            let (low, high) = field.ends();
            if let [length] = &field.lengths[..] {
                let is_parents = high.starts_with("index")
                    || has_parents
                        && *length == format!("{high}-1")
                        && self.attempt_field(index, |field| field.kind = FieldKind::integer(&low, "index"));
                for (sentence, _) in
                    self.binding().filter(|(_, own)| is_parents && pattern!("tree|木").is_match(&own.text))
                {
                    self.keep(sentence, pattern!("tree|木"));
                }
                let _ = is_parents
                    || amount >= 6
                        && (!is_stated || (has_permutation || field.variable.is_empty()) && high == *length)
                        && self.take_permutation(index, field)
                    || amount >= 10 && !is_stated && self.add_property(index, "sorted");
            }
            // Each test may begin with its own number.
            if !is_stated
                && amount >= 3
                && field
                    .sentence
                    .is_some_and(|own| pattern!("(set|case|test) number").is_match(&self.bare[own]))
            {
                self.attempt_field(index, |field| field.kind = FieldKind::integer("round", "round"));
            }
            if !is_stated && low.starts_with('-') && amount >= 6 {
                self.attempt_condition(index, format!("{} != 0", field.name));
            }
        }
    }

    /// Values that come "in the same format" have the bounds of the last earlier line with as many values.
    fn take_same_formats(&mut self) {
        let (all, same) = (self.sketch.field_list(), pattern!("same (format|form|way|manner)"));
        let numbered: Vec<(usize, &Field)> = all.iter().enumerate().collect();
        let lines: Vec<_> =
            numbered.chunk_by(|(_, one), (_, other)| one.sentence == other.sentence).collect();
        for (place, line) in lines.iter().enumerate() {
            let is_said = line[0].1.sentence.is_some_and(|own| same.is_match(&self.text.sentences[own].text));
            let Some(model) = lines[..place].iter().rfind(|own| is_said && own.len() == line.len()) else {
                continue;
            };
            for (&(index, _), (_, model)) in line.iter().zip(*model).filter(|((_, own), _)| own.is_assumed())
            {
                self.attempt_field(index, |field| {
                    (field.kind, field.basis) = (model.kind.clone(), model.basis)
                });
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
                self.add_property(index, "distinct");
            }
        }
    }
}
