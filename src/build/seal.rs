//! The file in each entry of the cache by which damage to the others is found.
//!
//! It holds their size, a hash of their contents, and a hash of their stamps. The contents are read
//! only when the stamps have changed, as they do with any write. A power cut or a failing disk leaves
//! no such trace, so the stamps also expire: after a minute, or later where there is much to read.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

use super::stamp::stamp;
use crate::base::Size;

/// Its users lock it, and its time of modification is that of the entry's last use.
pub(super) const SEAL: &str = ".seal";
/// Stamps last this long, and as long again for each `SIZE_PER_PERIOD`.
const PERIOD: Duration = Duration::from_secs(60);
const SIZE_PER_PERIOD: Size = Size::mib(4);

pub(super) struct Seal {
    pub(super) size: Size,
    contents: blake3::Hash,
    stamps: blake3::Hash,
}

fn files(entry: &Path) -> impl Iterator<Item = DirEntry> {
    let all = WalkDir::new(entry).sort_by_file_name().into_iter().flatten();
    all.filter(|file| file.file_type().is_file() && file.file_name() != SEAL)
}

pub(super) fn contents_size(folder: &Path) -> Size {
    Size::bytes(files(folder).filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum())
}

fn contents(entry: &Path) -> io::Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    for file in files(entry) {
        let (name, facts) = (file.path().strip_prefix(entry), file.metadata()?);
        write!(hasher, "{name:?} {} {:?}", facts.len(), facts.permissions())?;
        hasher.update_reader(File::open(file.path())?)?;
    }
    Ok(hasher.finalize())
}

fn stamps(entry: &Path, size: Size) -> blake3::Hash {
    let lifetime = PERIOD.as_secs() * (1 + size.as_bytes() / SIZE_PER_PERIOD.as_bytes());
    let period = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / lifetime;
    let all: Vec<String> = files(entry).map(|file| stamp(file.path())).collect();
    blake3::hash(format!("{period} {all:?}").as_bytes())
}

impl Seal {
    /// Seals the files that are in `entry` now.
    pub(super) fn make(entry: &Path) -> io::Result<Self> {
        let size = contents_size(entry);
        let seal = Self { size, stamps: stamps(entry, size), contents: contents(entry)? };
        fs::write(entry.join(SEAL), seal.text()).map(|()| seal)
    }

    pub(super) fn read(file: &File) -> Option<Self> {
        let text = io::read_to_string(file).ok()?;
        let mut words = text.split(' ');
        let size = Size::bytes(words.next()?.parse().ok()?);
        Some(Self { size, contents: words.next()?.parse().ok()?, stamps: words.next()?.parse().ok()? })
    }

    fn text(&self) -> String {
        format!("{} {} {}", self.size.as_bytes(), self.contents, self.stamps)
    }

    /// Whether the files of `entry` are those that were sealed, as far as their stamps can tell.
    pub(super) fn holds(self, entry: &Path) -> bool {
        let stamps = stamps(entry, self.size);
        if stamps == self.stamps {
            return true;
        }
        let is_sound = self.holds_in_full(entry);
        if is_sound {
            // In place, since the file is locked. A reader that sees half of it only reads the contents too.
            let file = File::options().write(true).open(entry.join(SEAL));
            let _ = file.and_then(|mut file| file.write_all(Self { stamps, ..self }.text().as_bytes()));
        }
        is_sound
    }

    /// The same by their contents.
    pub(super) fn holds_in_full(&self, entry: &Path) -> bool {
        contents(entry).is_ok_and(|now| now == self.contents)
    }
}
