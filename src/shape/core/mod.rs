//! The shape language, and the reading of inputs by it.
//!
//! `export` ships these files as a package's input validator, so they use only `std`, reach each
//! other through `super`, and compile with Rust 1.70.

mod blocks;
mod clauses;
pub(crate) mod condition;
pub(crate) mod ensemble;
pub(crate) mod expr;
pub(crate) mod figures;
mod formula;
pub(crate) mod graph;
mod items;
mod lexer;
mod lists;
pub(crate) mod parser;
pub(crate) mod reader;
mod scanner;
pub(crate) mod sequence;
pub(crate) mod stock;
pub(crate) mod syntax;
mod texts;
mod units;
