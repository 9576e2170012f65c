//! Runs a solution and an interactor against each other.
//!
//! Their pipes pass through the harness. That gives the transcript, and it settles who ended first
//! without a race: neither sees the other's end until the harness passes it on, and the end of a
//! solution that failed is held back until the interactor has dealt with all that it was sent.

use std::io::{self, PipeReader};
use std::time::{Duration, Instant};

use super::execution::{Activity, Execution, Invocation, Stop};
use super::launcher::Launcher;
use super::limits::Limits;
use super::line_ends::CrlfFilter;
use super::patience::{Decision, DialogueState, SpeechProgress, Stall, StallDetector};
use super::sys::{Awaited, ProgramInput, ProgramOutput, Stream, stream, wait};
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
    pub(crate) stderr: Stream<'a>,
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
    output: Option<ProgramOutput>,
    /// The other program's stdin.
    listener: Option<ProgramInput>,
    line_ends: Option<CrlfFilter>,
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
            self.party.launcher.supervisor.stop()?;
        }
        Ok(())
    }

    fn collect(&mut self) -> Result<Execution> {
        if let Some(ended) = self.ended {
            return Ok(ended);
        }
        let mut execution = self.party.launcher.supervisor.finish(self.party.invocation)?;
        if execution.stop == Some(Stop::Asked) {
            execution.stop = self.stopped;
        }
        Ok(*self.ended.insert(execution))
    }

    fn activity(&self) -> Option<Activity> {
        self.ended.is_none().then(|| self.party.launcher.supervisor.activity())
    }

    /// Whether it has closed its output, and all that it said has been handed over.
    fn has_said_all(&self) -> bool {
        self.output.is_none() && self.unsent.is_empty()
    }

    fn is_drained(&self) -> bool {
        self.ended.is_some() && self.has_said_all()
    }

    fn speech(&self) -> SpeechProgress {
        let pending = self.listener.as_ref().map_or(0, ProgramInput::unread) + self.unsent.len() as u64;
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
    fn awaited(&self) -> [Option<Awaited<'_>>; 3] {
        let has_unsent = !self.unsent.is_empty();
        [
            self.output.as_ref().filter(|_| !has_unsent).map(ProgramOutput::awaited),
            self.listener.as_ref().filter(|_| has_unsent).map(ProgramInput::awaited),
            self.ended.is_none().then(|| self.party.launcher.supervisor.ending()),
        ]
    }

    fn relay(
        &mut self,
        [can_read, can_write, _]: [bool; 3],
        buffer: &mut [u8],
        record: &mut dyn FnMut(Speaker, &[u8]),
    ) -> io::Result<()> {
        if can_read && let Some(output) = &mut self.output {
            let read = output.read(buffer)?;
            if read == 0 {
                self.output = None;
            }
            let converted = self.line_ends.as_mut().map(|ends| ends.convert(&buffer[..read]));
            let text = converted.as_deref().unwrap_or(&buffer[..read]);
            record(self.speaker, text);
            self.said = self.said + Size::bytes(text.len() as u64);
            self.lines += memchr::memchr_iter(b'\n', text).count() as u64;
            self.unsent.extend_from_slice(text);
        }
        if (can_read || can_write) && !self.unsent.is_empty() {
            match self.listener.as_mut().map(|listener| listener.write(&self.unsent)) {
                Some(Ok(written)) => drop(self.unsent.drain(..written)),
                Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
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
    let (to_solution, solution_stdin) = ProgramInput::pipe().doing("make a pipe")?;
    let (to_interactor, interactor_stdin) = ProgramInput::pipe().doing("make a pipe")?;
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
    listener: ProgramInput,
    wall: Duration,
) -> Result<DialogueSide<'_>> {
    let (output, stdout) = ProgramOutput::pipe().doing("make a pipe")?;
    let streams = [stream(&stdin), stream(&stdout), party.stderr];
    // A dialogue cannot be had again, so its stderr goes through a pipe from the start.
    let invocation = Invocation { is_piped: true, ..party.invocation.clone() };
    party.launcher.supervisor.begin(&invocation, streams, party.limits, wall)?;
    Ok(DialogueSide {
        line_ends: party.invocation.prints_crlf().then(CrlfFilter::default),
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

fn wait_for_either([[a, b, c], [d, e, f]]: [[Option<Awaited<'_>>; 3]; 2]) -> io::Result<[[bool; 3]; 2]> {
    wait([a, b, c, d, e, f], TICK).map(|[a, b, c, d, e, f]| [[a, b, c], [d, e, f]])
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
    let mut patience = StallDetector::new(solution.party.limits, interactor.party.limits);
    let mut last_look = Instant::now();
    // When either last said or computed anything.
    let mut last_sign = Instant::now();
    while !(solution.is_drained() && interactor.is_drained()) {
        cancel.check()?;
        let ready =
            wait_for_either([solution.awaited(), interactor.awaited()]).doing("wait for the dialogue")?;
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
        let look = DialogueState {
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
fn is_time_to_tell(look: &DialogueState) -> bool {
    let is_settled = !matches!(look.solution, Some(Activity::Busy | Activity::Other));
    let is_listening = look.interactor == Some(Activity::OnPipe) && !look.queries.is_pending;
    is_settled && is_listening || look.silence > LAST_WORD
}
