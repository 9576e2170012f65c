//! Adds cases to a problem.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::atomic::{DRAFT_PREFIX, check_name, draft_file, prepare_folder, publish, taken};
use crate::base::{Data, Error, IoContext, Result, clean_copy, open_clean, open_regular, sweep};
use crate::compare::{Comparison, compare};
use crate::formats::{CaseFiles, Folder, answer_path, pending_answer};
use crate::model::{Case, Group, Problem};

pub(crate) struct NewCase<'a> {
    /// Without one, the case gets the next free number after `prefix`.
    pub(crate) name: Option<&'a str>,
    pub(crate) prefix: &'a str,
    pub(crate) input: &'a dyn Data,
    pub(crate) answer: Option<&'a dyn Data>,
}

pub(crate) enum Saved {
    Added(Case),
    /// The input was there without an answer, and now has one.
    Answered(Case),
    /// The same case was there already.
    Known(Case),
}

/// Holds a problem's cases still against other runs of `judge` while cases are added.
pub(crate) struct CaseWriter {
    _lock: File,
    /// Where new cases go.
    pub(crate) folder: PathBuf,
    groups: Arc<Group>,
    by_input: HashMap<blake3::Hash, Case>,
    /// In lower case, since many file systems make no difference.
    names: HashSet<String>,
    /// For each prefix in lower case, the highest N among the names `PREFIX-N`.
    highest: HashMap<String, u32>,
    /// The folders that have been made and swept.
    prepared: HashSet<PathBuf>,
}

fn fingerprint(data: &dyn Data) -> io::Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    clean_copy(data, &mut hasher)?;
    Ok(hasher.finalize())
}

/// A case's name without the extension that people tend to type with it.
fn bare_name(name: &str) -> &str {
    name.strip_suffix(".in").unwrap_or(name)
}

impl CaseWriter {
    /// Refuses a bad name before the user has typed anything.
    pub(crate) fn check_name(name: &str) -> Result<()> {
        bare_name(name).split('/').try_for_each(|part| check_name(part, name, "case"))?;
        if CaseFiles::keeps_name(bare_name(name)) {
            return Ok(());
        }
        Err(Error::new(
            format!("`{name}` cannot name a case: its folders would not be read as groups"),
            "use fewer folders, and none called in, input, out, output or __MACOSX",
        ))
    }

    /// Refuses a name that is bad, or that a whole case has already.
    pub(crate) fn check_free(problem: &Problem, name: &str) -> Result<()> {
        Self::check_name(name)?;
        let cases = CaseFiles::scan(&Folder::read(&problem.folder)?, &problem.cases.root).found;
        let holder = cases
            .iter()
            .find(|case| case.answer.is_some() && case.name.eq_ignore_ascii_case(bare_name(name)));
        holder.map_or(Ok(()), |case| Err(taken(&case.input)))
    }

    pub(crate) fn open(problem: &Problem) -> Result<Self> {
        Self::in_folder(&problem.folder, Arc::clone(&problem.cases.root))
    }

    /// For a problem folder that need not be complete yet.
    pub(crate) fn in_folder(path: &Path, groups: Arc<Group>) -> Result<Self> {
        let lock = File::open(path).on("read", path)?;
        // Without locks, two runs at once still overwrite nothing: one of them reports the clash.
        let _ = lock.lock();
        let listing = Folder::read(path)?;
        let mut writer = Self {
            _lock: lock,
            folder: CaseFiles::folder_for_new(&listing),
            groups: Arc::clone(&groups),
            by_input: HashMap::new(),
            names: HashSet::new(),
            highest: HashMap::new(),
            prepared: HashSet::new(),
        };
        for mut case in CaseFiles::scan(&listing, &groups).found {
            // A run that was killed may have left an answer one step short of its name.
            if case.answer == Some(pending_answer(&case.input)) {
                case.answer = Some(name_answer(&case.input)?);
            }
            writer.note_name(&case.name);
            if let Ok(hash) = open_regular(&case.input).and_then(|file| fingerprint(&file))
                && writer.by_input.get(&hash).is_none_or(|known| known.answer.is_none())
            {
                writer.by_input.insert(hash, case);
            }
        }
        sweep(&writer.folder, DRAFT_PREFIX);
        Ok(writer)
    }

    /// Whether the problem has a case with this input.
    pub(crate) fn knows(&self, input: &dyn Data) -> Result<bool> {
        Ok(self.case_with(input)?.is_some())
    }

    pub(crate) fn case_with(&self, input: &dyn Data) -> Result<Option<&Case>> {
        Ok(self.by_input.get(&fingerprint(input).doing("read the input")?))
    }

    fn note_name(&mut self, name: &str) {
        let name = name.to_lowercase();
        if let Some((prefix, number)) = name.rsplit_once('-')
            && let Ok(number) = number.parse()
        {
            let highest = self.highest.entry(prefix.to_owned()).or_default();
            *highest = (*highest).max(number);
        }
        self.names.insert(name);
    }

    pub(crate) fn add(&mut self, new: &NewCase<'_>) -> Result<Saved> {
        let hash = fingerprint(new.input).doing("read the input")?;
        let name = new.name.map(bare_name);
        let known = self.by_input.get(&hash).cloned();
        let completes = |case: &Case| case.answer.is_none() && new.answer.is_some();
        if let Some(name) = name {
            Self::check_name(name)?;
            if self.is_taken(name) && !known.as_ref().is_some_and(|case| case.name == name && completes(case))
            {
                return Err(taken(&self.input_path(name)));
            }
        }
        let saved = match (known, new.answer) {
            (Some(case), Some(answer)) if completes(&case) => {
                let path = answer_path(&case.input);
                publish(self.draft(&path, answer)?, &path)?;
                Saved::Answered(Case { answer: Some(path), ..case })
            }
            (Some(case), answer) => {
                if let (Some(old), Some(answer)) = (&case.answer, answer) {
                    self.check_agreement(&case, old, answer)?;
                }
                Saved::Known(case)
            }
            (None, _) => {
                Saved::Added(self.write(name.map_or_else(|| self.free_name(new.prefix), str::to_owned), new)?)
            }
        };
        let (Saved::Added(case) | Saved::Answered(case) | Saved::Known(case)) = &saved;
        self.note_name(&case.name);
        self.by_input.insert(hash, case.clone());
        Ok(saved)
    }

    /// Fails unless `new` says the same as `old`, the answer of `case`.
    pub(crate) fn check_agreement(&self, case: &Case, old: &Path, new: &dyn Data) -> Result<()> {
        let compared = || {
            let mut clean = tempfile::tempfile()?;
            clean_copy(new, &mut clean)?;
            compare(&clean, &open_clean(open_regular(old)?, &std::env::temp_dir())?, case.terms.rules)
        };
        match compared().on("read", old)? {
            Comparison::Match { .. } => Ok(()),
            Comparison::Differ(difference) => Err(Error::at(
                old,
                format!(
                    "the input is a duplicate of case {}, which has another answer ({})",
                    case.name, difference.message
                ),
                "edit this file if it is wrong",
            )),
        }
    }

    fn input_path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.in"))
    }

    pub(crate) fn is_free(&self, name: &str) -> bool {
        !self.is_taken(bare_name(name))
    }

    fn is_taken(&self, name: &str) -> bool {
        let exists = |extension| self.input_path(name).with_extension(extension).symlink_metadata().is_ok();
        self.names.contains(&name.to_lowercase())
            || ["in", "out", "ans", "OUT", "ANS"].into_iter().any(exists)
    }

    fn free_name(&self, prefix: &str) -> String {
        let mut next = u64::from(self.highest.get(&prefix.to_lowercase()).copied().unwrap_or(0)) + 1;
        while self.is_taken(&format!("{prefix}-{next}")) {
            next += 1;
        }
        format!("{prefix}-{next}")
    }

    /// A clean copy of `data`, in the folder that `path` is to be in.
    fn draft(&mut self, path: &Path, data: &dyn Data) -> Result<tempfile::NamedTempFile> {
        let folder = path.parent().unwrap_or(&self.folder);
        if !self.prepared.contains(folder) {
            prepare_folder(folder)?;
            self.prepared.insert(folder.to_owned());
        }
        draft_file(folder, |file| clean_copy(data, file))
    }

    fn write(&mut self, name: String, new: &NewCase<'_>) -> Result<Case> {
        let input = self.input_path(&name);
        let input_draft = self.draft(&input, new.input)?;
        let pending = pending_answer(&input);
        // With no input beside it, one that is there belongs to a case that never appeared.
        let _ = fs::remove_file(&pending);
        if let Some(answer) = new.answer {
            publish(self.draft(&pending, answer)?, &pending)?;
        }
        publish(input_draft, &input).inspect_err(|_| drop(fs::remove_file(&pending)))?;
        let answer = new.answer.map(|_| name_answer(&input)).transpose()?;
        Ok(self.groups.case(name, input, answer))
    }
}

fn name_answer(input: &Path) -> Result<PathBuf> {
    let answer = answer_path(input);
    fs::rename(pending_answer(input), &answer).on("write", &answer)?;
    Ok(answer)
}
