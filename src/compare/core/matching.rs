//! Pairs unordered lines under a tolerance.
//!
//! Closeness is not transitive, so hashing cannot decide it, and sorting alone fails when rounding
//! swaps two lines. Sorted order gives most pairs; augmenting paths find the rest. Each line is
//! held as a hash of its text and the values of its numbers.

use std::cmp::Ordering;
use std::collections::hash_map::{DefaultHasher, Entry};
use std::collections::{HashMap, VecDeque};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::ops::Range;

use super::rules::{Tolerance, number};
use crate::base::text::{Cursor, Data, is_space};

/// Where the first line that has no partner starts, on each side.
#[derive(Default)]
pub(crate) struct Unpaired {
    /// In the output.
    pub(crate) extra: Option<u64>,
    /// In the answer.
    pub(crate) missing: Option<u64>,
}

struct Line {
    offset: u64,
    /// A hash of everything but the numbers' digits.
    shape: u64,
    numbers: Box<[f64]>,
}

/// One number of a line, by which the line can be looked up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Key {
    shape: u64,
    column: usize,
    value: f64,
}

impl Line {
    fn keys(&self) -> impl Iterator<Item = Key> + '_ {
        let values = self.numbers.iter().copied().chain(self.numbers.is_empty().then_some(0.0));
        values.enumerate().map(|(column, value)| Key { shape: self.shape, column, value })
    }

    fn order(&self, other: &Self) -> Ordering {
        self.shape.cmp(&other.shape).then(self.numbers.partial_cmp(&other.numbers).unwrap_or(Ordering::Equal))
    }
}

/// A line's tokens, and the stretches of whitespace around them.
fn runs(mut line: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let blank = is_space(*line.first()?);
        let (run, rest) = line.split_at(line.iter().take_while(|&&byte| is_space(byte) == blank).count());
        line = rest;
        Some(run)
    })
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
            for run in runs(&bytes[..=last]) {
                let value = number(run);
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

/// Places that a search passes over, each with a later place to go on from. Many lines may be
/// alike, and looking through them again for each one would be quadratic.
#[derive(Default)]
struct Struck(HashMap<usize, usize>);

impl Struck {
    fn strike(&mut self, place: usize) {
        self.0.insert(place, place + 1);
    }

    /// Takes the next of `places` that is not struck.
    fn next(&mut self, places: &mut Range<usize>) -> Option<usize> {
        while let Some(&after) = self.0.get(&places.start) {
            let further = self.0.get(&after).copied().unwrap_or(after);
            self.0.insert(places.start, further);
            places.start = further;
        }
        places.next()
    }
}

struct Pairing {
    expected: Vec<Line>,
    got: Vec<Line>,
    tolerance: Tolerance,
    /// For each output line, the answer line that it stands for.
    partner: Vec<Option<usize>>,
    /// Every key of every output line, in order.
    index: Vec<(Key, usize)>,
    /// Places in the index whose lines are known to have a partner. No line loses that.
    taken: Struck,
}

impl Pairing {
    fn fits(&self, expected: usize, got: usize) -> bool {
        let (expected, got) = (&self.expected[expected], &self.got[got]);
        expected.shape == got.shape
            && got
                .numbers
                .iter()
                .zip(expected.numbers.iter())
                .all(|(&got, &wanted)| self.tolerance.accepts(got, wanted))
    }

    /// The part of the index that holds every output line that could stand for an answer line.
    /// It is found by whichever of the line's numbers leaves the fewest.
    fn candidates(&self, expected: usize) -> Range<usize> {
        let around = |key: Key| {
            let reach = 2.0 * self.tolerance.around(key.value);
            let (low, high) =
                (Key { value: key.value - reach, ..key }, Key { value: key.value + reach, ..key });
            self.index.partition_point(|(key, _)| *key < low)
                ..self.index.partition_point(|(key, _)| *key <= high)
        };
        self.expected[expected].keys().map(around).min_by_key(Range::len).unwrap_or_default()
    }

    /// An output line among `candidates` that fits and has no partner.
    fn free_line(&mut self, expected: usize, mut candidates: Range<usize>) -> Option<usize> {
        while let Some(place) = self.taken.next(&mut candidates) {
            let got = self.index[place].1;
            if self.partner[got].is_some() {
                self.taken.strike(place);
            } else if self.fits(expected, got) {
                return Some(got);
            }
        }
        None
    }

    /// Finds `start` a partner, moving other answer lines to other partners where that helps.
    fn augment(&mut self, start: usize) -> bool {
        // Each output line that was reached, and the output line whose partner reached it.
        let mut reached_from: HashMap<usize, Option<usize>> = HashMap::new();
        let mut reached = Struck::default();
        let mut queue = VecDeque::from([(start, None)]);
        let mut free = None;
        while let Some((expected, via)) = queue.pop_front() {
            let mut candidates = self.candidates(expected);
            free = self.free_line(expected, candidates.clone());
            if let Some(got) = free {
                reached_from.insert(got, via);
                break;
            }
            while let Some(place) = reached.next(&mut candidates) {
                let got = self.index[place].1;
                match reached_from.entry(got) {
                    Entry::Occupied(_) => reached.strike(place),
                    Entry::Vacant(entry) if self.fits(expected, got) => {
                        entry.insert(via);
                        queue.extend(self.partner[got].map(|holder| (holder, Some(got))));
                    }
                    Entry::Vacant(_) => {}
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
    let partner = vec![None; got.len()];
    let mut pairing =
        Pairing { expected, got, tolerance, partner, index: Vec::new(), taken: Struck::default() };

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

    if !left.is_empty() {
        let lines = pairing.got.iter().enumerate();
        pairing.index = lines.flat_map(|(got, line)| line.keys().map(move |key| (key, got))).collect();
        pairing.index.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    }
    let missing = left.into_iter().find(|&expected| !pairing.augment(expected));
    let missing = missing.map(|expected| pairing.expected[expected].offset);
    // The search ends at the first missing line, and until it is complete a free line proves nothing.
    let free = pairing.got.iter().zip(&pairing.partner).filter(|(_, partner)| partner.is_none());
    let extra = free.map(|(line, _)| line.offset).min().filter(|_| missing.is_none());
    Ok(missing.or(extra).map(|_| Unpaired { extra, missing }))
}
