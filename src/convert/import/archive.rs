//! Unpacks a zip file that nobody vouches for.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::base::{Cancel, Error, IoContext, Result, Size, name_fault};

const MOST_ENTRIES: usize = 20_000;
const DEEPEST_ENTRY: usize = 32;
const LARGEST_TOTAL: Size = Size::mib(2048);
const LARGEST_RATIO: u64 = 200;
/// Cases such as a million equal letters shrink a thousandfold, so up to here any ratio will do.
const ALWAYS_ALLOWED: Size = Size::mib(128);
const BY_HAND: &str = "if you trust it, unpack it yourself and import the folder";

fn unreadable(error: ZipError) -> Error {
    match error {
        ZipError::UnsupportedArchive(_)
        | ZipError::CompressionMethodNotSupported(_)
        | ZipError::InvalidPassword => {
            Error::new(format!("it is a kind of zip file that cannot be read ({error})"), BY_HAND)
        }
        _ => Error::new(
            format!("it is not a whole zip file ({error})"),
            "download it again, or unpack it yourself and import the folder",
        ),
    }
}

/// A file's name that the directory at `start` lists twice. The reader of archives keeps only the last of those.
fn repeated_name(zip: &mut (impl Read + Seek), start: u64) -> io::Result<Option<String>> {
    let (mut header, mut names) = ([0; 46], HashSet::new());
    zip.seek(SeekFrom::Start(start))?;
    while zip.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let length = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let mut name = vec![0; length(28).into()];
        zip.read_exact(&mut name)?;
        zip.seek_relative(i64::from(length(30)) + i64::from(length(32)))?;
        if let Some(name) = names.replace(name).filter(|name| !name.ends_with(b"/")) {
            return Ok(Some(String::from_utf8_lossy(&name).into_owned()));
        }
    }
    Ok(None)
}

/// Where the entry called `name` goes, below the folder that the archive is unpacked in.
fn place(name: &str) -> Result<PathBuf> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let has_drive = matches!(name.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    let fault = if name.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
        "leads outside the archive".to_owned()
    } else if parts.len() > DEEPEST_ENTRY {
        format!("lies more than {DEEPEST_ENTRY} folders deep")
    } else if let Some(fault) = parts.iter().copied().find_map(name_fault) {
        format!("cannot be unpacked: {fault}")
    } else {
        return Ok(parts.into_iter().collect());
    };
    Err(refused(name, &fault))
}

fn refused(name: &str, fault: &str) -> Error {
    let name: String = name.chars().take(100).collect();
    Error::new(
        format!("its entry `{}` {fault}", name.replace('\n', " ")),
        "get the cases from another source",
    )
}

fn too_large(allowed: u64) -> Error {
    Error::new(
        format!("it expands to more than {}, the limit for a zip file of its size", Size::bytes(allowed)),
        BY_HAND,
    )
}

/// Unpacks `zip` into the empty folder `target`. With `only`, entries outside that folder are checked and left out.
/// Returns what the user should know of the names.
pub(super) fn unpack(
    mut zip: impl Read + Seek,
    only: Option<&Path>,
    target: &Path,
    cancel: &Cancel,
) -> Result<Option<String>> {
    let packed = zip.seek(SeekFrom::End(0)).doing("read it")?;
    let allowed =
        packed.saturating_mul(LARGEST_RATIO).clamp(ALWAYS_ALLOWED.as_bytes(), LARGEST_TOTAL.as_bytes());
    let mut archive = ZipArchive::new(zip).map_err(unreadable)?;
    if archive.len() > MOST_ENTRIES {
        return Err(Error::new(format!("it has more than {MOST_ENTRIES} entries"), BY_HAND));
    }
    if archive.has_duplicate_names() {
        let (start, mut zip) = (archive.central_directory_start(), archive.into_inner());
        if let Some(name) = repeated_name(&mut zip, start).doing("read it")? {
            return Err(refused(&name, "has the name of another"));
        }
        archive = ZipArchive::new(zip).map_err(unreadable)?;
    }
    let (mut files, mut declared, mut note) = (Vec::new(), 0u64, None);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(unreadable)?;
        let name = entry.name().map_err(unreadable)?.into_owned();
        if name.as_bytes() != entry.name_raw() {
            note.get_or_insert_with(|| {
                format!(
                    "the zip file's names are not in UTF-8, so some may be garbled, such as `{name:.100}`"
                )
            });
        }
        let path = place(&name)?;
        if entry.is_symlink() {
            return Err(refused(&name, "is a link"));
        } else if entry.encrypted() {
            return Err(Error::new("it is locked with a password", BY_HAND));
        } else if !name.ends_with(['/', '\\']) && only.is_none_or(|only| path.starts_with(only)) {
            declared = declared.saturating_add(entry.size());
            files.push((index, name, target.join(path)));
        }
    }
    if declared > allowed {
        return Err(too_large(allowed));
    }
    // The declared sizes may be lies.
    let (mut written, mut buffer) = (0, vec![0; 64 << 10]);
    for (index, name, path) in files {
        let mut entry = archive.by_index(index).map_err(unreadable)?;
        let made = fs::create_dir_all(path.parent().unwrap_or(target)).and_then(|()| File::create_new(&path));
        let mut file = made.map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => {
                refused(&name, "has the name of another")
            }
            io::ErrorKind::InvalidFilename | io::ErrorKind::InvalidInput => {
                refused(&name, "has a name that no file can have")
            }
            _ => Error::io("unpack it", &error),
        })?;
        while let read @ 1.. = entry.read(&mut buffer).map_err(|error| unreadable(error.into()))? {
            cancel.check()?;
            written += read as u64;
            if written > allowed {
                return Err(too_large(allowed));
            }
            file.write_all(&buffer[..read]).doing("unpack it")?;
        }
    }
    Ok(note)
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_name_leads_outside(name in r"(\.\.|\.|/|\\|a|C:){0,8}") {
            if let Ok(path) = place(&name) {
                prop_assert!(path.components().all(|part| matches!(part, Component::Normal(_))));
            }
        }
    }
}
