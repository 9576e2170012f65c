//! Lists of words, which a package's YAML may write as text, as a list or as a map.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Arguments in any of the ways in which the formats write them.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Words {
    /// A list, or text that was split at whitespace.
    List(Vec<String>),
    ByName(BTreeMap<String, Vec<String>>),
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordsVisitor)
    }
}

struct WordsVisitor;

impl<'de> Visitor<'de> for WordsVisitor {
    type Value = Words;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text or a list")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Words, E> {
        Ok(Words::List(Vec::new()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Words, E> {
        Ok(Words::List(text.split_whitespace().map(str::to_owned).collect()))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Words, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Words, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Words, E> {
        self.visit_str(&format!("{number:?}"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Words, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(Words::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Words, A::Error> {
        let lists = BTreeMap::<String, WordList>::deserialize(de::value::MapAccessDeserializer::new(map))?;
        let mut all: BTreeMap<_, _> =
            lists.into_iter().map(|(name, WordList(words))| (name, words)).collect();
        // The legacy format names one program under `name`.
        if let (Some(name), Some(flags)) = (all.get("name"), all.get("flags")) {
            all = BTreeMap::from([(name.join(" "), flags.clone())]);
        }
        Ok(Words::ByName(all))
    }
}

/// [`Words`] where a map makes no sense.
#[derive(Clone, Debug, Default)]
pub(super) struct WordList(pub(super) Vec<String>);

impl<'de> Deserialize<'de> for WordList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Words::deserialize(deserializer)? {
            Words::List(words) => Ok(Self(words)),
            Words::ByName(_) => Err(de::Error::custom("a map cannot stand here; write text or a list")),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use proptest::prelude::*;

    use super::*;
    use crate::formats::yaml::parse;

    #[test]
    fn numbers_in_a_list_keep_their_spelling() {
        let WordList(words) = parse("[1.50, 007, 1e-6, no]").unwrap();
        assert_eq!(words, ["1.50", "007", "1e-6", "no"]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_text_is_read_or_refused_on_one_of_its_lines(text in "([ \ta-cé:&*\\[\\]{},'#-]{0,8}\n){0,4}") {
            if let Err(error) = parse::<BTreeMap<String, Words>>(&text) {
                let shown = error.in_file(Path::new("p")).to_string();
                let line: usize = shown.split(':').nth(1).unwrap().parse().unwrap();
                prop_assert!(line <= text.lines().count() + 1, "{shown}");
            }
        }
    }
}
