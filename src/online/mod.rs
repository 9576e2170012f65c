//! The online judges: one file for each, behind [`Site`].

mod site;

use std::path::Path;
use std::time::Duration;

use crate::cancel::Cancel;
use crate::error::Result;
use crate::import::Imported;
use crate::net::{Client, Url};
use crate::problem::Workspace;
use crate::site::Profile;
use crate::units::parse_duration;
pub(crate) use site::{Courier, FailingCase, Receipt, RemoteVerdict, Route, Site, Standing, Visit};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

/// A site that has nothing but its pages.
struct Unknown;

impl Site for Unknown {}

/// A new site is a file beside this one, a line here, and a profile in `site/profiles.toml`.
pub(crate) fn site(profile: &Profile) -> &'static dyn Site {
    match profile.family.as_str() {
        _ => &Unknown,
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

impl<'a> Visit<'a> {
    /// `state` is a folder of the user's own, outside any workspace.
    pub(crate) fn new(profile: &'a Profile, state: &'a Path, cancel: &'a Cancel) -> Result<Self> {
        let timeout =
            variable("JUDGE_HTTP_TIMEOUT").map_or(Ok(REQUEST_TIMEOUT), |text| parse_duration(&text))?;
        let name = format!("JUDGE_{}_URL", profile.name.to_ascii_uppercase().replace('-', "_"));
        Ok(Self {
            own_base: variable(&name).as_deref().map(Url::parse).transpose()?,
            workspace_base: profile.base_url.as_deref().map(Url::parse).transpose()?,
            client: Client::new(timeout, cancel.clone()),
            profile,
            state,
            cancel,
        })
    }
}

/// The problem at an address, or a whole contest's.
pub(crate) fn fetch(
    url: &str,
    workspace: &Workspace,
    state: &Path,
    cancel: &Cancel,
) -> Result<Vec<Imported>> {
    let page = Url::parse(url)?;
    let profile = workspace.profile_for(url)?;
    site(&profile).fetch(&page, &Visit::new(&profile, state, cancel)?)
}
