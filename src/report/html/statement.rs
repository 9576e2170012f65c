//! A statement as markup that can neither run nor fetch anything.

use std::path::Path;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::escape;
use crate::base::{Error, IoContext, Result, Size, read_text};
use crate::model::Problem;

const LARGEST: Size = Size::mib(1);

/// The problem's statement, or why it cannot be shown.
pub(super) fn of(problem: &Problem) -> Option<String> {
    let (folder, root) = (&problem.folder, &problem.project.root);
    let path = problem.about.statement.as_ref()?;
    Some(match read(path, [folder, root]) {
        Ok(text) if path.extension().is_some_and(|kind| kind == "tex") => {
            format!("<pre>{}</pre>", escape(&text))
        }
        Ok(text) => render(&text),
        Err(error) => format!("<p>{}</p>", escape(&error.relative_to(root).to_string())),
    })
}

/// Reports get published, so a link must not draw in a file from outside `homes`.
fn read(path: &Path, homes: [&Path; 2]) -> Result<String> {
    let real = path.canonicalize().on("read", path)?;
    if !homes.iter().any(|home| home.canonicalize().is_ok_and(|home| real.starts_with(home))) {
        let cause = "it links to a file outside the workspace";
        return Err(Error::at(path, cause, "copy the file in to show it"));
    }
    read_text(path, LARGEST)
}

pub(super) fn is_web_address(url: &str) -> bool {
    url.split_once("://")
        .is_some_and(|(scheme, _)| ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web)))
}

fn render(markdown: &str) -> String {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    // What ends each link or image that is open.
    let mut ends = Vec::new();
    let text = |text: String| Event::Text(text.into());
    let events = Parser::new_ext(markdown, options).map(|event| match event {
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
        Event::Start(Tag::Image { dest_url, .. }) => {
            let source = if dest_url.starts_with("data:") { "embedded" } else { &dest_url };
            ends.push(text(format!(" ({source})]")));
            text("[image: ".to_owned())
        }
        Event::End(TagEnd::Link | TagEnd::Image) => ends.pop().unwrap_or_else(|| text(String::new())),
        _ => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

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
