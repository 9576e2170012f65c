//! A problem's validators, checker and interactor, once they are built.

use super::result::{Finding, unusable};
use super::{go_between, prepare};
use crate::base::{Cancel, Result, printable, printable_path, with_slashes};
use crate::build::{Builder, Built, Executable};
use crate::model::{Case, Helper, Problem, Program, Role, Verdict};
use crate::process::{Invocation, Limits};
use crate::shape::{ShapeFile, Strictness, confirmed_shape, read_input};

const COMPILER_LINES: usize = 16;

pub(super) struct BuiltHelper {
    pub(super) helper: Helper,
    /// Its path, as reports show it.
    pub(super) shown: String,
    pub(super) limits: Limits,
    built: Built,
}

pub(crate) struct Helpers {
    programs: Vec<BuiltHelper>,
    /// The confirmed shape, which validates too, or the mistake in the problem's shape.
    shape: Option<Result<ShapeFile>>,
    /// What stands between a contest's tester and the solution.
    pub(super) go_between: Option<Executable>,
}

impl Helpers {
    pub(crate) const NONE: Self = Self { programs: Vec::new(), shape: None, go_between: None };
    /// The helpers that decide verdicts.
    pub(crate) const JUDGING: &[Role] = &[Role::Interactor, Role::Checker];
    pub(crate) const WHOLE: &[Role] = &[Role::Validator, Role::Checker, Role::Interactor];

    /// Builds those of `roles` that the problem has.
    pub(crate) fn build(
        problem: &Problem,
        roles: &[Role],
        builder: &Builder,
        cancel: &Cancel,
    ) -> Result<Self> {
        let build = |helper: &Helper| {
            Ok(BuiltHelper {
                built: prepare::build(problem, &Program::helper(&helper.source), builder, cancel)?,
                shown: printable_path(problem.show(&helper.source)),
                limits: problem.helper_limits,
                helper: helper.clone(),
            })
        };
        let in_role = |&role| problem.helpers.iter().filter(move |own| own.role == role);
        let programs = roles.iter().flat_map(in_role).map(build).collect::<Result<_>>()?;
        let shape = roles.contains(&Role::Validator).then(|| confirmed_shape(problem).transpose()).flatten();
        let go_between =
            problem.tester().map(|_| go_between::build_go_between(problem, builder, cancel)).transpose()?;
        Ok(Self { programs, shape, go_between })
    }

    /// Fails unless every helper compiled.
    pub(crate) fn complete(self) -> Result<Self> {
        self.check_complete().map(|()| self)
    }

    pub(crate) fn check_complete(&self) -> Result<()> {
        let failure = |own: &BuiltHelper| Some(own.built.as_ref().err()?.for_needed(&own.helper.source));
        let mistake = || self.shape.as_ref()?.as_ref().err().cloned();
        self.programs.iter().find_map(failure).or_else(mistake).map_or(Ok(()), Err)
    }

    pub(crate) fn validates(&self) -> bool {
        self.shape.is_some() || self.in_role(Role::Validator).next().is_some()
    }

    /// Why the shape does not accept a case's input, if it does not.
    pub(super) fn violation(&self, problem: &Problem, case: &Case) -> Option<Finding> {
        let file = match self.shape.as_ref()? {
            Ok(file) => file,
            Err(mistake) => {
                let words = mistake.clone().relative_to(&problem.project.root).to_string();
                let mut lines = words.lines().map(str::to_owned);
                let finding = Finding::new(Verdict::JudgeError, lines.next().unwrap_or_default());
                return Some(Finding { remarks: lines.collect(), ..finding });
            }
        };
        let violation = match read_input(case) {
            Ok(input) => file.shape.read(&input, Strictness::Values).err()?,
            Err(error) => return Some(unusable(problem, error)),
        };
        let words = format!("{} refuses the input: {violation}", with_slashes(problem.show(&file.path)));
        Some(Finding::new(Verdict::JudgeError, printable(&words)))
    }

    pub(super) fn in_role(&self, role: Role) -> impl Iterator<Item = &BuiltHelper> {
        self.programs.iter().filter(move |own| own.helper.role == role)
    }

    /// Why no case can be judged, if none can.
    pub(super) fn broken(&self) -> Option<Box<Finding>> {
        Self::JUDGING.iter().flat_map(|&role| self.in_role(role)).find_map(|own| own.invocation().err())
    }
}

impl BuiltHelper {
    /// Fails with the JE for a helper that did not compile.
    pub(super) fn invocation(&self) -> Result<Invocation, Box<Finding>> {
        self.built.as_ref().map(|program| program.invocation.clone()).map_err(|error| {
            Box::new(Finding {
                remarks: error.text.lines().take(COMPILER_LINES).map(str::to_owned).collect(),
                ..Finding::new(Verdict::JudgeError, format!("{} {}", self.shown, error.failure()))
            })
        })
    }
}
