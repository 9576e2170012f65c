//! A shape as data. Every name is resolved to a slot, and slots are numbered in the order of the text.

mod values;

pub(crate) use self::values::{Float, Frame, Item, Square, TextForm, TextSpec, ValueSpec};
use super::ensemble::Ensemble;
use super::expr::Expr;
use super::stock::StockRule;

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
    pub(crate) conditions: Vec<Condition>,
    /// By slot.
    pub(crate) names: Vec<Slot>,
    pub(crate) notation: Notation,
    /// False while it has the line `unconfirmed`, as a guess does.
    pub(crate) confirmed: bool,
    pub(crate) assumed: Vec<Assumed>,
    /// The statement's promises that the shape does not keep.
    pub(crate) unread: Vec<String>,
}

/// A value whose upper bound is still the one that a guess made up.
#[derive(Clone, Debug)]
pub(crate) struct Assumed {
    pub(crate) label: String,
    /// Where that bound is written.
    pub(crate) high: Place,
    /// Of a single integer, or of a string's length.
    pub(crate) slot: Option<usize>,
    pub(crate) is_string: bool,
}

/// A single integer: one of the input, a length that the input does not state, an `index` or a `size`.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub(crate) text: String,
    pub(crate) range: Range,
    pub(crate) is_index: bool,
    /// Of a float that a condition uses: how many of the units that it is counted in make 1.
    pub(crate) units: Option<i128>,
    /// Of the flat list whose elements it takes in turn.
    pub(crate) list_length: Option<Expr>,
    /// The slots of the earlier lists of that length, which stand for their elements at the same place.
    pub(crate) beside: Vec<usize>,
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
    /// The slot that numbers the rounds from 1, in a shape that uses `index`.
    pub(crate) index: Option<usize>,
    /// The slot that has the size of the stock as each round begins, in a shape that uses `size`.
    pub(crate) size: Option<usize>,
    /// Of a block: the slots of the earlier lists with an element for each round, which stand for that element.
    pub(crate) beside: Vec<usize>,
    /// The conditions that forget their earlier rounds when these begin.
    pub(crate) conditions: std::ops::Range<usize>,
    pub(crate) ensembles: Vec<Ensemble>,
}

impl Count {
    pub(crate) fn new(place: Place, expr: Expr) -> Self {
        Self {
            place,
            expr,
            fresh: None,
            index: None,
            size: None,
            beside: Vec::new(),
            conditions: 0..0,
            ensembles: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Line(Vec<Item>),
    /// Lines and counted blocks of lines, which are all written on one.
    Joined(Vec<Statement>),
    /// A length that the input does not state.
    Let(usize),
    Repeat(Repeat),
    Choice(Choice),
    Edges(Edges),
}

/// What a line with these values does with the stock.
pub(crate) fn stock_rules(items: &[Item]) -> &[StockRule] {
    items.last().map_or(&[], |last| &last.stock_rules)
}

impl Statement {
    /// Whether it is a line that is never empty.
    pub(crate) fn is_written_line(&self) -> bool {
        let is_written = |item: &Item| match &item.value {
            ValueSpec::Word(words) => words.iter().all(|word| !word.is_empty()),
            ValueSpec::Text(_) => false,
            _ => true,
        };
        matches!(self, Self::Line(items) if items.iter().any(|item| item.lengths.is_empty() && is_written(item)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// The first that fits is the one that is read.
    pub(crate) kinds: Vec<Vec<Statement>>,
    /// The kind that some round must have, and the condition that remembers whether one has had it.
    pub(crate) needed: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub(crate) count: Count,
    pub(crate) body: Vec<Statement>,
    /// Whether each round is a test of its own.
    pub(crate) is_tests: bool,
    /// If nothing counts the rounds: the line after them, where that is always the same. No round starts with it.
    pub(crate) end: Option<String>,
}

impl Repeat {
    /// Its row, if it is a grid in which some characters must come.
    pub(crate) fn marked_row(&self) -> Option<&TextSpec> {
        let [Statement::Line(items)] = &self.body[..] else { return None };
        match &items.first()?.value {
            ValueSpec::Text(row @ TextSpec { form: TextForm::Marked { in_grid: true, .. }, .. }) => Some(row),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orientation {
    Undirected,
    /// The smaller end comes first.
    Ordered,
    /// An edge and its reverse are two edges.
    Directed,
    Acyclic,
}

impl Orientation {
    /// What is the same for an edge and its repetition. An acyclic graph has no edge with its reverse either.
    pub(crate) fn key<T: Ord>(self, from: T, to: T) -> (T, T) {
        if self == Self::Directed || from < to { (from, to) } else { (to, from) }
    }
}

/// A graph, one edge a line.
#[derive(Clone, Debug)]
pub(crate) struct Edges {
    pub(crate) vertices: Count,
    pub(crate) edges: Count,
    /// Whatever the directions are.
    pub(crate) connected: bool,
    /// Two vertices, of which the second can be reached from the first.
    pub(crate) route: Option<Box<[Expr; 2]>>,
    /// Whether it is a tree whose first vertex is the root, and in which none has more than two children.
    pub(crate) is_binary: bool,
    pub(crate) has_loops: bool,
    pub(crate) has_repeats: bool,
    pub(crate) orientation: Orientation,
    /// The number of the first vertex.
    pub(crate) first: i128,
    /// The condition that remembers the names which are written for the vertices.
    pub(crate) among: Option<usize>,
    /// What follows the two ends on each line.
    pub(crate) items: Vec<Item>,
}

impl Edges {
    /// The first vertex that has too many children, if it is to be binary. Vertices count from 0.
    pub(crate) fn overfull(&self, edges: &[(usize, usize)]) -> Option<usize> {
        let mut degrees = self.is_binary.then(|| vec![0; edges.len() + 1])?;
        edges.iter().flat_map(|&(from, to)| [from, to]).find(|&end| {
            degrees[end] += 1;
            degrees[end] > 2 + usize::from(end > 0)
        })
    }

    /// The ends of its route, counted from 0. None if it has none, or one of them is no vertex.
    pub(crate) fn route_ends(&self, names: &[Option<i128>], vertices: usize) -> Option<(usize, usize)> {
        let vertex = |end: &Expr| {
            usize::try_from(end.value(names)?.checked_sub(self.first)?).ok().filter(|&own| own < vertices)
        };
        let [from, to] = self.route.as_deref()?;
        vertex(from).zip(vertex(to))
    }
}

/// What a shape demands of its values beyond their ranges.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) place: Place,
    /// As the shape has it.
    pub(crate) label: String,
    /// It is judged each time that this slot, its last, gets a value. An item's own has none.
    pub(crate) trigger: Option<usize>,
    pub(crate) kind: ConditionKind,
}

#[derive(Clone, Debug)]
pub(crate) enum ConditionKind {
    /// That this is not zero.
    Holds(Expr),
    /// That no two rounds have the same values in these slots.
    Distinct(Vec<usize>),
    /// That no round of an earlier `Distinct` condition has had the values of these slots.
    Outside { slots: Vec<usize>, other: usize },
    /// What an item demands by itself, of the texts or rows that it has had.
    OfItem,
    /// That each round's value is above the last by at least `step`, or else below it.
    Sorted { step: i128, descending: bool },
    /// That each round's value is above the last round's in `slot` by at least `step`.
    Follows { slot: usize, step: i128 },
}

/// A limit on the total of `term` over the whole input. Those with the same place share one total.
#[derive(Clone, Debug)]
pub(crate) struct Sum {
    pub(crate) place: Place,
    pub(crate) label: String,
    pub(crate) term: Expr,
    /// The term counts each time that this slot, its last, gets a value.
    pub(crate) trigger: usize,
    pub(crate) limit: i128,
}

impl Shape {
    /// The indices of the sums that share a total with the one at `index`.
    pub(crate) fn fellows(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        (0..self.sums.len()).filter(move |&other| self.sums[other].place == self.sums[index].place)
    }

    /// That total, of `totals` by sum.
    pub(crate) fn total(&self, index: usize, totals: &[i128]) -> i128 {
        self.fellows(index).fold(0, |total: i128, other| total.saturating_add(totals[other]))
    }
}
