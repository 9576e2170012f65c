//! What is about to be submitted, and what each site calls its language.

use crate::base::{Error, Result, Url};
use crate::model::{Edition, Language, Profile, main_class, public_class};

pub(crate) struct Entry<'a> {
    /// The problem's page.
    pub(crate) page: Option<&'a Url>,
    /// The name of the problem's folder.
    pub(crate) slug: &'a str,
    pub(crate) language: &'a Language,
    pub(crate) edition: Edition,
    pub(crate) source: &'a str,
}

impl Entry<'_> {
    /// Whether it runs on PyPy here, or asks for that in its first line.
    fn is_for_pypy(&self) -> bool {
        let asked = self.source.lines().next().filter(|line| line.starts_with("#!"));
        let mut runners = self.language.run.first().map(String::as_str).into_iter().chain(asked);
        runners.any(|runner| runner.contains("pypy"))
    }

    /// What the site of `profile` calls the language.
    pub(super) fn language_id(&self, profile: &Profile) -> Result<String> {
        let name = self.language.name.to_lowercase();
        let variant = match self.language.is_rust() {
            true => Some(format!("{name}-{}", self.edition)),
            false => self.is_for_pypy().then(|| "pypy".to_owned()),
        };
        let id = variant.iter().chain([&name]).find_map(|name| profile.languages.get(name));
        id.cloned().ok_or_else(|| {
            let name = variant.as_ref().unwrap_or(&name);
            Error::new(
                format!("no compiler for {name} is known on {}", profile.title),
                format!(
                    "if it has one, set `languages.{name}` under [profiles.{}] in judge.toml to its id",
                    profile.name
                ),
            )
        })
    }

    /// The class that starts it, where the language has one.
    pub(super) fn class(&self) -> Option<String> {
        (self.language.name == "java").then(|| main_class(self.source).unwrap_or_else(|| "Main".to_owned()))
    }

    pub(super) fn extension(&self) -> &str {
        self.language.extensions.first().map_or("txt", String::as_str)
    }

    /// For the sites that take a file.
    pub(super) fn file_name(&self) -> String {
        let class = self
            .class()
            .map(|main| public_class(self.source).or(main.rsplit('.').next()).unwrap_or_default().to_owned());
        let extension: String = self.extension().chars().filter(char::is_ascii_alphanumeric).collect();
        format!("{}.{extension}", class.as_deref().unwrap_or("main"))
    }
}
