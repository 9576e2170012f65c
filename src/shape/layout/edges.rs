//! The head of a sketch's tree or graph, as in `graph n m connected from 0`.

use std::fmt;

use crate::shape::Orientation;

/// Which vertices reach each other.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reach {
    Any,
    Connected,
    Route(String, String),
}

#[derive(Clone, Debug)]
pub(crate) struct EdgeHead {
    pub(crate) vertices: String,
    /// None for a tree.
    pub(crate) edges: Option<String>,
    pub(crate) reach: Reach,
    pub(crate) has_repeats: bool,
    pub(crate) has_loops: bool,
    pub(crate) orientation: Orientation,
    pub(crate) is_from_zero: bool,
    /// The field that has the names of the vertices, unless they are numbers.
    pub(crate) among: Option<String>,
    pub(crate) is_binary: bool,
}

impl EdgeHead {
    pub(crate) fn tree(vertices: String) -> Self {
        Self {
            vertices,
            edges: None,
            reach: Reach::Any,
            has_repeats: false,
            has_loops: false,
            orientation: Orientation::Undirected,
            is_from_zero: false,
            among: None,
            is_binary: false,
        }
    }

    /// Those of its parts that name earlier values.
    pub(super) fn formulas(&mut self) -> impl Iterator<Item = &mut String> {
        let ends = if let Reach::Route(from, to) = &mut self.reach { vec![from, to] } else { Vec::new() };
        [&mut self.vertices].into_iter().chain(&mut self.edges).chain(ends).chain(&mut self.among)
    }
}

impl fmt::Display for EdgeHead {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.edges {
            Some(edges) => write!(out, "graph {} {edges}", self.vertices)?,
            None => write!(out, "tree {}", self.vertices)?,
        }
        match &self.reach {
            Reach::Any => {}
            Reach::Connected => write!(out, " connected")?,
            Reach::Route(from, to) => write!(out, " route {from} {to}")?,
        }
        let words = [
            (self.has_repeats, "multi"),
            (self.has_loops, "loops"),
            (self.orientation == Orientation::Directed, "directed"),
            (self.orientation == Orientation::Acyclic, "acyclic"),
            (self.orientation == Orientation::Ordered, "ordered"),
            (self.is_from_zero, "from 0"),
        ];
        words.iter().filter(|(holds, _)| *holds).try_for_each(|(_, word)| write!(out, " {word}"))?;
        self.among.iter().try_for_each(|names| write!(out, " among {names}"))?;
        write!(out, "{}", if self.is_binary { " binary" } else { "" })
    }
}
