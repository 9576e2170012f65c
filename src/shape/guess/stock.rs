//! Gives a draft the queries that depend on earlier ones: what one kind removes, another must have added.

mod kinds;
mod promises;

use self::kinds::{Effect, Kind, kinds_of};
use self::promises::{Demand, StatePromise, parts, promises};
use super::draft::Draft;
use crate::shape::statement::pattern;
use crate::shape::{Field, Part};

/// Each sentence that promises something of the stock, with all that it does.
type Promises = Vec<(usize, Vec<StatePromise>)>;

/// `kinds` with what a promise demands, if a stock of `thing`s can keep that.
fn keeping(mut kinds: Vec<Kind>, promise: &StatePromise, thing: &[Field]) -> Option<Vec<Kind>> {
    let StatePromise { demand, subjects } = promise;
    for (place, kind) in kinds.iter_mut().enumerate() {
        let is_named = !thing.is_empty() && kind.names(thing);
        match (demand, kind.effect) {
            _ if !subjects.is_empty() && !subjects.contains(&place) => {}
            (Demand::NotEmpty, None) => kind.demand("present()".to_owned()),
            (Demand::NotEmpty, _) => {}
            // "A thing that was added earlier" has the verb of the other kind.
            (Demand::Present, Some(_)) if is_named => {}
            (Demand::Present, None) if is_named => kind.demand_of(thing.len(), "present"),
            (Demand::Absent, None | Some(Effect::Adds)) if is_named && !subjects.is_empty() => {
                kind.demand_of(thing.len(), "absent")
            }
            _ => return None,
        }
    }
    Some(kinds)
}

/// `kinds` with "no road is closed twice", and the sentence that this keeps.
fn with_single_use(mut kinds: Vec<Kind>, promises: &Promises) -> Option<(Vec<Kind>, Vec<usize>)> {
    let (sentence, place) = promises.iter().find_map(|(sentence, own)| match &own[..] {
        [StatePromise { demand: Demand::Once, subjects }] if subjects.len() == 1 => {
            Some((*sentence, subjects[0]))
        }
        _ => None,
    })?;
    (kinds[place].values().len() == 1).then_some(())?;
    ["absent", "add"].into_iter().for_each(|word| kinds[place].demand_of(1, word));
    Some((kinds, vec![sentence]))
}

impl Draft<'_> {
    pub(super) fn take_stock(&mut self) {
        let bare = self.bare.clone();
        let (descriptions, claims): (Vec<&str>, Vec<&str>) =
            self.text.sentences.iter().zip(&bare).map(|(own, bare)| parts(own, bare)).unzip();
        for (place, part) in self.sketch.part_list().into_iter().enumerate() {
            let Part::Block { keyword: "repeat", body, .. } = part else { continue };
            let [only] = &body[..] else { continue };
            let Some(kinds) = kinds_of(only) else { continue };
            let kinds = Vec::from_iter(kinds.into_iter().map(|fields| Kind::new(fields, &descriptions)));
            let mut made = Vec::from_iter(
                (0..).zip(&claims).map(|(sentence, own)| (sentence, promises(own, sentence, &kinds))),
            );
            made.retain(|(_, own)| !own.is_empty());
            let taken =
                self.with_removals(&kinds, &made, &descriptions).or_else(|| with_single_use(kinds, &made));
            let Some((kinds, kept)) = taken else { continue };
            let needed = if let Part::Choice(_, needed) = only { needed.clone() } else { None };
            if self.attempt_part(
                place + 1,
                Part::Choice(kinds.into_iter().map(|own| Part::Line(own.fields)).collect(), needed),
            ) {
                return kept.into_iter().for_each(|sentence| self.keep(sentence, pattern!(".+")));
            }
        }
    }

    /// What one kind adds and another takes away, if that is one plain thing and nothing else changes the stock.
    fn thing<'k>(&self, kinds: &'k [Kind]) -> Option<&'k [Field]> {
        let first = |effect| kinds.iter().find(|own| own.effect == Some(effect));
        let (all, thing) = (self.sketch.field_list(), first(Effect::Removes)?.values());
        let is_amount = |own: &Field| {
            self.gloss(own, &all).iter().any(|own| pattern!("(number|amount) of").is_match(own))
        };
        // The ends of an edge may come in either order.
        let is_edge = matches!(thing, [one, other] if one.kind == other.kind);
        let many = pattern!(
            r"\b(all|every|each|than|several|range|segment)\b|\b(two|three) (elements|numbers|items|top)"
        );
        let is_other = |own: &Kind| match own.effect {
            Some(_) => many.is_match(&own.told) || !own.names(thing),
            None => pattern!(r"\b(clear|reset|empt|undo|roll|revert|merge|replace)").is_match(&own.told),
        };
        first(Effect::Adds)
            .filter(|_| !is_edge && !thing.iter().any(is_amount) && !kinds.iter().any(is_other))
            .map(|_| thing)
    }

    /// The kinds with a stock, and the sentences that this keeps. They get one with no promise too, unless the
    /// statement says what comes of removing a thing that is not there.
    fn with_removals(
        &self,
        kinds: &[Kind],
        promises: &Promises,
        descriptions: &[&str],
    ) -> Option<(Vec<Kind>, Vec<usize>)> {
        let missing = pattern!(
            r"\b(if|unless|when|whether) (\S+ ){0,9}(no|not|empty|exists?|present|any)\b|n't|nothing|ignore|missing"
        );
        let allows_missing =
            |own: &&str| (Effect::of(own).is_some() || own.contains("empty")) && missing.is_match(own);
        let is_promised = promises
            .iter()
            .flat_map(|own| &own.1)
            .any(|own| matches!(own.demand, Demand::Present | Demand::NotEmpty));
        let thing = self.thing(kinds).filter(|_| is_promised || !descriptions.iter().any(allows_missing))?;
        let (mut kinds, mut kept) = (kinds.to_vec(), Vec::new());
        for (sentence, own) in promises {
            if let Some(changed) =
                own.iter().try_fold(kinds.clone(), |kinds, promise| keeping(kinds, promise, thing))
            {
                kinds = changed;
                kept.push(*sentence);
            }
        }
        for kind in &mut kinds {
            match (kind.effect, thing.len()) {
                (None, _) => {}
                (Some(Effect::Adds), 0) => kind.demand("grow(1)".to_owned()),
                (Some(Effect::Removes), 0) => kind.demand("grow(-1)".to_owned()),
                (Some(Effect::Adds), width) => kind.demand_of(width, "add"),
                (Some(Effect::Removes), width) => kind.demand_of(width, "remove"),
            }
        }
        Some((kinds, kept))
    }
}
