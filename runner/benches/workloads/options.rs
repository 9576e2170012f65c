//! The benchmark's own command line.

use std::path::PathBuf;
use std::sync::LazyLock;

use clap::Parser;

pub(crate) static OPTIONS: LazyLock<Options> = LazyLock::new(Options::parse);

#[derive(Parser)]
pub(crate) struct Options {
    /// The workloads to run, in place of all
    #[arg(value_parser = crate::WORKLOADS.map(|(name, _)| name))]
    pub(crate) workloads: Vec<String>,
    /// The absolute path of the binary to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_judge"))]
    pub(crate) judge: PathBuf,
    /// Leave out oj and BAPCtools
    #[arg(long)]
    pub(crate) no_peers: bool,
    /// Run no more rounds than this
    #[arg(long)]
    pub(crate) rounds: Option<std::num::NonZeroUsize>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}
