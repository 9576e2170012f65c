//! The names that contests' archives give to inputs and answers, other than `NAME.in` and `NAME.out`.

use std::ffi::OsStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CaseSide {
    Input,
    Answer,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct ArchiveName {
    pub(super) side: CaseSide,
    /// Its case's.
    pub(super) name: String,
    /// What it shares with the other half of its case.
    pub(super) key: String,
}

/// A file's name is a stem, one of two marks, a number, and an ending.
struct Scheme {
    input: &'static str,
    answer: &'static str,
    ending: &'static str,
    fits: fn(stem: &str, number: &str) -> bool,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Such as `1a`.
fn is_label(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

const SCHEMES: [Scheme; 6] = [
    // USACO's older archives.
    Scheme {
        input: "I.",
        answer: "O.",
        ending: "",
        fits: |stem, number| stem.is_empty() && is_number(number),
    },
    // COCI.
    Scheme { input: ".in.", answer: ".out.", ending: "", fits: |_, number| is_label(number) },
    // Themis, whose answers end in `.out` like any other.
    Scheme { input: ".inp", answer: ".out", ending: "", fits: |_, number| number.is_empty() },
    // Meta Hacker Cup, and CompetiTest with a number.
    Scheme {
        input: "_input",
        answer: "_output",
        ending: ".txt",
        fits: |_, number| number.is_empty() || is_number(number),
    },
    // atcoder-tools.
    Scheme {
        input: "in_",
        answer: "out_",
        ending: ".txt",
        fits: |stem, number| stem.is_empty() && is_number(number),
    },
    // Polygon, whose inputs have no mark.
    Scheme { input: "", answer: ".a", ending: "", fits: |stem, number| is_number(stem) && number.is_empty() },
];

impl Scheme {
    /// The stem and the number of `file`, if it has `mark`.
    fn split<'a>(&self, file: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
        let lower = file.to_ascii_lowercase();
        let body = lower.strip_suffix(self.ending)?;
        let at = body.rfind(&mark.to_ascii_lowercase())?;
        Some((&file[..at], &file[at + mark.len()..body.len()]))
            .filter(|(stem, number)| (self.fits)(stem, number))
    }
}

pub(super) fn recognise(file: &str) -> Option<ArchiveName> {
    SCHEMES.iter().find_map(|scheme| {
        let input = scheme.split(file, scheme.input).map(|parts| (CaseSide::Input, parts));
        let (side, (stem, number)) =
            input.or_else(|| Some((CaseSide::Answer, scheme.split(file, scheme.answer)?)))?;
        let name = if stem.is_empty() || number.is_empty() {
            [stem, number].concat()
        } else {
            format!("{stem}.{number}")
        };
        // A bare number pairs only with `.a`: beside `1.in` and `1.out`, it may be a compiled program.
        let key = if scheme.input.is_empty() { format!("{name}.a") } else { name.clone() };
        Some(ArchiveName { side, name, key })
    })
}

/// The name of the answer to the input called `file`.
pub(super) fn answer_to(file: &str) -> Option<String> {
    SCHEMES.iter().find_map(|scheme| {
        let (stem, number) = scheme.split(file, scheme.input)?;
        Some([stem, scheme.answer, number, scheme.ending].concat())
    })
}

/// Whether a file's name says so little that it is an input only if its answer is there.
pub(super) fn needs_answer(file: &OsStr) -> bool {
    file.to_str().is_some_and(is_number)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn each_archive_names_its_cases() {
        for (input, answer, name) in [
            ("I.10", "O.10", "10"),
            ("x.dummy.in.1a", "x.dummy.out.1a", "x.dummy.1a"),
            ("x.inp", "x.out", "x"),
            ("x_sample_input.txt", "x_sample_output.txt", "x_sample"),
            ("in_2.txt", "out_2.txt", "2"),
            ("01", "01.a", "01"),
        ] {
            assert_eq!(
                (answer_to(input).unwrap(), recognise(input).unwrap().name),
                (answer.into(), name.into())
            );
        }
        for stray in ["libx.a", "API.1", "1.in.bak", "main_1.txt", "x_inputs.txt"] {
            assert_eq!(recognise(stray), None, "{stray}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_input_and_its_answer_have_one_key(file in r"(İ|x|1|I\.|\.IN\.|\.inp|_input|in_){1,3}[0-9]?(\.txt)?") {
            if let Some(answer) = answer_to(&file) {
                let (input, answer) = (recognise(&file).unwrap(), recognise(&answer).unwrap());
                prop_assert_eq!((input.side, answer.side, input.key), (CaseSide::Input, CaseSide::Answer, answer.key));
            }
        }
    }
}
