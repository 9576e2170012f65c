//! Reads a description of the input in English, such as "each of the next n lines contains two integers u and v".

use super::picture::span;
use crate::shape::statement::{Section, Sentence, StatementText, formula, number_of, pattern, variable};
use crate::shape::{Field, FieldKind, Part, Sketch};

const MOST_LINES: usize = 24;
const MOST_VALUES: usize = 12;
const ORDINALS: &str =
    "first second third fourth fifth sixth next last final following only another subsequent 1st 2nd 3rd";
const ADJECTIVES: &str = "single positive non-negative nonnegative space-separated space separated distinct real floating \
    point floating-point lowercase lower-case uppercase upper-case lower upper case english latin different unique more \
    non-empty nonempty binary decimal pairwise natural whole small capital additional other following next further , -";
const VERBS: &str = "contain contains containing consist consists consisting with has have having follow follows followed \
    are is be of and by given gives giving then each , : holds line lines input — plus also finally";
/// After one of these, a sentence tells what the values mean.
const EXPLAINING: &str = "— where denoting denotes denote meaning means indicating indicates representing represents which that if giving specifying";

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|own| own == word)
}

#[derive(Default)]
struct DescribedLine {
    /// How often it comes, if not once.
    rows: Option<String>,
    values: Vec<Field>,
}

struct ProseReader {
    lines: Vec<DescribedLine>,
    /// The letters that are used as indices.
    indices: Vec<String>,
    sentence: usize,
    /// Whether the sentence has so far spoken of a line and its contents, and not yet of their meaning.
    is_describing: bool,
    /// Just after a noun such as "integers": the kind of the variables that follow.
    declared: Option<FieldKind>,
    /// Whether the sentence has said how many values there are.
    has_quantity: bool,
}

/// A sentence's words, where `a[1], …, a[n]` is `⟪a[i]:n⟫`, and a comparison is just its variables, as `⟦n⟧`.
fn words(sentence: &Sentence) -> Vec<String> {
    let listed = pattern!(
        r"⟨(\w+\[[^⟩]*)⟩ (?:(?:, )?⟨\w+\[[^⟩]*⟩ )*(?:, )?… (?:(?:, )?⟨\w+\[[^⟩]*⟩ )*?(?:, )?⟨(\w+\[[^⟩]*)⟩( , ⟨\w+\[\d\]⟩)?"
    );
    let text = listed.replace_all(&sentence.text, |found: &regex_lite::Captures<'_>| {
        let name = variable(&found[2]).map_or("", |(name, _)| name);
        let first = format!("⟨{name}[");
        // Other names may stand before the list's own.
        let start = found[0].find(&first).unwrap_or_default();
        let first = found[0][start..].split(' ').next().and_then(formula).unwrap_or_default();
        format!("{}⟪{name}[i]:{}⟫", &found[0][..start], span(first, &found[2]).unwrap_or_default())
    });
    let compared = pattern!(r"[⟨⟪]\S*( , [⟨⟪]\S*)*( [≤<≥>≠=] ([⟨⟪]\S*|…)( , [⟨⟪]\S*)*)+");
    let text = compared.replace_all(&text, |found: &regex_lite::Captures<'_>| {
        found[0]
            .split(' ')
            .filter(|word| word.starts_with(['⟨', '⟪']))
            .collect::<Vec<_>>()
            .join(" ")
            .replace('⟨', "⟦")
            .replace('⟩', "⟧")
    });
    let text = pattern!(r"\b(a )?pairs? of\b").replace_all(&text, "two");
    let text = pattern!(r"\bthe (second|third|fourth) (one )?(is|has|contains|consists)")
        .replace_all(&text, "the $1 line $3");
    text.split(' ').map(str::to_owned).collect()
}

/// The kind of value that a noun names.
fn kind_of(noun: &str, adjectives: &[String]) -> Option<FieldKind> {
    let is_real = adjectives.iter().any(|word| is_among(word, "real floating floating-point decimal"));
    Some(match noun.strip_suffix('s').unwrap_or(noun) {
        "real" | "float" | "decimal" => FieldKind::any_float(),
        "integer" | "number" | "value" | "int" | "element" | "digit" if is_real => FieldKind::any_float(),
        "integer" | "number" | "value" | "int" | "element" | "digit" => FieldKind::any_integer(),
        "string" | "word" | "name" => FieldKind::any_word(),
        "character" | "letter" | "symbol" => FieldKind::text("1", "a-z"),
        _ => return None,
    })
}

impl ProseReader {
    fn line(&mut self) -> &mut DescribedLine {
        if self.lines.is_empty() {
            self.lines.push(DescribedLine::default());
        }
        let last = self.lines.len() - 1;
        &mut self.lines[last]
    }

    fn begin_line(&mut self, rows: Option<String>) {
        let line = self.line();
        if line.values.is_empty() && (line.rows.is_none() || rows.is_none() || line.rows == rows) {
            line.rows = rows.or(line.rows.take());
        } else {
            self.lines.push(DescribedLine { rows, values: Vec::new() });
        }
        (self.is_describing, self.has_quantity) = (true, false);
    }

    fn is_known(&self, formula: &str) -> bool {
        let name = |formula: &str| variable(formula).map(|(name, _)| name.to_owned());
        let covers = |own: &Field| {
            own.variable == formula
                || name(&own.variable) == name(formula)
                    && (own.variable.ends_with("[i]")
                        || formula.ends_with("[i]") && own.variable.ends_with(']'))
        };
        self.lines.iter().flat_map(|line| &line.values).any(covers)
    }

    /// The word "line" or "lines", after `before` and before `after`.
    fn line_word(&mut self, is_plural: bool, before: &[String], after: &[String]) {
        let mut earlier = before.iter().rev().map(String::as_str).take(6);
        let has = |words: &[String], wanted: &str| words.iter().any(|word| is_among(word, wanted));
        if !is_plural {
            let nearest = earlier.find(|word| !is_among(word, "input and of the")).unwrap_or_default();
            let sentence = self.sentence;
            let is_open = self
                .line()
                .values
                .iter()
                .any(|value| value.sentence == Some(sentence) || value.variable.is_empty());
            let is_onward = has(&before[before.len().saturating_sub(5)..], "then followed follows next");
            if is_among(nearest, ORDINALS) && !has(&before[before.len().saturating_sub(3)..], "each")
                || is_among(nearest, "a one single") && (!is_open || is_onward)
            {
                self.begin_line(None);
            }
            self.is_describing |= self.line().values.is_empty() || before.len() < 4 && !is_open;
            return;
        }
        let count = earlier
            .find(|word| !is_among(word, "following next subsequent more additional other further input )"))
            .unwrap_or_default();
        let rows =
            formula(count).map(str::to_owned).or_else(|| number_of(count).map(|count| count.to_string()));
        let is_onward = has(before, "next following then another followed last remaining subsequent")
            || has(after, "follow follows");
        match rows.map(|rows| (rows.parse::<usize>().ok(), rows)) {
            Some((None, rows)) if is_onward || self.line().rows.as_ref() != Some(&rows) => {
                self.begin_line(Some(rows))
            }
            Some((Some(few), rows))
                if few > 3 && (is_onward || self.lines.len() < 2)
                    || has(before, "each") && is_onward
                    || has(&after[..after.len().min(3)], "each") =>
            {
                self.begin_line(Some(rows));
            }
            Some((Some(_), _)) if is_onward => self.begin_line(None),
            _ => self.is_describing |= self.line().values.is_empty(),
        }
    }

    /// Takes a phrase such as "two positive integers" at the start of `words`, and says how many words it has.
    fn quantity(&mut self, previous: &str, words: &[String]) -> Option<usize> {
        let word = &*words[0];
        let amount = formula(word)
            .map(str::to_owned)
            .or(number_of(word).or(is_among(word, "a an").then_some(1)).map(|amount| amount.to_string()))?;
        let adjectives = words[1..].iter().take_while(|word| is_among(word, ADJECTIVES)).count();
        // One more word may stand before the noun, as in "p room numbers".
        let is_qualified = words.get(2 + adjectives).is_some_and(|noun| is_among(noun, "number numbers"))
            && words[1 + adjectives].bytes().all(|byte| byte.is_ascii_lowercase())
            && !is_among(&words[1 + adjectives], VERBS)
            && !is_among(&words[1 + adjectives], "the line")
            && kind_of(&words[1 + adjectives], &[]).is_none();
        let adjectives = adjectives + usize::from(is_qualified);
        let nouns = &words[1 + adjectives..];
        let kind = kind_of(nouns.first()?, &words[1..=adjectives])?;
        let length = 2
            + adjectives
            + usize::from(nouns.get(1).is_some_and(|next| is_among(next, "number numbers values")));
        let is_variable = amount.parse::<usize>().is_err();
        if is_variable && !nouns[length - 2 - adjectives].ends_with('s')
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
        let is_wanted = self.is_describing && is_among(previous, VERBS)
            || is_counted_here
            || self.line().values.is_empty();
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
            _ if is_letters && amount != "1" && amount != "2" => {
                values.push(value(FieldKind::text(&amount, "a-z")))
            }
            Ok(few @ ..=MOST_VALUES) => values.extend(vec![value(kind.clone()); few]),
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

    /// `is_compared` if it stands in a comparison, where it may well be an earlier one.
    fn mention(&mut self, formula: &str, length: Option<&str>, is_compared: bool) {
        if variable(formula).is_none() {
            return;
        }
        let is_declared = self.declared.is_some() && !is_compared;
        let is_new = !self.is_known(formula)
            && (is_declared
                || self.is_describing && is_compared && !self.indices.iter().any(|own| own == formula)
                || !is_among(formula, "i j"));
        let (sentence, kind) = (self.sentence, self.declared.clone().unwrap_or_else(FieldKind::any_integer));
        let may_add = self.is_describing
            && (!self.has_quantity || is_declared)
            && !(is_compared && is_among(formula, "i j"));
        let line = self.line();
        let is_own =
            line.values.iter().any(|own| own.variable == formula) || line.rows.as_deref() == Some(formula);
        if is_own || !is_new && !is_declared {
            return;
        }
        let is_element = length.is_some() || formula.ends_with(']');
        let fits = |own: &&mut Field| {
            own.variable.is_empty()
                && (!is_declared || own.sentence == Some(sentence))
                && (length.is_none() || !own.lengths.is_empty())
                && (own.lengths.is_empty() || is_new || is_element)
        };
        if let Some(value) = line.values.iter_mut().find(fits) {
            formula.clone_into(&mut value.variable);
        } else if may_add && is_new {
            let lengths = Vec::from_iter(length.map(str::to_owned));
            line.values.push(Field { kind, lengths, ..Field::stated(formula, sentence) });
        }
    }

    fn read(&mut self, sentence: &Sentence) {
        let words = words(sentence);
        (self.declared, self.has_quantity) = (None, false);
        self.is_describing = self.line().values.is_empty()
            || pattern!(r"^(this is|it is|following this|and) ").is_match(&sentence.text);
        let is_of_tests =
            pattern!(r"^(for |in )?(each|every|the) (of the \S+ )?(test|case|data ?set|scenario)")
                .is_match(&sentence.text);
        if is_of_tests && self.lines.len() == 1
            || pattern!(r"^(then|next|after that|after this|finally)\b").is_match(&sentence.text)
                && !sentence.text.contains(" line")
        {
            self.begin_line(None);
        }
        let mut at = 0;
        while let Some(word) =
            words.get(at).filter(|_| self.lines.len() < MOST_LINES && self.line().values.len() < MOST_VALUES)
        {
            let previous = words[..at]
                .iter()
                .rfind(|word| !is_among(word, "the exactly only just"))
                .map_or("and", String::as_str);
            if let Some(length) = self.quantity(previous, &words[at..]) {
                at += length;
                continue;
            }
            let next = words.get(at + 1).map_or("", String::as_str);
            let is_count = is_among(next, "lines rows following next subsequent more");
            if let Some(own) = formula(word).filter(|_| !is_count) {
                let is_followed =
                    next.ends_with('s') && words.get(at + 2).is_some_and(|word| word == "follow");
                if is_followed && !pattern!("test|case").is_match(next) {
                    self.begin_line(Some(own.to_owned()));
                } else {
                    self.mention(own, None, false);
                }
            } else if let Some(own) = word.strip_prefix('⟦') {
                self.mention(own.trim_end_matches('⟧'), None, true);
            } else if let Some((own, length)) =
                word.strip_prefix('⟪').and_then(|list| list.trim_end_matches('⟫').split_once(':'))
            {
                self.mention(own, Some(length), false);
            } else if is_among(word, "line lines")
                || word == "rows"
                    && formula(previous).is_some()
                    && self.line().rows.is_none()
                    && !sentence.text.contains("columns")
            {
                self.line_word(word.ends_with('s'), &words[..at], &words[at + 1..]);
            } else if !is_among(word, ", and ( ) :") {
                self.declared =
                    kind_of(word, &words[at.saturating_sub(2)..at]).filter(|_| self.is_describing);
                let explains = is_among(word, EXPLAINING) && !self.line().values.is_empty();
                self.is_describing = self.is_describing && !explains || word == "followed";
            } else if word == "and"
                && is_among(next, "a an")
                && self.line().values.iter().all(|value| !value.variable.is_empty())
            {
                self.is_describing |= self.has_quantity
                    && !words[..at].iter().any(|word| is_among(word, "where denoting meaning indicating if"));
            }
            at += 1;
        }
    }
}

/// Whether the statement says that an input has many tests.
pub(super) fn speaks_of_tests(text: &StatementText) -> bool {
    let tests = pattern!(
        r"number of (test|case|data ?set|scenario|sets of input)|(multiple|several|⟩) (independent )?(test|data ?set)|テストケース"
    );
    text.sentences.iter().any(|sentence| sentence.section == Section::Input && tests.is_match(&sentence.text))
}

pub(super) fn outline(text: &StatementText) -> Option<Sketch> {
    let described = || text.sentences.iter().enumerate().filter(|(_, own)| own.section == Section::Input);
    let indices = described()
        .flat_map(|(_, own)| own.formulas())
        .filter_map(variable)
        .flat_map(|(_, index)| index.split(','));
    let indices = indices.filter(|index| is_among(index, "i j")).map(str::to_owned).collect();
    let mut reader = ProseReader {
        lines: Vec::new(),
        indices,
        sentence: 0,
        is_describing: false,
        declared: None,
        has_quantity: false,
    };
    for (index, sentence) in described() {
        reader.sentence = index;
        reader.read(sentence);
    }
    reader.lines.retain(|line| !line.values.is_empty() || line.rows.is_some());
    if described().any(|(_, own)| pattern!(r"(may|can|might) be empty|possibly empty").is_match(&own.text)) {
        let strings = reader
            .lines
            .iter_mut()
            .flat_map(|line| &mut line.values)
            .filter(|value| value.kind == FieldKind::any_word());
        strings.for_each(|string| string.kind = FieldKind::text("0..10", "a-z"));
    }
    let spaces = pattern!(
        r"(letters|characters|digits|›) (, )?(and|or) (white)?spaces|contain spaces|spaces (and|,) (lower|upper|letters|digits)"
    );
    if described().any(|(_, own)| spaces.is_match(&own.text)) {
        for string in reader
            .lines
            .iter_mut()
            .filter_map(|line| line.values.last_mut())
            .filter(|value| value.lengths.is_empty())
        {
            if let FieldKind::Text { alphabet, .. } = &mut string.kind {
                alphabet.push(' ');
            }
        }
    }
    let tests = match &reader.lines[..] {
        [head, _, ..] if speaks_of_tests(text) && head.values.len() == 1 => {
            Some(head.values[0].variable.clone())
        }
        [] => return None,
        _ => None,
    };
    let part = |line: DescribedLine| {
        let body = Vec::from_iter((!line.values.is_empty()).then_some(Part::Line(line.values)));
        match line.rows.filter(|rows| Some(rows) != tests.as_ref()) {
            Some(count) => vec![Part::Block { keyword: "repeat", count, body }],
            None => body,
        }
    };
    let mut parts: Vec<Part> = reader.lines.into_iter().flat_map(part).collect();
    if let Some(count) = tests.filter(|_| parts.len() > 1) {
        let body = parts.split_off(1);
        parts.push(Part::Block { keyword: "tests", count, body });
    }
    Some(Sketch { parts, sums: Vec::new() })
}
