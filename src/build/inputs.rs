//! The files and environment variables that a compile read.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::cache::{CacheKey, children};
use super::stamp::stamp;
use crate::base::open_regular;
use crate::base::{FileFacts, Size, os_string};

/// A file that is larger, such as a precompiled header, is known by its stamp and not read.
const LARGEST_READ: Size = Size::mib(16);

/// Paths are as the compiler gave them: absolute, or from the folder that it ran in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct CompilerInputs {
    #[serde(with = "any_bytes")]
    files: BTreeSet<PathBuf>,
    variables: BTreeSet<String>,
}

/// Keeps paths in JSON, whether or not they are UTF-8.
mod any_bytes {
    use serde::{Deserializer, Serializer};

    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum InputName {
        Text(String),
        Bytes(OsString),
    }

    pub(super) fn serialize<S: Serializer>(paths: &BTreeSet<PathBuf>, to: S) -> Result<S::Ok, S::Error> {
        let name = |path: &PathBuf| {
            path.as_os_str().to_owned().into_string().map_or_else(InputName::Bytes, InputName::Text)
        };
        to.collect_seq(paths.iter().map(name))
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<BTreeSet<PathBuf>, D::Error> {
        let path = |name| match name {
            InputName::Text(text) => PathBuf::from(text),
            InputName::Bytes(bytes) => PathBuf::from(bytes),
        };
        Ok(Vec::deserialize(from)?.into_iter().map(path).collect())
    }
}

/// The names that a word of a dependency file may stand for: as rustc escapes them, and as C compilers do.
fn unescaped(word: &[u8]) -> [PathBuf; 2] {
    let (mut rust, mut c) = (Vec::new(), Vec::new());
    let mut follows_dollar = false;
    for &byte in word {
        if byte == b' ' {
            rust.pop_if(|last| *last == b'\\');
        }
        rust.push(byte);
        let backslashes = c.iter().rev().take_while(|&&byte| byte == b'\\').count();
        match byte {
            b' ' | b'\t' => c.truncate(c.len() - backslashes.div_ceil(2)),
            b'#' => c.truncate(c.len() - backslashes.min(1)),
            _ => {}
        }
        let is_doubled = follows_dollar && byte == b'$';
        follows_dollar = byte == b'$' && !is_doubled;
        c.extend((!is_doubled).then_some(byte));
    }
    [rust, c].map(|name| os_string(name).into())
}

/// A hash of what a file holds, unless it cannot be read.
fn contents(path: &Path) -> Option<blake3::Hash> {
    let file = open_regular(path).ok()?;
    if file.metadata().ok()?.len() > LARGEST_READ.as_bytes() {
        return Some(blake3::hash(stamp(path).as_bytes()));
    }
    Some(blake3::Hasher::new().update_reader(file).ok()?.finalize())
}

/// Whether a Rust module has its file in both places: `mod a;` stops compiling when `a.rs` and `a/mod.rs` exist.
fn has_rival(path: &Path) -> bool {
    match path.parent().filter(|_| path.ends_with("mod.rs")) {
        Some(module) => module.with_extension("rs").exists(),
        None => path.extension() == Some(OsStr::new("rs")) && path.with_extension("").join("mod.rs").exists(),
    }
}

impl CompilerInputs {
    pub(super) fn of(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { files: files.into_iter().map(Into::into).collect(), variables: BTreeSet::new() }
    }

    pub(super) fn with_variables(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { variables: names.into_iter().map(Into::into).collect(), ..self }
    }

    pub(super) fn and(mut self, more: &Self) -> Self {
        self.files.extend(more.files.iter().cloned());
        self
    }

    pub(super) fn paths(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.iter().map(|file| folder.join(file)).collect()
    }

    /// Reads a dependency file in Make's syntax, in which each input has an empty rule of its own.
    pub(super) fn listed(source: &Path, rules: &[u8], folder: &Path) -> Self {
        let mut inputs = Self::of([source]);
        for line in rules.split(|&byte| byte == b'\n') {
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            if let Some(variable) = line.strip_prefix(b"# env-dep:") {
                inputs
                    .variables
                    .extend(String::from_utf8_lossy(variable).split('=').next().map(str::to_owned));
            } else if let Some(word) = line.strip_suffix(b":") {
                let [rust, c] = unescaped(word);
                inputs.files.insert(if rust == c || folder.join(&rust).exists() { rust } else { c });
            }
        }
        inputs
    }

    /// Every file that could be found in place of one of these: in `search` or beside any of them, under
    /// a name that its path ends with. A new header that hides another changes this set.
    pub(super) fn namesakes(&self, search: &BTreeSet<PathBuf>, folder: &Path) -> BTreeSet<PathBuf> {
        let beside = self.files.iter().filter_map(|file| file.parent());
        let places: BTreeSet<&Path> = search.iter().map(PathBuf::as_path).chain(beside).collect();
        let mut holders: HashMap<OsString, Vec<&Path>> = HashMap::new();
        for place in places {
            for entry in children(&folder.join(place)) {
                holders.entry(entry.file_name().unwrap_or_default().to_owned()).or_default().push(place);
            }
        }
        let mut found = BTreeSet::new();
        for file in &self.files {
            let mut parts = file.iter();
            while let (ending, Some(first)) = (parts.as_path(), parts.next()) {
                let others = holders.get(first).into_iter().flatten().map(|place| place.join(ending));
                found.extend(others.filter(|other| other == file || folder.join(other).exists()));
            }
        }
        found
    }

    /// A hash of `recipe` and of what these inputs now hold, unless one cannot be read.
    pub(super) fn key(&self, recipe: CacheKey, folder: &Path) -> Option<CacheKey> {
        self.key_with(recipe, folder, None)
    }

    /// The same once an `unsaved` text is in its file.
    pub(super) fn key_with(
        &self,
        recipe: CacheKey,
        folder: &Path,
        unsaved: Option<(&Path, &str)>,
    ) -> Option<CacheKey> {
        let mut parts = vec![recipe];
        for file in &self.files {
            let path = folder.join(file);
            let name = file.as_os_str().as_encoded_bytes();
            let contents = match unsaved {
                Some((own, text)) if own == file => blake3::hash(text.as_bytes()),
                _ => contents(&path)?,
            };
            parts.push(CacheKey::of([name, contents.as_bytes(), &[u8::from(has_rival(&path))]]));
        }
        for name in &self.variables {
            parts.push(CacheKey::of([name.clone(), format!("{:?}", std::env::var_os(name))]));
        }
        Some(CacheKey::of(parts))
    }

    /// Whether no file has changed since `time`, as far as the file system's clock can show it.
    pub(super) fn unchanged_since(&self, time: SystemTime, folder: &Path) -> bool {
        self.files.iter().all(|file| {
            FileFacts::of(&folder.join(file)).is_ok_and(|FileFacts { changed, .. }| {
                // File times trail the clock by up to a scheduler tick, or by two seconds where they have no fraction.
                let is_coarse =
                    changed.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|age| age.subsec_nanos() == 0);
                changed + Duration::from_millis(if is_coarse { 2000 } else { 16 }) < time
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
            let inputs = CompilerInputs::listed(Path::new(files.first().unwrap()), rules.as_bytes(), Path::new("/"));
            prop_assert_eq!(inputs.files, files.iter().map(PathBuf::from).collect::<BTreeSet<_>>());
            prop_assert_eq!(Vec::from_iter(inputs.variables), ["NAME"]);
        }

        #[test]
        fn any_name_survives_a_c_compilers_escapes_and_a_note(name in prop::collection::vec(prop::sample::select(b"a \t#$\\:\xB8".to_vec()), 1..8)) {
            let mut rule: Vec<u8> = Vec::new();
            for (index, byte) in name.iter().enumerate() {
                match byte {
                    b' ' | b'\t' => rule.extend(name[..index].iter().rev().take_while(|&&byte| byte == b'\\').chain(b"\\")),
                    b'#' => rule.push(b'\\'),
                    b'$' => rule.push(b'$'),
                    _ => {}
                }
                rule.push(*byte);
            }
            let file = PathBuf::from(os_string(name));
            let inputs = CompilerInputs::listed(&file, &[&rule[..], b":\n"].concat(), Path::new("/nowhere"));
            prop_assert_eq!(&inputs, &CompilerInputs::of([file]));
            prop_assert_eq!(serde_json::from_slice::<CompilerInputs>(&serde_json::to_vec(&inputs).unwrap()).unwrap(), inputs);
        }
    }
}
