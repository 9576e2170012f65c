//! Gives a draft what is said of all the values of a list, a column or a string: which come, and how often.

use super::draft::Draft;
use super::gloss::stems;
use super::spelling::quoted_letters;
use super::variables::FieldScope;
use super::wording::is_denial;
use crate::shape::statement::{formula, number_of, pattern};
use crate::shape::{Basis, Field, FieldKind, FieldProperty};

/// As in "exactly k" or "at most twice", as a range for the field at `index`.
fn amount(limit: &str, number: &str, all: &[Field], index: usize) -> Option<String> {
    let spelled = number_of(number)
        .or(["once", "twice", "thrice"].iter().position(|own| *own == number).map(|own| own + 1));
    let number = spelled
        .map(|own| own.to_string())
        .or_else(|| FieldScope::before(all, index).render(formula(number)?))?;
    Some(match limit.trim() {
        "at least" => format!("{number}..9e18"),
        "exactly" | "" => number,
        _ => format!("0..{number}"),
    })
}

impl Draft<'_> {
    pub(super) fn add_rule(&mut self, index: usize, rule: String) -> bool {
        self.add_property(index, FieldProperty::Sequence(rule))
    }

    pub(super) fn take_sequences(&mut self) {
        for (sentence, _) in self.binding().filter(|(_, own)| !is_denial(&own.text)) {
            self.take_changing(sentence);
            self.take_times(sentence);
            self.take_first_letters(sentence);
            self.take_amounts(sentence);
        }
    }

    /// The strings that a sentence names, or else all that have been described.
    fn strings_meant(&self, sentence: usize, all: &[Field]) -> Vec<usize> {
        let is_string = |&own: &usize| all[own].is_text() && all[own].ends().1 != "1";
        let named = Vec::from_iter(self.named_in(sentence).into_iter().filter(is_string));
        if named.is_empty() {
            (0..self.scope_of(sentence, all).at).filter(is_string).collect()
        } else {
            named
        }
    }

    /// As in "no two adjacent letters are the same".
    fn take_changing(&mut self, sentence: usize) {
        let said = pattern!(
            r"\bno two (adjacent|consecutive|neighbou?ring) (\S+ ){1,7}(same|equal|identical)\b|\b(adjacent|consecutive|neighbou?ring) (\S+ ){1,4}(are|be) (always )?(different|distinct)|⟨(\w+)\[i(-1)?\]⟩ ≠ ⟨\w+\[i(\+1)?\]⟩"
        );
        let (all, text) = (self.sketch.field_list(), &self.text.sentences[sentence].text);
        let is_of_one = |found: regex_lite::Captures<'_>| {
            found.get(10).is_none_or(|name| found[0].matches(&format!("⟨{}[", name.as_str())).count() == 2)
        };
        if !said.captures(text).is_some_and(is_of_one)
            || pattern!("cell|square|point|vertices|side").is_match(text)
        {
            return;
        }
        let (mut meant, is_named) = self.columns(sentence);
        if meant.is_empty() || !is_named && pattern!("character|letter").is_match(text) {
            meant = self.strings_meant(sentence, &all);
        }
        let is_clear = meant.len() == 1 || !meant.is_empty() && meant.iter().all(|&own| all[own].is_text());
        if is_clear && meant.into_iter().all(|index| self.add_rule(index, "changing".to_owned())) {
            self.keep(sentence, said);
            self.uses[sentence].has_failed &= text.matches('≠').count() != 1;
        }
    }

    /// As in "it has only the first k letters of the alphabet".
    fn take_first_letters(&mut self, sentence: usize) {
        let (all, said) = (self.sketch.field_list(), pattern!(r"first ⟨([a-zA-Z])⟩ (\S+ ){0,3}letters"));
        let Some(found) = said.captures(&self.text.sentences[sentence].text) else { return };
        let strings = self.strings_meant(sentence, &all);
        let is_kept = |&index: &usize| {
            let is_whole = matches!(&all[index].kind, FieldKind::Text { alphabet, .. } if ["a-z", "A-Z"].contains(&&**alphabet));
            let letters = FieldScope::before(&all, index).render(&found[1]).filter(|_| is_whole);
            letters.is_some_and(|letters| self.add_rule(index, format!("first {letters}")))
        };
        if !strings.is_empty() && strings.iter().all(is_kept) {
            self.keep(sentence, said);
        }
    }

    /// As in "each number occurs exactly twice".
    fn take_times(&mut self, sentence: usize) {
        let said = pattern!(
            r"\b(?:(?:each|every|all|any) .*?\b(?:appear|occur|used|present|listed|repeated)\w* (?:\S+ ){0,4}?(exactly|at most|no more than)|no (?:\S+ ){1,5}(more than)) (twice|thrice|\S+ times)"
        );
        let all = self.sketch.field_list();
        if let Some(found) = said.captures(&self.text.sentences[sentence].text)
            && let [index] = self.columns(sentence).0[..]
            && let Some(times) = amount(
                found.get(1).map_or("at most", |own| own.as_str()),
                found[3].trim_end_matches(" times"),
                &all,
                index,
            )
            && self.add_rule(index, format!("times {times}"))
        {
            self.keep(sentence, said);
        }
    }

    /// As in "exactly k of them are negative", and "two 'A's and two 'B's".
    fn take_amounts(&mut self, sentence: usize) {
        let said = pattern!(
            r"(?:there (?:is|are|will be) )?\b(exactly |at most |at least |containing )(\S+) (?:(?:of )?(?:\S+ ){0,4}?(?:are|is|be|equal to) |occurrences of |characters |letters )?(negative|positive|zero(?:e?s)?\b|ones\b|⟨-?[01]⟩|‹.›)"
        );
        let (all, text) = (self.sketch.field_list(), &self.text.sentences[sentence].text);
        let Some(found) = said.captures(text).filter(|_| self.uses[sentence].is_open(said)) else { return };
        let value = match &found[3] {
            "ones" => "1",
            zero if zero.starts_with("zero") => "0",
            other => other.trim_matches(['⟨', '⟩', '‹', '›']),
        };
        let numbers = self
            .columns(sentence)
            .0
            .into_iter()
            .filter(|&own| all[own].is_integer() && !found[3].starts_with('‹'));
        let is_row = |own: &usize| {
            self.sketch
                .part_list()
                .iter()
                .any(|part| part.grid_row().is_some_and(|row| row.name == all[*own].name))
        };
        let strings = self
            .strings_meant(sentence, &all)
            .into_iter()
            .filter(|own| !is_row(own) || pattern!("(each|every) (row|line|string)").is_match(text));
        let [index] = numbers.chain(strings).collect::<Vec<_>>()[..] else { return };
        let values = match (&all[index].kind, value) {
            (FieldKind::Text { .. }, _) => format!("\"{}\"", quoted_letters(&value.chars().collect())),
            (_, "negative") => "-9e18..-1".to_owned(),
            (_, "positive") => "1..9e18".to_owned(),
            _ => value.to_owned(),
        };
        if let Some(amount) = amount(found[1].trim_start_matches("containing"), &found[2], &all, index)
            && said.find_iter(text).count() == 1
            && self.add_rule(index, format!("with {amount} of {values}"))
        {
            self.keep(sentence, said);
        }
    }

    /// As in "each colour is used at least once", or "each team has at least one player" where teams bound the list.
    pub(super) fn take_covering(&mut self, sentence: usize, index: usize) {
        let (all, text) = (self.sketch.field_list(), &self.text.sentences[sentence].text);
        let every = pattern!(
            r"\b(each|every|all)\b.* at least (once|one)|at least one .* (of|in|for|to) (each|every)\b"
        );
        let bound = all.iter().find(|own| own.name == all[index].ends().1.trim_end_matches("-1"));
        let nouns = pattern!(r"\b(?:each|every) (\S+)")
            .captures(text)
            .map(|found| stems(&found[1]))
            .unwrap_or_default();
        let is_of_values = pattern!("(appears?|occurs?|used|present) at least once").is_match(text)
            && self.columns(sentence).0.len() == 1
            || bound.is_some_and(|own| {
                self.sketch.amount(&all[index]).as_ref() != Some(&own.name)
                    && !self.counted(own, &all).is_disjoint(&nouns)
            });
        if every.is_match(text)
            && is_of_values
            && all[index].basis == Basis::Statement
            && self.add_rule(index, "covering".to_owned())
        {
            self.keep(sentence, every);
        }
    }
}
