use std::path::PathBuf;

use cpjudge::{BundleOptions, Status};

use crate::context::Context;

/// Print the exact file to submit
///
/// The solution comes first, with its line numbers intact. Its `mod` files and the modules that it needs
/// from your library follow, without tests or doc comments.
#[derive(clap::Args)]
pub(crate) struct Bundle {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// Bundle this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Remove comments and spare spaces, to fit a site's size limit
    #[arg(long)]
    minify: bool,
}

impl Bundle {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = BundleOptions::default();
        options.minify = self.minify;
        let text = context.engine().bundle(
            self.problem.as_deref(),
            self.solution.as_deref(),
            &options,
            &mut context.terminal,
        )?;
        context.terminal.document(text.as_bytes());
        Ok(Status::Passed)
    }
}
