//! What the file of a task says, whichever judge it is for.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use crate::base::{Error, LinkBounds, RealPath, Result, Size, name_of, parse_duration};
use crate::compare::{Mode, Rules};
use crate::formats::case_files::CaseFiles;
use crate::formats::folder::Folder;
use crate::model::{
    Case, CaseSource, Group, Helper, Languages, NO_INPUT, Protocol, Requisite, Role, Score, Terms,
};

#[derive(Default)]
pub(crate) struct OlympiadTask {
    pub(crate) file: PathBuf,
    pub(super) folder: PathBuf,
    pub(crate) title: Option<String>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<Size>,
    pub(crate) output_limit: Option<Size>,
    pub(crate) input_file: Option<String>,
    pub(crate) output_file: Option<String>,
    pub(crate) optional_files: bool,
    pub(crate) terms: Terms,
    pub(crate) checker: Option<Helper>,
    /// What each case or batch is worth, where a checker gives points.
    pub(crate) points: Vec<(String, Score)>,
    pub(crate) needs: Vec<Need>,
    /// The zip file that holds its cases.
    pub(crate) archive: Option<PathBuf>,
    pub(crate) notes: Vec<String>,
    /// None where the names of the files tell.
    pub(super) listed: Option<Vec<TaskCase>>,
    /// The fewest cases that it has once they are generated.
    pub(super) least_cases: usize,
    /// How they are generated, as a remedy.
    pub(super) generation: &'static str,
    /// The folders in which the statement's samples lie.
    pub(super) sample_folders: &'static [&'static str],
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
pub(super) struct TaskCase {
    pub(super) name: String,
    pub(super) input: Option<String>,
    pub(super) answer: Option<String>,
}

impl OlympiadTask {
    /// Without a checker, it compares the tokens of each line.
    pub(super) fn new(file: &Path, folder: &Path) -> Self {
        let terms = Terms { rules: Rules { mode: Mode::LineTokens, ..Rules::default() }, ..Terms::default() };
        Self { file: file.to_owned(), folder: folder.to_owned(), terms, ..Self::default() }
    }

    pub(super) fn need(&mut self, requisite: Requisite, program: String) {
        if self.needs.iter().all(|need| need.requisite != requisite) {
            self.needs.push(Need { requisite, program });
        }
    }

    /// The path from the task's folder of a file that is one of `programs`, with any extension or none, where `*` is any name. A source
    /// in a known language comes first.
    pub(super) fn program(&self, programs: &[&str]) -> Option<String> {
        let files = programs.iter().filter_map(|program| {
            let (folder, stem) = program.split_once('/')?;
            let listing = Folder::read(&self.folder.join(folder)).ok()?;
            let found = listing
                .entries()
                .filter(|path| path.file_stem().is_some_and(|own| own == stem || stem == "*"));
            Some(found.map(|path| format!("{folder}/{}", name_of(&path))).collect::<Vec<_>>())
        });
        files.flatten().min_by_key(|name| !is_source(name))
    }

    /// Takes the file `name` as the checker if it can be built. Otherwise the task needs `program`.
    pub(super) fn use_checker(&mut self, name: &str, protocol: Protocol, program: String) -> Result<()> {
        if is_source(name) {
            self.checker =
                Some(Helper { role: Role::Checker, source: self.file_in(&self.folder, name)?, protocol });
        } else {
            self.need(Requisite::Checker, program);
        }
        Ok(())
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
            let home = unpacked.filter(|_| !self.folder.join(name).exists()).unwrap_or(&self.folder);
            self.file_in(home, name)
        };
        let case = |listed: &TaskCase| {
            let input = listed.input.as_ref().map_or_else(|| Ok(NO_INPUT.into()), find)?;
            Ok(root.case(listed.name.clone(), input, listed.answer.as_ref().map(find).transpose()?))
        };
        self.listed.as_ref().map(|listed| listed.iter().map(case).collect()).transpose()
    }

    /// The file that the task calls `name`, which must lie in `home`.
    pub(super) fn file_in(&self, home: &Path, name: &str) -> Result<PathBuf> {
        let path = home.join(name);
        let cause = match path.real_path() {
            Ok(real) if LinkBounds::of(home)?.hold(&real) => return Ok(path),
            Ok(_) => "lies outside the task",
            Err(_) => "is not there",
        };
        Err(Error::at(
            &self.file,
            format!("it names `{name:.100}`, which {cause}"),
            "put the file in the task's folder",
        ))
    }

    /// Says whether `cases` lacks some that are yet to be generated. If it has none of those, the samples are added.
    pub(crate) fn complete(&mut self, cases: &mut Vec<Case>, root: &Group) -> Result<bool> {
        let is_own =
            |case: &&Case| matches!(CaseSource::by_name(&case.name), CaseSource::Given | CaseSource::Sample);
        let found = cases.iter().filter(is_own).count();
        if found == 0 {
            let samples =
                self.sample_folders.iter().map(|name| CaseFiles::scan_anywhere(&self.folder.join(name)));
            let samples = samples.flat_map(|files| files.found).filter(|case| case.answer.is_some());
            cases.extend(
                (1..).zip(samples).map(|(n, own)| root.case(format!("sample-{n}"), own.input, own.answer)),
            );
        }
        LinkBounds::of(&self.folder)?.check_all(cases.iter().flat_map(Case::files))?;
        let cause = match found {
            _ if found >= self.least_cases => return Ok(false),
            0 => "its cases have not been generated".to_owned(),
            _ => format!("only {found} of its {} cases have been generated", self.least_cases),
        };
        if cases.is_empty() {
            return Err(Error::at(&self.file, cause, self.generation));
        }
        self.notes.push(format!("{cause}; {}", self.generation));
        Ok(true)
    }
}

pub(super) fn is_source(name: &str) -> bool {
    Languages::built_in().of_file(Path::new(name)).is_some()
}

/// The value of the first of `keys` that `settings` has.
pub(super) fn first<'a>(settings: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().map(|key| &settings[key]).find(|value| !value.is_null())
}

/// A number may be written as text too.
pub(super) fn number(settings: &Value, keys: &[&str]) -> Option<String> {
    first(settings, keys).map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

pub(super) fn text(settings: &Value, keys: &[&str]) -> Option<String> {
    first(settings, keys)?.as_str().map(str::to_owned)
}
