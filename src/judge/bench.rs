//! A launcher with the files that catch a program's output.
//!
//! Streams are files, not pipes. A program never waits for the harness, so its time does not depend
//! on ours; the kernel enforces the output limit; and a failure can be read again to explain it.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::fd::AsFd;
use std::path::Path;

use super::classify::classify;
use super::result::Finding;
use crate::cancel::Cancel;
use crate::error::{Error, IoContext, Result};
use crate::limits::Limits;
use crate::process::{Execution, Invocation, Launcher, Stop, Streams, free_space};
use crate::text::{Data, last_lines, open_clean, open_regular};
use crate::units::Size;

/// HackerRank's stubs write their answer to the file that this variable names.
pub(crate) const OUTPUT_PATH: &str = "OUTPUT_PATH";
const OUTPUT_FILE: &str = "judge-output";

pub(crate) struct Bench {
    launcher: Launcher,
    stdout: File,
    stderr: File,
}

/// A finished run. Its files hold until the bench runs something else.
pub(crate) struct Run<'a> {
    pub(crate) execution: Execution,
    pub(crate) stderr: &'a File,
    pub(crate) scratch: &'a Path,
    limits: Limits,
    stdout: &'a File,
    /// The file that the program wrote its answer to, in place of stdout.
    written: Option<File>,
}

impl Bench {
    pub(crate) fn new(launcher: &Path) -> Result<Self> {
        let launcher = Launcher::start(launcher)?;
        let capture = |name| {
            let path = launcher.scratch().join(name);
            File::options().read(true).append(true).create_new(true).open(&path).on("make", &path)
        };
        Ok(Self { stdout: capture("stdout")?, stderr: capture("stderr")?, launcher })
    }

    /// A case's input as a program should see it.
    pub(crate) fn open_input(&self, path: &Path) -> Result<File> {
        open_regular(path).and_then(|file| open_clean(file, self.launcher.scratch())).on("read", path)
    }

    pub(crate) fn run(
        &mut self,
        program: &Invocation,
        mut stdin: &File,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Run<'_>> {
        self.reset().and_then(|()| stdin.rewind()).on("clear", self.launcher.scratch())?;
        let output_file = self.launcher.work().join(OUTPUT_FILE);
        let streams =
            Streams { stdin: stdin.as_fd(), stdout: self.stdout.as_fd(), stderr: self.stderr.as_fd() };
        let execution = self.launcher.run(
            &program.clone().variable(OUTPUT_PATH, &output_file),
            streams,
            limits,
            cancel,
        )?;
        let written = open_regular(&output_file).ok().filter(|file| file.size().is_ok_and(|size| size > 0));
        let mut run = Run {
            execution,
            stderr: &self.stderr,
            scratch: self.launcher.scratch(),
            limits,
            stdout: &self.stdout,
            written,
        };

        // A program can ignore the signal for writing too much, and a child of it can be the one to get it.
        let flooded = |file: &File| file.size().is_ok_and(|size| Size::bytes(size) > limits.output);
        if [run.output(), run.stdout, run.stderr].into_iter().any(flooded) {
            run.execution.stop = Some(Stop::Output);
        }
        Ok(run)
    }

    /// Removes every trace of the last run.
    fn reset(&mut self) -> io::Result<()> {
        for capture in [&self.stdout, &self.stderr] {
            if capture.size()? > 0 {
                capture.set_len(0)?;
            }
        }
        for entry in fs::read_dir(self.launcher.work())? {
            let path = entry?.path();
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
        Ok(())
    }
}

impl Run<'_> {
    pub(crate) fn output(&self) -> &File {
        self.written.as_ref().unwrap_or(self.stdout)
    }

    /// How the run failed, whatever it printed.
    pub(crate) fn failure(&self) -> Result<Option<Finding>> {
        let execution = &self.execution;
        let last_words =
            if execution.exit.is_success() { Ok(Vec::new()) } else { last_lines(self.stderr, 16) };
        let last_words = last_words.doing("read the program's stderr")?;
        let printed = [self.output(), self.stderr].map(|file| Size::bytes(file.size().unwrap_or_default()));
        let failure = classify(execution, &self.limits, &last_words, printed);
        if failure.is_some() {
            self.check_disk()?;
        }
        Ok(failure)
    }

    /// A program that cannot write its output fails through no fault of its own.
    pub(crate) fn check_disk(&self) -> Result<()> {
        match free_space(self.scratch) {
            Some(free) if free < Size::kib(64) => {
                let temp = self.scratch.parent().unwrap_or(self.scratch);
                Err(Error::at(
                    temp,
                    "the disk is full, so the program's output was lost",
                    "free some space, or set TMPDIR",
                ))
            }
            _ => Ok(()),
        }
    }
}
