//! Web addresses.

use std::fmt;
use std::net::IpAddr;

use crate::base::error::{Error, Result};

/// An `http` or `https` address without a user name or a fragment. Its text is plain ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Url {
    secure: bool,
    /// In lower case, with the port unless it is the usual one.
    authority: String,
    /// The path and the query.
    target: String,
}

fn encode_except(text: &str, keep: impl Fn(u8) -> bool) -> String {
    text.bytes()
        .map(|byte| if keep(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}

impl Url {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let parts = || {
            let (scheme, rest) = text.trim().split('#').next()?.split_once("://")?;
            let secure = ["http", "https"].iter().position(|known| scheme.eq_ignore_ascii_case(known))? == 1;
            let (authority, target) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
            let authority = authority.to_ascii_lowercase();
            let authority =
                authority.strip_suffix(if secure { ":443" } else { ":80" }).unwrap_or(&authority).to_owned();
            let target =
                encode_except(target, |byte| byte.is_ascii_graphic() && !b"\"<>\\^`{|}".contains(&byte));
            let url = Self {
                secure,
                target: if target.starts_with('/') { target } else { format!("/{target}") },
                authority,
            };
            let plain =
                url.authority.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._:[]".contains(&byte));
            let port = url.authority.rsplit(']').next()?.split_once(':').map(|(_, port)| port.parse::<u16>());
            (plain && !url.host().is_empty() && port.is_none_or(|port| port.is_ok())).then_some(url)
        };
        // What stands before an `@` may be a password.
        let shown = text.rsplit('@').next().unwrap_or_default();
        parts().ok_or_else(|| {
            Error::new(
                format!("`{shown}` is not a web address"),
                "write one like https://host/path, with no user name",
            )
        })
    }

    /// `text` as one segment of a path, or one value of a query or a form.
    pub(crate) fn encode(text: &str) -> String {
        encode_except(text, |byte| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte))
    }

    /// Where a link or a redirect on this page leads.
    pub(crate) fn join(&self, link: &str) -> Result<Self> {
        let origin = self.origin();
        let folder = &self.path()[..=self.path().rfind('/').unwrap_or_default()];
        Self::parse(&match link.as_bytes() {
            [b'/', b'/', ..] => format!("{}:{link}", self.scheme()),
            [b'/', ..] => format!("{origin}{link}"),
            [b'?', ..] => format!("{origin}{}{link}", self.path()),
            _ if link.split(['/', '?', '#']).next().is_some_and(|start| start.contains(':')) => {
                link.to_owned()
            }
            _ => format!("{origin}{folder}{link}"),
        })
    }

    /// `rest` below this address, whether or not that ends in a slash.
    pub(crate) fn below(&self, rest: &str) -> Result<Self> {
        Self::parse(&format!(
            "{}{}/{}",
            self.origin(),
            self.path().trim_end_matches('/'),
            rest.trim_start_matches('/')
        ))
    }

    fn scheme(&self) -> &'static str {
        if self.secure { "https" } else { "http" }
    }

    /// As in `https://host:port`.
    pub(crate) fn origin(&self) -> String {
        format!("{}://{}", self.scheme(), self.authority)
    }

    /// The host, with the port unless it is the usual one.
    pub(crate) fn authority(&self) -> &str {
        &self.authority
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.secure
    }

    pub(crate) fn host(&self) -> &str {
        match self.authority.strip_prefix('[') {
            Some(address) => address.split(']').next(),
            None => self.authority.split(':').next(),
        }
        .unwrap_or_default()
    }

    pub(crate) fn is_loopback(&self) -> bool {
        self.host() == "localhost" || self.host().parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    }

    pub(crate) fn path(&self) -> &str {
        self.target.split('?').next().unwrap_or_default()
    }

    /// The segment of the path that follows `name`.
    pub(crate) fn after(&self, name: &str) -> Option<&str> {
        self.segments().into_iter().skip_while(|&segment| segment != name).nth(1)
    }

    /// The parts of the path that are not empty, still encoded.
    pub(crate) fn segments(&self) -> Vec<&str> {
        self.path().split('/').filter(|segment| !segment.is_empty()).collect()
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin(), self.target)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn links_lead_where_a_browser_would_go() {
        let page = Url::parse("HTTPS://Judge.test:443/a/b?x=1#top").unwrap();
        for (link, wanted) in [
            ("c", "https://judge.test/a/c"),
            ("/c d", "https://judge.test/c%20d"),
            ("?y=http://z", "https://judge.test/a/b?y=http://z"),
            ("//other.test", "https://other.test/"),
            ("http://[::1]:81/", "http://[::1]:81/"),
        ] {
            assert_eq!(page.join(link).unwrap().to_string(), wanted);
        }
        for link in [
            "javascript:alert(1)",
            "file:///etc",
            "https://me:secret@judge.test/",
            "https://judge.test\\.x/",
            "http://a:b/",
        ] {
            assert!(!page.join(link).unwrap_err().to_string().contains("secret"), "{link}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn what_is_accepted_is_plain_and_reads_back(text in "https?://[a-c.:\\[\\]@0-9]{0,6}[/?#]?[ -~é\n]{0,10}") {
            if let Ok(url) = Url::parse(&text) {
                prop_assert!(url.to_string().bytes().all(|byte| byte.is_ascii_graphic()));
                prop_assert_eq!(Url::parse(&url.to_string()).unwrap(), url);
            }
        }
    }
}
