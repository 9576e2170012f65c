//! What the reader and the generator both ask of a graph.

/// Whether directed edges have no cycle.
pub(crate) fn is_acyclic(edges: &[(usize, usize)]) -> bool {
    let (mut sorted, mut entering) = (edges.to_vec(), std::collections::HashMap::<usize, usize>::new());
    sorted.sort_unstable();
    edges.iter().for_each(|&(_, to)| *entering.entry(to).or_default() += 1);
    let mut free: Vec<_> = edges.iter().filter(|(from, _)| !entering.contains_key(from)).collect();
    let mut removed = 0;
    while let Some(&(_, to)) = free.pop() {
        removed += 1;
        if *entering.entry(to).and_modify(|count| *count -= 1).or_default() == 0 {
            let leaving = &sorted[sorted.partition_point(|&(from, _)| from < to)..];
            free.extend(leaving.iter().take_while(|&&(from, _)| from == to));
        }
    }
    removed == edges.len()
}

/// Each vertex other than `start` that can be reached from there, with the place of the edge that leads to it. The
/// nearest come first.
pub(crate) fn reached(edges: &[(usize, usize)], is_directed: bool, start: usize) -> Vec<(usize, usize)> {
    let forth = edges.iter().enumerate().map(|(place, &(from, to))| (from, to, place));
    let back = forth.clone().filter(|_| !is_directed).map(|(from, to, place)| (to, from, place));
    let mut sorted: Vec<_> = forth.chain(back).collect();
    sorted.sort_unstable();
    let (mut found, mut seen) = (Vec::new(), std::collections::HashSet::from([start]));
    let (mut next, mut done) = (Some(start), 0);
    while let Some(vertex) = next {
        let leaving = sorted[sorted.partition_point(|edge| edge.0 < vertex)..].iter();
        found.extend(
            leaving
                .take_while(|edge| edge.0 == vertex)
                .filter(|edge| seen.insert(edge.1))
                .map(|edge| (edge.1, edge.2)),
        );
        (next, done) = (found.get(done).map(|&(vertex, _)| vertex), done + 1);
    }
    found
}

/// Which vertices the edges so far have joined.
pub(crate) struct Components(Vec<usize>);

impl Components {
    pub(crate) fn new(vertices: usize) -> Self {
        Self((0..vertices).collect())
    }

    fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Says whether the two were apart.
    pub(crate) fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other)] = one.min(other);
        one != other
    }
}
