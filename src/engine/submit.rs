//! `judge submit`, up to the moment of sending: make the file, test exactly that, and ask.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::answer::TIME;
use super::building::building;
use super::{BundleOptions, Engine, Screen};
use crate::base::error::{Error, Result, relative};
use crate::base::text::{list_some, printable};
use crate::base::units::Size;
use crate::build::Purpose;
use crate::model::{Problem, Solution, Status, Verdict};
use crate::remote::http::Url;
use crate::remote::sites::{self, Connection, Route};
use crate::remote::submit::{Record, write_file};
use crate::report::style::{BAD, GOOD, WARNING, labelled, paint};
use crate::suite::{Plan, Resources, TestOptions};
use crate::workspace::{find_problem, find_solution};

/// The extension of the file that is built and run in place of what is handed in.
const TESTED: &str = "tested.rs";

/// What [`Engine::submit`] should hand in, and how.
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

/// The user, their clipboard and their browser.
pub trait Desk: Screen {
    /// Asks a question, and says whether the answer was yes.
    fn confirm(&mut self, question: &str) -> bool;
    /// Puts `text` on the clipboard, and says how that went in a few words, unless there is no way to.
    fn copy(&mut self, text: &str) -> Option<String>;
    /// Opens a web page, and says whether it could.
    fn open(&mut self, url: &str) -> bool;
}

/// What is handed in.
pub(super) struct Parcel<'a> {
    pub(super) problem: &'a Problem,
    pub(super) text: String,
    /// A file that holds `text`.
    pub(super) file: PathBuf,
    pub(super) submit_page: Option<Url>,
}

fn holds(file: &Path, text: &str) -> bool {
    std::fs::read(file).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// A file that holds `text`: the user's own where bundling changed nothing, so that messages point there.
fn file_with(text: &str, problem: &Problem, own: &Path) -> Result<PathBuf> {
    if holds(own, text) { Ok(own.to_owned()) } else { write_file(problem, TESTED, text) }
}

fn warning(text: &str) -> String {
    format!("{} {text}\n", paint(WARNING.bold(), "warning:"))
}

impl Engine {
    /// Tests the exact file to submit, asks, hands it in once, and follows it to its verdict where the site allows.
    pub fn submit(&self, options: &SubmitOptions, desk: &mut dyn Desk) -> Result<Status> {
        let (current, cancel) = (&self.settings.current, &self.settings.cancel);
        let problem = &find_problem(options.problem.as_deref(), current)?;
        let solution = find_solution(&problem, options.solution.as_deref(), current)?;
        let settings = problem.folder.join("problem.toml");
        let page = problem
            .about
            .url
            .as_deref()
            .filter(|url| !url.is_empty())
            .map(Url::parse)
            .transpose()
            .map_err(|error| error.in_file(&settings))?;
        let resources = self.resources(desk)?;

        let source = (!problem.hands_in_answer())
            .then(|| self.submission(problem, &solution, &options.bundle))
            .transpose()?;
        let exact = source.as_ref().map(|source| source.runnable.clone()).transpose()?;
        let runnable = exact.as_ref().map(|text| file_with(text, problem, &solution.path)).transpose()?;
        let tested = runnable.as_deref().unwrap_or(&solution.path);
        let status = self.test_parcel(problem, options, tested, &resources, desk)?;
        if exact.is_some_and(|text| !holds(tested, &text)) {
            return Err(Error::at(
                tested,
                "it changed while it was tested, so nothing was submitted",
                "submit again",
            ));
        }
        if status != Status::Passed && tested != solution.path {
            let [copy, own] =
                [tested, &solution.path].map(|path| printable(&relative(path, current).to_string_lossy()));
            desk.warn(&format!(
                "{copy} is a bundle that is made anew each time; the file to edit is {own}\n"
            ));
        }
        if status != Status::Passed && !options.force {
            desk.warn(&format!(
                "{} it did not pass here; --force submits it anyway\n",
                paint(BAD.bold(), "not submitted:")
            ));
            return Ok(status);
        }
        if let Some(runnable) = &runnable {
            self.warn_if_too_new(problem, runnable, &resources, desk)?;
        }

        let (text, extension) = match source {
            Some(source) => (source.text, "rs"),
            None => (self.answer(problem, &solution, &resources, desk)?.trim_end().to_owned(), "txt"),
        };
        let site = sites::site(&problem.profile);
        let parcel = Parcel {
            problem,
            file: write_file(problem, extension, &text)?,
            text,
            submit_page: page.as_ref().map(|page| site.submit_page(page)),
        };
        let connection = Connection::new(&problem.profile, &self.settings.cache, cancel)?;
        let route = if options.manual || problem.hands_in_answer() {
            Ok(Route::Manual)
        } else {
            site.route(page.as_ref(), &problem.id, &connection)
        };
        let blocked = route
            .as_ref()
            .err()
            .map(|error| desk.warn(&format!("{} {error}\n", paint(BAD.bold(), "cannot send it:"))))
            .is_some();
        let route = route.unwrap_or(Route::Manual);

        desk.print(&self.describe(&parcel, &route));
        if options.dry_run {
            desk.print("dry run: nothing was sent\n");
            return Ok(if blocked { Status::Broken } else { Status::Passed });
        }
        let agreed = desk.confirm(if matches!(route, Route::Manual) { "Copy it?" } else { "Submit it?" });
        cancel.check()?;
        if !agreed {
            desk.warn("not submitted\n");
            return Ok(Status::Broken);
        }
        match route {
            Route::Manual => {
                self.by_hand(&parcel, desk).map(|()| if blocked { Status::Broken } else { Status::Passed })
            }
            Route::Direct(mut submitter) => {
                self.send(&parcel, submitter.as_mut(), &connection, options.wait, desk)
            }
        }
    }

    fn test_parcel(
        &self,
        problem: &Problem,
        options: &SubmitOptions,
        file: &Path,
        resources: &Resources,
        desk: &mut dyn Desk,
    ) -> Result<Status> {
        let test = TestOptions {
            problems: options.problem.iter().cloned().collect(),
            solution: Some(file.to_owned()),
            ..TestOptions::default()
        };
        let mut plan = Plan::new(&test, &self.settings.current)?;
        for task in plan.problems.iter_mut().flat_map(|planned| &mut planned.tasks) {
            task.solution = Solution::main(file.to_owned());
            task.purpose = if problem.hands_in_answer() { Purpose::Judged } else { Purpose::Submitted };
            if problem.hands_in_answer() {
                // The site runs nothing, so the time that finding the answer may take is enough.
                let limits = &mut Arc::make_mut(&mut task.problem).limits;
                limits.time = limits.time.max(TIME);
            }
        }
        let outcome = self.carry_out(&plan, &test, resources, &self.settings.cancel, desk)?;
        // The real question has no answer yet: finding it is the point.
        let question = problem.hands_in_answer().then(|| problem.question_case()).transpose()?;
        let is_open_question = |case: &crate::judge::CaseResult| {
            case.verdict() == Verdict::NoAnswer
                && question.as_ref().is_some_and(|question| question.name == case.name)
        };
        let only_that = outcome.solutions().any(|solution| {
            solution.verdict() == Verdict::NoAnswer && solution.failures().all(is_open_question)
        });
        Ok(if only_that { Status::Passed } else { outcome.status() })
    }

    /// Warns when a bundle that is to be submitted by hand would not compile on a site with an older Rust.
    pub(super) fn warn_if_unfit(
        &self,
        problem: &Problem,
        own: &Path,
        runnable: &str,
        screen: &mut dyn Screen,
    ) -> Result<()> {
        if problem.profile.rust.is_none()
            && problem.profile.edition >= crate::model::profile::Edition::default()
        {
            return Ok(());
        }
        let (file, resources) = (file_with(runnable, problem, own)?, self.resources(screen)?);
        let build = || resources.builder.build(problem, &file, Purpose::Submitted, &self.settings.cancel);
        match building(&resources.builder, screen, build)? {
            Ok(_) => self.warn_if_too_new(problem, &file, &resources, screen)?,
            Err(error) => screen.warn(
                &(warning("the bundle does not compile as the site would build it")
                    + &crate::report::case::compile_error(&error, 8)),
            ),
        }
        Ok(())
    }

    /// `file` has been built as it is submitted.
    pub(super) fn warn_if_too_new(
        &self,
        problem: &Problem,
        file: &Path,
        resources: &Resources,
        screen: &mut dyn Screen,
    ) -> Result<()> {
        let site = format!(
            "{} has Rust {}",
            printable(&problem.profile.title),
            problem.profile.rust.as_deref().unwrap_or_default()
        );
        match resources.builder.too_new(problem, file, &self.settings.cancel)? {
            Some(uses) if uses.is_empty() => {}
            Some(uses) => screen.warn(&warning(&format!("{site}, but {}", list_some(&uses, 3)))),
            None => screen.warn(&warning(&format!(
                "{site}, and without clippy it is not known whether that is enough"
            ))),
        }
        Ok(())
    }

    fn describe(&self, parcel: &Parcel<'_>, route: &Route) -> String {
        let file = printable(&relative(&parcel.file, &self.settings.current).to_string_lossy());
        let what = match parcel.problem.hands_in_answer() {
            true => labelled("answer", parcel.text.lines().take(5)),
            false => labelled(
                "file",
                [format!(
                    "{file}, {}, edition {}",
                    Size::bytes(parcel.text.len() as u64),
                    parcel.problem.profile.edition
                )],
            ),
        };
        let to = match (route, &parcel.submit_page) {
            (Route::Direct(submitter), _) => printable(&submitter.destination()),
            (Route::Manual, Some(page)) => format!("your clipboard, to paste at {page}"),
            (Route::Manual, None) => {
                "your clipboard; `url` in problem.toml would open the page too".to_owned()
            }
        };
        format!("\nsubmitting {}\n{what}{}", printable(&parcel.problem.id), labelled("to", [to]))
    }

    pub(super) fn by_hand(&self, parcel: &Parcel<'_>, desk: &mut dyn Desk) -> Result<()> {
        let file = printable(&relative(&parcel.file, &self.settings.current).to_string_lossy());
        let mut text = match desk.copy(&parcel.text) {
            Some(how) => format!("{} {how}; it is also in {file}\n", paint(GOOD.bold(), "copied")),
            None => format!("no clipboard was found; copy it from {file}\n"),
        };
        if let Some(page) = &parcel.submit_page {
            text += &format!("{} {page}\n", if desk.open(&page.to_string()) { "opened" } else { "open" });
        }
        desk.print(&format!(
            "{text}{} paste it on the site and submit it there\n",
            paint(WARNING.bold(), "it has not been sent yet:")
        ));
        Record::new(parcel.problem).note(&parcel.problem.project.root, Some("copied, not sent"))
    }
}
