//! Lists, strings, trees and graphs. None draws in a loop until it is lucky, so all of them shrink.

use super::rng::{Rng, ends, misuse};
use std::collections::HashMap;
use std::fmt::{Display, Write};
use std::ops::RangeBounds;

/// The letters `a` to `z`, as an alphabet.
pub const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";

/// The items with one space between each two, for printing as a line.
pub fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut line = String::new();
    for item in items {
        let _ = write!(line, "{item} ");
    }
    line.pop();
    line
}

impl Rng {
    /// `count` integers in `range`.
    #[track_caller]
    pub fn ints(&mut self, count: usize, range: impl RangeBounds<i64>) -> Vec<i64> {
        let mut values = Vec::with_capacity(count);
        for _ in 0..count {
            values.push(self.int((range.start_bound(), range.end_bound())));
        }
        self.arranged(values)
    }

    /// `count` different integers in `range`, in random order. Shrinks to those nearest zero.
    #[track_caller]
    pub fn distinct(&mut self, count: usize, range: impl RangeBounds<i64>) -> Vec<i64> {
        let (lo, hi) = ends(&range);
        if count as i128 > (hi - lo + 1).max(0) {
            misuse(&format!("the range {lo}..={hi} does not hold {count} distinct values"));
        }
        let ranks = self.sample(count, hi - lo + 1);
        self.arranged(ranks.into_iter().map(|rank| nth_nearest_zero(rank, lo, hi) as i64).collect())
    }

    /// `length` characters of `alphabet`. Shrinks to its first.
    #[track_caller]
    pub fn string(&mut self, length: usize, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        if letters.is_empty() && length > 0 {
            misuse("the alphabet is empty");
        }
        let picked = (0..length).map(|_| self.pick(&letters)).collect();
        self.arranged::<char>(picked).into_iter().collect()
    }

    /// Puts `items` in random order. Shrinks to the order they had.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for first in 0..items.len().saturating_sub(1) {
            items.swap(first, first + self.usize(0..items.len() - first));
        }
    }

    /// The numbers `1..=n` in random order. Shrinks to ascending order.
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = (1..=n).collect();
        self.shuffle(&mut numbers);
        self.arranged(numbers)
    }

    /// The edges of a tree on the vertices `1..=n`: bushy, deep or a path. Shrinks to a star.
    pub fn tree(&mut self, n: usize) -> Vec<(usize, usize)> {
        let edges = self.parents(n).into_iter().zip(1..).collect();
        self.disguise(n, edges)
    }

    /// `m` undirected edges on the vertices `1..=n`, with no loop and no repeated edge.
    #[track_caller]
    pub fn graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        if m as i128 > pairs(n) {
            misuse(&format!("a simple graph on {n} vertices cannot have {m} edges"));
        }
        let edges = self.sample(m, pairs(n)).into_iter().map(|rank| nth_pair(rank, n)).collect();
        self.disguise(n, edges)
    }

    /// As [`Rng::graph`], and connected, so `m` is at least `n - 1`.
    #[track_caller]
    pub fn connected_graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        let in_tree = n.saturating_sub(1);
        if m < in_tree || m as i128 > pairs(n) {
            misuse(&format!("a connected simple graph on {n} vertices cannot have {m} edges"));
        }
        let parents = self.parents(n);
        let mut edges: Vec<_> = parents.iter().copied().zip(1..).collect();
        // Each vertex has spent one earlier vertex on its parent. The pairs that remain match
        // those of a graph with one vertex fewer.
        for rank in self.sample(m - in_tree, pairs(in_tree)) {
            let (low, high) = nth_pair(rank, in_tree);
            edges.push((low + usize::from(low >= parents[high]), high + 1));
        }
        self.disguise(n, edges)
    }

    /// An earlier vertex for each of `1..n`, counting from 0.
    fn parents(&mut self, n: usize) -> Vec<usize> {
        match self.style() {
            Some("path") => return (1..n).map(|child| child - 1).collect(),
            Some("star") => return (1..n).map(|_| 0).collect(),
            _ => {}
        }
        let reach = self.pick(&[n, n, 4, 1]);
        (1..n).map(|child| self.usize(child.saturating_sub(reach)..child)).collect()
    }

    /// Renames the vertices `0..n` to `1..=n`, so that no order betrays how the edges were made.
    fn disguise(&mut self, n: usize, mut edges: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
        let names = self.permutation(n);
        for edge in &mut edges {
            let (from, to) = (names[edge.0], names[edge.1]);
            *edge = if self.int(0..=1) == 0 { (from, to) } else { (to, from) };
        }
        self.shuffle(&mut edges);
        edges
    }

    /// The first `count` of a shuffle of `0..total`, storing only the places that changed.
    fn sample(&mut self, count: usize, total: i128) -> Vec<i128> {
        const MAX: i128 = i64::MAX as i128;
        let mut moved = HashMap::new();
        let take = |first: i128| {
            // Negative draws stand for the offsets that an `i64` cannot hold.
            let last = total - 1 - first;
            let draw = i128::from(self.int((MAX - last).min(0) as i64..=last.min(MAX) as i64));
            let place = first + if draw < 0 { MAX - draw } else { draw };
            let displaced = moved.get(&first).copied().unwrap_or(first);
            moved.insert(place, displaced).unwrap_or(place)
        };
        (0..count as i128).map(take).collect()
    }
}

/// Counts through `lo..=hi` in the order 0, 1, -1, 2, -2 and so on.
fn nth_nearest_zero(rank: i128, lo: i128, hi: i128) -> i128 {
    let origin = 0.clamp(lo, hi);
    let on_both_sides = (origin - lo).min(hi - origin);
    if rank <= 2 * on_both_sides {
        origin + if rank % 2 == 1 { (rank + 1) / 2 } else { -rank / 2 }
    } else if hi - origin > on_both_sides {
        origin + (rank - on_both_sides)
    } else {
        origin - (rank - on_both_sides)
    }
}

fn pairs(n: usize) -> i128 {
    (n as u128 * n.saturating_sub(1) as u128 / 2) as i128
}

/// Counts through the pairs of `0..n` in the order (0, 1), (0, 2), (1, 2), (0, 3) and so on.
fn nth_pair(rank: i128, n: usize) -> (usize, usize) {
    let (mut high, mut too_high) = (1, n);
    while too_high - high > 1 {
        let middle = high + (too_high - high) / 2;
        if pairs(middle) <= rank {
            high = middle;
        } else {
            too_high = middle;
        }
    }
    ((rank - pairs(high)) as usize, high)
}
