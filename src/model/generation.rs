//! How to make the inputs and answers that a package leaves out.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Generation {
    pub(crate) lacking: Vec<MissingCase>,
    /// The solution that gives the answers.
    pub(crate) model: PathBuf,
    /// Files that the generators find in their current folder.
    pub(crate) resources: Vec<PathBuf>,
}

impl Generation {
    /// The sources of the generators that are called, and of the solution that answers.
    pub(crate) fn programs(&self) -> BTreeSet<&Path> {
        let generators = self.lacking.iter().filter_map(|lacking| match &lacking.input {
            CaseInput::File(_) => None,
            CaseInput::Generator(call, _) => Some(&*call.source),
        });
        generators.chain([&*self.model]).collect()
    }
}

/// A case whose answer has to be made, and perhaps its input too.
#[derive(Debug)]
pub(crate) struct MissingCase {
    pub(crate) case: String,
    pub(crate) input: CaseInput,
}

#[derive(Debug)]
pub(crate) enum CaseInput {
    File(PathBuf),
    /// What a generator prints, or else what it writes to the file of that name.
    Generator(GeneratorCall, Option<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GeneratorCall {
    pub(crate) source: PathBuf,
    pub(crate) arguments: Vec<String>,
}

/// A folder of files that were made, which stays for as long as this lives.
#[derive(Clone, Debug)]
pub(crate) struct GeneratedFolder {
    pub(crate) folder: PathBuf,
    pub(crate) _hold: Arc<dyn Debug + Send + Sync + RefUnwindSafe>,
}
