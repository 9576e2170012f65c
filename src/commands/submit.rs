use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::context::Context;
use super::flags::{Jobs, SolutionName};
use crate::base::{Error, Result, Url, parse_duration};
use crate::bundle::{BundleOptions, SiteSource};
use crate::events::Event;
use crate::model::Status;
use crate::model::{Problem, Program, ProgramRole, Solution, Verdict};
use crate::remote::sites::{self, Connection, Entry, Route};
use crate::remote::submit::{
    ANSWER_TIME, SendOutcome, Submission, answer, file_with, holds, records_root, send, site_source,
    warn_if_too_new, write_file,
};
use crate::suite::{DebugFlags, Plan, Resources, TestOptions, carry_out};

const CREDENTIALS: &str = "\
Credentials:
  AtCoder, CSES, Kattis, LeetCode  `judge login SITE`; ~/.kattisrc and LEETCODE_SESSION work too
  DOMjudge                         ~/.netrc; SUBMITBASEURL and SUBMITCONTEST name the server and the contest
  Codeforces, AtCoder              your signed-in browser, with the extension of `judge browser`

JUDGE_<SITE>_URL, such as JUDGE_KATTIS_URL, names another server for a site and its credentials.";

/// Test the exact file to submit, and hand it in to the problem's site
///
/// AtCoder, CSES, DOMjudge, Kattis, LeetCode and Library Checker get it directly, and Codeforces through
/// a browser extension. For any other site, and whenever that is blocked, it goes to your clipboard and
/// the submit page opens. The site's verdict sets the exit status. Nothing is ever sent twice.
#[derive(clap::Args, Default)]
#[command(after_long_help = CREDENTIALS)]
pub(crate) struct Submit {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    /// Do not ask first
    #[arg(short, long)]
    pub(crate) yes: bool,
    /// Test it and show what would go where, but send nothing
    #[arg(short = 'n', long)]
    pub(crate) dry_run: bool,
    /// Submit even if it does not pass the local cases
    #[arg(short, long)]
    pub(crate) force: bool,
    #[command(flatten)]
    pub(crate) bundle: BundleOptions,
    /// Use the clipboard and the browser, whatever the site allows
    #[arg(long)]
    pub(crate) manual: bool,
    /// How long to wait for the verdict [default: 5min]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub(crate) wait: Option<Duration>,
    #[command(flatten)]
    pub(crate) jobs: Jobs,
}

impl Submit {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let ((problem, solution), cancel) = (&self.target.find(context)?, &context.cancel);
        let settings_file = problem.folder.join("problem.toml");
        let url = problem.about.url.as_deref().filter(|url| !url.is_empty());
        let page = url.map(Url::parse).transpose().map_err(|error| error.in_file(&settings_file))?;
        let (resources, root) =
            (&context.resources_for(self.jobs.count())?, records_root(problem, &context.cache));

        let source = (!problem.hands_in_answer())
            .then(|| site_source(problem, solution, &self.bundle, resources))
            .transpose()?;
        let exact = source.as_ref().map(|source| source.runnable.clone()).transpose()?;
        let extension = source.as_ref().map_or("txt", SiteSource::extension).to_owned();
        let runnable = exact
            .as_ref()
            .map(|text| file_with(&root, text, &extension, problem, &solution.path))
            .transpose()?;
        let tested = runnable.as_deref().unwrap_or(&solution.path);
        let status = self.test_file(problem, tested, context, resources)?;
        if let cases @ [_, ..] = &Vec::from_iter(problem.cases.records.skipped.iter().map(String::as_str))[..]
        {
            context.emit(Event::SkippedCases { cases });
        }
        if exact.is_some_and(|text| !holds(tested, &text)) {
            return Err(Error::at(
                tested,
                "it changed while it was tested, so nothing was submitted",
                "submit again",
            ));
        }
        if status != Status::Passed && tested != solution.path {
            context.emit(Event::FailedAsBundle { bundle: tested, own: &solution.path });
        }
        if status != Status::Passed && !self.force {
            context.emit(Event::NotPassed);
            return Ok(status);
        }
        if let Some(file) = &runnable {
            warn_if_too_new(problem, &Program::submission(file), resources)?;
        }

        let text = match &source {
            Some(source) => source.text.clone(),
            None => answer(problem, solution, resources)?.trim_end().to_owned(),
        };
        let site = sites::site(problem.profile.family);
        let title = problem.about.title.as_deref().unwrap_or_default();
        let page = page.map(|page| site.own_page(&page, title).unwrap_or(page));
        let submission = Submission {
            problem,
            file: write_file(&root, problem, &extension, &text)?,
            root,
            text,
            submit_page: page.as_ref().and_then(|page| site.submit_page(page)).or(page.clone()),
        };
        let connection = Connection::new(&problem.profile, &context.cache, cancel, context)?;
        let route = source.as_ref().filter(|_| !self.manual).map_or(
            Ok(Route::Manual),
            |SiteSource { text, language, .. }| {
                let (slug, edition) =
                    (problem.id.rsplit('/').next().unwrap_or_default(), problem.profile.edition);
                site.route(&Entry { page: page.as_ref(), slug, language, edition, source: text }, &connection)
            },
        );
        // A route that is blocked leaves the clipboard, but that is not what was asked for.
        let unsent = if route.is_ok() { Status::Passed } else { Status::Broken };
        let route = route.inspect_err(|error| context.emit(Event::NoRoute(error))).unwrap_or(Route::Manual);

        context.emit(submission.ready(&route));
        if self.dry_run {
            context.emit(Event::DryRun);
            return Ok(unsent);
        }
        let agreed = self.yes
            || context
                .user
                .confirm(if matches!(route, Route::Manual) { "Copy it?" } else { "Submit it?" }, cancel);
        cancel.check()?;
        if !agreed {
            context.emit(Event::Declined);
            return Ok(Status::Broken);
        }
        let Route::Direct(mut submitter) = route else {
            return by_hand(&submission, context).map(|()| unsent);
        };
        match send(&submission, submitter.as_mut(), &connection, self.wait, context.sink)? {
            SendOutcome::NotSent => by_hand(&submission, context).map(|()| Status::Broken),
            SendOutcome::Ended(status) => Ok(status),
        }
    }

    fn test_file(
        &self,
        problem: &Problem,
        file: &Path,
        context: &Context<'_>,
        resources: &Resources<'_>,
    ) -> Result<Status> {
        let test = TestOptions {
            problems: self.target.problem.name.iter().cloned().collect(),
            solution: Some(file.to_owned()),
            debug: DebugFlags::forcing(false),
            ..TestOptions::default()
        };
        let mut plan = Plan::new(&test, &context.current)?;
        for task in plan.problems.iter_mut().flat_map(|planned| &mut planned.tasks) {
            task.solution = Solution::main(file.to_owned());
            task.role =
                if problem.hands_in_answer() { ProgramRole::Solution } else { ProgramRole::Submission };
            if problem.hands_in_answer() {
                // The site runs nothing, so the time that finding the answer may take is enough.
                let limits = &mut Arc::make_mut(&mut task.problem).limits;
                limits.time = limits.time.max(ANSWER_TIME);
            }
        }
        let outcome = carry_out(plan, resources)?;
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
            context.emit(Event::Unanswered { cases: &unanswered });
        }
        Ok(Status::Passed)
    }
}

/// Gives the user the text, and the page to paste it on.
fn by_hand(submission: &Submission<'_>, context: &Context<'_>) -> Result<()> {
    let (copied, page) =
        (context.user.copy(&submission.text), submission.submit_page.as_ref().map(Url::to_string));
    let opened = page.as_deref().is_some_and(|page| context.user.open(page));
    context.emit(Event::HandedToUser { file: &submission.file, copied, page, opened });
    submission.log_unsent(copied.is_some())
}
