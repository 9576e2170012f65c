//! Gives a layout that was found without the statement's outline the variables and counts of that outline that fit.

use super::bounds::Observations;
use super::outline::{UNTOLD, has_layout, is_undescribed};
use super::variables::FieldScope;
use crate::shape::statement::{RelationKind, StatementText, constant, variable};
use crate::shape::{Example, Field, Sketch};

/// The values that the statement names, each with whether it comes many times: those of the outline, and then any
/// others that it bounds.
fn mentions(outline: Option<&Sketch>, text: &StatementText) -> Vec<(Field, bool)> {
    let mut outline = outline.cloned().unwrap_or_default();
    let mut found: Vec<_> =
        outline.fields().into_iter().map(|(field, is_repeated)| (field.clone(), is_repeated)).collect();
    found.retain(|(own, _)| !own.variable.is_empty() || own.lengths != [UNTOLD]);
    let name = |formula: &str| variable(formula).map(|(name, _)| name.to_owned());
    for relation in text.relations.iter().filter(|relation| text.sentences[relation.sentence].is_binding()) {
        let subject = relation.left.trim_matches('|');
        if name(subject).is_some()
            && !["i", "j"].contains(&subject)
            && found.iter().all(|(own, _)| name(&own.variable) != name(subject))
        {
            let place = found
                .iter()
                .position(|(own, _)| own.sentence > Some(relation.sentence))
                .unwrap_or(found.len());
            found.insert(place, (Field::stated(subject, relation.sentence), subject.ends_with("i]")));
        }
    }
    found
}

/// How well a field suits what the statement says of a value.
fn suitability(
    field: &(Field, bool),
    mention: &(Field, bool),
    text: &StatementText,
    seen: &Observations,
) -> i32 {
    let ((field, is_repeated), (stated, is_stated_repeated)) = (field, mention);
    let extent = seen.get(&field.name).and_then(|seen| seen.extent()).filter(|_| !field.is_text());
    let breaks =
        text.relations.iter().filter(|own| text.sentences[own.sentence].is_binding()).any(|relation| {
            let bound = |formula| constant(formula).map(|bound| bound as f64);
            let Some((lowest, highest)) = extent.filter(|_| matches!(relation.kind, RelationKind::Below(_)))
            else {
                return false;
            };
            relation.left == stated.variable && bound(&relation.right).is_some_and(|high| highest > high)
                || relation.right == stated.variable && bound(&relation.left).is_some_and(|low| lowest < low)
        });
    let is_many = |field: &Field, is_repeated: bool| {
        is_repeated || !field.lengths.is_empty() || field.variable.ends_with("[i]")
    };
    let agree = |one: bool, other: bool, weight: i32| if one == other { weight } else { -weight };
    3 + agree(is_many(field, *is_repeated), is_many(stated, *is_stated_repeated), 3)
        + agree(
            field.lengths.is_empty(),
            stated.lengths.is_empty(),
            (*is_stated_repeated || !stated.lengths.is_empty()).into(),
        )
        + agree(field.is_text(), stated.is_text(), 2)
        + i32::from(
            stated.variable.is_empty() || text.relations.iter().any(|own| own.left == stated.variable),
        )
        - 7 * i32::from(breaks)
}

/// Gives fields the statement's variables: those of the same name if the solution gave `has_names`, and then in order
/// where they suit best.
pub(super) fn align(
    sketch: &mut Sketch,
    outline: Option<&Sketch>,
    text: &StatementText,
    seen: &Observations,
    has_names: bool,
) {
    let (mut mentions, mut fields) = (mentions(outline, text), sketch.fields());
    mentions.retain(|(own, _)| {
        own.variable.is_empty() || fields.iter().all(|(field, _)| field.variable != own.variable)
    });
    let take = |field: &mut Field, stated: &Field| {
        (field.variable, field.sentence) = (stated.variable.clone(), field.sentence.or(stated.sentence));
        if stated.is_letter() && field.is_text() && seen.texts(field).iter().all(|own| own.len() == 1) {
            field.kind = stated.kind.clone();
        }
    };
    for (field, _) in fields.iter_mut().filter(|(field, _)| has_names && field.variable.is_empty()) {
        let plain = |name: &str| name.replace("[i]", "").replace(['_', '[', ']'], "").to_lowercase();
        if let Some(own) =
            mentions.iter().position(|(stated, _)| plain(&stated.variable) == plain(&field.name))
        {
            take(field, &mentions.remove(own).0);
        }
    }
    fields.retain(|(field, _)| is_undescribed(field));
    // By the numbers of fields and mentions that are left: the best total, and what the first pair adds to it.
    let mut best = vec![vec![(0, 0); mentions.len() + 1]; fields.len() + 1];
    for (one, (field, is_repeated)) in fields.iter().enumerate().rev() {
        for (other, mention) in mentions.iter().enumerate().rev() {
            let paired = best[one + 1][other + 1].0
                + suitability(&((*field).clone(), *is_repeated), mention, text, seen);
            best[one][other] = (paired.max(best[one + 1][other].0).max(best[one][other + 1].0), paired);
        }
    }
    let (mut one, mut other) = (0, 0);
    while one < fields.len() && other < mentions.len() {
        let (total, paired) = best[one][other];
        if total == paired {
            take(fields[one].0, &mentions[other].0);
            (one, other) = (one + 1, other + 1);
        } else if total == best[one][other + 1].0 {
            other += 1;
        } else {
            one += 1;
        }
    }
}

/// Where two counts are equal in every example, takes the one that the outline has.
pub(super) fn recount(sketch: &mut Sketch, outline: &Sketch, examples: &[Example]) {
    let (mut stated, all) = (Vec::new(), sketch.field_list());
    outline.clone().each_count(|count| stated.extend(FieldScope::before(&all, all.len()).count(count)));
    // Lines that may be empty would pass for any greater number of them.
    let most = examples.iter().map(|example| example.input.len()).min().unwrap_or_default() as i128;
    stated.retain(|count| constant(count) <= Some(most));
    let mut own = Vec::new();
    sketch.each_count(|count| own.push(count.clone()));
    let mut next = 0;
    for (place, _) in own.iter().enumerate().filter(|(_, own)| !own.contains("..")) {
        let with = |stated: &String| {
            let (mut changed, mut places) = (sketch.clone(), 0..);
            changed.each_count(|count| {
                if places.next() == Some(place) {
                    count.clone_from(stated);
                }
            });
            has_layout(&changed, examples).then_some(changed)
        };
        if let Some((index, changed)) =
            (next..stated.len()).find_map(|index| Some((index, with(&stated[index])?)))
        {
            (*sketch, next) = (changed, index + 1);
        }
    }
}
