//! Makes one plain form of a statement that has been read, whatever its markup was.
//!
//! In that form a heading has a line of its own, a blank line ends a paragraph or an item, mathematics lies
//! between [`OPEN`] and [`CLOSE`], and each quoted text has shrunk to one private character.

use regex_lite::{Captures, Regex};

use super::pasted::restored;
use super::pattern;
use super::sections::heading;
use crate::statement::{BlockKind, Prose, StatementForm, TextStyle, words};

pub(super) const OPEN: char = '\u{1}';
pub(super) const CLOSE: char = '\u{2}';
/// A space that parts two formulas.
pub(super) const GAP: char = '\u{3}';
const FIRST_QUOTE: u32 = 0xf0000;
/// In bytes. What lies beyond is not read.
const LONGEST: usize = 64 << 10;
const MOST_QUOTES: usize = 0xfff0;

/// What TeX's commands stand for. Any other command is dropped from prose.
const SYMBOLS: [(&str, &str); 20] = [
    ("le leq leqq leqslant", "≤"),
    ("ge geq geqq geqslant", "≥"),
    ("lt", "<"),
    ("gt", ">"),
    ("ne neq", "≠"),
    ("times cdot ast", "*"),
    ("dots ldots cdots vdots ddots dotsc dotsb", "…"),
    ("lvert rvert vert mid", "|"),
    ("lbrace", "{"),
    ("rbrace", "}"),
    ("Rightarrow implies rightarrow Longrightarrow", "⇒"),
    ("land wedge", ","),
    ("bmod mod pmod", "%"),
    ("equiv", "="),
    ("lfloor", "("),
    ("rfloor", ")"),
    ("in", "∈"),
    ("ell", " l"),
    ("quad qquad enspace space thinspace medspace thickspace nobreakspace", "\u{3}"),
    ("left right big bigl bigr displaystyle limits rm it bf mathrm textstyle", ""),
];
const NAMED: &str = "min max gcd alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho \
    sigma tau phi varphi chi psi omega Gamma Delta Theta Lambda Phi Omega";

pub(super) struct PlainText {
    pub(super) text: String,
    quotes: Vec<String>,
    /// Whether its mathematics is marked as such.
    pub(super) has_formulas: bool,
    /// As it is on LeetCode.
    is_code_mathematics: bool,
}

fn symbol(name: &str) -> Option<&'static str> {
    SYMBOLS.iter().find(|(names, _)| names.split(' ').any(|own| own == name)).map(|&(_, meaning)| meaning)
}

/// The first group that took part in a match.
fn group<'a>(found: &Captures<'a>) -> &'a str {
    found.iter().skip(1).flatten().next().map_or("", |group| group.as_str())
}

fn has_any(prose: &[Prose], is_meant: &impl Fn(&Prose) -> bool) -> bool {
    prose.iter().any(|part| is_meant(part) || has_any(part.children(), is_meant))
}

fn is_formula(part: &Prose) -> bool {
    matches!(part, Prose::Formula(_))
}

fn is_comparison(code: &str) -> bool {
    pattern!(r"\w.*(?:[<>!=]=|[≤≥]| [<>] ).").is_match(code)
}

/// `text` without the characters that have a meaning here.
fn cleaned(text: &str) -> String {
    let is_ours = |letter: char| {
        (OPEN..=GAP).contains(&letter) || u32::from(letter) >= FIRST_QUOTE || "⟨⟩‹›\r".contains(letter)
    };
    // An accent that is a character of its own would cut its word in two.
    pattern!("\u{338} ?=|=\u{338}")
        .replace_all(&pattern!(r"^</?(span|font|center|b|i)\b[^<>]*>$").replace(text, ""), "≠")
        .replace(|letter| is_ours(letter) || ('\u{300}'..='\u{36f}').contains(&letter), "")
}

/// What a block of HTML in Markdown says. It is read as a listing, since that is how it is shown.
fn within_html(block: &Prose) -> Option<Vec<Prose>> {
    let Prose::Block(BlockKind::Listing, source) = block else { return None };
    let html = Some(words(source))
        .filter(|html| pattern!(r"^\s*</?(p|div|ul|ol|li|h[1-6]|section)\b").is_match(html))?;
    let markdown =
        pattern!(r"<(/?)([a-z]+[1-6]?)(?:\s[^<>]*)?/?>").replace_all(&html, |tag: &Captures<'_>| {
            match (&tag[1], &tag[2]) {
                (_, "sub" | "sup") => tag[0].to_owned(),
                (_, "var") => "$".to_owned(),
                ("", "h1" | "h2" | "h3" | "h4" | "h5" | "h6") => "\n\n## ".to_owned(),
                (_, "span" | "code" | "tt" | "em" | "i" | "strong" | "b" | "u" | "a" | "font") => {
                    String::new()
                }
                _ => "\n\n".to_owned(),
            }
        });
    StatementForm::Markdown.read(&pattern!(r"(?m)^[ \t]+").replace_all(&markdown, "")).ok()
}

impl PlainText {
    pub(super) fn new(prose: &[Prose]) -> Self {
        let unwrapped = Vec::from_iter(prose.iter().map(within_html));
        let blocks = || prose.chunks(1).zip(&unwrapped).map(|(own, inner)| inner.as_deref().unwrap_or(own));
        let has_formulas = blocks().any(|block| has_any(block, &is_formula));
        let compares = |part: &Prose| matches!(part, Prose::Styled(TextStyle::Code, code) if is_comparison(&words(code)));
        let is_code_mathematics = !has_formulas && has_any(prose, &compares);
        let mut plain = Self { text: String::new(), quotes: Vec::new(), has_formulas, is_code_mathematics };
        blocks().for_each(|block| plain.write(block));
        plain.text.truncate(plain.text.floor_char_boundary(LONGEST));
        plain.text = restored(&plain.text, has_formulas || plain.is_code_mathematics);
        plain.quotations();
        plain.commands();
        plain.symbols();
        plain.numbers();
        plain
    }

    fn write(&mut self, prose: &[Prose]) {
        for part in prose {
            match part {
                // Only where formulas are text can this dash be a minus.
                Prose::Text(text) if self.has_formulas => self.text += &cleaned(text).replace('–', " — "),
                Prose::Text(text) => self.text += &cleaned(text),
                Prose::Break => self.text.push('\n'),
                Prose::Formula(formula) => self.formula(&formula.tex),
                Prose::Picture { .. } => {}
                Prose::Styled(TextStyle::Code, code) if !has_any(code, &is_formula) => {
                    self.code(&words(code))
                }
                Prose::Styled(TextStyle::Raised, raised) => self.between("^{", raised, "}"),
                Prose::Styled(TextStyle::Lowered, lowered) => self.between("_{", lowered, "}"),
                // Markdown takes the signs of two products for emphasis.
                Prose::Styled(TextStyle::Emphasis, factors)
                    if self.text.ends_with(|last: char| last.is_ascii_alphanumeric())
                        && !self.has_formulas =>
                {
                    self.between("*", factors, "*");
                }
                Prose::Styled(_, children) => self.write(children),
                // A title is no sentence, and may be all that a new problem's statement has.
                Prose::Block(BlockKind::Heading(1), title) if heading(&words(title)).is_none() => {}
                // A contest's own macro, such as `\inputsection`, is named for its heading.
                Prose::Block(BlockKind::Heading(_), title) if heading(&words(title)).is_some() => {
                    self.text += &format!("\n\n{}\n\n", cleaned(&words(title)).replace('\\', ""));
                }
                Prose::Block(BlockKind::Listing, listing) => self.listing(&words(listing)),
                Prose::Block(BlockKind::Cell(_), cell) => self.between("", cell, " & "),
                Prose::Block(BlockKind::Item(label), item) => {
                    self.between("\n\n", label, " ");
                    self.write(item);
                }
                Prose::Block(_, children) => self.between("\n\n", children, "\n\n"),
            }
        }
    }

    fn between(&mut self, before: &str, prose: &[Prose], after: &str) {
        self.text += before;
        self.write(prose);
        self.text += after;
    }

    fn formula(&mut self, tex: &str) {
        self.text +=
            &format!("{OPEN}{}{CLOSE}", cleaned(tex).replace(['\n', '$'], " ").replace('~', "\u{3}"));
    }

    fn code(&mut self, code: &str) {
        let is_term = pattern!(r"^(?:[a-z]\w*(?:\[\w\]|\.length)*|[-\d^{}\[\], ]*\d[}\]]*)$").is_match(code);
        if self.is_code_mathematics && (is_term || is_comparison(code)) {
            self.formula(code);
        } else {
            let quote = self.set_aside(&cleaned(code));
            self.text += &quote;
        }
    }

    /// Each line is a paragraph of mathematics.
    fn listing(&mut self, listing: &str) {
        for line in listing.lines().filter(|line| !line.trim().is_empty()) {
            let line = line.replace("\\(", "").replace("\\)", "").replace(['$', '`'], "");
            let line = pattern!(r"\s*([_^])\s*|\\ ").replace_all(line.trim(), |found: &Captures<'_>| {
                found.get(1).map_or(" ", |mark| mark.as_str()).to_owned()
            });
            self.text += "\n\n";
            self.formula(&line.replace(' ', "~"));
            self.text += "\n\n";
        }
    }

    /// The text that `letter` stands for, if it stands for one.
    pub(super) fn quote(&self, letter: char) -> Option<&str> {
        self.quotes.get(u32::from(letter).checked_sub(FIRST_QUOTE)? as usize).map(String::as_str)
    }

    fn put(&mut self, regex: &Regex, with: &str) {
        self.text = regex.replace_all(&self.text, with).into_owned();
    }

    fn map(&mut self, regex: &Regex, with: impl FnMut(&Captures<'_>) -> String) {
        self.text = regex.replace_all(&self.text, with).into_owned();
    }

    /// The character that is to stand for a quoted text, unless that holds mathematics or has been set aside.
    fn set_aside(&mut self, quoted: &str) -> String {
        let inner = pattern!(r#"^(?:[`'‘’]+(.+?)['’]+|["“](.+)["”])$"#).captures(quoted);
        let inner = inner.as_ref().map_or(quoted, group);
        if inner.contains(|letter| [OPEN, CLOSE].contains(&letter) || u32::from(letter) >= FIRST_QUOTE)
            || self.quotes.len() > MOST_QUOTES
        {
            return format!(" {inner} ");
        }
        self.quotes.push(pattern!(r"\\([^a-zA-Z])").replace_all(inner, "$1").replace(GAP, " "));
        char::from_u32(FIRST_QUOTE + self.quotes.len() as u32 - 1).map(String::from).unwrap_or_default()
    }

    fn quotations(&mut self) {
        for regex in [
            pattern!(r"\\(?:texttt|mathtt|t)\s*\{((?:[^{}]|\\[{}])*)\}|\{\\tt\s+([^{}]*)\}"),
            pattern!(
                r#"``([^`'\n]{1,40})''|`([^`'\n]{1,20})['`]|“([^”"\n]{1,40})[”"]|‘([^’\n]{1,20})’|«([^»\n]{1,40})»|「([^」\n]{1,20})」|"([^"\n]{1,40})""#
            ),
            pattern!(r"\B['’]([^'’\s]{1,20}| )['’]\B"),
            pattern!(r"\b(a-z|A-Z)\b"),
        ] {
            let text = std::mem::take(&mut self.text);
            self.text =
                regex.replace_all(&text, |found: &Captures<'_>| self.set_aside(group(found))).into_owned();
        }
    }

    fn commands(&mut self) {
        const BRACED: &str = r"\s*\{((?:[^{}]|\{[^{}]*\})*)\}";
        self.put(
            pattern!(&format!(r"\\(?:color|textcolor|hspace|vspace|begin|end|label|ref|phantom)\*?{BRACED}")),
            " ",
        );
        self.put(pattern!(&format!(r"\\(?:SI|qty){BRACED}{BRACED}")), "$1");
        self.put(
            pattern!(r"\\lceil\s*(?:\\[dt]?frac\s*\{([^{}]*)\}\s*\{(\w+)\}|(\w+)\s*/\s*(\w+))\s*(?:\\right\s*)?\\rceil"),
            "(($1$3+$2$4-1)/$2$4)",
        );
        self.put(pattern!(r"(?:\\pm|±)\s*(\d+)"), "-$1, $1");
        self.put(pattern!(r"\\textsuperscript"), "^");
        self.put(pattern!(r"\{([^{}]*)\\over\b([^{}]*)\}"), r"\frac{$1}{$2}");
        // An argument of one character needs no braces, and the brackets of a function may lie in a pair.
        self.put(pattern!(r"(\\[dt]?frac)(?: *(\d)| +([a-zA-Z]))"), "$1{$2$3}");
        self.put(pattern!(&format!(r"(\\[dt]?frac{BRACED}) *(\w)")), "$1{$3}");
        self.put(pattern!(r"(\\min|\\max|\\gcd)\s*\{\s*(?:\\left)?(\((?:[^{}]|\{[^{}]*\})*\)|\\\{(?:[^{}]|\{[^{}]*\})*\\\})\s*\}"), "$1$2");
        self.put(pattern!(r"\\(hat|bar|tilde)\s*\{?([a-zA-Z])\b\}?"), "$2$1");
        self.put(pattern!(r"\^\s*\{?\\circ\}?|°"), "");
        for _ in 0..2 {
            self.put(pattern!(&format!(r"\\(?:text[a-z]*|math[a-z]+|operatorname|emph|mbox|underline|rm|bm|pmb|boldsymbol|ensuremath|num|numprint){BRACED}|\{{\\(?:rm|it|bf|em)[ \x03]([^{{}}]*)\}}")), "$1$2");
        }
        self.put(pattern!(r"(\\[a-zA-Z]+)\{\}"), "$1 ");
        self.put(pattern!(r"\{([a-zA-Z]+)\}\s*_"), "${1}_");
        self.put(pattern!(&format!(r"\\[dt]?frac{BRACED}{BRACED}")), "(($1)/($2))");
        self.put(pattern!(r"\\binom\s*\{(\w)\}\s*\{2\}|\{(\w) *\\choose *2\}"), "($1$2*($1$2-1)/2)");
        self.put(
            pattern!(&format!(r"(?:\\sum|[∑Σ])(?:\s*\\(?:no)?limits)?(?:\s*[_^](?:{BRACED}|\s*\w))*")),
            " Σ ",
        );
        self.put(pattern!(r"\\not\s*=|!=|≠"), "≠");
        self.put(pattern!(r"<=|[≦⩽]"), "≤");
        self.put(pattern!(r">=|[≧⩾]"), "≥");
        self.put(pattern!(r"\.\s?\.(\s?\.)*|[⋯⋮‥]|・・+|·( ?·)+"), "…");
        self.put(pattern!(r"\b(i\.(\\?[ ,\xa0\u{2009}])?e|e\.(\\?[ ,\xa0\u{2009}])?g|resp)\.,?"), "");
        let alike = |letter: char| match letter {
            '×' | '⋅' | '·' | '∗' | '˙' => '*',
            '∣' => '|',
            'ℓ' => 'l',
            '’' => '\'',
            '–' => '−',
            '、' => ',',
            '\u{ff01}'..='\u{ff5d}' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
            '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\t' => ' ',
            other => other,
        };
        self.text = self.text.replace("==", "=").chars().map(alike).collect();
    }

    fn symbols(&mut self) {
        let mut is_math = false;
        self.map(pattern!(r"[\x01\x02]|\\([a-zA-Z]+|.)"), |found| {
            match (group(found), symbol(group(found))) {
                ("", _) => {
                    is_math = found[0].starts_with(OPEN);
                    found[0].to_owned()
                }
                ("," | ";" | ":" | " ", _) => GAP.to_string(),
                ("!" | "$", _) => String::new(),
                (_, Some(meaning)) => meaning.to_owned(),
                (name, _) if NAMED.split(' ').any(|own| own == name) => format!(" {name}"),
                (mark, _) if !mark.starts_with(|first: char| first.is_ascii_alphabetic()) => mark.to_owned(),
                _ => if is_math { "¿" } else { " " }.to_owned(),
            }
        });
    }

    /// `100,000` and `100 000` are one number, but `[1,100]` is two.
    fn numbers(&mut self) {
        // Signs that change nothing in a bound.
        self.put(pattern!(r"([≤<] *)\+|([≤<] *\d+) *%|(\d) *%( *[≤<])"), "$1$2$3$4");
        // Where nothing has decimals, `30.000` is in thousands too.
        if !pattern!("real|decimal|float|precision|error|probabilit|小数|実数").is_match(&self.text) {
            self.map(pattern!(r"\b[1-9]\d{0,2}(\.000)+\b"), |found| found[0].replace('.', ""));
        }
        self.map(
            pattern!(r"(^|[^\w^.])(\d{1,3}(?:(?:,|\{,\}| *\x03 *| |')\d{3}\b|, 000\b)+)(\]?)"),
            |found| {
                let is_interval = &found[1] == "[" && &found[3] == "]";
                let digits = found[2].replace(|letter: char| !letter.is_ascii_digit() && !is_interval, "");
                format!("{}{digits}{}", &found[1], &found[3])
            },
        );
    }
}
