//! The files and environment variables that a compile read.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::cache::Key;
use crate::base::open_regular;

/// Paths are as the compiler gave them: absolute, or from the folder that it ran in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Inputs {
    files: BTreeSet<PathBuf>,
    variables: BTreeSet<String>,
}

impl Inputs {
    pub(super) fn of(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { files: files.into_iter().map(Into::into).collect(), variables: BTreeSet::new() }
    }

    pub(super) fn and(mut self, more: &Self) -> Self {
        self.files.extend(more.files.iter().cloned());
        self
    }

    pub(super) fn paths(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.iter().map(|file| folder.join(file)).collect()
    }

    /// Reads a dependency file in Make's syntax, in which each input has an empty rule of its own.
    pub(super) fn listed(source: &Path, rules: &str, folder: &Path) -> Self {
        let mut inputs = Self::of([source]);
        for line in rules.lines() {
            if let Some(variable) = line.strip_prefix("# env-dep:") {
                inputs.variables.extend(variable.split('=').next().map(str::to_owned));
            } else if let Some(file) = line.strip_suffix(':') {
                // Rustc escapes only spaces; C compilers escape more.
                let file = file.replace("\\ ", " ");
                let is_plain = folder.join(&file).exists();
                let file = if is_plain { file } else { file.replace("\\#", "#").replace("$$", "$") };
                inputs.files.insert(file.into());
            }
        }
        inputs
    }

    /// A hash of `recipe` and of what these inputs now hold, unless one cannot be read.
    pub(super) fn key(&self, recipe: Key, folder: &Path) -> Option<Key> {
        let mut parts = vec![recipe];
        for file in &self.files {
            let path = folder.join(file);
            let contents = blake3::Hasher::new().update_reader(open_regular(&path).ok()?).ok()?.finalize();
            // `mod a;` stops compiling when both `a.rs` and `a/mod.rs` exist.
            let rival = match path.parent().filter(|_| path.ends_with("mod.rs")) {
                Some(module) => module.with_extension("rs"),
                None => path.with_extension("").join("mod.rs"),
            };
            parts.push(Key::of([
                file.as_os_str().as_encoded_bytes(),
                contents.as_bytes(),
                &[u8::from(rival.exists())],
            ]));
        }
        for name in &self.variables {
            parts.push(Key::of([name.clone(), format!("{:?}", std::env::var_os(name))]));
        }
        Some(Key::of(parts))
    }

    /// Whether no file has changed since `time`, as far as the file system's clock can show it.
    pub(super) fn unchanged_since(&self, time: SystemTime, folder: &Path) -> bool {
        self.files.iter().all(|file| {
            folder.join(file).metadata().is_ok_and(|file| {
                // File times trail the clock by up to a scheduler tick, or by two seconds where they have no fraction.
                let lag = Duration::from_millis(if file.ctime_nsec() == 0 { 2000 } else { 10 });
                let changed = Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
                SystemTime::UNIX_EPOCH + changed + lag < time
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_listed_file_is_found(files in prop::collection::btree_set("[a 마#:]{0,5}a\\.rs", 1..4), value in "[a:= ]{0,4}") {
            let escaped: Vec<String> = files.iter().map(|file| file.replace(' ', "\\ ")).collect();
            let rules = format!("out: {}\n\n{}:\n\n# env-dep:NAME={value}\n", escaped.join(" "), escaped.join(":\n"));
            let inputs = Inputs::listed(Path::new(files.first().unwrap()), &rules, Path::new("/"));
            prop_assert_eq!(inputs.files, files.iter().map(PathBuf::from).collect::<BTreeSet<_>>());
            prop_assert_eq!(Vec::from_iter(inputs.variables), ["NAME"]);
        }
    }
}
