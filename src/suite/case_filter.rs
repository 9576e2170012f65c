//! Cases by the names that people type.

use std::path::Path;
use std::sync::Arc;

use crate::base::{Error, Result, list_some, suggestion};
use crate::model::{Case, Problem};

/// Picks cases out of one problem after another, and remembers which names found any.
pub(super) struct CaseFilter<'a> {
    wanted: &'a [String],
    matched: Vec<&'a String>,
    /// The names that a suggestion can come from.
    seen: Vec<String>,
}

/// Whether the case's name ends in the number `typed`, as `sample-02` does in 2.
fn has_number(case: &Case, typed: &str) -> bool {
    let number = &case.name[case.name.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    matches!((number.parse::<u64>(), typed.parse::<u64>()), (Ok(own), Ok(typed)) if own == typed)
}

/// Which of `cases` the name stands for, by the closest kind of match that finds any.
fn called(cases: &[Case], name: &str) -> Result<Vec<usize>> {
    let kinds: [fn(&Case, &str) -> bool; 3] = [
        |case, name| case.name == name,
        |case, name| Path::new(&case.name.to_lowercase()).starts_with(name.to_lowercase()),
        |case, name| {
            Path::new(&case.name).ends_with(name)
                || case.input.ends_with(name)
                || case.name.strip_prefix("input") == Some(name)
        },
    ];
    let matching = |kind: fn(&Case, &str) -> bool| -> Vec<usize> {
        (0..cases.len()).filter(|&index| kind(&cases[index], name)).collect()
    };
    if let Some(found) = kinds.into_iter().map(matching).find(|found| !found.is_empty()) {
        return Ok(found);
    }
    let numbered = matching(has_number);
    if numbered.len() > 1 {
        let names: Vec<&str> = numbered.iter().map(|&index| cases[index].name.as_str()).collect();
        let cause = format!("the case `{name}` is ambiguous: it may be {}", list_some(&names, 8));
        return Err(Error::new(cause, "type the whole name"));
    }
    Ok(numbered)
}

/// The one case that `name` stands for.
pub(crate) fn find_case(problem: &Problem, name: &str) -> Result<Case> {
    let wanted = [name.to_owned()];
    let mut filter = CaseFilter::new(&wanted);
    let found = filter.apply(problem.cases.found.clone()?)?;
    filter.check()?;
    let [only] = &found[..] else {
        let names: Vec<&str> = found.iter().map(|case| case.name.as_str()).collect();
        return Err(Error::new(
            format!("`{name}` stands for several cases"),
            format!("name one of {}", list_some(&names, 8)),
        ));
    };
    Ok(only.clone())
}

impl<'a> CaseFilter<'a> {
    /// With no names, it keeps every case.
    pub(super) fn new(wanted: &'a [String]) -> Self {
        Self { wanted, matched: Vec::new(), seen: Vec::new() }
    }

    pub(super) fn apply(&mut self, cases: Arc<[Case]>) -> Result<Arc<[Case]>> {
        if self.wanted.is_empty() {
            return Ok(cases);
        }
        let mut keep = vec![false; cases.len()];
        for name in self.wanted.iter().filter(|name| !name.is_empty()) {
            let found = called(&cases, name)?;
            self.matched.extend(found.first().map(|_| name));
            found.into_iter().for_each(|index| keep[index] = true);
        }
        self.seen.extend(cases.iter().map(|case| case.name.clone()));
        Ok(cases.iter().zip(keep).filter(|(_, keep)| *keep).map(|(case, _)| case.clone()).collect())
    }

    /// Fails on a name that has found no case.
    pub(super) fn check(&self) -> Result<()> {
        let Some(name) = self.wanted.iter().find(|name| !self.matched.contains(name)) else { return Ok(()) };
        let remedy = match suggestion(name, self.seen.iter().map(String::as_str)) {
            Some(suggestion) => suggestion,
            None if self.seen.is_empty() => "there are none yet; add one with `judge add`".to_owned(),
            None => format!("the cases are {}", list_some(&self.seen, 8)),
        };
        Err(Error::new(format!("no case is called `{name}`"), remedy))
    }
}
