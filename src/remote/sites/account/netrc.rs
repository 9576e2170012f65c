//! Logins by host, from `.netrc`.

use netrc::Netrc;

use super::files::{in_home, path_in, read_if_there};
use crate::base::{Error, Result};

pub(in crate::remote::sites) struct NetrcLogin {
    pub(in crate::remote::sites) user: String,
    pub(in crate::remote::sites) password: String,
}

impl NetrcLogin {
    /// A `default` entry is never used: it would go to any host that a workspace names.
    pub(in crate::remote::sites) fn load(host: &str) -> Result<Self> {
        let remedy = format!("add the line `machine {host} login USER password PASSWORD`");
        let missing = || Error::new("there is no ~/.netrc", format!("make it, and {remedy}"));
        let path = path_in("NETRC").or_else(|| in_home(".netrc")).ok_or_else(missing)?;
        let text = read_if_there(&path)?.ok_or_else(missing)?;
        find(&text, host)
            .map_err(|error| error.in_file(&path))?
            .ok_or_else(|| Error::at(&path, format!("it has no login and password for {host}"), &remedy))
    }
}

/// The parser's own error is not passed on, since it quotes the file.
fn find(text: &str, host: &str) -> Result<Option<NetrcLogin>> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    let file: Netrc = lines.join("\n").parse().map_err(|_| {
        let remedy =
            "write `machine HOST login USER password PASSWORD`, with a password that has spaces in quotes";
        Error::new("it has a word that is no keyword of .netrc", remedy)
    })?;
    let own = file.hosts.into_iter().find(|(name, _)| name != "default" && name.eq_ignore_ascii_case(host));
    let login = own.map(|(_, entry)| NetrcLogin { user: entry.login, password: entry.password });
    Ok(login.filter(|login| !login.user.is_empty() && !login.password.is_empty()))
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
            let written = if password.contains([' ', '"', '\\', '#']) { &quoted } else { &password };
            let text = format!(
                "# machine b.test login x password x\nmachine a.test login y password y\n\
                 macdef m\nmachine b.test login z password z\n\n\
                 machine{gap}B.test{gap}password{gap}{written}{gap}login{gap}ada{gap}\
                 machine c.test login half default login any password any"
            );
            let login = find(&text, "b.test").unwrap().unwrap();
            prop_assert_eq!((login.user.as_str(), &login.password), ("ada", &password));
            for other in ["c.test", "test", "x.b.test"] {
                prop_assert!(find(&text, other).unwrap().is_none());
            }
        }

        #[test]
        fn nothing_is_found_for_a_host_that_is_not_named(text in "(machine|default|login|password|macdef|[a\"\\\\#é \n]){0,20}") {
            prop_assert!(!matches!(find(&text, "b.test"), Ok(Some(_))));
        }
    }
}
