//! One solution on this process's own streams, without limits.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::resources::Resources;
use crate::base::{Error, IoContext, Result, Scratch, open_clean, open_regular, open_text};
use crate::build::Executable;
use crate::judge::{CaseResult, Detail, Helpers, Judge, Listener, OUTPUT_PATH, TextKeeper, Trial};
use crate::model::{Case, NO_INPUT, Problem};
use crate::process::Invocation;

pub(crate) fn input_of(case: &Case) -> Result<File> {
    if case.input == Path::new(NO_INPUT) {
        File::open(NO_INPUT).on("read", &case.input)
    } else {
        open_text(&case.input)
    }
}

/// Runs `program` against the interactor.
pub(crate) fn converse(
    problem: &Problem,
    program: &Executable,
    case: &Case,
    mut listener: Listener<'_>,
    resources: &Resources<'_>,
) -> Result<CaseResult> {
    let helpers = resources.helpers(problem, Helpers::JUDGING)?;
    let mut judge = Judge::new(&resources.launchers)?;
    judge.detail = Detail::Full;
    let trial = Trial { problem, helpers: &helpers, solution: &program.invocation };
    let mut result = judge.converse(trial, case, Some(&mut listener), &resources.cancel)?;
    TextKeeper::new(&resources.texts).keep(&mut result);
    Ok(result)
}

/// A solution with its input and its output where its problem says.
pub(crate) struct Foreground {
    /// The only folder that it may write to, if it is confined.
    pub(crate) scratch: Scratch,
    /// Where it runs.
    pub(crate) folder: PathBuf,
    pub(crate) invocation: Invocation,
    /// None means this process's own.
    pub(crate) stdin: Option<File>,
    /// The file that it may write its output to.
    written: PathBuf,
}

impl Foreground {
    pub(crate) fn new(
        problem: &Problem,
        program: &Executable,
        case: Option<&Case>,
        mut stdin: Option<File>,
        current: &Path,
    ) -> Result<Self> {
        let scratch = Scratch::new().doing("make a temporary folder")?;
        // Named files go into a folder of their own, so that none of the user's is overwritten.
        let has_files = problem.kind.input_file().or(problem.kind.output_file()).is_some();
        let folder = if has_files { scratch.path() } else { current };
        if let Some(name) = &problem.kind.input_file() {
            let own = current.join(name);
            let input =
                stdin.take().map_or_else(|| open_regular(&own).and_then(|file| open_clean(file, folder)), Ok);
            let cause = "this problem reads its input from a file, and there is none";
            let remedy = "save one there, name a case with --case, or redirect a file to stdin with <";
            let mut input = input.map_err(|_| Error::at(&own, cause, remedy))?;
            File::create(folder.join(name))
                .and_then(|mut file| io::copy(&mut input, &mut file))
                .on("write to", folder)?;
        }
        let written = scratch.path().join(problem.kind.output_file().unwrap_or("output"));
        let terms = case.map_or(problem.terms(), |case| &case.terms);
        let invocation =
            program.invocation.clone().arguments(&terms.solution_args).variable(OUTPUT_PATH, &written);
        Ok(Self { folder: folder.to_owned(), scratch, invocation, stdin, written })
    }

    /// Copies what it wrote to its output file, if anything.
    pub(crate) fn pass_on_output(&self, output: &mut dyn io::Write) -> Result<()> {
        let Ok(mut file) = open_regular(&self.written) else { return Ok(()) };
        io::copy(&mut file, output).map(drop).doing("show the program's output")
    }
}
