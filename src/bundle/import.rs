//! `use` declarations, taken apart into the names that they bring in.

use std::ops::Range;

use super::item::SourceItem;
use super::source::{Source, TokenKind};

/// How many segments, or braces, one import is followed through. No real one comes near.
const LONGEST: usize = 64;

/// One leaf of a `use` tree, or an `extern crate`.
#[derive(Clone, Debug, Default)]
pub(super) struct UseLeaf {
    /// Without a final `self` or `*`. A macro's variable is `$`.
    pub(super) path: Vec<String>,
    /// The name that it binds, which a glob lacks.
    pub(super) name: Option<String>,
    /// Whether the path starts with `::`, or names an `extern crate`.
    pub(super) is_absolute: bool,
    /// Whether it is an `extern crate`.
    pub(super) is_crate: bool,
    /// Whether it is public, and at the top of a module.
    pub(super) is_reexport: bool,
    pub(super) is_renamed: bool,
    /// The positions of the path's first and last segment.
    pub(super) first: usize,
    pub(super) last: usize,
    /// Each tree that holds it, with the comma that follows: the whole declaration first.
    pub(super) trees: Vec<Range<usize>>,
}

impl UseLeaf {
    /// The imports of the declaration `whole`, whose `use` or `extern` is at `keyword`.
    pub(super) fn all(source: &Source, keyword: usize, whole: &SourceItem) -> Vec<Self> {
        let is_crate = source.at(keyword) == "extern";
        let stem = Self {
            is_absolute: is_crate,
            is_crate,
            is_reexport: whole.is_public,
            trees: vec![whole.tokens.clone()],
            ..Self::default()
        };
        let mut imports = Vec::new();
        stem.grow(source, keyword + 1 + usize::from(is_crate), &mut imports);
        imports.retain(|import| !import.path.is_empty());
        imports
    }

    /// Whether it can go when nothing needs it.
    pub(super) fn may_go(&self) -> bool {
        self.is_reexport || self.is_crate
    }

    fn grow(mut self, source: &Source, mut index: usize, imports: &mut Vec<Self>) {
        while self.path.len().max(self.trees.len()) <= LONGEST {
            match source.at(index) {
                "::" => self.is_absolute |= self.path.is_empty(),
                "*" => return imports.push(self),
                "{" => {
                    for part in source.list(source.group(index)) {
                        let mut branch = self.clone();
                        branch.trees.push(part.start..part.end + usize::from(source.at(part.end) == ","));
                        branch.grow(source, part.start, imports);
                    }
                    return;
                }
                "as" => {
                    self.name = Some(source.name(index + 1).to_owned());
                    self.is_renamed = true;
                    return imports.push(self);
                }
                "$" if source.at(index + 1) == "crate" => {}
                "self" if !self.path.is_empty() => self.last = index,
                text if text == "$" || source.is(index, TokenKind::Word) => {
                    if self.path.is_empty() {
                        self.first = index;
                    }
                    self.last = index;
                    self.path.push(source.name(index).to_owned());
                }
                _ => {
                    self.name = self.path.last().cloned();
                    return imports.push(self);
                }
            }
            index += 1;
        }
    }
}

/// Whether a `use` declaration or an `extern crate` starts at `index`.
pub(super) fn starts_import(source: &Source, index: usize) -> bool {
    match (source.at(index), source.at(index + 1)) {
        ("use", next) => next != "<",
        pair => pair == ("extern", "crate"),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn each_leaf_of_a_tree_gets_its_path_and_name(
            leaves in prop::collection::vec(("[x-z](::[x-z]){0,2}", prop::option::of("[k-m]"), 0..3usize), 0..5),
            gap in "( |\n|/\\*,\\*/)",
        ) {
            let written = leaves.iter().map(|(path, alias, depth)| {
                let alias = alias.as_ref().map_or(String::new(), |alias| format!(" as {alias}"));
                format!("{}{gap}{path}{alias}{},", "{".repeat(*depth), "}".repeat(*depth))
            });
            let source = Source::new("a.rs".as_ref(), format!("use lib::{{{}}};", written.collect::<String>())).unwrap();
            let imports = UseLeaf::all(&source, 0, &SourceItem::read(&source, 0, source.tokens.len()));
            prop_assert_eq!(imports.len(), leaves.len());
            for (import, (path, alias, _)) in imports.iter().zip(&leaves) {
                prop_assert_eq!(import.path.join("::"), format!("lib::{path}"));
                prop_assert_eq!(import.name.as_deref(), alias.as_deref().or(path.rsplit(':').next()));
            }
        }
    }
}
