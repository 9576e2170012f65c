//! Gives a draft the promises that values differ: within a list, down a column, or on one line.

use super::draft::Draft;
use super::variables::FieldScope;
use crate::shape::statement::pattern;
use crate::shape::{Field, FieldProperty};

impl Draft<'_> {
    fn all_differ(&mut self, fields: &[usize]) -> bool {
        let all = self.sketch.field_list();
        let pairs: Vec<(usize, usize)> = fields
            .iter()
            .flat_map(|&one| fields.iter().filter(move |&&other| one < other).map(move |&other| (one, other)))
            .collect();
        let is_ordered = |one: usize, other: usize| all[other].ends().0 == format!("{}+1", all[one].name);
        !pairs.is_empty()
            && pairs.into_iter().all(|(one, other)| {
                is_ordered(one, other)
                    || self.attempt_condition(other, format!("{} != {}", all[one].name, all[other].name))
            })
    }

    pub(super) fn take_distinct(&mut self, sentence: usize) -> bool {
        let (text, all) = (&self.text.sentences[sentence].text, self.sketch.field_list());
        let (columns, is_named) = self.columns(sentence);
        let is_declaration = columns.iter().any(|&index| all[index].sentence == Some(sentence));
        if columns.is_empty() {
            let named = self.named_in(sentence);
            // As in "the students have distinct numbers from 1 to n".
            if named.len() < 2 && pattern!(r"\b(identifier|id|label|number)s? (between|from)").is_match(text)
            {
                return true;
            }
            let is_declared = named.len() < 2
                && pattern!(r"(two|three|four) (\S+ )?(distinct|different) (\S+ )?(integers|numbers)")
                    .is_match(text);
            return self.all_differ(&if is_declared { self.described_at(sentence) } else { named });
        }
        let (lists, singles): (Vec<usize>, Vec<usize>) =
            columns.iter().partition(|&&index| !all[index].lengths.is_empty());
        if !lists.is_empty() {
            let lists = if is_named && !is_declaration { &lists[..] } else { &lists[lists.len() - 1..] };
            // Lists "in the same format" have one variable.
            let is_twin = |own: &Field| {
                !own.variable.is_empty() && lists.iter().any(|&list| all[list].variable == own.variable)
            };
            let twins =
                Vec::from_iter((0..all.len()).filter(|own| {
                    !lists.contains(own) && !all[*own].lengths.is_empty() && is_twin(&all[*own])
                }));
            let is_of_each = pattern!(r"\bin (each|every)\b").is_match(text);
            // `distinct` compares the values of a table only within each row.
            let rows = self.sketch.amount(&Field { lengths: Vec::new(), ..all[lists[0]].clone() });
            let is_of_table = rows.is_some()
                && !is_named
                && !is_declaration
                && !pattern!(
                    r"\b(each|every|these|row|line|list|within|for all|one)\b|no (two )?\S+ (\S+ )?in an?\b"
                )
                .is_match(text);
            return lists
                .iter()
                .chain(twins.iter().filter(|_| is_of_each))
                .all(|&index| self.add_property(index, FieldProperty::Distinct))
                && !is_of_table;
        }
        if pattern!(r"\bwithin (a|each|the same) |twice in (the|a|one) (same )?(list|string|word)")
            .is_match(text)
        {
            return false;
        }
        if is_named
            && singles.len() == 2
            && pattern!(r"⟩ and ⟨\S*⟩ (\S+ ){1,6}different (\S+ )?[.,]").is_match(text)
        {
            return self.all_differ(&singles);
        }
        if is_declaration
            && singles.len() > 1
            && pattern!(r"(two|three) (\S+ )?(distinct|different)").is_match(text)
        {
            return self.all_differ(&singles[..2]);
        }
        let is_pair = pattern!(r"\b(points?|pairs?|coordinates?|positions?|spots?|cells?|locations?|places?|squares?|segments?|edges?|or|same .* same)\b|⟩ , ⟨\S* \)|または|点|組|座標").is_match(text);
        let texts: Vec<usize> = singles.iter().copied().filter(|&index| all[index].is_text()).collect();
        let each = |draft: &mut Self, fields: &[usize]| {
            !fields.is_empty()
                && fields.iter().all(|&index| draft.add_property(index, FieldProperty::Distinct))
        };
        let together = |draft: &mut Self, fields: &[usize]| {
            let names: Vec<&str> = fields.iter().map(|&index| &*all[index].name).collect();
            fields.len() > 1
                && draft
                    .attempt_condition(fields[fields.len() - 1], format!("distinct({})", names.join(", ")))
        };
        let (pair, first) = (&singles[..singles.len().min(2)], &singles[..1]);
        // A position with a weight is no pair, but one in two coordinates is.
        let is_alike = |one: &Field, other: &Field| {
            one.ends() == other.ends()
                || other.ends().0.starts_with(&one.name)
                || ["xy", "yx", "rc", "cr", "ij"]
                    .iter()
                    .any(|own| one.name.starts_with(&own[..1]) && other.name.starts_with(&own[1..]))
        };
        let is_pair = is_pair
            && (is_named && !is_declaration || pair.len() < 2 || is_alike(&all[pair[0]], &all[pair[1]]));
        if !is_named
            && pattern!(
                r"same .* same |\b(lines|descriptions) (\S+ ){0,4}(distinct|different|same|identical|unique)"
            )
            .is_match(text)
            && together(self, &singles)
        {
            return true;
        }
        match (is_named && !is_declaration, is_pair) {
            (true, true) => together(self, &singles) || each(self, &singles),
            (true, false) => each(self, &singles) || together(self, &singles),
            (false, true) => {
                together(self, pair) || together(self, &singles) || texts.len() < 2 && each(self, first)
            }
            (false, false) => {
                let is_of_numbers =
                    pattern!(r"\b(score|value|number|integer|weight|time|height|position|price|rating)s?\b")
                        .is_match(text);
                let meant = singles.iter().find(|&&index| all[index].is_text() != is_of_numbers);
                each(self, &Vec::from_iter(meant.copied()))
                    || each(self, first)
                    || together(self, pair)
                    || together(self, &singles)
            }
        }
    }

    /// As in `(a, b) ≠ (c, d)`.
    pub(super) fn take_unequal_pairs(&mut self, sentence: usize) -> bool {
        let pairs = pattern!(
            r"\( ⟨(\S*)⟩ , ⟨(\S*)⟩ \) (?:≠|and) \( ⟨(\S*)⟩ , ⟨(\S*)⟩ \)( are (two )?(different|distinct))?"
        );
        let all = self.sketch.field_list();
        let scope = FieldScope::before(&all, all.len());
        let text = self.text;
        let take = |found: regex_lite::Captures<'_>| {
            let [a, b, c, d] = [1, 2, 3, 4].map(|group| scope.render(&found[group]));
            let last = (1..=4).filter_map(|group| scope.find(&found[group])).max()?;
            (a != c && !found[0].contains("[j]") && (found[0].contains('≠') || found.get(5).is_some()))
                .then_some(())?;
            let is_kept = self.attempt_condition(last, format!("{} != {} or {} != {}", a?, c?, b?, d?));
            if is_kept {
                self.keep(sentence, pattern!(r"\) are (two )?(different|distinct)"));
            }
            Some(is_kept)
        };
        pairs
            .captures_iter(&text.sentences[sentence].text)
            .map(take)
            .filter(|&is_kept| is_kept == Some(true))
            .count()
            > 0
    }

    /// As in "the two points are different", of a line that has both.
    pub(super) fn take_unequal_points(&mut self, sentence: usize) -> bool {
        let all = self.sketch.field_list();
        let own = Vec::from_iter(
            (0..all.len()).filter(|&own| all[own].sentence.is_some_and(|own| own <= sentence)),
        );
        let are_points = |own: &&[usize]| {
            let is_alike =
                |one: usize, other: usize| all[one].kind == all[other].kind && all[one].lengths.is_empty();
            all[own[0]].sentence == all[own[3]].sentence
                && is_alike(own[0], own[2])
                && is_alike(own[1], own[3])
                && all[own[0]].is_integer()
        };
        let Some(&[a, b, c, d]) = own.windows(4).rfind(are_points) else { return false };
        self.attempt_condition(
            d,
            format!("{} != {} or {} != {}", all[a].name, all[c].name, all[b].name, all[d].name),
        )
    }
}
