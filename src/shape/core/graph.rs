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
