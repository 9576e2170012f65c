//! Compares lines as multisets.
//!
//! Each line is hashed, and the hashes are summed into buckets: the answer's added, the output's
//! subtracted. Equal multisets leave every bucket at zero, whatever the order. When they differ, a
//! second pass keeps only the lines of the unequal buckets to find which ones are at fault.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::io;

use super::difference::{Difference, Side, row_at};
use super::{Rules, matching};
use crate::base::text::{Cursor, Data, count, is_space};

/// A line that has no partner on the other side.
pub(super) struct Unpaired {
    /// Where the first output line that the answer lacks starts.
    pub(super) extra: Option<u64>,
    /// Where the first answer line that the output lacks starts.
    pub(super) missing: Option<u64>,
    pub(super) extent: String,
}

const BUCKETS: usize = 1 << 12;
/// About how many lines the second pass may remember.
const LINES_KEPT: u64 = 200_000;

/// Calls `visit` with the offset and hash of each line that is not blank, without its trailing whitespace.
fn each_line(data: &dyn Data, ignore_case: bool, mut visit: impl FnMut(u64, u64)) -> io::Result<u64> {
    let mut cursor = Cursor::new(data);
    let (mut lines, mut folded) = (0, Vec::new());
    while cursor.peek()?.is_some() {
        let start = cursor.offset();
        let (mut hasher, mut hash) = (DefaultHasher::new(), None);
        loop {
            let ahead = cursor.ahead()?;
            let newline = memchr::memchr(b'\n', ahead);
            let length = newline.map_or(ahead.len(), |at| at + 1);
            let mut piece = &ahead[..length];
            if ignore_case {
                piece.clone_into(&mut folded);
                folded.make_ascii_lowercase();
                piece = &folded;
            }
            let text = piece.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1);
            if text > 0 {
                hasher.write(&piece[..text]);
                hash = Some(hasher.finish());
            }
            hasher.write(&piece[text..]);
            cursor.advance(length);
            if length == 0 || newline.is_some() {
                break;
            }
        }
        if let Some(hash) = hash {
            lines += 1;
            visit(start, hash);
        }
    }
    Ok(lines)
}

pub(super) fn compare(output: &dyn Data, answer: &dyn Data, rules: Rules) -> io::Result<Option<Difference>> {
    let bucket = |hash: u64| hash as usize % BUCKETS;
    let mut sums = vec![0i128; BUCKETS];
    let expected = each_line(answer, rules.ignore_case, |_, hash| sums[bucket(hash)] += i128::from(hash))?;
    let got = each_line(output, rules.ignore_case, |_, hash| sums[bucket(hash)] -= i128::from(hash))?;
    let unequal: Vec<usize> = (0..BUCKETS).filter(|&index| sums[index] != 0).collect();
    if unequal.is_empty() {
        return Ok(None);
    }

    let unpaired = if let Some(tolerance) = rules.tolerance {
        match matching::unpaired(output, answer, rules.ignore_case, tolerance)? {
            Some(unpaired) => unpaired,
            None => return Ok(None),
        }
    } else {
        let affordable = (LINES_KEPT * BUCKETS as u64 / (expected + got)).max(1) as usize;
        let mut examined = vec![false; BUCKETS];
        unequal.iter().take(affordable).for_each(|&index| examined[index] = true);
        let bound = if unequal.len() > affordable { "at least " } else { "" };
        find_unpaired(output, answer, rules.ignore_case, |hash| examined[bucket(hash)], bound)?
    };

    let missing = unpaired.missing.map(|offset| row_at(answer, Side::Answer, offset)).transpose()?;
    let extra = unpaired.extra.map(|offset| row_at(output, Side::Output, offset)).transpose()?;
    let message = match (&extra, &missing) {
        (Some(row), _) => format!("line {}: not in the answer, or not that often: {}", row.line, row.text),
        (None, Some(row)) => format!("line {} of the answer is missing: {}", row.line, row.text),
        (None, None) => "the lines differ".to_owned(),
    };
    let extent = format!("{}; expected {} in any order, got {got}", unpaired.extent, count(expected, "line"));
    Ok(Some(Difference { message, extent: Some(extent), rows: missing.into_iter().chain(extra).collect() }))
}

fn find_unpaired(
    output: &dyn Data,
    answer: &dyn Data,
    ignore_case: bool,
    examined: impl Fn(u64) -> bool,
    bound: &str,
) -> io::Result<Unpaired> {
    // For each line of the answer: where it first stands, and how often it is still wanted.
    let mut wanted: HashMap<u64, (u64, u64)> = HashMap::new();
    each_line(answer, ignore_case, |offset, hash| {
        if examined(hash) {
            wanted.entry(hash).or_insert((offset, 0)).1 += 1;
        }
    })?;
    let (mut extra, mut extras) = (None, 0u64);
    each_line(output, ignore_case, |offset, hash| match wanted.get_mut(&hash) {
        Some((_, times @ 1..)) => *times -= 1,
        _ if examined(hash) => {
            extra.get_or_insert(offset);
            extras += 1;
        }
        _ => {}
    })?;
    wanted.retain(|_, (_, times)| *times > 0);
    let missed: u64 = wanted.values().map(|&(_, times)| times).sum();
    Ok(Unpaired {
        extra,
        missing: wanted.values().map(|&(offset, _)| offset).min(),
        extent: format!("{bound}{} missing, {extras} extra", count(missed, "line")),
    })
}
