//! Whether the tokens of an input repeat or line up, seen without knowing what they mean.

use std::collections::HashSet;

/// So many random numbers of this size, in so many columns, make a coincidence unlikely.
const MANY: usize = 100;
const LARGE: f64 = 1e6;
const MOST_COLUMNS: usize = 6;

/// Whether a line has a token twice, or two lines have one in the same place, or start with the same two. The
/// numbers of the first line are counts, and are compared with no others.
pub(super) fn has_repetition(input: &str) -> bool {
    let (mut placed, mut pairs) = (HashSet::new(), HashSet::new());
    input.lines().enumerate().any(|(index, line)| {
        let (tokens, mut seen) = (Vec::from_iter(line.split_whitespace()), HashSet::new());
        let pair = tokens.first_chunk().map(|&[one, other]: &[&str; 2]| (one.min(other), one.max(other)));
        let is_head = |token: &str| index == 0 && token.parse::<u64>().is_ok();
        let is_known =
            |(place, token)| !seen.insert(token) || !is_head(token) && !placed.insert((place, token));
        index > 0 && pair.is_some_and(|pair| !pairs.insert(pair))
            || tokens.into_iter().enumerate().any(is_known)
    })
}

/// Whether it has many numbers, most of them large and different, which go up and down at random in every column.
pub(super) fn is_scattered(input: &str) -> bool {
    let numbers = Vec::from_iter(input.split_whitespace().filter_map(|word| word.parse::<f64>().ok()));
    let large =
        HashSet::<u64>::from_iter(numbers.iter().filter(|own| own.abs() >= LARGE).map(|own| own.to_bits()));
    let turns_often = |columns: usize| {
        let turns = numbers
            .windows(2 * columns + 1)
            .filter(|own| (own[0] < own[columns]) != (own[columns] < own[2 * columns]));
        2 * turns.count() > numbers.len()
    };
    numbers.len() >= MANY && 10 * large.len() >= 9 * numbers.len() && (1..=MOST_COLUMNS).all(turns_often)
}

/// Whether no word has a letter twice in a row, and no token is the one before it or above it.
pub(super) fn always_changes(input: &str) -> bool {
    let lines = Vec::from_iter(input.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    let tokens = lines.concat();
    let is_stuck = |word: &&str| word.as_bytes().windows(2).any(|pair| pair[0] == pair[1]);
    !tokens.iter().any(is_stuck)
        && tokens.windows(2).all(|pair| pair[0] != pair[1])
        && lines.windows(2).all(|pair| pair[0].iter().zip(&pair[1]).all(|(above, own)| above != own))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_scattered_unless_they_are_near_or_in_order() {
        let points = |point: fn(i64, &mut fastrand::Rng) -> [i64; 2]| {
            let rng = &mut fastrand::Rng::with_seed(1);
            is_scattered(&String::from_iter(
                (0..200).map(|own| point(own, rng)).map(|[x, y]| format!("{x} {y}\n")),
            ))
        };
        assert!(points(|_, rng| [rng.i64(0..1 << 30), rng.i64(0..1 << 30)]));
        assert!(!points(|_, rng| [rng.i64(0..1000), rng.i64(0..1000)]));
        assert!(!points(|own, _| [own << 22, (own << 23) + 1]));
        assert!(!points(|_, rng| [rng.i64(0..1 << 30), 1 << 30]));
    }

    #[test]
    fn a_repetition_is_seen_in_a_list_a_column_and_a_reversed_edge() {
        assert!(
            ["3\n4 5 4\n", "2\n1 7\n2 7\n", "3 2\n1 2\n2 1\n", "5 5\n", "a\na\n"]
                .into_iter()
                .all(has_repetition)
        );
        assert!(!["3\n3 2 1\n", "3 2\n1 2\n2 3\n"].into_iter().any(has_repetition));
    }
}
