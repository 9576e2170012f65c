//! Workspaces and problem folders, as they lie on disk. Nothing here writes or runs anything.

mod case;
mod config;
mod folder;
mod kattis;
mod library;
mod question;
mod role;
mod select;
mod solution;
mod terms;
mod workspace;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::error::{Error, Result, relative};
use crate::base::text::{list_some, nearest, shell_word};
use crate::compare::Rules;
use crate::formats::kattis::{Package, Requirement, Terms, is_package};
use crate::model::profile::Profile;
use crate::process::Limits;
pub(crate) use case::{Case, Cases, NO_INPUT, answer_path, holds_cases, pending_answer};
use config::Config;
pub(crate) use config::check_settings;
pub(crate) use folder::Folder;
pub(crate) use kattis::{Protocol, VALIDATORS};
pub(crate) use role::Role;
pub(crate) use select::{Target, select, select_one};
pub(crate) use solution::Solution;
pub(crate) use workspace::{LIBRARY, PROBLEMS, SOLUTIONS, Workspace};

/// A problem folder whose settings have been read.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) id: String,
    /// What to type for this problem, from where the user is.
    pub(crate) handle: String,
    pub(crate) workspace: Arc<Workspace>,
    pub(crate) folder: Folder,
    pub(crate) title: Option<String>,
    pub(crate) url: Option<String>,
    /// The name of its profile, unless that is the default one.
    pub(crate) site: Option<String>,
    pub(crate) profile: Profile,
    /// The case whose output is handed in, in place of the source.
    pub(crate) question: Option<String>,
    pub(crate) limits: Limits,
    pub(crate) rules: Rules,
    pub(crate) helper_limits: Limits,
    /// The files that a solution reads and writes in place of stdin and stdout.
    pub(crate) input_file: Option<String>,
    pub(crate) output_file: Option<String>,
    pub(crate) protocol: Protocol,
    /// Present when the folder is a Kattis package.
    pub(crate) package: Option<Arc<Package>>,
    /// What the user should know of how it is judged, such as what is left out.
    pub(crate) notes: Vec<String>,
    pub(crate) terms: Terms,
    /// By the name of a case or a group.
    case_terms: Arc<BTreeMap<String, Terms>>,
    /// The attempts that are held to rules over all cases.
    requirements: BTreeMap<PathBuf, Vec<Requirement>>,
    helpers: Vec<(Role, PathBuf)>,
    /// The source file that the user named in place of the folder.
    named_source: Option<PathBuf>,
}

impl Problem {
    pub(crate) fn load(target: &Target) -> Result<Self> {
        let folder = target.open()?;
        if is_package(folder.path()) {
            return Self::from_package(target, folder);
        }
        let file = folder.file("problem.toml")?;
        let (defaults, catalogue) = (target.workspace.defaults()?, target.workspace.catalogue()?);
        let config = file.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        let defaults = config.defaults(defaults);
        let config = config.over(&defaults);
        let site = config
            .site
            .as_deref()
            .or_else(|| catalogue.site_of(config.url.as_deref()?))
            .or(defaults.site.as_deref());
        let named_in = file
            .filter(|_| config.site.is_some())
            .unwrap_or_else(|| target.workspace.root().join("judge.toml"));
        let profile = catalogue.profile(site).map_err(|error| error.in_file(&named_in))?;
        let (languages, protocol) = (target.workspace.languages()?, config.protocol.unwrap_or_default());
        let mut helpers = folder.helpers(languages)?;
        if protocol == Protocol::Kattis {
            helpers.extend(kattis::helper_folders(&folder, languages)?);
        }
        let terms = config.terms(&profile);
        let case_terms = config.cases.iter().map(|(name, keys)| (name.clone(), keys.over(&terms))).collect();
        let attempts = target.workspace.attempts_folder(folder.path());
        // A rule for an attempt that was removed holds nobody.
        let requirements = config.attempts.iter().filter_map(|(name, rules)| {
            let path = attempts.as_ref()?.join(Path::new(name).file_name()?);
            path.exists().then(|| (path, rules.clone()))
        });
        Ok(Self {
            protocol,
            package: None,
            notes: Vec::new(),
            terms,
            case_terms: Arc::new(case_terms),
            requirements: requirements.collect(),
            id: target.id.clone(),
            handle: target.handle.clone(),
            workspace: Arc::clone(&target.workspace),
            helpers,
            folder,
            limits: Limits { stack: profile.stack, ..config.limits() },
            site: site.map(|_| profile.name.clone()),
            rules: config.rules(&profile),
            profile,
            helper_limits: config.helper_limits(),
            title: config.name,
            url: config.url,
            question: config.question,
            input_file: config.input_file,
            output_file: config.output_file,
            named_source: target.source.clone(),
        })
    }

    pub(crate) fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    pub(crate) fn helper(&self, role: Role) -> Option<&Path> {
        self.helpers(role).next()
    }

    /// Only validators can be several.
    pub(crate) fn helpers(&self, role: Role) -> impl Iterator<Item = &Path> {
        self.helpers.iter().filter(move |(known, _)| *known == role).map(|(_, path)| path.as_path())
    }

    /// The source of a helper that a command cannot do without.
    pub(crate) fn needed_helper(&self, role: Role) -> Result<&Path> {
        self.helper(role).ok_or_else(|| {
            let remedy =
                format!("start one with `judge new {} --with {}`", shell_word(&self.id), role.name());
            Error::at(self.folder.path(), format!("it has no {}.rs", role.name()), remedy)
        })
    }

    /// Whether a checker or an interactor decides verdicts, so that cases need no answers.
    pub(crate) fn needs_no_answers(&self) -> bool {
        self.helper(Role::Checker).or(self.helper(Role::Interactor)).is_some()
    }

    /// `path` as reports show it.
    pub(crate) fn show<'a>(&self, path: &'a Path) -> &'a Path {
        relative(path, self.workspace.root())
    }

    /// A `judge` command on this problem, ready to paste.
    pub(crate) fn command(&self, verb: &str) -> String {
        self.command_with(verb, "")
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

    /// The solution that the problem is judged by, unless another is asked for.
    pub(crate) fn main_solution(&self) -> Result<Solution> {
        let usual = self.folder.solution(self.workspace.languages()?)?;
        match (&self.named_source, usual) {
            (Some(named), usual) if usual.as_ref() != Some(named) => self.attempt(named),
            (_, Some(usual)) => Solution::main(usual),
            (_, None) if self.package.is_some() => self.model_solution(),
            (_, None) => {
                Solution::main(self.folder.lone_source(self.workspace.languages()?).ok_or_else(|| {
                    Error::at(
                        self.folder.path(),
                        "it has no solution.rs",
                        "write one there, or name a source file",
                    )
                })?)
            }
        }
    }

    /// `solutions/SLUG/`, whether or not it exists, for a problem of a workspace.
    pub(crate) fn attempts_folder(&self) -> Option<PathBuf> {
        self.workspace.attempts_folder(self.folder.path())
    }

    /// The source files in the problem's folder, other than its helpers.
    pub(crate) fn own_sources(&self) -> Result<Vec<PathBuf>> {
        Ok(self.folder.sources(self.workspace.languages()?))
    }

    /// The programs in `solutions/SLUG/`, and a package's submissions.
    pub(crate) fn attempt_files(&self) -> Result<Vec<PathBuf>> {
        let submissions = self.package.iter().flat_map(|package| &package.submissions);
        let mut all: Vec<PathBuf> = submissions.map(|submission| submission.path.clone()).collect();
        if let Some(path) = self.attempts_folder().filter(|path| path.is_dir()) {
            let folder = Folder::read(&path)?;
            let sources = folder.sources(self.workspace.languages()?);
            all.extend(
                folder
                    .entries()
                    .filter(|path| sources.contains(path) || self.requirements.contains_key(path)),
            );
        }
        Ok(all)
    }

    /// Whether [`Self::solution_named`] knows a file with this stem.
    pub(crate) fn has_attempt(&self, stem: &str) -> Result<bool> {
        let mut known = self.attempt_files()?.into_iter().chain(self.own_sources()?);
        Ok(known.any(|path| path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem))))
    }

    /// Finds a solution by its path from `current`, or by its name among the attempts or in the problem's folder.
    pub(crate) fn solution_named(&self, name: &Path, current: &Path) -> Result<Solution> {
        let mut known = self.attempt_files()?;
        known.extend(self.own_sources()?);
        let by_name = |path: &&PathBuf| {
            [path.file_name(), path.file_stem()]
                .into_iter()
                .flatten()
                .any(|known| known.eq_ignore_ascii_case(name))
                || path.ends_with(name)
        };
        let as_path = current.join(name).canonicalize().ok();
        let is_program =
            |path: &PathBuf| path.is_file() && name.extension().is_some() || known.contains(path);
        let Some(path) = as_path.filter(is_program).or_else(|| known.iter().find(by_name).cloned()) else {
            let names: Vec<&str> = known.iter().filter_map(|path| path.file_stem()?.to_str()).collect();
            let typed = name.to_string_lossy();
            let remedy = match nearest(&typed, names.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None if name.extension().is_some() => "check the path".to_owned(),
                None => format!(
                    "write solutions/{}/{typed}.rs, or name one of: {}",
                    self.id,
                    list_some(&names, 8)
                ),
            };
            return Err(Error::new(
                format!("`{typed}` is neither a file nor an attempt at {}", self.id),
                remedy,
            ));
        };
        if self.folder.solution(self.workspace.languages()?)?.as_ref() == Some(&path) {
            Solution::main(path)
        } else {
            self.attempt(&path)
        }
    }

    /// The solution at `name`, or the main one.
    pub(crate) fn solution_or_main(&self, name: Option<&Path>, current: &Path) -> Result<Solution> {
        name.map_or_else(|| self.main_solution(), |name| self.solution_named(name, current))
    }
}
