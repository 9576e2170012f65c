use std::path::PathBuf;

use super::context::Context;
use crate::base::Result;
use crate::events::Event;
use crate::model::Status;
use crate::workspace::{Workspace, init_workspace};

/// Make a folder a workspace
///
/// Adds problems/, judge.toml and templates/solution.rs. Files that are there already are kept. It also notes
/// that the folder is yours, so that packages in it get its languages, profiles and library.
#[derive(clap::Args, Default)]
pub(crate) struct Init {
    /// The folder; it is made if it does not exist
    #[arg(default_value = ".", value_hint = clap::ValueHint::DirPath)]
    pub(crate) dir: PathBuf,
}

impl Init {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let root = &context.current.join(&self.dir).components().collect::<PathBuf>();
        let added = &init_workspace(root)?;
        context.refresh_editor(&Workspace::required(root)?);
        context.emit(Event::Initialised { root, typed: &self.dir, added });
        Ok(Status::Passed)
    }
}
