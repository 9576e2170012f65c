//! cargo-compete: where `compete.toml` puts a program's test suite.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::base::{Error, Result, settings};
use crate::formats::cargo_package::{CargoPackage, CompeteEntry};
use crate::formats::folder::MANIFEST;

const USUAL_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

#[derive(Deserialize)]
struct CompeteConfig {
    #[serde(rename = "test-suite")]
    test_suite: Option<PathTemplate>,
}

/// The part of Liquid that paths need: text, and `{{ variable | filter }}`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct PathTemplate(Vec<TemplatePiece>);

enum TemplatePiece {
    Text(String),
    Value(Variable, Vec<fn(&str) -> String>),
}

#[derive(Clone, Copy)]
enum Variable {
    ManifestFolder,
    Contest,
    Target,
    Alias,
}

fn kebab_case(text: &str) -> String {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(text.chars()).zip(text.chars()) {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

impl TryFrom<String> for PathTemplate {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let unknown = |part: &str| {
            format!(
                "`{part}` in `test-suite` is not understood; use the variables manifest_dir, contest, bin_name \
                 and bin_alias, and the filters kebabcase, downcase and upcase"
            )
        };
        if text.contains("{%") {
            return Err(unknown("{%"));
        }
        let mut parts = text.split("{{");
        let mut pieces = vec![TemplatePiece::Text(parts.next().unwrap_or_default().to_owned())];
        for part in parts {
            let (inside, after) = part.split_once("}}").ok_or_else(|| unknown("{{"))?;
            let mut words = inside.split('|').map(|word| word.trim_matches([' ', '-']));
            let variable = match words.next().unwrap_or_default() {
                "manifest_dir" => Variable::ManifestFolder,
                "contest" => Variable::Contest,
                "bin_name" => Variable::Target,
                "bin_alias" | "problem" => Variable::Alias,
                other => return Err(unknown(other)),
            };
            let filter = |name| match name {
                "kebabcase" => Ok(kebab_case as fn(&str) -> String),
                "downcase" => Ok(str::to_lowercase as _),
                "upcase" => Ok(str::to_uppercase as _),
                other => Err(unknown(other)),
            };
            pieces.push(TemplatePiece::Value(variable, words.map(filter).collect::<Result<_, _>>()?));
            pieces.push(TemplatePiece::Text(after.to_owned()));
        }
        Ok(Self(pieces))
    }
}

impl PathTemplate {
    fn render(&self, package: &CargoPackage, target: &str, entry: &CompeteEntry) -> String {
        let folder = package.folder.to_string_lossy();
        let render = |piece: &TemplatePiece| match piece {
            TemplatePiece::Text(text) => text.clone(),
            TemplatePiece::Value(variable, filters) => {
                let value = match variable {
                    Variable::ManifestFolder => &folder,
                    Variable::Contest => entry.contest.as_deref().unwrap_or_default(),
                    Variable::Target => target,
                    Variable::Alias => &entry.alias,
                };
                filters.iter().fold(value.to_owned(), |value, filter| filter(&value))
            }
        };
        self.0.iter().map(render).collect()
    }
}

/// Where the test suite of a package's `target` is, or would be.
pub(super) fn suite_path(package: &CargoPackage, target: &str, entry: &CompeteEntry) -> Result<PathBuf> {
    let named = package.compete_config.iter().cloned();
    let above = package.folder.ancestors().map(|folder| folder.join("compete.toml"));
    let config = named.chain(above).find(|path| path.is_file());
    let template = match config.map(|path| settings::read::<CompeteConfig>(&path)).transpose()? {
        Some(CompeteConfig { test_suite: Some(template) }) => template,
        _ => PathTemplate::try_from(USUAL_SUITE.to_owned()).map_err(|cause| Error::new(cause, ""))?,
    };
    let path = template.render(package, target, entry);
    // A relative path starts at the root of the Cargo workspace: the package, or one of the manifests above it.
    let roots = package.folder.ancestors().filter(|folder| folder.join(MANIFEST).is_file());
    let from = |root: &Path| root.join(&path).components().collect::<PathBuf>();
    Ok(roots.map(from).find(|path| path.is_file()).unwrap_or_else(|| from(&package.folder)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn kebab_case_splits_at_capitals_and_signs() {
        assert_eq!(["A", "Ex", "twoSum_2"].map(kebab_case), ["a", "ex", "two-sum-2"]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_template_is_read_or_refused_with_a_remedy(text in r"(\{\{|\}\}|\||contest|upcase|[ /é%{-]){0,8}") {
            if let Err(message) = PathTemplate::try_from(text) {
                prop_assert!(message.contains("; use"));
            }
        }
    }
}
