//! Holds the rooms of `src/` to their order.

use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

/// A room imports only from those before it. `docs/architecture.md` gives each one's job.
const ROOMS: &[&str] = &[
    "base",
    "testkit",
    "process",
    "compare",
    "source",
    "model",
    "statement",
    "leetcode",
    "mutate",
    "bundle",
    "formats",
    "shape",
    "workspace",
    "build",
    "judge",
    "runs",
    "events",
    "suite",
    "search",
    "convert",
    "remote",
    "check",
    "report",
    "commands",
    "terminal",
    "lsp",
    "cli",
];

/// What the paths in `tokens` name right below the crate's root. `depth` is how many `super`s lead there.
fn top_names(tokens: TokenStream, depth: usize, names: &mut Vec<String>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is = |index: usize, word: &str| tokens.get(index).is_some_and(|token| token.to_string() == word);
    for (index, token) in tokens.iter().enumerate() {
        let steps = match token {
            TokenTree::Group(group) => {
                let is_module =
                    index >= 2 && matches!(&tokens[index - 2], TokenTree::Ident(word) if word == "mod");
                top_names(group.stream(), depth + usize::from(is_module), names);
                continue;
            }
            TokenTree::Ident(word) if word == "crate" => 1,
            TokenTree::Ident(_) if (0..depth).all(|step| is(index + 3 * step, "super")) => depth,
            _ => continue,
        };
        match tokens.get(index + 3 * steps).filter(|_| is(index + 1, ":")) {
            Some(TokenTree::Group(list)) => {
                let items: Vec<TokenTree> = list.stream().into_iter().collect();
                let items =
                    items.split(|token| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ','));
                names.extend(items.filter_map(|item| Some(item.first()?.to_string())));
            }
            name => names.extend(name.map(TokenTree::to_string)),
        }
    }
}

/// The names that the file at `path`, below `src/`, may not import and does.
fn trespasses(path: &Path, text: &str) -> Vec<String> {
    let rank = |name: &str| ROOMS.iter().position(|&room| room == name);
    let own = ROOMS.iter().position(|room| path.starts_with(room));
    let own = own.unwrap_or_else(|| panic!("{} is in no room", path.display()));
    let mut names = Vec::new();
    let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
    top_names(text.parse().unwrap(), depth, &mut names);
    // Judging never asks which layout a problem came from.
    let is_barred =
        |name: &str| name == "formats" && (path.starts_with("judge") || path.starts_with("suite"));
    // A public item of the root would hide the room that it comes from.
    names.retain(|name| name != "seeded" && rank(name).is_none_or(|other| other > own || is_barred(name)));
    names
}

#[test]
fn every_room_imports_only_from_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src");
    let mut found = Vec::new();
    for entry in WalkDir::new(&source).min_depth(2) {
        let file = entry.unwrap().into_path();
        let path = file.strip_prefix(&source).unwrap();
        // The kit is a crate of its own, with a root of its own.
        if path.extension().is_some_and(|extension| extension == "rs") && !path.starts_with("testkit") {
            let names = trespasses(path, &std::fs::read_to_string(&file).unwrap());
            found.extend(names.iter().map(|name| format!("src/{} imports crate::{name}", path.display())));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn an_import_against_the_order_is_found_however_it_is_written() {
    for text in [
        "use crate::report::text;",
        "use crate::{base::error, report};",
        "fn f() { crate::report::show() }",
        "use super::super::report::text;",
        "mod tests { use super::super::super::report; }",
    ] {
        assert_eq!(trespasses(Path::new("judge/batch.rs"), text), ["report"], "{text}");
    }
    let allowed = "use crate::model::Case; pub(crate) use super::report; const S: &str = \"crate::report\";";
    assert_eq!(trespasses(Path::new("judge/batch.rs"), allowed), [""; 0]);
}
