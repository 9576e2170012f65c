//! Ordering, suggesting, listing and quoting names.

use std::cmp::Ordering;

use super::visible::printable;
use crate::base::system::with_slashes;

/// The last part of `path`, or all of one that has no parts.
pub(crate) fn name_of(path: &std::path::Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A path as it is shown to people.
pub(crate) fn printable_path(path: &std::path::Path) -> String {
    printable(&with_slashes(path))
}

/// Whether the name of a file starts with a dot.
pub(crate) fn is_hidden(name: impl AsRef<std::ffi::OsStr>) -> bool {
    name.as_ref().as_encoded_bytes().starts_with(b".")
}

/// Orders names as people count: `t2` before `t10`, whatever the letter case.
pub(crate) fn natural_order(left: &str, right: &str) -> Ordering {
    /// Each byte by itself, except that a run of digits is one piece, ordered by its value.
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            if run[0].is_ascii_digit() {
                let value = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                (b'0', value.len(), value)
            } else {
                (run[0].to_ascii_lowercase(), 0, &run[..0])
            }
        })
    }
    pieces(left).cmp(pieces(right)).then_with(|| left.cmp(right))
}

/// The known name that `typed` most likely was meant to be, whole or in part, if any is close.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let whole = strsim::normalized_damerau_levenshtein(&typed, &name);
        let part =
            name.split(['-', '_', '/']).map(|word| strsim::normalized_damerau_levenshtein(&typed, word));
        whole.max(part.fold(0.0, f64::max) * 0.79)
    };
    known
        .into_iter()
        .map(|name| (likeness(name), name))
        .filter(|&(likeness, _)| likeness >= 0.45)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, name)| name)
}

/// The remedy for a name that is close to a known one.
pub(crate) fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(typed, known).map(|near| format!("did you mean `{near}`?"))
}

/// `1 case`, `2 cases`.
pub(crate) fn count<N: std::fmt::Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let ending = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// The first `most` of `names`, and how many are left.
pub(crate) fn list_some(names: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<&str> = names.iter().take(most).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        left => format!("{} and {left} more", shown.join(", ")),
    }
}

/// What joins two commands on one line. The PowerShell that comes with Windows has no `&&`.
pub(crate) const THEN: &str = if cfg!(windows) { "; " } else { " && " };

/// `word` as it must be typed, in this system's usual shell, to reach a command as one argument.
pub(crate) fn shell_word(word: &str) -> String {
    if cfg!(windows) { powershell_word(word) } else { posix_word(word) }
}

fn powershell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"-_./\+:".contains(c);
    // It takes the typographic quotes for the plain ones.
    let is_single_quote = |c: char| "'‘’‚‛".contains(c);
    if printable(word) != word {
        let spelled = |unit: u16| match char::from_u32(unit.into()).filter(char::is_ascii_alphanumeric) {
            Some(plain) => plain.into(),
            None => format!("$([char]{unit})"),
        };
        format!("\"{}\"", word.encode_utf16().map(spelled).collect::<String>())
    } else if !word.is_empty() && !word.starts_with('-') && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        let doubled = word.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(is_single_quote(c))));
        format!("'{}'", doubled.collect::<String>())
    }
}

/// The same for `sh`, on any system.
pub(crate) fn posix_word(word: &str) -> String {
    if printable(word) != word {
        let bytes: String = word.bytes().flat_map(std::ascii::escape_default).map(char::from).collect();
        format!("$'{bytes}'")
    } else if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./+,:@".contains(c)) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn names_sort_as_people_count() {
        let mut names = ["t10", "T3", "t2", "t1", "t02", "a/9", "99999999999999999999999", "8"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["8", "99999999999999999999999", "a/9", "t1", "t02", "t2", "T3", "t10"]);
    }

    #[test]
    fn a_suggestion_is_near_or_absent() {
        let known = ["forming-a-magic-square", "time_limit", "memory_limit"];
        assert_eq!(nearest("timelimit", known), Some("time_limit"));
        assert_eq!(nearest("froming", known), Some("forming-a-magic-square"));
        assert_eq!(nearest("xyzzy", known), None);
    }

    #[test]
    fn words_are_quoted_only_when_a_shell_needs_it() {
        assert_eq!(shell_word("마방진/a-1"), "마방진/a-1");
        assert_eq!(posix_word("it's $x"), r"'it'\''s $x'");
        assert_eq!(posix_word("a\x1b'"), r"$'a\x1b\''");
        assert_eq!(
            [r"C:\a", "it's $x", "a,b", "a\x1b"].map(powershell_word),
            [r"C:\a", "'it''s $x'", "'a,b'", "\"a$([char]27)\""]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn natural_order_is_total(mut names in prop::collection::vec("[aA01/-]{0,4}", 3)) {
            names.sort_by(|a, b| natural_order(a, b));
            prop_assert!(natural_order(&names[0], &names[2]).is_le());
            prop_assert_eq!(natural_order(&names[0], &names[1]).is_eq(), names[0] == names[1]);
        }
    }
}
