//! HTML as a flat list of tags and text. No tree is built, so nesting costs nothing.

use std::cell::RefCell;
use std::ops::Range;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};

/// Elements whose content is not shown, and is not markup.
const RAW: [&str; 7] = ["script", "style", "noscript", "iframe", "title", "textarea", "template"];

/// The private characters from here on are taken out of text, which frees them to stand for others.
pub(super) const SHIELD: u32 = 0x10_FF00;

pub(crate) enum Piece {
    Open(Tag),
    Close(String),
    /// With its entities decoded.
    Text(String),
}

pub(super) fn attribute<'a>(tag: &'a Tag, name: &str) -> Option<&'a str> {
    tag.attrs.iter().find(|attribute| &*attribute.name.local == name).map(|attribute| &*attribute.value)
}

#[derive(Default)]
struct Collector {
    pieces: RefCell<Vec<Piece>>,
    /// The raw element that is open, and its text.
    raw: RefCell<Option<(Tag, String)>>,
}

impl Collector {
    fn text(&self, text: &str) {
        let mut pieces = self.pieces.borrow_mut();
        match (self.raw.borrow_mut().as_mut(), pieces.last_mut()) {
            (Some((_, last)), _) | (None, Some(Piece::Text(last))) => last.push_str(text),
            (None, _) => pieces.push(Piece::Text(text.to_owned())),
        }
    }
}

impl TokenSink for Collector {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        match token {
            Token::CharacterTokens(text) => self.text(&text.replace(|c| u32::from(c) >= SHIELD, "")),
            Token::TagToken(tag) if tag.kind == TagKind::EndTag => match self.raw.take() {
                // MathJax keeps a formula's source in a script.
                Some((raw, tex)) => match attribute(&raw, "type") {
                    Some("math/tex") => self.text(&format!("${tex}$")),
                    Some("math/tex; mode=display") => self.text(&format!("$${tex}$$")),
                    _ => {}
                },
                None => self.pieces.borrow_mut().push(Piece::Close(tag.name.to_string())),
            },
            Token::TagToken(tag) if RAW.contains(&&*tag.name) && !tag.self_closing => {
                self.raw.replace(Some((tag, String::new())));
                return TokenSinkResult::RawData(RawKind::Rawtext);
            }
            Token::TagToken(tag) => self.pieces.borrow_mut().push(Piece::Open(tag)),
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

/// What a page shows, without its scripts, styles and comments.
pub(crate) fn pieces(html: &str) -> Vec<Piece> {
    let queue = BufferQueue::default();
    queue.push_back(html.into());
    let tokenizer = Tokenizer::new(Collector::default(), Default::default());
    let _ = tokenizer.feed(&queue);
    tokenizer.end();
    tokenizer.sink.pieces.take()
}

/// Where the inside of each outermost element lies whose opening tag `is_wanted`.
fn inside(html: &[Piece], is_wanted: impl Fn(&Tag) -> bool) -> Vec<Range<usize>> {
    let (mut found, mut name, mut start, mut depth) = (Vec::new(), "", 0, 0);
    for (index, piece) in html.iter().enumerate() {
        match piece {
            Piece::Open(tag) if depth == 0 && is_wanted(tag) => {
                (name, start, depth) = (&tag.name, index + 1, 1)
            }
            Piece::Open(tag) if depth > 0 && &*tag.name == name => depth += 1,
            Piece::Close(closed) if depth > 0 && closed == name => {
                depth -= 1;
                found.extend((depth == 0).then_some(start..index));
            }
            _ => {}
        }
    }
    found
}

pub(crate) fn by_tag<'a>(html: &'a [Piece], name: &str) -> Vec<&'a [Piece]> {
    inside(html, |tag| &*tag.name == name).into_iter().map(|range| &html[range]).collect()
}

/// Whether `tag` has `word` as a class, or as the value of any other attribute.
pub(crate) fn has_mark(tag: &Tag, word: &str) -> bool {
    tag.attrs.iter().any(|own| own.value.split_whitespace().any(|own| own == word))
}

pub(crate) fn by_mark<'a>(html: &'a [Piece], word: &str) -> Vec<&'a [Piece]> {
    inside(html, |tag| has_mark(tag, word)).into_iter().map(|range| &html[range]).collect()
}

/// `html` with words around the content of each element marked `word`, for what only a style sheet would show.
pub(crate) fn enclosed(html: Vec<Piece>, word: &str, before: &str, after: &str) -> Vec<Piece> {
    let ranges = inside(&html, |tag| has_mark(tag, word));
    let mut words = ranges.iter().flat_map(|range| [(range.start, before), (range.end, after)]).peekable();
    let mut all = Vec::new();
    for (index, piece) in html.into_iter().enumerate() {
        while let Some((_, text)) = words.next_if(|&(at, _)| at == index) {
            all.push(Piece::Text(text.to_owned()));
        }
        all.push(piece);
    }
    all
}

/// The text of an HTML fragment, untrimmed. Line breaks and the ends of blocks become line ends.
pub(crate) fn plain_text(html: &[Piece]) -> String {
    let mut plain = String::new();
    for piece in html {
        match piece {
            Piece::Text(text) => plain += &text.replace('\u{a0}', " "),
            Piece::Open(tag) if &*tag.name == "br" => plain.push('\n'),
            Piece::Close(name)
                if matches!(name.as_str(), "p" | "div" | "li" | "tr" | "pre" | "h1" | "h2" | "h3" | "h4")
                    && !plain.ends_with('\n') =>
            {
                plain.push('\n');
            }
            _ => {}
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn plain_text_has_no_tags_entities_or_scripts() {
        let html = "<p><b>Output:</b>&nbsp;[&quot;a&lt;b&quot;]</p><script>1<2</script>x<br>y<!-- z -->";
        assert_eq!(plain_text(&pieces(html)), "Output: [\"a<b\"]\nx\ny");
    }

    fn texts(elements: Vec<&[Piece]>) -> Vec<String> {
        elements.into_iter().map(plain_text).collect()
    }

    #[test]
    fn an_element_ends_at_its_own_closing_tag() {
        let html = "<div class='a-b'>0</div><!--<p class='a'>0</p>--><DIV class=\n\"x a\">1 < 2<div>3</div></div>\
            <p data-type=a>4</p><b class='a'>";
        assert_eq!(texts(by_mark(&pieces(html), "a")), ["1 < 23\n", "4"]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_element_is_found_after_any_broken_markup(junk in "(</?p>|< |[>/'\" é]){0,12}", text in "[a-zé ]{0,5}") {
            let html = pieces(&format!("{junk}<pre>{text}</pre>{junk}"));
            prop_assert_eq!(texts(by_tag(&html, "pre")), [text]);
        }

        #[test]
        fn escaped_text_comes_back_from_any_inline_markup(text in "[ -~é\n]{0,20}", tags in "(</?(b|i|span)( a='>')?>|<!--<p>-->){0,4}") {
            let escaped = text.replace('&', "&amp;").replace('<', "&lt;");
            prop_assert_eq!(plain_text(&pieces(&format!("{tags}{escaped}{tags}"))), text);
        }
    }
}
