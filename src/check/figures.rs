//! The points, segments, circles or boxes that an input lists, for judging a promise about them.
//!
//! Which figure a line stands for is not known. So each test holds only if it would for any that its values can mean.

use std::collections::BTreeMap;

use crate::shape::Shape;

/// The tests take quadratic or cubic time.
const MOST_FIGURES: usize = 100;
const LONGEST_INPUT: usize = 8000;
/// A turn is taken to be none if its sine is less than this.
const SLIGHTEST_TURN: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Left,
    Right,
}

/// The values of one round.
#[derive(Default)]
struct Figure {
    /// Along each axis.
    coordinates: [Vec<f64>; 2],
    /// The sum of its other values, which may be a radius or a width.
    reach: f64,
}

impl Figure {
    fn is_before(&self, other: &Self, axis: usize) -> bool {
        let [own, others] = [self, other].map(|figure| &figure.coordinates[axis]);
        !own.is_empty()
            && own.iter().all(|one| others.iter().all(|next| one + self.reach < next - other.reach))
    }
}

pub(super) struct Figures(Vec<Figure>);

/// The axis that a name is a coordinate on. The ends of an interval are `l` and `r`.
fn axis(name: &str, is_interval: bool) -> Option<usize> {
    if is_interval {
        ["l", "r"].contains(&name).then_some(0)
    } else {
        name.get(..1).and_then(|first| "xy".find(first))
    }
}

fn turn([a, b, c]: [[f64; 2]; 3]) -> Option<Turn> {
    let [one, other] = [b, c].map(|end| [end[0] - a[0], end[1] - a[1]]);
    let sine = (one[0] * other[1] - one[1] * other[0]) / one[0].hypot(one[1]) / other[0].hypot(other[1]);
    (sine.abs() > SLIGHTEST_TURN).then_some(if sine > 0.0 { Turn::Left } else { Turn::Right })
}

impl Figures {
    /// None unless `input` has a few figures, all of one kind.
    pub(super) fn of(shape: &Shape, input: &[u8]) -> Option<Self> {
        let mut columns = BTreeMap::<String, Vec<f64>>::new();
        for (name, text, _) in shape.sightings(Some(input).filter(|own| own.len() <= LONGEST_INPUT)?).ok()? {
            columns.entry(name).or_default().extend(text.parse::<f64>());
        }
        columns.retain(|_, values| values.len() > 1);
        let is_interval = columns.keys().all(|name| axis(name, false).is_none());
        let count = columns.iter().find(|(name, _)| axis(name, is_interval).is_some())?.1.len();
        // A guess gives these names to values that the statement does not name.
        let is_unclear =
            |(name, values): (&String, &Vec<f64>)| values.len() != count || ["z", "u"].contains(&&**name);
        if count > MOST_FIGURES || columns.iter().any(is_unclear) {
            return None;
        }
        let mut figures = Vec::from_iter((0..count).map(|_| Figure::default()));
        for (name, values) in &columns {
            for (figure, &value) in figures.iter_mut().zip(values) {
                match axis(name, is_interval) {
                    Some(axis) => figure.coordinates[axis].push(value),
                    None => figure.reach += value.abs(),
                }
            }
        }
        (!is_interval || figures[0].coordinates[0].len() == 2).then_some(Self(figures))
    }

    /// Whether there is a gap between any two.
    pub(super) fn are_apart(&self) -> bool {
        let has_gap = |one: &Figure, other: &Figure| {
            (0..2).any(|axis| one.is_before(other, axis) || other.is_before(one, axis))
        };
        self.0.iter().enumerate().all(|(place, one)| self.0[..place].iter().all(|other| has_gap(one, other)))
    }

    /// How each three turn, in the order of the input. None unless they are points, and no three lie on a line.
    fn turns(&self) -> Option<Vec<Turn>> {
        let point = |figure: &Figure| match figure.coordinates.each_ref().map(Vec::as_slice) {
            [&[x], &[y]] => Some([x, y]),
            _ => None,
        };
        let points: Vec<[f64; 2]> = self.0.iter().map(point).collect::<Option<_>>()?;
        let triples =
            (0..points.len()).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| [a, b, c])));
        triples.map(|triple| turn(triple.map(|place| points[place]))).collect()
    }

    pub(super) fn are_in_general_position(&self) -> bool {
        self.turns().is_some_and(|turns| !turns.is_empty())
    }

    /// Whether they are the corners of a convex polygon, which turns that way if one is given.
    pub(super) fn are_convex(&self, wanted: Option<Turn>) -> bool {
        let turns = self.turns().unwrap_or_default();
        turns.first().is_some_and(|&first| turns.iter().all(|&own| own == wanted.unwrap_or(first)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(names: &str, input: &str) -> Option<Figures> {
        let line = Vec::from_iter(names.split(' ').map(|name| format!("{name}: -99..99"))).join(", ");
        Figures::of(
            &Shape::of_text(&format!("repeat 1..9 {{ {line} }}")),
            (input.replace('|', "\n") + "\n").as_bytes(),
        )
    }

    #[test]
    fn figures_are_apart_only_if_they_are_however_they_are_read() {
        for (names, input, are_apart) in [
            ("x y r", "0 0 2|5 0 2", true),
            ("x y r", "0 0 2|4 0 2", false),
            ("x1 y1 x2 y2", "0 0 3 3|1 4 2 9", true),
            ("x1 y1 x2 y2", "0 0 3 3|3 3 9 9", false),
            ("x y w h", "0 0 3 3|2 2 1 1", false),
            ("l r", "5 9|1 4", true),
            ("l r", "5 9|1 5", false),
        ] {
            assert_eq!(figures(names, input).unwrap().are_apart(), are_apart, "{input}");
        }
        assert!(figures("x y z u", "9 9 0 0|0 0 1 1").is_none() && figures("a b", "1 2|5 6").is_none());
    }

    #[test]
    fn a_polygon_is_convex_if_it_goes_round_once_and_never_straight_on() {
        let points = |input| figures("x y", input).unwrap();
        let square = points("0 0|4 0|4 4|0 4");
        assert!(
            square.are_convex(None)
                && square.are_convex(Some(Turn::Left))
                && !square.are_convex(Some(Turn::Right))
        );
        let star = points("0 9|-5 -8|9 3|-9 3|5 -8");
        assert!(star.are_in_general_position() && !star.are_convex(None));
        assert!(
            ["0 0|1 1|2 2|0 5", "0 0|0 0|1 5"]
                .into_iter()
                .all(|input| !points(input).are_in_general_position())
        );
    }
}
