//! Markdown as HTML that can neither run nor fetch anything.

use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::base::markup::is_web_address;

/// Short rows are filled up to their table's width. Past this many cells, and one a byte, tables stay text.
const MOST_CELLS: usize = 1 << 16;

/// How many cells the tables in `markdown` could have at most.
fn possible_cells(markdown: &str) -> usize {
    let widen = |width: &mut usize, line: &str| {
        let is_blank = line.trim_matches([' ', '\t']).is_empty();
        let own = line.matches('|').count();
        *width = if is_blank { 0 } else { own.max(*width) };
        Some(*width)
    };
    markdown.lines().flat_map(|line| line.split('\r')).scan(0, widen).sum()
}

/// A statement, with its tables and formulas.
pub(crate) fn parse_markdown(markdown: &str) -> Parser<'_> {
    let mut options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    options.set(Options::ENABLE_TABLES, possible_cells(markdown) <= MOST_CELLS.max(markdown.len()));
    Parser::new_ext(markdown, options)
}

/// `embed` may give a `data:` address for a picture. Any other is only named.
pub(crate) fn markdown_as_html(markdown: &str, embed: impl FnMut(&str) -> Option<String>) -> String {
    markdown_as_html_with(markdown, embed, |_, _| None)
}

/// `own` may give the markup for an event at some place in `markdown`, and answers for its safety.
pub(crate) fn markdown_as_html_with(
    markdown: &str,
    mut embed: impl FnMut(&str) -> Option<String>,
    mut own: impl FnMut(&Event<'_>, Range<usize>) -> Option<String>,
) -> String {
    // What ends each link or image that is open.
    let mut ends = Vec::new();
    let text = |text: String| Event::Text(text.into());
    let mut disarm = |event| match event {
        Event::Html(raw) | Event::InlineHtml(raw) => Event::Text(raw),
        Event::Start(Tag::HtmlBlock | Tag::CodeBlock(_)) => {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
        }
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::CodeBlock),
        Event::InlineMath(tex) | Event::DisplayMath(tex) => Event::Code(format!("${tex}$").into()),
        // Alignment is written as a style attribute, which the page's policy forbids.
        Event::Start(Tag::Table(columns)) => Event::Start(Tag::Table(vec![Alignment::None; columns.len()])),
        Event::Start(Tag::Link { ref dest_url, .. }) if is_web_address(dest_url) => {
            ends.push(Event::End(TagEnd::Link));
            event
        }
        Event::Start(Tag::Link { link_type, dest_url, .. }) => {
            let is_bare = matches!(link_type, LinkType::Autolink | LinkType::Email);
            ends.push(text(if is_bare { String::new() } else { format!(" ({dest_url})") }));
            text(String::new())
        }
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
            if let Some(data) = embed(&dest_url) {
                ends.push(Event::End(TagEnd::Image));
                return Event::Start(Tag::Image { link_type, dest_url: data.into(), title, id });
            }
            let source = if dest_url.starts_with("data:") { "embedded" } else { &dest_url };
            ends.push(text(format!(" ({source})]")));
            text("[image: ".to_owned())
        }
        Event::End(TagEnd::Link | TagEnd::Image) => ends.pop().unwrap_or_else(|| text(String::new())),
        _ => event,
    };
    let events = parse_markdown(markdown).into_offset_iter().map(|(event, place)| match own(&event, place) {
        Some(markup) => Event::InlineHtml(markup.into()),
        None => disarm(event),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn render(markdown: &str) -> String {
        markdown_as_html(markdown, |_| None)
    }

    #[test]
    fn only_links_to_the_web_stay_links() {
        assert_eq!(
            render(
                "[a](https://x.example) [b](javascript:f()) ![c](https://x.example/i.png) $a_1 * b_2 < c$"
            ),
            "<p><a href=\"https://x.example\">a</a> b (javascript:f()) [image: c (https://x.example/i.png)] \
             <code>$a_1 * b_2 &lt; c$</code></p>\n"
        );
    }

    #[test]
    fn short_rows_do_not_make_a_page_much_larger_than_its_statement() {
        let table =
            |size: usize| format!("{}\n{}\n{}\n", "|a".repeat(size), "|-".repeat(size), "|b\n".repeat(size));
        assert_eq!(render(&table(20)).matches("<td>").count(), 400);
        for markdown in [table(3000), table(200).repeat(20)] {
            let html = render(&markdown);
            assert!(html.len() < 2 * markdown.len() && html.matches('b').count() >= 3000);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_statement_yields_other_tags_than_those_of_prose(
            markdown in r#"(<script>|<img src=x>|<!--|[<>"\n`*$ ]|!?\[a\]\((javascript:|http://|//)x"?\)|<data:x>|```x\n|\|a\|\n\|:-\|\n){0,20}"#,
        ) {
            let prose = "p pre code em strong blockquote ul li br hr table thead tbody tr th td /a";
            for tag in render(&markdown).split('<').skip(1).filter(|tag| !tag.starts_with("a href=\"http://")) {
                let name = tag.split('>').next().unwrap();
                let known = |known| name == known || name.trim_matches(['/', ' ']) == known;
                prop_assert!(prose.split(' ').any(known), "{name}");
            }
        }
    }
}
