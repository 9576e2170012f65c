//! The user's logins, read from where `judge login` or each site's own tools keep them, and never from a workspace.
//!
//! No type here has `Debug`, and no error quotes a file's text.

mod cookies;
mod files;
mod kattisrc;
mod netrc;
pub(super) mod store;
mod token;

pub(super) use cookies::{Cookies, cookie_in};
pub(super) use kattisrc::Kattisrc;
pub(super) use netrc::NetrcLogin;
pub(super) use token::{SiteToken, renew};
