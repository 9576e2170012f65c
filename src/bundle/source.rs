//! A source file as a flat list of tokens, each with its place in the text.
//!
//! The bundler reads tokens and not syntax trees: the inside of a macro has no tree, tokens are the
//! same in every edition, and no walk over a list can overflow the stack.

use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

use crate::base::{Error, Result};

/// How many brackets may be open at once.
const DEEPEST: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// An identifier or a keyword.
    Word,
    /// One character, or `::`, `->` or `=>`.
    Punct,
    /// A literal or a lifetime.
    Literal,
    DocComment,
    Open,
    Close,
}

/// Whether a token is compiled as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Within {
    Code,
    MacroCall,
    MacroRules,
}

#[derive(Clone, Debug)]
pub(super) struct RustToken {
    pub(super) kind: TokenKind,
    pub(super) bytes: Range<usize>,
    pub(super) within: Within,
    /// Whether it is the name after a macro's `$`.
    is_variable: bool,
    /// The index of the next token, or for an opening bracket of the one after its partner.
    after: usize,
}

/// Positions are indices into `tokens`. One that is out of range reads as an empty token.
#[derive(Debug, Default)]
pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) text: String,
    pub(super) tokens: Vec<RustToken>,
}

impl Source {
    pub(super) fn new(path: &Path, mut text: String) -> Result<Self> {
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.replace_range(..2, "// ");
        }
        let mut source = Self { path: path.to_owned(), text, tokens: Vec::new() };
        let lexed = source.lex();
        // The lexer keeps a copy of every text until it is told that no span is in use.
        proc_macro2::extra::invalidate_current_thread_spans();
        lexed.map(|()| source)
    }

    fn lex(&mut self) -> Result<()> {
        let stream = self.text.parse::<TokenStream>().map_err(|error| {
            let cause = "a bracket, quote or comment is unmatched, or a character is not Rust";
            Error::at(&self.path, cause, "`judge test` shows what the compiler says")
                .on_line(error.span().start().line)
        })?;
        let mut open = vec![(stream.into_iter(), None::<(usize, usize)>, Within::Code)];
        while let Some((trees, opener, within)) = open.last_mut() {
            let within = *within;
            let Some(tree) = trees.next() else {
                if let Some((index, end)) = *opener {
                    self.push(TokenKind::Close, end - 1..end, within);
                    let after = self.tokens.len();
                    self.tokens[index].after = after;
                }
                open.pop();
                continue;
            };
            let (bytes, index) = (tree.span().byte_range(), self.tokens.len());
            // A doc comment arrives as an attribute whose tokens all lie on the comment.
            if self.tokens.last().is_some_and(|last| bytes.start < last.bytes.end) {
                continue;
            }
            match tree {
                TokenTree::Group(group) => {
                    let within = self.inside(index, within);
                    self.push(TokenKind::Open, bytes.start..bytes.start + 1, within);
                    if open.len() > DEEPEST {
                        let cause = format!("brackets are nested more than {DEEPEST} deep");
                        return Err(self.error(index, cause, "move the inner part into a function"));
                    }
                    open.push((group.stream().into_iter(), Some((index, bytes.end)), within));
                }
                TokenTree::Punct(_) if bytes.len() > 1 => self.push(TokenKind::DocComment, bytes, within),
                TokenTree::Punct(_) => self.push(TokenKind::Punct, bytes, within),
                TokenTree::Ident(_) => self.push(TokenKind::Word, bytes, within),
                TokenTree::Literal(_) => self.push(TokenKind::Literal, bytes, within),
            }
        }
        Ok(())
    }

    /// What the bracket that is about to open at `index` holds.
    fn inside(&self, index: usize, outside: Within) -> Within {
        if self.before(index, 3) == "macro_rules" {
            Within::MacroRules
        } else if outside == Within::Code && index >= 2 && self.is_macro_call(index - 2) {
            Within::MacroCall
        } else {
            outside
        }
    }

    fn push(&mut self, kind: TokenKind, bytes: Range<usize>, within: Within) {
        if let Some(last) = self.tokens.last_mut().filter(|last| last.bytes.end == bytes.start) {
            let is_lifetime = &self.text[last.bytes.clone()] == "'";
            if is_lifetime || matches!(&self.text[last.bytes.start..bytes.end], "::" | "->" | "=>") {
                last.kind = if is_lifetime { TokenKind::Literal } else { TokenKind::Punct };
                last.bytes.end = bytes.end;
                return;
            }
        }
        let is_variable = kind == TokenKind::Word
            && self.text[..bytes.start].ends_with('$')
            && &self.text[bytes.clone()] != "crate";
        self.tokens.push(RustToken { kind, bytes, within, is_variable, after: self.tokens.len() + 1 });
    }

    /// A macro's variable reads with its `$`, so that `$mod` is never taken for `mod`.
    pub(super) fn at(&self, index: usize) -> &str {
        let text = |token: &RustToken| {
            &self.text[token.bytes.start - usize::from(token.is_variable)..token.bytes.end]
        };
        self.tokens.get(index).map_or("", text)
    }

    /// The token's own text, for copying.
    pub(super) fn written(&self, index: usize) -> &str {
        &self.text[self.tokens[index].bytes.clone()]
    }

    pub(super) fn before(&self, index: usize, distance: usize) -> &str {
        self.at(index.wrapping_sub(distance))
    }

    /// A word without its `r#`.
    pub(super) fn name(&self, index: usize) -> &str {
        self.at(index).trim_start_matches("r#")
    }

    pub(super) fn is(&self, index: usize, kind: TokenKind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    /// Whether a word can be a segment of a path.
    pub(super) fn is_name(&self, index: usize) -> bool {
        const KEYWORDS: &str = "as break const dyn else for if impl in let match move mut pub ref return unsafe use \
                                where while";
        self.is(index, TokenKind::Word) && !KEYWORDS.split(' ').any(|keyword| keyword == self.at(index))
    }

    pub(super) fn is_macro_call(&self, index: usize) -> bool {
        self.at(index + 1) == "!" && self.at(index + 2) != "=" && self.is_name(index)
    }

    /// Whether `::` and another segment follow the word at `index`. In `f::<T>` none does.
    pub(super) fn has_next_segment(&self, index: usize) -> bool {
        self.at(index + 1) == "::" && self.at(index + 2) != "<"
    }

    /// The start of the path that ends at `index`.
    pub(super) fn path_start(&self, mut index: usize) -> usize {
        while self.before(index, 1) == "::" {
            index -= 1 + usize::from(self.is_name(index.wrapping_sub(2)));
        }
        index
    }

    /// The position after a token, or after the whole group that it opens.
    pub(super) fn after(&self, index: usize) -> usize {
        self.tokens.get(index).map_or(index + 1, |token| token.after)
    }

    /// The tokens between a bracket and its partner.
    pub(super) fn group(&self, open: usize) -> Range<usize> {
        open + 1..(self.after(open) - 1).max(open + 1)
    }

    /// The positions in `range` that are not inside a group.
    pub(super) fn level(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&index| Some(self.after(index)))
            .take_while(move |&index| index < range.end)
    }

    /// The parts of a list that commas separate.
    pub(super) fn list(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let commas = self.level(range.clone()).filter(|&index| self.at(index) == ",");
        let mut start = range.start;
        let parts = commas.chain([range.end]).map(|end| std::mem::replace(&mut start, end + 1)..end);
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// The bytes from the first to the last of some tokens, of which there is at least one.
    pub(super) fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end
    }

    /// The value of a string literal.
    pub(super) fn string(&self, index: usize) -> Option<String> {
        syn::parse_str::<syn::LitStr>(self.at(index)).ok().map(|literal| literal.value())
    }

    pub(super) fn error(&self, index: usize, cause: impl Into<String>, remedy: impl Into<String>) -> Error {
        let start = self.tokens.get(index).map_or(self.text.len(), |token| token.bytes.start);
        Error::at(&self.path, cause, remedy).on_line(self.text[..start].matches('\n').count() + 1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn tokens_lie_in_order_and_brackets_find_their_partners(
            text in r#"(#!)?([a-bé'"\#!:>=/*\n ]|\(a\)|\[[(){}]{0,2}\]|\{'a'\}|///é\n|/\*\* \*/|r\#"|->){0,12}"#,
        ) {
            let Ok(source) = Source::new(Path::new("a.rs"), text) else { return Ok(()) };
            prop_assert!(source.tokens.windows(2).all(|pair| pair[0].bytes.end <= pair[1].bytes.start));
            for index in 0..source.tokens.len() {
                prop_assert!(!source.at(index).is_empty());
                if source.is(index, TokenKind::Open) {
                    let pair = [source.at(index), source.at(source.after(index) - 1)].concat();
                    prop_assert!(["()", "[]", "{}"].contains(&pair.as_str()), "{pair}");
                }
            }
        }
    }
}
