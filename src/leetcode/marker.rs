//! Where the generated part lies, and whether it is still as it was generated.
//!
//! The closing marker carries a fingerprint of the code before it. Only a part that matches its
//! fingerprint is ever replaced, so no edit is lost. Whitespace does not count, since editors and
//! version control change it unasked.

use std::ops::Range;

const OPENING: &str = "// ---- judge: generated";
const OPENING_REST: &str = " from the code above, and not submitted. Delete it to get a fresh one. ----";
const CLOSING: &str = "// ---- judge: end of generated part";

pub(super) enum Generated {
    Absent,
    /// These bytes, markers included, hold nothing of the user's.
    Intact(Range<usize>),
    Edited,
}

impl Generated {
    pub(super) fn intact(self) -> Option<Range<usize>> {
        if let Self::Intact(range) = self { Some(range) } else { None }
    }

    pub(super) fn find(source: &str) -> Self {
        let mut markers = lines(source);
        let Some(opening) = markers.next() else { return Self::Absent };
        if squeezed(&source[opening.clone()]) != squeezed(&format!("{OPENING}{OPENING_REST}")) {
            return Self::Edited;
        }
        let is_closed_by = |closing: &Range<usize>| {
            squeezed(&source[closing.clone()]) == squeezed(&closing_line(&source[opening.end..closing.start]))
        };
        match markers.next() {
            Some(closing) if is_closed_by(&closing) => Self::Intact(opening.start..closing.end),
            None if source[opening.end..].trim().is_empty() => Self::Intact(opening),
            _ => Self::Edited,
        }
    }
}

/// What stands before the generated part.
pub(crate) fn before_generated(source: &str) -> &str {
    &source[..lines(source).next().map_or(source.len(), |marker| marker.start)]
}

/// The lines that are markers, with their line ends.
pub(super) fn lines(source: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    source.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let is_marker = [OPENING, CLOSING].iter().any(|marker| line.trim_start().starts_with(marker));
        is_marker.then_some(end - line.len()..end)
    })
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

fn closing_line(code: &str) -> String {
    format!("{CLOSING} {} ----", &blake3::hash(squeezed(code).as_bytes()).to_hex()[..8])
}

pub(super) fn line_end(source: &str) -> &'static str {
    if source.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// `source` with `code` in place of the `old` part, or at its end. `None` when that changes nothing.
pub(super) fn place(source: &str, old: Option<Range<usize>>, code: &str) -> Option<String> {
    let newline = line_end(source);
    let part = format!("{OPENING}{OPENING_REST}\n{code}{}\n", closing_line(code)).replace('\n', newline);
    match old {
        Some(old) if squeezed(&source[old.clone()]) == squeezed(&part) => None,
        Some(old) => Some(format!("{}{part}{}", &source[..old.start], &source[old.end..])),
        None => {
            let gap = newline.repeat(if source.ends_with('\n') { 1 } else { 2 });
            Some(format!("{source}{gap}{part}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_placed_part_is_intact_until_it_is_edited(own in "([ -~é]{0,6}\r?\n){0,3}", code in "([a-z ;]{0,6}\n){0,3}") {
            let placed = place(&own, None, &format!("mark\n{code}")).unwrap();
            let Generated::Intact(part) = Generated::find(&placed) else { panic!("{placed}") };
            prop_assert_eq!((placed[..part.start].trim_end(), part.end), (own.trim_end(), placed.len()));
            prop_assert!(matches!(Generated::find(&placed.replace("\nmark", "\nedit")), Generated::Edited));
        }
    }
}
