//! The files of one program: a source file, or a folder of them.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Language, Languages};
use crate::base::{Size, is_hidden, read_text};

const DEEPEST: usize = 8;

pub(crate) struct ProgramFiles<'a> {
    pub(crate) language: &'a Language,
    /// Where it starts.
    pub(crate) main: PathBuf,
    /// The files in its language.
    pub(crate) sources: Vec<PathBuf>,
    /// Every file of a folder, headers and data too.
    pub(crate) all: Vec<PathBuf>,
}

impl Languages {
    /// The language of a source file, or of a folder that holds one program.
    pub(crate) fn of(&self, path: &Path) -> Option<&Language> {
        ProgramFiles::find(path, self).map(|program| program.language)
    }
}

/// Without hidden ones.
pub(crate) fn files_below(folder: &Path) -> Vec<PathBuf> {
    let visible = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
    let walk = WalkDir::new(folder).follow_links(true).max_depth(DEEPEST).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(visible).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect()
}

impl<'a> ProgramFiles<'a> {
    pub(crate) fn find(path: &Path, languages: &'a Languages) -> Option<Self> {
        let all = if path.is_dir() { files_below(path) } else { vec![path.to_owned()] };
        let sources_in = |language: &Language| -> Vec<PathBuf> {
            all.iter()
                .filter(|file| languages.of_file(file).is_some_and(|own| own.name == language.name))
                .cloned()
                .collect()
        };
        let language = languages.0.iter().rev().max_by_key(|language| sources_in(language).len())?;
        let sources = sources_in(language);
        let is_called =
            |file: &PathBuf, stem: &str| file.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem));
        let has_entry = |file: &PathBuf| {
            read_text(file, Size::mib(4))
                .is_ok_and(|text| text.contains(" main(") || text.contains("__main__"))
        };
        let rank = |file| (!is_called(file, "__main__"), !is_called(file, "main"), !has_entry(file));
        // Unlike `min_by_key`, this does not read a lone file.
        let main = sources.iter().min_by(|&a, &b| rank(a).cmp(&rank(b)))?.clone();
        Some(Self { language: languages.of_file(&main)?, main, sources, all })
    }
}
