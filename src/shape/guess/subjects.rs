//! Says which field a bound is about, by its variable or by the words around it.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::gloss::stems;
use super::variables::likeness;
use crate::shape::Field;
use crate::shape::statement::{
    LENGTH, NUMBERING, Relation, SOME_LENGTH, SOME_VALUE, Section, Sentence, constant, pattern, variable,
};

/// As in "two integers between 1 and 9, the number `n` of rooms and the number `m` of doors".
fn is_for_all(text: &str) -> bool {
    pattern!(r"^[^⟨]*\b(two|three|four) (\S+ )?(integers|numbers) (, |\( )?(each |both |all )?(between|from|in the range|not?|at most|less) ")
        .is_match(text)
}

impl Draft<'_> {
    /// How well one side of a relation names a field, or its length. None if it does not.
    pub(super) fn naming(&self, side: &str, relation: &Relation, all: &[Field], index: usize) -> Option<u8> {
        let field = &all[index];
        if side == SOME_VALUE || side == SOME_LENGTH {
            // Where there is no string, a length is that of a road.
            if side == SOME_VALUE && relation.distance == LENGTH && all.iter().any(Field::is_text) {
                return None;
            }
            let is_count = || self.sketch.counts().contains(&field.name);
            let is_near = field.sentence == Some(relation.sentence)
                && (field.variable.is_empty()
                    || !is_count()
                    || self.described_at(relation.sentence).len() == 1
                    || is_for_all(&self.text.sentences[relation.sentence].text));
            if side == SOME_VALUE && relation.distance == NUMBERING && !is_near {
                return (field.is_integer() && !is_count() && self.is_numbered(field, relation.sentence))
                    .then_some(5);
            }
            let Sentence { text, section, .. } = &self.text.sentences[relation.sentence];
            if let Some(count) = self.count_bounded_by(relation).filter(|_| side == SOME_VALUE) {
                // A story also says how many of them one can carry.
                let is_told = *section == Section::Story && pattern!("there (are|will be)").is_match(text);
                return (count == index).then_some(if is_told { 2 } else { 3 });
            }
            let mut sizes = pattern!(r"⟨\d\S*⟩ (?:to ⟨\S*⟩ )?(?:rows|columns)\b").find_iter(text);
            let is_size = sizes.any(|own| {
                [&relation.left, &relation.right]
                    .iter()
                    .any(|side| own.as_str().contains(&format!("⟨{side}⟩")))
            });
            if side == SOME_VALUE && is_size && !is_near && !is_count() {
                return None;
            }
            if is_near && !self.is_in_turn(relation, all, index) {
                return None;
            }
            let is_for_others = all
                .iter()
                .any(|other| other.sentence == Some(relation.sentence) && !other.lengths.is_empty())
                && !pattern!(r"\b(all|both)\b").is_match(&self.text.sentences[relation.sentence].text);
            // "Each line has an integer below 9" may stand before them all, and "all names are short" before some.
            let is_overview = all.iter().all(|own| own.sentence > Some(relation.sentence))
                || self.text.sentences[relation.sentence].is_binding()
                    && self.has_noun(field, relation) == Some(true);
            let is_earlier =
                (field.sentence < Some(relation.sentence) || is_overview) && !is_count() && !is_for_others
                    || self.text.sentences[relation.sentence].section == Section::Constraints;
            return ((side == SOME_LENGTH) == field.is_text() && (is_near || is_earlier))
                .then_some(if is_near { 3 } else { 4 });
        }
        let measured = side.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
        match measured {
            _ if field.is_unstated || !field.is_text() && measured.is_none() => likeness(side, field, all)
                .or_else(|| {
                    // `x'` has the bounds of `x`, and a list those of any element, unless they have their own.
                    let ((name, index), (own, own_index)) = (variable(side)?, variable(&field.variable)?);
                    let is_element = own == name
                        && (own_index == "i" || !field.lengths.is_empty())
                        && index.contains(char::is_alphabetic)
                        && !index.contains(['+', '-'])
                        && all.iter().all(|other| other.variable != side);
                    // Its own sentence may leave out the index.
                    let is_short =
                        own == name && index.is_empty() && field.sentence == Some(relation.sentence);
                    (own.strip_suffix('p') == Some(name) || is_element || is_short).then_some(2)
                }),
            None => (field.length_variable == side).then_some(2),
            Some(inner) if all.iter().all(|other| likeness(side, other, all).is_none()) => {
                likeness(inner, field, all)
            }
            _ => None,
        }
    }

    /// The field that is the number of boxes, for a bound such as "at most 90 boxes".
    fn count_bounded_by(&self, relation: &Relation) -> Option<usize> {
        let bound = if relation.left == SOME_VALUE { &relation.right } else { &relation.left };
        let (before, after) =
            self.text.sentences[relation.sentence].text.split_once(&format!("⟨{bound}⟩"))?;
        let noun = pattern!(r"^(?: (?:and|to)(?: at most)? ⟨\S*⟩)? (?:[a-z]{4,} )??([a-z]+(?:s|ple|ren))\b")
            .captures(after)?
            .get(1)?
            .as_str();
        let (counts, all) = (self.sketch.counts(), self.sketch.field_list());
        let counts_them = |(things, field): (&BTreeSet<_>, &Field)| {
            counts.contains(&field.name) && !things.is_disjoint(&stems(noun))
        };
        let unstated = || all.iter().position(|own| own.is_unstated && counts.contains(&own.name));
        self.things
            .iter()
            .zip(&all)
            .position(counts_them)
            .or_else(|| unstated().filter(|_| self.is_of_whole(relation, before, after)))
    }

    /// Whether a bound, with these words `before` and `after` it, says how many things the whole input has. Of several
    /// upper bounds in a sentence, that is the largest.
    fn is_of_whole(&self, relation: &Relation, before: &str, after: &str) -> bool {
        let of_input = pattern!(
            r"(there (are|will be)|^(the )?(input|file) (\S+ ){1,4})( ?(at most|up to|not? more than|between))"
        );
        let of_part = pattern!(
            r"^ (\S+ ){0,4}(characters|letters|digits|unique|distinct|different|per|in (a|each|any))\b"
        );
        let is_upper = |own: &Relation| own.sentence == relation.sentence && own.left == SOME_VALUE;
        let is_larger = |own: &Relation| is_upper(own) && constant(&own.right) > constant(&relation.right);
        let is_outdone = is_upper(relation) && self.text.relations.iter().any(is_larger);
        self.text.sentences[relation.sentence].is_binding()
            && of_input.is_match(before)
            && !pattern!(r"\b(each|every|per|any)\b").is_match(before)
            && !of_part.is_match(after)
            && !is_outdone
    }

    /// In a sentence with as many bounds in words as it has unnamed values, each is for the value at its place.
    fn is_in_turn(&self, relation: &Relation, all: &[Field], index: usize) -> bool {
        let is_alike = |own: &&Relation| own.sentence == relation.sentence && own.left == SOME_VALUE;
        let bounds = Vec::from_iter(self.text.relations.iter().filter(is_alike));
        let is_unnamed =
            |own: &usize| all[*own].sentence == Some(relation.sentence) && all[*own].variable.is_empty();
        let values = Vec::from_iter((0..all.len()).filter(is_unnamed));
        let place = values.iter().position(|&own| own == index).filter(|_| bounds.len() == values.len());
        relation.left != SOME_VALUE || place.is_none_or(|place| bounds[place].right == relation.right)
    }

    /// Whether a field is described with the noun of a sentence such as "the rooms are numbered from 1 to n".
    fn is_numbered(&self, field: &Field, numbering: usize) -> bool {
        let noun = pattern!(r"\b([a-z]{3})[a-z]*(?:s|ple|ren) (?:\S+ ){0,4}?(?:numbered|labell?ed|indexed)");
        let text = |sentence: usize| &self.text.sentences[sentence].text;
        noun.captures(text(numbering))
            .zip(field.sentence)
            .is_some_and(|(noun, own)| text(own).contains(&format!(" {}", &noun[1])))
    }

    /// Whether a bound such as "all costs are at most 9" is about something that the field's description has.
    /// None if it names nothing.
    pub(super) fn has_noun(&self, field: &Field, relation: &Relation) -> Option<bool> {
        let (text, bound) = (
            &self.text.sentences[relation.sentence].text,
            if relation.left.contains('?') { &relation.right } else { &relation.left },
        );
        let before = &text[..text.find(&format!("⟨{bound}⟩")).unwrap_or_default()];
        let noun =
            pattern!(r"\b(?:all|each|every|no)(?: of)?(?: the)? ([a-z]{4})").captures_iter(before).last();
        noun.zip(field.sentence).map(|(noun, own)| self.text.sentences[own].text.contains(&noun[1]))
    }
}
