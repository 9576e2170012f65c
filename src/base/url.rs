//! Web addresses, read by the `url` crate as a browser reads them.

use std::fmt;
use std::net::IpAddr;

use url::{Host, Position};

use crate::base::error::{Error, Result};

/// An `http` or `https` address. It never holds a user name or a password, and its text is plain ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Url(url::Url);

fn is_web(url: &url::Url) -> bool {
    let is_plain =
        |host: &str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._:[]".contains(&byte));
    matches!(url.scheme(), "http" | "https") && url.host_str().is_some_and(is_plain)
}

impl Url {
    /// An address to make requests to. Its fragment is dropped.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        Self::checked(text, None)
    }

    /// Where a redirect or a path leads from this page.
    pub(crate) fn join(&self, link: &str) -> Result<Self> {
        Self::checked(link, Some(&self.0))
    }

    fn checked(text: &str, base: Option<&url::Url>) -> Result<Self> {
        // To a browser a backslash ends the host, which would move a password after it into the path.
        let parsed = url::Url::options().base_url(base).parse(&text.trim().replace('\\', "%5C"));
        // A browser would also take the start of the path for a host that is left out.
        let names_host =
            base.is_some() || text.split_once("://").is_some_and(|(_, rest)| !rest.starts_with('/'));
        let is_usable = |url: &url::Url| names_host && is_web(url) && !url.authority().contains('@');
        let Some(mut url) = parsed.ok().filter(is_usable) else {
            // What stands before an `@` may be a password.
            let shown = text.rsplit('@').next().unwrap_or_default();
            let remedy = "write one like https://host/path, with no user name";
            return Err(Error::new(format!("`{shown}` is not a web address"), remedy));
        };
        url.set_fragment(None);
        Ok(Self(url))
    }

    /// An address that is only compared with others. It may lack its scheme, and it keeps its fragment.
    pub(crate) fn lenient(text: &str) -> Option<Self> {
        let scheme = if text.contains("://") { "" } else { "https://" };
        let mut url = url::Url::parse(&format!("{scheme}{}", text.trim())).ok().filter(is_web)?;
        url.set_password(None).and(url.set_username("")).ok()?;
        Some(Self(url))
    }

    /// Where a link in this page's text leads, if that is another page on the web.
    pub(crate) fn link(&self, link: &str) -> Option<String> {
        let link = Some(link.trim()).filter(|link| !link.is_empty() && !link.starts_with('#'))?;
        self.0.join(link).ok().filter(is_web).map(String::from)
    }

    /// `text` as one segment of a path, or one value of a query or a form.
    pub(crate) fn encode(text: &str) -> String {
        let encoded: String = url::form_urlencoded::byte_serialize(text.as_bytes()).collect();
        // A path does not read `+` as a space.
        encoded.replace('+', "%20").replace('*', "%2A").replace("%7E", "~")
    }

    /// `rest` below this address, whether or not that ends in a slash.
    pub(crate) fn below(&self, rest: &str) -> Result<Self> {
        let folder = self.0[..Position::AfterPath].trim_end_matches('/');
        Self::parse(&format!("{folder}/{}", rest.trim_start_matches('/')))
    }

    /// As in `https://host:port`.
    pub(crate) fn origin(&self) -> &str {
        &self.0[..Position::BeforePath]
    }

    /// The host, with the port unless it is the usual one.
    pub(crate) fn authority(&self) -> &str {
        self.0.authority()
    }

    pub(crate) fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default().trim_matches(['[', ']'])
    }

    /// Whether the host is `domain` or lies below it. With a port, as in `host:81`, both must be the same.
    pub(crate) fn is_on(&self, domain: &str) -> bool {
        let (host, port) =
            (&self.0[Position::BeforeHost..Position::AfterHost], self.0.port_or_known_default());
        match Host::parse(domain) {
            Ok(domain) => format!(".{host}").ends_with(&format!(".{domain}")),
            Err(_) => port.is_some_and(|port| domain.eq_ignore_ascii_case(&format!("{host}:{port}"))),
        }
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.0.scheme() == "https"
    }

    pub(crate) fn is_loopback(&self) -> bool {
        self.host() == "localhost" || self.host().parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    }

    pub(crate) fn path(&self) -> &str {
        self.0.path()
    }

    pub(crate) fn query(&self) -> Option<&str> {
        self.0.query()
    }

    pub(crate) fn fragment(&self) -> Option<&str> {
        self.0.fragment()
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
        self.0.fmt(f)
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
            "https://me\\secret@judge.test/",
        ] {
            assert!(!page.join(link).unwrap_err().to_string().contains("secret"), "{link}");
        }
    }

    #[test]
    fn a_path_is_not_taken_for_a_host() {
        assert!(Url::parse("https:///problems/a").is_err() && Url::parse("https:problems/a").is_err());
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
