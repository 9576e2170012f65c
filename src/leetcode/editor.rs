//! Text on its way to and from LeetCode's editor.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::{Block, Item};

use super::entry::{EntryPoint, MODULE, SOLUTION};
use super::harness::GIVEN;
use super::marker::{self, Generated};
use super::refresh::complete;
use super::syntax::{Syntax, functions, subject};
use crate::base::Result;

type EditorEdit = (Range<usize>, String);

/// `source` with `edits` made. An edit that starts inside an earlier one only extends it.
fn edited(source: &str, mut edits: Vec<EditorEdit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut text, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        text += source.get(done..range.start).unwrap_or_default();
        text += &replacement;
        done = done.max(range.end);
    }
    text + source.get(done..).unwrap_or_default()
}

/// `range`, with the lines that it stands alone on and one blank line after them.
fn with_its_lines(source: &str, range: Range<usize>) -> Range<usize> {
    let before = source[..range.start].trim_end_matches([' ', '\t']);
    if !before.is_empty() && !before.ends_with('\n') {
        return range;
    }
    let blank = source[range.end..].split_inclusive('\n').take(2).take_while(|line| line.trim().is_empty());
    before.len()..range.end + blank.map(str::len).sum::<usize>()
}

/// Just what LeetCode's editor takes: no `main`, and none of the types that the site defines,
/// whether they were generated or written by hand.
pub(crate) fn for_editor(source: &str) -> Result<String> {
    let source = source.trim_start_matches('\u{feff}');
    let generated = Generated::find(source).intact();
    let mut cuts: Vec<Range<usize>> = marker::lines(source).chain(generated.clone()).collect();
    cuts.extend(Syntax::read(source, generated, |syntax| {
        let syntax = syntax?;
        let entry = EntryPoint::find(&syntax)?;
        let given: Vec<&str> = GIVEN.into_iter().filter(|name| entry.is_given(&syntax, name)).collect();
        let spans = syntax.items.iter().filter_map(|item| supplied(item, &given));
        Ok(spans.map(|range| with_its_lines(source, range)).collect::<Vec<_>>())
    })?);
    let text = edited(source, cuts.into_iter().map(|range| (range, String::new())).collect());
    Ok(format!("{}{}", text.trim_end(), marker::line_end(source)))
}

/// The part of `item` that the site supplies itself, if any.
fn supplied(item: &Item, given: &[&str]) -> Option<Range<usize>> {
    let name = subject(item)?;
    let is_given = given.contains(&name.as_str());
    let span = match item {
        Item::Fn(_) if name == "main" => item.span(),
        Item::Mod(_) if name == MODULE => item.span(),
        Item::Struct(_) | Item::Enum(_) if is_given => item.span(),
        // The user's own additions to a node type stay.
        Item::Impl(block) if is_given && name != SOLUTION => {
            let new = functions(item).find(|function| function.sig.ident == "new")?;
            if block.items.len() == 1 { item.span() } else { new.span() }
        }
        _ => return None,
    };
    Some(span.byte_range())
}

/// A solution to start on, from the snippet that LeetCode's editor starts with.
pub(crate) fn from_snippet(snippet: &str) -> Result<String> {
    // Text copied from a web page may have no-break spaces for its indentation.
    let mut text = String::new();
    for line in snippet.trim_start_matches('\u{feff}').trim().lines() {
        let code = line.trim_start();
        text += &format!("{}{code}\n", line[..line.len() - code.len()].replace('\u{a0}', " "));
    }
    with_bodies_to_do(&text, |body| body.stmts.is_empty())
}

/// A second solution to start on, with the same signatures as `source`.
pub(crate) fn outline(source: &str) -> Result<String> {
    with_bodies_to_do(&for_editor(source)?, |_| true)
}

fn with_bodies_to_do(source: &str, wanted: fn(&Block) -> bool) -> Result<String> {
    let edits = Syntax::read(source, None, |syntax| {
        let syntax = syntax?;
        let bodies = EntryPoint::find(&syntax)?.bodies().into_iter().filter(|block| wanted(block));
        let to_do = |block: &Block| {
            let body = block.span().byte_range();
            let inside = source[body.start + 1..body.end - 1].trim();
            let comments = match inside {
                _ if inside.is_empty() || !block.stmts.is_empty() => String::new(),
                comments => format!("        {comments}\n"),
            };
            (body, format!("{{\n{comments}        todo!()\n    }}"))
        };
        Ok(bodies.map(to_do).collect())
    })?;
    // One that needs the site's own API gets no `main`, and its first build says why.
    let text = edited(source, edits);
    Ok(complete(&text).unwrap_or(text))
}
