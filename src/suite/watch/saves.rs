//! Changes on disk. Folders are watched rather than files, since many editors save by renaming a new
//! file over the old one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, MetadataKind, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::base::{Cancel, Error, Result};

/// One save can be several changes. It is taken to be over after this much quiet.
const SETTLE: Duration = Duration::from_millis(30);
const LONGEST_SAVE: Duration = Duration::from_secs(1);

/// Stands among the changed paths when the system has dropped events, so that any file may have changed.
pub(super) const ANY_FILE: &str = "";

pub(crate) struct Saves {
    watcher: RecommendedWatcher,
    changes: Receiver<PathBuf>,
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
                let _ = sender.send(ANY_FILE.into());
            }
            let only_looked = match event.kind {
                EventKind::Access(access) => access != AccessKind::Close(AccessMode::Write),
                kind => kind == EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime)),
            };
            for path in event.paths.into_iter().filter(|_| !only_looked) {
                let _ = sender.send(path);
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
    fn receive(&self, time: Duration) -> Option<PathBuf> {
        let end = Instant::now() + time;
        let next = || self.changes.recv_timeout(end.checked_duration_since(Instant::now())?).ok();
        std::iter::from_fn(next).find(|path| !is_noise(path) || self.watched.contains(path))
    }

    /// Waits for a save and gives the paths that it changed; none if `cancel` is raised first.
    pub(crate) fn next(&mut self, cancel: &Cancel) -> BTreeSet<PathBuf> {
        let mut paths = BTreeSet::new();
        while paths.is_empty() && !cancel.is_cancelled() {
            paths.extend(self.receive(Cancel::POLL));
        }
        let started = Instant::now();
        while !paths.is_empty()
            && started.elapsed() < LONGEST_SAVE
            && let Some(path) = self.receive(SETTLE)
        {
            paths.insert(path);
        }
        paths
    }
}
