use std::path::PathBuf;

use super::context::Context;
use crate::base::Result;
use crate::events::Event;
use crate::model::Status;
use crate::workspace::{Workspace, init_workspace, mark_as_own};

/// Make a folder a workspace
///
/// Adds problems/, judge.toml and templates/solution.rs. Files that are there already are kept. It also notes
/// that the folder is yours, so that packages in it get its languages, profiles and library. A package itself is only
/// noted.
#[derive(clap::Args)]
pub(crate) struct Init {
    /// The folder; it is made if it does not exist
    #[arg(default_value = ".", value_hint = clap::ValueHint::DirPath)]
    pub(crate) dir: PathBuf,
}

impl Init {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let root = &context.current.join(&self.dir).components().collect::<PathBuf>();
        let (added, marked) = (init_workspace(root)?, mark_as_own(root));
        let is_package = added.is_none();
        if is_package {
            marked.clone()?;
        } else {
            context.refresh_editor(&Workspace::required(root)?);
        }
        let added = &added.unwrap_or_default();
        context.emit(Event::Initialised {
            root,
            typed: &self.dir,
            added,
            is_package,
            is_own: marked.is_ok(),
        });
        if marked.is_err() {
            let message = "it could not be noted as yours, which matters only to packages in it; \
                for those, set XDG_CONFIG_HOME to a folder that you can write to, and run `judge init` again";
            context.emit(Event::WorkspaceNote { message });
        }
        Ok(Status::Passed)
    }
}
