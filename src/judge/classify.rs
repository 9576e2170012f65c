//! From the facts of a run to a verdict, as a pure function.

use super::result::Finding;
use crate::base::{Size, show_duration};
use crate::model::Verdict;
use crate::process::{
    Execution, Exit, Limits, MOST_PROCESSES, MOST_THREADS, STACK_CAP, Stop, granted_output, granted_stack,
};

/// What a run left besides its exit.
pub(super) struct RunOutput<'a> {
    /// The last lines of its stderr.
    pub(super) last_words: &'a [String],
    /// The Python or Java exception that ended it.
    pub(super) exception: Option<&'a str>,
    /// How much it wrote as output.
    pub(super) output: Size,
    pub(super) stderr: Size,
}

/// The name under which the runtime of Python, Java or C++ ended a program for want of memory, if one did.
fn refused_allocation(exit: Exit, remains: &RunOutput<'_>) -> Option<&'static str> {
    let terminated = |line: &&String| exit.may_be_abort() && line.contains("terminat");
    let line = remains.exception.or_else(|| Some(remains.last_words.iter().rfind(terminated)?))?;
    let names = line.split(": ").next().filter(|_| remains.exception.is_some()).unwrap_or(line);
    ["OutOfMemoryError", "MemoryError", "std::bad_alloc"].into_iter().find(|name| names.contains(name))
}

/// The name under which the runtime of Java or Python ended a program whose calls went too deep, if one did.
fn refused_call(remains: &RunOutput<'_>) -> Option<&'static str> {
    let names = remains.exception?.split(": ").next()?;
    ["StackOverflowError", "RecursionError"].into_iter().find(|name| names.contains(name))
}

fn too_many(most: usize, what: &str) -> Finding {
    Finding::new(Verdict::RuntimeError, format!("had more than {most} {what} at once"))
        .hint("online judges allow few or none; --no-sandbox lifts the cap")
}

fn stack_overflow(limits: &Limits) -> Finding {
    let (granted, due) = (granted_stack(limits), limits.stack());
    let hint = if granted < due {
        format!("the problem allows {due}, but {STACK_CAP}")
    } else {
        "look for recursion that never ends, or a huge array in a local variable".to_owned()
    };
    Finding::new(Verdict::RuntimeError, format!("stack overflow: it used up its {granted} stack")).hint(hint)
}

/// How a run failed, or nothing when it ended well and its output decides.
pub(super) fn classify(execution: &Execution, limits: &Limits, remains: &RunOutput<'_>) -> Option<Finding> {
    let Execution { exit, stop, cpu, wall, memory, .. } = *execution;
    let RunOutput { last_words, output, stderr, .. } = *remains;
    let aborted_with =
        |words: &str| last_words.iter().find(|line| exit.may_be_abort() && line.contains(words));

    let granted = granted_output(limits);
    Some(if stop == Some(Stop::Output) && granted < limits.output && output.max(stderr) >= granted {
        Finding::new(Verdict::OutputLimit, format!("wrote more than {granted}"))
            .hint(format!("the problem allows {}, but this shell's `ulimit -f` is lower", limits.output))
    } else if stop == Some(Stop::Output) {
        let place = match (output > limits.output, stderr > limits.output) {
            (true, _) => "as output",
            (_, true) => "to stderr",
            _ => "to a file or a pipe",
        };
        Finding::new(Verdict::OutputLimit, format!("wrote more than {} {place}", limits.output))
    } else if stop == Some(Stop::Processes) {
        too_many(MOST_PROCESSES, "processes")
    } else if stop == Some(Stop::Threads) {
        too_many(MOST_THREADS, "threads")
    } else if let Some(name) = refused_call(remains) {
        Finding::new(Verdict::RuntimeError, format!("stack overflow: it ended with a {name}"))
            .hint("look for recursion that never ends, or that goes deeper than the runtime allows")
    } else if let Some(line) = aborted_with("has overflowed its stack") {
        if line.contains("thread 'main'") {
            stack_overflow(limits)
        } else {
            Finding::new(Verdict::RuntimeError, "stack overflow in a thread that it spawned")
                .hint("a spawned thread gets 2 MiB, as on online judges, unless thread::Builder::stack_size asks for more")
        }
    } else if stop == Some(Stop::Stack) {
        stack_overflow(limits)
    } else if let Some(line) = aborted_with("memory allocation of") {
        let asked =
            line.split(' ').rev().find_map(|word| word.parse().ok()).map(Size::bytes).unwrap_or_default();
        let message = format!("asked for {asked} at once; the limit is {}", limits.memory);
        Finding::new(Verdict::MemoryLimit, message)
    } else if memory > limits.memory {
        Finding::new(Verdict::MemoryLimit, format!("used more than {} of memory", limits.memory))
    } else if let Some(name) = refused_allocation(exit, remains) {
        let message = format!(
            "an allocation was refused ({name}) with {memory} in use; the limit is {}",
            limits.memory
        );
        Finding::new(Verdict::MemoryLimit, message)
    } else if cpu > limits.time {
        let message = format!("used more than {} of CPU time", show_duration(limits.time));
        let finding = Finding::new(Verdict::TimeLimit, message);
        match output.max(stderr) {
            much if much > Size::kib(256) => finding.hint(format!(
                "it had printed {much}: look for a loop that prints for ever, or write through a BufWriter"
            )),
            _ => finding,
        }
    } else if stop == Some(Stop::Wall) {
        let (waited, used) = (show_duration(wall), show_duration(cpu));
        Finding::new(Verdict::TimeLimit, format!("still running after {waited}, with {used} of CPU time"))
            .hint("it was waiting, not computing: look for a sleep or a deadlock")
    } else if !exit.is_success() {
        let panic = super::panic::summary(&last_words.join("\n"));
        Finding {
            quotes_panic: panic.is_some(),
            ..Finding::new(Verdict::RuntimeError, panic.unwrap_or_else(|| exit.describe()))
        }
    } else {
        Finding::new(Verdict::RuntimeError, format!("a thread of it died: {}", remains.exception?))
    })
}
