//! The one problem that every reader gives.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case::{Case, Cases, Group, Terms};
use super::derivation::Derivation;
use super::helper::{Helper, Role};
use super::heuristic::{Heuristic, Objective, Tool, Tools};
use super::profile::{Family, Profile};
use super::project::Project;
use super::solution::Solutions;
use crate::base::{
    Error, PROBLEM_TOML, Result, Size, list_some, read_text, relative, shell_word, suggestion,
};
use crate::process::Limits;

pub(crate) const MOST_PASSES: u32 = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) id: String,
    /// What to type for this problem, from where the user is.
    pub(crate) handle: String,
    /// For a source that lies among others, it is not there until something is saved for that source.
    pub(crate) folder: PathBuf,
    pub(crate) project: Arc<Project>,
    pub(crate) about: About,
    pub(crate) profile: Profile,
    pub(crate) kind: Kind,
    /// The most times that the solution is started for one case.
    pub(crate) passes: u32,
    /// Present if each case has a score, and there is no one right answer.
    pub(crate) heuristic: Option<Heuristic>,
    pub(crate) limits: Limits,
    /// Whether `test` and `run` use the debug build unless they are told otherwise.
    pub(crate) debug: bool,
    /// Present while the time in `limits` is only a stand-in.
    pub(crate) derivation: Option<Arc<Derivation>>,
    /// One for each role at most, except that validators can be several.
    pub(crate) helpers: Vec<Helper>,
    pub(crate) helper_limits: Limits,
    pub(crate) cases: Cases,
    pub(crate) solutions: Solutions,
}

/// What is there for people to read. None of it bears on a verdict.
#[derive(Clone, Debug, Default)]
pub(crate) struct About {
    pub(crate) title: Option<String>,
    pub(crate) url: Option<String>,
    /// A file of Markdown or LaTeX.
    pub(crate) statement: Option<PathBuf>,
    /// What the user should know of how it is judged, such as what is left out.
    pub(crate) notes: Vec<String>,
    /// Whether the statement allows other answers than the one that a case has.
    pub(crate) several_answers: bool,
}

impl About {
    /// The statement with its markup. Empty if there is none that can be read.
    pub(crate) fn statement_source(&self) -> String {
        self.statement.as_deref().and_then(|path| read_text(path, Size::mib(1)).ok()).unwrap_or_default()
    }
}

/// How a solution is run on a case.
#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// It reads an input and writes an output, through these files in place of stdin and stdout.
    /// With `optional_files`, the streams work as well.
    Batch { input_file: Option<String>, output_file: Option<String>, optional_files: bool },
    /// It talks to the problem's interactor.
    Interactive,
}

impl Kind {
    /// Through stdin and stdout alone.
    pub(crate) const STREAMS: Self =
        Self::Batch { input_file: None, output_file: None, optional_files: false };

    pub(crate) fn has_optional_files(&self) -> bool {
        matches!(self, Self::Batch { optional_files: true, .. })
    }

    pub(crate) fn is_interactive(&self) -> bool {
        matches!(self, Self::Interactive)
    }

    pub(crate) fn input_file(&self) -> Option<&str> {
        let Self::Batch { input_file, .. } = self else { return None };
        input_file.as_deref()
    }

    pub(crate) fn output_file(&self) -> Option<&str> {
        let Self::Batch { output_file, .. } = self else { return None };
        output_file.as_deref()
    }
}

impl Problem {
    pub(crate) fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// The folder of the outputs that the user has accepted besides the cases' answers.
    pub(crate) fn other_answers(&self) -> PathBuf {
        self.folder.join("other-answers")
    }

    /// The problem as it is for the case `name`, which need not exist yet: the terms of that case's group are its own.
    pub(crate) fn as_for_case(&self, name: &str) -> Self {
        let root = Arc::new(Group::new(Arc::clone(self.cases.root.terms_of(name))));
        Self { cases: Cases { root, ..self.cases.clone() }, ..self.clone() }
    }

    /// The name of its profile, unless that is the default one.
    pub(crate) fn site(&self) -> Option<&str> {
        Some(self.profile.name.as_str()).filter(|&name| name != "default")
    }

    /// The source of its helper in `role`.
    pub(crate) fn helper(&self, role: Role) -> Option<&Path> {
        self.helpers.iter().find(|helper| helper.role == role).map(|helper| helper.source.as_path())
    }

    pub(crate) fn objective(&self) -> Option<Objective> {
        Some(self.heuristic.as_ref()?.objective)
    }

    pub(crate) fn tools(&self) -> Option<&Tools> {
        Some(&self.heuristic.as_ref()?.tools)
    }

    /// The contest's program that starts the solution and scores it.
    pub(crate) fn tester(&self) -> Option<&Tool> {
        self.tools()?.tester.as_ref()
    }

    /// The contest's visualiser, unless another program gives the scores.
    pub(crate) fn scoring_vis(&self) -> Option<&Tool> {
        self.tools()?.vis.as_ref().filter(|_| self.tester().is_none() && !self.has_judging_helper())
    }

    fn has_judging_helper(&self) -> bool {
        self.kind.is_interactive() || self.helper(Role::Checker).is_some()
    }

    /// Whether a program decides verdicts, so that cases need no answers.
    pub(crate) fn needs_no_answers(&self) -> bool {
        self.has_judging_helper() || self.tester().or(self.scoring_vis()).is_some()
    }

    /// Those that are not skipped, in natural order, unless a file among them cannot be used.
    pub(crate) fn cases(&self) -> Result<Arc<[Case]>> {
        self.cases.unskipped()
    }

    /// Those that a program must pass to be believed. An answer that nothing vouches for says nothing against one.
    pub(crate) fn trusted_cases(&self) -> impl Iterator<Item = &Case> {
        let is_trusted = |case: &&Case| {
            (case.answer.is_some() || self.needs_no_answers()) && !self.cases.origin_of(case).unconfirmed
        };
        let is_run = |case: &&Case| !self.cases.is_skipped(case);
        self.cases.found.as_deref().unwrap_or_default().iter().filter(is_run).filter(is_trusted)
    }

    /// Fails if its rules for scores and passes cannot be followed. Cases and helpers can still be added then.
    pub(crate) fn check_rules(&self, cases: &[Case]) -> Result<()> {
        if self.passes > 1 && !self.needs_no_answers() {
            let remedy = format!("start one with `{}`", self.command_to_start("checker"));
            return Err(Error::at(
                &self.folder,
                "it has `passes`, and no checker to ask for the next",
                remedy,
            ));
        }
        if self.heuristic.is_some() && !self.needs_no_answers() {
            let remedy = "name the contest's `vis` or `tester` under [tools], or write a checker";
            return Err(Error::at(&self.folder, "it has an objective, and nothing gives its scores", remedy));
        }
        if self.tester().is_some() && self.has_judging_helper() {
            let cause = "both its `tester` and a checker or an interactor would judge it";
            return Err(Error::at(&self.folder, cause, "keep one of them"));
        }
        self.cases.root.check_scoring(cases).map_err(|error| error.in_file(&self.folder))
    }

    /// The terms of a case that is in no group.
    pub(crate) fn terms(&self) -> &Arc<Terms> {
        &self.cases.root.terms
    }

    /// Whether an output, and not the source, is what is handed in.
    pub(crate) fn hands_in_answer(&self) -> bool {
        self.cases.question.is_some() || self.profile.family == Family::ProjectEuler
    }

    /// The case that is the real question: the one that `question` names, or the only one.
    pub(crate) fn question_case(&self) -> Result<Case> {
        let cases = self.cases.found.clone()?;
        let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        let refuse = |cause: String, remedy| Error::at(&self.folder.join(PROBLEM_TOML), cause, remedy);
        let Some(name) = &self.cases.question else {
            let remedy = format!("write `question = \"NAME\"` with one of {}", list_some(&names, 8));
            return match &cases[..] {
                [only] => Ok(only.clone()),
                _ => Err(refuse("it does not say which case is the real question".into(), remedy)),
            };
        };
        cases.iter().find(|case| case.name.eq_ignore_ascii_case(name)).cloned().ok_or_else(|| {
            let remedy = suggestion(name, names.iter().copied())
                .unwrap_or_else(|| format!("name one of {}", list_some(&names, 8)));
            refuse(format!("`question` names the case `{name}`, and there is none"), remedy)
        })
    }

    /// `path` as reports show it.
    pub(crate) fn show<'a>(&self, path: &'a Path) -> &'a Path {
        relative(path, &self.project.root)
    }

    /// A `judge` command on this problem, ready to paste.
    pub(crate) fn command(&self, verb: &str) -> String {
        self.command_with(verb, "")
    }

    /// The command that starts a further program, such as `brute`.
    pub(crate) fn command_to_start(&self, extra: &str) -> String {
        self.command_with("new", &format!(" --with {extra}"))
    }

    /// `options` are quoted already, each with a space before it.
    pub(crate) fn command_with(&self, verb: &str, options: &str) -> String {
        let handle = shell_word(&self.handle);
        if self.handle.starts_with('-') {
            format!("judge {verb}{options} -- {handle}")
        } else {
            format!("judge {verb} {handle}{options}")
        }
    }
}
