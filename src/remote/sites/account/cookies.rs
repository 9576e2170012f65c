//! Cookies, as the user copied them from a browser.

use super::store;
use crate::base::{Error, Result};
use crate::remote::sites::connection::variable;

const FILE: &str = "leetcode";
/// Each of LeetCode's cookies by its name, and its variable.
const NAMES: [(&str, &str); 3] = [
    ("LEETCODE_SESSION", "LEETCODE_SESSION"),
    ("csrftoken", "LEETCODE_CSRFTOKEN"),
    ("cf_clearance", "LEETCODE_CF_CLEARANCE"),
];

/// In the order of [`NAMES`]. Only the last may be empty.
pub(in crate::remote::sites) struct Cookies([String; 3]);

impl Cookies {
    pub(in crate::remote::sites) const RENEW: &str =
        "run `judge login leetcode`, or set the variables LEETCODE_SESSION and LEETCODE_CSRFTOKEN";

    /// The environment's if it has a session, and else the file's: two logins are never mixed.
    pub(in crate::remote::sites) fn load() -> Result<Self> {
        if variable(NAMES[0].1).is_some() {
            return Self::checked(NAMES.map(|(_, name)| bare(&variable(name).unwrap_or_default())));
        }
        let text =
            store::read(FILE)?.ok_or_else(|| Error::new("LeetCode's cookies are not set", Self::RENEW))?;
        let path = store::path(FILE)?;
        Self::parse(&text).map_err(|error| error.in_file(&path))
    }

    pub(in crate::remote::sites) fn parse(text: &str) -> Result<Self> {
        Self::checked(
            NAMES.map(|(cookie, variable)| cookie_in(text, &[cookie, variable]).unwrap_or_default()),
        )
    }

    fn checked(values: [String; 3]) -> Result<Self> {
        for (index, ((name, _), value)) in NAMES.iter().zip(&values).enumerate() {
            let fault = match value.bytes().all(|byte| byte.is_ascii_graphic() && byte != b';') {
                false => "has a space or another character that no cookie has",
                true if value.is_empty() && index < 2 => "is missing",
                true => continue,
            };
            return Err(Error::new(format!("LeetCode's cookie {name} {fault}"), Self::RENEW));
        }
        Ok(Self(values))
    }

    pub(in crate::remote::sites) fn values(&self) -> &[String] {
        &self.0
    }

    pub(in crate::remote::sites) fn csrf_token(&self) -> &str {
        &self.0[1]
    }

    pub(in crate::remote::sites) fn header(&self) -> String {
        let set = NAMES.iter().zip(&self.0).filter(|(_, value)| !value.is_empty());
        set.map(|((name, _), value)| format!("{name}={value}")).collect::<Vec<_>>().join("; ")
    }
}

/// The value of the cookie that has one of `names`, in lines of `name=value` or in a whole `Cookie` header.
pub(in crate::remote::sites) fn cookie_in(text: &str, names: &[&str]) -> Option<String> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    // Firefox copies a cookie as `name:"value"`.
    let pairs = lines
        .flat_map(|line| line.split(';'))
        .filter_map(|pair| pair.split_once(":\"").or_else(|| pair.split_once('=')));
    // After `export` or `Cookie:`.
    let is_named = |name: &str| {
        name.trim()
            .rsplit([' ', '\t', ':'])
            .next()
            .is_some_and(|name| names.iter().any(|own| own.eq_ignore_ascii_case(name)))
    };
    pairs.rev().find(|(name, _)| is_named(name)).map(|(_, value)| bare(value))
}

fn bare(value: &str) -> String {
    value.trim().trim_matches(['"', '\'']).to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_way_of_pasting_gives_the_same_header(
            session in "[A-Za-z0-9._=-]{1,20}", lead in "(export |Cookie: ?)?", quote in "['\"]?",
            name in "csrftoken|LEETCODE_CSRFTOKEN|CsrfToken", equals in " ?= ?", between in "; ?|\r?\n",
        ) {
            let text = format!(
                "# csrftoken=old\n{lead}LEETCODE_SESSION{equals}{quote}{session}{quote}{between}_ga=1{between}{name}{equals}t"
            );
            prop_assert_eq!(Cookies::parse(&text).unwrap().header(), format!("LEETCODE_SESSION={session}; csrftoken=t"));
        }

        #[test]
        fn no_error_quotes_the_file(text in "(LEETCODE_SESSION=|csrftoken=|[=; \né]|SECRET){0,10}") {
            prop_assert!(Cookies::parse(&text).err().is_none_or(|error| !error.to_string().contains("SECRET")));
        }
    }
}
