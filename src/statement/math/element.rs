//! A formula in MathML Core, which is the part of MathML that every browser draws.
//!
//! KaTeX writes the older MathML. What Core lacks of that becomes classes for `prose.css`, and only known
//! elements and attributes are kept.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use crate::base::markup::escape;

/// How deep elements may lie, since a browser recurses.
const DEEPEST_ELEMENT: usize = 64;
const TOKENS: [&str; 4] = ["mi", "mn", "mo", "mtext"];
const CONTAINERS: &str = "mspace mrow mfrac msqrt mroot msub msup msubsup munder mover munderover mtable mtr mtd mphantom mpadded mstyle";
const ATTRIBUTES: &str = "displaystyle scriptlevel stretchy fence accent accentunder minsize maxsize linethickness \
                          linebreak lspace rspace width height depth mathcolor";
/// It follows the name of a function, and draws nothing.
const APPLICATION: &str = "\u{2061}";
const THIN: &str = "0.17em";
const THICK: &str = "0.28em";

#[derive(Debug, Default)]
pub(in crate::statement) struct MathElement {
    pub name: &'static str,
    attributes: BTreeMap<&'static str, String>,
    /// Only a token has text, and it has no children.
    pub text: String,
    pub children: Vec<MathElement>,
}

impl MathElement {
    /// The formula in KaTeX's output. Any element that is not known fails it.
    pub(super) fn read(xml: &str) -> Option<Self> {
        let document = Document::parse(xml).ok()?;
        let root =
            document.descendants().find(|node| node.has_tag_name("semantics"))?.first_element_child()?;
        Self::convert(root, 0)
    }

    fn new(name: &'static str, children: Vec<Self>) -> Self {
        Self { name, children, ..Self::default() }
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    fn set(&mut self, name: &'static str, value: &str) {
        self.attributes.insert(name, value.to_owned());
    }

    fn add_class(&mut self, class: &str) {
        let classes = self.attributes.entry("class").or_default();
        classes.extend([if classes.is_empty() { "" } else { " " }, class]);
    }

    /// The token that decides how this is spaced: `∑` for a sum with its limits.
    pub(super) fn core(&self) -> &Self {
        match &self.children[..] {
            [first, rest @ ..] if self.passes_spacing(rest.is_empty()) => first.core(),
            _ => self,
        }
    }

    fn core_mut(&mut self) -> &mut Self {
        let passes = !self.children.is_empty() && self.passes_spacing(self.children.len() == 1);
        if passes { self.children[0].core_mut() } else { self }
    }

    fn passes_spacing(&self, has_one_child: bool) -> bool {
        match self.name {
            "mrow" | "mstyle" => has_one_child,
            name => ["msub", "msup", "msubsup", "munder", "mover", "munderover"].contains(&name),
        }
    }

    /// Whether an operator that follows this has something to its left.
    pub(super) fn ends_operand(&self) -> bool {
        let core = self.core();
        core.name != "mo" || core.text.ends_with([')', ']', '}', '⌋', '⌉', '⟩', '∣', '∥', '!', '′', '…', '⋯'])
    }

    /// Whether it starts with a bracket, as the argument in `f(x)` does.
    pub(super) fn starts_bracketed(&self) -> bool {
        self.text.starts_with(['(', '[', '{']) || self.children.first().is_some_and(Self::starts_bracketed)
    }

    fn convert(node: Node<'_, '_>, depth: usize) -> Option<Self> {
        let tag = node.tag_name().name();
        let known = TOKENS.into_iter().chain(CONTAINERS.split(' ')).find(|known| *known == tag);
        let name = known.or((tag == "menclose").then_some("mrow")).filter(|_| depth < DEEPEST_ELEMENT)?;
        let children = node.children().filter(Node::is_element).map(|child| Self::convert(child, depth + 1));
        let mut element = Self::new(name, children.collect::<Option<_>>()?);
        for name in ATTRIBUTES.split_whitespace() {
            // These two would vanish in one of the themes.
            if let Some(value) = node.attribute(name).filter(|value| !["black", "white"].contains(value)) {
                element.set(name, value);
            }
        }
        node.attribute("notation").into_iter().for_each(|notation| element.add_class(notation));
        match name {
            _ if TOKENS.contains(&name) => element.fill_token(node),
            "mtable" => element.mark_cells(node),
            "mover" | "munder" => element.mend_accent(),
            "mrow" | "mstyle" | "mtd" | "msqrt" | "mpadded" => element.space_row(),
            _ => {}
        }
        Some(element)
    }

    fn fill_token(&mut self, node: Node<'_, '_>) {
        // KaTeX also puts elements in a token. They are a word such as `mod`, or else a row.
        if !node.descendants().all(|part| {
            part.is_text() || part.has_tag_name("mrow") || TOKENS.contains(&part.tag_name().name())
        }) {
            self.name = "mrow";
            return;
        }
        self.children.clear();
        self.text = node.descendants().filter(Node::is_text).filter_map(|part| part.text()).collect();
        // This marks a space as a negative one.
        if self.text.ends_with('\u{2063}') {
            self.text.clear();
        }
        let Some(variant) = node.attribute("mathvariant") else { return };
        self.text = self.text.chars().map(|letter| lettered(variant, letter).unwrap_or(letter)).collect();
        if self.name == "mi" && !variant.contains("italic") {
            self.set("mathvariant", "normal");
        }
        if ["bold", "italic", "bold-italic", "monospace", "sans-serif"].contains(&variant) {
            self.add_class(variant);
        }
    }

    /// Chromium does not stretch a line over its base, and draws a combining arrow beside it.
    fn mend_accent(&mut self) {
        let is_accent = self.attribute("accent").or(self.attribute("accentunder")).is_some();
        let Some(mark) = self.children.get_mut(1).filter(|_| is_accent) else { return };
        if mark.text == "\u{20D7}" {
            mark.text = "→".to_owned();
            mark.set("stretchy", "false");
            mark.add_class("vector");
        } else if ["‾", "ˉ"].contains(&&*mark.text) {
            let class = if self.name == "mover" { "overline" } else { "underline" };
            self.children.truncate(1);
            *self = Self::new("mrow", std::mem::take(&mut self.children));
            self.add_class(class);
        }
    }

    fn mark_cells(&mut self, table: Node<'_, '_>) {
        let list = |name| table.attribute(name).unwrap_or_default().split(' ').collect::<Vec<_>>();
        let (alignments, column_lines, row_lines) =
            (list("columnalign"), list("columnlines"), list("rowlines"));
        let has_line = |lines: &[&str], at: usize| matches!(lines.get(at), Some(&("solid" | "dashed")));
        if table.attribute("columnspacing") == Some("0em") {
            self.add_class("tight");
        }
        for (row, cells) in self.children.iter_mut().enumerate() {
            for (column, cell) in cells.children.iter_mut().enumerate() {
                let alignment = alignments.get(column).filter(|side| ["left", "right"].contains(side));
                let beside = has_line(&column_lines, column).then_some(&"line-right");
                let below = has_line(&row_lines, row).then_some(&"line-below");
                [alignment, beside, below].into_iter().flatten().for_each(|class| cell.add_class(class));
            }
        }
    }

    /// Browsers would run `n \log n` together, space the sign in `= -1` as a difference, and ignore `\\`.
    fn space_row(&mut self) {
        let (mut lines, mut line) = (Vec::new(), Vec::<Self>::new());
        for child in std::mem::take(&mut self.children) {
            if child.text == APPLICATION {
                line.last_mut().into_iter().for_each(|function| function.core_mut().make_function());
            } else if child.attribute("linebreak") == Some("newline") {
                lines.push(std::mem::take(&mut line));
            } else if let Some(first) = line.last_mut().filter(|first| first.joins(&child)) {
                first.text += &child.text;
                first.set("lspace", THICK);
                first.set("rspace", THICK);
            } else {
                line.push(child);
            }
        }
        lines.push(line);
        for line in &mut lines {
            for at in 0..line.len() {
                let follows_operand =
                    line[..at].iter().rfind(|part| !part.is_space()).is_some_and(Self::ends_operand);
                let is_applied = line.get(at + 1).is_some_and(Self::starts_bracketed);
                let is_alone = line.len() == 1;
                let core = line[at].core_mut();
                if core.attribute("class") == Some("function") {
                    core.set("lspace", if follows_operand { THIN } else { "0" });
                    core.set("rspace", if is_applied { "0" } else { THIN });
                } else if !follows_operand
                    && !is_alone
                    && core.name == "mo"
                    && ["−", "+", "±"].contains(&&*core.text)
                {
                    core.set("form", "prefix");
                }
            }
        }
        self.children = if lines.len() == 1 {
            lines.remove(0)
        } else {
            let rows = lines.into_iter().map(|line| Self::new("mtr", vec![Self::new("mtd", line)]));
            vec![Self::new("mtable", rows.collect())]
        };
    }

    /// Whether this and `next` are one operator, such as `:=`.
    fn joins(&self, next: &Self) -> bool {
        let joined = [self, next].map(|part| if part.name == "mo" { &*part.text } else { "" });
        matches!(joined, [":" | "+" | "=" | "<" | ">", "="] | ["<", "<"] | [">", ">"])
    }

    pub(super) fn is_space(&self) -> bool {
        self.name == "mspace" || (self.name == "mtext" && self.text.trim().is_empty())
    }

    fn make_function(&mut self) {
        if TOKENS.contains(&self.name) {
            self.name = "mo";
            self.attributes = BTreeMap::from([("class", "function".to_owned())]);
        }
    }

    pub(in crate::statement) fn write_markup(&self, markup: &mut String) {
        markup.extend(["<", self.name]);
        for (name, value) in &self.attributes {
            markup.extend([" ", name, "=\"", &escape(value), "\""]);
        }
        markup.extend([">", &escape(&self.text)]);
        self.children.iter().for_each(|child| child.write_markup(markup));
        markup.extend(["</", self.name, ">"]);
    }
}

/// The character that Unicode has for `letter` in an alphabet such as that of `\mathbb`.
fn lettered(variant: &str, letter: char) -> Option<char> {
    // Where the alphabet starts, and the letters that Unicode had earlier and elsewhere.
    let (start, early, drawn) = match variant {
        "double-struck" => (0x1D538, "CHNPQRZ", "ℂℍℕℙℚℝℤ"),
        "script" => (0x1D49C, "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"),
        "fraktur" => (0x1D504, "CHIRZ", "ℭℌℑℜℨ"),
        _ => return None,
    };
    let place = ('A'..='Z').chain('a'..='z').position(|known| known == letter)?;
    early.find(letter).map_or(char::from_u32(start + place as u32), |at| drawn.chars().nth(at))
}
