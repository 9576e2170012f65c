//! Everything that writes into a workspace. Nothing here loses what a user wrote or leaves half a file.

mod accepted_outputs;
mod case_changes;
mod cph;
mod destination;
mod new_case;
mod record_file;
mod removed_cases;
mod scaffold;
mod templates;

pub(crate) use case_changes::{CaseEditor, check_editable};
pub(crate) use destination::{Destination, ReportKind};
pub(crate) use new_case::{CaseWriter, NewCase, Saved};
pub(crate) use removed_cases::{RemovedCase, removed_cases};
pub(crate) use scaffold::Extra;
pub(crate) use scaffold::{
    ProblemDraft, add_extras, init_workspace, is_unwritten_brute, is_unwritten_solution,
};
pub(crate) use templates::{Facts, fill, is_untouched};
