//! One module of a crate: its items, its imports and its own tokens.

use std::ops::Range;
use std::rc::Rc;

use super::import::{UseLeaf, starts_import};
use super::item::SourceItem;
use super::names::starts_path;
use super::source::{Source, TokenKind, Within};
use crate::base::Error;

/// An index into a tree's modules. A parent comes before its children.
pub(super) type ModuleId = usize;

#[derive(Default)]
pub(super) struct Module {
    pub(super) name: String,
    /// The root of its crate.
    pub(super) root: ModuleId,
    /// Why it could not be read, which matters only if it is needed.
    pub(super) fault: Option<Error>,
    /// Its parent, and the `mod` item there.
    pub(super) declared: Option<(ModuleId, SourceItem)>,
    pub(super) children: Vec<ModuleId>,
    pub(super) source: Rc<Source>,
    /// The text between its braces, or all of its file.
    pub(super) bytes: Range<usize>,
    pub(super) is_file: bool,
    /// Without those that are `off`.
    pub(super) items: Vec<SourceItem>,
    pub(super) imports: Vec<UseLeaf>,
    /// Its tokens, less those of its children and those that are `off`.
    pub(super) own: Vec<usize>,
    /// Tests, and other items that no submission compiles.
    pub(super) off: Vec<Range<usize>>,
}

impl Module {
    pub(super) fn parent(&self) -> Option<ModuleId> {
        self.declared.as_ref().map(|(parent, _)| *parent)
    }

    /// Its `macro_rules!` items, by name.
    pub(super) fn macros(&self) -> impl Iterator<Item = (&str, &SourceItem)> {
        let macros = self.items.iter().filter(|item| self.source.at(item.keyword) == "macro_rules");
        macros.map(|item| (self.source.name(item.keyword + 2), item))
    }

    pub(super) fn exported_macros(&self) -> impl Iterator<Item = (&str, &SourceItem)> {
        self.macros().filter(|(_, item)| item.attribute(&self.source, "macro_export").is_some())
    }

    /// The position of the name in each `macro_rules!` of its own, those in functions too.
    pub(super) fn macro_definitions(&self) -> impl Iterator<Item = usize> {
        self.own.iter().copied().filter(|&index| self.source.before(index, 2) == "macro_rules")
    }

    /// The name of each, with the tokens from there to the end of its block.
    pub(super) fn macro_scopes(&self) -> Vec<(&str, Range<usize>)> {
        let source = &*self.source;
        let scope = |name: usize| {
            let end = source.level(name..source.tokens.len()).find(|&at| source.is(at, TokenKind::Close));
            (source.name(name), name..end.unwrap_or(source.tokens.len()))
        };
        self.macro_definitions().map(scope).collect()
    }

    /// Whether the word at `index` starts a path. In `use a::{b::c}`, `b` does not.
    pub(super) fn starts_path(&self, index: usize) -> bool {
        let mut around = self.imports.iter().filter(|import| import.trees[0].contains(&index)).peekable();
        starts_path(&self.source, index)
            && (around.peek().is_none() || around.any(|import| import.first == index))
    }

    /// The `extern crate` items at its top.
    pub(super) fn extern_crates(&self) -> impl Iterator<Item = &SourceItem> {
        let source = &self.source;
        self.items
            .iter()
            .filter(|item| source.at(item.keyword) == "extern" && starts_import(source, item.keyword))
    }

    pub(super) fn scan(&mut self, body: Range<usize>) {
        let source = Rc::clone(&self.source);
        for item in SourceItem::all(&source, body.clone()) {
            if item.is_off(&source, &[]) {
                self.off.push(item.tokens);
            } else {
                self.items.push(item);
            }
        }
        let mut off = self.off.clone().into_iter().peekable();
        let mut items = self.items.iter().peekable();
        let (mut index, mut attributes_end) = (body.start, 0);
        while index < body.end {
            if let Some(range) = off.next_if(|range| range.start <= index) {
                index = range.end;
                continue;
            }
            let item = items.next_if(|item| item.keyword <= index);
            if let Some(item) = item.filter(|_| source.at(index) == "mod") {
                index = item.tokens.end.max(index + 1);
                continue;
            }
            let is_attribute = source.at(index) == "#" || source.is(index, TokenKind::DocComment);
            if is_attribute && index >= attributes_end && source.tokens[index].within == Within::Code {
                let inner = SourceItem::read(&source, index, body.end);
                attributes_end = inner.keyword;
                if inner.is_declaration(&source) && inner.is_off(&source, &[]) {
                    index = inner.tokens.end;
                    self.off.push(inner.tokens);
                    continue;
                }
            }
            if starts_import(&source, index) {
                let whole = item.cloned().unwrap_or_else(|| SourceItem::read(&source, index, body.end));
                self.imports.extend(UseLeaf::all(&source, index, &whole));
            }
            self.own.push(index);
            index += 1;
        }
    }
}
