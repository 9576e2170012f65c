//! Gives a draft what holds in every example, where the statement leaves it open.

use super::draft::Draft;
use super::stated::{RangeEnd, set_end};
use crate::shape::statement::pattern;
use crate::shape::{Basis, Field, FieldKind};

impl Draft<'_> {
    pub(super) fn take_habits(&mut self) {
        self.take_same_formats();
        self.take_predecessors();
        let all = self.sketch.field_list();
        for (index, field) in
            all.iter().enumerate().filter(|(_, own)| own.is_integer() && own.property.is_empty())
        {
            match &field.lengths[..] {
                [] => self.take_column_habits(index, &all),
                [length] => self.take_list_habits(index, field, length),
                _ => {}
            }
            if field.basis != Basis::Statement
                && field.ends().0.starts_with('-')
                && self.texts(field).len() >= 6
            {
                self.attempt_condition(index, format!("{} != 0", field.name));
            }
        }
    }

    /// A list may be a tree's parents, a permutation, or sorted.
    fn take_list_habits(&mut self, index: usize, field: &Field, length: &str) {
        let (amount, is_stated, (low, high)) =
            (self.texts(field).len(), field.basis == Basis::Statement, field.ends());
        let is_parents = high.starts_with("index")
            || self.says(pattern!(r"parent|boss|supervisor|親"))
                && length == format!("{high}-1")
                && self.attempt_field(index, |field| field.kind = FieldKind::integer(&low, "index"));
        if is_parents {
            return self.keep_everywhere(pattern!("tree|木"));
        }
        let may_permute = field.variable.is_empty() || self.says(pattern!(r"permutation|distinct|順列"));
        let _ = amount >= 6
            && (!is_stated || may_permute && high == length)
            && self.take_permutation(index, field)
            || amount >= 10 && !is_stated && self.add_property(index, "sorted");
    }

    /// A column may number its rounds, as tests often do, or hold those numbers in another order.
    fn take_column_habits(&mut self, index: usize, all: &[Field]) {
        let (field, high) = (&all[index], all[index].ends().1);
        let (amount, numbering) = (self.texts(field).len(), pattern!("(set|case|test) number"));
        let is_alone = all.iter().filter(|own| own.ends().1 == high).count() == 1;
        if field.is_assumed()
            && amount >= 3
            && field.sentence.is_some_and(|own| numbering.is_match(&self.bare[own]))
        {
            self.attempt_field(index, |field| field.kind = FieldKind::integer("round", "round"));
        } else if amount >= 5 && is_alone && self.sketch.amount(field) == Some(high) {
            self.add_property(index, "distinct");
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
