//! A sketch that takes on what the statement says, one change at a time, where the examples agree.

use std::collections::BTreeSet;

use super::bounds::{Observations, reads};
use super::variables::likeness;
use super::wording::{is_denial, is_task};
use crate::shape::statement::{Section, Sentence, StatementText, variable};
use crate::shape::{Example, Field, Notation, Part, Sample, ShapeGenerator, Sketch, Strictness, parse};

/// A guess gives up on further changes once it has read this many bytes, which keeps it under a second.
const MOST_WORK: usize = 12_000_000;

/// What has become of one sentence.
#[derive(Clone, Default)]
pub(super) struct SentenceUse {
    pub(super) is_used: bool,
    /// Whether it has a comparison that the shape lacks.
    pub(super) has_failed: bool,
    /// Its text, without the promises that the shape keeps.
    pub(super) rest: String,
}

impl SentenceUse {
    /// Whether it makes this promise, and the shape does not keep that yet.
    pub(super) fn is_open(&self, promise: &regex_lite::Regex) -> bool {
        promise.is_match(&self.rest)
    }
}

pub(super) struct Draft<'a> {
    pub(super) sketch: Sketch,
    pub(super) text: &'a StatementText,
    /// Each sentence without its bounds.
    pub(super) bare: Vec<String>,
    pub(super) seen: Observations,
    /// By field, while bounds are taken: the stems of what it is the number of.
    pub(super) things: Vec<BTreeSet<String>>,
    pub(super) uses: Vec<SentenceUse>,
    /// Whether a change must leave a shape that makes inputs.
    pub(super) must_generate: bool,
    examples: &'a [Example],
    notation: Notation,
    work: usize,
}

impl<'a> Draft<'a> {
    /// None unless the sketch has the layout of the examples.
    pub(super) fn new(
        sketch: Sketch,
        text: &'a StatementText,
        examples: &'a [Example],
        notation: Notation,
    ) -> Option<Self> {
        let seen = Observations::of(&sketch, examples, notation)?;
        let uses = text
            .sentences
            .iter()
            .map(|own| SentenceUse { rest: own.text.clone(), ..SentenceUse::default() })
            .collect();
        let bare = text.sentences.iter().map(Sentence::bare).collect();
        Some(Self {
            sketch,
            text,
            bare,
            seen,
            things: Vec::new(),
            uses,
            must_generate: false,
            examples,
            notation,
            work: 0,
        })
    }

    pub(super) fn generates(&self, sketch: &Sketch) -> bool {
        let generator = parse(&sketch.text(), self.notation).and_then(ShapeGenerator::new);
        generator.is_ok_and(|generator| generator.generate(Sample::new(1, 10)).is_ok())
    }

    /// Keeps the change if the examples obey it.
    pub(super) fn attempt(&mut self, change: impl FnOnce(&mut Sketch)) -> bool {
        let mut changed = self.sketch.clone();
        change(&mut changed);
        self.work += 10 * changed.text().len()
            + self.examples.iter().map(|example| example.input.len()).sum::<usize>();
        let is_read =
            self.work < MOST_WORK && reads(&changed, self.examples, self.notation, Strictness::Values);
        let fits = is_read && (!self.must_generate || self.generates(&changed));
        // It takes longest to find that no input can be made.
        self.work += if is_read && !fits { MOST_WORK / 12 } else { 0 };
        if fits {
            self.sketch = changed;
        }
        fits
    }

    pub(super) fn attempt_field(&mut self, index: usize, change: impl FnOnce(&mut Field)) -> bool {
        self.attempt(|sketch| sketch.fields().into_iter().nth(index).map_or((), |(field, _)| change(field)))
    }

    pub(super) fn attempt_part(&mut self, place: usize, part: Part) -> bool {
        self.attempt(|sketch| sketch.change(place, |own| *own = part.clone()))
    }

    pub(super) fn attempt_condition(&mut self, index: usize, condition: String) -> bool {
        let mirrored = condition.split_once(" != ").map(|(left, right)| format!("{right} != {left}"));
        let is_same = |own: &String| *own == condition || Some(own) == mirrored.as_ref();
        let is_there = self.sketch.field_list()[index].conditions.iter().any(is_same);
        is_there || self.attempt_field(index, |field| field.conditions.push(condition))
    }

    /// The sentences of the input's description and of the constraints.
    pub(super) fn binding(&self) -> impl Iterator<Item = (usize, &'a Sentence)> + use<'a> {
        self.text.sentences.iter().enumerate().filter(|(_, own)| own.is_binding())
    }

    /// Whether a sentence before the output has these words.
    pub(super) fn says(&self, words: &regex_lite::Regex) -> bool {
        let is_early = |own: &&Sentence| !matches!(own.section, Section::Other | Section::Scoring);
        self.text.sentences.iter().filter(is_early).any(|own| words.is_match(&own.text))
    }

    /// Whether a sentence has these words as a fact. None if none has them, and false if one denies or asks about them.
    pub(super) fn affirms(&self, words: &regex_lite::Regex) -> Option<bool> {
        let having = self
            .text
            .sentences
            .iter()
            .filter(|own| own.section != Section::Other && words.is_match(&own.text));
        let (doubting, stating): (Vec<_>, Vec<_>) =
            having.partition(|own| is_denial(&own.text) || is_task(own));
        let is_promised = stating.iter().any(|own| own.is_binding());
        (doubting.len() + stating.len() > 0).then_some(is_promised || doubting.is_empty())
    }

    /// Notes that the shape keeps `promise`, wherever it is made.
    pub(super) fn keep_everywhere(&mut self, promise: &regex_lite::Regex) {
        for (sentence, _) in
            self.text.sentences.iter().enumerate().filter(|(_, own)| promise.is_match(&own.text))
        {
            self.keep(sentence, promise);
        }
    }

    /// How many of the variables that the statement bounds have given no value its bound. It has `used` these relations.
    pub(super) fn unplaced(&self, used: &[usize]) -> usize {
        let all = self.sketch.field_list();
        let bounding =
            self.text.relations.iter().filter(|own| self.text.sentences[own.sentence].is_binding());
        let bounded: BTreeSet<&str> = bounding
            .map(|own| own.left.trim_matches('|'))
            .filter(|own| variable(own).is_some() && !["i", "j"].contains(own))
            .collect();
        let is_placed = |subject: &str| {
            used.iter().any(|&own| self.text.relations[own].left == subject)
                || all.iter().any(|field| {
                    let is_measured =
                        || self.text.relations.iter().any(|own| own.left == format!("|{subject}|"));
                    !field.rests_on_examples()
                        && likeness(subject, field, &all).is_some()
                        && (!field.is_text() || subject.ends_with(']') || is_measured())
                })
        };
        bounded.into_iter().filter(|subject| !is_placed(subject)).count()
    }

    /// The fields that a sentence names.
    pub(super) fn named_in(&self, sentence: usize) -> Vec<usize> {
        let all = self.sketch.field_list();
        let names = |field: &Field| {
            self.text.sentences[sentence].formulas().any(|own| {
                let own = own.trim_matches('|');
                let is_element =
                    variable(own).is_some_and(|(name, _)| field.variable == format!("{name}[i]"));
                is_element || likeness(own, field, &all).is_some()
            })
        };
        (0..all.len()).filter(|&index| names(&all[index])).collect()
    }

    /// The fields that were described in a sentence, or else last before it.
    pub(super) fn described_at(&self, sentence: usize) -> Vec<usize> {
        let all = self.sketch.field_list();
        let latest = all.iter().filter_map(|field| field.sentence).filter(|&own| own <= sentence).max();
        (0..all.len()).filter(|&index| latest.is_some() && all[index].sentence == latest).collect()
    }

    /// Notes that the shape keeps all that a sentence promises.
    pub(super) fn keep_whole(&mut self, sentence: usize) {
        self.uses[sentence] = SentenceUse { is_used: true, ..SentenceUse::default() };
    }

    /// Notes that the shape keeps what `promise` matches in a sentence.
    pub(super) fn keep(&mut self, sentence: usize, promise: &regex_lite::Regex) {
        let own = &mut self.uses[sentence];
        (own.is_used, own.rest) = (true, promise.replace_all(&own.rest, "").into_owned());
    }
}
