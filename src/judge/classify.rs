//! From the facts of a run to a verdict, as a pure function.

use super::result::Finding;
use crate::base::{Size, show_duration};
use crate::model::Verdict;
use crate::process::{Execution, Exit, Limits, Stop};

/// How Java, Python and C++ say that an allocation failed.
const OUT_OF_MEMORY: [&str; 2] = ["MemoryError", "std::bad_alloc"];

/// How a run failed, or nothing when it ended well and its output decides.
///
/// `last_words` are the last lines of its stderr; `output` and `stderr` are how much it wrote to each.
pub(super) fn classify(
    execution: &Execution,
    limits: &Limits,
    last_words: &[String],
    output: Size,
    stderr: Size,
) -> Option<Finding> {
    let Execution { exit, stop, cpu, memory, .. } = *execution;
    let aborted_with =
        |words: &str| last_words.iter().find(|line| matches!(exit, Exit::Signal(_)) && line.contains(words));
    let ran_out_of_memory = |line: &String| OUT_OF_MEMORY.iter().any(|words| line.contains(words));

    Some(if stop == Some(Stop::Output) {
        let place = match (output > limits.output, stderr > limits.output) {
            (true, _) => "as output",
            (_, true) => "to stderr",
            _ => "to a file or a pipe",
        };
        Finding::new(Verdict::OutputLimit, format!("wrote more than {} {place}", limits.output))
    } else if let Some(line) = aborted_with("has overflowed its stack") {
        if line.contains("thread 'main'") {
            Finding::new(
                Verdict::RuntimeError,
                format!("stack overflow: it used up its {} stack", limits.stack()),
            )
            .hint("look for recursion that never ends, or a huge array in a local variable")
        } else {
            Finding::new(Verdict::RuntimeError, "stack overflow in a thread that it spawned")
                .hint("a spawned thread gets 2 MiB, as on online judges, unless thread::Builder::stack_size asks for more")
        }
    } else if let Some(line) = aborted_with("memory allocation of") {
        let asked =
            line.split(' ').rev().find_map(|word| word.parse().ok()).map(Size::bytes).unwrap_or_default();
        let message = format!("asked for {asked} at once; the limit is {}", limits.memory);
        Finding::new(Verdict::MemoryLimit, message)
    } else if memory > limits.memory || (!exit.is_success() && last_words.iter().any(ran_out_of_memory)) {
        Finding::new(Verdict::MemoryLimit, format!("used more than {} of memory", limits.memory))
    } else if cpu > limits.time || stop == Some(Stop::Cpu) {
        let message = format!("used more than {} of CPU time", show_duration(limits.time));
        let finding = Finding::new(Verdict::TimeLimit, message);
        match output.max(stderr) {
            much if much > Size::kib(256) => finding.hint(format!(
                "it had printed {much}: look for a loop that prints for ever, or write through a BufWriter"
            )),
            _ => finding,
        }
    } else if stop == Some(Stop::Wall) {
        let (waited, used) = (show_duration(limits.wall()), show_duration(cpu));
        Finding::new(Verdict::TimeLimit, format!("still running after {waited}, with {used} of CPU time"))
            .hint("it was waiting, not computing: look for a sleep or a deadlock")
    } else if !exit.is_success() {
        let panic = super::panic::summary(&last_words.join("\n"));
        Finding::new(Verdict::RuntimeError, panic.unwrap_or_else(|| exit.describe()))
    } else {
        return None;
    })
}
