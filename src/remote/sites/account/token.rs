//! A credential that is one word, as `judge login` keeps it.

use super::store;
use crate::base::{Error, Result, Url};
use crate::remote::sites::connection::Connection;

pub(in crate::remote::sites) struct SiteToken(String);

impl SiteToken {
    /// From now on it is hidden in what the site says.
    pub(in crate::remote::sites) fn new(text: &str, connection: &Connection<'_>) -> Result<Self> {
        let word = text.trim().trim_matches(['"', '\'']);
        if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_graphic() && byte != b';') {
            let fault =
                if word.is_empty() { "is empty" } else { "has a space or another character that none has" };
            return Err(Error::new(
                format!("the credential for {} {fault}", connection.profile.title),
                renew(connection),
            ));
        }
        connection.client.secrets.add(word);
        Ok(Self(word.to_owned()))
    }

    /// The one that is kept for this kind of site, if it belongs on `server`.
    pub(in crate::remote::sites) fn kept(
        server: &Url,
        usual: &str,
        connection: &Connection<'_>,
    ) -> Result<Option<Self>> {
        let text = if connection.trusts(server, usual)? {
            store::read(connection.profile.family.as_str())?
        } else {
            None
        };
        text.map(|text| Self::new(&text, connection)).transpose()
    }

    pub(in crate::remote::sites) fn as_str(&self) -> &str {
        &self.0
    }
}

/// The remedy for a login that is missing or has expired.
pub(in crate::remote::sites) fn renew(connection: &Connection<'_>) -> String {
    format!("run `judge login {}`", connection.profile.family.as_str())
}
