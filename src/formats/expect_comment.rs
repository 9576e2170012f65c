//! The `// expect: WA` comment at the top of an attempt.

use std::path::Path;

use crate::base::{Data, Error, IoContext, Result, open_regular};
use crate::model::{Expectation, Verdict};

/// How far into an attempt its `// expect:` comment may stand.
const HEADER_LINES: usize = 5;
const HEADER_BYTES: usize = 1 << 14;
const LONGEST_COMMENT: usize = 200;

fn header(path: &Path) -> Result<Vec<u8>> {
    open_regular(path).and_then(|file| file.slice(0, HEADER_BYTES)).on("read", path)
}

pub(super) fn read_expectation(path: &Path) -> Result<Expectation> {
    expectation(&header(path)?).map_err(|error| error.in_file(path))
}

/// The number in a comment such as `expected: 30`. It does not count, since it may as well be an output.
pub(super) fn unread_score(path: &Path) -> Option<String> {
    let header = header(path).ok()?;
    let is_unread = |ExpectComment { is_exact, list }: &ExpectComment| {
        !is_exact && matches!(listed(list), Some(Expectation::Scores(_, verdicts)) if verdicts.is_empty())
    };
    let mut comments = header.split(|&byte| byte == b'\n').take(HEADER_LINES).filter_map(comment_in);
    comments.find(is_unread).map(|comment| comment.list.to_lowercase())
}

/// The other words that people put before a verdict. They count only when a verdict does follow.
const OTHER_KEYS: [&str; 9] = [
    SCORE_KEY,
    "@EXPECTED RESULTS@",
    "EXPECTED",
    "EXPECTS",
    "EXPECTED VERDICT",
    "EXPECTED RESULT",
    "EXPECT VERDICT",
    "VERDICT",
    "SHOULD GET",
];
const SCORE_KEY: &str = "EXPECTED SCORE";
const SEPARATORS: [char; 7] = [',', '|', '/', '=', ' ', '\t', '\r'];
const COMMENT_MARKS: [&str; 6] = ["//", "#", "/*", "--", "\"\"\"", "*"];
const LONG_NAMES: [(&str, &str); 12] = [
    ("WRONG ANSWER", "WA"),
    ("TIME LIMIT EXCEEDED", "TLE"),
    ("TIME LIMIT", "TLE"),
    ("MEMORY LIMIT EXCEEDED", "MLE"),
    ("OUTPUT LIMIT EXCEEDED", "OLE"),
    ("RUNTIME ERROR", "RE"),
    ("RUN TIME ERROR", "RE"),
    ("RTE", "RE"),
    ("ACCEPTED", "AC"),
    ("TIMELIMIT", "TLE"),
    ("RUN ERROR", "RE"),
    ("CORRECT", "AC"),
];

/// A comment that has the form of an expectation.
struct ExpectComment {
    /// Whether it starts with `expect:` or `expected score:` to the letter, and so can be nothing else.
    is_exact: bool,
    list: String,
}

/// `comment` is in upper case, and has lost its mark.
fn stated(comment: &str) -> Option<ExpectComment> {
    let comment = comment.trim_start_matches(['!', '/', '*', ' ', '\t']).replace('_', " ");
    let (key, list) = comment.split_once([':', '=']).or_else(|| comment.split_once(' '))?;
    let is_near = |known: &&str| strsim::osa_distance(key.trim(), known) <= 1;
    if !["EXPECT"].iter().chain(&OTHER_KEYS).any(is_near) {
        return None;
    }
    // A remark may follow, in brackets or after a dash.
    let list = list.trim_start_matches([' ', '-', '—']).replace("WRONG-", "WRONG ").replace("RUN-", "RUN ");
    let list = list.split(['(', '-', '—', ';', '#', '*', '"']).next().unwrap_or_default();
    let list = list.split("//").next().unwrap_or_default().trim().to_owned();
    let is_score = key.trim() == SCORE_KEY && list.starts_with(|first: char| first.is_ascii_digit());
    Some(ExpectComment {
        is_exact: (key.trim() == "EXPECT" || is_score) && comment[key.len()..].starts_with(':'),
        list: LONG_NAMES.iter().fold(list, |list, (name, code)| list.replace(name, code)),
    })
}

fn comment_in(line: &[u8]) -> Option<ExpectComment> {
    let line: String = String::from_utf8_lossy(line).to_ascii_uppercase();
    let starts =
        COMMENT_MARKS.iter().flat_map(|mark| line.match_indices(mark)).map(|(at, mark)| at + mark.len());
    starts.map(|start| &line[start..line.floor_char_boundary(start + LONGEST_COMMENT)]).find_map(stated)
}

fn expectation(header: &[u8]) -> Result<Expectation> {
    let mut found = None;
    for (index, line) in header.split(|&byte| byte == b'\n').enumerate() {
        let Some(ExpectComment { is_exact, list }) = comment_in(line) else { continue };
        let starts_with_verdict = list.split(SEPARATORS).next().and_then(verdict).is_some();
        let fault = |cause, remedy| Err(Error::new(cause, remedy).on_line(index + 1));
        return match listed(&list) {
            _ if !(starts_with_verdict || is_exact && index < HEADER_LINES) => continue,
            _ if found.is_some() && index >= HEADER_LINES => break,
            Some(_) if found.is_some() => {
                fault("this is a second expectation".to_owned(), "list all in one".to_owned())
            }
            Some(expectation) if index < HEADER_LINES => {
                found = Some(expectation);
                continue;
            }
            Some(_) => fault(
                "this expectation stands too far down to count".to_owned(),
                format!("move it into the first {HEADER_LINES} lines"),
            ),
            None if index >= HEADER_LINES => continue,
            None => {
                let all = Verdict::EARNED.map(Verdict::code).join(", ");
                let remedy = format!("write one or more of {all}, or a score such as 30 or 30..60");
                fault(format!("`{list}` is not a list of verdicts"), remedy)
            }
        };
    }
    Ok(found.unwrap_or_else(Expectation::passing))
}

/// The verdict that `word` is the code of. Polygon and Codeforces leave out the last letter of `TLE` and its kin.
fn verdict(word: &str) -> Option<Verdict> {
    let is_short = |code: &str| word.len() == 2 && code.strip_suffix('E') == Some(word);
    Verdict::EARNED.into_iter().find(|own| own.code() == word || is_short(own.code()))
}

/// Verdicts, a score, or both, in upper case.
fn listed(list: &str) -> Option<Expectation> {
    let is_filler = |word: &&str| matches!(*word, "" | "OR" | "SCORE" | "POINTS");
    let (mut verdicts, mut score) = (Vec::new(), None);
    for word in list.split(SEPARATORS).filter(|word| !is_filler(word)) {
        match verdict(word) {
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
        assert!(expectation(b"\n\n\n\n\n// expect: WA\n").unwrap_err().to_string().contains("too far down"));
        assert_eq!(expectation(b"\n\n\n\n\n// expect: 42\n").unwrap().verdicts(), [Verdict::Accepted]);
    }

    #[test]
    fn other_words_count_when_a_verdict_follows() {
        for header in [
            "# expected: WA",
            "// Expects WA",
            "// expcet: WA",
            "# expect - WA",
            "# expected: wrong-answer",
            "// @EXPECTED_RESULTS@: WRONG-ANSWER",
            "// expect = WA",
            "// expected verdict: wrong answer",
            "// verdict: WRONG_ANSWER",
            "/*\n * expect: WA\n */",
            "\"\"\"expected: WA\"\"\"",
        ] {
            assert_eq!(
                expectation(header.as_bytes()).unwrap().verdicts(),
                [Verdict::WrongAnswer],
                "{header}"
            );
        }
        for header in ["// expected: 42", "// expected value of a die", "# expects two numbers"] {
            assert_eq!(expectation(header.as_bytes()).unwrap().verdicts(), [Verdict::Accepted], "{header}");
        }
    }

    #[test]
    fn short_codes_and_scores_count_and_a_second_comment_is_refused() {
        assert_eq!(
            expectation(b"# Expected: TL/WA").unwrap().verdicts(),
            [Verdict::TimeLimit, Verdict::WrongAnswer]
        );
        assert!(expectation(b"# expected score: 30").unwrap().score().is_some());
        assert!(expectation(b"// expected score: the sum of p").unwrap().score().is_none());
        assert!(expectation(b"# expect: AC\n# expect: WA").unwrap_err().to_string().contains("second"));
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
