//! Builds a program in another language than Rust, by the commands in the table of languages.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cache::Cache;
use super::compiler::{Compiler, CompilerFamily, DEPENDENCIES};
use super::inputs::CompilerInputs;
use super::memo::Memo;
use super::outcome::{BuildFailure, Executable};
use super::reach::Reach;
use super::recipe::Recipe;
use super::sources::Sources;
use super::stamp::stamp;
use crate::base::{Cancel, Result, Size, read_text, variable};
use crate::formats::Folder;
use crate::model::{Language, Optimisation, Problem, Program, ProgramFiles, main_class, public_class};
use crate::process::{CAN_CONFINE, Invocation, find_on_path, run_tool, stack_link_flag};

const LOCATE_DEADLINE: Duration = Duration::from_secs(30);
const BYTE_ORDER_MARK: &str =
    "error: javac does not read a byte order mark; save the file as UTF-8 without BOM\n";

/// Fills in a command's placeholders. A word with one that has several values, or none, is repeated for each.
fn expand(words: &[String], values: &[(&str, Vec<OsString>)]) -> Vec<OsString> {
    let filled =
        |word: &String| match values.iter().find_map(|(name, all)| Some((word.split_once(name)?, all))) {
            Some(((before, after), all)) => all
                .iter()
                .map(|value| [OsStr::new(before), value, OsStr::new(after)].join(OsStr::new("")))
                .collect(),
            None => vec![word.into()],
        };
    words.iter().flat_map(filled).collect()
}

/// The stack that a command asks the JVM for.
fn java_stack(words: &[String]) -> Option<Size> {
    format!("{}iB", words.iter().rev().find_map(|word| word.strip_prefix("-Xss"))?).parse().ok()
}

fn headers_in(folder: &Path) -> Vec<PathBuf> {
    let is_header = |path: &PathBuf| {
        path.extension().is_some_and(|extension| ["h", "hh", "hpp"].iter().any(|known| extension == *known))
    };
    Folder::read(folder).map(|folder| folder.entries().filter(is_header).collect()).unwrap_or_default()
}

/// The files of the program at `source` that can be told without compiling it.
pub(super) fn visible_inputs(problem: &Problem, source: &Path) -> Vec<PathBuf> {
    let files = ProgramFiles::find(source, &problem.project.languages);
    let Some(files) = files else { return Vec::new() };
    if files.language.is_rust() {
        return files.all;
    }
    let reach = Reach::of(&files, &include_folders(problem, &files), &problem.project.root);
    files.all.into_iter().chain(reach.files).collect()
}

fn include_folders(problem: &Problem, files: &ProgramFiles<'_>) -> Vec<PathBuf> {
    let own = files.main.parent().unwrap_or(&files.main).to_owned();
    [own].into_iter().chain(problem.project.include_folders.clone()).collect()
}

pub(super) struct Toolchains {
    /// Where the compilers and interpreters are, by workspace and name.
    places: Memo<(PathBuf, String), Option<PathBuf>>,
    /// By workspace and path.
    compilers: Memo<(PathBuf, PathBuf), Compiler>,
}

impl Toolchains {
    pub(super) fn new() -> Self {
        Self { places: Memo::new(), compilers: Memo::new() }
    }

    pub(super) fn forget(&self) {
        self.places.clear();
        self.compilers.clear();
    }

    /// The program that a command of `language` starts with, unless it is not installed.
    fn find(
        &self,
        language: &Language,
        name: &str,
        root: &Path,
        cancel: &Cancel,
    ) -> Result<PathBuf, BuildFailure> {
        let locate = || {
            let path = if name.contains('/') { root.join(name) } else { name.into() };
            // On Windows, `python3` is at best an advertisement for the Store.
            let usual =
                (cfg!(windows) && name == "python3").then_some(["py", "python"]).into_iter().flatten();
            let found = usual.map(OsStr::new).chain([path.as_os_str()]).find_map(find_on_path);
            let (Some(shim), Some((_, arguments))) =
                (&found, language.locate.split_first().filter(|(first, _)| *first == name))
            else {
                return Ok(found);
            };
            let run = run_tool(&duct::cmd(shim, arguments).dir(root), LOCATE_DEADLINE, cancel)
                .ok()
                .filter(|run| run.succeeded);
            cancel.check().map(|()| run.and_then(|run| find_on_path(OsStr::new(run.output.lines().last()?))))
        };
        let found = self.places.get((root.to_owned(), name.to_owned()), locate)?;
        found.ok_or_else(|| BuildFailure::skipped(&format!("{} needs `{name}`, which is not installed; install it, or name another program under [languages.{0}] in judge.toml", language.name)))
    }

    pub(super) fn build(
        &self,
        problem: &Problem,
        files: &ProgramFiles<'_>,
        program: &Program,
        sources: &Sources,
        cache: &Cache,
        cancel: &Cancel,
    ) -> Result<Executable, BuildFailure> {
        let (language, root, limits) = (files.language, &problem.project.root, program.limits(problem));
        let checks = language.checks.iter().filter(|_| program.optimisation == Optimisation::Checked);
        let tool = |command: &[String]| {
            let name = command.first().filter(|name| !name.contains('{'));
            name.map(|name| self.find(language, name, root, cancel)).transpose()
        };
        let (compiler, runner) = (tool(&language.compile)?, tool(&language.run)?);
        let examine = |path: PathBuf| {
            self.compilers.get((root.clone(), path.clone()), || Compiler::examine(path, root, cancel))
        };
        let compiler = compiler.map(examine).transpose()?;
        let uses_class = language.run.iter().any(|word| word.contains("{class}"));
        let text =
            if uses_class { read_text(&files.main, Size::mib(4)).unwrap_or_default() } else { String::new() };
        let recipe = compiler.map(|compiler| {
            let sized =
                stack_link_flag(&limits, compiler.linker()).filter(|_| compiler.family == CompilerFamily::C);
            recipe(problem, files, sources, &compiler, public_class(&text))
                .with_arguments(sized.into_iter().chain(checks.cloned()).map(OsString::from))
        });
        let mut entry = recipe.map(|recipe| recipe.build(cache, cancel)).transpose();
        // javac's words for it, which do not say what to do.
        if let Err(BuildFailure::Source(error)) = &mut entry
            && error.text.contains(r"illegal character: '\ufeff'")
        {
            error.text.insert_str(0, BYTE_ORDER_MARK);
        }
        let entry = entry?;

        let class = main_class(&text)
            .map_or_else(|| files.main.file_stem().unwrap_or_default().to_owned(), OsString::from);
        let values = [
            ("{out}", entry.iter().map(|entry| entry.path().into()).collect()),
            ("{main}", vec![files.main.clone().into()]),
            ("{class}", vec![class]),
            ("{memory}", vec![(limits.memory.as_kib() / 1024).max(16).to_string().into()]),
        ];
        let mut words = expand(&language.run, &values).into_iter();
        let first = words.next().map(PathBuf::from).unwrap_or_default();
        let mut invocation = Invocation::new(runner.unwrap_or(first)).arguments(words);
        if CompilerFamily::of(invocation.program()) == CompilerFamily::Python {
            invocation = with_user_modules(invocation);
        }
        invocation.has_text_mode = true;
        invocation.thread_stack = java_stack(&language.run).unwrap_or_default();
        Ok(Executable { stands_in_for: None, invocation, entries: entry.into_iter().collect() })
    }
}

/// Lets Python find what `pip install --user` has installed, though a confined program has another home folder.
fn with_user_modules(python: Invocation) -> Invocation {
    const BASE: &str = "PYTHONUSERBASE";
    let usual = || Some(std::env::home_dir()?.join(".local")).filter(|_| CAN_CONFINE);
    match variable(BASE).or_else(usual) {
        Some(base) => python.reading(["lib", "lib64"].map(|part| base.join(part))).variable(BASE, base),
        None => python,
    }
}

fn recipe(
    problem: &Problem,
    files: &ProgramFiles<'_>,
    Sources { confinement, .. }: &Sources,
    compiler: &Compiler,
    public_class: Option<&str>,
) -> Recipe {
    let show = |path: &PathBuf| problem.show(path).to_owned();
    // A name that starts with a dash must not be taken for a flag.
    let argument = |path: &PathBuf| {
        let shown = show(path).into_os_string();
        if shown.as_encoded_bytes().starts_with(b"-") { path.into() } else { shown }
    };
    let include = include_folders(problem, files);
    let extension = files.main.extension().unwrap_or_default().display();
    let alias = public_class
        .filter(|&class| files.all.len() == 1 && files.main.file_stem() != Some(class.as_ref()))
        .map(|class| format!("{class}.{extension}"));
    let sources: Vec<OsString> = match &alias {
        Some(alias) => vec![format!("{}/{alias}", super::compiler::OUT).into()],
        None => files.sources.iter().map(argument).collect(),
    };
    let values = [
        ("{sources}", sources),
        ("{main}", vec![argument(&files.main)]),
        ("{include}", include.iter().map(argument).collect()),
    ];
    let mut reach = Reach::of(files, &include, &problem.project.root);
    // Of several sources, a compiler lists the headers of only the last.
    if files.sources.len() > 1 {
        reach.files.extend(include.iter().flat_map(|folder| headers_in(folder)));
    }
    reach.files.retain(|file| !files.all.contains(file));
    let programs: Vec<String> = reach.programs.iter().map(|program| stamp(program)).collect();
    let names: Vec<PathBuf> = files.all.iter().map(show).collect();
    Recipe {
        identity: format!("{} {programs:?} {names:?}", compiler.identity),
        compiler: compiler.path.clone(),
        arguments: expand(&compiler.family.listing(&files.language.compile[1..]), &values),
        dependencies: DEPENDENCIES.to_owned(),
        folder: problem.project.root.to_owned(),
        source: show(&files.main),
        known: CompilerInputs::of(names),
        unlisted: CompilerInputs::of(reach.files.iter().map(show)).with_variables(compiler.variables()),
        search: reach.folders.iter().map(show).collect(),
        alias,
        unsaved: None,
        confinement: confinement.clone(),
    }
}
