//! A solution together with the files that its problem includes in every one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::base::{Data, IoContext, Result, Size, open_regular, relative};
use crate::model::{Included, Problem, Program, ProgramFiles, ProgramRole, files_below};
use crate::source::Files;

/// A larger file is data, which only the running program gets.
const LARGEST_SOURCE: Size = Size::mib(4);

pub(super) struct Joined {
    pub(super) program: Program,
    /// The included files, by the names that they have where the program runs.
    pub(super) included: BTreeMap<PathBuf, PathBuf>,
}

fn by_name(files: Vec<PathBuf>, folder: &Path) -> impl Iterator<Item = (PathBuf, PathBuf)> {
    files.into_iter().map(move |file| (relative(&file, folder).to_owned(), file))
}

/// Nothing, unless `program` is a solution and the problem has files for its language.
pub(super) fn join(problem: &Problem, program: &Program) -> Result<Option<Joined>> {
    let is_solution = program.role != ProgramRole::Helper && matches!(program.files, Files::OnDisk);
    let Some(Included { folder, solution_name }) =
        problem.solutions.included.as_ref().filter(|_| is_solution)
    else {
        return Ok(None);
    };
    let Some(own) = ProgramFiles::find(&program.entry, &problem.project.languages) else { return Ok(None) };
    let language = own.language.name.as_str();
    let code = if language == "python" { "python3" } else { language };
    let mut included = BTreeMap::new();
    for folder in ["default", code].map(|name| folder.join(name)).iter().filter(|folder| folder.is_dir()) {
        included.extend(by_name(files_below(folder), folder));
    }
    if included.is_empty() {
        return Ok(None);
    }

    let home = if program.entry.is_dir() { &program.entry } else { program.entry.parent().unwrap_or(folder) };
    let is_driver = |name: &&PathBuf| {
        let is_main = name
            .file_stem()
            .is_some_and(|stem| ["main", "__main__"].iter().any(|own| stem.eq_ignore_ascii_case(own)));
        is_main && problem.project.languages.of_file(name).is_some_and(|own| own.name == language)
    };
    let own_name = relative(&own.main, home);
    let is_renamed = |name: &&Path| {
        name.extension() == own_name.extension() && own_name.with_extension("") == Path::new("solution")
    };
    let main = solution_name.as_deref().map(Path::new).filter(is_renamed).unwrap_or(own_name);
    // Rust and Python start from one file and find the rest. Other compilers are given every source.
    let entry = match language {
        "rust" | "python" => included.keys().find(is_driver).map_or(main, |name| name),
        _ => Path::new(""),
    };
    let mut all: BTreeMap<PathBuf, PathBuf> =
        by_name(own.all.clone(), home).filter(|(name, _)| name != own_name).collect();
    all.insert(main.to_owned(), own.main.clone());
    all.extend(included.clone());
    let mut texts = Vec::new();
    for (name, path) in all {
        let most = LARGEST_SOURCE.as_bytes() as usize;
        let bytes = open_regular(&path).and_then(|file| file.slice(0, most + 1)).on("read", &path)?;
        if bytes.len() <= most {
            texts.push((name, String::from_utf8_lossy(&bytes).into_owned()));
        }
    }
    let program =
        Program { entry: entry.to_owned(), files: Files::InMemory(texts.into()), ..program.clone() };
    Ok(Some(Joined { program, included }))
}
