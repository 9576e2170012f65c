//! `generators/generators.yaml`, from which BAPCtools makes a package's cases.

use serde_json::Value;

use super::reader::PackageReader;
use crate::base::{Error, Result};
use crate::formats::yaml;
use crate::model::Case;

const FILE: &str = "generators/generators.yaml";
const GENERATE: &str = "generate them with BAPCtools' `bt generate`";

impl PackageReader<'_> {
    /// Fails if the secret cases are still to be generated, and notes it if only some seem to be.
    pub(super) fn check_generated(&mut self, cases: &[Case]) -> Result<()> {
        let file = self.folder.join(FILE);
        if !file.is_file() {
            return Ok(());
        }
        let found = cases.iter().filter(|case| case.name.starts_with("secret/")).count();
        if found == 0 {
            return Err(Error::at(
                &file,
                "the secret cases are not in data/, so nothing was judged",
                GENERATE,
            ));
        }
        let listed = yaml::read::<Value>(&file).map_or(0, |all| least_cases(&all["data"]["secret"]));
        if found < listed {
            self.notes
                .push(format!("data/secret has {found} of the {listed} or more cases in {FILE}; {GENERATE}"));
        }
        Ok(())
    }
}

/// The fewest cases that a group gives. Its `data` is a map by name, or a list of such maps.
fn least_cases(group: &Value) -> usize {
    let maps = group["data"].as_array().map_or(std::slice::from_ref(&group["data"]), Vec::as_slice);
    let entries = maps.iter().filter_map(Value::as_object).flat_map(|map| map.values());
    let is_case = |entry: &Value| {
        entry.is_string() || ["generate", "copy", "in"].iter().any(|key| entry.get(key).is_some())
    };
    entries.map(|entry| if is_case(entry) { 1 } else { least_cases(entry) }).sum()
}
