//! A Kattis package as a problem, and what an ordinary folder needs to judge as one does.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Case, Folder, Problem, Role, Solution, Target};
use crate::base::error::{Error, Result};
use crate::formats::kattis::{Package, Submission, Terms};
use crate::model::language::Languages;
use crate::process::Limits;

/// The folder that holds input validators, under [`Protocol::Kattis`].
pub(crate) const VALIDATORS: &str = "validators";

/// How checkers, interactors and validators are called, and what their exits mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

/// The helpers that only [`Protocol::Kattis`] has: folders named for a role, and each program in `validators/`.
pub(super) fn helper_folders(folder: &Folder, languages: &Languages) -> Result<Vec<(Role, PathBuf)>> {
    let mut helpers = Vec::new();
    for role in [Role::Checker, Role::Interactor] {
        helpers.extend(folder.all(role.name()).filter(|path| path.is_dir()).map(|path| (role, path)));
    }
    for validators in folder.all(VALIDATORS).filter(|path| path.is_dir()) {
        let listing = Folder::read(&validators)?;
        let programs = listing.entries().filter(|path| languages.of(path).is_some());
        helpers.extend(programs.map(|path| (Role::Validator, path)));
    }
    Ok(helpers)
}

impl Problem {
    /// A package says all about itself, so the workspace's defaults do not apply.
    pub(super) fn from_package(target: &Target, folder: Folder) -> Result<Self> {
        let languages = target.workspace.languages()?;
        let package = Package::read(folder.path(), &|path| languages.of(path).is_some())?;
        let profile = target.workspace.catalogue()?.profile(None)?;
        let judge = if package.is_interactive { Role::Interactor } else { Role::Checker };
        let validators = package.input_validators.iter().map(|path| (Role::Validator, path.clone()));
        let special = package.cases.iter().filter(|case| case.terms != package.terms);
        let rules = |submission: &Submission| (submission.path.clone(), submission.requirements.clone());
        Ok(Self {
            id: target.id.clone(),
            handle: target.handle.clone(),
            workspace: Arc::clone(&target.workspace),
            folder,
            title: package.title.clone(),
            url: None,
            site: None,
            question: None,
            limits: Limits { stack: profile.stack, ..package.limits },
            profile,
            rules: package.terms.rules,
            helper_limits: package.validator_limits,
            input_file: None,
            output_file: None,
            helpers: package
                .output_validator
                .iter()
                .map(|path| (judge, path.clone()))
                .chain(validators)
                .collect(),
            named_source: target.source.clone(),
            protocol: Protocol::Kattis,
            terms: package.terms.clone(),
            case_terms: Arc::new(
                special.map(|case| (case.name.clone(), case.terms.clone())).collect::<BTreeMap<_, _>>(),
            ),
            requirements: package.submissions.iter().map(rules).collect(),
            notes: package.notes.clone(),
            package: Some(Arc::new(package)),
        })
    }

    /// The terms of the case called `name`: its own, its nearest group's, or the problem's.
    pub(crate) fn terms(&self, name: &str) -> &Terms {
        let groups = name.rmatch_indices('/').map(|(slash, _)| &name[..slash]);
        [name].into_iter().chain(groups).find_map(|name| self.case_terms.get(name)).unwrap_or(&self.terms)
    }

    pub(crate) fn package_cases(&self) -> impl Iterator<Item = Case> {
        let cases = self.package.iter().flat_map(|package| &package.cases);
        cases.map(|case| Case {
            name: case.name.clone(),
            input: case.input.clone(),
            answer: case.answer.clone(),
        })
    }

    /// The package's submission at `path`, or the one that the file at `path` is part of.
    pub(crate) fn submission(&self, path: &Path) -> Option<&Submission> {
        self.package.as_ref()?.submissions.iter().find(|submission| path.starts_with(&submission.path))
    }

    /// The accepted submission that is likeliest to build here.
    pub(crate) fn model_submission(&self) -> Option<&Submission> {
        let languages = self.workspace.languages().ok()?;
        let rank = |submission: &&Submission| {
            let name = languages.of(&submission.path).map(|language| language.name.as_str());
            let usual = ["rust", "cpp", "c", "python"].iter().position(|&usual| Some(usual) == name);
            (name.is_none(), submission.path.is_dir(), usual.unwrap_or(usize::MAX))
        };
        let all = self.package.as_ref()?.submissions.iter();
        all.filter(|submission| submission.name.starts_with("accepted/")).min_by_key(rank)
    }

    pub(super) fn model_solution(&self) -> Result<Solution> {
        let model = self.model_submission().ok_or_else(|| {
            Error::at(
                self.folder.path(),
                "it has no accepted submission",
                "name your own with --solution FILE",
            )
        })?;
        Ok(Solution { is_main: true, ..self.attempt(&model.path)? })
    }

    /// The attempt at `path`, held to its rules over all cases if it has any, and otherwise to its comment.
    pub(crate) fn attempt(&self, path: &Path) -> Result<Solution> {
        let path = self.submission(path).map_or(path, |submission| &submission.path);
        match self.requirements.get(path) {
            Some(requirements) => Solution::held_to(path, requirements),
            None => Solution::attempt(path),
        }
    }

    /// Whether some attempt has to make the checker say something.
    pub(crate) fn seeks_feedback(&self) -> bool {
        self.requirements.values().flatten().any(|requirement| requirement.message.is_some())
    }
}
