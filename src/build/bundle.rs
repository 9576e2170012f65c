//! The one file that a site is given, from a solution and the user's library.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::settings;
use crate::base::units::Size;
use crate::model::profile::Edition;
use crate::model::{Problem, Solution};
use crate::source::bundle::{self, Bundle, Files, Site};
use crate::source::leetcode;

/// How many modules an error about size lists.
const LISTED: usize = 20;

/// How to make the file to submit.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BundleOptions {
    /// Whether to remove comments and spare spaces.
    pub minify: bool,
}

/// The text for a site, and a program that runs as that will there.
pub(crate) struct SiteSource {
    pub(crate) text: String,
    /// The same text, except on LeetCode, where it has a `main` too. The text is good even without it.
    pub(crate) runnable: Result<String>,
}

/// What is handed in to the problem's site. It is within the site's size limit.
pub(crate) fn bundle_for_site(
    problem: &Problem,
    solution: &Solution,
    options: &BundleOptions,
    cancel: &Cancel,
) -> Result<SiteSource> {
    let (profile, path) = (&problem.profile, &solution.path);
    if !crate::model::language::is_rust(path) {
        return Err(Error::at(
            path,
            "only Rust can be bundled and submitted",
            "paste this file on the site yourself",
        ));
    }
    let site = Site {
        title: &profile.title,
        is_2015: profile.edition == Edition::E2015,
        reserves_gen: profile.edition >= Edition::E2024,
        cfgs: &profile.cfgs,
        crates: profile.crates.keys().map(String::as_str).collect(),
    };
    let (source, library) = (Bundle::read(path)?, library(problem)?);
    let stripped = profile.is_leetcode().then(|| leetcode::for_editor(&source));
    let stripped = stripped.transpose().map_err(|error| error.in_file(path))?;
    let bundle = Bundle::new(path, stripped.as_ref().unwrap_or(&source), library.as_ref(), &site)?;
    cancel.check()?;
    let text = if options.minify { bundle.minified(path)? } else { bundle.text() };
    if let Some(limit) = profile.source_limit.filter(|limit| text.len() as u64 > limit.as_bytes()) {
        return Err(too_large(&bundle, path, &site, limit, text.len()));
    }
    let runnable = match stripped {
        None => Ok(text.clone()),
        // The cases are written for that `main`, and a generated one may not even exist.
        Some(_) if leetcode::has_own_main(&source)? => {
            Bundle::new(path, &source, library.as_ref(), &site).map(|whole| whole.text())
        }
        Some(_) => leetcode::complete(&text).map_err(|error| error.in_file(path)),
    };
    Ok(SiteSource { text, runnable })
}

/// What the library's manifest asks of Cargo, none of which a site does.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Manifest {
    package: toml::Table,
    lib: toml::Table,
    dependencies: BTreeMap<String, IgnoredAny>,
    target: BTreeMap<String, Manifest>,
}

pub(crate) fn library(problem: &Problem) -> Result<Option<bundle::Library<'_>>> {
    let Some(library) = problem.project.library()? else { return Ok(None) };
    let manifest: Manifest = settings::read(&library.manifest)?;
    let script = match manifest.package.get("build") {
        Some(toml::Value::Boolean(false)) => None,
        named => {
            Some(library.manifest.with_file_name(named.and_then(toml::Value::as_str).unwrap_or("build.rs")))
        }
    };
    let is_set = |key: &str| manifest.lib.get(key).and_then(toml::Value::as_bool) == Some(true);
    let obstacle = if is_set("proc-macro") || is_set("proc_macro") {
        let cause = format!("`{}` is a crate of procedural macros, which cannot be bundled", library.name);
        Some(Error::at(&library.manifest, cause, "write them with `macro_rules!`"))
    } else {
        let (cause, remedy) =
            ("a build script cannot be bundled", "save what it generates as a module, and remove it");
        script.filter(|script| script.is_file()).map(|script| Error::at(&script, cause, remedy))
    };
    let tables = manifest.target.values().chain([&manifest]);
    Ok(Some(bundle::Library {
        name: &library.name,
        root: &library.root,
        files: Files::ON_DISK,
        is_2015: library.edition == Edition::E2015,
        dependencies: tables
            .flat_map(|table| table.dependencies.keys())
            .map(|name| name.replace('-', "_"))
            .collect(),
        obstacle,
    }))
}

fn too_large(bundle: &Bundle, path: &Path, site: &Site, limit: Size, bytes: usize) -> Error {
    let most = limit.as_bytes();
    let mut parts: Vec<(u64, &str)> =
        bundle.modules.iter().map(|part| (part.size.as_bytes(), &*part.name)).collect();
    parts.push((bundle.program_size().as_bytes(), "the solution"));
    parts.sort_by_key(|&(size, _)| Reverse(size));
    let mut cause =
        format!("the bundle has {bytes} bytes, and {} takes {most}; as written, its parts have", site.title);
    for (size, name) in parts.iter().take(LISTED) {
        cause += &format!("\n{size:>9}  {name}");
    }
    if let Some(rest) = parts.get(LISTED..).filter(|rest| !rest.is_empty()) {
        cause += &format!("\n{:>9}  the rest", rest.iter().map(|(size, _)| size).sum::<u64>());
    }
    let remedy = match bundle.minified(path).map(|text| text.len() as u64) {
        Ok(small) if small <= most => format!("add --minify, which makes it {small} bytes"),
        Ok(small) => format!(
            "with --minify it still has {small}; split the largest modules, so that less of them is needed"
        ),
        Err(error) => return error,
    };
    Error::at(path, cause, remedy)
}
