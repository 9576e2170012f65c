use super::context::Context;
use super::flags::OpenFlag;
use crate::base::Result;
use crate::model::Status;
use crate::remote::extensions::EXTENSION_PORT;
use crate::remote::import::Importer;

/// Receive problems and contests from the Competitive Companion browser extension
///
/// One click in the browser makes a problem folder with its samples and limits. It also passes
/// submissions on to the cph-submit extension. Only this machine can connect.
#[derive(clap::Args, Default)]
pub(crate) struct Listen {
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = EXTENSION_PORT)]
    pub(crate) port: u16,
    #[command(flatten)]
    pub(crate) open: OpenFlag,
}

impl Listen {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let importer =
            Importer { current: &context.current, cache: &context.cache, resources: &context.resources()? };
        importer.listen(self.port).map(|()| Status::Passed)
    }
}
