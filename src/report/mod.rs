//! Results in the forms that people and programs read. Everything here returns text; nothing prints.

mod case;
pub(crate) mod json;
pub(crate) mod list;
pub(crate) mod style;
mod text;

pub(crate) use case::compile_error;
pub(crate) use text::TextReport;
