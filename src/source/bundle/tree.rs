//! A crate's modules, loaded from files by the compiler's rules.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::import::{Import, starts_import};
use super::item::Item;
use super::source::{Kind, Source, Within};
use crate::base::{Result, Size};
use crate::source::files::Files;

const DEEPEST: usize = 32;
const MOST_MODULES: usize = 4096;
const LARGEST_CRATE: Size = Size::mib(16);

/// An index into [`Tree::modules`]. A parent comes before its children.
pub(super) type ModuleId = usize;
pub(super) const ROOT: ModuleId = 0;

#[derive(Default)]
pub(super) struct Module {
    pub(super) name: String,
    /// Its parent, and the `mod` item there.
    pub(super) declared: Option<(ModuleId, Item)>,
    pub(super) children: Vec<ModuleId>,
    pub(super) source: Rc<Source>,
    /// The text between its braces, or all of its file.
    pub(super) bytes: Range<usize>,
    pub(super) is_file: bool,
    /// Without those that are `off`.
    pub(super) items: Vec<Item>,
    pub(super) imports: Vec<Import>,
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
    pub(super) fn macros(&self) -> impl Iterator<Item = (&str, &Item)> {
        let macros = self.items.iter().filter(|item| self.source.at(item.keyword) == "macro_rules");
        macros.map(|item| (self.source.name(item.keyword + 2), item))
    }

    pub(super) fn exported_macros(&self) -> impl Iterator<Item = (&str, &Item)> {
        self.macros().filter(|(_, item)| item.attribute(&self.source, "macro_export").is_some())
    }

    /// The `extern crate` items at its top.
    pub(super) fn extern_crates(&self) -> impl Iterator<Item = &Item> {
        let source = &self.source;
        self.items
            .iter()
            .filter(|item| source.at(item.keyword) == "extern" && starts_import(source, item.keyword))
    }

    fn scan(&mut self, body: Range<usize>) {
        let source = Rc::clone(&self.source);
        for item in Item::all(&source, body.clone()) {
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
            let is_attribute = source.at(index) == "#" || source.is(index, Kind::DocComment);
            if is_attribute && index >= attributes_end && source.tokens[index].within == Within::Code {
                let inner = Item::read(&source, index, body.end);
                attributes_end = inner.keyword;
                if inner.is_declaration(&source) && inner.is_off(&source, &[]) {
                    index = inner.tokens.end;
                    self.off.push(inner.tokens);
                    continue;
                }
            }
            if starts_import(&source, index) {
                let whole = item.cloned().unwrap_or_else(|| Item::read(&source, index, body.end));
                self.imports.extend(Import::all(&source, index, &whole));
            }
            self.own.push(index);
            index += 1;
        }
    }
}

pub(super) struct Tree<'a> {
    pub(super) modules: Vec<Module>,
    pub(super) files: &'a Files,
    size: Size,
}

impl<'a> Tree<'a> {
    pub(super) fn load(root: Source, files: &'a Files) -> Result<Self> {
        let mut tree = Self { modules: Vec::new(), files, size: Size::default() };
        let folder = folder_of(&root.path).to_owned();
        tree.add(String::new(), None, Rc::new(root), None, &folder)?;
        Ok(tree)
    }

    /// A module, then its parent, and so on up to the root.
    pub(super) fn ancestry(&self, id: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(id), |&id| self.modules[id].parent())
    }

    /// The `mod` item of a module and of each one around it, with the source that it stands in.
    pub(super) fn declarations(&self, id: ModuleId) -> impl Iterator<Item = (&Source, &Item)> {
        let declared = self.ancestry(id).filter_map(|id| self.modules[id].declared.as_ref());
        declared.map(|(parent, item)| (&*self.modules[*parent].source, item))
    }

    pub(super) fn child(&self, id: ModuleId, name: &str) -> Option<ModuleId> {
        self.modules[id].children.iter().copied().find(|&child| self.modules[child].name == name)
    }

    /// Adds a file, or the group that opens at `brace`. Its children's files are in `folder`.
    fn add(
        &mut self,
        name: String,
        declared: Option<(ModuleId, Item)>,
        source: Rc<Source>,
        brace: Option<usize>,
        folder: &Path,
    ) -> Result<ModuleId> {
        let body = brace.map_or(0..source.tokens.len(), |brace| source.group(brace));
        let group = brace.map(|brace| source.bytes(brace..source.after(brace)));
        let mut module = Module {
            name,
            declared,
            source: Rc::clone(&source),
            bytes: group.map_or(0..source.text.len(), |group| group.start + 1..group.end - 1),
            is_file: brace.is_none(),
            ..Module::default()
        };
        module.scan(body);
        let declarations: Vec<Item> =
            module.items.iter().filter(|item| source.at(item.keyword) == "mod").cloned().collect();
        let id = self.modules.len();
        self.modules.push(module);
        for item in declarations {
            let child = self.add_child(id, item, folder)?;
            self.modules[id].children.extend(child);
        }
        Ok(id)
    }

    fn add_child(&mut self, parent: ModuleId, item: Item, folder: &Path) -> Result<Option<ModuleId>> {
        let source = Rc::clone(&self.modules[parent].source);
        let (keyword, name) = (item.keyword, source.name(item.keyword + 1).to_owned());
        let refuse =
            |cause: &str, remedy: &str| Err(source.error(keyword, format!("`mod {name}` {cause}"), remedy));
        if self.ancestry(parent).count() > DEEPEST {
            return refuse(
                &format!("is nested more than {DEEPEST} deep"),
                "check that no file includes itself",
            );
        }
        if self.modules.len() >= MOST_MODULES || self.size > LARGEST_CRATE {
            let cause = format!("takes the crate past {MOST_MODULES} modules or {LARGEST_CRATE}");
            return refuse(&cause, "remove what no solution uses");
        }
        let sets_path =
            |open| source.group(open).any(|index| (source.at(index), source.at(index + 1)) == ("path", "="));
        if item.attribute(&source, "cfg_attr").is_some_and(sets_path) {
            return refuse(
                "has its path under `cfg_attr`",
                "declare it once for each `cfg`, with a plain `#[path]`",
            );
        }
        let base = if self.modules[parent].is_file { folder_of(&source.path) } else { folder };
        let given = item.attribute(&source, "path").and_then(|open| source.string(open + 3));
        let given = given.map(|path| base.join(path));
        if source.at(keyword + 2) == "{" {
            let folder = given.unwrap_or_else(|| folder.join(&name));
            return self.add(name, Some((parent, item)), source, Some(keyword + 2), &folder).map(Some);
        }

        let usual = || vec![folder.join(format!("{name}.rs")), folder.join(&name).join("mod.rs")];
        let places: Vec<PathBuf> = given.clone().map_or_else(usual, |path| vec![path]);
        let shown =
            |path: &PathBuf| crate::base::relative(path, folder_of(&source.path)).display().to_string();
        let shown: Vec<String> = places.iter().map(shown).collect();
        let path = match places.iter().filter(|path| self.files.has(path)).collect::<Vec<_>>()[..] {
            [path] => path,
            // Where its condition is false, the compiler does not look for the file either.
            [] if item.attribute(&source, "cfg").is_some() => return Ok(None),
            [] => return refuse("has no file", &format!("create {}", shown.join(" or "))),
            _ => return refuse(&format!("has two files, {}", shown.join(" and ")), "remove one"),
        };
        let file = Source::new(path, self.files.text(path)?)?;
        self.size = self.size + Size::bytes(file.text.len() as u64);
        let folder = if given.is_some() { folder_of(path).to_owned() } else { folder.join(&name) };
        self.add(name, Some((parent, item)), Rc::new(file), None, &folder).map(Some)
    }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// What one module adds to a bundle, not counting the modules inside it.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) size: Size,
}

impl Part {
    pub(super) fn new(tree: &Tree, id: ModuleId, crate_name: &str, bytes: usize) -> Self {
        let mut path: Vec<&str> = tree.ancestry(id).map(|id| tree.modules[id].name.as_str()).collect();
        path.pop();
        path.push(crate_name);
        path.reverse();
        Self { name: path.join("::"), size: Size::bytes(bytes as u64) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_unfinished_code_is_scanned_or_refused(
            text in r#"((mod|use|pub|fn|impl|extern crate|macro_rules !|struct|const|as|a|::|[;,<>!*=$\#]|\#\[cfg\((test|not\(test\)|any\(\))?\)\]|\#!?\[(path ?=?)?\]|\{(mod|use|pub|mod b \{\})?\}|\(\)) ){0,10}"#,
        ) {
            let source = Source::new("a.rs".as_ref(), text).unwrap();
            let files = Files::in_memory(&[]);
            let Ok(tree) = Tree::load(source, &files) else { return Ok(()) };
            let mut own: Vec<usize> = tree.modules.iter().flat_map(|module| module.own.clone()).collect();
            own.sort_unstable();
            prop_assert!(own.windows(2).all(|pair| pair[0] < pair[1]), "a token has two modules");
            prop_assert!(own.iter().all(|&index| index < tree.modules[ROOT].source.tokens.len()));
        }
    }
}
