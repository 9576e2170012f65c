//! Gives a draft the order that the statement promises in words.

use super::draft::Draft;
use super::wording::is_denial;
use crate::shape::FieldProperty::{Descending, Distinct, Sorted};
use crate::shape::statement::pattern;

fn is_strict(order: &str) -> bool {
    pattern!(r"(^| )((in|de)creasing|strictly)").is_match(order)
}

impl Draft<'_> {
    /// Sorts one of the fields `columns`, if the sentence says so. Says whether its order is by something that the
    /// input lacks, so that it promises nothing at all.
    pub(super) fn take_sorting(&mut self, sentence: usize, columns: &[usize]) -> bool {
        let (all, text) = (self.sketch.field_list(), &self.text.sentences[sentence].text);
        let sorted = pattern!(r"(strictly |non-?)?((in|de)creasing|(a|de)scending)|sorted|昇順|降順");
        let key =
            pattern!(r"(?:ordered by|in order of) (?:their |the )?([a-z]{3})|(chronological)").captures(text);
        let is_given = key.as_ref().map(|key| {
            let noun = key.get(1).map_or("time|day|year|second|minute|moment", |noun| noun.as_str());
            let described = columns.iter().filter_map(|&index| all[index].sentence).min().unwrap_or(sentence);
            let described = &self.text.sentences[described.min(sentence)..sentence.max(described + 1)];
            described.iter().any(|own| noun.split('|').any(|noun| own.text.contains(&format!(" {noun}"))))
        });
        if is_given == Some(false) && !sorted.is_match(text) && !text.contains('⟨') {
            self.keep_whole(sentence);
            return true;
        }
        if sorted.is_match(text) || is_given == Some(true) {
            let is_falling =
                pattern!(r"(^| )(decreasing|descending|non-?(increasing|ascending))|降順").is_match(text);
            let order = if is_falling { Descending } else { Sorted };
            let is_ordered = |&index: &usize| {
                all[index].properties.iter().any(|own| matches!(own, Sorted | Descending))
                    || all[index].conditions.iter().any(|own| own.contains("previous"))
            };
            if columns.iter().any(is_ordered)
                || columns.is_empty() && self.take_ordered_line(sentence, is_falling)
            {
                self.keep(sentence, sorted);
            } else {
                let is_plural = pattern!(r"\b(both|lines|lists|sequences|arrays)\b").is_match(text);
                let is_list =
                    |&own: &usize| all[own].lengths.len() == 1 && all[own].sentence <= Some(sentence);
                let lists = Vec::from_iter((0..all.len()).filter(|own| is_plural && is_list(own)));
                for &index in if lists.len() > 1 { &lists } else { columns } {
                    if self.add_property(index, order.clone()) {
                        let _ = is_strict(text) && self.add_property(index, Distinct);
                        self.keep(sentence, sorted);
                        if lists.len() < 2 {
                            break;
                        }
                    }
                }
            }
        }
        false
    }

    /// As in "four integers in increasing order".
    fn take_ordered_line(&mut self, sentence: usize, is_falling: bool) -> bool {
        let (all, line) = (self.sketch.field_list(), self.described_at(sentence));
        let is_strict = is_strict(&self.text.sentences[sentence].text);
        let sign = format!("{}{}", if is_falling { '>' } else { '<' }, if is_strict { "" } else { "=" });
        let order = Vec::from_iter(
            line.windows(2).map(|pair| format!("{} {sign} {}", all[pair[0]].name, all[pair[1]].name)),
        );
        line.len() > 1 && self.attempt_condition(line[line.len() - 1], order.join(" and "))
    }

    /// As in "the intervals are in order, and do not overlap".
    pub(super) fn take_intervals(&mut self) {
        let apart = pattern!(r"(no two (\S+ ){1,3})?(overlap\w*|disjoint|intersect\b)");
        let is_in_order = self.binding().any(|(_, own)| {
            pattern!(r"\b(order|sorted|left to right)\b").is_match(&own.text)
                && !pattern!("(any|arbitrary) order").is_match(&own.text)
        });
        for (sentence, _) in self
            .binding()
            .filter(|(_, own)| is_in_order && apart.is_match(&own.text) && !is_denial(&own.text))
        {
            let (all, columns) = (self.sketch.field_list(), self.columns(sentence).0);
            let Some(&[start, end]) = columns.windows(2).find(|pair| all[pair[1]].begins_at(&all[pair[0]]))
            else {
                continue;
            };
            let is_kept = all[end].conditions.iter().any(|own| own.contains("previous"))
                || [">", ">="].iter().any(|sign| {
                    self.attempt_condition(
                        end,
                        format!("{} {sign} previous({})", all[start].name, all[end].name),
                    )
                });
            if is_kept {
                self.keep(sentence, apart);
            }
        }
    }
}
