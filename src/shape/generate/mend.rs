//! Makes a valid list or graph of any numbers, and leaves a valid one as it is.

use std::collections::HashSet;

use super::dice::Connected;
use crate::shape::Components;

/// Moves values into the range and apart, keeping their order. The range must hold that many.
pub(super) fn make_distinct(values: &mut [i64], (low, high): (i64, i64)) {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&index| values[index]);
    let mut floor = low;
    for (rank, &index) in order.iter().enumerate() {
        values[index] = values[index].clamp(floor, high - (order.len() - 1 - rank) as i64);
        floor = values[index].saturating_add(1);
    }
}

/// Makes a graph on the vertices `0..vertices`, with no loop and no repeated edge. There must be one.
pub(super) fn make_graph(ends: &[(i64, i64)], vertices: usize, connected: Connected) -> Vec<(usize, usize)> {
    let mut edges = renumbered(ends, vertices);
    let (mut components, mut seen) =
        (Components::new(if connected == Connected::Yes { vertices } else { 0 }), HashSet::new());
    // How many edges may close a cycle.
    let mut spare = edges.len().saturating_sub(vertices.saturating_sub(1));
    let mut unfit = Vec::new();
    for (index, &(from, to)) in edges.iter().enumerate() {
        let pair = (from.min(to), from.max(to));
        let is_new = from != to && !seen.contains(&pair);
        let closes_cycle = is_new && connected == Connected::Yes && !components.join(from, to);
        if is_new && !(closes_cycle && spare == 0) {
            spare -= usize::from(closes_cycle);
            seen.insert(pair);
        } else {
            unfit.push(index);
        }
    }

    let mut unfit = unfit.into_iter();
    if connected == Connected::Yes {
        for (vertex, index) in (1..vertices).filter(|&vertex| components.join(0, vertex)).zip(&mut unfit) {
            edges[index] = (0, vertex);
            seen.insert((0, vertex));
        }
    }
    let unused =
        (1..vertices).flat_map(|to| (0..to).map(move |from| (from, to))).filter(|pair| !seen.contains(pair));
    unfit.zip(unused).for_each(|(index, pair)| edges[index] = pair);
    edges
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
