//! Reads a Kattis problem package, legacy or 2025-09. Nothing here writes or runs anything.
//!
//! A feature that could change a verdict and is not supported is an error. What can be left out
//! without changing one is left out, with a note.

mod data;
mod flags;
mod glob;
mod metadata;
mod requirement;
mod submissions;
mod yaml;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::error::{Error, IoContext, Result, relative};
use crate::base::text::{natural_order, read_text};
use crate::base::units::Size;
use crate::process::Limits;
pub(crate) use data::{Terms, TestCase};
pub(crate) use metadata::Derivation;
use metadata::Metadata;
pub(crate) use requirement::{Class, Requirement, Seen};
pub(crate) use submissions::Submission;

const METADATA: &str = "problem.yaml";
/// The folders that show a `problem.yaml` to be a package's, and that stand for their package.
const PARTS: [&str; 4] = ["data", "submissions", "statement", "problem_statement"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Format {
    #[default]
    Legacy,
    /// 2025-09, and its drafts.
    Current,
}

#[derive(Debug)]
pub(crate) struct Package {
    pub(crate) title: Option<String>,
    pub(crate) limits: Limits,
    /// Present when the time limit in `limits` is only a stand-in.
    pub(crate) derivation: Option<Derivation>,
    pub(crate) validator_limits: Limits,
    pub(crate) is_interactive: bool,
    /// None means the default one.
    pub(crate) output_validator: Option<PathBuf>,
    pub(crate) input_validators: Vec<PathBuf>,
    /// The terms of a case that is in no group.
    pub(crate) terms: Terms,
    /// In natural order.
    pub(crate) cases: Vec<TestCase>,
    /// The accepted ones first.
    pub(crate) submissions: Vec<Submission>,
    /// What is left out, and why.
    pub(crate) notes: Vec<String>,
}

/// Whether `folder` is a package. A `problem.toml` makes it an ordinary problem.
pub(crate) fn is_package(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).is_dir();
    (folder.join(METADATA).is_file() && PARTS.into_iter().any(has) || has("data/secret"))
        && !folder.join("problem.toml").exists()
}

/// The package that `folder` is, or is a part of.
pub(crate) fn package_around(folder: &Path) -> Option<&Path> {
    let parts = folder.ancestors().filter(|above| PARTS.iter().any(|part| above.ends_with(part)));
    [folder].into_iter().chain(parts.filter_map(Path::parent)).find(|above| is_package(above))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn unsupported(path: &Path, things: &str) -> Error {
    Error::at(
        path,
        format!("{things} are not supported, so nothing was judged"),
        "Kattis' verifyproblem may judge it",
    )
}

/// Whether a file among programs is a header or a README, and so no program itself.
pub(crate) fn is_companion(path: &Path) -> bool {
    path.is_file()
        && path
            .extension()
            .is_some_and(|own| ["h", "hh", "hpp", "md", "txt"].iter().any(|other| own == *other))
}

/// The `build` script that `judge export` puts beside a Rust validator, for judges that do not know the language.
pub(crate) const RUST_BUILD: &str = "#!/bin/sh\nrustc --edition 2021 -C opt-level=3 main.rs -o run\n";

/// Whether scripts decide how a program is built or run. [`RUST_BUILD`] does only what `judge` does anyway.
fn has_scripts(program: &Path) -> bool {
    let build = program.join("build");
    let is_usual = || {
        crate::base::text::read_text(&build, crate::base::units::Size::kib(1))
            .is_ok_and(|text| text == RUST_BUILD)
    };
    program.join("run").is_file() || (build.is_file() && !is_usual())
}

struct Reader<'a> {
    folder: &'a Path,
    /// `folder` without links.
    real: PathBuf,
    format: Format,
    constants: Vec<String>,
    notes: Vec<String>,
}

impl Package {
    /// `is_program` says whether a file or folder is in a language that can be built.
    pub(crate) fn read(folder: &Path, is_program: &dyn Fn(&Path) -> bool) -> Result<Self> {
        let file = folder.join(METADATA);
        let metadata: Metadata = if file.exists() { yaml::read(&file)? } else { Metadata::default() };
        metadata.check_type(&file)?;
        let mut reader = Reader {
            folder,
            real: folder.canonicalize().on("read", folder)?,
            format: metadata.problem_format_version,
            constants: metadata.constants.iter().flat_map(|all| all.keys().cloned()).collect(),
            notes: Vec::new(),
        };
        for (name, things) in [("include", "included files"), ("static_validator", "static validators")] {
            if !reader.entries(&folder.join(name))?.is_empty() {
                return Err(unsupported(&folder.join(name), things));
            }
        }
        if metadata.languages.0.iter().any(|language| language != "all") {
            reader.notes.push(format!("`languages` is not enforced: {}", metadata.languages.0.join(", ")));
        }

        let output_validator = reader.output_validator(&metadata)?;
        let input_validators = reader.input_validators(is_program)?;
        let (terms, mut cases) = reader.cases(&data::Judging {
            flags: &metadata.validator_flags.0,
            is_custom: output_validator.is_some(),
            is_interactive: metadata.is_interactive(),
            validators: &input_validators,
        })?;
        cases.sort_by(|a, b| natural_order(&a.name, &b.name));
        let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        let mut submissions = reader.submissions(&names, output_validator.is_some())?;
        submissions.sort_by_key(|submission| !submission.name.starts_with("accepted/"));
        let programs = submissions.iter().map(|submission| &submission.path);
        for program in programs.chain(&output_validator).chain(&input_validators) {
            reader.refuse_constants(program)?;
        }

        let (limits, derivation) = metadata.limits(folder)?;
        Ok(Self {
            title: metadata.title(),
            limits,
            derivation,
            validator_limits: metadata.validator_limits(limits),
            is_interactive: metadata.is_interactive(),
            output_validator,
            input_validators,
            terms,
            cases,
            submissions,
            notes: reader.notes,
        })
    }
}

impl Reader<'_> {
    /// What a folder holds, in natural order, without what the formats say to ignore. It need not exist.
    fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let listing = match std::fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            listing => listing.on("read", folder)?,
        };
        self.check_inside(folder)?;
        let mut paths = Vec::new();
        for entry in listing {
            let entry = entry.on("read", folder)?;
            let (name, path) = (entry.file_name(), entry.path());
            let bytes = name.as_encoded_bytes();
            if bytes.starts_with(b".")
                || bytes.starts_with(b"-")
                || bytes.ends_with(b"~")
                || name == "__pycache__"
            {
                continue;
            } else if entry.file_type().on("read", &path)?.is_symlink() {
                self.check_inside(&path)?;
            }
            paths.push(path);
        }
        paths.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
        Ok(paths)
    }

    fn check_inside(&self, path: &Path) -> Result<()> {
        if path.canonicalize().on("read", path)?.starts_with(&self.real) {
            return Ok(());
        }
        Err(Error::at(path, "it links to something outside the package", "put a copy in its place"))
    }

    fn output_validator(&mut self, metadata: &Metadata) -> Result<Option<PathBuf>> {
        let (current, legacy) = (self.folder.join("output_validator"), self.folder.join("output_validators"));
        let mut found = match &self.entries(&current)?[..] {
            [] => self.entries(&legacy)?,
            [only] if !has_scripts(&current) => vec![only.clone()],
            _ => vec![current],
        };
        found.retain(|path| !is_companion(path));
        match found.as_slice() {
            [] if metadata.asks_for_validator() => Err(Error::at(
                &self.folder.join(METADATA),
                "it asks for an output validator, and the package has none",
                if self.format == Format::Legacy {
                    "put one in output_validators/"
                } else {
                    "put one in output_validator/"
                },
            )),
            [] => Ok(None),
            _ if self.format == Format::Legacy && !metadata.asks_for_validator() => {
                self.notes
                    .push("the output validator is not run: problem.yaml lacks `validation: custom`".into());
                Ok(None)
            }
            [only] if has_scripts(only) => Err(unsupported(only, "`build` and `run` scripts")),
            [only] if submissions::is_python_2(only) => Err(unsupported(only, "Python 2 programs")),
            [only] => Ok(Some(only.clone())),
            _ => Err(unsupported(&legacy, "several output validators")),
        }
    }

    fn input_validators(&mut self, is_program: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
        let mut programs = Vec::new();
        for name in ["input_validators", "input_format_validators"] {
            for path in self.entries(&self.folder.join(name))?.into_iter().filter(|path| !is_companion(path))
            {
                let reason = if has_scripts(&path) {
                    "`build` and `run` scripts are not supported"
                } else if !is_program(&path) || submissions::is_python_2(&path) {
                    "it is no program in a known language"
                } else {
                    programs.push(path);
                    continue;
                };
                self.notes.push(format!("{} is not run: {reason}", relative(&path, self.folder).display()));
            }
        }
        Ok(programs)
    }

    /// Fails if a file at or below `path` needs a constant put in.
    fn refuse_constants(&self, path: &Path) -> Result<()> {
        if self.constants.is_empty() {
            return Ok(());
        }
        for entry in WalkDir::new(path).into_iter().flatten() {
            let text = read_text(entry.path(), Size::mib(4)).unwrap_or_default();
            let mut names = text
                .split("{{")
                .skip(1)
                .filter_map(|rest| rest.trim_start_matches('{').split(['}', '.']).next());
            if names.any(|name| self.constants.binary_search_by(|known| known.as_str().cmp(name)).is_ok()) {
                return Err(unsupported(entry.path(), "constants in programs and settings"));
            }
        }
        Ok(())
    }
}
