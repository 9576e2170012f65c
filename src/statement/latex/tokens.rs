//! LaTeX as tokens, and the ways to take a part of them.

use crate::statement::delimiters::{Delimited, plain_length};
use crate::statement::math::command_name;

/// Environments whose content is no LaTeX prose.
const VERBATIM: [&str; 6] = ["verbatim", "Verbatim", "lstlisting", "minted", "comment", "tikzpicture"];

#[derive(Clone, Copy)]
pub(super) enum TexKind<'a> {
    /// A word, or any other one character.
    Text,
    Space,
    /// An empty line.
    Gap,
    Open,
    Close,
    Command(&'a str),
    Begin(&'a str),
    End,
    Formula(Delimited<'a>),
    /// What `\verb` holds.
    Code(&'a str),
    /// An environment's name and content.
    Verbatim(&'a str, &'a str),
}

#[derive(Clone, Copy)]
pub(super) struct TexToken<'a> {
    pub kind: TexKind<'a>,
    pub source: &'a str,
}

pub(super) type TexTokens<'a> = &'a [TexToken<'a>];

pub(super) fn tokens(latex: &str) -> Vec<TexToken<'_>> {
    let (mut tokens, mut rest) = (Vec::<TexToken<'_>>::new(), latex);
    while !rest.is_empty() {
        // In an address, `%` starts no comment.
        let is_in_address = matches!(tokens[..], [.., command, open] if open.source == "{" && matches!(command.source, "\\url" | "\\href"));
        let (kind, length) = if is_in_address && !rest.starts_with('}') {
            (TexKind::Text, rest.find('}').unwrap_or(rest.len()))
        } else if rest.starts_with('%') {
            // A comment takes its line's end with it, unless an empty line follows.
            let end = &rest[rest.find('\n').unwrap_or(rest.len())..];
            let next = end.strip_prefix('\n').unwrap_or(end).trim_start_matches([' ', '\t']);
            rest = if next.starts_with('\n') { end } else { next };
            continue;
        } else {
            token(rest)
        };
        tokens.push(TexToken { kind, source: &rest[..length] });
        rest = &rest[length..];
    }
    tokens
}

/// The kind and the length of the token that `text` starts with.
fn token(text: &str) -> (TexKind<'_>, usize) {
    let run = |belongs: fn(char) -> bool| text.len() - text.trim_start_matches(belongs).len();
    if let Some(found) = Delimited::at(text) {
        return (TexKind::Formula(found), found.source.len());
    }
    match text.chars().next().unwrap_or_default() {
        '\\' => command(text),
        '{' => (TexKind::Open, 1),
        '}' => (TexKind::Close, 1),
        first if first.is_ascii_whitespace() => {
            let length = run(|c| c.is_ascii_whitespace());
            (if text[..length].matches('\n').count() > 1 { TexKind::Gap } else { TexKind::Space }, length)
        }
        first if first.is_alphanumeric() => (TexKind::Text, run(char::is_alphanumeric)),
        _ => {
            let ligature =
                ["---", "--", "``", "''", "<<", ">>"].into_iter().find(|run| text.starts_with(run));
            (TexKind::Text, ligature.map_or_else(|| plain_length(text), str::len))
        }
    }
}

fn command(text: &str) -> (TexKind<'_>, usize) {
    let name = command_name(&text[1..]);
    let rest = &text[1 + name.len()..];
    let (kind, rest) = match name {
        "begin" | "end" => environment(name, rest),
        "verb" | "lstinline" => {
            let mut characters = rest.strip_prefix('*').unwrap_or(rest).chars();
            let fence = characters.next().map(|fence| if fence == '{' { '}' } else { fence });
            let code = characters.as_str();
            let end = code.match_indices(|c| Some(c) == fence || c == '\n').next();
            let (end, fence) = end.unwrap_or((code.len(), ""));
            Some((TexKind::Code(&code[..end]), &code[end + fence.len()..]))
        }
        _ => None,
    }
    .unwrap_or((TexKind::Command(name), rest));
    (kind, text.len() - rest.len())
}

/// The token of `\begin` or `\end`, and what is left of `text`, which follows that command.
fn environment<'a>(command: &str, text: &'a str) -> Option<(TexKind<'a>, &'a str)> {
    let inside = text.trim_start_matches(' ').strip_prefix('{')?;
    let after = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '*');
    let (name, rest) = (inside[..inside.len() - after.len()].trim_end_matches('*'), after.strip_prefix('}')?);
    if command == "end" {
        return Some((TexKind::End, rest));
    }
    if !VERBATIM.contains(&name) {
        return Some((TexKind::Begin(name), rest));
    }
    let end = format!("\\end{{{}", &inside[..inside.len() - rest.len()]);
    let (content, rest) = rest.split_once(&end).unwrap_or((rest, ""));
    Some((TexKind::Verbatim(name, content), rest))
}

pub(super) fn source(tokens: TexTokens<'_>) -> String {
    tokens.iter().map(|token| token.source).collect()
}

/// The place of the first token that `is_wanted` and lies in no group or environment.
pub(super) fn find(tokens: TexTokens<'_>, is_wanted: impl Fn(&TexToken<'_>) -> bool) -> Option<usize> {
    let mut depth = 0_usize;
    tokens.iter().position(|token| {
        let is_found = depth == 0 && is_wanted(token);
        match token.kind {
            TexKind::Open | TexKind::Begin(_) => depth += 1,
            TexKind::Close | TexKind::End => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_found
    })
}

/// Takes what lies before the token that [`find`] finds, or else everything. That token is passed too.
pub(super) fn until<'a>(rest: &mut TexTokens<'a>, is_end: impl Fn(&TexToken<'_>) -> bool) -> TexTokens<'a> {
    let (taken, after) = rest.split_at(find(rest, is_end).unwrap_or(rest.len()));
    *rest = after.get(1..).unwrap_or_default();
    taken
}

/// Takes the rest of the group or environment that has been opened.
pub(super) fn enclosed<'a>(rest: &mut TexTokens<'a>) -> TexTokens<'a> {
    until(rest, |token| matches!(token.kind, TexKind::Close | TexKind::End))
}

/// Passes the token `wanted`, and any space before it, if it comes next.
pub(super) fn skip(rest: &mut TexTokens<'_>, wanted: &str) -> bool {
    let spaces = rest.iter().take_while(|token| matches!(token.kind, TexKind::Space)).count();
    let is_next = rest.get(spaces).is_some_and(|token| token.source == wanted);
    if is_next {
        *rest = &rest[spaces + 1..];
    }
    is_next
}

/// Takes the argument in brackets that comes next.
pub(super) fn option<'a>(rest: &mut TexTokens<'a>) -> Option<TexTokens<'a>> {
    let mut after = *rest;
    // An option is short. A bracket that nothing closes soon is text.
    let is_option =
        skip(&mut after, "[") && find(&after[..after.len().min(200)], |token| token.source == "]").is_some();
    is_option.then(|| {
        *rest = after;
        until(rest, |token| token.source == "]")
    })
}

/// Takes the argument in braces that comes next, and passes a star and options before it.
pub(super) fn argument<'a>(rest: &mut TexTokens<'a>) -> TexTokens<'a> {
    skip(rest, "*");
    while option(rest).is_some() {}
    if skip(rest, "{") { enclosed(rest) } else { &[] }
}

/// Passes `count` arguments, and takes the one after them.
pub(super) fn argument_after<'a>(rest: &mut TexTokens<'a>, count: usize) -> TexTokens<'a> {
    (0..=count).fold(&[], |_, _| argument(rest))
}
