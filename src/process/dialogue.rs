//! Runs a solution and an interactor against each other.
//!
//! Their pipes pass through the harness. That gives the transcript, and it settles who ended first
//! without a race: neither sees the other's end until the harness passes it on, and the end of a
//! solution that failed is held back until the interactor has dealt with all that it was sent.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use super::execution::{Execution, Invocation, Stop};
use super::launcher::{Launcher, Streams};
use super::limits::Limits;
use super::patience::{Decision, Look, Patience, SpeechProgress, Stall};
use super::sys::{self, Activity};
use crate::base::{Cancel, IoContext, Result, Size};

/// How long an interactor that is neither computing nor reading gets to speak before it learns that the solution failed.
const LAST_WORD: Duration = Duration::from_millis(300);
/// How often a silence is looked into.
const TICK: Duration = Duration::from_millis(5);
/// How often a dialogue that flows is looked into.
const SLOW_TICK: Duration = Duration::from_millis(20);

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
    /// Whether the interactor ended before the solution did, or without having seen its end.
    pub(crate) interactor_first: bool,
    /// Set when the solution was stopped for holding the dialogue up.
    pub(crate) stall: Option<Stall>,
}

/// One program, and what it has said that the other has not been handed yet.
struct DialogueSide<'a> {
    party: Party<'a>,
    speaker: Speaker,
    output: Option<PipeReader>,
    /// The other program's stdin.
    listener: Option<PipeWriter>,
    unsent: Vec<u8>,
    said: Size,
    lines: u64,
    /// Why the harness stopped it.
    stopped: Option<Stop>,
    ended: Option<Execution>,
}

impl DialogueSide<'_> {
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

    /// Whether it has closed its output, and all that it said has been handed over.
    fn has_said_all(&self) -> bool {
        self.output.is_none() && self.unsent.is_empty()
    }

    fn is_drained(&self) -> bool {
        self.ended.is_some() && self.has_said_all()
    }

    fn speech(&self) -> SpeechProgress {
        let in_pipe = self.listener.as_ref().and_then(|pipe| rustix::io::ioctl_fionread(pipe).ok());
        let pending = in_pipe.unwrap_or(0) + self.unsent.len() as u64;
        SpeechProgress {
            lines: self.lines,
            heard: self.said.as_bytes().saturating_sub(pending),
            is_pending: pending > 0,
            is_backed_up: !self.unsent.is_empty(),
        }
    }

    /// Stops it if it still runs, and says how it ended.
    fn finish(mut self) -> Result<Execution> {
        self.stop(Stop::Asked)?;
        let execution = self.collect()?;
        // It may have ended before the last of its output was counted.
        let flooded = self.said > self.party.limits.output && execution.stop != Some(Stop::Asked);
        Ok(Execution { stop: flooded.then_some(Stop::Output).or(execution.stop), ..execution })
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
            self.lines += memchr::memchr_iter(b'\n', &buffer[..read]).count() as u64;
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

/// `approvals` are the interactor's statuses that let the solution finish.
/// `record` is handed everything that is said, in order.
pub(crate) fn converse<'a>(
    solution: Party<'a>,
    interactor: Party<'a>,
    approvals: &[i32],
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
        Err(error) => return solution.finish().and(Err(error)),
    };
    let talked = talk(&mut solution, &mut interactor, approvals, record, cancel);
    let [solution, interactor] = [solution, interactor].map(DialogueSide::finish);
    let DialogueEnding { interactor_first, stall } = talked?;
    Ok(Dialogue { solution: solution?, interactor: interactor?, interactor_first, stall })
}

fn start(
    party: Party<'_>,
    speaker: Speaker,
    stdin: PipeReader,
    listener: PipeWriter,
    wall: Duration,
) -> Result<DialogueSide<'_>> {
    let (output, stdout) = io::pipe().doing("make a pipe")?;
    let streams = Streams { stdin: stdin.as_fd(), stdout: stdout.as_fd(), stderr: party.stderr };
    party.launcher.begin(party.invocation, streams, party.limits, wall)?;
    Ok(DialogueSide {
        party,
        speaker,
        output: Some(output),
        listener: Some(listener),
        unsent: Vec::new(),
        said: Size::default(),
        lines: 0,
        stopped: None,
        ended: None,
    })
}

/// The part of a [`Dialogue`] that only the talk itself shows.
struct DialogueEnding {
    interactor_first: bool,
    stall: Option<Stall>,
}

fn talk<'a>(
    solution: &mut DialogueSide<'a>,
    interactor: &mut DialogueSide<'a>,
    approvals: &[i32],
    record: &mut dyn FnMut(Speaker, &[u8]),
    cancel: &Cancel,
) -> Result<DialogueEnding> {
    let mut buffer = vec![0; 1 << 16];
    let (mut interactor_first, mut stall) = (false, None);
    let mut patience = Patience::new(solution.party.limits, interactor.party.limits);
    let mut last_look = Instant::now();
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
            interactor_first = solution.listener.is_some() || solution.ended.is_none();
            if interactor.ended.is_some_and(|ended| !ended.exit.is_one_of(approvals) || ended.stop.is_some())
            {
                solution.stop(Stop::Asked)?;
            }
        }
        if interactor.has_said_all() {
            interactor.listener = None;
        }
        if solution.is_drained() && solution.ended.is_some_and(|ended| ended.succeeded()) {
            solution.listener = None;
        }
        if ready.as_flattened().contains(&true) {
            last_sign = Instant::now();
            if last_look.elapsed() < SLOW_TICK {
                continue;
            }
        }

        let activities = [solution.activity(), interactor.activity()];
        if activities.contains(&Some(Activity::Busy)) {
            last_sign = Instant::now();
        }
        let look = Look {
            // What the two did while the harness itself was held up is not known.
            step: std::mem::replace(&mut last_look, Instant::now()).elapsed().min(SLOW_TICK * 2),
            silence: last_sign.elapsed(),
            solution: activities[0],
            interactor: activities[1],
            solution_failed: solution.ended.is_some_and(|ended| !ended.succeeded()),
            queries: solution.speech(),
            replies: interactor.speech(),
        };
        // A descendant that is out of reach holds a pipe open.
        if activities == [None, None] && look.silence > LAST_WORD {
            break;
        }
        if solution.has_said_all() && solution.listener.is_some() && is_time_to_tell(&look) {
            solution.listener = None;
            last_sign = Instant::now();
            continue;
        }
        match patience.decide(&look) {
            Some(Decision::StopSolution(reason)) if solution.stopped.is_none() => {
                stall = Some(reason);
                solution.stop(Stop::Wall)?;
            }
            Some(Decision::StopInteractor) => interactor.stop(Stop::Wall)?,
            Some(Decision::DismissInteractor) => interactor.stop(Stop::Asked)?,
            Some(Decision::StopSolution(_)) | None => {}
        }
    }
    Ok(DialogueEnding { interactor_first, stall })
}

/// Whether the interactor may learn that the solution's output has ended. A solution that closed it
/// and waits has not failed; one that did neither may be in the middle of a crash.
fn is_time_to_tell(look: &Look) -> bool {
    let is_settled = !matches!(look.solution, Some(Activity::Busy | Activity::Other));
    let is_listening = look.interactor == Some(Activity::OnPipe) && !look.queries.is_pending;
    is_settled && is_listening || look.silence > LAST_WORD
}
