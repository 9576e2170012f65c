//! The cases that were removed. Each has a numbered folder with its texts, and with what it takes to put them back.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::{IoContext, Result, draft_folder, name_of, prepare_folder, remove_tree, rename, settings};
use crate::formats::Folder;
use crate::model::{Case, CaseRecord, Problem};

/// Hidden, so that no tool takes what is in it for cases.
const FOLDER: &str = ".removed-cases";
const NOTE: &str = "case.toml";

#[derive(Serialize, Deserialize)]
pub(super) struct RemovalNote {
    /// Where the input and the answer lay, from the folder that holds all of the problem's files. There are none for
    /// a case that lay in another tool's document.
    pub(super) files: Vec<PathBuf>,
    pub(super) case: CaseRecord,
}

pub(crate) struct RemovedCase {
    /// Its old name. Of several that had one name, all but the latest are `NAME~2` and so on.
    pub(crate) name: String,
    pub(crate) input: PathBuf,
    pub(crate) answer: Option<PathBuf>,
    pub(super) note: RemovalNote,
    folder: PathBuf,
}

impl RemovedCase {
    fn read(folder: PathBuf) -> Result<Self> {
        let note: RemovalNote = settings::read(&folder.join(NOTE))?;
        let answer = Some(folder.join("answer")).filter(|path| path.exists());
        Ok(Self { name: note.case.name.clone(), input: folder.join("input"), answer, note, folder })
    }

    /// Keeps a copy of `case`, whole or not at all.
    pub(super) fn keep(problem: &Problem, case: &Case, note: &RemovalNote) -> Result<Self> {
        let all = problem.folder.join(FOLDER);
        prepare_folder(&all)?;
        let draft = draft_folder(&all)?;
        for (name, file) in [("input", Some(&case.input)), ("answer", case.answer.as_ref())] {
            file.map(|file| fs::copy(file, draft.path().join(name)).on("copy", file)).transpose()?;
        }
        let text = toml::to_string(note).map_err(std::io::Error::other);
        let highest = Folder::read(&all)?.entries().filter_map(|path| number(&path)).max();
        let folder = all.join((u64::from(highest.unwrap_or(0)) + 1).to_string());
        text.and_then(|text| fs::write(draft.path().join(NOTE), text))
            .and_then(|()| rename(draft.path(), &folder))
            .on("write", &folder)?;
        Self::read(folder)
    }

    pub(crate) fn record(&self) -> &CaseRecord {
        &self.note.case
    }

    pub(super) fn forget(&self) -> Result<()> {
        remove_tree(&self.folder).on("remove", &self.folder)?;
        let _ = self.folder.parent().map(fs::remove_dir);
        Ok(())
    }
}

fn number(folder: &Path) -> Option<u32> {
    name_of(folder).parse().ok()
}

/// The latest first.
pub(crate) fn removed_cases(problem: &Problem) -> Result<Vec<RemovedCase>> {
    let all = Folder::read_if_there(&problem.folder.join(FOLDER))?;
    let folders = all.entries().filter(|folder| number(folder).is_some() && folder.join(NOTE).exists());
    let mut removed: Vec<RemovedCase> = folders.map(RemovedCase::read).collect::<Result<_>>()?;
    removed.reverse();
    let mut seen = HashMap::<String, u32>::new();
    for case in &mut removed {
        if let count @ 2.. = *seen.entry(case.name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            case.name += &format!("~{count}");
        }
    }
    Ok(removed)
}
