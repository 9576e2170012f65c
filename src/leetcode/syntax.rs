//! The user's part of a source, parsed, with positions that are offsets into the whole source.

use std::collections::HashSet;
use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{ImplItem, ImplItemFn, Item, Type};

use super::marker::Generated;
use super::nesting;
use crate::base::{Error, IoContext, Result, Size};

/// The largest source whose signature is looked for.
pub(crate) const LARGEST_SOURCE: Size = Size::mib(1);
/// The parser recurses. Only the pages that it touches are ever backed by memory.
const PARSER_STACK: usize = 256 << 20;

pub(super) struct Syntax<'a> {
    pub(super) source: &'a str,
    pub(super) items: Vec<Item>,
}

/// Hands `job` the items of any source, without those that were generated.
pub(crate) fn with_own_items<T: Send>(source: &str, job: impl FnOnce(&[Item]) -> T + Send) -> Result<T> {
    Syntax::read(source, Generated::find(source).intact(), |syntax| Ok(job(&syntax?.items)))
}

impl<'a> Syntax<'a> {
    /// Parses `source` without the bytes at `generated`, and hands `job` the result or the syntax error.
    pub(super) fn read<T: Send>(
        source: &'a str,
        generated: Option<Range<usize>>,
        job: impl FnOnce(Result<Self>) -> Result<T> + Send,
    ) -> Result<T> {
        if source.len() as u64 > LARGEST_SOURCE.as_bytes() {
            return Err(Error::new(format!("it is larger than {LARGEST_SOURCE}"), "LeetCode takes far less"));
        }
        let mut text = source.to_owned();
        let mark = source.starts_with('\u{feff}').then_some(0..'\u{feff}'.len_utf8());
        for range in mark.into_iter().chain(generated) {
            let blank = source[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
            text.replace_range(range, &blank.collect::<String>());
        }
        // The snippet of a design problem ends in a doc comment, which needs an item after it.
        text.push_str("\nstruct End;");
        // Positions are kept for as long as the thread that parsed lives, so each parse has its own.
        std::thread::scope(|scope| {
            let parser = std::thread::Builder::new().stack_size(PARSER_STACK);
            let parser = parser.spawn_scoped(scope, || job(Self::parse(source, &text)));
            parser.doing("start a thread")?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn parse(source: &'a str, text: &str) -> Result<Self> {
        let refuse = |cause: &str, line: usize| {
            Error::new(format!("it does not parse as Rust: {cause}"), "correct it, and try again")
                .on_line(line.min(source.lines().count()).max(1))
        };
        let tokens = text.parse::<TokenStream>().map_err(|error| {
            refuse("a bracket, quote or comment has no partner", error.span().start().line)
        })?;
        nesting::check(tokens.clone())?;
        let mut file: syn::File =
            syn::parse2(tokens).map_err(|error| refuse(&error.to_string(), error.span().start().line))?;
        file.items.pop();
        Ok(Self { source, items: file.items })
    }

    /// Whether the user defines or imports `name`.
    pub(super) fn declares(&self, name: &str) -> bool {
        self.items.iter().any(|item| match item {
            Item::Use(import) => names_in(import).contains(name),
            Item::Impl(_) => false,
            _ => subject(item).is_some_and(|subject| subject == name),
        })
    }

    /// Whether the user's code names the type `name`, and defines it nowhere.
    pub(super) fn lacks(&self, name: &str) -> bool {
        let tokens = self.items.iter().flat_map(|item| flattened(item.to_token_stream()));
        let words: Vec<String> = tokens
            .filter(|token| matches!(token, TokenTree::Ident(_)))
            .map(|word| word.to_string())
            .collect();
        let defines =
            |pair: &[String]| ["struct", "enum", "type", "trait"].contains(&&*pair[0]) && pair[1] == name;
        words.iter().any(|word| word == name) && !words.windows(2).any(defines)
    }

    pub(super) fn calls_macros(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Macro(call) if call.ident.is_none()))
    }

    /// The functions in the blocks `impl owner { … }`.
    pub(super) fn functions_of(&self, owner: &str) -> Vec<&ImplItemFn> {
        let own = self.items.iter().filter(|item| subject(item).is_some_and(|subject| subject == owner));
        own.flat_map(functions).collect()
    }

    /// What `name` stands for, if it is a type alias.
    pub(super) fn alias(&self, name: &str) -> Option<&Type> {
        self.items.iter().find_map(|item| match item {
            Item::Type(alias) if alias.ident == name && alias.generics.params.is_empty() => Some(&*alias.ty),
            _ => None,
        })
    }

    pub(super) fn text_of(&self, node: &impl Spanned) -> &'a str {
        self.source.get(node.span().byte_range()).unwrap_or_default()
    }
}

/// The functions of an `impl` block that implements no trait.
pub(super) fn functions(item: &Item) -> impl Iterator<Item = &ImplItemFn> {
    let members = match item {
        Item::Impl(block) if block.trait_.is_none() => block.items.as_slice(),
        _ => &[],
    };
    members.iter().filter_map(|member| match member {
        ImplItem::Fn(function) => Some(function),
        _ => None,
    })
}

/// The name that an item defines, or the type that it implements something for.
pub(super) fn subject(item: &Item) -> Option<String> {
    let name = match item {
        Item::Struct(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Mod(item) => &item.ident,
        Item::Impl(block) => match &*block.self_ty {
            Type::Path(owner) => &owner.path.segments.last()?.ident,
            _ => return None,
        },
        _ => return None,
    };
    Some(name.to_string())
}

/// Every token in order.
fn flattened(tokens: TokenStream) -> impl Iterator<Item = TokenTree> {
    let mut open = vec![tokens.into_iter()];
    std::iter::from_fn(move || {
        loop {
            let Some(token) = open.last_mut()?.next() else {
                open.pop();
                continue;
            };
            if let TokenTree::Group(group) = &token {
                open.push(group.stream().into_iter());
            }
            return Some(token);
        }
    })
}

pub(super) fn names_in(node: &impl ToTokens) -> HashSet<String> {
    let names = flattened(node.to_token_stream()).filter(|token| matches!(token, TokenTree::Ident(_)));
    names.map(|name| name.to_string()).collect()
}

/// Each `name` that appears as `Self::name` or `owner::name`.
pub(super) fn members_used(node: &impl ToTokens, owner: &str) -> Vec<String> {
    let words: Vec<String> = flattened(node.to_token_stream())
        .map(|token| if matches!(token, TokenTree::Group(_)) { String::new() } else { token.to_string() })
        .collect();
    let is_path = |run: &&[String]| (run[0] == "Self" || run[0] == owner) && run[1] == ":" && run[2] == ":";
    words.windows(4).filter(is_path).map(|run| run[3].clone()).collect()
}
