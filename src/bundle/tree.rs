//! The modules of crates, loaded from files by the compiler's rules.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::expand::Preparation;
use super::item::SourceItem;
use super::module::{Module, ModuleId};
use super::names::Outline;
use super::source::Source;
use crate::base::{Error, Result, Size, with_slashes};
use crate::source::Files;

const DEEPEST: usize = 32;
const MOST_MODULES: usize = 4096;
const LARGEST_TREE: Size = Size::mib(16);

/// The root of the first crate in a tree.
pub(super) const ROOT: ModuleId = 0;

pub(super) struct Tree<'a> {
    pub(super) modules: Vec<Module>,
    pub(super) files: &'a Files,
    /// Every place where a module's file was looked for.
    pub(super) looked_at: Vec<PathBuf>,
    size: Size,
}

impl<'a> Tree<'a> {
    /// One crate, all of which has to be sound.
    pub(super) fn load(root: Source, files: &'a Files, preparation: &Preparation) -> Result<Self> {
        let mut tree = Self::forgiving(files);
        let folder = folder_of(&root.path).to_owned();
        tree.add(String::new(), None, Rc::new(root), None, &folder, preparation)?;
        tree.modules.iter().find_map(|module| module.fault.clone()).map_or(Ok(tree), Err)
    }

    /// An empty one, for crates in which only what is needed has to be sound.
    pub(super) fn forgiving(files: &'a Files) -> Self {
        Self { modules: Vec::new(), files, looked_at: Vec::new(), size: Size::default() }
    }

    pub(super) fn add_crate(&mut self, root: &Path, preparation: &Preparation) -> Result<ModuleId> {
        self.looked_at.push(root.to_owned());
        self.add_file(String::new(), None, root, folder_of(root), preparation)
    }

    /// Whether the first crate's root gives `name` to something other than the crate of that name.
    pub(super) fn has_other(&self, name: &str) -> bool {
        let (root, mut outline) = (&self.modules[ROOT], Outline::default());
        for item in root.items.iter().filter(|item| item.is_declaration(&root.source)) {
            outline.add(&root.source, item.keyword..item.tokens.end);
        }
        outline.declarations.iter().any(|(declared, declaration)| declared == name && declaration.is_type)
            || root.imports.iter().any(|import| import.name.as_deref() == Some(name) && import.path != [name])
    }

    /// A module, then its parent, and so on up to the root.
    pub(super) fn ancestry(&self, id: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(id), |&id| self.modules[id].parent())
    }

    /// The `mod` item of a module and of each one around it, with the source that it stands in.
    pub(super) fn declarations(&self, id: ModuleId) -> impl Iterator<Item = (&Source, &SourceItem)> {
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
        declared: Option<(ModuleId, SourceItem)>,
        source: Rc<Source>,
        brace: Option<usize>,
        folder: &Path,
        preparation: &Preparation,
    ) -> Result<ModuleId> {
        let body = brace.map_or(0..source.tokens.len(), |brace| source.group(brace));
        let group = brace.map(|brace| source.bytes(brace..source.after(brace)));
        let id = self.modules.len();
        let mut module = Module {
            name,
            root: declared.as_ref().map_or(id, |(parent, _)| self.modules[*parent].root),
            declared,
            source: Rc::clone(&source),
            bytes: group.map_or(0..source.text.len(), |group| group.start + 1..group.end - 1),
            is_file: brace.is_none(),
            ..Module::default()
        };
        module.scan(body);
        let declarations: Vec<SourceItem> =
            module.items.iter().filter(|item| source.at(item.keyword) == "mod").cloned().collect();
        self.modules.push(module);
        for item in declarations {
            let child = self.add_child(id, item, folder, preparation)?;
            self.modules[id].children.extend(child);
        }
        Ok(id)
    }

    /// A file that cannot be read still seems to declare its names, so that code which uses one is told why.
    fn add_file(
        &mut self,
        name: String,
        declared: Option<(ModuleId, SourceItem)>,
        path: &Path,
        folder: &Path,
        preparation: &Preparation,
    ) -> Result<ModuleId> {
        let read = self.files.text(path).and_then(|text| preparation.apply(Source::new(path, text)?));
        let (source, fault) = match read {
            Ok(source) => (source, None),
            Err(fault) => (salvage(path, &self.files.text(path).unwrap_or_default()), Some(fault)),
        };
        self.size = self.size + Size::bytes(source.text.len() as u64);
        let id = self.add(name, declared, Rc::new(source), None, folder, preparation)?;
        self.modules[id].fault = fault.or(self.modules[id].fault.take());
        Ok(id)
    }

    /// Stands in for a module that has no one file. A private one is part of its parent, and spoils that.
    fn add_faulty(&mut self, name: String, parent: ModuleId, item: SourceItem, fault: Error) -> ModuleId {
        let root = self.modules[parent].root;
        if !item.is_public && parent != root {
            self.modules[parent].fault.get_or_insert(fault.clone());
        }
        let (declared, fault) = (Some((parent, item)), Some(fault));
        self.modules.push(Module { name, root, fault, declared, is_file: true, ..Module::default() });
        self.modules.len() - 1
    }

    fn add_child(
        &mut self,
        parent: ModuleId,
        item: SourceItem,
        folder: &Path,
        preparation: &Preparation,
    ) -> Result<Option<ModuleId>> {
        let source = Rc::clone(&self.modules[parent].source);
        let (keyword, name) = (item.keyword, source.name(item.keyword + 1).to_owned());
        let fault =
            |cause: &str, remedy: &str| source.error(keyword, format!("`mod {name}` {cause}"), remedy);
        if self.modules.len() >= MOST_MODULES || self.size > LARGEST_TREE {
            let cause = format!("takes the code past {MOST_MODULES} modules or {LARGEST_TREE}");
            return Err(fault(&cause, "remove what no solution uses"));
        }
        let around: Vec<ModuleId> = self.ancestry(parent).collect();
        if around.len() > DEEPEST {
            let fault =
                fault(&format!("is nested more than {DEEPEST} deep"), "check that no file includes itself");
            around[..DEEPEST].iter().for_each(|&id| self.modules[id].fault = Some(fault.clone()));
            return Ok(None);
        }
        let sets_path = |&open: &usize| {
            let is_path = |index| (source.at(index), source.at(index + 1)) == ("path", "=");
            source.at(open + 1) == "cfg_attr" && source.group(open).any(is_path)
        };
        if item.attributes.iter().any(sets_path) {
            let fault = fault(
                "has its path under `cfg_attr`",
                "declare it once for each `cfg`, with a plain `#[path]`",
            );
            return Ok(Some(self.add_faulty(name, parent, item, fault)));
        }
        let base = if self.modules[parent].is_file { folder_of(&source.path) } else { folder };
        let given = item.attribute(&source, "path").and_then(|open| source.string(open + 3));
        let given = given.map(|path| base.join(path));
        if source.at(keyword + 2) == "{" {
            let folder = given.unwrap_or_else(|| folder.join(&name));
            return self
                .add(name, Some((parent, item)), source, Some(keyword + 2), &folder, preparation)
                .map(Some);
        }

        let usual = || vec![folder.join(format!("{name}.rs")), folder.join(&name).join("mod.rs")];
        let places: Vec<PathBuf> = given.clone().map_or_else(usual, |path| vec![path]);
        self.looked_at.extend(places.iter().cloned());
        let shown =
            |path: &PathBuf| with_slashes(crate::base::relative(path, folder_of(&source.path))).into_owned();
        let shown: Vec<String> = places.iter().map(shown).collect();
        let fault = match places.iter().filter(|path| self.files.has(path)).collect::<Vec<_>>()[..] {
            [path] => {
                let folder = if given.is_some() { folder_of(path).to_owned() } else { folder.join(&name) };
                return self.add_file(name, Some((parent, item)), path, &folder, preparation).map(Some);
            }
            // Where its condition is false, the compiler does not look for the file either.
            [] if item.attribute(&source, "cfg").is_some() => return Ok(None),
            [] => fault("has no file", &format!("create {}", shown.join(" or "))),
            _ => fault(&format!("has two files, {}", shown.join(" and ")), "remove one"),
        };
        Ok(Some(self.add_faulty(name, parent, item, fault)))
    }
}

/// A file that only declares the names which `text` seems to.
fn salvage(path: &Path, text: &str) -> Source {
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let declare = |three: &[&str]| match three {
        ["pub", "const" | "enum" | "fn" | "mod" | "static" | "struct" | "trait" | "type", name] => {
            format!("pub struct {name};")
        }
        [_, "macro_rules", name] => format!("#[macro_export] macro_rules! {name} {{}}"),
        _ => String::new(),
    };
    let empty = |_| Source { path: path.to_owned(), ..Source::default() };
    Source::new(path, words.windows(3).map(declare).collect()).unwrap_or_else(empty)
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// What one module adds to a bundle, not counting the modules inside it.
#[derive(Clone, Debug)]
pub(crate) struct ModuleShare {
    pub(crate) name: String,
    pub(crate) size: Size,
}

impl ModuleShare {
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
            let Ok(tree) = Tree::load(source, &files, &Preparation::default()) else { return Ok(()) };
            let mut own: Vec<usize> = tree.modules.iter().flat_map(|module| module.own.clone()).collect();
            own.sort_unstable();
            prop_assert!(own.windows(2).all(|pair| pair[0] < pair[1]), "a token has two modules");
            prop_assert!(own.iter().all(|&index| index < tree.modules[ROOT].source.tokens.len()));
        }
    }
}
