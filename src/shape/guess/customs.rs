//! Gives a draft the ranges that go without saying: those of probabilities, times, dates and addresses, and the
//! names of months and days.

use super::draft::Draft;
use super::stated::{RangeEnd, set_end};
use crate::shape::statement::pattern;
use crate::shape::{Basis, FieldKind};

const CALENDAR: [(&str, &str); 2] = [
    ("month", "January February March April May June July August September October November December"),
    ("day", "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
];

/// The range of each number in a format such as `hh:mm` or `DD/MM/YYYY`. That of a year is open.
fn ranges(format: &str) -> Option<Vec<Option<&'static str>>> {
    let range = |letters: regex_lite::Match<'_>| match &*letters.as_str().to_lowercase() {
        "h" | "hh" => Some(Some("0..23")),
        "mm" | "ss" if format.contains(':') => Some(Some("0..59")),
        "m" | "mm" => Some(Some("1..12")),
        "d" | "dd" => Some(Some("1..31")),
        "yy" | "yyyy" => Some(None),
        _ => None,
    };
    pattern!("[a-zA-Z]+").find_iter(format).map(range).collect()
}

impl Draft<'_> {
    pub(super) fn take_customs(&mut self) {
        let all = self.sketch.field_list();
        let is_in_percent = self.says(pattern!("percent|%"));
        for (index, field) in all.iter().enumerate().filter(|(_, own)| own.is_assumed()) {
            match &field.kind {
                FieldKind::Float { .. }
                    if !is_in_percent
                        && self.gloss(field, &all).iter().any(|own| own.contains("probabilit")) =>
                {
                    self.attempt_field(index, |field| set_end(field, RangeEnd::High, "1", 0));
                }
                FieldKind::Literal(parts) => self.take_format(index, parts),
                _ => {}
            }
        }
    }

    /// A word that is a month or a day in each example can be any, in the same spelling.
    pub(super) fn take_calendar_words(&mut self) {
        let spellings: [fn(&str) -> String; 3] = [str::to_owned, str::to_uppercase, str::to_lowercase];
        let mut kinds = Vec::new();
        for (noun, words) in CALENDAR {
            for (spell, most) in spellings.into_iter().flat_map(|own| [(own, usize::MAX), (own, 3)]) {
                kinds.push((
                    noun,
                    Vec::from_iter(words.split(' ').map(|word| spell(&word[..word.len().min(most)]))),
                ));
            }
        }
        for (index, field) in
            self.sketch.field_list().iter().enumerate().filter(|(_, own)| own.is_text() && own.is_assumed())
        {
            let seen = self.seen.texts(field);
            let has_all = |(noun, words): &&(&str, Vec<String>)| {
                self.binding().any(|(sentence, own)| {
                    field.sentence.unwrap_or(sentence) == sentence && own.text.contains(noun)
                }) && !seen.is_empty()
                    && seen.iter().all(|own| words.iter().any(|word| word == own))
            };
            if let Some((_, words)) = kinds.iter().find(has_all) {
                self.attempt_field(index, |field| {
                    field.kind = FieldKind::words(words.iter().map(String::as_str))
                });
            }
        }
    }

    fn take_format(&mut self, index: usize, parts: &str) {
        let (numbers, marks) = (pattern!(r"\d+\.\.\d+"), pattern!(r#"~ "([^"]*)""#));
        let marks = String::from_iter(marks.captures_iter(parts).map(|found| found[1].to_owned()));
        for (sentence, own) in self.binding() {
            let is_address = marks == "..." && pattern!(r"\bip(v4)? address").is_match(&own.text);
            let mut formats = own.quotes().filter(|format| format.replace(char::is_alphabetic, "") == marks);
            let Some(ranges) =
                is_address.then(|| vec![Some("0..255"); 4]).or_else(|| formats.find_map(|own| ranges(&own)))
            else {
                continue;
            };
            let mut stated = ranges.iter();
            let parts = numbers.replace_all(parts, |seen: &regex_lite::Captures<'_>| {
                stated.next().copied().flatten().unwrap_or(&seen[0]).to_owned()
            });
            let is_other = self.says(pattern!(r"⟨12⟩ - hour|\b(duration|elapsed|[ap] ?\.? ?m)\b|‹[AaPp]\.?[Mm]|(between|from|before|after|than) ‹?⟨?\d+⟩? ?:"));
            let basis = if ranges.contains(&None) || is_other { Basis::Examples } else { Basis::Statement };
            if self.attempt_field(index, |field| {
                (field.kind, field.basis) = (FieldKind::Literal(parts.into_owned()), basis)
            }) {
                // Not every month has every day.
                self.uses[sentence].has_failed |= ranges.contains(&Some("1..31")) || is_other;
                return;
            }
        }
    }
}
