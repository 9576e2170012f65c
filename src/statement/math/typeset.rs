//! Hands a formula to KaTeX, unless it could do more than draw one.

use std::sync::LazyLock;

use katex::{KatexContext, OutputFormat, Settings, StrictMode, StrictSetting, render_to_string};

use super::element::MathElement;
use crate::base::contain_panic;
use crate::statement::prose::DEEPEST;

/// In bytes.
const LONGEST: usize = 8192;
/// KaTeX recurses once for each command in a row such as `\bf\bf\bf`.
const MOST_COMMANDS: usize = 500;
/// A macro can make any amount of text, some commands print, and the rest would draw only their names.
const REFUSED: &str = "def gdef edef xdef let futurelet newcommand renewcommand providecommand message errmessage \
                       show href url includegraphics htmlClass htmlId htmlStyle htmlData";
/// Commands of LaTeX and MathJax that KaTeX lacks, or leaves out of MathML.
const ADDED: [(&str, &str); 11] = [
    ("and", r"{\land}"),
    ("or", r"{\lor}"),
    ("mbox", r"{\text}"),
    ("textsc", r"{\text}"),
    ("ensuremath", "#1{#1}"),
    ("num", "#1{#1}"),
    ("numprint", "#1{#1}"),
    ("label", "#1{}"),
    ("require", "#1{}"),
    ("tag", r"#1{\qquad\text{(#1)}}"),
    ("displaylines", r"#1{\begin{gathered}#1\end{gathered}}"),
];
/// Environments, and those that stand in for them, which need no line of their own and number nothing.
const ENVIRONMENTS: [(&str, &str, &str); 7] = [
    ("equation", "gathered", ""),
    ("displaymath", "gathered", ""),
    ("gather", "gathered", ""),
    ("multline", "gathered", ""),
    ("align", "aligned", ""),
    ("split", "aligned", ""),
    ("eqnarray", "darray", "{rcl}"),
];
/// Codeforces triples even the signs of a formula inside `\text{…}`, and a browser reads entities before MathJax does.
const IRREGULAR: [(&str, &str); 4] = [("$$$", "$"), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];

static KATEX: LazyLock<KatexContext> = LazyLock::new(KatexContext::default);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FormulaDisplay {
    Inline,
    /// On a line of its own.
    Block,
}

/// The name of the command that `text` starts with, after the backslash: letters, or any one character.
pub(in crate::statement) fn command_name(text: &str) -> &str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    &text[..letters.max(text.chars().next().map_or(0, char::len_utf8))]
}

pub(super) fn typeset(tex: &str, display: FormulaDisplay) -> Option<MathElement> {
    let tex = with_literal_text(&vetted(tex)?);
    let settings = Settings::builder()
        .output(OutputFormat::Mathml)
        .display_mode(display == FormulaDisplay::Block)
        .strict(StrictSetting::Mode(StrictMode::Ignore))
        .max_size(20.0)
        .build();
    let xml = contain_panic(|| Ok(render_to_string(&KATEX, &tex, &settings).ok()));
    MathElement::read(&xml.ok()??)
}

/// `tex` as KaTeX should get it, if it should.
fn vetted(tex: &str) -> Option<String> {
    // These environments make as many columns as they are told to.
    if tex.len() > LONGEST || tex.contains("alignat") || tex.contains("alignedat") {
        return None;
    }
    let (mut definitions, mut rest, mut commands, mut depth) = (String::new(), tex, 0, 0_usize);
    while let Some(at) = rest.find(['\\', '{', '}', '%']) {
        let (sign, after) = rest[at..].split_at(1);
        let name = if sign == "\\" { command_name(after) } else { "" };
        rest = &after[name.len()..];
        commands += usize::from(sign == "\\");
        depth = (depth + usize::from(sign == "{")).saturating_sub(usize::from(sign == "}"));
        // In `$50% of n$` no comment was meant.
        let hides_the_end = sign == "%" && !rest.contains('\n');
        if depth > DEEPEST
            || commands > MOST_COMMANDS
            || hides_the_end
            || REFUSED.split(' ').any(|refused| refused == name)
        {
            return None;
        }
        definitions.extend(
            ADDED.iter().filter(|added| added.0 == name).map(|(_, text)| format!("\\def\\{name}{text}")),
        );
    }
    Some(definitions + tex)
}

/// MathJax takes `_`, `^`, `&` and `#` in `\text{…}` as they are, and so statements have them there.
pub(super) fn with_literal_text(tex: &str) -> String {
    let mut pieces = tex.split("\\text");
    let mut literal = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let takes_text = piece.strip_prefix("tt").unwrap_or(piece).starts_with('{');
        let (text, rest) = piece.split_at(piece.find(['}', '$', '\\']).filter(|_| takes_text).unwrap_or(0));
        let text = text.replace('_', "\\_").replace('&', "\\&").replace('#', "\\#");
        literal.extend(["\\text", &text.replace('^', "\\textasciicircum{}"), rest]);
    }
    literal
}

/// `tex` without what only a web page allows, and with environments that may stand inside a formula.
pub(super) fn regular(tex: &str) -> String {
    let mut tex = IRREGULAR.iter().fold(tex.to_owned(), |tex, (typed, meant)| tex.replace(typed, meant));
    for (name, other, columns) in ENVIRONMENTS {
        if tex.contains(name) {
            for star in ["", "*"] {
                tex =
                    tex.replace(&format!("\\begin{{{name}{star}}}"), &format!("\\begin{{{other}}}{columns}"));
                tex = tex.replace(&format!("\\end{{{name}{star}}}"), &format!("\\end{{{other}}}"));
            }
        }
    }
    tex
}
