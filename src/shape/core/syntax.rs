//! A shape as data. Every name is resolved to a slot, and slots are numbered in the order of the text.

use super::ensemble::Ensemble;
use super::expr::Expr;
use super::sequence::Sequence;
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

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) place: Place,
    /// What messages call it.
    pub(crate) label: String,
    /// Present for a single integer, for a list of integers that are drawn one by one, and for floats in a condition.
    pub(crate) slot: Option<usize>,
    /// Empty for a single value. Only LeetCode's notation has more than one.
    pub(crate) lengths: Vec<Count>,
    pub(crate) sorted: bool,
    /// Whether it is sorted from the largest down.
    pub(crate) descending: bool,
    pub(crate) distinct: bool,
    /// An integer is padded with zeros to this many.
    pub(crate) digits: usize,
    /// The condition that remembers the earlier values, if this is no integer and must differ from them.
    pub(crate) unlike: Option<usize>,
    /// The condition that remembers some names, if this integer is written as the name at its place.
    pub(crate) among: Option<usize>,
    /// Of a list that is drawn as a whole. That of any other values is an ensemble.
    pub(crate) sequence: Option<Sequence>,
    /// Those of its line, if it is the last value there.
    pub(crate) stock_rules: Vec<StockRule>,
    pub(crate) square: Option<Square>,
    pub(crate) value: ValueSpec,
}

/// What holds of a table whose rows are the rounds of a list.
#[derive(Clone, Debug)]
pub(crate) struct Square {
    pub(crate) is_symmetric: bool,
    pub(crate) diagonal: Option<i64>,
    /// The condition that remembers the earlier rows.
    pub(crate) rows: usize,
}

impl Square {
    /// The value that the row after `rows` must have in a column, if it is not free.
    pub(crate) fn fixed(&self, rows: &[Vec<i64>], column: usize) -> Option<i64> {
        let mirrored = || rows.get(column)?.get(rows.len()).copied().filter(|_| self.is_symmetric);
        if column == rows.len() { self.diagonal } else { mirrored() }
    }
}

impl Item {
    /// Its text, if that is always the same.
    pub(crate) fn constant(&self) -> Option<String> {
        match &self.value {
            _ if !self.lengths.is_empty() => None,
            ValueSpec::Word(words) if words.len() == 1 => Some(words[0].clone()),
            ValueSpec::Integer(range) if range.low == range.high => {
                range.low.value(&[]).map(|value| format!("{value:00$}", self.digits))
            }
            _ => None,
        }
    }

    pub(crate) fn new(place: Place, label: &str, value: ValueSpec) -> Self {
        let label = label.to_owned();
        Self {
            place,
            label,
            slot: None,
            lengths: Vec::new(),
            sorted: false,
            descending: false,
            distinct: false,
            digits: 0,
            unlike: None,
            among: None,
            sequence: None,
            stock_rules: Vec::new(),
            square: None,
            value,
        }
    }

    pub(crate) fn has_spaces(&self) -> bool {
        match &self.value {
            ValueSpec::Text(text) => text.alphabet.contains(&' '),
            ValueSpec::Word(words) => words.iter().any(|word| word.contains(' ')),
            ValueSpec::Parts(parts) | ValueSpec::Either(parts) => parts.iter().any(Self::has_spaces),
            ValueSpec::Integer(_) | ValueSpec::Float(_) => false,
        }
    }

    /// Whether this part of a value could take the start of the `next` for its own.
    pub(crate) fn runs_into(&self, next: &Self) -> bool {
        let starts: Vec<char> = match &next.value {
            ValueSpec::Text(text) => text.alphabet.clone(),
            ValueSpec::Word(words) => words.iter().map(|word| word.chars().next().unwrap_or('0')).collect(),
            _ => ('0'..='9').collect(),
        };
        starts.iter().any(|start| match &self.value {
            ValueSpec::Integer(_) => start.is_ascii_digit(),
            ValueSpec::Float(_) => start.is_ascii_digit() || *start == '.',
            ValueSpec::Text(text) => text.length.fresh.is_some() && text.alphabet.contains(start),
            ValueSpec::Word(words) => words
                .iter()
                .any(|word| words.iter().any(|other| other.starts_with(&format!("{word}{start}")))),
            ValueSpec::Parts(_) | ValueSpec::Either(_) => true,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ValueSpec {
    Integer(Range),
    Float(Float),
    Text(TextSpec),
    /// One of these, as it stands.
    Word(Vec<String>),
    /// These, with nothing between them.
    Parts(Vec<Item>),
    /// The first of these that fits.
    Either(Vec<Item>),
}

#[derive(Clone, Debug)]
pub(crate) struct TextSpec {
    pub(crate) length: Count,
    pub(crate) alphabet: Vec<char>,
    pub(crate) form: TextForm,
    /// With the index of the letter that it is made of.
    pub(crate) frame: Option<(Frame, usize)>,
}

/// The cells of a grid or a string that always have the same letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    /// All along the edge of a grid.
    Border,
    /// The first and the last.
    Ends,
}

#[derive(Clone, Debug)]
pub(crate) enum TextForm {
    Free,
    /// Each second letter of the alphabet closes the one before it.
    Balanced,
    /// The last `marks` letters of the alphabet must come, in the string or in its whole grid. The first `recurring`
    /// of them may come again.
    Marked {
        marks: usize,
        recurring: usize,
        in_grid: bool,
    },
    /// Its letters keep a rule together.
    Ruled(Box<Sequence>),
    /// A big integer between these.
    Number {
        low: String,
        high: String,
    },
}

impl TextSpec {
    /// The index of the first letter that comes exactly once.
    pub(crate) fn first_single(&self) -> usize {
        self.marks().start + if let TextForm::Marked { recurring, .. } = self.form { recurring } else { 0 }
    }

    /// The indices of the letters that must come.
    pub(crate) fn marks(&self) -> std::ops::Range<usize> {
        let marks = if let TextForm::Marked { marks, .. } = self.form { marks } else { 0 };
        self.alphabet.len() - marks..self.alphabet.len()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Float {
    pub(crate) range: Range,
    /// The most digits after the point, if the shape says.
    pub(crate) places: Option<u32>,
    /// The fewest, if it says that too.
    pub(crate) least_places: Option<u32>,
}

impl Float {
    /// Floats are drawn as whole numbers of units, and 1 has ten to this power of them. Large ones have
    /// fewer places, so that their 15 digits are exact.
    pub(crate) fn scale(&self, names: &[Option<i128>]) -> i32 {
        let [low, high] = [&self.range.low, &self.range.high].map(|end| end.real(names).unwrap_or_default());
        // A narrow range needs more than the usual places to hold any value.
        let narrowest = [high - low, high.abs()].into_iter().find(|&own| own > 0.0).unwrap_or(1.0);
        let places = self.places.map_or(6.max(1 - narrowest.log10().floor() as i32), |places| places as i32);
        places.min(15 - low.abs().max(high.abs()).max(1.0).log10().ceil() as i32)
    }

    /// Its lowest and its highest value in units, if it has any.
    pub(crate) fn ends(&self, names: &[Option<i128>]) -> Option<(i64, i64)> {
        let (low, high, units) =
            (self.range.low.real(names)?, self.range.high.real(names)?, self.units(names));
        // Rounding may step outside the range, by one unit at most.
        let [mut first, mut last] = [low, high].map(|end| (end * units).round().clamp(-9e18, 9e18) as i64);
        first += i64::from((first as f64 / units) < low);
        last -= i64::from(last as f64 / units > high);
        (first <= last).then_some((first, last))
    }

    /// How many units 1 has. It multiplies by squares, since `powi` rounds differently from system to system.
    pub(crate) fn units(&self, names: &[Option<i128>]) -> f64 {
        let scale = self.scale(names);
        let (mut power, mut square, mut bits) = (1.0, 10.0, scale.unsigned_abs());
        while bits > 0 {
            power *= if bits % 2 == 1 { square } else { 1.0 };
            (square, bits) = (square * square, bits / 2);
        }
        if scale < 0 { 1.0 / power } else { power }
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
