//! A package's input and output validators.

use std::path::{Path, PathBuf};

use super::domjudge;
use super::metadata::Metadata;
use super::reader::{Format, METADATA, PackageReader, is_header_or_text, unsupported};
use super::submissions;
use crate::base::{Error, Result, Size, read_text, relative, with_slashes};
use crate::model::{Helper, Languages, Protocol, Requisite, Role, head};

/// The `build` script that `judge export` puts beside a Rust validator, for judges that do not know the language.
pub(crate) const RUST_BUILD: &str = "#!/bin/sh\nrustc --edition 2021 -C opt-level=3 main.rs -o run\n";

/// How the `run` script starts that it puts around helpers in other languages. Each lies in a folder named for its role.
pub(crate) const ADAPTER: &str =
    "#!/bin/sh\n# Adapts the programs here, which speak testlib's protocol, to that of a problem package.\n";

pub(crate) fn is_adapter(program: &Path) -> bool {
    head(&program.join("run")).starts_with(ADAPTER)
}

/// The helper that a package's `program` is. One within an [`ADAPTER`] is called without that.
pub(crate) fn helper(role: Role, program: &Path) -> Helper {
    match is_adapter(program) {
        true => Helper { role, source: program.join(role.name()), protocol: Protocol::Testlib },
        false => Helper { role, source: program.to_owned(), protocol: Protocol::Kattis },
    }
}

/// Whether scripts decide how a program is built or run. Those of `judge export` do only what `judge` does anyway.
fn has_scripts(program: &Path) -> bool {
    let build = program.join("build");
    let is_usual = || read_text(&build, Size::kib(1)).is_ok_and(|text| text == RUST_BUILD);
    (program.join("run").is_file() || build.is_file() && !is_usual()) && !is_adapter(program)
}

impl PackageReader<'_> {
    pub(super) fn output_validator(&mut self, metadata: &Metadata) -> Result<Option<PathBuf>> {
        // A package's own validator takes the place of the server's program when DOMjudge imports it.
        for (requisite, sentence) in domjudge::server_programs(self.folder)? {
            let (has_own, words) = match requisite {
                Requisite::Interactor => (metadata.is_interactive(), "custom interactive"),
                _ => (metadata.asks_for_validator(), "custom"),
            };
            if !has_own {
                let remedy =
                    format!("put it in output_validators/, and write `validation: {words}` in {METADATA}");
                let cause = format!("{sentence}, so nothing was judged");
                return Err(Error::at(&self.folder.join(domjudge::SETTINGS), cause, remedy));
            }
        }
        let (current, legacy) = (self.folder.join("output_validator"), self.folder.join("output_validators"));
        let mut found = match &self.entries(&current)?[..] {
            [] => self.entries(&legacy)?,
            [only] if !has_scripts(&current) => vec![only.clone()],
            _ => vec![current],
        };
        found.retain(|path| !is_header_or_text(path));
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
            // An adapter works out scores by its arguments.
            [only] if has_scripts(only) || is_adapter(only) && metadata.grading().is_some() => {
                Err(unsupported(only, "`build` and `run` scripts"))
            }
            [only] if submissions::is_python_2(only) => Err(unsupported(only, "Python 2 programs")),
            [only] => Ok(Some(only.clone())),
            _ => Err(unsupported(&legacy, "several output validators")),
        }
    }

    pub(super) fn input_validators(&mut self, languages: &Languages) -> Result<Vec<PathBuf>> {
        let mut programs = Vec::new();
        for name in ["input_validators", "input_format_validators"] {
            for path in
                self.entries(&self.folder.join(name))?.into_iter().filter(|path| !is_header_or_text(path))
            {
                let reason = if has_scripts(&path) {
                    "`build` and `run` scripts are not supported"
                } else if languages.of(&path).is_none() || submissions::is_python_2(&path) {
                    "it is no program in a known language"
                } else {
                    programs.push(path);
                    continue;
                };
                self.notes
                    .push(format!("{} is not run: {reason}", with_slashes(relative(&path, self.folder))));
            }
        }
        Ok(programs)
    }
}
