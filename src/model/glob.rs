//! Patterns for the names of cases and solutions: `*` within a name, and `{a,b}`.

use globset::{GlobBuilder, GlobSet};
use serde::Deserialize;

const LONGEST: usize = 1024;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Glob {
    text: String,
    matcher: GlobSet,
}

impl TryFrom<String> for Glob {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_plain = text.len() <= LONGEST && !text.contains("**") && !text.contains('[');
        let mut glob = GlobBuilder::new(text.trim_end_matches('/'));
        glob.literal_separator(true).empty_alternates(true).backslash_escape(false);
        match is_plain.then(|| GlobSet::new([glob.build()?])) {
            Some(Ok(matcher)) => Ok(Self { text, matcher }),
            _ => Err(format!("this is no pattern; use only `*` and `{{a,b}}`, in up to {LONGEST} bytes")),
        }
    }
}

impl PartialEq for Glob {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Glob {
    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it matches `path` itself.
    pub(crate) fn names(&self, path: &str) -> bool {
        self.matcher.is_match(path)
    }

    /// Whether it matches `path` or a folder above it.
    pub(crate) fn covers(&self, path: &str) -> bool {
        self.names(path) || path.match_indices('/').any(|(end, _)| self.names(&path[..end]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_covers_what_it_names_and_all_below() {
        for (pattern, path, covered) in [
            ("secret", "secret/a/1", true),
            ("secret/*-easy", "secret/01-easy", true),
            ("secret/*-easy", "secret/a/01-easy", false),
            ("sec", "secret/1", false),
            ("*/{a,b{1,2}}.py", "accepted/b2.py", true),
            ("a*b*a", "aba", true),
            ("a*a", "a", false),
            ("secret/1/2", "secret/1", false),
        ] {
            assert_eq!(Glob::try_from(pattern.to_owned()).unwrap().covers(path), covered, "{pattern} {path}");
        }
        assert!(["{a,b", "a/**", "[ab]"].iter().all(|&text| Glob::try_from(text.to_owned()).is_err()));
    }
}
