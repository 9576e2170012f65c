//! Takes the kinds of query from a statement that spells them out, as in `1 p x` and `2 l r`.
//!
//! Examples cannot tell such kinds apart when they are equally long, and may lack one altogether.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::outline::has_layout;
use super::variables::names;
use crate::shape::statement::{Section, StatementText, formula, pattern, variable};
use crate::shape::{Example, Field, FieldKind, Part, Sketch};

const MOST_KINDS: usize = 9;
const MOST_VALUES: usize = 8;

fn key_kind(key: &str) -> FieldKind {
    if key.parse::<u8>().is_ok() { FieldKind::Literal(key.to_owned()) } else { FieldKind::words([key]) }
}

/// A digit, or a word that starts a line of an example, as that spells it.
fn key<'a>(word: &'a str, examples: &'a [Example]) -> Option<&'a str> {
    if word.parse::<f64>().is_ok() {
        return Some(word).filter(|word| word.len() == 1);
    }
    let lines = examples.iter().flat_map(|example| example.input.lines());
    lines.filter_map(|line| line.split_whitespace().next()).find(|first| first.eq_ignore_ascii_case(word))
}

/// By the first word of each kind of line: the values that follow it. Of the forms with one key, the longest.
fn forms(text: &StatementText, examples: &[Example]) -> BTreeMap<String, Vec<Field>> {
    let mut forms = BTreeMap::<String, Vec<Field>>::new();
    for (index, sentence) in text
        .sentences
        .iter()
        .enumerate()
        .filter(|(_, own)| matches!(own.section, Section::Input | Section::Story))
    {
        let runs = pattern!(
            r"‹[^›␣]+(␣[^›]*)›|(‹[^›␣]+›|⟨\d(\*[^⟩]*)?⟩|\S+)( ⟨[A-Za-z][^⟩]*⟩)+|^(‹[^›␣]+›|⟨\d(\*\w+)?⟩)( [:—-]|$)"
        );
        // The first word of the line may be spelled out, far from the values.
        let spelled = pattern!(
            r"\b(?:character|symbol|letter) (‹.›) (?:[a-z(),]+ ){0,9}(?:then|by) (?:[a-z]+ ){0,4}(?:integers?|numbers?) ((?:⟨[A-Za-z]\S*⟩ (?:, |and )*)+)"
        );
        let own = spelled
            .captures(&sentence.text)
            .map_or(sentence.text.clone(), |found| format!("{} : followed by {}", &found[1], &found[2]));
        let said = pattern!(r"^(?:(?:otherwise , )?if (?:\S+ ){1,4}(?:=|is|equals|equal to|with) |(?:\S+ ){0,4}type |an? |⟨\w+⟩ = )?(⟨\d⟩|‹[^›␣]+›) (?:[,:]|is|are|quer\w+) (?:[a-z']+ |⟨\d⟩ ){0,9}(?:, )?((?:⟨[A-Za-z]\S*⟩ (?:, |and )*)+)")
            .replacen(&own, 1, |found: &regex_lite::Captures<'_>| match pattern!("follow|contain").is_match(&own) {
                true => format!("{} {}", &found[1], found[2].replace(" ,", "").replace(" and", "")),
                false => found[0].to_owned(),
            });
        for run in runs.find_iter(&said) {
            let spaced = pattern!(r"_\{?(\w+)\}?")
                .replace_all(run.as_str(), "[$1]")
                .replace(['‹', '›'], "")
                .replace(['␣', '*'], " ");
            let mut words = spaced
                .split(' ')
                .filter(|word| ![":", "—"].contains(word) || run.as_str().starts_with(word))
                .map(|word| formula(word).unwrap_or(word.trim_matches(['⟨', '⟩'])));
            let Some(key) = words.next().and_then(|word| key(word, examples)) else { continue };
            let values: Vec<Field> = words
                .take(MOST_VALUES)
                .take_while(|word| variable(word).is_some())
                .map(|word| Field::stated(word, index))
                .collect();
            // In the midst of prose, a word before one variable is mostly chance.
            let is_marked =
                run.start() == 0 || run.as_str().starts_with('‹') || said[..run.start()].ends_with(": ");
            if (is_marked || values.len() > 1 || key.len() == 1)
                && forms.get(key).is_none_or(|known| {
                    known.len() < values.len()
                        || known.len() == values.len()
                            && sentence.section == Section::Input
                            && text.sentences[known.first().and_then(|first| first.sentence).unwrap_or(index)]
                                .section
                                == Section::Story
                })
            {
                forms.insert(key.to_owned(), values);
            }
        }
    }
    forms
}

impl Draft<'_> {
    /// As in "there is at least one query of the second type".
    pub(super) fn take_needed_kind(&mut self) {
        let said = pattern!(
            r"at least (?:one|⟨1⟩) (?:of the )?(?:\S+ ){0,3}(?:quer(?:y|ies)|operations?|commands?|events?|requests?|questions?|scenarios?|instructions?|actions?)\b[^.;]*"
        );
        for (place, part) in self.sketch.part_list().into_iter().enumerate() {
            let Part::Choice(lines, _) = part else { continue };
            let key = |line: &Part| match line {
                Part::Line(fields) => match &fields.first()?.kind {
                    FieldKind::Literal(key) => Some(key.clone()),
                    _ => None,
                },
                _ => None,
            };
            let keys = Vec::from_iter(lines.iter().filter_map(key));
            for (sentence, own) in self.binding() {
                let Some(found) = said.find(&own.text) else { continue };
                let meant = |word: &str| {
                    let ordinal = ["first", "second", "third", "fourth"].iter().position(|own| *own == word);
                    let word = word.trim_matches(['⟨', '⟩', '‹', '›']);
                    let named = keys.iter().find(|key| key.trim_matches('"').eq_ignore_ascii_case(word));
                    named.or_else(|| keys.get(ordinal?))
                };
                let key = found.as_str().trim_start_matches("at least ⟨1⟩").split(' ').find_map(meant);
                if key.is_some() && self.attempt_part(place, Part::Choice(lines.clone(), key.cloned())) {
                    self.keep(sentence, said);
                }
            }
        }
    }
}

/// The sketch with the statement's kinds of line as the body of the last `repeat` that they fit.
pub(super) fn with_forms(sketch: &Sketch, text: &StatementText, examples: &[Example]) -> Option<Sketch> {
    let forms = Some(forms(text, examples)).filter(|forms| !forms.is_empty())?;
    let with = |place: usize| {
        let (mut changed, mut seen) = (sketch.clone(), None);
        changed.change(place, |part| {
            if let Part::Block { keyword: "repeat", body, .. } = part {
                seen = Some(std::mem::take(body));
            }
        });
        let seen = match seen?.pop() {
            Some(Part::Choice(lines, _)) => lines,
            _ => Vec::new(),
        };
        let outer = changed.field_list();
        let line = |(key, values): (&String, &Vec<Field>)| {
            let own = names(&[&outer[..], values].concat()).split_off(outer.len());
            let values = values.iter().zip(own).map(|(value, name)| Field { name, ..value.clone() });
            Part::Line([Field::new("", key_kind(key))].into_iter().chain(values).collect())
        };
        let is_unstated = |line: &Part| matches!(line, Part::Line(fields) if forms.keys().all(|key| key_kind(key) != fields[0].kind));
        let lines: Vec<Part> = forms.iter().map(line).chain(seen.into_iter().filter(is_unstated)).collect();
        (2..=MOST_KINDS).contains(&lines.len()).then_some(())?;
        changed.change(place, |part| {
            if let Part::Block { body, .. } = part {
                *body = vec![Part::Choice(lines.clone(), None)];
            }
        });
        has_layout(&changed, examples).then_some(changed)
    };
    (0..sketch.part_list().len()).rev().find_map(with)
}
