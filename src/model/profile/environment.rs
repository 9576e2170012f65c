//! One site's Rust environment.

use std::collections::BTreeMap;

use super::family::Family;
use crate::base::Size;
use crate::source::Edition;

/// A crate that a site offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dependency {
    pub(crate) package: String,
    /// A version requirement, as Cargo writes them.
    pub(crate) version: String,
    pub(crate) features: Vec<String>,
}

impl Dependency {
    /// The start of the version that compatible ones share: `[0, 8]` for `=0.8.4`.
    pub(crate) fn series(&self) -> Vec<&str> {
        let mut parts: Vec<&str> = self.version.trim_start_matches(['=', '^', '~', ' ']).split('.').collect();
        parts.truncate(parts.iter().position(|&part| part != "0").map_or(3, |first| first + 1));
        parts
    }

    /// Its key and value in a Cargo manifest's `[dependencies]`.
    pub(crate) fn manifest_entry(&self) -> (String, toml::Value) {
        let Self { package, version, features } = self.clone();
        (package, toml::toml! { version = version features = features }.into())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    /// As in `site = "NAME"`; `default` for a problem without a site.
    pub(crate) name: String,
    /// The built-in profile that this one is or extends, which decides how to hand a solution in.
    pub(crate) family: Family,
    /// The site's name in a sentence.
    pub(crate) title: String,
    /// The site's address, where it is not the usual one.
    pub(crate) base_url: Option<String>,
    /// The site's compiler version, where it is known.
    pub(crate) rust: Option<String>,
    pub(crate) edition: Edition,
    pub(crate) flags: Vec<String>,
    pub(crate) cfgs: Vec<String>,
    /// Where it is not the memory limit.
    pub(crate) stack: Option<Size>,
    pub(crate) source_limit: Option<Size>,
    /// For a problem that is given none.
    pub(crate) memory_limit: Option<Size>,
    /// By the name that code uses.
    pub(crate) crates: BTreeMap<String, Dependency>,
    /// The crates that an editor is given before any solution uses them.
    pub(crate) editor_crates: Vec<String>,
    /// What the site calls each language that it takes, by our name for it.
    pub(crate) languages: BTreeMap<String, String>,
}

impl Profile {
    /// Whether a solution is a function or a class, and not a program.
    pub(crate) fn is_leetcode(&self) -> bool {
        self.family == Family::LeetCode
    }
}
