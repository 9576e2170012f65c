//! A problem and its cases, read and checked before anything is written.

use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};

use super::address::ReadCode;
use super::archive::unpack;
use super::contents::Contents;
use super::imported::{Imported, ImportedCase};
use super::task;
use crate::base::{Cancel, Error, IoContext, RealPath, Result, Scratch, open_regular};
use crate::formats::is_package;
use crate::formats::kattis::domjudge;
use crate::formats::tasks::{is_task, task_in};
use crate::formats::{self, CaseFiles, Folder, Origin, PackageFormat};
use crate::model::{GeneratedFolder, Problem};

const LONGEST_TITLE: usize = 300;
const LONGEST_URL: usize = 4096;

pub(crate) struct IncomingProblem {
    /// Its archive has been unpacked into its cases.
    pub(super) problem: Imported,
    /// The folder of the package that it is, if it is one.
    pub(crate) package: Option<PathBuf>,
    /// The problem that the last import from the same path went to, if that is remembered.
    pub(crate) last_folder: Option<PathBuf>,
    pub(super) read_code: ReadCode,
    /// Holds the files of the cases that came from an archive.
    unpacked: Vec<Scratch>,
    /// Holds those that a package's generators made.
    made: Option<GeneratedFolder>,
}

impl IncomingProblem {
    fn new(problem: Imported) -> Self {
        Self {
            problem,
            package: None,
            last_folder: None,
            read_code: |_| None,
            unpacked: Vec::new(),
            made: None,
        }
    }

    pub(crate) fn from_site(mut problem: Imported, read_code: ReadCode, cancel: &Cancel) -> Result<Self> {
        problem.title = problem.title.trim().chars().take(LONGEST_TITLE).collect();
        problem.url = problem.url.filter(|url| !url.trim().is_empty() && url.len() <= LONGEST_URL);
        let Some(archive) = problem.archive.take().filter(|_| !problem.interactive) else {
            return Ok(Self { read_code, ..Self::new(problem) });
        };
        let (scratch, only) = (scratch()?, archive.folder.as_deref().map(Path::new));
        let folder = scratch.path();
        // The user cannot mend a site's archive, so a stray answer is only named.
        let contents =
            || Contents::of(folder, CaseFiles::scan_anywhere(folder).without_orphans(), &archive.prefix);
        unpack(Cursor::new(&archive.zip), only, scratch.path(), cancel)
            .and_then(|note| {
                problem.left_out.extend(note);
                contents()
            })
            .map_err(|error| about("the site's archive of cases", error, &scratch))?
            .add_to(&mut problem);
        Ok(Self { read_code, unpacked: vec![scratch], ..Self::new(problem) })
    }

    /// What a folder or a zip file holds.
    pub(crate) fn from_path(path: &Path, cancel: &Cancel) -> Result<Self> {
        Scratch::sweep_shared();
        if path.is_dir() {
            let folder = path.real_path().on("read", path)?;
            return Self::from_folder(&folder, name(folder.file_name()), cancel);
        }
        let (scratch, note) = unpacked(path, cancel)?;
        let mut incoming = Self::from_folder(scratch.path(), name(path.file_stem()), cancel)
            .map_err(|error| about(&name(path.file_name()), error, &scratch))?;
        incoming.problem.left_out.extend(note);
        incoming.unpacked.push(scratch);
        Ok(incoming)
    }

    /// Folders and unpacked archives both come through here, so this is where a format is told by its files.
    fn from_folder(folder: &Path, title: String, cancel: &Cancel) -> Result<Self> {
        let listing = Folder::read(folder)?;
        if is_package(folder) {
            return Self::from_package(folder, title);
        } else if let Some(task) = task_in(&listing)? {
            let archive = task.archive.as_ref().map(|zip| unpacked(zip, cancel)).transpose()?;
            let (archive, note) = archive.unzip();
            let mut problem = task::imported(task, &listing, archive.as_ref().map(Scratch::path), title)?;
            problem.title = problem.title.chars().take(LONGEST_TITLE).collect();
            problem.left_out.extend(note.flatten());
            return Ok(Self { unpacked: archive.into_iter().collect(), ..Self::new(problem) });
        }
        let has_format =
            |path: &PathBuf| is_package(path) || Folder::read(path).is_ok_and(|own| is_task(&own));
        let packages: Vec<PathBuf> = listing.entries().filter(has_format).collect();
        if let [only] = &packages[..] {
            return Self::from_folder(only, name(only.file_name()), cancel);
        } else if !packages.is_empty() {
            let cause = format!("{title} holds {} packages", packages.len());
            return Err(Error::new(cause, "import each one's folder"));
        }
        let contents = Contents::of(folder, CaseFiles::scan_anywhere(folder), "")?;
        if contents.cases.is_empty() {
            return Err(Error::new(
                format!("there are no cases in {title}"),
                "cases are NAME.in with NAME.out or NAME.ans, or lie in input/ and output/",
            ));
        }
        // DOMjudge's older archives hold bare cases beside their settings.
        let (requires, left_out) = domjudge::server_programs(folder)?.into_iter().unzip();
        let time_limit = domjudge::time_limit(folder)?;
        let mut problem = Imported { title, time_limit, requires, left_out, ..Imported::default() };
        contents.add_to(&mut problem);
        Ok(Self::new(problem))
    }

    /// Takes the cases of the `package` that it is, once their files are all there.
    pub(crate) fn take_cases_of(&mut self, package: &Problem) -> Result<()> {
        self.problem.cases = package.cases()?.iter().cloned().map(ImportedCase::on_disk).collect();
        self.made.clone_from(&package.cases.made);
        Ok(())
    }

    fn from_package(folder: &Path, name: String) -> Result<Self> {
        let package = formats::read(Origin::alone(folder), &Default::default())?;
        if package.cases()?.is_empty() {
            let remedy = match PackageFormat::of(folder) {
                Some(PackageFormat::Kattis) => "a package has them in data/secret/",
                _ => "use a package that lists its tests",
            };
            return Err(Error::new(format!("there are no cases in {name}"), remedy));
        }
        let title = package.about.title.as_ref().unwrap_or(&name).chars().take(LONGEST_TITLE).collect();
        let mut problem =
            Imported { title, slug: Some(name), url: package.about.url.clone(), ..Imported::default() };
        if package.derivation.is_some() {
            problem.assume("time_limit", "the package has none, so its submissions were timed here");
        }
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

/// A folder with what the zip file at `path` holds, and a note on its names.
fn unpacked(path: &Path, cancel: &Cancel) -> Result<(Scratch, Option<String>)> {
    let (zip, scratch) = (open_regular(path).on("read", path)?, scratch()?);
    let note = unpack(BufReader::new(zip), None, scratch.path(), cancel)
        .map_err(|error| about(&name(path.file_name()), error, &scratch))?;
    Ok((scratch, note))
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
        let zip = zip.finish().unwrap().into_inner().into();
        let archive = Some(Archive { zip, folder: Some("A".into()), prefix: "sample-".into() });
        let problem = Imported { archive, ..Imported::default() };
        let cases = IncomingProblem::from_site(problem, |_| None, &Cancel::default()).unwrap().problem.cases;
        let [case] = &cases[..] else { panic!("{} cases", cases.len()) };
        assert_eq!((case.name.as_deref(), case.answer.is_some()), (Some("sample-1"), true));
    }
}
