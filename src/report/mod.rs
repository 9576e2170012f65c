//! Results in the forms that people and programs read. Everything here returns text; nothing prints.

pub(crate) mod case;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod list;
pub(crate) mod stress;
pub(crate) mod style;
mod text;

pub(crate) use text::{TextReport, label};
