//! A site's crates, built through cargo once and then linked like any other file.
//!
//! The crates that one program uses are built together, so that they agree on the crates that they
//! share. Cargo's own target folder is kept between such sets, so each crate is compiled once.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use cargo_metadata::Artifact;

use super::cache::{Cache, Entry, Key};
use super::rustc::{Crate, Rustc};
use crate::base::{Cancel, Error, IoContext, Result, list_some};
use crate::model::Dependency;
use crate::process::{ToolRun, find_on_path, run_tool};

const DEADLINE: Duration = Duration::from_secs(20 * 60);
/// In an entry: each crate's file, by the name that code uses.
const INDEX: &str = "index.json";
const PACKAGE: &str = "judge-site-crates";
const CARGO_LINES: usize = 12;

type Wanted<'a> = BTreeMap<&'a str, &'a Dependency>;

/// What the user should be told about builds that will take long, until someone shows it.
#[derive(Default)]
pub(super) struct Notices(Mutex<Vec<String>>);

impl Notices {
    fn add(&self, notice: String) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(notice);
    }

    pub(super) fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The file to link against, if `artifact` is a library.
fn library(artifact: &Artifact) -> Option<&Path> {
    let wanted = if artifact.target.is_proc_macro() { std::env::consts::DLL_EXTENSION } else { "rlib" };
    artifact.filenames.iter().find(|file| file.extension() == Some(wanted)).map(|file| file.as_std_path())
}

/// How well `artifact` answers to a dependency. Another version of the crate, or a copy for build scripts, may be there too.
fn fit(artifact: &Artifact, dependency: &Dependency) -> impl Ord + use<> {
    let version = artifact.package_id.repr.rsplit(['@', '#']).next().unwrap_or_default();
    let is_compatible = dependency.series().into_iter().zip(version.split('.')).all(|(a, b)| a == b);
    (is_compatible, artifact.profile.opt_level != "0")
}

/// One workspace's Rust tools, and where their results go.
pub(super) struct Toolchain<'a> {
    pub(super) rustc: Arc<Rustc>,
    pub(super) cache: &'a Cache,
    pub(super) notices: &'a Notices,
    pub(super) cancel: &'a Cancel,
}

impl Toolchain<'_> {
    pub(super) fn site_crates(&self, wanted: &Wanted<'_>) -> Result<Vec<Crate>> {
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let mut manifest = toml::toml! {
            [package]
            name = PACKAGE
            version = "0.0.0"
            edition = "2021"
            [lib]
            path = "lib.rs"
            [workspace]
        };
        let dependencies: toml::Table =
            wanted.values().map(|dependency| dependency.manifest_entry()).collect();
        manifest.insert("dependencies".into(), dependencies.into());
        let manifest = manifest.to_string();
        let key = Key::of([&*manifest, &self.rustc.identity()].into_iter().chain(wanted.keys().copied()));
        let entry = Arc::new(self.cache.get(key).map_or_else(|| self.compile(wanted, &manifest, key), Ok)?);
        let path = entry.path().join(INDEX);
        let index: BTreeMap<String, String> =
            fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)).on("read", &path)?;
        Ok(index.iter().map(|(name, file)| Crate::new(name, file, Arc::clone(&entry))).collect())
    }

    fn compile(&self, wanted: &Wanted<'_>, manifest: &str, key: Key) -> Result<Entry> {
        let Self { rustc, cache, notices, cancel } = self;
        let cargo_target = cache.cargo_target(cancel)?;
        if let Some(built_meanwhile) = cache.get(key) {
            return Ok(built_meanwhile);
        }
        let (project, staged) = (cache.stage()?, cache.stage()?);
        let write =
            |name, text: &str| fs::write(project.path().join(name), text).on("write to", project.path());
        write("Cargo.toml", manifest).and(write("lib.rs", ""))?;

        let names = list_some(&wanted.keys().collect::<Vec<_>>(), 6);
        let cargo =
            rustc.sibling("cargo").or_else(|| find_on_path(OsStr::new("cargo"))).ok_or_else(|| {
                Error::new(
                    format!("building {names} needs cargo, which was not found"),
                    "install Rust from https://rustup.rs",
                )
            })?;
        notices.add(format!("building {names} with cargo, once; it may need the network and a minute"));
        let run = |extra: &[&str]| -> Result<ToolRun> {
            let arguments = [
                "build",
                "--release",
                "--quiet",
                "--color=never",
                "--message-format=json-render-diagnostics",
            ];
            let command = duct::cmd(&cargo, arguments.iter().chain(extra))
                .dir(project.path())
                .env("RUSTC", &rustc.path)
                .env("CARGO_TARGET_DIR", &cargo_target.path)
                .env("CARGO_ENCODED_RUSTFLAGS", "")
                .env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback")
                .env_remove("CARGO_BUILD_TARGET");
            let run = run_tool(&command, DEADLINE, cancel);
            cancel.check().and(run.on("run", &cargo))
        };
        // What has been downloaded before needs no network, which a contest may not have.
        let mut finished = run(&["--offline"])?;
        if !finished.succeeded {
            let _ = fs::remove_file(project.path().join("Cargo.lock"));
            finished = run(&[])?;
        }
        if !finished.succeeded {
            let said: Vec<&str> = finished.output.lines().filter(|line| !line.starts_with('{')).collect();
            let cause = format!(
                "cargo could not build {names}:\n{}",
                said[said.len().saturating_sub(CARGO_LINES)..].join("\n")
            );
            return Err(Error::new(
                cause,
                "the first use of a crate downloads it; check the network, or the version in judge.toml",
            ));
        }

        let artifacts: Vec<Artifact> =
            finished.output.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        collect(wanted, &artifacts, staged.path())?;
        cache.store(key, staged.path())
    }
}

/// Copies every built crate into `folder`, with an index of those that were asked for.
fn collect(wanted: &Wanted<'_>, artifacts: &[Artifact], folder: &Path) -> Result<()> {
    for file in artifacts.iter().filter_map(library) {
        fs::copy(file, folder.join(file.file_name().unwrap_or_default())).on("copy", file)?;
    }
    let mut index = BTreeMap::new();
    for (&name, dependency) in wanted {
        let named = artifacts.iter().filter(|artifact| artifact.target.name.replace('-', "_") == name);
        let libraries = named.filter_map(|artifact| Some((fit(artifact, dependency), library(artifact)?)));
        let Some((_, file)) = libraries.max_by(|a, b| a.0.cmp(&b.0)) else {
            let cause = format!("the package {} has no library called `{name}`", dependency.package);
            let remedy = "list it in judge.toml under the name that code uses, with `package = \"…\"`";
            return Err(Error::new(cause, remedy));
        };
        index.insert(name, file.file_name().unwrap_or_default().to_string_lossy());
    }
    fs::write(folder.join(INDEX), serde_json::json!(index).to_string()).on("write to", folder)
}
