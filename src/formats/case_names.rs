//! Which half of which case a file is, by its name, and what the other half is called.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::archive_names::{self, ArchiveName, CaseSide};
use super::folder::Folder;
use super::side_words;
use crate::base::name_of;

/// Where an answer to `input` belongs, in the layout that the input is in.
pub(crate) fn answer_path(input: &Path) -> PathBuf {
    let file = input.file_name().unwrap_or_default().to_string_lossy();
    let text_stem = strip_suffix(&file, ".txt");
    if let Some(stem) = strip_suffix(text_stem.unwrap_or(&file), ".in") {
        return input.with_file_name(format!("{stem}.out"));
    }
    let is_sorted =
        input.parent().and_then(Path::file_name).and_then(|name| folder_side(name.to_str()?)).is_some();
    if let Some(answer) = archive_names::answer_to(&file).filter(|_| !is_sorted) {
        return input.with_file_name(answer);
    }
    let file = strip_prefix(&file, "input").map_or_else(|| file.to_string(), |rest| format!("output{rest}"));
    match input.parent().map(|parent| (parent, parent.file_name().unwrap_or_default())) {
        Some((parent, name)) if name.eq_ignore_ascii_case("input") => {
            parent.with_file_name("output").join(file)
        }
        Some((parent, name)) if name.eq_ignore_ascii_case("in") => parent.with_file_name("out").join(file),
        _ => input.with_file_name(file),
    }
}

/// Where the answer to `input` waits while the case is being added.
///
/// Two files cannot appear at once. So the answer is written under this hidden name, then the input
/// appears, and then the answer gets its own name. A kill in between leaves a whole case or none.
pub(crate) fn pending_answer(input: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(input.file_stem().unwrap_or_default());
    name.push(".pending");
    input.with_file_name(name)
}

/// A file that is half of a case.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Half {
    pub(super) side: CaseSide,
    pub(super) name: String,
    /// What it shares with the other half.
    pub(super) key: String,
    /// Whether its name follows no known layout, so that it counts only where a case lacks this half.
    pub(super) is_guessed: bool,
}

fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

fn strip_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

pub(super) fn folder_side(name: &str) -> Option<CaseSide> {
    match name.to_ascii_lowercase().as_str() {
        "input" | "in" => Some(CaseSide::Input),
        "output" | "out" => Some(CaseSide::Answer),
        _ => None,
    }
}

/// What the file at `path`, below a case folder, is.
pub(super) fn recognise(path: &str) -> Option<Half> {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let (above, parent) = folders.rsplit_once('/').unwrap_or(("", folders));
    let parent_side = folder_side(parent);
    let group = if parent_side.is_some() { above } else { folders };
    let half = |side, name: &str, key: &str| {
        let join = |last: &str| if group.is_empty() { last.to_owned() } else { format!("{group}/{last}") };
        Some(Half { side, name: join(name), key: join(key), is_guessed: false })
    };

    // Notepad adds `.txt` to whatever name it is given.
    let text_stem = strip_suffix(file, ".txt");
    for (extension, side) in
        [(".in", CaseSide::Input), (".out", CaseSide::Answer), (".ans", CaseSide::Answer)]
    {
        if let Some(stem) = strip_suffix(text_stem.unwrap_or(file), extension) {
            return half(side, stem, stem);
        }
    }
    if parent_side.is_none()
        && let Some(ArchiveName { side, name, key }) = archive_names::recognise(file)
    {
        return half(side, &name, &key);
    }
    let stem = text_stem?;
    for (prefix, side) in [("input", CaseSide::Input), ("output", CaseSide::Answer)] {
        if let Some(number) = strip_prefix(stem, prefix)
            && (parent_side == Some(side) || number.ends_with(|c: char| c.is_ascii_digit()))
        {
            return half(side, stem, &format!("input{number}"));
        }
    }
    // AtCoder's archives have `in/NAME.txt` and `out/NAME.txt`; in `input/`, such a file is a stray note.
    let counts = parent.len() <= 3 || stem.contains(|c: char| c.is_ascii_digit());
    half(parent_side.filter(|_| counts)?, stem, stem)
}

/// What a word in the name of the file at `path` makes of it.
fn guess(path: &str) -> Option<Half> {
    let (group, file) = path.rsplit_once('/').unwrap_or(("", path));
    let (side, rest) = side_words::split(file)?;
    let name = match (group, rest.as_str()) {
        ("", "") => "input".to_owned(),
        (whole, "") | ("", whole) => whole.to_owned(),
        _ => format!("{group}/{rest}"),
    };
    Some(Half { side, key: name.clone(), name, is_guessed: true })
}

/// What the file at `path` is by a known layout, or else by a word in its name.
pub(super) fn half_of(path: &str) -> Option<Half> {
    recognise(path).or_else(|| guess(path))
}

/// The other files beside `file` that are the same half of its case, as `1.ans` is beside `1.out`.
pub(crate) fn copies_of(file: &Path) -> Vec<PathBuf> {
    let half = |path: &Path| recognise(&name_of(path)).map(|half| (half.side, half.key));
    let (Some(own), Some(Ok(folder))) = (half(file), file.parent().map(Folder::read)) else {
        return Vec::new();
    };
    folder.entries().filter(|path| path != file && half(path).as_ref() == Some(&own)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn strays_are_not_cases() {
        for path in ["notes.txt", "input.txt", "1.in~", "1.in.bak", "input/README.txt", "in", "마.txt"] {
            assert_eq!(recognise(path), None, "{path}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_halves_of_every_layout_find_each_other(
            group in "([g마 ]{1,3}/){0,2}",
            name in "[a마.]{0,3}[0-9]",
            (input, answer) in prop::sample::select(vec![
                ("#.in", "#.out"), ("#.IN", "#.Ans"), ("#.in.txt", "#.out"), ("in/#.in", "out/#.out"),
                ("in/#.txt", "out/#.txt"), ("input/input#.txt", "Output/OUTPUT#.TXT"), ("input#.txt", "output#.txt"),
            ]),
        ) {
            let suggested = answer_path(Path::new(&format!("{group}{}", input.replace('#', &name))));
            let suggested = recognise(&crate::base::with_slashes(&suggested)).unwrap();
            let half = |pattern: &str| recognise(&format!("{group}{}", pattern.replace('#', &name))).unwrap();
            let (input, answer) = (half(input), half(answer));
            prop_assert_eq!((input.side, answer.side), (CaseSide::Input, CaseSide::Answer));
            prop_assert_eq!((suggested.side, &suggested.key, &answer.key), (CaseSide::Answer, &input.key, &input.key));
            prop_assert!(input.name.starts_with(&group) && input.name.ends_with(&name));
        }
    }
}
