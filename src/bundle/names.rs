//! The names that a stretch of tokens declares, and the paths that it mentions.

use std::collections::BTreeSet;
use std::ops::Range;

use super::import::{UseLeaf, starts_import};
use super::item::SourceItem;
use super::source::{Source, TokenKind};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mention {
    /// A segment that a macro fills in is `$`.
    pub(super) path: Vec<String>,
    pub(super) is_macro: bool,
}

/// Whether the word at `index` is the first segment of a path, which may follow a leading `::`.
pub(super) fn starts_path(source: &Source, index: usize) -> bool {
    source.is_name(index)
        && match source.before(index, 1) {
            "::" => {
                let previous = index.wrapping_sub(2);
                // In `impl<T> ::a::B` and `x > ::a::B` a space sets the path off; in `<T>::f` none does.
                let ends_type = source.at(previous) == ">"
                    && source.tokens[previous].bytes.end == source.tokens[index - 1].bytes.start;
                !ends_type && !source.is_name(previous)
            }
            "$" => source.at(index) == "crate",
            "." => source.before(index, 2) == ".",
            "fn" => false,
            _ => true,
        }
}

/// The paths at `positions`, with the names that format strings capture.
pub(super) fn mentions(source: &Source, positions: impl Iterator<Item = usize>) -> BTreeSet<Mention> {
    let mut found = BTreeSet::new();
    for mut index in positions {
        if source.is(index, TokenKind::Literal) {
            for field in source.at(index).split('{').skip(1) {
                let field = field.split('}').next().unwrap_or_default();
                let words =
                    field.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
                found.extend(words.map(|word| Mention { path: vec![word.to_owned()], is_macro: false }));
            }
        } else if starts_path(source, index) {
            let mut path = vec![source.name(index).to_owned()];
            while source.at(index + 1) == "::" && (source.is_name(index + 2) || source.at(index + 2) == "$") {
                index += 2;
                path.push(source.name(index).to_owned());
            }
            found.insert(Mention { path, is_macro: source.is_macro_call(index) });
        }
    }
    found
}

/// The paths that the `use` declarations among `tokens` import.
pub(super) fn imported(source: &Source, tokens: Range<usize>) -> impl Iterator<Item = Mention> {
    let starts = tokens.clone().filter(|&index| starts_import(source, index));
    let imports = starts
        .flat_map(move |index| UseLeaf::all(source, index, &SourceItem::read(source, index, tokens.end)));
    imports.map(|import| Mention { path: import.path, is_macro: false })
}

#[derive(Clone, Debug, Default)]
pub(super) struct Declaration {
    pub(super) is_public: bool,
    pub(super) is_alias: bool,
    /// Whether a path can go on from it, as it cannot from a function or a constant.
    pub(super) is_type: bool,
    /// What a trait offers, which code can use without naming the trait.
    pub(super) members: Vec<String>,
}

/// What some items declare and implement. The tokens may be those of a macro.
#[derive(Default)]
pub(super) struct Outline {
    /// A name that a macro fills in is `$`.
    pub(super) declarations: Vec<(String, Declaration)>,
    /// The paths in the trait and the type of each `impl`, except those for what a macro declares itself.
    pub(super) impls: Vec<BTreeSet<Mention>>,
}

impl Outline {
    pub(super) fn add(&mut self, source: &Source, tokens: Range<usize>) {
        let mut index = tokens.start;
        // The variables that name the types and traits which the current rule of a macro declares.
        let mut fresh = BTreeSet::new();
        while index < tokens.end {
            let keyword = source.at(index);
            if keyword == "=>" {
                fresh.clear();
            }
            let name = index + 1 + usize::from(source.at(index + 1) == "mut");
            let declares = matches!(
                keyword,
                "const" | "enum" | "fn" | "mod" | "static" | "struct" | "trait" | "type" | "union"
            ) && (source.is_name(name) || source.at(name) == "$")
                && !matches!(source.at(name), "_" | "fn" | "extern");
            if !declares && keyword != "impl" {
                index += 1;
                continue;
            }
            let end = SourceItem::read(source, index, tokens.end).tokens.end;
            if declares {
                let members = (index..end)
                    .filter(|&at| keyword == "trait" && matches!(source.at(at), "fn" | "const" | "type"));
                let members = members.map(|at| source.name(at + 1).to_owned()).collect();
                let (is_alias, is_type) = (keyword == "type", !matches!(keyword, "const" | "fn" | "static"));
                let declaration = Declaration { is_public: false, is_alias, is_type, members };
                self.declarations.push((source.name(name).to_owned(), declaration));
                if source.at(name) == "$" && matches!(keyword, "enum" | "struct" | "trait" | "union") {
                    fresh.insert(source.at(name + 1));
                }
            } else {
                let header = impl_header(source, index..end);
                if !header.clone().any(|at| source.at(at) == "$" && fresh.contains(source.at(at + 1))) {
                    self.impls.push(mentions(source, header));
                }
            }
            index = end;
        }
    }
}

/// What stands between the parameters of an `impl` and its `where` or its body.
fn impl_header(source: &Source, item: Range<usize>) -> Range<usize> {
    let (mut start, mut angles) = (item.start + 1, 0_usize);
    let mut in_parameters = source.at(start) == "<";
    for index in source.level(start..item.end) {
        match source.at(index) {
            "<" => angles += 1,
            ">" => angles = angles.saturating_sub(1),
            "where" | "{" if angles == 0 => return start..index,
            _ => {}
        }
        if in_parameters && angles == 0 {
            (start, in_parameters) = (index + 1, false);
        }
    }
    start..item.end
}
