use clap::CommandFactory;
use cpjudge::Status;

use crate::cli::Cli;
use crate::context::Context;

/// Print a script that lets a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 'source <(judge completions bash)' >> ~/.bashrc
  echo 'source <(judge completions zsh)' >> ~/.zshrc
  judge completions fish > ~/.config/fish/completions/judge.fish")]
pub(crate) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "judge", &mut script);
        context.terminal.document(&script);
        Ok(Status::Passed)
    }
}
