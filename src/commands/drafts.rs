//! Text that the user pastes, pipes or writes in an editor. It has no other copy, so it goes into
//! files at once, and those are kept when the command does not go through.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::context::Context;
use crate::base::{Error, IoContext, Result, Size, clean_copy, open_regular};
use crate::events::Event;

/// The most that is taken from a pipe, so that an endless one does not fill the disk.
const LARGEST_STREAM: Size = Size::mib(1024);
/// The cache folder must have room for this much to be given a draft.
const PROBE: Size = Size::kib(64);

/// What stands for stdin in place of a file's name.
pub(super) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file that is gone counts as empty.
pub(super) fn is_empty(path: &Path) -> bool {
    !path.metadata().is_ok_and(|file| file.len() > 0)
}

pub(super) struct Drafts<'a> {
    context: &'a Context<'a>,
    files: Vec<(&'static str, TempPath)>,
}

impl<'a> Drafts<'a> {
    /// Does `job`. If that fails, the drafts that hold something are kept, and told of.
    pub(super) fn during<T>(context: &'a Context<'a>, job: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut drafts = Self { context, files: Vec::new() };
        job(&mut drafts).inspect_err(|_| {
            for (what, path) in drafts.files {
                if !is_empty(&path)
                    && let Ok(file) = &path.keep()
                {
                    context.emit(Event::DraftKept { what, file });
                }
            }
        })
    }

    fn create(&mut self, what: &'static str) -> Result<(File, PathBuf)> {
        let (prefix, folder) = (format!("{what}-"), self.context.cache.join("drafts"));
        let mut builder = tempfile::Builder::new();
        builder.prefix(&prefix).suffix(".txt");
        let in_cache = || -> io::Result<_> {
            fs::create_dir_all(&folder)?;
            let mut draft = builder.tempfile_in(&folder)?;
            // A full disk still makes an empty file, and would fail only once the text is typed.
            io::copy(&mut io::repeat(0).take(PROBE.as_bytes()), &mut draft)?;
            draft.as_file().set_len(0).and(draft.rewind()).map(|()| draft)
        };
        let draft = in_cache().or_else(|_| builder.tempfile()).doing("make a temporary file");
        let (file, path) =
            draft.map_err(|error| error.with_remedy("set TMPDIR to a folder with room"))?.into_parts();
        let location = path.to_path_buf();
        self.files.push((what, path));
        Ok((file, location))
    }

    /// Refuses a case whose input and answer would both come through one pipe.
    pub(super) fn check_sources(&self, input: Option<&Path>, answer: Option<&Path>) -> Result<()> {
        if input.is_some_and(is_stdin) && answer.is_some_and(is_stdin) && !self.context.user.is_typing() {
            return Err(Error::new(
                "stdin cannot give both the input and the answer",
                "put one of them in a file",
            ));
        }
        Ok(())
    }

    /// What a pipe on stdin brings, if `path` asks for it. That has no other copy, so it is taken before anything
    /// can be refused.
    pub(super) fn piped(&mut self, what: &'static str, path: Option<&Path>) -> Result<Option<PathBuf>> {
        (path.is_some_and(is_stdin) && !self.context.user.is_typing())
            .then(|| self.stdin(what, ""))
            .transpose()
    }

    /// A regular file as it is, and a copy of anything else, such as stdin or a shell's `<(command)`.
    pub(super) fn file(&mut self, what: &'static str, path: &Path) -> Result<PathBuf> {
        if is_stdin(path) {
            return self.stdin(what, "");
        }
        let path = self.context.current.join(path);
        if path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir()) {
            self.copy(what, move || File::open(path))
        } else {
            Ok(path)
        }
    }

    pub(super) fn stdin(&mut self, what: &'static str, remark: &str) -> Result<PathBuf> {
        if !self.context.user.is_typing() {
            return self.copy(what, || Ok(io::stdin()));
        }
        let (file, path) = self.create(what)?;
        let prompt = format!("Paste or type the {what}, then press Ctrl-D{remark}:\n");
        self.context
            .user
            .type_into(file, &prompt, &self.context.cancel)
            .doing(&format!("read the {what}"))?;
        self.context.cancel.check().map(|()| path)
    }

    fn copy<R: Read>(
        &mut self,
        what: &'static str,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) -> Result<PathBuf> {
        let (mut file, path) = self.create(what)?;
        let copy =
            move || io::copy(&mut open()?.take(LARGEST_STREAM.as_bytes() + 1), &mut file).map(Size::bytes);
        match self.context.cancel.wait_for(copy)? {
            Ok(size) if size <= LARGEST_STREAM => Ok(path),
            Ok(_) => {
                self.files.pop();
                let remedy = "if it is meant to be, save it as a file and name that";
                Err(Error::new(format!("the {what} is larger than {LARGEST_STREAM}"), remedy))
            }
            Err(error) if error.kind() == io::ErrorKind::StorageFull => Err(Error::at(
                &path,
                format!("the disk is full, so only part of the {what} was taken"),
                "free some space",
            )),
            Err(error) => Err(error).doing(&format!("take the {what}")),
        }
    }

    /// The editor starts with the text of `old`, if there is one.
    pub(super) fn edit(&mut self, what: &'static str, old: Option<&Path>) -> Result<PathBuf> {
        let (draft, path) = self.create(what)?;
        old.map(|old| open_regular(old).and_then(|file| clean_copy(&file, draft)).on("read", old))
            .transpose()?;
        let edited = self.context.user.edit(&path);
        self.context.cancel.check().and(edited).map(|()| path)
    }
}
