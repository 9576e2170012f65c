//! What a user does with recorded runs: compare two, get a source back, and draw an output.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use walkdir::WalkDir;

use super::comparison::RunComparison;
use super::history::History;
use super::record::RunRecord;
use super::store::{OUTPUTS, SOURCE, Store, case_file, write_whole};
use super::{keys, library};
use crate::base::{Cancel, Error, IoContext, RealPath, Result, last_lines, relative, replace, with_slashes};
use crate::build::Builder;
use crate::judge::{CopyPlace, Helpers, Sandbox, call_tool};
use crate::model::{Case, Problem};
use crate::process::Launchers;

/// One of a problem's recorded runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunChoice {
    /// The one with this number.
    Number(u32),
    /// The latest.
    Last,
    /// The one with the highest sum of relative scores on the problem's cases.
    Best,
}

impl FromStr for RunChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fault = |_| Error::new(format!("`{text}` names no run"), "write its number, `last` or `best`");
        match text.to_ascii_lowercase().as_str() {
            "last" => Ok(Self::Last),
            "best" => Ok(Self::Best),
            number => number.parse().map(Self::Number).map_err(fault),
        }
    }
}

pub(crate) struct Restored {
    pub(crate) run: u32,
    /// The files that were different.
    pub(crate) written: Vec<PathBuf>,
    /// The folder that has what they held.
    pub(crate) replaced: Option<PathBuf>,
    /// The files of its library that have changed since, each with the run's copy. None if that is not known.
    pub(crate) changed: Option<Vec<(PathBuf, PathBuf)>>,
}

pub(crate) struct Drawing {
    pub(crate) run: u32,
    pub(crate) input: PathBuf,
    pub(crate) output: PathBuf,
    /// The end of what `vis` printed.
    pub(crate) said: Vec<String>,
    pub(crate) pictures: Vec<PathBuf>,
}

/// A problem with its history.
pub(crate) struct RecordedRuns {
    pub(crate) problem: Problem,
    pub(crate) history: History,
    store: Store,
    /// What the problem's helpers are made of.
    helper_files: BTreeSet<PathBuf>,
}

fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries: Result<Vec<_>, _> = WalkDir::new(folder).sort_by_file_name().into_iter().collect();
    let entries = entries.map_err(std::io::Error::from).on("read", folder)?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect())
}

impl RecordedRuns {
    pub(crate) fn open(problem: Problem, builder: &Builder, cancel: &Cancel) -> Result<Self> {
        let objective = problem.objective().ok_or_else(|| {
            let remedy = "write `objective = \"max\"` or `\"min\"` in its problem.toml";
            Error::at(&problem.folder, "it has no objective, so its runs are not recorded", remedy)
        })?;
        Helpers::build(&problem, Helpers::JUDGING, builder, cancel)?;
        let history = History::read(&problem, objective, &keys::of_scorer(&problem, builder))?;
        let helpers = problem.helpers.iter();
        let helper_files =
            helpers.flat_map(|helper| keys::sources(&problem, &helper.source, builder)).collect();
        Ok(Self { store: Store::of(&problem), problem, history, helper_files })
    }

    fn refusal(&self, cause: impl Into<String>) -> Error {
        let remedy = format!(
            "`{}` lists the runs, and `{}` records one",
            self.problem.command("runs"),
            self.problem.command("test")
        );
        Error::at(&self.problem.folder, cause, remedy)
    }

    /// Only a number can choose a run that another scorer judged.
    fn number(&self, choice: RunChoice) -> Result<u32> {
        match choice {
            RunChoice::Number(number) if self.store.run_folder(number).is_dir() => Ok(number),
            RunChoice::Number(number) => Err(self.refusal(format!("it has no run {number}"))),
            RunChoice::Last => (self.history.runs.last().and_then(|run| run.number))
                .ok_or_else(|| self.refusal("its scorer has judged no run yet")),
            RunChoice::Best => {
                self.history.best_run().ok_or_else(|| self.refusal("no run has passed any of its cases"))
            }
        }
    }

    /// Its place among the runs that can be compared.
    fn position(&self, choice: RunChoice) -> Result<usize> {
        let number = self.number(choice)?;
        self.history.runs.iter().position(|run| run.number == Some(number)).ok_or_else(|| {
            let foreign = || {
                self.refusal(format!(
                    "another scorer or time limit judged run {number}, so its scores do not compare"
                ))
            };
            self.store.read(number).err().unwrap_or_else(foreign)
        })
    }

    /// Without `before`, `after` is compared with the run that `judge test` compared it with.
    pub(crate) fn compare(&self, before: Option<RunChoice>, after: RunChoice) -> Result<RunComparison> {
        let (runs, after) = (&self.history.runs, self.position(after)?);
        let before = match before {
            Some(choice) => &runs[self.position(choice)?],
            None => History::before(&runs[after], &runs[..after])
                .ok_or_else(|| self.refusal("that solution has no earlier run on the same inputs"))?,
        };
        let comparison = RunComparison::new(&self.history, before, &runs[after]);
        if comparison.pairs.is_empty() {
            return Err(self.refusal("the two runs have no input in common"));
        }
        Ok(comparison)
    }

    /// Makes a run's source the problem's solution. What that replaces is copied away first.
    pub(crate) fn restore(&self, choice: RunChoice) -> Result<Restored> {
        let run = self.number(choice)?;
        let (record, source) = (self.store.read(run)?, self.store.run_folder(run).join(SOURCE));
        let entry = Path::new(Path::new(&record.solution).file_name().unwrap_or_default());
        let by_hand = |path: &Path, fault: &str| {
            let remedy = format!("copy what you need from {}", with_slashes(self.problem.show(&source)));
            Error::at(path, format!("run {run} {fault}, so nothing was restored"), remedy)
        };
        let main = match &self.problem.solutions.main {
            Ok(main) if main.path.extension() == entry.extension() => main.path.clone(),
            Ok(main) => return Err(by_hand(&main.path, "is in another language")),
            Err(_) => self.problem.folder.join(entry),
        };
        let folder = main.parent().unwrap_or(&main);
        let mut changes = Vec::new();
        for copy in files_below(&source)? {
            let name = relative(&copy, &source);
            let target = if name == entry { main.clone() } else { folder.join(name) };
            let text = fs::read(&copy).on("read", &copy)?;
            let present = target.exists().then(|| fs::read(&target).on("read", &target)).transpose()?;
            if present.as_ref() != Some(&text) {
                if self.helper_files.contains(&target) {
                    return Err(by_hand(&target, "would replace this source of a helper"));
                }
                changes.push(RestoredFile { target, text, present });
            }
        }
        let is_standalone = !self.problem.project.has_crates();
        let changed = library::changed(&self.problem, &self.store.run_folder(run))?;
        let changed = changed.or_else(|| is_standalone.then(Vec::new));
        let replaced = self.put_away(&changes, folder)?;
        for RestoredFile { target, text, .. } in &changes {
            replace(&target.real_path().unwrap_or_else(|_| target.clone()), text)?;
        }
        Ok(Restored {
            run,
            written: changes.into_iter().map(|change| change.target).collect(),
            replaced,
            changed,
        })
    }

    /// Copies the files below `folder` that `changes` would replace, and says where to.
    fn put_away(&self, changes: &[RestoredFile], folder: &Path) -> Result<Option<PathBuf>> {
        if changes.iter().all(|change| change.present.is_none()) {
            return Ok(None);
        }
        let shelf = self.store.replaced();
        let draft = shelf.draft()?;
        for RestoredFile { target, present, .. } in changes {
            let copy = draft.path().join(relative(target, folder));
            present.iter().try_for_each(|text| write_whole(&copy, text))?;
        }
        Ok(Some(shelf.run_folder(shelf.publish(&draft)?)))
    }

    /// Has `vis`, if there is one, draw a run's output on `case`.
    pub(crate) fn draw(
        &self,
        case: Case,
        choice: RunChoice,
        launchers: &Launchers,
        cancel: &Cancel,
    ) -> Result<Drawing> {
        let run = self.number(choice)?;
        let (RunRecord { cases, .. }, key) = (self.store.read(run)?, keys::of_case(&case));
        let judged = cases.iter().find(|own| own.input == key);
        let judged = judged
            .ok_or_else(|| self.refusal(format!("run {run} did not have the input of {}", case.name)))?;
        let output =
            case_file(&self.store.run_folder(run), OUTPUTS, &judged.name).filter(|path| path.is_file());
        let output = output.ok_or_else(|| self.refusal(format!("the outputs of run {run} are not kept")))?;
        let mut drawing = Drawing { run, input: case.input, output, said: Vec::new(), pictures: Vec::new() };
        let Some(vis) = self.problem.tools().and_then(|tools| tools.vis.as_ref()) else { return Ok(drawing) };

        let mut sandbox = Sandbox::new(launchers)?;
        let input = sandbox.clean(&drawing.input, CopyPlace::Input)?;
        let files = [&input.path, &drawing.output];
        let invocation = call_tool(vis, &self.problem)?.arguments(files).reading(files);
        let ran = sandbox.run(&invocation, None, self.problem.helper_limits, cancel)?;
        if let Some(failure) = ran.failure()? {
            let cause = format!("it failed: {}", failure.words());
            return Err(Error::at(Path::new(&vis.program), cause, "run it by hand to see why"));
        }
        for stream in [ran.output(), ran.stderr] {
            drawing.said.extend(last_lines(stream, 4).doing("read what vis printed")?);
        }
        for made in files_below(sandbox.work())? {
            let picture = self.store.folder.join("vis").join(relative(&made, sandbox.work()));
            replace(&picture, &fs::read(&made).on("read", &made)?)?;
            drawing.pictures.push(picture);
        }
        Ok(drawing)
    }
}

/// A file that restoring writes.
struct RestoredFile {
    target: PathBuf,
    text: Vec<u8>,
    /// What it holds now.
    present: Option<Vec<u8>>,
}
