use std::io;
use std::time::Duration;

use super::context::Context;
use super::flags::SolutionName;
use crate::base::{IoContext, Result, Size, open_clean};
use crate::events::{Event, OutputEvents};
use crate::judge::{Listener, Transcript, under_tester};
use crate::model::{Incremental, Program, Status, Verdict};
use crate::process::{Limits, Stream, is_stdout_closed, run_in_foreground, stream};
use crate::suite::{DebugFlags, Foreground, converse, find_case, input_of, with_cases};

/// Compile a solution and run it on this terminal's stdin and stdout
///
/// It is confined, and gets a judge-sized stack and no other limit. The exit status is 1 if it fails to compile or crashes.
#[derive(clap::Args)]
pub(crate) struct Run {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    /// Run on this case in place of stdin, through the interactor if there is one
    #[arg(short, long, value_name = "NAME")]
    pub(crate) case: Option<String>,
    #[command(flatten)]
    pub(crate) debug: DebugFlags,
}

impl Run {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let ((problem, solution), resources) = (self.target.find(context)?, &context.resources()?);
        let problem = &if self.case.is_some() { with_cases(problem, resources)? } else { problem };
        let case = self.case.as_deref().map(|name| find_case(problem, name)).transpose()?;
        let optimisation = self.debug.optimisation(problem);
        let wanted = Program {
            optimisation,
            incremental: Incremental::AfterEdit,
            ..Program::solution(&solution.path)
        };
        let Some(program) = resources.build_solution(problem, &wanted)? else { return Ok(Status::Failed) };

        let (stack, sink, cancel) =
            (optimisation.widen(problem.limits).stack(), context.sink, &context.cancel);
        let input = match &case {
            Some(case) if problem.kind.is_interactive() => {
                let output = &mut context.output();
                let mut transcript = Transcript::new(output);
                let problem = &problem.with_limits(unlimited(stack));
                let mut hear = |speaker, bytes: &[u8]| transcript.record(speaker, bytes);
                let mut talk = |stderr: Stream<'_>| {
                    converse(problem, &program, case, Listener { hear: &mut hear, stderr }, resources)
                };
                let result = match context.user.reads_stdout() {
                    true => talk(stream(&io::stderr())),
                    false => OutputEvents::piped([OutputEvents::stderr(sink)], cancel, |[stderr]| {
                        talk(stream(&stderr))
                    }),
                }?;
                transcript.finish().doing("show the dialogue")?;
                context.emit(Event::Conversed(&result));
                let verdict = result.verdict();
                return Ok(if verdict.is_earned() {
                    Status::of(verdict == Verdict::Accepted)
                } else {
                    Status::Broken
                });
            }
            Some(case) => Some(input_of(case)?),
            None => context
                .user
                .redirected_file()
                .map(|file| open_clean(file, &std::env::temp_dir()))
                .transpose()
                .doing("read stdin")?,
        };
        if case.is_some() && problem.passes > 1 {
            context.emit(Event::FirstPassOnly { problem });
        }
        let mut stage = Foreground::new(problem, &program, case.as_ref(), input, &context.current)?;
        if case.is_some() {
            stage.invocation = under_tester(problem, &stage.invocation)?;
        }
        let confined_to = resources.launchers.settings.confined.then(|| stage.scratch.path());
        let (invocation, stdin, folder) = (&stage.invocation, stage.stdin.as_ref(), &stage.folder);
        let run = |outputs| run_in_foreground(invocation, stdin, outputs, folder, confined_to, stack, cancel);
        let execution = match context.user.reads_stdout() {
            true => run(None),
            false => OutputEvents::piped(
                [OutputEvents::stdout(sink), OutputEvents::stderr(sink)],
                cancel,
                |pipes| run(Some(pipes)),
            ),
        }?;
        stage.pass_on_output(&mut context.output())?;
        // Whatever read its output has gone, as `head` does once it has its lines.
        if execution.exit.may_be_broken_pipe() && is_stdout_closed() {
            return Ok(Status::Broken);
        }
        context.emit(Event::Ran(&execution));
        Ok(Status::of(execution.succeeded()))
    }
}

fn unlimited(stack: Size) -> Limits {
    let (time, size) = (Duration::from_secs(24 * 60 * 60), Size::mib(1 << 20));
    Limits { time, memory: size, output: size, stack: Some(stack), ..Limits::default() }
}
