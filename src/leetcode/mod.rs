//! LeetCode solutions: a function or a class, and no `main`.
//!
//! A `main` that reads cases in the site's notation is generated from the signature, between two
//! markers in the same file, so the file stays a standalone program. Only `rewrite` and `pasted` touch
//! files. Other errors carry a line where they can, and the caller adds the file.

mod arguments;
mod editor;
mod entry;
mod example;
mod harness;
mod marker;
mod nesting;
mod pasted;
mod refresh;
mod rewrite;
mod signature;
mod syntax;
#[cfg(test)]
mod tests;

pub(crate) use arguments::{Argument, Leaf, arguments};
pub(crate) use editor::{for_editor, from_snippet, outline};
pub(crate) use example::{PastedText, outputs};
pub(crate) use marker::before_generated;
pub(crate) use nesting::check_nesting;
pub(crate) use pasted::{PastedExample, lacks_the_list};
pub(crate) use refresh::{complete, has_own_main, is_free_function, refreshed};
pub(crate) use rewrite::refresh_harness;
pub(crate) use syntax::{LARGEST_SOURCE, with_own_items};
