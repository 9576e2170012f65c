//! What a compile may read without listing it, as told from its command, its variables and its sources.
//!
//! A file too many costs a compile when that file changes. A file too few would leave a stale verdict.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::cache::children;
use super::compiler::CompilerFamily;
use crate::model::language::{ProgramFiles, head, imports};
use crate::process::find_on_path;

const SEARCH_VARIABLES: [&str; 6] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "CLASSPATH", "PYTHONPATH"];
/// Where C compilers look for what the user has installed, ahead of the system's own.
pub(super) const INSTALLED: [&str; 2] = ["/usr/local/include", "/usr/local/lib"];
/// Flags that a path may follow without a space.
const PATH_FLAGS: [&str; 7] = ["-I", "-L", "-B", "-isystem", "-iquote", "-idirafter", "-include"];
const DEEPEST_PACKAGE: usize = 16;

#[derive(Default)]
pub(super) struct Reach {
    /// Where headers, modules and libraries are looked for.
    pub(super) folders: BTreeSet<PathBuf>,
    pub(super) files: BTreeSet<PathBuf>,
    /// The further programs that the command names, as `ccache g++` does.
    pub(super) programs: BTreeSet<PathBuf>,
}

impl Reach {
    /// The compile runs in `root`. All paths are absolute.
    pub(super) fn of(program: &ProgramFiles<'_>, include: &[PathBuf], root: &Path) -> Self {
        let mut reach = Self::of_variables(root);
        reach.folders.extend(include.iter().cloned());
        let (compiler, arguments) = program.language.compile.split_first().unzip();
        let family = compiler.map_or(CompilerFamily::Unknown, |name| CompilerFamily::of(Path::new(name)));
        let arguments = with_response_files(arguments.unwrap_or_default(), root);
        for word in &arguments {
            reach.add_argument(word, root);
        }
        match family {
            CompilerFamily::C => reach.folders.extend(INSTALLED.map(PathBuf::from)),
            CompilerFamily::Java | CompilerFamily::Unknown => drop(reach.folders.insert(root.to_owned())),
            CompilerFamily::Python => {}
        }
        reach.add_libraries(&arguments);

        let folders = Vec::from_iter(reach.folders.iter().cloned());
        let is_text = |file: &&PathBuf| !has_extension(file, &["a", "so", "o", "jar", "class"]);
        let sources: Vec<PathBuf> =
            program.sources.iter().chain(&reach.files).filter(is_text).cloned().collect();
        reach.files.extend(imports(&sources, &folders));
        if matches!(family, CompilerFamily::Java | CompilerFamily::Unknown) {
            reach.files.extend(mentioned(program, &folders));
        }
        if family == CompilerFamily::Unknown {
            let names = arguments.iter().flat_map(|word| word.split_whitespace());
            reach.programs.extend(names.filter_map(|name| find_on_path(OsStr::new(name))));
        }
        reach
    }

    /// What the variables name that compilers search.
    pub(super) fn of_variables(root: &Path) -> Self {
        let mut reach = Self::default();
        SEARCH_VARIABLES
            .into_iter()
            .filter_map(std::env::var_os)
            .for_each(|list| reach.add_list(&list, root));
        reach
    }

    /// What a command's `arguments` name.
    pub(super) fn of_arguments(arguments: &[String], root: &Path) -> Self {
        let mut reach = Self::default();
        with_response_files(arguments, root).iter().for_each(|word| reach.add_argument(word, root));
        reach
    }

    /// Takes in the files and folders of a list such as `lib:util.jar:jars/*`.
    fn add_list(&mut self, list: &OsStr, root: &Path) {
        for path in std::env::split_paths(list).map(|path| root.join(path)) {
            if let Some(folder) = path.parent().filter(|_| path.ends_with("*")) {
                self.files.extend(children(folder).filter(|file| has_extension(file, &["jar"])));
            } else if path.is_file() {
                self.files.insert(path);
            } else if path.is_dir() {
                self.folders.insert(path);
            }
        }
    }

    fn add_argument(&mut self, word: &str, root: &Path) {
        let value =
            if word.starts_with('-') { word.split_once('=').map(|(_, value)| value) } else { Some(word) };
        // A word may also be a whole line for a shell.
        let parts = word.split_whitespace().chain([word]);
        let attached = parts.filter_map(|part| PATH_FLAGS.iter().find_map(|flag| part.strip_prefix(flag)));
        for list in value.into_iter().chain(attached).filter(|list| !list.is_empty()) {
            self.add_list(OsStr::new(list.trim_start_matches('@')), root);
        }
    }

    fn add_libraries(&mut self, arguments: &[String]) {
        for name in arguments.iter().filter_map(|word| word.strip_prefix("-l")) {
            let files = self
                .folders
                .iter()
                .flat_map(|folder| ["a", "so"].map(|kind| folder.join(format!("lib{name}.{kind}"))));
            self.files.extend(files.filter(|file| file.is_file()));
        }
    }
}

fn has_extension(file: &Path, known: &[&str]) -> bool {
    file.extension().is_some_and(|own| known.iter().any(|known| own == *known))
}

/// `arguments`, and the further ones in each `@FILE` among them.
fn with_response_files(arguments: &[String], root: &Path) -> Vec<String> {
    let mut all = arguments.to_vec();
    for file in arguments.iter().filter_map(|word| word.strip_prefix('@')) {
        all.extend(head(&root.join(file)).split_whitespace().map(str::to_owned));
    }
    all
}

/// The files in `folders` that the program's sources name, directly or not, in a language whose syntax is not known.
/// A source or a class is named by its stem, any other file in full, and a subfolder by its name.
fn mentioned(program: &ProgramFiles<'_>, folders: &[PathBuf]) -> BTreeSet<PathBuf> {
    let extensions: Vec<&str> =
        program.language.extensions.iter().map(String::as_str).chain(["class"]).collect();
    let (mut found, mut unread) = (BTreeSet::new(), program.sources.clone());
    while let Some(source) = unread.pop() {
        let text = head(&source).to_lowercase();
        let words: HashSet<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let lower = |name: Option<&OsStr>| name.unwrap_or_default().to_string_lossy().to_lowercase();
        let starts = source.parent().into_iter().chain(folders.iter().map(PathBuf::as_path));
        let mut open: Vec<(PathBuf, usize)> = starts.map(|folder| (folder.to_owned(), 0)).collect();
        while let Some((folder, depth)) = open.pop() {
            for path in children(&folder).filter(|path| words.contains(lower(path.file_stem()).as_str())) {
                if path.is_dir() {
                    // A link back up must not make the search endless.
                    open.extend((depth < DEEPEST_PACKAGE && !path.is_symlink()).then_some((path, depth + 1)));
                } else if has_extension(&path, &extensions)
                    || path.extension().is_some() && text.contains(&lower(path.file_name()))
                {
                    unread.extend(found.insert(path.clone()).then_some(path));
                }
            }
        }
    }
    found
}
