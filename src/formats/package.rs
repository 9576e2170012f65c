//! Tells the layouts apart that say all about their problem, so that a workspace's defaults do not apply.

use std::path::Path;

use super::{kattis, library_checker, polygon};
use crate::base::{PROBLEM_TOML, Size, read_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PackageFormat {
    Kattis,
    Polygon,
    LibraryChecker,
}

impl PackageFormat {
    /// A `problem.toml` makes any folder an ordinary problem.
    pub(crate) fn of(folder: &Path) -> Option<Self> {
        // Other tools have files of these names. One that is blank or cannot be read is left to its reader, which says why.
        let is_marked = |name: &str, mark: &str| {
            let file = folder.join(name);
            file.is_file()
                && read_text(&file, Size::mib(1))
                    .map_or(true, |text| text.contains(mark) || text.trim().is_empty())
        };
        let format = if kattis::is_package(folder) {
            Self::Kattis
        } else if is_marked(polygon::DESCRIPTOR, "<judging") {
            Self::Polygon
        } else if is_marked(library_checker::INFO, "timelimit") {
            Self::LibraryChecker
        } else {
            return None;
        };
        (!folder.join(PROBLEM_TOML).exists()).then_some(format)
    }

    /// The folders that stand for their package.
    fn parts(self) -> &'static [&'static str] {
        match self {
            Self::Kattis => &kattis::PARTS,
            Self::Polygon => &["files", "solutions", "statements", "tests"],
            Self::LibraryChecker => &["gen", "in", "out", "sol"],
        }
    }
}

pub(crate) fn is_package(folder: &Path) -> bool {
    PackageFormat::of(folder).is_some()
}

/// The package that `folder` is, or is a part of.
pub(crate) fn package_around(folder: &Path) -> Option<&Path> {
    use PackageFormat::{Kattis, LibraryChecker, Polygon};
    let holder = |part| {
        let is_named = |format: PackageFormat| format.parts().iter().any(|name| Path::ends_with(part, name));
        let above =
            Path::parent(part).filter(|_| [Kattis, Polygon, LibraryChecker].into_iter().any(is_named))?;
        PackageFormat::of(above).is_some_and(is_named).then_some(above)
    };
    if is_package(folder) { Some(folder) } else { folder.ancestors().find_map(holder) }
}
