//! Adds cases to a problem.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{cph, record_file};
use crate::base::{
    DRAFT_PREFIX, Data, Error, IoContext, Result, check_name, clean_copy, draft_file, lock_folder,
    open_clean, open_regular, prepare_folder, publish, rename, sweep, taken,
};
use crate::compare::{Comparison, compare};
use crate::formats::{self, CaseFiles, Folder, answer_path, pending_answer};
use crate::model::{
    Case, CaseConvention, CaseOrigin, CaseRecord, CaseRecords, Group, InPlace, Problem, fingerprint,
};

pub(crate) struct NewCase<'a> {
    /// Without one, the case gets the next free number after `prefix`.
    pub(crate) name: Option<&'a str>,
    pub(crate) prefix: &'a str,
    pub(crate) input: &'a dyn Data,
    pub(crate) answer: Option<&'a dyn Data>,
    pub(crate) origin: CaseOrigin,
}

pub(crate) enum Saved {
    Added(Case),
    /// The input was there without an answer, and now has one.
    Answered(Case),
    /// The same case was there already.
    Known(Case),
}

impl Saved {
    pub(crate) fn case(&self) -> &Case {
        let (Self::Added(case) | Self::Answered(case) | Self::Known(case)) = self;
        case
    }
}

/// Holds a problem's cases still against other runs of `judge` while cases are added.
pub(crate) struct CaseWriter {
    _lock: File,
    /// Where new cases go.
    pub(crate) folder: PathBuf,
    /// The problem's folder, and the records that were in it.
    records: (PathBuf, Arc<CaseRecords>),
    groups: Arc<Group>,
    in_place: Option<Arc<InPlace>>,
    /// Each case is here by its input alone, and by that with its group.
    by_input: HashMap<(blake3::Hash, Option<String>), Case>,
    /// In lower case, since many file systems make no difference.
    names: HashSet<String>,
    /// For each prefix in lower case, the highest N among the names `PREFIX-N`.
    highest: HashMap<String, u32>,
    /// The folders that have been made and swept.
    prepared: HashSet<PathBuf>,
}

/// A case's name without the extension that people tend to type with it.
pub(super) fn bare_name(name: &str) -> &str {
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
        let cases = formats::cases_now(problem)?;
        let holder = cases
            .iter()
            .find(|case| case.answer.is_some() && case.name.eq_ignore_ascii_case(bare_name(name)));
        holder.map_or(Ok(()), |case| Err(taken(problem.cases.kept_in(&case.input))))
    }

    pub(crate) fn open(problem: &Problem) -> Result<Self> {
        let groups = Arc::clone(&problem.cases.root);
        let mut writer = match &problem.cases.in_place {
            None => Self::in_folder(&problem.folder, groups)?,
            Some(place) => {
                let mut writer = Self::locking(&place.shared, place.case_folder.clone(), groups)?;
                writer.in_place = Some(Arc::clone(place));
                writer.knowing(formats::cases_now(problem)?)?
            }
        };
        writer.records = (problem.folder.clone(), Arc::clone(&problem.cases.records));
        Ok(writer)
    }

    /// For a problem folder that need not be complete yet.
    pub(crate) fn in_folder(path: &Path, groups: Arc<Group>) -> Result<Self> {
        let writer = Self::locking(path, CaseFiles::folder_for_new(&Folder::read(path)?), groups)?;
        let cases = CaseFiles::scan(&Folder::read(path)?, &writer.groups).found;
        writer.knowing(cases)
    }

    /// One that holds the lock on `path`, and knows no cases yet.
    fn locking(path: &Path, folder: PathBuf, groups: Arc<Group>) -> Result<Self> {
        // Without locks, two runs at once still overwrite nothing: one of them reports the clash.
        let lock = lock_folder(path).on("read", path)?;
        Ok(Self {
            _lock: lock,
            folder,
            records: (path.to_owned(), Arc::default()),
            groups,
            in_place: None,
            by_input: HashMap::new(),
            names: HashSet::new(),
            highest: HashMap::new(),
            prepared: HashSet::new(),
        })
    }

    fn knowing(mut self, cases: Vec<Case>) -> Result<Self> {
        for mut case in cases {
            // A run that was killed may have left an answer one step short of its name.
            if case.answer == Some(pending_answer(&case.input)) {
                case.answer = Some(self.name_answer(&case.input)?);
            }
            self.note_name(&case.name);
            if let Ok(hash) = open_regular(&case.input).and_then(|file| fingerprint(&file)) {
                self.note_input(hash, &case);
            }
        }
        sweep(&self.folder, DRAFT_PREFIX);
        Ok(self)
    }

    /// Of the problem's cases, in lower case.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// Whether the problem has a case with this input.
    pub(crate) fn knows(&self, input: &dyn Data) -> Result<bool> {
        Ok(self.case_with(input)?.is_some())
    }

    pub(crate) fn case_with(&self, input: &dyn Data) -> Result<Option<&Case>> {
        self.case_in(input, None)
    }

    /// A case with this input, right in `group` if one is given.
    pub(crate) fn case_in(&self, input: &dyn Data, group: Option<&str>) -> Result<Option<&Case>> {
        Ok(self.by_input.get(&(fingerprint(input).doing("read the input")?, group.map(str::to_owned))))
    }

    fn note_input(&mut self, hash: blake3::Hash, case: &Case) {
        for group in [None, case.name.rsplit_once('/').map(|(group, _)| group.to_owned())] {
            let known = self.by_input.entry((hash, group)).or_insert_with(|| case.clone());
            if known.answer.is_none() {
                known.clone_from(case);
            }
        }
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

    /// A case that is named into a group is a duplicate only of another in that group, since each group has its own score.
    pub(crate) fn add(&mut self, new: &NewCase<'_>) -> Result<Saved> {
        let hash = fingerprint(new.input).doing("read the input")?;
        let name = new.name.map(bare_name);
        let group = name.unwrap_or(new.prefix).rsplit_once('/').map(|(group, _)| group.to_owned());
        let known = self.by_input.get(&(hash, group)).cloned();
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
                Saved::Answered(Case { answer: Some(self.write_answer(&case, answer)?), ..case })
            }
            (Some(case), answer) => {
                if let (Some(old), Some(answer)) = (&case.answer, answer) {
                    self.check_agreement(&case, old, answer)?;
                }
                Saved::Known(case)
            }
            (None, _) => Saved::Added(match name {
                Some(name) => self.write(name.to_owned(), self.input_path(name), new)?,
                None => self.write_unnamed(new)?,
            }),
        };
        let (Saved::Added(case) | Saved::Answered(case) | Saved::Known(case)) = &saved;
        self.note_name(&case.name);
        self.note_input(hash, case);
        if !matches!(saved, Saved::Known(_)) {
            self.record(case, new.origin.clone())?;
        }
        Ok(saved)
    }

    /// Remembers where a case that has just been added or answered came from.
    pub(crate) fn record(&self, case: &Case, origin: CaseOrigin) -> Result<()> {
        let (folder, known) = &self.records;
        let is_known = known.by_name.contains_key(&case.name);
        if origin == CaseOrigin::default() && !is_known {
            return Ok(());
        }
        let mut record = CaseRecord::new(&case.name, &case.input, case.answer.as_deref(), origin);
        // A case that only gets its answer is otherwise what it was.
        if known.by_name.get(&case.name).is_some_and(CaseRecord::lacks_answer) {
            let before = known.of(&case.name, &case.input, None);
            (record.origin.source, record.skipped) = (before.origin.source, before.skipped);
        }
        if is_known || record.says_more_than_name() { record_file::append(folder, record) } else { Ok(()) }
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
                self.in_place.as_ref().map_or(old, |place| place.shown(old)),
                format!(
                    "the input is a duplicate of case {}, which has another answer ({})",
                    case.name, difference.message
                ),
                "edit this file if it is wrong",
            )),
        }
    }

    pub(super) fn input_path(&self, name: &str) -> PathBuf {
        match self.in_place.as_ref().map(|place| &place.convention) {
            Some(CaseConvention::Named(naming)) if !name.contains('/') => naming.input(name),
            _ => self.folder.join(format!("{name}.in")),
        }
    }

    pub(super) fn answer_path(&self, input: &Path) -> PathBuf {
        self.in_place
            .as_ref()
            .and_then(|place| place.answer_path(input))
            .unwrap_or_else(|| answer_path(input))
    }

    pub(crate) fn is_free(&self, name: &str) -> bool {
        !self.is_taken(bare_name(name))
    }

    fn is_taken(&self, name: &str) -> bool {
        let exists = |extension| self.input_path(name).with_extension(extension).symlink_metadata().is_ok();
        self.names.contains(&name.to_lowercase())
            || self.answer_path(&self.input_path(name)).symlink_metadata().is_ok()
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
    pub(super) fn draft(&mut self, path: &Path, data: &dyn Data) -> Result<tempfile::NamedTempFile> {
        let folder = path.parent().unwrap_or(&self.folder);
        if !self.prepared.contains(folder) {
            prepare_folder(folder)?;
            self.prepared.insert(folder.to_owned());
        }
        draft_file(folder, |file| clean_copy(data, file))
    }

    /// Writes a case as the layout's own tool would, or else under the next free name.
    fn write_unnamed(&mut self, new: &NewCase<'_>) -> Result<Case> {
        let place = self.in_place.clone();
        match place.as_deref() {
            Some(InPlace { convention: CaseConvention::Numbered(naming), .. }) => {
                let highest = self.names.iter().filter_map(|name| name.parse::<u32>().ok()).max();
                let mut numbers =
                    (highest.map_or(1, |number| u64::from(number) + 1)..).map(|number| number.to_string());
                let is_free = |name: &String| {
                    [naming.input(name), naming.answer(name)]
                        .iter()
                        .all(|path| path.symlink_metadata().is_err())
                };
                let name = numbers.find(is_free).expect("the numbers do not run out");
                let input = naming.input(&name);
                return self.write(name, input, new);
            }
            Some(InPlace { convention: CaseConvention::Cph(document), extracted, .. }) => {
                let answer = new.answer.map(cph::text_of).transpose()?;
                if let (Some(input), None | Some(Some(_))) = (cph::text_of(new.input)?, &answer) {
                    let answer = answer.flatten();
                    let number =
                        cph::insert(document, usize::MAX, &input, answer.as_deref().unwrap_or_default())?;
                    let answer = answer.map(|text| extracted.file(&text)).transpose()?;
                    return Ok(self.groups.case(number.to_string(), extracted.file(&input)?, answer));
                }
            }
            _ => {}
        }
        let name = self.free_name(new.prefix);
        let input = self.input_path(&name);
        self.write(name, input, new)
    }

    /// Gives `case` the answer that it lacks.
    pub(crate) fn write_answer(&mut self, case: &Case, answer: &dyn Data) -> Result<PathBuf> {
        let path = self.answer_path(&case.input);
        let Some(place) = self.in_place.clone().filter(|place| place.extracted.holds(&case.input)) else {
            return publish(self.draft(&path, answer)?, &path).map(|()| path);
        };
        let (CaseConvention::Cph(document), Some(text)) = (&place.convention, cph::text_of(answer)?) else {
            let cause = format!("case {} has this input and no answer", case.name);
            return Err(Error::at(&path, cause, "write the answer into this file"));
        };
        cph::answer(document, &fs::read_to_string(&case.input).on("read", &case.input)?, &text)?;
        place.extracted.file(&text)
    }

    fn write(&mut self, name: String, input: PathBuf, new: &NewCase<'_>) -> Result<Case> {
        let input_draft = self.draft(&input, new.input)?;
        let pending = pending_answer(&input);
        // With no input beside it, one that is there belongs to a case that never appeared.
        let _ = fs::remove_file(&pending);
        if let Some(answer) = new.answer {
            publish(self.draft(&pending, answer)?, &pending)?;
        }
        publish(input_draft, &input).inspect_err(|_| drop(fs::remove_file(&pending)))?;
        let answer = new.answer.map(|_| self.name_answer(&input)).transpose()?;
        Ok(self.groups.case(name, input, answer))
    }

    fn name_answer(&self, input: &Path) -> Result<PathBuf> {
        let answer = self.answer_path(input);
        let folder = answer.parent().unwrap_or(&answer);
        fs::create_dir_all(folder)
            .and_then(|()| rename(&pending_answer(input), &answer))
            .on("write", &answer)?;
        Ok(answer)
    }
}
