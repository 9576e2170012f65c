//! Gives a draft what is said of all the values of a list, a column or a string: which come, and how often.

use super::draft::Draft;
use super::gloss::stems;
use super::spelling::quoted_letters;
use super::variables::FieldScope;
use super::wording::is_denial;
use crate::shape::statement::{Section, formula, number_of, pattern};
use crate::shape::{Basis, Field, FieldKind, FieldProperty};

/// Words that only say which list or string is meant.
const WHERE: &str =
    r"(?: (?:of|in|among) (?:them|it|⟨\w⟩|the (?:array|list|sequence|string|input)(?: ⟨\w⟩)?))?";

/// As in "exactly k" or "at most twice", as a range for the field at `index`.
fn amount(limit: &str, number: &str, all: &[Field], index: usize) -> Option<String> {
    let spelled = number_of(number).or((number == "twice").then_some(2));
    let number = spelled
        .map(|own| own.to_string())
        .or_else(|| FieldScope::before(all, index).render(formula(number)?))?;
    Some(match limit {
        "at least" => format!("{number}..9e18"),
        "exactly" => number,
        _ => format!("0..{number}"),
    })
}

impl Draft<'_> {
    pub(super) fn add_rule(&mut self, index: usize, rule: String) -> bool {
        self.add_property(index, FieldProperty::Sequence(rule))
    }

    /// The same, unless the field is one row of a table or a grid. What a sentence says may be about all the rows.
    fn add_rule_of_whole(&mut self, index: usize, rule: String) -> Option<()> {
        let field = &self.sketch.field_list()[index];
        let is_in_block = self.sketch.amount(&Field { lengths: Vec::new(), ..field.clone() }).is_some();
        let is_row = is_in_block && (field.is_text() || !field.lengths.is_empty());
        (!is_row && self.add_rule(index, rule)).then_some(())
    }

    /// A rule must say all that a sentence does. "No two neighbours have the same parity" only starts like one.
    pub(super) fn take_sequences(&mut self) {
        let around = pattern!(
            r"^(?:\S+ , )?(?:(?:it is (?:also )?guaranteed|it holds|you (?:may|can) assume) that )?(.*?)(?: \.)?$"
        );
        let relative = pattern!(
            r"^[^⟨]*\b(?:line|row) (?:contains|has) .*?(?: in which| where| with| containing) (.*) \.$"
        );
        for (sentence, own) in
            self.text.sentences.iter().enumerate().filter(|(_, own)| own.section == Section::Story)
        {
            if pattern!(r"^the (\S+ ){1,2}are the first .* alphabet").is_match(&own.text) {
                self.take_first_letters(sentence);
            }
        }
        for (sentence, own) in self.binding().filter(|(_, own)| !is_denial(&own.text)) {
            let claim =
                &*if relative.is_match(&own.text) { relative } else { around }.replace(&own.text, "$1");
            let taken = self.take_changing(sentence, claim).or_else(|| self.take_times(sentence, claim));
            let taken = taken.or_else(|| self.take_kinds(sentence, claim));
            let taken = taken.or_else(|| self.take_distinct_letters(sentence, claim));
            if taken.or_else(|| self.take_amount(sentence, claim)).is_none() {
                self.take_first_letters(sentence);
            } else if relative.is_match(&own.text) {
                (self.uses[sentence].is_used, self.uses[sentence].rest) =
                    (true, self.uses[sentence].rest.replace(claim, ""));
            } else {
                self.keep_whole(sentence);
            }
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
    fn take_changing(&mut self, sentence: usize, claim: &str) -> Option<()> {
        let words = pattern!(&format!(
            r"^(no two NEIGHBOURS{WHERE} (are|will be) (the same|equal|identical)|(any two |all )?NEIGHBOURS{WHERE} (are|will be) (different|distinct))$"
        ).replace("NEIGHBOURS", "(adjacent|consecutive|neighbou?ring) (letters|characters|numbers|integers|values|elements)"));
        words.is_match(claim).then_some(())?;
        let (all, (mut meant, is_named)) = (self.sketch.field_list(), self.columns(sentence));
        if meant.is_empty() || !is_named && pattern!("character|letter").is_match(claim) {
            meant = self.strings_meant(sentence, &all);
        }
        let is_clear = meant.len() == 1 || !meant.is_empty() && meant.iter().all(|&own| all[own].is_text());
        is_clear.then_some(())?;
        meant.into_iter().try_for_each(|index| self.add_rule_of_whole(index, "changing".to_owned()))
    }

    /// As in "no letter comes twice in a word".
    fn take_distinct_letters(&mut self, sentence: usize, claim: &str) -> Option<()> {
        let said = pattern!(&format!(
            r"^(?:no LETTER (?:will )?(?:appears?|occurs?|is repeated)(?: twice| more than once)?|each LETTER (?:appears|occurs) at most once|(?:all )?(?:the )?LETTERs{WHERE} are (?:all |pairwise )?(?:distinct|different|unique)){WHERE}( in (?:a|any|each|the same) (?:word|string|name))?$"
        ).replace("LETTER", "(?:letter|character)"));
        let (all, is_of_each) = (self.sketch.field_list(), said.captures(claim)?.get(1).is_some());
        let [index] = self.strings_meant(sentence, &all)[..] else { return None };
        let rule = "times 1".to_owned();
        if is_of_each {
            self.add_rule(index, rule).then_some(())
        } else {
            self.add_rule_of_whole(index, rule)
        }
    }

    /// As in "each number occurs exactly twice".
    fn take_times(&mut self, sentence: usize, claim: &str) -> Option<()> {
        let said = pattern!(&format!(
            r"^(each|every|no) (?:number |value |integer |element |colou?r |of |⟨\w⟩ )+((?:from |between )?⟨[^⟩]*⟩ (?:to|through|and|(?:, ⟨2⟩ )?, … ,) ⟨[^⟩]*⟩ )?(?:will )?(?:appears?|occurs?){WHERE} (exactly|at most|(?:no )?more than) (twice|\S+ times){WHERE}$"
        ));
        let claim = pattern!(r"^⟨\w⟩ contains (each .*⟩) (exactly)").replace(claim, "$1 appears $2");
        let found =
            said.captures(&claim).filter(|found| (&found[1] == "no") == (&found[3] == "more than"))?;
        let (all, [index]) = (self.sketch.field_list(), self.columns(sentence).0.try_into().ok()?);
        let times = amount(&found[3], found[4].trim_end_matches(" times"), &all, index)?;
        // That each value of a range comes must follow from the length.
        let (low, high) = all[index].ends();
        let is_forced = low == "1" && self.sketch.amount(&all[index]) == Some(format!("{times}*{high}"));
        let is_all = found.get(2).is_none() || &found[3] != "exactly" || is_forced;
        self.add_rule_of_whole(index, format!("times {times}")).filter(|()| is_all)
    }

    /// As in "exactly k of them are negative", and "it has at most two letters 'a'".
    fn take_amount(&mut self, sentence: usize, claim: &str) -> Option<()> {
        let said = pattern!(&format!(
            r"^(?:there (?:is|are|will be) |(?:it|⟨\w⟩|the \S+) (?:has|contains) )?(exactly|at most|at least) (\S+) (?:(?:of them|(?:of the )?(?:number|integer|value|element|character|letter)s?{WHERE}|of ⟨\S*⟩) (?:is|are) (?:equal to )?|occurrences of |characters |letters )?(negative|positive|zero(?:e?s)?|ones|⟨-?[01]⟩|‹.›)(?: ⟨\S*\]⟩| s| ⟨s⟩| numbers| integers| values| elements)?{WHERE}$"
        ));
        let (all, found) = (self.sketch.field_list(), said.captures(claim)?);
        let value = match &found[3] {
            "ones" => "1",
            zero if zero.starts_with("zero") => "0",
            other => other.trim_matches(['⟨', '⟩', '‹', '›']),
        };
        let is_number = |&own: &usize| all[own].is_integer() && !found[3].starts_with('‹');
        let numbers = self.columns(sentence).0.into_iter().filter(is_number);
        let [index] = numbers.chain(self.strings_meant(sentence, &all)).collect::<Vec<_>>()[..] else {
            return None;
        };
        let values = match value {
            _ if all[index].is_text() => format!("\"{}\"", quoted_letters(&[value.parse().ok()?].into())),
            "negative" => "-9e18..-1".to_owned(),
            "positive" => "1..9e18".to_owned(),
            _ => value.to_owned(),
        };
        self.add_rule_of_whole(
            index,
            format!("with {} of {values}", amount(&found[1], &found[2], &all, index)?),
        )
    }

    /// As in "it has at most 9 different letters".
    fn take_kinds(&mut self, sentence: usize, claim: &str) -> Option<()> {
        let said = pattern!(&format!(
            r"^(?:there (?:is|are|will be)|(?:it|⟨\w⟩|the \S+) (?:consists of (?:characters|letters) (?:from )?‹\S+(?: \S+ ‹\S+)? and )?(?:has|contains|consists of)) (exactly|at most|at least|no more than) (\S+) (?:distinct|different|unique) (?:(characters|letters)|values|numbers|integers|elements|colou?rs){WHERE}$"
        ));
        let (all, found) = (self.sketch.field_list(), said.captures(claim)?);
        let meant = if found.get(3).is_some() {
            self.strings_meant(sentence, &all)
        } else {
            self.columns(sentence).0
        };
        let [index] = meant[..] else { return None };
        self.add_rule_of_whole(index, format!("kinds {}", amount(&found[1], &found[2], &all, index)?))
    }

    /// As in "it has only the first k letters of the alphabet".
    fn take_first_letters(&mut self, sentence: usize) {
        let said = pattern!(
            r"(?:only|consist\w* of|one of|from|among|are) (?:only )?(?:of )?(?:the )?first ⟨([a-zA-Z])⟩ (?:\S+ ){0,3}letters(?: of (?:the )?(?:\S+ )?alphabet)?(?: only)? [.,;()]"
        );
        let Some(found) = said.captures(&self.text.sentences[sentence].text) else { return };
        let all = self.sketch.field_list();
        // The examples may show only the first few letters, and a string whose letters are listed is not meant.
        let is_listed =
            |alphabet: &str| self.binding().any(|(_, own)| own.quotes().any(|own| alphabet.ends_with(&own)));
        let widened = |index: usize| {
            let FieldKind::Text { length, alphabet } = &all[index].kind else { return None };
            let is_start = |start: &str| start.starts_with(&**alphabet) && !is_listed(alphabet);
            let cases = [("a-z", "abcde"), ("A-Z", "ABCDE")];
            let (whole, _) = cases.into_iter().find(|(whole, start)| alphabet == whole || is_start(start))?;
            Some((index, FieldKind::text(length, whole)))
        };
        let strings = Vec::from_iter(self.strings_meant(sentence, &all).into_iter().filter_map(widened));
        let is_kept = |(index, kind): &(usize, FieldKind)| {
            FieldScope::before(&all, *index).render(&found[1]).is_some_and(|letters| {
                self.attempt_field(*index, |field| {
                    field.kind = kind.clone();
                    field.properties.insert(FieldProperty::Sequence(format!("first {letters}")));
                })
            })
        };
        if !strings.is_empty() && strings.iter().all(is_kept) {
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
