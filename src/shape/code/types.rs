//! The ways in which a program reads its input, and the code that reads one value in each.

const WHOLE_INPUT: &str = "let input = std::io::read_to_string(std::io::stdin()).unwrap();";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReadingStyle {
    Proconio,
    /// Word by word, with `std`.
    Words,
    /// Line by line, with `std`, for an input in which the ends of lines matter.
    Lines,
}

#[derive(Clone)]
pub(super) enum ReadType {
    Single(&'static str),
    Tuple(Vec<ReadType>),
    /// With no length, the input states it just before, or in the style of lines it ends with its line.
    List(Box<ReadType>, Option<String>),
}

impl ReadingStyle {
    pub(super) fn preamble(self) -> &'static [&'static str] {
        match self {
            Self::Proconio => &[],
            Self::Words => &[
                WHOLE_INPUT,
                "let mut tokens = input.split_ascii_whitespace();",
                "let mut next = || tokens.next().expect(\"the input ended early\");",
            ],
            Self::Lines => &[
                WHOLE_INPUT,
                "let mut lines: std::collections::VecDeque<&str> = input.trim_end().lines().collect();",
            ],
        }
    }
}

impl ReadType {
    /// As `proconio` has it, or as a type of Rust.
    pub(super) fn name(&self, style: ReadingStyle) -> String {
        match (self, style == ReadingStyle::Proconio) {
            (Self::Single("Vec<char>"), true) => "proconio::marker::Chars".to_owned(),
            (Self::Single(name), _) => (*name).to_owned(),
            (Self::Tuple(members), _) => {
                format!("({})", Vec::from_iter(members.iter().map(|own| own.name(style))).join(", "))
            }
            (Self::List(element, Some(length)), true) => format!("[{}; {length}]", element.name(style)),
            (Self::List(element, None), true) => format!("[{}]", element.name(style)),
            (Self::List(element, _), false) => format!("Vec<{}>", element.name(style)),
        }
    }

    /// The code that reads one, where `word` takes the next word.
    pub(super) fn reading(&self, word: &str, style: ReadingStyle) -> String {
        match self {
            Self::Single("Vec<char>") => format!("{word}.chars().collect()"),
            Self::Single("String") => format!("{word}.to_owned()"),
            Self::Single(_) => format!("{word}.parse().unwrap()"),
            Self::Tuple(members) => {
                format!("({})", Vec::from_iter(members.iter().map(|own| own.reading(word, style))).join(", "))
            }
            Self::List(element, None) if style == ReadingStyle::Lines => {
                format!("words.map(|word| {}).collect()", element.reading("word", style))
            }
            Self::List(element, length) => {
                let length = length.clone().unwrap_or_else(|| format!("{word}.parse::<usize>().unwrap()"));
                format!("(0..{length}).map(|_| {}).collect()", element.reading(word, style))
            }
        }
    }
}
