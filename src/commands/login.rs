use super::context::Context;
use crate::base::Result;
use crate::events::Event;
use crate::model::{Catalogue, Profile, Status};
use crate::remote::sites;

#[derive(clap::Args)]
struct SiteName {
    /// atcoder, cses, domjudge, kattis, leetcode or yukicoder
    site: String,
}

impl SiteName {
    /// A workspace may be a stranger's, so its profiles have no say in where a credential goes.
    fn profile(&self) -> Result<Profile> {
        Catalogue::BUILT_IN.profile(Some(&self.site))
    }
}

/// Check your credential for a site, and keep it where only you can read it
///
/// It asks for your browser's cookie or for a token, and does not show what you paste. Without a terminal
/// it reads that from stdin. CSES has you approve the login in your browser instead.
#[derive(clap::Args)]
pub(crate) struct Login {
    #[command(flatten)]
    name: SiteName,
}

impl Login {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let profile = self.name.profile()?;
        let (user, file) = sites::log_in(&context.connection(&profile)?)?;
        context.emit(Event::SignedIn { site: &profile.title, user: user.as_deref(), file: file.as_deref() });
        Ok(Status::Passed)
    }
}

/// Forget the credential that `judge login` keeps for a site
#[derive(clap::Args)]
pub(crate) struct Logout {
    #[command(flatten)]
    name: SiteName,
}

impl Logout {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let profile = self.name.profile()?;
        let file = sites::log_out(&context.connection(&profile)?)?;
        context.emit(Event::SignedOut { site: &profile.title, file: file.as_deref() });
        Ok(Status::Passed)
    }
}
