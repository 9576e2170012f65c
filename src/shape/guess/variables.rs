//! Which field a statement's variable stands for, and its formulas in the fields' names.

use std::collections::HashMap;

use super::outline::UNTOLD;
use super::spelling::spelled;
use crate::shape::statement::{constant, pattern, variable};
use crate::shape::{Field, FieldKind, Part, Sketch};

/// Words that a shape or a Rust program has a use for.
const RESERVED: &str = "and or index round size previous with route descending len letters let min max gcd prime sum tests repeat choice grid tree graph string float sorted distinct \
    where digits once places from unread as do fn if in for mod mut pub ref use box dyn loop move type else impl self true";

/// `a[j]` and `a[i,j]` are `a[i]`.
fn general(formula: &str) -> String {
    pattern!(r"\[[ijkl,*]+\]").replace_all(formula, "[i]").replace('_', "")
}

/// A variable in a formula, with any index.
pub(super) fn any_variable() -> &'static regex_lite::Regex {
    pattern!(r"[A-Za-z]\w*(\[[^\]]*\])?")
}

/// How well `subject` names `field`, where 0 is exactly. `x[i]` also names `x`, and `x[1]`, unless a field is `x[i]`.
pub(super) fn likeness(subject: &str, field: &Field, all: &[Field]) -> Option<u8> {
    let initial = |formula: &str| formula.bytes().next().map(|first| first.to_ascii_lowercase());
    if initial(subject) != initial(&field.variable) {
        return None;
    }
    let subject = general(subject);
    let own = general(&field.variable);
    // A signature has `max_sum` for `maxSum`.
    if subject == own || own.len() > 4 && subject.eq_ignore_ascii_case(&own) {
        return Some(0);
    }
    let ((name, index), (own, own_index)) = (variable(&subject)?, variable(&own)?);
    let is_letter = |own: &str| {
        pattern!("^[a-z]{1,2}$").is_match(own)
            && all
                .iter()
                .all(|other| other.variable != own || other.variable.len() == 1 && index.contains(','))
    };
    let is_general = index.is_empty()
        || index == "i"
        || own_index == "i" && index.split(',').all(is_letter)
        || index.contains(',') && index.ends_with(own_index) && !own_index.is_empty();
    let has_name = |other: &Field| variable(&other.variable).is_some_and(|(other, _)| other == name);
    match name == own {
        _ if !is_general || all.iter().any(|other| general(&other.variable) == subject) => None,
        true => Some(1),
        false => (name.eq_ignore_ascii_case(own) && !all.iter().any(has_name)).then_some(2),
    }
}

/// The fields, and the one that a formula is written for. It can use only those before that one.
#[derive(Clone, Copy)]
pub(super) struct FieldScope<'a> {
    pub(super) all: &'a [Field],
    pub(super) at: usize,
    /// What the index `i` is, if it can be used.
    pub(super) index: Option<&'a str>,
}

impl<'a> FieldScope<'a> {
    pub(super) fn before(all: &'a [Field], at: usize) -> Self {
        Self { all, at, index: None }
    }

    pub(super) fn find(self, subject: &str) -> Option<usize> {
        let index = |field: &'a Field| variable(&field.variable).map(|(_, index)| index);
        let rank = |earlier: usize| {
            let is_unlike = self.all.get(self.at).and_then(index) != index(&self.all[earlier]);
            Some((
                likeness(subject, &self.all[earlier], self.all)?,
                is_unlike && subject.ends_with(']'),
                std::cmp::Reverse(earlier),
            ))
        };
        (0..self.at).filter_map(rank).min().map(|(_, _, earlier)| earlier.0)
    }

    fn name(self, word: &str) -> Option<String> {
        if let Some(inner) = word.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
            let measured = self
                .find(inner)
                .map(|own| &self.all[own])
                .filter(|own| own.is_text() || !own.lengths.is_empty() && !inner.ends_with(']'));
            return measured.map(|own| format!("len({})", own.name)).or_else(|| {
                let is_natural =
                    self.find(inner).is_some_and(|own| constant(&self.all[own].ends().0) >= Some(0));
                self.render(inner).map(|own| if is_natural { own } else { format!("max({own}, -({own}))") })
            });
        }
        let letters = || {
            word.chars()
                .map(|letter| self.find(&letter.to_string()).map(|own| &*self.all[own].name))
                .collect::<Option<Vec<_>>>()
        };
        match self.find(word) {
            // As in "no longer than `s`".
            Some(own) if self.all[own].is_text() && self.all.get(self.at).is_some_and(Field::is_text) => {
                Some(format!("len({})", self.all[own].name))
            }
            Some(own) => Some(self.all[own].name.clone()),
            None if ["min", "max", "gcd"].contains(&word) => Some(word.to_owned()),
            None if word == "i" => self.index.map(str::to_owned),
            None => match self.all[..self.at].iter().find(|own| own.length_variable == word) {
                Some(string) => Some(format!("len({})", string.name)),
                None => letters().map(|names| names.join("*")),
            },
        }
    }

    /// `formula` in the fields' names, or its value if it is constant.
    pub(super) fn render(self, formula: &str) -> Option<String> {
        if let Some(value) = constant(formula) {
            return [spelled(value), formula.to_owned()].into_iter().min_by_key(|text| text.len().max(7));
        }
        let mut is_whole = !formula.is_empty() && !formula.contains(['?', '¿']);
        let text = pattern!(r"(\d?)(\|[^|]+\||[A-Za-z]\w*(?:\[[^\]]*\])?)").replace_all(
            formula,
            |found: &regex_lite::Captures<'_>| {
                let name = self.name(&found[2]);
                is_whole &= name.is_some();
                format!(
                    "{}{}{}",
                    &found[1],
                    if found[1].is_empty() { "" } else { "*" },
                    name.unwrap_or_default()
                )
            },
        );
        let text = text.into_owned();
        is_whole.then_some(text)
    }

    /// A count, in which `k[1]` or `ki` is the `k` of whichever round it is, and `i` is that round.
    pub(super) fn count(self, formula: &str) -> Option<String> {
        self.render(formula)
            .or_else(|| self.render(&pattern!(r"\[[^\]]*\]|\Bi\b").replace_all(formula, "[i]")))
            .or_else(|| Self { index: Some("index"), ..self }.render(formula))
    }
}

/// `formula` plus `steps`, without a needless `-1+1`.
pub(super) fn shifted(formula: &str, steps: i128) -> String {
    let split = pattern!(r"^(.*[\w)])([-+]\d+)$").captures(formula);
    let (stem, own) =
        split.as_ref().map_or((formula, 0), |found| (&found[1], found[2].parse().unwrap_or(0i128)));
    match (constant(formula), own.saturating_add(steps)) {
        _ if steps == 0 => formula.to_owned(),
        (Some(value), _) => spelled(value + steps),
        (None, 0) => stem.to_owned(),
        (None, steps) => format!("{stem}{steps:+}"),
    }
}

/// A name for each of `fields`: its variable's if it has one, and else one that is usual for its kind.
pub(super) fn names(fields: &[Field]) -> Vec<String> {
    let short = |field: &Field| {
        general(&field.variable)
            .replace("[i]", "")
            .replace(|letter: char| !letter.is_ascii_alphanumeric(), "")
    };
    let mut names: Vec<String> = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        let mut name = short(field).to_lowercase();
        if name.is_empty() || field.variable.starts_with('|') {
            name = format!("_{index}");
        } else if RESERVED.split_whitespace().any(|word| word == name) {
            name.push('_');
        }
        let mut numbered = [name.clone()].into_iter().chain((2..).map(|number| {
            format!("{name}{}{number}", if name.ends_with(char::is_numeric) { "_" } else { "" })
        }));
        names.extend(numbered.find(|name| !names.contains(name)));
    }
    names
}

/// A count in the names of the fields before `at`. It may be in the wrong case, though a later field has that variable.
fn counted(count: &str, all: &[Field], at: usize) -> Option<String> {
    FieldScope::before(all, at).count(count).or_else(|| FieldScope::before(&all[..at], at).count(count))
}

/// Gives an outline its names, and puts its counts in them. None if a count is no earlier value.
pub(super) fn named(mut outline: Sketch) -> Option<Sketch> {
    let names = names(&outline.field_list());
    outline.fields().into_iter().zip(names).for_each(|((field, _), name)| field.name = name);
    let (all, mut at, mut is_whole) = (outline.field_list(), 0, true);
    outline.visit(&mut |part| {
        let mut put = |count: &mut String, at| match counted(count, &all, at) {
            _ if count == UNTOLD || count.contains("..") => {}
            // The number of tests may have no name.
            None if count.is_empty() && at == 1 => count.clone_from(&all[0].name),
            None => is_whole = false,
            Some(own) => *count = own,
        };
        match part {
            Part::Block { count, .. } => put(count, at),
            Part::Line(fields) => {
                for field in fields.iter_mut().filter(|field| !field.name.is_empty()) {
                    field.lengths.iter_mut().for_each(|length| put(length, at));
                    if let FieldKind::Text { length, .. } = &mut field.kind {
                        put(length, at);
                    }
                    at += 1;
                }
            }
            Part::Let(_) => at += 1,
            _ => {}
        }
    });
    is_whole.then_some(outline)
}

/// Gives each field that has a variable its name.
pub(super) fn rename(sketch: &mut Sketch) {
    let fields = sketch.field_list();
    let renames: HashMap<String, String> =
        fields.iter().map(|field| field.name.clone()).zip(names(&fields)).collect();
    sketch.rename(&renames);
}
