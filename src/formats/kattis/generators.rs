//! `generators/generators.yaml`, from which BAPCtools makes a package's cases.

use serde_json::Value;

use super::reader::PackageReader;
use crate::base::{Error, Result};
use crate::formats::yaml;
use crate::model::Case;

const FILE: &str = "generators/generators.yaml";
const GENERATE: &str = "generate them with BAPCtools' `bt generate`";

pub(super) fn is_secret(case: &Case) -> bool {
    case.name.starts_with("secret/")
}

impl PackageReader<'_> {
    /// A sentence on the secret cases that are not there, if there are such. Fails if no case at all is.
    pub(super) fn missing_cases(&self, cases: &[Case]) -> Result<Option<String>> {
        let (file, found) = (self.folder.join(FILE), cases.iter().filter(|case| is_secret(case)).count());
        if !file.is_file() {
            return Ok((found == 0 && !cases.is_empty()).then(|| "data/secret has no cases".to_owned()));
        } else if cases.is_empty() {
            return Err(Error::at(&file, "the cases are not in data/, so nothing was judged", GENERATE));
        }
        let listed = yaml::read::<Value>(&file).map_or(0, |all| least_cases(&all["data"]["secret"])).max(1);
        Ok((found < listed)
            .then(|| format!("data/secret has {found} of the {listed} or more cases in {FILE}; {GENERATE}")))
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
