//! Makes one standalone file of a program, its `mod` files and the part of a library that it needs.
//!
//! ```text
//! files → Source (tokens) → Tree (modules) → Forest (crates) → Resolver → needed modules → Edits → Bundle
//! ```
//!
//! Text is changed only token by token and never indented anew, so strings keep their values. The
//! library follows the program, so the program's line numbers hold on the site. The same choice of
//! modules gives a [`TrimPlan`] for compiling a large library crate by crate.
//!
//! `headers`, `python` and `java` do the like for the other languages.

mod c_lines;
mod editions;
mod edits;
mod expand;
mod feature_tests;
mod features;
mod forest;
mod headers;
mod import;
mod item;
mod java;
mod library;
mod library_macros;
mod macro_scope;
mod macros;
mod minify;
mod module;
mod names;
mod needs;
mod portable;
mod prune;
mod python;
mod resolve;
mod rules;
mod solution;
mod source;
mod submission;
mod tree;
mod trim;

use std::path::Path;

use self::edits::RemovedLineEnds;
use self::expand::Preparation;
use self::features::FeatureMacros;
use self::forest::Forest;
use self::library::{Packed, Packer, Packing};
pub(crate) use self::portable::BundleTarget;
use self::resolve::Resolver;
use self::solution::SolutionWriter;
use self::source::Source;
pub(crate) use self::submission::BundleOptions;
pub(crate) use self::submission::{SiteSource, bundle_for_site};
use self::tree::{ModuleShare, ROOT, Tree};
pub(crate) use self::trim::{Demand, Extent, PlannedCrate, TrimPlan};
use crate::base::{Result, Size};
use crate::source::{CrateGraph, Files, Links};

#[derive(Clone, Debug)]
pub(crate) struct BundledSource {
    /// The program, with each line where it was.
    program: String,
    /// Its own modules, which follow it.
    own_modules: String,
    /// The library, which comes next.
    pub(crate) crates: Vec<Packed>,
    /// The library's `extern crate` items, which come last.
    pub(crate) extern_crates: String,
    pub(crate) modules: Vec<ModuleShare>,
}

impl BundledSource {
    /// Reads a program as it was saved, or as UTF-8 if it was saved otherwise.
    pub(crate) fn read(path: &Path) -> Result<String> {
        String::from_utf8(Files::OnDisk.bytes(path)?)
            .ok()
            .filter(|text| !text.contains('\0'))
            .map_or_else(|| Files::OnDisk.text(path), Ok)
    }

    /// Bundles the program `text`, whose other `files` lie around `path`. A program that needs
    /// nothing else comes out byte for byte.
    pub(crate) fn new(
        path: &Path,
        text: &str,
        files: &Files,
        graph: &CrateGraph,
        site: &BundleTarget,
    ) -> Result<Self> {
        let (source, preparation) =
            (Source::new(path, as_compiled(text))?, Preparation::of_solution(graph.own_cfgs().to_vec()));
        let unprepared = source.text.clone();
        let tree = Tree::load(preparation.apply(source)?, files, &preparation)?;
        let prepared = &tree.modules[ROOT].source.text;
        let text = if *prepared == unprepared { text } else { prepared };
        Self::with_crates(&tree, text, &solution::links(&tree, graph, site, None)?, graph, site)
    }

    fn with_crates(
        tree: &Tree,
        text: &str,
        links: &Links,
        graph: &CrateGraph,
        site: &BundleTarget,
    ) -> Result<Self> {
        let forest = Forest::load(graph, links, tree, site)?;
        let resolver = &Resolver::new(&forest, tree)?;
        // Only now can an imported function be told from a module, which would hide the crate of its name.
        let mut all = solution::links(tree, graph, site, Some(resolver))?;
        all.extend(links.clone());
        if all != *links {
            return Self::with_crates(tree, text, &all, graph, site);
        }
        let (kept, mut packing) = (&needs::needed(resolver, tree), Packing::default());
        let feature_macros = &FeatureMacros::find(resolver, kept);
        for (&root, member) in forest.members.iter().filter(|(root, _)| kept.contains(root)) {
            if let Some(library) = member.library {
                Packer { resolver, kept, site, feature_macros, library, root }.pack(&mut packing)?;
            }
        }
        let Packing { crates, mut hoisted, parts: mut modules } = packing;
        let root = &tree.modules[ROOT];
        hoisted.retain(|name, _| root.imports.iter().all(|import| import.name.as_ref() != Some(name)));
        let written = SolutionWriter { tree, resolver, site }.write(&mut modules)?;
        let (program, own_modules) = written.unwrap_or_else(|| (text.to_owned(), String::new()));
        Ok(Self { program, own_modules, crates, extern_crates: hoisted.into_values().collect(), modules })
    }

    fn appended(&self) -> String {
        let crates: String = self.crates.iter().map(|packed| packed.text.as_str()).collect();
        format!("{}{crates}{}", self.own_modules, self.extern_crates)
    }

    /// The size of the program's own file.
    pub(crate) fn program_size(&self) -> Size {
        Size::bytes(self.program.len() as u64)
    }

    pub(crate) fn text(&self) -> String {
        let appended = self.appended();
        let gap = match (appended.is_empty(), self.program.ends_with('\n')) {
            (true, _) => "",
            (false, true) => "\n",
            (false, false) => "\n\n",
        };
        format!("{}{gap}{appended}", self.program)
    }

    /// The same tokens without comments or spare spaces. The program's lines stay in place.
    pub(crate) fn minified(&self, path: &Path) -> Result<String> {
        let program = minify::minify(path, as_compiled(&self.program), RemovedLineEnds::Keep)?;
        match self.appended() {
            nothing if nothing.is_empty() => Ok(program),
            appended => Ok(program + &minify::minify(path, appended, RemovedLineEnds::Drop)?),
        }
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
        let library = CrateGraph::carried("kit", &files);
        let site = BundleTarget { title: "a site", edition: Edition::E2021, cfgs: &[], crates: Vec::new() };
        let program = "fn main() { kit::a::f() }\n";
        let bundle =
            BundledSource::new(Path::new("main.rs"), program, &Files::OnDisk, &library, &site).unwrap();
        let kit = "#[allow(warnings)]\npub mod kit {\npub mod a {\npub fn f() {}\n}\n}\n";
        assert_eq!(bundle.text(), format!("{program}\n{kit}"));
    }
}
