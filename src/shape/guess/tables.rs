//! Gives a draft what holds of a whole table or grid: a diagonal, symmetry, a border.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::spelling::quoted_letters;
use super::wording::is_denial;
use crate::shape::statement::pattern;
use crate::shape::{Field, FieldProperty, Part};

impl Draft<'_> {
    /// It comes before the bounds, which need not hold on a diagonal.
    pub(super) fn take_squares(&mut self) {
        let symmetric = pattern!(r"symmetric\w*|⟨\w+\[i,?j\]⟩ = ⟨\w+\[j,?i\]⟩");
        let diagonal = pattern!(r"diagonal|⟨\w+\[i,?i\]⟩|\bitself|⟨i⟩ [=≠] ⟨j⟩");
        for (index, field) in self.sketch.field_list().iter().enumerate() {
            let rows = self.sketch.amount(&Field { lengths: Vec::new(), ..field.clone() });
            if !field.is_integer() || rows.is_none() || field.lengths != Vec::from_iter(rows) {
                continue;
            }
            let texts = self.seen.texts(field);
            // A few small tables can look so by chance.
            let is_telling = texts.len() >= 16 && BTreeSet::from_iter(&texts).len() > 3;
            let corner = texts
                .first()
                .filter(|own| ["0", "-1", "1"].contains(own))
                .map(|own| FieldProperty::Diagonal((*own).to_owned()));
            let is_mutual =
                is_telling || self.says(pattern!("undirected|bidirection|both direction|two-way"));
            let is_denied = self.says(pattern!("not (be )?(symmetric|the same as)|asymmetric"));
            let is_symmetric = self.affirms(symmetric).unwrap_or(is_mutual)
                && !is_denied
                && self.add_property(index, FieldProperty::Symmetric);
            if is_symmetric {
                self.keep_everywhere(symmetric);
            }
            if let Some(corner) =
                corner.filter(|_| self.affirms(diagonal).unwrap_or(is_symmetric || is_telling))
                && self.add_property(index, corner)
            {
                self.keep_everywhere(diagonal);
            }
        }
    }

    /// A grid has a border, or a grid or a string one character at both ends, if every example has that and the
    /// statement speaks of it.
    pub(super) fn take_frames(&mut self) {
        let border = pattern!(
            r"(always )?(surrounded|enclosed) by|(on|along) the (border|boundary|edge|perimeter)( of)?|\b(borders?|boundary|perimeter|outer(most)?)\b|edges of|first and (the )?last (row|column)|外周|周囲"
        );
        let ends = pattern!(
            r"((top|upper)[- ]left.*(bottom|lower)[- ]right|\( ⟨[01]⟩ , ⟨[01]⟩ \) .*\( ⟨\S*⟩ , ⟨\S*⟩ \)|⟨\w\[1(,?1)?\]⟩ (=|and|,|と) ⟨\w\[[A-Za-z,*]+\]⟩|first and (the )?last (characters?|cells?|squares?|letters?)\b).*(\b(are|be|contain|never|always)\b|‹).*"
        );
        let rows = Vec::from_iter(
            self.sketch.part_list().iter().filter_map(Part::grid_row).map(|row| row.name.clone()),
        );
        for (index, field) in self.sketch.field_list().iter().enumerate().filter(|(_, own)| own.is_text()) {
            let Some(corner) = self.seen.texts(field).first().and_then(|row| row.chars().next()) else {
                continue;
            };
            let letter = quoted_letters(&[corner].into());
            let is_walled = rows.contains(&field.name) && self.affirms(border) == Some(true);
            if is_walled && self.add_property(index, FieldProperty::Border(letter.clone())) {
                self.keep_everywhere(border);
            } else if self.binding().any(|(_, own)| ends.is_match(&own.text) && !is_denial(&own.text))
                && self.add_property(index, FieldProperty::Ends(letter))
            {
                self.keep_everywhere(ends);
            }
        }
    }
}
