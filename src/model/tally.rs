//! From the results of cases to the scores of groups, as a pure function.

use std::collections::HashMap;

use super::case::{Case, Group};
use super::heuristic::Objective;
use super::needs::Needs;
use super::score::{Score, ScoreRange};
use super::scoring::{Combine, OnReject, Scoring};
use super::verdict::Verdict;
use crate::base::{natural_order, printable};

/// What scores and requirements look at in one case's result.
#[derive(Clone, Copy)]
pub(crate) struct CaseScore<'a> {
    pub(crate) case: &'a str,
    pub(crate) verdict: Verdict,
    pub(crate) score: Option<Score>,
    pub(crate) feedback: &'a str,
}

/// What a group, or one of its cases, came to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GroupScore {
    /// Empty for the whole problem.
    pub(crate) name: String,
    /// `Skipped` when none of its cases was run.
    pub(crate) verdict: Verdict,
    /// Unknown when a case that bears on it was not run, or could not be judged.
    pub(crate) score: Option<Score>,
    /// The most that it can get, if there is such a bound.
    pub(crate) most: Option<Score>,
    /// The failed group or case for which it gets nothing, whatever its own cases got.
    pub(crate) lost_to: Option<String>,
}

/// A score that a group's rule does not allow, which is the problem's fault.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OutOfRange {
    pub(crate) group: String,
    /// None if it is not finite.
    pub(crate) score: Option<Score>,
    pub(crate) range: ScoreRange,
}

impl std::fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { group, score, range } = self;
        let whose = if group.is_empty() {
            "the total".to_owned()
        } else {
            format!("the score of {}", printable(group))
        };
        match score {
            Some(score) => write!(f, "{whose} is {score}, which is outside its range, {range}"),
            None => write!(f, "{whose} is not a finite number"),
        }
    }
}

/// A solution's scores.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tally {
    pub(crate) total: GroupScore,
    /// The scored groups of which some case was run, in natural order, so each before those within it.
    pub(crate) groups: Vec<GroupScore>,
    pub(crate) out_of_range: Option<OutOfRange>,
    /// The best score, if the total misses it. Where either is unknown, that of a group or a case which misses its own.
    /// Where no best is known, a total of 0 still misses it.
    pub(crate) missed: Option<(String, Option<Score>)>,
}

impl Tally {
    /// `results` are for some or all of a problem's `cases`. Nothing, unless some case has a worth.
    /// A problem without a rule for that is scored once its checker gives scores, by their sum.
    pub(crate) fn new(root: &Group, cases: &[Case], results: &[CaseScore<'_>]) -> Option<Self> {
        let raw = results.iter().any(|seen| seen.score.is_some()).then(Scoring::raw);
        let scoring = root.rule_for_total().or(raw.as_ref())?;
        let mut own_cases = HashMap::<&str, Vec<&str>>::new();
        for case in cases {
            own_cases.entry(root.scored_group_of(&case.name).0).or_default().push(&case.name);
        }
        let short_case = results.iter().find_map(|seen| {
            let most = root.worth_of(seen.case)?.most()?;
            (!seen.score?.is_near(most.value())).then(|| (seen.case.to_owned(), Some(most)))
        });
        let results: HashMap<_, _> = results.iter().map(|seen| (seen.case, *seen)).collect();
        let verdict = |case: &Case| Some(results.get(&*case.name)?.verdict).filter(|own| own.is_earned());
        let needs = Needs::of(root, cases);
        let lost = needs.resting_on(|case| verdict(case).is_some_and(|own| own != Verdict::Accepted));
        let in_doubt = needs.resting_on(|case| verdict(case).is_none());
        let counter = Counter { own_cases, results, lost, in_doubt };
        let Self { mut total, mut groups, out_of_range, .. } = counter.group("", root, scoring);
        // Where the problem says what there is to get, its cases may be worth less, or be missing.
        total.most = scoring.range.most.or(total.most);
        groups.retain(|group| group.verdict != Verdict::Skipped);
        groups.sort_by(|a, b| natural_order(&a.name, &b.name));
        let best = if scoring.objective == Objective::Min { scoring.range.least } else { total.most };
        let short_of = |group: &GroupScore, best: Option<Score>| {
            (!group.score?.is_near(best?.value())).then_some((group.name.clone(), best))
        };
        let missed = match total.score {
            Some(score) if best.is_none() && scoring.objective == Objective::Max => groups
                .iter()
                .filter(|group| !group.name.contains('/'))
                .find_map(|group| short_of(group, group.most))
                // Without groups, the checker itself says whether 0 is valid.
                .or((score == Score::ZERO && scoring.worth.is_none()).then(|| (String::new(), None))),
            Some(_) => short_of(&total, best),
            None => short_case,
        };
        Some(Self { total, groups, out_of_range, missed })
    }

    fn alone(total: GroupScore) -> Self {
        Self { total, groups: Vec::new(), out_of_range: None, missed: None }
    }

    /// The groups that hold no other.
    pub(crate) fn innermost(&self) -> impl Iterator<Item = &GroupScore> {
        let outer: std::collections::HashSet<&str> = (self.groups.iter())
            .flat_map(|group| group.name.match_indices('/').map(|(end, _)| &group.name[..end]))
            .collect();
        self.groups.iter().filter(move |group| !outer.contains(group.name.as_str()))
    }

    /// Takes the score from the group and from all within it.
    fn forfeit(&mut self, cause: &str) {
        for group in self.groups.iter_mut().chain([&mut self.total]) {
            (group.score, group.lost_to) = (Some(Score::ZERO), Some(cause.to_owned()));
        }
        self.out_of_range = None;
    }

    /// Makes unknown each score that a forfeit would change.
    fn put_in_doubt(&mut self) {
        for group in self.groups.iter_mut().chain([&mut self.total]) {
            group.score = group.score.filter(|&score| score == Score::ZERO);
        }
    }
}

struct Counter<'a> {
    /// By the name of their nearest scored group.
    own_cases: HashMap<&'a str, Vec<&'a str>>,
    results: HashMap<&'a str, CaseScore<'a>>,
    /// The groups that need a case which failed, each with that need.
    lost: HashMap<&'a str, &'a str>,
    /// The same for a case that has no verdict.
    in_doubt: HashMap<&'a str, &'a str>,
}

/// A case or a group, as a member of the group above it.
struct GroupMember {
    tally: Tally,
    is_group: bool,
}

impl Counter<'_> {
    fn group(&self, name: &str, group: &Group, scoring: &Scoring) -> Tally {
        let mut members = self.members(name, group, scoring);
        let most = most(scoring, &members);
        let counted = cut(scoring.on_reject, &mut members);
        let counted: Vec<&GroupScore> = members[..counted].iter().map(|member| &member.tally.total).collect();
        let verdict = verdict(scoring, &counted);
        let scores: Option<Vec<Score>> = counted.iter().map(|member| member.score).collect();
        let score = scores.as_ref().and_then(|scores| match scoring.combine {
            _ if scores.is_empty() => Some(Score::ZERO),
            Combine::AllOrNothing if verdict == Verdict::Accepted => most,
            Combine::AllOrNothing => Some(Score::ZERO),
            combine => combine.of(scores),
        });

        let total = GroupScore { name: name.to_owned(), verdict, score, most, lost_to: None };
        let mut tally = Tally::alone(total);
        for GroupMember { tally: inner, .. } in members.into_iter().filter(|member| member.is_group) {
            tally.out_of_range = tally.out_of_range.or(inner.out_of_range);
            tally.groups.extend(inner.groups.into_iter().chain([inner.total]));
        }
        if scores.is_some() && !score.is_some_and(|score| scoring.range.contains(score)) {
            (tally.total.verdict, tally.total.score) = (Verdict::JudgeError, None);
            tally.out_of_range = Some(OutOfRange { group: name.to_owned(), score, range: scoring.range });
        }
        match self.lost.get(name) {
            Some(need) => tally.forfeit(need),
            None if self.in_doubt.contains_key(name) => tally.put_in_doubt(),
            None => {}
        }
        tally
    }

    /// In the order in which they count.
    fn members(&self, name: &str, group: &Group, scoring: &Scoring) -> Vec<GroupMember> {
        let mut members = Vec::new();
        if let Some(worth) = scoring.worth {
            members.extend(self.own_cases.get(name).into_iter().flatten().map(|&case| {
                let seen = self.results.get(case);
                let verdict = seen.map_or(Verdict::Skipped, |seen| seen.verdict);
                let score = seen.and_then(|seen| seen.score).or(worth.unawarded(verdict));
                let total =
                    GroupScore { name: case.to_owned(), verdict, score, most: worth.most(), lost_to: None };
                GroupMember { tally: Tally::alone(total), is_group: false }
            }));
        }
        for (name, group, scoring) in group.nearest_scored(name) {
            members.push(GroupMember { tally: self.group(&name, group, scoring), is_group: true });
        }
        let order = if scoring.on_reject == OnReject::Break { str::cmp } else { natural_order };
        members.sort_by(|a, b| order(&a.tally.total.name, &b.tally.total.name));
        members
    }
}

/// How many of `members` count. The groups among the rest lose their scores.
fn cut(on_reject: OnReject, members: &mut [GroupMember]) -> usize {
    let is_rejected = |member: &GroupMember| {
        let verdict = member.tally.total.verdict;
        on_reject == OnReject::Break && verdict != Verdict::Accepted && verdict.is_earned()
    };
    let Some(last) = members.iter().position(is_rejected) else { return members.len() };
    let cause = members[last].tally.total.name.clone();
    members[last + 1..].iter_mut().for_each(|member| member.tally.forfeit(&cause));
    last + 1
}

fn verdict(scoring: &Scoring, members: &[&GroupScore]) -> Verdict {
    let verdicts: Vec<Verdict> =
        members.iter().map(|member| member.verdict).filter(|&verdict| verdict != Verdict::Skipped).collect();
    match verdicts.iter().find(|verdict| !verdict.is_earned()) {
        Some(&unjudged) => unjudged,
        None if verdicts.is_empty() => Verdict::Skipped,
        None if scoring.accept_if_any_accepted && verdicts.contains(&Verdict::Accepted) => Verdict::Accepted,
        None => scoring.verdict.of(&verdicts),
    }
}

/// The top of the group's range, or what its members can reach if that is less. Ranges are often inherited.
fn most(scoring: &Scoring, members: &[GroupMember]) -> Option<Score> {
    let each: Option<Vec<Score>> = members.iter().map(|member| member.tally.total.most).collect();
    let reachable = each.and_then(|each| scoring.combine.of(&each));
    match scoring.combine {
        Combine::AllOrNothing => scoring.range.most.or(reachable),
        _ => reachable.into_iter().chain(scoring.range.most).min(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::{CheckerGives, Worth};

    proptest! {
        #![proptest_config(crate::seeded())]

        /// Each subtask has its points, whether it needs the one before, and whether each of its cases passes.
        #[test]
        fn subtasks_add_up_and_a_part_of_the_results_never_gives_another_total(
            subtasks in prop::collection::vec((0..50u8, any::<bool>(), prop::collection::vec(any::<bool>(), 1..3)), 1..5),
            left_out in 0..8usize,
        ) {
            let mut root = Group { scoring: Some(Scoring::default()), ..Group::default() };
            let (mut cases, mut verdicts, mut total, mut last_scored) = (Vec::new(), Vec::new(), 0.0, true);
            for (index, (points, has_need, passes)) in subtasks.into_iter().enumerate() {
                let need = index.checked_sub(1).filter(|_| has_need).map(|before| before.to_string());
                last_scored = !passes.contains(&false) && (need.is_none() || last_scored);
                total += if last_scored { f64::from(points) } else { 0.0 };
                let worth = Some(Worth::of(Score::new(points.into()).unwrap(), CheckerGives::Fraction));
                let subtask = Scoring { worth, combine: Combine::Min, ..Scoring::default() };
                root.enter(&index.to_string()).scoring = Some(Scoring { needs: need.into_iter().collect(), ..subtask });
                for (number, passes) in passes.into_iter().enumerate() {
                    cases.push(root.case(format!("{index}/{number}"), "in".into(), None));
                    verdicts.push(if passes { Verdict::Accepted } else { Verdict::WrongAnswer });
                }
            }
            let mut results: Vec<CaseScore<'_>> = (cases.iter().zip(verdicts))
                .map(|(case, verdict)| CaseScore { case: &case.name, verdict, score: None, feedback: "" })
                .collect();
            prop_assert_eq!(Tally::new(&root, &cases, &results).unwrap().total.score, Score::new(total));
            results.remove(left_out % cases.len());
            let partial = Tally::new(&root, &cases, &results).unwrap().total.score;
            prop_assert!(partial.is_none_or(|score| score.value() == total));
        }
    }
}
