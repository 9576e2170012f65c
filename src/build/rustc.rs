//! Finds the Rust compiler, and says how to call it.
//!
//! Asking rustc who it is takes longer than judging ten cases, and rustup's proxy adds to every
//! call. So the answer is kept in a note, keyed on everything that rustup chooses a toolchain by,
//! and the toolchain's own binary is called directly.

use std::collections::BTreeSet;
use std::env::consts::EXE_EXTENSION;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cache::{Cache, CacheEntry, CacheKey, children};
use super::compiler::OUT;
use super::inputs::CompilerInputs;
use super::recipe::Recipe;
use super::sources::Sources;
use super::stamp::stamp;
use crate::base::{Cancel, Error, IoContext, Result, printable};
use crate::model::{Edition, Optimisation, toolchain_pins};
use crate::process::{Linker, find_on_path, run_tool};

/// The built program's name within its cache entry.
pub(super) const PROGRAM: &str = "solution";
const INSTALL: &str = "install Rust from https://rustup.rs, or set RUSTC to the compiler's path";
/// Long enough for rustup to fetch a toolchain that the workspace asks for.
const PROBE_DEADLINE: Duration = Duration::from_secs(300);

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Rustc {
    pub(super) path: PathBuf,
    /// The [`stamp`] of `path` when it was asked.
    stamp: String,
    /// What `rustc -vV` printed.
    version: String,
    /// Whether the C library can be linked in, which makes a program start much sooner.
    pub(super) links_statically: bool,
    /// The folder of the standard library's files.
    pub(super) libraries: PathBuf,
}

/// A built library that others can be compiled against.
#[derive(Clone, Debug)]
pub(super) struct Crate {
    name: String,
    file: PathBuf,
    /// The entry that holds it, and those of the crates that it was compiled against.
    entries: Vec<Arc<CacheEntry>>,
}

impl Crate {
    /// The crates that it depends on must lie in the same entry, or be added by [`Self::after`].
    pub(super) fn new(name: &str, file: &str, entry: Arc<CacheEntry>) -> Self {
        Self { name: name.to_owned(), file: entry.path().join(file), entries: vec![entry] }
    }

    pub(super) fn rlib(name: &str, entry: CacheEntry) -> Self {
        Self::new(name, &format!("lib{name}.rlib"), Arc::new(entry))
    }

    pub(super) fn called(&self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self.clone() }
    }

    pub(super) fn after(mut self, dependencies: &[Self]) -> Self {
        self.entries.extend(dependencies.iter().flat_map(|dependency| dependency.entries.clone()));
        self.entries.sort_by(|a, b| a.path().cmp(b.path()));
        self.entries.dedup_by(|a, b| a.path() == b.path());
        self
    }
}

/// One thing to compile.
pub(super) struct Unit<'a> {
    pub(super) sources: &'a Sources,
    /// From the folder of `sources`.
    pub(super) source: &'a Path,
    /// The crate's name, when it is a library.
    pub(super) library: Option<&'a str>,
    pub(super) edition: Edition,
    pub(super) flags: &'a [String],
    pub(super) cfgs: &'a [String],
    pub(super) optimisation: Optimisation,
    pub(super) crates: &'a [Crate],
}

impl Unit<'_> {
    fn name(&self) -> &str {
        self.library.unwrap_or(PROGRAM)
    }

    /// Whether the profile's own flags ask for debug information.
    fn asks_for_symbols(&self) -> bool {
        let level = |flag: &String| match flag.split_once("debuginfo=") {
            Some((_, level)) => Some(!matches!(level, "0" | "none")),
            None => (flag == "-g").then_some(true),
        };
        self.flags.iter().rev().find_map(level).unwrap_or(false)
    }

    fn is_stripped(&self) -> bool {
        self.optimisation == Optimisation::AsOnSite && !self.asks_for_symbols()
    }

    /// What its level adds to the profile's flags.
    fn level_flags(&self) -> Vec<&'static str> {
        const LINES: &str = "-Cdebuginfo=line-tables-only";
        let (level, symbols) = match self.optimisation {
            Optimisation::AsOnSite => return Vec::from_iter(self.is_stripped().then_some("-Cstrip=symbols")),
            Optimisation::Checked | Optimisation::Debug => (Some("-Copt-level=1"), LINES),
            Optimisation::Unoptimised | Optimisation::Traced => (Some("-Copt-level=0"), LINES),
            Optimisation::Stepping => (Some("-Copt-level=0"), "-Cdebuginfo=2"),
            Optimisation::Symbols => (None, "-Cdebuginfo=1"),
            Optimisation::Sampled => (None, LINES),
        };
        let mut flags = Vec::from_iter(level);
        if self.optimisation.has_checks() {
            flags.extend(["-Coverflow-checks", "-Cdebug-assertions"]);
        }
        // `-g` gives the most there is, and an older rustc refuses a level beside it.
        if !self.flags.iter().any(|flag| flag == "-g") {
            flags.push(symbols);
        }
        flags.push("-Cstrip=none");
        flags
    }

    /// The arguments that decide what the source means, whatever is made of it.
    pub(super) fn meaning(&self) -> Vec<OsString> {
        let kind = if self.library.is_some() { "rlib" } else { "bin" };
        let own = [
            format!("--edition={}", self.edition),
            format!("--crate-type={kind}"),
            format!("--crate-name={}", self.name()),
            "--color=never".to_owned(),
        ];
        // A checked build sets its own level, and rustc refuses `-O` beside that.
        let flags =
            self.flags.iter().filter(|flag| !self.optimisation.has_checks() || *flag != "-O").cloned();
        let cfgs = if self.optimisation.is_local() { &["LOCAL".to_owned()] } else { self.cfgs };
        let cfgs = cfgs.iter().map(|cfg| format!("--cfg={cfg}"));
        let mut arguments: Vec<OsString> =
            own.into_iter().chain(flags).chain(cfgs).map(OsString::from).collect();
        for Crate { name, file, entries } in self.crates {
            arguments.push([OsStr::new("--extern"), name.as_ref(), file.as_ref()].join(OsStr::new("=")));
            for entry in entries {
                arguments.push([OsStr::new("-Ldependency"), entry.path().as_ref()].join(OsStr::new("=")));
            }
        }
        arguments
    }
}

/// A hash of everything by which rustup chooses a toolchain in `folder`.
fn choice(found: &Path, folder: &Path) -> CacheKey {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    let home = std::env::var_os("RUSTUP_HOME")
        .map_or_else(|| std::env::home_dir().unwrap_or_default().join(".rustup"), PathBuf::from);
    let files = [found.to_owned(), home.join("settings.toml")].into_iter().chain(toolchain_pins(folder));
    let stamps = files.map(|file| format!("{} {}", file.display(), stamp(&file)).into_bytes());
    CacheKey::of(stamps.chain([variable("RUSTUP_TOOLCHAIN").into_encoded_bytes()]))
}

impl Rustc {
    pub(super) fn find(folder: &Path, cache: &Cache, cancel: &Cancel) -> Result<Self> {
        let name =
            std::env::var_os("RUSTC").filter(|name| !name.is_empty()).unwrap_or_else(|| "rustc".into());
        let found = find_on_path(&name).ok_or_else(|| {
            Error::new(format!("the Rust compiler `{}` was not found", name.display()), INSTALL)
        })?;
        let note = choice(&found, folder);
        if let Some(known) = cache.note::<Self>(note).filter(|known| known.stamp == stamp(&known.path)) {
            return Ok(known);
        }

        let ask = |program: &Path, arguments: &[&str]| -> Result<String> {
            let run = run_tool(&duct::cmd(program, arguments).dir(folder), PROBE_DEADLINE, cancel);
            cancel.check()?;
            let run = run.on("run", program)?;
            let cause = || format!("it does not work: {}", run.output.trim());
            if run.succeeded { Ok(run.output) } else { Err(Error::at(program, cause(), INSTALL)) }
        };
        let folders = ask(&found, &["--print", "sysroot", "--print", "target-libdir"])?;
        let mut folders = folders.lines().rev().map(PathBuf::from);
        let [libraries, sysroot] = [(); 2].map(|()| folders.next().unwrap_or_default());
        let own = sysroot.join("bin").join("rustc").with_extension(EXE_EXTENSION);
        let same_file = |other: &Path| stamp(other) == stamp(&found);
        // Anything else is a wrapper or a version manager's shim: it is called as it is, and asked every time.
        let direct = own.is_file()
            && (same_file(&own) || same_file(&found.with_file_name("rustup").with_extension(EXE_EXTENSION)));
        let path = if direct { own } else { found };
        let version = ask(&path, &["-vV"])?;
        let has_archive = |name: &str| {
            let printed = find_on_path(OsStr::new("cc"))
                .and_then(|cc| ask(&cc, &[&format!("-print-file-name={name}")]).ok());
            printed.is_some_and(|path| Path::new(path.trim()).is_absolute())
        };
        let links_statically =
            version.contains("-linux-gnu") && ["libc.a", "libgcc_eh.a"].into_iter().all(has_archive);
        cancel.check()?;
        let rustc = Self { stamp: stamp(&path), path, version, links_statically, libraries };
        if direct {
            cache.write_note(note, &rustc);
        }
        Ok(rustc)
    }

    pub(super) fn targets_glibc(&self) -> bool {
        self.version.contains("-linux-gnu")
    }

    pub(super) fn linker(&self) -> Linker {
        if self.version.contains("-msvc") { Linker::Microsoft } else { Linker::Gnu }
    }

    /// Another program of the same toolchain.
    pub(super) fn sibling(&self, name: &str) -> Option<PathBuf> {
        Some(self.path.with_file_name(name).with_extension(EXE_EXTENSION)).filter(|path| path.is_file())
    }

    /// Text that changes whenever the compiler does.
    pub(super) fn identity(&self) -> String {
        format!("{} {}", self.stamp, self.version)
    }

    /// What `unit` uses from a newer standard library than `version`, by clippy. None when clippy is not installed.
    pub(super) fn newer_than(
        &self,
        version: &str,
        unit: &Unit<'_>,
        cache: &Cache,
        cancel: &Cancel,
    ) -> Result<Option<Vec<String>>> {
        let Some(clippy) = self.sibling("clippy-driver") else { return Ok(None) };
        let staged = cache.stage()?;
        std::fs::write(staged.path().join("clippy.toml"), format!("msrv = \"{version}\""))
            .on("write to", staged.path())?;
        let mut arguments = unit.meaning();
        let lints = [
            "--emit=metadata",
            "--error-format=short",
            "--cap-lints=allow",
            "--force-warn=clippy::incompatible_msrv",
        ];
        arguments.extend(lints.map(OsString::from));
        // Clippy adds flags at the end, so there can be no `--`.
        arguments.extend(["--out-dir".into(), staged.path().into(), unit.source.into()]);
        let run = run_tool(
            &duct::cmd(&clippy, arguments).dir(&unit.sources.folder).env("CLIPPY_CONF_DIR", staged.path()),
            PROBE_DEADLINE,
            cancel,
        );
        cancel.check()?;
        let finding = |line: &str| {
            let (place, message) = line.split_once(": warning: ")?;
            Some(printable(&format!(
                "{place} needs Rust {}",
                message.rsplit('`').nth(1).filter(|_| message.contains("MSRV"))?
            )))
        };
        Ok(run.ok().filter(|run| run.succeeded).map(|run| run.output.lines().filter_map(finding).collect()))
    }

    /// The flags that leave the standard library out of an unoptimised program, whose link is then much shorter.
    /// Its speed does not count, and a run of it that crashes with no panic is never believed.
    fn shared_std(&self, unit: &Unit<'_>) -> Option<[OsString; 2]> {
        // The linker's flag and the loader's path give these a meaning.
        let folder = self.libraries.to_str().filter(|folder| !folder.contains([',', ':', '$']))?;
        let needs_own_std =
            |flag: &String| ["lto", "panic", "crt-static"].iter().any(|word| flag.contains(word));
        let is_shared = |file: PathBuf| file.extension() == Some("so".as_ref());
        let can_share = unit.optimisation == Optimisation::Unoptimised
            && unit.library.is_none()
            && self.targets_glibc()
            && !unit.flags.iter().any(needs_own_std)
            && children(&self.libraries).any(is_shared);
        can_share.then(|| ["-Cprefer-dynamic".into(), format!("-Clink-arg=-Wl,-rpath,{folder}").into()])
    }

    pub(super) fn recipe(&self, unit: &Unit<'_>) -> Recipe {
        let name = unit.name();
        // Warnings are never shown, and would bury an error. `#![deny(warnings)]` still holds.
        let mut flags = vec!["-Awarnings", "--emit=link,dep-info"];
        let shared_std = self.shared_std(unit);
        if self.links_statically {
            flags.extend(shared_std.is_none().then_some("-Ctarget-feature=+crt-static"));
            flags.push("-Crelocation-model=static");
        }
        flags.extend(unit.level_flags());
        let mut arguments = unit.meaning();
        arguments.extend(flags.into_iter().map(OsString::from));
        arguments.extend(shared_std.into_iter().flatten());
        arguments.push(format!("--out-dir={OUT}").into());
        arguments.extend(["--".into(), unit.source.into()]);
        // Line tables name the folder, so such a build serves that folder alone.
        let place = if unit.is_stripped() { Path::new("") } else { &unit.sources.folder };
        Recipe {
            compiler: self.path.clone(),
            identity: format!("{} {}", self.identity(), place.display()),
            arguments,
            dependencies: format!("{name}.d"),
            folder: unit.sources.folder.clone(),
            source: unit.source.to_owned(),
            known: CompilerInputs::of(&unit.sources.written).and(&CompilerInputs::of([unit.source])),
            unlisted: CompilerInputs::default().with_variables(["RUSTC_BOOTSTRAP"]),
            search: BTreeSet::new(),
            alias: None,
            unsaved: unit.sources.unsaved.clone(),
            confinement: unit.sources.confinement.clone().filter(|_| unit.library.is_none()),
        }
    }
}
