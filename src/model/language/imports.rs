//! The user's own headers and modules that a program may read, found from its text.
//!
//! An interpreter lists none, and a compiler that is given several sources lists only those of the last.
//! Conditions and comments are not understood, so a file too many may be found.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::{Data, RealPath, open_regular};

/// How much of a file is searched.
const SEARCHED: usize = 4 << 20;

/// The file that an `#include` line names.
pub(crate) fn included(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

/// The files that a line asks for with `#include`, precompiled or not, or asks after with `__has_include`.
fn headers(line: &str) -> Vec<String> {
    let tests = line.split("__has_include").skip(1);
    let tested = tests.filter_map(|rest| rest.split(['"', '<', '>']).nth(1));
    included(line)
        .into_iter()
        .chain(tested)
        .flat_map(|name| [name.to_owned(), format!("{name}.gch")])
        .collect()
}

/// As much of a source as is searched. It is empty if the file cannot be read.
pub(crate) fn head(file: &Path) -> String {
    let bytes = open_regular(file).and_then(|file| file.slice(0, SEARCHED)).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The files that a line of Python may load.
fn modules(line: &str) -> Vec<String> {
    let words: Vec<&str> =
        line.split([' ', '\t', ',', ';', '(', ')']).filter(|word| !word.is_empty()).collect();
    let names: Vec<String> = match words[..] {
        ["import", ref names @ ..] => names.iter().map(|&name| name.to_owned()).collect(),
        ["from", package, "import", ref names @ ..] => {
            let dot = if package.ends_with('.') { "" } else { "." };
            names.iter().map(|name| format!("{package}{dot}{name}")).collect()
        }
        _ => Vec::new(),
    };
    let mut files = Vec::new();
    for name in names {
        let dots = name.len() - name.trim_start_matches('.').len();
        let mut path = "../".repeat(dots.saturating_sub(1));
        for part in name.split('.').filter(|part| !part.is_empty()) {
            files.extend([format!("{path}{part}.py"), format!("{path}{part}/__init__.py")]);
            path += &format!("{part}/");
        }
    }
    files
}

/// Every file that `sources` ask for, directly or not, that lies beside the one that asks or in `folders`.
pub(crate) fn imports(sources: &[PathBuf], folders: &[PathBuf]) -> BTreeSet<PathBuf> {
    let (mut found, mut unread) = (BTreeSet::new(), sources.to_vec());
    while let Some(file) = unread.pop() {
        let is_precompiled = file.extension().is_some_and(|extension| extension == "gch");
        let text = if is_precompiled { String::new() } else { head(&file) };
        let text = text.trim_start_matches('\u{feff}').replace('\r', "");
        let joined = text.replace("(\n", "(").replace(",\n", ",").replace("\\\n", " ");
        let statements = joined.split(['\n', ';', ':']);
        for name in text.lines().flat_map(headers).chain(statements.flat_map(modules)) {
            let folders = file.parent().into_iter().chain(folders.iter().map(Path::new));
            let paths = folders.filter_map(|folder| folder.join(&name).real_path().ok());
            unread.extend(paths.filter(|path| path.is_file() && found.insert(path.clone())));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headers_and_modules_are_followed_through_folders_and_cycles() {
        let home = tempfile::tempdir().unwrap();
        let root = home.path().real_path().unwrap();
        let files = [
            ("a/main.c", "\u{feff}#include \"../b/one.h\"\r\n#include <stdio.h>\r\n"),
            ("a/main.py", "import sys, first as f\nif 1:\n    from pack import (\n        second,\n    )\n"),
            ("a/unused.py", ""),
            ("a/first.py", "import first"),
            ("a/pack/second.py", ""),
            ("b/one.h", " # include <deep/two.h>"),
            ("inc/deep/two.h", "#include \"../../b/one.h\""),
        ];
        for (name, text) in files {
            std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            std::fs::write(root.join(name), text).unwrap();
        }
        let paths = files.map(|(name, _)| root.join(name));
        assert_eq!(Vec::from_iter(imports(&paths[..2], &[root.join("inc")])), paths[3..]);
    }
}
