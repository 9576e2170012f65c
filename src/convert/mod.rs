//! Importing into a problem folder, and exporting one as a package.

pub(crate) mod export;
pub(crate) mod import;
