//! What a program is bundled with, and for where.

use std::path::Path;

use super::files::Files;
use crate::base::error::Error;

/// A crate that a program may use. Its files are read only if it does.
#[derive(Clone, Debug)]
pub(crate) struct Library<'a> {
    /// As it is written after `use`.
    pub(crate) name: &'a str,
    pub(crate) root: &'a Path,
    pub(crate) files: Files<'a>,
    pub(crate) is_2015: bool,
    /// The crates that it may use, as they are named in code.
    pub(crate) dependencies: Vec<String>,
    /// Why no program that uses it can be bundled.
    pub(crate) obstacle: Option<Error>,
}

/// Where the bundle will be compiled.
#[derive(Clone, Debug)]
pub(crate) struct Site<'a> {
    pub(crate) title: &'a str,
    pub(crate) is_2015: bool,
    /// Whether `gen` is a keyword, as it is from edition 2024.
    pub(crate) reserves_gen: bool,
    pub(crate) cfgs: &'a [String],
    /// As they are named in code.
    pub(crate) crates: Vec<&'a str>,
}
