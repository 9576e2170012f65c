//! The standard or the interpreter that a package's own judge uses for a language.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Language, Languages};
use crate::process::find_on_path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Dialect {
    #[serde(rename = "c++11")]
    Cpp11,
    #[serde(rename = "c++14")]
    Cpp14,
    #[serde(rename = "c++17")]
    Cpp17,
    #[serde(rename = "c++20")]
    Cpp20,
    #[serde(rename = "c++23")]
    Cpp23,
    #[serde(rename = "cpython")]
    CPython,
    #[serde(rename = "pypy")]
    PyPy,
}

impl Dialect {
    /// Its language, the word of the built-in commands that it replaces, and its own.
    fn change(self) -> (&'static str, &'static str, &'static str) {
        let standard = match self {
            Self::CPython => return ("python", "python3", "python3"),
            Self::PyPy => return ("python", "python3", "pypy3"),
            Self::Cpp11 => "-std=gnu++11",
            Self::Cpp14 => "-std=gnu++14",
            Self::Cpp17 => "-std=gnu++17",
            Self::Cpp20 => "-std=gnu++20",
            // The older of its two names, which more compilers know.
            Self::Cpp23 => "-std=gnu++2b",
        };
        ("cpp", "-std=gnu++20", standard)
    }

    /// Whether it can be used here. CPython stands in for PyPy.
    pub(crate) fn is_installed(self) -> bool {
        self != Self::PyPy || find_on_path("pypy3".as_ref()).is_some()
    }

    /// Its language among `languages`, in this dialect. Commands that the workspace has set stay as they are.
    fn of(self, languages: &Languages) -> Option<Language> {
        let (name, old, new) = self.change();
        let named = |all: &Languages| all.iter().find(|own| own.name == name).cloned();
        let (mut language, usual) = (named(languages)?, named(Languages::built_in())?);
        if (&language.compile, &language.run) == (&usual.compile, &usual.run) && self.is_installed() {
            let words =
                [&mut language.locate, &mut language.compile, &mut language.run].into_iter().flatten();
            words.filter(|word| *word == old).for_each(|word| new.clone_into(word));
        }
        Some(language)
    }
}

impl Languages {
    /// These languages as Kattis' problemtools has them.
    pub(crate) fn as_on_kattis(&self) -> Self {
        let changed = [Dialect::Cpp23, Dialect::PyPy].map(|dialect| dialect.of(self));
        let pick =
            |own: &Language| changed.iter().flatten().find(|new| new.name == own.name).unwrap_or(own).clone();
        Self(self.iter().map(pick).collect())
    }

    /// These languages, with a dialect for each source whose path ends in one of `files`.
    pub(crate) fn with_dialects(&self, files: impl IntoIterator<Item = (PathBuf, Dialect)>) -> Self {
        let single = |(file, dialect): (PathBuf, Dialect)| {
            Some(Language { only_for: Some((file, dialect)), ..dialect.of(self)? })
        };
        Self(self.iter().cloned().chain(files.into_iter().filter_map(single)).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_dialect_is_for_its_own_file_and_yields_to_the_workspace() {
        let standard = |languages: &Languages, file: &str| {
            let words = &languages.of_file(file.as_ref()).unwrap().compile;
            words.iter().find(|word| word.starts_with("-std")).cloned().unwrap()
        };
        let languages = Languages::built_in().with_dialects([("old.txt".into(), Dialect::Cpp11)]);
        assert_eq!(
            ["/p/old.txt", "/p/a.cpp"].map(|file| standard(&languages, file)),
            ["-std=gnu++11", "-std=gnu++20"]
        );
        assert_eq!(standard(&languages.as_on_kattis(), "a.cpp"), "-std=gnu++2b");

        let own = Language { compile: vec!["c++".into(), "-std=gnu++20".into()], ..Language::default() };
        let languages = Languages::with(&BTreeMap::from([("cpp".to_owned(), own)])).unwrap();
        assert_eq!(standard(&languages.as_on_kattis(), "a.cpp"), "-std=gnu++20");
    }
}
