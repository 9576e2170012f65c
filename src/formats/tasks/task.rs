//! What the file of a task says, whichever judge it is for.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use crate::base::{Error, IoContext, Result, Size, parse_duration};
use crate::compare::{Mode, Rules};
use crate::formats::folder::Folder;
use crate::model::{Case, Group, NO_INPUT, Requisite};

#[derive(Default)]
pub(crate) struct OlympiadTask {
    pub(crate) file: PathBuf,
    pub(crate) title: Option<String>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<Size>,
    pub(crate) input_file: Option<String>,
    pub(crate) output_file: Option<String>,
    pub(crate) rules: Rules,
    pub(crate) needs: Vec<Need>,
    /// The zip file that holds its cases.
    pub(crate) archive: Option<PathBuf>,
    pub(crate) notes: Vec<String>,
    /// None where the names of the files tell.
    pub(super) listed: Option<Vec<ListedCase>>,
    /// The fewest cases that it has once they are generated.
    pub(super) least_cases: usize,
    /// How they are generated, as a remedy.
    pub(super) generation: &'static str,
}

/// A program of the task's that decides verdicts, and that `judge` cannot run.
pub(crate) struct Need {
    pub(crate) requisite: Requisite,
    /// As in `the CMS checker check/checker.cpp`.
    pub(super) program: String,
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it needs {}, which is not supported", self.program)
    }
}

/// Its files are given from the task's folder or archive.
pub(super) struct ListedCase {
    pub(super) name: String,
    pub(super) input: Option<String>,
    pub(super) answer: Option<String>,
}

impl OlympiadTask {
    /// Without a checker, all three judges compare line by line.
    pub(super) fn new(file: &Path) -> Self {
        Self {
            file: file.to_owned(),
            rules: Rules { mode: Mode::Lines, ..Rules::default() },
            ..Self::default()
        }
    }

    pub(super) fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }

    pub(super) fn need(&mut self, requisite: Requisite, program: String) {
        if self.needs.iter().all(|need| need.requisite != requisite) {
            self.needs.push(Need { requisite, program });
        }
    }

    /// The path from the task's folder of the first file that is one of `programs`, with any extension or none.
    pub(super) fn program(&self, programs: &[&str]) -> Option<String> {
        programs.iter().find_map(|program| {
            let (folder, stem) = program.split_once('/')?;
            let listing = Folder::read(&self.folder().join(folder)).ok()?;
            let found = listing.entries().find(|path| path.file_stem().is_some_and(|own| own == stem))?;
            Some(format!("{folder}/{}", found.file_name()?.display()))
        })
    }

    /// Takes the first of `keys` that `settings` has as the time limit, in seconds.
    pub(super) fn read_time_limit(&mut self, settings: &Value, keys: &[&str]) -> Result<()> {
        let limit = number(settings, keys).map(|seconds| parse_duration(&seconds)).transpose();
        self.time_limit = limit.map_err(|error| error.in_file(&self.file))?;
        Ok(())
    }

    /// The same for the memory limit, which is a number of `unit`.
    pub(super) fn read_memory_limit(&mut self, settings: &Value, keys: &[&str], unit: &str) -> Result<()> {
        let limit =
            number(settings, keys).map(|amount| format!("{amount}{unit}").parse::<Size>()).transpose();
        self.memory_limit = limit.map_err(|error| error.in_file(&self.file))?;
        Ok(())
    }

    /// The cases that its file lists, if it lists any. `unpacked` is a folder with what its archive holds.
    pub(crate) fn listed_cases(&self, unpacked: Option<&Path>, root: &Group) -> Result<Option<Vec<Case>>> {
        let find = |name: &String| {
            let home = unpacked.filter(|_| !self.folder().join(name).exists()).unwrap_or(self.folder());
            self.file_in(home, name)
        };
        let case = |listed: &ListedCase| {
            let input = listed.input.as_ref().map_or_else(|| Ok(NO_INPUT.into()), find)?;
            Ok(root.case(listed.name.clone(), input, listed.answer.as_ref().map(find).transpose()?))
        };
        self.listed.as_ref().map(|listed| listed.iter().map(case).collect()).transpose()
    }

    /// The file that the task calls `name`, which must lie in `home`.
    pub(super) fn file_in(&self, home: &Path, name: &str) -> Result<PathBuf> {
        let (path, home) = (home.join(name), home.canonicalize().on("read", home)?);
        let cause = match path.canonicalize() {
            Ok(real) if real.starts_with(home) => return Ok(path),
            Ok(_) => "lies outside the task",
            Err(_) => "is not there",
        };
        Err(Error::at(
            &self.file,
            format!("it names `{name:.100}`, which {cause}"),
            "put the file in the task's folder",
        ))
    }

    /// Fails unless all of its cases are among `cases`.
    pub(crate) fn check_generated<T>(&self, cases: &[T]) -> Result<()> {
        let cause = match cases.len() {
            found if found >= self.least_cases => return Ok(()),
            0 => "its cases have not been generated".to_owned(),
            found => format!("only {found} of its {} cases have been generated", self.least_cases),
        };
        Err(Error::at(&self.file, cause, self.generation))
    }
}

/// The value of the first of `keys` that `settings` has.
pub(super) fn first<'a>(settings: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().map(|key| &settings[key]).find(|value| !value.is_null())
}

/// A number may be written as text too.
fn number(settings: &Value, keys: &[&str]) -> Option<String> {
    first(settings, keys).map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

pub(super) fn text(settings: &Value, keys: &[&str]) -> Option<String> {
    first(settings, keys)?.as_str().map(str::to_owned)
}
