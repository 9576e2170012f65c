//! Compares lines as multisets.
//!
//! Each line is hashed, and the hashes are summed into buckets: the answer's added, the output's
//! subtracted. Equal multisets leave every bucket at zero, whatever the order. When they differ, a
//! second pass keeps only the lines of the unequal buckets to find which ones are at fault.

use std::collections::HashMap;
use std::collections::hash_map::DefaultHasher;
use std::hash::Hasher;
use std::io;

use super::matching::{self, Unpaired};
use super::rules::Rules;
use crate::base::text::{Cursor, Data, find_newline, is_space};

pub(crate) struct UnorderedMismatch {
    pub(crate) first: Unpaired,
    /// None under a tolerance, where only the first line without a partner is named.
    pub(crate) tally: Option<UnpairedCount>,
    pub(crate) expected_lines: u64,
    pub(crate) got_lines: u64,
}

/// How many lines have no partner.
#[derive(Default)]
pub(crate) struct UnpairedCount {
    pub(crate) missing: u64,
    pub(crate) extra: u64,
    /// Whether there were too many to count them all.
    pub(crate) is_partial: bool,
}

const BUCKETS: usize = 1 << 12;
/// About how many lines the second pass may remember.
const LINES_KEPT: u64 = 200_000;

/// Calls `visit` with the offset and hash of each line that is not blank, without its trailing whitespace.
fn each_line(data: &dyn Data, rules: Rules, mut visit: impl FnMut(u64, u64)) -> io::Result<u64> {
    let mut cursor = Cursor::new(data);
    let (mut lines, mut piece) = (0, Vec::new());
    while cursor.peek()?.is_some() {
        let start = cursor.offset();
        let (mut hasher, mut hash, mut follows_token) = (DefaultHasher::new(), None, false);
        loop {
            let ahead = cursor.ahead()?;
            let newline = find_newline(ahead);
            let length = newline.map_or(ahead.len(), |at| at + 1);
            ahead[..length].clone_into(&mut piece);
            if rules.ignore_case {
                piece.make_ascii_lowercase();
            }
            if rules.mode.frees_spacing() {
                // One space is left after each token.
                piece.iter_mut().filter(|byte| is_space(**byte)).for_each(|byte| *byte = b' ');
                piece.retain(|&byte| std::mem::replace(&mut follows_token, byte != b' ') || byte != b' ');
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

fn bucket(hash: u64) -> usize {
    hash as usize % BUCKETS
}

pub(super) fn compare(
    output: &dyn Data,
    answer: &dyn Data,
    rules: Rules,
) -> io::Result<Option<UnorderedMismatch>> {
    let mut sums = vec![0i128; BUCKETS];
    let expected_lines = each_line(answer, rules, |_, hash| sums[bucket(hash)] += i128::from(hash))?;
    let got_lines = each_line(output, rules, |_, hash| sums[bucket(hash)] -= i128::from(hash))?;
    let unequal: Vec<usize> = (0..BUCKETS).filter(|&index| sums[index] != 0).collect();
    if unequal.is_empty() {
        return Ok(None);
    }
    if let Some(tolerance) = rules.tolerance {
        let first = matching::unpaired(output, answer, rules, tolerance)?;
        return Ok(first.map(|first| UnorderedMismatch { first, tally: None, expected_lines, got_lines }));
    }

    let affordable = (LINES_KEPT * BUCKETS as u64 / (expected_lines + got_lines)).max(1) as usize;
    let mut examined = vec![false; BUCKETS];
    unequal.iter().take(affordable).for_each(|&index| examined[index] = true);
    // For each line of the answer: where it first stands, and how often it is still wanted.
    let mut wanted: HashMap<u64, (u64, u64)> = HashMap::new();
    each_line(answer, rules, |offset, hash| {
        if examined[bucket(hash)] {
            wanted.entry(hash).or_insert((offset, 0)).1 += 1;
        }
    })?;
    let mut first = Unpaired::default();
    let mut tally = UnpairedCount { is_partial: unequal.len() > affordable, ..UnpairedCount::default() };
    each_line(output, rules, |offset, hash| match wanted.get_mut(&hash) {
        Some((_, times @ 1..)) => *times -= 1,
        _ if examined[bucket(hash)] => {
            first.extra.get_or_insert(offset);
            tally.extra += 1;
        }
        _ => {}
    })?;
    wanted.retain(|_, (_, times)| *times > 0);
    first.missing = wanted.values().map(|&(offset, _)| offset).min();
    tally.missing = wanted.values().map(|&(_, times)| times).sum();
    Ok(Some(UnorderedMismatch { first, tally: Some(tally), expected_lines, got_lines }))
}
