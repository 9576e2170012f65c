//! How deep the parser would recurse on some tokens, told without parsing them.
//!
//! Brackets are not all that nests: `&&&T`, `Vec<Vec<T>>`, `!!x` and `a + b + c` do too. Each level takes a
//! token at least, so the tokens of the unfinished statements around a place are a bound on its depth.

use proc_macro2::{Delimiter, TokenStream, TokenTree, token_stream};

use crate::base::{Error, Result};

const DEEPEST_BRACKETS: usize = 256;
const LONGEST_CHAIN: usize = 4096;

/// The inside of one pair of brackets.
struct Level {
    tokens: token_stream::IntoIter,
    /// The length of the chain where the brackets open.
    outside: usize,
    chain: usize,
    /// Whether a comma may lie within `<…>` or `|…|`, and so end nothing.
    may_be_in_list: bool,
    follows_block: bool,
}

impl Level {
    fn new(tokens: TokenStream, outside: usize) -> Self {
        Self {
            tokens: tokens.into_iter(),
            outside,
            chain: outside,
            may_be_in_list: false,
            follows_block: false,
        }
    }

    fn count(&mut self, token: &TokenTree) {
        let starts_anew = match token {
            TokenTree::Punct(mark) => mark.as_char() == ';' || mark.as_char() == ',' && !self.may_be_in_list,
            TokenTree::Ident(word) => {
                self.follows_block && !["else", "as", "in"].iter().any(|own| word == own)
            }
            TokenTree::Literal(_) => self.follows_block,
            TokenTree::Group(_) => false,
        };
        if starts_anew {
            (self.chain, self.may_be_in_list) = (self.outside, false);
        }
        self.chain += 1;
        self.may_be_in_list |= matches!(token, TokenTree::Punct(mark) if "<|".contains(mark.as_char()));
        self.follows_block =
            matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
    }
}

pub(super) fn check(tokens: TokenStream) -> Result<()> {
    let mut open = vec![Level::new(tokens, 0)];
    while let Some(level) = open.last_mut() {
        let Some(token) = level.tokens.next() else {
            open.pop();
            continue;
        };
        level.count(&token);
        let chain = level.chain;
        if let TokenTree::Group(group) = &token {
            open.push(Level::new(group.stream(), chain));
        }
        let cause = if open.len() > DEEPEST_BRACKETS + 1 {
            format!("brackets nest more than {DEEPEST_BRACKETS} deep")
        } else if chain > LONGEST_CHAIN {
            format!("one type or expression has more than {LONGEST_CHAIN} tokens")
        } else {
            continue;
        };
        return Err(Error::new(cause, "split it up").on_line(token.span().start().line));
    }
    Ok(())
}

/// Fails if `source` nests too deeply to be parsed. Whether it is Rust is not asked.
pub(crate) fn check_nesting(source: &str) -> Result<()> {
    source.parse().map_or(Ok(()), check)
}
