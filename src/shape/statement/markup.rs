//! Makes one plain form of TeX, Markdown, HTML and pasted text.
//!
//! In that form a heading has a line of its own, a blank line ends a paragraph or an item, mathematics lies
//! between [`OPEN`] and [`CLOSE`], and each quoted text has shrunk to one private character.

use regex_lite::{Captures, Regex};

use super::pattern;

pub(super) const OPEN: char = '\u{1}';
pub(super) const CLOSE: char = '\u{2}';
/// A space that parts two formulas.
pub(super) const GAP: char = '\u{3}';
const FIRST_QUOTE: u32 = 0xf0000;
/// In bytes, once the tags are gone. What lies beyond is not read.
const LONGEST: usize = 64 << 10;
const MOST_QUOTES: usize = 0xfff0;

/// What TeX's commands and HTML's entities stand for. Any other command is dropped from prose.
const SYMBOLS: [(&str, &str); 25] = [
    ("le leq leqq leqslant", "≤"),
    ("ge geq geqq geqslant", "≥"),
    ("lt", "<"),
    ("gt", ">"),
    ("ne neq", "≠"),
    ("times cdot ast sdot middot", "*"),
    ("dots ldots cdots vdots ddots dotsc dotsb hellip", "…"),
    ("lvert rvert vert mid", "|"),
    ("lbrace", "{"),
    ("rbrace", "}"),
    ("Rightarrow implies rightarrow Longrightarrow", "⇒"),
    ("land wedge", ","),
    ("lfloor", "("),
    ("rfloor", ")"),
    ("in isin", "∈"),
    ("ell", " l"),
    ("minus", "−"),
    ("mdash ndash", " — "),
    ("amp", "&"),
    ("quot", "\""),
    ("apos", "'"),
    ("item par", "\n\n"),
    ("quad qquad enspace space", "\u{3}"),
    ("nbsp thinsp", " "),
    ("left right big bigl bigr displaystyle limits rm it bf mathrm textstyle", ""),
];
const NAMED: &str = "min max gcd alpha beta gamma delta lambda mu sigma theta phi pi rho tau omega";

pub(super) struct PlainText {
    pub(super) text: String,
    quotes: Vec<String>,
}

fn symbol(name: &str) -> Option<&'static str> {
    SYMBOLS.iter().find(|(names, _)| names.split(' ').any(|own| own == name)).map(|&(_, meaning)| meaning)
}

/// The first group that took part in a match.
fn group<'a>(found: &Captures<'a>) -> &'a str {
    found.iter().skip(1).flatten().next().map_or("", |group| group.as_str())
}

impl PlainText {
    pub(super) fn new(statement: &str) -> Self {
        let is_ours = |letter: char| {
            (OPEN..=GAP).contains(&letter) || u32::from(letter) >= FIRST_QUOTE || "⟨⟩‹›\r".contains(letter)
        };
        // An accent that is a character of its own would cut its word in two.
        let is_dropped = |letter: char| is_ours(letter) || ('\u{300}'..='\u{36f}').contains(&letter);
        let mut plain = Self { text: statement.replace(is_dropped, ""), quotes: Vec::new() };
        let is_tex = pattern!(r"\\(section|problemname|InputFile|begin\{([iI]nput|problem|document))")
            .is_match(statement);
        if is_tex {
            plain.tex();
        } else {
            plain.html();
            plain.markdown();
        }
        plain.text.truncate(plain.text.floor_char_boundary(LONGEST));
        plain.pasted();
        plain.quotations();
        plain.commands();
        plain.mathematics();
        plain.numbers();
        plain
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

    /// Sets aside the first group of each match, unless it holds mathematics or has been set aside.
    fn set_aside(&mut self, regex: &Regex) {
        let mut quotes = std::mem::take(&mut self.quotes);
        self.map(regex, |found| {
            let inner = pattern!(r#"^(?:[`'‘]+(.+?)['’]+|["“](.+)["”])$"#).captures(group(found));
            let inner = inner.as_ref().map_or(group(found), group);
            if inner.len() > 1 && inner.contains('$')
                || inner.contains(|letter| u32::from(letter) >= FIRST_QUOTE)
                || quotes.len() > MOST_QUOTES
            {
                return format!(" {inner} ");
            }
            quotes.push(pattern!(r"\\([^a-zA-Z])").replace_all(inner, "$1").into_owned());
            char::from_u32(FIRST_QUOTE + quotes.len() as u32 - 1).map(String::from).unwrap_or_default()
        });
        self.quotes = quotes;
    }

    /// Each line of a preformatted block is a paragraph of mathematics.
    fn preformatted(&mut self, regex: &Regex) {
        let line = |line: &str| {
            let line = line.replace("\\(", "").replace("\\)", "").replace(['$', '`'], "");
            let line = pattern!(r"\s*([_^])\s*|\\ ").replace_all(line.trim(), |found: &Captures<'_>| {
                found.get(1).map_or(" ", |mark| mark.as_str()).to_owned()
            });
            if line.is_empty() { String::new() } else { format!("\n\n${}$\n\n", line.replace(' ', "\u{3}")) }
        };
        self.map(regex, |found| group(found).lines().map(line).collect());
    }

    fn tex(&mut self) {
        self.set_aside(pattern!(r"\\verb(?:\+([^+]*)\+|\|([^|]*)\||!([^!]*)!|/([^/]*)/)"));
        self.put(pattern!(r"(?m)(^|[^\\])%.*\n?"), "$1");
        self.put(pattern!(r"\\(?:(?:sub)*section|paragraph)\*?\s*\{\\?([^}]*)\}|\\begin\{(Input|Output)\}|\\(Input|Output)File|\\(Examples?|Notes?|Scoring)\b"), "\n\n$1$2$3$4\n\n");
        self.preformatted(pattern!(r"(?s)\\begin\{verbatim\}(.*?)\\end\{verbatim\}"));
        self.put(pattern!(r"\\\\"), "\n");
        self.put(pattern!(r"\\[\[\]]"), "$$");
        self.put(pattern!(r"-{2,3}"), " — ");
    }

    fn html(&mut self) {
        self.put(pattern!(r"(?is)<script\b.*?</script>|<style\b.*?</style>|<!--.*?-->"), "");
        self.put(pattern!(r"<sup\b[^>]*>"), "^{");
        self.put(pattern!(r"<sub\b[^>]*>"), "_{");
        self.put(pattern!(r"</su[bp]>"), "}");
        self.put(pattern!(r"</?var>"), "$$");
        self.put(pattern!(r"</?pre\b[^>]*>"), "\n```\n");
        self.put(pattern!(r#"(?s)<span class="tex-font-style-tt">(.*?)</span>|<(?:code|tt|samp)>(.*?)</(?:code|tt|samp)>"#), "`$1$2`");
        self.put(pattern!(r"(?i)</?(p|div|li|ul|ol|h[1-6]|br|tr|section)(\s[^<>]*)?/?>"), "\n\n");
        self.put(pattern!(r#"</[a-zA-Z]\w*>|<[a-zA-Z]\w*(\s+[\w-]+=("[^"]*"|'[^']*'))*\s*/?>"#), "");
        self.map(pattern!(r"&(?:#x([0-9a-fA-F]+)|#(\d+)|([a-z]+));"), |found| {
            let code = u32::from_str_radix(group(found), if found.get(1).is_some() { 16 } else { 10 }).ok();
            let letter = code.filter(|code| (32..FIRST_QUOTE).contains(code)).and_then(char::from_u32);
            letter.map_or_else(|| symbol(group(found)).unwrap_or(" ").to_owned(), String::from)
        });
    }

    fn markdown(&mut self) {
        self.preformatted(pattern!(r"(?ms)^ *```[^\n]*\n(.*?)^ *```"));
        self.put(pattern!(r"(?m)^ *(?:#+ +(.*)|(?:(?:[-*+•>]|\d\.) +)+|>$)"), "\n\n$1");
        self.put(pattern!(r"\*\*([^*\n]+)\*\*"), "$1");
        self.put(pattern!(r"\\([_*<>\[\]])"), "$1");
        // LeetCode writes its mathematics as code.
        let comparison = pattern!(r"`([^`\n]*\w[^`\n]*(?:[<>!=]=|[≤≥]| [<>] )[^`\n]+)`");
        if comparison.is_match(&self.text) && !self.text.contains('$') {
            self.put(comparison, "$$$1$$");
            self.put(pattern!(r"`([a-z]\w*(?:\[\w\]|\.length)*|[-\d^{}\[\], ]*\d[}\]]*)`"), "$$$1$$");
        }
        self.set_aside(pattern!(r"`([^`\n]{1,60})`"));
    }

    /// Undoes what a browser does to formulas when their page is copied.
    fn pasted(&mut self) {
        self.put(pattern!(" ?\n([^\n]+)\n\u{200b}\n ?"), "_{$1}");
        self.put(pattern!(r"(\d) \n(\d+)\n "), "$1^{$2}");
        let raised =
            |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|own| own == digit).unwrap_or_default().to_string();
        self.map(pattern!("[⁰¹²³⁴⁵⁶⁷⁸⁹]+"), |found| {
            format!("^{{{}}}", found[0].chars().map(raised).collect::<String>())
        });
        let lowered = |letter: char| {
            "₀₁₂₃₄₅₆₇₈₉ᵢⱼₙₘ".chars().zip("0123456789ijnm".chars()).find(|&(own, _)| own == letter)
        };
        self.map(pattern!("[₀-₉ᵢⱼₙₘ]+"), |found| {
            format!(
                "_{{{}}}",
                found[0].chars().filter_map(lowered).map(|(_, plain)| plain).collect::<String>()
            )
        });
        if self.text.contains(['$', '^']) || !self.text.contains('≤') {
            return;
        }
        // Some copy each formula twice, once as it is drawn and once as it is spoken.
        fn half(text: &str) -> Option<&str> {
            text.split_at_checked(text.len() / 2).filter(|(one, other)| one == other).map(|(one, _)| one)
        }
        let formula = pattern!(r"[^\s().;]*[^\s().;,:]");
        if formula
            .find_iter(&self.text)
            .any(|found| found.as_str().contains('≤') && half(found.as_str()).is_some())
        {
            self.map(formula, |found| half(&found[0]).unwrap_or(&found[0]).to_owned());
        }
        // Nothing is raised in the whole text, so `105` has been 10 to the 5.
        self.put(pattern!(r"(^|[^\d.,]|\D[.,])10(1[0-8]|[2-9])\b"), "${1}10^{$2}");
        self.put(pattern!(r"([≤<−-]\s*)2(3[012]|6[0234])\b"), "${1}2^{$2}");
    }

    fn quotations(&mut self) {
        self.set_aside(pattern!(r"\\(?:texttt|mathtt|t)\s*\{((?:[^{}]|\\[{}])*)\}|\{\\tt\s+([^{}]*)\}"));
        self.set_aside(pattern!(r#"``([^`'\n]{1,40})''|`([^`'\n]{1,20})'|“([^”\n]{1,40})”|‘([^’\n]{1,20})’|«([^»\n]{1,40})»|「([^」\n]{1,20})」|"([^"\n]{1,40})""#));
        self.set_aside(pattern!(r"\B'([^'\s]{1,20}| )'\B"));
    }

    fn commands(&mut self) {
        const BRACED: &str = r"\s*\{((?:[^{}]|\{[^{}]*\})*)\}";
        self.put(
            pattern!(&format!(
                r"\\(?:hspace|vspace|footnote|begin|end|label|ref|includegraphics|phantom)\*?{BRACED}"
            )),
            " ",
        );
        for _ in 0..2 {
            self.put(pattern!(&format!(r"\\(?:text[a-z]*|math[a-z]+|operatorname|emph|mbox|underline|rm){BRACED}|\{{\\(?:rm|it|bf|em)[ \x03]([^{{}}]*)\}}")), "$1$2");
        }
        self.put(pattern!(r"(\\[a-zA-Z]+)\{\}"), "$1 ");
        self.put(pattern!(r"\{([a-zA-Z]+)\}\s*_"), "${1}_");
        self.put(pattern!(&format!(r"\\[dt]?frac{BRACED}{BRACED}")), "(($1)/($2))");
        self.put(pattern!(r"\\binom\s*\{(\w)\}\s*\{2\}|\{(\w) *\\choose *2\}"), "($1$2*($1$2-1)/2)");
        self.put(pattern!(&format!(r"(?:\\sum|[∑Σ])(?:\\limits)?(?:\s*[_^](?:{BRACED}|\s*\w))*")), " Σ ");
        self.put(pattern!(r"\\not\s*=|!=|≠"), "≠");
        self.put(pattern!(r"<=|[≦⩽]"), "≤");
        self.put(pattern!(r">=|[≧⩾]"), "≥");
        self.put(pattern!(r"\.\s?\.(\s?\.)*|[⋯⋮‥]|・・+"), "…");
        self.put(pattern!(r"\b(i\.(\\?[ ,])?e|e\.(\\?[ ,])?g|resp)\.,?"), "");
        let alike = |letter: char| match letter {
            '×' | '⋅' | '·' | '∗' => '*',
            '∣' => '|',
            'ℓ' => 'l',
            '–' => '−',
            '、' => ',',
            '\u{ff01}'..='\u{ff5d}' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
            '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\t' => ' ',
            other => other,
        };
        self.text = self.text.replace("==", "=").chars().map(alike).collect();
    }

    fn mathematics(&mut self) {
        let text = self.text.replace("\\$", " ").replace("$$$", "$").replace("\\(", "$").replace("\\)", "$");
        let (mut rest, mut closer) = (&text[..], None);
        self.text.clear();
        while let Some(letter) = rest.chars().next() {
            let mut length = letter.len_utf8();
            match (letter, closer) {
                ('$', None) => {
                    length = if rest.starts_with("$$") { 2 } else { 1 };
                    closer = Some(&rest[..length]);
                    self.text.push(OPEN);
                }
                ('$', Some(own)) => {
                    (length, closer) = (if rest.starts_with(own) { own.len() } else { 1 }, None);
                    self.text.push(CLOSE);
                }
                // A stray dollar reaches no further than its paragraph.
                ('\n', Some(_)) if rest.starts_with("\n\n") => {
                    closer = None;
                    self.text.extend([CLOSE, '\n']);
                }
                ('\n', Some(_)) | ('~', None) => self.text.push(' '),
                ('~', Some(_)) => self.text.push(GAP),
                ('\\', _) => {
                    let name = &rest[1..][..rest[1..].bytes().take_while(u8::is_ascii_alphabetic).count()];
                    let next = rest[1..].chars().next().filter(|_| name.is_empty());
                    length += name.len() + next.map_or(0, char::len_utf8);
                    match (next, symbol(name)) {
                        (Some(',' | ';' | ':' | ' '), _) => self.text.push(GAP),
                        (Some('!'), _) => {}
                        (Some(mark), _) => self.text.push(mark),
                        (None, Some(meaning)) => self.text.push_str(meaning),
                        _ if NAMED.split(' ').any(|own| own == name) => self.text.extend([" ", name]),
                        _ => self.text.push(if closer.is_some() { '¿' } else { ' ' }),
                    }
                }
                _ => self.text.push(letter),
            }
            rest = &rest[length..];
        }
    }

    /// `100,000` and `100 000` are one number, but `[1,100]` is two.
    fn numbers(&mut self) {
        // Where nothing has decimals, `30.000` is in thousands too.
        if !pattern!("real|decimal|float|precision|error|probabilit|小数|実数").is_match(&self.text) {
            self.map(pattern!(r"\b[1-9]\d{0,2}(\.000)+\b"), |found| found[0].replace('.', ""));
        }
        self.map(pattern!(r"(^|[^\w^.])(\d{1,3}(?:(?:,|\{,\}| *\x03 *| |')\d{3}\b)+)(\]?)"), |found| {
            let is_interval = &found[1] == "[" && &found[3] == "]";
            let digits = found[2].replace(|letter: char| !letter.is_ascii_digit() && !is_interval, "");
            format!("{}{digits}{}", &found[1], &found[3])
        });
    }
}
