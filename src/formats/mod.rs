//! One reader for each layout on disk, each giving the same [`Problem`]. Nothing here runs anything,
//! or writes into a user's folder: cases that lie inside another tool's file are copied to scratch files.

mod archive_names;
mod bound;
mod cargo_package;
mod case_files;
mod case_names;
mod expect_comment;
mod folder;
mod given;
pub(crate) mod in_place;
pub(crate) mod json;
pub(crate) mod kattis;
mod library_checker;
mod misplaced;
pub(crate) mod native;
mod origin;
mod package;
mod polygon;
mod side_words;
mod solutions;
mod survey;
pub(crate) mod tasks;
mod yaml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{LinkBounds, Result, Size, settings};
use crate::model::{CASE_RECORDS, Case, CaseRecordFile, CaseRecords, NO_INPUT, Problem};
pub(crate) use case_files::{ARCHIVE_LITTER, ATTACHMENTS, CASE_FOLDERS, CaseFiles, holds_cases};
pub(crate) use case_names::{answer_path, copies_of, pending_answer};
pub(crate) use folder::Folder;
pub(crate) use misplaced::{is_for_one_problem, misplaced_note};
pub(crate) use origin::Origin;
pub(crate) use package::{PackageFormat, is_package, package_around};
pub(crate) use solutions::{INCLUDED, attempt_at};
pub(crate) use survey::{FoundSource, Survey};

/// The problem at `origin`. `defaults` are the settings of its workspace.
pub(crate) fn read(origin: Origin, defaults: &native::WorkspaceSettings) -> Result<Problem> {
    let mut problem = read_layout(origin, defaults)?;
    problem.cases.records = Arc::new(case_records(&problem)?);
    Ok(problem)
}

/// The file of records in `folder`, if it has one.
pub(crate) fn case_record_file(folder: &Path) -> Result<Option<CaseRecordFile>> {
    let path = folder.join(CASE_RECORDS);
    path.exists().then(|| settings::read_up_to(&path, Size::mib(64))).transpose()
}

/// The records of a problem's cases, as they are now.
pub(crate) fn case_records(problem: &Problem) -> Result<CaseRecords> {
    let (file, cases) = (case_record_file(&problem.folder)?.unwrap_or_default(), &problem.cases);
    let all = cases.found.as_deref().unwrap_or_default().iter();
    Ok(CaseRecords::new(
        file,
        all.map(|case| (&*case.name, &*case.input, cases.kept_in(&case.input) != case.input)),
    ))
}

fn read_layout(mut origin: Origin, defaults: &native::WorkspaceSettings) -> Result<Problem> {
    let folder = origin.survey.listing(&origin.folder)?;
    let mut problem = if let Some(format) = PackageFormat::of(folder.path()) {
        let bounds = LinkBounds::of(folder.path())?;
        bounds.check_entries()?;
        let mut problem = match format {
            PackageFormat::Kattis => kattis::read(origin, &folder),
            PackageFormat::Polygon => polygon::read(origin, &folder),
            PackageFormat::LibraryChecker => library_checker::read(origin, &folder),
        }?;
        native::name_our_helpers(&mut problem, &folder);
        let files = problem.cases.found.iter().flat_map(|cases| cases.iter()).flat_map(Case::files);
        bounds.check_all(files.filter(|file| file.starts_with(folder.path()) && file.exists()))?;
        Ok(problem)
    } else if let Some(task) = tasks::task_in(&folder)? {
        LinkBounds::of(folder.path())?.check_entries()?;
        tasks::read(task, origin, &folder, defaults)
    } else if let Some(source) = in_place::source_of(&origin, &folder) {
        in_place::read(origin, &source, &folder, defaults)
    } else {
        in_place::use_own_package(&mut origin, &folder)?;
        native::read(origin, &folder, defaults)
    }?;
    // The user's own statement comes before a package's. A source that lies among others has a folder of its own.
    let own = folder
        .all("statement.md")
        .chain(folder.all("statement.tex"))
        .find(|path| path.exists() && problem.folder == folder.path());
    problem.about.statement = own.or(problem.about.statement);
    Ok(problem)
}

/// The cases that a problem has now, for adding to them. Files that cannot be used are left out.
pub(crate) fn cases_now(problem: &Problem) -> Result<Vec<Case>> {
    match &problem.cases.in_place {
        Some(place) => in_place::cases_now(problem, place),
        None => Ok(CaseFiles::scan(&Folder::read(&problem.folder)?, &problem.cases.root).found),
    }
}

/// Where the answer to one of a problem's cases belongs.
pub(crate) fn answer_place(problem: &Problem, case: &Case) -> PathBuf {
    if let Some(path) = problem.cases.in_place.as_ref().and_then(|place| place.answer_path(&case.input)) {
        path
    } else if case.input == Path::new(NO_INPUT) {
        let folder = Folder::read_if_there(&problem.folder).map(|folder| CaseFiles::folder_for_new(&folder));
        folder.unwrap_or_default().join(format!("{}.out", case.name))
    } else if case.input.starts_with(problem.folder.join("data")) {
        case.input.with_extension("ans")
    } else {
        answer_path(&case.input)
    }
}
