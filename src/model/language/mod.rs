//! The languages that a program can be in: Rust, and a small table of others.

mod dialect;
mod files;
mod imports;
mod java;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::{Error, Result};
pub(crate) use dialect::Dialect;
pub(crate) use files::{ProgramFiles, files_below};
pub(crate) use imports::{head, imports, included};
pub(crate) use java::{main_class, public_class, words as java_words};

const RUST: &str = "rust";

/// How to build and run programs of one language. Each command is a list of words with placeholders.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Language {
    #[serde(skip)]
    pub(crate) name: String,
    pub(crate) extensions: Vec<String>,
    /// Prints the real path of its own program, behind a version manager's slow shim.
    pub(crate) locate: Vec<String>,
    pub(crate) compile: Vec<String>,
    /// What `compile` also takes for a build that stops at an overflow.
    pub(crate) checks: Vec<String>,
    pub(crate) run: Vec<String>,
    /// Only a built-in language has this.
    #[serde(skip)]
    pub(crate) package: Option<Packaging>,
    /// The end of the path of the one source that it is for, if it is such a dialect.
    #[serde(skip)]
    pub(crate) only_for: Option<(PathBuf, Dialect)>,
}

/// How a program goes into an exported package. The commands are lines of shell, in which `{out}` is
/// the program's folder below `$here`, and `{main}` is the name of its main file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Packaging {
    pub(crate) title: String,
    pub(crate) files: PackedFiles,
    pub(crate) build: Option<String>,
    pub(crate) run: String,
    /// Whether an uncaught exception gives the status with which a checker rejects.
    #[serde(default)]
    pub(crate) crashes_with_1: bool,
}

/// What a source needs with it to stand alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PackedFiles {
    /// Its modules and the library's, in one file.
    Bundle,
    Headers,
    /// The files that it imports.
    Modules,
    /// Nothing, but the file is named for its class.
    Class,
}

impl Language {
    /// Rust has a build of its own, and no commands here.
    pub(crate) fn is_rust(&self) -> bool {
        self.name == RUST
    }

    /// Takes over what `own` gives.
    fn change(&mut self, own: &Self) {
        if !own.compile.is_empty() || !own.run.is_empty() {
            self.locate.clear();
        }
        if own.compile.first().is_some_and(|compiler| Some(compiler) != self.compile.first()) {
            self.checks.clear();
        }
        for (field, given) in [
            (&mut self.extensions, &own.extensions),
            (&mut self.locate, &own.locate),
            (&mut self.compile, &own.compile),
            (&mut self.checks, &own.checks),
            (&mut self.run, &own.run),
        ] {
            if !given.is_empty() {
                field.clone_from(given);
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Languages(Vec<Language>);

static BUILT_IN: LazyLock<Languages> = LazyLock::new(|| {
    const TESTED: &str = "the built-in languages are tested";
    let table: BTreeMap<String, toml::Table> = toml::from_str(include_str!("languages.toml")).expect(TESTED);
    let language = |(name, mut row): (String, toml::Table)| {
        let package = row.remove("package").map(|package| package.try_into().expect(TESTED));
        // GCC for Windows has no library for them.
        if cfg!(windows) {
            row.remove("checks");
        }
        Language { name, package, ..row.try_into().expect(TESTED) }
    };
    Languages(table.into_iter().map(language).collect())
});

pub(crate) fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
}

impl Languages {
    /// Whether `path` is a program by its extension, in a language that is none of these.
    pub(crate) fn lack(&self, path: &Path) -> bool {
        const OTHERS: &str = "cs dart go hs jl js kt lua ml nim pas php pl rb scala sh swift ts zig";
        let is_other = |own: &std::ffi::OsStr| OTHERS.split(' ').any(|other| own.eq_ignore_ascii_case(other));
        path.extension().is_some_and(is_other) && self.of_file(path).is_none()
    }

    /// Whether the source at `path` has a build that checks for overflow.
    pub(crate) fn can_check(&self, path: &Path) -> bool {
        self.of_file(path).is_some_and(|own| own.is_rust() || !own.checks.is_empty())
    }

    pub(crate) fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// The built-in languages, with the tables under `[languages]` in `judge.toml` laid over them.
    pub(crate) fn with(own: &BTreeMap<String, Language>) -> Result<Self> {
        let mut all = BUILT_IN.0.clone();
        for (name, given) in own {
            let known = all.iter().position(|known| known.name.eq_ignore_ascii_case(name));
            let mut language = known.map_or_else(
                || Language { name: name.clone(), ..Language::default() },
                |index| all.remove(index),
            );
            language.change(given);
            for extension in &mut language.extensions {
                *extension = extension.trim_start_matches('.').to_owned();
            }
            if language.is_rust()
                || language.extensions.iter().any(|extension| extension.eq_ignore_ascii_case("rs"))
            {
                return Err(Error::new(
                    "Rust is not built from the table of languages",
                    "set its flags under [profiles.default]",
                ));
            } else if language.extensions.is_empty() || language.run.is_empty() {
                return Err(Error::new(
                    format!("the language `{name}` is incomplete"),
                    "give it `extensions` and `run`",
                ));
            }
            // The workspace's own come first, so that they win an extension.
            all.insert(0, language);
        }
        Ok(Self(all))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.iter()
    }

    /// The language of a file, by its name alone. Letter case counts only where it tells two apart, as in `.c` and `.C`.
    pub(crate) fn of_file(&self, path: &Path) -> Option<&Language> {
        let is_for_it = |own: &&Language| own.only_for.as_ref().is_some_and(|(file, _)| path.ends_with(file));
        if let Some(dialect) = self.0.iter().find(is_for_it) {
            return Some(dialect);
        }
        let own = path.extension()?;
        let with = |same: &dyn Fn(&String) -> bool| {
            self.0.iter().find(|language| language.extensions.iter().any(same))
        };
        with(&|extension| own == extension.as_str())
            .or_else(|| with(&|extension| own.eq_ignore_ascii_case(extension)))
    }
}
