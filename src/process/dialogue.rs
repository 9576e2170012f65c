//! Runs a solution and an interactor against each other.
//!
//! Their pipes pass through the harness. That gives the transcript, and it settles who ended first
//! without a race: neither sees the other's end until the harness passes it on, and the end of a
//! solution that failed is held back until the interactor has dealt with all that it was sent.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use super::execution::{Execution, Exit, Invocation, Stop};
use super::launcher::{Launcher, Streams};
use super::limits::Limits;
use super::sys::{self, Activity};
use crate::base::{Cancel, IoContext, Result, Size};

/// How long both sides must be seen stuck on their pipes to call it a deadlock.
const DEADLOCK: Duration = Duration::from_millis(100);
/// How long an interactor that is neither computing nor reading gets to speak before it learns that the solution failed.
const LAST_WORD: Duration = Duration::from_millis(300);
/// How often a silence is looked into.
const TICK: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    Solution,
    Interactor,
}

pub(crate) struct Party<'a> {
    pub(crate) launcher: &'a mut Launcher,
    pub(crate) invocation: &'a Invocation,
    pub(crate) limits: Limits,
    pub(crate) stderr: BorrowedFd<'a>,
}

/// The facts of one dialogue.
pub(crate) struct Dialogue {
    pub(crate) solution: Execution,
    pub(crate) interactor: Execution,
    /// Whether the interactor ended without having seen the solution's end.
    pub(crate) interactor_first: bool,
    /// Set when the two were stopped because neither did anything.
    pub(crate) stall: Option<Stall>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stall {
    /// Each waits for the other to write.
    Unflushed,
    /// The solution leaves replies unread until the pipes are full.
    Unread,
    /// The solution does something else than talk, or the system cannot tell.
    Silent,
}

/// One program, and what it has said that the other has not been handed yet.
struct Side<'a> {
    party: Party<'a>,
    speaker: Speaker,
    output: Option<PipeReader>,
    /// The other program's stdin.
    listener: Option<PipeWriter>,
    unsent: Vec<u8>,
    said: Size,
    /// Why the harness stopped it.
    stopped: Option<Stop>,
    ended: Option<Execution>,
}

impl Side<'_> {
    fn stop(&mut self, reason: Stop) -> Result<()> {
        if self.ended.is_none() && self.stopped.is_none() {
            self.stopped = Some(reason);
            self.party.launcher.stop()?;
        }
        Ok(())
    }

    fn collect(&mut self) -> Result<Execution> {
        if let Some(ended) = self.ended {
            return Ok(ended);
        }
        let mut execution = self.party.launcher.finish(self.party.invocation)?;
        if execution.stop == Some(Stop::Asked) {
            execution.stop = self.stopped;
        }
        Ok(*self.ended.insert(execution))
    }

    fn activity(&self) -> Option<Activity> {
        self.ended.is_none().then(|| self.party.launcher.activity())
    }

    /// Whether it has ended and all that it said has been handed over.
    fn is_drained(&self) -> bool {
        self.ended.is_some() && self.output.is_none() && self.unsent.is_empty()
    }

    /// What to wait for: more output, room at the listener, and the program's end.
    fn awaited(&self) -> [Option<PollFd<'_>>; 3] {
        let has_unsent = !self.unsent.is_empty();
        [
            self.output.as_ref().filter(|_| !has_unsent).map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.listener.as_ref().filter(|_| has_unsent).map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
            self.ended
                .is_none()
                .then(|| PollFd::from_borrowed_fd(self.party.launcher.replies(), PollFlags::IN)),
        ]
    }

    fn relay(
        &mut self,
        [can_read, can_write, _]: [bool; 3],
        buffer: &mut [u8],
        record: &mut dyn FnMut(Speaker, &[u8]),
    ) -> io::Result<()> {
        if can_read && let Some(output) = &mut self.output {
            let read = sys::retry(|| output.read(buffer))?;
            if read == 0 {
                self.output = None;
            }
            record(self.speaker, &buffer[..read]);
            self.said = self.said + Size::bytes(read as u64);
            self.unsent.extend_from_slice(&buffer[..read]);
        }
        if (can_read || can_write) && !self.unsent.is_empty() {
            match self.listener.as_mut().map(|listener| listener.write(&self.unsent)) {
                Some(Ok(written)) => drop(self.unsent.drain(..written)),
                Some(Err(error))
                    if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                // Nobody listens any more. The speaker is not told, so that it cannot fail over that.
                _ => self.unsent.clear(),
            }
        }
        Ok(())
    }
}

/// `approval` is the interactor's exit that lets the solution finish. `record` is handed everything that is said, in order.
pub(crate) fn converse<'a>(
    solution: Party<'a>,
    interactor: Party<'a>,
    approval: Exit,
    record: &mut dyn FnMut(Speaker, &[u8]),
    cancel: &Cancel,
) -> Result<Dialogue> {
    let (solution_stdin, to_solution) = sys::nonblocking_pipe().doing("make a pipe")?;
    let (interactor_stdin, to_interactor) = sys::nonblocking_pipe().doing("make a pipe")?;
    // Waiting for the other side is no fault, so the wall limit applies to each silence and only loosely to the whole.
    let wall = solution.limits.wall() * 10 + interactor.limits.wall();
    let mut solution = start(solution, Speaker::Solution, solution_stdin, to_interactor, wall)?;
    let mut interactor = match start(interactor, Speaker::Interactor, interactor_stdin, to_solution, wall * 2)
    {
        Ok(interactor) => interactor,
        Err(error) => return solution.stop(Stop::Asked).and_then(|()| solution.collect()).and(Err(error)),
    };
    let talked = talk(&mut solution, &mut interactor, approval, record, cancel);
    let [solution, interactor] =
        [solution, interactor].map(|mut side| side.stop(Stop::Asked).and_then(|()| side.collect()));
    let Ending { interactor_first, stall } = talked?;
    Ok(Dialogue { solution: solution?, interactor: interactor?, interactor_first, stall })
}

fn start(
    party: Party<'_>,
    speaker: Speaker,
    stdin: PipeReader,
    listener: PipeWriter,
    wall: Duration,
) -> Result<Side<'_>> {
    let (output, stdout) = io::pipe().doing("make a pipe")?;
    let streams = Streams { stdin: stdin.as_fd(), stdout: stdout.as_fd(), stderr: party.stderr };
    party.launcher.begin(party.invocation, streams, party.limits, wall)?;
    Ok(Side {
        party,
        speaker,
        output: Some(output),
        listener: Some(listener),
        unsent: Vec::new(),
        said: Size::default(),
        stopped: None,
        ended: None,
    })
}

/// The part of a [`Dialogue`] that only the talk itself shows.
struct Ending {
    interactor_first: bool,
    stall: Option<Stall>,
}

fn talk<'a>(
    solution: &mut Side<'a>,
    interactor: &mut Side<'a>,
    approval: Exit,
    record: &mut dyn FnMut(Speaker, &[u8]),
    cancel: &Cancel,
) -> Result<Ending> {
    let mut buffer = vec![0; 1 << 16];
    let (mut interactor_first, mut stall) = (false, None);
    // When either last said or computed anything.
    let mut last_sign = Instant::now();
    while !(solution.is_drained() && interactor.is_drained()) {
        cancel.check()?;
        let mut ready = [[false; 3]; 2];
        let awaited = [solution.awaited(), interactor.awaited()];
        sys::wait(awaited.as_flattened(), ready.as_flattened_mut(), TICK).doing("wait for the dialogue")?;
        let [_, [.., interactor_ended]] = ready;
        for (side, ready @ [.., ended]) in [&mut *solution, &mut *interactor].into_iter().zip(ready) {
            side.relay(ready, &mut buffer, record).doing("pass on the dialogue")?;
            if side.said > side.party.limits.output {
                side.stop(Stop::Output)?;
            }
            if ended {
                side.collect()?;
            }
        }
        if interactor_ended {
            interactor_first = solution.listener.is_some();
            if interactor.ended.is_some_and(|ended| ended.exit != approval || ended.stop.is_some()) {
                solution.stop(Stop::Asked)?;
            }
        }
        if interactor.is_drained() {
            interactor.listener = None;
        }
        if solution.is_drained() && solution.ended.is_some_and(|ended| ended.succeeded()) {
            solution.listener = None;
        }
        if ready.as_flattened().contains(&true) {
            last_sign = Instant::now();
            continue;
        }

        let silence = last_sign.elapsed();
        match (solution.activity(), interactor.activity()) {
            (Some(Activity::Busy), _) | (_, Some(Activity::Busy)) => last_sign = Instant::now(),
            (None, Some(activity)) if solution.is_drained() && solution.listener.is_some() => {
                if activity == Activity::OnPipe || silence > LAST_WORD {
                    solution.listener = None;
                }
            }
            (None, Some(_)) if silence > interactor.party.limits.time => interactor.stop(Stop::Wall)?,
            // The interactor is not listening, so the wait is not the solution's doing.
            (Some(Activity::OnPipe), Some(Activity::Sleeping)) => {
                if silence > interactor.party.limits.time {
                    interactor.stop(Stop::Wall)?;
                }
            }
            (Some(own), other) => {
                let deadlock =
                    own == Activity::OnPipe && other == Some(Activity::OnPipe) && silence > DEADLOCK;
                if deadlock || silence > solution.party.limits.wall() {
                    stall = Some(match interactor.unsent.as_slice() {
                        [] if deadlock => Stall::Unflushed,
                        [] => Stall::Silent,
                        _ => Stall::Unread,
                    });
                    solution.stop(Stop::Wall)?;
                }
            }
            // A descendant that is out of reach holds a pipe open.
            (None, None) if silence > LAST_WORD => break,
            (None, _) => {}
        }
    }
    Ok(Ending { interactor_first, stall })
}
