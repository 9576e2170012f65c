//! What every room needs: errors, text, units, cancelling, scratch files, TOML and web addresses.

pub(crate) mod cancel;
pub(crate) mod error;
pub(crate) mod scratch;
pub(crate) mod settings;
pub(crate) mod text;
pub(crate) mod units;
pub(crate) mod url;
