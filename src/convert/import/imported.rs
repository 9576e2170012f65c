//! One problem as a site gives it.

use std::path::PathBuf;
use std::time::Duration;

use crate::base::{Data, IoContext, Result, Size, open_regular};
use crate::model::Case;

/// Nothing in it is trusted: every field is checked or quoted when it is written.
#[derive(Default)]
pub(crate) struct Imported {
    /// A hint for the folder's name. Without one, the address or the title gives it.
    pub(crate) slug: Option<String>,
    pub(crate) title: String,
    /// The problem's page, by which it is known when it is imported again.
    pub(crate) url: Option<String>,
    /// It came with others that may have the same address, so its title counts as well.
    pub(crate) shares_url: bool,
    /// The name of its profile. Without one, the address tells.
    pub(crate) site: Option<String>,
    /// What Competitive Companion calls its site: `Judge` or `Judge - Category`.
    pub(crate) group: Option<String>,
    /// In Markdown. The title and the address are put above it.
    pub(crate) statement: Option<String>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<Size>,
    /// Its samples are dialogues, and so are not saved as cases.
    pub(crate) interactive: bool,
    pub(crate) input_file: Option<String>,
    pub(crate) output_file: Option<String>,
    /// A value of `compare` in `problem.toml`.
    pub(crate) compare: Option<&'static str>,
    /// The name of the case whose output is handed in.
    pub(crate) question: Option<String>,
    /// The text to start from, in place of the user's template.
    pub(crate) solution: Option<String>,
    pub(crate) cases: Vec<ImportedCase>,
    pub(crate) archive: Option<Archive>,
    /// Sentences to show the user.
    pub(crate) notes: Vec<String>,
}

pub(crate) struct ImportedCase {
    /// Without one, it is the next free `sample-N`.
    pub(crate) name: Option<String>,
    pub(crate) input: Content,
    pub(crate) answer: Option<Content>,
}

impl ImportedCase {
    pub(crate) fn sample(input: String, answer: Option<String>) -> Self {
        Self { name: None, input: Content::Text(input), answer: answer.map(Content::Text) }
    }

    pub(super) fn on_disk(case: Case) -> Self {
        Self {
            name: Some(case.name),
            input: Content::File(case.input),
            answer: case.answer.map(Content::File),
        }
    }
}

pub(crate) enum Content {
    Text(String),
    File(PathBuf),
}

impl Content {
    pub(crate) fn open(&self) -> Result<Box<dyn Data + '_>> {
        Ok(match self {
            Self::Text(text) => Box::new(text.as_bytes()),
            Self::File(path) => Box::new(open_regular(path).on("read", path)?),
        })
    }
}

/// A downloaded zip file of cases.
#[derive(Default)]
pub(crate) struct Archive {
    pub(crate) zip: Vec<u8>,
    /// The folder in it that holds this problem's cases. Without one, all of it does.
    pub(crate) folder: Option<String>,
    /// Put before the name of each case, such as `sample-`.
    pub(crate) prefix: String,
}
