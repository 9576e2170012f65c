//! What some features of a package turn on in turn.

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::Dependency;

pub(super) const DEFAULT: &str = "default";

#[derive(Default)]
pub(super) struct Enabled<'a> {
    pub(super) features: BTreeSet<&'a str>,
    /// The optional dependencies.
    dependencies: BTreeSet<&'a str>,
    /// Each dependency with a feature that is asked of it.
    forwarded: BTreeSet<(&'a str, &'a str)>,
}

impl<'a> Enabled<'a> {
    /// `table` is the package's `[features]`.
    pub(super) fn by(asked: &'a BTreeSet<String>, table: &'a BTreeMap<String, Vec<String>>) -> Self {
        let mut enabled = Self::default();
        let mut waiting: Vec<&str> = asked.iter().map(String::as_str).collect();
        while let Some(entry) = waiting.pop() {
            if let Some(dependency) = entry.strip_prefix("dep:") {
                enabled.dependencies.insert(dependency);
            } else if let Some((dependency, feature)) = entry.split_once('/') {
                enabled.forwarded.insert((dependency.trim_end_matches('?'), feature));
                if !dependency.ends_with('?') {
                    enabled.dependencies.insert(dependency);
                    waiting.push(dependency);
                }
            } else if let Some(more) = table.get(entry).filter(|_| enabled.features.insert(entry)) {
                waiting.extend(more.iter().map(String::as_str));
            }
        }
        enabled
    }

    /// The features that are asked of `dependency`, unless it is off.
    pub(super) fn of(&self, dependency: &Dependency) -> Option<BTreeSet<String>> {
        let key = dependency.rename.as_deref().unwrap_or(&dependency.name);
        let forwarded = self.forwarded.iter().filter(|(to, _)| *to == key).map(|(_, feature)| *feature);
        let more = forwarded.chain(dependency.uses_default_features.then_some(DEFAULT)).map(str::to_owned);
        (!dependency.optional || self.dependencies.contains(key))
            .then(|| dependency.features.iter().cloned().chain(more).collect())
    }

    pub(super) fn cfgs(&self) -> Vec<String> {
        self.features.iter().map(|feature| format!("feature=\"{feature}\"")).collect()
    }
}
