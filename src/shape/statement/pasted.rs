//! Undoes what a browser or a PDF viewer does to formulas when their page is copied.

use std::borrow::Cow;
use std::collections::HashMap;

use regex_lite::{Captures, Regex};

use super::pattern;

/// Each pattern, and what stands in place of it.
fn replaced<const N: usize>(text: &str, rules: [(&Regex, &str); N]) -> String {
    rules.into_iter().fold(text.to_owned(), |text, (regex, with)| regex.replace_all(&text, with).into_owned())
}

/// `text` with each run of `small` characters as the `plain` ones at their places, after `sign`.
fn scripted<'a>(text: &'a str, run: &Regex, sign: char, [small, plain]: [&str; 2]) -> Cow<'a, str> {
    let plain = |letter: char| plain.chars().nth(small.chars().position(|own| own == letter)?);
    run.replace_all(text, |found: &Captures<'_>| {
        format!("{sign}{{{}}}", String::from_iter(found[0].chars().filter_map(plain)))
    })
}

/// Some browsers copy each formula twice, once as it is drawn and once as it is spoken.
fn halved(text: &str) -> Cow<'_, str> {
    fn half(text: &str) -> Option<&str> {
        text.split_at_checked(text.len() / 2).filter(|(one, other)| one == other).map(|(one, _)| one)
    }
    let formula = pattern!(r"[^\s().;]*[^\s().;,:]");
    if !formula.find_iter(text).any(|found| found.as_str().contains('≤') && half(found.as_str()).is_some())
    {
        return text.into();
    }
    formula.replace_all(text, |found: &Captures<'_>| half(&found[0]).unwrap_or(&found[0]).to_owned())
}

/// The head or foot of a PDF's pages is a title that comes again, and the page's number may stand before it.
fn without_margins(text: &str) -> String {
    let (lines, mut counts) = (Vec::from_iter(text.lines()), HashMap::<&str, usize>::new());
    lines.iter().for_each(|line| *counts.entry(line.trim()).or_default() += 1);
    let is_margin = |line: &str| {
        counts[line.trim()] > 1
            && pattern!(r"^[A-Z][a-z]*[A-Z]* ([A-Z\d]\S* ){2}[^≤]*\w$").is_match(line.trim())
    };
    let is_number =
        |at: usize| lines[at].parse::<u8>().is_ok() && lines.get(at + 1).is_some_and(|next| is_margin(next));
    let kept = (0..lines.len()).filter(|&at| !is_margin(lines[at]) && !is_number(at));
    Vec::from_iter(kept.map(|at| lines[at])).join("\n")
}

/// `text` with its raised and lowered parts as TeX writes them.
pub(super) fn restored(text: &str, has_formulas: bool) -> String {
    let text = replaced(
        text,
        [
            (pattern!(" ?\n([^\n]+)\n\u{200b}\n ?"), "_{$1}"),
            (pattern!(r"(\d) \n(\d+)(?:\n |(\n\n))"), "$1^{$2}$3"),
        ],
    );
    let text = scripted(&text, pattern!("[⁰¹²³⁴⁵⁶⁷⁸⁹]+"), '^', ["⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789"]);
    let text = scripted(&text, pattern!("[₀-₉ᵢⱼₙₘ]+"), '_', ["₀₁₂₃₄₅₆₇₈₉ᵢⱼₙₘ", "0123456789ijnm"]);
    let text = pattern!(r"(?m)^ *(?:(?:[-*+•]|\d\.) +)+").replace_all(&text, "\n\n");
    if has_formulas || pattern!(r"[\w)]\^[\w{(]").is_match(&text) || !text.contains('≤') {
        return text.into_owned();
    }
    replaced(
        &halved(&without_margins(&text)),
        [
            // Nothing is raised in the whole text, so `105` has been 10 to the 5.
            (pattern!(r"(^|[^\d.,]|\D[.,])10\n?(1[0-8]|[2-9])\b"), "${1}10^{$2}"),
            (pattern!(r"([≤<−-]\s*)2\n?(3[012]|6[0234])\b"), "${1}2^{$2}"),
            // A PDF breaks words, strikes `=` out with a `6`, and puts a divisor or an exponent on a line of its own.
            (pattern!(r"([a-z]{2})-\n([a-z]{2})"), "$1$2"),
            (pattern!(r"(\w\)?\s)6=(\s)"), "$1≠$2"),
            (pattern!(r"(\w ?[×·]? ?\(\w ?[−+] ?1\))\n2\b"), "$1/2"),
            (pattern!(r"([≤<] [A-Za-z])\n?2\b(\n?\))"), "$1^{2}$2"),
            (pattern!(r"(\S)\n([,;)]|\.\s)"), "$1$2"),
            // Nothing is lowered either.
            (pattern!(r"\(([A-Za-z])i\)(\w+)"), "$1[i][$2]"),
            (pattern!(r"\b([A-Za-z])(i,[ij\d]|j,i|r,c)\b"), "$1[$2]"),
            (pattern!(r"\b([A-Za-z])(i[+−]1)\b"), "$1[$2]"),
            (pattern!(r"\b([A-Za-z])\n?′"), "${1}p"),
        ],
    )
}
