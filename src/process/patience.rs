//! Decides when a dialogue has waited long enough, and for whom.
//!
//! Computing is the launchers' to limit. Here each side has an allowance for waiting on anything but the other.

use std::time::Duration;

use super::execution::Activity;
use super::limits::Limits;

/// How long both sides must be seen stuck on their pipes to call it a deadlock.
const DEADLOCK: Duration = Duration::from_millis(100);
/// An interactor that sleeps for longer than this over one query is slow. One that is quicker is being kept going.
const SLOW_REPLY: Duration = Duration::from_millis(250);

/// Why a solution was stopped although it kept within its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stall {
    /// Each waits for the other to write.
    Unflushed,
    /// The solution leaves replies unread until the pipes are full.
    Unread,
    /// The solution does something else than talk, or the system cannot tell.
    Silent,
    /// The solution goes on asking for longer than the interactor may take to answer.
    Endless,
}

/// How much of what one side said has got how far.
#[derive(Clone, Copy, Default)]
pub(super) struct SpeechProgress {
    pub(super) lines: u64,
    /// The bytes that the other side has read.
    pub(super) heard: u64,
    /// Whether there are more for it to read.
    pub(super) is_pending: bool,
    /// Whether its pipe takes no more.
    pub(super) is_backed_up: bool,
}

/// The state of a dialogue at one moment. A side that has ended has no activity.
#[derive(Clone, Copy)]
pub(super) struct DialogueState {
    /// The time since the last look.
    pub(super) step: Duration,
    /// The time since either side said or computed anything.
    pub(super) silence: Duration,
    pub(super) solution: Option<Activity>,
    pub(super) interactor: Option<Activity>,
    pub(super) solution_failed: bool,
    pub(super) queries: SpeechProgress,
    pub(super) replies: SpeechProgress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    StopSolution(Stall),
    StopInteractor,
    /// The solution has failed, and the interactor is still working through what it had asked.
    DismissInteractor,
}

/// A stretch of time, with the interactor's replies as they were at its start.
#[derive(Clone, Copy)]
struct Period {
    length: Duration,
    replies: SpeechProgress,
}

pub(super) struct StallDetector {
    solution: Limits,
    interactor: Limits,
    solution_slept: Duration,
    interactor_slept: Duration,
    /// For which the solution has had more to say than the pipe takes, and has read nothing.
    deaf: Option<Period>,
    /// Since the solution failed.
    aftermath: Option<Period>,
}

impl StallDetector {
    pub(super) fn new(solution: Limits, interactor: Limits) -> Self {
        let none = Duration::ZERO;
        Self {
            solution,
            interactor,
            solution_slept: none,
            interactor_slept: none,
            deaf: None,
            aftermath: None,
        }
    }

    pub(super) fn decide(&mut self, look: &DialogueState) -> Option<Decision> {
        if look.interactor == Some(Activity::Sleeping) && look.solution != Some(Activity::Busy) {
            self.interactor_slept += look.step;
        }
        match look.solution {
            Some(activity) => self.while_solution_runs(activity, look),
            None => self.after_solution(look),
        }
    }

    fn while_solution_runs(&mut self, activity: Activity, look: &DialogueState) -> Option<Decision> {
        if activity == Activity::Sleeping && look.interactor != Some(Activity::Busy) {
            self.solution_slept += look.step;
        }
        let is_kept_waiting = matches!(activity, Activity::OnPipe | Activity::PartlyOnPipe)
            && look.interactor == Some(Activity::Sleeping);
        let is_deadlock =
            [Some(activity), look.interactor] == [Some(Activity::OnPipe); 2] && look.silence > DEADLOCK;

        let stall = if self.is_deaf(look) {
            Stall::Unread
        } else if is_kept_waiting && self.interactor_slept > self.interactor.time {
            let per_query = self.interactor_slept.div_f64(look.queries.lines.max(1) as f64);
            if look.silence.max(per_query) > SLOW_REPLY {
                return Some(Decision::StopInteractor);
            }
            Stall::Endless
        } else if is_kept_waiting
            || !is_deadlock && look.silence.max(self.solution_slept) <= self.solution.wall()
        {
            return None;
        } else if look.replies.is_backed_up {
            Stall::Unread
        } else if is_deadlock {
            Stall::Unflushed
        } else {
            Stall::Silent
        };
        // The interactor has yet to give its verdict.
        self.interactor_slept = Duration::ZERO;
        Some(Decision::StopSolution(stall))
    }

    /// Whether the solution floods an interactor that keeps answering, and reads none of that.
    fn is_deaf(&mut self, look: &DialogueState) -> bool {
        self.deaf.take_if(|spell| spell.replies.heard != look.replies.heard);
        if !(look.queries.is_backed_up && look.replies.is_pending) {
            return false;
        }
        let spell = self.deaf.get_or_insert(Period { length: Duration::ZERO, replies: look.replies });
        spell.length += look.step;
        spell.length > self.solution.wall().min(self.interactor.time / 2)
            && look.replies.lines > spell.replies.lines
    }

    fn after_solution(&mut self, look: &DialogueState) -> Option<Decision> {
        look.interactor?;
        if look.solution_failed {
            let spell =
                self.aftermath.get_or_insert(Period { length: Duration::ZERO, replies: look.replies });
            spell.length += look.step;
            // More replies than there were queries would be the interactor's own flood.
            let is_answering = (1..=look.queries.lines).contains(&(look.replies.lines - spell.replies.lines));
            if is_answering && spell.length > self.solution.time.min(self.interactor.time / 4) {
                return Some(Decision::DismissInteractor);
            }
        }
        (look.silence.max(self.interactor_slept) > self.interactor.time).then_some(Decision::StopInteractor)
    }
}
