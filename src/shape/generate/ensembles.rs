//! Chooses the values of an ensemble before its rounds begin, since values that are drawn one by one rarely make one.

use std::cmp::Ordering;

use super::dice::Dice;
use super::figures::{Extent, most_convex, narrower, side, squares};

use super::span::Span;
use crate::shape::{Ensemble, EnsembleRule, FigureKind, Point, Shape, Style};

/// It takes quadratic time to tell whether three points lie on a line.
const MOST_SCATTERED: u64 = 3000;
/// So few figures often keep apart by chance, and then in ways that no plan has.
const FEW: usize = 3;
const POLYGON_TRIES: usize = 8;

/// As much of a span as leaves room for sums of its values.
fn extent((low, high): Span) -> Extent {
    [low, high].map(|end| end.clamp(-1 << 61, 1 << 61) as i64).into()
}

impl Ensemble {
    /// Where its figures lie, and the extent of its last value. `spans` are by slot.
    fn area(&self, spans: &[Span]) -> ([Extent; 2], Extent) {
        let own = |place: usize| spans[self.slots[place.min(self.slots.len() - 1)]];
        let both =
            |one: usize, other: usize| extent((own(one).0.min(own(other).0), own(one).1.max(own(other).1)));
        let area = match self.rule {
            EnsembleRule::Apart(FigureKind::Interval) => [both(0, 1), (0, 1)],
            EnsembleRule::Apart(FigureKind::Box | FigureKind::Segment) => [both(0, 2), both(1, 3)],
            _ => [both(0, 0), both(1, 1)],
        };
        (area, extent(own(3)))
    }

    /// For how many rounds its figures can be drawn, if it has figures.
    pub(super) fn room(&self, spans: &[Span]) -> Option<u64> {
        let (area, last) = self.area(spans);
        Some(match self.rule {
            EnsembleRule::Sequence(_) | EnsembleRule::Rooted { .. } => return None,
            EnsembleRule::Polygon { is_convex: true, .. } => most_convex(area),
            EnsembleRule::Polygon { .. } => most_convex(area).max(narrower(area)),
            EnsembleRule::Scattered => (narrower(area) / 2).min(MOST_SCATTERED),
            EnsembleRule::Apart(kind) => {
                squares(area, side(kind, last)).into_iter().fold(1, u64::saturating_mul)
            }
        })
    }
}

fn flat(points: Vec<Point>) -> Vec<i64> {
    points.into_iter().flat_map(<[i64; 2]>::from).collect()
}

impl Dice {
    /// The values of `count` rounds, one round after the other. None leaves them to chance.
    pub(super) fn ensemble(
        &mut self,
        own: &Ensemble,
        shape: &Shape,
        (names, spans): (&[Option<i128>], &[Span]),
        count: usize,
    ) -> Option<Vec<i64>> {
        let (area, last) = own.area(spans);
        match own.rule {
            _ if count == 0 => None,
            EnsembleRule::Sequence(ref rule) => {
                let mut values = self.list(last, count);
                rule.mend(&mut values, last, names).map(|()| values)
            }
            EnsembleRule::Rooted { mark, .. } => Some(self.parents(last.1, mark, count)),
            EnsembleRule::Polygon { is_convex, direction } => {
                let is_polygon = |points: &Vec<Point>| crate::shape::direction(points, false, true).is_some();
                let tries = if is_convex || self.rng.chance(0.1) { 0 } else { POLYGON_TRIES };
                let mut points = (0..tries)
                    .find_map(|_| self.polygon(area, count).filter(is_polygon))
                    .or_else(|| self.convex(area, count))?;
                points.rotate_left(self.rng.usize(0..count));
                if direction.map_or_else(|| self.rng.chance(0.5), Ordering::is_lt) {
                    points.reverse();
                }
                Some(flat(points))
            }
            _ if count <= FEW && self.is_first_try => None,
            EnsembleRule::Scattered => self.scattered(area, count).map(flat),
            EnsembleRule::Apart(kind) => {
                let is_rising = [0, 1].map(|axis| {
                    let later = own.slots.get(axis + 2).map(|&slot| shape.names[slot].range.low.slots());
                    later.is_some_and(|slots| slots.contains(&own.slots[axis]))
                });
                self.apart((kind, count), area, last, is_rising, own.is_strict)
            }
        }
    }

    /// Of the `count` vertices up to `last`.
    fn parents(&mut self, last: i64, mark: Option<i64>, count: usize) -> Vec<i64> {
        let (order, style) = (self.rng.permutation(count), self.style());
        let vertex = |place: usize| last.saturating_sub((count - place) as i64);
        let (mut parents, reach) = (vec![mark.unwrap_or(vertex(0)); count], self.rng.pick(&[count, 3]));
        // The root has the rank 1 if it is one of these vertices, and else 0.
        let root = usize::from(mark.is_some());
        for rank in root + 1..=count {
            let above = match style {
                Style::Path | Style::Sorted => rank - 1,
                Style::Star | Style::Equal => root,
                _ => self.rng.usize(rank.saturating_sub(reach).max(root)..rank),
            };
            parents[order[rank - 1] - 1] = vertex(above.checked_sub(1).map_or(0, |above| order[above]));
        }
        parents
    }
}
