//! The hashes that keep a score from being compared with one for another input, or from another scorer.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::open_regular;
use crate::build::Builder;
use crate::judge::{Helpers, tool_files};
use crate::model::{Case, Problem, fingerprint, is_rust};

/// How many hexadecimal digits of a hash are kept.
const DIGITS: usize = 24;

fn key(parts: &impl serde::Serialize) -> String {
    let text = serde_json::to_vec(parts).expect("the parts are lists of text");
    blake3::hash(&text).to_hex()[..DIGITS].to_owned()
}

/// However its lines end. A file that cannot be read has no hash.
fn of_text(path: &Path) -> Option<String> {
    Some(fingerprint(&open_regular(path).ok()?).ok()?.to_string())
}

fn of_bytes(path: &Path) -> Option<String> {
    Some(blake3::Hasher::new().update_reader(open_regular(path).ok()?).ok()?.finalize().to_string())
}

/// It does not depend on the case's name.
pub(super) fn of_case(case: &Case) -> String {
    key(&(of_text(&case.input), case.answer.as_deref().map(of_text), &case.terms.checker_args))
}

/// The source of a program that has been built, with its modules and headers.
pub(super) fn sources(problem: &Problem, entry: &Path, builder: &Builder) -> BTreeSet<PathBuf> {
    let is_source = |file: &PathBuf| {
        file.starts_with(&problem.project.root)
            && !file.ends_with("Cargo.toml")
            && !file.ends_with("Cargo.lock")
    };
    let read = builder.inputs(problem, entry).into_iter().filter(is_source);
    read.chain([entry.to_owned()]).filter(|file| file.is_file()).collect()
}

/// The sources of a program that has been built which lie outside its folder: its library, wherever that is.
pub(super) fn library(problem: &Problem, entry: &Path, builder: &Builder) -> Vec<PathBuf> {
    let mut files = sources(problem, entry, builder);
    let is_included =
        |file: &PathBuf| problem.project.include_folders.iter().any(|folder| file.starts_with(folder));
    files
        .extend(builder.inputs(problem, entry).into_iter().filter(|file| is_rust(file) || is_included(file)));
    files.into_iter().filter(|file| file.is_file() && name_beside(entry, file).is_none()).collect()
}

/// The path of `file` from the folder of `entry`, if it lies there or below.
pub(super) fn name_beside<'a>(entry: &Path, file: &'a Path) -> Option<&'a Path> {
    file.strip_prefix(entry.parent()?).ok().filter(|name| name.iter().all(|part| part != ".."))
}

/// The problem's helpers must have been built, since that tells which files they are made of.
pub(super) fn of_scorer(problem: &Problem, builder: &Builder) -> String {
    let helpers = problem.helpers.iter().filter(|helper| Helpers::JUDGING.contains(&helper.role));
    let files = helpers.flat_map(|helper| sources(problem, &helper.source, builder));
    let mut contents: BTreeSet<Option<String>> = files.map(|file| of_text(&file)).collect();
    let tool = problem.tester().or(problem.scoring_vis());
    let files = tool.map(|tool| tool_files(tool, problem)).unwrap_or_default();
    contents.extend(files.iter().map(|file| of_bytes(file)));
    // A program of the problem's own is known by what it holds, wherever it lies.
    let command = tool.map(|tool| (files.is_empty().then_some(&tool.program), &tool.arguments));
    key(&(problem.objective(), contents, command))
}
