//! Text that the user pastes, pipes or writes in an editor. It has no other copy, so it goes into
//! files at once, and those are kept when the command does not go through.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context as _, bail};
use cpjudge::{Cancel, Screen, Settings};
use tempfile::TempPath;

use crate::{opening, paste};

/// The most that is taken from a pipe, so that an endless one does not fill the disk.
const LARGEST_STREAM: u64 = 1 << 30;
/// How many bytes the cache folder must have room for to be given a draft.
const PROBE: usize = 1 << 16;

pub(crate) struct Drafts {
    folder: PathBuf,
    cancel: Cancel,
    files: Vec<(&'static str, TempPath)>,
}

impl Drafts {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self { folder: settings.cache.join("drafts"), cancel: settings.cancel.clone(), files: Vec::new() }
    }

    fn create(&mut self, what: &'static str) -> anyhow::Result<(File, PathBuf)> {
        let prefix = format!("{what}-");
        let mut builder = tempfile::Builder::new();
        builder.prefix(&prefix).suffix(".txt");
        let draft = fs::create_dir_all(&self.folder)
            .and_then(|()| builder.tempfile_in(&self.folder))
            // A full disk still makes an empty file, and would fail only once the text is typed.
            .and_then(|draft| draft.as_file().write_all_at(&[0; PROBE], 0).map(|()| draft))
            .and_then(|draft| draft.as_file().set_len(0).map(|()| draft))
            .or_else(|_| builder.tempfile());
        let (file, path) =
            draft.context("cannot make a temporary file; set TMPDIR to a folder with room")?.into_parts();
        let location = path.to_path_buf();
        self.files.push((what, path));
        Ok((file, location))
    }

    /// A regular file as it is, and a copy of anything else, such as a shell's `<(command)`.
    pub(crate) fn file(&mut self, what: &'static str, path: &Path) -> anyhow::Result<PathBuf> {
        if path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir()) {
            let path = path.to_owned();
            self.copy(what, move || File::open(path))
        } else {
            Ok(path.to_owned())
        }
    }

    pub(crate) fn stdin(
        &mut self,
        what: &'static str,
        remark: &str,
        screen: &mut dyn Screen,
    ) -> anyhow::Result<PathBuf> {
        if !io::stdin().is_terminal() {
            return self.copy(what, || Ok(io::stdin()));
        }
        let (file, path) = self.create(what)?;
        let prompt = format!("Paste or type the {what}, then press Ctrl-D{remark}:\n");
        paste::read_into(file, &self.cancel, || screen.warn(&prompt))
            .with_context(|| format!("cannot read the {what}"))?;
        self.cancel.check()?;
        Ok(path)
    }

    /// Reads on another thread, since a read that blocks cannot notice Ctrl-C.
    fn copy<R: Read>(
        &mut self,
        what: &'static str,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) -> anyhow::Result<PathBuf> {
        let (mut file, path) = self.create(what)?;
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let copied = open().and_then(|source| io::copy(&mut source.take(LARGEST_STREAM + 1), &mut file));
            sender.send(copied.and_then(|size| file.flush().map(|()| size)))
        });
        loop {
            self.cancel.check()?;
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(Ok(..=LARGEST_STREAM)) => return Ok(path),
                Ok(Ok(_)) => {
                    self.files.pop();
                    bail!(
                        "the {what} is larger than 1 GiB; if it is meant to be, save it as a file and name that"
                    );
                }
                Ok(Err(error)) if error.kind() == io::ErrorKind::StorageFull => {
                    bail!(
                        "{}: the disk is full, so only part of the {what} was taken; free some space",
                        path.display()
                    )
                }
                Ok(Err(error)) => bail!("cannot take the {what}: {error}"),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => bail!("cannot take the {what}"),
            }
        }
    }

    pub(crate) fn edit(&mut self, what: &'static str) -> anyhow::Result<PathBuf> {
        let (_, path) = self.create(what)?;
        let edited = opening::edit(std::slice::from_ref(&path));
        self.cancel.check()?;
        edited.context("nothing was added")?;
        Ok(path)
    }

    /// Keeps the drafts that hold something, and says where they are.
    pub(crate) fn keep(self) -> String {
        let written =
            self.files.into_iter().filter(|(_, path)| path.metadata().is_ok_and(|file| file.len() > 0));
        written
            .filter_map(|(what, path)| {
                Some(format!("your {what} is kept in {}\n", path.keep().ok()?.display()))
            })
            .collect()
    }
}
