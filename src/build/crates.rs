//! The crates that cargo builds, once, and that are then linked like any other file.
//!
//! The crates that one program uses are built together, so that they agree on the crates that they
//! share. Cargo's own target folder is kept between such sets, so each crate is compiled once.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cargo_metadata::Artifact;
use parking_lot::Mutex;
use walkdir::WalkDir;

use super::cache::{Cache, CacheEntry, CacheKey};
use super::rustc::{Crate, Rustc};
use super::stamp::stamp;
use crate::base::{Cancel, Error, IoContext, JUDGE_TOML, Result, list_some};
use crate::formats::in_place::MANIFEST;
use crate::model::Dependency;
use crate::source::Package;
use crate::workspace::cargo::{Cargo, package_name, shim};

/// In an entry: the file of each package that was asked for, in order.
const INDEX: &str = "files.json";
const DEFAULT: &str = "default";

/// What the user should be told about builds that will take long, until someone shows it.
#[derive(Default)]
pub(super) struct Notices(Mutex<Vec<String>>);

impl Notices {
    pub(super) fn add(&self, notice: String) {
        self.0.lock().push(notice);
    }

    pub(super) fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock())
    }
}

/// The file to link against, if `artifact` is a library.
fn library(artifact: &Artifact) -> Option<&Path> {
    let wanted = if artifact.target.is_proc_macro() { std::env::consts::DLL_EXTENSION } else { "rlib" };
    artifact.filenames.iter().find(|file| file.extension() == Some(wanted)).map(|file| file.as_std_path())
}

/// A site's crate, as cargo is asked for it.
pub(super) fn as_package(dependency: &Dependency) -> Package {
    Package {
        name: dependency.package.clone(),
        version: dependency.version.clone(),
        features: dependency.features.iter().cloned().chain([DEFAULT.to_owned()]).collect(),
        ..Package::default()
    }
}

fn series(package: &Package) -> Vec<String> {
    let version = package.version.split(',').next().unwrap_or_default();
    let dependency = Dependency { package: String::new(), version: version.to_owned(), features: Vec::new() };
    dependency.series().into_iter().map(str::to_owned).collect()
}

/// Whether cargo gives both the same crate, and so takes only one of them.
fn is_same(a: &Package, b: &Package) -> bool {
    let agree = series(a).iter().zip(&series(b)).all(|(a, b)| a == b || a == "*" || b == "*");
    a.name == b.name && a.folders.first() == b.folders.first() && agree
}

/// `wanted` in order of name, with each crate once.
fn merged(wanted: &[Package]) -> Vec<Package> {
    let mut all: Vec<Package> = Vec::new();
    for package in wanted {
        let Some(same) = all.iter_mut().find(|other| is_same(other, package)) else {
            all.push(package.clone());
            continue;
        };
        same.features.extend(package.features.iter().cloned());
        if same.patches.text.is_empty() {
            same.patches.clone_from(&package.patches);
        }
        if same.version == "*" {
            same.version.clone_from(&package.version);
        } else if package.version != "*" && package.version != same.version {
            same.version += &format!(", {}", package.version);
        }
    }
    all.sort_by(|a, b| (&a.name, &a.version).cmp(&(&b.name, &b.version)));
    all
}

fn manifest_entry(index: usize, package: &Package) -> (String, toml::Value) {
    let name = package.name.as_str();
    let features: Vec<&str> =
        package.features.iter().map(String::as_str).filter(|it| *it != DEFAULT).collect();
    let mut entry = toml::toml! { package = name features = features };
    entry.insert("default-features".into(), package.features.contains(DEFAULT).into());
    match package.folders.first() {
        Some(folder) => entry.insert("path".into(), folder.display().to_string().into()),
        None => entry.insert("version".into(), package.version.clone().into()),
    };
    (format!("{name}-{index}"), entry.into())
}

/// The folders of the crates on disk that cargo builds for `packages`.
fn folders(packages: &[Package]) -> BTreeSet<&PathBuf> {
    packages.iter().flat_map(|package| package.folders.iter().chain(&package.patches.folders)).collect()
}

/// The files of the packages on disk, any of which a build script or a macro may read.
pub(super) fn package_files(packages: &[Package]) -> impl Iterator<Item = PathBuf> {
    let is_source = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || entry.depth() == 1 && name == "target")
    };
    let walk = move |folder| {
        WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_source)
    };
    let entries = folders(packages).into_iter().flat_map(walk).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

/// How well `artifact` answers to a package, if it is of that package at all. Another version, or a
/// copy for build scripts, may be there too.
fn fit(artifact: &Artifact, package: &Package) -> Option<impl Ord + use<>> {
    let id = &artifact.package_id.repr;
    let version = match package.folders.first() {
        Some(folder) => (artifact.manifest_path == folder.join(MANIFEST)).then_some("")?,
        // Cargo before 1.77 writes `name version (source)`.
        None => id.rsplit('#').next()?.strip_prefix(&package.name)?.strip_prefix(['@', ' '])?,
    };
    let is_compatible = series(package).iter().zip(version.split(['.', ' '])).all(|(a, b)| a == b);
    Some((is_compatible, artifact.profile.opt_level != "0"))
}

/// One workspace's Rust tools, and where their results go.
pub(super) struct Toolchain<'a> {
    pub(super) rustc: Arc<Rustc>,
    pub(super) cache: &'a Cache,
    pub(super) notices: &'a Notices,
    pub(super) cancel: &'a Cancel,
}

impl Toolchain<'_> {
    /// A crate for each of `wanted`, in order. `locked` is the Cargo workspace whose versions and
    /// configuration hold.
    pub(super) fn packages(&self, wanted: &[Package], locked: Option<&Path>) -> Result<Vec<Crate>> {
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let all = merged(wanted);
        let manifest = shim(all.iter().enumerate().map(|(index, it)| manifest_entry(index, it)).collect());
        let manifest =
            manifest + all.iter().map(|it| &*it.patches.text).find(|text| !text.is_empty()).unwrap_or("");
        let versions = locked.map(locked_versions).unwrap_or_default();
        let stamps = package_files(&all).map(|file| format!("{} {}", file.display(), stamp(&file)));
        let key = CacheKey::of([manifest.clone(), self.rustc.identity(), versions].into_iter().chain(stamps));
        let entry =
            Arc::new(self.cache.get(key).map_or_else(|| self.compile(&all, &manifest, locked, key), Ok)?);
        let path = entry.path().join(INDEX);
        let files: Vec<String> =
            fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)).on("read", &path)?;
        let built = |package: &Package| {
            let (_, file) = all.iter().zip(&files).find(|(other, _)| is_same(other, package))?;
            Some(Crate::new(&package.name, file, Arc::clone(&entry)))
        };
        let all: Option<Vec<Crate>> = wanted.iter().map(built).collect();
        all.ok_or_else(|| Error::new("the versions that are asked of one crate do not agree", "ask for one"))
    }

    fn compile(
        &self,
        wanted: &[Package],
        manifest: &str,
        locked: Option<&Path>,
        key: CacheKey,
    ) -> Result<CacheEntry> {
        let Self { cache, notices, cancel, .. } = self;
        let cargo_target = cache.cargo_target(cancel)?;
        if let Some(built_meanwhile) = cache.get(key) {
            return Ok(built_meanwhile);
        }
        let (project, staged) = (cache.stage()?, cache.stage()?);
        let names = list_some(&wanted.iter().map(|package| &package.name).collect::<Vec<_>>(), 6);
        let cargo = self.cargo(locked.unwrap_or(project.path()), &format!("building {names}"))?;
        notices.add(format!("building {names} with cargo, once; it may need the network and a minute"));
        // Cargo goes by modification times, and so misses an older file that is moved into place.
        for name in folders(wanted).into_iter().filter_map(|folder| package_name(folder)) {
            cargo.forget(&name, manifest, locked, project.path(), &cargo_target.path)?;
        }
        let arguments = ["build", "--release", "--message-format=json-render-diagnostics"];
        let (run, printed) =
            cargo.run_on_shim(&arguments, manifest, locked, project.path(), &cargo_target.path)?;
        if !run.succeeded {
            let cause = format!("cargo could not build {names}:\n{}", Cargo::complaint(&run));
            let file = if locked.is_some() { MANIFEST } else { JUDGE_TOML };
            let remedy =
                format!("the first use of a crate downloads it; check the network, or the version in {file}");
            return Err(Error::new(cause, remedy));
        }
        let artifacts: Vec<Artifact> =
            printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        collect(wanted, &artifacts, staged.path())?;
        cache.store(key, staged.path())
    }
}

/// What a `Cargo.lock` says of crates from elsewhere, which many packages with one template share.
fn locked_versions(workspace: &Path) -> String {
    let lock = fs::read_to_string(workspace.join("Cargo.lock")).unwrap_or_default();
    lock.split("[[package]]").filter(|package| package.contains("\nsource = ")).map(str::trim).collect()
}

/// Copies every built crate into `folder`, with an index of those that were asked for.
fn collect(wanted: &[Package], artifacts: &[Artifact], folder: &Path) -> Result<()> {
    for file in artifacts.iter().filter_map(library) {
        fs::copy(file, folder.join(file.file_name().unwrap_or_default())).on("copy", file)?;
    }
    let mut index = Vec::new();
    for package in wanted {
        let libraries =
            artifacts.iter().filter_map(|artifact| Some((fit(artifact, package)?, library(artifact)?)));
        let Some((_, file)) = libraries.max_by(|a, b| a.0.cmp(&b.0)) else {
            return Err(Error::new(format!("the package {} has no library", package.name), "check its name"));
        };
        index.push(file.file_name().unwrap_or_default().to_string_lossy());
    }
    fs::write(folder.join(INDEX), serde_json::json!(index).to_string()).on("write to", folder)
}
