//! The user's own crate in `solutions/lib/`, as far as its manifest describes it.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::folder::Folder;
use crate::base::error::{Error, Result};
use crate::base::settings;
use crate::model::Library;
use crate::model::profile::Edition;

#[derive(Deserialize)]
struct Manifest {
    package: Package,
    #[serde(default)]
    lib: Target,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    edition: Option<Inheritable>,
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
}

pub(crate) fn read_library(folder: &Path) -> Result<Option<Library>> {
    if !folder.is_dir() {
        return Ok(None);
    }
    let remedy = "give it one with `cargo init --lib solutions/lib`";
    let path = Folder::read(folder)?
        .file("Cargo.toml")?
        .ok_or_else(|| Error::at(folder, "the library has no Cargo.toml", remedy))?;
    let Manifest { package, lib } = settings::read(&path)?;
    let name = lib.name.as_ref().unwrap_or(&package.name).replace('-', "_");
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(Error::at(
            &path,
            format!("`{name}` cannot name a crate"),
            "use letters, digits and underscores",
        ));
    }
    let root =
        folder.join(lib.path.as_deref().unwrap_or(Path::new("src/lib.rs"))).components().collect::<PathBuf>();
    if !root.is_file() {
        return Err(Error::at(
            &root,
            "the library's root file is missing",
            "write it, or set `path` under [lib] in Cargo.toml",
        ));
    }
    let edition = match package.edition {
        Some(Inheritable::Own(edition)) => edition,
        Some(Inheritable::FromWorkspace {}) => Edition::default(),
        None => Edition::E2015,
    };
    Ok(Some(Library { name, package: package.name, manifest: path, root, edition }))
}
