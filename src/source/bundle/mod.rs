//! Makes one standalone file of a program, its `mod` files and the part of a library that it needs.
//!
//! ```text
//! files → Source (tokens) → Tree (modules) → Resolver → needed modules → Edits → Bundle
//! ```
//!
//! Text is changed only token by token and never indented anew, so strings keep their values. The
//! library follows the program, so the program's line numbers hold on the site.

mod edits;
mod import;
mod item;
mod library;
mod minify;
mod names;
mod needs;
mod portable;
mod resolve;
mod solution;
mod source;
mod tree;

use std::collections::BTreeSet;
use std::path::Path;

use self::edits::Lines;
use self::library::Packer;
pub(crate) use self::portable::Site;
use self::resolve::Resolver;
use self::solution::{Link, Writer};
use self::source::Source;
use self::tree::{Part, ROOT, Tree};
use crate::base::{Result, Size};
use crate::source::files::Files;
use crate::source::library::Library;

#[derive(Clone, Debug)]
pub(crate) struct Bundle {
    /// The program, with each line where it was.
    program: String,
    /// The modules that follow it.
    appended: String,
    pub(crate) modules: Vec<Part>,
}

impl Bundle {
    /// Reads a program as it was saved, or as UTF-8 if it was saved otherwise.
    pub(crate) fn read(path: &Path) -> Result<String> {
        String::from_utf8(Files::OnDisk.bytes(path)?)
            .ok()
            .filter(|text| !text.contains('\0'))
            .map_or_else(|| Files::OnDisk.text(path), Ok)
    }

    /// Bundles the program `text`, whose `mod` files lie around `path`. A program that needs
    /// nothing else comes out byte for byte.
    pub(crate) fn new(path: &Path, text: &str, library: Option<&Library>, site: &Site) -> Result<Self> {
        let tree = Tree::load(Source::new(path, as_compiled(text))?, &Files::OnDisk)?;
        let (mut modules, mut packed, mut link) = (Vec::new(), String::new(), None);
        let used = library.and_then(|library| Some((library, solution::first_use(&tree, &library.name)?)));
        if let Some((library, (id, index))) = used {
            let name = library.name.as_str();
            if tree.child(ROOT, name).is_some() {
                let cause = format!("`{name}` is both the library and a module of the solution");
                return Err(tree.modules[id].source.error(index, cause, "rename the module"));
            }
            library.obstacle.clone().map_or(Ok(()), Err)?;
            let library_tree =
                Tree::load(Source::new(&library.root, library.files.text(&library.root)?)?, &library.files)?;
            let resolver = Resolver::new(library, &library_tree, &tree)?;
            let uses_all_macros = solution::uses_all_macros(&tree, name);
            let kept = needs::needed(&resolver, &tree, uses_all_macros);
            let taken =
                tree.modules[ROOT].imports.iter().filter_map(|import| import.name.as_deref()).collect();
            packed = Packer { resolver: &resolver, kept: &kept, library, site }.pack(&taken, &mut modules)?;

            let own: BTreeSet<&str> =
                tree.modules.iter().flat_map(|module| module.macros()).map(|(name, _)| name).collect();
            let macros =
                resolver.exported.keys().copied().filter(|name| uses_all_macros && !own.contains(name));
            link = Some(Link { name, macros: macros.map(str::to_owned).collect() });
        }
        let written = Writer { tree: &tree, link, site }.write(&mut modules)?;
        let (program, appended) = written.unwrap_or_else(|| (text.to_owned(), String::new()));
        Ok(Self { program, appended: appended + &packed, modules })
    }

    /// The size of the program's own file.
    pub(crate) fn program_size(&self) -> Size {
        Size::bytes(self.program.len() as u64)
    }

    pub(crate) fn text(&self) -> String {
        let gap = match (self.appended.is_empty(), self.program.ends_with('\n')) {
            (true, _) => "",
            (false, true) => "\n",
            (false, false) => "\n\n",
        };
        format!("{}{gap}{}", self.program, self.appended)
    }

    /// The same tokens without comments or spare spaces. The program's lines stay in place.
    pub(crate) fn minified(&self, path: &Path) -> Result<String> {
        let program = minify::minify(path, as_compiled(&self.program), Lines::Keep)?;
        if self.appended.is_empty() {
            return Ok(program);
        }
        Ok(program + &minify::minify(path, self.appended.clone(), Lines::Drop)?)
    }
}

/// A file's text as the compiler reads it.
fn as_compiled(text: &str) -> String {
    text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Edition;

    #[test]
    fn a_library_can_be_carried_in_memory() {
        let files = [("lib.rs", "pub mod a;\npub mod b;\n"), ("a.rs", "pub fn f() {}\n"), ("b.rs", "")];
        let library = Library::carried("kit", &files);
        let site = Site { title: "a site", edition: Edition::E2021, cfgs: &[], crates: Vec::new() };
        let program = "fn main() { kit::a::f() }\n";
        let bundle = Bundle::new(Path::new("main.rs"), program, Some(&library), &site).unwrap();
        let kit = "#[allow(warnings)]\npub mod kit {\npub mod a {\npub fn f() {}\n}\n}\n";
        assert_eq!(bundle.text(), format!("{program}\n{kit}"));
    }
}
