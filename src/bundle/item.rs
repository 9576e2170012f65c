//! Where an item starts and ends, and whether its `cfg` attributes let it exist.

use std::ops::Range;

use super::source::{Source, TokenKind};

const KEYWORDS: &str = "const enum extern fn impl macro_rules mod static struct trait type union use";

/// An item, or whatever else an attribute can stand before.
#[derive(Clone, Debug)]
pub(super) struct SourceItem {
    /// All of it, attributes included.
    pub(super) tokens: Range<usize>,
    /// The `[` of each attribute.
    pub(super) attributes: Vec<usize>,
    /// `fn`, `impl`, the start of a macro's path and so on.
    pub(super) keyword: usize,
    pub(super) is_public: bool,
}

impl SourceItem {
    /// Reads the item at `start`, which cannot reach past `limit` or out of its brackets.
    pub(super) fn read(source: &Source, start: usize, limit: usize) -> Self {
        let (mut index, mut attributes) = (start, Vec::new());
        while source.is(index, TokenKind::DocComment)
            || (source.at(index), source.at(index + 1)) == ("#", "[")
        {
            if source.at(index) == "#" {
                index += 1;
                attributes.push(index);
            }
            index = source.after(index);
        }
        let is_public = source.at(index) == "pub";
        if is_public {
            index = if source.at(index + 1) == "(" { source.after(index + 1) } else { index + 1 };
        }
        loop {
            index += match (source.at(index), source.at(index + 1)) {
                ("unsafe" | "async", _) if source.is(index + 1, TokenKind::Word) => 1,
                ("const", "fn" | "unsafe" | "async" | "extern") | ("extern", "fn") => 1,
                ("extern", _) if source.at(index + 2) == "fn" => 2,
                _ => break,
            };
        }
        let mut item = Self { tokens: start..limit, attributes, keyword: index, is_public };
        item.tokens.end = item.end(source, limit).max(start + 1);
        item
    }

    fn end(&self, source: &Source, limit: usize) -> usize {
        let needs_semicolon = matches!(source.at(self.keyword), "const" | "static" | "type" | "use" | "let");
        let is_declaration = self.is_declaration(source);
        let mut angles = 0_usize;
        for index in source.level(self.keyword..limit) {
            match source.at(index) {
                ";" => return index + 1,
                "," if !is_declaration && !needs_semicolon => return index + 1,
                "{" if !needs_semicolon && angles == 0 => return source.after(index),
                "<" if is_declaration => angles += 1,
                ">" => angles = angles.saturating_sub(1),
                ")" | "]" | "}" => return index,
                _ => {}
            }
        }
        limit
    }

    /// The items of a module.
    pub(super) fn all(source: &Source, body: Range<usize>) -> Vec<Self> {
        let (mut items, mut index) = (Vec::new(), body.start);
        while index < body.end {
            if (source.at(index), source.at(index + 1)) == ("#", "!") {
                index = source.after(index + 2);
            } else if source.at(index).starts_with("//!") || source.at(index).starts_with("/*!") {
                index += 1;
            } else {
                let item = Self::read(source, index, body.end);
                index = item.tokens.end;
                items.push(item);
            }
        }
        items
    }

    /// Whether it is an item for certain, and not a statement, a field, an arm or a macro call.
    pub(super) fn is_declaration(&self, source: &Source) -> bool {
        KEYWORDS.split(' ').any(|keyword| keyword == source.at(self.keyword))
            && !matches!(source.at(self.keyword + 1), ":" | "{")
    }

    /// The `[` of the attribute called `name`.
    pub(super) fn attribute(&self, source: &Source, name: &str) -> Option<usize> {
        self.attributes.iter().copied().find(|&open| source.at(open + 1) == name)
    }

    /// Whether it is sure to be left out of a build in which `cfgs` are set.
    pub(super) fn is_off(&self, source: &Source, cfgs: &[String]) -> bool {
        self.attributes.iter().any(|&open| match source.at(open + 1) {
            "test" | "bench" => true,
            "cfg" => holds(source, open + 3, cfgs) == Some(false),
            _ => false,
        })
    }

    /// Its `cfg` attributes, as they are written.
    pub(super) fn conditions(&self, source: &Source) -> String {
        let conditions = self.attributes.iter().filter(|&&open| source.at(open + 1) == "cfg");
        conditions.map(|&open| &source.text[source.bytes(open - 1..source.after(open))]).collect()
    }
}

/// The value of the `cfg` predicate at `index`, unless it depends on the site's machine.
pub(super) fn holds(source: &Source, index: usize, cfgs: &[String]) -> Option<bool> {
    let operands = || {
        let list =
            if source.at(index + 1) == "(" { source.list(source.group(index + 1)) } else { Vec::new() };
        list.into_iter().map(|part| holds(source, part.start, cfgs)).collect::<Vec<_>>()
    };
    let decided_by = |value: bool| match operands() {
        all if all.contains(&Some(value)) => Some(value),
        all if all.contains(&None) => None,
        _ => Some(!value),
    };
    match source.at(index) {
        "all" => decided_by(false),
        "any" => decided_by(true),
        "not" => operands().first()?.map(|value| !value),
        "feature" if cfgs.contains(&format!("feature={}", source.at(index + 2))) => Some(true),
        "test" | "doc" | "doctest" | "docsrs" | "miri" | "feature" | "false" => Some(false),
        name => (name == "true" || cfgs.iter().any(|cfg| cfg == name)).then_some(true),
    }
}
