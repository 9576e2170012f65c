//! File names that say in a word which half of a case they are, such as `x.input`, `in1.txt` or `1/expected`.

use super::archive_names::CaseSide;

const INPUT_WORDS: [&str; 5] = ["in", "inp", "input", "stdin", "i"];
const ANSWER_WORDS: [&str; 11] =
    ["out", "output", "ans", "answer", "expected", "exp", "stdout", "sol", "res", "ok", "o"];
/// The endings of files that are no cases, whatever else their names say.
const OTHER_ENDINGS: [&str; 38] = [
    "rs", "c", "cc", "cpp", "h", "py", "java", "sh", "js", "exe", "md", "desc", "hint", "toml", "yaml",
    "yml", "html", "pdf", "png", "jpg", "svg", "bak", "orig", "swp", "go", "kt", "cs", "rb", "hs", "hpp",
    "bat", "class", "pyc", "tex", "gif", "log", "ini", "db",
];
/// The words in the names of people's own notes.
const NOTE_WORDS: [&str; 6] = ["readme", "note", "notes", "todo", "license", "ideas"];

pub(super) fn side_of(word: &str) -> Option<CaseSide> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is_among(&INPUT_WORDS) {
        Some(CaseSide::Input)
    } else {
        is_among(&ANSWER_WORDS).then_some(CaseSide::Answer)
    }
}

/// The runs of letters in `text`, each with its offset.
pub(super) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

pub(super) fn is_other_file(file: &str) -> bool {
    let ending = file.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase());
    file.ends_with('~') || ending.is_some_and(|ending| OTHER_ENDINGS.contains(&&*ending))
}

/// Which half `file` is by its last such word, and what is left of its name. That may be nothing.
pub(super) fn split(file: &str) -> Option<(CaseSide, String)> {
    const MARKS: [char; 4] = ['.', '-', '_', ' '];
    let stem = file
        .rsplit_once('.')
        .filter(|(_, ending)| ending.eq_ignore_ascii_case("txt"))
        .map_or(file, |parts| parts.0);
    let sides = words(stem).filter_map(|(start, word)| Some((start, start + word.len(), side_of(word)?)));
    let (start, end, side) = sides.last().filter(|_| !is_other_file(file))?;
    let parts = [&stem[..start], &stem[end..]].map(|part| part.trim_matches(MARKS));
    Some((side, parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".")))
}

/// Whether someone could take `file`, in a folder of cases, for half of one or for a parcel of them.
pub(super) fn looks_like_case(file: &str) -> bool {
    let is_note = words(file).any(|(_, word)| NOTE_WORDS.contains(&&*word.to_lowercase()));
    let is_data = file.contains(|c: char| c == '.' || c.is_ascii_digit());
    split(file).is_some() || is_data && !is_note && !is_other_file(file)
}

/// Whether `file`, in lower case, says by itself that it is an input or a parcel of cases, wherever it lies.
pub(super) fn is_plainly_case(file: &str) -> bool {
    let is_archive = [".zip", ".7z", ".tar", ".gz"].iter().any(|ending| file.ends_with(ending));
    file.ends_with(".in")
        || is_archive && ["test", "case", "sample", "data"].iter().any(|word| file.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halves_of_a_case_leave_one_name() {
        for (input, answer, name) in [
            ("x.input", "x.output", "x"),
            ("X.Input.TXT", "X.answer.txt", "X"),
            ("in1.txt", "out1.txt", "1"),
            ("all-in_input", "all-in.expected", "all-in"),
            ("big-in-2.txt", "big-ans-2.txt", "big.2"),
            ("input.txt", "output.txt", ""),
        ] {
            assert_eq!(split(input), Some((CaseSide::Input, name.to_owned())));
            assert_eq!(split(answer), Some((CaseSide::Answer, name.to_owned())));
        }
        assert!(
            ["bigInput.txt", "big.a", "edge_result.txt", "big.otu", "q2"].into_iter().all(looks_like_case)
        );
        for other in [
            "notes.txt",
            "README.txt",
            "Makefile",
            "Thumbs.db",
            "gen.go",
            "main.rs",
            "input.rs",
            "1.in.bak",
            "1.in~",
            "1.desc",
            "README",
        ] {
            assert!(!looks_like_case(other), "{other}");
        }
    }
}
