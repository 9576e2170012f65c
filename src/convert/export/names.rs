//! Names that the package format allows, whatever they are made from.

use std::collections::HashSet;

const LONGEST: usize = 64;

/// `name` with only ASCII letters, digits, `_` and inner dashes. rustc takes such a file's stem as a crate name.
pub(super) fn plain(name: &str, fallback: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let mut plain = words.collect::<Vec<_>>().join("-");
    plain.truncate(LONGEST);
    if plain.is_empty() { fallback.to_owned() } else { plain }
}

/// What the folder of a package may be called.
pub(crate) fn short_name(name: &str) -> String {
    let short: String = name.to_ascii_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    if short.is_empty() { "problem".to_owned() } else { short }
}

/// Hands out names that differ even where letter case is ignored.
#[derive(Default)]
pub(crate) struct UniqueNames(HashSet<String>);

impl UniqueNames {
    pub(crate) fn take(&mut self, wanted: &str, fallback: &str) -> String {
        let plain = plain(wanted, fallback);
        let (mut name, mut number) = (plain.clone(), 1);
        while !self.0.insert(name.to_ascii_lowercase()) {
            number += 1;
            name = format!("{plain}-{number}");
        }
        name
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_names_become_allowed_and_distinct(wanted in prop::collection::vec("[aA2 ./é-]{0,4}|.{0,300}", 1..9)) {
            let mut names = UniqueNames::default();
            let taken: HashSet<String> = wanted.iter().map(|name| names.take(name, "x").to_lowercase()).collect();
            prop_assert_eq!(taken.len(), wanted.len());
            for name in taken {
                prop_assert!((1..200).contains(&name.len()) && !name.starts_with('-'));
                prop_assert!(name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte)));
            }
        }
    }
}
