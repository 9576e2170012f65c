//! Gives a draft what is said of the lengths of strings besides their bounds: that they are even, or all the same.

use super::draft::Draft;
use super::wording::is_denial;
use crate::shape::statement::pattern;
use crate::shape::{Field, FieldKind, Part};

/// A length that many strings share, until it is given a name.
const SHARED: &str = "length";

fn set_length(field: &mut Field, to: String) {
    if let FieldKind::Text { length, .. } = &mut field.kind {
        *length = to;
    }
}

/// Gives the string `row` one length in all the rounds of its `repeat`.
fn share_length(parts: &mut Vec<Part>, row: &Field) {
    for place in 0..parts.len() {
        let Part::Block { keyword, body, .. } = &mut parts[place] else { continue };
        let own = body.iter_mut().find_map(|part| match part {
            Part::Line(fields) if *keyword == "repeat" => fields.iter_mut().find(|own| own.name == row.name),
            _ => None,
        });
        let Some(own) = own else {
            share_length(body, row);
            continue;
        };
        set_length(own, SHARED.to_owned());
        let (low, high) = row.ends();
        let length =
            Field { kind: FieldKind::integer(low, high), basis: row.basis, ..Field::unstated(SHARED) };
        return parts.insert(place, Part::Let(length));
    }
}

impl Draft<'_> {
    pub(super) fn take_lengths(&mut self) {
        let same = pattern!(
            r"(same|equal) (length|number of (letters|characters))|\blengths? of .* (the same|equal\b)|equally long"
        );
        let even = pattern!(r"\blength( \S+){0,4} (will be|is|are) even\b|\beven length");
        for (sentence, own) in self.binding().filter(|(_, own)| !is_denial(&own.text)) {
            let (is_same, is_even) = (same.is_match(&own.text), even.is_match(&own.text));
            if !is_same && !is_even {
                continue;
            }
            let (all, named) = (self.sketch.field_list(), self.named_in(sentence));
            let is_free = |&index: &usize| all[index].is_text() && all[index].ends().0 != all[index].ends().1;
            let mut strings = Vec::from_iter(named.into_iter().filter(is_free));
            if strings.len() < 2 {
                strings = (0..self.scope_of(sentence, &all).at).filter(is_free).collect();
            }
            let Some((&first, others)) = strings.split_first() else {
                // The rows of a table have one length anyway.
                if all.iter().any(|own| own.lengths.len() > 1) {
                    self.keep(sentence, same);
                }
                continue;
            };
            if is_even && self.attempt_condition(first, format!("len({}) % 2 == 0", all[first].name)) {
                self.keep(sentence, even);
            }
            let is_kept = is_same
                && self.attempt(|sketch| {
                    for &other in others {
                        set_length(sketch.fields()[other].0, format!("len({})", all[first].name));
                    }
                    if others.is_empty() {
                        share_length(&mut sketch.parts, &all[first]);
                    }
                });
            if is_kept && (!others.is_empty() || self.sketch.amount(&all[first]).is_some()) {
                self.keep(sentence, same);
            }
        }
    }
}
