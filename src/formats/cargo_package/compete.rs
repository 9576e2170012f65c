//! What cargo-compete writes into `Cargo.toml`: each program's alias and address.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use serde::Deserialize;

use crate::base::Url;

/// `[package.metadata.cargo-compete]`
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct CompeteMetadata {
    pub(super) config: Option<PathBuf>,
    bin: BTreeMap<String, CompeteLine>,
    example: BTreeMap<String, CompeteLine>,
}

/// The new form is keyed by the target's name and gives an `alias`. The old one is keyed by the alias.
#[derive(Deserialize)]
struct CompeteLine {
    name: Option<String>,
    alias: Option<String>,
    problem: Option<CompeteAddress>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this is no address; write `problem = \"https://…\"`")]
enum CompeteAddress {
    New(String),
    Old { url: Option<String>, contest: Option<String> },
}

#[derive(Clone, Debug)]
pub(in crate::formats) struct CompeteEntry {
    pub(in crate::formats) alias: String,
    pub(in crate::formats) url: Option<String>,
    pub(in crate::formats) contest: Option<String>,
}

fn contest_in(url: &str) -> Option<String> {
    let url = Url::lenient(url)?;
    ["contests", "contest", "gym"].iter().find_map(|part| url.after(part)).map(str::to_owned)
}

impl CompeteMetadata {
    pub(super) fn by_target(self) -> HashMap<String, CompeteEntry> {
        let entry = |(key, line): (String, CompeteLine)| {
            let (url, contest) = match line.problem {
                Some(CompeteAddress::New(url)) => (Some(url), None),
                Some(CompeteAddress::Old { url, contest }) => (url, contest),
                None => (None, None),
            };
            let contest = url.as_deref().and_then(contest_in).or(contest);
            match line.alias {
                Some(alias) => (key, CompeteEntry { alias, url, contest }),
                None => (line.name.unwrap_or_else(|| key.clone()), CompeteEntry { alias: key, url, contest }),
            }
        };
        self.bin.into_iter().chain(self.example).map(entry).collect()
    }
}
