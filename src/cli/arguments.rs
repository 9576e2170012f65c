//! The command line. Each command's flags are in its own file in `commands/`.

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::complete::Complete;
use super::completions::Completions;
use super::help;
use crate::commands::{Browser, Command};
use crate::lsp::Lsp;

const AFTER_HELP: &str = "\
Start:
  judge init contest && cd contest
  judge new sum        then write problems/sum/solution.rs
  judge add sum        paste a case
  judge test sum
  judge help test      the flags of a command

Exit status:
  0    everything was checked and came out as expected
  1    a solution did not
  2    judge could not do its job: usage, a broken problem folder, nothing to judge
  130  interrupted

Environment:
  JUDGE_CACHE_DIR    where builds are kept (default: cpjudge in your cache folder)
  JUDGE_CACHE_LIMIT  how large that may grow (default: 4GiB)
  RUSTC              the compiler (default: rustc on PATH)
  NO_COLOR           turns colour off";

/// A local judge for competitive programming in Rust
#[derive(Parser)]
#[command(name = "judge", bin_name = "judge", version, after_help = AFTER_HELP)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: CliCommand,
    /// Let judged programs read and write anywhere, use the network and see your environment
    #[arg(long, global = true, display_order = 100)]
    pub(super) no_sandbox: bool,
    /// Print what happens as JSON, one object a line, in place of the text
    #[arg(long, global = true, display_order = 100)]
    pub(super) events: bool,
}

impl Cli {
    /// Reads this process's command line. Only the named command's flags are set up, unless help or an error is due.
    pub(super) fn from_arguments() -> Result<Self, clap::Error> {
        Self::try_parse()
            .or_else(|_| Self::from_arg_matches(&help::by_task(Self::whole()).try_get_matches()?))
    }

    /// With the description and the flags of every command.
    pub(super) fn whole() -> clap::Command {
        let mut cli = Self::command();
        cli.build();
        cli
    }
}

#[derive(Subcommand)]
pub(super) enum CliCommand {
    #[command(flatten)]
    Work(Box<Command>),
    Browser(Browser),
    Lsp(Lsp),
    Completions(Completions),
    #[command(hide = true)]
    Complete(Complete),
}
