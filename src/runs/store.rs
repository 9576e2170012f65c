//! The folder `.runs`. A run is put together in a draft, which one rename makes a numbered folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;

use super::record::{RunRecord, VERSION};
use crate::base::{Error, IoContext, Result, Scratch, Size, draft_folder, read_text, remove_tree, rename};
use crate::model::Problem;

const RECORD: &str = "run.json";
pub(super) const SOURCE: &str = "source";
pub(super) const OUTPUTS: &str = "out";
pub(super) const STDERRS: &str = "err";
const LARGEST_RECORD: Size = Size::mib(64);

#[derive(Clone, Debug)]
pub(super) struct Store {
    pub(super) folder: PathBuf,
}

/// Writes a new file through to the disk.
pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::create_new(path)?;
        file.write_all(bytes)?;
        file.sync_data()
    };
    write().on("write", path)
}

/// Where a run in `folder` keeps one `kind` of text for `case`, unless the name would lead out of there.
pub(super) fn case_file(folder: &Path, kind: &str, case: &str) -> Option<PathBuf> {
    let stays = Path::new(case).components().all(|part| matches!(part, Component::Normal(_)));
    stays.then(|| folder.join(kind).join(format!("{case}.txt")))
}

impl Store {
    pub(super) fn of(problem: &Problem) -> Self {
        let folder = problem.folder.join(".runs");
        // Sources outside `problems/` can share a folder.
        let source = problem.cases.in_place.as_ref().and_then(|place| place.source.file_name());
        Self { folder: source.map_or_else(|| folder.clone(), |name| folder.join(name)) }
    }

    /// The numbered folders in which restoring keeps the sources that it replaces.
    pub(super) fn replaced(&self) -> Self {
        Self { folder: self.folder.join("replaced") }
    }

    pub(super) fn run_folder(&self, number: u32) -> PathBuf {
        self.folder.join(number.to_string())
    }

    /// From the oldest.
    pub(super) fn numbers(&self) -> Result<Vec<u32>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(Vec::new());
            }
            entries => entries.on("read", &self.folder)?,
        };
        let number = |entry: fs::DirEntry| entry.file_name().to_str()?.parse().ok();
        let mut numbers: Vec<u32> = entries.flatten().filter_map(number).collect();
        numbers.sort_unstable();
        Ok(numbers)
    }

    pub(super) fn read(&self, number: u32) -> Result<RunRecord> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let path = self.run_folder(number).join(RECORD);
        let text = read_text(&path, LARGEST_RECORD)?;
        let newer = || Error::at(&path, "a newer release recorded it", "upgrade judge");
        match serde_json::from_str::<RunRecord>(&text) {
            Ok(record) if record.version > VERSION => Err(newer()),
            Ok(record) => Ok(RunRecord { number: Some(number), ..record }),
            Err(_) if serde_json::from_str(&text).is_ok_and(|own: Versioned| own.version > VERSION) => {
                Err(newer())
            }
            Err(fault) => {
                Err(Error::at(&path, format!("it is damaged: {fault}"), "mend it, or delete its folder"))
            }
        }
    }

    pub(super) fn draft(&self) -> Result<Scratch> {
        fs::create_dir_all(&self.folder).on("make", &self.folder)?;
        draft_folder(&self.folder)
    }

    /// Gives `draft`, which is not empty, the next number. Another process may be doing the same.
    pub(super) fn publish(&self, draft: &Scratch) -> Result<u32> {
        let mut number = self.numbers()?.last().copied().unwrap_or_default();
        loop {
            let full = || Error::at(&self.run_folder(number), "no number comes after it", "rename it");
            number = number.checked_add(1).ok_or_else(full)?;
            let folder = self.run_folder(number);
            match rename(draft.path(), &folder) {
                Err(_) if folder.exists() => {}
                renamed => return renamed.map(|()| number).on("write", &folder),
            }
        }
    }

    pub(super) fn add(&self, record: &RunRecord, draft: &Scratch) -> Result<u32> {
        let text = serde_json::to_string(record).expect("a record has only text keys") + "\n";
        write_whole(&draft.path().join(RECORD), text.as_bytes())?;
        self.publish(draft)
    }

    pub(super) fn drop_outputs(&self, number: u32) {
        for kind in [OUTPUTS, STDERRS] {
            let _ = remove_tree(&self.run_folder(number).join(kind));
        }
    }
}
