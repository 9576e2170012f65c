//! Submitting through the cph-submit browser extension, which acts in the user's signed-in browser.

use std::time::Duration;

use super::connection::{Connection, variable};
use crate::base::{Error, Result, Url};
use crate::model::Edition;
use crate::remote::extensions::{EXTENSION_PORT, Handover, hand_over, state_folder};

/// The extension asks every three seconds.
const PATIENCE: Duration = Duration::from_secs(12);

/// The problem's page, if it is on one of `hosts`. The extension types the source into whatever page it is given.
pub(super) fn page_on<'a>(page: Option<&'a Url>, hosts: &[&str]) -> Result<&'a Url> {
    page.filter(|page| hosts.iter().any(|host| page.is_on(host))).ok_or_else(|| {
        Error::new(
            format!("the problem has no address on {}", hosts[0]),
            "set `url` in problem.toml to its page",
        )
    })
}

impl Handover {
    /// `host` is the site's own, which takes the place of a mirror's: the extension may act on no other.
    pub(super) fn new(
        host: &str,
        page: &Url,
        problem_name: String,
        connection: &Connection<'_>,
    ) -> Result<Self> {
        let language_id = match connection.profile.edition {
            Edition::E2021 => 75,
            Edition::E2024 => 98,
            other => {
                let remedy = "set the profile's `edition` in judge.toml to 2021 or 2024";
                return Err(Error::new(format!("cph-submit has no compiler for edition {other}"), remedy));
            }
        };
        let port = variable("JUDGE_EXTENSION_PORT").map_or(Ok(EXTENSION_PORT), |text| text.trim().parse());
        let port = port.map_err(|_| {
            Error::new("JUDGE_EXTENSION_PORT is not a port", "set it to a number up to 65535")
        })?;
        // The extension takes no query, and no empty segment.
        let url = format!("https://{host}/{}", page.segments().join("/"));
        Ok(Self { url, problem_name, language_id, port })
    }

    pub(super) fn destination(&self) -> String {
        format!("{}, through the cph-submit extension in your browser", self.url)
    }

    pub(super) fn send(&self, source: &str, connection: &Connection<'_>) -> Result<()> {
        let patience = PATIENCE.min(connection.client.timeout);
        hand_over(self, source, &state_folder(connection.state), patience, connection.cancel)
    }
}
