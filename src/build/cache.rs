//! The build cache: a folder that any number of runs share.
//!
//! An *entry* is a folder named by the hash of everything that went into it. It is made in
//! `staging/` and renamed into place, so it is whole or absent, whenever a run is killed. A run
//! holds a shared lock on an entry's seal while it uses the entry, and eviction passes over locked
//! ones. A *note* is a small hint, checked before it is believed, which may be lost at any time.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::ledger::Ledger;
use super::memo::Memo;
use super::seal::{SEAL, Seal, contents_size};
use super::workplace::Workplace;
use crate::base::{
    AdvisoryLock, Cancel, Error, FileFacts, IoContext, MOVES_OPEN_FOLDERS, Result, Scratch, Size,
    make_private, printable, rename,
};
use crate::process::is_writable;

/// The cache's own folder within the one it is given, so that it never deletes what it did not make.
const LAYOUT: &str = "builds-v1";
const ENTRIES: &str = "entries";
const NOTES: &str = "notes";
const STAGING: &str = "staging";
const WORKPLACES: &str = "workplaces";
/// Where cargo keeps its own intermediate files.
const CARGO_TARGET: &str = "cargo";
/// No compile takes this long, so anything in `staging/` that is older was left by a killed run.
const ABANDONED: Duration = Duration::from_secs(60 * 60);
const LEDGER: &str = "ledger";
/// An entry that has not been used for this long goes, however much room there is.
const UNUSED: Duration = Duration::from_secs(14 * 24 * 60 * 60);
const TRIM_INTERVAL: Duration = Duration::from_secs(24 * 60 * 60);
const MOST_NOTES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct CacheKey([u8; blake3::OUT_LEN]);

impl CacheKey {
    /// The parts cannot run together: each is hashed with its length.
    pub(super) fn of<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> Self {
        let mut hasher = blake3::Hasher::new();
        for part in parts {
            hasher.update(&(part.as_ref().len() as u64).to_le_bytes()).update(part.as_ref());
        }
        Self(hasher.finalize().into())
    }

    /// One that no other build has, or will look for.
    pub(super) fn unique(staged: &Path) -> Self {
        Self::of([format!("{} {:?}", staged.display(), SystemTime::now())])
    }

    fn file_name(self) -> String {
        blake3::Hash::from(self.0).to_hex()[..32].to_owned()
    }
}

impl AsRef<[u8]> for CacheKey {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A finished build, safe from eviction while this lives.
#[derive(Debug)]
pub(super) struct CacheEntry {
    path: PathBuf,
    _seal: File,
}

impl CacheEntry {
    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn has_key(&self, key: CacheKey) -> bool {
        self.path.ends_with(key.file_name())
    }
}

/// Cargo's target folder, held by one run at a time.
pub(super) struct TargetFolder {
    pub(super) path: PathBuf,
    limit: Size,
    _lock: File,
}

impl Drop for TargetFolder {
    fn drop(&mut self) {
        if contents_size(&self.path) > self.limit {
            let _ = fs::remove_dir_all(&self.path);
        }
    }
}

pub(super) struct Cache {
    root: PathBuf,
    limit: Size,
    /// Whether the ledger has asked for a trim.
    untidy: AtomicBool,
    /// Stands in for a cache folder that cannot be written to, with the reason.
    substitute: Option<(Scratch, Error)>,
    /// Holds no values, only a lock for each thing that is built.
    turns: Memo<CacheKey, ()>,
}

fn prepare(root: &Path) -> io::Result<()> {
    for part in [ENTRIES, NOTES, STAGING].map(|part| root.join(part)) {
        if !is_writable(&part) {
            make_private(&part)?;
            tempfile::tempfile_in(&part)?;
        }
    }
    Ok(())
}

pub(super) fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn seal_of(entry: &Path) -> Option<Seal> {
    Seal::read(&File::open(entry.join(SEAL)).ok()?)
}

/// Keeps `entry` from eviction while the file is open. Where locks do not work, nothing is evicted either.
fn hold_seal(entry: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(entry.join(SEAL)).inspect(|seal| drop(seal.hold_shared()))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

impl Cache {
    pub(super) fn open(folder: &Path, limit: Size) -> Result<Self> {
        let mut cache = Self {
            root: folder.join(LAYOUT),
            limit,
            untidy: AtomicBool::new(false),
            substitute: None,
            turns: Memo::new(),
        };
        if let Err(reason) = prepare(&cache.root) {
            let reason = Error::at(
                folder,
                format!("cannot keep builds there ({})", reason.kind()),
                "set JUDGE_CACHE_DIR to another folder",
            );
            let temporary = Scratch::new().map_err(|_| reason.clone())?;
            cache.root = temporary.path().to_owned();
            prepare(&cache.root).map_err(|_| reason.clone())?;
            cache.substitute = Some((temporary, reason));
        }
        Ok(cache)
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    pub(super) fn warning(&self) -> Option<String> {
        self.substitute.as_ref().map(|(_, reason)| printable(&reason.to_string()))
    }

    pub(super) fn get(&self, key: CacheKey) -> Option<CacheEntry> {
        let path = self.root.join(ENTRIES).join(key.file_name());
        let seal = hold_seal(&path).ok()?;
        let still_there =
            FileFacts::of(&path.join(SEAL)).ok()?.number == FileFacts::of_open(&seal).ok()?.number;
        if !still_there || !Seal::read(&seal)?.holds(&path) {
            return None;
        }
        let _ = seal.set_modified(SystemTime::now());
        Some(CacheEntry { path, _seal: seal })
    }

    /// Makes a second build of the same thing wait for the first, and then find its entry.
    pub(super) fn in_turn<T>(&self, recipe: CacheKey, build: impl FnOnce() -> T) -> T {
        self.turns.with(recipe, |_| build())
    }

    /// It is emptied whenever it outgrows half the cache's limit.
    pub(super) fn cargo_target(&self, cancel: &Cancel) -> Result<TargetFolder> {
        let path = self.root.join(CARGO_TARGET);
        let lock = File::create(path.with_extension("lock")).on("write to", &self.root)?;
        while matches!(lock.try_hold(), Err(fs::TryLockError::WouldBlock)) {
            cancel.check()?;
            std::thread::sleep(Cancel::POLL);
        }
        Ok(TargetFolder { path, limit: Size::bytes(self.limit.as_bytes() / 2), _lock: lock })
    }

    /// An empty folder to build in. Those of runs that were killed go now.
    pub(super) fn stage(&self) -> Result<Scratch> {
        let staging = self.root.join(STAGING);
        Scratch::within(&staging, "build-", 0o700).on("write to", &staging)
    }

    /// An empty folder whose path follows from `key`, unless it is in use.
    pub(super) fn workplace(&self, key: CacheKey) -> Option<Workplace> {
        Workplace::claim(&self.root.join(WORKPLACES), &key.file_name()[..3])
    }

    /// Moves an entry out of the cache, to be changed and stored again, if there is a sound one.
    pub(super) fn withdraw(&self, key: CacheKey, to: &Path) {
        let path = self.root.join(ENTRIES).join(key.file_name());
        let Some(seal) = seal_of(&path).filter(|_| fs::rename(&path, to).is_ok()) else { return };
        self.ledger().subtract(seal.size);
        // Rustc checks little of what it reads back.
        if !seal.holds_in_full(to) {
            self.discard(to);
        }
    }

    /// As [`Self::withdraw`], but the entry stays as it is.
    pub(super) fn copy_out(&self, key: CacheKey, to: &Path) {
        let Some(entry) = self.get(key) else { return };
        let copy = |file: walkdir::DirEntry| {
            let copy = to.join(file.path().strip_prefix(entry.path()).ok()?);
            if file.file_type().is_dir() {
                fs::create_dir(copy)
            } else {
                fs::copy(file.path(), copy).map(drop)
            }
            .ok()
        };
        walkdir::WalkDir::new(entry.path()).into_iter().flatten().try_for_each(copy);
        if !seal_of(to).is_some_and(|seal| seal.holds_in_full(to)) {
            self.discard(to);
        }
    }

    /// Deletes an entry, unless it is in use.
    pub(super) fn evict(&self, key: CacheKey) {
        let path = self.root.join(ENTRIES).join(key.file_name());
        if let Some(seal) = File::open(path.join(SEAL)).ok().filter(|seal| seal.try_hold().is_ok()) {
            self.ledger().subtract(Seal::read(&seal).map(|seal| seal.size).unwrap_or_default());
            let _seal = MOVES_OPEN_FOLDERS.then_some(seal);
            self.discard(&path);
        }
    }

    pub(super) fn store(&self, key: CacheKey, staged: &Path) -> Result<CacheEntry> {
        let path = self.root.join(ENTRIES).join(key.file_name());
        let size = Seal::make(staged).on("write to", staged)?.size;
        let early = MOVES_OPEN_FOLDERS.then(|| hold_seal(staged));
        if rename(staged, &path).is_err() {
            // Another run got there first, or a damaged entry is in the way.
            if let Some(theirs) = self.get(key) {
                return Ok(theirs);
            }
            self.discard(&path);
            if let Err(error) = rename(staged, &path) {
                return self.get(key).ok_or(error).on("write to", &path);
            }
        }
        let seal = early.unwrap_or_else(|| hold_seal(&path)).on("read", &path)?;
        let tally = self.ledger().add(size);
        self.untidy.store(
            tally.is_none_or(|tally| tally.size > self.limit || tally.age > TRIM_INTERVAL),
            Ordering::Relaxed,
        );
        // A long run cannot wait for its end.
        if tally.is_none_or(|tally| tally.size.as_bytes() > self.limit.as_bytes() / 8 * 9) {
            self.trim();
        }
        Ok(CacheEntry { path, _seal: seal })
    }

    pub(super) fn note<T: DeserializeOwned>(&self, key: CacheKey) -> Option<T> {
        serde_json::from_slice(&fs::read(self.root.join(NOTES).join(key.file_name())).ok()?).ok()
    }

    pub(super) fn write_note(&self, key: CacheKey, note: &impl Serialize) {
        let write = || -> io::Result<()> {
            let mut file = NamedTempFile::new_in(self.root.join(STAGING))?;
            file.write_all(&serde_json::to_vec(note)?)?;
            file.persist(self.root.join(NOTES).join(key.file_name()))?;
            Ok(())
        };
        // A lost note costs one compile.
        let _ = write();
    }

    /// Takes an entry out of sight in one step, then deletes it.
    fn discard(&self, entry: &Path) {
        if let Ok(bin) = self.stage() {
            let _ = fs::rename(entry, bin.path().join("discarded"));
        }
    }

    fn ledger(&self) -> Ledger {
        Ledger(self.root.join(LEDGER))
    }

    /// Evicts the entries that were used longest ago. It goes below the limit, so that the next build need not trim again.
    fn trim(&self) {
        self.untidy.store(false, Ordering::Relaxed);
        let mut entries: Vec<(Option<SystemTime>, u64, PathBuf)> = children(&self.root.join(ENTRIES))
            .map(|path| {
                let size = seal_of(&path).map_or_else(|| contents_size(&path), |seal| seal.size);
                (modified(&path.join(SEAL)), size.as_bytes(), path)
            })
            .collect();
        entries.sort();
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        for (used, size, path) in entries {
            let is_recent = used.and_then(|time| time.elapsed().ok()).is_none_or(|age| age < UNUSED);
            if is_recent && total <= self.limit.as_bytes() / 8 * 7 {
                break;
            }
            let seal = File::open(path.join(SEAL));
            if seal.as_ref().map_or(true, |seal| seal.try_hold().is_ok()) {
                // Where an open file pins its folder, that is what protects an entry that comes into use now.
                let _seal = seal.ok().filter(|_| MOVES_OPEN_FOLDERS);
                self.discard(&path);
                total -= size;
            }
        }

        self.ledger().restart(Size::bytes(total));

        let abandoned = |path: &PathBuf| {
            modified(path).and_then(|time| time.elapsed().ok()).is_some_and(|age| age > ABANDONED)
        };
        for path in children(&self.root.join(STAGING)).filter(abandoned) {
            let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        }
        let mut notes: Vec<PathBuf> = children(&self.root.join(NOTES)).collect();
        if notes.len() > MOST_NOTES {
            notes.sort_by_cached_key(|path| modified(path));
            notes.iter().take(notes.len() - MOST_NOTES / 2).for_each(|path| drop(fs::remove_file(path)));
        }
    }
}

/// Trimming comes last, so that it never delays a verdict.
impl Drop for Cache {
    fn drop(&mut self) {
        if *self.untidy.get_mut() {
            self.trim();
        }
    }
}
