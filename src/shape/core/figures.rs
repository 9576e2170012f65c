//! Exact tests of points, polygons and figures that must keep apart.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

pub(crate) type Point = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FigureKind {
    /// By both ends.
    Interval,
    /// By its centre and its radius.
    Circle,
    /// By two opposite corners, with sides along the axes.
    Box,
    /// By both ends.
    Segment,
}

/// `Greater` for a turn to the left, from `a` through `b` to `c`.
pub(crate) fn turn(a: Point, b: Point, c: Point) -> Ordering {
    let [one, other] = [b, c].map(|end| (gap(a.0, end.0), gap(a.1, end.1)));
    one.0.saturating_mul(other.1).cmp(&one.1.saturating_mul(other.0))
}

fn gap(from: i64, to: i64) -> i128 {
    i128::from(to) - i128::from(from)
}

/// Each corner, between the one before it and the one after it.
fn corners(points: &[Point]) -> impl Iterator<Item = [Point; 3]> + '_ {
    (0..points.len()).map(|place| [0, 1, 2].map(|step| points[(place + step) % points.len()]))
}

/// How a polygon turns as a whole, unless it meets itself. It has no straight corner if it `is_strict`.
pub(crate) fn direction(points: &[Point], is_convex: bool, is_strict: bool) -> Option<Ordering> {
    let [before, lowest, after] = corners(points).min_by_key(|corner| corner[1])?;
    let direction = turn(before, lowest, after);
    let is_fit = |[a, b, c]: [Point; 3]| match turn(a, b, c) {
        Ordering::Equal => !is_strict && (a < b && b < c || a > b && b > c),
        own => !is_convex || own == direction,
    };
    let is_simple = || {
        if is_convex {
            return corners(points).filter(|[a, b, c]| (a < b) != (b < c)).count() == 2;
        }
        let side =
            |[from, to, _]: [Point; 3]| Figure::new(FigureKind::Segment, &[from.0, from.1, to.0, to.1]);
        are_distinct(points.iter().copied()) && are_apart(corners(points).map(side).collect(), false)
    };
    (direction != Ordering::Equal && corners(points).all(is_fit) && is_simple()).then_some(direction)
}

fn are_distinct(mut points: impl Iterator<Item = Point>) -> bool {
    let mut seen = HashSet::new();
    points.all(|point| seen.insert(point))
}

/// Whether no two points are the same, and no three lie on a line.
pub(crate) fn are_scattered(points: &[Point]) -> bool {
    let mut sorted = points.to_vec();
    sorted.sort_unstable();
    let has_line = |(place, &from): (usize, &Point)| {
        let mut later = sorted[place + 1..].to_vec();
        later.sort_unstable_by(|&one, &other| turn(from, one, other));
        later.windows(2).any(|pair| turn(from, pair[0], pair[1]) == Ordering::Equal)
    };
    are_distinct(points.iter().copied()) && !sorted.iter().enumerate().any(has_line)
}

/// Any figure is held as a segment: a box as a diagonal, and a circle as the diameter along the x axis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Figure {
    kind: FigureKind,
    /// The lower in the order of points.
    from: Point,
    to: Point,
}

impl Figure {
    pub(crate) fn new(kind: FigureKind, values: &[i64]) -> Self {
        let (one, other) = match *values {
            [x1, y1, x2, y2] if kind == FigureKind::Box => {
                ((x1.min(x2), y1.min(y2)), (x1.max(x2), y1.max(y2)))
            }
            [x1, y1, x2, y2] => ((x1, y1), (x2, y2)),
            [x, y, radius] => ((x.saturating_sub(radius), y), (x.saturating_add(radius), y)),
            _ => ((values[0], 0), (values[1], 1)),
        };
        Self { kind, from: one.min(other), to: one.max(other) }
    }

    fn has_inside(&self) -> bool {
        self.from != self.to
            && (self.kind != FigureKind::Box || self.from.0 < self.to.0 && self.from.1 < self.to.1)
    }

    /// Of two that have the same x somewhere, and do not meet.
    fn order(&self, other: &Self) -> Ordering {
        match self.kind {
            FigureKind::Segment if self.from < other.from => other.order(self).reverse(),
            FigureKind::Segment => {
                turn(other.from, other.to, self.from).then(turn(other.from, other.to, self.to))
            }
            _ => (self.from.1, self.to.1).cmp(&(other.from.1, other.to.1)),
        }
    }

    /// Whether they have more in common than their outlines, or two segments more than an end. If it `is_strict`, any
    /// point is too much.
    fn meets(&self, other: &Self, is_strict: bool) -> bool {
        let is_within = |near: i128, far: i128| near < far || is_strict && near == far;
        let overlaps = |[low, high, from, to]: [i64; 4]| {
            is_within(low.into(), to.into()) && is_within(from.into(), high.into())
        };
        let (Self { from: a, to: b, .. }, Self { from: c, to: d, .. }) = (*self, *other);
        match self.kind {
            FigureKind::Interval => overlaps([a.0, b.0, c.0, d.0]),
            FigureKind::Box => overlaps([a.0, b.0, c.0, d.0]) && overlaps([a.1, b.1, c.1, d.1]),
            FigureKind::Circle => {
                let [across, up, reach] =
                    [gap(a.0, c.0) + gap(b.0, d.0), 2 * gap(a.1, c.1), gap(a.0, b.0) + gap(c.0, d.0)]
                        .map(|twice| twice.saturating_mul(twice));
                is_within(across.saturating_add(up), reach)
            }
            FigureKind::Segment => {
                let turns = [turn(a, b, c), turn(a, b, d), turn(c, d, a), turn(c, d, b)];
                if turns == [Ordering::Equal; 4] {
                    return a < d && c < b || is_strict && (a == d || b == c);
                }
                let shares_end = [a, b].iter().any(|end| [c, d].contains(end));
                turns[0] != turns[1] && turns[2] != turns[3] && (is_strict || !shares_end)
            }
        }
    }
}

/// A figure that the sweeping line crosses, and its place among all.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Crossed(Figure, usize);

impl Ord for Crossed {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.order(&other.0).then(self.1.cmp(&other.1))
    }
}

impl PartialOrd for Crossed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Whether no two meet. By Shamos and Hoey's sweep: if some do, then two that are neighbours on its line.
pub(crate) fn are_apart(figures: Vec<Figure>, is_strict: bool) -> bool {
    let mut events = Vec::new();
    for (place, figure) in figures.iter().enumerate().filter(|(_, own)| is_strict || own.has_inside()) {
        let at = |end: Point| if figure.kind == FigureKind::Segment { end } else { (end.0, 0) };
        // Figures that may touch leave the line before others join it there.
        let is_early = !is_strict && at(figure.from) < at(figure.to);
        events.extend([(at(figure.from), 1, place), (at(figure.to), if is_early { 0 } else { 2 }, place)]);
    }
    events.sort_unstable();
    let mut line = BTreeSet::new();
    events.into_iter().all(|(_, stage, place)| {
        let own = Crossed(figures[place], place);
        line.remove(&own);
        let (below, above) = (line.range(..own).next_back().copied(), line.range(own..).next().copied());
        let pairs = if stage == 1 {
            line.insert(own);
            [below.zip(Some(own)), above.zip(Some(own))]
        } else {
            [below.zip(above), None]
        };
        pairs.into_iter().flatten().all(|(one, other)| !one.0.meets(&other.0, is_strict))
    })
}
