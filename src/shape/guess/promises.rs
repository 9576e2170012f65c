//! Gives a draft what the statement promises in words: values that differ, rise, or are even.

use super::draft::Draft;
use super::variables::FieldScope;
use crate::shape::statement::{Section, formula, pattern};
use crate::shape::{Basis, Field, FieldKind};

fn is_integer(field: &Field) -> bool {
    matches!(field.kind, FieldKind::Integer { .. })
}

impl Draft<'_> {
    /// The lists and repeated values that a sentence is about.
    fn columns(&mut self, sentence: usize) -> (Vec<usize>, bool) {
        let many: Vec<bool> = self
            .sketch
            .fields()
            .iter()
            .map(|(field, is_repeated)| *is_repeated || !field.lengths.is_empty())
            .collect();
        let among = |fields: Vec<usize>| Vec::from_iter(fields.into_iter().filter(|&index| many[index]));
        let named = among(self.named_in(sentence));
        match self.text.sentences[sentence].section {
            _ if !named.is_empty() => (named, true),
            Section::Input => (among(self.described_at(sentence)), false),
            _ => (among((0..many.len()).collect()), false),
        }
    }

    fn add_property(&mut self, index: usize, word: &str) -> bool {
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
            let is_declared = named.len() < 2
                && pattern!(r"(two|three|four) (\S+ )?(distinct|different) (\S+ )?(integers|numbers)")
                    .is_match(text);
            return self.all_differ(&if is_declared { self.described_at(sentence) } else { named });
        }
        let (lists, singles): (Vec<usize>, Vec<usize>) =
            columns.iter().partition(|&&index| !all[index].lengths.is_empty());
        if !lists.is_empty() {
            let lists = if is_named && !is_declaration { &lists[..] } else { &lists[lists.len() - 1..] };
            return lists.iter().all(|&index| self.add_property(index, "distinct"));
        }
        if is_declaration
            && singles.len() > 1
            && pattern!(r"(two|three) (\S+ )?(distinct|different)").is_match(text)
        {
            return self.all_differ(&singles[..2]);
        }
        let is_pair = pattern!(r"\b(points?|pairs?|coordinates?|positions?|spots?|cells?|locations?|places?|squares?|segments?|edges?|or)\b|⟩ , ⟨\S* \)|または|点|組|座標").is_match(text);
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
        match (is_named && !is_declaration, is_pair) {
            (true, true) => together(self, &singles) || each(self, &singles),
            (true, false) => each(self, &singles) || together(self, &singles),
            (false, true) => together(self, pair) || together(self, &singles) || each(self, first),
            (false, false) => {
                each(self, &texts[..texts.len().min(1)])
                    || each(self, first)
                    || together(self, pair)
                    || together(self, &singles)
            }
        }
    }

    /// As in "n is even" and "x and z are divisible by 25".
    fn take_remainders(&mut self, sentence: usize) -> bool {
        let said = pattern!(
            r"((?:⟨[^⟩]*⟩ (?:, |and |or )*)+)(?:(?:is|are|be) )?(?:both |always |an? )*(?:(even|は偶数)|(odd|は奇数)|(non-?zero)|(?:divis\w+ by|multiples? of) ⟨([^⟩]*)⟩|は ⟨([^⟩]*)⟩ の倍数)|\b(?:(even)|(odd)) (?:positive )?(?:integer|number) (⟨[^⟩]*⟩)"
        );
        let all = self.sketch.field_list();
        let (scope, mut is_kept) = (FieldScope::before(&all, all.len()), false);
        for found in said.captures_iter(&self.text.sentences[sentence].text) {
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
            (a != c).then_some(())?;
            Some(self.attempt_condition(last, format!("{} != {} or {} != {}", a?, c?, b?, d?)))
        };
        pairs
            .captures_iter(&text.sentences[sentence].text)
            .map(take)
            .filter(|&is_kept| is_kept == Some(true))
            .count()
            > 0
    }

    pub(super) fn take_promises(&mut self) {
        let distinct = pattern!(
            r"distinct|different|unique|no two|no \S+ (\S+ )?(twice|same)|twice|more than once|at most once|exactly once|(there (is|are|will be) )?no duplicates?|^no |相異|異な|≠ (\( )?⟨\w+\[[jl]\]⟩"
        );
        let sorted = pattern!(r"(strictly )?(increasing|ascending)|non-?decreasing|sorted|昇順");
        let (permutation, doubt) = (
            pattern!(r"permutation|順列|並べ替え|並び替え"),
            pattern!(
                r"not necessarily|\b(may|can|might|could) (be|have|contain|appear|occur|serve|share|connect|repeat)|number of (distinct|different)|とは限"
            ),
        );
        for (sentence, own) in self.binding().filter(|(_, own)| !doubt.is_match(&own.text)) {
            if self.take_remainders(sentence) || self.take_unequal_pairs(sentence) {
                self.keep(sentence, pattern!(r"divis\w+|multiple of|non-?zero"));
            }
            if self.take_primes(sentence) {
                self.keep(sentence, pattern!(r"(co)?primes?|素数|互いに"));
            }
            let (columns, all) = (self.columns(sentence).0, self.sketch.field_list());
            let integers: Vec<usize> = columns.into_iter().filter(|&index| is_integer(&all[index])).collect();
            if permutation.is_match(&own.text) {
                let is_kept = |&index: &usize| {
                    self.take_permutation(index, &all[index]) || self.add_property(index, "distinct")
                };
                if integers.iter().map(is_kept).filter(|&is_kept| is_kept).count() > 0 {
                    self.keep(sentence, permutation);
                }
            }
            if let Some(found) = sorted.find(&own.text).filter(|_| !own.text.contains("non-increasing")) {
                let is_strict = pattern!("^(strictly|increasing|ascending)").is_match(found.as_str());
                if let Some(&index) = integers.iter().find(|&&index| self.add_property(index, "sorted")) {
                    let _ = is_strict && self.add_property(index, "distinct");
                    self.keep(sentence, sorted);
                }
            }
            let is_about_values = !own.text.starts_with("no ")
                || pattern!("same|twice|once|identical|equal").is_match(&own.text);
            if self.uses[sentence].is_open(distinct) && is_about_values && self.take_distinct(sentence) {
                self.keep(sentence, distinct);
            }
        }
    }

    fn take_permutation(&mut self, index: usize, field: &Field) -> bool {
        !field.lengths.is_empty()
            && self.attempt_field(index, |field| {
                (field.property, field.basis) = ("permutation".to_owned(), Basis::Statement)
            })
    }

    /// What holds of many values in every example, where the statement leaves it open.
    pub(super) fn take_habits(&mut self) {
        let says = |words: &regex_lite::Regex| {
            self.text.sentences.iter().any(|own| own.section != Section::Other && words.is_match(&own.text))
        };
        let (has_parents, has_permutation) =
            (says(pattern!(r"parent|boss|supervisor|親")), says(pattern!(r"permutation|distinct|順列")));
        for (index, field) in self
            .sketch
            .field_list()
            .iter()
            .enumerate()
            .filter(|(_, field)| is_integer(field) && field.property.is_empty())
        {
            let (amount, is_stated) = (
                self.seen.get(&field.name).map_or(0, |seen| seen.texts().len()),
                field.basis == Basis::Statement,
            );
            let (low, high) = field.ends();
            if let [length] = &field.lengths[..] {
                let is_parents = high.starts_with("index")
                    || has_parents
                        && *length == format!("{high}-1")
                        && self.attempt_field(index, |field| field.kind = FieldKind::integer(&low, "index"));
                for (sentence, _) in
                    self.binding().filter(|(_, own)| is_parents && pattern!("tree|木").is_match(&own.text))
                {
                    self.keep(sentence, pattern!("tree|木"));
                }
                let _ = is_parents
                    || amount >= 6
                        && (!is_stated || has_permutation && high == *length)
                        && self.take_permutation(index, field)
                    || amount >= 10 && !is_stated && self.add_property(index, "sorted");
            }
            if !is_stated && low.starts_with('-') && amount >= 6 {
                self.attempt_condition(index, format!("{} != 0", field.name));
            }
        }
    }
}
