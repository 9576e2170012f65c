//! The words with which a statement says what a value means, so that a sentence can speak of it without its variable.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::variables::{likeness, shifted};
use crate::compare::wording::is_among;
use crate::shape::statement::{Section, formula, pattern, variable};
use crate::shape::{Basis, Field, FieldKind};

/// Words that say nothing of what a value means.
const EMPTY: &str = "the and that this these those with for from are will all each every any two three four line lines input \
    contain contains containing consists integer integers number numbers value values same different distinct unique given \
    guaranteed assume you may can have has not where which there followed follow following next first second ith one most \
    least respectively separated space space-separated sum total order sorted exactly their its than denoting representing";

/// Enough of a word to know it again in another form.
fn stem(word: &str) -> String {
    let word = word.trim_end_matches("'s").trim_end_matches('s');
    word.strip_suffix("ie").unwrap_or(word).trim_end_matches(['y', 'e']).chars().take(4).collect()
}

pub(super) fn stems(text: &str) -> BTreeSet<String> {
    let is_telling = |word: &&str| word.len() > 2 && word.is_ascii() && !is_among(word, EMPTY);
    text.split(' ').filter(is_telling).map(stem).collect()
}

/// What belongs to the variable at `place` of `count`, of an explanation such as "the width and the height".
fn share(explanation: &str, place: usize, count: usize) -> &str {
    let parts = Vec::from_iter(
        pattern!("(?:^| )(?:, and|,|and) ").split(explanation).filter(|own| !stems(own).is_empty()),
    );
    match parts.get(place) {
        Some(own) if parts.len() == count || count == 1 => own,
        _ => explanation,
    }
}

impl Draft<'_> {
    /// The words before and after each mention of a field's variable, or else the sentence that describes it.
    pub(super) fn gloss(&self, field: &Field, all: &[Field]) -> Vec<String> {
        let mentions = pattern!(r"((?:[a-z'-]+ ){0,3})(⟨\S*⟩(?: (?:, |and |… )*⟨\S*⟩)*)([^⟨;]*)");
        let is_meant = |own: &str| {
            likeness(own, field, all).is_some()
                || variable(own).is_some_and(|(name, _)| field.variable == format!("{name}[i]"))
        };
        let mut found = Vec::new();
        for (index, text) in self.bare.iter().enumerate() {
            let is_own = field.sentence.is_some_and(|own| (own..own + 3).contains(&index));
            let is_shared =
                || all.iter().any(|other| other.variable == field.variable && other.name != field.name);
            if field.variable.is_empty() && field.sentence == Some(index) {
                found.push(text.clone());
            } else if is_own || self.text.sentences[index].section == Section::Story && !is_shared() {
                // What follows one mention also stands before the next, so the search goes on from the variables.
                let mut from = 0;
                while let Some(mention) = mentions.captures_at(text, from) {
                    from = mention.get(2).map_or(text.len(), |own| own.end());
                    let variables = Vec::from_iter(mention[2].split(' ').filter_map(formula));
                    let Some(place) = variables.iter().position(|own| is_meant(own)) else { continue };
                    let count = if field.lengths.is_empty() { variables.len() } else { 1 };
                    let is_explained = pattern!(
                        r"^ ([,—:(-]|is|are|denot|represent|indicat|giv|describ|specif|tell|stat[ie])"
                    )
                    .is_match(&mention[3]);
                    found.push(format!(
                        "{}⟨⟩",
                        pattern!(r".*\b(and|with|of the|an?) ").replace(&mention[1], "")
                    ));
                    found.extend(
                        pattern!(r"^ of the (?:ith )?[a-z]+")
                            .find(&mention[3])
                            .map(|own| own.as_str().to_owned()),
                    );
                    found.extend(
                        is_explained
                            .then(|| share(mention[3].trim(), place.min(count - 1), count).to_owned()),
                    );
                }
            }
        }
        found
    }

    /// The stems of what a field is the number of.
    pub(super) fn counted(&self, field: &Field, all: &[Field]) -> BTreeSet<String> {
        let before = pattern!(r"⟨(\w+)⟩ ((?:[a-z-]+ )??[a-z]+(?:s|ple|ren))\b");
        let sentences =
            self.bare.iter().zip(&self.text.sentences).filter(|(_, own)| own.section != Section::Other);
        let said =
            sentences.flat_map(|(text, _)| before.captures_iter(text)).filter(|own| own[1] == field.variable);
        let after = pattern!(r"number of ((?:[a-z-]+ )??[a-z]+(?:s|ple|ren)) ⟨(\w+)⟩");
        let named = self.binding().flat_map(|(own, _)| after.captures_iter(&self.bare[own]));
        let said = said.map(|own| own[2].to_owned());
        let said = said.chain(named.filter(|own| own[2] == field.variable).map(|own| own[1].to_owned()));
        let explained = self.gloss(field, all).join(" . ");
        let explained =
            pattern!(r"(?:number|amount) of ((?:[a-z-]+ )??[a-z]+(?:s|ple|ren))\b").captures_iter(&explained);
        // Values without a variable take the nouns of their sentence in turn.
        let before =
            all.iter().take_while(|own| own.name != field.name).filter(|own| own.sentence == field.sentence);
        let (skipped, taken) = if field.variable.is_empty() { (before.count(), 1) } else { (0, usize::MAX) };
        let explained = explained.skip(skipped).take(taken);
        let nouns = said.chain(explained.map(|own| own[1].to_owned()));
        nouns
            .filter(|own| !own.starts_with("is "))
            .flat_map(|own| stems(own.rsplit(' ').next().unwrap_or_default()))
            .collect()
    }

    /// Whether the field with the name `count` is the number of something that has one of these stems.
    pub(super) fn counts_any(&self, count: &str, things: &BTreeSet<String>, all: &[Field]) -> bool {
        let count = all.iter().find(|own| own.name == count);
        count.is_some_and(|count| !self.counted(count, all).is_disjoint(things))
    }

    /// Those of the fields `among` that a sentence speaks of by their meaning, if it tells them from the others.
    pub(super) fn meant(&self, sentence: usize, among: &[usize]) -> Option<Vec<usize>> {
        let all = self.sketch.field_list();
        let glosses =
            Vec::from_iter(among.iter().map(|&index| stems(&self.gloss(&all[index], &all).join(" "))));
        // What the rounds are of belongs to all their values.
        let rounds = among.iter().filter_map(|&index| self.sketch.amount(&all[index]));
        let counts = Vec::from_iter(rounds.filter_map(|own| all.iter().find(|field| field.name == own)));
        let things: BTreeSet<String> =
            counts.into_iter().flat_map(|count| self.counted(count, &all)).collect();
        let said = &stems(&pattern!(r"\bno two \S+ (have|are|will|share)").replace(&self.bare[sentence], ""))
            - &things;
        let meant = among
            .iter()
            .zip(&glosses)
            .filter(|(_, gloss)| !gloss.is_disjoint(&said))
            .map(|(&index, _)| index);
        Some(Vec::from_iter(meant)).filter(|own| !own.is_empty() && own.len() < among.len())
    }

    /// A value with no bound that is described as "the cup", or "the labels of the cards", is one of those that are counted.
    /// So most likely is any other that measures nothing, since authors leave out the bounds that go without saying.
    pub(super) fn take_labels(&mut self) {
        let head = pattern!(
            r"^(?:\S+ )*?(?:(?:index|indices|ids?|identifiers?|labels?|names?) of (?:\S+ ){0,2}?(\S+(?: \S+)?)|the (\S+(?: \S+)?(?: \S+)?)|(\S+) ⟨⟩)"
        );
        let measures =
            pattern!("weigh|cost|price|time|length|height|size|value|amount|number of|how (m|l)|score|each");
        let (all, counts) = (self.sketch.field_list(), self.sketch.counts());
        let is_from_zero = self.bare.iter().any(|own| {
            pattern!(r"(zero|⟨0⟩) ?-? ?(based|indexed)|(from|between) ⟨0⟩ (to|and|through) ⟨\w-1⟩")
                .is_match(own)
        });
        for (index, field) in all.iter().enumerate() {
            if !field.is_integer() || !field.is_assumed() || counts.contains(&field.name) {
                continue;
            }
            let gloss = self.gloss(field, &all);
            let heads = gloss.iter().filter_map(|own| head.captures(own)?.iter().skip(1).flatten().next());
            let mut nouns: BTreeSet<String> =
                heads.flat_map(|own| stems(own.as_str().split(" of").next().unwrap_or_default())).collect();
            // As in "k integers, which say whom he knows among the members".
            let rest = gloss.concat().rsplit('⟩').next().unwrap_or_default().to_owned();
            if field.variable.is_empty() && !field.lengths.is_empty() && !measures.is_match(&rest) {
                nouns.extend(stems(&rest));
            }
            // What the rounds are of is spoken of anyway.
            let rounds = self.sketch.amount(&Field { lengths: Vec::new(), ..field.clone() });
            let counting = |nouns: &BTreeSet<String>| {
                let counts_them = |&own: &usize| {
                    !self.things[own].is_disjoint(nouns) && self.sketch.amount(&all[own]).is_none()
                };
                (0..index).filter(counts_them).min_by_key(|&own| rounds.as_ref() == Some(&all[own].name))
            };
            let named = counting(&nouns).map(|count| (count, Basis::Statement));
            let likely = || {
                let said = stems(&self.bare[field.sentence?]);
                let count = self
                    .axis(index, &all)
                    .or_else(|| counting(&said).filter(|&own| rounds.as_ref() != Some(&all[own].name)));
                let count = count.unwrap_or_default();
                let is_size =
                    count < index && all[count].basis == Basis::Statement && all[count].is_integer();
                let is_label =
                    !measures.is_match(&gloss.concat().replace("each", "")) && field.ends().1 != "1";
                (is_size && is_label && field.sentence != all[count].sentence).then_some((count, field.basis))
            };
            let Some((count, basis)) = named.or_else(likely) else { continue };
            let count = &all[count].name;
            let ranges = [FieldKind::integer(1, count), FieldKind::integer(0, shifted(count, -1))];
            let _ = ranges
                .into_iter()
                .skip(is_from_zero.into())
                .any(|kind| self.attempt_field(index, |field| (field.kind, field.basis) = (kind, basis)));
        }
    }

    /// Of "a row and a column": 0 or 1, which is where the input has their numbers.
    fn axis(&self, index: usize, all: &[Field]) -> Option<usize> {
        let sentence = all[index].sentence?;
        let before = all[..index].iter().filter(|own| own.sentence == Some(sentence)).count();
        pattern!(r"\brow\b.*\bcolumn\b").is_match(&self.bare[sentence]).then_some(before % 2)
    }
}
