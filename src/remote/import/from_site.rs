//! Importing by address: waiting for a contest, fetching its problems one by one, and all their tests.

use std::time::{Duration, Instant, SystemTime};

use super::Importer;
use crate::base::{Data, Error, Result, Size, Url, count};
use crate::convert::import::Imported;
use crate::events::{Event, ImportedProblem, Progress};
use crate::model::{CaseOrigin, Problem};
use crate::remote::http::Request;
use crate::remote::sites::{self, Connection, PublishedTest, Site};
use crate::workspace::{CaseWriter, NewCase, Workspace, find_problem};

/// A site may show the problems a little after the start. So long it is asked again, with these gaps.
const LATE_START: Duration = Duration::from_secs(60);
const RETRY: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_secs(1);
const LARGEST_TEST: Size = Size::mib(256);

#[derive(clap::Args, Default)]
pub(crate) struct SiteFlags {
    /// Count down to the contest's start, and import it then
    #[arg(long)]
    wait: bool,
    /// Also take all the tests, where the site publishes them; run it again to resume
    #[arg(long)]
    all_tests: bool,
}

/// The problems on one page, or the pages of a contest that have yet to be asked for.
enum PageContents {
    Problems(Vec<Imported>),
    Pages(Vec<Url>),
}

fn find(site: &dyn Site, page: &Url, connection: &Connection<'_>) -> Result<PageContents> {
    match site.problem_pages(page, connection)? {
        Some(pages) => Ok(PageContents::Pages(pages)),
        None => sites::fetch(page, connection).map(PageContents::Problems),
    }
}

impl Importer<'_> {
    pub(super) fn import_address(
        &self,
        page: &Url,
        workspace: &Workspace,
        into: Option<&Problem>,
        flags: &SiteFlags,
    ) -> Result<()> {
        let (profile, cancel) = (sites::profile_at(page, workspace.catalogue()?)?, &self.resources.cancel);
        let (site, connection) = (sites::site(profile.family), &self.connection(&profile)?);
        let has_waited = flags.wait && self.count_down(site.time_to_start(page, connection)?)?;
        let started = Instant::now();
        let found = loop {
            match find(site, page, connection) {
                Err(_) if has_waited && started.elapsed() < LATE_START => cancel.sleep(RETRY)?,
                found => break found?,
            }
        };
        let total = match &found {
            PageContents::Problems(problems) => problems.len(),
            PageContents::Pages(pages) => pages.len(),
        };
        if into.is_some() && total != 1 {
            let cause = format!("the address has {}", count(total, "problem"));
            return Err(Error::new(cause, "give the address of one, or leave out --into"));
        }
        let take = |problem: Imported| {
            let own = problem.url.as_deref().map_or_else(|| Ok(page.clone()), Url::parse);
            let outcome = self.put(&sites::deliver(problem, cancel)?, workspace, into)?;
            if !flags.all_tests {
                return Ok(());
            }
            let unpublished = || {
                Error::new(format!("{} does not publish its tests", profile.title), "leave out --all-tests")
            };
            let tests = site.tests(&own?, connection)?.ok_or_else(unpublished)?;
            let problem = into.map_or_else(
                || find_problem(Some(&outcome.folder), self.current),
                |problem| Ok(problem.clone()),
            )?;
            self.download(&tests, &problem, connection)
        };
        let pages = match found {
            PageContents::Problems(problems) => return problems.into_iter().try_for_each(take),
            PageContents::Pages(pages) => pages,
        };
        // Each is saved as it comes, so that the first can be started, and one that fails costs no other.
        let mut failed = 0;
        for page in pages {
            let source = &page.to_string();
            self.resources.emit(Event::Progress(Progress::Reading { source }));
            if let Err(error) =
                sites::fetch(&page, connection).and_then(|problems| problems.into_iter().try_for_each(take))
            {
                cancel.check()?;
                self.resources
                    .emit(Event::NotImported { title: source, error: &error.relative_to(self.current) });
                failed += 1;
            }
        }
        let cause = format!("{failed} of {} could not be imported", count(total, "problem"));
        if failed == 0 { Ok(()) } else { Err(Error::new(cause, "import again to get what is missing")) }
    }

    /// Says whether there was anything to wait for.
    fn count_down(&self, time: Duration) -> Result<bool> {
        // The calendar's clock goes on while a laptop sleeps.
        let start = SystemTime::now() + time;
        while let Ok(left) = start.duration_since(SystemTime::now()) {
            self.resources
                .emit(Event::Progress(Progress::Countdown { seconds: left.as_secs_f64().ceil() as u64 }));
            self.resources.cancel.sleep(left.min(TICK))?;
        }
        Ok(!time.is_zero())
    }

    /// Each test is a whole case before the next is asked for, so a run that was cut short can be resumed.
    fn download(
        &self,
        tests: &[PublishedTest],
        problem: &Problem,
        connection: &Connection<'_>,
    ) -> Result<()> {
        if tests.is_empty() {
            return Err(Error::new("the site lists no tests for it", "leave out --all-tests"));
        }
        let (mut writer, mut added) = (CaseWriter::open(problem)?, Vec::new());
        for (done, test) in tests.iter().enumerate() {
            self.resources.emit(Event::Progress(Progress::Downloading { done, total: tests.len() }));
            let name = format!("test-{}", test.name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_"));
            if !writer.is_free(&name) {
                continue;
            }
            let get = |request| {
                let reply = connection.client.send(&Request::download(request, LARGEST_TEST))?;
                Ok::<_, Error>(connection.found(reply, &name)?.body)
            };
            let resumable = |error: Error| error.with_remedy("the same command goes on from there");
            let input = &get(test.input.clone()).map_err(resumable)?[..];
            if !writer.knows(&input)? {
                let answer = &get(test.answer.clone()).map_err(resumable)?[..];
                writer.add(&NewCase {
                    name: Some(&name),
                    prefix: "test",
                    input: &input,
                    answer: Some(&answer as &dyn Data),
                    origin: CaseOrigin::default(),
                })?;
                added.push(name);
            }
        }
        self.resources.emit(Event::Imported(ImportedProblem {
            problem: Some(problem),
            folder: &problem.folder,
            file: None,
            added: &added,
            answered: &[],
            known: tests.len() - added.len(),
            disputed: &[],
            notes: &[],
        }));
        Ok(())
    }
}
