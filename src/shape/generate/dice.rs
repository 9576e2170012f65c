//! Chooses values at random, favouring the edges: bounds, equal values, paths and stars.

use super::kit::Rng;
use crate::shape::{Full, Sample, Style};

/// Which of how many values of a list, or rounds of a block, this is.
#[derive(Clone, Copy)]
pub(super) struct ListPosition {
    pub(super) index: usize,
    pub(super) of: usize,
}

pub(super) struct Dice {
    rng: Rng,
    pub(super) full: Option<Full>,
    /// Whether values use their whole range, however small the size.
    is_bold: bool,
    /// Which value, as a share of its range, the style of equal values repeats.
    anchor: f64,
}

impl Dice {
    pub(super) fn new(sample: Sample, attempt: u64) -> Self {
        // A shape whose smallest inputs are hard to hit gets larger ones.
        let size = (u64::from(sample.size) + attempt / 4).min(Sample::LARGEST.into());
        let mut rng = Rng::new(u64::from(sample.seed) | attempt << 32, size);
        let anchor = if sample.full.is_some() { 1.0 } else { (rng.float(-0.3..=1.3)).clamp(0.0, 1.0) };
        let full = sample.full.filter(|_| attempt < 20);
        Self { rng, full, is_bold: sample.is_bold(), anchor }
    }

    /// The style of one list, string or block.
    pub(super) fn style(&mut self) -> Style {
        use Style::*;
        const MIX: [Style; 12] =
            [Random, Random, Random, Random, Random, Random, Sorted, Reversed, Equal, Extreme, Path, Star];
        self.full.map_or_else(|| self.rng.pick(&MIX), |full| full.style)
    }

    /// The part of a range, around its value nearest zero, that an input of this size uses. It has at
    /// least `least` values if the range has.
    pub(super) fn window(&mut self, (low, high): (i64, i64), least: usize) -> (i64, i64) {
        if self.is_bold || self.full.is_some() {
            return (low, high);
        }
        let origin = 0.clamp(low, high);
        let narrow = self.rng.chance(0.2);
        let reach = |distance: u64| {
            let scaled = self.rng.scale(distance);
            if narrow { scaled.min(2) } else { scaled }.max(least as u64).min(distance)
        };
        (
            origin.wrapping_sub_unsigned(reach(origin.abs_diff(low))),
            origin.wrapping_add_unsigned(reach(origin.abs_diff(high))),
        )
    }

    /// A count, which grows with the size.
    pub(super) fn count(&mut self, (low, high): (i64, i64)) -> i64 {
        let top = low.wrapping_add_unsigned(self.rng.scale(high.abs_diff(low)));
        match self.rng.int(0..12) {
            0 => low,
            1 | 2 => top,
            3 | 4 => self.rng.int(low..=top.min(low.saturating_add(6))),
            _ => self.rng.int(low..=top),
        }
    }

    /// A number of tests. It is mostly small, since each test has a size of its own.
    pub(super) fn tests(&mut self, (low, high): (i64, i64)) -> i64 {
        let high = if self.rng.chance(0.8) { high.min(low.saturating_add(3)) } else { high };
        self.count((low, high))
    }

    /// A value that is in no list.
    pub(super) fn single(&mut self, range: (i64, i64), style: Style, at: Option<ListPosition>) -> i64 {
        let (low, high) = self.window(range, 0);
        match (at, self.full) {
            (Some(at), Some(_)) => self.element((low, high), style, at),
            (None, Some(_)) if matches!(style, Style::Equal | Style::Extreme) => high,
            (None, Some(_)) => self.rng.int(low..=high),
            (Some(at), None) if !matches!(style, Style::Random | Style::Path | Style::Star) => {
                self.element((low, high), style, at)
            }
            (_, None) => match self.rng.int(0..8) {
                0 => low,
                1 => high,
                _ => self.rng.int(low..=high),
            },
        }
    }

    pub(super) fn element(&mut self, (low, high): (i64, i64), style: Style, at: ListPosition) -> i64 {
        let width = u128::from(high.abs_diff(low));
        let mut climb = || {
            let jitter = u128::from(self.rng.int(low..=high).abs_diff(low));
            (((width + 1) * at.index as u128 + jitter) / at.of.max(1) as u128).min(width) as u64
        };
        match style {
            Style::Sorted => low.wrapping_add_unsigned(climb()),
            Style::Reversed => high.wrapping_sub_unsigned(climb()),
            Style::Equal if self.anchor == 1.0 => high,
            Style::Equal => {
                low.wrapping_add_unsigned(((width as f64 * self.anchor) as u128).min(width) as u64)
            }
            Style::Extreme => self.rng.pick(&[low, high]),
            Style::Random | Style::Path | Style::Star | Style::ManyTests => self.rng.int(low..=high),
        }
    }

    pub(super) fn list(&mut self, range: (i64, i64), length: usize) -> Vec<i64> {
        let (window, style) = (self.window(range, 0), self.style());
        (0..length).map(|index| self.element(window, style, ListPosition { index, of: length })).collect()
    }

    /// The range must hold that many values.
    pub(super) fn distinct(&mut self, range: (i64, i64), length: usize) -> Vec<i64> {
        let ((low, high), style) = (self.window(range, length), self.style());
        let mut values = self.rng.distinct(length, low..=high);
        match style {
            Style::Sorted => values.sort_unstable(),
            Style::Reversed => values.sort_unstable_by(|a, b| b.cmp(a)),
            // These come out of mending as neighbours.
            Style::Equal | Style::Extreme => {
                values = (0..length)
                    .map(|index| self.element((low, high), style, ListPosition { index, of: length }))
                    .collect();
            }
            _ => {}
        }
        values
    }

    /// Letters, or kinds of line, by their index. Small inputs mostly use the first few.
    pub(super) fn letters(&mut self, alphabet: usize, length: usize) -> Vec<i64> {
        let (_, high) = if self.rng.chance(0.3) {
            (0, alphabet as i64 - 1)
        } else {
            self.window((0, alphabet as i64 - 1), 0)
        };
        let style = if length == 1 { Style::Random } else { self.style() };
        (0..length).map(|index| self.element((0, high), style, ListPosition { index, of: length })).collect()
    }

    pub(super) fn one_of(&mut self, kinds: usize) -> i64 {
        self.rng.usize(0..kinds) as i64
    }

    /// Edges on the vertices `1..=vertices`. There must be such a graph.
    pub(super) fn edges(
        &mut self,
        vertices: usize,
        count: usize,
        connected: Connected,
    ) -> Vec<(usize, usize)> {
        let mut edges = match connected {
            Connected::Yes => self.rng.connected_graph(vertices, count),
            Connected::Maybe => self.rng.graph(vertices, count),
        };
        let parent: fn(usize) -> usize = match self.style() {
            Style::Path => |child| child - 1,
            Style::Star => |_| 1,
            _ => return edges,
        };
        edges.iter_mut().zip(2..=vertices).for_each(|(edge, child)| *edge = (parent(child), child));
        edges
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Connected {
    Yes,
    Maybe,
}
