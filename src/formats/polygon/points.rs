//! The points of tests and groups, as rules for scoring.

use std::collections::{BTreeMap, HashMap};

use super::testset::PolygonTest;
use super::xml::Element;
use crate::base::Result;
use crate::model::{CheckerGives, Combine, Group, Score, ScoreRange, Scoring, Worth};

fn points(element: Element<'_>) -> Result<Option<Score>> {
    let read = |text: &str| {
        let points = text.parse().ok().and_then(Score::new).filter(|&points| points >= Score::ZERO);
        points.ok_or_else(|| element.fault(format!("`{text}` is no number of points")))
    };
    element.attribute("points").map(read).transpose()
}

/// Gives each group its rule, if anything has points.
pub(super) fn score(
    root: &mut Group,
    testset: Element<'_>,
    tests: &[PolygonTest<'_>],
    gives: CheckerGives,
) -> Result<()> {
    let groups = testset.all("groups/group");
    let mut is_scored = false;
    for &element in groups.iter().chain(tests.iter().map(|test| &test.element)) {
        is_scored |= points(element)?.is_some_and(|points| points > Score::ZERO);
    }
    if !is_scored {
        return Ok(());
    }
    let declared: HashMap<&str, Element<'_>> =
        groups.iter().filter_map(|&group| Some((group.attribute("name")?, group))).collect();
    let mut members = BTreeMap::<&str, Vec<(&str, Score)>>::new();
    for test in tests {
        let worth = points(test.element)?.unwrap_or_default();
        members.entry(test.group.unwrap_or_default()).or_default().push((&test.name, worth));
    }

    root.scoring = Some(Scoring::default());
    for (name, own) in &members {
        let group = declared.get(name).copied();
        let mut scoring = match group.map(|group| (group, group.attribute("points-policy"))) {
            Some((group, Some("complete-group"))) => as_a_whole(group, own, gives)?,
            None | Some((_, None | Some("each-test"))) => one_by_one(root, own, gives),
            Some((group, Some(other))) => return Err(group.fault(format!("`{other}` is no points-policy"))),
        };
        let dependencies = group.iter().flat_map(|group| group.all("dependencies/dependency"));
        // A group without tests cannot fail.
        let can_fail = |need: &&str| members.contains_key(need) || !declared.contains_key(need);
        scoring.needs = dependencies
            .filter_map(|need| need.attribute("group"))
            .filter(can_fail)
            .map(str::to_owned)
            .collect();
        root.enter(name).scoring = Some(scoring);
    }
    Ok(())
}

/// The group's points, or the lowest score that the checker gives a test.
fn as_a_whole(group: Element<'_>, tests: &[(&str, Score)], gives: CheckerGives) -> Result<Scoring> {
    let sum = Score::calculated(tests.iter().map(|(_, points)| points.value()).sum());
    let points = points(group)?.filter(|&points| points > Score::ZERO).or(sum);
    let points = points.ok_or_else(|| group.fault("its points add up to no finite number".to_owned()))?;
    Ok(Scoring {
        worth: Some(Worth::of(points, gives)),
        combine: Combine::Min,
        range: ScoreRange::up_to(Some(points)),
        ..Scoring::default()
    })
}

/// The sum over the tests. Where their points differ, each becomes a scored group of its own.
fn one_by_one(root: &mut Group, tests: &[(&str, Score)], gives: CheckerGives) -> Scoring {
    let each = |points| Scoring { worth: Some(Worth::of(points, gives)), ..Scoring::default() };
    if let [(_, first), rest @ ..] = tests
        && rest.iter().all(|(_, points)| points == first)
    {
        return each(*first);
    }
    for &(name, points) in tests {
        root.enter(name).scoring = Some(each(points));
    }
    Scoring::default()
}
