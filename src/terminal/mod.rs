//! The front for a person at a terminal, and for a program that reads `--events` there.

mod clipboard;
mod editor;
mod keyboard;
mod screen;
mod secret;
mod streams;
mod typing;
mod watch;

use std::io::{self, IsTerminal};
use std::sync::mpsc;

pub(crate) use self::clipboard::copy as copy_to_clipboard;
pub(crate) use self::streams::{Presentation, Terminal};
use crate::base::Result;
use crate::commands::{Command, Context, Import, Listen, New};
use crate::events::{Event, ImportedProblem};
use crate::model::Status;
use crate::process::is_in_foreground;
use crate::workspace::Workspace;

/// Runs `command` with what only a terminal has: keys in a watch, and an editor for new solutions.
pub(crate) fn run(command: &Command, terminal: &Terminal<'_>, context: &Context<'_>) -> Result<Status> {
    let is_watched = terminal.shows_text() && io::stdout().is_terminal();
    // The setting is for people: a script would hang in their editor.
    let opens_by_setting = || {
        is_watched
            && Workspace::around(&context.current)
                .is_some_and(|home| home.defaults().is_ok_and(|own| own.new.open))
    };
    match command {
        Command::Test(test) if test.watch && is_watched && is_in_foreground() => {
            watch::with_keys(test, terminal, context)
        }
        Command::New(New { open, .. })
        | Command::Import(Import { open, .. })
        | Command::Listen(Listen { open, .. })
            if open.open || opens_by_setting() =>
        {
            with_editor(command, terminal, context)
        }
        _ => command.run(context),
    }
}

/// Opens what `command` makes while it goes on.
fn with_editor(command: &Command, terminal: &Terminal<'_>, context: &Context<'_>) -> Result<Status> {
    let (made, arrivals) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while let Some(paths) = editor::next_batch(&arrivals).filter(|_| !context.cancel.is_cancelled()) {
                // The problems are there all the same.
                let edited = terminal.lent(|| editor::edit(&paths));
                edited.err().iter().for_each(|error| context.emit(Event::Error(error)));
            }
        });
        let opening = move |event: Event<'_>| {
            let file = match event {
                Event::Made { file } | Event::Imported(ImportedProblem { file: Some(file), .. }) => {
                    Some(file.to_owned())
                }
                _ => None,
            };
            context.emit(event);
            file.into_iter().for_each(|file| _ = made.send(file));
        };
        command.run(&context.telling(&opening))
    })
}
