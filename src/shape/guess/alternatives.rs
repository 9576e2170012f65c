//! Gives a draft the comparisons that need not all hold: `a = -1 or 1 ≤ a ≤ n`, and `x ≤ n if t = 1`.

use super::draft::Draft;
use super::stated::{RangeEnd, set_end};
use super::variables::FieldScope;
use crate::shape::statement::{constant, formula, pattern};

/// Each sign, as a shape writes it, and as it writes the opposite.
const SIGNS: [(&str, &str, &str); 6] = [
    ("≤", "<=", ">"),
    ("<", "<", ">="),
    ("≥", ">=", "<"),
    (">", ">", "<="),
    ("=", "==", "!="),
    ("≠", "!=", "=="),
];
const CHAIN: &str = r"⟨\S*⟩(?: [≤<≥>=≠] ⟨\S*⟩)+";
const TEST: &str = r"⟨\S*⟩ (?:[≤<≥>=≠] ⟨\S*⟩|is even|is odd)";

/// The comparisons of a chain in the fields' names, or their opposites.
fn comparisons(chain: &str, is_denied: bool, scope: FieldScope<'_>) -> Option<Vec<String>> {
    let words = Vec::from_iter(chain.split(' '));
    let comparison = |own: &[&str]| {
        let left = scope.render(formula(own[0])?)?;
        if own[1] == "is" {
            return Some(format!("{left} % 2 == {}", u8::from((own[2] == "odd") != is_denied)));
        }
        let (_, sign, opposite) = SIGNS.into_iter().find(|(sign, ..)| *sign == own[1])?;
        Some(format!(
            "{left} {} {}",
            if is_denied { opposite } else { sign },
            scope.render(formula(own[2])?)?
        ))
    };
    // Of `a = b = 0`, each is 0, which is known before the other is drawn.
    let last = words.last().filter(|_| words.iter().skip(1).step_by(2).all(|sign| *sign == "="));
    words.windows(3).step_by(2).map(|own| comparison(&[own[0], own[1], last.unwrap_or(&own[2])])).collect()
}

impl Draft<'_> {
    /// Adds the relations that it has dealt with to `used`.
    pub(super) fn take_alternatives(&mut self, used: &mut Vec<usize>) {
        let said = pattern!(&format!(
            r"({CHAIN}) if ({TEST})|\bif ({TEST}) , (?:then )?({CHAIN})|({CHAIN}) (?:, )?or ({CHAIN})( and ⟨| (?:, )?or ⟨)?"
        ));
        for (sentence, own) in self.binding() {
            // `a[i] ≠ a[j] if i ≠ j` compares rounds, which is for other rules.
            for found in
                said.captures_iter(&own.text).filter(|found| !pattern!(r"j[\]⟩]").is_match(&found[0]))
            {
                let group = |groups: [usize; 3]| {
                    groups.into_iter().find_map(|own| found.get(own)).map(|own| own.as_str())
                };
                let (Some(one), Some(other)) = (group([2, 3, 5]), group([1, 4, 6])) else { continue };
                let is_kept = found.get(7).is_none()
                    && self.take_either(one, found.get(5).is_none(), other, sentence).is_some();
                let is_within = |side: &String| found[0].contains(&format!("⟨{side}⟩"));
                let relations = self.text.relations.iter().enumerate();
                used.extend(
                    relations
                        .filter(|(_, own)| {
                            own.sentence == sentence && is_within(&own.left) && is_within(&own.right)
                        })
                        .map(|(number, _)| number),
                );
                self.uses[sentence].has_failed |= !is_kept;
            }
        }
    }

    /// Demands the chain `one`, or its opposite, or else the chain `other`.
    fn take_either(&mut self, one: &str, is_denied: bool, other: &str, sentence: usize) -> Option<()> {
        let all = self.sketch.field_list();
        let scope = FieldScope { index: Some("index"), ..self.scope_of(sentence, &all) };
        let terms = || one.split(' ').chain(other.split(' ')).filter_map(formula);
        let last = terms().filter_map(|own| scope.find(own)).max()?;
        let (ones, others) = (comparisons(one, is_denied, scope)?, comparisons(other, false, scope)?);
        let (name, (low, high)) = (&all[last].name, all[last].ends());
        // The range may be that of one alternative alone.
        let special =
            [&ones, &others].into_iter().flatten().find_map(|own| own.strip_prefix(&format!("{name} == ")));
        let special =
            special.filter(|own| constant(own).is_some_and(|own| own < constant(&low).unwrap_or(1)));
        let is_given = |own: &&String| {
            **own == format!("{name} <= {high}") || special.is_none() && **own == format!("{low} <= {name}")
        };
        let open = |chain: &'_ [String]| Vec::from_iter(chain.iter().filter(|own| !is_given(own)).cloned());
        let (ones, others) = (open(&ones), open(&others));
        self.attempt_field(last, |field| {
            special.inspect(|special| set_end(field, RangeEnd::Low, special, 0));
            field.conditions.extend(
                ones.iter().flat_map(|one| others.iter().map(move |other| format!("{one} or {other}"))),
            );
        })
        .then_some(())
    }
}
