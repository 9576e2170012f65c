//! The start and the end of a dialogue of any length.

use std::collections::VecDeque;

use crate::base::escape;
use crate::process::Speaker;

const FIRST_LINES: usize = 3;
const LAST_LINES: usize = 7;
const LINE_BYTES: usize = 90;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Utterance {
    /// Printable and short.
    Line(Speaker, String),
    Omitted {
        lines: u64,
    },
}

struct Line {
    speaker: Speaker,
    /// Its start, and one byte more if it goes on.
    bytes: Vec<u8>,
    ended: bool,
}

#[derive(Default)]
pub(super) struct Transcript {
    lines: VecDeque<Line>,
    omitted: u64,
}

impl Transcript {
    pub(super) fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let open = self.lines.back().is_some_and(|last| last.speaker == speaker && !last.ended);
            let mut line =
                open.then(|| self.lines.pop_back()).flatten().unwrap_or_else(|| self.start(speaker));
            let text = piece.strip_suffix(b"\n");
            line.ended = text.is_some();
            line.bytes.extend(text.unwrap_or(piece).iter().take(LINE_BYTES + 1 - line.bytes.len()));
            self.lines.push_back(line);
        }
    }

    /// An empty line. Once there are enough, it takes the place and the buffer of the oldest of the last ones.
    fn start(&mut self, speaker: Speaker) -> Line {
        let mut bytes = Vec::new();
        if self.lines.len() == FIRST_LINES + LAST_LINES
            && let Some(oldest) = self.lines.remove(FIRST_LINES)
        {
            self.omitted += 1;
            bytes = oldest.bytes;
            bytes.clear();
        }
        Line { speaker, bytes, ended: false }
    }

    pub(super) fn finish(self) -> Vec<Utterance> {
        let show = |Line { speaker, bytes, ended }| {
            let end = if bytes.len() > LINE_BYTES {
                "…"
            } else if ended {
                ""
            } else {
                "  (no newline)"
            };
            Utterance::Line(speaker, escape(&bytes[..bytes.len().min(LINE_BYTES)]) + end)
        };
        let mut shown: Vec<Utterance> = self.lines.into_iter().map(show).collect();
        if self.omitted > 0 {
            shown.insert(FIRST_LINES, Utterance::Omitted { lines: self.omitted });
        }
        shown
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn lines_do_not_depend_on_how_the_bytes_arrive(text in "([a-zé]{0,90}\n){0,40}a?", size in 1..50usize) {
            let shown = |size| {
                let mut transcript = Transcript::default();
                text.as_bytes().chunks(size).for_each(|chunk| transcript.record(Speaker::Solution, chunk));
                format!("{:?}", transcript.finish())
            };
            prop_assert_eq!(shown(size), shown(usize::MAX));
        }
    }
}
