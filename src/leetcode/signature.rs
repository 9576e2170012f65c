//! What a function takes and returns, in the types that a case can spell.

use std::fmt;

use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{FnArg, GenericArgument, Pat, PathArguments, ReturnType, Type};

use super::syntax::Syntax;
use crate::base::{Error, Result};

const INTEGERS: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];
/// Also ends an alias that stands for itself.
const DEEPEST_TYPE: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ValueType {
    Integer(String),
    Float(String),
    Bool,
    Char,
    Text,
    Vector(Box<ValueType>),
    List,
    Tree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passing {
    Owned,
    Shared,
    InPlace,
}

pub(super) struct Parameter {
    pub(super) name: String,
    pub(super) kind: ValueType,
    pub(super) passing: Passing,
}

pub(super) struct Signature {
    /// Without `self`.
    pub(super) parameters: Vec<Parameter>,
    pub(super) result: Option<ValueType>,
}

impl Signature {
    pub(super) fn of(syntax: &Syntax<'_>, function: &syn::Signature) -> Result<Self> {
        let result = match &function.output {
            ReturnType::Type(_, ty) if !matches!(&**ty, Type::Tuple(unit) if unit.elems.is_empty()) => {
                Some(ValueType::of(syntax, ty).ok_or_else(|| unsupported(syntax, function, "returns", ty))?)
            }
            _ => None,
        };
        Ok(Self { result, ..Self::without_result(syntax, function)? })
    }

    pub(super) fn without_result(syntax: &Syntax<'_>, function: &syn::Signature) -> Result<Self> {
        let mut parameters = Vec::new();
        for argument in &function.inputs {
            let FnArg::Typed(argument) = argument else { continue };
            let (passing, kind) = match &*argument.ty {
                Type::Reference(to) if to.mutability.is_some() => {
                    (Passing::InPlace, ValueType::behind(syntax, &to.elem))
                }
                Type::Reference(to) => (Passing::Shared, ValueType::behind(syntax, &to.elem)),
                owned => (Passing::Owned, ValueType::of(syntax, owned)),
            };
            let name = match &*argument.pat {
                Pat::Ident(binding) => binding.ident.unraw().to_string(),
                _ => format!("argument {}", parameters.len() + 1),
            };
            let kind = kind.ok_or_else(|| unsupported(syntax, function, "takes", &argument.ty))?;
            parameters.push(Parameter { name, kind, passing });
        }
        Ok(Self { parameters, result: None })
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = &ValueType> {
        self.parameters.iter().map(|parameter| &parameter.kind).chain(&self.result)
    }
}

fn unsupported(syntax: &Syntax<'_>, function: &syn::Signature, verb: &str, ty: &Type) -> Error {
    let written = syntax.text_of(ty).split_whitespace().collect::<Vec<_>>().join(" ");
    Error::new(
        format!("`{}` {verb} `{written}`, a type that cases cannot spell", function.ident),
        "use numbers, bool, char, String, Vec, ListNode and TreeNode, or write a `main` of your own",
    )
    .on_line(ty.span().start().line)
}

/// `Name<Argument>` as its two parts, whatever path leads to it.
fn split(ty: &Type) -> Option<(String, Option<&Type>)> {
    let Type::Path(ty) = ty else { return None };
    let last = ty.path.segments.last()?;
    let argument = match &last.arguments {
        PathArguments::None => None,
        PathArguments::AngleBracketed(list) => match list.args.first()? {
            GenericArgument::Type(argument) => Some(argument),
            _ => return None,
        },
        _ => return None,
    };
    Some((last.ident.to_string(), argument))
}

/// The names in `A<B<C>>`, from the outside in, with aliases resolved.
fn layers<'a>(syntax: &'a Syntax<'_>, mut ty: &'a Type) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for _ in 0..DEEPEST_TYPE {
        let (name, argument) = split(ty)?;
        if let Some(meaning) = syntax.alias(&name) {
            ty = meaning;
            continue;
        }
        names.push(name);
        let Some(argument) = argument else { return Some(names) };
        ty = argument;
    }
    None
}

impl ValueType {
    fn of(syntax: &Syntax<'_>, ty: &Type) -> Option<Self> {
        Self::named(&layers(syntax, ty)?.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// The owned type that a reference to `ty` can be borrowed from.
    fn behind(syntax: &Syntax<'_>, ty: &Type) -> Option<Self> {
        match ty {
            Type::Slice(slice) => Some(Self::Vector(Box::new(Self::of(syntax, &slice.elem)?))),
            Type::Path(name) if name.path.is_ident("str") => Some(Self::Text),
            _ => Self::of(syntax, ty),
        }
    }

    fn named(layers: &[&str]) -> Option<Self> {
        Some(match *layers {
            [name] if INTEGERS.contains(&name) => Self::Integer(name.to_owned()),
            [name @ ("f32" | "f64")] => Self::Float(name.to_owned()),
            ["bool"] => Self::Bool,
            ["char"] => Self::Char,
            ["String"] => Self::Text,
            ["Vec", ref element @ ..] => Self::Vector(Box::new(Self::named(element)?)),
            ["Option", "Box", "ListNode"] => Self::List,
            ["Option", "Rc", "RefCell", "TreeNode"] => Self::Tree,
            _ => return None,
        })
    }
}

/// The type's name inside the generated module.
impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(name) | Self::Float(name) => f.write_str(name),
            Self::Bool => f.write_str("bool"),
            Self::Char => f.write_str("char"),
            Self::Text => f.write_str("String"),
            Self::Vector(element) => write!(f, "Vec<{element}>"),
            Self::List => f.write_str("List"),
            Self::Tree => f.write_str("Tree"),
        }
    }
}
