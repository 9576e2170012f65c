//! Gives a draft the alphabets and words that the statement lists.

use std::collections::BTreeSet;

use super::bounds::quoted_letters;
use super::draft::Draft;
use super::variables::likeness;
use crate::shape::statement::{Section, Sentence, constant, pattern};
use crate::shape::{Basis, Field, FieldKind, Part, Sketch};

/// The alphabets that sentences may give, the narrowest first.
fn alphabets(sentences: &[&Sentence]) -> Vec<String> {
    let text = sentences.iter().map(|own| &*own.text).collect::<Vec<_>>().join(" ");
    let says = |words: &regex_lite::Regex| words.is_match(&text);
    let (lower, upper) = (
        says(pattern!(r"lower|small (english|latin|letter)|小文字|‹a› \S+ ‹z›|a-z")),
        says(pattern!(r"upper|capital|大文字|‹A› \S+ ‹Z›|A-Z")),
    );
    let is_any = !lower && !upper && says(pattern!(r"(english|latin) (letters|alphabet)|alphanumeric|英字"));
    let classes = [
        (lower || is_any, "a-z"),
        (upper || is_any, "A-Z"),
        (
            says(pattern!(r"digits|alphanumeric|数字|‹0› (-|to|through|から|…) ‹9›|0-9"))
                && !text.contains("binary"),
            "0-9",
        ),
        (says(pattern!(r"binary|zero(e?s)? and one")), "01"),
    ];
    let is_single = |quote: &String| quote.chars().count() == 1;
    let ranges = pattern!(r"‹(\w)› (?:-|to|through|から|…) ‹(\w)›");
    let singles = |text: &str| {
        Vec::from_iter(pattern!("‹(.)›").captures_iter(text).map(|found| found[1].replace('␣', " ")))
    };
    let listed: BTreeSet<char> = singles(&ranges.replace_all(&text, "")).concat().chars().collect();
    let spans: String =
        ranges.captures_iter(&text).map(|found| format!("{}-{}", &found[1], &found[2])).collect();
    let bare = sentences.iter().flat_map(|own| own.formulas()).map(str::to_owned).filter(is_single);
    let bare: BTreeSet<char> =
        bare.flat_map(|own| own.chars().next()).filter(|letter| !letter.is_ascii_lowercase()).collect();
    let (digits, capitals): (BTreeSet<char>, BTreeSet<char>) =
        bare.into_iter().partition(char::is_ascii_digit);
    let classes: Vec<&str> =
        classes.into_iter().filter(|(is_named, _)| *is_named).map(|(_, class)| class).collect();
    let listed = quoted_letters(&listed);
    // A sentence may speak of several strings, and quote a letter only as an example.
    let mut found = vec![spans + &listed]
        .into_iter()
        .filter(|own| {
            own.len() > 1
                && !says(pattern!(r"letters (and|or|,)|(and|or) (lower|upper|digits)|英.文字(と|お|ま)"))
        })
        .collect::<Vec<_>>();
    found.push(
        classes.concat()
            + &listed.replace(
                |letter: char| {
                    letter.is_ascii_alphanumeric()
                        && classes.iter().any(|class| {
                            class.len() == 3
                                && (class.as_bytes()[0]..=class.as_bytes()[2]).contains(&(letter as u8))
                        })
                },
                "",
            ),
    );
    found.extend(
        [digits, capitals]
            .iter()
            .filter(|own| own.len() > 1 && says(pattern!(r"⟩ (, )?(or|and|と|または) ⟨")))
            .map(quoted_letters),
    );
    found.retain(|own| !own.is_empty());
    found
}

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
        own.iter()
            .copied()
            .filter(lists)
            .map(alone)
            .chain([own.clone()])
            .chain(others.chain(story).filter(lists).map(alone))
            .take(12)
            .collect()
    }

    fn take_alphabet(&mut self, index: usize, field: &Field) {
        let texts: BTreeSet<String> = self
            .seen
            .get(&field.name)
            .map(|seen| seen.texts().into_iter().map(str::to_owned).collect())
            .unwrap_or_default();
        for group in self.about(index) {
            let sentences: Vec<&Sentence> =
                group.iter().map(|&sentence| &self.text.sentences[sentence]).collect();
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
    }

    /// As in "t is 1, 2 or 5".
    fn take_listed_numbers(&mut self) {
        let listed = pattern!(
            r"⟨([^⟩]*)⟩ (?:is|are|∈|=|は)(?: either| one of| equal to)? ((?:⟨-?\d+⟩ (?:, or |, |or |または |か ))+⟨-?\d+⟩)"
        );
        for (sentence, own) in self.binding() {
            for found in listed.captures_iter(&own.text) {
                let values: BTreeSet<i128> =
                    found[2].split(' ').filter_map(|word| constant(word.trim_matches(['⟨', '⟩']))).collect();
                let (Some(low), Some(high), all) = (values.first(), values.last(), self.sketch.field_list())
                else {
                    continue;
                };
                let kind = match values.len() as i128 == high - low + 1 {
                    true => FieldKind::integer(low, high),
                    false => {
                        FieldKind::Literal(values.iter().map(i128::to_string).collect::<Vec<_>>().join(" | "))
                    }
                };
                for index in (0..all.len()).filter(|&index| likeness(&found[1], &all[index], &all).is_some())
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

    pub(super) fn take_alphabets(&mut self) {
        self.take_listed_numbers();
        for (index, field) in self.sketch.field_list().iter().enumerate() {
            if field.is_text()
                || matches!(&field.kind, FieldKind::Literal(words) if words.starts_with('"') && !words.contains('~'))
            {
                self.take_alphabet(index, field);
            }
        }
    }

    /// Finds the characters that come exactly once, and brackets that are balanced.
    pub(super) fn take_forms(&mut self) {
        let once = pattern!(r"exactly (one|once|⟨1⟩)|(single|only one|unique) (\S+ )?‹|ちょうど");
        let balanced =
            pattern!(r"balanced|(regular|correct|valid|well-formed) (bracket|parenthes)|正しい括弧");
        let saying = |words: &regex_lite::Regex| {
            Vec::from_iter(
                self.binding().filter(|(_, own)| words.is_match(&own.text)).map(|(sentence, _)| sentence),
            )
        };
        let (say_once, say_balanced) = (saying(once), saying(balanced));
        let rows: Vec<String> =
            self.sketch.part_list().iter().filter_map(Part::grid_row).map(|row| row.name.clone()).collect();
        for (index, field) in self.sketch.field_list().iter().enumerate() {
            let (FieldKind::Text { length, alphabet }, Some(seen)) =
                (&field.kind, self.seen.get(&field.name))
            else {
                continue;
            };
            let letters: BTreeSet<char> = seen.texts().concat().chars().collect();
            let (is_telling, mut marks) = (seen.texts().concat().len() > 8, BTreeSet::new());
            let is_quoted = |letter: char| {
                say_once
                    .iter()
                    .any(|&own| self.text.sentences[own].quotes().any(|quote| quote.starts_with(letter)))
            };
            // In a grid of dots and hashes, a letter that each example has once is a start or a goal.
            let is_odd = |letter: char| {
                rows.contains(&field.name)
                    && !".#".contains(letter)
                    && (letters.contains(&'.') || letters.contains(&'#'))
                    && is_telling
                    && (letter.is_alphabetic() || !say_once.is_empty())
            };
            let candidates: Vec<char> = letters
                .iter()
                .copied()
                .filter(|&letter| {
                    is_quoted(letter)
                        || is_odd(letter)
                            && !self.text.sentences.iter().any(|own| {
                                own.is_binding()
                                    && own.text.contains("at least one")
                                    && own.text.contains(&format!("‹{letter}›"))
                            })
                })
                .collect();
            for letter in candidates.into_iter().take(8) {
                marks.insert(letter);
                if !self.attempt_field(index, |field| {
                    field.property = format!("once \"{}\"", quoted_letters(&marks))
                }) {
                    marks.remove(&letter);
                }
            }
            say_once.iter().filter(|_| !marks.is_empty()).for_each(|&sentence| self.keep(sentence, once));
            let no_zero = pattern!(
                r"leading zero|(begin|start)s? with (a )?(‹0›|⟨0⟩|zero)|first (character|digit) .*not [‹⟨]0|先頭.*0"
            );
            for sentence in self
                .binding()
                .filter(|(_, own)| {
                    no_zero.is_match(&own.text) && !own.text.contains("may") && alphabet.starts_with('0')
                })
                .map(|(sentence, _)| sentence)
            {
                let number = constant(&field.ends().1)
                    .filter(|_| field.ends().0 == "1")
                    .map(|digits| FieldKind::integer(1, format!("10^{digits}-1")));
                let kinds = number.into_iter().chain([FieldKind::text(length, "1-9")]);
                if alphabet.len() > 2
                    && kinds.into_iter().any(|kind| self.attempt_field(index, |field| field.kind = kind))
                {
                    self.keep(sentence, no_zero);
                }
            }
            let pairs: String =
                ["()", "[]", "{}", "<>"].into_iter().filter(|pair| alphabet.contains(&pair[..1])).collect();
            let kind = FieldKind::text(length, &pairs);
            if pairs.len() == alphabet.len() && (is_telling || !say_balanced.is_empty()) {
                let all = self.sketch.field_list();
                let counter = all.iter().position(|own| own.name == *length);
                let even = |sketch: &mut Sketch| {
                    let mut fields = sketch.fields();
                    (fields[index].0.kind, fields[index].0.property) = (kind, "balanced".to_owned());
                    counter
                        .into_iter()
                        .for_each(|own| fields[own].0.conditions.push(format!("{length} % 2 == 0")));
                };
                if self.attempt(even) {
                    say_balanced.iter().for_each(|&sentence| self.keep(sentence, balanced));
                }
            }
        }
    }
}
