//! The crates that a problem's programs may use, remembered so that an unchanged rerun starts no cargo.

use std::ffi::OsStr;
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cache::{CacheEntry, CacheKey};
use super::crates::Toolchain;
use super::stamped::Stamped;
use crate::base::{Error, IoContext, JUDGE_TOML, Result};
use crate::model::Problem;
use crate::process::{find_on_path, run_tool};
use crate::source::{CrateGraph, LibraryPlace};
use crate::workspace::cargo::{Cargo, Reading, read_graph};

const GIT_DEADLINE: Duration = Duration::from_secs(10 * 60);

#[derive(Default)]
pub(crate) struct Graph {
    graph: CrateGraph,
    /// The manifests and lock files that it was read from.
    pub(super) files: Vec<PathBuf>,
    /// Changes whenever the graph does.
    pub(super) identity: String,
    /// Holds a library that came from git.
    _checkout: Option<CacheEntry>,
}

impl Graph {
    /// Stands in for one whose library could not be read.
    pub(super) fn failed(error: Error) -> Self {
        Self { graph: CrateGraph { library_fault: Some(error), ..CrateGraph::default() }, ..Self::default() }
    }
}

impl Deref for Graph {
    type Target = CrateGraph;

    fn deref(&self) -> &CrateGraph {
        &self.graph
    }
}

impl Toolchain<'_> {
    pub(super) fn graph(&self, problem: &Problem) -> Result<Graph> {
        let root = &problem.project.root;
        let own = problem.project.manifest.as_deref().and_then(Path::parent);
        let (mut checkout, mut fault) = (None, None);
        let library = match &problem.project.library {
            None => None,
            Some(LibraryPlace::Folder(folder)) => Some(folder.clone()),
            Some(LibraryPlace::Git { git, rev }) => {
                match self.checkout(git, rev, root) {
                    Ok(entry) => checkout = Some(entry),
                    Err(error) => fault = Some(error.in_file(&root.join(JUDGE_TOML))),
                }
                self.cancel.check()?;
                checkout.as_ref().map(|entry| entry.path().to_owned())
            }
        };
        let find = || {
            let cargo = self.cargo(own.unwrap_or(root), "reading a Cargo.toml")?;
            let Reading { graph, watched } = read_graph(&cargo, own, library.as_deref())?;
            Ok((graph, watched.map(Vec::from_iter)))
        };
        let places = format!("graph {} {own:?} {library:?}", env!("CARGO_PKG_VERSION"));
        let found =
            Stamped::get(self.cache, CacheKey::of([&places, &self.rustc.identity()]), |_| true, find)?;
        let files = found.paths().filter(|file| file.exists()).cloned().collect();
        let mut graph: CrateGraph = found.value;
        graph.library_fault = graph.library_fault.or(fault);
        Ok(Graph { graph, files, identity: places + &found.state, _checkout: checkout })
    }

    /// `purpose` is what it is needed for.
    pub(super) fn cargo<'a>(&'a self, folder: &'a Path, purpose: &str) -> Result<Cargo<'a>> {
        let missing = || {
            let cause = format!("{purpose} needs cargo, which was not found");
            Error::new(cause, "install Rust from https://rustup.rs")
        };
        let program = self.rustc.sibling("cargo").or_else(|| find_on_path(OsStr::new("cargo")));
        Ok(Cargo {
            program: program.ok_or_else(missing)?,
            rustc: &self.rustc.path,
            folder,
            cancel: self.cancel,
        })
    }

    /// The files of a repository at a commit or a tag. A branch would not mean the same tomorrow.
    fn checkout(&self, address: &str, rev: &str, root: &Path) -> Result<CacheEntry> {
        let local = root.join(address);
        let address = if local.is_dir() { local.as_os_str() } else { address.as_ref() };
        let key = CacheKey::of([b"git", address.as_encoded_bytes(), rev.as_bytes()]);
        self.cache.in_turn(key, || self.cache.get(key).map_or_else(|| self.clone_at(address, rev, key), Ok))
    }

    fn clone_at(&self, address: &OsStr, rev: &str, key: CacheKey) -> Result<CacheEntry> {
        let missing = || Error::new("a library in git needs git, which was not found", "install it");
        let (git, staged) = (find_on_path(OsStr::new("git")).ok_or_else(missing)?, self.cache.stage()?);
        let run = |arguments: &[&OsStr]| {
            let command = duct::cmd(&git, arguments).dir(staged.path()).env("GIT_TERMINAL_PROMPT", "0");
            // In a git hook these name the user's own repository.
            let of_hook = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];
            let command = of_hook.iter().fold(command, |command, name| command.env_remove(name));
            run_tool(&command, GIT_DEADLINE, self.cancel).on("run", &git)
        };
        self.notices.add("fetching your library with git, once".to_owned());
        let options = ["clone", "--quiet", "--no-checkout", "--"].map(OsStr::new);
        let cloned = run(&[&options[..], &[address, OsStr::new(".")]].concat())?;
        if !cloned.succeeded {
            let cause = format!("git could not fetch the library:\n{}", Cargo::complaint(&cloned));
            return Err(Error::new(cause, "check the address under `library`, and the network"));
        }
        let is_commit = rev.len() >= 7 && rev.chars().all(|c| c.is_ascii_hexdigit());
        let name = if is_commit { rev.to_owned() } else { format!("refs/tags/{rev}") };
        if !run(&["checkout", "--quiet", "--detach", &name, "--"].map(OsStr::new))?.succeeded {
            let cause = format!("the library's repository has no commit or tag `{rev}`");
            return Err(Error::new(cause, "`git ls-remote ADDRESS` lists them; a branch will not do"));
        }
        fs::remove_dir_all(staged.path().join(".git")).on("remove", staged.path())?;
        self.cache.store(key, staged.path())
    }
}
