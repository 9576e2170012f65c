//! The one file that a site is given, from a solution and the user's library.

use std::cmp::Reverse;
use std::path::Path;

use super::editions::{self, Compile};
use super::{BundleTarget, BundledSource, as_compiled, c_lines, headers, java, python};
use crate::base::{Cancel, Error, Result, Size};
use crate::leetcode;
use crate::model::{Language, PackedFiles, Problem, Solution};
use crate::source::{CrateGraph, Files};

/// How many modules an error about size lists.
const LISTED: usize = 20;

/// How to make the file to submit.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct BundleOptions {
    /// Remove comments and spare spaces, to fit a site's size limit
    #[arg(long)]
    pub(crate) minify: bool,
}

/// The text for a site, and a program that runs as that will there.
pub(crate) struct SiteSource {
    pub(crate) text: String,
    /// The same text, except on LeetCode, where it has a `main` too. The text is good even without it.
    pub(crate) runnable: Result<String>,
    pub(crate) language: Language,
}

impl SiteSource {
    /// The usual one of its language.
    pub(crate) fn extension(&self) -> &str {
        self.language.extensions.first().map_or("txt", String::as_str)
    }
}

/// What is handed in to the problem's site. It is within the site's size limit.
pub(crate) fn bundle_for_site(
    problem: &Problem,
    solution: &Solution,
    files: &Files,
    options: &BundleOptions,
    library: &CrateGraph,
    compile: &Compile<'_>,
    cancel: &Cancel,
) -> Result<SiteSource> {
    let path = &solution.path;
    let Some(language) = problem.project.languages.of_file(path).filter(|_| !path.is_dir()) else {
        return Err(Error::at(
            path,
            "only one file in a known language can be submitted",
            "name such a file with --solution",
        ));
    };
    let (text, runnable) = if language.is_rust() {
        rust_source(problem, path, files, options, library, compile, cancel)?
    } else {
        other_source(problem, path, language, files, options).map(|text| (text.clone(), Ok(text)))?
    };
    Ok(SiteSource { text, runnable, language: language.clone() })
}

/// The text, and a program that runs as it will.
fn rust_source(
    problem: &Problem,
    path: &Path,
    files: &Files,
    options: &BundleOptions,
    library: &CrateGraph,
    compile: &Compile<'_>,
    cancel: &Cancel,
) -> Result<(String, Result<String>)> {
    let profile = &problem.profile;
    let site = BundleTarget {
        title: &profile.title,
        edition: profile.edition,
        cfgs: &profile.cfgs,
        crates: profile.crates.keys().map(String::as_str).collect(),
    };
    let source = BundledSource::read(path)?;
    let source =
        problem.cases.in_place.as_ref().and_then(|place| place.as_submitted(&source)).unwrap_or(source);
    let stripped = profile.is_leetcode().then(|| leetcode::for_editor(&source));
    let stripped = stripped.transpose().map_err(|error| error.in_file(path))?;
    let bundled = |text: &str| {
        let mut bundle = BundledSource::new(path, text, files, library, &site)?;
        // Where nothing can be compiled, the bundle stays as it is.
        let _ = editions::adapt(&mut bundle, problem, compile);
        cancel.check().map(|()| bundle)
    };
    let bundle = bundled(stripped.as_ref().unwrap_or(&source))?;
    let text = if options.minify { bundle.minified(path)? } else { bundle.text() };
    if let Some(limit) = profile.source_limit.filter(|limit| text.len() as u64 > limit.as_bytes()) {
        return Err(too_large(&bundle, path, &site, limit, text.len()));
    }
    let runnable = match stripped {
        None => Ok(text.clone()),
        // The cases are written for that `main`, and a generated one may not even exist.
        Some(_) if leetcode::has_own_main(&source)? => bundled(&source).map(|whole| whole.text()),
        Some(_) => leetcode::complete(&text).map_err(|error| error.in_file(path)),
    };
    Ok((text, runnable))
}

/// A language that the user has added is handed in as it is written.
fn other_source(
    problem: &Problem,
    path: &Path,
    language: &Language,
    files: &Files,
    options: &BundleOptions,
) -> Result<String> {
    let (source, packed) =
        (BundledSource::read(path)?, language.package.as_ref().map(|package| package.files));
    let text = match packed {
        Some(PackedFiles::Headers) => headers::inlined(path, &source, files, language, &problem.project)?,
        Some(PackedFiles::Modules) => python::with_modules(path, &source, files)?,
        Some(PackedFiles::Class) => java::for_site(path, &source, problem.profile.family)?,
        Some(PackedFiles::Bundle) | None => source,
    };
    let small = (packed == Some(PackedFiles::Headers)).then(|| c_lines::minified(&as_compiled(&text)));
    let text = small.clone().filter(|_| options.minify).unwrap_or(text);
    let Some(most) =
        problem.profile.source_limit.map(Size::as_bytes).filter(|&most| text.len() as u64 > most)
    else {
        return Ok(text);
    };
    let cause = format!("the bundle has {} bytes, and {} takes {most}", text.len(), problem.profile.title);
    let remedy = match small.filter(|small| small.len() as u64 <= most) {
        Some(small) => format!("add --minify, which makes it {} bytes", small.len()),
        None => "include only what the solution uses".to_owned(),
    };
    Err(Error::at(path, cause, remedy))
}

fn too_large(bundle: &BundledSource, path: &Path, site: &BundleTarget, limit: Size, bytes: usize) -> Error {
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
