//! Reading a web page within limits, and taking text from it.

use std::cell::Cell;
use std::time::{Duration, Instant};

use dom_query::{Document, NodeId, NodeRef, Selection};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::Tracer;

use crate::base::{Error, Result};

/// The parser looks through all open elements at each tag.
const MOST_OPEN: usize = 512;
/// It also repeats unclosed formatting in each paragraph, so a small page can have very many.
const MOST_NODES: usize = 1_000_000;
/// And it compares each attribute of a tag with all before it, which shows only as time.
const LONGEST_READING: Duration = Duration::from_secs(5);
/// The limits are looked at after so many bytes.
const STEP: usize = 1024;

/// Elements whose content is not shown.
pub(super) const UNSEEN: [&str; 10] =
    ["script", "style", "noscript", "iframe", "title", "textarea", "template", "button", "select", "head"];
const BLOCKS: [&str; 9] = ["p", "div", "li", "tr", "pre", "h1", "h2", "h3", "h4"];

#[derive(Default)]
struct OpenElements(Cell<usize>);

impl Tracer for OpenElements {
    type Handle = NodeId;

    fn trace_handle(&self, _node: &NodeId) {
        self.0.update(|count| count + 1);
    }
}

/// A page or a part of one, as a browser would read it.
pub(crate) fn parse(html: &str) -> Result<Document> {
    let mut parser = html5ever::parse_document(Document::default(), Default::default());
    let (mut rest, started) = (html, Instant::now());
    while !rest.is_empty() {
        let step;
        (step, rest) = rest.split_at(rest.floor_char_boundary(STEP));
        parser.process(step.into());
        let (builder, open) = (&parser.tokenizer.sink, OpenElements::default());
        builder.trace_handles(&open);
        let fault = if open.0.get() > MOST_OPEN {
            format!("has more than {MOST_OPEN} elements inside one another")
        } else if builder.sink.tree.len() > MOST_NODES {
            format!("has more than {MOST_NODES} parts")
        } else if started.elapsed() > LONGEST_READING {
            "takes too long to read".to_owned()
        } else {
            continue;
        };
        return Err(Error::new(
            format!("the page {fault}"),
            "copy the text of the problem from your browser",
        ));
    }
    Ok(parser.finish())
}

/// The text of `elements`, untrimmed. Line breaks and the ends of blocks become line ends.
pub(crate) fn plain_text(elements: &Selection<'_>) -> String {
    let mut plain = String::new();
    // Each node, and whether it is being left.
    let mut waiting: Vec<(NodeRef<'_>, bool)> =
        elements.nodes().iter().rev().map(|&node| (node, false)).collect();
    while let Some((node, is_left)) = waiting.pop() {
        let name = node.node_name().unwrap_or_default();
        if is_left {
            plain.extend((BLOCKS.contains(&&*name) && !plain.ends_with('\n')).then_some('\n'));
        } else if node.is_text() {
            plain += &node.text().replace('\u{a0}', " ");
        } else if &*name == "br" {
            plain.push('\n');
        } else if !UNSEEN.contains(&&*name) {
            waiting.push((node, true));
            waiting.extend(node.children_it(true).map(|child| (child, false)));
        }
    }
    plain
}

/// The text of a piece of HTML.
pub(crate) fn text_of(html: &str) -> Result<String> {
    Ok(plain_text(&parse(html)?.select("body")))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn plain_text_has_no_tags_entities_or_scripts() {
        let html = "<p><b>Output:</b>&nbsp;[&quot;a&lt;b&quot;]</p><script>1<2</script>x<br>y<!-- z -->";
        assert_eq!(text_of(html).unwrap(), "Output: [\"a<b\"]\nx\ny");
    }

    #[test]
    fn a_page_that_nests_too_deeply_is_refused() {
        for tags in ["<div><ul><li><b><table><td>", "<blockquote><b>", "<span>"] {
            let error = parse(&tags.repeat(20_000)).err().unwrap();
            assert!(error.to_string().contains("inside one another"), "{tags}: {error}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn escaped_text_comes_back_from_any_inline_markup(
            text in "[ -~é\n]{0,20}", tags in "(</?(b|i|span)( a='>')?>|<!--<p>-->){0,4}", before in 990..1030usize,
        ) {
            let (escaped, before) = (text.replace('&', "&amp;").replace('<', "&lt;"), "x".repeat(before));
            prop_assert_eq!(text_of(&format!("{before}{tags}{escaped}{tags}")).unwrap(), before + &text);
        }
    }
}
