//! Makes a valid list, string or graph of any numbers, and leaves a valid one as it is.

use std::collections::HashSet;

use crate::shape::{Components, Edges, Orientation, is_acyclic, reached};

/// An order for changing equal values, in which they do not lean towards rising.
pub(super) fn scattered(index: u32) -> u32 {
    index.wrapping_mul(0x9e37_79b1)
}

/// Moves values into the range and apart, keeping their order. The range must hold that many.
pub(super) fn make_distinct(values: &mut [i64], (low, high): (i64, i64)) {
    let mut order: Vec<(i64, u32, u32)> =
        values.iter().zip(0..).map(|(&value, index)| (value, scattered(index), index)).collect();
    order.sort_unstable();
    let mut floor = low;
    for (rank, index) in order.iter().map(|&(_, _, index)| index as usize).enumerate() {
        values[index] = values[index].clamp(floor, high - (order.len() - 1 - rank) as i64);
        floor = values[index].saturating_add(1);
    }
}

/// Balances an even number of brackets, of which each odd one closes the one before it.
pub(super) fn make_balanced(letters: &mut [i64]) {
    let (mut open, length) = (Vec::new(), letters.len());
    for (index, letter) in letters.iter_mut().enumerate() {
        let closes = *letter % 2 == 1 || open.len() == length - index;
        *letter = open.pop_if(|_| closes).map_or(*letter & !1, |opener| opener + 1);
        open.extend((*letter % 2 == 0).then_some(*letter));
    }
}

/// Leaves no more of the `missing` marks than the `later` cells hold, and lets no letter from `first_single` on come twice.
pub(super) fn place_marks(letters: &mut [i64], first_single: i64, missing: &mut Vec<i64>, later: usize) {
    let length = letters.len();
    for (index, letter) in letters.iter_mut().enumerate() {
        if let Some(own) = missing.iter().position(|mark| mark == letter) {
            missing.remove(own);
        } else if missing.len() >= later.saturating_add(length - index) {
            *letter = missing.remove(0);
        } else if *letter >= first_single {
            *letter = 0;
        }
    }
}

/// Moves digits between `low` and `high`, and keeps their number, which is between the lengths of those.
pub(super) fn make_number(digits: &mut [i64], low: &str, high: &str) {
    if let [first @ 0, _, ..] = digits {
        *first = 1;
    }
    for (end, beyond) in [(low, std::cmp::Ordering::Less), (high, std::cmp::Ordering::Greater)] {
        let own = || end.bytes().map(|digit| i64::from(digit - b'0'));
        if end.len() == digits.len() && digits.iter().copied().cmp(own()) == beyond {
            digits.iter_mut().zip(own()).for_each(|(digit, own)| *digit = own);
        }
    }
}

/// Makes a graph on the vertices `0..vertices`. There must be one.
pub(super) fn make_graph(ends: &[(i64, i64)], vertices: usize, graph: &Edges) -> Vec<(usize, usize)> {
    let (mut edges, Edges { connected, orientation, .. }) = (renumbered(ends, vertices), graph);
    let (mut components, mut seen) = (Components::new(if *connected { vertices } else { 0 }), HashSet::new());
    // How many edges may close a cycle.
    let mut spare = edges.len().saturating_sub(vertices.saturating_sub(1));
    let mut unfit = Vec::new();
    for (index, &(from, to)) in edges.iter().enumerate() {
        let pair = orientation.key(from, to);
        let is_new = (from != to || graph.has_loops) && (graph.has_repeats || !seen.contains(&pair));
        let closes_cycle = is_new && *connected && !components.join(from, to);
        if is_new && !(closes_cycle && spare == 0) {
            spare -= usize::from(closes_cycle);
            seen.insert(pair);
        } else {
            unfit.push(index);
        }
    }

    let mut unfit = unfit.into_iter();
    if *connected {
        for (vertex, index) in (1..vertices).filter(|&vertex| components.join(0, vertex)).zip(&mut unfit) {
            edges[index] = (0, vertex);
            seen.insert((0, vertex));
        }
    }
    let pairs = (1..vertices).flat_map(|to| (0..to).flat_map(move |from| [(from, to), (to, from)]));
    let unused =
        pairs.filter(|&(from, to)| orientation.key(from, to) == (from, to) && !seen.contains(&(from, to)));
    unfit.zip(unused.chain(std::iter::repeat((0, 1)))).for_each(|(index, pair)| edges[index] = pair);
    if *orientation == Orientation::Ordered || *orientation == Orientation::Acyclic && !is_acyclic(&edges) {
        edges.iter_mut().for_each(|edge| *edge = orientation.key(edge.0, edge.1));
    }
    edges
}

/// Lets the edge to the farthest vertex that `from` reaches lead to `to` instead, unless that is reached. None if it takes
/// an edge and there is none.
pub(super) fn make_route(
    edges: &mut [(usize, usize)],
    (from, to): (usize, usize),
    orientation: Orientation,
) -> Option<()> {
    let found = reached(edges, orientation == Orientation::Directed, from);
    if from != to && found.iter().all(|&(vertex, _)| vertex != to) {
        let (place, before) =
            found.last().map_or((0, from), |&(end, place)| (place, edges[place].0 + edges[place].1 - end));
        *edges.get_mut(place)? = orientation.key(before, to);
    }
    Some(())
}

/// When a vertex has been dropped, those above it move down, so that the rest of the graph stays.
fn renumbered(ends: &[(i64, i64)], vertices: usize) -> Vec<(usize, usize)> {
    let mut used: Vec<i64> = ends.iter().flat_map(|&(from, to)| [from, to]).collect();
    if used.iter().all(|&end| (0..vertices as i64).contains(&end)) {
        return ends.iter().map(|&(from, to)| (from as usize, to as usize)).collect();
    }
    used.sort_unstable();
    used.dedup();
    let rank = |end: i64| used.partition_point(|&other| other < end).min(vertices - 1);
    ends.iter().map(|&(from, to)| (rank(from), rank(to))).collect()
}
