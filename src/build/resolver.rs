//! Builds a Rust program with the crates that it turns out to use: the site's, the user's library
//! and `testkit`. One that it does not use costs nothing, and cannot break it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::cache::{Cache, Entry, Key};
use super::outcome::{Built, CompileError, Executable};
use super::rustc::{Crate, PROGRAM, Rustc, Unit};
use super::sources::Sources;
use super::{crates, unresolved};
use crate::base::text::printable;
use crate::base::{Cancel, Error, Result};
use crate::model::profile::{Edition, Profile};
use crate::model::{Optimisation, Problem, Program, ProgramRole};
use crate::process::Invocation;
use crate::source::{Files, testkit};

pub(super) struct CrateResolver<'a> {
    pub(super) problem: &'a Problem,
    pub(super) program: &'a Program,
    pub(super) sources: &'a Sources,
    pub(super) rustc: Arc<Rustc>,
    pub(super) cache: &'a Cache,
    pub(super) notices: &'a crates::Notices,
    pub(super) cancel: &'a Cancel,
}

type Names = BTreeSet<String>;

fn uses_key(root: &Path, source: &Path) -> Key {
    Key::of([b"uses".as_slice(), root.as_os_str().as_encoded_bytes(), source.as_os_str().as_encoded_bytes()])
}

/// The crates that the last build of `source` was given.
pub(super) fn last_used(cache: &Cache, problem: &Problem, source: &Path) -> Names {
    cache.note(uses_key(&problem.project.root, source)).unwrap_or_default()
}

impl CrateResolver<'_> {
    fn profile(&self) -> &Profile {
        &self.problem.profile
    }

    fn is_helper(&self) -> bool {
        self.program.role == ProgramRole::Helper
    }

    /// `source` is the program's main file, as an absolute path.
    pub(super) fn executable(&self, source: &Path) -> Result<Built> {
        let remembered = last_used(self.cache, self.problem, source);
        let mut names: Names = remembered.iter().filter(|name| self.offers(name)).cloned().collect();
        let mut fresh = names.is_empty();
        let built = loop {
            let error = match self.crates(&names) {
                Ok(Ok(crates)) => match self.compile(&self.unit(source, &crates))? {
                    Ok(entry) => break Ok(entry),
                    Err(error) => error,
                },
                // What is in the way may no longer be used.
                Ok(Err(_)) | Err(_) if !fresh => {
                    (names, fresh) = (Names::new(), true);
                    continue;
                }
                Ok(Err(error)) => error,
                Err(error) => return Err(error),
            };
            let asked = unresolved::names(&error.text);
            let known = names.len();
            names.extend(asked.iter().filter(|name| self.offers(name)).cloned());
            if names.len() == known {
                break Err(self.explain(error, &asked, source, &names)?);
            }
        };
        if names != remembered {
            self.cache.write_note(uses_key(&self.problem.project.root, source), &names);
        }
        Ok(built.map(|entry| Executable {
            invocation: Invocation::new(entry.path().join(PROGRAM)),
            entries: vec![entry],
        }))
    }

    fn offers(&self, name: &str) -> bool {
        let is_library = || {
            self.problem
                .project
                .library()
                .is_ok_and(|library| library.is_some_and(|library| library.name == name))
        };
        self.profile().crates.contains_key(name)
            || (name == testkit::NAME && self.is_helper())
            || (self.program.role != ProgramRole::Submission && is_library())
    }

    fn unit<'a>(&'a self, source: &'a Path, crates: &'a [Crate]) -> Unit<'a> {
        let profile = self.profile();
        // Helpers run only here, so an old edition on the site does not bind them.
        let oldest = if self.is_helper() { Edition::E2021 } else { Edition::E2015 };
        Unit {
            sources: self.sources,
            source: self.sources.show(source),
            library: None,
            edition: profile.edition.max(oldest),
            flags: &profile.flags,
            cfgs: &profile.cfgs,
            optimisation: self.program.optimisation,
            crates,
        }
    }

    fn compile(&self, unit: &Unit<'_>) -> Result<Built<Entry>> {
        self.rustc.recipe(unit).build(self.cache, self.cancel)
    }

    /// Builds the crates called `names`. Only the user's library can fail to compile.
    fn crates(&self, names: &Names) -> Result<Built<Vec<Crate>>> {
        if names.is_empty() {
            return Ok(Ok(Vec::new()));
        }
        let library =
            self.problem.project.library().ok().flatten().filter(|library| names.contains(&library.name));
        let from_site = self.profile().crates.iter().filter(|(name, _)| {
            names.contains(*name) && library.is_none_or(|library| library.name != **name)
        });
        let wanted: BTreeMap<&str, _> =
            from_site.map(|(name, dependency)| (name.as_str(), dependency)).collect();
        let mut all = if wanted.is_empty() {
            Vec::new()
        } else {
            crates::build(&wanted, &self.rustc, self.cache, self.notices, self.cancel)?
        };
        if let Some(library) = library {
            let sources = &Sources::of(&library.files, &self.problem.project.root, self.cache)?;
            let unit = Unit {
                sources,
                source: sources.show(&library.root),
                library: Some(&library.name),
                edition: library.edition,
                ..self.unit(&library.root, &all)
            };
            match self.compile(&unit)? {
                Ok(entry) => all.push(Crate::rlib(&library.name, entry)),
                Err(error) => return Ok(Err(error)),
            }
        }
        if names.contains(testkit::NAME) && self.is_helper() {
            all.push(self.testkit()?);
        }
        Ok(Ok(all))
    }

    fn testkit(&self) -> Result<Crate> {
        let file = |name: &str| Path::new(testkit::NAME).join(name);
        let files = Files::InMemory(
            testkit::FILES.iter().map(|&(name, text)| (file(name), text.to_owned())).collect(),
        );
        let unit = Unit {
            sources: &Sources::of(&files, &self.problem.project.root, self.cache)?,
            source: &file(testkit::ROOT),
            library: Some(testkit::NAME),
            edition: Edition::E2021,
            flags: &["-Copt-level=3".to_owned()],
            cfgs: &[],
            optimisation: Optimisation::AsOnSite,
            crates: &[],
        };
        match self.compile(&unit)? {
            Ok(entry) => Ok(Crate::rlib(testkit::NAME, entry)),
            Err(error) => Err(Error::new(
                format!("testkit does not compile:\n{}", error.text),
                "use Rust 1.75 or newer",
            )),
        }
    }

    /// Puts before rustc's text what rustc cannot know: that the site lacks a crate, or has another edition.
    fn explain(
        &self,
        error: CompileError,
        asked: &Names,
        source: &Path,
        names: &Names,
    ) -> Result<CompileError> {
        let Profile { name: site, title, edition, .. } = self.profile();
        let catalogue = self.problem.project.catalogue();
        let mut notes = Vec::new();
        for name in asked.difference(names) {
            let sites = catalogue.sites_with(name);
            let is_crate = !sites.is_empty()
                || ["crate", "crate for"]
                    .iter()
                    .any(|words| error.text.contains(&format!("{words} `{name}`")));
            match (self.problem.project.library(), sites.first()) {
                _ if name == testkit::NAME => notes.push(
                    "`testkit` is for generators, validators, checkers and interactors; no site has it"
                        .to_owned(),
                ),
                (Err(broken), None) if is_crate => notes.push(format!(
                    "your library cannot be used: {}",
                    broken.relative_to(&self.problem.project.root)
                )),
                (_, Some(other)) if self.problem.site().is_none() => {
                    notes.push(format!("the crate `{name}` needs a site that has it; write `site = \"{other}\"` in problem.toml or judge.toml"));
                }
                _ if is_crate && self.problem.site().is_some() => {
                    notes.push(format!("{title} does not have the crate `{name}`; if it does, add it under [profiles.{site}.crates] in judge.toml"));
                }
                _ => {}
            }
        }
        // A second compile is worth its time only where the edition is old, or the error mentions one.
        let other = if *edition == Edition::E2021 { Edition::E2024 } else { Edition::E2021 };
        if notes.is_empty()
            && (*edition < Edition::E2021 || error.text.contains("2024"))
            && let Ok(crates) = self.crates(names)?
            && self.compile(&Unit { edition: other, ..self.unit(source, &crates) })?.is_ok()
        {
            notes.push(format!(
                "it compiles in edition {other}, but {title} uses edition {edition}; if that is not so, write `edition = \"{other}\"` under [profiles.{site}] in judge.toml"
            ));
        }
        let notes: String = notes.iter().map(|note| format!("error: {}\n", printable(note))).collect();
        Ok(CompileError::new(notes + &error.text))
    }

    /// What clippy says that `source` uses from a newer Rust than `version`, if clippy is installed.
    pub(super) fn newer_than(&self, version: &str, source: &Path) -> Result<Option<Vec<String>>> {
        let Ok(crates) = self.crates(&last_used(self.cache, self.problem, source))? else {
            return Ok(Some(Vec::new()));
        };
        self.rustc.newer_than(version, &self.unit(source, &crates), self.cache, self.cancel)
    }
}
