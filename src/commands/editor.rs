use super::context::Context;
use crate::base::Result;
use crate::events::Event;
use crate::model::Status;
use crate::workspace::{Workspace, editor};

/// Update the Cargo project through which rust-analyzer sees every program
///
/// `init`, `new` and `import` do this by themselves. Run it after adding a source file by hand, or
/// after changing a problem's site or the crates that it uses.
#[derive(clap::Args)]
pub(crate) struct Editor;

impl Editor {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        context.emit(Event::EditorProject {
            project: &editor::refresh(&Workspace::required(&context.current)?)?,
        });
        Ok(Status::Passed)
    }
}
