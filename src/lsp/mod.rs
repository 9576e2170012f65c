//! The front for an editor: a language server. It runs the same commands as the terminal, and turns
//! their events into diagnostics and messages.

mod action;
mod client;
mod diagnostics;
mod job;
mod protocol;
mod reporter;
mod server;
mod solution;
mod typing;

use crate::base::Result;
use crate::commands::Context;
use crate::model::Status;

/// Be a language server for your editor, on stdin and stdout
///
/// A save judges the solution, and a failure becomes a diagnostic on its line. Code actions run, add
/// a case, stress and submit. It works beside rust-analyzer.
#[derive(clap::Args)]
pub(crate) struct Lsp {
    /// Some editors add this
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        server::serve(context)
    }
}
