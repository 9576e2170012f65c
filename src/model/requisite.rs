//! Programs that a problem cannot be judged without, and that it may not have.

use super::helper::{Helper, Role};

/// What a task's own judge runs beside the solution, in a way that `judge` cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Requisite {
    Checker,
    Interactor,
    /// Code that is linked with the solution and calls it. No helper stands in for that.
    Grader,
}

impl Requisite {
    pub(crate) fn name(self) -> &'static str {
        self.role().map_or("grader", Role::name)
    }

    pub(crate) fn role(self) -> Option<Role> {
        match self {
            Self::Checker => Some(Role::Checker),
            Self::Interactor => Some(Role::Interactor),
            Self::Grader => None,
        }
    }

    pub(crate) fn is_among(self, helpers: &[Helper]) -> bool {
        helpers.iter().any(|helper| Some(helper.role) == self.role())
    }
}
