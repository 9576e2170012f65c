//! A problem in a clone of Library Checker's repository, whose own `generate.py` makes the cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::case_files::CaseFiles;
use super::folder::Folder;
use super::origin::Origin;
use super::solutions;
use crate::base::{Error, Result, Size, Url, name_of, settings, shell_word, with_slashes};
use crate::model::{
    About, Case, Expectation, Group, Helper, Kind, Languages, Problem, Protocol, Requirement, Role, Solution,
    VerdictClass,
};
use crate::process::Limits;

pub(super) const INFO: &str = "info.toml";
const HOST: &str = "judge.yosupo.jp";
const HASHES: &str = "hash.json";
const PARAMETERS: &str = "params.h";
const SCRIPT: &str = "generate.py";
/// Some of its answers are larger than the usual limit allows.
const OUTPUT_LIMIT: Size = Size::mib(256);

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    #[serde(deserialize_with = "settings::duration")]
    timelimit: Option<Duration>,
    checker: Option<PathBuf>,
    verifier: Option<PathBuf>,
    #[serde(default)]
    tests: Vec<GeneratorCases>,
    #[serde(default)]
    solutions: Vec<ListedProgram>,
    #[serde(default)]
    params: BTreeMap<String, IgnoredAny>,
}

/// The cases of one generator.
#[derive(Deserialize)]
struct GeneratorCases {
    name: PathBuf,
    number: u32,
}

#[derive(Deserialize)]
struct ListedProgram {
    name: PathBuf,
    expect: Option<VerdictClass>,
    #[serde(default)]
    allow_wa: bool,
    #[serde(default)]
    allow_re: bool,
    #[serde(default)]
    allow_tle: bool,
    /// Whether it is linked with a grader, and has no `main`.
    #[serde(default)]
    function: bool,
}

impl ListedProgram {
    fn expectation(&self) -> Expectation {
        let is_permitted = |&class: &VerdictClass| {
            self.expect == Some(class)
                || match class {
                    VerdictClass::Accepted => true,
                    VerdictClass::Wrong => self.allow_wa,
                    VerdictClass::Slow => self.allow_tle,
                    VerdictClass::Crashed => self.allow_re,
                }
        };
        let permitted: Vec<VerdictClass> = VerdictClass::ALL.into_iter().filter(is_permitted).collect();
        let required = if self.expect.is_some() { self.expect.as_slice() } else { &VerdictClass::ALL };
        Expectation::Meets(vec![Requirement::new(&permitted, required)])
    }
}

/// One problem's folder.
pub(super) struct ProblemFolder {
    pub(super) folder: PathBuf,
    info: Info,
}

impl ProblemFolder {
    fn read(folder: &Path) -> Result<Self> {
        Ok(Self { folder: folder.to_owned(), info: settings::read(&folder.join(INFO))? })
    }

    /// The problem at `address` in `clone`, unless the address is another site's.
    pub(super) fn find(clone: &Path, address: &str) -> Result<Option<Self>> {
        let url = Url::lenient(address).filter(|url| url.is_on(HOST));
        let Some(name) = url.as_ref().and_then(|url| url.after("problem")) else { return Ok(None) };
        let remedy = "set `library_checker` in judge.toml to a clone of yosupo06/library-checker-problems";
        let categories = Folder::read(clone).map_err(|error| error.with_remedy(remedy))?;
        let mut places =
            [clone.to_owned()].into_iter().chain(categories.entries()).map(|above| above.join(name));
        match places.find(|place| place.join(INFO).is_file()) {
            Some(folder) => Self::read(&folder).map(Some),
            None => {
                let cause = format!("this clone of Library Checker has no problem `{name}`");
                Err(Error::at(clone, cause, "check the address, or bring the clone up to date"))
            }
        }
    }

    /// The top of its clone.
    fn top(&self) -> Option<&Path> {
        self.folder.ancestors().skip(1).take(3).find(|above| above.join(SCRIPT).is_file())
    }

    pub(super) fn title(&self) -> Option<String> {
        self.info.title.clone()
    }

    pub(super) fn time_limit(&self) -> Option<Duration> {
        self.info.timelimit
    }

    /// Where `testlib.h` is.
    pub(super) fn headers(&self) -> Option<PathBuf> {
        self.top().map(|top| top.join("common"))
    }

    /// The source in `folder` with that stem.
    fn source(folder: &Path, stem: &str, languages: &Languages) -> Result<Option<PathBuf>> {
        let is_meant = |path: &PathBuf| {
            path.file_stem().is_some_and(|own| own == stem) && languages.of_file(path).is_some()
        };
        Ok(Folder::read_if_there(folder)?.entries().find(is_meant))
    }

    /// Its checker or its validator: where `info.toml` says, or else under the usual name.
    fn helper(&self, role: Role, languages: &Languages) -> Result<Option<Helper>> {
        let (stated, stem) = match role {
            Role::Validator => (&self.info.verifier, "verifier"),
            _ => (&self.info.checker, "checker"),
        };
        let source = match stated {
            Some(path) => Some(self.folder.join(path)),
            None => Self::source(&self.folder, stem, languages)?,
        };
        Ok(source.map(|source| Helper { role, source, protocol: Protocol::Testlib }))
    }

    fn checker(&self, languages: &Languages) -> Result<Helper> {
        self.helper(Role::Checker, languages)?
            .ok_or_else(|| Error::at(&self.folder, "it has no checker.cpp", "restore it from the repository"))
    }

    /// Every case that `info.toml` lists, unless one is not generated: passing the others would be a false green.
    pub(super) fn cases(&self) -> Result<Vec<Case>> {
        let (root, mut cases) = (Group::default(), Vec::new());
        for series in &self.info.tests {
            for index in 0..series.number {
                let name = format!("{}_{index:02}", series.name.file_stem().unwrap_or_default().display());
                let input = self.generated(&format!("in/{name}.in"))?;
                let answer = self.generated(&format!("out/{name}.out"))?;
                cases.push(root.case(name, input, Some(answer)));
            }
        }
        if !self.info.params.is_empty() {
            self.generated(PARAMETERS)?;
        }
        Ok(cases)
    }

    fn generated(&self, file: &str) -> Result<PathBuf> {
        let path = self.folder.join(file);
        let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        // The list of hashes changes whenever a case does, and the script goes by these times too.
        let state = match modified(&path) {
            None => format!("its cases are not generated yet: there is no {file}"),
            made if made < modified(&self.folder.join(HASHES)) && file != PARAMETERS => {
                format!("its cases are out of date: {file} is older than {HASHES}")
            }
            Some(_) => return Ok(path),
        };
        let script = self.top().map_or_else(|| SCRIPT.into(), |top| top.join(SCRIPT));
        let (script, name) = (with_slashes(&script), name_of(&self.folder));
        let remedy = format!("run `python3 {} -p {}`", shell_word(&script), shell_word(&name));
        Err(Error::at(&self.folder, state, remedy))
    }

    /// `sol/correct.cpp`, and then those that `info.toml` lists.
    fn solutions(&self, languages: &Languages, notes: &mut Vec<String>) -> Result<Vec<Solution>> {
        let folder = self.folder.join("sol");
        let correct = Self::source(&folder, "correct", languages)?;
        let mut all = Vec::from_iter(correct.map(|path| Solution::attempt(path, Expectation::passing())));
        for listed in &self.info.solutions {
            let path = folder.join(name_of(&listed.name));
            if listed.function {
                notes.push(format!("sol/{} is left out: it is linked with a grader", name_of(&path)));
            } else if all.first().is_none_or(|correct| correct.path != path) {
                all.push(Solution::attempt(path, listed.expectation()));
            }
        }
        for solution in &mut all {
            solution.listed_as = Some(format!("sol/{}", name_of(&solution.path)));
        }
        Ok(all)
    }
}

pub(super) fn read(origin: Origin, folder: &Folder) -> Result<Problem> {
    let (entry, mut notes) = (ProblemFolder::read(folder.path())?, Vec::new());
    let languages = &origin.project.languages;
    let listed = entry.solutions(languages, &mut notes)?;
    let validator = entry.helper(Role::Validator, languages)?;

    let mut files = CaseFiles::scan(folder, &Group::default());
    let own = entry.cases();
    files.put_first(own.clone().unwrap_or_default());
    notes.extend(files.notes(&origin.project.root));
    let mut cases = files.into_cases(Group::default());
    cases.found = own.and(cases.found);

    let profile = origin.project.catalogue().profile(Some("library-checker"))?;
    let usual = Limits::default();
    let limits = Limits {
        time: entry.time_limit().unwrap_or(usual.time),
        memory: profile.memory_limit.unwrap_or(usual.memory),
        output: OUTPUT_LIMIT,
        stack: profile.stack,
        ..usual
    };
    let correct = listed.first().filter(|first| first.expectation.requirements().is_empty());
    Ok(Problem {
        solutions: solutions::of_package(&origin, folder, &listed, correct),
        helpers: [entry.checker(languages)?].into_iter().chain(validator).collect(),
        project: Arc::new(origin.project.including(entry.headers())),
        id: origin.id,
        handle: origin.handle,
        folder: origin.folder,
        about: About {
            title: entry.title(),
            url: Some(format!("https://{HOST}/problem/{}", Url::encode(&name_of(folder.path())))),
            statement: folder.all("task.md").next(),
            notes,
            ..About::default()
        },
        profile,
        kind: Kind::STREAMS,
        passes: 1,
        heuristic: None,
        limits,
        debug: false,
        derivation: None,
        helper_limits: limits.relaxed(),
        cases,
    })
}

/// Gives a source's `problem` the checker of `entry`, unless it has one of its own.
pub(super) fn lend_checker(entry: &ProblemFolder, problem: &mut Problem) -> Result<()> {
    if !problem.needs_no_answers() {
        problem.helpers.push(entry.checker(&problem.project.languages)?);
        problem.project = Arc::new(problem.project.including(entry.headers()));
    }
    if problem.limits.output == Limits::default().output {
        problem.limits.output = OUTPUT_LIMIT;
    }
    Ok(())
}
