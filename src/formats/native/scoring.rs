//! `points`, `needs` and the table `scoring`, which a problem and each of its groups may have.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use crate::base::settings::keyword;
use crate::model::{
    Case, CheckerGives, Combine, Group, Objective, OnReject, Score, ScoreRange, Scoring, VerdictRule, Worth,
};

/// The table `scoring`. Each key replaces what `points` alone would mean.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ScoringKeys {
    #[serde(deserialize_with = "keyword")]
    combine: Option<Combine>,
    accept_score: Option<Score>,
    reject_score: Option<Score>,
    #[serde(deserialize_with = "keyword")]
    checker_gives: Option<CheckerGives>,
    range: Option<ScoreRange>,
    #[serde(deserialize_with = "keyword")]
    objective: Option<Objective>,
    #[serde(deserialize_with = "keyword")]
    on_reject: Option<OnReject>,
    #[serde(deserialize_with = "keyword")]
    verdict: Option<VerdictRule>,
    accept_if_any_accepted: Option<bool>,
}

impl ScoringKeys {
    pub(crate) fn with_checker_giving(meaning: CheckerGives) -> Self {
        Self { checker_gives: Some(meaning), ..Self::default() }
    }

    /// The keys that, without `points`, are read back as `scoring`. Its needs are not among them.
    pub(crate) fn of(scoring: &Scoring) -> Self {
        fn unusual<T: Default + PartialEq>(value: T) -> Option<T> {
            (value != T::default()).then_some(value)
        }
        Self {
            combine: Some(scoring.combine),
            accept_score: scoring.worth.and_then(|worth| worth.accepted),
            reject_score: scoring.worth.and_then(|worth| unusual(worth.rejected)),
            checker_gives: scoring.worth.map(|worth| worth.checker_gives),
            range: unusual(scoring.range),
            objective: unusual(scoring.objective),
            on_reject: unusual(scoring.on_reject),
            verdict: unusual(scoring.verdict),
            accept_if_any_accepted: unusual(scoring.accept_if_any_accepted),
        }
    }
}

pub(super) fn points<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Score>, D::Error> {
    match Score::deserialize(deserializer)? {
        points if points >= Score::ZERO => Ok(Some(points)),
        points => Err(D::Error::custom(format!("{points} points are too few; write a number from 0 up"))),
    }
}

/// All that the settings say of one group's score.
#[derive(Clone, Copy, Default)]
pub(super) struct StatedScoring<'a> {
    pub(super) points: Option<Score>,
    pub(super) needs: &'a [String],
    pub(super) keys: Option<&'a ScoringKeys>,
}

impl StatedScoring<'_> {
    pub(super) fn is_silent(&self) -> bool {
        !self.has_rule() && self.needs.is_empty()
    }

    fn has_rule(&self) -> bool {
        self.points.is_some() || self.keys.is_some()
    }

    /// The rule for a group with `own_cases`, which are in no scored group below it.
    fn rule(&self, own_cases: usize, holds_groups: bool) -> Scoring {
        let keys = self.keys.cloned().unwrap_or_default();
        // The points of a group of groups only bound their sum.
        let points = self.points.filter(|_| !holds_groups);
        let combine = keys.combine.unwrap_or(if points.is_some() { Combine::Min } else { Combine::Sum });
        let each =
            points.map(|points| if combine == Combine::Sum { points.share(own_cases) } else { points });
        let accepted = keys.accept_score.or(each);
        let checker_gives = keys.checker_gives.or(accepted.map(|_| CheckerGives::Fraction));
        let rejected = keys.reject_score.unwrap_or_default();
        Scoring {
            worth: checker_gives.map(|checker_gives| Worth { accepted, rejected, checker_gives }),
            combine,
            range: keys.range.unwrap_or(ScoreRange { least: None, most: self.points }),
            needs: self.needs.to_vec(),
            objective: keys.objective.unwrap_or_default(),
            on_reject: keys.on_reject.unwrap_or_default(),
            verdict: keys.verdict.unwrap_or_default(),
            accept_if_any_accepted: keys.accept_if_any_accepted.unwrap_or_default(),
        }
    }
}

/// Takes out the groups that have only needs and lie in an innermost group with a rule, since their cases count
/// for that one. Gives their needs, by its name.
fn hand_needs_up<'a>(stated: &mut BTreeMap<&'a str, StatedScoring<'_>>) -> HashMap<&'a str, Vec<String>> {
    let around = |name: &'a str| {
        let outer = name.rmatch_indices('/').map(move |(end, _)| &name[..end]);
        outer.chain((!name.is_empty()).then_some(""))
    };
    let ruled = || stated.iter().filter(|(_, own)| own.has_rule()).map(|(&name, _)| name);
    let outer: HashSet<&str> = ruled().flat_map(around).collect();
    let innermost: HashSet<&str> = ruled().filter(|name| !outer.contains(name)).collect();
    let mut handed = HashMap::<_, Vec<String>>::new();
    stated.retain(|&name, own| {
        let Some(taker) = around(name).find(|name| innermost.contains(name)) else { return true };
        handed.entry(taker).or_default().extend_from_slice(own.needs);
        false
    });
    handed
}

/// Gives each group its rule. `stated` goes by name, and the whole problem's is the empty one.
pub(super) fn apply(mut stated: BTreeMap<&str, StatedScoring<'_>>, root: &mut Group, cases: &[Case]) {
    stated.retain(|_, stated| !stated.is_silent());
    if stated.is_empty() {
        return;
    }
    let mut handed = hand_needs_up(&mut stated);
    stated.entry("").or_default();
    for name in stated.keys() {
        root.enter(name).scoring = Some(Scoring::default());
    }
    let mut own_cases = HashMap::<&str, usize>::new();
    for case in cases {
        *own_cases.entry(root.scored_group_of(&case.name).0).or_default() += 1;
    }
    for (name, stated) in stated {
        let group = root.enter(name);
        let holds_groups = !group.nearest_scored(name).is_empty();
        let mut scoring = stated.rule(own_cases.get(name).copied().unwrap_or_default(), holds_groups);
        scoring.needs.extend(handed.remove(name).into_iter().flatten());
        group.scoring = Some(scoring);
    }
}
