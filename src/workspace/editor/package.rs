//! The Cargo package that stands for one site's problems.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use toml::{Table, toml};

use crate::base::{Size, read_text, with_slashes};
use crate::model::{Dependency, Edition, Problem, Profile, Role};
use crate::workspace::solutions::known_solutions;

const LARGEST_SOURCE: Size = Size::mib(4);

pub(super) struct SitePackage {
    profile: Profile,
    /// Each program's path from the workspace's root, by its target's name.
    programs: BTreeMap<String, PathBuf>,
    /// A site can have dozens of crates, and an editor checks all that it is given.
    crates: BTreeSet<String>,
}

/// `text` as Cargo accepts it in a name.
pub(super) fn identifier(text: &str) -> String {
    text.chars().map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect()
}

/// Whether `text` seems to use the crate `name`: to start a path, or in `use name as` or `extern crate name`.
fn mentions(text: &str, name: &str) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(name).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let is_imported =
            ["use ", "crate "].iter().any(|word| before.ends_with(word)) && !after.starts_with(is_word);
        let before = before.strip_suffix("::").unwrap_or(before);
        is_imported || (after.starts_with("::") && !before.ends_with(is_word))
    })
}

impl SitePackage {
    pub(super) fn new(profile: &Profile) -> Self {
        Self {
            profile: profile.clone(),
            programs: BTreeMap::new(),
            crates: profile.editor_crates.iter().cloned().collect(),
        }
    }

    pub(super) fn add(&mut self, problem: &Problem) {
        let helpers = Role::ALL.into_iter().filter_map(|role| problem.helper(role)).map(Path::to_owned);
        let sources = known_solutions(problem).unwrap_or_default().into_iter().chain(helpers);
        for source in sources
            .filter(|source| source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs")))
        {
            if !self.profile.crates.is_empty() {
                let text = read_text(&source, LARGEST_SOURCE).unwrap_or_default();
                self.crates.extend(self.profile.crates.keys().filter(|name| mentions(&text, name)).cloned());
            }
            let stem = source.file_stem().unwrap_or_default().to_string_lossy();
            let mut name = identifier(&format!("p-{}-{stem}", problem.id));
            if self.programs.contains_key(&name) {
                name = format!(
                    "{name}-{}",
                    &blake3::hash(problem.show(&source).as_os_str().as_encoded_bytes()).to_hex()[..8]
                );
            }
            self.programs.insert(name, problem.show(&source).to_owned());
        }
    }

    pub(super) fn dependencies(&self) -> impl Iterator<Item = (&String, &Dependency)> {
        self.profile.crates.iter().filter(|(name, _)| self.crates.contains(*name))
    }

    /// The manifest's parts, in the order that Cargo's users expect. `all` holds the dependencies of every site's package,
    /// and `library` the user's packages with their folders.
    pub(super) fn manifest(
        &self,
        name: &str,
        library: &[(String, PathBuf)],
        all: &[&Dependency],
    ) -> [Table; 3] {
        // Helpers are built in 2021 at least, and a package has one edition for all its targets.
        let edition = self.profile.edition.max(Edition::E2021).to_string();
        let package = toml! { [package] name = name edition = edition };
        let mut dependencies = toml! { testkit = { path = "../testkit" } };
        for (package, folder) in library {
            let path = with_slashes(&Path::new("../..").join(folder)).into_owned();
            dependencies.insert(package.clone(), toml! { path = path }.into());
        }
        let is_library = |name: &str| library.iter().any(|(package, _)| package.replace('-', "_") == name);
        for (_, own) in self
            .dependencies()
            .filter(|(name, own)| !is_library(name) && !is_library(&own.package.replace('-', "_")))
        {
            // Cargo takes one version of a series for the whole project, so two different pins fail.
            let clashes = all.iter().any(|other| {
                other.package == own.package && other.version != own.version && other.series() == own.series()
            });
            let version = if clashes { own.version.trim_start_matches(['=', '~']) } else { &own.version };
            dependencies.extend([Dependency { version: version.to_owned(), ..own.clone() }.manifest_entry()]);
        }
        let settings = toml! { dependencies = dependencies [lints.rust] unexpected_cfgs = "allow" };
        [package, settings, self.targets()]
    }

    fn targets(&self) -> Table {
        if self.programs.is_empty() {
            // Cargo refuses a package without a target.
            return toml! { [lib] path = "../testkit/src/lib.rs" test = false doctest = false };
        }
        let target = |(name, path): (&String, &PathBuf)| {
            let (name, path) = (name.as_str(), with_slashes(&Path::new("../..").join(path)).into_owned());
            toml! { name = name path = path test = false }
        };
        let targets: Vec<Table> = self.programs.iter().map(target).collect();
        toml! { bin = targets }
    }
}
