//! Gives a draft the promises that values differ: within a list, down a column, or on one line.

use super::draft::Draft;
use super::gloss::stems;
use super::variables::{FieldScope, shifted};
use super::wording::{is_denial, is_task};
use crate::shape::statement::{Section, pattern};
use crate::shape::{Basis, Field, FieldProperty};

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
            let is_declared =
                pattern!(r"(two|three|four) (\S+ )?(distinct|different) (\S+ )?(integers|numbers)")
                    .is_match(text);
            let own = self.described_at(sentence);
            let is_declared = is_declared && (named.len() < 2 || own.iter().all(|own| named.contains(own)));
            return self.all_differ(&if is_declared { own } else { named });
        }
        let (lists, singles): (Vec<usize>, Vec<usize>) =
            columns.iter().partition(|&&index| !all[index].lengths.is_empty());
        // Only neighbours may have to differ.
        if !lists.is_empty() && pattern!(r"^no two (adjacent|consecutive|neighbou?ring) ").is_match(text) {
            return false;
        }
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
                && (!is_named
                    || pattern!(r"\ball (the )?([a-z]+s (in|of) ⟨\w⟩|⟨\w\[i,?j\]⟩ are)").is_match(text))
                && !is_declaration
                && !pattern!(
                    r"\b(each|every|these|row|line|list|within|for all|one)\b|no (two )?\S+ (\S+ )?in an?\b"
                )
                .is_match(text);
            if is_of_table && self.attempt_condition(lists[0], format!("distinct({})", all[lists[0]].name)) {
                return true;
            }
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
        if let Some(found) =
            pattern!(r"(?:(two|⟨2⟩|pair of)|three|⟨3⟩) (\S+ )?(distinct|different)").captures(text)
            && is_declaration
            && singles.len() > 1
        {
            return self
                .all_differ(&singles[..singles.len().min(if found.get(1).is_some() { 2 } else { 3 })]);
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
        // In "no two share a row or a column", each differs by itself.
        let is_pair = is_pair && !pattern!(r"^no two .*\b(same|share)\b.* or ").is_match(text);
        let is_pair = is_pair
            && (singles.len() == 2 && text.contains(" pair")
                || is_named && !is_declaration
                || pair.len() < 2
                || is_alike(&all[pair[0]], &all[pair[1]]));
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
                // No shape keeps the starts apart from the ends.
                if text.contains("endpoints") {
                    each(self, pair);
                    return false;
                }
                each(self, &Vec::from_iter(meant.copied()))
                    || each(self, first)
                    || together(self, pair)
                    || together(self, &singles)
            }
        }
    }

    /// Where a sentence that has made some values distinct speaks of several lists or blocks alike, such as "no two
    /// trees, old or young, stand at one spot", their values differ from each other's too.
    pub(super) fn part_columns(&mut self, sentence: usize) {
        let (all, said) = (self.sketch.field_list(), stems(&self.bare[sentence]));
        let key = |(index, field): (usize, &Field)| {
            let pair = index.checked_sub(1).filter(|&own| {
                field.conditions.contains(&format!("distinct({}, {})", all[own].name, field.name))
            });
            pair.or(field.properties.contains(&FieldProperty::Distinct).then_some(index))
                .map(|first| &all[first..=index])
        };
        let described = &all[..self.scope_of(sentence, &all).at];
        let Some(model) = described.iter().enumerate().rev().find_map(key) else { return };
        let is_alike = |own: &[Field]| {
            own.iter().zip(model).all(|(one, other)| {
                one.kind == other.kind && one.basis == Basis::Statement && one.sentence == own[0].sentence
            })
        };
        let is_named = |own: &[Field]| {
            self.sketch.amount(&own[0]).is_some_and(|count| self.counts_any(&count, &said, &all))
        };
        let is_of_all = pattern!(r"\b(combined|together|in the input|in total)\b|^[^⟨]*\bof all [^⟨]*$")
            .is_match(&self.bare[sentence]);
        let mut keys = Vec::from_iter(
            (0..)
                .zip(described.windows(model.len()))
                .filter(|(_, own)| is_alike(own) && (is_of_all || is_named(own))),
        );
        keys.dedup_by_key(|(_, own)| own[0].sentence);
        let is_each_by_itself = pattern!(r"\b(each|neither|respectively)\b").is_match(&self.bare[sentence])
            || self.binding().any(|(_, own)| is_denial(&own.text) && own.text.contains(" same "));
        if keys.len() < 2 || is_each_by_itself {
            return;
        }
        let tuple = |own: &[Field]| match own {
            [only] => only.name.clone(),
            _ => format!("({}, {})", own[0].name, own[1].name),
        };
        for (place, &(first, own)) in keys.iter().enumerate() {
            let last = first + own.len() - 1;
            let is_distinct = self.sketch.amount(&own[0]).is_none()
                || if first == last {
                    self.add_property(last, FieldProperty::Distinct)
                } else {
                    self.attempt_condition(last, format!("distinct{}", tuple(own)))
                };
            let differs = |&(_, earlier): &(usize, &[Field])| {
                let each = Vec::from_iter(
                    own.iter().zip(earlier).map(|(one, other)| format!("{} != {}", one.name, other.name)),
                );
                self.attempt_condition(last, format!("{} not in {}", tuple(own), tuple(earlier)))
                    || self.attempt_condition(last, each.join(" or "))
            };
            let _ = is_distinct && keys[..place].iter().all(differs);
        }
    }

    /// As in "no two towers have the same height", where the story says so and it is clear which values it means.
    pub(super) fn take_distinct_in_story(&mut self) {
        let said = pattern!(
            r"\bno two (\S+ ){1,9}(same|equal|identical)\b|\b(are|have|has an?) (all |pairwise )*(distinct|unique)\b|\b(are all|all have|are pairwise) different"
        );
        let is_local = pattern!(
            r"\b(adjacent|consecutive|neighbou?r\w*|row|column|(distinct|different|unique) (digits|letters)|should|will|may|can|where|called|when)\b"
        );
        for (sentence, own) in self.text.sentences.iter().enumerate() {
            if own.section != Section::Story
                || !said.is_match(&own.text)
                || is_task(own)
                || is_local.is_match(&own.text)
            {
                continue;
            }
            let (all, (mut columns, is_named)) = (self.sketch.field_list(), self.columns(sentence));
            // The things that it speaks of are those that the values' count counts.
            let is_of_them = |&index: &usize| {
                self.sketch
                    .amount(&all[index])
                    .is_some_and(|count| self.counts_any(&count, &stems(&own.text), &all))
            };
            columns.retain(|index| is_named || is_of_them(index));
            let is_kept = match columns[..] {
                [only] => self.add_property(only, FieldProperty::Distinct),
                [_, _, ..] => is_named && self.take_distinct(sentence),
                [] => false,
            };
            if is_kept {
                self.keep(sentence, said);
            }
        }
    }

    /// As in "nobody is their own friend", of values that each of `n` things has, and that name one of those.
    pub(super) fn take_others(&mut self, sentence: usize, columns: &[usize]) -> bool {
        let all = self.sketch.field_list();
        let is_of_rounds = |&index: &usize| {
            let (field, high) = (&all[index], all[index].ends().1);
            let rounds = self.sketch.amount(&Field { lengths: Vec::new(), ..field.clone() });
            let number = if rounds.is_some() { "round" } else { "index" };
            (rounds.or(self.sketch.amount(field))? == high.trim_end_matches("-1")).then(|| {
                (index, format!("{} != {}", field.name, shifted(number, -i128::from(high.ends_with("-1")))))
            })
        };
        let said = pattern!(r"\b(no|nobody|never|not)\b.*\b(own|(it|them|him|her)sel(f|ves))\b");
        let mut found = Vec::from_iter(columns.iter().filter_map(is_of_rounds));
        let is_kept = found.len() == 1
            && said.is_match(&self.text.sentences[sentence].text)
            && found.pop().is_some_and(|(index, condition)| self.attempt_condition(index, condition));
        if is_kept {
            self.keep(sentence, said);
        }
        is_kept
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

    /// As in "no point is the origin".
    pub(super) fn take_origin(&mut self, sentence: usize, columns: &[usize]) {
        let (all, said) =
            (self.sketch.field_list(), pattern!(r"\b(no|none|not|never)\b.* (origin|\( ⟨0⟩ , ⟨0⟩ \))"));
        if let [x, y, ..] = columns[..]
            && self.uses[sentence].is_open(said)
            && !pattern!("through|line|segment|inside").is_match(&self.text.sentences[sentence].text)
            && self.attempt_condition(y, format!("{} != 0 or {} != 0", all[x].name, all[y].name))
        {
            self.keep(sentence, said);
        }
    }

    /// As in "the two chips stand on different squares", of points that each come once.
    pub(super) fn take_single_points(&mut self, sentence: usize) {
        let said = pattern!(
            r"\b(in|at|on) (two )?(different|distinct) (squares|cells|points|positions|places)|(points|positions|cells|coordinates|field) (of the \S+ )?(are (all |pairwise )?(different|distinct)|(do not|don't|does not|doesn't) coincide)"
        );
        let all = self.sketch.field_list();
        let is_point = |&(_, pair): &(usize, &[Field])| {
            let is_of =
                |[one, other]: [&str; 2]| pair[0].variable.replacen(one, other, 1) == pair[1].variable;
            pair[0].is_integer()
                && !pair[0].variable.is_empty()
                && [["x", "y"], ["r", "c"]].into_iter().any(is_of)
        };
        let points = Vec::from_iter(all.windows(2).enumerate().filter(is_point));
        let are_single =
            points.len() > 1 && points.iter().all(|(_, own)| self.sketch.amount(&own[0]).is_none());
        let is_choice = pattern!(r"\b(may|can|might) (be|stand|lie)\b|\bor\b")
            .is_match(&self.text.sentences[sentence].text);
        if !are_single
            || is_choice
            || !self.uses[sentence].is_open(said)
            || !self.columns(sentence).0.is_empty()
        {
            return;
        }
        let mut pairs =
            (0..points.len()).flat_map(|later| points[..later].iter().map(move |one| (one.1, later)));
        if pairs.all(|(one, later)| {
            let (index, other) = points[later];
            let condition =
                format!("{} != {} or {} != {}", one[0].name, other[0].name, one[1].name, other[1].name);
            self.attempt_condition(index + 1, condition)
        }) {
            self.keep(sentence, said);
        }
    }

    /// Demands that one coordinate of two points on a line compares by `sign`: `!=` for different points, and `==` for
    /// the ends of a segment along an axis.
    pub(super) fn take_points(&mut self, sentence: usize, sign: &str) -> bool {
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
        let is_there = |own: &String| own.contains(" or ") && own.contains(sign);
        all[d].conditions.iter().any(is_there)
            || self.attempt_condition(
                d,
                format!("{} {sign} {} or {} {sign} {}", all[a].name, all[c].name, all[b].name, all[d].name),
            )
    }
}
