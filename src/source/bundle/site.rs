//! What a bundle has to know about the judge that it goes to.

use crate::source::edition::Edition;

/// Where the bundle will be compiled.
#[derive(Clone, Debug)]
pub(crate) struct Site<'a> {
    pub(crate) title: &'a str,
    pub(crate) edition: Edition,
    pub(crate) cfgs: &'a [String],
    /// As they are named in code.
    pub(crate) crates: Vec<&'a str>,
}
