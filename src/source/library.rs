//! A crate that programs may use, and the one reader of Cargo manifests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::edition::Edition;
use super::files::Files;
use crate::base::{Error, Result, settings};

/// Its files are read only if a program uses it.
#[derive(Clone, Debug)]
pub(crate) struct Library {
    /// As in `use NAME`.
    pub(crate) name: String,
    /// As in a Cargo manifest's `[dependencies]`.
    pub(crate) package: String,
    /// Its `lib.rs`.
    pub(crate) root: PathBuf,
    pub(crate) files: Files,
    pub(crate) edition: Edition,
    /// The crates that it may use, as they are named in code.
    pub(super) dependencies: Vec<String>,
    /// Why no program that uses it can be bundled.
    pub(super) obstacle: Option<Error>,
}

#[derive(Deserialize)]
struct Manifest {
    package: Package,
    #[serde(default)]
    lib: Target,
    #[serde(default)]
    dependencies: BTreeMap<String, IgnoredAny>,
    #[serde(default)]
    target: BTreeMap<String, Platform>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    edition: Option<Inheritable>,
    /// A script's path, or whether to look for one.
    build: Option<toml::Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this is no edition; write one like \"2021\"")]
enum Inheritable {
    Own(Edition),
    FromWorkspace {},
}

#[derive(Default, Deserialize)]
struct Target {
    name: Option<String>,
    path: Option<PathBuf>,
    #[serde(default, alias = "proc-macro")]
    proc_macro: bool,
}

#[derive(Deserialize)]
struct Platform {
    #[serde(default)]
    dependencies: BTreeMap<String, IgnoredAny>,
}

impl Manifest {
    /// What it asks of Cargo that no site does.
    fn obstacle(&self, path: &Path, name: &str) -> Option<Error> {
        if self.lib.proc_macro {
            let cause = format!("`{name}` is a crate of procedural macros, which cannot be bundled");
            return Some(Error::at(path, cause, "write them with `macro_rules!`"));
        }
        let script = match &self.package.build {
            Some(toml::Value::Boolean(false)) => return None,
            Some(toml::Value::String(script)) => path.with_file_name(script),
            _ => path.with_file_name("build.rs"),
        };
        let remedy = "save what it generates as a module, and remove it";
        script.is_file().then(|| Error::at(&script, "a build script cannot be bundled", remedy))
    }
}

impl Library {
    /// The one whose `Cargo.toml` is at `path`.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let manifest: Manifest = settings::read(path)?;
        let Manifest { package, lib, dependencies, target } = &manifest;
        let name = lib.name.as_ref().unwrap_or(&package.name).replace('-', "_");
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            let cause = format!("`{name}` cannot name a crate");
            return Err(Error::at(path, cause, "use letters, digits and underscores"));
        }
        let root: PathBuf = path
            .with_file_name(lib.path.as_deref().unwrap_or(Path::new("src/lib.rs")))
            .components()
            .collect();
        if !root.is_file() {
            let remedy = "write it, or set `path` under [lib] in Cargo.toml";
            return Err(Error::at(&root, "the library's root file is missing", remedy));
        }
        let edition = match package.edition {
            Some(Inheritable::Own(edition)) => edition,
            Some(Inheritable::FromWorkspace {}) => Edition::default(),
            None => Edition::E2015,
        };
        let tables = target.values().map(|platform| &platform.dependencies).chain([dependencies]);
        let dependencies = tables.flat_map(BTreeMap::keys).map(|name| name.replace('-', "_")).collect();
        let obstacle = manifest.obstacle(path, &name);
        Ok(Self {
            name,
            package: package.name.clone(),
            root,
            files: Files::OnDisk,
            edition,
            dependencies,
            obstacle,
        })
    }

    /// One in memory, whose first file is its root.
    pub(crate) fn carried(name: &str, files: &[(&str, &str)]) -> Self {
        Self {
            name: name.to_owned(),
            package: name.to_owned(),
            root: files[0].0.into(),
            files: Files::in_memory(files),
            edition: Edition::E2021,
            dependencies: Vec::new(),
            obstacle: None,
        }
    }
}
