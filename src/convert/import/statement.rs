//! A statement's HTML as Markdown, with its formulas as `$TeX$`.
//!
//! The page is first rewritten as plain, shallow HTML, which `htmd` then converts. That step bounds
//! the nesting, makes addresses absolute, and shields formulas from being escaped as Markdown.

use dom_query::{NodeRef, Selection};
use htmd::HtmlToMarkdown;
use htmd::options::{BulletListMarker, Options};

use super::html::{UNSEEN, plain_text};
use crate::base::Url;

/// The private characters from here on are taken out of text, which frees them to stand for others.
const SHIELD: u32 = 0x10_FF00;
/// Elements below this depth give only their text.
const DEEPEST: usize = 48;
/// Markdown pads every cell of a table. One that this would make so many times larger is written without a grid.
const MOST_PADDING: usize = 16;
/// The parser repeats an unclosed link in each block that follows.
const LONGEST_ADDRESS: usize = 1024;
const INLINE: [&str; 5] = ["b", "strong", "i", "em", "code"];
const BLOCKS: &str = "p div ul ol li blockquote h1 h2 h3 h4 h5 h6 pre hr table";
/// How sites mark a formula in text: its start, its end, and what Markdown has for both.
const DELIMITERS: [(&str, &str, &str); 7] = [
    ("$$$$$$", "$$$$$$", "$$"),
    ("$$$", "$$$", "$"),
    ("$$", "$$", "$$"),
    ("$", "$", "$"),
    ("\\(", "\\)", "$"),
    ("\\[", "\\]", "$$"),
    ("\\begin{", "\\end{", ""),
];

/// `elements`, which came from `page`, as Markdown. Without a page, only absolute links are kept.
pub(crate) fn markdown(elements: &Selection<'_>, page: Option<&Url>) -> String {
    let mut rewriter = Rewriter { page, html: String::new(), rows: None };
    elements.nodes().iter().for_each(|node| rewriter.node(node, 0));
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        ..Options::default()
    };
    let converter = HtmlToMarkdown::builder().options(options).build();
    let text = converter.convert(&rewriter.html).unwrap_or_else(|_| plain_text(elements));
    let unshield = |c: char| u32::from(c).checked_sub(SHIELD).map_or(c, |ascii| char::from(ascii as u8));
    without_controls(&text.trim().chars().map(unshield).chain(['\n']).collect::<String>())
}

/// Markdown that a site wrote itself, without what would command a terminal.
pub(crate) fn without_controls(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !"\n\t".contains(c), "")
}

/// `text` with private characters for the punctuation that Markdown must not escape.
fn shielded(text: &str) -> String {
    let shield = |c: char| char::from_u32(SHIELD + u32::from(c)).filter(|_| c.is_ascii_punctuation());
    text.chars().map(|c| shield(c).unwrap_or(c)).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

fn text_in(node: &NodeRef<'_>) -> String {
    node.text().replace('\u{a0}', " ").replace(|c| u32::from(c) >= SHIELD, "")
}

fn is_among(names: &str, node: &NodeRef<'_>) -> bool {
    node.node_name().is_some_and(|own| names.split(' ').any(|name| name == &*own))
}

/// The formula that `text` starts with, and what follows it. `unclosed` holds the ends that `text` is known to lack.
fn split_formula<'a>(text: &'a str, unclosed: &mut Vec<&'static str>) -> Option<(String, &'a str)> {
    let (start, end, mark) =
        DELIMITERS.into_iter().find(|(start, end, _)| text.starts_with(start) && !unclosed.contains(end))?;
    let Some((tex, rest)) = text[start.len()..].split_once(end) else {
        unclosed.push(end);
        return None;
    };
    // An environment is its own delimiter, and two prices are no formula.
    let is_left = mark.is_empty() || start == "$" && rest.starts_with(|c: char| c.is_ascii_digit());
    Some((if is_left { format!("{start}{tex}{end}") } else { enclosed(tex, mark) }, rest))
}

/// Markdown takes no formula that has a space just inside its marks.
fn enclosed(tex: &str, mark: &str) -> String {
    match tex.trim() {
        "" => tex.to_owned(),
        cut if cut.ends_with('\\') && !cut.ends_with("\\\\") => format!("{mark}{cut} {{}}{mark}"),
        cut => format!("{mark}{cut}{mark}"),
    }
}

/// The formula that an element stands for, before or after a script has typeset it.
fn formula(node: &NodeRef<'_>, depth: usize) -> Option<String> {
    let is_marked = ["math", "tex-span", "katex", "katex-display"].iter().any(|class| node.has_class(class));
    let script = node.attr("type").filter(|kind| node.has_name("script") && kind.starts_with("math/tex"));
    if !is_marked && script.is_none() && !is_among("var math", node) {
        return None;
    }
    let source = node.descendants_it().find(|inner| inner.has_name("annotation")).unwrap_or(*node);
    let tex: String = source.children_it(false).map(|child| flattened(&child, depth + 1, true)).collect();
    let is_display = script.is_some_and(|kind| kind.contains("display"))
        || ["display", "math-display", "katex-display"].iter().any(|class| node.has_class(class));
    Some(match split_formula(tex.trim(), &mut Vec::new()) {
        Some((whole, "")) => whole,
        // Old pages put whole lines of a format in one element.
        _ if node.has_name("var") => {
            tex.split('\n').map(|line| enclosed(line, "$")).collect::<Vec<_>>().join("\n")
        }
        _ => enclosed(&tex, if is_display { "$$" } else { "$" }),
    })
}

/// Whether it is MathJax's drawing of the script that follows, which holds the source.
fn is_typeset(node: &NodeRef<'_>) -> bool {
    let mut following =
        std::iter::successors(node.next_element_sibling(), NodeRef::next_element_sibling).take(2);
    node.class().is_some_and(|class| class.starts_with("MathJax"))
        && following.any(|next| next.has_name("script"))
}

/// Text alone, with raised and lowered parts as they are typed: `^5` and `_(i+1)`, or in TeX `_{i+1}`.
fn flattened(node: &NodeRef<'_>, depth: usize, in_tex: bool) -> String {
    if node.is_text() || depth >= DEEPEST {
        return text_in(node);
    } else if !in_tex && let Some(formula) = formula(node, depth) {
        return formula;
    }
    let name = node.node_name().unwrap_or_default();
    if UNSEEN.contains(&&*name) || is_typeset(node) {
        return String::new();
    }
    let text: String = node.children_it(false).map(|child| flattened(&child, depth + 1, in_tex)).collect();
    let (sign, space) = (if &*name == "sup" { '^' } else { '_' }, &text[text.trim_end().len()..]);
    match (&*name, text.trim()) {
        ("br", _) => "\n".to_owned(),
        ("div", _) if !text.ends_with('\n') => text + "\n",
        ("sup" | "sub", "") => text,
        ("sup" | "sub", words) if in_tex && words.chars().nth(1).is_some() => {
            format!("{sign}{{{words}}}{space}")
        }
        ("sup" | "sub", word)
            if in_tex || word.trim_start_matches('-').chars().all(char::is_alphanumeric) =>
        {
            format!("{sign}{word}{space}")
        }
        ("sup" | "sub", words) => format!("{sign}({words}){space}"),
        _ => text,
    }
}

/// What a drawing says. MathJax names each glyph of a formula by its code point.
fn drawing(svg: &NodeRef<'_>) -> String {
    let glyph = |node: NodeRef<'_>| {
        char::from_u32(u32::from_str_radix(node.attr("href")?.rsplit('-').next()?, 16).ok()?)
    };
    let glyphs: String = svg.descendants_it().filter_map(glyph).filter(|&c| u32::from(c) < SHIELD).collect();
    if glyphs.is_empty() { "[drawing]".to_owned() } else { glyphs }
}

struct Rewriter<'a> {
    page: Option<&'a Url>,
    html: String,
    /// How many rows the table has had, while in one that Markdown can show.
    rows: Option<usize>,
}

impl Rewriter<'_> {
    fn node(&mut self, node: &NodeRef<'_>, depth: usize) {
        if node.is_text() || depth == DEEPEST {
            return self.text(&text_in(node));
        } else if let Some(formula) = formula(node, depth) {
            return self.html += &shielded(&formula);
        }
        let name = node.node_name().unwrap_or_default();
        self.html += &match (&*name, self.address(node, "src")) {
            _ if UNSEEN.contains(&&*name) || is_typeset(node) => return,
            ("br" | "hr", _) => format!("<{name}>"),
            ("img", Some(source)) => {
                format!("<img src=\"{source}\" alt=\"{}\">", escaped(&node.attr_or("alt", "")))
            }
            ("pre", _) => {
                format!(
                    "<pre><code>{}</code></pre>",
                    escaped(flattened(node, depth, false).trim_matches('\n'))
                )
            }
            ("sup" | "sub", _) => shielded(&flattened(node, depth, false)),
            ("svg", _) => shielded(&drawing(node)),
            _ => return self.element(node, &name, depth),
        };
    }

    fn text(&mut self, text: &str) {
        let (mut rest, mut unclosed) = (text, Vec::new());
        while let Some(start) = rest.find(['$', '\\']) {
            self.html += &escaped(&rest[..start]);
            let (formula, after) = split_formula(&rest[start..], &mut unclosed).unzip();
            self.html +=
                &formula.map_or_else(|| rest[start..=start].to_owned(), |formula| shielded(&formula));
            rest = after.unwrap_or(&rest[start + 1..]);
        }
        self.html += &escaped(rest);
    }

    fn element(&mut self, node: &NodeRef<'_>, name: &str, depth: usize) {
        // A link's address would be repeated in each block that it spans.
        let link = self
            .address(node, "href")
            .filter(|_| !node.descendants_it().any(|inner| is_among(BLOCKS, &inner)));
        let written = match (name, self.rows) {
            ("table", None) if self.is_grid(node) => {
                self.rows = Some(0);
                Some(name)
            }
            ("tr", Some(rows)) => {
                self.rows = Some(rows + 1);
                Some(name)
            }
            // A table in Markdown has exactly one row of headings.
            ("td" | "th", Some(1)) => Some("th"),
            ("td" | "th", Some(_)) => Some("td"),
            ("table" | "tr" | "td" | "th" | "center" | "section" | "figure" | "dt" | "dd", _) => Some("div"),
            // In code, Markdown would show the stars.
            ("b" | "strong" | "i" | "em", _)
                if node.ancestors_it(Some(depth.max(1))).any(|outer| is_among("code tt kbd", &outer)) =>
            {
                None
            }
            ("tt" | "kbd", _) => Some("code"),
            ("a", _) => link.as_ref().map(|_| name),
            _ => (INLINE.contains(&name) || is_among(BLOCKS, node)).then_some(name),
        };
        let link = link.filter(|_| name == "a").map(|link| format!(" href=\"{link}\"")).unwrap_or_default();
        self.html.extend(written.map(|written| format!("<{written}{link}>")));
        node.children_it(false).for_each(|child| self.node(&child, depth + 1));
        self.html.extend(written.map(|written| format!("</{written}>")));
        if written == Some("table") {
            self.rows = None;
        }
    }

    fn address(&self, node: &NodeRef<'_>, key: &str) -> Option<String> {
        let link = node.attr(key).filter(|link| link.len() <= LONGEST_ADDRESS)?;
        let url = self.page.map_or_else(|| Url::parse(&link).ok()?.link(&link), |page| page.link(&link))?;
        Some(escaped(&url))
    }

    /// Whether a table holds no blocks of code or other tables, and is near enough to a rectangle.
    fn is_grid(&self, table: &NodeRef<'_>) -> bool {
        const BORDER: usize = 3;
        let (mut widths, mut rows, mut size) = (vec![0], 0usize, 0);
        let (mut column, mut width) = (0, 0);
        for node in table.descendants_it() {
            let length = match &*node.node_name().unwrap_or_default() {
                "pre" | "table" => return false,
                "" => node.text().len(),
                "tr" => {
                    (rows, column, width) = (rows + 1, 0, 0);
                    0
                }
                "td" | "th" => {
                    (column, width) = (column + 1, 0);
                    widths.resize(widths.len().max(column + 1), 0);
                    BORDER
                }
                _ => {
                    let addresses = ["src", "href"].into_iter().filter_map(|key| self.address(&node, key));
                    BORDER
                        + node.attr_or("alt", "").len()
                        + addresses.map(|address| address.len()).sum::<usize>()
                }
            };
            (size, width) = (size + length, width + length);
            widths[column] = widths[column].max(width);
        }
        rows.saturating_mul(widths.iter().sum()) <= MOST_PADDING * size
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::convert::import::html::parse;

    fn converted(html: &str) -> String {
        let page = Url::parse("https://example.org/problems/sum?tab=1").unwrap();
        markdown(&parse(html).unwrap().select("html"), Some(&page)).trim_end().to_owned()
    }

    #[test]
    fn powers_indices_and_formulas_stay_readable() {
        assert_eq!(
            converted("<code><b>1</b> &lt;= a<sub>i+1</sub> &lt;= 10<sup>-4</sup></code>"),
            "`1 <= a_(i+1) <= 10^-4`"
        );
        let tex = r"Let $a_1 * b_{2} < \frac{x}{y}$ and $c_i$ and $$\sum_i [p]$$ count";
        assert_eq!(converted(&format!("<p>{}</p>", escaped(tex))), tex);
        assert_eq!(
            converted("<p><script type='math/tex'>a_1<b</script><style>p{}</style><script>x</script>"),
            "$a_1<b$"
        );
    }

    #[test]
    fn every_way_of_marking_a_formula_gives_dollars() {
        for html in [
            "$$$a_{12} &lt; n$$$",
            r"\( a_{12} &lt; n \)",
            "<var>a_{12} &lt; n</var>",
            "<span class='tex-span'><i>a</i><sub>12</sub> &lt; <i>n</i></span>",
            r"<span class='math inline'>\(a_{12} &lt; n\)</span>",
            "<var><span class='katex'><math><mi>a</mi><annotation>a_{12} &lt; n</annotation></math>a12</span></var>",
            "<span class='MathJax_Preview'>a</span><span class='MathJax'>a</span><script type='math/tex'>a_{12} < n</script>",
        ] {
            assert_eq!(converted(&format!("<p>Let {html}.</p>")), "Let $a_{12} < n$.", "{html}");
        }
        assert_eq!(converted("$$$$$$x$$$$$$ costs $5 or $6"), "$$x$$ costs $5 or $6");
        assert_eq!(
            converted(
                r"<pre><var>N</var>
<var>A_1</var> <var>\ldots</var></pre>"
            ),
            "```\n$N$\n$A_1$ $\\ldots$\n```"
        );
    }

    #[test]
    fn examples_keep_their_lines_even_in_a_table() {
        let html = "<table><tr><th>In</th></tr><tr><td><pre>\n<b>a:</b> [1]\n  2*3\n</pre></td></tr></table>";
        assert_eq!(converted(html), "In\n\n```\na: [1]\n  2*3\n```");
    }

    #[test]
    fn lists_and_emphasis_are_kept_and_text_does_not_become_markup() {
        let html =
            "<p><strong>Limits:</strong></p>\n<ul>\n\t<li>n<sup>2</sup></li>\n\t<li>&lt;b&gt;</li>\n</ul>";
        assert_eq!(converted(html), "**Limits:**\n\n- n^2\n- \\<b>");
    }

    #[test]
    fn a_table_without_headings_is_still_a_table() {
        let text = converted("<table><tr><td>a<td>b<tr><td>1<td>2</table>").replace(' ', "");
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!((lines[0], lines[2]), ("|a|b|", "|1|2|"), "{text}");
    }

    #[test]
    fn addresses_become_absolute_and_only_lead_to_the_web() {
        assert_eq!(
            converted("<img src='a.png' alt=A><img src='/b.png'><a href='javascript:x()'>c</a>"),
            "![A](https://example.org/problems/a.png)![](https://example.org/b.png)c"
        );
    }

    #[test]
    fn deep_nesting_keeps_the_text() {
        assert!(converted(&format!("{}deep", "<div><ul><li><b><var><sup>".repeat(50))).contains("deep"));
        assert!(converted(&format!("{}deep", "<blockquote><b>".repeat(100))).contains("deep"));
    }

    #[test]
    fn a_statement_is_never_much_larger_than_its_page() {
        let (rows, long) = ("<tr><td>b".repeat(2000), "a".repeat(20_000));
        for html in [
            format!("<table><tr>{}{rows}</table>", "<td>a".repeat(2000)),
            format!("<table><tr><td>{long}{rows}</table>"),
            format!("<table><tr><td><img src=a alt={long}>{rows}</table>"),
            format!("<p><a href={long}>{}", "<div>b</div>".repeat(2000)),
            format!("<a href={long}>{}", "<hr>b<pre>b</pre>".repeat(2000)),
        ] {
            let text = converted(&html);
            assert!(text.len() < 4 * html.len() && text.matches('b').count() >= 2000, "{html:.40}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_page_gives_text_without_control_characters(
            html in r"(</?(p|pre|sup|svg|table|tr|td|li|code|a href=x)>|[$\\(\[é\x1b&;#]|&#27;){0,30}",
        ) {
            prop_assert!(!converted(&html).contains(|c: char| c == '\x1b' || u32::from(c) >= SHIELD));
        }
    }
}
