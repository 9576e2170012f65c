//! Watch mode on a terminal, where a key reruns, adds a case, stresses or submits.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use cpjudge::{Cancel, Engine, Screen, TestOptions, WatchRemote, WatchRequest};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use crate::context::Context;

const LEGEND: &str = "r rerun, e everything, d debug, a add a case, s stress, u submit, q quit";
const LOOK: Timespec = Timespec { tv_sec: 0, tv_nsec: 30_000_000 };
const END_OF_INPUT: u8 = 0x04;

/// Runs a command line of `judge` in this process.
pub(crate) type RunCommand = fn(Vec<OsString>, &mut Context) -> anyhow::Result<()>;

/// Whether a person is typing here. A job in the background would be stopped for touching the terminal.
pub(crate) fn are_available() -> bool {
    io::stdout().is_terminal()
        && termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group == rustix::process::getpgrp())
}

/// The terminal while it hands over each key at once, and shows none. It is put back as it was.
struct Keyboard(Termios);

impl Keyboard {
    fn open() -> io::Result<Self> {
        Ok(Self(termios::tcgetattr(io::stdin())?))
    }

    /// The next key, unless `is_over` first. Several bytes at once are a paste or an arrow, and no command.
    fn next(&self, is_over: impl Fn() -> bool) -> Option<u8> {
        let (stdin, mut mode) = (io::stdin(), self.0.clone());
        mode.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
        mode.special_codes[SpecialCodeIndex::VMIN] = 1;
        while !is_over() {
            if !are_available() {
                std::thread::sleep(std::time::Duration::from_nanos(LOOK.tv_nsec as u64));
                continue;
            }
            // A shell puts its own mode back after Ctrl-Z.
            if termios::tcgetattr(&stdin).is_ok_and(|now| now.local_modes != mode.local_modes) {
                let _ = termios::tcsetattr(&stdin, OptionalActions::Now, &mode);
            }
            if poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&LOOK)).is_ok_and(|ready| ready > 0) {
                let mut bytes = [0; 4096];
                match rustix::io::read(&stdin, &mut bytes) {
                    Ok(1) => return Some(bytes[0].to_ascii_lowercase()),
                    Ok(0) => return Some(END_OF_INPUT),
                    _ => {}
                }
            }
        }
        None
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        if are_available() {
            let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.0);
        }
    }
}

/// What the watch pauses for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Errand {
    Add,
    Stress,
    Submit,
    Quit,
}

/// Passes keys on to the watch, until one of them asks for an errand.
fn steer(keyboard: &Keyboard, remote: &WatchRemote, ended: &AtomicBool) -> Option<Errand> {
    let errand = loop {
        match keyboard.next(|| ended.load(Ordering::Relaxed))? {
            b'r' | b'\n' => remote.send(WatchRequest::Rerun),
            b'e' => remote.send(WatchRequest::JudgeAll),
            b'd' => remote.send(WatchRequest::ToggleDebug),
            b'a' => break Errand::Add,
            b's' => break Errand::Stress,
            b'u' => break Errand::Submit,
            b'q' | END_OF_INPUT => break Errand::Quit,
            _ => {}
        }
    };
    remote.send(WatchRequest::Pause);
    Some(errand)
}

fn command_line(verb: &str, problem: PathBuf, options: &TestOptions) -> Vec<OsString> {
    let solution = options.solution.iter().filter(|_| verb != "add");
    let solution = solution.flat_map(|path| ["--solution".into(), path.into()]);
    let start = ["judge", verb].into_iter().map(OsString::from);
    start.chain(solution).chain(["--".into(), problem.into()]).collect()
}

/// Watches until the user quits.
pub(crate) fn watch(
    engine: &Engine,
    options: &TestOptions,
    context: &mut Context,
    run: RunCommand,
) -> anyhow::Result<()> {
    let mut watcher = engine.watcher(options, LEGEND, &mut context.terminal)?;
    let remote = watcher.remote();
    loop {
        let (keyboard, ended) = (Keyboard::open()?, AtomicBool::new(false));
        let (followed, errand) = std::thread::scope(|scope| {
            let keys = scope.spawn(|| steer(&keyboard, &remote, &ended));
            let followed = watcher.run(&mut context.terminal);
            ended.store(true, Ordering::Relaxed);
            (followed, keys.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        drop(keyboard);
        let verb = match errand {
            Some(Errand::Add) => "add",
            Some(Errand::Stress) => "stress",
            Some(Errand::Submit) => "submit",
            Some(Errand::Quit) | None => return Ok(followed.map(drop)?),
        };
        context.terminal.restart();
        let done = match followed? {
            Some(followed) => {
                // Advice such as "run this again with…" needs a command to refer to.
                context
                    .terminal
                    .warn(&format!("judge {verb} {}\n", followed.to_string_lossy().escape_debug()));
                run(command_line(verb, followed, options), context)
            }
            None => Err(anyhow::anyhow!("no problem is being worked on; save a solution first")),
        };
        let cancel = context.settings.cancel.clone();
        cancel.check()?;
        if let Err(error) = &done {
            context.show_error(error);
        }
        // A new case speaks for itself in the next run. Anything else is to be read before that wipes it.
        if done.is_err() || errand != Some(Errand::Add) {
            context.terminal.warn("press any key to go on watching\n");
            wait_for_key(&cancel)?;
        }
        remote.send(WatchRequest::Rerun);
    }
}

fn wait_for_key(cancel: &Cancel) -> anyhow::Result<()> {
    let _ = termios::tcflush(io::stdin(), termios::QueueSelector::IFlush);
    Keyboard::open()?.next(|| cancel.check().is_err());
    Ok(cancel.check()?)
}
