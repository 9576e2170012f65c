//! Logins by host, from `.netrc`.

use super::files::{in_home, path_in, read_if_there};
use crate::base::{Error, Result};

#[derive(Default)]
pub(in crate::remote::sites) struct Login {
    pub(in crate::remote::sites) user: String,
    pub(in crate::remote::sites) password: String,
}

impl Login {
    /// A `default` entry is never used: it would go to any host that a workspace names.
    pub(in crate::remote::sites) fn load(host: &str) -> Result<Self> {
        let remedy = format!("add the line `machine {host} login USER password PASSWORD`");
        let missing = || Error::new("there is no ~/.netrc", format!("make it, and {remedy}"));
        let path = path_in("NETRC").or_else(|| in_home(".netrc")).ok_or_else(missing)?;
        let text = read_if_there(&path)?.ok_or_else(missing)?;
        find(&text, host)
            .ok_or_else(|| Error::at(&path, format!("it has no login and password for {host}"), &remedy))
    }
}

struct NetrcWords<'a>(&'a str);

impl NetrcWords<'_> {
    /// A word may be in double quotes, where a backslash protects the next character.
    fn next(&mut self) -> Option<String> {
        let text = self.0.trim_start();
        let Some(quoted) = text.strip_prefix('"') else {
            let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
            self.0 = rest;
            return (!word.is_empty()).then(|| word.to_owned());
        };
        let (mut word, mut rest) = (String::new(), quoted.chars());
        loop {
            match rest.next()? {
                '"' => break,
                '\\' => word.push(rest.next()?),
                other => word.push(other),
            }
        }
        self.0 = rest.as_str();
        Some(word)
    }

    fn skip_to(&mut self, mark: &str) {
        self.0 = self.0.split_once(mark).map_or("", |(_, rest)| rest);
    }
}

fn find(text: &str, host: &str) -> Option<Login> {
    let (mut words, mut entry) = (NetrcWords(text), None::<Login>);
    while let Some(word) = words.next() {
        match word.to_ascii_lowercase().as_str() {
            "machine" => entry = words.next()?.eq_ignore_ascii_case(host).then(Login::default),
            "default" => entry = None,
            "macdef" => words.skip_to("\n\n"),
            key @ ("login" | "user" | "password" | "account") => match (key, words.next()?, &mut entry) {
                ("password", value, Some(login)) => login.password = value,
                ("login" | "user", value, Some(login)) => login.user = value,
                _ => {}
            },
            comment if comment.starts_with('#') => words.skip_to("\n"),
            _ => {}
        }
        if entry.as_ref().is_some_and(|login| !login.user.is_empty() && !login.password.is_empty()) {
            return entry;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_host_gets_its_own_login_and_no_other(password in "[ -~é]{1,10}|machine|default", gap in "[ \t\n]{1,2}") {
            let quoted = format!("\"{}\"", password.replace('\\', "\\\\").replace('"', "\\\""));
            let written = if password.contains([' ', '"']) { &quoted } else { &password };
            let text = format!(
                "# machine b.test login x password x\nmachine a.test login y password y\n\
                 macdef m\nmachine b.test login z password z\n\n\
                 machine{gap}B.test{gap}password{gap}{written}{gap}login{gap}ada{gap}\
                 machine c.test login half default login any password any"
            );
            let login = find(&text, "b.test").unwrap();
            prop_assert_eq!((login.user.as_str(), &login.password), ("ada", &password));
            for other in ["c.test", "test", "x.b.test"] {
                prop_assert!(find(&text, other).is_none());
            }
        }

        #[test]
        fn nothing_is_found_for_a_host_that_is_not_named(text in "(machine|default|login|password|macdef|[a\"\\\\#é \n]){0,20}") {
            prop_assert!(find(&text, "b.test").is_none());
        }
    }
}
