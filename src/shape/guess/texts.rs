//! Gives a draft the alphabets and words that the statement lists.

mod alphabets;

use std::collections::BTreeSet;

use self::alphabets::{alphabets, letter_ranges};
use super::draft::Draft;
use super::spelling::quoted_letters;
use super::variables::likeness;
use crate::shape::statement::{RelationKind, Section, Sentence, constant, pattern};
use crate::shape::{Basis, Field, FieldKind};

impl Draft<'_> {
    /// The groups of sentences that may say what a field holds, the likeliest first.
    fn about(&self, index: usize) -> Vec<Vec<usize>> {
        let own: Vec<usize> = self
            .binding()
            .map(|(sentence, _)| sentence)
            .filter(|&sentence| {
                self.named_in(sentence).contains(&index) || self.described_at(sentence).contains(&index)
            })
            .collect();
        let story = (0..self.text.sentences.len())
            .filter(|&sentence| self.text.sentences[sentence].section == Section::Story);
        let others = self.binding().map(|(sentence, _)| sentence).filter(|sentence| !own.contains(sentence));
        let lists = |sentence: &usize| {
            pattern!(r"consist|only|one of|either|letters|からなる|いずれか")
                .is_match(&self.text.sentences[*sentence].text)
        };
        let alone = |sentence| vec![sentence];
        let mut listing = Vec::from_iter(own.iter().copied().filter(lists));
        // "Only 'a' and 'b' come" says more than "small letters".
        listing.sort_by_key(|&own| !pattern!(r"^only .*‹.› .*‹.›").is_match(&self.text.sentences[own].text));
        listing
            .into_iter()
            .map(alone)
            .chain([own.clone()])
            .chain(others.chain(story).filter(lists).map(alone))
            .take(12)
            .collect()
    }

    /// As in "one of 'A', 'B' or 'C'", wherever that stands, and in "'A' or 'B', followed by '1' or '2'".
    fn take_listed_words(&mut self, index: usize, field: &Field) -> Option<()> {
        let texts = self.seen.texts(field);
        (field.basis != Basis::Statement && texts.iter().any(|text| text.len() > 1)).then_some(())?;
        // The story's words are only examples, if the input is described by its letters.
        let has_alphabet = field
            .sentence
            .is_some_and(|own| pattern!("letters|characters").is_match(&self.text.sentences[own].text));
        let is_listing = |own: &&Sentence| {
            (own.is_binding() || own.section == Section::Story && !has_alphabet)
                && !pattern!("example|such as").is_match(&own.text)
        };
        // Each word may be an item of its own.
        let text =
            Vec::from_iter(self.text.sentences.iter().filter(is_listing).map(|own| &*own.text)).join(" ");
        let runs = pattern!(r"(?:‹[^›␣]+› (?:, |or |and )*)+‹[^›␣]+›").find_iter(&text);
        let words = |run: &str| {
            Vec::from_iter(
                run.split(' ').filter_map(|own| own.strip_prefix('‹')?.strip_suffix('›').map(str::to_owned)),
            )
        };
        let runs = Vec::from_iter(runs.map(|run| words(run.as_str())));
        let spelled = |run: &[String]| FieldKind::alternatives(run.iter().map(String::as_str));
        let is_joined = |one: &[String], other: &[String], text: &str| {
            one.iter()
                .filter_map(|own| text.strip_prefix(own))
                .any(|rest| other.iter().any(|own| own == rest))
        };
        let whole = runs.iter().find(|run| texts.iter().all(|text| run.iter().any(|own| own == text)));
        let parts =
            || runs.windows(2).find(|pair| texts.iter().all(|text| is_joined(&pair[0], &pair[1], text)));
        let kind = whole
            .map(|run| spelled(run))
            .or_else(|| parts().map(|pair| spelled(&pair[0]) + " ~ " + &spelled(&pair[1])))?;
        self.attempt_field(index, |field| field.kind = FieldKind::Literal(kind)).then_some(())
    }

    fn take_alphabet(&mut self, index: usize, field: &Field) {
        let texts: BTreeSet<String> = self.seen.texts(field).into_iter().map(str::to_owned).collect();
        for group in self.about(index) {
            let clauses: Vec<Sentence> = group.iter().map(|&sentence| self.clause(sentence, index)).collect();
            let sentences: Vec<&Sentence> = clauses.iter().collect();
            let is_word = |quote: &String| !quote.is_empty() && !quote.contains(' ');
            let words: BTreeSet<String> =
                sentences.iter().flat_map(|own| own.quotes()).filter(is_word).collect();
            let is_listed = words.len() > 1
                && !texts.is_empty()
                && texts.is_subset(&words)
                && texts.iter().any(|text| text.chars().count() > 1);
            let mut kinds = Vec::from_iter(
                (is_listed
                    && field.basis != Basis::Statement
                    && !sentences.iter().any(|own| own.text.contains("example")))
                .then(|| FieldKind::words(words.iter().map(String::as_str))),
            );
            if let FieldKind::Text { length, alphabet: own } = &field.kind {
                let space = if own.contains(' ') { " " } else { "" };
                let is_letter = texts.iter().all(|text| text.chars().count() == 1)
                    && sentences.iter().any(|own| {
                        pattern!(r"one of|either|\b(character|letter) |⟩ (is|=) ‹|いずれか|または|文字 ")
                            .is_match(&own.text)
                    })
                    && !sentences.iter().any(|own| pattern!(r"string|length|文字列").is_match(&own.text));
                let length =
                    if is_letter && !texts.is_empty() && length.contains("..") { "1" } else { length };
                kinds.extend(
                    alphabets(&sentences)
                        .into_iter()
                        .map(|alphabet| FieldKind::text(length, &(alphabet.replace(' ', "") + space))),
                );
            }
            if kinds.into_iter().any(|kind| self.attempt_field(index, |field| field.kind = kind)) {
                group.into_iter().for_each(|sentence| {
                    self.uses[sentence].is_used |= alphabets(&[&self.text.sentences[sentence]]).len()
                        + self.text.sentences[sentence].quotes().count()
                        > 0
                });
                return;
            }
        }
        if self.take_unquoted(index, field) || self.take_punctuation(index, field) {
            return;
        }
        // A few letters of a text or of a name, which the statement does not list, are not all that there are.
        let FieldKind::Text { length, alphabet } = &field.kind else { return };
        let kinds = [pattern!("[a-zA-Z]"), pattern!("[0-9]"), pattern!(r"[^a-zA-Z0-9-]")];
        // Text of several kinds has some form, which was not understood.
        if let Some(sentence) = field.sentence.filter(|_| length.contains("..")) {
            self.uses[sentence].has_failed |= kinds.iter().filter(|own| own.is_match(alphabet)).count() > 1;
        }
        let has_letters = |other: &Field| matches!(&other.kind, FieldKind::Text { alphabet, .. } if alphabet.contains("a-z"));
        let is_listed = self.binding().any(|(_, own)| {
            let singles =
                Sentence { text: letter_ranges().replace_all(&own.text, "").into_owned(), ..own.clone() };
            singles.quotes().any(|quote| quote.len() == 1 && alphabet.contains(&quote))
        });
        if !is_listed && self.binding().next().is_some() && self.sketch.field_list().iter().any(has_letters) {
            let classes = [
                (pattern!("a-z|[a-z]"), "a-z"),
                (pattern!("A-Z|[A-Z]"), "A-Z"),
                (pattern!("0-9|[0-9]"), "0-9"),
            ];
            let widened = classes.into_iter().take(if has_letters(field) { 3 } else { 1 }).fold(
                alphabet.clone(),
                |own, (letters, class)| {
                    if letters.is_match(&own) {
                        class.to_owned() + &letters.replace_all(&own, "")
                    } else {
                        own
                    }
                },
            );
            self.attempt_field(index, |field| field.kind = FieldKind::text(length, &widened));
        }
    }

    /// As in "letters and punctuation", of which only the examples show the marks.
    fn take_punctuation(&mut self, index: usize, field: &Field) -> bool {
        let FieldKind::Text { length, alphabet } = &field.kind else { return false };
        let said = self.binding().map(|(_, own)| own).find(|own| own.text.contains("punctuation"));
        let marks = quoted_letters(
            &self.seen.texts(field).concat().chars().filter(|own| !own.is_alphanumeric()).collect(),
        );
        let space = if alphabet.contains(' ') && !marks.contains(' ') { " " } else { "" };
        let letters = said.and_then(|said| alphabets(&[said]).pop());
        letters.is_some_and(|letters| {
            self.attempt_field(index, |field| {
                field.kind = FieldKind::text(length, &(letters + &marks + space))
            })
        })
    }

    /// As in "one of N, E, S or W" and "January, February, …", where nothing is quoted.
    fn take_unquoted(&mut self, index: usize, field: &Field) -> bool {
        let FieldKind::Text { length, .. } = &field.kind else { return false };
        let is_telling = self.seen.texts(field).concat().len() > 1;
        let runs = pattern!(r"(?:[^\s,]+, ){2,}(?:[^\s,]+ (?:or|and) |or |and )?[^\s,]+");
        for (sentence, own) in
            self.binding().filter(|(_, own)| !pattern!("example|such as").is_match(&own.text))
        {
            for run in runs.find_iter(&own.shown) {
                let words = run
                    .as_str()
                    .split(' ')
                    .map(|word| word.trim_end_matches([',', '.', ')']).trim_start_matches('('));
                let words = BTreeSet::from_iter(words.filter(|word| !["or", "and", ""].contains(word)));
                let letters = BTreeSet::from_iter(words.iter().filter_map(|word| word.parse::<char>().ok()));
                let kind = if 2 * letters.len() > words.len() {
                    FieldKind::text(length, &quoted_letters(&letters))
                } else {
                    FieldKind::words(words)
                };
                if is_telling && self.attempt_field(index, |field| field.kind = kind) {
                    self.uses[sentence].is_used = true;
                    return true;
                }
            }
        }
        false
    }

    /// The part of a sentence that is about one string, where it says in turn what several consist of.
    fn clause(&self, sentence: usize, index: usize) -> Sentence {
        let (all, whole) = (self.sketch.field_list(), &self.text.sentences[sentence]);
        let starts: Vec<_> = pattern!(r"⟨(\S*)⟩ (?:consist|contain|is|has)")
            .captures_iter(&whole.text)
            .filter(|found| all.iter().any(|own| own.is_text() && likeness(&found[1], own, &all).is_some()))
            .collect();
        let own = starts.iter().position(|found| likeness(&found[1], &all[index], &all).is_some());
        let start = |place: usize| {
            starts.get(place).and_then(|found| found.get(0)).map_or(whole.text.len(), |found| found.start())
        };
        let text = own
            .filter(|_| starts.len() > 1)
            .map_or(&*whole.text, |own| &whole.text[start(own)..start(own + 1)]);
        Sentence { text: text.to_owned(), ..whole.clone() }
    }

    /// As in `1 ≤ c[i,j] ≤ 9`, for a string of digits.
    fn take_digits(&mut self, index: usize, field: &Field) -> Option<()> {
        let (all, relations) = (self.sketch.field_list(), &self.text.relations);
        let FieldKind::Text { length, .. } = &field.kind else { return None };
        let is_digit = |side: &str| matches!(side.as_bytes(), [b'0'..=b'9']);
        let high = relations.iter().find(|own| {
            own.kind == RelationKind::Below(0)
                && is_digit(&own.right)
                && own.left.ends_with(']')
                && likeness(&own.left, field, &all).is_some()
        })?;
        let low = relations.iter().find(|own| own.right == high.left && is_digit(&own.left))?;
        self.attempt_field(index, |field| {
            field.kind = FieldKind::text(length, &format!("{}-{}", low.left, high.right))
        })
        .then_some(())?;
        let own = &mut self.uses[high.sentence];
        (own.is_used, own.has_failed) = (true, own.has_failed && own.rest.contains('≠'));
        Some(())
    }

    /// Makes a list of words of a line of text, if the statement limits their number.
    pub(super) fn take_words(&mut self) {
        let most = pattern!(r"(?:most|up to|more than|⟩ and) ⟨([^⟩]*)⟩ (?:\S+ )?words");
        let limit =
            |(sentence, own): (usize, &Sentence)| Some((sentence, constant(&most.captures(&own.text)?[1])?));
        let Some((sentence, most)) = self.binding().find_map(limit) else {
            return;
        };
        for (index, field) in self.sketch.field_list().iter().enumerate() {
            if let FieldKind::Text { length, alphabet } = &field.kind
                && alphabet.contains(' ')
            {
                let word = FieldKind::text(length, &alphabet.replace(' ', ""));
                self.uses[sentence].is_used |= self.attempt_field(index, |field| {
                    (field.lengths, field.kind) = (vec![format!("1..{most}")], word)
                });
            }
        }
    }

    /// As in "`c` is a small letter".
    fn take_letters(&mut self) {
        let said =
            pattern!(r"(?:^|where |and |, )⟨(\S*)⟩ is (?:an?|one) (?:[a-z-]+ ){0,3}(?:character|letter)\b");
        let all = self.sketch.field_list();
        for found in self.binding().flat_map(|(_, own)| said.captures_iter(&own.text)) {
            for (index, field) in all.iter().enumerate().filter(|(_, own)| own.variable == found[1]) {
                let FieldKind::Text { alphabet, .. } = &field.kind else { continue };
                self.attempt_field(index, |own| {
                    (own.kind, own.basis) = (FieldKind::text("1", alphabet), Basis::Statement)
                });
            }
        }
    }

    /// A string of letters and marks that is said to have a form is more than any mix of those.
    fn doubt_form(&mut self, index: usize) {
        let field = &self.sketch.field_list()[index];
        let FieldKind::Text { length, alphabet } = &field.kind else { return };
        let is_mixed = pattern!(r"\w").is_match(alphabet) && pattern!(r"[^\w\s-]").is_match(alphabet);
        let form = pattern!(
            r"\b(of|in|has|have) the (following )?(form|format)\b|\b(expression|formula|notation|encoding)\b"
        );
        let said = self.binding().find(|&(own, sentence)| {
            Some(own) >= field.sentence
                && form.is_match(&sentence.text)
                && !sentence.text.contains("standard input")
        });
        if let Some((sentence, _)) = said.filter(|_| is_mixed && length.contains("..")) {
            self.uses[sentence].has_failed = true;
        }
    }

    pub(super) fn take_alphabets(&mut self) {
        self.take_letters();
        for (index, field) in self.sketch.field_list().iter().enumerate() {
            if field.is_text()
                || matches!(&field.kind, FieldKind::Literal(words) if words.starts_with('"') && !words.contains('~'))
            {
                self.take_digits(index, field)
                    .or_else(|| self.take_listed_words(index, field))
                    .unwrap_or_else(|| self.take_alphabet(index, field));
                self.doubt_form(index);
            }
        }
    }
}
