//! One site's Rust environment.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::Error as _;

use crate::base::settings::scalar;
use crate::base::units::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    E2015,
    E2018,
    #[default]
    E2021,
    E2024,
}

impl Edition {
    pub(crate) const ALL: [Self; 4] = [Self::E2015, Self::E2018, Self::E2021, Self::E2024];
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::E2015 => "2015",
            Self::E2018 => "2018",
            Self::E2021 => "2021",
            Self::E2024 => "2024",
        })
    }
}

impl<'de> Deserialize<'de> for Edition {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = scalar(deserializer)?;
        let known = Self::ALL.into_iter().find(|edition| edition.to_string() == text.trim());
        known.ok_or_else(|| {
            D::Error::custom(format!("`{text}` is not an edition; write 2015, 2018, 2021 or 2024"))
        })
    }
}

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

    /// Its line in a Cargo manifest's `[dependencies]`.
    pub(crate) fn manifest_line(&self) -> String {
        let quoted = |text: &String| crate::base::settings::quoted(text);
        let features: Vec<String> = self.features.iter().map(quoted).collect();
        format!(
            "{} = {{ version = {}, features = [{}] }}\n",
            quoted(&self.package),
            quoted(&self.version),
            features.join(", ")
        )
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    /// As in `site = "NAME"`; `default` for a problem without a site.
    pub(crate) name: String,
    /// The built-in profile that this one is or extends, which decides how to hand a solution in.
    pub(crate) family: String,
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
    /// By the name that code uses.
    pub(crate) crates: BTreeMap<String, Dependency>,
    /// The crates that an editor is given before any solution uses them.
    pub(crate) editor_crates: Vec<String>,
}

impl Profile {
    /// Whether a solution is a function or a class, and not a program.
    pub(crate) fn is_leetcode(&self) -> bool {
        self.family == "leetcode"
    }
}
