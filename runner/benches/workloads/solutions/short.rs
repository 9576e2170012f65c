use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

fn distances(edges: &HashMap<usize, Vec<(usize, u64)>>, count: usize) -> Vec<Option<u64>> {
    let mut best = vec![None; count];
    let mut heap = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((distance, node))) = heap.pop() {
        if best[node].is_some() {
            continue;
        }
        best[node] = Some(distance);
        for &(next, length) in edges.get(&node).into_iter().flatten() {
            heap.push(Reverse((distance + length, next)));
        }
    }
    best
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (count, roads) = (next(), next());
    let mut edges: HashMap<usize, Vec<(usize, u64)>> = HashMap::new();
    for _ in 0..roads {
        let (from, to, length) = (next(), next(), next() as u64);
        edges.entry(from).or_default().push((to, length));
        edges.entry(to).or_default().push((from, length));
    }

    let reached: Vec<u64> = distances(&edges, count).into_iter().flatten().collect();
    let mut by_distance: BTreeMap<u64, usize> = BTreeMap::new();
    for &distance in &reached {
        *by_distance.entry(distance).or_default() += 1;
    }
    let mut rings: Vec<(usize, u64)> = by_distance.into_iter().map(|(far, size)| (size, far)).collect();
    rings.sort();

    let mut total: u64 = reached.iter().sum();
    // EDIT
    println!("{total}");
    for (size, far) in rings.iter().rev().take(3) {
        println!("{size} {far}");
    }
}
