//! Up to the moment of sending: make the file, test exactly that, and ask.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::answer::{TIME, answer};
use super::bundle::{site_source, too_new};
use super::event::{Submission, SubmitEvent, User};
use super::files::{file_with, holds, records_root, write_file};
use super::send::{by_hand, send};
use crate::base::{Error, Result, Url};
use crate::bundle::BundleOptions;
use crate::model::{Problem, Program, ProgramRole, Solution, Status, Verdict};
use crate::remote::sites::{self, Connection, Route};
use crate::suite::{Plan, Resources, Settings, TestOptions, carry_out};
use crate::workspace::{find_problem, find_solution};

/// What [`Engine::submit`](crate::Engine::submit) should hand in, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SubmitOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// Submit this file or attempt in place of the problem's own solution.
    pub solution: Option<PathBuf>,
    /// How to make the file.
    pub bundle: BundleOptions,
    /// Go on even when the file does not pass the problem's cases.
    pub force: bool,
    /// Stop before anything leaves this machine or reaches the clipboard.
    pub dry_run: bool,
    /// Take the way through the clipboard, whatever the site allows.
    pub manual: bool,
    /// How long to follow a submission for its verdict. None means five minutes.
    pub wait: Option<Duration>,
}

pub(crate) fn submit(options: &SubmitOptions, settings: &Settings, user: &mut dyn User) -> Result<Status> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let problem = &find_problem(options.problem.as_deref(), current)?;
    let solution = find_solution(problem, options.solution.as_deref(), current)?;
    let settings_file = problem.folder.join("problem.toml");
    let url = problem.about.url.as_deref().filter(|url| !url.is_empty());
    let page = url.map(Url::parse).transpose().map_err(|error| error.in_file(&settings_file))?;
    let (resources, root) = (settings.resources(user)?, records_root(problem, &settings.cache));

    let source = (!problem.hands_in_answer())
        .then(|| site_source(problem, &solution, &options.bundle, &resources.builder, cancel))
        .transpose()?;
    let exact = source.as_ref().map(|source| source.runnable.clone()).transpose()?;
    let runnable = exact.as_ref().map(|text| file_with(&root, text, problem, &solution.path)).transpose()?;
    let tested = runnable.as_deref().unwrap_or(&solution.path);
    let status = test_file(problem, options, tested, &resources, settings, user)?;
    if exact.is_some_and(|text| !holds(tested, &text)) {
        return Err(Error::at(
            tested,
            "it changed while it was tested, so nothing was submitted",
            "submit again",
        ));
    }
    if status != Status::Passed && tested != solution.path {
        user.on_submit(SubmitEvent::FailedAsBundle { bundle: tested, own: &solution.path });
    }
    if status != Status::Passed && !options.force {
        user.on_submit(SubmitEvent::NotPassed);
        return Ok(status);
    }
    if let Some(file) = &runnable
        && let Some(site_warning) = too_new(problem, &Program::submission(file), &resources.builder, cancel)?
    {
        user.on_site_warning(problem, site_warning);
    }

    let (text, extension) = match source {
        Some(source) => (source.text, "rs"),
        None => (answer(problem, &solution, &resources, cancel, user)?.trim_end().to_owned(), "txt"),
    };
    let site = sites::site(problem.profile.family);
    let title = problem.about.title.as_deref().unwrap_or_default();
    let page = page.map(|page| site.own_page(&page, title).unwrap_or(page));
    let submission = Submission {
        problem,
        file: write_file(&root, problem, extension, &text)?,
        root,
        text,
        submit_page: page.as_ref().and_then(|page| site.submit_page(page)).or(page.clone()),
    };
    let connection = Connection::new(&problem.profile, &settings.cache, cancel)?;
    let route = if options.manual || problem.hands_in_answer() {
        Ok(Route::Manual)
    } else {
        site.route(page.as_ref(), problem.id.rsplit('/').next().unwrap_or_default(), &connection)
    };
    // A route that is blocked leaves the clipboard, but that is not what was asked for.
    let unsent = if route.is_ok() { Status::Passed } else { Status::Broken };
    let route =
        route.inspect_err(|error| user.on_submit(SubmitEvent::NoRoute(error))).unwrap_or(Route::Manual);

    user.on_submit(SubmitEvent::Ready(&submission, &route));
    if options.dry_run {
        user.on_submit(SubmitEvent::DryRun);
        return Ok(unsent);
    }
    let agreed = user.agrees_to(&route);
    cancel.check()?;
    if !agreed {
        user.on_submit(SubmitEvent::Declined);
        return Ok(Status::Broken);
    }
    match route {
        Route::Manual => by_hand(&submission, user).map(|()| unsent),
        Route::Direct(mut submitter) => {
            send(&submission, submitter.as_mut(), &connection, options.wait, user)
        }
    }
}

fn test_file(
    problem: &Problem,
    options: &SubmitOptions,
    file: &Path,
    resources: &Resources,
    settings: &Settings,
    user: &mut dyn User,
) -> Result<Status> {
    let test = TestOptions {
        problems: options.problem.iter().cloned().collect(),
        solution: Some(file.to_owned()),
        debug: Some(false),
        ..TestOptions::default()
    };
    let mut plan = Plan::new(&test, &settings.current)?;
    for task in plan.problems.iter_mut().flat_map(|planned| &mut planned.tasks) {
        task.solution = Solution::main(file.to_owned());
        task.role = if problem.hands_in_answer() { ProgramRole::Solution } else { ProgramRole::Submission };
        if problem.hands_in_answer() {
            // The site runs nothing, so the time that finding the answer may take is enough.
            let limits = &mut Arc::make_mut(&mut task.problem).limits;
            limits.time = limits.time.max(TIME);
        }
    }
    let outcome = carry_out(&plan, &test, resources, &settings.cancel, user)?;
    // A case without an answer says nothing against the solution. The real question never has one: finding it is the point.
    let question = problem.hands_in_answer().then(|| problem.question_case()).transpose()?;
    let failures: Vec<_> = outcome.solutions().flat_map(|solution| solution.failures()).collect();
    if failures.is_empty() || failures.iter().any(|case| case.verdict() != Verdict::NoAnswer) {
        return Ok(outcome.status());
    }
    let is_question = |name: &&str| question.as_ref().is_some_and(|question| question.name == *name);
    let unanswered: Vec<&str> =
        failures.iter().map(|case| case.name.as_str()).filter(|name| !is_question(name)).collect();
    if !unanswered.is_empty() {
        user.on_submit(SubmitEvent::Unanswered(&unanswered));
    }
    Ok(Status::Passed)
}
