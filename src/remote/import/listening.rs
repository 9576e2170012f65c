//! Taking in what the browser sends, and fetching the statements that it leaves out.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use super::Importer;
use crate::base::{Cancel, Error, PROBLEM_TOML, Result, Url};
use crate::convert::import::{Imported, lacks_statement, save_in_place};
use crate::events::Event;
use crate::model::{Catalogue, Profile};
use crate::remote::extensions::{Arrival, Port, receive, state_folder};
use crate::remote::sites;
use crate::workspace::{Workspace, select, sources_near};

/// A problem that has been saved without the statement that its site would give.
struct WantedStatement {
    folder: PathBuf,
    page: Url,
    profile: Profile,
}

impl Importer<'_> {
    pub(crate) fn listen(&self, port: u16) -> Result<()> {
        let (Self { current, cache, .. }, cancel) = (self, &self.resources.cancel);
        // Where there is no workspace, the sources that are there take the cases.
        if select(&[], current).is_err() && sources_near(current)?.is_empty() {
            Workspace::required(current)?;
        }
        let port = Port::open(port, &state_folder(cache)).map_err(|unavailable| unavailable.error(port))?;
        self.resources.emit(Event::Listening { port: port.number });
        let (mut last_refusal, (wanting, wanted)) = (String::new(), mpsc::channel());
        std::thread::scope(|scope| {
            // On a thread of its own, so that no click waits for a slow site.
            scope.spawn(|| self.fetch_statements(wanted));
            receive(&port, sites::read_page, cancel, move |arrival| match arrival {
                Arrival::Problem(problem) => {
                    last_refusal.clear();
                    let title = problem.title.clone();
                    match self.take_in(*problem) {
                        Ok(statement) => statement.into_iter().for_each(|one| _ = wanting.send(one)),
                        Err(error) => self
                            .resources
                            .emit(Event::NotImported { title: &title, error: &error.relative_to(current) }),
                    }
                }
                Arrival::Refused(reason) if reason != last_refusal => {
                    self.resources.emit(Event::Refused { reason: &reason });
                    last_refusal = reason;
                }
                Arrival::Refused(_) => {}
            });
        });
        Err(Error::interrupted())
    }

    fn take_in(&self, mut problem: Imported) -> Result<Option<WantedStatement>> {
        // It has been acknowledged, so Ctrl-C does not drop it.
        let cancel = Cancel::default();
        // `judge.toml` may have been edited since the last problem.
        let workspace = Workspace::around(self.current);
        let catalogue = workspace.as_ref().map_or(Ok(Catalogue::BUILT_IN), Workspace::catalogue)?;
        let profile = sites::recognise(&mut problem, catalogue)?;
        let is_given = problem.statement.is_none() && sites::gives_statements(profile.family);
        let page = problem.url.as_deref().and_then(|url| Url::parse(url).ok()).filter(|_| is_given);
        let incoming = sites::deliver(problem, &cancel)?;
        let outcome = match &workspace {
            Some(workspace) => self.import_one(workspace, &incoming, &cancel)?,
            None => {
                let (outcome, problem) = save_in_place(self.current, &incoming, &cancel)?;
                self.tell(&outcome, Some(&problem));
                // Another tool's folder of cases is left as that tool keeps it.
                if !outcome.folder.join(PROBLEM_TOML).is_file() {
                    return Ok(None);
                } else if lacks_statement(&outcome.folder) {
                    self.add_statement(&outcome.folder, &incoming)?;
                }
                outcome
            }
        };
        let is_wanted = outcome.is_new || lacks_statement(&outcome.folder);
        Ok(page.filter(|_| is_wanted).map(|page| WantedStatement { folder: outcome.folder, page, profile }))
    }

    /// Their problems are there already, so a failure is only mentioned.
    fn fetch_statements(&self, wanted: Receiver<WantedStatement>) {
        let (cancel, mut wanted) = (&self.resources.cancel, wanted.into_iter().peekable());
        while let Some(profile) = wanted.peek().map(|first| first.profile.clone()) {
            // Those of one site share a connection, and so its pace.
            let connection = self.connection(&profile);
            let is_same = |next: &WantedStatement| {
                next.profile.name == profile.name && next.profile.base_url == profile.base_url
            };
            while let Some(WantedStatement { folder, page, .. }) = wanted.next_if(is_same) {
                let added = connection.as_ref().map_err(Error::clone).and_then(|connection| {
                    let fetched = sites::fetch(&page, connection)?.into_iter().next().unwrap_or_default();
                    self.add_statement(
                        &folder,
                        &sites::deliver(Imported { archive: None, ..fetched }, cancel)?,
                    )
                });
                if let Some(error) = added.err().filter(|_| !cancel.is_cancelled()) {
                    let error = error.relative_to(self.current);
                    let message = &format!("the statement of {page} was not fetched: {error}");
                    self.resources.emit(Event::SiteNote { message });
                }
            }
        }
    }
}
