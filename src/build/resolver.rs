//! Builds a Rust program with the crates that it turns out to use: the site's, the user's library
//! and `testkit`. One that it does not use costs nothing, and cannot break it.

use std::collections::BTreeSet;
use std::path::Path;

use super::cache::{Cache, Entry, Key};
use super::crates::Toolchain;
use super::forkable;
use super::outcome::{CompileError, Executable, Failure, source_apart};
use super::rustc::{Crate, Unit};
use super::sources::Sources;
use super::unresolved;
use crate::base::{Error, Result, printable};
use crate::model::{Edition, Optimisation, Problem, Profile, Program, ProgramRole};
use crate::source::{Files, Library, testkit};

pub(super) struct CrateResolver<'a> {
    pub(super) problem: &'a Problem,
    pub(super) program: &'a Program,
    pub(super) sources: &'a Sources,
    pub(super) tools: Toolchain<'a>,
}

type Names = BTreeSet<String>;

fn uses_key(root: &Path, source: &Path) -> Key {
    Key::of([b"uses".as_slice(), root.as_os_str().as_encoded_bytes(), source.as_os_str().as_encoded_bytes()])
}

/// The crates that the last build of `source` was given.
pub(super) fn last_used(cache: &Cache, problem: &Problem, source: &Path) -> Names {
    cache.note(uses_key(&problem.project.root, source)).unwrap_or_default()
}

/// The user's library, if it is sound and among `names`.
pub(super) fn library_among<'a>(problem: &'a Problem, names: &Names) -> Option<&'a Library> {
    problem.project.library().ok().flatten().filter(|library| names.contains(&library.name))
}

impl CrateResolver<'_> {
    fn profile(&self) -> &Profile {
        &self.problem.profile
    }

    fn is_helper(&self) -> bool {
        self.program.role == ProgramRole::Helper
    }

    /// `source` is the program's main file, as an absolute path.
    pub(super) fn executable(&self, source: &Path) -> Result<Executable, Failure> {
        let remembered = last_used(self.tools.cache, self.problem, source);
        let mut names: Names = remembered.iter().filter(|name| self.offers(name)).cloned().collect();
        let mut fresh = names.is_empty();
        let built = loop {
            let crates = self.crates(&names);
            // What is in the way may no longer be used.
            if crates.is_err() && !fresh {
                (names, fresh) = (Names::new(), true);
                continue;
            }
            let error = match source_apart(crates.and_then(|crates| self.link(&self.unit(source, &crates))))?
            {
                Ok(executable) => break Ok(executable),
                Err(error) => error,
            };
            let asked = unresolved::names(&error.text);
            let known = names.len();
            names.extend(asked.iter().filter(|name| self.offers(name)).cloned());
            if names.len() == known {
                break Err(self.explain(error, &asked, source, &names)?);
            }
        };
        if names != remembered {
            self.tools.cache.write_note(uses_key(&self.problem.project.root, source), &names);
        }
        built.map_err(Failure::Source)
    }

    fn offers(&self, name: &str) -> bool {
        let is_library =
            || matches!(self.problem.project.library(), Ok(Some(library)) if library.name == name);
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

    fn compile(&self, unit: &Unit<'_>) -> Result<Entry, Failure> {
        self.tools.rustc.recipe(unit).build(self.tools.cache, self.tools.cancel)
    }

    fn link(&self, unit: &Unit<'_>) -> Result<Executable, Failure> {
        forkable::link(&self.tools.rustc.recipe(unit), self.program, &self.tools)
    }

    /// Builds the crates called `names`. Only the user's library can fail to compile.
    fn crates(&self, names: &Names) -> Result<Vec<Crate>, Failure> {
        let library = library_among(self.problem, names);
        let from_site = self.profile().crates.iter().filter(|(name, _)| {
            names.contains(*name) && library.is_none_or(|library| library.name != **name)
        });
        let wanted = from_site.map(|(name, dependency)| (name.as_str(), dependency)).collect();
        let mut all = self.tools.site_crates(&wanted)?;
        if let Some(library) = library {
            let sources = &Sources::of(&library.files, &self.problem.project.root, self.tools.cache)?;
            let unit = Unit {
                sources,
                source: sources.show(&library.root),
                library: Some(&library.name),
                edition: library.edition,
                ..self.unit(&library.root, &all)
            };
            let entry = self.compile(&unit)?;
            all.push(Crate::rlib(&library.name, entry));
        }
        if names.contains(testkit::NAME) && self.is_helper() {
            all.push(self.testkit()?);
        }
        Ok(all)
    }

    fn testkit(&self) -> Result<Crate> {
        let file = |name: &str| Path::new(testkit::NAME).join(name);
        let files = Files::InMemory(
            testkit::FILES.iter().map(|&(name, text)| (file(name), text.to_owned())).collect(),
        );
        let unit = Unit {
            sources: &Sources::of(&files, &self.problem.project.root, self.tools.cache)?,
            source: &file(testkit::ROOT),
            library: Some(testkit::NAME),
            edition: Edition::E2021,
            flags: &["-Copt-level=3".to_owned()],
            cfgs: &[],
            optimisation: Optimisation::AsOnSite,
            crates: &[],
        };
        let entry = source_apart(self.compile(&unit))?.map_err(|error| {
            Error::new(format!("testkit does not compile:\n{}", error.text), "use Rust 1.75 or newer")
        })?;
        Ok(Crate::rlib(testkit::NAME, entry))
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
        let in_other =
            |crates: Vec<Crate>| self.compile(&Unit { edition: other, ..self.unit(source, &crates) });
        if notes.is_empty()
            && (*edition < Edition::E2021 || error.text.contains("2024"))
            && source_apart(self.crates(names).and_then(in_other))?.is_ok()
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
        let Ok(crates) = source_apart(self.crates(&last_used(self.tools.cache, self.problem, source)))?
        else {
            return Ok(Some(Vec::new()));
        };
        self.tools.rustc.newer_than(version, &self.unit(source, &crates), self.tools.cache, self.tools.cancel)
    }
}
