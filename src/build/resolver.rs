//! Builds a Rust program with the crates that it turns out to use: its package's, the site's, the
//! user's library and `testkit`. One that it does not use costs nothing, and cannot break it.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::path::Path;

use super::cache::{Cache, CacheEntry, CacheKey};
use super::crates::{Toolchain, as_package};
use super::graphs::Graph;
use super::libraries::{Libraries, Read};
use super::link::link;
use super::outcome::{BuildFailure, CompileError, Executable, source_apart};
use super::rustc::{Crate, Rustc, Unit};
use super::sources::Sources;
use super::unresolved;
use crate::base::{Error, Result, printable};
use crate::model::{Edition, Optimisation, Problem, Profile, Program, ProgramRole};
use crate::process::stack_link_flag;
use crate::source::{CrateId, Files, Links, testkit};

pub(super) struct CrateResolver<'a> {
    problem: &'a Problem,
    program: &'a Program,
    sources: &'a Sources,
    tools: Toolchain<'a>,
    /// Read when the program first asks for a crate, unless it has a package of its own.
    graph: OnceCell<Graph>,
    /// The site's, and the features of its own package.
    cfgs: Vec<String>,
    read: RefCell<Read>,
}

type CrateNames = BTreeSet<String>;

fn uses_key(root: &Path, source: &Path) -> CacheKey {
    CacheKey::of([
        b"uses".as_slice(),
        root.as_os_str().as_encoded_bytes(),
        source.as_os_str().as_encoded_bytes(),
    ])
}

/// The crates that the last build of `source` was given.
pub(super) fn last_used(cache: &Cache, problem: &Problem, source: &Path) -> CrateNames {
    cache.note(uses_key(&problem.project.root, source)).unwrap_or_default()
}

fn read_key(problem: &Problem, source: &Path) -> CacheKey {
    CacheKey::of([uses_key(&problem.project.root, source)])
}

/// What the libraries of the last build of `source` were made from.
pub(super) fn last_read(cache: &Cache, problem: &Problem, source: &Path) -> Read {
    cache.note(read_key(problem, source)).unwrap_or_default()
}

impl<'a> CrateResolver<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        program: &'a Program,
        sources: &'a Sources,
        tools: Toolchain<'a>,
    ) -> Result<Self> {
        let (graph, mut cfgs) = (OnceCell::new(), problem.profile.cfgs.clone());
        if program.role == ProgramRole::Submission || !problem.project.has_crates() {
            graph.get_or_init(Graph::default);
        } else if problem.project.manifest.is_some() {
            let found = tools.graph(problem)?;
            let has_tester = problem.cases.in_place.as_ref().is_some_and(|place| place.site_main.is_some());
            let own = graph.get_or_init(|| found).own.iter().filter(|_| !has_tester);
            cfgs.extend(own.flat_map(|own| own.cfgs.clone()));
        }
        Ok(Self { problem, program, sources, tools, graph, cfgs, read: RefCell::default() })
    }
}

impl CrateResolver<'_> {
    fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| self.tools.graph(self.problem).unwrap_or_else(Graph::failed))
    }

    /// The crate of the program's package or of the user's library that is called `name`.
    fn link_to(&self, name: &str) -> Option<CrateId> {
        self.graph().offered.get(name).copied()
    }

    fn profile(&self) -> &Profile {
        &self.problem.profile
    }

    fn is_helper(&self) -> bool {
        self.program.role == ProgramRole::Helper
    }

    /// `source` is the program's main file, as an absolute path.
    pub(super) fn executable(&self, source: &Path) -> Result<Executable, BuildFailure> {
        let remembered = last_used(self.tools.cache, self.problem, source);
        let mut names: CrateNames = remembered.iter().filter(|name| self.offers(name)).cloned().collect();
        let mut fresh = names.is_empty();
        let built = loop {
            let crates = self.crates(&names, source);
            // What is in the way may no longer be used.
            if crates.is_err() && !fresh {
                (names, fresh) = (CrateNames::new(), true);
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
        let mut read = self.read.take();
        read.files.extend(self.graph.get().into_iter().flat_map(|graph| graph.files.clone()));
        if self.problem.project.has_crates() && read != last_read(self.tools.cache, self.problem, source) {
            self.tools.cache.write_note(read_key(self.problem, source), &read);
        }
        if names != remembered {
            self.tools.cache.write_note(uses_key(&self.problem.project.root, source), &names);
        }
        built.map_err(BuildFailure::Source)
    }

    fn offers(&self, name: &str) -> bool {
        self.profile().crates.contains_key(name)
            || (name == testkit::NAME && self.is_helper())
            || self.link_to(name).is_some()
    }

    fn own_edition(&self) -> Option<Edition> {
        Some(self.graph.get()?.own.as_ref()?.edition)
    }

    fn unit<'a>(&'a self, source: &'a Path, crates: &'a [Crate]) -> Unit<'a> {
        let profile = self.profile();
        // Helpers run only here, so an old edition on the site does not bind them.
        let oldest = if self.is_helper() { Edition::E2021 } else { Edition::E2015 };
        Unit {
            sources: self.sources,
            source: self.sources.show(source),
            library: None,
            edition: self.own_edition().unwrap_or(profile.edition).max(oldest),
            flags: &profile.flags,
            cfgs: &self.cfgs,
            optimisation: self.program.optimisation,
            crates,
        }
    }

    fn compile(&self, unit: &Unit<'_>) -> Result<CacheEntry, BuildFailure> {
        self.tools.rustc.recipe(unit).build(self.tools.cache, self.tools.cancel)
    }

    fn link(&self, unit: &Unit<'_>) -> Result<Executable, BuildFailure> {
        let limits = self.program.optimisation.widen(self.program.limits(self.problem));
        let sized = stack_link_flag(&limits, self.tools.rustc.linker())
            .map(|flag| format!("-Clink-arg={flag}").into());
        link(&self.tools.rustc.recipe(unit).with_arguments(sized), self.program, &self.tools)
    }

    /// Builds the crates called `names`. Only the user's library can fail to compile.
    fn crates(&self, names: &CrateNames, source: &Path) -> Result<Vec<Crate>, BuildFailure> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let links: Links =
            names.iter().filter_map(|name| Some((name.clone(), self.link_to(name)?))).collect();
        let from_site = self
            .profile()
            .crates
            .iter()
            .filter(|(name, _)| names.contains(*name) && !links.contains_key(*name));
        let from_site = from_site.map(|(name, dependency)| (name.as_str(), as_package(dependency))).collect();
        let (graph, model) = (self.graph(), self.unit(source, &[]));
        let libraries = Libraries {
            problem: self.problem,
            graph,
            tools: &self.tools,
            source,
            files: &self.program.files,
            model,
            links,
            from_site,
        };
        let mut all = libraries.build(&mut self.read.borrow_mut())?;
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
        asked: &CrateNames,
        source: &Path,
        names: &CrateNames,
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
            match (&self.graph().library_fault, sites.first()) {
                _ if name == testkit::NAME => notes.push(
                    "`testkit` is for generators, validators, checkers and interactors; no site has it"
                        .to_owned(),
                ),
                (Some(broken), None) if is_crate => notes.push(format!(
                    "your library cannot be used: {}",
                    broken.clone().relative_to(&self.problem.project.root)
                )),
                _ if is_crate && self.own_edition().is_some() => {
                    notes.push(format!("the crate `{name}` is not among the dependencies in Cargo.toml"));
                }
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
            && self.own_edition().is_none()
            && (*edition < Edition::E2021 || error.text.contains("2024"))
            && source_apart(self.crates(names, source).and_then(in_other))?.is_ok()
        {
            notes.push(format!(
                "it compiles in edition {other}, but {title} uses edition {edition}; if that is not so, write `edition = \"{other}\"` under [profiles.{site}] in judge.toml"
            ));
        }
        let notes: String = notes
            .iter()
            .flat_map(|note| {
                format!("error: {note}").lines().map(|line| printable(line) + "\n").collect::<Vec<_>>()
            })
            .collect();
        Ok(CompileError::new(notes + &error.text))
    }

    /// What `ask` learns from the compiler of `source`, a program that has been built. None if its crates cannot be.
    pub(super) fn examine<T>(
        &self,
        source: &Path,
        ask: impl FnOnce(&Rustc, &Unit<'_>) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        match source_apart(self.crates(&last_used(self.tools.cache, self.problem, source), source))? {
            Ok(crates) => ask(&self.tools.rustc, &self.unit(source, &crates)),
            Err(_) => Ok(None),
        }
    }
}
