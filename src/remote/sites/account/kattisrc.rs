//! The `.kattisrc` that a Kattis server hands out.

use std::path::{Path, PathBuf};

use configparser::ini::Ini;

use super::files::{in_home, read_if_there};
use super::store;
use crate::base::{Error, Result, Url};

/// Contest machines keep the server's addresses here.
const SYSTEM_FILE: &str = "/usr/local/etc/kattisrc";
/// The copy that `judge login` keeps.
const KEPT: &str = "kattis";
const DOWNLOAD: &str = "sign in to Kattis, open /download/kattisrc there, and save it as ~/.kattisrc or give it to `judge login kattis`";

pub(in crate::remote::sites) struct Kattisrc {
    path: PathBuf,
    values: Ini,
}

impl Kattisrc {
    pub(in crate::remote::sites) fn load() -> Result<Self> {
        match store::read(KEPT)? {
            Some(own) => Self::of(store::path(KEPT)?, &own),
            None => Self::in_home(),
        }
    }

    /// The one that Kattis' own client reads.
    pub(in crate::remote::sites) fn in_home() -> Result<Self> {
        let missing = || Error::new("there is no ~/.kattisrc", DOWNLOAD);
        let path = in_home(".kattisrc").ok_or_else(missing)?;
        Self::of(path.clone(), &read_if_there(&path)?.ok_or_else(missing)?)
    }

    pub(in crate::remote::sites) fn of(path: PathBuf, own: &str) -> Result<Self> {
        Self::parse(path, &read_if_there(Path::new(SYSTEM_FILE)).ok().flatten().unwrap_or_default(), own)
    }

    fn parse(path: PathBuf, system: &str, own: &str) -> Result<Self> {
        let mut values = Ini::new();
        // A password may hold any character.
        values.set_inline_comment_symbols(Some(&[]));
        let _ = values.read(system.to_owned());
        values.read_and_append(own.to_owned()).map_err(|why| Error::at(&path, why, DOWNLOAD))?;
        Ok(Self { path, values })
    }

    fn get(&self, section: &str, name: &str) -> Result<String> {
        let missing = || Error::at(&self.path, format!("it has no `{name}` under [{section}]"), DOWNLOAD);
        self.values.get(section, name).filter(|value| !value.is_empty()).ok_or_else(missing)
    }

    pub(in crate::remote::sites) fn user(&self) -> Result<String> {
        self.get("user", "username")
    }

    /// The login form's field for the token or the password, and its value.
    pub(in crate::remote::sites) fn secret(&self) -> Result<(&'static str, String)> {
        match (self.get("user", "token"), self.get("user", "password")) {
            (Err(_), Ok(password)) => Ok(("password", password)),
            (token, _) => Ok(("token", token?)),
        }
    }

    /// The address under `key`, or else `usual` on the file's host.
    pub(in crate::remote::sites) fn address(&self, key: &str, usual: &str) -> Result<Url> {
        let text = match self.get("kattis", key) {
            Ok(text) => text,
            Err(_) => format!("https://{}/{usual}", self.get("kattis", "hostname")?),
        };
        Url::parse(&text)
            .map_err(|_| Error::at(&self.path, format!("`{key}` or `hostname` is not an address"), DOWNLOAD))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_spelling_gives_the_same_login(
            token in "[!-~]{1,12}", key in "[tT][oO]ken", mark in " ?[:=]\t?", end in " ?\r?\n\n?",
        ) {
            let text = format!("# token: old{end}[User]{end}{key}{mark}{token}{end}[kattis]{end}hostname{mark}k.test");
            let file = Kattisrc::parse(PathBuf::new(), "", &text).unwrap();
            prop_assert_eq!(file.secret().unwrap(), ("token", token));
            prop_assert_eq!(file.address("loginurl", "login").unwrap().to_string(), "https://k.test/login");
        }

        #[test]
        fn no_error_quotes_the_file(text in "(\\[user\\]|\\[kattis\\]|hostname|loginurl|[:= \n]|é SECRET){0,12}") {
            let file = Kattisrc::parse(PathBuf::new(), "", &text);
            let error = file.and_then(|file| file.address("loginurl", "login").and(file.secret())).err();
            prop_assert!(error.is_none_or(|error| !error.to_string().contains("SECRET")));
        }
    }
}
