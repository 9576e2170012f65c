//! The comparisons that sentences make: those in signs, as in `1 ≤ l < r ≤ n`, and those that follow from others.

use super::{Section, Sentence, constant, formula, pattern, variable, worded};

/// What a bound in words is about when it names no variable: some number, or some string.
pub(in crate::shape) const SOME_VALUE: &str = "?";
pub(in crate::shape) const SOME_LENGTH: &str = "|?|";
const MOST_RELATIONS: usize = 1000;
/// The distance of a relation that follows from others.
pub(in crate::shape) const IMPLIED: usize = 20;
/// That of one which says how things are numbered, and of one in words that may be about a length.
pub(in crate::shape) const NUMBERING: usize = 13;
pub(in crate::shape) const LENGTH: usize = 12;
/// That of one which only calls a variable positive.
pub(in crate::shape) const SIGNED: usize = 14;
const MOST_TERMS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::shape) enum RelationKind {
    /// The left is below the right by at least this.
    Below(i128),
    Equal,
    Unequal,
}

impl RelationKind {
    /// As a shape writes it.
    pub(in crate::shape) fn sign(self) -> &'static str {
        match self {
            Self::Below(0) => "<=",
            Self::Below(_) => "<",
            Self::Equal => "==",
            Self::Unequal => "!=",
        }
    }
}

#[derive(Clone, Debug)]
pub(in crate::shape) struct Relation {
    pub(in crate::shape) left: String,
    pub(in crate::shape) kind: RelationKind,
    pub(in crate::shape) right: String,
    pub(in crate::shape) sentence: usize,
    /// How many terms of its chain lie between the two.
    pub(in crate::shape) distance: usize,
}

pub(super) fn read(sentences: &[Sentence]) -> Vec<Relation> {
    let mut found = Vec::new();
    for (index, sentence) in sentences.iter().enumerate().filter(|(_, own)| own.section != Section::Other) {
        if found.len() < MOST_RELATIONS {
            chains(&sentence.text).iter().for_each(|chain| chain.relations(index, &mut found));
            worded::read(&sentence.text, index, &mut found);
        }
    }
    found.truncate(MOST_RELATIONS);
    let binding: Vec<&Relation> = found.iter().filter(|own| sentences[own.sentence].is_binding()).collect();
    let implied: Vec<Relation> =
        binding.iter().flat_map(|own| own.implied(&binding)).take(MOST_RELATIONS).collect();
    [found, implied].concat()
}

impl Relation {
    /// The upper bounds that follow from it: `a ≤ c` from `a*b ≤ c`, from `a ≤ min(b, c)`, and from `a ≤ b+c` if those have one.
    fn implied(&self, all: &[&Self]) -> Vec<Self> {
        let steps = match self.kind {
            RelationKind::Below(steps) => steps,
            RelationKind::Equal => 0,
            RelationKind::Unequal => return Vec::new(),
        };
        let new = |left: &str, steps, right: &str| Self {
            left: left.to_owned(),
            kind: RelationKind::Below(steps),
            right: right.to_owned(),
            distance: IMPLIED,
            ..*self
        };
        // `nk` is most likely a product.
        let product = pattern!("^([a-zA-Z])([a-zA-Z])$").replace(&self.left, "$1*$2");
        let members = product
            .split(['+', '*'])
            .filter(|own| *own != self.left && is_subject(own) && !self.left.contains(['-', '/']));
        let mut found: Vec<Self> = members.map(|member| new(member, steps, &self.right)).collect();
        if !is_subject(&self.left) {
            return found;
        }
        let least = pattern!(r"^min\(([^,()]*),");
        let last = pattern!(r"^min\(.*,([^,()]*)\)$")
            .captures(&self.right)
            .into_iter()
            .chain(least.captures(&self.right));
        found.extend(last.filter_map(|own| own.get(1)).map(|member| new(&self.left, steps, member.as_str())));
        found.extend(largest(&self.right, all).map(|limit| new(&self.left, steps, &limit.to_string())));
        for next in all
            .iter()
            .filter(|next| next.left == self.right && next.distance < IMPLIED && is_subject(&self.right))
        {
            if let RelationKind::Below(more) = next.kind {
                found.push(new(&self.left, steps + more, &next.right));
            }
        }
        found
    }
}

/// The most that a formula can be by the constant bounds among `all`, if it only grows with its variables or subtracts them.
fn largest(formula: &str, all: &[&Relation]) -> Option<i128> {
    let is_plain = !is_subject(formula) && !pattern!(r"[-/]\(|/[a-zA-Z]|-\w+[*^]|\|").is_match(formula);
    let names = pattern!(r"(-?)\b([a-zA-Z]\w*(?:\[\w*\])?)");
    (is_plain && names.is_match(formula)).then_some(())?;
    constant(&names.replace_all(formula, |found: &regex_lite::Captures<'_>| {
        let limits =
            all.iter().filter(|own| own.left == found[2] && matches!(own.kind, RelationKind::Below(_)));
        match limits.filter_map(|own| constant(&own.right)).max() {
            _ if !found[1].is_empty() => "-0".to_owned(),
            Some(limit) => limit.to_string(),
            None => found[0].to_owned(),
        }
    }))
}

/// Terms with a sign between each two. A term is a list, as `a, b` is in `1 ≤ a, b ≤ n`.
#[derive(Default)]
struct Chain<'a> {
    terms: Vec<Vec<&'a str>>,
    signs: Vec<&'a str>,
}

pub(super) fn is_subject(formula: &str) -> bool {
    formula == "…"
        || variable(formula.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(formula))
            .is_some()
}

/// The subjects at the end of a list, or else its last formula.
fn last_term<'a>(list: &[&'a str]) -> Vec<&'a str> {
    list[list.len() - list.iter().rev().take_while(|formula| is_subject(formula)).count().max(1)..].to_vec()
}

fn chains(text: &str) -> Vec<Chain<'_>> {
    const LIST: &str = r"(?:⟨[^⟩]*⟩|…)(?: (?:, )?… (?:, )?⟨[^⟩]*⟩| , ⟨[^⟩]*⟩)*";
    let mut found = Vec::new();
    for run in pattern!(&format!("{LIST}(?: [≤<≥>≠=] {LIST})+")).find_iter(text) {
        // What is left of `√n`, or of `a + … + z`, is no term.
        let is_cut = |edge: Option<char>| edge.is_some_and(|mark| "¿+*/^-_!%".contains(mark));
        let (before, after) = (text[..run.start()].trim_end(), text[run.end()..].trim_start());
        let is_sign = |word: &&str| "≤<≥>≠=".contains(*word);
        let words: Vec<&str> = run.as_str().split(' ').filter(|word| *word != ",").collect();
        let mut signs = words.iter().copied().filter(is_sign);
        let mut lists: Vec<Vec<&str>> = words
            .split(is_sign)
            .map(|list| list.iter().map(|word| formula(word).unwrap_or(word)).collect())
            .collect();
        let last = lists.len() - 1;
        if is_cut(before.chars().last()) {
            lists[0][0] = "¿";
        }
        if is_cut(after.chars().next().filter(|&mark| mark != '-')) {
            lists[last].last_mut().into_iter().for_each(|formula| *formula = "¿");
        }
        let mut chain = Chain { terms: vec![last_term(&lists[0])], signs: Vec::new() };
        for (index, list) in lists.iter().enumerate().skip(1) {
            chain.signs.extend(signs.next());
            let is_known = |formula: &&str| {
                let element = pattern!(r"i[-+]1").replace(formula, "i");
                chain.terms.iter().any(|term| term.contains(&&*element))
            };
            let turns = signs
                .clone()
                .next()
                .zip(chain.signs.last())
                .is_some_and(|(next, own)| "≤<".contains(next) != "≤<".contains(own));
            let are_unlike = chain.signs.last() == Some(&"≠") && signs.clone().next() == Some("≠");
            let is_shared = list.iter().all(|formula| is_subject(formula))
                && !list.iter().any(is_known)
                && !turns
                && (index >= last || !are_unlike)
                && list
                    .iter()
                    .all(|formula| formula.starts_with('|') == list[0].starts_with('|') || index == 1)
                && (index < last || chain.terms.len() == 1 && !is_subject(chain.terms[0][0]));
            if is_shared || list.len() == 1 {
                chain.terms.push(list.clone());
            } else {
                chain.terms.push(vec![list[0]]);
                found.push(std::mem::replace(
                    &mut chain,
                    Chain { terms: vec![last_term(&list[1..])], signs: Vec::new() },
                ));
            }
        }
        found.push(chain);
    }
    found.retain(|chain| {
        chain.terms.len() <= MOST_TERMS && chain.terms.iter().all(|term| term.len() <= MOST_TERMS)
    });
    found
}

impl Chain<'_> {
    fn relations(&self, sentence: usize, found: &mut Vec<Relation>) {
        // In `0 < a[1] < … < a[n] < m`, each element is meant.
        let is_elided = self.terms.iter().any(|term| term.contains(&"…"));
        // In `f[n] < … < f[1]`, the elements come backwards.
        let mut indices = self
            .terms
            .iter()
            .flatten()
            .filter_map(|own| variable(own))
            .map(|(_, index)| index)
            .filter(|own| !own.is_empty());
        let is_backwards = indices.next_back().is_some_and(|last| last == "1" || last == "0");
        for (pair, _) in self.terms.windows(2).zip(&self.signs).filter(|(_, sign)| is_elided && **sign == "=")
        {
            let [left, right] = [0, 1].map(|side| pair[side][0].to_owned());
            found.push(Relation { left, kind: RelationKind::Equal, right, sentence, distance: 0 });
        }
        // In `y[s] < y[1] < … < y[n] < y[f]`, the ends are no elements.
        let is_outer = |formula: &str| {
            let is_it = |place: usize| self.terms[place] == [formula];
            let index = |place: usize| variable(self.terms[place][0]).map_or("", |(_, index)| index);
            let last = self.terms.len() - 1;
            last > 1
                && pattern!(r"\[([a-hp-z]|[a-z]{3,})\]$").is_match(formula)
                && (is_it(0) && ["0", "1"].contains(&index(1))
                    || is_it(last) && self.terms[last - 1] != ["…"] && !index(last - 1).contains(index(last)))
        };
        let (mut terms, mut signs): (Vec<Vec<String>>, Vec<&str>) = Default::default();
        for (term, sign) in self.terms.iter().zip([&"≤"].into_iter().chain(&self.signs)) {
            let sign = if is_elided && *sign == "=" && self.signs.iter().any(|own| "≤<".contains(own)) {
                "≤"
            } else {
                sign
            };
            let general = |formula: &&str| match variable(formula) {
                Some((name, index)) if is_elided && !index.is_empty() && !is_outer(formula) => {
                    format!("{name}[i]")
                }
                _ => (*formula).to_owned(),
            };
            let mut term: Vec<String> = term.iter().filter(|formula| **formula != "…").map(general).collect();
            term.dedup();
            if terms.last() == Some(&term) && term.len() == 1 && "≤<≥>".contains(sign) {
                let (mut left, mut right) = (term[0].clone(), term[0].replace("[i]", "[i+1]"));
                if "≥>".contains(sign) != is_backwards {
                    std::mem::swap(&mut left, &mut right);
                }
                let kind = RelationKind::Below("<>".contains(sign).into());
                found.push(Relation { left, kind, right, sentence, distance: 0 });
            } else if !term.is_empty() {
                terms.push(term);
                signs.push(sign);
            }
        }
        for (first, last) in (0..terms.len()).flat_map(|last| (0..last).map(move |first| (first, last))) {
            let between = &signs[first + 1..=last];
            let all = |own: &str| between.iter().all(|sign| own.contains(sign));
            let steps = between.iter().filter(|sign| "<>".contains(**sign)).count() as i128;
            let (kind, left, right) = match between {
                _ if all("=") => (RelationKind::Equal, first, last),
                ["≠"] => (RelationKind::Unequal, first, last),
                _ if all("≤<=") => (RelationKind::Below(steps), first, last),
                _ if all("≥>=") => (RelationKind::Below(steps), last, first),
                // In `1 ≤ u ≠ v ≤ n`, the bounds are those of both.
                [.., "≤" | "<"] | ["≤" | "<", ..] if all("≤<≠") && between.len() == 2 => {
                    (RelationKind::Below(steps), first, last)
                }
                _ => continue,
            };
            for (left, right) in
                terms[left].iter().flat_map(|one| terms[right].iter().map(move |other| (one, other)))
            {
                found.push(Relation {
                    left: left.clone(),
                    kind,
                    right: right.clone(),
                    sentence,
                    distance: last - first - 1,
                });
            }
        }
    }
}
