use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::fmt;
use std::io::{BufWriter, Write};
use std::ops::{Add, Mul};
use std::str::{FromStr, SplitWhitespace};

struct Scanner<'a>(SplitWhitespace<'a>);

impl Scanner<'_> {
    fn next<T: FromStr>(&mut self) -> T {
        self.0.next().unwrap().parse().ok().unwrap()
    }
}

const MODULUS: u64 = 998_244_353;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Residue(u64);

impl Add for Residue {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self((self.0 + other.0) % MODULUS)
    }
}

impl Mul for Residue {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 % MODULUS)
    }
}

impl Residue {
    fn power(mut self, mut exponent: u64) -> Self {
        let mut result = Self(1);
        while exponent > 0 {
            if exponent % 2 == 1 {
                result = result * self;
            }
            self = self * self;
            exponent /= 2;
        }
        result
    }
}

impl fmt::Display for Residue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

struct Sets {
    parent: Vec<usize>,
    size: Vec<usize>,
}

impl Sets {
    fn new(count: usize) -> Self {
        Self { parent: (0..count).collect(), size: vec![1; count] }
    }

    fn find(&mut self, item: usize) -> usize {
        if self.parent[item] != item {
            self.parent[item] = self.find(self.parent[item]);
        }
        self.parent[item]
    }

    fn join(&mut self, a: usize, b: usize) -> bool {
        let (mut a, mut b) = (self.find(a), self.find(b));
        if a == b {
            return false;
        }
        if self.size[a] < self.size[b] {
            std::mem::swap(&mut a, &mut b);
        }
        self.parent[b] = a;
        self.size[a] += self.size[b];
        true
    }
}

struct Fenwick(Vec<u64>);

impl Fenwick {
    fn add(&mut self, index: usize, amount: u64) {
        let mut at = index + 1;
        while at < self.0.len() {
            self.0[at] += amount;
            at += at & at.wrapping_neg();
        }
    }

    fn below(&self, mut end: usize) -> u64 {
        let mut sum = 0;
        while end > 0 {
            sum += self.0[end];
            end &= end - 1;
        }
        sum
    }
}

struct Segments<T, F> {
    nodes: Vec<T>,
    empty: T,
    merge: F,
}

impl<T: Copy, F: Fn(T, T) -> T> Segments<T, F> {
    fn new(values: &[T], empty: T, merge: F) -> Self {
        let mut nodes = vec![empty; values.len()];
        nodes.extend_from_slice(values);
        for at in (1..values.len()).rev() {
            nodes[at] = merge(nodes[2 * at], nodes[2 * at + 1]);
        }
        Self { nodes, empty, merge }
    }

    fn fold(&self, start: usize, end: usize) -> T {
        let half = self.nodes.len() / 2;
        let (mut start, mut end) = (start + half, end + half);
        let (mut left, mut right) = (self.empty, self.empty);
        while start < end {
            if start % 2 == 1 {
                left = (self.merge)(left, self.nodes[start]);
                start += 1;
            }
            if end % 2 == 1 {
                end -= 1;
                right = (self.merge)(self.nodes[end], right);
            }
            start /= 2;
            end /= 2;
        }
        (self.merge)(left, right)
    }
}

#[derive(Clone, Copy)]
struct Road {
    from: usize,
    to: usize,
    length: u64,
}

struct Graph(Vec<Vec<(usize, u64)>>);

impl Graph {
    fn new(count: usize, roads: &[Road]) -> Self {
        let mut lists = vec![Vec::new(); count];
        for road in roads {
            lists[road.from].push((road.to, road.length));
            lists[road.to].push((road.from, road.length));
        }
        Self(lists)
    }

    fn distances(&self) -> Vec<u64> {
        let mut best = vec![u64::MAX; self.0.len()];
        let mut heap = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((distance, node))) = heap.pop() {
            if distance < best[node] {
                best[node] = distance;
                for &(next, length) in &self.0[node] {
                    heap.push(Reverse((distance + length, next)));
                }
            }
        }
        best
    }
}

fn spanning_tree(count: usize, roads: &[Road]) -> Vec<Road> {
    let mut sorted = roads.to_vec();
    sorted.sort_by_key(|road| road.length);
    let mut sets = Sets::new(count);
    sorted.retain(|road| sets.join(road.from, road.to));
    sorted
}

struct Ancestors {
    depth: Vec<usize>,
    jumps: Vec<Vec<usize>>,
}

impl Ancestors {
    fn new(tree: &Graph) -> Self {
        let count = tree.0.len();
        let (mut depth, mut parent) = (vec![0; count], vec![0; count]);
        let (mut queue, mut seen) = (VecDeque::from([0]), HashSet::from([0]));
        while let Some(node) = queue.pop_front() {
            for &(next, _) in &tree.0[node] {
                if seen.insert(next) {
                    depth[next] = depth[node] + 1;
                    parent[next] = node;
                    queue.push_back(next);
                }
            }
        }
        let mut jumps = vec![parent];
        while 1 << jumps.len() < count {
            let last = jumps.last().unwrap();
            jumps.push(last.iter().map(|&above| last[above]).collect());
        }
        Self { depth, jumps }
    }

    fn common(&self, mut a: usize, mut b: usize) -> usize {
        if self.depth[a] < self.depth[b] {
            std::mem::swap(&mut a, &mut b);
        }
        let gap = self.depth[a] - self.depth[b];
        for (level, jump) in self.jumps.iter().enumerate() {
            if gap >> level & 1 == 1 {
                a = jump[a];
            }
        }
        if a == b {
            return a;
        }
        for jump in self.jumps.iter().rev() {
            if jump[a] != jump[b] {
                (a, b) = (jump[a], jump[b]);
            }
        }
        self.jumps[0][a]
    }
}

fn inversions(values: &[u64]) -> u64 {
    let distinct: BTreeSet<u64> = values.iter().copied().collect();
    let rank: HashMap<u64, usize> = distinct.into_iter().zip(0..).collect();
    let mut seen = Fenwick(vec![0; rank.len() + 1]);
    let mut total = 0;
    for value in values.iter().rev() {
        total += seen.below(rank[value]);
        seen.add(rank[value], 1);
    }
    total
}

fn shortest_paths(graph: &Graph, distances: &[u64]) -> Vec<Residue> {
    let mut order: Vec<usize> = (0..distances.len()).collect();
    order.sort_unstable_by_key(|&node| distances[node]);
    let mut ways = vec![Residue::default(); distances.len()];
    ways[0] = Residue(1);
    for node in order {
        for &(next, length) in &graph.0[node] {
            if distances[node] + length == distances[next] {
                ways[next] = ways[next] + ways[node];
            }
        }
    }
    ways
}

fn rings(distances: &[u64]) -> Vec<(u64, Vec<usize>)> {
    let mut by_distance: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
    for (node, &distance) in distances.iter().enumerate() {
        by_distance.entry(distance).or_default().push(node);
    }
    by_distance.into_iter().collect()
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut scanner = Scanner(input.split_whitespace());
    let mut out = BufWriter::new(std::io::stdout().lock());
    let (count, road_count): (usize, usize) = (scanner.next(), scanner.next());
    let roads: Vec<Road> = (0..road_count)
        .map(|_| Road { from: scanner.next(), to: scanner.next(), length: scanner.next() })
        .collect();

    let graph = Graph::new(count, &roads);
    let distances = graph.distances();
    let tree = spanning_tree(count, &roads);
    let ancestors = Ancestors::new(&Graph::new(count, &tree));
    let farthest = Segments::new(&distances, 0, u64::max);
    let ways = Segments::new(&shortest_paths(&graph, &distances), Residue(1), |a, b| a * b);

    let mut total = inversions(&distances) + tree.iter().map(|road| road.length).sum::<u64>();
    // EDIT
    writeln!(out, "{total}").unwrap();
    for road in &roads {
        let (start, end) = (road.from.min(road.to), road.from.max(road.to) + 1);
        let meeting = ancestors.common(road.from, road.to);
        let inverse = ways.fold(start, end).power(MODULUS - 2);
        writeln!(out, "{meeting} {} {inverse}", farthest.fold(start, end)).unwrap();
    }
    for (distance, nodes) in rings(&distances) {
        let names: Vec<String> = nodes.iter().map(usize::to_string).collect();
        writeln!(out, "{distance}: {}", names.join(" ")).unwrap();
    }
}
