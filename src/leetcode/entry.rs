//! Which function or class the site calls, among everything that the user wrote.

use std::collections::HashSet;

use syn::{Block, ImplItemFn, Item, ItemFn, Visibility};

use super::signature::Signature;
use super::syntax::{Syntax, functions, members_used, names_in, subject};
use crate::base::{Error, Result, list_some};

/// Holds the generated code, so that its names and the user's never meet.
pub(super) const MODULE: &str = "judge_harness";
pub(super) const SOLUTION: &str = "Solution";

pub(super) enum EntryPoint<'a> {
    /// A function of `Solution`.
    Function(&'a ImplItemFn),
    /// A function `solution` outside any `impl`, as Programmers has it.
    Free(&'a ItemFn),
    /// The class of a design problem, which may be called `Solution` too.
    Class { name: String, new: &'a ImplItemFn, methods: Vec<&'a ImplItemFn> },
}

impl<'a> EntryPoint<'a> {
    pub(super) fn find(syntax: &'a Syntax<'_>) -> Result<Self> {
        match (Self::class(syntax, SOLUTION), syntax.functions_of(SOLUTION)) {
            (Some(class), _) if syntax.declares(SOLUTION) => Ok(class),
            (_, functions) if functions.is_empty() => {
                Self::free(syntax).map_or_else(|| Self::outermost_class(syntax), Ok)
            }
            (_, functions) => Self::function(syntax, functions),
        }
    }

    fn free(syntax: &'a Syntax<'_>) -> Option<Self> {
        syntax.items.iter().find_map(|item| match item {
            Item::Fn(function) if function.sig.ident == "solution" => Some(Self::Free(function)),
            _ => None,
        })
    }

    /// The bodies of the functions that the site may call.
    pub(super) fn bodies(&self) -> Vec<&'a Block> {
        match self {
            Self::Function(function) => vec![&function.block],
            Self::Free(function) => vec![&function.block],
            Self::Class { new, methods, .. } => methods.iter().chain([new]).map(|own| &own.block).collect(),
        }
    }

    /// Whether the site defines the type `name` for this entry.
    pub(super) fn is_given(&self, syntax: &Syntax<'_>, name: &str) -> bool {
        if name == SOLUTION {
            return matches!(self, Self::Function(_));
        }
        // A class's helper methods may take nodes of the user's own, under the same name.
        let telling = match self {
            Self::Function(function) => vec![*function],
            Self::Free(_) => Vec::new(),
            Self::Class { new, methods, .. } => {
                let is_helper = |method: &ImplItemFn| {
                    let name = method.sig.ident.to_string();
                    let mut others = methods.iter().chain([new]).filter(|other| other.sig.ident != name);
                    others.any(|other| names_in(&other.block).contains(&name))
                };
                let takes_node = |method: &ImplItemFn| names_in(&method.sig).contains(name);
                let counts = |method: &&ImplItemFn| !takes_node(method) || !is_helper(method);
                methods.iter().copied().filter(counts).chain([*new]).collect()
            }
        };
        telling.iter().flat_map(|function| names_in(&function.sig)).any(|used| {
            used == name || syntax.alias(&used).is_some_and(|meaning| names_in(meaning).contains(name))
        })
    }

    fn function(syntax: &Syntax<'_>, mut found: Vec<&'a ImplItemFn>) -> Result<Self> {
        let mut called = HashSet::new();
        for item in submitted(syntax) {
            if !matches!(item, Item::Impl(block) if block.trait_.is_none()) {
                called.extend(members_used(item, SOLUTION));
            }
            for caller in functions(item) {
                let used = members_used(&caller.block, SOLUTION);
                called.extend(used.into_iter().filter(|name| caller.sig.ident != name));
            }
        }
        prefer(&mut found, |function| function.sig.receiver().is_none());
        prefer(&mut found, |function| matches!(function.vis, Visibility::Public(_)));
        prefer(&mut found, |function| !called.contains(&function.sig.ident.to_string()));
        prefer(&mut found, |function| Signature::of(syntax, &function.sig).is_ok());
        if let [function] = found[..] {
            return Ok(Self::Function(function));
        }
        let names: Vec<String> = found.iter().map(|function| format!("`{}`", function.sig.ident)).collect();
        Err(Error::new(
            format!("LeetCode could be calling any of {}", list_some(&names, 8)),
            "make that one `pub`, and no other",
        ))
    }

    fn class(syntax: &'a Syntax<'_>, name: &str) -> Option<Self> {
        let (methods, others): (Vec<_>, Vec<_>) =
            syntax.functions_of(name).into_iter().partition(|function| function.sig.receiver().is_some());
        let new = others.into_iter().find(|function| function.sig.ident == "new")?;
        (!methods.is_empty()).then(|| Self::Class { name: name.to_owned(), new, methods })
    }

    /// The class that the snippet's closing comment names, or else the one that nothing else uses.
    fn outermost_class(syntax: &'a Syntax<'_>) -> Result<Self> {
        let structs = syntax.items.iter().filter(|item| matches!(item, Item::Struct(_)));
        let mut found: Vec<String> =
            structs.filter_map(subject).filter(|name| Self::class(syntax, name).is_some()).collect();
        let mut used = HashSet::new();
        for item in submitted(syntax) {
            let own = subject(item);
            used.extend(names_in(item).into_iter().filter(|name| own.as_ref() != Some(name)));
        }
        prefer(&mut found, |name| syntax.source.contains(&format!("Your {name} object")));
        prefer(&mut found, |name| !used.contains(name));
        if found.len() > 1 {
            return Err(Error::new(
                format!("LeetCode could be calling any of the classes {}", list_some(&found, 8)),
                "say which in a comment, as its snippets do: `// Your NAME object will be instantiated`",
            ));
        }
        found.first().and_then(|name| Self::class(syntax, name)).ok_or_else(|| {
            Error::new(
                "it has neither a function in `impl Solution` nor a class with `new` and methods",
                "start from the Rust snippet in LeetCode's editor",
            )
        })
    }
}

/// The items that run on the site: a call from a `main` or a test says nothing about what is a helper.
fn submitted<'a>(syntax: &'a Syntax<'_>) -> impl Iterator<Item = &'a Item> {
    syntax.items.iter().filter(|item| {
        let attributes = match item {
            Item::Fn(function) => &function.attrs,
            Item::Mod(module) => &module.attrs,
            _ => return true,
        };
        !subject(item).is_some_and(|name| name == "main" || name == MODULE)
            && !attributes.iter().any(|attribute| names_in(attribute).contains("test"))
    })
}

/// Keeps the candidates that are `wanted`, unless none is.
fn prefer<T>(candidates: &mut Vec<T>, wanted: impl Fn(&T) -> bool) {
    if candidates.iter().any(&wanted) {
        candidates.retain(wanted);
    }
}
