//! Opening new solutions in the user's editor.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context as _, bail};
use cpjudge::{Engine, Screen};

use crate::context::{Context, variable};
use crate::terminal::Terminal;

/// The problems of a contest arrive one by one, and are opened together once none has come for this long.
const LULL: Duration = Duration::from_millis(700);

/// Runs `$VISUAL` or `$EDITOR` on `paths`, and waits for it.
pub(crate) fn edit(paths: &[PathBuf]) -> anyhow::Result<()> {
    let editor = variable("VISUAL").or_else(|| variable("EDITOR")).unwrap_or_else(|| "vi".into());
    // The variable may hold arguments too, so a shell reads it; the paths reach the editor untouched.
    let mut script = editor.clone().into_os_string();
    script.push(" \"$@\"");
    let words = ["-c".into(), script, "sh".into()].into_iter().chain(paths.iter().map(OsString::from));
    let ended = duct::cmd("sh", words).unchecked().run().context("cannot start a shell for the editor")?;
    if !ended.status.success() {
        bail!("the editor {editor:?} failed ({}); check VISUAL and EDITOR", ended.status);
    }
    Ok(())
}

/// The flag of the commands that make problems.
#[derive(clap::Args)]
pub(crate) struct Open {
    /// Open each new solution in $VISUAL or $EDITOR [default: `open` under [new] in judge.toml]
    #[arg(long)]
    open: bool,
}

impl Open {
    /// Does `job`, and opens what it makes while it goes on.
    pub(crate) fn during(
        &self,
        context: &mut Context,
        job: impl FnOnce(&Engine, &mut dyn Screen) -> Result<(), cpjudge::Error>,
    ) -> Result<(), cpjudge::Error> {
        let engine = context.engine();
        // The setting is for people: a script would hang in their editor.
        if !(self.open || io::stdout().is_terminal() && engine.opens_new_solutions()) {
            return job(&engine, &mut context.terminal);
        }
        let shared = Shared(Mutex::new(Output { terminal: &mut context.terminal, held: None }));
        let (made, arrivals) = mpsc::channel();
        std::thread::scope(|scope| {
            let (shared, cancel) = (&shared, &context.settings.cancel);
            scope.spawn(move || {
                while let Some(paths) = next_batch(&arrivals).filter(|_| cancel.check().is_ok()) {
                    shared.edit(&paths);
                }
            });
            job(&engine, &mut Opener { shared, made })
        })
    }
}

fn next_batch(arrivals: &Receiver<PathBuf>) -> Option<Vec<PathBuf>> {
    let first = arrivals.recv().ok()?;
    Some([first].into_iter().chain(std::iter::from_fn(|| arrivals.recv_timeout(LULL).ok())).collect())
}

type Write = fn(&mut Terminal, &str);

struct Output<'a> {
    terminal: &'a mut Terminal,
    /// While an editor may have the terminal: the text that waits for it.
    held: Option<Vec<(Write, String)>>,
}

struct Shared<'a>(Mutex<Output<'a>>);

impl<'a> Shared<'a> {
    fn output(&self) -> MutexGuard<'_, Output<'a>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self, write: Write, text: &str) {
        let output = &mut *self.output();
        match &mut output.held {
            Some(held) => held.push((write, text.to_owned())),
            None => write(output.terminal, text),
        }
    }

    fn edit(&self, paths: &[PathBuf]) {
        self.output().held = Some(Vec::new());
        let edited = edit(paths);
        let output = &mut *self.output();
        output.held.take().into_iter().flatten().for_each(|(write, text)| write(output.terminal, &text));
        // The problems are there all the same.
        if let Err(error) = edited {
            output.terminal.error(&error);
        }
    }
}

struct Opener<'a, 'b> {
    shared: &'a Shared<'b>,
    made: Sender<PathBuf>,
}

impl Screen for Opener<'_, '_> {
    fn print(&mut self, text: &str) {
        self.shared.write(Terminal::print, text);
    }

    fn warn(&mut self, text: &str) {
        self.shared.write(Terminal::warn, text);
    }

    fn made_program(&mut self, path: &Path) {
        let _ = self.made.send(path.to_owned());
    }
}
