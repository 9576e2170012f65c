//! Programs that need nothing from outside the package.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::draft::PackageDraft;
use crate::base::{Error, IoContext, RealPath, Result, Size, posix_word, with_slashes};
use crate::build::Builder;
use crate::bundle::{BundleTarget, BundledSource};
use crate::leetcode::refresh_harness;
use crate::model::{
    Language, Languages, Packaging, PackedFiles, Problem, Program, ProgramRole, Project, imports, included,
    main_class, public_class,
};
use crate::process::Limits;
use crate::source::{CrateGraph, Edition, Files, testkit};

/// `problem` as Kattis would build and run its programs.
pub(crate) fn kattis(problem: &Problem) -> Result<Problem> {
    let mut there = problem.with_limits(Limits { stack: None, ..problem.limits });
    there.profile = problem.project.catalogue().profile(Some("kattis"))?;
    let languages = problem.project.languages.as_on_kattis();
    there.project = Arc::new(Project { languages, ..Project::clone(&problem.project) });
    Ok(there)
}

/// The usual extension of the language of `source`, and how its programs are packed.
fn packaging(source: &Path) -> Result<(&'static str, &'static Packaging)> {
    let languages = Languages::built_in();
    let packed = |language: &'static Language| {
        Some((language.extensions.first()?.as_str(), language.package.as_ref()?))
    };
    languages.of_file(source).and_then(packed).ok_or_else(|| {
        let extension = source.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let mut titles: Vec<&str> =
            languages.iter().filter_map(packed).map(|(_, package)| package.title.as_str()).collect();
        let last = titles.pop().unwrap_or_default();
        let remedy = format!("use {} or {last}", titles.join(", "));
        Error::at(source, format!("`.{extension}` programs cannot be exported"), remedy)
    })
}

/// A program's files, each with its path from the program's folder. The first is the main one.
pub(crate) struct Standalone {
    pub(super) package: &'static Packaging,
    files: Vec<(PathBuf, String)>,
}

impl Standalone {
    pub(super) fn new(
        problem: &Problem,
        program: &Program,
        builder: &Builder,
        graph: &CrateGraph,
    ) -> Result<Self> {
        refresh_harness(problem, program)?.map_or(Ok(()), Err)?;
        let source = &*program.entry;
        if source.is_dir() {
            return Err(Error::at(
                source,
                "a program that is a folder cannot be exported",
                "make it one file",
            ));
        }
        let (extension, package) = packaging(source)?;
        let main = Path::new("main").with_extension(extension);
        let readable = &builder.readable_by(problem, source);
        let text = readable.text(source)?;
        let files = match package.files {
            PackedFiles::Bundle => {
                let text = bundled(source, &text, readable, graph)?;
                // A helper may bring a module of that name itself.
                let kit = (program.role == ProgramRole::Helper && !text.contains("mod testkit"))
                    .then(|| CrateGraph::carried(testkit::NAME, &testkit::FILES));
                vec![(main, bundled(source, &text, readable, &kit.unwrap_or_default())?)]
            }
            PackedFiles::Class => vec![(format!("{}.{extension}", java_class(&text)).into(), text)],
            PackedFiles::Modules => with_modules(source, main, text, readable)?,
            PackedFiles::Headers => {
                with_headers(source, main, text, readable, &problem.project.include_folders)?
            }
        };
        Ok(Self { package, files })
    }

    pub(super) fn in_memory(files: &[(&str, &str)]) -> Result<Self> {
        let (_, package) = packaging(Path::new(files[0].0))?;
        let files = files.iter().map(|&(name, text)| (name.into(), text.to_owned())).collect();
        Ok(Self { package, files })
    }

    /// The Rust program `text`, followed by this one as the module `name`, which `start_role` runs.
    pub(super) fn append_to(&self, text: &str, name: &str) -> Result<String> {
        let start = "pub fn start_role() -> ::std::process::ExitCode {\n    ::std::process::Termination::report(main())\n}";
        let root = format!("{}\n{start}\n", self.files[0].1);
        let mut files: Vec<_> =
            self.files.iter().filter_map(|(path, text)| Some((path.to_str()?, &**text))).collect();
        files[0].1 = &root;
        bundled(Path::new("main.rs"), text, &Files::in_memory(&[]), &CrateGraph::carried(name, &files))
    }

    /// One of its language's commands, for the program in `folder`.
    pub(super) fn command(&self, template: &str, folder: &str) -> String {
        let (main, text) = &self.files[0];
        let command = template.replace("{out}", folder).replace("{main}", &with_slashes(main));
        command.replace("{class}", &posix_word(&main_class(text).unwrap_or_default()))
    }

    pub(crate) fn size(&self) -> Size {
        Size::bytes(self.files.iter().map(|(_, text)| text.len() as u64).sum())
    }

    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.files.iter().any(|(_, text)| text.contains(word))
    }

    /// Writes the files into `folder`, and returns where the main one is.
    pub(super) fn write_into(&self, draft: &PackageDraft, folder: &Path) -> Result<PathBuf> {
        for (name, text) in &self.files {
            draft.write(folder.join(name), text)?;
        }
        Ok(draft.path(folder.join(&self.files[0].0)))
    }

    /// Writes a submission as one file, or as a folder where its files' names matter.
    /// Returns the name that it has in `folder`, and where its main file is.
    pub(crate) fn write_as(
        &self,
        draft: &PackageDraft,
        folder: &Path,
        name: &str,
    ) -> Result<(PathBuf, PathBuf)> {
        match self.files.as_slice() {
            [(main, text)] if self.package.files != PackedFiles::Class => {
                let name = Path::new(name).with_extension(main.extension().unwrap_or_default());
                draft.write(folder.join(&name), text).map(|path| (name, path))
            }
            _ => Ok((name.into(), self.write_into(draft, &folder.join(name))?)),
        }
    }
}

/// `text` with the modules that it needs of the crates in `graph`.
fn bundled(path: &Path, text: &str, files: &Files, graph: &CrateGraph) -> Result<String> {
    let site = BundleTarget { title: "Kattis", edition: Edition::E2021, cfgs: &[], crates: Vec::new() };
    Ok(BundledSource::new(path, text, files, graph, &site)?.text())
}

/// The class that a Java file has to be named for: the public one, or else the one that has `main`.
fn java_class(text: &str) -> String {
    let main = main_class(text).unwrap_or_default();
    super::names::plain(public_class(text).or(main.rsplit('.').next()).unwrap_or_default(), "Main")
}

/// A main file with the modules beside and below it that it imports.
fn with_modules(
    source: &Path,
    main: PathBuf,
    text: String,
    readable: &Files,
) -> Result<Vec<(PathBuf, String)>> {
    let source = source.real_path().on("read", source)?;
    let folder = source.parent().unwrap_or(&source);
    let mut files = vec![(main, text)];
    for path in imports(std::slice::from_ref(&source), &[folder.to_owned()]) {
        if let Ok(name) = path.strip_prefix(folder)
            && name != files[0].0
        {
            files.push((name.to_owned(), readable.text(&path)?));
        }
    }
    Ok(files)
}

/// A main file with the headers that it needs, all in one folder. They are looked for in the source's
/// own folder, and then in those of `include`.
fn with_headers(
    source: &Path,
    main: PathBuf,
    text: String,
    readable: &Files,
    include: &[PathBuf],
) -> Result<Vec<(PathBuf, String)>> {
    let mut names = super::names::UniqueNames::default();
    names.take("main", "");
    let (mut origins, mut files) = (vec![source.to_owned()], vec![(main, text)]);
    let mut done = 0;
    while done < files.len() {
        let mut text = String::new();
        for line in files[done].1.clone().split_inclusive('\n') {
            let found = included(line).and_then(|name| {
                let folders = include.iter().map(PathBuf::as_path);
                let folders = origins[done].parent().into_iter().chain(source.parent()).chain(folders);
                let path = folders.map(|folder| folder.join(name)).find(|path| path.is_file())?;
                path.real_path().ok()
            });
            let Some(path) = found else {
                text += line;
                continue;
            };
            let index = origins.iter().position(|known| *known == path).unwrap_or(files.len());
            if index == files.len() {
                let stem = names.take(&path.file_stem().unwrap_or_default().to_string_lossy(), "header");
                // A judge compiles every file that looks like a source, so a header must not.
                files.push((format!("{stem}.h").into(), readable.text(&path)?));
                origins.push(path);
            }
            text += &format!("#include \"{}\"\n", with_slashes(&files[index].0));
        }
        files[done].1 = text;
        done += 1;
    }
    Ok(files)
}
