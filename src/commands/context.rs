//! What every command is given: where it is, where its events go, and whom it can ask.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::{Cancel, Error, Result, Scratch, Size, variable};
use crate::build::Builder;
use crate::events::{Event, OutputEvents, Sink, User};
use crate::judge::TextStore;
use crate::model::{Profile, Status};
use crate::process::{Launchers, confinement_gaps};
use crate::remote::import::Importer;
use crate::remote::sites::Connection;
use crate::suite::Resources;
use crate::workspace::{Workspace, editor};

const CACHE_LIMIT: Size = Size::mib(4096);

#[derive(Clone)]
pub(crate) struct Context<'a> {
    /// The absolute folder that names and paths are taken from.
    pub(crate) current: PathBuf,
    /// Where builds are kept.
    pub(crate) cache: PathBuf,
    cache_limit: Size,
    launchers: Launchers,
    pub(crate) cancel: Cancel,
    pub(crate) sink: &'a dyn Sink,
    pub(crate) user: &'a dyn User,
}

fn cache_folder() -> Result<PathBuf> {
    let in_home = || {
        let folder = match std::env::consts::OS {
            "macos" => "Library/Caches",
            "windows" => r"AppData\Local",
            _ => ".cache",
        };
        Some(std::env::home_dir()?.join(folder))
    };
    let usual = || {
        Some(variable("XDG_CACHE_HOME").filter(|path| path.is_absolute()).or_else(in_home)?.join("cpjudge"))
    };
    let homeless = || Error::new("there is no home folder to keep builds in", "set JUDGE_CACHE_DIR");
    variable("JUDGE_CACHE_DIR").or_else(usual).ok_or_else(homeless)
}

impl<'a> Context<'a> {
    /// Takes the rest from this process's environment.
    pub(crate) fn new(
        current: PathBuf,
        launchers: Launchers,
        cancel: Cancel,
        sink: &'a dyn Sink,
        user: &'a dyn User,
    ) -> Result<Self> {
        let limit = variable("JUDGE_CACHE_LIMIT").map(|limit| limit.to_string_lossy().parse()).transpose();
        let limit = limit.map_err(|error| Error::new(format!("JUDGE_CACHE_LIMIT: {error}"), ""))?;
        let (cache, cache_limit) = (current.join(cache_folder()?), limit.unwrap_or(CACHE_LIMIT));
        Ok(Self { current, cache, cache_limit, launchers, cancel, sink, user })
    }

    /// For a command whose events go to `sink`.
    pub(crate) fn telling<'b>(&self, sink: &'b dyn Sink) -> Context<'b>
    where
        'a: 'b,
    {
        Context { sink, ..self.clone() }
    }

    /// For a command that `cancel` stops.
    pub(crate) fn until(&self, cancel: Cancel) -> Self {
        Self { cancel, ..self.clone() }
    }

    pub(crate) fn emit(&self, event: Event<'_>) {
        self.sink.emit(event);
    }

    /// Tells the error that a command ended in, if it did.
    pub(crate) fn conclude(&self, result: Result<Status>) -> Status {
        result.unwrap_or_else(|error| {
            if self.cancel.is_cancelled() {
                return Status::Interrupted;
            }
            self.emit(Event::Error(&error.relative_to(&self.current)));
            Status::Broken
        })
    }

    /// For one program at a time.
    pub(crate) fn resources(&self) -> Result<Resources<'a>> {
        self.resources_for(NonZeroUsize::MIN)
    }

    pub(crate) fn resources_for(&self, jobs: NonZeroUsize) -> Result<Resources<'a>> {
        Scratch::sweep_shared();
        let builder =
            Builder::new(&self.cache, self.cache_limit)?.confining(self.launchers.settings.confined);
        builder.warning().iter().for_each(|reason| self.emit(Event::Uncached { reason }));
        if let Some(gaps) = self.launchers.settings.confined.then(confinement_gaps).flatten()
            && builder.recall::<bool>(std::slice::from_ref(&gaps)).is_none()
        {
            builder.keep(std::slice::from_ref(&gaps), &true);
            self.emit(Event::Unconfined { reason: &gaps });
        }
        Ok(Resources {
            builder: Arc::new(builder),
            policy: Arc::default(),
            launchers: self.launchers.clone(),
            texts: TextStore {
                folder: self.cache.join("texts"),
                budget: Size::bytes(self.cache_limit.as_bytes() / 16),
            },
            jobs,
            cancel: self.cancel.clone(),
            sink: self.sink,
        })
    }

    pub(super) fn connection<'b>(&'b self, profile: &'b Profile) -> Result<Connection<'b>> {
        Connection::new(profile, &self.cache, &self.cancel, self.sink, self.user)
    }

    pub(super) fn importer<'b>(&'b self, resources: &'b Resources<'b>) -> Importer<'b> {
        Importer { current: &self.current, cache: &self.cache, resources, user: self.user }
    }

    /// What is written to this becomes [`Event::Output`].
    pub(super) fn output(&self) -> impl io::Write {
        OutputEvents::stdout(self.sink)
    }

    /// A command does not fail over the editor's project.
    pub(super) fn refresh_editor(&self, workspace: &Workspace) {
        if let Err(error) = editor::refresh(workspace) {
            self.emit(Event::StaleEditor(&error.relative_to(&self.current)));
        }
    }
}
