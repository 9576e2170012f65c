//! `judge run`.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use super::{Engine, Screen};
use crate::error::{IoContext, Result};
use crate::judge::OUTPUT_PATH;
use crate::problem::{Problem, select_one};
use crate::process::run_in_foreground;
use crate::report::compile_error;
use crate::report::style::{self, BAD, paint};
use crate::text::open_clean;
use crate::verdict::{Status, Verdict};

impl Engine {
    /// Builds a solution and runs it on this process's own streams, without limits.
    ///
    /// A file given as `stdin` is cleaned as a case's input is. What the program writes to the file
    /// named by `OUTPUT_PATH` is copied to `output`.
    pub fn run(
        &self,
        problem: Option<&Path>,
        solution: Option<&Path>,
        stdin: Option<File>,
        output: &mut dyn io::Write,
        screen: &mut dyn Screen,
    ) -> Result<Status> {
        let (current, cancel) = (&self.settings.current, &self.settings.cancel);
        let problem = Problem::load(&select_one(problem, current)?)?;
        let solution = problem.solution_or_main(solution, current)?;
        let resources = self.resources(screen)?;
        let failed = |verdict| format!("{} {}", paint(BAD.bold(), "✗"), style::verdict(verdict));
        let program = match resources.builder.build(&problem, &solution.path, cancel)? {
            Ok(program) => program,
            Err(error) => {
                screen.warn(&format!(
                    "{}\n{}",
                    failed(Verdict::CompileError),
                    compile_error(&error, usize::MAX)
                ));
                return Ok(Status::Failed);
            }
        };

        let stdin =
            stdin.map(|file| open_clean(file, &std::env::temp_dir())).transpose().doing("read stdin")?;
        let mut written = tempfile::NamedTempFile::with_prefix("judge-").doing("make a temporary file")?;
        let invocation = program.invocation.clone().variable(OUTPUT_PATH, written.path());
        let exit = run_in_foreground(&invocation, stdin, problem.limits.stack(), cancel)?;
        written.rewind().and_then(|()| io::copy(&mut written, output)).doing("show the program's output")?;
        if exit.is_success() {
            return Ok(Status::Passed);
        }
        screen.warn(&format!("{}  {}\n", failed(Verdict::RuntimeError), exit.describe()));
        Ok(Status::Failed)
    }
}
