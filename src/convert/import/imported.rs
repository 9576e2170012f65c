//! One problem as a site gives it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::base::{Data, IoContext, Result, Size, create_if_absent, open_regular};
use crate::compare::wording::{Precision, allows_several_answers, precision, sentences};
use crate::compare::{Mode, Tolerance};
use crate::formats::Folder;
use crate::model::{Case, CaseOrigin, Protocol, Requisite, Role, Score};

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
    pub(crate) output_limit: Option<Size>,
    /// Its samples are dialogues, and so are not saved as cases.
    pub(crate) interactive: bool,
    pub(crate) input_file: Option<String>,
    pub(crate) output_file: Option<String>,
    pub(crate) optional_files: bool,
    pub(crate) compare: Option<Mode>,
    pub(crate) ignore_case: bool,
    pub(crate) tolerance: Option<Tolerance>,
    pub(crate) several_answers: bool,
    /// Its checker, and the files that go with that.
    pub(crate) helpers: Vec<KeptFile>,
    /// The same as a site gives them: each file's name and text.
    pub(crate) helper_texts: Vec<(&'static str, String)>,
    pub(crate) protocol: Option<Protocol>,
    pub(crate) checker_args: Vec<String>,
    /// What each case or group is worth, in the points that its checker gives.
    pub(crate) points: Vec<(String, Score)>,
    pub(crate) requires: Vec<Requisite>,
    /// The settings above that the source does not state as such.
    pub(crate) assumed: Vec<Assumption>,
    /// The name of the case whose output is handed in.
    pub(crate) question: Option<String>,
    /// The text to start from, in place of the user's template.
    pub(crate) solution: Option<String>,
    pub(crate) cases: Vec<ImportedCase>,
    /// The folders that all of `cases` lie in, and that their names leave out, with a slash after each.
    pub(crate) case_folders: String,
    /// Whether others are yet to be generated.
    pub(crate) lacks_cases: bool,
    pub(crate) archive: Option<Archive>,
    pub(crate) kept: Vec<KeptFile>,
    /// Sentences about the new folder, to show the user.
    pub(crate) notes: Vec<String>,
    /// Sentences that name what was seen and not used. They are shown even where only cases are added.
    pub(crate) left_out: Vec<String>,
}

impl Imported {
    pub(crate) fn assume(&mut self, key: &'static str, reason: &'static str) {
        self.assumed.push(Assumption { key, reason });
    }

    /// Writes `helper_texts` into `folder`, unless that has a checker. Says whether it did.
    pub(super) fn write_helpers(&self, folder: &Path) -> Result<bool> {
        let is_checker = |path: PathBuf| path.file_stem().is_some_and(|stem| stem == Role::Checker.name());
        if self.helper_texts.is_empty() || Folder::read(folder)?.entries().any(is_checker) {
            return Ok(false);
        }
        // The checker comes first in the list, and takes effect by being there.
        for (name, text) in self.helper_texts.iter().rev() {
            create_if_absent(&folder.join(name), text)?;
        }
        Ok(true)
    }

    /// Takes from the statement what it clearly says of how answers are compared. A tolerance that is no
    /// wider than the site's `usual` one is left to that.
    pub(crate) fn read_statement(&mut self, usual: f64) {
        let sentences = sentences(self.statement.as_deref().unwrap_or_default());
        match precision(&sentences) {
            Precision::Within(tolerance) if tolerance.absolute.max(tolerance.relative) > usual => {
                self.tolerance = Some(tolerance);
                for key in ["tolerance", "absolute_tolerance", "relative_tolerance"] {
                    self.assume(key, "the statement allows this error");
                }
            }
            Precision::Unclear => self.notes.push(
                "the statement allows an error in numbers, but not one clear bound; set `tolerance` yourself"
                    .to_owned(),
            ),
            Precision::Within(_) | Precision::Unstated => {}
        }
        self.several_answers = allows_several_answers(&sentences);
        if self.several_answers {
            self.notes.push("several answers may be right; a checker.rs can accept them all".to_owned());
        }
    }
}

/// A key of `problem.toml` whose value is a guess, or is read from words.
pub(crate) struct Assumption {
    pub(super) key: &'static str,
    pub(super) reason: &'static str,
}

/// A statement, an attachment or a helper's source, which is copied as it is.
pub(crate) struct KeptFile {
    /// Its path in the problem's folder.
    pub(super) name: PathBuf,
    pub(super) source: PathBuf,
}

pub(crate) struct ImportedCase {
    /// Without one, it is the next free `sample-N`.
    pub(crate) name: Option<String>,
    pub(crate) input: Content,
    pub(crate) answer: Option<Content>,
    pub(super) origin: CaseOrigin,
}

impl ImportedCase {
    pub(crate) fn sample(input: String, answer: Option<String>) -> Self {
        Self {
            name: None,
            input: Content::Text(input),
            answer: answer.map(Content::Text),
            origin: CaseOrigin::default(),
        }
    }

    pub(super) fn on_disk(case: Case) -> Self {
        Self {
            name: Some(case.name),
            input: Content::File(case.input),
            answer: case.answer.map(Content::File),
            origin: CaseOrigin::default(),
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
    /// The problems of a contest share one.
    pub(crate) zip: Arc<[u8]>,
    /// The folder in it that holds this problem's cases. Without one, all of it does.
    pub(crate) folder: Option<String>,
    /// Put before the name of each case, such as `sample-`.
    pub(crate) prefix: String,
}
