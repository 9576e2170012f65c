//! Gives a draft what the statement says of numbers besides their bounds: listed values, parts and decimal places.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::spelling::spelled;
use super::stated::{RangeEnd, is_conditional, set_end};
use super::variables::likeness;
use crate::shape::statement::{
    Relation, RelationKind, SOME_VALUE, Sentence, StatementText, constant, formula, number_of, pattern,
    variable,
};
use crate::shape::{Basis, Field, FieldKind};

fn one_of(values: &BTreeSet<i128>) -> Option<FieldKind> {
    let (low, high) = values.first().zip(values.last())?;
    Some(match values.len() as i128 == high - low + 1 {
        true => FieldKind::integer(low, high),
        false => FieldKind::Literal(Vec::from_iter(values.iter().map(i128::to_string)).join(" | ")),
    })
}

/// Each `≤` that the input's description writes out, with its number.
fn direct_bounds(text: &StatementText) -> impl Iterator<Item = (usize, &Relation)> {
    text.relations.iter().enumerate().filter(|(_, own)| {
        own.distance <= 1 && own.kind == RelationKind::Below(0) && text.sentences[own.sentence].is_binding()
    })
}

impl Draft<'_> {
    /// As in "0 for a wall and 1 for a door", of a value with no bound whose examples have those and no others.
    pub(super) fn take_explained_numbers(&mut self) {
        let (all, counts) = (self.sketch.field_list(), self.sketch.counts());
        let is_open = |own: &Field| own.is_integer() && own.is_assumed() && !counts.contains(&own.name);
        let number = |word: &str| match word {
            "zero" | "zeros" | "zeroes" => Some(0),
            _ if word.starts_with(['⟨', '‹']) => word.trim_matches(['⟨', '⟩', '‹', '›']).parse().ok(),
            _ => None,
        };
        for (index, field) in all.iter().enumerate().filter(|(_, own)| is_open(own)) {
            let seen = BTreeSet::from_iter(self.seen.texts(field).into_iter().flat_map(str::parse::<i128>));
            let about = self.binding().filter(|&(own, _)| self.described_at(own).contains(&index)).take(3);
            let text = Vec::from_iter(about.map(|(own, _)| &*self.bare[own])).join(" ");
            let text = pattern!(r"\bzeroe?s? (and|or) ones?\b").replace_all(&text, "⟨0⟩ or ⟨1⟩");
            let text = pattern!(
                r"(from|between|with|at) ⟨\S*⟩( (to|and) ⟨\S*⟩)?|⟨\S*⟩ (\S+ )?(integers|numbers|lines)"
            )
            .replace_all(&text, "");
            let is_label = pattern!(r"\b(parent|root|index)\b|(vertex|node|number) ⟨").is_match(&text);
            let said = BTreeSet::from_iter(text.split(' ').filter_map(number));
            if let Some(kind) = one_of(&said).filter(|_| said.len() > 1 && said == seen && !is_label) {
                self.attempt_field(index, |field| (field.kind, field.basis) = (kind, Basis::Statement));
            }
        }
    }

    /// As in "t is 1, 2 or 5".
    pub(super) fn take_listed_numbers(&mut self) {
        let listed = pattern!(
            r"((?:⟨[^⟩]*⟩ (?:, |and )*)+|(?:integers?|numbers?|values?) )(?:\( [^)]*\) )?(?:is|are|∈|=|は|, each(?: of (?:which|them) is| being)?)(?: either| one of| equal to)? ((?:⟨-?\d+⟩ (?:, or |, |or |または |か ))+⟨-?\d+⟩)"
        );
        for (sentence, own) in self.binding() {
            // The last of them may begin the next bound.
            let text = pattern!(r" , (⟨-?\d+⟩ [≤<])").replace_all(&own.text, " ; $1");
            let is_whole = |found: &regex_lite::Captures<'_>| {
                found.get(0).is_some_and(|list| !text[list.end()..].starts_with(" , …"))
            };
            for found in listed.captures_iter(&text).filter(is_whole) {
                let values: BTreeSet<i128> =
                    found[2].split(' ').filter_map(|word| constant(word.trim_matches(['⟨', '⟩']))).collect();
                let (Some(kind), all) = (one_of(&values), self.sketch.field_list()) else { continue };
                let subjects = || found[1].split(' ').filter_map(formula);
                let columns = if subjects().next().is_none() { self.columns(sentence).0 } else { Vec::new() };
                let is_each = |index: usize| {
                    found[0].contains(", each") && columns.contains(&index) && all[index].variable.is_empty()
                };
                let is_named =
                    |index: usize| subjects().any(|own| likeness(own, &all[index], &all).is_some());
                for index in
                    (0..all.len()).filter(|&index| is_named(index) || columns == [index] || is_each(index))
                {
                    if self.attempt_field(index, |field| {
                        (field.kind, field.basis) = (kind.clone(), Basis::Statement)
                    }) {
                        (self.uses[sentence].is_used, self.uses[sentence].has_failed) = (true, false);
                    }
                }
            }
        }
    }

    /// As in `a = 1 for a car and a = 2 for a bus`, or `n = 5000`, for a value that has no other bound.
    pub(super) fn take_equalities(&mut self) {
        let all = self.sketch.field_list();
        for (index, field) in all.iter().enumerate().filter(|(_, own)| own.is_integer() && own.is_assumed()) {
            let equalities = self.text.relations.iter().filter(|own| {
                own.kind == RelationKind::Equal
                    && self.text.sentences[own.sentence].is_binding()
                    && likeness(&own.left, field, &all).is_some()
            });
            // Beside the variable, a bracket holds its bounds.
            let is_fixed = equalities.clone().all(|own| {
                let Sentence { text, .. } = &self.text.sentences[own.sentence];
                pattern!(r"^⟨\w+⟩ = ⟨\d+⟩( \.)?$").is_match(text)
                    || field.sentence == Some(own.sentence)
                        && !is_conditional(text)
                        && pattern!(r"\( [^()]*\)").find_iter(text).map(|aside| aside.as_str()).any(|aside| {
                            aside.contains(&format!("⟨{}⟩ =", own.left)) && !aside.contains(" or ")
                        })
            });
            let fixing = Vec::from_iter(equalities.clone().map(|own| own.sentence));
            let values: BTreeSet<i128> = equalities.filter_map(|own| constant(&own.right)).collect();
            if let Some(only) =
                values.first().filter(|_| is_fixed && values.len() == 1).map(|&only| spelled(only))
                && self.attempt_field(index, |field| {
                    (field.kind, field.basis) = (FieldKind::integer(&only, &only), Basis::Statement)
                })
            {
                fixing.into_iter().for_each(|sentence| self.uses[sentence].is_used = true);
                continue;
            }
            if let Some(&highest) = values.last().filter(|&&highest| values.len() > 1 || highest > 10) {
                self.attempt_field(index, |field| set_end(field, RangeEnd::High, &spelled(highest), 0));
            }
        }
    }

    /// Gives a string of digits the range that the statement has for each of them.
    pub(super) fn take_digit_ranges(&mut self, used: &mut Vec<usize>) {
        let (all, text) = (self.sketch.field_list(), self.text);
        for (index, field) in all.iter().enumerate().filter(|(_, own)| own.is_text()) {
            let is_digit = |own: &str| {
                let names = variable(own).zip(variable(&field.variable));
                names.is_some_and(|((name, index), (whole, _))| name == whole && !index.is_empty())
            };
            let digit = |own: &str| constant(own).filter(|own| (0..=9).contains(own));
            let low =
                direct_bounds(text).find_map(|(_, own)| digit(&own.left).filter(|_| is_digit(&own.right)));
            let high = direct_bounds(text).find_map(|(number, own)| {
                digit(&own.right).filter(|_| is_digit(&own.left)).map(|high| (number, high))
            });
            let Some((low, (number, high))) = low.zip(high) else { continue };
            let FieldKind::Text { length, .. } = &field.kind else { continue };
            let digits = FieldKind::text(length, &format!("{low}-{high}"));
            if self.attempt_field(index, |field| field.kind = digits) {
                self.uses[text.relations[number].sentence].is_used = true;
                used.push(number);
            }
        }
    }

    /// Gives the numbers within a value such as `a/b` the bounds of the variables that no other field has.
    /// Numbers with commas between them may share one range.
    pub(super) fn take_parts(&mut self, used: &mut Vec<usize>) {
        let all = self.sketch.field_list();
        let range = |(first, low): (usize, &Relation)| {
            let (last, high) = direct_bounds(self.text).find(|(_, high)| high.left == low.right)?;
            let is_taken = all.iter().any(|own| {
                !matches!(own.kind, FieldKind::Literal(_)) && likeness(&low.right, own, &all).is_some()
            });
            (low.right == SOME_VALUE || variable(&low.right).is_some() && !is_taken).then_some(())?;
            Some((format!("{}..{}", constant(&low.left)?, spelled(constant(&high.right)?)), [first, last]))
        };
        let ranges: Vec<(String, [usize; 2])> = direct_bounds(self.text).filter_map(range).collect();
        let numbers = pattern!(r"\d+\.\.\d+");
        for (index, field) in all.iter().enumerate() {
            if let FieldKind::Literal(parts) = &field.kind
                && parts.contains(" ~ ")
                && (numbers.find_iter(parts).count() == ranges.len()
                    || ranges.len() == 1 && parts.contains("\",\""))
            {
                let mut stated = ranges.iter().map(|(range, _)| range.clone()).cycle();
                let parts = numbers
                    .replace_all(parts, |_: &regex_lite::Captures<'_>| stated.next().unwrap_or_default());
                if self.attempt_field(index, |field| {
                    (field.kind, field.basis) = (FieldKind::Literal(parts.into_owned()), Basis::Statement)
                }) {
                    used.extend(ranges.iter().flat_map(|(_, relations)| relations));
                }
            }
        }
    }

    /// Where the statement does not say how many decimals there are, only examples that are padded with zeros do.
    pub(super) fn take_places(&mut self) {
        let places = pattern!(
            r"(most |to |than |between ⟨1⟩ and )?(?:⟨(\d+)⟩|(\w+)) (?:decimals|decimal (?:place|digit|point)|digits? (?:after|behind|of prec|past)|places? after)|小数第 ⟨(\d+)⟩|(third) decimal place"
        );
        let stated = self.binding().find_map(|(sentence, own)| {
            places.captures_iter(&own.text).find_map(|found| {
                let word = found.iter().skip(2).flatten().next()?.as_str();
                let most: usize = word.parse().ok().or(number_of(word)).or((word == "third").then_some(3))?;
                Some((sentence, found.get(1).map(|limit| limit.as_str()), most))
            })
        });
        for (index, field) in self.sketch.field_list().into_iter().enumerate() {
            let (FieldKind::Float { low, high, .. }, Some(seen)) = (field.kind, self.seen.get(&field.name))
            else {
                continue;
            };
            let fractions: Vec<&str> =
                seen.texts().iter().map(|text| text.split_once('.').map_or("", |(_, own)| own)).collect();
            let all_have = |places: usize| fractions.iter().all(|own| own.len() == places);
            let is_padded =
                fractions.iter().any(|own| own.len() > 1 && own.ends_with('0') && all_have(own.len()));
            let places = match stated {
                Some((_, None | Some("to "), most @ ..=15)) if all_have(most) => most.to_string(),
                Some((_, limit, most @ ..=15)) => {
                    format!("{}..{most}", u8::from(limit.is_some_and(|own| own.contains('1'))))
                }
                None if is_padded || self.binding().next().is_none() => continue,
                _ => String::new(),
            };
            if self.attempt_field(index, |field| field.kind = FieldKind::Float { low, high, places })
                && let Some((sentence, ..)) = stated
            {
                self.keep(sentence, pattern!("exactly"));
            }
        }
    }
}
