//! Removes comments and spaces, and leaves the tokens as they are.

use std::path::Path;

use proc_macro2::Literal;

use super::edits::{Edits, RemovedLineEnds};
use super::source::{Source, TokenKind};
use crate::base::Result;

/// `path` is for errors.
pub(super) fn minify(path: &Path, text: String, lines: RemovedLineEnds) -> Result<String> {
    let source = Source::new(path, text)?;
    let (mut result, mut copied) = (String::new(), 0);
    for (index, token) in source.tokens.iter().enumerate() {
        let gap = &source.text[copied..token.bytes.start];
        if lines == RemovedLineEnds::Keep && gap.contains('\n') {
            result.extend(gap.matches('\n'));
        } else if source.before(index, 1).starts_with("//") {
            result.push('\n');
        } else if index > 0 && !gap.is_empty() && would_join(&source, index) {
            result.push(' ');
        }
        result += source.written(index);
        copied = token.bytes.end;
    }
    Ok(result + "\n")
}

/// Whether the token at `index` and the one before it would read differently with nothing between.
fn would_join(source: &Source, index: usize) -> bool {
    let right = source.at(index);
    match (source.tokens[index - 1].kind, source.tokens[index].kind) {
        (TokenKind::Open | TokenKind::Close, _) | (_, TokenKind::Open | TokenKind::Close) => false,
        (TokenKind::Punct, TokenKind::Word | TokenKind::Literal) => {
            right.starts_with('\'') || source.at(index - 1) == "#"
        }
        (TokenKind::Word, TokenKind::Punct) => right == "#",
        (TokenKind::Literal, TokenKind::Punct) => {
            matches!(right, "." | "#") || source.at(index - 1).ends_with(['e', 'E'])
        }
        _ => true,
    }
}

/// Code without doc comments as a single line. Strings keep their values.
pub(super) fn on_one_line(path: &Path, text: String) -> Result<String> {
    let source = Source::new(path, text)?;
    let mut edits = Edits::new(&source);
    for index in (0..source.tokens.len()).filter(|&index| source.at(index).contains('\n')) {
        let literal = match syn::parse_str(source.at(index)) {
            Ok(syn::Lit::Str(literal)) => Literal::string(&literal.value()),
            Ok(syn::Lit::ByteStr(literal)) => Literal::byte_string(&literal.value()),
            Ok(syn::Lit::CStr(literal)) => Literal::c_string(&literal.value()),
            _ => continue,
        };
        edits.set(index, literal.to_string());
    }
    let text = edits.apply(0..source.text.len(), RemovedLineEnds::Drop);
    Ok(minify(path, text, RemovedLineEnds::Drop)?.trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use proc_macro2::TokenStream;
    use proptest::prelude::*;

    use super::*;

    const PIECES: &str = "a r b c e _ r#fn é 1 1. 1.5 1e3 0xe 2u8 'a 'a' b'x' \"s\" r#\"x\ny\"# . .. / * # ! - > < = : :: & \
                          , ; $ + () [a] {1} /*c*/ //c\n ///d\n /**d*/";

    /// The text of a stream shows which punctuation is joined, too.
    fn tokens(text: &str) -> Option<String> {
        text.parse::<TokenStream>().ok().map(|stream| stream.to_string())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, ..crate::seeded() })]

        #[test]
        fn minifying_keeps_every_token(
            pieces in prop::collection::vec(
                (prop::sample::select(PIECES.split(' ').collect::<Vec<_>>()), prop::sample::select(&["", " ", " ", "\n\t"][..])),
                0..12,
            ),
            lines in prop::sample::select(&[true, false][..]),
        ) {
            let text: String = ["x "].into_iter().chain(pieces.into_iter().flat_map(<[_; 2]>::from)).collect();
            if let Some(before) = tokens(&text) {
                let small = minify(Path::new("a.rs"), text.clone(), if lines { RemovedLineEnds::Keep } else { RemovedLineEnds::Drop }).unwrap();
                prop_assert_eq!(tokens(&small), Some(before), "{:?} became {:?}", text, small);
                prop_assert!(small.len() <= text.len() + 1);
            }
        }
    }

    #[test]
    fn the_lines_of_a_solution_stay_where_they_are() {
        let text = "// one\nfn main() {\n    /* three\n four */ let x = 1;\n}\n".to_owned();
        assert_eq!(
            minify(Path::new("a.rs"), text, RemovedLineEnds::Keep).unwrap(),
            "\nfn main(){\n\nlet x=1;\n}\n"
        );
    }
}
