//! Gives a draft what is said of the divisors of numbers: that they are even, odd, multiples, powers of two, not zero, or prime.

use super::draft::Draft;
use super::variables::{FieldScope, likeness};
use crate::shape::Field;
use crate::shape::statement::{constant, formula, pattern};

const QUALITY: &str =
    r"(?:even|odd|non-?zero|(?:divis\w+ by|multiples? of) ⟨[^⟩]*⟩|は[偶奇]数|は ⟨[^⟩]*⟩ の倍数)";

/// As a factor or a divisor.
fn bracketed(formula: &str) -> String {
    if pattern!(r"^\w+$").is_match(formula) { formula.to_owned() } else { format!("({formula})") }
}

/// What follows a value in the condition that it has this quality.
fn test(quality: &str, scope: FieldScope<'_>) -> Option<String> {
    Some(match quality.split(' ').find_map(formula) {
        Some(divisor) => format!("% {} == 0", bracketed(&scope.render(divisor)?)),
        None if pattern!("even|偶").is_match(quality) => "% 2 == 0".to_owned(),
        None if pattern!("odd|奇").is_match(quality) => "% 2 == 1".to_owned(),
        None => "!= 0".to_owned(),
    })
}

impl Draft<'_> {
    /// As in "n is even" and "x and z are divisible by 25".
    pub(super) fn take_remainders(&mut self, sentence: usize) -> bool {
        let said = pattern!(&format!(
            r"((?:⟨[^⟩]*⟩ (?:, |and |or )*)+)(?:(?:will|must) )?(?:(?:is|are|be) )?(?:both |always |not |an? )*({QUALITY})( (?:\S+ )?(?:integers|numbers))?|\b(even|odd) (?:positive )?(?:integer|number) (⟨[^⟩]*⟩)"
        ));
        let all = self.sketch.field_list();
        let (scope, mut is_kept) = (FieldScope::before(&all, all.len()), false);
        let both = format!("{} {}", self.text.sentences[sentence].text, self.bare[sentence]);
        // In "n odd integers", `n` only counts them.
        for found in
            said.captures_iter(&both).filter(|found| found.get(3).is_none() || found[0].contains(" are "))
        {
            let [subjects, quality] = [[1, 5], [2, 4]]
                .map(|[one, other]| found.get(one).or(found.get(other)).map_or("", |own| own.as_str()));
            let before = &both[..found.get(0).map_or(0, |own| own.start())];
            let Some(test) =
                test(quality, scope).filter(|_| !pattern!(r"\b(if|when|unless|whether) $").is_match(before))
            else {
                continue;
            };
            let test = if found[0].contains(" not ") { test.replace("==", "!=") } else { test };
            let condition = |subject: &str| {
                let text = format!("{} {test}", bracketed(&scope.render(subject)?));
                let has = |name: &str| pattern!(r"\w+").find_iter(&text).any(|word| word.as_str() == name);
                Some((all.iter().rposition(|own| has(&own.name))?, text))
            };
            let mut tests = Vec::from_iter(subjects.split(' ').filter_map(formula).filter_map(condition));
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
        is_kept | self.take_qualities(sentence, scope)
    }

    /// As in "three non-zero integers" and "all of them are even", which name no variable.
    fn take_qualities(&mut self, sentence: usize, scope: FieldScope<'_>) -> bool {
        let said = pattern!(&format!(
            r"\b(non-?zero (?:\S+ )?(?:integer|number)|(?:even|odd) (?:\S+ )?(?:integers|numbers)|both are (?:even|odd))|^(?:it is guaranteed that )?(?:all|each|every) (?:[a-z]+ ){{1,4}}(?:is|are|be) (?:an? )?({QUALITY})"
        ));
        let Some(found) = said.captures(&self.text.sentences[sentence].text) else { return false };
        let Some(test) = found.get(1).or(found.get(2)).and_then(|own| test(own.as_str(), scope)) else {
            return false;
        };
        let (counts, all) = (self.sketch.counts(), scope.all);
        let meant =
            if found.get(1).is_some() { self.described_at(sentence) } else { self.columns(sentence).0 };
        let values = meant.into_iter().filter(|&index| !counts.contains(&all[index].name));
        values.filter(|&index| self.attempt_condition(index, format!("{} {test}", all[index].name))).count()
            > 0
    }

    /// As in "n is a power of two".
    pub(super) fn take_powers(&mut self, sentence: usize) {
        let said = pattern!(r"(always )?(be )?(an? power|(integer )?powers) of (two|⟨2⟩)");
        let (text, all) = (&self.text.sentences[sentence].text, self.sketch.field_list());
        let Some(found) = said.find(text) else { return };
        let mut before = text[..found.start()].split(' ').filter_map(formula);
        let named = before
            .rfind(|own| constant(own).is_none())
            .and_then(|own| FieldScope::before(&all, all.len()).find(own));
        let meant = match &self.columns(sentence).0[..] {
            [only] if found.as_str().contains("powers") => Some(*only),
            _ => named,
        };
        if meant
            .is_some_and(|index| self.attempt_condition(index, format!("2^62 % {} == 0", all[index].name)))
        {
            self.keep_everywhere(said);
        }
    }

    pub(super) fn take_primes(&mut self, sentence: usize) -> bool {
        let (text, all, named) =
            (&self.text.sentences[sentence].text, self.sketch.field_list(), self.named_in(sentence));
        if let ([one, other], true) =
            (&named[..], pattern!(r"co-?prime|relatively prime|互いに素").is_match(text))
        {
            return self
                .attempt_condition(*other, format!("gcd({}, {}) == 1", all[*one].name, all[*other].name));
        }
        let said = pattern!(
            r"((?:⟨\S*⟩ (?:, |and )*)*)(?:(?:is|are|be) (?:all |both |an? )?primes?\b|は素数)|prime (?:number |integer )?(⟨\S*⟩)|⟩ (?:[a-z-]+ ){0,3}prime (?:numbers|integers)"
        );
        let Some(found) = said.captures(&self.bare[sentence]).or_else(|| said.captures(text)) else {
            return false;
        };
        let beside = found
            .get(1)
            .or(found.get(2))
            .map(|own| Vec::from_iter(own.as_str().split(' ').filter_map(formula)));
        let is_meant = |field: &Field| match &beside {
            Some(beside) => {
                beside.is_empty() || beside.iter().any(|own| likeness(own, field, &all).is_some())
            }
            None => !field.lengths.is_empty() && field.sentence == Some(sentence),
        };
        let primes = Vec::from_iter(named.into_iter().filter(|&index| is_meant(&all[index])));
        let is_kept = |&index: &usize| self.attempt_condition(index, format!("{} prime", all[index].name));
        primes.into_iter().filter(is_kept).count() > 0
    }
}
