//! Bringing problems in: from an address, from a file, or from the browser extension.

mod from_site;
mod listening;

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use super::sites::Connection;
use crate::base::{Cancel, Error, IoContext, RealPath, Result, Url};
use crate::convert::import::{
    ImportOutcome, IncomingProblem, add_statement, lacks_statement, save, save_into,
};
use crate::events::{Event, ImportedProblem, Progress, User};
use crate::model::{Problem, Profile};
use crate::suite::{Resources, resolve, with_cases};
use crate::workspace::{Target, Workspace, editor, find_problem};
pub(crate) use from_site::SiteFlags;

pub(crate) struct Importer<'a> {
    pub(crate) current: &'a Path,
    pub(crate) cache: &'a Path,
    pub(crate) resources: &'a Resources<'a>,
    pub(crate) user: &'a dyn User,
}

impl Importer<'_> {
    pub(crate) fn import(&self, source: &OsStr, into: Option<&Path>, flags: &SiteFlags) -> Result<()> {
        let into = into.map(|name| find_problem(Some(name), self.current)).transpose()?;
        let workspace = Arc::new(
            into.as_ref()
                .map_or_else(|| Workspace::required(self.current), |problem| Ok(Workspace::of(problem)))?,
        );
        let (path, text) = (self.current.join(source), source.to_string_lossy());
        if text.is_empty() || !text.contains("://") && !path.exists() {
            return Err(Error::new(
                format!("`{text}` is neither a file, a folder nor an address"),
                "check the path; an address starts with https://",
            ));
        }
        self.resources.emit(Event::Progress(Progress::Reading { source: &text }));
        if !path.exists() {
            return self.import_address(&Url::parse(&text)?, &workspace, into.as_ref(), flags);
        }
        let mut incoming = IncomingProblem::from_path(&path, &self.resources.cancel)?;
        if let Some(folder) = &incoming.package {
            let package = Target::new(&workspace, folder.clone()).read()?;
            package
                .project
                .withheld
                .iter()
                .for_each(|message| self.resources.emit(Event::WorkspaceNote { message }));
            incoming.take_cases_of(&with_cases(package, self.resources)?)?;
        }
        let stamp = [format!("import {:?}", (workspace.root(), path.real_path().on("read", &path)?))];
        incoming.last_folder = self.resources.builder.recall(&stamp);
        let outcome = self.put(&incoming, &workspace, into.as_ref())?;
        self.resources.builder.keep(&stamp, &outcome.folder);
        Ok(())
    }

    fn connection<'b>(&'b self, profile: &'b Profile) -> Result<Connection<'b>> {
        Connection::new(profile, self.cache, &self.resources.cancel, self.resources.sink, self.user)
    }

    /// Saves `incoming` as a problem of `workspace`, or only its cases `into` one.
    fn put(
        &self,
        incoming: &IncomingProblem,
        workspace: &Workspace,
        into: Option<&Problem>,
    ) -> Result<ImportOutcome> {
        let cancel = &self.resources.cancel;
        let Some(problem) = into else { return self.import_one(workspace, incoming, cancel) };
        save_into(problem, incoming, cancel).inspect(|outcome| self.tell(outcome, Some(problem)))
    }

    /// Gives the problem in `folder` the statement of `incoming`, if that has one.
    fn add_statement(&self, folder: &Path, incoming: &IncomingProblem) -> Result<()> {
        if let Some((file, notes)) = &add_statement(folder, incoming)? {
            self.resources.emit(Event::StatementAdded { file, notes });
        }
        Ok(())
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

    fn import_one(
        &self,
        workspace: &Workspace,
        incoming: &IncomingProblem,
        cancel: &Cancel,
    ) -> Result<ImportOutcome> {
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
        if !outcome.is_new && lacks_statement(&outcome.folder) {
            self.add_statement(&outcome.folder, incoming)?;
        }
        // The template of its settings may be broken.
        problem.map(|_| outcome)
    }
}
