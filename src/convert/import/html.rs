//! HTML as a flat list of tags and text. No tree is built, so nesting costs nothing.

use std::cell::RefCell;
use std::ops::Range;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};

/// Elements whose content is not shown, and is not markup.
const RAW: [&str; 7] = ["script", "style", "noscript", "iframe", "title", "textarea", "template"];

/// The tokenizer compares each attribute with all those before it. Any further ones are read as text.
const MOST_ATTRIBUTES: usize = 256;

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

/// Where the tokenizer is within a tag.
#[derive(Clone, Copy, PartialEq)]
enum PlaceInTag {
    Name,
    Between,
    Key,
    AfterKey,
    BeforeValue,
    Bare,
    Quoted(char),
}

impl PlaceInTag {
    /// None once the tag has ended.
    fn after(self, c: char) -> Option<Self> {
        let is_space = c.is_ascii_whitespace();
        Some(match (self, c) {
            (Self::Quoted(quote), _) if c == quote => Self::Between,
            (Self::Quoted(_), _) => self,
            (_, '>') => return None,
            (Self::BeforeValue, '"' | '\'') => Self::Quoted(c),
            (Self::BeforeValue, _) if is_space => self,
            (Self::Key | Self::AfterKey, '=') => Self::BeforeValue,
            (Self::Key | Self::AfterKey, _) if is_space => Self::AfterKey,
            _ if is_space => Self::Between,
            (Self::BeforeValue | Self::Bare, _) => Self::Bare,
            (_, '/') => Self::Between,
            (Self::Name, _) => self,
            _ => Self::Key,
        })
    }

    fn starts_attribute(self, c: char) -> bool {
        self != Self::Key && self.after(c) == Some(Self::Key)
    }
}

/// `html` with each tag ended after [`MOST_ATTRIBUTES`].
///
/// Only the tokenizer knows whether a `<` starts a tag or lies in a comment, so each is followed as if it did.
fn with_short_tags(html: &str) -> String {
    let mut short = String::with_capacity(html.len());
    // For each place, the most attributes of any tag that is there now.
    let mut tags: Vec<(PlaceInTag, usize)> = Vec::new();
    for c in html.chars() {
        if tags.iter().any(|&(place, count)| count >= MOST_ATTRIBUTES && place.starts_attribute(c)) {
            short.push('>');
            tags.retain(|(place, _)| place.after('>').is_some());
        }
        let opens = c.is_ascii_alphabetic() && (short.ends_with('<') || short.ends_with("</"));
        let step = |(place, count): (PlaceInTag, usize)| {
            Some((place.after(c)?, count + usize::from(place.starts_attribute(c))))
        };
        let stepped = std::mem::take(&mut tags).into_iter().filter_map(step);
        for (place, count) in stepped.chain(opens.then_some((PlaceInTag::Name, 0))) {
            match tags.iter_mut().find(|(own, _)| *own == place) {
                Some((_, most)) => *most = count.max(*most),
                None => tags.push((place, count)),
            }
        }
        short.push(c);
    }
    short
}

/// What a page shows, without its scripts, styles and comments.
pub(crate) fn pieces(html: &str) -> Vec<Piece> {
    let queue = BufferQueue::default();
    queue.push_back(with_short_tags(html).into());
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

    fn most_attributes(html: &str) -> usize {
        let count = |piece: &Piece| if let Piece::Open(tag) = piece { tag.attrs.len() } else { 0 };
        pieces(html).iter().map(count).max().unwrap_or(0)
    }

    #[test]
    fn a_tag_ends_after_so_many_attributes_and_a_long_value_stays_whole() {
        for (before, rest) in [("", " "), ("", "/"), ("", "='>'"), ("", " = x\n"), ("<!--<a b=\"-->", " ")] {
            let attributes: String = (0..1000).map(|number| format!("a{number}{rest}")).collect();
            let html = format!("{before}<p {attributes}><pre>1</pre>");
            assert_eq!(most_attributes(&html), MOST_ATTRIBUTES, "{html:.30}");
            assert_eq!(texts(by_tag(&pieces(&html), "pre")), ["1"]);
        }
        let drawing = format!("<path d='{}'/>", "M 1/2 ".repeat(1000));
        assert_eq!(with_short_tags(&drawing), drawing);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_broken_markup_hides_a_tag_of_many_attributes(junk in "(</?p|<!--|-->|</?script>|[<>/'\"= a]){0,12}", gap in "[/'\"= \r]{1,3}") {
            let attributes: String = (0..600).map(|number| format!("a{number}{gap}")).collect();
            let html = format!("{junk}<p {attributes}>");
            prop_assert!(most_attributes(&html) <= MOST_ATTRIBUTES);
        }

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
