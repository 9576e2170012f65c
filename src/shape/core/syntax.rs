//! A shape as data. Every name is resolved to a slot, and slots are numbered in the order of the text.

use super::expr::Expr;

/// A line and a column, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// What is wrong with a shape.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub(crate) place: Place,
    pub(crate) cause: String,
    pub(crate) remedy: String,
}

impl Place {
    pub(crate) fn mistake(self, cause: impl Into<String>, remedy: impl Into<String>) -> Mistake {
        Mistake { place: self, cause: cause.into(), remedy: remedy.into() }
    }
}

/// How values are written in an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// With spaces between them.
    Plain,
    /// One a line, with lists in brackets and strings in quotes.
    LeetCode,
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) body: Vec<Statement>,
    pub(crate) sums: Vec<Sum>,
    /// By slot.
    pub(crate) names: Vec<Name>,
    pub(crate) notation: Notation,
    /// False while it has the line `unconfirmed`, as a guess does.
    pub(crate) confirmed: bool,
}

/// A single integer: one of the input, or a length that the input does not state.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) range: Range,
}

/// With both ends.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    pub(crate) place: Place,
    pub(crate) low: Expr,
    pub(crate) high: Expr,
}

/// How many there are of something.
#[derive(Clone, Debug)]
pub(crate) struct Count {
    pub(crate) place: Place,
    pub(crate) expr: Expr,
    /// For a count that is written as a range: the slot that takes a new value at each use.
    pub(crate) fresh: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Line(Vec<Item>),
    /// A length that the input does not state.
    Let(usize),
    Repeat(Repeat),
    /// The first that fits is the one that is read.
    Choice(Vec<Vec<Statement>>),
    Edges(Edges),
}

#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub(crate) count: Count,
    pub(crate) body: Vec<Statement>,
    /// Whether each round is a test of its own.
    pub(crate) is_tests: bool,
}

/// An undirected graph with no loop and no repeated edge, one edge a line.
#[derive(Clone, Debug)]
pub(crate) struct Edges {
    pub(crate) vertices: Count,
    pub(crate) edges: Count,
    pub(crate) connected: bool,
    /// The number of the first vertex.
    pub(crate) first: i128,
    /// What follows the two ends on each line.
    pub(crate) items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// What messages call it.
    pub(crate) label: String,
    /// Present for a single integer.
    pub(crate) slot: Option<usize>,
    /// Empty for a single value. Only LeetCode's notation has more than one.
    pub(crate) lengths: Vec<Count>,
    pub(crate) sorted: bool,
    pub(crate) distinct: bool,
    pub(crate) value: ValueSpec,
}

#[derive(Clone, Debug)]
pub(crate) enum ValueSpec {
    Integer(Range),
    Float(Float),
    Text {
        length: Count,
        alphabet: Vec<char>,
    },
    /// One of these, as it stands.
    Word(Vec<String>),
}

#[derive(Clone, Debug)]
pub(crate) struct Float {
    pub(crate) range: Range,
    /// The most digits after the point, if the shape says.
    pub(crate) places: Option<u32>,
}

impl Float {
    /// Floats are drawn as whole numbers of units. This many units make 1.
    pub(crate) fn units(&self) -> f64 {
        10f64.powi(self.digits() as i32)
    }

    pub(crate) fn digits(&self) -> u32 {
        self.places.unwrap_or(6)
    }
}

/// A limit on the total of `term` over the whole input.
#[derive(Clone, Debug)]
pub(crate) struct Sum {
    pub(crate) place: Place,
    pub(crate) label: String,
    pub(crate) term: Expr,
    /// The term counts each time that this slot, its last, gets a value.
    pub(crate) trigger: usize,
    pub(crate) limit: i128,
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
