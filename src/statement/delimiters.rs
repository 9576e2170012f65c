//! Where a formula starts and ends. This is settled before anything else reads the text around it.

use super::math::{Formula, FormulaDisplay};
use super::prose::{DEEPEST, Prose};

/// What opens and what closes a formula. The longer come first, and the first two are Codeforces'.
const DELIMITERS: [(&str, &str, FormulaDisplay); 6] = [
    ("$$$$$$", "$$$$$$", FormulaDisplay::Block),
    ("$$$", "$$$", FormulaDisplay::Inline),
    ("$$", "$$", FormulaDisplay::Block),
    ("$", "$", FormulaDisplay::Inline),
    ("\\(", "\\)", FormulaDisplay::Inline),
    ("\\[", "\\]", FormulaDisplay::Block),
];
/// Environments that are formulas without any delimiter.
const ENVIRONMENTS: [&str; 6] = ["equation", "align", "gather", "multline", "eqnarray", "displaymath"];

/// A formula as it stands in the text.
#[derive(Clone, Copy)]
pub(super) struct Delimited<'a> {
    pub source: &'a str,
    pub tex: &'a str,
    pub display: FormulaDisplay,
}

impl<'a> Delimited<'a> {
    /// The formula that `text` starts with, by the rules of TeX.
    pub(super) fn at(text: &'a str) -> Option<Self> {
        if let Some(rest) = text.strip_prefix("\\begin{") {
            let name = ENVIRONMENTS.iter().find_map(|name| rest.strip_prefix(name))?;
            let after = name.trim_start_matches('*').strip_prefix('}')?;
            let open = &text[..text.len() - after.len()];
            let close = open.replacen("begin", "end", 1);
            let source = &text[..open.len() + closing(after, open, &close)? + close.len()];
            return Some(Self { source, tex: source, display: FormulaDisplay::Block });
        }
        let (open, close, display) = DELIMITERS.into_iter().find(|(open, ..)| text.starts_with(open))?;
        let end = open.len() + closing(&text[open.len()..], open, close)?;
        let tex = &text[open.len()..end];
        (!tex.trim().is_empty()).then_some(Self { source: &text[..end + close.len()], tex, display })
    }

    /// The same in Markdown and plain text, where `$` is also money and `\[` also a bracket.
    pub(super) fn in_prose(text: &'a str) -> Option<Self> {
        let found = Self::at(text)?;
        let (tex, after) = (found.tex, &text[found.source.len()..]);
        let is_padded = tex.starts_with(char::is_whitespace) || tex.ends_with(char::is_whitespace);
        let has_command = tex.split('\\').skip(1).any(|name| name.starts_with(char::is_alphabetic));
        let is_formula = if text.starts_with("\\[") {
            has_command || is_padded || tex.contains('^')
        } else if found.source.len() == tex.len() + 2 {
            let is_amount = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
            let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_lowercase);
            let is_money = is_amount(tex) && is_amount(after.trim_start_matches(|c| is_padded && c == ' '));
            let is_sentence = is_padded && tex.split([' ', ',', '.', '\n']).any(is_word);
            // The signs of a map, as in `.$.#$`.
            let is_drawing =
                !tex.contains(char::is_alphanumeric) && tex.contains(['.', '#', '\n']) && tex != "...";
            has_command || tex.contains(['^', '_']) || !(is_money || is_sentence || is_drawing)
        } else {
            true
        };
        is_formula.then_some(found)
    }

    pub(super) fn typeset(self) -> Prose {
        Prose::Formula(Formula::new(self.tex, self.display, self.source))
    }
}

/// Where `close` stands in `text`. A formula ends with its paragraph, unless `open` has a line to itself.
fn closing(text: &str, open: &str, close: &str) -> Option<usize> {
    let starts_blank = |text: &str| text.trim_start_matches([' ', '\t']).starts_with('\n');
    let may_have_gaps = open != "$" && starts_blank(text);
    // In `$\text{if $x$}$` the first `$` closes nothing, but in `$\frac{a$` it does.
    let (mut first, mut depth, mut is_balanced) = (None, 0, true);
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        let rest = &text[at..];
        if rest.starts_with(close) {
            if depth == 0 || !is_balanced || close != "$" {
                return Some(at);
            }
            first = first.or(Some(at));
        } else if rest.starts_with(open) {
            break;
        }
        match character {
            '\\' => drop(characters.next()),
            '{' if depth == DEEPEST && first.is_some() => break,
            '{' => depth = DEEPEST.min(depth + 1),
            '}' if depth == 0 => is_balanced = false,
            '}' => depth -= 1,
            '\n' if !may_have_gaps && starts_blank(&rest[1..]) => break,
            _ => {}
        }
    }
    first
}

/// How much of `text` to pass when no formula starts there: an escape, a run of `$`, or a character.
pub(super) fn plain_length(text: &str) -> usize {
    match text.chars().next() {
        Some('$') => text.len() - text.trim_start_matches('$').len(),
        Some('\\') => text.chars().take(2).map(char::len_utf8).sum(),
        other => other.map_or(0, char::len_utf8),
    }
}

/// `text` as it is, but for its formulas.
pub(super) fn with_formulas(text: &str) -> Vec<Prose> {
    let (mut prose, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(distance) = text[at..].find(['$', '\\']) {
        at += distance;
        match Delimited::in_prose(&text[at..]) {
            Some(found) => {
                prose.extend([Prose::text(&text[start..at]), found.typeset()]);
                at += found.source.len();
                start = at;
            }
            None => at += plain_length(&text[at..]),
        }
    }
    prose.push(Prose::text(&text[start..]));
    prose
}
