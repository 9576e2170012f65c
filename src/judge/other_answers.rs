//! Outputs that the user has accepted for a case, besides its answer.
//!
//! Each is `other-answers/CASE/INPUT-OUTPUT.txt` in the problem's folder, named by two hashes. So an
//! output stops counting when its case's input changes, or when another case takes that name.

use std::io;
use std::path::PathBuf;

use crate::base::{Cursor, Data};
use crate::model::{Case, Problem};

fn folder(problem: &Problem, case: &Case) -> PathBuf {
    problem.other_answers().join(&case.name)
}

fn hash(data: &dyn Data) -> io::Result<String> {
    let mut hasher = blake3::Hasher::new();
    io::copy(&mut Cursor::new(data), &mut hasher)?;
    Ok(hasher.finalize().to_hex()[..8].to_owned())
}

/// Where `output` is saved as an answer to `case`, whose clean input is `input`.
pub(crate) fn other_answer_path(
    problem: &Problem,
    case: &Case,
    input: &dyn Data,
    output: &dyn Data,
) -> io::Result<PathBuf> {
    Ok(folder(problem, case).join(format!("{}-{}.txt", hash(input)?, hash(output)?)))
}

pub(crate) fn other_answers(problem: &Problem, case: &Case, input: &dyn Data) -> io::Result<Vec<PathBuf>> {
    let Ok(entries) = folder(problem, case).read_dir() else { return Ok(Vec::new()) };
    let start = hash(input)? + "-";
    let counts = |name: &str| name.starts_with(&start) && name.ends_with(".txt");
    let found = entries.flatten().filter(|entry| entry.file_name().to_str().is_some_and(counts));
    let mut paths: Vec<PathBuf> = found.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}
