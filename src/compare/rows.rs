//! Decides which lines of an output and its answer stand together in a diff.

use similar::{Algorithm, DiffTag};

/// Indexes into the lines of the answer and of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowPair {
    Same { got: usize },
    Different { expected: Option<usize>, got: Option<usize> },
}

fn different(expected: std::ops::Range<usize>, got: std::ops::Range<usize>) -> impl Iterator<Item = RowPair> {
    (0..expected.len().max(got.len())).map(move |step| RowPair::Different {
        expected: expected.clone().nth(step),
        got: got.clone().nth(step),
    })
}

/// The first line with the first, and so on. Equal keys mean equal lines.
pub(super) fn by_position(expected: &[usize], got: &[usize]) -> Vec<RowPair> {
    let compared = |pair| match pair {
        RowPair::Different { expected: Some(a), got: Some(b) } if expected[a] == got[b] => {
            RowPair::Same { got: b }
        }
        pair => pair,
    };
    different(0..expected.len(), 0..got.len()).map(compared).collect()
}

/// Shows a missing or extra line as that, unless pairing by position finds no more differences.
pub(super) fn aligned(expected: &[usize], got: &[usize]) -> Vec<RowPair> {
    let mut pairs = Vec::new();
    for change in similar::capture_diff_slices(Algorithm::Myers, expected, got) {
        match change.as_tag_tuple() {
            (DiffTag::Equal, _, new) => pairs.extend(new.map(|got| RowPair::Same { got })),
            (_, old, new) => pairs.extend(different(old, new)),
        }
    }
    let differences =
        |pairs: &Vec<RowPair>| pairs.iter().filter(|pair| !matches!(pair, RowPair::Same { .. })).count();
    std::cmp::min_by_key(by_position(expected, got), pairs, differences)
}

/// The first few differences, with the lines that agree between them and just after.
pub(super) fn excerpt(mut pairs: Vec<RowPair>, most: usize, context: usize) -> Vec<RowPair> {
    let is_same = |pair: &RowPair| matches!(pair, RowPair::Same { .. });
    let different = pairs.iter().take_while(|pair| !is_same(pair)).count();
    let same = pairs[different..].iter().take(context).take_while(|pair| is_same(pair)).count();
    pairs.truncate(if different > most { most } else { different + same });
    pairs
}
