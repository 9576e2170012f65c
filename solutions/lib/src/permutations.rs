//! The orders of a slice, from the lexicographically smallest to the largest.

/// Steps to the next larger order. From the largest it wraps around to the smallest and returns `false`.
///
/// Items may repeat. O(n) for one call, and O(1) on average over all orders of distinct items.
///
/// ```
/// let mut items = [1, 3, 2];
/// assert!(contest::next_permutation(&mut items));
/// assert_eq!(items, [2, 1, 3]);
/// ```
pub fn next_permutation<T: Ord>(items: &mut [T]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        items.reverse();
        return false;
    };
    let larger = items.iter().rposition(|item| *item > items[pivot]).expect("the pivot's neighbour is");
    items.swap(pivot, larger);
    items[pivot + 1..].reverse();
    true
}

/// Calls `visit` once with each distinct order, smallest first, and leaves the items sorted.
///
/// Items may repeat. There are up to n! orders, which is 3.6 million for n = 10.
pub fn for_each_permutation<T: Ord>(items: &mut [T], mut visit: impl FnMut(&[T])) {
    items.sort();
    loop {
        visit(items);
        if !next_permutation(items) {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(items: &[u32]) -> Vec<u32> {
        let mut items = items.to_vec();
        items.sort();
        items
    }

    #[test]
    fn the_orders_are_the_sequences_with_the_same_items() {
        for length in 0..=4 {
            let sequence = |code: u32| (0..length).rev().map(|place| code / 4_u32.pow(place) % 4).collect();
            let all: Vec<Vec<u32>> = (0..4_u32.pow(length)).map(sequence).collect();
            for start in &all {
                let expected: Vec<_> =
                    all.iter().filter(|other| sorted(other) == sorted(start)).cloned().collect();
                let (mut items, mut seen) = (start.clone(), Vec::new());
                for_each_permutation(&mut items, |order| seen.push(order.to_vec()));
                assert_eq!(seen, expected);
                assert_eq!(items, sorted(start));
            }
        }
    }
}
