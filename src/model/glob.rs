//! Patterns for the names of cases and solutions: `*` within a name, and `{a,b}`.

use serde::Deserialize;

const MOST_ALTERNATIVES: usize = 1024;
const LONGEST: usize = 1024;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Glob {
    text: String,
    /// Without braces.
    alternatives: Vec<String>,
}

impl TryFrom<String> for Glob {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.len() > LONGEST || text.contains("**") || text.contains('[') {
            return Err(format!("this is no pattern; use only `*` and `{{a,b}}`, in up to {LONGEST} bytes"));
        }
        let (mut waiting, mut alternatives) = (vec![text.clone()], Vec::new());
        while let Some(pattern) = waiting.pop() {
            let innermost =
                pattern.split_once('}').and_then(|(start, end)| Some((start.rsplit_once('{')?, end)));
            match innermost {
                Some(((start, choices), end)) => {
                    waiting.extend(choices.split(',').map(|choice| format!("{start}{choice}{end}")));
                }
                None => alternatives.push(pattern.trim_end_matches('/').to_owned()),
            }
            if waiting.len() + alternatives.len() > MOST_ALTERNATIVES {
                return Err(format!("the pattern has over {MOST_ALTERNATIVES} alternatives; use `*`"));
            }
        }
        Ok(Self { text, alternatives })
    }
}

impl Glob {
    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it matches `path` itself.
    pub(crate) fn names(&self, path: &str) -> bool {
        self.covers(path) && !path.rsplit_once('/').is_some_and(|(above, _)| self.covers(above))
    }

    /// Whether it matches `path` or a folder above it.
    pub(crate) fn covers(&self, path: &str) -> bool {
        self.alternatives.iter().any(|pattern| {
            let mut names = path.split('/');
            pattern.split('/').all(|part| names.next().is_some_and(|name| matches(part, name)))
        })
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    inside
        .and_then(|inside| middle.split('*').try_fold(inside, |left, piece| Some(left.split_once(piece)?.1)))
        .is_some()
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
        assert!(Glob::try_from("{a,b}".repeat(40)).is_err());
    }
}
