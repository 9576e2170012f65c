//! Draws polygons, points of which no three lie on a line, and figures that keep apart.

use super::dice::Dice;
use super::mend::make_distinct;
use crate::shape::{FigureKind, Operator, Point, turn};

/// The lowest and the highest value along one axis.
pub(super) type Extent = (i64, i64);

fn width((low, high): Extent) -> u64 {
    high.abs_diff(low)
}

pub(super) fn narrower(area: [Extent; 2]) -> u64 {
    width(area[0]).min(width(area[1]))
}

/// About how many corners a convex polygon can have there.
pub(super) fn most_convex(area: [Extent; 2]) -> u64 {
    (3.0 * (narrower(area) as f64).cbrt().powi(2)) as u64
}

/// How long the side of a square must be to hold a figure, if its last value has the extent `last`.
pub(super) fn side(kind: FigureKind, last: Extent) -> u64 {
    if kind == FigureKind::Circle { 2 * last.0.max(0) as u64 + 1 } else { 2 }
}

/// How many squares of that side fit along each axis.
pub(super) fn squares(area: [Extent; 2], side: u64) -> [u64; 2] {
    area.map(|own| (width(own) + 1) / side)
}

impl Dice {
    /// The part of `area` that an input of this size uses, with this much room if there is.
    fn part_of(&mut self, area: [Extent; 2], least: u64) -> [Extent; 2] {
        area.map(|own| self.window(own, least as usize))
    }

    /// So many different values of an extent that has them, from the lowest.
    fn rising_values(&mut self, (low, high): Extent, count: usize) -> Vec<i64> {
        let mut values = Vec::from_iter((0..count).map(|_| self.rng.int(low..=high)));
        make_distinct(&mut values, (low, high));
        values.sort_unstable();
        values
    }

    /// Counterclockwise. They are some corners of a polygon whose sides are the shortest steps in each direction.
    pub(super) fn convex(&mut self, area: [Extent; 2], count: usize) -> Option<Vec<Point>> {
        let area = self.part_of(area, (count * count.isqrt()) as u64 + 3);
        let wanted = self.rng.usize(count.div_ceil(4)..=count / 2 + 30);
        let all = (1..).flat_map(|length: i64| (0..length).map(move |up| (length - up, up)));
        let mut breadth = 0;
        let fitting =
            all.filter(|&(across, up)| Operator::Gcd.apply(across.into(), up.into()) == Some(1)).take(wanted);
        let mut steps = Vec::from_iter(fitting.take_while(|(across, up)| {
            breadth += across + up;
            breadth as u64 <= narrower(area)
        }));
        steps.sort_by(|&one, &other| turn((0, 0), other, one));
        let (mut corners, mut at) = (Vec::new(), (0, 0));
        for _ in 0..4 {
            for step in &mut steps {
                (at, *step) = ((at.0 + step.0, at.1 + step.1), (-step.1, step.0));
                corners.push(at);
            }
        }
        (corners.len() >= count).then_some(())?;
        let chosen = self.rising_values((0, corners.len() as i64 - 1), count);
        let mut stretched = |extent: Extent, of: fn(&Point) -> i64| {
            let own = Vec::from_iter(chosen.iter().map(|&place| of(&corners[place as usize])));
            let (low, high) = (*own.iter().min()?, *own.iter().max()?);
            let most = width(extent) as i64 / (high - low).max(1);
            let factor = if self.rng.chance(0.5) { most } else { self.rng.int(1..=most) };
            let start = extent.0 + self.rng.int(0..=width(extent) as i64 - factor * (high - low));
            Some(Vec::from_iter(own.into_iter().map(|value| start + factor * (value - low))))
        };
        Some(stretched(area[0], |own| own.0)?.into_iter().zip(stretched(area[1], |own| own.1)?).collect())
    }

    /// Counterclockwise: to the right below the line between its ends, and back above it. It may have a straight corner.
    pub(super) fn polygon(&mut self, area: [Extent; 2], count: usize) -> Option<Vec<Point>> {
        let [across, (low, high)] = self.part_of(area, 8 * count as u64);
        (width(across) >= count as u64).then_some(())?;
        let points = Vec::from_iter(
            self.rising_values(across, count).into_iter().map(|x| (x, self.rng.int(low..=high))),
        );
        let (first, last) = (*points.first()?, *points.last()?);
        let (above, below): (Vec<_>, Vec<_>) =
            points.into_iter().partition(|&own| turn(first, last, own).is_gt());
        Some(below.into_iter().chain(above.into_iter().rev()).collect())
    }

    /// A line meets a parabola at most twice, modulo a prime too.
    pub(super) fn scattered(&mut self, area: [Extent; 2], count: usize) -> Option<Vec<Point>> {
        let area = self.part_of(area, 2 * count as u64 + 2);
        let mut primes = (count.max(3) as i64..=narrower(area) as i64 + 1).rev();
        let prime = primes.find(|&own| Operator::IsPrime.apply(own.into(), 0) == Some(1))?;
        let [a, b, c] = [1, 0, 0].map(|least| i128::from(self.rng.int(least..prime)));
        let height =
            |x: i64| ((a * i128::from(x) + b) % i128::from(prime) * i128::from(x) + c) % i128::from(prime);
        let places = self.rising_values((0, prime - 1), count);
        let mut points =
            Vec::from_iter(places.into_iter().map(|x| (area[0].0 + x, area[1].0 + height(x) as i64)));
        self.rng.shuffle(&mut points);
        Some(points)
    }

    /// Cuts an extent into so many parts, none shorter than `side`. It must have room for them.
    fn cut(&mut self, extent: Extent, parts: usize, side: u64) -> Vec<Extent> {
        let spare = (width(extent) + 1 - parts as u64 * side) as i64;
        let is_even = self.rng.chance(0.3);
        let mut shares = Vec::from_iter(
            (1..parts as i64)
                .map(|part| if is_even { spare / parts as i64 * part } else { self.rng.int(0..=spare) }),
        );
        shares.extend([0, spare]);
        shares.sort_unstable();
        let starts = Vec::from_iter(
            (0..).zip(shares).map(|(part, share)| extent.0 + (share + part * side as i64 - 1)),
        );
        starts.windows(2).map(|pair| (pair[0] + 1, pair[1])).collect()
    }

    /// So many rectangles of `area` that have no point in common: strips along either axis, each cut by itself.
    fn cells(&mut self, area: [Extent; 2], count: usize, side: u64) -> Option<Vec<[Extent; 2]>> {
        let (mut area, is_turned) =
            (self.part_of(area, side.saturating_mul(count as u64 + 1)), self.rng.chance(0.5));
        area.rotate_left(is_turned.into());
        let [most, each] = squares(area, side).map(|own| own.min(count as u64) as usize);
        let fewest = Some(count.div_ceil(each.max(1))).filter(|&fewest| each > 0 && fewest <= most)?;
        let strips = self.rng.pick(&[1, 1, count.isqrt(), count.isqrt() + 1, count]).clamp(fewest, most);
        let mut cells = Vec::new();
        for (place, strip) in self.cut(area[0], strips, side).into_iter().enumerate() {
            let parts = self.cut(area[1], (count + place) / strips, side);
            cells.extend(parts.into_iter().map(|part| if is_turned { [part, strip] } else { [strip, part] }));
        }
        self.rng.shuffle(&mut cells);
        Some(cells)
    }

    /// The values of so many figures, each in a cell of its own. `last` is the extent of a figure's last value, and
    /// `is_rising` says for each axis whether its lower end must come first. Unless it `is_strict`, cells share their
    /// edges.
    pub(super) fn apart(
        &mut self,
        (kind, count): (FigureKind, usize),
        area: [Extent; 2],
        last: Extent,
        is_rising: [bool; 2],
        is_strict: bool,
    ) -> Option<Vec<i64>> {
        let (mut values, fills) = (Vec::new(), self.rng.chance(0.3));
        for cell in self.cells(area, count, side(kind, last))? {
            let cell =
                [0, 1].map(|axis| (cell[axis].0, area[axis].1.min(cell[axis].1 + i64::from(!is_strict))));
            if kind == FigureKind::Circle {
                let most = (narrower(cell) as i64 / 2).min(last.1).max(0);
                let radius = if fills { most } else { self.rng.int(last.0.clamp(0, most)..=most) };
                values.extend(cell.map(|(low, high)| self.rng.int(low + radius..=high - radius)));
                values.push(radius);
                continue;
            }
            let [across, up] = [0, 1].map(|axis| {
                let mut ends =
                    if fills { vec![cell[axis].0, cell[axis].1] } else { self.rising_values(cell[axis], 2) };
                ends.rotate_left(
                    (kind == FigureKind::Segment && !is_rising[axis] && self.rng.chance(0.5)).into(),
                );
                ends
            });
            values.extend(if kind == FigureKind::Interval {
                across
            } else {
                vec![across[0], up[0], across[1], up[1]]
            });
        }
        Some(values)
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering;

    use proptest::prelude::*;

    use super::*;
    use crate::shape::core::figures::{Figure, are_apart, are_scattered};
    use crate::shape::direction;

    fn pairs<T: Copy>(all: &[T]) -> impl Iterator<Item = (T, T)> {
        (0..all.len()).flat_map(move |one| (0..one).map(move |other| (all[other], all[one])))
    }

    #[test]
    fn two_figures_overlap_or_touch_or_are_apart() {
        use FigureKind::*;
        for (kind, one, other, expected) in [
            (Interval, &[1, 4][..], &[5, 9][..], [true, true]),
            (Interval, &[1, 5], &[5, 9], [false, true]),
            (Interval, &[1, 9], &[5, 5], [false, false]),
            (Circle, &[0, 0, 2], &[3, 4, 2], [true, true]),
            (Circle, &[0, 0, 2], &[3, 4, 3], [false, true]),
            (Circle, &[0, 0, 9], &[1, 1, 1], [false, false]),
            (Box, &[0, 3, 3, 0], &[3, 3, 9, 9], [false, true]),
            (Box, &[0, 0, 3, 3], &[2, 2, 9, 9], [false, false]),
            (Segment, &[0, 0, 4, 4], &[1, 0, 5, 4], [true, true]),
            (Segment, &[0, 0, 4, 4], &[4, 4, 9, 9], [false, true]),
            (Segment, &[0, 0, 4, 4], &[2, 2, 2, 9], [false, false]),
            (Segment, &[0, 0, 4, 4], &[0, 0, 2, 2], [false, false]),
        ] {
            let figures = || vec![Figure::new(kind, one), Figure::new(kind, other)];
            assert_eq!(
                [true, false].map(|is_strict| are_apart(figures(), is_strict)),
                expected,
                "{one:?} {other:?}"
            );
        }
    }

    #[test]
    fn a_polygon_goes_round_once() {
        let (left, right) = (Some(Ordering::Greater), Some(Ordering::Less));
        // As a convex polygon and as any, each without and with straight corners.
        for (points, expected) in [
            (&[(0, 0), (4, 0), (4, 4), (0, 4)][..], [left; 4]),
            (&[(0, 0), (0, 2), (0, 4), (4, 0)], [None, right, None, right]),
            (&[(0, 0), (4, 0), (1, 1), (0, 4)], [None, None, left, left]),
            (&[(0, 9), (-5, -8), (9, 3), (-9, 3), (5, -8)], [None; 4]),
            (&[(0, 0), (4, 0), (4, 4), (2, 0), (0, 4)], [None; 4]),
            (&[(0, 0), (4, 0), (2, 0), (2, 2)], [None; 4]),
            (&[(0, 0), (4, 0)], [None; 4]),
        ] {
            let ways = [(true, true), (true, false), (false, true), (false, false)];
            assert_eq!(
                ways.map(|(is_convex, is_strict)| direction(points, is_convex, is_strict)),
                expected,
                "{points:?}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, ..crate::seeded() })]

        #[test]
        fn the_sweep_agrees_with_a_look_at_every_pair(
            (kind, width) in prop::sample::select(&[(FigureKind::Interval, 2), (FigureKind::Circle, 3), (FigureKind::Box, 4), (FigureKind::Segment, 4)][..]),
            values in prop::collection::vec([0..7i64, 0..7, 0..4, 0..7], 0..14),
            is_strict: bool,
        ) {
            // All but the last are apart, so that one meeting must be found among many figures.
            let mut figures: Vec<Figure> = Vec::new();
            for own in &values {
                let clashes = |all: &[Figure]| pairs(all).any(|(one, other)| !are_apart(vec![one, other], is_strict));
                figures.push(Figure::new(kind, &own[..width]));
                prop_assert_eq!(are_apart(figures.clone(), is_strict), !clashes(&figures));
                figures.truncate(figures.len() - usize::from(clashes(&figures)));
            }
        }

        #[test]
        fn points_are_scattered_if_no_three_of_them_go_straight_on(points in prop::collection::vec((0..7i64, 0..7i64), 3..7)) {
            let is_straight = |last: usize| pairs(&points[..last]).any(|(a, b)| turn(a, b, points[last]).is_eq());
            prop_assert_eq!(are_scattered(&points), !(0..points.len()).any(is_straight));
        }
    }
}
