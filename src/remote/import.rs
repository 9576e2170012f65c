//! Bringing problems in: from an address, from a file, or from the browser extension.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use super::extensions::{Arrival, Port, receive, state_folder};
use super::sites;
use crate::base::{Cancel, Error, Result, count};
use crate::convert::import::{ImportOutcome, Imported, IncomingProblem, save, save_in_place, save_into};
use crate::events::{Event, ImportedProblem, Progress};
use crate::model::Problem;
use crate::suite::{Resources, resolve, with_cases};
use crate::workspace::{Target, Workspace, editor, find_problem, select};

pub(crate) struct Importer<'a> {
    pub(crate) current: &'a Path,
    pub(crate) cache: &'a Path,
    pub(crate) resources: &'a Resources<'a>,
}

impl Importer<'_> {
    pub(crate) fn import(&self, source: &OsStr, into: Option<&Path>) -> Result<()> {
        let cancel = &self.resources.cancel;
        let Some(name) = into else {
            let workspace = Arc::new(Workspace::required(self.current)?);
            let arrivals = self.arrivals(source, &workspace)?;
            return arrivals.iter().try_for_each(|one| self.import_one(&workspace, one, cancel));
        };
        let problem = find_problem(Some(name), self.current)?;
        let arrivals = self.arrivals(source, &Arc::new(Workspace::of(&problem)))?;
        let [only] = &arrivals[..] else {
            let cause = format!("the address has {}", count(arrivals.len(), "problem"));
            return Err(Error::new(cause, "give the address of one, or leave out --into"));
        };
        self.tell(&save_into(&problem, only, cancel)?, Some(&problem));
        Ok(())
    }

    pub(crate) fn listen(&self, port: u16) -> Result<()> {
        let (Self { current, cache, .. }, cancel) = (self, &self.resources.cancel);
        // Where there is no workspace, the sources that are there take the cases.
        if select(&[], current).is_err() {
            Workspace::required(current)?;
        }
        let port = Port::open(port, &state_folder(cache)).map_err(|unavailable| unavailable.error(port))?;
        self.resources.emit(Event::Listening { port: port.number });
        let mut last_refusal = String::new();
        receive(&port, cancel, |arrival| match arrival {
            Arrival::Problem(problem) => {
                last_refusal.clear();
                let title = problem.title.clone();
                if let Err(error) = self.take_in(*problem) {
                    self.resources
                        .emit(Event::NotImported { title: &title, error: &error.relative_to(current) });
                }
            }
            Arrival::Refused(reason) if reason != last_refusal => {
                self.resources.emit(Event::Refused { reason: &reason });
                last_refusal = reason;
            }
            Arrival::Refused(_) => {}
        });
        Err(Error::interrupted())
    }

    fn take_in(&self, mut problem: Imported) -> Result<()> {
        // It has been acknowledged, so Ctrl-C does not drop it.
        let cancel = Cancel::default();
        // `judge.toml` may have been edited since the last problem.
        let current = self.current;
        let Some(workspace) = Workspace::around(current) else {
            let (outcome, problem) = save_in_place(current, &sites::deliver(problem, &cancel)?, &cancel)?;
            self.tell(&outcome, Some(&problem));
            return Ok(());
        };
        sites::recognise(&mut problem, &workspace)?;
        self.import_one(&workspace, &sites::deliver(problem, &cancel)?, &cancel)
    }

    fn arrivals(&self, source: &OsStr, workspace: &Arc<Workspace>) -> Result<Vec<IncomingProblem>> {
        let (path, cancel) = (self.current.join(source), &self.resources.cancel);
        let text = source.to_string_lossy();
        if text.is_empty() || !text.contains("://") && !path.exists() {
            return Err(Error::new(
                format!("`{text}` is neither a file, a folder nor an address"),
                "check the path; an address starts with https://",
            ));
        }
        self.resources.emit(Event::Progress(Progress::Reading { source: &text }));
        if path.exists() {
            let mut incoming = IncomingProblem::from_path(&path, cancel)?;
            if let Some(folder) = &incoming.package {
                let package = Target::new(workspace, folder.clone()).read()?;
                incoming.take_cases_of(&with_cases(package, self.resources)?)?;
            }
            return Ok(vec![incoming]);
        }
        let problems = sites::fetch(&text, workspace, self.cache, cancel)?;
        let shares_url = problems.len() > 1;
        problems
            .into_iter()
            .map(|problem| sites::deliver(Imported { shares_url, ..problem }, cancel))
            .collect()
    }

    /// The package in `folder` as `workspace` would judge it, with its cases made and its time limit known.
    fn packaged(&self, workspace: &Workspace, folder: &Path) -> Result<Problem> {
        let problem =
            Target::new(&Arc::new(Workspace::required(workspace.root())?), folder.to_owned()).read()?;
        resolve(problem, self.resources)
    }

    fn tell(
        &self,
        ImportOutcome { folder, is_new, cases, notes }: &ImportOutcome,
        problem: Option<&Problem>,
    ) {
        let main = problem.and_then(|problem| problem.solutions.main.clone().ok());
        let solution = main.map_or_else(|| folder.join("solution.rs"), |main| main.path);
        self.resources.emit(Event::Imported(ImportedProblem {
            problem,
            folder,
            file: is_new.then_some(&solution),
            added: &cases.added,
            answered: &cases.answered,
            known: cases.known,
            disputed: &cases.disputed,
            notes,
        }));
    }

    fn import_one(&self, workspace: &Workspace, incoming: &IncomingProblem, cancel: &Cancel) -> Result<()> {
        let packaged =
            incoming.package.as_ref().map(|folder| self.packaged(workspace, folder)).transpose()?;
        let outcome = save(workspace, incoming, packaged.as_ref(), cancel)?;
        if outcome.is_new
            && let Err(error) = editor::refresh(workspace)
        {
            self.resources.emit(Event::StaleEditor(&error.relative_to(self.current)));
        }
        let problem = find_problem(Some(&outcome.folder), self.current);
        self.tell(&outcome, problem.as_ref().ok());
        // The template of its settings may be broken.
        problem.map(drop)
    }
}
