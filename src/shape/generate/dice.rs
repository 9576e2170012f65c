//! Chooses values at random, favouring the edges: bounds, equal values, paths and stars.

use super::kit::Rng;
use super::recipe::{Recipe, TreeForm};
use crate::shape::{Edges, Full, Orientation, Place, Sample, Style};

/// Which of how many values of a list, or rounds of a block, this is.
#[derive(Clone, Copy)]
pub(super) struct ListPosition {
    pub(super) index: usize,
    pub(super) of: usize,
}

pub(super) struct Dice {
    pub(super) rng: Rng,
    pub(super) is_first_try: bool,
    pub(super) full: Option<Full>,
    pub(super) shortfall: u8,
    /// Whether values use their whole range, however small the size.
    is_bold: bool,
    /// Which value, as a share of its range, the style of equal values repeats.
    anchor: f64,
    /// How often the current value or line has broken a condition. Each time, values spread further.
    pub(super) misses: u32,
    /// While this is set, the letters and parts of a word are its digits, and nothing random.
    pub(super) ordinal: Option<u64>,
    /// What stands for 1 in the current value. A small float has the magnitude of a small integer.
    pub(super) units: usize,
    mixture: Option<Box<Mixture>>,
}

/// What a mixed input is drawn from.
struct Mixture {
    seed: u64,
    /// That of the current value.
    recipe: Option<Recipe>,
    /// About how large the largest count is.
    items: u64,
    rng: fastrand::Rng,
}

impl Dice {
    /// No count of the shape is above `most_items`.
    pub(super) fn new(sample: Sample, attempt: u64, most_items: u64) -> Self {
        // A shape whose smallest inputs are hard to hit gets larger ones.
        let size = (u64::from(sample.size) + attempt / 4).min(Sample::LARGEST.into());
        let seed = u64::from(sample.seed) | attempt << 32;
        let mut rng = Rng::new(seed, size);
        let anchor = if sample.fullness().is_some() { 1.0 } else { (rng.float(-0.3..=1.3)).clamp(0.0, 1.0) };
        let full = sample.fullness();
        let items = full.map_or_else(|| rng.scale(most_items), |full| most_items >> full.halvings.min(63));
        let mixture = sample
            .is_mixed()
            .then(|| Box::new(Mixture { seed, recipe: None, items, rng: fastrand::Rng::with_seed(!seed) }));
        Self {
            rng,
            is_first_try: attempt == 0,
            full,
            shortfall: sample.shortfall(),
            is_bold: sample.is_bold(),
            anchor,
            misses: 0,
            ordinal: None,
            units: 1,
            mixture,
        }
    }

    /// Says which value of the shape is drawn next.
    pub(super) fn turn_to(&mut self, place: Place) {
        if let Some(mixture) = &mut self.mixture {
            mixture.recipe = Some(Recipe::new(mixture.seed, place));
        }
    }

    /// A value by its recipe, if it has one that has broken no condition.
    fn mixed(&mut self, range: (i64, i64), at: Option<ListPosition>) -> Option<i64> {
        let mixture = self.mixture.as_mut().filter(|_| self.misses == 0 && self.ordinal.is_none())?;
        Some(mixture.recipe?.value(range, at, mixture.items, &mut mixture.rng))
    }

    /// A count of a full input.
    pub(super) fn full_count(&self, range: (i64, i64)) -> i64 {
        self.mixture.as_ref().and_then(|mixture| mixture.recipe).map_or(range.1, |recipe| recipe.count(range))
    }

    /// Takes the last digit of the ordinal, as a value of the range.
    fn digit(&mut self, (low, high): (i64, i64)) -> Option<i64> {
        let (ordinal, base) = (self.ordinal?, high.abs_diff(low).saturating_add(1));
        self.ordinal = Some(ordinal / base);
        Some(low.wrapping_add_unsigned(ordinal % base))
    }

    /// The style of one list, string or block.
    pub(super) fn style(&mut self) -> Style {
        use Style::*;
        const MIX: [Style; 12] =
            [Random, Random, Random, Random, Random, Random, Sorted, Reversed, Equal, Extreme, Path, Star];
        match self.full {
            _ if self.misses > 0 => Random,
            Some(full) if full.style != Mixed => full.style,
            _ => self.rng.pick(&MIX),
        }
    }

    /// The part of a range, around its value nearest zero, that an input of this size uses. It has at
    /// least `least` values if the range has.
    pub(super) fn window(&mut self, (low, high): (i64, i64), least: usize) -> (i64, i64) {
        if self.is_bold || self.full.is_some() {
            return (low, high);
        }
        let least =
            least.max((1 << self.misses.min(30)) - 1).max((self.units > 1).into()).saturating_mul(self.units);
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
        let reach = self.rng.scale(high.abs_diff(low)) + u64::from(self.misses);
        let top = low.wrapping_add_unsigned(reach.min(high.abs_diff(low)));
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
        if let Some(value) = self.digit(range).or_else(|| self.mixed(range, at)) {
            return value;
        }
        let (low, high) = self.window(range, 0);
        match (at, self.full) {
            _ if self.misses > 0 => self.rng.int(low..=high),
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
        if let Some(value) = self.mixed((low, high), Some(at)) {
            return value;
        }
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
            _ => self.rng.int(low..=high),
        }
    }

    pub(super) fn list(&mut self, range: (i64, i64), length: usize) -> Vec<i64> {
        let (window, style) = (self.window(range, 0), self.style());
        (0..length).map(|index| self.element(window, style, ListPosition { index, of: length })).collect()
    }

    /// Values that mending moves apart. The range must hold that many.
    pub(super) fn distinct(&mut self, range: (i64, i64), length: usize) -> Vec<i64> {
        let (window, style) = (self.window(range, length), self.style());
        (0..length).map(|index| self.element(window, style, ListPosition { index, of: length })).collect()
    }

    /// Letters by their index. Small inputs mostly use the first few.
    pub(super) fn letters(&mut self, alphabet: usize, length: usize) -> Vec<i64> {
        if self.ordinal.is_some() {
            return (0..length).map(|_| self.one_of(alphabet)).collect();
        }
        let (_, high) = if self.rng.chance(0.3) {
            (0, alphabet as i64 - 1)
        } else {
            self.window((0, alphabet as i64 - 1), 0)
        };
        let style = if length == 1 { Style::Random } else { self.style() };
        (0..length).map(|index| self.element((0, high), style, ListPosition { index, of: length })).collect()
    }

    /// A word, or a kind of line, by its index.
    pub(super) fn kind(&mut self, kinds: usize, at: Option<ListPosition>) -> i64 {
        self.mixed((0, kinds as i64 - 1), at).unwrap_or_else(|| self.one_of(kinds))
    }

    pub(super) fn one_of(&mut self, kinds: usize) -> i64 {
        self.digit((0, kinds as i64 - 1)).unwrap_or_else(|| self.rng.usize(0..kinds) as i64)
    }

    /// From parents to children, of which the first vertex is the root. In place of a star, it is a complete one.
    fn binary_tree(&mut self, vertices: usize, is_ordered: bool) -> Vec<(usize, usize)> {
        let (style, names) = (self.style(), self.rng.permutation(vertices.saturating_sub(1)));
        let name = |place: usize| if is_ordered || place == 1 { place } else { names[place - 2] + 1 };
        let mut open = vec![1, 1];
        let edge = |child: usize| {
            let parent = match style {
                Style::Path => child - 1,
                Style::Star => child / 2,
                _ => open.swap_remove(self.rng.usize(0..open.len())),
            };
            open.extend([child; 2]);
            (name(parent), name(child))
        };
        (2..=vertices).map(edge).collect()
    }

    /// Edges on the vertices `1..=vertices`, which mending makes the graph of. There must be such a graph.
    pub(super) fn edges(&mut self, vertices: usize, count: usize, graph: &Edges) -> Vec<(usize, usize)> {
        if graph.is_binary {
            return self.binary_tree(vertices, graph.orientation == Orientation::Ordered);
        }
        let simple = count.min(vertices.saturating_mul(vertices.saturating_sub(1)) / 2);
        // A route through a graph in pieces is short.
        let is_joined =
            graph.connected || graph.route.is_some() && simple + 1 >= vertices && self.rng.chance(0.7);
        let mut edges = if is_joined {
            self.rng.connected_graph(vertices, simple)
        } else {
            self.rng.graph(vertices, simple)
        };
        if graph.has_repeats && simple > 0 {
            let copied = if self.rng.chance(0.5) { self.rng.usize(0..=(simple - 1) / 2) } else { 0 };
            edges.truncate(simple - copied);
            (simple - copied..count).for_each(|_| edges.push(edges[self.rng.usize(0..simple - copied)]));
        }
        edges.resize(count, (1, 1));
        if graph.has_loops && count > 0 && self.rng.chance(0.5) {
            edges[count - 1].1 = edges[count - 1].0;
        }
        if let Some(Mixture { rng, .. }) = self.mixture.as_deref_mut()
            && rng.bool()
        {
            TreeForm::new(rng).lay_over(&mut edges, vertices);
            // Edges that come from the far end first are the worst for relaxing them in turn.
            if rng.bool() && graph.orientation != Orientation::Ordered {
                edges.reverse();
            }
            return edges;
        }
        match (self.style(), graph.orientation) {
            (Style::Path, _) => TreeForm::Spider(1).lay_over(&mut edges, vertices),
            (Style::Star, _) => TreeForm::Complete(vertices).lay_over(&mut edges, vertices),
            (_, Orientation::Acyclic) => {
                let ranks = self.rng.permutation(vertices);
                let against = edges.iter_mut().filter(|(from, to)| ranks[from - 1] > ranks[to - 1]);
                against.for_each(|edge| *edge = (edge.1, edge.0));
            }
            // Statements that promise a way mostly promise one from the first vertex.
            (_, Orientation::Directed) if is_joined => {
                let names = self.rng.permutation(vertices.saturating_sub(1));
                let name = |place: usize| place.checked_sub(1).map_or(1, |place| names[place] + 1);
                for (edge, child) in edges.iter_mut().zip(1..vertices) {
                    *edge = (name(self.rng.usize(0..child)), name(child));
                }
            }
            (_, Orientation::Directed) if count > 1 && self.rng.chance(0.3) => {
                edges[count - 1] = (edges[0].1, edges[0].0)
            }
            // Where such edges lead from parents to children, each vertex has one parent.
            (_, Orientation::Ordered) if graph.connected => {
                let reach = self.rng.pick(&[vertices, 3]);
                for (edge, child) in edges.iter_mut().zip(2..=vertices) {
                    *edge = (self.rng.usize(child.saturating_sub(reach).max(1)..child), child);
                }
            }
            _ => {}
        }
        edges
    }
}
