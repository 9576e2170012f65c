//! One bound of a tolerance, as any settings file writes it.

use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::base::settings::scalar;
use crate::compare::any_bound;

/// A finite number from 0 up.
#[derive(Clone, Copy)]
pub(super) struct Bound(pub(super) f64);

impl FromStr for Bound {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        any_bound(text).map(Self)
    }
}

impl<'de> Deserialize<'de> for Bound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        scalar(deserializer)?.parse().map_err(D::Error::custom)
    }
}
