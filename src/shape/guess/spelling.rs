//! Writes the examples' values as a shape does: numbers, alphabets, and words in parts.

use std::collections::BTreeSet;

use crate::shape::FieldKind;
use crate::shape::statement::pattern;

/// As people write it in a shape.
pub(super) fn spelled(value: i128) -> String {
    let text = value.to_string();
    let digits = text.trim_end_matches('0');
    if text.len() - digits.len() >= 4 { format!("{digits}e{}", text.len() - digits.len()) } else { text }
}

/// The characters that strings like these may have.
pub(super) fn alphabet(texts: &[&str]) -> String {
    let mut letters: BTreeSet<char> = texts.iter().flat_map(|text| text.chars()).collect();
    let (length, mut written) = (texts.iter().map(|text| text.len()).sum::<usize>(), String::new());
    for (first, last) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
        // A few letters that come again and again are the whole alphabet.
        let used = letters.range(first..=last).count();
        if used > 5 || used > 0 && length < 2 * used + 2 {
            letters.retain(|letter| !(first..=last).contains(letter));
            written += &format!("{first}-{last}");
        }
    }
    // Digits leave no gaps, and brackets have mates.
    let digits = Vec::from_iter(letters.range('0'..='9').copied());
    if let [first, _, .., last] = digits[..] {
        letters.extend(first..=last);
    }
    for pair in [['(', ')'], ['[', ']'], ['{', '}']] {
        if pair.iter().any(|own| letters.contains(own)) {
            letters.extend(pair);
        }
    }
    written += &quoted_letters(&letters);
    if written.is_empty() { "a-z".to_owned() } else { written }
}

/// As they stand between the quotes of an alphabet.
pub(super) fn quoted_letters(letters: &BTreeSet<char>) -> String {
    letters
        .iter()
        .flat_map(|&letter| matches!(letter, '"' | '\\' | '-').then_some('\\').into_iter().chain([letter]))
        .collect()
}

/// The parts of values that all have numbers in the same places, such as `12:30` or `+d6`.
pub(super) fn parts(texts: &[&str]) -> Option<FieldKind> {
    let runs = |text| Vec::from_iter(pattern!(r"\d+|\D+").find_iter(text).map(|run| run.as_str()));
    let is_number = |run: &str| run.starts_with(|first: char| first.is_ascii_digit());
    let all: Vec<Vec<&str>> = texts.iter().copied().map(runs).collect();
    let first = all.first().filter(|first| (2..=7).contains(&first.len()))?;
    all.iter()
        .all(|own| own.len() == first.len() && is_number(own[0]) == is_number(first[0]))
        .then_some(())?;
    let part = |place: usize| {
        let seen: BTreeSet<&str> = all.iter().map(|own| own[place]).collect();
        if !is_number(first[place]) {
            let is_mark = seen
                .iter()
                .all(|run| !run.contains(char::is_alphabetic) || run.len() <= 2 && texts.len() > 1);
            return (seen.len() <= 12 && is_mark).then(|| FieldKind::alternatives(seen));
        }
        let values: Vec<i128> =
            seen.iter().map(|run| run.parse().ok().filter(|_| run.len() < 10)).collect::<Option<_>>()?;
        let (lowest, highest, width) = (values.iter().min()?, *values.iter().max()?, first[place].len());
        let is_time = first.contains(&":") && highest < 60;
        let is_padded = seen.iter().all(|run| run.len() == width)
            && (is_time && width == 2 || seen.iter().any(|run| run.len() > 1 && run.starts_with('0')));
        let (low, high) = match place {
            _ if !is_time => (*lowest, highest.max(lowest + 1)),
            0 if highest < 24 && !first.iter().any(|run| run.contains(['m', 'M'])) => (0, 23),
            0 => (*lowest, highest),
            _ => (0, 59),
        };
        Some(format!("{low}..{high}{}", if is_padded { format!(" digits {width}") } else { String::new() }))
    };
    Some(FieldKind::Literal((0..first.len()).map(part).collect::<Option<Vec<_>>>()?.join(" ~ ")))
}
