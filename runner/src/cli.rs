//! The commands. Each one's flags are in its own file in `commands/`.

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use cpjudge::Status;

use crate::commands::{
    accept, add, build, bundle, complete, completions, debug, editor, export, harden, import, init, list,
    listen, new, run, runs, scale, shape, shrink, stress, submit, test, vis,
};
use crate::context::Context;
use crate::help;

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
#[command(name = "judge", version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Let judged programs write anywhere, use the network and see your environment
    #[arg(long, global = true, display_order = 100)]
    pub(crate) no_sandbox: bool,
}

impl Cli {
    /// Reads this process's command line.
    pub(crate) fn from_arguments() -> Result<Self, clap::Error> {
        Self::from_arg_matches(&help::by_task(Self::command()).try_get_matches()?)
    }
}

// A new command also needs a place in `help.rs`.
#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(visible_alias = "t")]
    Test(test::Test),
    Run(run::Run),
    Debug(debug::Debug),
    Build(build::Build),
    Add(add::Add),
    Accept(accept::Accept),
    Stress(stress::Stress),
    Shape(shape::Shape),
    Shrink(shrink::Shrink),
    Scale(scale::Scale),
    Harden(harden::Harden),
    Runs(runs::Runs),
    Vis(vis::Vis),
    Bundle(bundle::Bundle),
    Submit(submit::Submit),
    Export(export::Export),
    New(new::New),
    Import(import::Import),
    Listen(listen::Listen),
    Init(init::Init),
    List(list::List),
    Editor(editor::Editor),
    Completions(completions::Completions),
    #[command(hide = true)]
    Complete(complete::Complete),
}

impl Command {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        match self {
            Self::Test(command) => command.run(context),
            Self::Run(command) => command.run(context),
            Self::Debug(command) => command.run(context),
            Self::Build(command) => command.run(context),
            Self::Add(command) => command.run(context),
            Self::Accept(command) => command.run(context),
            Self::Stress(command) => command.run(context),
            Self::Shape(command) => command.run(context),
            Self::Shrink(command) => command.run(context),
            Self::Scale(command) => command.run(context),
            Self::Harden(command) => command.run(context),
            Self::Runs(command) => command.run(context),
            Self::Vis(command) => command.run(context),
            Self::Bundle(command) => command.run(context),
            Self::Submit(command) => command.run(context),
            Self::Export(command) => command.run(context),
            Self::New(command) => command.run(context),
            Self::Import(command) => command.run(context),
            Self::Listen(command) => command.run(context),
            Self::Init(command) => command.run(context),
            Self::List(command) => command.run(context),
            Self::Editor(command) => command.run(context),
            Self::Complete(command) => command.run(context),
            Self::Completions(command) => command.run(context),
        }
    }
}
