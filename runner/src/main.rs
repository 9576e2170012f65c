//! `judge`: flags and the terminal. The work is done by the `cpjudge` library.

mod cli;
mod commands;
mod context;
mod desk;
mod help;
mod keys;
mod opening;
mod paste;
mod terminal;
mod typing;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use cpjudge::{Screen, Status};

use crate::context::Context;

const FAILED: u8 = 1;
const BROKEN: u8 = 2;
const INTERRUPTED: u8 = 130;

fn lost_stdout(error: &std::io::Error, terminal: &mut terminal::Terminal) -> u8 {
    // Whoever closed the pipe has what they wanted, but the run did not get to the end.
    if error.kind() != std::io::ErrorKind::BrokenPipe {
        terminal.error(&format!("cannot write to stdout: {error}"));
    }
    BROKEN
}

/// Prints the help, the version, or what is wrong with the flags.
fn show_usage(usage: &clap::Error) -> u8 {
    match usage.print() {
        _ if usage.use_stderr() => BROKEN,
        Ok(()) => 0,
        Err(error) => lost_stdout(&error, &mut terminal::Terminal::new(cpjudge::Cancel::default())),
    }
}

fn main() -> ExitCode {
    if cpjudge::serve_as_launcher(std::env::args_os().skip(1)) {
        return ExitCode::SUCCESS;
    }
    let cli::Cli { command, no_sandbox } = match cli::Cli::from_arguments() {
        Ok(cli) => cli,
        Err(usage) => return show_usage(&usage).into(),
    };
    let mut context = match Context::new() {
        Ok(context) => context,
        Err(error) => {
            terminal::Terminal::new(cpjudge::Cancel::default()).error(&error);
            return BROKEN.into();
        }
    };
    context.settings.confined = !no_sandbox;
    // A panic has printed its own message.
    let Ok(result) = catch_unwind(AssertUnwindSafe(|| command.run(&mut context))) else {
        return BROKEN.into();
    };
    match (result, context.terminal.write_failure()) {
        (_, Some(error)) => lost_stdout(&error, &mut context.terminal),
        (Err(_), None) if context.settings.cancel.check().is_err() => {
            context.terminal.warn("interrupted\n");
            INTERRUPTED
        }
        (Err(error), None) => {
            context.show_error(&error);
            BROKEN
        }
        (Ok(Status::Passed), None) => 0,
        (Ok(Status::Failed), None) => FAILED,
        (Ok(Status::Broken), None) => BROKEN,
    }
    .into()
}
