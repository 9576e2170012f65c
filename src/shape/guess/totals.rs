//! Gives a draft its limits on totals.

use super::bounds::spelled;
use super::draft::Draft;
use super::stated::{RangeEnd, set_end};
use super::variables::FieldScope;
use crate::shape::statement::{constant, formula, pattern};
use crate::shape::{Basis, Part, Sketch};

/// The limit on a total that the statement does not give, where inputs would else be enormous.
const USUAL_TOTAL: i128 = 1_000_000;

impl Draft<'_> {
    /// As in "the sum of n over all test cases does not exceed 2·10^5".
    pub(super) fn take_sums(&mut self) {
        let total = pattern!(
            r"\b(?:sums?|total)\b(.*?)(?:exceeds?|at most|(?:more|greater|larger|less) than|≤|bounded by|up to|or equal to) ⟨([^⟩]*)⟩|^(.*)の(?:総和|合計|和)は (?:, )?⟨([^⟩]*)⟩"
        );
        for (sentence, own) in self.binding() {
            for found in total.captures_iter(&own.text) {
                let [what, limit] = [1, 2]
                    .map(|group| found.get(group).or(found.get(group + 2)).map_or("", |own| own.as_str()));
                let (all, what) = (
                    self.sketch.field_list(),
                    pattern!(r" (over|across|in all|for all|among) .*").replace(what, ""),
                );
                let (Some(limit), scope) = (constant(limit), FieldScope::before(&all, all.len())) else {
                    continue;
                };
                let is_length = pattern!("length|characters|letters|長さ").is_match(&what);
                let term = |own: &str| {
                    scope.render(&if is_length && scope.find(own).is_some_and(|own| all[own].is_text()) {
                        format!("|{own}|")
                    } else {
                        own.to_owned()
                    })
                };
                let mut terms: Vec<String> = what
                    .split(' ')
                    .filter_map(formula)
                    .filter_map(term)
                    .filter(|term| constant(term).is_none())
                    .collect();
                if terms.is_empty() && is_length {
                    terms.extend(
                        all.iter()
                            .filter(|field| field.is_text())
                            .map(|field| format!("len({})", field.name)),
                    );
                }
                let share = if is_length { terms.len().max(1) as i128 } else { 1 };
                for term in terms {
                    for index in (0..all.len()).filter(|&index| {
                        all[index].basis != Basis::Statement
                            && [all[index].name.clone(), format!("len({})", all[index].name)].contains(&term)
                    }) {
                        self.attempt_field(index, |field| set_end(field, RangeEnd::High, &spelled(limit), 0));
                    }
                    if self.attempt(|sketch| sketch.sums.push((term, spelled(limit / share)))) {
                        self.keep(sentence, pattern!(r"sum of|total|総和"));
                    }
                }
            }
        }
    }

    /// Where the bounds allow enormous inputs, the statement limits a total in words that were not understood.
    pub(super) fn limit_sums(&mut self) {
        let mut terms = Vec::new();
        for part in self.sketch.part_list().iter().rev() {
            let Part::Block { count, body, .. } = part else { continue };
            let mut inner = Sketch { parts: body.clone(), sums: Vec::new() };
            let own = inner.field_list();
            inner.each_count(|length| {
                let is_own = own
                    .iter()
                    .any(|field| pattern!(r"\w+").find_iter(length).any(|word| word.as_str() == field.name));
                terms.extend(
                    (!length.contains(".."))
                        .then(|| if is_own { length.clone() } else { format!("({count})*({length})") }),
                );
            });
            terms.extend(
                own.iter().filter(|field| field.is_text()).map(|field| format!("len({})", field.name)),
            );
        }
        let all = self.sketch.field_list();
        let highest = all
            .iter()
            .filter_map(|field| constant(&field.ends().1))
            .filter(|&high| high <= 5 * USUAL_TOTAL)
            .max();
        let limit = spelled(highest.unwrap_or_default().max(USUAL_TOTAL));
        for term in terms {
            let term = pattern!(r"\((\w+)\)\*\((\w+)\)").replace(&term, "$1*$2").into_owned();
            if !self.generates(&self.sketch) && self.sketch.sums.iter().all(|(own, _)| *own != term) {
                self.attempt(|sketch| {
                    // The largest input now rests on a limit that nobody gave.
                    let is_limited =
                        |name: &str| pattern!(r"\w+").find_iter(&term).any(|word| word.as_str() == name);
                    for (field, _) in sketch.fields().into_iter().filter(|(field, _)| is_limited(&field.name))
                    {
                        field.basis = Basis::Nothing;
                    }
                    sketch.sums.push((term, limit.clone()));
                });
            }
        }
    }
}
