use std::ffi::OsString;
use std::path::PathBuf;

use cpjudge::{ImportOptions, Status};

use crate::context::Context;
use crate::opening::Open;

/// Make a problem from its address, or from a zip file or folder of cases
///
/// Importing again adds only the new cases. Your solution, cases and settings are never changed.
#[derive(clap::Args)]
pub(crate) struct Import {
    /// A problem's page, or cases in any layout that judge reads
    #[arg(value_name = "URL|ZIP|DIR")]
    source: OsString,
    /// Add the cases to this problem
    #[arg(long, value_name = "PROBLEM")]
    into: Option<PathBuf>,
    #[command(flatten)]
    open: Open,
}

impl Import {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = ImportOptions::default();
        options.source = self.source;
        options.into = self.into;
        self.open.during(context, |engine, screen| engine.import(&options, screen))?;
        Ok(Status::Passed)
    }
}
