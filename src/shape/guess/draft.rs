//! A sketch that takes on what the statement says, one change at a time, where the examples agree.

use super::bounds::{Observations, reads};
use super::variables::likeness;
use crate::shape::statement::{Section, Sentence, StatementText, pattern, variable};
use crate::shape::{Example, Field, Notation, Part, Sample, ShapeGenerator, Sketch, Strictness, parse};

const MOST_UNREAD: usize = 8;
const LONGEST_QUOTE: usize = 240;
/// A guess gives up on further changes once it has read this many bytes, which keeps it under a second.
const MOST_WORK: usize = 12_000_000;

/// What has become of one sentence.
#[derive(Clone, Default)]
pub(super) struct SentenceUse {
    pub(super) is_used: bool,
    /// Whether it has a comparison that the shape lacks.
    pub(super) has_failed: bool,
    /// Its text, without the promises that the shape keeps.
    rest: String,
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
    pub(super) seen: Observations,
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
        Some(Self { sketch, text, seen, uses, must_generate: false, examples, notation, work: 0 })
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
        let fits = self.work < MOST_WORK
            && reads(&changed, self.examples, self.notation, Strictness::Values)
            && (!self.must_generate || self.generates(&changed));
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

    /// Notes that the shape keeps what `promise` matches in a sentence.
    pub(super) fn keep(&mut self, sentence: usize, promise: &regex_lite::Regex) {
        let own = &mut self.uses[sentence];
        (own.is_used, own.rest) = (true, promise.replace_all(&own.rest, "").into_owned());
    }

    /// The sentences that promise something which the shape does not keep.
    pub(super) fn unread(&self) -> Vec<String> {
        let promise = pattern!(
            r"\b(distinct|unique|no two|twice|more than once|duplicates?|exactly (one|once)|at (least|most) (one|once|two)|(co)?primes?|convex|exists?|possible to|reach\w*|connected|acyclic|cycles?|tree|permutation|sorted|(in|de)creasing|(a|de)scending|intersect\w*|overlap\w*|collinear|coincide|never|always|divis\w+|multiple of|non-?zero|balanced|valid|sum of|total|none of)\b|^no |will not|there (is|are|will be) no|相異|異な|存在|連結|保証|素数|互いに|順列|総和|ちょうど|少なくとも"
        );
        let assurance = pattern!(r"guarantee|assume|it holds|ensured|will be such");
        let harmless = pattern!(
            r"not necessarily|not guaranteed|no constraints|^it means|\b(may|can|might) (also )?(exist|be|have|contain|appear|overlap|coincide|intersect|connect|serve|repeat)|とは限|integers? ?\.?$|整数(である|です)? ?[。.]?$|:$"
        );
        let is_unread = |(index, sentence): &(usize, &Sentence)| {
            let SentenceUse { is_used, has_failed, rest } = &self.uses[*index];
            // What follows these in a description is what a value means.
            let said = pattern!(r"( — | - | , (the|which|where|denoting|meaning|indicating|representing) | which (is|are) | (denoting|meaning|indicating|representing|describ\w+) ).*").replace(rest, "");
            let is_assurance = assurance.is_match(rest) || sentence.section == Section::Constraints;
            let is_promise =
                promise.is_match(if is_assurance { rest } else { &said }) || is_assurance && !is_used;
            !sentence.is_row && (*has_failed || is_promise && !harmless.is_match(rest))
        };
        let quote = |(_, sentence): (usize, &Sentence)| match sentence.shown.char_indices().nth(LONGEST_QUOTE)
        {
            Some((end, _)) => format!("{} …", &sentence.shown[..end]),
            None => sentence.shown.clone(),
        };
        self.binding().filter(is_unread).take(MOST_UNREAD).map(quote).collect()
    }
}
