//! Pairs unordered lines under a tolerance. Each is held as a hash of its text and the values of its numbers.

use std::collections::hash_map::DefaultHasher;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};

use super::nearby::Point;
use super::pairing::Pairing;
use super::rules::{Rules, Tolerance, number};
use crate::base::text::{Cursor, Data, is_space};

/// Where the first line that has no partner starts, on each side.
#[derive(Default)]
pub(crate) struct Unpaired {
    /// In the output.
    pub(crate) extra: Option<u64>,
    /// In the answer.
    pub(crate) missing: Option<u64>,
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

/// Each line that is not blank, and where each starts.
fn lines(data: &dyn Data, rules: Rules) -> io::Result<(Vec<Point>, Vec<u64>)> {
    let (mut lines, mut offsets, mut offset) = (Vec::new(), Vec::new(), 0);
    for bytes in BufReader::new(Cursor::new(data)).split(b'\n') {
        let mut bytes = bytes?;
        if rules.ignore_case {
            bytes.make_ascii_lowercase();
        }
        if let Some(last) = bytes.iter().rposition(|&byte| !is_space(byte)) {
            let (mut shape, mut numbers) = (DefaultHasher::new(), Vec::new());
            for run in runs(&bytes[..=last]).filter(|run| !(rules.mode.frees_spacing() && is_space(run[0]))) {
                let value = number(run);
                numbers.extend(value);
                shape.write(if value.is_some() { b"\n" } else { run });
                shape.write_u8(b'\n');
            }
            lines.push(Point { shape: shape.finish(), numbers: numbers.into() });
            offsets.push(offset);
        }
        offset += bytes.len() as u64 + 1;
    }
    Ok((lines, offsets))
}

/// A line that no pairing can give a partner, if there is one.
pub(super) fn unpaired(
    output: &dyn Data,
    answer: &dyn Data,
    rules: Rules,
    tolerance: Tolerance,
) -> io::Result<Option<Unpaired>> {
    let (expected, answer_offsets) = lines(answer, rules)?;
    let (got, output_offsets) = lines(output, rules)?;
    let fits = |own: usize, wanted: usize| got[own].is_within(tolerance, &expected[wanted]);
    let strays = Pairing { got: &got, expected: &expected, tolerance, fits: &fits }.strays();
    let missing = strays.missing.iter().min().map(|&line| answer_offsets[line]);
    let extra = strays.extra.iter().min().map(|&line| output_offsets[line]).filter(|_| missing.is_none());
    Ok(missing.or(extra).map(|_| Unpaired { extra, missing }))
}
