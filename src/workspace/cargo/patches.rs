//! What `[patch]` puts in place of a dependency.

use std::path::{Path, PathBuf};

use cargo_metadata::Dependency;
use serde::Deserialize;
use toml::{Table, Value};

use crate::base::{RealPath, settings};
use crate::formats::in_place::MANIFEST;

const CRATES_IO: &str = "https://github.com/rust-lang/crates.io-index";

#[derive(Default, Deserialize)]
#[serde(default)]
struct PatchTables {
    patch: std::collections::BTreeMap<String, Table>,
    /// An older form, whose keys are the names of packages with their versions.
    replace: Table,
    /// Folders whose packages take the place of those of the same name, from whatever source.
    paths: Vec<String>,
}

/// One line of a `[patch.SOURCE]` table.
pub(super) struct Patch {
    source: String,
    key: String,
    /// Its `path` is absolute.
    entry: Table,
    is_for_any_source: bool,
}

/// The files that may patch the Cargo workspace at `root`, each with the folder that its paths start
/// at. An earlier one wins.
pub(super) fn patch_files(root: &Path) -> Vec<(PathBuf, PathBuf)> {
    let homes = root
        .ancestors()
        .map(|above| above.join(".cargo"))
        .chain(std::env::var_os("CARGO_HOME").map(PathBuf::from));
    let configs = homes.map(|home| (home.join("config.toml"), home.parent().unwrap_or(&home).to_owned()));
    configs.chain([(root.join(MANIFEST), root.to_owned())]).collect()
}

/// An address without what cargo ignores when it compares two.
fn plain_address(source: &str) -> String {
    let address = source.split_once('+').map_or(source, |(_, address)| address);
    let address = if address == "crates-io" { CRATES_IO } else { address };
    let address = address.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    address.trim_end_matches(".git").to_lowercase()
}

/// The source and the name in a key of `[replace]`: `NAME:1.0.0`, `ADDRESS#NAME@1.0.0` or `ADDRESS/NAME#1.0.0`.
fn replaced(key: &str) -> (&str, &str) {
    let (source, package) = key.split_once('#').unwrap_or(("crates-io", key));
    let is_version = package.starts_with(|c: char| c.is_ascii_digit());
    let name = if is_version { source.rsplit('/').next() } else { package.split([':', '@']).next() };
    (source, name.unwrap_or_default())
}

fn package_name(folder: &Path) -> Option<String> {
    let manifest: Table = settings::read(&folder.join(MANIFEST)).ok()?;
    Some(manifest.get("package")?.get("name")?.as_str()?.to_owned())
}

impl Patch {
    /// Those of the Cargo workspace at `root`. Cargo has refused its files by now, if they are broken.
    pub(super) fn all(root: &Path) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for (file, base) in patch_files(root) {
            let PatchTables { mut patch, replace, paths } = settings::read(&file).unwrap_or_default();
            for (key, entry) in replace {
                let (source, name) = replaced(&key);
                patch.entry(source.to_owned()).or_default().insert(name.to_owned(), entry);
            }
            let mut overridden = Vec::new();
            for (name, path) in paths.iter().filter_map(|path| Some((package_name(&base.join(path))?, path)))
            {
                let entry = Table::from_iter([("path".to_owned(), Value::from(&**path))]);
                patch.entry("crates-io".to_owned()).or_default().insert(name.clone(), entry.into());
                overridden.push(name);
            }
            for (source, table) in patch {
                for (key, entry) in table {
                    let Value::Table(mut entry) = entry else { continue };
                    if let Some(Value::String(path)) = entry.get_mut("path") {
                        let folder = base.join(&*path);
                        *path = folder.real_path().unwrap_or(folder).display().to_string();
                    }
                    if all.iter().all(|known| (&known.source, &known.key) != (&source, &key)) {
                        let is_for_any_source = source == "crates-io" && overridden.contains(&key);
                        all.push(Self { source: source.clone(), key, entry, is_for_any_source });
                    }
                }
            }
        }
        all
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.entry.get(key)?.as_str()
    }

    /// Whether it is for the package and the source of `dependency`. Its version may still not fit.
    pub(super) fn is_for(&self, dependency: &Dependency) -> bool {
        self.text("package").unwrap_or(&self.key) == dependency.name
            && dependency.source.as_ref().is_some_and(|source| {
                self.is_for_any_source || plain_address(&source.repr) == plain_address(&self.source)
            })
    }

    pub(super) fn folder(&self) -> Option<PathBuf> {
        self.text("path").map(PathBuf::from)
    }

    /// Its repository, as cargo writes the source of a dependency.
    pub(super) fn git(&self) -> Option<String> {
        let reference = ["branch", "tag", "rev"].into_iter().filter_map(|key| Some((key, self.text(key)?)));
        let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(reference).finish();
        Some(format!("{}?{query}", self.text("git")?))
    }

    /// The tables that give another manifest these patches.
    pub(super) fn manifest_text(patches: &[Self]) -> String {
        let line = |Self { source, key, entry, .. }: &Self| {
            format!("{}.{} = {}\n", Value::from(&**source), Value::from(&**key), Value::from(entry.clone()))
        };
        let header = (!patches.is_empty()).then(|| "[patch]\n".to_owned());
        header.into_iter().chain(patches.iter().map(line)).collect()
    }
}
