//! Gives a draft what is said of a string as a whole: the characters that must come in it, balanced brackets, and
//! numbers without a leading zero.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::spelling::quoted_letters;
use super::variables::shifted;
use super::wording::named_marks;
use crate::shape::statement::{constant, pattern};
use crate::shape::{Field, FieldKind, FieldProperty, Part, Sketch};

/// A grid with more kinds of character than this holds text, and no start or goal.
const MOST_KINDS: usize = 8;

impl Draft<'_> {
    pub(super) fn take_forms(&mut self) {
        let rows: Vec<String> =
            self.sketch.part_list().iter().filter_map(Part::grid_row).map(|row| row.name.clone()).collect();
        for (index, field) in self.sketch.field_list().iter().enumerate() {
            if let (FieldKind::Text { length, alphabet }, Some(seen)) =
                (&field.kind, self.seen.get(&field.name))
            {
                let cells = seen.texts().concat();
                self.take_marks(index, &cells, rows.contains(&field.name), alphabet);
                self.take_first_digit(index, field, length, alphabet);
                self.take_brackets(index, length, alphabet, cells.len() > 8);
            }
        }
    }

    /// The character that words such as "land cell" or "occurrence of '#'" stand for.
    fn character(&self, words: &str) -> Option<char> {
        let quoted = |text: &str| {
            Vec::from_iter(pattern!("‹(.)›").captures_iter(text).flat_map(|found| found[1].chars().next()))
        };
        let noun = words.split(' ').next()?.trim_end_matches('s');
        let clauses = self.text.sentences.iter().flat_map(|own| pattern!(" (,|;|and|or) ").split(&own.text));
        let mut explained = clauses
            .filter(|clause| clause.split(' ').any(|word| word.trim_end_matches('s') == noun))
            .map(quoted);
        let quoted =
            quoted(words).first().copied().or_else(|| explained.find(|letters| letters.len() == 1)?.pop());
        quoted.or_else(|| named_marks(noun).next())
    }

    /// Finds the characters that come exactly once, and those that come at least once. `cells` are the examples'.
    fn take_marks(&mut self, index: usize, cells: &str, is_grid: bool, alphabet: &str) {
        let once = pattern!(r"exactly (one|once|⟨1⟩)|(single|only one|unique) (\S+ )?‹|ちょうど");
        let some = pattern!(
            r"at least (?:one|⟨1⟩) ((?:[a-z-]+ ){0,2}(?:‹.›|[a-z-]+))|(at least once|all (?:two|three|four) (?:types|kinds))"
        );
        let letters: BTreeSet<char> = cells.chars().collect();
        // Each is a character, whether it comes only once, and the sentence that says so.
        let mut candidates: Vec<(char, bool, Option<usize>)> = Vec::new();
        let all = self.sketch.field_list();
        let is_about_it = |&(sentence, _): &(usize, _)| {
            let named = self.named_in(sentence);
            named.contains(&index) || named.iter().all(|&own| !all[own].is_text())
        };
        for (sentence, own) in self.binding().filter(is_about_it) {
            let quoted = || own.quotes().filter_map(|quote| quote.parse::<char>().ok());
            if let Some(found) = once.find(&own.text) {
                let meant = quoted().chain(self.character(own.text[found.end()..].trim_start()));
                candidates.extend(meant.map(|letter| (letter, true, Some(sentence))));
            }
            let is_of_rows = is_grid
                && pattern!(r"(each|every) (row|column|⟨)|other than|^⟨\w\[i\]⟩ (contains|has)")
                    .is_match(&own.text);
            for found in
                some.captures_iter(&own.text).filter(|_| !is_of_rows && !own.text.contains("other than"))
            {
                let meant: Vec<char> = match found.get(1) {
                    Some(words) => self.character(words.as_str()).into_iter().collect(),
                    None if quoted().next().is_some() => quoted().collect(),
                    None => letters.iter().copied().filter(|_| !alphabet.contains('-')).collect(),
                };
                candidates.extend(meant.into_iter().map(|letter| (letter, false, Some(sentence))));
            }
        }
        // In a grid of dots, hashes or digits, a letter that each example has once is a start or a goal.
        if is_grid
            && (cells.contains(['.', '#'])
                || cells.contains('0') && letters.iter().filter(|own| own.is_alphabetic()).count() > 1)
            && cells.len() > 8
            && letters.len() <= MOST_KINDS
            && !alphabet.contains("a-z")
        {
            let is_told = candidates.iter().any(|&(_, is_single, _)| is_single);
            let odd = letters
                .iter()
                .filter(|letter| !".#0".contains(**letter) && (letter.is_alphabetic() || is_told));
            candidates.extend(odd.map(|&letter| (letter, true, None)));
        }
        let mut marks: Vec<(char, bool)> = Vec::new();
        for (letter, is_single, sentence) in
            candidates.into_iter().filter(|(letter, ..)| letters.contains(letter)).take(2 * MOST_KINDS)
        {
            if marks.iter().all(|&(own, _)| own != letter) {
                marks.push((letter, is_single));
                let letters = |wanted: bool| {
                    let own = marks.iter().filter(|(_, is_single)| *is_single == wanted);
                    Some(quoted_letters(&own.map(|&(letter, _)| letter).collect()))
                        .filter(|own| !own.is_empty())
                };
                let properties =
                    [letters(true).map(FieldProperty::Once), letters(false).map(FieldProperty::With)];
                if !self.attempt_field(index, |field| {
                    field.properties = properties.into_iter().flatten().collect()
                }) {
                    marks.pop();
                    continue;
                }
            }
            sentence
                .into_iter()
                .for_each(|sentence| self.keep(sentence, if is_single { once } else { some }));
        }
    }

    fn take_first_digit(&mut self, index: usize, field: &Field, length: &str, alphabet: &str) {
        let no_zero = pattern!(
            r"leading zero|\binteger (with|of|consisting of) (\S+ ){1,4}digits|(begin|start)s? with (a )?(‹0›|⟨0⟩|zero)|first (\( \S+ \) )?(character|digit) .*(not (equal to )?([‹⟨]0|zero)|always [‹⟨]1)|先頭.*0"
        );
        let is_digits =
            alphabet.starts_with('0') && !alphabet.contains(|own: char| own != '-' && !own.is_ascii_digit());
        for (sentence, _) in self
            .binding()
            .filter(|(_, own)| is_digits && no_zero.is_match(&own.text) && !own.text.contains("may"))
        {
            let number = constant(&field.ends().1)
                .filter(|_| field.ends().0 == "1" && alphabet == "0-9")
                .map(|digits| FieldKind::integer(1, format!("10^{digits}-1")));
            let first = if alphabet == "0-9" { "1-9" } else { alphabet[1..].trim_start_matches('-') };
            let rest = Vec::from_iter(length.split("..").map(|end| shifted(end, -1))).join("..");
            let parts = FieldKind::Literal(format!("string 1 \"{first}\" ~ string {rest} \"{alphabet}\""));
            let mut kinds = number.into_iter().chain([parts, FieldKind::text(length, "1-9")]);
            if kinds.any(|kind| self.attempt_field(index, |field| field.kind = kind)) {
                self.keep(sentence, no_zero);
            }
        }
    }

    /// As in "names start with a capital, and the other letters are small".
    pub(super) fn take_capitals(&mut self) {
        let said = pattern!(
            r"(first (\S+ ){0,5}|(start|begin)s? with (\S+ ){1,2})(upper|capital)|capital first|capitali[sz]ed"
        );
        let Some((sentence, _)) = self.binding().find(|(_, own)| said.is_match(&own.text)) else { return };
        let named = self.named_in(sentence);
        for (index, field) in self.sketch.field_list().iter().enumerate() {
            let (low, high) = field.ends();
            if let (FieldKind::Text { alphabet, .. }, Some(low), Some(high)) =
                (&field.kind, constant(&low), constant(&high))
                && ["a-zA-Z", "A-Za-z"].contains(&&**alphabet)
                && (named.is_empty() || named.contains(&index))
            {
                let parts = format!("string 1 \"A-Z\" ~ string {}..{} \"a-z\"", low.max(2) - 1, high - 1);
                self.uses[sentence].has_failed |=
                    !self.attempt_field(index, |field| field.kind = FieldKind::Literal(parts));
            }
        }
    }

    /// `is_telling` if the examples have enough brackets to show by themselves that they are balanced.
    fn take_brackets(&mut self, index: usize, length: &str, alphabet: &str, is_telling: bool) {
        let balanced =
            pattern!(r"balanced|(regular|correct|valid|well-formed) (bracket|parenthes)|正しい括弧");
        let saying = Vec::from_iter(self.binding().filter(|(_, own)| balanced.is_match(&own.text)));
        let pairs: String =
            ["()", "[]", "{}", "<>"].into_iter().filter(|pair| alphabet.contains(&pair[..1])).collect();
        let counter = self.sketch.field_list().iter().position(|own| own.name == length);
        let even = |sketch: &mut Sketch| {
            let mut fields = sketch.fields();
            (fields[index].0.kind, fields[index].0.properties) =
                (FieldKind::text(length, &pairs), [FieldProperty::Balanced].into());
            counter.into_iter().for_each(|own| fields[own].0.conditions.push(format!("{length} % 2 == 0")));
        };
        if pairs.len() == alphabet.len() && (is_telling || !saying.is_empty()) && self.attempt(even) {
            saying.into_iter().for_each(|(sentence, _)| self.keep(sentence, balanced));
        }
    }
}
