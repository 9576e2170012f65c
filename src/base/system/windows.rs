//! Files on Windows. `unix.rs` says what each item is for.

use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, Seek, SeekFrom};
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::*;
use windows_sys::Win32::System::IO::OVERLAPPED;

use super::files::{AdvisoryLock, FileFacts};

pub(crate) const MOVES_OPEN_FOLDERS: bool = false;
pub(crate) const NULL_DEVICE: &str = r"\\.\NUL";

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn is_among(error: &io::Error, codes: &[u32]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&code.cast_unsigned()))
}

/// A lock here keeps others from reading and writing what it covers, so it covers one byte far past the end.
fn lock(file: &File, flags: LOCK_FILE_FLAGS) -> io::Result<()> {
    let mut place = OVERLAPPED::default();
    place.Anonymous.Anonymous.OffsetHigh = 1 << 30;
    // SAFETY: the handle is open and synchronous, so the call is done with the live local when it returns.
    check(unsafe { LockFileEx(file.as_raw_handle(), flags, 0, 1, 0, &mut place) })
}

fn try_lock(file: &File, flags: LOCK_FILE_FLAGS) -> Result<(), TryLockError> {
    lock(file, flags | LOCKFILE_FAIL_IMMEDIATELY).map_err(|error| {
        if is_among(&error, &[ERROR_LOCK_VIOLATION]) {
            TryLockError::WouldBlock
        } else {
            TryLockError::Error(error)
        }
    })
}

impl AdvisoryLock for File {
    fn hold(&self) -> io::Result<()> {
        lock(self, LOCKFILE_EXCLUSIVE_LOCK)
    }

    fn hold_shared(&self) -> io::Result<()> {
        lock(self, 0)
    }

    fn try_hold(&self) -> Result<(), TryLockError> {
        try_lock(self, LOCKFILE_EXCLUSIVE_LOCK)
    }

    fn try_hold_shared(&self) -> Result<(), TryLockError> {
        try_lock(self, 0)
    }
}

/// A folder cannot be locked, so an empty file among the temporary ones stands for it.
pub(crate) fn open_folder_for_locking(folder: &Path) -> io::Result<File> {
    let name = blake3::hash(fs::canonicalize(folder)?.as_os_str().as_encoded_bytes()).to_hex();
    let locks = std::env::temp_dir().join("judge-locks");
    fs::create_dir_all(&locks)?;
    File::create(locks.join(&name[..32]))
}

impl FileFacts {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let mut options = File::options();
        Self::of_open(
            &options.access_mode(FILE_READ_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)?,
        )
    }

    pub(crate) fn of_open(file: &File) -> io::Result<Self> {
        /// Times are in ticks of 100 ns since 1601.
        const TICKS_UNTIL_1970: i64 = 116_444_736_000_000_000;
        let (mut facts, mut times) = (BY_HANDLE_FILE_INFORMATION::default(), FILE_BASIC_INFO::default());
        let (handle, size) = (file.as_raw_handle(), size_of_val(&times) as u32);
        // SAFETY: the handle is open, and the pointers are to live locals of the kinds and the size that are asked for.
        unsafe {
            check(GetFileInformationByHandle(handle, &mut facts))?;
            check(GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut times).cast(), size))?;
        }
        let joined = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        // FAT keeps no time of change.
        let ticks = (times.ChangeTime.max(times.LastWriteTime) - TICKS_UNTIL_1970).max(0).cast_unsigned();
        Ok(Self {
            number: joined(facts.nFileIndexHigh, facts.nFileIndexLow),
            length: joined(facts.nFileSizeHigh, facts.nFileSizeLow),
            hard_links: facts.nNumberOfLinks.into(),
            changed: SystemTime::UNIX_EPOCH + Duration::from_nanos(ticks) * 100,
        })
    }
}

/// A new folder gets the permissions of the one that it is in.
pub(crate) fn folder_builder(_: u32) -> DirBuilder {
    DirBuilder::new()
}

pub(crate) fn set_mode(options: &mut fs::OpenOptions, _: u32) -> &mut fs::OpenOptions {
    options
}

pub(crate) fn reopen_to_owner(_: &Path) -> io::Result<()> {
    Ok(())
}

/// The flag lets a folder be opened, and then refused as what it is.
pub(crate) fn open_without_blocking(path: &Path) -> io::Result<File> {
    File::options().read(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
}

/// The standard library's question is not one for a pipe, which may pass for a file.
pub(crate) fn is_regular(file: &File) -> bool {
    // SAFETY: the handle is open.
    let is_on_disk = unsafe { GetFileType(file.as_raw_handle()) } == FILE_TYPE_DISK;
    is_on_disk && file.metadata().is_ok_and(|file| file.is_file())
}

/// `seek_read` alone would move the position.
pub(crate) fn read_at(mut file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    let position = file.stream_position()?;
    let read = file.seek_read(buffer, offset);
    file.seek(SeekFrom::Start(position)).and(read)
}

/// A virus scanner or an indexer holds a new file for a moment, and so does the system one that has just run.
pub(crate) fn patiently<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in (0..10).map(|tries| Duration::from_millis(1 << tries)) {
        match change() {
            Err(error) if is_among(&error, &[ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION]) => {
                std::thread::sleep(pause)
            }
            result => return result,
        }
    }
    change()
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| {
        // By itself, a folder would replace a file, and on some disks not an empty folder.
        match to.symlink_metadata() {
            Ok(there) if from.is_dir() && there.is_dir() => fs::remove_dir(to)?,
            Ok(_) if from.is_dir() => return Err(io::ErrorKind::NotADirectory.into()),
            _ => {}
        }
        fs::rename(from, to)
    })
}

pub(crate) fn swap(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A link needs a privilege, so it is a copy, without hidden files and what cargo has built.
pub(crate) fn link(target: &Path, name: &Path) -> io::Result<()> {
    let target = name.parent().unwrap_or(name).join(target);
    let is_wanted = |entry: &walkdir::DirEntry| {
        !entry.file_name().as_encoded_bytes().starts_with(b".") && !entry.path().join("CACHEDIR.TAG").exists()
    };
    for entry in walkdir::WalkDir::new(&target).into_iter().filter_entry(is_wanted) {
        let entry = entry?;
        let below = entry.path().strip_prefix(&target).unwrap_or(entry.path());
        let copy: PathBuf = name.iter().chain(below).collect();
        if entry.path().is_dir() { fs::create_dir(copy) } else { fs::copy(entry.path(), copy).map(drop) }?;
    }
    Ok(())
}

pub(crate) fn name_fault(name: &str) -> Option<&'static str> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let numbered = stem.strip_suffix(|digit: char| digit.is_ascii_digit() || "¹²³".contains(digit));
    if matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || matches!(numbered, Some("com" | "lpt"))
    {
        Some("Windows keeps that name for a device")
    } else if name.contains(['<', '>', ':', '"', '|', '?', '*']) {
        Some("Windows allows none of < > : \" | ? * in a name")
    } else {
        name.ends_with(['.', ' ']).then_some("Windows drops a dot or a space at the end of a name")
    }
}

pub(crate) fn os_string(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// No process can be replaced here.
pub(crate) fn become_program(_: &mut std::process::Command) -> io::Error {
    io::ErrorKind::Unsupported.into()
}
