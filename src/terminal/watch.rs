//! A watch on a terminal, where a key reruns, adds a case, stresses or submits.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use super::keyboard::{Key, Keyboard};
use super::streams::Terminal;
use crate::base::{Error, IoContext, Result, contain_panic, printable_path};
use crate::commands::{Add, Context, ProblemName, SolutionName, Stress, Submit, Test};
use crate::model::Status;
use crate::report::Shown;
use crate::suite::watch::{WatchRemote, WatchRequest};

const LEGEND: &str = "r rerun, e everything, d debug, a add a case, s stress, u submit, q quit";

/// What the watch pauses for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WatchCommand {
    Add,
    Stress,
    Submit,
    Quit,
}

/// Does `job`, and hands `hear` each key that is pressed meanwhile, until that has an answer.
fn while_listening<T, Answer: Send>(
    job: impl FnOnce() -> T,
    hear: impl Fn(Key) -> Option<Answer> + Sync,
) -> Result<(T, Option<Answer>)> {
    let (keyboard, ended) = (Keyboard::open().doing("read the keyboard")?, AtomicBool::new(false));
    // A terminal that has gone gives no more keys.
    let next = || keyboard.command(|| ended.load(Ordering::Relaxed)).ok()?;
    std::thread::scope(|scope| {
        let listener = scope.spawn(|| std::iter::from_fn(next).find_map(&hear));
        let result = contain_panic(|| Ok(job()));
        ended.store(true, Ordering::Relaxed);
        Ok((result?, listener.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    })
}

/// Passes a key on to the watch, and pauses that if the key asks for an errand.
fn steer(key: Key, remote: &WatchRemote, context: &Context<'_>) -> Option<WatchCommand> {
    let letter = if let Key::Text(letter) = key { letter.to_ascii_lowercase() } else { ' ' };
    let (request, errand) = match (key, letter) {
        (_, 'r' | '\r' | '\n') => (WatchRequest::Rerun, None),
        (_, 'e') => (WatchRequest::JudgeAll, None),
        (_, 'd') => (WatchRequest::ToggleDebug, None),
        (_, 'a') => (WatchRequest::Pause, Some(WatchCommand::Add)),
        (_, 's') => (WatchRequest::Pause, Some(WatchCommand::Stress)),
        (_, 'u') => (WatchRequest::Pause, Some(WatchCommand::Submit)),
        (Key::End, _) | (_, 'q') => (WatchRequest::Pause, Some(WatchCommand::Quit)),
        (Key::Interrupt, _) => {
            context.cancel.cancel();
            return None;
        }
        _ => return None,
    };
    remote.send(request);
    errand
}

/// Watches until the user quits.
pub(super) fn with_keys(test: &Test, terminal: &Terminal<'_>, context: &Context<'_>) -> Result<Status> {
    let mut watch = test.start_watch(Some(LEGEND), context)?;
    let remote = watch.remote.clone();
    loop {
        let (followed, errand) = while_listening(|| watch.run(), |key| steer(key, &remote, context))?;
        let (followed, Some(errand @ (WatchCommand::Add | WatchCommand::Stress | WatchCommand::Submit))) =
            (followed?, errand)
        else {
            return Ok(Status::Passed);
        };
        terminal.show(Shown::Wipe);
        // Ctrl-C ends the errand, and not the watch.
        let own = &context.until(context.cancel.child());
        let unfollowed = || Error::new("no problem is being worked on", "save a solution first");
        let done =
            followed.ok_or_else(unfollowed).and_then(|problem| run(errand, problem, test, terminal, own));
        let status = own.conclude(done);
        context.cancel.check()?;
        // A new case speaks for itself in the next run. Anything else is to be read before that wipes it.
        if status != Status::Passed || errand != WatchCommand::Add {
            wait_for_key(terminal, context).doing("read the keyboard")?;
        }
        remote.send(WatchRequest::Rerun);
    }
}

fn run(
    errand: WatchCommand,
    problem: PathBuf,
    test: &Test,
    terminal: &Terminal<'_>,
    context: &Context<'_>,
) -> Result<Status> {
    // Advice such as "run this again with…" needs a command to refer to.
    let announce = |verb: &str| terminal.say(&format!("judge {verb} {}\n", printable_path(&problem)));
    let name = ProblemName { name: Some(problem.clone()) };
    let target = SolutionName { problem: name.clone(), solution: test.options.solution.clone() };
    match errand {
        WatchCommand::Add => {
            announce("add");
            Add { target: name, ..Add::default() }.run(context)
        }
        WatchCommand::Stress => {
            announce("stress");
            let stress = || Stress { target, ..Stress::default() }.run(context);
            while_listening(stress, |key| (key == Key::Interrupt).then(|| context.cancel.cancel()))?.0
        }
        WatchCommand::Submit => {
            announce("submit");
            Submit { target, ..Submit::default() }.run(context)
        }
        WatchCommand::Quit => Ok(Status::Passed),
    }
}

fn wait_for_key(terminal: &Terminal<'_>, context: &Context<'_>) -> io::Result<()> {
    let keyboard = Keyboard::open()?;
    keyboard.drain()?;
    terminal.say("press any key to go on watching\n");
    if keyboard.command(|| context.cancel.is_cancelled())? == Some(Key::Interrupt) {
        context.cancel.cancel();
    }
    Ok(())
}
