//! What any module goes through to leave this machine: tests and documentation go, included files
//! come in, and whatever would not compile on the site is refused.

use proc_macro2::Literal;

use super::edits::Edits;
use super::item::{SourceItem, holds};
use super::module::{Module, ModuleId};
use super::source::{Source, TokenKind, Within};
use super::tree::{Tree, folder_of};
use crate::base::Result;
use crate::source::Edition;

/// Where the bundle will be compiled.
#[derive(Clone, Debug)]
pub(crate) struct BundleTarget<'a> {
    pub(crate) title: &'a str,
    pub(crate) edition: Edition,
    pub(crate) cfgs: &'a [String],
    /// As they are named in code.
    pub(crate) crates: Vec<&'a str>,
}

/// Removes tests and documentation, and the lints that would object to that.
pub(super) fn strip(module: &Module, edits: &mut Edits) {
    let source = &module.source;
    module.off.iter().for_each(|range| edits.remove(range.clone()));
    for &index in &module.own {
        match (source.tokens[index].kind, source.tokens[index].within) {
            // The macro's rules may insist on an attribute here.
            (TokenKind::DocComment, Within::MacroCall) if !source.at(index)[2..].starts_with('!') => {
                edits.set(index, "#[doc = \"\"]");
            }
            (TokenKind::DocComment, _) => edits.remove(index..index + 1),
            (TokenKind::Open, Within::Code) if is_attribute(source, index) => {
                let is_void =
                    source.at(index + 1) == "cfg_attr" && holds(source, index + 3, &[]) == Some(false);
                if is_void || matches!(source.at(index + 1), "doc" | "warn" | "deny" | "forbid") {
                    edits.remove_attribute(index);
                }
            }
            _ => {}
        }
    }
}

pub(super) fn is_attribute(source: &Source, open: usize) -> bool {
    source.at(open) == "["
        && matches!((source.before(open, 2), source.before(open, 1)), (_, "#") | ("#", "!"))
}

/// The tokens of a module that the site may compile.
pub(super) fn compiled(tree: &Tree, id: ModuleId, site: &BundleTarget) -> Vec<usize> {
    if tree.declarations(id).any(|(source, item)| item.is_off(source, site.cfgs)) {
        return Vec::new();
    }
    let (source, mut skip_to) = (&tree.modules[id].source, 0);
    let is_compiled = |&index: &usize| {
        if index >= skip_to && is_attribute(source, index) {
            match source.at(index + 1) {
                "cfg" if holds(source, index + 3, site.cfgs) == Some(false) => {
                    skip_to = match source.before(index, 1) {
                        "!" => usize::MAX,
                        _ => SourceItem::read(source, source.after(index), source.tokens.len()).tokens.end,
                    };
                }
                "cfg_attr" if holds(source, index + 3, site.cfgs) != Some(true) => {
                    skip_to = source.after(index)
                }
                "doc" => skip_to = source.after(index),
                _ => {}
            }
        }
        index >= skip_to
    };
    tree.modules[id].own.iter().copied().filter(is_compiled).collect()
}

/// Inlines `include_str!` and `include_bytes!`, and refuses what else depends on this machine.
pub(super) fn detach(tree: &Tree, id: ModuleId, site: &BundleTarget, edits: &mut Edits) -> Result<()> {
    let source = &tree.modules[id].source;
    for index in compiled(tree, id, site) {
        let word = source.at(index);
        let is_call = || source.is_macro_call(index);
        let quoted = |open: usize| {
            let end = source.after(open).min(source.tokens.len());
            excerpt(&source.text[source.bytes(index..end)])
        };
        let (cause, remedy) = match word {
            "include_str" | "include_bytes" if is_call() => {
                if include(tree, source, index, edits)? {
                    continue;
                }
                (
                    format!("`{}` does not name its file by a plain string", quoted(index + 2)),
                    "write the path as one literal",
                )
            }
            "include" if is_call() => (
                format!("`{}` cannot be bundled", quoted(index + 2)),
                "make that file a module, with `#[path = \"…\"] mod name;`",
            ),
            "env" if is_call() => (
                format!("`{}` reads a variable that the site does not set", quoted(index + 2)),
                "write its value, or use `option_env!`",
            ),
            "feature" if source.at(index + 1) == "(" && is_attribute(source, index.wrapping_sub(1)) => (
                format!("`#![{}]` needs a nightly compiler", quoted(index + 1)),
                "sites run stable Rust, so do without it",
            ),
            "proc_macro" | "proc_macro_derive" | "proc_macro_attribute"
                if is_attribute(source, index.wrapping_sub(1)) =>
            {
                let keyword = SourceItem::read(source, source.after(index - 1), source.tokens.len()).keyword;
                (
                    format!("`{}` is a procedural macro, which cannot be bundled", source.at(keyword + 1)),
                    "write it with `macro_rules!`",
                )
            }
            "mod" if declares_file(source, index) => {
                let end = index + 1 + usize::from(source.at(index + 1) == "$");
                (
                    format!(
                        "`{};` is inside a macro or a function, where its file cannot be inlined",
                        quoted(end)
                    ),
                    "declare it at the top of a module",
                )
            }
            _ => continue,
        };
        return Err(source.error(index, cause, remedy));
    }
    Ok(())
}

/// Whether the `mod` at `index` starts `mod name;`, and is no word of a macro's own, as in `m!(a mod p;)`.
fn declares_file(source: &Source, index: usize) -> bool {
    let name = index + 1 + usize::from(source.at(index + 1) == "$");
    let previous = source.before(index, 1);
    let starts_item = !source.is_name(index.wrapping_sub(1)) || previous.starts_with('$');
    starts_item && source.is_name(name) && source.at(name + 1) == ";"
}

/// Code as an error message quotes it.
fn excerpt(code: &str) -> String {
    const LONGEST: usize = 80;
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    line.char_indices().nth(LONGEST).map_or_else(|| line.clone(), |(end, _)| format!("{}…", &line[..end]))
}

/// Replaces the call at `index` by a literal, if its argument is a plain string.
fn include(tree: &Tree, source: &Source, index: usize, edits: &mut Edits) -> Result<bool> {
    let name = match &source.list(source.group(index + 2))[..] {
        [argument] if argument.len() == 1 => source.string(argument.start),
        _ => None,
    };
    let Some(name) = name else { return Ok(false) };
    let unusable = |why: String| source.error(index, format!("`{}!({name:?})`: {why}", source.at(index)), "");
    let bytes = tree
        .files
        .bytes(&folder_of(&source.path).join(&name))
        .map_err(|error| unusable(error.to_string()))?;
    let literal = match source.at(index) {
        "include_bytes" => Literal::byte_string(&bytes),
        _ => {
            Literal::string(str::from_utf8(&bytes).map_err(|_| unusable("the file is not UTF-8".to_owned()))?)
        }
    };
    let mut start = index;
    if source.before(start, 1) == "::" && start >= 2 {
        start -= 2 + usize::from(source.before(start, 3) == "::");
    }
    edits.replace(start..source.after(index + 2), literal.to_string());
    Ok(true)
}

/// Gives a child's `mod` item its finished text.
pub(super) fn inline(child: &Module, text: &str, edits: &mut Edits) {
    let Some((_, item)) = &child.declared else { return };
    edits.remove_attribute_of(item, "path");
    let body = if child.is_file { format!(" {}", braced(text)) } else { format!("{{{text}}}") };
    edits.replace(item.tokens.end.min(item.keyword + 3) - 1..item.tokens.end, body);
}

/// A file's text as the body of a module.
pub(super) fn braced(text: &str) -> String {
    format!("{{\n{}\n}}", text.trim_end().trim_start_matches('\n'))
}
