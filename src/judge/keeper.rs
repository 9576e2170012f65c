//! Keeps whole copies of what a report cuts short, within a bound on their size.
//!
//! Each test run that has anything to keep gets a folder. One run may fill the budget, and so may all
//! earlier ones together, of which the oldest go first.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::evidence::Quote;
use super::result::CaseResult;
use crate::base::{Size, make_private, open_regular};

/// What a file counts as at least, which bounds their number too.
const SMALLEST_CHARGE: Size = Size::kib(256);
const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug)]
pub(crate) struct TextStore {
    pub(crate) folder: PathBuf,
    pub(crate) budget: Size,
}

/// Touches nothing until there is something to keep.
pub(crate) struct TextKeeper<'a> {
    texts: &'a TextStore,
    folder: OnceLock<Option<PathBuf>>,
    spent: AtomicU64,
}

fn charge(size: Size) -> u64 {
    size.max(SMALLEST_CHARGE).as_bytes()
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

impl TextStore {
    /// A file that holds `text` until newer ones need the room.
    pub(crate) fn store(&self, name: &str, text: &[u8]) -> Option<PathBuf> {
        let path = self.new_folder()?.join(name);
        fs::write(&path, text).ok().map(|()| path)
    }

    fn new_folder(&self) -> Option<PathBuf> {
        const PREFIX: &str = "run-";
        make_private(&self.folder).ok()?;
        let is_ours = |run: &fs::DirEntry| run.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes());
        let mut runs: Vec<_> = entries(&self.folder).filter(is_ours).collect();
        runs.sort_by_cached_key(|run| run.metadata().and_then(|run| run.modified()).ok());
        let mut total = 0;
        for run in runs.iter().rev().map(fs::DirEntry::path) {
            let sizes = entries(&run).filter_map(|file| Some(Size::bytes(file.metadata().ok()?.len())));
            total += charge(Size::bytes(sizes.map(charge).sum()));
            if total > self.budget.as_bytes() {
                let _ = fs::remove_dir_all(run);
            }
        }
        Some(tempfile::Builder::new().prefix(PREFIX).tempdir_in(&self.folder).ok()?.keep())
    }
}

impl<'a> TextKeeper<'a> {
    pub(crate) fn new(texts: &'a TextStore) -> Self {
        Self { texts, folder: OnceLock::new(), spent: AtomicU64::new(0) }
    }

    /// Gives each cut text of `result` a file, as far as there is room. Its judge must not have run anything since.
    pub(crate) fn keep(&self, result: &mut CaseResult) {
        let Some(evidence) = result.evidence.as_deref_mut() else { return };
        let texts = [
            (&mut evidence.stderr, "stderr"),
            (&mut evidence.stdout, "stdout"),
            (&mut evidence.dialogue, "dialogue"),
            (&mut evidence.output, "output"),
            (&mut evidence.input, "input"),
        ];
        let speech = result.finding.speech.as_deref_mut().map(|speech| (&mut speech.quote, "remarks"));
        for (quote, kind) in
            texts.into_iter().chain(speech).filter(|(quote, _)| quote.is_cut && quote.file.is_none())
        {
            quote.file = self.copy(quote, &result.name, kind);
        }
    }

    fn copy(&self, quote: &Quote, case: &str, kind: &str) -> Option<PathBuf> {
        let spend =
            |spent| Some(spent + charge(quote.size)).filter(|&sum| sum <= self.texts.budget.as_bytes());
        self.spent.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).ok()?;
        let folder = self.folder.get_or_init(|| self.texts.new_folder()).as_ref()?;
        let plain = |character: char| if character.is_alphanumeric() { character } else { '-' };
        let name: String = case.chars().take(LONGEST_NAME).map(plain).collect();
        let (prefix, suffix) = (format!("{name}-"), format!(".{kind}"));
        let mut copy = tempfile::Builder::new().prefix(&prefix).suffix(&suffix).tempfile_in(folder).ok()?;
        std::io::copy(&mut open_regular(&quote.source).ok()?, copy.as_file_mut()).ok()?;
        copy.into_temp_path().keep().ok()
    }
}
