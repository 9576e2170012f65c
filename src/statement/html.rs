//! Prose as HTML that can neither run nor fetch anything.

use pulldown_cmark::Alignment;

use super::math::{Formula, FormulaDisplay};
use super::prose::{BlockKind, Prose, TextStyle, link_note, picture_name};
use crate::base::markup::{element, escape, is_web_address};

/// `embed` may give a `data:` address for a picture. Any other is only named.
pub(super) fn markup(prose: &[Prose], embed: &mut dyn FnMut(&str) -> Option<String>) -> String {
    let mut writer = HtmlWriter { html: String::new(), embed };
    writer.write(prose);
    writer.html
}

struct HtmlWriter<'a> {
    html: String,
    embed: &'a mut dyn FnMut(&str) -> Option<String>,
}

impl HtmlWriter<'_> {
    fn write(&mut self, prose: &[Prose]) {
        // How much of the next text has been written with its formula.
        let mut written = 0;
        for (at, part) in prose.iter().enumerate() {
            match part {
                Prose::Text(text) => self.html += &escape(&text[std::mem::take(&mut written)..]),
                Prose::Break => self.html += "<br>",
                Prose::Formula(formula) => written = self.formula(formula, prose.get(at + 1)),
                Prose::Picture { address, description } => self.picture(address, description),
                Prose::Styled(style, children) => self.styled(style, children),
                Prose::Block(kind, children) => self.block(kind, children),
            }
        }
    }

    /// `start` is the element's name and its attributes.
    fn enclose(&mut self, start: &str, children: &[Prose]) {
        self.html.extend(["<", start, ">"]);
        self.write(children);
        self.html.extend(["</", start.split(' ').next().unwrap_or_default(), ">"]);
    }

    /// Chromium would end a line between a formula and its punctuation, so they are held together. Returns how many
    /// bytes of `next` that took.
    fn formula(&mut self, formula: &Formula, next: Option<&Prose>) -> usize {
        let Some(math) = &formula.math else {
            self.html += &element("code", &formula.source);
            return 0;
        };
        let is_block = formula.display == FormulaDisplay::Block;
        let mut markup = if is_block { "<math display=\"block\">" } else { "<math>" }.to_owned();
        math.write_markup(&mut markup);
        markup += "</math>";
        let text = if let Some(Prose::Text(text)) = next { text } else { "" };
        let after = text.split(|c| !",.;:)".contains(c)).next().unwrap_or_default();
        let before = self.html.len() - usize::from(self.html.ends_with('('));
        if is_block || (after.is_empty() && before == self.html.len()) {
            self.html += &markup;
            return 0;
        }
        self.html.insert_str(before, "<span class=\"whole\">");
        self.html.extend([&markup, after, "</span>"]);
        after.len()
    }

    fn picture(&mut self, address: &str, description: &str) {
        self.html += &match (self.embed)(address) {
            Some(data) => format!("<img src=\"{}\" alt=\"{}\">", escape(&data), escape(description)),
            None if is_web_address(address) => {
                element(&format!("a href=\"{}\"", escape(address)), &picture_name(address, description))
            }
            None => escape(&picture_name(address, description)),
        };
    }

    fn styled(&mut self, style: &TextStyle, children: &[Prose]) {
        let start = match style {
            TextStyle::Emphasis => "em",
            TextStyle::Strong => "strong",
            TextStyle::Code => "code",
            TextStyle::Underlined => "u",
            TextStyle::Struck => "del",
            TextStyle::Raised => "sup",
            TextStyle::Lowered => "sub",
            TextStyle::Link(address) if is_web_address(address) => &format!("a href=\"{}\"", escape(address)),
            TextStyle::Link(address) => {
                self.write(children);
                return self.html.push_str(&escape(&link_note(address, children)));
            }
        };
        self.enclose(start, children);
    }

    fn block(&mut self, kind: &BlockKind, children: &[Prose]) {
        match kind {
            BlockKind::Paragraph => self.enclose("p", children),
            BlockKind::Heading(level) => self.enclose(&format!("h{level}"), children),
            BlockKind::Quote => self.enclose("blockquote", children),
            BlockKind::Listing => {
                // A browser drops the first line end, so that must not be the listing's own.
                self.html += "<pre>\n";
                self.write(children);
                self.html += "</pre>";
            }
            BlockKind::Rule => self.html += "<hr>",
            BlockKind::List(None) => self.enclose("ul", children),
            BlockKind::List(Some(first)) => self.enclose(&format!("ol start=\"{first}\""), children),
            BlockKind::Item(label) if label.is_empty() => self.enclose("li", children),
            BlockKind::Item(label) => {
                self.html += "<li class=\"labelled\">";
                self.enclose("span", label);
                self.enclose("div", children);
                self.html += "</li>";
            }
            BlockKind::Table => self.enclose("table", children),
            BlockKind::Row => self.enclose("tr", children),
            BlockKind::Cell(layout) => {
                let mut start = if layout.is_header { "th" } else { "td" }.to_owned();
                if layout.columns > 1 {
                    start += &format!(" colspan=\"{}\"", layout.columns);
                }
                // A page's policy forbids a style attribute.
                start += match layout.alignment {
                    Alignment::Center => " class=\"center\"",
                    Alignment::Right => " class=\"right\"",
                    _ => "",
                };
                return self.enclose(&start, children);
            }
        }
        self.html.push('\n');
    }
}
