use super::context::Context;
use super::flags::OpenFlag;
use crate::base::Result;
use crate::model::Status;
use crate::remote::sites::extension_port;

/// Receive problems and contests from your browser
///
/// One click on Competitive Companion, or on the extension of `judge browser`, makes a problem folder
/// with its samples and limits, and its statement where that can be had. Only this machine can connect.
#[derive(clap::Args)]
pub(crate) struct Listen {
    /// The port; 0 picks a free one [default: 27121, or that of `judge browser`]
    #[arg(long, value_name = "N")]
    pub(crate) port: Option<u16>,
    #[command(flatten)]
    pub(crate) open: OpenFlag,
}

impl Listen {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let resources = &context.resources()?;
        let importer = context.importer(resources);
        importer.listen(self.port.map_or_else(extension_port, Ok)?).map(|()| Status::Passed)
    }
}
