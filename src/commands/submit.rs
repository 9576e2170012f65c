use std::time::Duration;

use super::context::Context;
use super::flags::{JobsFlag, SolutionName};
use crate::base::{PROBLEM_TOML, Result, Url, parse_duration};
use crate::bundle::{BundleOptions, SiteSource};
use crate::check::{Checkup, ExactFile, Readiness};
use crate::events::Event;
use crate::model::Status;
use crate::remote::sites::{self, Entry, Route};
use crate::remote::submit::{SendOutcome, Submission, answer, send, write_file};
use crate::suite::resolve;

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
    /// Submit even if it fails here, as long as it compiles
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
    pub(crate) jobs: JobsFlag,
}

impl Submit {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let ((problem, solution), cancel) = (&self.target.find(context)?, &context.cancel);
        let settings_file = problem.folder.join(PROBLEM_TOML);
        let url = problem.about.url.as_deref().filter(|url| !url.is_empty());
        let page = url.map(Url::parse).transpose().map_err(|error| error.in_file(&settings_file))?;
        let resources = &context.resources_for(self.jobs.count())?;
        let problem = &resolve(problem.clone(), resources).or_else(|error| {
            // Cases that cannot be made are a failed step, which --force passes over.
            let mut problem = problem.clone();
            (problem.cases.found, problem.cases.generation) = (Err(error), None);
            cancel.check().map(|()| problem)
        })?;
        let exact = ExactFile::new(problem, solution, &self.bundle, &context.cache, resources)?;
        let readiness = Checkup::new(problem, solution, &exact, resources).before_submitting()?;
        exact.check_unchanged()?;
        match readiness {
            Readiness::NotCompiled => {
                context.emit(Event::NotPassed { can_force: false });
                return Ok(Status::Failed);
            }
            Readiness::Tested(status) if status != Status::Passed && !self.force => {
                context.emit(Event::NotPassed { can_force: true });
                return Ok(status);
            }
            Readiness::Tested(_) => {}
        }

        let ExactFile { source, root, .. } = exact;
        let extension = source.as_ref().map_or("txt", SiteSource::extension).to_owned();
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
        let connection = context.connection(&problem.profile)?;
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
}

/// Gives the user the text, and the page to paste it on.
fn by_hand(submission: &Submission<'_>, context: &Context<'_>) -> Result<()> {
    let (copied, page) =
        (context.user.copy(&submission.text), submission.submit_page.as_ref().map(Url::to_string));
    let opened = page.as_deref().is_some_and(|page| context.user.open(page));
    context.emit(Event::HandedToUser { file: &submission.file, copied, page, opened });
    submission.log_unsent(copied.is_some())
}
