//! The editions of Rust.

use std::fmt;

use serde::Deserialize;
use serde::de::Error as _;

use crate::base::settings::scalar;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    E2015 = 2015,
    E2018 = 2018,
    #[default]
    E2021 = 2021,
    E2024 = 2024,
}

impl Edition {
    pub(crate) const ALL: [Self; 4] = [Self::E2015, Self::E2018, Self::E2021, Self::E2024];
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", *self as u16)
    }
}

impl serde::Serialize for Edition {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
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
