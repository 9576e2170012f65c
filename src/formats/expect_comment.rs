//! The `// expect: WA` comment at the top of an attempt.

use std::path::Path;

use crate::base::{Data, Error, IoContext, Result, open_regular};
use crate::model::{Expectation, Verdict};

/// How far into an attempt its `// expect:` comment may stand.
const HEADER_LINES: usize = 5;
const HEADER_BYTES: usize = 1 << 14;

pub(super) fn read_expectation(path: &Path) -> Result<Expectation> {
    let header = open_regular(path).and_then(|file| file.slice(0, HEADER_BYTES)).on("read", path)?;
    expectation(&header).map_err(|error| error.in_file(path))
}

/// What follows `EXPECT:`, where that opens a comment in `line`.
fn after_key(line: &str) -> Option<&str> {
    line.match_indices("EXPECT").find_map(|(at, key)| {
        let before = line[..at].trim_end_matches(['!', ' ', '\t']);
        let opens_comment = ["//", "#", "/*", "/**", "--"].iter().any(|mark| before.ends_with(mark));
        line[at + key.len()..].trim_start().strip_prefix(':').filter(|_| opens_comment)
    })
}

fn expectation(header: &[u8]) -> Result<Expectation> {
    for (index, line) in header.split(|&byte| byte == b'\n').take(HEADER_LINES).enumerate() {
        let line = String::from_utf8_lossy(line).to_ascii_uppercase();
        let Some(list) = after_key(&line) else { continue };
        // A remark may follow, in brackets or after a dash.
        let list = list.split(['(', '-', '—', ';', '#', '*']).next().unwrap_or_default();
        let list = list.split("//").next().unwrap_or_default();
        return listed(list).ok_or_else(|| {
            let all = Verdict::EARNED.map(Verdict::code).join(", ");
            let remedy = format!("write one or more of {all}, or a score such as 30 or 30..60");
            Error::new(format!("`{}` is not a list of verdicts", list.trim()), remedy).on_line(index + 1)
        });
    }
    Ok(Expectation::passing())
}

/// Verdicts, a score, or both, in upper case.
fn listed(list: &str) -> Option<Expectation> {
    let is_filler = |word: &&str| matches!(*word, "" | "OR" | "SCORE" | "POINTS");
    let (mut verdicts, mut score) = (Vec::new(), None);
    for word in list.split([',', '|', '=', ' ', '\t', '\r']).filter(|word| !is_filler(word)) {
        match Verdict::EARNED.into_iter().find(|verdict| verdict.code() == word) {
            Some(verdict) => verdicts.push(verdict),
            None if score.is_none() => score = Some(word.parse().ok()?),
            None => return None,
        }
    }
    match score {
        Some(range) => Some(Expectation::Scores(range, verdicts)),
        None => (!verdicts.is_empty()).then_some(Expectation::OneOf(verdicts)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_the_first_five_lines_count() {
        assert_eq!(
            expectation(b"\n\n\n\n// expect: WA (off by one)\n").unwrap().verdicts(),
            [Verdict::WrongAnswer]
        );
        assert_eq!(expectation(b"\n\n\n\n\n// expect: WA\n").unwrap().verdicts(), [Verdict::Accepted]);
    }

    #[test]
    fn one_kind_of_comment_mark_does_not_hide_another() {
        for header in [
            "# expect: TLE (n // 2 loops)",
            "half = n // 2  # expect: TLE",
            "#include <vector> // expect: TLE # 3",
            "/* expect: TLE */",
            "-- expect: TLE // slow",
        ] {
            assert_eq!(expectation(header.as_bytes()).unwrap().verdicts(), [Verdict::TimeLimit], "{header}");
        }
        assert_eq!(expectation(b"// what we expect: WA").unwrap().verdicts(), [Verdict::Accepted]);
    }

    #[test]
    fn an_unknown_or_missing_verdict_is_an_error() {
        for header in ["// expect: WRONG", "// expect:", "// expect: WA, JE"] {
            assert!(expectation(header.as_bytes()).is_err(), "{header}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn verdicts_are_read_however_they_are_typed(
            verdicts in prop::sample::subsequence(Verdict::EARNED.to_vec(), 1..4),
            start in "(\u{FEFF})?//[/!]? ?[eE]xpect ?: ?",
            separator in ", ?| | or ",
            lower: bool,
        ) {
            let codes = verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(&separator);
            let header = format!("{start}{}\r\nfn main() {{}}", if lower { codes.to_lowercase() } else { codes });
            prop_assert_eq!(expectation(header.as_bytes()).unwrap().verdicts(), verdicts);
        }
    }
}
