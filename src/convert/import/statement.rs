//! A statement's HTML as Markdown.
//!
//! The page is first rewritten as plain, shallow HTML, which `htmd` then converts. That step bounds
//! the nesting, makes addresses absolute, and shields formulas from being escaped as Markdown.

use htmd::HtmlToMarkdown;
use htmd::options::{BulletListMarker, Options};
use html5ever::tokenizer::Tag;

use super::html::{Piece, SHIELD, attribute, pieces, plain_text};
use crate::base::Url;

/// Elements below this depth give only their text.
const DEEPEST: usize = 24;
/// Markdown pads every cell of a table. One that this would make so many times larger is written without a grid.
const MOST_PADDING: usize = 16;
const INLINE: [&str; 5] = ["b", "strong", "i", "em", "code"];
const KEPT: &str = "p div ul ol li blockquote h1 h2 h3 h4 h5 h6 b strong i em a code";

/// `html`, which came from `page`, as Markdown with its TeX intact.
pub(crate) fn markdown(html: &[Piece], page: &Url) -> String {
    let simple = Rewriter { page, html: String::new(), open: Vec::new(), rows: None }.rewrite(html);
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        ..Options::default()
    };
    let converter = HtmlToMarkdown::builder().options(options).build();
    let text = converter.convert(simple.as_str()).unwrap_or_else(|_| plain_text(&pieces(&simple)));
    let unshield = |c: char| match u32::from(c).checked_sub(SHIELD) {
        Some(ascii) => char::from(ascii as u8),
        None => c,
    };
    let visible = |c: &char| !c.is_control() || "\n\t".contains(*c);
    text.trim().chars().map(unshield).filter(visible).chain(['\n']).collect()
}

/// `text` with private characters for the punctuation that Markdown must not escape.
fn shielded(text: &str) -> String {
    let shield = |c: char| char::from_u32(SHIELD + u32::from(c)).filter(|_| c.is_ascii_punctuation());
    text.chars().map(|c| shield(c).unwrap_or(c)).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// The length of the formula that `text` starts with. `unclosed` holds the ends that `text` is known to lack.
fn formula_length(text: &str, unclosed: &mut Vec<&'static str>) -> Option<usize> {
    let delimiters =
        [("$$$", "$$$"), ("$$", "$$"), ("$", "$"), ("\\(", "\\)"), ("\\[", "\\]"), ("\\begin{", "\\end{")];
    let (start, end) =
        delimiters.into_iter().find(|(start, end)| text.starts_with(start) && !unclosed.contains(end))?;
    let inside = text[start.len()..].find(end);
    if inside.is_none() {
        unclosed.push(end);
    }
    Some(start.len() + inside? + end.len())
}

/// The pieces before the end of the element `name`, and those after it.
fn until<'a>(name: &str, pieces: &'a [Piece]) -> (&'a [Piece], &'a [Piece]) {
    let end = pieces.iter().position(|piece| matches!(piece, Piece::Close(closed) if closed == name));
    end.map_or((pieces, &[]), |end| (&pieces[..end], &pieces[end + 1..]))
}

/// Text with `^` and `_` for raised and lowered parts.
fn flattened(pieces: &[Piece]) -> String {
    let mut flat = String::new();
    let mut rest = pieces;
    while let Some((piece, after)) = rest.split_first() {
        rest = after;
        match piece {
            Piece::Text(text) => flat += &text.replace('\u{a0}', " "),
            Piece::Open(tag) if &*tag.name == "br" => flat.push('\n'),
            Piece::Open(tag) if matches!(&*tag.name, "sup" | "sub") => {
                let inside;
                (inside, rest) = until(&tag.name, rest);
                flat += &script(&tag.name, inside);
            }
            Piece::Close(name) if name == "div" && !flat.ends_with('\n') => flat.push('\n'),
            _ => {}
        }
    }
    flat
}

/// A `sup` or `sub` element as it is typed: `^5`, `_(i+1)`.
fn script(name: &str, inside: &[Piece]) -> String {
    let texts = inside.iter().map(|piece| match piece {
        Piece::Text(text) => text,
        Piece::Open(tag) if &*tag.name == "sup" => "^",
        Piece::Open(tag) if &*tag.name == "sub" => "_",
        _ => "",
    });
    let (text, sign) = (texts.collect::<String>(), if name == "sup" { '^' } else { '_' });
    let space = &text[text.trim_end().len()..];
    match text.trim() {
        "" => text.clone(),
        word if word.strip_prefix('-').unwrap_or(word).chars().all(char::is_alphanumeric) => {
            format!("{sign}{word}{space}")
        }
        words => format!("{sign}({words}){space}"),
    }
}

/// What a drawing says. MathJax names each glyph of a formula by its code point.
fn drawing(inside: &[Piece]) -> String {
    let glyph = |piece: &Piece| {
        let Piece::Open(tag) = piece else { return None };
        let code = attribute(tag, "xlink:href")?.rsplit('-').next()?;
        char::from_u32(u32::from_str_radix(code, 16).ok()?)
    };
    let glyphs: String = inside.iter().filter_map(glyph).collect();
    if glyphs.is_empty() { "[drawing]".to_owned() } else { glyphs }
}

struct Rewriter<'a> {
    page: &'a Url,
    html: String,
    /// Each open element's name, and the name that it was written with.
    open: Vec<(&'a str, &'a str)>,
    /// How many rows the table has had, while in one that Markdown can show.
    rows: Option<usize>,
}

impl<'a> Rewriter<'a> {
    fn rewrite(mut self, mut rest: &'a [Piece]) -> String {
        while let Some((piece, after)) = rest.split_first() {
            rest = after;
            match piece {
                Piece::Text(text) => self.text(text),
                Piece::Close(name) => self.close(name),
                Piece::Open(tag) if matches!(&*tag.name, "pre" | "sup" | "sub" | "svg") => {
                    let inside;
                    (inside, rest) = if tag.self_closing { (&[][..], rest) } else { until(&tag.name, rest) };
                    self.whole(&tag.name, inside);
                }
                Piece::Open(tag) => self.open(tag, rest),
            }
        }
        self.html
    }

    fn text(&mut self, text: &str) {
        let text = text.replace('\u{a0}', " ");
        let (mut rest, mut unclosed) = (text.as_str(), Vec::new());
        while let Some(start) = rest.find(['$', '\\']) {
            self.html += &escaped(&rest[..start]);
            rest = &rest[start..];
            let formula = formula_length(rest, &mut unclosed);
            let (taken, after) = rest.split_at(formula.unwrap_or(1));
            self.html += &if formula.is_some() { shielded(taken) } else { taken.to_owned() };
            rest = after;
        }
        self.html += &escaped(rest);
    }

    /// An element that holds only text.
    fn whole(&mut self, name: &str, inside: &[Piece]) {
        if name == "pre" {
            self.end_link();
        }
        self.html += &match name {
            "pre" => format!("<pre><code>{}</code></pre>", escaped(flattened(inside).trim_matches('\n'))),
            "svg" => shielded(&drawing(inside)),
            _ => shielded(&script(name, inside)),
        };
    }

    fn open(&mut self, tag: &'a Tag, rest: &[Piece]) {
        let name = &*tag.name;
        let address = |key| self.page.link(attribute(tag, key)?).map(|url| escaped(&url));
        let (source, link) = (address("src"), address("href"));
        match (name, source) {
            ("br", _) => self.html += "<br>",
            ("hr", _) => {
                self.end_link();
                self.html += "<hr>";
            }
            ("img", Some(source)) => {
                let alt = escaped(attribute(tag, "alt").unwrap_or_default());
                self.html += &format!("<img src=\"{source}\" alt=\"{alt}\">");
            }
            _ => {}
        }
        // These need no end tag.
        if matches!(name, "p" | "li" | "td" | "th" | "tr")
            && self
                .open
                .iter()
                .rev()
                .take_while(|(open, _)| !matches!(*open, "ul" | "ol" | "table"))
                .any(|(open, _)| *open == name)
        {
            self.close(name);
        }
        let written = match (name, self.rows) {
            _ if self.open.len() == DEEPEST => return self.html.push(' '),
            ("table", None) if is_grid(rest, self.page) => {
                self.rows = Some(0);
                name
            }
            ("tr", Some(rows)) => {
                self.rows = Some(rows + 1);
                name
            }
            // A table in Markdown has exactly one row of headings.
            ("td" | "th", Some(1)) => "th",
            ("td" | "th", Some(_)) => "td",
            ("table" | "tr" | "td" | "th" | "center" | "section" | "figure" | "dt" | "dd", _) => "div",
            ("tt" | "kbd", _) => "code",
            ("a", _) if link.is_none() => return,
            _ if KEPT.split(' ').any(|kept| kept == name) => name,
            _ => return,
        };
        if !INLINE.contains(&written) {
            self.end_link();
        }
        let link =
            link.filter(|_| written == "a").map(|link| format!(" href=\"{link}\"")).unwrap_or_default();
        self.html += &format!("<{written}{link}>");
        self.open.push((name, written));
    }

    /// Ends the link that is open, whose address would otherwise be repeated in each block that it spans.
    fn end_link(&mut self) {
        self.close("a");
    }

    fn close(&mut self, name: &str) {
        let Some(index) = self.open.iter().rposition(|(open, _)| *open == name) else { return };
        for (_, written) in self.open.drain(index..).rev() {
            self.html += &format!("</{written}>");
            if written == "table" {
                self.rows = None;
            }
        }
    }
}

/// Whether the table that `rest` continues holds no blocks of code or other tables, and is near enough to a rectangle.
fn is_grid(rest: &[Piece], page: &Url) -> bool {
    const BORDER: usize = 3;
    let (mut widths, mut rows, mut size) = (vec![0], 0usize, 0);
    let (mut column, mut width) = (0, 0);
    for piece in rest {
        let length = match piece {
            Piece::Close(name) if name == "table" => break,
            Piece::Close(_) => 0,
            Piece::Text(text) => text.len(),
            Piece::Open(tag) => match &*tag.name {
                "pre" | "table" => return false,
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
                    let addresses =
                        ["src", "href"].into_iter().filter_map(|key| page.link(attribute(tag, key)?));
                    let texts = tag.attrs.iter().map(|own| own.value.len());
                    BORDER + addresses.map(|address| address.len()).chain(texts).sum::<usize>()
                }
            },
        };
        (size, width) = (size + length, width + length);
        widths[column] = widths[column].max(width);
    }
    rows.saturating_mul(widths.iter().sum()) <= MOST_PADDING * size
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn converted(html: &str) -> String {
        markdown(&pieces(html), &Url::parse("https://example.org/problems/sum?tab=1").unwrap())
            .trim_end()
            .to_owned()
    }

    #[test]
    fn powers_indices_and_formulas_stay_readable() {
        assert_eq!(
            converted("<code>1 &lt;= a<sub>i+1</sub> &lt;= 10<sup>-4</sup></code>"),
            "`1 <= a_(i+1) <= 10^-4`"
        );
        let tex = r"Let $a_1 * b_{2} < \frac{x}{y}$ and \(c_i\) and $$\sum_i [p]$$ count";
        assert_eq!(converted(&format!("<p>{}</p>", escaped(tex))), tex);
        assert_eq!(
            converted("<script type='math/tex'>a_1<b</script><style>p{}</style><script>x</script>"),
            "$a_1<b$"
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
        assert!(converted(&format!("{}deep", "<div><ul><li><b><table><sup>".repeat(5000))).contains("deep"));
        assert!(converted(&format!("{}deep", "<blockquote><b>".repeat(20_000))).contains("deep"));
    }

    #[test]
    fn a_statement_is_never_much_larger_than_its_page() {
        let (rows, long) = ("<tr><td>b".repeat(2000), "a".repeat(20_000));
        for html in [
            format!("<table><tr>{}{rows}</table>", "<td>a".repeat(2000)),
            format!("<table><tr><td>{long}{rows}</table>"),
            format!("<table><tr><td><img src=a alt={long}>{rows}</table>"),
            format!("<p><a href={long}>{}", "<div>b</div>".repeat(2000)),
            format!("<p><a href={long}>{}", "<hr>b<pre>b</pre>".repeat(2000)),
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
