//! Puts the user's own modules into a Python source.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use super::tree::folder_of;
use crate::base::{IoContext, RealPath, Result};
use crate::model::imports;
use crate::source::Files;

/// Follows a dictionary `_modules`, and has `import` look there first.
const IMPORTER: &str = r#"class _Bundled:
    from importlib.machinery import ModuleSpec
    def find_spec(self, name, path=None, target=None):
        if name in _modules:
            return self.ModuleSpec(name, self, is_package=_modules[name][0])
    def create_module(self, spec):
        return None
    def exec_module(self, module):
        exec(compile(_modules[module.__name__][1], module.__name__, "exec"), module.__dict__)
__import__("sys").meta_path.insert(0, _Bundled())
"#;

/// `text` with the modules beside and below it that it imports. One that imports none comes out as it is.
pub(super) fn with_modules(path: &Path, text: &str, files: &Files) -> Result<String> {
    let path = path.real_path().on("read", path)?;
    let folder = folder_of(&path);
    // By name: whether it is a package, and its text.
    let mut modules = BTreeMap::new();
    for file in imports(std::slice::from_ref(&path), &[folder.to_owned()]) {
        let Some(below) = file.strip_prefix(folder).ok().filter(|_| file != path) else { continue };
        let stem = below.with_extension("");
        let mut parts: Vec<_> = stem.iter().map(|part| part.to_string_lossy()).collect();
        let is_package = parts.pop_if(|last| last == "__init__").is_some();
        for length in 1..parts.len() {
            modules.entry(parts[..length].join(".")).or_insert((true, String::new()));
        }
        modules.insert(parts.join("."), (is_package, files.text(&file)?));
    }
    if modules.is_empty() {
        return Ok(text.to_owned());
    }
    let text = super::as_compiled(text);
    let (head, rest) = text.split_at(head_length(&text));
    let mut bundle = format!("{head}_modules = {{\n");
    for (name, (is_package, source)) in modules {
        let source = source.replace('\\', r"\\").replace("'''", r"\'\'\'");
        let _ =
            writeln!(bundle, "{name:?}: ({}, '''{source}'''),", if is_package { "True" } else { "False" });
    }
    Ok(format!("{bundle}}}\n{IMPORTER}{rest}"))
}

/// The length of what has to stay first: the opening comments, and all up to the last import from `__future__`.
fn head_length(text: &str) -> usize {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let future = lines.iter().rposition(|line| line.starts_with("from __future__ ")).map(|last| last + 1);
    let count = future.unwrap_or_else(|| lines.iter().take_while(|line| line.starts_with('#')).count());
    lines[..count].iter().map(|line| line.len()).sum()
}
