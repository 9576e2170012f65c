//! What a program may read when it runs, and what its compiler may.
//!
//! An imported program is a stranger's, and cannot be told from the user's own. What it names in its source, or by
//! a link, is therefore given to it only if that is a source too, in the same workspace or repository.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::reach::{INSTALLED, Reach};
use super::toolchain_files::allow_toolchains;
use crate::base::{
    Error, LinkBounds, PROBLEM_TOML, RealPath, Result, first_line, is_header, is_hidden, open_regular,
};
use crate::model::language::imports;
use crate::model::{Case, Problem, ProgramFiles, ProgramRole, Project};
use crate::process::{Access, find_on_path, holds_home, reaches_credentials};
use crate::source::ReadRule;

/// The extensions of files that are part of a program, besides those of the languages.
const INCLUDED: [&str; 12] =
    ["h", "hh", "hpp", "hxx", "h++", "inc", "ipp", "tpp", "tcc", "gch", "class", "jar"];
/// A folder with one of these holds a package together with what it shares with others.
const REPOSITORY_MARKS: [&str; 3] = [".git", "contest.yaml", "Cargo.lock"];
/// Where, in the home folder, compilers and what stands in front of them keep their own files.
const OF_COMPILERS: [&str; 12] = [
    ".rustup",
    ".ccache",
    ".cache/ccache",
    ".config/ccache",
    ".cache/go-build",
    ".config/go",
    ".cache/zig",
    ".cache/nim",
    ".tool-versions",
    ".config/mise",
    ".cache/mise",
    ".local/share/mise",
];

/// What every program of `problem` may read.
fn common_access(project: &Project, folder: &Path) -> Access {
    let own = [project.root.clone(), folder.to_owned(), std::env::temp_dir()];
    let mut access = Access::without(own.into_iter().chain(std::env::home_dir()));
    access.read(&project.readable);
    let lists = ["LD_LIBRARY_PATH", "JAVA_HOME"].into_iter().filter_map(std::env::var_os);
    let mut inherited: Vec<PathBuf> =
        lists.flat_map(|list| Vec::from_iter(std::env::split_paths(&list))).collect();
    inherited.retain(|folder| folder.is_absolute() && !access.would_expose(folder));
    access.read(inherited);
    access
}

/// Adds what the user's own `command` names, and the toolchains of the programs in it.
fn allow_command(access: &mut Access, command: &[String], root: &Path) {
    let Reach { mut folders, files, .. } = Reach::of_arguments(command, root);
    folders.retain(|folder| !access.would_expose(folder));
    access.read(folders.into_iter().chain(files).filter(|path| !reaches_credentials(path)));
    let words = command.iter().flat_map(|word| word.split([' ', '=']));
    let names = words.filter(|word| !word.is_empty() && !word.starts_with('-') && !word.contains('{'));
    let find =
        |name: &str| find_on_path(if name.contains('/') { root.join(name) } else { name.into() }.as_os_str());
    allow_toolchains(access, names.filter_map(find));
}

/// A header with no extension, as AtCoder's library has.
fn is_bare_header(file: &Path) -> bool {
    let starts_so =
        |line: String| ["#include", "#ifndef", "#pragma"].iter().any(|word| line.starts_with(word));
    file.extension().is_none() && open_regular(file).and_then(|file| first_line(&file)).is_ok_and(starts_so)
}

/// The files that a program may ask for by name.
#[derive(Debug)]
struct SharedSources {
    project: Arc<Project>,
    /// None holds the home folder. A program that lies right there has the files beside it in its place.
    folders: Vec<PathBuf>,
    /// Those of its problem, within which a contest keeps its headers.
    bounds: Option<LinkBounds>,
}

impl SharedSources {
    /// For the program whose main file is `main`, of the problem in `folder`.
    fn around(main: &Path, folder: &Path, project: &Arc<Project>) -> Self {
        let is_marked = |folder: &&Path| REPOSITORY_MARKS.iter().any(|mark| folder.join(mark).exists());
        let repository =
            main.ancestors().skip(1).take_while(|folder| !holds_home(folder)).filter(is_marked).last();
        let package = project.manifest.as_deref().and_then(Path::parent);
        let own = [Some(folder), main.parent(), repository, package].into_iter().flatten();
        let given = project.source_folders.iter().chain(&project.include_folders).map(PathBuf::as_path);
        let real = own.chain(given).filter_map(|folder| folder.real_path().ok());
        let mut folders: Vec<PathBuf> = real.filter(|folder| !holds_home(folder)).collect();
        if let Some(home) = main.parent().and_then(|own| own.real_path().ok()).filter(|own| holds_home(own)) {
            let beside = WalkDir::new(home).max_depth(1).into_iter().flatten();
            let is_plain = |entry: &DirEntry| entry.file_type().is_file() && !is_hidden(entry.file_name());
            folders.extend(beside.filter(is_plain).map(DirEntry::into_path));
        }
        folders.sort();
        folders.dedup_by(|later, earlier| later.starts_with(earlier));
        let bounds = LinkBounds::of(folder).ok().filter(|_| !holds_home(folder));
        Self { project: Arc::clone(project), folders, bounds }
    }

    fn is_source(&self, file: &Path) -> bool {
        self.project.languages.of_file(file).is_some()
            || file
                .extension()
                .is_some_and(|own| INCLUDED.iter().any(|known| own.eq_ignore_ascii_case(known)))
            || is_bare_header(file)
    }

    /// `real` is a path without links.
    fn holds(&self, real: &Path) -> bool {
        let is_near = self.folders.iter().any(|own| real.starts_with(own))
            || is_header(real) && self.bounds.as_ref().is_some_and(|bounds| bounds.hold(real));
        is_near && self.is_source(real)
    }

    fn among(&self, files: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
        files.into_iter().filter_map(|file| file.real_path().ok()).filter(|real| self.holds(real)).collect()
    }

    fn all(&self) -> impl Iterator<Item = PathBuf> {
        let is_visible = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
        let walk = move |folder| WalkDir::new(folder).into_iter().filter_entry(is_visible).flatten();
        let files = self.folders.iter().flat_map(walk).filter(|entry| entry.file_type().is_file());
        files.map(DirEntry::into_path).filter(|file| self.is_source(file))
    }

    /// Those of a program's own `files` that are what they seem, and no link to something else.
    fn own(&self, files: &[PathBuf], entry: &Path) -> Vec<PathBuf> {
        let Ok(entry) = entry.real_path() else { return Vec::new() };
        // The reader of a package has seen to it that the entry itself leads nowhere else.
        let is_own = |file: &PathBuf| file.starts_with(&entry) && (*file != entry || self.is_source(file));
        let real = files.iter().filter_map(|file| file.real_path().ok());
        real.filter(|file| is_own(file) || self.holds(file)).collect()
    }
}

/// What the program of `files`, which are at `entry`, may read when it is run by starting `started`.
pub(super) fn program_access(
    problem: &Problem,
    role: ProgramRole,
    entry: &Path,
    files: &ProgramFiles<'_>,
    started: &Path,
) -> Access {
    let (project, language) = (&problem.project, files.language);
    let mut access = common_access(project, &problem.folder);
    if role == ProgramRole::Helper && !holds_home(&problem.folder) {
        access.read([&problem.folder]);
    }
    if language.run.first().is_some_and(|word| !word.contains('{')) {
        allow_toolchains(&mut access, [started.to_owned()]);
    }
    // A compiled program may load its compiler's libraries.
    allow_command(&mut access, &language.compile, &project.root);
    allow_command(&mut access, &language.run, &project.root);
    if language.run.iter().any(|word| word.contains("{main}")) {
        let (shared, folder) =
            (SharedSources::around(&files.main, &problem.folder, project), files.main.parent());
        let named = Reach::of(files, &Vec::from_iter(folder.map(Path::to_owned)), &project.root).files;
        access.read(shared.own(&files.all, entry).into_iter().chain(shared.among(named)));
        access.list(folder);
    }
    access
}

/// What a contest's own `program` may read, whose command names `files`. Those outside its workspace or repository
/// need `readable`.
pub(crate) fn tool_access(problem: &Problem, program: &Path, files: &[PathBuf]) -> Access {
    let mut access = common_access(&problem.project, &problem.folder);
    allow_toolchains(&mut access, [program.to_owned()]);
    let shared = SharedSources::around(&problem.folder.join(PROBLEM_TOML), &problem.folder, &problem.project);
    let scripts = shared.among(files.iter().cloned());
    let is_near =
        |real: &PathBuf| shared.folders.iter().any(|own| real.starts_with(own)) && !reaches_credentials(real);
    let beside = program.parent().filter(|folder| !access.would_expose(folder));
    let named = files.iter().map(PathBuf::as_path).chain(beside);
    access.read(named.filter_map(|file| file.real_path().ok()).filter(is_near));
    access.read(shared.among(imports(&scripts, &[])));
    access.list(scripts.iter().filter_map(|script| script.parent()));
    access
}

/// What the compiler of one program may read. It is worked out only if the compiler has to run.
#[derive(Debug)]
pub(super) struct CompilerConfinement {
    project: Arc<Project>,
    problem_folder: PathBuf,
    cases: Option<Arc<[Case]>>,
    /// Where answers lie that are no case's own file.
    other_answers: Vec<PathBuf>,
    entry: PathBuf,
    /// The compile command, or rustc's flags.
    command: Vec<String>,
    cache: PathBuf,
}

impl CompilerConfinement {
    pub(super) fn of(problem: &Problem, entry: &Path, files: &ProgramFiles<'_>, cache: &Path) -> Self {
        let document = problem.cases.in_place.as_ref().and_then(|place| place.document.clone());
        Self {
            project: Arc::clone(&problem.project),
            problem_folder: problem.folder.clone(),
            cases: problem.cases.found.clone().ok(),
            other_answers: [problem.other_answers()].into_iter().chain(document).collect(),
            entry: entry.to_owned(),
            command: match files.language.is_rust() {
                true => {
                    problem.profile.flags.iter().cloned().chain(["cc", "rustc"].map(String::from)).collect()
                }
                false => files.language.compile.clone(),
            },
            cache: cache.to_owned(),
        }
    }

    /// What stays closed within the folders that it may read.
    fn closed(&self) -> Access {
        let answers = self.cases.iter().flat_map(|cases| cases.iter()).filter_map(|case| case.answer.clone());
        // Of `1.ans` and `1.out`, only one is the case's.
        let answers = answers.flat_map(|own| [own.with_extension("out"), own.with_extension("ans"), own]);
        // Naming `.git` leaves out all the hidden files beside it.
        let others = self.other_answers.iter().cloned().chain([self.project.root.join(".git")]);
        Access::without(answers.chain(others))
    }

    /// The program's folder, the folders of headers, and the shared sources that it is seen to name or that
    /// are among those `wanted`. With none, it is every source of the workspace, which takes longer to find.
    pub(super) fn access(&self, compiler: Option<&Path>, wanted: Option<&[PathBuf]>) -> Access {
        let project = &self.project;
        let mut access = common_access(project, &self.problem_folder);
        allow_toolchains(&mut access, compiler.map(Path::to_owned));
        allow_command(&mut access, &self.command, &project.root);
        let in_home =
            std::env::home_dir().into_iter().flat_map(|home| OF_COMPILERS.map(|path| home.join(path)));
        access.read(in_home.chain(std::env::var_os("RUSTUP_HOME").map(PathBuf::from)));
        let closed = self.closed();
        // The answers that a package has no files for are made there.
        access.read(closed.public_parts(&self.cache));
        let Some(files) = ProgramFiles::find(&self.entry, &project.languages) else { return access };

        let own_folder =
            if self.entry.is_dir() { &self.entry } else { files.main.parent().unwrap_or(&self.entry) };
        let mut folders = vec![own_folder.to_owned()];
        folders.extend(project.include_folders.iter().cloned());
        let shared = SharedSources::around(&files.main, &self.problem_folder, project);
        if !files.language.is_rust() {
            access.read(shared.among(Reach::of(&files, &folders, &project.root).files));
            folders.extend(Reach::of_variables(&project.root).folders);
        }
        let open = folders.iter().filter(|folder| !holds_home(folder));
        access.read(open.flat_map(|folder| closed.public_parts(folder)));
        access.read(shared.own(&files.all, &self.entry));
        access.read(wanted.map_or_else(|| shared.all().collect(), |files| shared.among(files.to_vec())));
        access
    }
}

/// What goes into a bundle is held to the same, or a source could have a file embedded that its compiler is refused.
#[derive(Debug)]
pub(super) struct BundleRule {
    access: Access,
    shared: SharedSources,
}

impl BundleRule {
    pub(super) fn of(problem: &Problem, entry: &Path, files: &ProgramFiles<'_>, cache: &Path) -> Self {
        let mut access = CompilerConfinement::of(problem, entry, files, cache).access(None, Some(&[]));
        // Not all that a compiler reads of the system: in this process, `/proc` has the user's variables.
        access.read(INSTALLED);
        Self { access, shared: SharedSources::around(&files.main, &problem.folder, &problem.project) }
    }
}

impl ReadRule for BundleRule {
    fn check(&self, path: &Path) -> Result<()> {
        let Ok(real) = path.real_path() else { return Ok(()) };
        if self.access.holds(&real) || self.shared.holds(&real) {
            return Ok(());
        }
        Err(Error::at(
            path,
            "a program may not read it, so it is not bundled",
            "name it under `readable` in judge.toml",
        ))
    }
}
