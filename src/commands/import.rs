use std::ffi::OsString;
use std::path::PathBuf;

use super::context::Context;
use super::flags::OpenFlag;
use crate::base::Result;
use crate::model::Status;
use crate::remote::import::SiteFlags;

/// Make a problem or a contest from its address, or from a zip file or folder of cases
///
/// Importing again adds only the new cases. Your solution, cases and settings are never changed.
#[derive(clap::Args)]
pub(crate) struct Import {
    /// A problem's or a contest's page, or cases in any layout that judge reads
    #[arg(value_name = "URL|ZIP|DIR")]
    pub(crate) source: OsString,
    /// Add the cases to this problem
    #[arg(long, value_name = "PROBLEM")]
    pub(crate) into: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) site: SiteFlags,
    #[command(flatten)]
    pub(crate) open: OpenFlag,
}

impl Import {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let resources = &context.resources()?;
        let importer = context.importer(resources);
        importer.import(&self.source, self.into.as_deref(), &self.site).map(|()| Status::Passed)
    }
}
