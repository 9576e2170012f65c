//! Reads a description of the input in English, such as "each of the next n lines contains two integers u and v".

mod pairs;
mod values;

use super::outline::UNTOLD;
use super::series::{self, is_of_ending};
use super::wording::{kind_of, loosen_strings, speaks_of_tests, words};
use crate::compare::wording::is_among;
use crate::shape::statement::{
    Section, Sentence, StatementText, constant, formula, number_of, pattern, variable,
};
use crate::shape::{Example, Field, FieldKind, Part, Sketch};

const MOST_LINES: usize = 24;
const MOST_VALUES: usize = 12;
const ORDINALS: &str =
    "first second third fourth fifth sixth next last final following only another subsequent 1st 2nd 3rd";
/// After one of these, a sentence tells what the values mean.
const EXPLAINING: &str = "— where denoting denotes denote meaning means indicating indicates representing represents which that if giving specifying";

#[derive(Clone)]
struct DescribedLine {
    /// How often it comes, if not once.
    rows: Option<String>,
    values: Vec<Field>,
    /// The one that begins it.
    sentence: usize,
}

impl DescribedLine {
    /// "Four integers `c[i]`" are a list, though they were taken one by one.
    fn join_elements(&mut self) {
        let element =
            if self.rows.is_some() { pattern!(r"^(\w+\[)i,?j\]$") } else { pattern!(r"^(\w+\[)[ij]\]$") };
        let [first, others @ ..] = &self.values[..] else { return };
        let Some(found) = element.captures(&first.variable) else { return };
        let is_alike = |own: &Field| {
            (own.variable.is_empty() || own.variable.starts_with(&found[1]))
                && (&own.kind, own.sentence) == (&first.kind, first.sentence)
        };
        if others.len() > 1 && self.values.iter().all(|own| is_alike(own) && own.lengths.is_empty()) {
            self.values = vec![Field { lengths: vec![self.values.len().to_string()], ..first.clone() }];
        }
    }

    /// Notes where the description leaves open how many values there are: it has none, or only an element of a list.
    fn mark_untold(&mut self) {
        let element = if self.rows.is_some() { pattern!(r"\[i,?j\]$") } else { pattern!(r"\[[ij]\]$") };
        if self.values.is_empty() {
            self.values.push(Field::stated("", self.sentence));
        } else if !matches!(&self.values[..], [only] if only.lengths.is_empty() && !only.is_text() && element.is_match(&only.variable))
        {
            return;
        }
        self.values[0].lengths = vec![UNTOLD.to_owned()];
    }
}

struct ProseReader<'a> {
    text: &'a StatementText,
    /// The variables that were only named in passing, and give way to any value that is described after them.
    passing: Vec<String>,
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

impl ProseReader<'_> {
    fn line(&mut self) -> &mut DescribedLine {
        if self.lines.is_empty() {
            self.lines.push(DescribedLine { rows: None, values: Vec::new(), sentence: self.sentence });
        }
        let last = self.lines.len() - 1;
        &mut self.lines[last]
    }

    /// Whether an earlier sentence has said what the last line is about, and this one goes on to another.
    fn is_told_elsewhere(&self) -> bool {
        let text = |sentence: usize| &self.text.sentences[sentence].text;
        let onward =
            pattern!(r"^(\S+ ){0,4}(second|third|fourth|fifth|next|following|last|final) (⟨\S*⟩ )?lines?\b");
        self.lines.last().is_some_and(|line| {
            line.sentence < self.sentence
                && pattern!(r"\blines? (\S+ ){0,3}(contain|give|list|ha[sv]|hold|with)")
                    .is_match(text(line.sentence))
                && onward.is_match(text(self.sentence))
        })
    }

    /// As in "the next two lines have the lists `a` and `b`, respectively".
    fn part_rows(&mut self, sentence: &Sentence) {
        let bare = sentence.bare();
        let named = pattern!(r"((?:⟨\S*⟩ (?:, |and )+)+⟨\S*⟩)").find(&bare);
        let Some(named) = named.map(|own| Vec::from_iter(own.as_str().split(' ').filter_map(formula))) else {
            return;
        };
        let is_meant = |line: &mut DescribedLine| {
            line.rows == Some(named.len().to_string())
                && line
                    .values
                    .first()
                    .is_some_and(|first| line.values.len() == 1 || !first.lengths.is_empty())
                && line
                    .values
                    .iter()
                    .all(|own| own.sentence == Some(self.sentence) && named.contains(&&*own.variable))
        };
        if let Some(line) = self.lines.pop_if(is_meant) {
            self.lines.extend(named.into_iter().map(|variable| DescribedLine {
                rows: None,
                values: vec![Field { variable: variable.to_owned(), ..line.values[0].clone() }],
                sentence: line.sentence,
            }));
        }
    }

    fn begin_line(&mut self, rows: Option<String>) {
        let (sentence, is_told) = (self.sentence, self.is_told_elsewhere());
        let line = self.line();
        let is_other = is_told && (rows.is_none() || line.rows != rows);
        if line.values.is_empty() && !is_other && (line.rows.is_none() || rows.is_none() || line.rows == rows)
        {
            (line.rows, line.sentence) = (rows.or(line.rows.take()), sentence);
        } else {
            self.lines.push(DescribedLine { rows, values: Vec::new(), sentence });
        }
        (self.is_describing, self.has_quantity) = (true, false);
    }

    /// Whether this sentence only says how many lines there are, and the next goes on to the first of them.
    fn is_overview(&self) -> bool {
        self.text
            .sentences
            .get(self.sentence + 1)
            .is_some_and(|next| pattern!("first line|^(one|a) line").is_match(&next.text))
    }

    /// Whether a sentence comes to the first line, after others that only said what the input has in all.
    fn ends_overview(&self, sentence: &Sentence) -> bool {
        let mut earlier =
            self.text.sentences[..self.sentence].iter().filter(|own| own.section == Section::Input);
        let has_names = self.lines.iter().flat_map(|line| &line.values).any(|own| !own.variable.is_empty());
        pattern!(r"^(\S+ ){0,2}first line").is_match(&sentence.text)
            && !earlier.any(|own| {
                let text = pattern!("(single|one) test( case)?").replace(&own.text, "");
                pattern!("begin|start|first|follow|test|case").is_match(&text)
                    || has_names && text.contains(" line")
            })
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
            let is_onward = before.len() <= 2 && (nearest == "one" || self.line().rows.is_none())
                || has(
                    &before[before.len().saturating_sub(5)..],
                    "then followed follows following next finally lastly",
                );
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
        let is_onward =
            has(before, "next following then another follow followed finally last remaining subsequent")
                || has(after, "follow follows");
        // In "the next 2q lines", each of the `q` may then be described line by line.
        let rows = rows.map(|rows| match pattern!(r"^[2-4]\*(\w+)$").captures(&rows) {
            Some(found) if self.is_overview() => found[1].to_owned(),
            _ => rows,
        });
        // The input may end wherever it likes.
        let is_limit = matches!(before, [.., limit, _] if is_among(limit, "most to and than"))
            && self.lines.iter().all(|line| line.values.is_empty());
        let rows =
            rows.map(|rows| if is_limit && constant(&rows) > Some(3) { format!("1..{rows}") } else { rows });
        match rows.map(|rows| (rows.parse::<usize>().ok(), rows)) {
            Some((None, rows)) if is_onward || self.line().rows.as_ref() != Some(&rows) => {
                self.begin_line(Some(rows))
            }
            Some((Some(few), rows))
                if few > 3 && (is_onward || self.lines.len() < 2 && !self.is_overview())
                    || has(before, "each") && is_onward
                    || has(before, "ith these") && has(before, "of") && self.line().rows.is_none()
                    || has(&after[..after.len().min(4)], "each") =>
            {
                self.begin_line(Some(rows));
            }
            Some((Some(_), _)) if is_onward => self.begin_line(None),
            None if is_onward && before[0] == "each" && self.line().rows.is_none() => self.begin_line(None),
            _ => self.is_describing |= self.line().values.is_empty(),
        }
    }

    /// A line that has no values of its own gets those of the last one like it.
    fn repeat_format(&mut self) {
        let sentence = Some(self.sentence);
        if let [earlier @ .., last] = &mut self.lines[..]
            && last.values.is_empty()
            && let Some(model) = earlier.iter().rfind(|own| own.rows.is_some() == last.rows.is_some())
        {
            last.values.extend(model.values.iter().map(|own| Field { sentence, ..own.clone() }));
        }
    }

    fn read(&mut self, sentence: &Sentence) {
        let words = words(sentence);
        if self.ends_overview(sentence) {
            self.lines.clear();
        }
        (self.declared, self.has_quantity) = (None, false);
        self.is_describing = self.line().values.is_empty()
            || pattern!(r"^(this is|it is|following this|and) ").is_match(&sentence.text);
        let is_of_tests =
            pattern!(r"^(for |in |(the )?description of )?(each|every|the) (of the \S+ )?(test|case|(data ?)?set|scenario|instance)")
                .is_match(&sentence.text);
        let is_onward = pattern!(r"^(then|next|after that|after this|finally)\b").is_match(&sentence.text)
            || self.line().rows.is_some()
                && pattern!("^following th(is|at|ese) (is|are|will be) ").is_match(&sentence.text);
        // A row that only "starts with" its count goes on.
        let is_begun = self.line().rows.is_some()
            && self.line().values.len() == 1
            && self.text.sentences[..self.sentence]
                .last()
                .is_some_and(|last| pattern!(r"\blines? (\S+ )?(starts?|begins?) with").is_match(&last.text));
        self.is_describing |= is_onward && is_begun;
        if is_of_tests && self.lines.len() == 1 || is_onward && !is_begun && !sentence.text.contains(" line")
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
            let is_bound = matches!(&words[..at], [.., first, low, _] if is_among(first, "between from") && low.starts_with("⟨1⟩"));
            if let Some(own) = formula(word).filter(|_| !is_count && !is_bound) {
                let is_followed = next.ends_with('s')
                    && next.len() > 3
                    && (words.get(at + 2).is_some_and(|word| word == "follow")
                        || is_among(previous, "follow follows come comes") && kind_of(next, &[]).is_none());
                if is_followed && !pattern!("test|case").is_match(next) {
                    self.begin_line(Some(own.to_owned()));
                } else {
                    let is_listed =
                        next == "," && words.get(at + 2).is_some_and(|own| formula(own).is_some());
                    self.mention(own, None, false, if is_listed { next } else { previous });
                }
            } else if let Some(own) = word.strip_prefix('⟦') {
                self.mention(own.trim_end_matches('⟧'), None, true, previous);
            } else if let Some((own, length)) =
                word.strip_prefix('⟪').and_then(|list| list.trim_end_matches('⟫').split_once(':'))
            {
                self.mention(own, Some(length), false, previous);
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

/// The lines that the statement describes. None if it gives no value of any.
fn described_lines(text: &StatementText) -> Option<Vec<DescribedLine>> {
    let described = || text.sentences.iter().enumerate().filter(|(_, own)| own.section == Section::Input);
    let indices = described()
        .flat_map(|(_, own)| own.formulas())
        .filter_map(variable)
        .flat_map(|(_, index)| index.split(','));
    let indices = indices.filter(|index| is_among(index, "i j")).map(str::to_owned).collect();
    let mut reader = ProseReader {
        text,
        passing: Vec::new(),
        lines: Vec::new(),
        indices,
        sentence: 0,
        is_describing: false,
        declared: None,
        has_quantity: false,
    };
    let aside = pattern!(
        r"^let ⟨|^you (need|have) to \S+ ⟨\w⟩ (\S+ )?test cases|^(it is guaranteed that )?the sum of ⟨\S*⟩ (over|for|in) all [^;]*(exceed|at most) ⟨\S*⟩ \.$"
    );
    for (index, sentence) in
        described().filter(|(_, own)| !aside.is_match(&own.text) && !is_of_ending(&own.text))
    {
        reader.sentence = index;
        reader.read(sentence);
        reader.part_rows(sentence);
        if pattern!(r"same (format|form|way|manner)|corresponding information").is_match(&sentence.text) {
            reader.repeat_format();
        }
    }
    if reader.lines.iter().all(|line| line.values.is_empty()) {
        return None;
    }
    for line in &mut reader.lines {
        line.join_elements();
        line.mark_untold();
        loosen_strings(&mut line.values, text);
    }
    Some(reader.lines)
}

/// The lines as they are described, but that those for each of the `tests` come once.
fn parts(lines: Vec<DescribedLine>, tests: Option<&String>, text: &StatementText) -> Vec<Part> {
    let part = |line: DescribedLine| {
        let own = pairs::paired(&line.values, text).unwrap_or(Part::Line(line.values));
        match line.rows.filter(|rows| Some(rows) != tests) {
            Some(count) => Part::Block { keyword: "repeat", count, body: vec![own] },
            None => own,
        }
    };
    lines.into_iter().map(part).collect()
}

/// For an input whose tests are not counted.
pub(super) fn outline_of_series(text: &StatementText, examples: &[Example]) -> Option<Sketch> {
    series::outline(parts(described_lines(text)?, None, text), text, examples)
}

/// The outline. If that has tests, also the one without: those that are spoken of may be the story's.
pub(super) fn outlines(text: &StatementText) -> (Option<Sketch>, Option<Sketch>) {
    let Some(lines) = described_lines(text) else { return (None, None) };
    let sketch = |parts| Some(Sketch { parts, sums: Vec::new() });
    let untested = sketch(parts(lines.clone(), None, text));
    let count = match &lines[..] {
        [head, _, ..] if speaks_of_tests(text) && head.values.len() == 1 => head.values[0].variable.clone(),
        _ => return (untested, None),
    };
    let mut parts = parts(lines, Some(&count), text);
    let body = parts.split_off(1);
    parts.push(Part::Block { keyword: "tests", count, body });
    (sketch(parts), untested)
}
