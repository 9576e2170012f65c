//! Changes to the cases that a problem has. Whatever is new is in place before anything old goes.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::accepted_outputs::{SetAside, follow_name, renumber};
use super::new_case::{CaseWriter, NewCase, bare_name};
use super::removed_cases::{RemovalNote, RemovedCase};
use super::{cph, record_file};
use crate::base::{
    Cursor, Data, Error, IoContext, Result, draft_file, one_line, open_regular, prepare_folder, publish,
    publish_over, rename, shell_word, taken,
};
use crate::formats::{self, Folder, answer_place, copies_of, is_package, pending_answer, tasks};
use crate::model::{
    Case, CaseConvention, CaseOrigin, CaseRecord, CaseRecords, CaseSource, NO_INPUT, Problem, fingerprint,
};

/// Where a case that can be changed is kept.
enum CaseStore<'a> {
    Files,
    Cph(&'a Path),
}

/// The folder that holds all of a problem's own files.
fn home(problem: &Problem) -> &Path {
    let holds_source =
        |folder: &&Path| problem.cases.in_place.as_ref().is_none_or(|place| place.shared.starts_with(folder));
    problem.folder.ancestors().find(holds_source).unwrap_or(&problem.folder)
}

fn left_alone(problem: &Problem, case: &Case, reason: &str) -> Error {
    let skip = problem.command_with("cases", &format!(" --skip {}", shell_word(&case.name)));
    let cause = format!("{reason}, so {} is left alone", case.name);
    Error::at(
        problem.cases.kept_in(&case.input),
        cause,
        format!("change it by hand, or leave it out with `{skip}`"),
    )
}

fn store<'a>(problem: &'a Problem, case: &Case) -> Result<CaseStore<'a>> {
    let (kept_in, place) = (problem.cases.kept_in(&case.input), problem.cases.in_place.as_deref());
    let is_lent = place.is_some()
        && problem.project.library_checker.as_ref().is_some_and(|clone| kept_in.starts_with(clone));
    let reason = match place.map(|place| &place.convention) {
        Some(CaseConvention::Cph(document)) if kept_in == document => return Ok(CaseStore::Cph(document)),
        _ if kept_in != case.input => "it is another tool's file, which cannot be rewritten without loss",
        _ if case.input == Path::new(NO_INPUT) => "the problem reads no input",
        _ if !case.input.exists() => "the package generates it",
        _ if is_lent || !case.input.starts_with(home(problem)) => "it lies outside the problem's own folders",
        _ => return Ok(CaseStore::Files),
    };
    Err(left_alone(problem, case, reason))
}

/// Fails, with the reason, on a case whose texts cannot be changed.
pub(crate) fn check_editable(problem: &Problem, case: &Case) -> Result<()> {
    store(problem, case).map(drop)
}

/// As [`store`], for a case that is to leave its place.
fn store_to_leave<'a>(problem: &'a Problem, case: &Case) -> Result<CaseStore<'a>> {
    let is_setters = is_package(&problem.folder)
        || Folder::read(&problem.folder).is_ok_and(|folder| tasks::is_task(&folder));
    if is_setters && matches!(problem.cases.origin_of(case).source, CaseSource::Given | CaseSource::Sample) {
        return Err(left_alone(problem, case, "the package's other files may rest on it"));
    }
    store(problem, case)
}

fn text(file: &Path) -> Result<String> {
    fs::read_to_string(file).on("read", file)
}

fn is_same(old: &Path, new: &dyn Data) -> bool {
    let old = open_regular(old).and_then(|file| fingerprint(&file));
    old.is_ok_and(|old| fingerprint(new).is_ok_and(|new| new == old))
}

/// Removes half of a case, with the files that repeat it.
fn delete(file: &Path) -> Result<()> {
    copies_of(file)
        .iter()
        .map(PathBuf::as_path)
        .chain([file])
        .try_for_each(|file| fs::remove_file(file).on("remove", file))
}

/// The answer goes first, since an answer without an input would stop the whole problem.
fn delete_case(case: &Case) -> Result<()> {
    case.answer.iter().chain([&case.input]).try_for_each(|file| delete(file))
}

/// Copies a case's files byte for byte. They appear together, as [`pending_answer`] describes.
fn copy_case(input: [&Path; 2], answer: Option<[&Path; 2]>) -> Result<()> {
    let copy = |from: &Path, to: &Path| {
        let (folder, file) = (to.parent().unwrap_or(to), open_regular(from).on("read", from)?);
        prepare_folder(folder)?;
        publish(draft_file(folder, |mut draft| io::copy(&mut Cursor::new(&file), &mut draft).map(drop))?, to)
    };
    let Some([answer, place]) = answer else { return copy(input[0], input[1]) };
    let pending = pending_answer(input[1]);
    let _ = fs::remove_file(&pending);
    copy(answer, &pending)?;
    copy(input[0], input[1]).inspect_err(|_| drop(fs::remove_file(&pending)))?;
    place
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| rename(&pending, place))
        .on("write", place)
}

/// Holds a problem's cases still against other runs of `judge` while one is changed.
pub(crate) struct CaseEditor<'a> {
    problem: &'a Problem,
    writer: CaseWriter,
    records: CaseRecords,
}

impl<'a> CaseEditor<'a> {
    pub(crate) fn open(problem: &'a Problem) -> Result<Self> {
        let writer = CaseWriter::open(problem)?;
        Ok(Self { problem, writer, records: formats::case_records(problem)? })
    }

    fn record_of(&self, case: &Case) -> CaseRecord {
        self.records.of(&case.name, &case.input, case.answer.as_deref())
    }

    /// Saves the records without the one for the name `gone`, and with `new`.
    fn save_records(mut self, gone: Option<&str>, new: Option<CaseRecord>) -> Result<()> {
        gone.map(|name| self.records.by_name.remove(name));
        let displaced = new.and_then(|new| self.records.by_name.insert(new.name.clone(), new));
        // A case in a document has only moved down, and its record is found again by its input.
        let has_document = self.problem.cases.in_place.as_ref().is_some_and(|place| place.document.is_some());
        let displaced = displaced.filter(|_| has_document).map(|mut old| {
            old.name.push('~');
            old
        });
        record_file::write(&self.problem.folder, self.records.by_name.into_values().chain(displaced))
    }

    pub(crate) fn set_skipped(self, case: &Case, skipped: bool) -> Result<()> {
        let mut record = self.record_of(case);
        record.skipped = skipped;
        self.save_records(Some(&case.name), Some(record))
    }

    /// Gives `case` these texts, and says whether that changed it. `answerer` has the program that gave the answer.
    pub(crate) fn replace(
        mut self,
        case: &Case,
        input: &dyn Data,
        answer: Option<&dyn Data>,
        answerer: CaseOrigin,
    ) -> Result<bool> {
        let (store, before) = (store(self.problem, case)?, self.record_of(case));
        let keeps_input = is_same(&case.input, input);
        let keeps_answer = match (&case.answer, answer) {
            (Some(old), Some(new)) => is_same(old, new),
            (old, new) => old.is_none() && new.is_none(),
        };
        if let Some(twin) = self.writer.case_with(input)?.filter(|_| !keeps_input) {
            let cause = format!("case {} has that input already, so {} is as it was", twin.name, case.name);
            return Err(Error::new(cause, "edit or remove that one"));
        }
        // A program may take back its own answer, or overrule the solution's, and no other.
        let is_vouched_for = keeps_input
            && case.answer.is_some()
            && !before.origin.unconfirmed
            && before.origin.answered_by != answerer.answered_by;
        if let (Some(program), Some(new)) = (&answerer.answered_by, answer)
            && is_vouched_for
            && !keeps_answer
        {
            let printed = one_line(new).doing("read the program's output")?;
            let cause = format!(
                "{} has another answer than {program} prints, `{printed}`, so it is as it was",
                case.name
            );
            return Err(Error::new(cause, "if its answer is wrong, drop that first with --no-answer"));
        }
        let aside = SetAside::of(self.problem, &case.input, case.answer.as_deref());
        let (new_input, new_answer) = match store {
            CaseStore::Cph(document) => self.replace_in_cph(document, case, input, answer)?,
            CaseStore::Files => {
                let place = case.answer.clone().unwrap_or_else(|| answer_place(self.problem, case));
                let texts = [
                    (&case.input, Some(input).filter(|_| !keeps_input)),
                    (&place, answer.filter(|_| !keeps_answer)),
                ];
                // Both are written out before either takes its place.
                let mut drafts = Vec::new();
                for (path, text) in texts {
                    drafts.extend(
                        text.map(|text| self.writer.draft(path, text))
                            .transpose()?
                            .map(|draft| (path, draft)),
                    );
                }
                for (path, draft) in drafts {
                    copies_of(path).iter().try_for_each(|copy| fs::remove_file(copy).on("remove", copy))?;
                    publish_over(draft, path)?;
                }
                case.answer.as_deref().filter(|_| answer.is_none()).map(delete).transpose()?;
                (case.input.clone(), answer.map(|_| place))
            }
        };
        aside.take_from(self.problem, &case.name)?;
        SetAside::of(self.problem, &new_input, new_answer.as_deref()).give_to(self.problem, &case.name)?;
        let source = if keeps_input { before.origin.source } else { CaseSource::Added };
        let answered = if keeps_answer && (is_vouched_for || answerer.answered_by.is_none()) {
            before.origin
        } else {
            answerer
        };
        let mut record =
            CaseRecord::new(&case.name, &new_input, new_answer.as_deref(), CaseOrigin { source, ..answered });
        // A case of which nothing was known gets no record for having been edited.
        if record.origin.answered_by.is_none()
            && CaseSource::by_name(&case.name) == CaseSource::Given
            && !keeps_input
        {
            record.origin.source = CaseSource::Given;
        }
        record.skipped = before.skipped;
        self.save_records(Some(&case.name), Some(record)).map(|()| !(keeps_input && keeps_answer))
    }

    /// Gives files that hold the new texts.
    fn replace_in_cph(
        &self,
        document: &Path,
        case: &Case,
        input: &dyn Data,
        answer: Option<&dyn Data>,
    ) -> Result<(PathBuf, Option<PathBuf>)> {
        let unfit = || {
            Error::at(
                document,
                "cph holds no text that is blank, over 1 MiB or not UTF-8",
                "add it as a case of its own",
            )
        };
        let input = cph::text_of(input)?.ok_or_else(unfit)?;
        let answer = answer.map(|answer| cph::text_of(answer)?.ok_or_else(unfit)).transpose()?;
        cph::change(
            document,
            &case.name,
            &text(&case.input)?,
            Some([&input, answer.as_deref().unwrap_or_default()]),
        )?;
        let extracted = &self.problem.cases.in_place.as_ref().ok_or_else(unfit)?.extracted;
        Ok((extracted.file(&input)?, answer.map(|answer| extracted.file(&answer)).transpose()?))
    }

    pub(crate) fn remove(self, case: &Case) -> Result<RemovedCase> {
        let store = store_to_leave(self.problem, case)?;
        let files =
            [&case.input].into_iter().chain(&case.answer).filter(|_| matches!(store, CaseStore::Files));
        let files =
            files.filter_map(|file| file.strip_prefix(home(self.problem)).ok()).map(Path::to_owned).collect();
        let removed =
            RemovedCase::keep(self.problem, case, &RemovalNote { files, case: self.record_of(case) })?;
        let aside = SetAside::of(self.problem, &case.input, case.answer.as_deref());
        let gone = match store {
            CaseStore::Files => delete_case(case),
            CaseStore::Cph(document) => cph::change(document, &case.name, &text(&case.input)?, None),
        };
        // The copy stays if half of the case has gone.
        gone.inspect_err(|_| {
            drop(case.answer.as_ref().is_none_or(|answer| answer.exists()).then(|| removed.forget()))
        })?;
        aside.take_from(self.problem, &case.name)?;
        if matches!(store, CaseStore::Cph(_)) {
            renumber(self.problem, &case.name, true)?;
        }
        self.save_records(Some(&case.name), None).map(|()| removed)
    }

    /// Puts a case back where it was, or else under the next free name. Gives its name.
    pub(crate) fn restore(mut self, removed: &RemovedCase) -> Result<String> {
        let (mut record, files) = (removed.record().clone(), &removed.note.files);
        let is_inside = |path: &PathBuf| path.components().all(|part| matches!(part, Component::Normal(_)));
        let places: Vec<PathBuf> =
            files.iter().filter(|path| is_inside(path)).map(|path| home(self.problem).join(path)).collect();
        let is_free =
            self.writer.is_free(&record.name) && places.iter().all(|path| path.symlink_metadata().is_err());
        let convention = self.problem.cases.in_place.as_ref().map(|place| &place.convention);
        match (&places[..], &removed.answer, convention) {
            ([input], None, _) if is_free => copy_case([&removed.input, input], None)?,
            ([input, place], Some(answer), _) if is_free => {
                copy_case([&removed.input, input], Some([answer, place]))?
            }
            ([], answer, Some(CaseConvention::Cph(document))) if files.is_empty() => {
                let answer = answer.as_deref().map(text).transpose()?.unwrap_or_default();
                let number = record.name.parse().unwrap_or(usize::MAX);
                record.name = cph::insert(document, number, &text(&removed.input)?, &answer)?.to_string();
                renumber(self.problem, &record.name, false)?;
            }
            _ => {
                let open = |file: &PathBuf| open_regular(file).on("read", file);
                let (input, answer) = (open(&removed.input)?, removed.answer.as_ref().map(open).transpose()?);
                let answer = answer.as_ref().map(|file| file as &dyn Data);
                let stem =
                    record.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['-', '/']);
                let prefix = if CaseWriter::check_name(stem).is_ok() { stem } else { "custom" };
                let new =
                    NewCase { name: None, prefix, input: &input, answer, origin: CaseOrigin::default() };
                record.name = self.writer.add(&new)?.case().name.clone();
            }
        }
        let name = record.name.clone();
        SetAside::of(self.problem, &removed.input, removed.answer.as_deref()).give_to(self.problem, &name)?;
        self.save_records(None, Some(record)).and_then(|()| removed.forget()).map(|()| name)
    }

    /// Gives the case as it is called then.
    pub(crate) fn rename(self, case: &Case, name: &str) -> Result<Case> {
        CaseWriter::check_name(name)?;
        let name = bare_name(name);
        let convention = self.problem.cases.in_place.as_ref().map(|place| &place.convention);
        let numbered = match (store_to_leave(self.problem, case)?, convention) {
            (CaseStore::Cph(document), _) => {
                return Err(Error::at(
                    document,
                    "cph only numbers its cases, so none can be renamed",
                    "leave it as it is",
                ));
            }
            (_, Some(CaseConvention::Numbered(naming))) => naming.name_in(&case.input).map(|_| naming),
            _ => None,
        };
        // It stays among the files that it lies with, and keeps their endings.
        let beside = |file: &Path| {
            let (stem, ending) = (file.with_extension(""), file.extension()?);
            let folder =
                stem.ends_with(&case.name).then(|| stem.ancestors().nth(case.name.split('/').count()))??;
            ["in", "out", "ans"]
                .contains(&ending.to_str()?)
                .then(|| folder.join(format!("{name}.{}", ending.display())))
        };
        let (input, answer) = match numbered {
            Some(_) if name.parse::<u32>().is_err() => {
                return Err(Error::at(
                    &case.input,
                    "its tool only numbers its cases",
                    "give it a free number",
                ));
            }
            Some(naming) => (naming.input(name), naming.answer(name)),
            None => match (beside(&case.input), case.answer.as_deref().map(beside)) {
                (Some(input), Some(Some(answer))) if input.parent() == answer.parent() => (input, answer),
                (Some(input), None) => (input.clone(), self.writer.answer_path(&input)),
                _ => (self.writer.input_path(name), self.writer.answer_path(&self.writer.input_path(name))),
            },
        };
        if !self.writer.is_free(name) || answer.symlink_metadata().is_ok() {
            return Err(taken(&input));
        }
        let mut record = self.record_of(case);
        name.clone_into(&mut record.name);
        copy_case([&case.input, &input], case.answer.as_deref().map(|old| [old, &*answer]))?;
        delete_case(case)?;
        follow_name(self.problem, &case.name, name)?;
        let renamed =
            self.problem.cases.root.case(name.to_owned(), input, case.answer.as_ref().map(|_| answer));
        self.save_records(Some(&case.name), Some(record)).map(|()| renamed)
    }
}
