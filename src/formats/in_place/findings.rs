//! What the readers of other tools' files have found for one source.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use crate::base::{Error, Size, parse_duration};
use crate::formats::case_files::CaseFiles;
use crate::formats::given::{GivenSettings, Matching};
use crate::formats::library_checker;
use crate::model::{Case, CaseConvention, Role};

/// For a tool that sets no memory limit. It is the limit of AtCoder and Library Checker, which those tools serve.
pub(super) const AMPLE_MEMORY: Size = Size::mib(1024);

/// Tools write 0 or null for a limit that they do not know.
pub(super) fn milliseconds(count: Option<f64>) -> Option<Duration> {
    parse_duration(&format!("{}ms", count?)).ok()
}

pub(super) struct FoundCase {
    pub(super) name: String,
    pub(super) input: PathBuf,
    pub(super) answer: Option<PathBuf>,
    /// Its own, in place of the problem's.
    pub(super) matching: Option<Matching>,
}

impl FoundCase {
    pub(super) fn new(name: impl Into<String>, input: PathBuf, answer: Option<PathBuf>) -> Self {
        Self { name: name.into(), input, answer, matching: None }
    }
}

impl From<Case> for FoundCase {
    fn from(case: Case) -> Self {
        Self::new(case.name, case.input, case.answer)
    }
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) given: GivenSettings,
    pub(super) cases: Vec<FoundCase>,
    /// The files that are no cases, and why the cases are not all there.
    pub(super) files: CaseFiles,
    /// Why they cannot be judged unless the problem has that helper.
    pub(super) needs_helper: Option<(Role, Error)>,
    /// The manifest that gives the source its crates, if that is not its own package's.
    pub(super) manifest: Option<PathBuf>,
    pub(super) site_main: Option<String>,
    pub(super) notes: Vec<String>,
    pub(super) convention: CaseConvention,
    pub(super) watched: Vec<PathBuf>,
    /// The file that holds cases inside it.
    pub(super) document: Option<PathBuf>,
    /// The problem of Library Checker that its address names.
    pub(super) library_checker: Option<library_checker::ProblemFolder>,
    /// In lower case.
    names: HashSet<String>,
}

impl Findings {
    /// Adds a case. Tools allow two cases one name, so the later ones get `-2`, `-3` and so on.
    pub(super) fn add(&mut self, mut case: FoundCase) {
        let wanted = case.name.clone();
        let mut number = 1;
        while !self.names.insert(case.name.to_lowercase()) {
            // Going on from the count keeps many cases of one name linear.
            number = if number < 9 { number + 1 } else { self.names.len().max(number + 1) };
            case.name = format!("{wanted}-{number}");
        }
        self.cases.push(case);
    }

    /// The first layout that is found decides where new cases go.
    pub(super) fn adopt(&mut self, convention: CaseConvention) {
        if matches!(self.convention, CaseConvention::None) {
            self.convention = convention;
        }
    }
}
