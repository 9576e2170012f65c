//! Cases, the tree of groups that they lie in, and the terms on which each is judged.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::Result;
use crate::compare::Rules;

/// The input of the one case of a problem that reads nothing.
pub(crate) const NO_INPUT: &str = "/dev/null";

/// What the programs are told on one case, and how its output is compared when no program checks it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terms {
    pub(crate) solution_args: Vec<String>,
    /// For the checker or the interactor.
    pub(crate) checker_args: Vec<String>,
    /// By the validator's file or folder name.
    pub(crate) validator_args: BTreeMap<String, Vec<String>>,
    pub(crate) rules: Rules,
    /// Whether an exact comparison minds the answer's bytes as they were saved, line ends included.
    pub(crate) exact_as_saved: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// Its groups and its own name, with slashes between them.
    pub(crate) name: String,
    pub(crate) input: PathBuf,
    pub(crate) answer: Option<PathBuf>,
    pub(crate) terms: Arc<Terms>,
}

/// A folder of cases, or one case that has terms of its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub(crate) terms: Arc<Terms>,
    /// By the last part of their names.
    pub(crate) groups: BTreeMap<String, Group>,
}

impl Group {
    pub(crate) fn new(terms: Arc<Terms>) -> Self {
        Self { terms, groups: BTreeMap::new() }
    }

    /// The group at `path` below this one. One that is not there yet starts with the terms of the group above it.
    pub(crate) fn enter(&mut self, path: &str) -> &mut Self {
        path.split('/').fold(self, |above, name| {
            above.groups.entry(name.to_owned()).or_insert_with(|| Self::new(Arc::clone(&above.terms)))
        })
    }

    /// The terms that a case called `name` has, or would have: those of the nearest group.
    pub(crate) fn terms_of(&self, name: &str) -> &Arc<Terms> {
        let mut nearest = self;
        for part in name.split('/') {
            let Some(below) = nearest.groups.get(part) else { break };
            nearest = below;
        }
        &nearest.terms
    }

    /// The case that these files make under `name`.
    pub(crate) fn case(&self, name: String, input: PathBuf, answer: Option<PathBuf>) -> Case {
        Case { terms: Arc::clone(self.terms_of(&name)), name, input, answer }
    }
}

/// A problem's cases.
#[derive(Clone, Debug)]
pub(crate) struct Cases {
    /// The group that holds all others.
    pub(crate) root: Arc<Group>,
    /// In natural order. It is an error if a file among them cannot be used: judging without it could show a false green.
    pub(crate) found: Result<Arc<[Case]>>,
    /// The name of the case whose output is handed in, in place of the source.
    pub(crate) question: Option<String>,
}
