use cpjudge::Status;

use crate::context::Context;

/// Update the Cargo project through which rust-analyzer sees every program
///
/// `init`, `new` and `import` do this by themselves. Run it after adding a source file by hand, or
/// after changing a problem's site or the crates that it uses.
#[derive(clap::Args)]
pub(crate) struct Editor;

impl Editor {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        context.engine().refresh_editor(&mut context.terminal)?;
        Ok(Status::Passed)
    }
}
