//! Gives a draft the words that are of several kinds: a number or a keyword, and a number with a letter or without.

use super::draft::Draft;
use super::variables::{FieldScope, likeness, shifted};
use crate::shape::statement::{RelationKind, SOME_VALUE, pattern};
use crate::shape::{Basis, Field, FieldKind};

impl Draft<'_> {
    pub(super) fn take_mixed_words(&mut self) {
        let all = self.sketch.field_list();
        for (index, field) in all.iter().enumerate().filter(|(_, own)| own.is_text()) {
            let has_number = self.seen.texts(field).iter().any(|own| own.parse::<i64>().is_ok());
            let Some(start) = field.sentence.filter(|_| has_number) else { continue };
            for sentence in (start..self.text.sentences.len()).take(2) {
                let own = &self.text.sentences[sentence];
                let Some(range) = self.range_in(sentence, index, &all) else { continue };
                let words = Vec::from_iter(own.quotes().filter(|word| word.parse::<i64>().is_err()));
                let words = FieldKind::alternatives(words.iter().map(String::as_str));
                let other = match own.text.contains("optional") {
                    true => format!("{range} ~ {words}"),
                    false if pattern!(r"\bor\b").is_match(&own.text) => words,
                    false => continue,
                };
                let kind = FieldKind::Literal(format!("{range} or {other}"));
                if self.attempt_field(index, |field| (field.kind, field.basis) = (kind, Basis::Statement)) {
                    (self.uses[sentence].is_used, self.uses[sentence].has_failed) = (true, false);
                    break;
                }
            }
        }
    }

    /// The range that a sentence gives the field at `index` as a number.
    fn range_in(&self, sentence: usize, index: usize, all: &[Field]) -> Option<String> {
        let is_meant = |side: &str| side == SOME_VALUE || likeness(side, &all[index], all).is_some();
        let end = |is_high: bool| {
            self.text.relations.iter().filter(|own| own.sentence == sentence).find_map(|own| {
                let RelationKind::Below(steps) = own.kind else { return None };
                let (subject, bound, steps) =
                    if is_high { (&own.left, &own.right, -steps) } else { (&own.right, &own.left, steps) };
                is_meant(subject)
                    .then(|| Some(shifted(&FieldScope::before(all, index).render(bound)?, steps)))?
            })
        };
        Some(format!("{}..{}", end(false)?, end(true)?))
    }
}
