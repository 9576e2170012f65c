//! A launcher with the files that catch a program's output.
//!
//! Streams are files, not pipes. A program never waits for the harness, so its time does not depend
//! on ours; the kernel enforces the output limit; and a failure can be read again to explain it.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use super::classify::{RunOutput, classify};
use super::exception::uncaught;
use super::result::Finding;
use crate::base::{
    Cancel, Data, Error, IoContext, Result, Size, clean_copy, clear_folder, copy_to, is_clean, last_lines,
    open_regular,
};
use crate::model::{Problem, Verdict};
use crate::process::{
    Execution, Invocation, Launcher, Launchers, Limits, Party, Stop, convert_line_ends, free_space, stream,
};

/// HackerRank's stubs write their answer to the file that this variable names.
pub(crate) const OUTPUT_PATH: &str = "OUTPUT_PATH";
const OUTPUT_FILE: &str = "judge-output";

/// A file of clean text, open and by name.
pub(crate) struct CleanFile {
    pub(crate) file: File,
    pub(crate) path: PathBuf,
}

/// Where the clean copy of a case file goes, if it needs one.
#[derive(Clone, Copy)]
pub(crate) enum CopyPlace {
    Input,
    Answer,
}

pub(crate) struct Sandbox {
    shared: PathBuf,
    stdout: CleanFile,
    stderr: CleanFile,
    /// An empty file: stdin for a program that gets none, and the answer to a case that has none.
    empty: CleanFile,
    /// The last program that had to be run again because it opened its stdout or stderr by name.
    reopener: Option<PathBuf>,
    /// Last, so that the files in its folder are closed before that is deleted.
    launcher: Launcher,
}

/// A sandbox that is started on first use.
pub(super) struct LazySandbox {
    launchers: Launchers,
    started: Option<Sandbox>,
}

impl LazySandbox {
    pub(super) fn new(launchers: &Launchers) -> Self {
        Self { launchers: launchers.clone(), started: None }
    }

    pub(super) fn get(&mut self) -> Result<&mut Sandbox> {
        let sandbox = self.started.take().map_or_else(|| Sandbox::new(&self.launchers), Ok)?;
        Ok(self.started.insert(sandbox))
    }
}

/// A finished run. Its files hold until the sandbox runs something else.
pub(crate) struct FinishedRun<'a> {
    pub(crate) execution: Execution,
    pub(crate) stderr: &'a File,
    pub(super) stderr_path: &'a Path,
    pub(crate) scratch: &'a Path,
    pub(super) confined: bool,
    limits: Limits,
    stdout: &'a CleanFile,
    /// The file that the program wrote its answer to, in place of stdout.
    written: Option<CleanFile>,
    /// The WA for a program that did not leave the output file that the problem asks for.
    unwritten: Option<Finding>,
}

impl Sandbox {
    pub(crate) fn new(launchers: &Launchers) -> Result<Self> {
        let launcher = launchers.next()?;
        let capture = |name| -> Result<CleanFile> {
            let path = launcher.stream(name);
            let file = File::options().read(true).write(true).create_new(true).open(&path);
            Ok(CleanFile { file: file.on("make", &path)?, path })
        };
        Ok(Self {
            stdout: capture("stdout")?,
            stderr: capture("stderr")?,
            empty: capture("empty")?,
            shared: launcher.shared(),
            reopener: None,
            launcher,
        })
    }

    /// A folder for files that the caller and the programs share between runs.
    pub(crate) fn scratch(&self) -> &Path {
        &self.shared
    }

    /// The current folder of the programs that it runs.
    pub(crate) fn work(&self) -> &Path {
        self.launcher.work()
    }

    /// Where an interactor that runs here writes its log.
    pub(super) fn log_path(&self) -> PathBuf {
        self.shared.join("log")
    }

    /// Where a transcript can go, out of the programs' reach.
    pub(super) fn dialogue_path(&self) -> PathBuf {
        self.launcher.scratch().join("dialogue")
    }

    pub(super) fn stdout_path(&self) -> &Path {
        &self.stdout.path
    }

    pub(super) fn empty_file(&self) -> &Path {
        &self.empty.path
    }

    /// A case file as a program should see it.
    pub(crate) fn clean(&self, path: &Path, slot: CopyPlace) -> Result<CleanFile> {
        let path = if path == Path::new(crate::model::NO_INPUT) { &self.empty.path } else { path };
        let file = open_regular(path).on("read", path)?;
        if is_clean(&file).on("read", path)? {
            return Ok(CleanFile { file, path: path.to_owned() });
        }
        let copy = self.launcher.scratch().join(match slot {
            CopyPlace::Input => "input",
            CopyPlace::Answer => "answer",
        });
        // Ext4 flushes a file that is cut short and written again; a new file it leaves in memory.
        let _ = fs::remove_file(&copy);
        File::create_new(&copy).and_then(|target| clean_copy(&file, target)).on("read", path)?;
        Ok(CleanFile { file: File::open(&copy).on("read", &copy)?, path: copy })
    }

    /// Runs a helper, which prints to stdout.
    pub(crate) fn run(
        &mut self,
        program: &Invocation,
        stdin: Option<&File>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<FinishedRun<'_>> {
        let execution = self.execute(program.clone(), stdin, limits, cancel)?;
        Ok(self.finished(execution, limits, None))
    }

    /// Runs a solution, which gets its input and leaves its output where the problem says.
    pub(crate) fn run_solution(
        &mut self,
        problem: &Problem,
        program: &Invocation,
        input: &CleanFile,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<FinishedRun<'_>> {
        let output_file = problem.kind.output_file();
        let path = self.launcher.work().join(output_file.unwrap_or(OUTPUT_FILE));
        let is_optional = problem.kind.has_optional_files();
        let stdin = (problem.kind.input_file().is_none() || is_optional).then_some(&input.file);
        let output_file = output_file.filter(|_| !is_optional);
        let mut program = program.clone().variable(OUTPUT_PATH, &path);
        program.files.extend(problem.kind.input_file().map(|name| (name.into(), input.path.clone())));
        let prints_crlf = program.prints_crlf();
        let execution = self.execute(program, stdin, limits, cancel)?;
        if prints_crlf && let Ok(file) = File::options().read(true).write(true).open(&path) {
            convert_line_ends(&file).on("read", &path)?;
        }
        let counts = |file: &File| output_file.is_some() || file.size().is_ok_and(|size| size > 0);
        let written = open_regular(&path).ok().filter(counts).map(|file| CleanFile { file, path });
        let unwritten = output_file.filter(|_| written.is_none()).map(|name| {
            let message = format!("it did not write {name}, which this problem reads the output from");
            Finding::new(Verdict::WrongAnswer, message)
        });
        Ok(FinishedRun { unwritten, ..self.finished(execution, limits, written) })
    }

    /// Runs a program such as a brute force for the answer that it gives.
    pub(crate) fn answer(
        &mut self,
        problem: &Problem,
        program: &Invocation,
        input: &Path,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<FinishedRun<'_>> {
        let input = self.clean(input, CopyPlace::Input)?;
        let program = &program.clone().arguments(&problem.terms().solution_args);
        self.run_solution(problem, program, &input, limits, cancel)
    }

    /// Gets ready to be one side of a dialogue. [`Self::finished`] takes its result.
    pub(super) fn party<'a>(&'a mut self, invocation: &'a Invocation, limits: Limits) -> Result<Party<'a>> {
        self.reset()?;
        self.provide(invocation)?;
        Ok(Party { launcher: &mut self.launcher, invocation, limits, stderr: stream(&self.stderr.file) })
    }

    fn provide(&self, program: &Invocation) -> Result<()> {
        let copy = |(name, source): &(PathBuf, PathBuf)| {
            copy_to(source, &self.launcher.work().join(name)).on("copy", source)
        };
        program.files.iter().try_for_each(copy)
    }

    fn execute(
        &mut self,
        mut program: Invocation,
        stdin: Option<&File>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Execution> {
        program.is_piped = self.reopener.as_deref() == Some(program.program());
        self.reset()?;
        self.provide(&program)?;
        let mut input = stdin.unwrap_or(&self.empty.file);
        input.rewind().doing("read the input")?;
        let streams = [input, &self.stdout.file, &self.stderr.file].map(stream);
        let execution = self.launcher.run(&program, streams, limits, cancel)?;
        if execution.stop != Some(Stop::Reopened) {
            if program.prints_crlf() && execution.stop.is_none() {
                convert_line_ends(&self.stdout.file).doing("read the program's output")?;
            }
            return Ok(execution);
        }
        self.reopener = Some(program.program().to_owned());
        self.execute(program, stdin, limits, cancel)
    }

    pub(super) fn finished(
        &self,
        execution: Execution,
        limits: Limits,
        written: Option<CleanFile>,
    ) -> FinishedRun<'_> {
        let mut run = FinishedRun {
            execution,
            stderr: &self.stderr.file,
            stderr_path: &self.stderr.path,
            scratch: self.launcher.scratch(),
            confined: self.launcher.is_confined(),
            limits,
            stdout: &self.stdout,
            written,
            unwritten: None,
        };
        // A program can ignore the signal for writing too much, and a child of it can be the one to get it.
        let flooded = |file: &File| file.size().is_ok_and(|size| Size::bytes(size) > limits.output);
        if [run.output(), &run.stdout.file, run.stderr].into_iter().any(flooded) {
            run.execution.stop = Some(Stop::Output);
        }
        run
    }

    /// Removes every trace of the last run.
    fn reset(&mut self) -> Result<()> {
        let clear = || -> io::Result<()> {
            for capture in [&self.stdout, &self.stderr] {
                if capture.file.size()? > 0 {
                    capture.file.set_len(0)?;
                    (&capture.file).rewind()?;
                    // Ext4 flushes a file that was cut short when it is next closed. Let that be now,
                    // while it is empty, and not when a reader of the next output closes it.
                    drop(File::open(&capture.path));
                }
            }
            clear_folder(self.launcher.work())
        };
        clear().on("clear", self.scratch())
    }
}

impl FinishedRun<'_> {
    /// Its output, wherever it wrote that.
    pub(crate) fn printed(&self) -> &CleanFile {
        self.written.as_ref().unwrap_or(self.stdout)
    }

    /// Its stdout, if that is not its output.
    pub(super) fn spare_stdout(&self) -> Option<&CleanFile> {
        self.written.as_ref().map(|_| self.stdout)
    }

    pub(crate) fn output(&self) -> &File {
        &self.printed().file
    }

    /// How the run failed, whatever it printed.
    pub(crate) fn failure(&self) -> Result<Option<Finding>> {
        let last_words = if self.execution.exit.is_success() { Vec::new() } else { self.last_words(16)? };
        let size = |file: &File| Size::bytes(file.size().unwrap_or_default());
        let exception = self.exception()?;
        let remains = RunOutput {
            last_words: &last_words,
            exception: exception.as_deref(),
            output: size(self.output()),
            stderr: size(self.stderr),
        };
        let failure = classify(&self.execution, &self.limits, &remains).or_else(|| self.unwritten.clone());
        if failure.is_some() {
            self.check_disk()?;
        }
        Ok(failure)
    }

    /// The uncaught exception that ended it, if one did.
    pub(super) fn exception(&self) -> Result<Option<String>> {
        uncaught(self.execution.exit, self.stderr).doing("read the program's stderr")
    }

    pub(super) fn last_words(&self, lines: usize) -> Result<Vec<String>> {
        last_lines(self.stderr, lines).doing("read the program's stderr")
    }

    /// [`Self::failure`] for a program whose stderr is shown nowhere else.
    pub(crate) fn failure_with_last_words(&self) -> Result<Option<Finding>> {
        let Some(mut failure) = self.failure()? else { return Ok(None) };
        if !failure.quotes_panic {
            failure.remarks = self.last_words(3)?;
        }
        Ok(Some(failure))
    }

    /// Whether the outputs of a few programs at once could fill the disk.
    pub(super) fn is_cramped(&self) -> bool {
        free_space(self.scratch).is_some_and(|free| free.as_bytes() / 16 < self.limits.output.as_bytes())
    }

    /// A program that cannot write its output fails through no fault of its own.
    pub(super) fn check_disk(&self) -> Result<()> {
        if free_space(self.scratch).is_none_or(|free| free >= Size::kib(64)) {
            return Ok(());
        }
        let temp = self.scratch.parent().unwrap_or(self.scratch);
        let cause = "the disk is full, so the program's output was lost";
        Err(Error::at(temp, cause, "free some space, or set TMPDIR"))
    }
}
