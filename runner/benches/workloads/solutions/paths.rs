// Shortest paths from vertex 1: how many there are, how far they reach, and what lies within a budget.
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MODULUS: u64 = 1_000_000_007;

fn shortest(edges: &[Vec<(usize, u64)>]) -> (Vec<u64>, Vec<u64>) {
    let mut distance = vec![u64::MAX; edges.len()];
    let mut ways = vec![0; edges.len()];
    let mut heap = BinaryHeap::new();
    distance[0] = 0;
    ways[0] = 1;
    heap.push(Reverse((0, 0)));
    while let Some(Reverse((own, from))) = heap.pop() {
        if own > distance[from] {
            continue;
        }
        for &(to, length) in &edges[from] {
            if own + length < distance[to] {
                distance[to] = own + length;
                ways[to] = ways[from];
                heap.push(Reverse((own + length, to)));
            } else if own + length == distance[to] {
                ways[to] = (ways[to] + ways[from]) % MODULUS;
            }
        }
    }
    (distance, ways)
}

/// The longest stretch of `sorted` whose ends differ by at most `budget`.
fn widest(sorted: &[u64], budget: u64) -> usize {
    let (mut left, mut best) = (0, 0);
    for right in 0..sorted.len() {
        while left < right && sorted[right] - sorted[left] > budget {
            left += 1;
        }
        best = best.max(right - left + 1);
    }
    best
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, m, budget) = (next() as usize, next(), next());
    let mut edges = vec![Vec::new(); n];
    for _ in 0..m {
        let (a, b, length) = (next() as usize - 1, next() as usize - 1, next());
        edges[a].push((b, length));
        edges[b].push((a, length));
    }
    let (mut distance, ways) = shortest(&edges);
    let total = ways.iter().fold(0, |sum, own| (sum + own) % MODULUS);
    let near = distance.iter().filter(|&&own| own > 0 && own <= budget).count();
    let odd = (1..n).filter(|&v| distance[v] % 2 == 1 && ways[v] > 1 || v + 1 == n).count();
    distance.sort_unstable();
    println!("{total} {near} {odd} {} {}", distance[n - 1], widest(&distance, budget));
}
