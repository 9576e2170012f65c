//! Where and how programs are made to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// How to start launchers.
#[derive(Clone, Debug)]
pub(crate) struct LauncherSettings {
    /// It must call [`super::serve_as_launcher`] when it starts.
    pub(crate) binary: PathBuf,
    pub(crate) confined: bool,
}

/// Whose flags a compiler passes on to its linker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Linker {
    Gnu,
    Microsoft,
    MicrosoftBehindClang,
}

/// The folder, within a launcher's scratch folder, that its programs run in.
pub(super) const WORK: &str = "work";
/// The folder beside it that programs may write to as well, and that is kept between runs.
pub(super) const SHARED: &str = "shared";
/// The folder of the files that catch their output. They may write to those, but not replace them.
pub(super) const STREAMS: &str = "streams";

/// How many processes a confined program may have at once, as on DOMjudge.
pub(crate) const MOST_PROCESSES: usize = 64;
/// The same for the threads of all of them.
pub(crate) const MOST_THREADS: usize = 1024;

/// The variables that a confined program inherits, besides those that its system needs.
const INHERITED: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "JAVA_HOME"];
/// Both change how a Rust program behaves, and no online judge sets them.
const NEVER_INHERITED: [&str; 2] = ["RUST_BACKTRACE", "RUST_MIN_STACK"];

impl LauncherSettings {
    /// The variables of every program that runs in `work`. Of two with one name, the later holds.
    pub(super) fn environment(&self, work: &Path, needed: &[&str]) -> Vec<(OsString, OsString)> {
        let is_among =
            |name: &OsString, names: &[&str]| names.iter().any(|own| name.eq_ignore_ascii_case(own));
        let is_inherited = |(name, _): &(OsString, OsString)| {
            if self.confined {
                is_among(name, &INHERITED) || is_among(name, needed)
            } else {
                !is_among(name, &NEVER_INHERITED)
            }
        };
        let mut variables: Vec<_> = std::env::vars_os().filter(is_inherited).collect();
        variables.push(("TMPDIR".into(), work.into()));
        if self.confined {
            variables.extend([("HOME".into(), work.into()), ("LANG".into(), "C.UTF-8".into())]);
        }
        variables
    }
}
