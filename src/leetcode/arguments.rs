//! What a solution's entry takes, for those who make cases for it.

use super::entry::EntryPoint;
use super::marker::Generated;
use super::signature::{Passing, Signature, ValueType};
use super::syntax::Syntax;
use crate::base::Result;

pub(crate) struct Argument {
    pub(crate) name: String,
    /// How many lists deep its values lie. A linked list and a tree are written as lists.
    pub(crate) depth: usize,
    pub(crate) leaf: Leaf,
    /// Whether it is a `&mut`, and so may be changed in place.
    pub(crate) is_changed: bool,
}

pub(crate) enum Leaf {
    Integer,
    Float,
    Bool,
    Char,
    Text,
}

fn flattened(kind: &ValueType) -> (usize, Leaf) {
    match kind {
        ValueType::Integer(_) => (0, Leaf::Integer),
        ValueType::Float(_) => (0, Leaf::Float),
        ValueType::Bool => (0, Leaf::Bool),
        ValueType::Char => (0, Leaf::Char),
        ValueType::Text => (0, Leaf::Text),
        ValueType::List | ValueType::Tree => (1, Leaf::Integer),
        ValueType::Vector(element) => {
            let (depth, leaf) = flattened(element);
            (depth + 1, leaf)
        }
    }
}

/// None unless the entry is one function that cases can call.
pub(crate) fn arguments(source: &str) -> Option<Vec<Argument>> {
    let of_entry = |syntax: Result<Syntax<'_>>| {
        let syntax = &syntax?;
        let EntryPoint::Function(function) = EntryPoint::find(syntax)? else { return Ok(None) };
        let parameters = Signature::without_result(syntax, &function.sig)?.parameters.into_iter();
        let arguments = parameters.map(|parameter| {
            let (depth, leaf) = flattened(&parameter.kind);
            Argument { name: parameter.name, depth, leaf, is_changed: parameter.passing == Passing::InPlace }
        });
        Ok(Some(arguments.collect()))
    };
    Syntax::read(source, Generated::find(source).intact(), of_entry).ok()?
}
