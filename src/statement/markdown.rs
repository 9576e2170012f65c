//! A statement in Markdown, with its formulas and the few tags that Markdown has no way to write.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::disarm::markdown_as_html_with;
use super::formula::{self, FormulaDisplay};
use crate::base::markup::escape;

pub(super) fn markup(markdown: &str) -> String {
    // A `<br>` on a line of its own starts a block of HTML, which is then no listing.
    let mut is_in_breaks = false;
    let own = |event: &Event<'_>, place: Range<usize>| {
        let (source, after) = (&markdown[place.clone()], &markdown[place.end..]);
        match event {
            // In `$5-$6`, the second sign starts a price and ends no formula.
            Event::InlineMath(_) if after.starts_with(|next: char| next.is_ascii_digit()) => {
                Some(escape(source))
            }
            Event::InlineMath(tex) => Some(formula::markup(tex, FormulaDisplay::Inline, source)),
            Event::DisplayMath(tex) => Some(formula::markup(tex, FormulaDisplay::Display, source)),
            Event::InlineHtml(html) => harmless(html).map(str::to_owned),
            Event::Start(Tag::HtmlBlock) => {
                is_in_breaks = source.lines().next().and_then(harmless) == Some("<br>");
                is_in_breaks.then(String::new)
            }
            Event::Html(line) if is_in_breaks => {
                harmless(line).filter(|&tag| tag == "<br>").map(str::to_owned)
            }
            Event::End(TagEnd::HtmlBlock) => is_in_breaks.then(String::new),
            _ => None,
        }
    };
    markdown_as_html_with(markdown, |_| None, own)
}

/// The tag that `html` is, if it may work. One with attributes may not.
fn harmless(html: &str) -> Option<&'static str> {
    let tag = html.split_whitespace().collect::<String>().to_ascii_lowercase().replace("<br/>", "<br>");
    ["<br>", "<sup>", "</sup>", "<sub>", "</sub>"].into_iter().find(|known| *known == tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_stay_text() {
        for prose in ["$5 and $6", "$5-$6", "US$5, US$6 or $ 7", "$5/$10/$20"] {
            assert_eq!(markup(prose), format!("<p>{prose}</p>\n"));
        }
        assert!(
            markup("$5 for the $5$th")
                .starts_with("<p>$5 for the <math display=\"inline\"><mn>5</mn></math>th")
        );
    }

    #[test]
    fn only_scripts_and_breaks_work_as_tags() {
        assert_eq!(
            markup("10<SUP>9</sup><br />a<sub>i</sub> <sup onclick=f()> <b> `<br>`"),
            "<p>10<sup>9</sup><br>a<sub>i</sub> &lt;sup onclick=f()&gt; &lt;b&gt; <code>&lt;br&gt;</code></p>\n"
        );
        assert_eq!(
            markup("<br>\n<b>\n\n<div>\n<br>"),
            "<br>&lt;b&gt;\n<pre><code>&lt;div&gt;\n&lt;br&gt;</code></pre>\n"
        );
    }
}
