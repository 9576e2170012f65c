//! A problem and its cases, read and checked before anything is written.

use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};

use super::address::ReadCode;
use super::archive::unpack;
use super::imported::{Imported, ImportedCase};
use crate::base::{Cancel, Error, IoContext, Result, Scratch, open_regular};
use crate::formats::kattis::is_package;
use crate::formats::{self, CaseFiles, Folder, Origin};
use crate::model::Case;

const LONGEST_TITLE: usize = 300;
const LONGEST_URL: usize = 4096;

pub(crate) struct Delivery {
    /// Its archive has been unpacked into its cases.
    pub(super) problem: Imported,
    /// The folder of the Kattis package that it is, if it is one.
    pub(crate) package: Option<PathBuf>,
    pub(super) read_code: ReadCode,
    /// Holds the files of the cases that came from an archive.
    _unpacked: Option<Scratch>,
}

impl Delivery {
    fn new(problem: Imported) -> Self {
        Self { problem, package: None, read_code: |_| None, _unpacked: None }
    }

    pub(crate) fn from_site(mut problem: Imported, read_code: ReadCode, cancel: &Cancel) -> Result<Self> {
        problem.title = problem.title.trim().chars().take(LONGEST_TITLE).collect();
        problem.url = problem.url.filter(|url| !url.trim().is_empty() && url.len() <= LONGEST_URL);
        let Some(archive) = problem.archive.take().filter(|_| !problem.interactive) else {
            return Ok(Self { read_code, ..Self::new(problem) });
        };
        let (scratch, only) = (scratch()?, archive.folder.as_deref().map(Path::new));
        let found = unpack(Cursor::new(&archive.zip), only, scratch.path(), cancel)
            .and_then(|()| cases_in(scratch.path(), &archive.prefix))
            .map_err(|error| about("the site's archive of cases", error, &scratch))?;
        problem.cases.extend(found);
        Ok(Self { read_code, _unpacked: Some(scratch), ..Self::new(problem) })
    }

    /// What a folder or a zip file holds.
    pub(crate) fn from_path(path: &Path, cancel: &Cancel) -> Result<Self> {
        if path.is_dir() {
            let folder = path.canonicalize().on("read", path)?;
            return Self::from_folder(&folder, name(folder.file_name()));
        }
        let (zip, scratch) = (open_regular(path).on("read", path)?, scratch()?);
        let delivery = unpack(BufReader::new(zip), None, scratch.path(), cancel)
            .and_then(|()| Self::from_folder(scratch.path(), name(path.file_stem())))
            .map_err(|error| about(&name(path.file_name()), error, &scratch))?;
        Ok(Self { _unpacked: Some(scratch), ..delivery })
    }

    /// Folders and unpacked archives both come through here, so this is where a format is told by its files.
    fn from_folder(folder: &Path, title: String) -> Result<Self> {
        if is_package(folder) {
            return Self::from_package(folder, title);
        }
        let packages: Vec<PathBuf> =
            Folder::read(folder)?.entries().filter(|path| is_package(path)).collect();
        if let [only] = &packages[..] {
            return Self::from_package(only, name(only.file_name()));
        } else if !packages.is_empty() {
            let cause = format!("{title} holds {} packages", packages.len());
            return Err(Error::new(cause, "import each one's folder"));
        }
        let cases = cases_in(folder, "")?;
        if cases.is_empty() {
            return Err(Error::new(
                format!("there are no cases in {title}"),
                "cases are NAME.in with NAME.out or NAME.ans, or lie in input/ and output/",
            ));
        }
        Ok(Self::new(Imported { title, cases, ..Imported::default() }))
    }

    fn from_package(folder: &Path, name: String) -> Result<Self> {
        let package = formats::read(Origin::alone(folder), &Default::default())?;
        let cases = package.cases()?;
        if cases.is_empty() {
            return Err(Error::new(
                format!("there are no cases in {name}"),
                "a package has them in data/secret/",
            ));
        }
        let cases = cases.iter().cloned().map(ImportedCase::on_disk).collect();
        let title = package.about.title.as_ref().unwrap_or(&name).chars().take(LONGEST_TITLE).collect();
        let problem = Imported { title, slug: Some(name), cases, ..Imported::default() };
        Ok(Self { package: Some(folder.to_owned()), ..Self::new(problem) })
    }
}

fn name(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().into_owned()
}

fn scratch() -> Result<Scratch> {
    Scratch::new().on("unpack in", &std::env::temp_dir())
}

/// `error` in terms of the archive that was unpacked in `scratch`.
fn about(archive: &str, error: Error, scratch: &Scratch) -> Error {
    if error.is_interrupted() {
        return error;
    }
    Error::new(format!("{archive}: {}", error.relative_to(scratch.path())), "")
}

/// The cases anywhere below `folder`, named without the folders that they all lie in.
fn cases_in(folder: &Path, prefix: &str) -> Result<Vec<ImportedCase>> {
    let cases = CaseFiles::scan_anywhere(folder).complete()?;
    let first = cases.first().map(|case| case.name.clone()).unwrap_or_default();
    let ends = first.match_indices('/').map(|(slash, _)| slash + 1);
    let shared = ends.take_while(|&end| cases.iter().all(|case| case.name.starts_with(&first[..end]))).last();
    let renamed =
        |case: Case| Case { name: format!("{prefix}{}", &case.name[shared.unwrap_or(0)..]), ..case };
    Ok(cases.into_iter().map(renamed).map(ImportedCase::on_disk).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::import::imported::Archive;

    #[test]
    fn a_contest_s_archive_gives_only_the_problem_s_own_cases() {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for name in ["A/1.in", "A/1.ans", "A/statement.pdf", "AB/2.in", "B/3.ans"] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        }
        let zip = zip.finish().unwrap().into_inner();
        let archive = Some(Archive { zip, folder: Some("A".into()), prefix: "sample-".into() });
        let problem = Imported { archive, ..Imported::default() };
        let cases = Delivery::from_site(problem, |_| None, &Cancel::default()).unwrap().problem.cases;
        let [case] = &cases[..] else { panic!("{} cases", cases.len()) };
        assert_eq!((case.name.as_deref(), case.answer.is_some()), (Some("sample-1"), true));
    }
}
