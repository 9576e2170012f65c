//! Everything that writes into a workspace. Nothing here loses what a user wrote or leaves half a file.

mod cph;
mod destination;
mod new_case;
mod scaffold;
mod templates;

pub(crate) use destination::{Destination, ReportKind};
pub(crate) use new_case::{CaseWriter, NewCase, Saved};
pub(crate) use scaffold::Extra;
pub(crate) use scaffold::{ProblemDraft, add_extras, init_workspace};
pub(crate) use templates::{Facts, fill, is_untouched};
