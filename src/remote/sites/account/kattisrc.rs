//! The `.kattisrc` that a Kattis server hands out.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files::{in_home, read_if_there};
use crate::base::{Error, Result, Url};

/// Contest machines keep the server's addresses here.
const SYSTEM_FILE: &str = "/usr/local/etc/kattisrc";
const DOWNLOAD: &str = "sign in to Kattis, open /download/kattisrc there, and save it as ~/.kattisrc";

pub(in crate::remote::sites) struct Kattisrc {
    path: PathBuf,
    /// By `section.key`, in lower case.
    values: BTreeMap<String, String>,
}

impl Kattisrc {
    pub(in crate::remote::sites) fn load() -> Result<Self> {
        let missing = || Error::new("there is no ~/.kattisrc", DOWNLOAD);
        let path = in_home(".kattisrc").ok_or_else(missing)?;
        let own = read_if_there(&path)?.ok_or_else(missing)?;
        let system = read_if_there(Path::new(SYSTEM_FILE)).ok().flatten().unwrap_or_default();
        Ok(Self { path, values: entries(&system).chain(entries(&own)).collect() })
    }

    fn get(&self, key: &str) -> Result<&str> {
        let (section, name) = key.split_once('.').unwrap_or_default();
        let missing = || Error::at(&self.path, format!("it has no `{name}` under [{section}]"), DOWNLOAD);
        self.values.get(key).map(String::as_str).ok_or_else(missing)
    }

    pub(in crate::remote::sites) fn user(&self) -> Result<&str> {
        self.get("user.username")
    }

    /// The login form's field for the token or the password, and its value.
    pub(in crate::remote::sites) fn secret(&self) -> Result<(&'static str, &str)> {
        match (self.get("user.token"), self.get("user.password")) {
            (Err(_), Ok(password)) => Ok(("password", password)),
            (token, _) => Ok(("token", token?)),
        }
    }

    /// The address under `key`, or else `usual` on the file's host.
    pub(in crate::remote::sites) fn address(&self, key: &str, usual: &str) -> Result<Url> {
        let text = match self.get(&format!("kattis.{key}")) {
            Ok(text) => text.to_owned(),
            Err(_) => format!("https://{}/{usual}", self.get("kattis.hostname")?),
        };
        Url::parse(&text)
            .map_err(|_| Error::at(&self.path, format!("`{key}` or `hostname` is not an address"), DOWNLOAD))
    }
}

/// The downloaded file starts with comments, and whatever else is no setting is passed over too.
fn entries(text: &str) -> impl Iterator<Item = (String, String)> {
    let mut section = String::new();
    text.lines().map(str::trim).filter(|line| !line.starts_with(['#', ';'])).filter_map(move |line| {
        if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            section = name.trim().to_owned();
            return None;
        }
        let (key, value) = line.split_once([':', '=']).filter(|(_, value)| !value.is_empty())?;
        Some((format!("{section}.{}", key.trim()).to_lowercase(), value.trim().to_owned()))
    })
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
            let file = Kattisrc { path: PathBuf::new(), values: entries(&text).collect() };
            prop_assert_eq!(file.secret().unwrap(), ("token", token.as_str()));
            prop_assert_eq!(file.address("loginurl", "login").unwrap().to_string(), "https://k.test/login");
        }

        #[test]
        fn no_error_quotes_the_file(text in "(\\[user\\]|\\[kattis\\]|hostname|loginurl|[:= \n]|é SECRET){0,12}") {
            let file = Kattisrc { path: PathBuf::new(), values: entries(&text).collect() };
            for error in [file.user().err(), file.secret().err(), file.address("loginurl", "login").err()] {
                prop_assert!(error.is_none_or(|error| !error.to_string().contains("SECRET")));
            }
        }
    }
}
