//! The same seam for any other Unix, such as macOS.
//!
//! A running program cannot be watched here. CPU time and memory are still measured when it ends,
//! and a runaway is stopped by `RLIMIT_CPU` or the wall limit. A descendant that leaves the
//! program's process group is out of reach.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Activity, Pid, Usage};
use crate::base::Size;

pub(in crate::process) const MAXRSS_UNIT: Size =
    if cfg!(target_vendor = "apple") { Size::bytes(1) } else { Size::kib(1) };

/// There is none here.
pub(in crate::process) enum Confinement {}

impl Confinement {
    pub(in crate::process) fn new(_: &[PathBuf], _: &Path) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(in crate::process) fn enter(&self) -> io::Result<()> {
        match *self {}
    }
}

pub(in crate::process) fn adopt_orphans() {}

pub(in crate::process) fn map_own_code_sparingly() {}

pub(in crate::process) fn die_with_parent() {}

pub(in crate::process) fn own_children() -> Vec<Pid> {
    Vec::new()
}

pub(in crate::process) fn usage(_: Pid) -> Vec<Usage> {
    Vec::new()
}

/// It counts nothing here.
pub(in crate::process) struct CpuCounter;

impl CpuCounter {
    pub(in crate::process) fn new() -> Self {
        Self
    }

    pub(in crate::process) fn follow(&mut self, _: Pid) {}

    pub(in crate::process) fn read(&self) -> Duration {
        Duration::ZERO
    }
}

pub(in crate::process) fn starved(_: Pid) -> Duration {
    Duration::ZERO
}

pub(in crate::process) fn activity_below(_: Pid) -> Activity {
    Activity::Other
}
