use cpjudge::{ListenOptions, Status};

use crate::context::Context;
use crate::opening::Open;

/// Receive problems and contests from the Competitive Companion browser extension
///
/// One click in the browser makes a problem folder with its samples and limits. It also passes
/// submissions on to the cph-submit extension. Only this machine can connect.
#[derive(clap::Args)]
pub(crate) struct Listen {
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = ListenOptions::default().port)]
    port: u16,
    #[command(flatten)]
    open: Open,
}

impl Listen {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = ListenOptions::default();
        options.port = self.port;
        self.open.during(context, |engine, screen| engine.listen(&options, screen))?;
        Ok(Status::Passed)
    }
}
