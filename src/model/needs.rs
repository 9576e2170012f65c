//! What groups need of one another, and whether the rules for scoring can be followed at all.

use std::collections::{BTreeMap, BTreeSet};

use super::case::{Case, Group};
use crate::base::{Error, Result, list_some, nearest, printable};

/// Whether `name` is `group`, or lies below it.
fn lies_in(name: &str, group: &str) -> bool {
    group.is_empty() || name.strip_prefix(group).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The cases that `need` names: a group or a case, or else those that are numbered after it, as `sample-1` is.
pub(crate) fn cases_named<'a>(need: &str, cases: &'a [Case]) -> Vec<&'a Case> {
    let within: Vec<&Case> = cases.iter().filter(|case| lies_in(&case.name, need)).collect();
    if !within.is_empty() {
        return within;
    }
    let is_numbered = |case: &&Case| {
        let number = case.name.strip_prefix(need).and_then(|rest| rest.strip_prefix(['-', '_']));
        number.is_some_and(|number| number.parse::<u64>().is_ok())
    };
    cases.iter().filter(is_numbered).collect()
}

impl Group {
    /// All that the group at `name` needs, the nearest first. A need brings those of the groups around it and
    /// within it.
    pub(crate) fn all_needs<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let brought = |need: &str| {
            let around = need.match_indices('/').filter_map(|(end, _)| self.find(&need[..end]));
            let (mut groups, mut waiting) = (Vec::from_iter(around), Vec::from_iter(self.find(need)));
            while let Some(group) = waiting.pop() {
                groups.push(group);
                waiting.extend(group.groups.values());
            }
            groups
        };
        self.follow_needs(name, brought).into_iter().map(|(need, _)| need).collect()
    }

    /// Each need, with the name that led to it. `brought` gives the groups whose needs a need brings.
    fn follow_needs<'a>(
        &'a self,
        name: &'a str,
        brought: impl Fn(&str) -> Vec<&'a Self>,
    ) -> Vec<(&'a str, &'a str)> {
        let (mut found, mut known) = (Vec::new(), BTreeSet::new());
        let (mut asking, mut next) = (Some((name, Vec::from_iter(self.find(name)))), 0);
        while let Some((name, groups)) = asking {
            let needs =
                groups.into_iter().flat_map(|group| &group.scoring).flat_map(|scoring| &scoring.needs);
            found.extend(
                needs.map(String::as_str).filter(|need| known.insert(*need)).map(|need| (need, name)),
            );
            asking = found.get(next).map(|&(need, _)| (need, brought(need)));
            next += 1;
        }
        found
    }

    /// Fails if a scored group has no cases, needs what does not exist, or needs itself.
    pub(crate) fn check_scoring(&self, cases: &[Case]) -> Result<()> {
        let scored = self.scored_groups();
        if scored.is_empty() {
            return Ok(());
        }
        let paths = cases.iter().map(|case| case.name.as_str());
        let known: BTreeSet<&str> = paths
            .flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]))
            .collect();
        let unknown = |cause: String, name: &str, otherwise: String| {
            let near = nearest(name, known.iter().copied());
            Error::new(cause, near.map_or(otherwise, |near| format!("did you mean `{}`?", printable(near))))
        };
        for (name, scoring) in &scored {
            let shown = printable(if name.is_empty() { "tests" } else { name });
            if !name.is_empty() && !known.contains(name.as_str()) {
                let cause = format!("the group `{shown}` is scored, and has no cases");
                return Err(unknown(cause, name, format!("put its cases in tests/{shown}/")));
            }
            let is_missing = |need: &&String| {
                need.is_empty() || !known.contains(need.as_str()) && cases_named(need, cases).is_empty()
            };
            if let Some(need) = scoring.needs.iter().find(is_missing) {
                let cause = format!("`{shown}` needs `{}`, which is no group or case", printable(need));
                return Err(unknown(cause, need, "name a folder of cases by its whole path".to_owned()));
            }
            self.refuse_circle(name)?;
        }
        Ok(())
    }

    fn refuse_circle(&self, name: &str) -> Result<()> {
        // A group may need a part of itself, so only whole names make a circle.
        let needs = self.follow_needs(name, |need| Vec::from_iter(self.find(need)));
        let askers: BTreeMap<&str, &str> = needs.into_iter().collect();
        let Some(&last) = askers.get(name) else { return Ok(()) };
        let back = std::iter::successors(Some(last), |&own| (own != name).then(|| askers[own]));
        let mut circle: Vec<String> = back.map(|own| format!("`{}`", printable(own))).collect();
        circle.reverse();
        let cause = match &circle[..] {
            [only] => format!("the group {only} needs itself"),
            _ => format!("the groups {} need each other", list_some(&circle, 8)),
        };
        Err(Error::new(cause, "take one of those needs away"))
    }
}
