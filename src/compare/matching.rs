//! Pairs unordered lines under a tolerance.
//!
//! Closeness is not transitive, so hashing cannot decide it, and sorting alone fails when rounding
//! swaps two lines. Sorted order gives most pairs; augmenting paths find the rest. Each line is
//! held as a hash of its text and the values of its numbers.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader};

use super::number::{self, Tolerance};
use super::unordered::Unpaired;
use crate::text::{Cursor, Data, is_space};

struct Line {
    offset: u64,
    /// A hash of everything but the numbers' digits.
    shape: u64,
    numbers: Box<[f64]>,
}

impl Line {
    fn order(&self, other: &Self) -> Ordering {
        self.shape.cmp(&other.shape).then(self.numbers.partial_cmp(&other.numbers).unwrap_or(Ordering::Equal))
    }
}

fn sorted_lines(data: &dyn Data, ignore_case: bool) -> io::Result<Vec<Line>> {
    let (mut lines, mut offset) = (Vec::new(), 0);
    for bytes in BufReader::new(Cursor::new(data)).split(b'\n') {
        let mut bytes = bytes?;
        if ignore_case {
            bytes.make_ascii_lowercase();
        }
        if let Some(last) = bytes.iter().rposition(|&byte| !is_space(byte)) {
            let (mut shape, mut numbers) = (DefaultHasher::new(), Vec::new());
            for run in bytes[..=last].chunk_by(|&a, &b| is_space(a) == is_space(b)) {
                let value = number::parse(run);
                numbers.extend(value);
                shape.write(if value.is_some() { b"\n" } else { run });
            }
            lines.push(Line { offset, shape: shape.finish(), numbers: numbers.into() });
        }
        offset += bytes.len() as u64 + 1;
    }
    lines.sort_by(Line::order);
    Ok(lines)
}

struct Pairing {
    expected: Vec<Line>,
    got: Vec<Line>,
    tolerance: Tolerance,
    /// For each output line, the answer line that it stands for.
    partner: Vec<Option<usize>>,
}

impl Pairing {
    fn fits(&self, expected: usize, got: usize) -> bool {
        let (expected, got) = (&self.expected[expected], &self.got[got]);
        expected.shape == got.shape
            && got
                .numbers
                .iter()
                .zip(&expected.numbers)
                .all(|(&got, &wanted)| self.tolerance.accepts(got, wanted))
    }

    /// The output lines that could stand for an answer line: the same shape, and a close first number.
    fn candidates(&self, expected: usize) -> impl Iterator<Item = usize> {
        let key = |line: &Line| (line.shape, line.numbers.first().copied().unwrap_or_default());
        let (shape, first) = key(&self.expected[expected]);
        let reach = 2.0 * self.tolerance.around(first);
        let start = self.got.partition_point(|line| key(line) < (shape, first - reach));
        let end = self.got.partition_point(|line| key(line) <= (shape, first + reach));
        (start..end).filter(move |&got| self.fits(expected, got))
    }

    /// Finds `start` a partner, moving other answer lines to other partners where that helps.
    fn augment(&mut self, start: usize) -> bool {
        // Each output line that was reached, and the output line whose partner reached it.
        let mut reached_from: HashMap<usize, Option<usize>> = HashMap::new();
        let mut queue = VecDeque::from([(start, None)]);
        let mut free = None;
        'search: while let Some((expected, via)) = queue.pop_front() {
            for got in self.candidates(expected) {
                if reached_from.contains_key(&got) {
                    continue;
                }
                reached_from.insert(got, via);
                match self.partner[got] {
                    Some(holder) => queue.push_back((holder, Some(got))),
                    None => {
                        free = Some(got);
                        break 'search;
                    }
                }
            }
        }
        let mut next = free;
        while let Some(got) = next {
            next = reached_from[&got];
            self.partner[got] = next.map_or(Some(start), |via| self.partner[via]);
        }
        free.is_some()
    }
}

/// A line that no pairing can give a partner, if there is one.
pub(super) fn unpaired(
    output: &dyn Data,
    answer: &dyn Data,
    ignore_case: bool,
    tolerance: Tolerance,
) -> io::Result<Option<Unpaired>> {
    let (expected, got) = (sorted_lines(answer, ignore_case)?, sorted_lines(output, ignore_case)?);
    let mut pairing = Pairing { partner: vec![None; got.len()], expected, got, tolerance };

    let (mut left, mut got) = (Vec::new(), 0);
    for expected in 0..pairing.expected.len() {
        let behind = |got: usize| pairing.got[got].order(&pairing.expected[expected]).is_lt();
        while got < pairing.got.len() && !pairing.fits(expected, got) && behind(got) {
            got += 1;
        }
        if got < pairing.got.len() && pairing.fits(expected, got) {
            pairing.partner[got] = Some(expected);
            got += 1;
        } else {
            left.push(expected);
        }
    }

    let missing = left.into_iter().find(|&expected| !pairing.augment(expected));
    let missing = missing.map(|expected| pairing.expected[expected].offset);
    // The search ends at the first missing line, and until it is complete a free line proves nothing.
    let free = pairing.got.iter().zip(&pairing.partner).filter(|(_, partner)| partner.is_none());
    let extra = free.map(|(line, _)| line.offset).min().filter(|_| missing.is_none());
    Ok(missing.or(extra).map(|_| Unpaired {
        extra,
        missing,
        extent: "at least 1 line has no partner".to_owned(),
    }))
}
