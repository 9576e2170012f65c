//! Describes a workspace as a Cargo project, so that rust-analyzer understands its programs.
//!
//! `judge` never builds from these files. Each site gets a package in `.judge/`, with the site's
//! edition and crates, and a binary target for each program of its problems.

mod package;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::{Table, toml};

use super::cargo::library_packages;
use super::{PROBLEMS, SOLUTIONS, Workspace, select};
use crate::base::{IoContext, Result, create_if_absent, lock_folder, relative, replace};
use crate::formats::in_place::MANIFEST;
use crate::source::{LibraryPlace, testkit};
use package::SitePackage;

const FOLDER: &str = ".judge";
/// The first line of every manifest made here. A file without it is the user's own, and is never touched.
const HEADER: &str = "# Written by `judge editor` for rust-analyzer. Changes to this file are lost.\n";
const VS_CODE: &str = "{\n  \"rust-analyzer.linkedProjects\": [\"Cargo.toml\", \".judge/Cargo.toml\"]\n}\n";

/// Where the project's manifest went.
pub(crate) enum EditorProject {
    /// At the workspace's root, where editors find it by themselves.
    AtRoot,
    /// The root has a Cargo project of its own, so an editor has to be told of this one.
    Linked(PathBuf),
}

/// The name of each of the library's packages, and its folder from the workspace's root. One in git has none.
fn library(workspace: &Workspace) -> Vec<(String, PathBuf)> {
    let root = workspace.root();
    let Ok(Some(LibraryPlace::Folder(folder))) = workspace.project().map(|project| &project.library) else {
        return Vec::new();
    };
    let packages = library_packages(folder, root).unwrap_or_default();
    packages.into_iter().map(|(name, folder)| (name, relative(&folder, root).to_owned())).collect()
}

/// Brings the files up to date. A problem that is broken is left out.
pub(crate) fn refresh(workspace: &Workspace) -> Result<EditorProject> {
    let (root, folder) = (workspace.root(), workspace.root().join(FOLDER));
    // Of several runs at once, the one that writes last has to have seen every problem.
    let _turn =
        std::fs::create_dir_all(&folder).and_then(|()| lock_folder(&folder)).on("write to", &folder)?;
    let mut packages: BTreeMap<String, SitePackage> = BTreeMap::new();
    let targets = if workspace.is_empty()? { Vec::new() } else { select(&[], root)? };
    for problem in targets.iter().filter_map(|target| target.read().ok()) {
        let name = format!("site-{}", package::identifier(&problem.profile.name));
        packages.entry(name).or_insert_with(|| SitePackage::new(&problem.profile)).add(&problem);
    }

    let manifest = |folder: &Path, parts: &[Table]| {
        let parts: Vec<String> = parts.iter().map(Table::to_string).collect();
        replace(&folder.join(MANIFEST), &format!("{HEADER}{}", parts.join("\n")))
    };
    let is_ours = |folder: &Path| {
        std::fs::read(folder.join(MANIFEST)).is_ok_and(|text| text.starts_with(HEADER.trim_end().as_bytes()))
    };
    let kit = folder.join(testkit::NAME);
    // A link leads to somebody's own copy, as in this project, which an older `judge` must not overwrite.
    if !kit.join("src").is_symlink() {
        testkit::FILES.iter().try_for_each(|(name, text)| replace(&kit.join("src").join(name), text))?;
    }
    let package = toml! { [package] name = "testkit" edition = "2021" };
    manifest(&kit, &[package, toml! { [lib] test = false doctest = false }])?;
    create_if_absent(&folder.join(".gitignore"), "/target\n/Cargo.lock\n")?;
    let all: Vec<_> =
        packages.values().flat_map(SitePackage::dependencies).map(|(_, dependency)| dependency).collect();
    let library = library(workspace);
    for (name, package) in &packages {
        manifest(&folder.join(name), &package.manifest(name, &library, &all))?;
    }
    for entry in std::fs::read_dir(&folder).on("read", &folder)?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("site-") && !packages.contains_key(&name) && is_ours(&entry.path()) {
            let _ = std::fs::remove_file(entry.path().join(MANIFEST))
                .and_then(|()| std::fs::remove_dir(entry.path()));
        }
    }

    let members = |prefix: &str| {
        let names = [testkit::NAME].into_iter().chain(packages.keys().map(String::as_str));
        names.map(|name| format!("{prefix}{name}")).collect::<Vec<_>>()
    };
    if is_ours(root) || root.join(MANIFEST).symlink_metadata().is_err() {
        let members = members(".judge/");
        manifest(
            root,
            &[toml! { [workspace] resolver = "2" members = members exclude = [PROBLEMS, SOLUTIONS] }],
        )?;
        if is_ours(&folder) {
            std::fs::remove_file(folder.join(MANIFEST)).on("remove", &folder.join(MANIFEST))?;
        }
        return Ok(EditorProject::AtRoot);
    }
    manifest(&folder, &[toml! { [workspace] resolver = "2" members = (members("")) }])?;
    create_if_absent(&root.join(".vscode/settings.json"), VS_CODE)?;
    Ok(EditorProject::Linked(Path::new(FOLDER).join(MANIFEST)))
}
