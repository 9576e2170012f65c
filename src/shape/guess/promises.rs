//! Gives a draft what the statement promises in words: values that differ, rise, or are even.

use super::draft::Draft;
use super::gloss::stems;
use super::variables::{FieldScope, shifted};
use super::wording::is_denial;
use crate::shape::statement::{Section, formula, pattern};
use crate::shape::{Basis, Field, FieldKind};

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
            return (named, true);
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

    pub(super) fn add_property(&mut self, index: usize, word: &str) -> bool {
        let own = self.sketch.field_list()[index].property.clone();
        own.contains(word)
            || own == "permutation" && word == "distinct"
            || self.attempt_field(index, |field| field.property = format!("{own} {word}").trim().to_owned())
    }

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

    fn take_distinct(&mut self, sentence: usize) -> bool {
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
            return lists
                .iter()
                .chain(twins.iter().filter(|_| is_of_each))
                .all(|&index| self.add_property(index, "distinct"));
        }
        if pattern!(r"\bwithin (a|each|the same) ").is_match(text) {
            return false;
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
            !fields.is_empty() && fields.iter().all(|&index| draft.add_property(index, "distinct"))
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

    /// As in "n is even" and "x and z are divisible by 25".
    fn take_remainders(&mut self, sentence: usize) -> bool {
        let said = pattern!(
            r"((?:⟨[^⟩]*⟩ (?:, |and |or )*)+)(?:(?:will|must) )?(?:(?:is|are|be) )?(?:both |always |not |an? )*(?:(even|は偶数)|(odd|は奇数)|(non-?zero)|(?:divis\w+ by|multiples? of) ⟨([^⟩]*)⟩|は ⟨([^⟩]*)⟩ の倍数)|\b(?:(even)|(odd)) (?:positive )?(?:integer|number) (⟨[^⟩]*⟩)"
        );
        let all = self.sketch.field_list();
        let (scope, mut is_kept) = (FieldScope::before(&all, all.len()), false);
        let both = format!("{} {}", self.text.sentences[sentence].text, self.bare[sentence]);
        for found in said.captures_iter(&both) {
            let subjects = found.get(1).or(found.get(9)).map_or("", |own| own.as_str());
            let has = |groups: [usize; 2]| groups.iter().any(|&group| found.get(group).is_some());
            let test = match found.get(5).or(found.get(6)).and_then(|divisor| scope.render(divisor.as_str()))
            {
                Some(divisor) => format!("% ({divisor}) == 0").replace(
                    &format!("({divisor})"),
                    &if divisor.chars().all(char::is_alphanumeric) {
                        divisor.clone()
                    } else {
                        format!("({divisor})")
                    },
                ),
                None if has([2, 7]) => "% 2 == 0".to_owned(),
                None if has([3, 8]) => "% 2 == 1".to_owned(),
                None => "!= 0".to_owned(),
            };
            let test = if found[0].contains(" not ") { test.replace("==", "!=") } else { test };
            let fields: Vec<usize> =
                subjects.split(' ').filter_map(formula).filter_map(|own| scope.find(own)).collect();
            let tests = fields.iter().map(|&index| (index, format!("{} {test}", all[index].name)));
            let mut tests: Vec<(usize, String)> = tests.collect();
            if subjects.contains(" or ") {
                tests = Vec::from_iter(
                    tests
                        .into_iter()
                        .reduce(|one, other| (one.0.max(other.0), format!("{} or {}", one.1, other.1))),
                );
            }
            is_kept |= !tests.is_empty()
                && tests.into_iter().all(|(index, test)| self.attempt_condition(index, test));
        }
        // As in "three non-zero integers".
        if pattern!(r"non-?zero (\S+ )?(integer|number)").is_match(&self.text.sentences[sentence].text) {
            let counts = self.sketch.counts();
            for index in
                self.described_at(sentence).into_iter().filter(|&index| !counts.contains(&all[index].name))
            {
                is_kept |= self.attempt_condition(index, format!("{} != 0", all[index].name));
            }
        }
        is_kept
    }

    fn take_primes(&mut self, sentence: usize) -> bool {
        let (text, all, named) =
            (&self.text.sentences[sentence].text, self.sketch.field_list(), self.named_in(sentence));
        if let ([one, other], true) =
            (&named[..], pattern!(r"co-?prime|relatively prime|互いに素").is_match(text))
        {
            return self
                .attempt_condition(*other, format!("gcd({}, {}) == 1", all[*one].name, all[*other].name));
        }
        let is_said = pattern!(r"(is|are|be) (all |both |an? )?primes?\b|prime (number |integer )?⟨|は素数")
            .is_match(text);
        is_said
            && named
                .into_iter()
                .filter(|&index| self.attempt_condition(index, format!("{} prime", all[index].name)))
                .count()
                > 0
    }

    /// As in `(a, b) ≠ (c, d)`.
    fn take_unequal_pairs(&mut self, sentence: usize) -> bool {
        let pairs = pattern!(r"\( ⟨(\S*)⟩ , ⟨(\S*)⟩ \) ≠ \( ⟨(\S*)⟩ , ⟨(\S*)⟩ \)");
        let all = self.sketch.field_list();
        let scope = FieldScope::before(&all, all.len());
        let text = self.text;
        let take = |found: regex_lite::Captures<'_>| {
            let [a, b, c, d] = [1, 2, 3, 4].map(|group| scope.render(&found[group]));
            let last = (1..=4).filter_map(|group| scope.find(&found[group])).max()?;
            (a != c && !found[0].contains("[j]")).then_some(())?;
            Some(self.attempt_condition(last, format!("{} != {} or {} != {}", a?, c?, b?, d?)))
        };
        pairs
            .captures_iter(&text.sentences[sentence].text)
            .map(take)
            .filter(|&is_kept| is_kept == Some(true))
            .count()
            > 0
    }

    /// As in "the two points are different", of a line that has both.
    fn take_unequal_points(&mut self, sentence: usize) -> bool {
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

    /// As in "each colour is used at least once", or "each team has at least one player" where teams bound the list.
    fn take_covering(&mut self, sentence: usize, index: usize) {
        let (all, text) = (self.sketch.field_list(), &self.text.sentences[sentence].text);
        let every = pattern!(
            r"\b(each|every|all)\b.* at least (once|one)|at least one .* (of|in|for|to) (each|every)\b"
        );
        let bound = all.iter().find(|own| own.name == all[index].ends().1.trim_end_matches("-1"));
        let nouns = pattern!(r"\b(?:each|every) (\S+)")
            .captures(text)
            .map(|found| stems(&found[1]))
            .unwrap_or_default();
        let is_of_values = pattern!("(appears?|occurs?|used|present) at least once").is_match(text)
            || bound.is_some_and(|own| {
                all[index].lengths != [&*own.name] && !self.counted(own, &all).is_disjoint(&nouns)
            });
        if every.is_match(text)
            && is_of_values
            && all[index].basis == Basis::Statement
            && self.add_property(index, "covering")
        {
            self.keep(sentence, every);
        }
    }

    pub(super) fn take_promises(&mut self) {
        let distinct = pattern!(
            r"distinct|different|unique|no two|no \S+ (\S+ )?(twice|same)|twice|more than once|at most once|exactly once|at most one \S+ (on|at|in|per|with) (any|each|every|a|the same)\b|(there (is|are|will be) )?no duplicates?|^no |(never|not) (\S+ ){1,5}the (exact )?same|相異|異な|≠ (\( )?⟨\w+\[[jl]\]⟩"
        );
        let (permutation, doubt) = (
            pattern!(r"permutation|順列|並べ替え|並び替え"),
            pattern!(
                r"^let |number of (distinct|different)|, the different|(solution|answer) (\S+ ){1,2}unique"
            ),
        );
        for (sentence, own) in
            self.binding().filter(|(_, own)| !doubt.is_match(&own.text) && !is_denial(&own.text))
        {
            if self.take_remainders(sentence) || self.take_unequal_pairs(sentence) {
                self.keep(sentence, pattern!(r"divis\w+|multiple of|non-?zero|even|odd"));
            }
            let apart = pattern!(
                r"(these|two|end) ?(points|positions|cells|squares) (\S+ ){1,3}(different|distinct)|(different|distinct) (\) )?(end ?)?points|(positive|non-?zero) length( , ⟨\w⟩ ≠ ⟨\w⟩)?"
            );
            if apart.is_match(&own.text) && self.take_unequal_points(sentence) {
                self.keep(sentence, apart);
            }
            if self.take_primes(sentence) {
                self.keep(sentence, pattern!(r"(co)?primes?|素数|互いに"));
            }
            let (columns, all) = (self.columns(sentence).0, self.sketch.field_list());
            let mut integers: Vec<usize> =
                columns.into_iter().filter(|&index| all[index].is_integer()).collect();
            if integers.iter().any(|&index| !all[index].lengths.is_empty()) {
                integers.retain(|&index| !all[index].lengths.is_empty());
            }
            if permutation.is_match(&own.text)
                && !pattern!("(elements|length|size) of the permutation ⟨").is_match(&own.text)
            {
                let is_kept = |&index: &usize| {
                    self.take_permutation(index, &all[index]) || self.add_property(index, "distinct")
                };
                if integers.iter().map(is_kept).filter(|&is_kept| is_kept).count() > 0 {
                    self.keep(sentence, permutation);
                }
            }
            if let [index] = integers[..] {
                self.take_covering(sentence, index);
            }
            if self.take_sorting(sentence, &integers) {
                continue;
            }
            let is_about_values = pattern!(
                "same|twice|once|most one|identical|equal|coincide|duplicate|distinct|different|unique|≠|異な"
            )
            .is_match(&own.text);
            if self.uses[sentence].is_open(distinct) && is_about_values && self.take_distinct(sentence) {
                self.keep(sentence, distinct);
                self.keep(sentence, pattern!("at most one .*≠"));
            }
        }
    }

    pub(super) fn take_permutation(&mut self, index: usize, field: &Field) -> bool {
        !field.lengths.is_empty()
            && self.attempt_field(index, |field| {
                (field.property, field.basis) = ("permutation".to_owned(), Basis::Statement)
            })
            || field.is_assumed()
                && field.lengths.len() == 1
                && self.attempt_field(index, |field| {
                    field.kind = FieldKind::integer(0, shifted(&field.lengths[0], -1));
                    (field.property, field.basis) = ("distinct".to_owned(), Basis::Statement)
                })
    }
}
