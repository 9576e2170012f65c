//! What a running program uses, over all its processes.
//!
//! The kernel adds a child's CPU time to its parent's when the parent waits for it. The children of
//! a parent that ignores `SIGCHLD` vanish with theirs. So there are three accounts, each of which can
//! only fall short, and the highest holds: what was reaped, what the looks saw, and a kernel counter.

use std::collections::HashMap;
use std::time::Duration;

use super::calls::{Pid, Usage};
use super::native;
use crate::base::Size;
use crate::process::execution::{Execution, Exit, Invocation, Stop};
use crate::process::limits::{Limits, MEMORY_GRACE};
use crate::process::setup::{MOST_PROCESSES, MOST_THREADS};

#[derive(Default)]
pub(super) struct Meter {
    /// Each process's own CPU time at the last look.
    living: HashMap<Pid, Duration>,
    /// That of the processes that have gone, as each was last seen.
    departed: Duration,
    /// Started when a second process is first seen, with the CPU time until then.
    counter: Option<(Duration, native::CpuCounter)>,
    /// The process with the most memory at the last look that found any.
    largest: Usage,
    peak: Size,
    /// Over all processes, at the last look.
    threads: usize,
    /// Whether its processes and threads are capped.
    is_capped: bool,
    thread_stack: Size,
    /// A fork server's runs each have a timer, and a counter would slow every fork.
    pub(super) ignores_cpu: bool,
}

impl Meter {
    pub(super) fn new(invocation: &Invocation, is_capped: bool, ignores_cpu: bool) -> Self {
        Self { is_capped, ignores_cpu, thread_stack: invocation.thread_stack, ..Self::default() }
    }

    /// Looking stops past the cap, so that a flood of processes is not chased.
    fn processes(&self, program: Pid) -> Vec<Usage> {
        native::usage(program).take(if self.is_capped { MOST_PROCESSES + 1 } else { usize::MAX }).collect()
    }

    pub(super) fn look(&mut self, program: Pid) {
        self.record(&self.processes(program));
        if self.living.len() > 1 && self.counter.is_none() && !self.ignores_cpu && self.crowding().is_none() {
            let mut counter = native::CpuCounter::new();
            // Making the first counter takes a while.
            let processes = self.processes(program);
            self.record(&processes);
            processes.iter().for_each(|process| counter.follow(process.pid));
            self.counter = Some((self.cpu(), counter));
        }
    }

    fn record(&mut self, processes: &[Usage]) {
        let mut earlier = std::mem::take(&mut self.living);
        for process in processes {
            let known = earlier.remove(&process.pid).unwrap_or_default();
            self.living.insert(process.pid, process.cpu.max(known));
        }
        self.threads = processes.iter().map(|process| process.threads).sum();
        self.departed += earlier.values().sum();
        let holding = processes.iter().filter(|process| process.memory > Size::default());
        self.largest = holding.max_by_key(|process| process.memory).copied().unwrap_or(self.largest);
        self.peak = self.peak.max(self.largest.memory);
    }

    fn cpu(&self) -> Duration {
        let counted = self.counter.as_ref().map(|(before, counter)| *before + counter.read());
        (self.departed + self.living.values().sum()).max(counted.unwrap_or_default())
    }

    fn beside_stack(&self) -> u64 {
        self.largest.memory.as_bytes().saturating_sub(self.largest.stack.as_bytes())
    }

    fn crowding(&self) -> Option<Stop> {
        let processes = (self.living.len() > MOST_PROCESSES).then_some(Stop::Processes);
        processes.or((self.threads > MOST_THREADS).then_some(Stop::Threads)).filter(|_| self.is_capped)
    }

    /// The limit that the program has passed so far, if any.
    pub(super) fn excess(&self, limits: &Limits) -> Option<Stop> {
        let most = limits.memory + MEMORY_GRACE + self.thread_stack;
        // A stack that ends within the limit is left to overflow, whatever else the program holds.
        let held =
            if limits.stack() <= most { Size::bytes(self.beside_stack()) } else { self.largest.memory };
        let memory = (held > most).then_some(Stop::Memory);
        self.crowding().or(memory).or_else(|| (self.cpu() > limits.time).then_some(Stop::Cpu))
    }

    /// `reaped` is what the kernel said of the program and its orphans when they ended.
    pub(super) fn settle(&self, reaped: Execution, limits: &Limits) -> Execution {
        let overflowed = reaped.exit == Exit::Signal(libc::SIGSEGV)
            && self.filled(native::granted_stack(limits), reaped.memory);
        Execution {
            cpu: reaped.cpu.max(self.cpu()),
            memory: reaped.memory.max(self.peak),
            stop: reaped.stop.or(overflowed.then_some(Stop::Stack)),
            ..reaped
        }
    }

    /// Whether a program whose memory came to `peak` had used up `stack`. It ends between two looks,
    /// so its stack is taken to be the peak, less what else it held at the last one.
    fn filled(&self, stack: Size, peak: Size) -> bool {
        let (stack, seen) = (stack.as_bytes(), self.largest.stack.as_bytes());
        let reckoned = peak.as_bytes().saturating_sub(self.beside_stack()).max(seen);
        let is_full = reckoned >= stack - (stack / 8).min(MEMORY_GRACE.as_bytes() / 2);
        // Much more than the stack can hold was something else, unless the stack was seen to be deep.
        is_full && (seen >= stack / 4 || reckoned <= stack + MEMORY_GRACE.as_bytes() / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_keeps_its_time_when_it_has_gone() {
        let process = |pid, ms| Usage { pid, cpu: Duration::from_millis(ms), ..Usage::default() };
        let mut meter = Meter::default();
        for look in [
            &[process(1, 1), process(2, 290)][..],
            &[process(1, 2), process(3, 0)],
            &[process(1, 0), process(3, 8)],
            &[],
        ] {
            meter.record(look);
        }
        assert_eq!(meter.cpu(), Duration::from_millis(300));
    }

    #[test]
    fn a_full_stack_is_told_from_a_full_heap() {
        for (memory, stack, peak, is_overflow) in [
            (240, 238, 259, true),
            (340, 240, 357, true),
            (250, 0, 259, false),
            (2, 0, 300, false),
            (100, 98, 120, false),
        ] {
            let mut meter = Meter::default();
            meter.record(&[Usage { memory: Size::mib(memory), stack: Size::mib(stack), ..Usage::default() }]);
            assert_eq!(meter.filled(Size::mib(256), Size::mib(peak)), is_overflow, "{memory} {stack} {peak}");
        }
    }
}
