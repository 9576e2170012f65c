//! Where the cases of a source lie when it is judged outside `problems/`, and where new ones go.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{ExtractedTexts, PROBLEM_TOML};

#[derive(Debug)]
pub(crate) struct InPlace {
    pub(crate) source: PathBuf,
    /// The folder whose `tests/` serves this source and those beside it.
    pub(crate) shared: PathBuf,
    /// Where a new case goes as `NAME.in`, when the `convention` has no place for it.
    pub(crate) case_folder: PathBuf,
    pub(crate) convention: CaseConvention,
    /// The files and folders in which a save can change its cases or settings. They need not exist.
    pub(crate) watched: Vec<PathBuf>,
    /// The copies of cases that lie inside a document.
    pub(crate) extracted: Arc<ExtractedTexts>,
    /// That document.
    pub(crate) document: Option<PathBuf>,
    /// Present if the source's `main` is another tool's tester. It is then built without its package's features, and
    /// with this `main` in place of the one that it marks.
    pub(crate) site_main: Option<String>,
}

/// How the tool that left a source's cases would save one more.
#[derive(Clone, Debug, Default)]
pub(crate) enum CaseConvention {
    /// No other tool has been here.
    #[default]
    None,
    /// As two files with any name.
    Named(Naming),
    /// As two files with the next number.
    Numbered(Naming),
    /// In this document of cph's.
    Cph(PathBuf),
}

/// The paths of a case's two files, around its name or number.
#[derive(Clone, Debug)]
pub(crate) struct Naming {
    pub(crate) folder: PathBuf,
    pub(crate) input: Affixes,
    pub(crate) answer: Affixes,
}

#[derive(Clone, Debug)]
pub(crate) struct Affixes {
    before: String,
    after: String,
}

impl Affixes {
    pub(crate) fn new(before: impl Into<String>, after: &str) -> Self {
        Self { before: before.into(), after: after.to_owned() }
    }

    pub(crate) fn before(&self) -> &str {
        &self.before
    }

    /// What lies between them in `text`.
    pub(crate) fn inside<'a>(&self, text: &'a str) -> Option<&'a str> {
        let (before, rest) = text.split_at_checked(self.before.len())?;
        let (inside, after) = rest.split_at_checked(rest.len().checked_sub(self.after.len())?)?;
        (before.eq_ignore_ascii_case(&self.before) && after.eq_ignore_ascii_case(&self.after))
            .then_some(inside)
    }

    fn around(&self, name: &str) -> String {
        format!("{}{name}{}", self.before, self.after)
    }
}

impl Naming {
    pub(crate) fn input(&self, name: &str) -> PathBuf {
        self.folder.join(self.input.around(name))
    }

    pub(crate) fn answer(&self, name: &str) -> PathBuf {
        self.folder.join(self.answer.around(name))
    }

    /// The name in the path of an input that follows this naming.
    pub(crate) fn name_in<'a>(&self, input: &'a Path) -> Option<&'a str> {
        self.input.inside(input.strip_prefix(&self.folder).ok()?.to_str()?)
    }
}

impl InPlace {
    /// The file in which the user finds the text at `path`.
    pub(crate) fn shown<'a>(&'a self, path: &'a Path) -> &'a Path {
        self.document.as_deref().filter(|_| self.extracted.holds(path)).unwrap_or(path)
    }

    /// A solution's `text` as its tool would submit it, if that is another. Every line that stays keeps its number.
    pub(crate) fn as_submitted(&self, text: &str) -> Option<String> {
        let main = self.site_main.as_ref()?;
        let (before, rest) = text.split_once("//START MAIN")?;
        let (marked, after) = rest.split_once("//END MAIN").unwrap_or((rest, ""));
        let kept = format!("{before}{}{after}", "\n".repeat(marked.matches('\n').count()));
        Some(if kept.contains("fn main(") {
            kept
        } else {
            format!("{}\n\n{}\n", kept.trim_end(), main.trim())
        })
    }

    /// Whether a save at `path` can change its cases or settings.
    pub(crate) fn rests_on(&self, path: &Path) -> bool {
        let is_shared = || path == self.shared.join(PROBLEM_TOML);
        self.watched.iter().any(|watched| path.starts_with(watched)) || is_shared()
    }

    /// Where the answer to `input` belongs, if the layout has a say in that.
    pub(crate) fn answer_path(&self, input: &Path) -> Option<PathBuf> {
        match &self.convention {
            _ if self.extracted.holds(input) => self.document.clone(),
            CaseConvention::Named(naming) | CaseConvention::Numbered(naming) => {
                Some(naming.answer(naming.name_in(input)?))
            }
            CaseConvention::None | CaseConvention::Cph(_) => None,
        }
    }
}
