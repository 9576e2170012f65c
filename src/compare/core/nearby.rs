//! Finds the points that lie within a tolerance of another: a k-d tree from which points can be struck.

use std::ops::Range;

use super::rules::Tolerance;

/// A line or a value, as what has to be equal and what has to be close.
pub(crate) struct Point {
    /// A hash of everything but the numbers. Points of one shape have equally many.
    pub(crate) shape: u64,
    pub(crate) numbers: Box<[f64]>,
}

impl Point {
    pub(crate) fn is_within(&self, tolerance: Tolerance, answer: &Self) -> bool {
        self.numbers.iter().zip(answer.numbers.iter()).all(|(&own, &wanted)| tolerance.accepts(own, wanted))
    }
}

/// The values around `value` that hold all that pass for it, with room for rounding.
pub(super) fn span(value: f64, tolerance: Tolerance) -> (f64, f64) {
    let reach = tolerance.around(value) * 1.000_001;
    (value - reach, value + reach)
}

/// For each column, how many tolerances apart `members` of `points` lie in it.
pub(super) fn widths<'a>(
    points: &'a [Point],
    members: &'a [usize],
    tolerance: Tolerance,
) -> impl Iterator<Item = f64> + 'a {
    let columns = members.first().map_or(0, |&first| points[first].numbers.len());
    (0..columns).map(move |column| {
        let values = members.iter().map(|&member| points[member].numbers[column]);
        let (low, high) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        (high - low) / tolerance.around(low.abs().max(high.abs())).max(f64::MIN_POSITIVE)
    })
}

pub(super) fn widest_column(points: &[Point], members: &[usize], tolerance: Tolerance) -> Option<usize> {
    widths(points, members, tolerance)
        .enumerate()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(column, _)| column)
}

/// Each range of places is a node, split at its middle place.
pub(super) struct PointTree<'a> {
    points: &'a [Point],
    tolerance: Tolerance,
    /// The point at each place.
    pub(super) members: Vec<usize>,
    /// The column on which the node around each place is split.
    columns: Vec<Option<usize>>,
}

/// The places that a search passes over. A new round lifts every strike that is not for good.
pub(super) struct Struck {
    round: usize,
    /// The last round in which each place is struck.
    place: Vec<usize>,
    /// The same for the whole node around each place, or less.
    node: Vec<usize>,
}

impl Struck {
    pub(super) fn new(places: usize) -> Self {
        Self { round: 1, place: vec![0; places], node: vec![0; places] }
    }

    pub(super) fn next_round(&mut self) {
        self.round += 1;
    }

    pub(super) fn strike_for_good(&mut self, place: usize) {
        self.place[place] = usize::MAX;
    }

    fn of_node(&self, node: &Range<usize>) -> usize {
        if node.is_empty() { usize::MAX } else { self.node[middle(node)] }
    }
}

fn middle(node: &Range<usize>) -> usize {
    node.start + node.len() / 2
}

fn halves(node: &Range<usize>) -> [Range<usize>; 2] {
    [node.start..middle(node), middle(node) + 1..node.end]
}

/// A search for up to `wanted` points around `centre`.
pub(super) struct Query<'a> {
    pub(super) centre: &'a Point,
    pub(super) within: Tolerance,
    /// The last word on a point.
    pub(super) fits: &'a dyn Fn(usize) -> bool,
    pub(super) wanted: usize,
}

impl<'a> PointTree<'a> {
    pub(super) fn new(points: &'a [Point], members: Vec<usize>, tolerance: Tolerance) -> Self {
        let mut tree = Self { points, tolerance, columns: vec![None; members.len()], members };
        tree.split(0..tree.members.len());
        tree
    }

    fn split(&mut self, node: Range<usize>) {
        let (points, members) = (self.points, &mut self.members[node.clone()]);
        let Some(column) = widest_column(points, members, self.tolerance) else { return };
        members.select_nth_unstable_by(node.len() / 2, |&a, &b| {
            points[a].numbers[column].total_cmp(&points[b].numbers[column])
        });
        self.columns[middle(&node)] = Some(column);
        halves(&node).into_iter().for_each(|half| self.split(half));
    }

    /// The places of points that fit and are not struck, roughly the nearest first. It strikes them.
    pub(super) fn take(&self, query: &Query<'_>, struck: &mut Struck) -> Vec<usize> {
        let mut found = Vec::new();
        self.search(0..self.members.len(), query, struck, &mut found);
        found
    }

    fn search(&self, node: Range<usize>, query: &Query<'_>, struck: &mut Struck, found: &mut Vec<usize>) {
        if found.len() == query.wanted || struck.of_node(&node) >= struck.round {
            return;
        }
        let (place, [mut near, mut far]) = (middle(&node), halves(&node));
        let mut reaches_across = true;
        if let Some(column) = self.columns[place] {
            let (centre, split) =
                (query.centre.numbers[column], self.points[self.members[place]].numbers[column]);
            let (low, high) = span(centre, query.within);
            reaches_across = low <= split && split <= high;
            if centre > split {
                std::mem::swap(&mut near, &mut far);
            }
        }
        self.search(near.clone(), query, struck, found);
        if reaches_across {
            if found.len() < query.wanted
                && struck.place[place] < struck.round
                && (query.fits)(self.members[place])
            {
                struck.place[place] = struck.round;
                found.push(place);
            }
            self.search(far.clone(), query, struck, found);
        }
        struck.node[place] = struck.place[place].min(struck.of_node(&near)).min(struck.of_node(&far));
    }
}
