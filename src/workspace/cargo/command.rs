//! Runs cargo, and keeps it from writing into the user's folders.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cargo_metadata::Metadata;

use crate::base::{Cancel, Error, IoContext, RealPath, Result, Scratch};
use crate::formats::in_place::MANIFEST;
use crate::process::{ToolRun, run_tool};

const DEADLINE: Duration = Duration::from_secs(20 * 60);
/// How much of what cargo says an error quotes.
const QUOTED_LINES: usize = 12;
const LOCK: &str = "Cargo.lock";

pub(crate) struct Cargo<'a> {
    pub(crate) program: PathBuf,
    pub(crate) rustc: &'a Path,
    /// Where it runs, and so which `.cargo/config.toml` it heeds.
    pub(crate) folder: &'a Path,
    pub(crate) cancel: &'a Cancel,
}

/// The manifest of a package that only has `dependencies`.
pub(crate) fn shim(dependencies: toml::Table) -> String {
    let manifest = toml::toml! {
        dependencies = dependencies
        [package]
        name = "judge-site-crates"
        version = "0.0.0"
        edition = "2021"
        [lib]
        path = "lib.rs"
        [workspace]
    };
    manifest.to_string()
}

impl Cargo<'_> {
    /// The end of what cargo said, without its JSON.
    pub(crate) fn complaint(run: &ToolRun) -> String {
        let said: Vec<&str> =
            run.output.lines().filter(|line| !line.is_empty() && !line.starts_with('{')).collect();
        said[said.len().saturating_sub(QUOTED_LINES)..].join("\n")
    }

    /// Returns how it went, and what it printed on stdout, which has no bound.
    fn run(&self, arguments: &[&str], manifest: &Path, target: &Path) -> Result<(ToolRun, String)> {
        let scratch = scratch()?;
        let printed = scratch.path().join("stdout");
        let rest = ["--quiet", "--color=never", "--manifest-path"];
        let words = arguments.iter().chain(&rest).map(OsStr::new).chain([manifest.as_os_str()]);
        let command = duct::cmd(&self.program, words)
            .dir(self.folder)
            .env("RUSTC", self.rustc)
            .env("CARGO_TARGET_DIR", target)
            .env("CARGO_ENCODED_RUSTFLAGS", "")
            .env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback")
            .env_remove("CARGO_BUILD_TARGET")
            .stdout_path(&printed);
        let run = run_tool(&command, DEADLINE, self.cancel);
        let run = self.cancel.check().and(run.on("run", &self.program))?;
        Ok((run, fs::read_to_string(&printed).on("read", &printed)?))
    }

    /// Runs on a [`shim`] in `place`, with the versions that the `Cargo.lock` in `locked` has.
    pub(crate) fn run_on_shim(
        &self,
        arguments: &[&str],
        shim: &str,
        locked: Option<&Path>,
        place: &Path,
        target: &Path,
    ) -> Result<(ToolRun, String)> {
        let run =
            |extra: &[&str]| self.run(&[arguments, extra].concat(), &lay_out(shim, locked, place)?, target);
        // What has been downloaded before needs no network, which a contest may not have.
        match run(&["--offline"])? {
            (failed, _) if !failed.succeeded => run(&[]),
            finished => Ok(finished),
        }
    }

    /// Removes from `target` what has been built of `package`, which a [`shim`] depends on.
    pub(crate) fn forget(
        &self,
        package: &str,
        shim: &str,
        locked: Option<&Path>,
        place: &Path,
        target: &Path,
    ) -> Result<()> {
        // This fails for a package that is not in use or cannot be resolved yet, and then nothing was built.
        let arguments = ["clean", "--release", "--offline", "--package", package];
        self.run(&arguments, &lay_out(shim, locked, place)?, target).map(drop)
    }

    /// The packages of the Cargo workspace that `manifest` is in.
    pub(super) fn members(&self, manifest: &Path) -> Result<Metadata> {
        let (arguments, target) = (["metadata", "--format-version=1", "--no-deps", "--offline"], scratch()?);
        let (run, printed) = self.run(&arguments, manifest, target.path())?;
        parse(&run, &printed, "cargo cannot read it").map_err(|error| error.in_file(manifest))
    }

    /// Has cargo fetch a dependency from git, and returns its manifest in cargo's own checkout.
    pub(super) fn fetch(&self, name: &str, source: &str, locked: &Path) -> Result<PathBuf> {
        let (address, query) = source.split_once('?').unwrap_or((source, ""));
        let mut entry = toml::toml! { git = address default-features = false };
        let reference = url::form_urlencoded::parse(query.as_bytes());
        entry.extend(reference.map(|(key, value)| (key.into_owned(), value.into_owned().into())));
        let (shim, place) = (shim([(name.to_owned(), entry.into())].into_iter().collect()), scratch()?);
        let arguments = ["metadata", "--format-version=1"];
        let (run, printed) = self.run_on_shim(&arguments, &shim, Some(locked), place.path(), place.path())?;
        let packages = parse(&run, &printed, "cargo could not fetch it from git")?.packages;
        let is_fetched = |package: &cargo_metadata::Package| {
            *package.name == name && package.source.as_ref().is_some_and(|from| from.repr.starts_with("git+"))
        };
        let package = packages.into_iter().find(is_fetched);
        let manifest = package.ok_or_else(|| Error::new("cargo did not fetch it", ""))?.manifest_path;
        // Cargo leaves a `..` of `CARGO_HOME` in this path, and takes it out of later answers.
        manifest.as_std_path().real_path().on("find", manifest.as_std_path())
    }
}

/// Makes `place` the package of a [`shim`], with the `Cargo.lock` in `locked`, and returns its manifest.
fn lay_out(shim: &str, locked: Option<&Path>, place: &Path) -> Result<PathBuf> {
    let lock = locked.and_then(|folder| fs::read(folder.join(LOCK)).ok()).unwrap_or_default();
    fs::write(place.join(MANIFEST), shim)
        .and_then(|()| fs::write(place.join("lib.rs"), ""))
        .and_then(|()| fs::write(place.join(LOCK), lock))
        .on("write to", place)?;
    Ok(place.join(MANIFEST))
}

pub(super) fn scratch() -> Result<Scratch> {
    Scratch::new().doing("make a temporary folder")
}

fn parse(run: &ToolRun, printed: &str, failure: &str) -> Result<Metadata> {
    if !run.succeeded {
        return Err(Error::new(format!("{failure}:\n{}", Cargo::complaint(run)), ""));
    }
    serde_json::from_str(printed)
        .map_err(|error| Error::new(format!("cargo's answer is not understood: {error}"), "update Rust"))
}
