//! Takes the values that a sentence puts on a line, by their number and kind or by their variables.

use super::super::wording::kind_of;
use super::ProseReader;
use crate::compare::wording::is_among;
use crate::shape::statement::{RelationKind, formula, number_of, pattern, variable};
use crate::shape::{Field, FieldKind};

/// More values than this in one phrase are a list.
const MOST_SINGLES: usize = 9;
const ADJECTIVES: &str = "single positive non-negative nonnegative non-zero nonzero even odd prime space-separated space separated distinct real floating \
    point floating-point lowercase lower-case uppercase upper-case lower upper case english latin different unique more \
    non-decreasing nondecreasing non-increasing increasing decreasing sorted signed unsigned whitespace-separated \
    non-empty nonempty binary decimal pairwise natural whole printable ascii alphanumeric alphabetic small capital additional other following next further , -";
const VERBS: &str = "contain contains containing consist consists consisting with has have having follow follows followed \
    are is be of and by given gives giving then each , : holds line lines input — plus also finally starts begins";
impl ProseReader<'_> {
    fn is_known(&self, formula: &str) -> bool {
        let name = |formula: &str| variable(formula).map(|(name, _)| name.to_owned());
        let covers = |own: &Field, is_repeated: bool| {
            own.variable == formula
                || name(&own.variable) == name(formula)
                    && (own.variable.ends_with("[i]")
                        || formula.ends_with("[i]") && (is_repeated || own.variable.ends_with(']')))
        };
        self.lines.iter().any(|line| line.values.iter().any(|own| covers(own, line.rows.is_some())))
    }

    fn drop_passing(&mut self) {
        let passing = std::mem::take(&mut self.passing);
        self.line().values.retain(|value| !passing.contains(&value.variable));
    }

    /// The sentences that give a variable, or its length, an upper bound.
    fn bounding(&self, formula: &str) -> impl Iterator<Item = usize> {
        let relations = self.text.relations.iter().filter(|own| matches!(own.kind, RelationKind::Below(_)));
        let is_meant = move |subject: &str| {
            subject == formula
                || variable(subject)
                    .zip(variable(formula))
                    .is_some_and(|((name, index), (own, _))| name == own && index == "i")
        };
        relations.filter(move |own| is_meant(own.left.trim_matches('|'))).map(|own| own.sentence)
    }

    /// Whether a variable stands before a plural, as in "n lines".
    fn is_counting(&self, formula: &str) -> bool {
        let mut counts = self
            .text
            .sentences
            .iter()
            .filter(|own| own.is_binding())
            .flat_map(|own| pattern!(r"⟨(\w+)(?:[-+]\d)?⟩ [a-z]{3,}s\b").captures_iter(&own.text));
        counts.any(|found| found[1] == *formula)
    }

    /// Takes a phrase such as "two positive integers" at the start of `words`, and says how many words it has.
    pub(super) fn quantity(&mut self, previous: &str, words: &[String]) -> Option<usize> {
        let word = &*words[0];
        if word == "number" && words.get(1).is_some_and(|next| next == "of") {
            return self.count(previous);
        }
        let amount = formula(word)
            .map(str::to_owned)
            .or(number_of(word).or(is_among(word, "a an").then_some(1)).map(|amount| amount.to_string()))?;
        let adjectives = words[1..].iter().take_while(|word| is_among(word, ADJECTIVES)).count();
        // One more word may stand before the noun, as in "p room numbers".
        let is_qualified =
            words.get(2 + adjectives).is_some_and(|noun| is_among(noun, "number numbers name names"))
                && words[1 + adjectives].bytes().all(|byte| byte.is_ascii_lowercase())
                && !is_among(&words[1 + adjectives], VERBS)
                && !is_among(&words[1 + adjectives], "the line")
                && kind_of(&words[1 + adjectives], &[]).is_none();
        let adjectives = adjectives + usize::from(is_qualified);
        let nouns = &words[1 + adjectives..];
        let Some(kind) = kind_of(nouns.first()?, &words[1..=adjectives]) else {
            return self.things(previous, words);
        };
        let length = 2
            + adjectives
            + usize::from(nouns.get(1).is_some_and(|next| is_among(next, "number numbers values")));
        let is_variable = amount.parse::<usize>().is_err();
        let is_plural = nouns[length - 2 - adjectives].ends_with('s')
            || previous.starts_with("contain") && self.is_known(&amount);
        if is_variable && !is_plural
            || words.get(length).is_some_and(|next| next == "of") && nouns[0] == "number"
        {
            return None;
        }
        let (sentence, is_letters) = (self.sentence, kind == FieldKind::text("1", "a-z"));
        let is_counted_here = self
            .line()
            .values
            .last()
            .is_some_and(|last| last.variable == amount && last.sentence < Some(sentence));
        let is_wanted =
            self.is_describing && is_among(previous, VERBS) && (nouns[0] != "decimals" || !self.has_quantity)
                || is_counted_here
                || self.line().values.is_empty();
        // In "the text t, a string of letters", there is one value.
        let is_apposed = previous == ","
            && is_among(word, "a an")
            && !self.has_quantity
            && words.get(length).is_none_or(|next| !next.starts_with(['⟨', '⟦']));
        if let Some(last) =
            self.line().values.last_mut().filter(|last| is_apposed && last.sentence == Some(sentence))
        {
            last.kind = kind;
            return Some(length);
        }
        // Nor is there another list in "a[1], …, a[n], n integers".
        let is_same = |last: &Field| {
            last.sentence == Some(sentence) && last.lengths == [&*amount] && !last.variable.is_empty()
        };
        if previous == ","
            && self.line().values.last().is_some_and(is_same)
            && words.get(length).is_none_or(|next| !next.starts_with(['⟨', '⟦', '⟪']))
        {
            return Some(length);
        }
        if is_wanted {
            self.drop_passing();
        }
        let values = &mut self.line().values;
        let value = |kind| Field { kind, ..Field::stated("", sentence) };
        let is_length = values.last().is_some_and(|last| {
            last.sentence == Some(sentence)
                && matches!(last.kind, FieldKind::Text { .. })
                && last.lengths.is_empty()
        });
        if !is_wanted || is_length && amount != "1" && (is_letters || nouns[0] == "digits") {
            return Some(length);
        }
        match amount.parse::<usize>() {
            _ if is_letters && is_among(previous, "most to than") => {
                values.push(value(FieldKind::any_word()))
            }
            _ if is_letters && amount != "1" && amount != "2" => {
                values.push(value(FieldKind::text(&amount, "a-z")))
            }
            Ok(_) if previous == "most" && nouns[0] == "words" => {
                values.push(Field { lengths: vec![format!("1..{amount}")], ..value(kind.clone()) })
            }
            Ok(few @ ..=MOST_SINGLES) => values.extend(vec![value(kind.clone()); few]),
            _ => match values
                .last_mut()
                .filter(|last| last.sentence == Some(sentence) && previous == "of" && last.lengths.is_empty())
            {
                // As in "the array a of n integers".
                Some(list) => list.lengths = vec![amount],
                None => values.push(Field { lengths: vec![amount], ..value(kind.clone()) }),
            },
        }
        (self.declared, self.has_quantity) = (Some(kind), true);
        Some(length)
    }

    /// Takes "the number of", where that is a value and not what one means.
    fn count(&mut self, previous: &str) -> Option<usize> {
        let (sentence, is_open) = (self.sentence, self.is_describing && !self.has_quantity);
        let values = &mut self.line().values;
        let is_value = match &values[..] {
            [] => is_among(previous, "contain contains containing has with gives holds is"),
            [.., last] => {
                is_among(previous, "and ,") && last.variable.is_empty() && last.sentence == Some(sentence)
            }
        };
        (is_open && is_value).then(|| {
            values.push(Field::stated("", sentence));
            2
        })
    }

    /// Takes a phrase such as "has the `k` marked places", which says how many values a line has and not their kind.
    fn things(&mut self, previous: &str, words: &[String]) -> Option<usize> {
        let amount = formula(&words[0]).filter(|own| self.is_known(own))?;
        let is_plural = |word: &String| word.len() > 3 && word.ends_with('s') && word.is_ascii();
        let noun = 1 + words[1..].iter().take(2).position(is_plural)?;
        let (sentence, line) = (self.sentence, self.line());
        let is_list = match line.values.last() {
            None => is_among(previous, "contain contains has lists gives with") && line.rows.is_none(),
            Some(last) => {
                last.variable == amount && last.sentence == Some(sentence) && is_among(previous, "by then")
            }
        } && !is_among(&words[noun], "lines rows cases tests sets queries");
        is_list.then(|| {
            line.values.push(Field { lengths: vec![amount.to_owned()], ..Field::stated("", sentence) });
            noun + 1
        })
    }

    /// `is_compared` if it stands in a comparison, where it may well be an earlier one.
    pub(super) fn mention(&mut self, formula: &str, length: Option<&str>, is_compared: bool, previous: &str) {
        let definition = format!("let ⟨{formula}⟩ ");
        let mut definitions = self.text.sentences.iter().filter(|own| own.text.starts_with(&definition));
        let is_total = definitions.any(|own| pattern!(r"\b(sum|total)\b").is_match(&own.text));
        if variable(formula).is_none() || is_total || previous == "describing" && !formula.ends_with(']') {
            return;
        }
        let is_declared = self.declared.is_some() && !is_compared;
        // A variable that is bounded anew stands for a new value.
        let is_reused = !is_compared
            && (self.bounding(formula).any(|own| own == self.sentence)
                || formula.ends_with("[i]")
                    && self.is_describing
                    && self.lines.last().is_some_and(|line| line.rows.is_some()))
            && !self.is_counting(formula)
            && self.lines.last().is_some_and(|line| {
                line.values.iter().all(|own| own.sentence == Some(self.sentence) && own.lengths.is_empty())
            });
        let is_passing = !is_declared
            && !is_compared
            && length.is_none()
            && !is_among(
                previous,
                "contain contains containing with has have and , coordinates sizes dimensions",
            )
            && self.bounding(formula).next().is_none()
            && self.text.relations.iter().all(|own| own.right != formula || own.sentence <= self.sentence)
            && !self.is_counting(formula);
        let is_new = (is_reused || !self.is_known(formula))
            && (is_declared
                || is_compared && self.declared.is_some() && self.has_quantity
                || self.is_describing && is_compared && !self.indices.iter().any(|own| own == formula)
                || !is_among(formula, "i j")
                || is_among(previous, "contain contains have has")
                    && self.bounding(formula).any(|own| own == self.sentence));
        let (sentence, kind) = (self.sentence, self.declared.clone().unwrap_or_else(FieldKind::any_integer));
        let may_add = self.is_describing
            && (!self.has_quantity || is_declared)
            && !(is_compared && is_among(formula, "i j"));
        let is_typed = self.declared.is_some();
        let line = self.line();
        let is_own =
            line.values.iter().any(|own| own.variable == formula) || line.rows.as_deref() == Some(formula);
        if is_own || !is_new && !is_declared {
            return;
        }
        // "Three integers" were taken one by one, before they turned out to be a list.
        let is_open = |own: &&Field| {
            own.variable.is_empty() && own.sentence == Some(sentence) && own.lengths.is_empty()
        };
        let open = line.values.iter().rev().take_while(is_open).count();
        if open > 1 && length == Some(&open.to_string()) {
            line.values.truncate(line.values.len() - open + 1);
            line.values.last_mut().into_iter().for_each(|list| list.lengths = vec![open.to_string()]);
        }
        let is_element = length.is_some() || formula.ends_with(']');
        let rows = line.rows.clone();
        let fits = |own: &&mut Field| {
            own.variable.is_empty()
                && (!is_declared || own.sentence == Some(sentence))
                && (length.is_none()
                    || length == rows.as_deref()
                    || !own.lengths.is_empty()
                    || own.is_text() && length == Some(&own.ends().1))
                && (own.lengths.is_empty() || is_new || is_element)
        };
        // In "a word and an integer x", `x` is the integer.
        let value =
            line.values.iter_mut().filter(fits).min_by_key(|own| {
                std::mem::discriminant(&own.kind) != std::mem::discriminant(&kind) && is_typed
            });
        if let Some(value) = value {
            formula.clone_into(&mut value.variable);
        } else if may_add && is_new {
            let lengths = Vec::from_iter(length.map(str::to_owned));
            if is_passing {
                self.passing.push(formula.to_owned())
            } else {
                self.drop_passing()
            }
            self.line().values.push(Field { kind, lengths, ..Field::stated(formula, sentence) });
        }
    }
}
