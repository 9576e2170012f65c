//! The files outside a solution's folder that a run was built from. Other solutions use them too, so restoring
//! a run only says which have changed.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::store::write_whole;
use crate::base::{IoContext, RealPath, Result, copy_to, with_slashes};
use crate::formats::json;
use crate::model::Problem;

/// The files' paths from the workspace's root, in the order of their copies.
const LIST: &str = "library.json";

fn copy_in(run: &Path, index: usize, file: &Path) -> PathBuf {
    run.join("library").join(index.to_string()).join(file.file_name().unwrap_or_default())
}

/// Copies `files` into the folder of a run.
pub(super) fn record(problem: &Problem, files: &[PathBuf], run: &Path) -> Result<()> {
    let mut seen = HashSet::new();
    let files: Vec<&PathBuf> = files.iter().filter(|file| seen.insert(file.real_path().ok())).collect();
    for (index, file) in files.iter().enumerate() {
        copy_to(file, &copy_in(run, index, file)).on("copy", file)?;
    }
    let paths: Vec<_> = files.iter().map(|file| with_slashes(problem.show(file))).collect();
    write_whole(&run.join(LIST), serde_json::json!(paths).to_string().as_bytes())
}

/// Each file that is no longer as the run had it, with the run's copy. None for a run without the list.
pub(super) fn changed(problem: &Problem, run: &Path) -> Result<Option<Vec<(PathBuf, PathBuf)>>> {
    let list = run.join(LIST);
    let Some(paths) = list.exists().then(|| json::read::<Vec<PathBuf>>(&list)).transpose()? else {
        return Ok(None);
    };
    let pairs = paths
        .iter()
        .enumerate()
        .map(|(index, path)| (problem.project.root.join(path), copy_in(run, index, path)));
    Ok(Some(pairs.filter(|(file, copy)| fs::read(file).ok() != fs::read(copy).ok()).collect()))
}
