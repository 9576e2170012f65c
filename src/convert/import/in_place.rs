//! Gives an incoming problem to the source that solves it, in a repository that is no workspace.

use std::path::Path;

use super::address::ProblemAddress;
use super::incoming::IncomingProblem;
use super::outcome::ImportOutcome;
use super::problem_files;
use super::save::save_into;
use super::settings_file::SettingsFile;
use crate::base::{Cancel, Error, PROBLEM_TOML, Result, Url, create_if_absent, list_some, name_of};
use crate::model::Problem;
use crate::workspace::{Target, select, sources_near};

/// Only its letters and digits, so that `Apple Division` is `apple_division`.
fn squeezed(name: &str) -> String {
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// `A` and `Sum`, from `A. Sum` or `A - Sum`.
fn split_title(title: &str) -> (Option<&str>, &str) {
    let parts =
        [" - ", ". "].iter().filter_map(|mark| title.split_once(mark)).find(|(index, _)| index.len() <= 3);
    parts.map_or((None, title), |(index, name)| (Some(index), name))
}

/// How surely a source solves an incoming problem, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// It is called by the task's letter, and lies where the user is.
    Index,
    /// It is called by the task's title or code, or by its letter in a folder that is called by the contest.
    Name,
    Address,
}

fn sign(problem: &Problem, incoming: &IncomingProblem) -> Option<Sign> {
    let sent = &incoming.problem;
    let address = sent.url.as_deref().map(|url| ProblemAddress::of(url, incoming.read_code));
    if let (Some(own), Some(address)) = (&problem.about.url, &address) {
        let is_same = ProblemAddress::of(own, incoming.read_code).key == address.key
            && (!address.is_list || problem.about.title.as_ref() == Some(&sent.title));
        return is_same.then_some(Sign::Address);
    }
    let (place, name) = problem.id.rsplit_once('/').unwrap_or(("", &problem.id));
    let (name, contest) = (squeezed(name), name_of(Path::new(place)));
    let (index, title) = split_title(&sent.title);
    let code = address.and_then(|address| address.code).map(|code| squeezed(&code)).unwrap_or_default();
    let has_code = name == code || name.len() > 2 && name == code.trim_start_matches(char::is_alphabetic);
    let has_index = index.is_some_and(|index| squeezed(index) == name);
    let url = sent.url.as_deref().and_then(Url::lenient);
    let in_contest =
        url.is_some_and(|url| url.segments().iter().any(|part| part.eq_ignore_ascii_case(&contest)));
    if name.is_empty() {
        None
    } else if has_code || [title, &sent.title].map(squeezed).contains(&name) || has_index && in_contest {
        Some(Sign::Name)
    } else {
        (has_index && place.is_empty()).then_some(Sign::Index)
    }
}

fn solver(current: &Path, incoming: &IncomingProblem) -> Result<Problem> {
    let mut targets: Vec<Target> = sources_near(current)?;
    let near: std::collections::HashSet<String> = targets.iter().map(|target| target.id.clone()).collect();
    targets.extend(select(&[], current).into_iter().flatten().filter(|target| !near.contains(&target.id)));
    let problems = targets.iter().filter_map(|target| target.read().ok());
    let mut signed: Vec<(Sign, Problem)> =
        problems.filter_map(|problem| Some((sign(&problem, incoming)?, problem))).collect();
    let surest = signed.iter().map(|(sign, _)| *sign).max();
    signed.retain(|(sign, _)| Some(*sign) == surest);
    if signed.len() > 1 {
        let ids: Vec<&str> = signed.iter().map(|(_, problem)| problem.id.as_str()).collect();
        let cause = format!("it could belong to any of {}", list_some(&ids, 8));
        return Err(Error::new(cause, "listen in the folder of the right one"));
    }
    signed.pop().map(|(_, problem)| problem).ok_or_else(|| {
        let name = split_title(&incoming.problem.title).1.to_lowercase();
        let words: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let remedy =
            format!("start {}.rs and send it again, or make a workspace with `judge init`", words.join("_"));
        Error::new("no source here is named for it or has its address", remedy)
    })
}

/// Adds its cases. Its address and limits are kept too, unless another tool's file or the user's has a say.
pub(crate) fn save_in_place(
    current: &Path,
    incoming: &IncomingProblem,
    cancel: &Cancel,
) -> Result<(ImportOutcome, Problem)> {
    let problem = solver(current, incoming)?;
    let mut outcome = save_into(&problem, incoming, cancel)?;
    if problem.cases.in_place.as_ref().is_some_and(|place| place.document.is_none()) {
        // A contest server's address does not tell its site.
        let sent = &incoming.problem;
        let settings = SettingsFile { site: sent.site.as_deref(), ..problem_files::keys(sent) };
        create_if_absent(
            &problem.folder.join(PROBLEM_TOML),
            &settings.text("", &sent.assumed, &mut outcome.notes),
        )?;
    }
    Ok((outcome, problem))
}
