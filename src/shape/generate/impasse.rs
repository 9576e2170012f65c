//! The ways in which values can leave no room for what follows, and what the user is told of each.

use crate::shape::{Mistake, Place};

#[derive(Clone, Copy)]
pub(super) enum Impasse {
    EmptyRange,
    NegativeCount,
    TooFewValues,
    TooManyEdges,
    TooFewEdges,
    NoRoute,
    LikeEnd,
    Sum,
    Sequence,
    Stock,
    TooFewNames,
    Condition,
    Effort,
    EmptyWord,
    OddLength,
    TooFewCells,
    TooManyFigures,
    Ensemble,
}

impl Impasse {
    pub(super) fn at(self, place: Place) -> Mistake {
        let (cause, remedy) = match self {
            Self::EmptyRange => ("this range is empty", "lower its first bound, or raise its second"),
            Self::NegativeCount => ("this count is negative", "raise its lower bound"),
            Self::TooFewValues => (
                "the range has too few values for a distinct list this long",
                "widen it, or shorten the list",
            ),
            Self::TooManyEdges => {
                ("a graph has at most n*(n-1)/2 edges", "allow fewer edges, or more vertices")
            }
            Self::TooFewEdges => ("a connected graph has at least n-1 edges", "allow more edges"),
            Self::NoRoute => {
                ("a route takes an edge, and two vertices of the graph", "raise the counts, or mend its ends")
            }
            Self::LikeEnd => ("its rounds start with the line that ends them", "let one of the two differ"),
            Self::Sum => ("even the smallest values exceed this sum", "raise it, or lower their bounds"),
            Self::Sequence => (
                "no values of this number and range keep this rule",
                "change it, their number or their range",
            ),
            Self::Stock => (
                "no line was found that suits the stock",
                "let an earlier line add to it, or put this one in a `choice`",
            ),
            Self::TooFewNames => ("there are fewer names than this needs", "count both with the same value"),
            Self::Condition => {
                ("no values were found that meet this condition", "put more of it into the ranges")
            }
            Self::Effort => (
                "it takes too long to find values that meet this condition",
                "put more of it into the ranges, or lower the counts",
            ),
            Self::EmptyWord => ("a list cannot show an empty string", "give each a line, with `repeat`"),
            Self::OddLength => {
                ("balanced brackets need an even length", "make it `2*n`, or add `where n % 2 == 0`")
            }
            Self::TooManyFigures => (
                "so many figures cannot be drawn in these ranges",
                "lower their number, or write generator.rs",
            ),
            Self::Ensemble => {
                ("no rounds were found that meet this together", "widen the ranges, or drop a condition")
            }
            Self::TooFewCells => {
                ("there is no room for each character that must come", "allow a greater length")
            }
        };
        place.mistake(cause, remedy)
    }
}
