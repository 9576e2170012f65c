//! What groups need of one another, and whether the rules for scoring can be followed at all.
//!
//! Groups and needs make a graph: a group leads to each need that it names, and a need leads to the groups around
//! it and within it, whose needs it brings. Every question is one walk of that graph.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use super::case::{Case, Group};
use crate::base::{Error, Result, list_some, natural_order, nearest, printable};

/// `name`, after the names of the groups around it.
fn with_groups(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(end, _)| &name[..end]).chain([name])
}

fn lies_within(name: &str, group: &str) -> bool {
    name != group && (group.is_empty() || with_groups(name).any(|around| around == group))
}

pub(crate) struct Needs<'a> {
    /// By the name of each group that has any.
    asked: BTreeMap<String, &'a [String]>,
    /// By the name of a case, or of a group around it.
    within: HashMap<&'a str, Vec<&'a Case>>,
    /// By the name that they are numbered after, as `sample-1` is.
    numbered: HashMap<&'a str, Vec<&'a Case>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NeedsNode<'a> {
    Group(&'a str),
    Need(&'a str),
}

impl<'a> Needs<'a> {
    pub(crate) fn of(root: &'a Group, cases: &'a [Case]) -> Self {
        let asked = root.scored_groups().into_iter().map(|(name, scoring)| (name, &scoring.needs[..]));
        let asked = asked.filter(|(_, needs)| !needs.is_empty()).collect();
        let mut needs = Self { asked, within: HashMap::new(), numbered: HashMap::new() };
        for case in cases {
            with_groups(&case.name).for_each(|name| needs.within.entry(name).or_default().push(case));
            if let Some((series, number)) = case.name.rsplit_once(['-', '_'])
                && number.parse::<u64>().is_ok()
            {
                needs.numbered.entry(series).or_default().push(case);
            }
        }
        needs
    }

    /// The cases that `need` names: a group or a case, or else those that are numbered after it.
    pub(super) fn cases_named(&self, need: &str) -> &[&'a Case] {
        self.within.get(need).or_else(|| self.numbered.get(need)).map_or(&[], Vec::as_slice)
    }

    fn next(&self, node: NeedsNode<'_>) -> Vec<NeedsNode<'_>> {
        match node {
            NeedsNode::Group(name) => self
                .asked
                .get(name)
                .copied()
                .unwrap_or_default()
                .iter()
                .map(|need| NeedsNode::Need(need))
                .collect(),
            NeedsNode::Need(need) => {
                let around = with_groups(need).filter_map(|name| self.asked.get_key_value(name));
                // The digit follows the slash in the order of bytes.
                let inner = self.asked.range(format!("{need}/")..format!("{need}0"));
                around.chain(inner).map(|(name, _)| NeedsNode::Group(name)).collect()
            }
        }
    }

    /// Every case that the group `name` needs, directly or not, by its name.
    pub(crate) fn cases_needed_by(&self, name: &str) -> BTreeMap<&'a str, &'a Case> {
        let (mut waiting, mut seen, mut cases) =
            (self.next(NeedsNode::Group(name)), HashSet::new(), BTreeMap::new());
        while let Some(node) = waiting.pop() {
            if seen.insert(node) {
                waiting.extend(self.next(node));
                if let NeedsNode::Need(need) = node {
                    cases.extend(self.cases_named(need).iter().map(|&case| (case.name.as_str(), case)));
                }
            }
        }
        cases
    }

    /// The groups that need a case which `is_lacking`, directly or not, each with the nearest need that has one.
    pub(super) fn resting_on(&self, is_lacking: impl Fn(&Case) -> bool) -> HashMap<&str, &str> {
        let mut needs: Vec<&str> = self.asked.values().copied().flatten().map(String::as_str).collect();
        needs.sort_by(|a, b| natural_order(a, b));
        needs.dedup();
        let groups = self.asked.keys().map(|name| NeedsNode::Group(name));
        let mut before = HashMap::<NeedsNode<'_>, Vec<NeedsNode<'_>>>::new();
        for node in groups.chain(needs.iter().map(|need| NeedsNode::Need(need))) {
            self.next(node).into_iter().for_each(|next| before.entry(next).or_default().push(node));
        }
        needs.retain(|need| self.cases_named(need).iter().any(|case| is_lacking(case)));
        let mut waiting: VecDeque<_> = needs.into_iter().map(|need| (NeedsNode::Need(need), need)).collect();
        let mut resting = HashMap::new();
        while let Some((node, cause)) = waiting.pop_front() {
            if let NeedsNode::Group(name) = node {
                resting.entry(name).or_insert(cause);
            }
            waiting.extend(before.remove(&node).into_iter().flatten().map(|earlier| (earlier, cause)));
        }
        resting
    }

    /// Groups of which each needs the next, and the last the first. A group may need a part of itself.
    fn circle(&self) -> Option<Vec<&str>> {
        let onward = |node| {
            let mut next = self.next(node);
            next.retain(|&next| {
                !matches!((node, next), (NeedsNode::Group(name), NeedsNode::Need(need)) if lies_within(need, name))
            });
            next
        };
        // Each node that has been reached, and whether it is still on the path.
        let mut reached = HashMap::new();
        let (mut starts, mut path) =
            (self.asked.keys().map(|name| NeedsNode::Group(name)), Vec::<(_, Vec<_>)>::new());
        loop {
            let next = match path.last_mut() {
                Some((_, waiting)) => waiting.pop(),
                None => Some(starts.next()?),
            };
            let Some(node) = next else {
                reached.extend(path.pop().map(|(left, _)| (left, false)));
                continue;
            };
            match reached.get(&node) {
                None => {
                    reached.insert(node, true);
                    path.push((node, onward(node)));
                }
                Some(false) => {}
                Some(true) => {
                    let round = path.into_iter().map(|(own, _)| own).skip_while(|&own| own != node);
                    let name = |own| if let NeedsNode::Group(name) = own { Some(name) } else { None };
                    return Some(round.filter_map(name).collect());
                }
            }
        }
    }
}

impl Group {
    /// Fails if a scored group has no cases, needs what does not exist, or needs itself.
    pub(crate) fn check_scoring(&self, cases: &[Case]) -> Result<()> {
        if self.scoring.is_none() {
            return Ok(());
        }
        let needs = Needs::of(self, cases);
        let unknown = |cause: String, name: &str, otherwise: String| {
            let mut known: Vec<&str> = needs.within.keys().copied().collect();
            known.sort_unstable();
            let near = nearest(name, known);
            Error::new(cause, near.map_or(otherwise, |near| format!("did you mean `{}`?", printable(near))))
        };
        for (name, scoring) in self.scored_groups() {
            let shown = printable(if name.is_empty() { "tests" } else { &name });
            if !name.is_empty() && !needs.within.contains_key(name.as_str()) {
                let cause = format!("the group `{shown}` is scored, and has no cases");
                return Err(unknown(cause, &name, format!("put its cases in tests/{shown}/")));
            }
            if let Some(need) = scoring.needs.iter().find(|need| needs.cases_named(need).is_empty()) {
                let cause = format!("`{shown}` needs `{}`, which is no group or case", printable(need));
                return Err(unknown(cause, need, "name a folder of cases by its whole path".to_owned()));
            }
        }
        let Some(circle) = needs.circle() else { return Ok(()) };
        let circle: Vec<String> = circle.into_iter().map(|name| format!("`{}`", printable(name))).collect();
        let cause = match &circle[..] {
            [only] => format!("the group {only} needs itself"),
            _ => format!("the groups {} need each other", list_some(&circle, 8)),
        };
        Err(Error::new(cause, "take one of those needs away"))
    }
}
