//! Gives a draft what the statement promises in words, and finds the values that each promise is about.

use super::draft::Draft;
use super::variables::shifted;
use super::wording::is_denial;
use crate::shape::statement::{Section, formula, pattern};
use crate::shape::{Basis, Field, FieldKind, FieldProperty};

impl Draft<'_> {
    /// The lists and repeated values that a sentence is about.
    pub(super) fn columns(&mut self, sentence: usize) -> (Vec<usize>, bool) {
        let (counts, text) = (self.sketch.counts(), self.text);
        let many: Vec<(usize, Option<usize>)> = (0..)
            .zip(self.sketch.fields())
            .filter(|(_, (field, is_repeated))| {
                (*is_repeated || !field.lengths.is_empty()) && !counts.contains(&field.name)
            })
            .map(|(index, (field, _))| (index, field.sentence))
            .collect();
        let named: Vec<usize> = self
            .named_in(sentence)
            .into_iter()
            .filter(|own| many.iter().any(|(index, _)| index == own))
            .collect();
        if !named.is_empty() {
            let all = self.sketch.field_list();
            let is_own_list = |own: &Field| {
                own.sentence == Some(sentence) && own.variable.is_empty() && !own.lengths.is_empty()
            };
            return (
                (0..all.len()).filter(|own| named.contains(own) || is_own_list(&all[*own])).collect(),
                true,
            );
        }
        // "No two trees" is about the lines whose description speaks of trees, and else about the last ones.
        let noun = pattern!(r"\b(?:no two|all(?: the)?) ([a-z]{3})").captures(&text.sentences[sentence].text);
        let speaks_of_it = |&own: &usize| {
            let first = own - usize::from(own > 0 && many.iter().all(|(_, other)| *other != Some(own - 1)));
            noun.as_ref().is_some_and(|noun| {
                text.sentences[first..=own].iter().any(|own| own.text.contains(&format!(" {}", &noun[1])))
            })
        };
        let earlier = || many.iter().filter_map(|(_, own)| *own).filter(|&own| own <= sentence);
        let described = earlier().filter(speaks_of_it).max().or(earlier().max());
        let is_meant =
            |own: Option<usize>| text.sentences[sentence].section != Section::Input || own == described;
        let columns = Vec::from_iter(many.iter().filter(|(_, own)| is_meant(*own)).map(|(index, _)| *index));
        let is_own = |(_, own): &(usize, Option<usize>)| *own == Some(sentence);
        let meant = (!many.iter().any(is_own)).then(|| self.meant(sentence, &columns)).flatten();
        let meant = meant.filter(|own| {
            own.len() > 1
                || !pattern!(r"\b(points?|cells?|squares?|pairs?)\b").is_match(&text.sentences[sentence].text)
        });
        meant.map_or((columns, false), |meant| (meant, true))
    }

    pub(super) fn add_property(&mut self, index: usize, property: FieldProperty) -> bool {
        let own = &self.sketch.field_list()[index].properties;
        own.contains(&property)
            || own.contains(&FieldProperty::Permutation) && property == FieldProperty::Distinct
            || self.attempt_field(index, |field| field.properties.extend([property]))
    }

    pub(super) fn take_promises(&mut self) {
        let distinct = pattern!(
            r"distinct|different|unique|no two|no \S+ (\S+ )?(twice|same)|twice|more than once|at most once|exactly once|(there (is|are|will be) )?at most one \S+ ((on|at|in|with) (any|each|every|a|the same)\b|per (cell|square|position|point|location))|(there (is|are|will be) )no (\S+ ){1,14}(at|have|has|in|on|with) the same|each (cell|square|position|point) (has|contains) at most one|(there (is|are|will be) )?no (duplicates?|multiple edges)|^no |(never|not) (\S+ ){1,5}the (exact )?same|相異|異な|≠ (\( )?⟨\w+\[[jl]\]⟩"
        );
        let (permutation, doubt) = (
            pattern!(r"permutation|順列|並べ替え|並び替え"),
            pattern!(
                r"^let |(more than|at most) (twice|⟨\S*⟩ (distinct|different))|different from the ith|no (character|letter) (appears|occurs)|number of ([a-z]+ ){0,6}(distinct|different)|, the different|(solution|answer) (\S+ ){1,2}unique|unique (solution|answer|way)|(produce|determine)\w* (\S+ )?unique|there (is|exists) a unique|^the given \S+ has a unique|uniquely (identified|determined)"
            ),
        );
        for (sentence, own) in
            self.binding().filter(|(_, own)| !doubt.is_match(&own.text) && !is_denial(&own.text))
        {
            if self.take_remainders(sentence) || self.take_unequal_pairs(sentence) {
                self.keep(sentence, pattern!(r"(always )?(divis\w+|multiples? of|non-?zero|even|odd)"));
            }
            let apart = pattern!(
                r"(these|two|end) ?(points|positions|cells|squares) (\S+ ){1,3}(different|distinct|not the same)|(different|distinct) (\) )?(end ?)?points|(positive|non-?zero) length( , ⟨\w⟩ ≠ ⟨\w⟩)?"
            );
            if apart.is_match(&own.text) && self.take_points(sentence, "!=") {
                self.keep(sentence, apart);
            }
            let along = pattern!(
                r"horizontal(ly)? or vertical|vertical(ly)? or horizontal|parallel to (one of the|an?|either) (\S+ ){0,4}ax[ei]s"
            );
            if along.is_match(&own.text) && self.take_points(sentence, "==") {
                self.keep(sentence, along);
            }
            self.take_single_points(sentence);
            self.take_powers(sentence);
            if self.take_primes(sentence) {
                self.keep(sentence, pattern!(r"(co)?primes?|素数|互いに"));
            }
            let (columns, all) = (self.columns(sentence).0, self.sketch.field_list());
            let mut numbers: Vec<usize> =
                columns.into_iter().filter(|&index| all[index].is_number()).collect();
            if numbers.iter().any(|&index| !all[index].lengths.is_empty()) {
                numbers.retain(|&index| !all[index].lengths.is_empty());
            }
            if permutation.is_match(&own.text)
                && !pattern!("(elements|length|size) of the permutation ⟨").is_match(&own.text)
            {
                let is_kept = |&index: &usize| {
                    self.take_permutation(index, &all[index])
                        || self.add_property(index, FieldProperty::Distinct)
                };
                if numbers.iter().map(is_kept).filter(|&is_kept| is_kept).count() > 0 {
                    self.keep(sentence, permutation);
                }
            }
            numbers.iter().for_each(|&index| self.take_covering(sentence, index));
            self.take_origin(sentence, &numbers);
            self.take_ends(sentence, &numbers);
            if self.take_others(sentence, &numbers) || self.take_sorting(sentence, &numbers) {
                continue;
            }
            let is_about_values = pattern!(
                "same|share|twice|once|most one|identical|equal|coincide|duplicate|multiple edges|distinct|different|unique|≠|異な"
            )
            .is_match(&own.text);
            if self.uses[sentence].is_open(distinct) && is_about_values && self.take_distinct(sentence) {
                self.keep(sentence, distinct);
                self.keep(sentence, pattern!("at most one .*≠|coincide"));
                self.part_columns(sentence);
            }
        }
    }

    /// As in "the first and the last number are always 0".
    fn take_ends(&mut self, sentence: usize, columns: &[usize]) -> Option<()> {
        let said = pattern!(
            r"^(?:it is guaranteed that )?the (first|last)( and (?:the )?last)? (?:integer|number|element|value)s? (?:(?:in|of) the (?:list|sequence|array) )?(?:is|are|will) (?:always )?(?:be )?(?:always )?(zero|⟨-?\d+⟩) \.$"
        );
        let (found, &[index]) = (said.captures(&self.text.sentences[sentence].text)?, columns) else {
            return None;
        };
        let field = &self.sketch.field_list()[index];
        let (length, value) = (self.sketch.amount(field)?, formula(&found[3]).unwrap_or("0"));
        let first = (&found[1] == "first").then_some("1");
        let places = first.into_iter().chain((first.is_none() || found.get(2).is_some()).then_some(&*length));
        let each =
            Vec::from_iter(places.map(|place| format!("index != {place} or {} == {value}", field.name)));
        self.attempt_condition(index, each.join(" and ")).then(|| self.keep_whole(sentence))
    }

    pub(super) fn take_permutation(&mut self, index: usize, field: &Field) -> bool {
        !field.lengths.is_empty()
            && self.attempt_field(index, |field| {
                (field.properties, field.basis) = ([FieldProperty::Permutation].into(), Basis::Statement)
            })
            || self.sketch.amount(field).filter(|_| field.is_assumed()).is_some_and(|amount| {
                [FieldKind::integer(1, &amount), FieldKind::integer(0, shifted(&amount, -1))].into_iter().any(
                    |kind| {
                        self.attempt_field(index, |field| {
                            (field.kind, field.basis) = (kind, Basis::Statement);
                            field.properties = [FieldProperty::Distinct].into();
                        })
                    },
                )
            })
    }
}
