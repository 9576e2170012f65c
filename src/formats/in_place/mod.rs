//! A source that is judged where it lies, with the cases and settings that other tools keep for it.
//!
//! Each tool has a small reader, which adds to one [`Findings`]. The native reader does the rest, in the
//! source's own folder `testcases/NAME/`, or in the folder that the source has to itself.

mod address;
mod atcoder_tools;
mod compete;
mod compete_suite;
mod competitest;
mod competitive_helper;
mod cph;
mod findings;
mod numbered;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case_files::{CASE_FOLDERS, CaseFiles};
use super::folder::Folder;
pub(crate) use super::folder::MANIFEST;
use super::library_checker;
use super::native::{self, WorkspaceSettings};
use super::origin::Origin;
use super::survey::{FoundSource, Survey};
use crate::base::{PROBLEM_TOML, Result, Size, natural_order, read_text};
use crate::compare::Rules;
use crate::model::{Case, Group, InPlace, Problem, Project, Role, Terms};
use findings::{AMPLE_MEMORY, Findings, FoundCase};

/// It holds a folder for each source beside it, or in its package.
pub(crate) const OWN_FOLDERS: &str = "testcases";

/// Whether a file beside a solution serves that solution, and so is no problem of its own.
pub(crate) fn is_companion(path: &Path) -> bool {
    Role::of(path).is_some() || path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("brute"))
}

/// The folders in which the sources in or below `folder` tend to have their cases. They need not exist.
pub(crate) fn usual_places(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let package = folder.ancestors().take(4).find(|above| above.join(MANIFEST).is_file());
    [folder].into_iter().chain(package).flat_map(|home| [home.join(OWN_FOLDERS), home.join(".cph")])
}

/// One source, and the folders that its files may be in.
struct SourceReader<'a> {
    source: FoundSource,
    shared: &'a Folder,
    survey: &'a Survey,
    project: &'a Project,
}

impl SourceReader<'_> {
    /// Whether no other solution lies beside it or in its package.
    fn is_alone(&self) -> bool {
        let is_other = |path: &Path| path != self.source.path && !is_companion(path);
        match (self.source.program(), self.survey.listing(self.source.folder())) {
            (Some((package, _)), _) => !package.programs().any(is_other),
            (None, Ok(folder)) => {
                let solutions =
                    || folder.each_source(&self.project.languages).filter(|path| !is_companion(path));
                let first = self.survey.first_solutions.get(folder.path(), || solutions().take(2).collect());
                !first.iter().any(|path| is_other(path))
            }
            (None, Err(_)) => false,
        }
    }

    /// Whether the shared folder is this one problem's, as opposed to a place where many lie side by side.
    fn has_folder_to_itself(&self) -> bool {
        let has = |name: &&str| self.shared.all(name).next().is_some();
        let is_marked = self.source.is_main() || CASE_FOLDERS.iter().chain(&[PROBLEM_TOML]).any(has);
        has(&"solution.rs") || is_marked && self.is_alone()
    }

    /// The cases in the shared `tests/`, without those that are named for one source.
    fn shared_cases(&self) -> Arc<CaseFiles> {
        self.survey.shared_cases.get(self.shared.path(), || {
            let mut files = CaseFiles::scan(self.shared, &Group::default());
            files.keep(|path| !numbered::has_owner(path, self.shared, &self.project.languages));
            Arc::new(files)
        })
    }

    /// Everything that other tools have left, and the source's own folder.
    fn findings(&self) -> Result<(Findings, PathBuf)> {
        let Self { source, survey, .. } = self;
        let mut findings = Findings::default();
        let mut own = source.home.join(OWN_FOLDERS).join(&source.name);
        if let Some(package) = source.package.clone()? {
            findings.watched.push(package.folder.join(MANIFEST));
        }
        if let Some((package, program)) = source.program()
            && let Some(entry) = &program.compete
        {
            let suite = compete::suite_path(package, &program.target, entry)?;
            findings.given.url.clone_from(&entry.url);
            findings.given.likely_memory = Some(AMPLE_MEMORY);
            if suite.symlink_metadata().is_ok() {
                compete_suite::read(&suite, &survey.extracted, &mut findings)?;
            }
            own = suite.with_extension("");
            findings.watched.push(suite);
        }
        let beside = survey.listing(source.folder())?;
        cph::read(source, survey, &mut findings)?;
        let settings = competitest::read(source, survey, &mut findings)?;
        numbered::read(source, survey, settings, self.is_alone(), &mut findings)?;
        atcoder_tools::read(&beside, &mut findings)?;
        // A source that cannot be read is reported by the compiler.
        let text = read_text(&source.path, Size::mib(4)).unwrap_or_default();
        address::from_comments(source, &text, &mut findings.given)?;
        address::from_contest_folder(source, &mut findings.given);
        if let Some(clone) = &self.project.library_checker {
            address::follow_into_clone(clone, &mut findings)?;
        }

        let files = findings.cases.iter().flat_map(|case| case.answer.iter().chain([&case.input]));
        let known: HashSet<PathBuf> = files.cloned().collect();
        let named = numbered::named_for(source, &beside, &self.project.languages);
        findings.files.strays.extend(named.into_iter().filter(|path| !known.contains(path)));
        let in_own = own.is_dir().then(|| CaseFiles::scan_anywhere(&own));
        for mut files in [CaseFiles::clone(&self.shared_cases())].into_iter().chain(in_own) {
            files.keep(|path| !known.contains(path));
            findings.files.absorb(files).into_iter().for_each(|case| findings.add(case.into()));
        }
        competitive_helper::read(source, &text, &survey.extracted, &mut findings)?;
        findings.watched.push(own.clone());
        Ok((findings, own))
    }
}

/// The cases on the terms of their groups in `root`, in natural order.
fn on_terms(found: Vec<FoundCase>, root: &Group) -> Vec<Case> {
    let on_terms = |found: FoundCase| {
        let mut case = root.case(found.name, found.input, found.answer);
        if let Some(own) = found.matching {
            let usual = case.terms.rules;
            let rules = Rules { mode: own.mode.unwrap_or(usual.mode), tolerance: own.tolerance, ..usual };
            case.terms = Arc::new(Terms { rules, ..Terms::clone(&case.terms) });
        }
        case
    };
    let mut cases: Vec<Case> = found.into_iter().map(on_terms).collect();
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    cases
}

/// The source that is to be judged where it lies. A workspace's own problems have none.
pub(super) fn source_of(origin: &Origin, folder: &Folder) -> Option<PathBuf> {
    let languages = &origin.project.languages;
    let named = origin.source.clone();
    if origin.attempts_folder.is_some() {
        return named.filter(|path| origin.survey.source(path).is_competing());
    }
    named.or_else(|| folder.solution(languages).ok()?.or_else(|| folder.lone_source(languages)))
}

/// Gives the programs of `origin` the edition and the crates of the package that has this `manifest`.
fn use_package(origin: &mut Origin, manifest: PathBuf) {
    origin.project = Arc::new(Project { manifest: Some(manifest), ..Project::clone(&origin.project) });
}

/// Does that for a workspace's problem whose `folder` is a package, with the solution among its programs.
pub(super) fn use_own_package(origin: &mut Origin, folder: &Folder) -> Result<()> {
    let languages = &origin.project.languages;
    let usual = || folder.solution(languages).ok()?.or_else(|| folder.lone_source(languages));
    let named = origin.source.clone().filter(|path| path.starts_with(folder.path()));
    let solution = folder.all(MANIFEST).next().and_then(|_| named.or_else(usual));
    if let Some(package) = solution.map(|path| origin.survey.source(&path).package).transpose()?.flatten() {
        use_package(origin, package.folder.join(MANIFEST));
    }
    Ok(())
}

/// The problem that the source at `path` solves. `shared` is the folder of `origin`.
pub(super) fn read(
    mut origin: Origin,
    path: &Path,
    shared: &Arc<Folder>,
    defaults: &WorkspaceSettings,
) -> Result<Problem> {
    let (survey, project) = (Arc::clone(&origin.survey), Arc::clone(&origin.project));
    let reader = SourceReader { source: survey.source(path), shared, survey: &survey, project: &project };
    let (mut findings, own) = reader.findings()?;
    let package = reader.source.package.clone()?;
    if let Some(manifest) = findings.manifest.take().or_else(|| Some(package.as_ref()?.folder.join(MANIFEST)))
    {
        use_package(&mut origin, manifest);
    }
    let own_listing = Folder::read_if_there(&own)?;
    let is_whole =
        !reader.source.is_competing() && (origin.source.is_none() || reader.has_folder_to_itself());
    let (listing, case_folder) = if is_whole {
        (shared.over(Arc::new(own_listing)), CaseFiles::folder_for_new(shared))
    } else {
        origin.folder.clone_from(&own);
        origin.attempts_folder = Some(own.clone());
        (own_listing.over(Arc::clone(shared)), own)
    };

    let scan = |root: &Group| {
        findings.files.found = on_terms(findings.cases, root);
        findings.files
    };
    let mut problem = native::read_with(origin, &listing, &findings.given, scan, defaults)?;
    // With no site to go by, nothing speaks against submitting in the package's newer edition.
    if let Some(edition) = package.and_then(|package| package.edition).filter(|_| problem.site().is_none()) {
        problem.profile.edition = problem.profile.edition.max(edition);
    }
    if let Some(entry) = &findings.library_checker {
        library_checker::lend_checker(entry, &mut problem)?;
    }
    if let Some((_, lack)) = findings.needs_helper.filter(|(role, _)| problem.helper(*role).is_none()) {
        problem.cases.found = problem.cases.found.and(Err(lack));
    }
    problem.about.notes.extend(findings.notes);
    // Among a repository's sources, `checker.sh` is more often a script for stress testing.
    if let Err(unknown) = native::check_helpers(&problem, &listing) {
        problem.about.notes.push(unknown.relative_to(&problem.project.root).to_string());
    }
    // A source that was found by its problem's name is that problem's own solution.
    if let Ok(solution) = &mut problem.solutions.main {
        solution.is_main |= path.file_stem().is_some_and(|stem| *stem != *problem.id);
    }
    problem.cases.in_place = Some(Arc::new(InPlace {
        source: path.to_owned(),
        shared: shared.path().to_owned(),
        case_folder,
        convention: findings.convention,
        watched: findings.watched,
        extracted: Arc::clone(&survey.extracted),
        document: findings.document,
        site_main: findings.site_main,
    }));
    Ok(problem)
}

/// The cases that are there now, for adding to them. Files that cannot be used are left out.
pub(super) fn cases_now(problem: &Problem, place: &InPlace) -> Result<Vec<Case>> {
    let survey = &Survey::spilling_into(&place.extracted);
    let (source, shared) = (survey.source(&place.source), &*survey.listing(&place.shared)?);
    let (findings, _) = SourceReader { source, shared, survey, project: &problem.project }.findings()?;
    Ok(on_terms(findings.cases, &problem.cases.root))
}
