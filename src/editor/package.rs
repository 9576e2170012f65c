//! The Cargo package that stands for one site's problems.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::problem::{Problem, Role, Workspace};
use crate::settings::quoted;
use crate::site::{Edition, Profile};
use crate::text::read_text;
use crate::units::Size;

const LARGEST_SOURCE: Size = Size::mib(4);

pub(super) struct Package {
    profile: Profile,
    /// Each program's path from the workspace's root, by its target's name.
    programs: BTreeMap<String, PathBuf>,
    /// A site can have dozens of crates, and an editor checks all that it is given.
    crates: BTreeSet<String>,
}

/// `text` as Cargo accepts it in a name.
pub(super) fn identifier(text: &str) -> String {
    text.chars().map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect()
}

impl Package {
    pub(super) fn new(profile: &Profile) -> Self {
        Self {
            profile: profile.clone(),
            programs: BTreeMap::new(),
            crates: profile.editor_crates.iter().cloned().collect(),
        }
    }

    pub(super) fn add(&mut self, problem: &Problem) {
        let helpers = Role::ALL.into_iter().filter_map(|role| problem.helper(role)).map(Path::to_owned);
        let sources = problem
            .own_sources()
            .unwrap_or_default()
            .into_iter()
            .chain(helpers)
            .chain(problem.attempt_files().unwrap_or_default());
        for source in sources
            .filter(|source| source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs")))
        {
            if !self.profile.crates.is_empty() {
                let text = read_text(&source, LARGEST_SOURCE).unwrap_or_default();
                let starts_path = |name: &&String| {
                    text.match_indices(&format!("{name}::")).any(|(at, _)| {
                        !text[..at].ends_with(|c: char| c.is_alphanumeric() || "_:".contains(c))
                    })
                };
                self.crates.extend(self.profile.crates.keys().filter(starts_path).cloned());
            }
            let stem = source.file_stem().unwrap_or_default().to_string_lossy();
            let mut name = identifier(&format!("p-{}-{stem}", problem.id));
            if self.programs.contains_key(&name) {
                name = format!(
                    "{name}-{}",
                    &blake3::hash(problem.show(&source).as_os_str().as_encoded_bytes()).to_hex()[..8]
                );
            }
            self.programs.insert(name, problem.show(&source).to_owned());
        }
    }

    pub(super) fn manifest(&self, name: &str, workspace: &Workspace) -> String {
        let from_here = |path: &Path| quoted(&Path::new("../..").join(path).to_string_lossy());
        // Helpers are built in 2021 at least, and a package has one edition for all its targets.
        let edition = self.profile.edition.max(Edition::E2021);
        let mut text = format!(
            "[package]\nname = \"{name}\"\nedition = \"{edition}\"\n\n[lints.rust]\nunexpected_cfgs = \"allow\"\n\n"
        );
        text += "[dependencies]\ntestkit = { path = \"../testkit\" }\n";
        let library = workspace.library().ok().flatten();
        text.extend(
            library.map(|library| {
                format!("{} = {{ path = \"../../solutions/lib\" }}\n", quoted(&library.package))
            }),
        );
        let crates = self.crates.iter().filter(|name| library.is_none_or(|library| library.name != **name));
        text.extend(crates.filter_map(|name| Some(self.profile.crates.get(name)?.manifest_line())));
        for (name, path) in &self.programs {
            text += &format!("\n[[bin]]\nname = \"{name}\"\npath = {}\ntest = false\n", from_here(path));
        }
        if self.programs.is_empty() {
            // Cargo refuses a package without a target.
            text += "\n[lib]\npath = \"../testkit/src/lib.rs\"\ntest = false\ndoctest = false\n";
        }
        text
    }
}
