//! Finds the strings that are names from an earlier list.

use std::collections::HashSet;

use super::draft::Draft;
use super::gloss::stems;
use super::totals::length_term;
use crate::shape::statement::pattern;
use crate::shape::{Basis, Field, FieldKind, FieldProperty, Part, Sketch};

impl Draft<'_> {
    /// Whether the values of a field seem to be among those of `source`. With few to look at, both must be called names.
    fn refers_to(&self, field: &Field, source: &Field, all: &[Field]) -> bool {
        let (own, known) = (self.seen.texts(field), HashSet::<&str>::from_iter(self.seen.texts(source)));
        let is_name = |field: &Field| stems(&self.gloss(field, all).join(" ")).is_superset(&stems("name"));
        let is_telling = own.len() > 1 && own.iter().any(|word| word.len() > 2);
        source.ends().0 != source.ends().1
            && own.iter().all(|word| known.contains(word))
            && (is_telling || is_name(field) && is_name(source))
    }

    pub(super) fn take_references(&mut self) {
        let elsewhere = pattern!(
            r"\b(absent|missing|unknown)\b|(whether|if|not) (\S+ ){0,4}(in the (list|dictionary)|exists?|among|present)"
        );
        if self.says(elsewhere)
            || self.affirms(pattern!(r"(words|names|strings) (\S+ ){0,3}(repeat|distinct|unique)"))
                == Some(false)
        {
            return;
        }
        let all = self.sketch.field_list();
        for (index, field) in all.iter().enumerate().filter(|(_, own)| own.is_text()) {
            let Some(source) =
                (0..index).find(|&own| all[own].is_text() && self.refers_to(field, &all[own], &all))
            else {
                continue;
            };
            let kind = self
                .sketch
                .amount(&all[source])
                .map(|count| FieldKind::Among { names: all[source].name.clone(), count });
            let change = |sketch: &mut Sketch, kind| {
                let mut fields = sketch.fields();
                fields[source].0.properties = [FieldProperty::Distinct].into();
                (fields[index].0.kind, fields[index].0.basis) = (kind, Basis::Statement);
                sketch.sums.retain(|(term, _)| *term != length_term(field));
            };
            // No shape has names that only a later round brings.
            let is_earlier =
                all[source].sentence.zip(field.sentence).is_none_or(|(source, own)| source < own);
            if !kind.filter(|_| is_earlier).is_some_and(|kind| self.attempt(|sketch| change(sketch, kind))) {
                field.sentence.inspect(|&sentence| self.uses[sentence].has_failed = true);
            }
        }
    }

    /// Two names on one line are those of two things.
    pub(super) fn part_references(&mut self) {
        for part in self.sketch.part_list() {
            let Part::Line(mut line) = part else { continue };
            line.retain(|own| matches!(own.kind, FieldKind::Among { .. }) && own.lengths.is_empty());
            let all = self.sketch.field_list();
            if let [one, other] = &line[..]
                && one.kind == other.kind
                && let Some(index) = all.iter().position(|own| own.name == other.name)
                && self.attempt_condition(index, format!("{} != {}", one.name, other.name))
            {
                self.keep_everywhere(pattern!(r"\b(their|its|his|her) own\b|(it|them|him|her)sel(f|ves)"));
            }
        }
    }
}
