//! The programs of a Cargo package. They are found without cargo, since a rerun is to start none.

mod compete;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::folder::{Folder, MANIFEST};
use crate::base::{Result, name_of, settings};
use crate::model::{Edition, is_rust};
pub(super) use compete::CompeteEntry;
use compete::CompeteMetadata;

#[derive(Debug)]
pub(crate) struct CargoPackage {
    pub(crate) folder: PathBuf,
    /// Unless it is left to cargo or to the workspace.
    pub(super) edition: Option<Edition>,
    pub(super) programs: HashMap<PathBuf, CargoTarget>,
    /// The `compete.toml` that it names.
    pub(super) compete_config: Option<PathBuf>,
}

/// A binary or an example.
#[derive(Debug)]
pub(super) struct CargoTarget {
    /// What cargo calls it.
    pub(super) target: String,
    /// What its author calls it.
    pub(super) name: String,
    pub(super) compete: Option<CompeteEntry>,
}

#[derive(Deserialize)]
struct Manifest {
    package: Option<PackageTable>,
    #[serde(default)]
    bin: Vec<TargetTable>,
    #[serde(default)]
    example: Vec<TargetTable>,
}

#[derive(Deserialize)]
struct PackageTable {
    name: String,
    edition: Option<toml::Value>,
    #[serde(default)]
    metadata: MetadataTable,
}

#[derive(Default, Deserialize)]
struct MetadataTable {
    #[serde(default, rename = "cargo-compete")]
    compete: CompeteMetadata,
}

#[derive(Deserialize)]
struct TargetTable {
    name: String,
    path: Option<PathBuf>,
}

/// The programs that cargo finds in `folder` by itself, with their names: `NAME.rs` and `NAME/main.rs`.
fn implied(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    let program = |path: PathBuf| {
        let (main, name) = (path.join("main.rs"), path.file_stem()?.to_string_lossy().into_owned());
        if is_rust(&path) { Some((path, name)) } else { main.is_file().then(|| (main, name_of(&path))) }
    };
    Ok(Folder::read_if_there(folder)?.entries().filter_map(program).collect())
}

impl CargoPackage {
    /// None for the manifest of a workspace that is no package itself.
    pub(super) fn read(folder: &Path) -> Result<Option<Self>> {
        let manifest: Manifest = settings::read(&folder.join(MANIFEST))?;
        let Some(package) = manifest.package else { return Ok(None) };
        let mut programs = HashMap::new();
        let mut add = |path: PathBuf, target: &str, name: &str| {
            let program = CargoTarget { target: target.to_owned(), name: name.to_owned(), compete: None };
            programs.insert(path, program);
        };
        let mut short_names: HashMap<PathBuf, String> =
            implied(&folder.join("src/bin"))?.into_iter().collect();
        short_names.extend(implied(&folder.join("examples"))?);
        short_names.iter().for_each(|(path, name)| add(path.clone(), name, name));
        let main = folder.join("src/main.rs");
        if main.is_file() {
            add(main.clone(), &package.name, "main");
            short_names.insert(main, "main".to_owned());
        }
        for table in manifest.bin.iter().chain(&manifest.example) {
            let path = table.path.as_ref().map(|path| folder.join(path).components().collect::<PathBuf>());
            if let Some(path) = path.filter(|path| path.is_file()) {
                let name = short_names.get(&path).unwrap_or(&table.name);
                add(path, &table.name, name);
            }
        }

        let edition = package.edition.and_then(|edition| edition.try_into().ok());
        let compete_config = package.metadata.compete.config.as_ref().map(|path| folder.join(path));
        let entries = package.metadata.compete.by_target();
        for program in programs.values_mut() {
            program.compete = entries.get(&program.target).cloned();
            if let Some(entry) = &program.compete {
                program.name.clone_from(&entry.alias);
            }
        }
        Ok(Some(Self { folder: folder.to_owned(), edition, programs, compete_config }))
    }

    pub(crate) fn is_competing(&self) -> bool {
        self.programs.values().any(|program| program.compete.is_some())
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = &Path> {
        self.programs.keys().map(PathBuf::as_path)
    }
}
