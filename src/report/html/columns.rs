//! The headings of a grid: each case's name in the room of one column, below the name of its group.

use std::collections::HashMap;

use serde::Serialize;

/// How many characters fit the heading of a case, and that of a group.
const CASE_WIDTH: usize = 22;
const GROUP_WIDTH: usize = 24;

/// Cases that follow each other and lie in one folder.
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct ColumnGroup {
    /// Empty for the cases that lie in none.
    name: String,
    label: String,
    /// One for each of its cases.
    labels: Vec<String>,
}

pub(super) fn groups(cases: &[String]) -> Vec<ColumnGroup> {
    let parts: Vec<_> = cases.iter().map(|name| name.rsplit_once('/').unwrap_or(("", name))).collect();
    let runs: Vec<_> = parts.chunk_by(|first, second| first.0 == second.0).collect();
    let folders: Vec<&str> = runs.iter().map(|run| run[0].0).collect();
    let group = |(run, label): (&[(&str, &str)], String)| {
        let names: Vec<&str> = run.iter().map(|(_, name)| *name).collect();
        ColumnGroup { name: run[0].0.to_owned(), label, labels: shortened(&names, CASE_WIDTH) }
    };
    runs.into_iter().zip(shortened(&folders, GROUP_WIDTH)).map(group).collect()
}

/// Each of `names` in about `width` characters, around the places where it parts from the others.
fn shortened(names: &[&str], width: usize) -> Vec<String> {
    let fits = |name: &str| name.chars().count() <= width;
    if names.iter().all(|name| fits(name)) {
        return names.iter().map(|&name| name.to_owned()).collect();
    }
    // What follows each beginning of a name, or nothing where the names go different ways.
    let mut sequels = HashMap::<&str, Option<char>>::new();
    for name in names {
        let steps = name.char_indices().map(|(at, next)| (at, Some(next))).chain([(name.len(), None)]);
        for (at, next) in steps {
            let known = sequels.entry(&name[..at]).or_insert(next);
            *known = known.filter(|_| *known == next);
        }
    }
    let shorten = |&name: &&str| {
        if fits(name) {
            return name.to_owned();
        }
        let is_fork = name.char_indices().map(|(at, _)| sequels[&name[..at]].is_none());
        let forks: Vec<usize> = is_fork.zip(0..).filter_map(|(is_fork, at)| is_fork.then_some(at)).collect();
        around(name, &forks, width - 2)
    };
    names.iter().map(shorten).collect()
}

/// The `most` characters of `name` that are nearest to its `forks`, or to its start, with `…` for each gap.
fn around(name: &str, forks: &[usize], most: usize) -> String {
    let mut kept: Vec<usize> = (0..name.chars().count()).collect();
    kept.sort_by_cached_key(|&at| forks.iter().map(|&fork| fork.abs_diff(at)).min().unwrap_or(at));
    kept.truncate(most);
    let mut label = String::new();
    for (at, character) in name.chars().enumerate() {
        if kept.contains(&at) {
            label.push(character);
        } else if !label.ends_with('…') {
            label.push('…');
        }
    }
    label
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_said_once_above_its_cases() {
        let cases = ["big", "secret/subtask1/random_01", "secret/subtask1/random_02", "secret/subtask2/1"];
        let shown = |group: &ColumnGroup| format!("{}: {}", group.label, group.labels.join(" "));
        let groups: Vec<String> = groups(&cases.map(str::to_owned)).iter().map(shown).collect();
        assert_eq!(groups, [": big", "secret/subtask1: random_01 random_02", "secret/subtask2: 1"]);
    }

    #[test]
    fn a_long_name_keeps_what_tells_it_from_the_others() {
        let short = |names: &[&str]| shortened(names, 10).join(" ");
        assert_eq!(short(&["largest_random_01", "largest_random_02"]), "…andom_01 …andom_02");
        assert_eq!(short(&["01_largest_random", "02_largest_random"]), "01_large… 02_large…");
        assert_eq!(short(&["largest_7_of_the_kind", "largest_8_of_the_kind"]), "…est_7_of… …est_8_of…");
        assert_eq!(
            short(&["a_largest_random_1", "a_largest_random_2", "b_largest_random_1", "b_largest_random_2"]),
            "a_la…om_1 a_la…om_2 b_la…om_1 b_la…om_2"
        );
        assert_eq!(short(&["största_slumptalet", "största_slumptalet_2"]), "största_… …ptalet_2");
    }
}
