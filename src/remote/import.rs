//! Bringing problems in: from an address, from a file, or from the browser extension.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::extensions::{Arrival, EXTENSION_PORT, Port, receive, state_folder};
use super::sites;
use crate::base::{Cancel, Error, Result, count};
use crate::convert::import::{ImportOutcome, Imported, IncomingProblem, save, save_in_place, save_into};
use crate::model::Problem;
use crate::suite::{Settings, TestObserver, with_cases, with_time_limit};
use crate::workspace::{Target, Workspace, editor, find_problem, select};

/// What [`Engine::import`](crate::Engine::import) should bring in, and where to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// A problem's address, or the path of a zip file or a folder with cases or a package.
    pub source: OsString,
    /// The problem that gets the cases. None means a problem of their own.
    pub into: Option<PathBuf>,
}

/// How [`Engine::listen`](crate::Engine::listen) should listen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListenOptions {
    /// The loopback port, or 0 for any free one. The default is the one that both extensions use.
    pub port: u16,
}

impl Default for ListenOptions {
    fn default() -> Self {
        Self { port: EXTENSION_PORT }
    }
}

pub(crate) enum ImportEvent<'a> {
    Reading(&'a str),
    /// There is no problem where its settings cannot be read.
    Saved(&'a ImportOutcome, Option<&'a Problem>),
    StaleEditor(Error),
    Listening(u16),
    Refused(&'a str),
    /// The title of a problem that arrived, and why it was not saved.
    Failed(&'a str, Error),
}

pub(crate) trait ImportObserver: TestObserver {
    fn on_import(&mut self, event: ImportEvent<'_>);
}

pub(crate) struct Importer<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) observer: &'a mut dyn ImportObserver,
}

impl Importer<'_> {
    pub(crate) fn import(&mut self, options: &ImportOptions) -> Result<()> {
        let cancel = &self.settings.cancel;
        let Some(name) = &options.into else {
            let workspace = Arc::new(Workspace::required(&self.settings.current)?);
            let arrivals = self.arrivals(options, &workspace)?;
            return arrivals.iter().try_for_each(|one| self.import_one(&workspace, one, cancel));
        };
        let problem = find_problem(Some(name), &self.settings.current)?;
        let arrivals = self.arrivals(options, &Arc::new(Workspace::of(&problem)))?;
        let [only] = &arrivals[..] else {
            let cause = format!("the address has {}", count(arrivals.len(), "problem"));
            return Err(Error::new(cause, "give the address of one, or leave out --into"));
        };
        self.observer.on_import(ImportEvent::Saved(&save_into(&problem, only, cancel)?, Some(&problem)));
        Ok(())
    }

    pub(crate) fn listen(&mut self, options: &ListenOptions) -> Result<()> {
        let Settings { current, cache, cancel, .. } = self.settings;
        // Where there is no workspace, the sources that are there take the cases.
        if select(&[], current).is_err() {
            Workspace::required(current)?;
        }
        let port = Port::open(options.port, &state_folder(cache))
            .map_err(|unavailable| unavailable.error(options.port))?;
        self.observer.on_import(ImportEvent::Listening(port.number));
        let mut last_refusal = String::new();
        receive(&port, cancel, |arrival| match arrival {
            Arrival::Problem(problem) => {
                last_refusal.clear();
                let title = problem.title.clone();
                if let Err(error) = self.take_in(*problem) {
                    self.observer.on_import(ImportEvent::Failed(&title, error));
                }
            }
            Arrival::Refused(reason) if reason != last_refusal => {
                self.observer.on_import(ImportEvent::Refused(&reason));
                last_refusal = reason;
            }
            Arrival::Refused(_) => {}
        });
        Err(Error::interrupted())
    }

    fn take_in(&mut self, mut problem: Imported) -> Result<()> {
        // It has been acknowledged, so Ctrl-C does not drop it.
        let cancel = Cancel::default();
        // `judge.toml` may have been edited since the last problem.
        let current = &self.settings.current;
        let Some(workspace) = Workspace::around(current) else {
            let (outcome, problem) = save_in_place(current, &sites::deliver(problem, &cancel)?, &cancel)?;
            self.observer.on_import(ImportEvent::Saved(&outcome, Some(&problem)));
            return Ok(());
        };
        sites::recognise(&mut problem, &workspace)?;
        self.import_one(&workspace, &sites::deliver(problem, &cancel)?, &cancel)
    }

    fn arrivals(
        &mut self,
        options: &ImportOptions,
        workspace: &Arc<Workspace>,
    ) -> Result<Vec<IncomingProblem>> {
        let (path, cancel) = (self.settings.current.join(&options.source), &self.settings.cancel);
        let text = options.source.to_string_lossy();
        if text.is_empty() || !text.contains("://") && !path.exists() {
            return Err(Error::new(
                format!("`{text}` is neither a file, a folder nor an address"),
                "check the path; an address starts with https://",
            ));
        }
        self.observer.on_import(ImportEvent::Reading(&text));
        if path.exists() {
            let mut incoming = IncomingProblem::from_path(&path, cancel)?;
            if let Some(folder) = &incoming.package {
                let package = Target::new(workspace, folder.clone()).read()?;
                incoming.take_cases_of(&with_cases(package, self.settings, self.observer)?)?;
            }
            return Ok(vec![incoming]);
        }
        let problems = sites::fetch(&text, workspace, &self.settings.cache, cancel)?;
        let shares_url = problems.len() > 1;
        problems
            .into_iter()
            .map(|problem| sites::deliver(Imported { shares_url, ..problem }, cancel))
            .collect()
    }

    /// The package in `folder` as `workspace` would judge it, with its cases made and its time limit known.
    fn packaged(&mut self, workspace: &Workspace, folder: &Path) -> Result<Problem> {
        let problem =
            Target::new(&Arc::new(Workspace::required(workspace.root())?), folder.to_owned()).read()?;
        let problem = with_cases(problem, self.settings, self.observer)?;
        let (resources, cancel) = (self.settings.resources(self.observer)?, &self.settings.cancel);
        let timed = with_time_limit(&problem, &resources, cancel, self.observer)?;
        Ok(timed.unwrap_or(problem))
    }

    fn import_one(
        &mut self,
        workspace: &Workspace,
        incoming: &IncomingProblem,
        cancel: &Cancel,
    ) -> Result<()> {
        let packaged =
            incoming.package.as_ref().map(|folder| self.packaged(workspace, folder)).transpose()?;
        let outcome = save(workspace, incoming, packaged.as_ref(), cancel)?;
        if outcome.is_new
            && let Err(error) = editor::refresh(workspace)
        {
            self.observer.on_import(ImportEvent::StaleEditor(error));
        }
        let problem = find_problem(Some(&outcome.folder), &self.settings.current);
        self.observer.on_import(ImportEvent::Saved(&outcome, problem.as_ref().ok()));
        // The template of its settings may be broken.
        problem.map(drop)
    }
}
