//! Changes on disk. Folders are watched rather than files, since many editors save by renaming a new
//! file over the old one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, MetadataKind, ModifyKind, RenameMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::base::{Cancel, Error, Result};

/// One save can be several changes. It is taken to be over after this much quiet.
const SETTLE: Duration = Duration::from_millis(30);
/// The same once each file that was written has been closed, which not every system tells.
const SETTLE_CLOSED: Duration = Duration::from_millis(4);
/// More changed paths than this are no editor's save, and further ones are likely.
const FEW_FILES: usize = 4;
const LONGEST_SAVE: Duration = Duration::from_secs(1);

/// Stands among the changed paths when the system has dropped events, so that any file may have changed.
pub(super) const ANY_FILE: &str = "";

struct FileChange {
    path: PathBuf,
    stage: SaveStage,
}

/// How far a change says that its file's saving has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SaveStage {
    /// It is being written, or has been moved away to make room.
    Begun,
    /// It was closed, or renamed into place.
    Done,
    /// Only its mode or its dates changed.
    Same,
}

impl SaveStage {
    /// None for an event that changes nothing.
    fn of(kind: EventKind) -> Option<Self> {
        match kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write))
            | EventKind::Modify(ModifyKind::Name(RenameMode::To)) => Some(Self::Done),
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime)) => None,
            // Each end of a rename has an event of its own too.
            EventKind::Modify(ModifyKind::Metadata(_) | ModifyKind::Name(RenameMode::Both)) => {
                Some(Self::Same)
            }
            _ => Some(Self::Begun),
        }
    }
}

/// The changes of one save so far.
#[derive(Default)]
struct Save(BTreeMap<PathBuf, SaveStage>);

impl Save {
    fn add(&mut self, FileChange { path, stage }: FileChange) {
        let known = self.0.entry(path).or_insert(stage);
        if stage != SaveStage::Same {
            *known = stage;
        }
    }

    /// How much quiet would end it.
    fn quiet(&self) -> Duration {
        // A draft that was renamed into place, or a file that vim makes to probe a folder, is gone again.
        let is_open = |(path, stage): (&PathBuf, &SaveStage)| *stage != SaveStage::Done && path.exists();
        let is_one_edit = self.0.len() <= FEW_FILES && self.0.values().any(|stage| *stage == SaveStage::Done);
        if is_one_edit && !self.0.iter().any(is_open) { SETTLE_CLOSED } else { SETTLE }
    }
}

pub(crate) struct Saves {
    watcher: RecommendedWatcher,
    changes: Receiver<FileChange>,
    watched: BTreeSet<PathBuf>,
}

/// Editors' swap, lock and backup files, and our own drafts.
pub(super) fn is_noise(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let is_cphs = name == b".cph" || name.ends_with(b".prob");
    name.starts_with(b".") && !is_cphs || name.starts_with(b"#") || name.ends_with(b"~")
}

fn refused(error: &notify::Error) -> Error {
    let remedy = "watch fewer problems, or raise fs.inotify.max_user_watches and max_user_instances";
    Error::new(format!("cannot watch for changes: {error}"), remedy)
}

impl Saves {
    pub(crate) fn new() -> Result<Self> {
        let (sender, changes) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            if event.need_rescan() {
                let _ = sender.send(FileChange { path: ANY_FILE.into(), stage: SaveStage::Begun });
            }
            let Some(stage) = SaveStage::of(event.kind) else { return };
            // Windows also calls a folder modified when any file in it comes or goes, be it our own.
            let is_news = |path: &PathBuf| event.kind != EventKind::Modify(ModifyKind::Any) || !path.is_dir();
            for path in event.paths.into_iter().filter(is_news) {
                let _ = sender.send(FileChange { path, stage });
            }
        });
        Ok(Self { watcher: watcher.map_err(|error| refused(&error))?, changes, watched: BTreeSet::new() })
    }

    /// Adds those of `folders` that exist, and says whether any is new. Watching one again renews it,
    /// in case it was replaced.
    pub(crate) fn watch(&mut self, mut folders: BTreeSet<PathBuf>) -> Result<bool> {
        folders.retain(|folder| folder.exists());
        for folder in &folders {
            if let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
                && matches!(error.kind, notify::ErrorKind::MaxFilesWatch)
            {
                return Err(refused(&error));
            }
        }
        let any_new = !folders.is_subset(&self.watched);
        self.watched = folders;
        Ok(any_new)
    }

    /// The next change that is no noise, if one comes within `time`.
    fn receive(&self, time: Duration) -> Option<FileChange> {
        let end = Instant::now() + time;
        let next = || self.changes.recv_timeout(end.checked_duration_since(Instant::now())?).ok();
        std::iter::from_fn(next)
            .find(|FileChange { path, .. }| !is_noise(path) || self.watched.contains(path))
    }

    /// Waits for a save and gives the paths that it changed; none if `cancel` is raised first.
    pub(crate) fn next(&mut self, cancel: &Cancel) -> BTreeSet<PathBuf> {
        let mut save = Save::default();
        while save.0.is_empty() && !cancel.is_cancelled() {
            self.receive(Cancel::POLL).into_iter().for_each(|change| save.add(change));
        }
        let started = Instant::now();
        while !save.0.is_empty()
            && started.elapsed() < LONGEST_SAVE
            && let Some(change) = self.receive(save.quiet())
        {
            save.add(change);
        }
        save.0.into_keys().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::SaveStage::{Begun, Done, Same};
    use super::*;

    #[test]
    fn a_save_is_over_sooner_once_its_files_are_closed() {
        let folder = tempfile::tempdir().unwrap();
        ["a", "b"].iter().for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
        for (changes, quiet) in [
            (&[("a", Begun)][..], SETTLE),
            (&[("a", Begun), ("a", Done), ("a", Same)], SETTLE_CLOSED),
            (&[("a", Done), ("a", Begun)], SETTLE),
            (&[("a", Done), ("b", Begun)], SETTLE),
            (&[("gone", Begun)], SETTLE),
            (&[("gone", Begun), ("a", Done)], SETTLE_CLOSED),
        ] {
            let mut save = Save::default();
            changes
                .iter()
                .for_each(|&(name, stage)| save.add(FileChange { path: folder.path().join(name), stage }));
            assert_eq!(save.quiet(), quiet, "{changes:?}");
        }
    }
}
