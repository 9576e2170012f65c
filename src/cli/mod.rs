//! From the process's arguments to its exit status.

mod arguments;
mod complete;
mod completions;
mod help;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use self::arguments::{Cli, CliCommand};
use crate::base::{Cancel, Error, RealPath, Result, contain_panic};
use crate::commands::{Command, Context};
use crate::events::{Event, Sink};
use crate::model::Status;
use crate::process::{Launchers, become_confined, serve_as_launcher};
use crate::report::Console;
use crate::terminal::{self, Presentation, Terminal};

/// A further interruption, this long after the first, ends the process at once.
const INSISTENT: Duration = Duration::from_secs(1);

/// All of `judge`. `extension` has the name and the text of each file of the browser extension.
pub fn main(extension: &[(&str, &str)]) -> ExitCode {
    if serve_as_launcher(std::env::args_os().skip(1)) {
        return ExitCode::SUCCESS;
    }
    if let Err(error) = become_confined(std::env::args_os().skip(1)) {
        eprintln!("error: cannot confine the program: {error}");
        return Status::Broken.code().into();
    }
    let ahead = is_plain_test().then(|| Launchers::new(true).inspect(Launchers::start_ahead));
    Cli::from_arguments()
        .map_or_else(|usage| show_usage(&usage), |cli| run(&cli, ahead, extension))
        .code()
        .into()
}

/// Whether this is `test` with no flag, so that it is known at once which launchers it needs.
fn is_plain_test() -> bool {
    let mut words = std::env::args_os().skip(1);
    words.next().is_some_and(|word| word == "test")
        && words.all(|word| !word.as_encoded_bytes().starts_with(b"-"))
}

/// Prints the help, the version, or what is wrong with the flags.
fn show_usage(usage: &clap::Error) -> Status {
    let wants_events = usage.use_stderr() && std::env::args_os().any(|word| word == "--events");
    let presentation = if wants_events { Presentation::Events } else { Presentation::Text };
    let terminal = Terminal::new(Console::new(Path::new(""), false), presentation, Cancel::default());
    if wants_events {
        terminal.emit(Event::Error(&Error::new(usage.to_string().trim_start_matches("error: "), "")));
    } else if usage.use_stderr() {
        let _ = usage.print();
    } else {
        terminal.print(usage.render().ansi().to_string());
    }
    terminal.finish(if usage.use_stderr() { Status::Broken } else { Status::Passed })
}

fn run(cli: &Cli, ahead: Option<Result<Launchers>>, extension: &[(&str, &str)]) -> Status {
    let work = if let CliCommand::Work(command) = &cli.command { Some(&**command) } else { None };
    let presentation = match work {
        _ if cli.events => Presentation::Events,
        Some(Command::Test(test)) if test.json => Presentation::Data,
        Some(Command::Build(_)) => Presentation::Data,
        _ => Presentation::Text,
    };
    let verbose = matches!(work, Some(Command::Test(test)) if test.options.verbose);
    let (current, cancel) =
        (std::env::current_dir().and_then(|folder| folder.real_path()).ok(), Cancel::default());
    let terminal = &Terminal::new(
        Console::new(current.as_deref().unwrap_or(Path::new("")), verbose),
        presentation,
        cancel.clone(),
    );
    let launchers = ahead.unwrap_or_else(|| Launchers::new(!cli.no_sandbox));
    let context = match launchers.and_then(|launchers| start(current.clone(), launchers, cancel, terminal)) {
        Ok(context) => context,
        Err(error) => {
            terminal.emit(Event::Error(&error));
            return terminal.finish(Status::Broken);
        }
    };
    let result = contain_panic(|| match &cli.command {
        CliCommand::Work(command) => terminal::run(command, terminal, &context),
        CliCommand::Browser(browser) => browser.run(extension, &context),
        CliCommand::Lsp(lsp) => lsp.run(&context),
        CliCommand::Completions(completions) => Ok(completions.run(&Cli::whole(), &context)),
        CliCommand::Complete(complete) => Ok(complete.run(Cli::whole(), &context)),
    });
    terminal.finish(context.conclude(result))
}

fn start<'a>(
    current: Option<PathBuf>,
    launchers: Launchers,
    cancel: Cancel,
    terminal: &'a Terminal<'_>,
) -> Result<Context<'a>> {
    let current =
        current.ok_or_else(|| Error::new("the current folder is gone", "change to one that exists"))?;
    let context = Context::new(current, launchers, cancel.clone(), terminal, terminal)?;
    let mut first = None;
    let interrupt = move || {
        cancel.cancel();
        // The way out of a wait that cannot be cancelled, such as for another run's lock. Launchers clean up by themselves.
        if first.get_or_insert_with(Instant::now).elapsed() > INSISTENT {
            let _ = crossterm::terminal::disable_raw_mode();
            std::process::exit(Status::Interrupted.code().into());
        }
    };
    ctrlc::set_handler(interrupt)
        .map_err(|error| Error::new(format!("cannot listen for Ctrl-C: {error}"), ""))?;
    Ok(context)
}
