//! Pairs as many points of an output with those of an answer as a tolerance allows.
//!
//! Closeness is not transitive, so hashing cannot decide it, and sorting alone fails when rounding
//! swaps two points. Gaps in each column cut the points into groups that cannot mix. Within a
//! group, sorted order or nearness gives most pairs, and augmenting paths find the rest.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

use super::nearby::{Point, PointTree, Query, Struck, span, widest_column, widths};
use super::rules::Tolerance;

/// Up to this many points that sorting leaves over are each worth a search of their whole group.
const FEW_STRAYS: usize = 16;
/// The shares of the tolerance within which near points are paired, in turn.
const NEARNESS: [f64; 5] = [1.0 / 256.0, 1.0 / 32.0, 1.0 / 8.0, 1.0 / 4.0, 1.0 / 2.0];

/// The indexes of the elements that have no partner when order does not matter.
#[derive(Default, PartialEq)]
pub(crate) struct Strays {
    pub(crate) extra: Vec<usize>,
    pub(crate) missing: Vec<usize>,
}

pub(crate) struct Pairing<'a> {
    pub(crate) got: &'a [Point],
    pub(crate) expected: &'a [Point],
    pub(crate) tolerance: Tolerance,
    /// Whether an output point can stand for an answer point of its shape. It cannot unless their numbers are close.
    pub(crate) fits: &'a dyn Fn(usize, usize) -> bool,
}

/// A point of either side.
struct PairedPoint<'a> {
    point: &'a Point,
    index: usize,
    is_answer: bool,
    group: (u64, usize),
    /// What it covers in the column at hand.
    span: (f64, f64),
}

impl Pairing<'_> {
    pub(crate) fn strays(&self) -> Strays {
        let (members, mut strays) = (self.grouped(), Strays::default());
        let mut rest = &members[..];
        while let Some(first) = rest.first() {
            let (group, later) =
                rest.split_at(rest.iter().take_while(|other| other.group == first.group).count());
            let (expected, got): (Vec<_>, Vec<_>) = group.iter().partition(|member| member.is_answer);
            let [got, expected] =
                [got, expected].map(|side| side.iter().map(|member| member.index).collect());
            self.pair_group(got, expected, &mut strays);
            rest = later;
        }
        strays
    }

    /// Every point, in the order of the groups.
    fn grouped(&self) -> Vec<PairedPoint<'_>> {
        let mut open = Vec::new();
        for (points, is_answer) in [(self.got, false), (self.expected, true)] {
            let members = points.iter().enumerate();
            open.extend(members.map(|(index, point)| PairedPoint {
                point,
                index,
                is_answer,
                group: (point.shape, 0),
                span: (0.0, 0.0),
            }));
        }
        let (mut done, mut column) = (Vec::new(), 0);
        while !open.is_empty() {
            let (wide, narrow): (Vec<_>, Vec<_>) =
                open.into_iter().partition(|member| member.point.numbers.len() > column);
            done.extend(narrow);
            open = wide;
            self.cut_at_gaps(&mut open, column);
            column += 1;
        }
        done.sort_by_key(|member| member.group);
        done
    }

    fn cut_at_gaps(&self, members: &mut [PairedPoint<'_>], column: usize) {
        for member in members.iter_mut() {
            let value = member.point.numbers[column];
            member.span = if member.is_answer { span(value, self.tolerance) } else { (value, value) };
        }
        members.sort_by(|a, b| a.group.cmp(&b.group).then(a.span.0.total_cmp(&b.span.0)));
        let (mut earlier, mut reach, mut number) = (None, f64::MIN, 0);
        for member in members {
            if earlier.replace(member.group) != Some(member.group) || member.span.0 > reach {
                (reach, number) = (member.span.1, number + 1);
            }
            reach = reach.max(member.span.1);
            member.group.1 = number;
        }
    }

    fn pair_group(&self, mut got: Vec<usize>, mut expected: Vec<usize>, strays: &mut Strays) {
        let column = widest_column(self.got, &got, self.tolerance);
        let order = |a: &Point, b: &Point| {
            let by_column =
                column.map_or(Ordering::Equal, |column| a.numbers[column].total_cmp(&b.numbers[column]));
            by_column.then_with(|| a.numbers.partial_cmp(&b.numbers).unwrap_or(Ordering::Equal))
        };
        got.sort_by(|&a, &b| order(&self.got[a], &self.got[b]));
        expected.sort_by(|&a, &b| order(&self.expected[a], &self.expected[b]));

        let (mut partners, mut left) = (HashMap::new(), Vec::new());
        let mut ahead = got.iter().copied().peekable();
        for &wanted in &expected {
            let is_behind = |&own: &usize| {
                !(self.fits)(own, wanted) && order(&self.got[own], &self.expected[wanted]).is_lt()
            };
            while ahead.next_if(is_behind).is_some() {}
            match ahead.next_if(|&own| (self.fits)(own, wanted)) {
                Some(own) => drop(partners.insert(own, wanted)),
                None => left.push(wanted),
            }
        }
        if left.is_empty() || partners.len() == got.len() {
            strays.extra.extend(got.into_iter().filter(|own| !partners.contains_key(own)));
            return strays.missing.extend(left);
        }
        // Where points spread in several directions, sorted order makes pairs that take long paths to undo.
        let directions = widths(self.got, &got, self.tolerance).filter(|&width| width > 1.0).count();
        let starts_afresh = directions > 1 && left.len() > FEW_STRAYS;
        if starts_afresh {
            (partners, left) = (HashMap::new(), expected);
        }
        let mut search = PathSearch::new(self, got, &partners);
        if starts_afresh {
            search.pair_near_ones(&mut left);
        }
        strays.missing.extend(left.into_iter().filter(|&wanted| !search.augment(wanted)));
        let places = search.tree.members.iter().zip(&search.partner);
        strays.extra.extend(places.filter(|(_, partner)| partner.is_none()).map(|(own, _)| own));
    }
}

/// The search for augmenting paths in one group. Output points are known by their places in the tree.
struct PathSearch<'a> {
    pairing: &'a Pairing<'a>,
    tree: PointTree<'a>,
    /// The answer point that each stands for.
    partner: Vec<Option<usize>>,
    /// Those that have a partner. None loses that.
    taken: Struck,
    reached: Struck,
}

impl<'a> PathSearch<'a> {
    fn new(pairing: &'a Pairing<'a>, got: Vec<usize>, partners: &HashMap<usize, usize>) -> Self {
        let (mut taken, reached) = (Struck::new(got.len()), Struck::new(got.len()));
        let tree = PointTree::new(pairing.got, got, pairing.tolerance);
        let partner: Vec<_> = tree.members.iter().map(|own| partners.get(own).copied()).collect();
        (0..partner.len())
            .filter(|&place| partner[place].is_some())
            .for_each(|place| taken.strike_for_good(place));
        Self { pairing, tree, partner, taken, reached }
    }

    /// Takes out of `left` each answer point that finds a free partner close by, the closest first.
    fn pair_near_ones(&mut self, left: &mut Vec<usize>) {
        let Pairing { got, expected, tolerance, fits } = *self.pairing;
        // Going from one side to the other would push every free point ahead.
        left.sort_by_key(|&wanted| (wanted as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        for share in NEARNESS {
            let within =
                Tolerance { absolute: tolerance.absolute * share, relative: tolerance.relative * share };
            left.retain(|&wanted| {
                let centre = &expected[wanted];
                let is_near = |own: usize| got[own].is_within(within, centre) && fits(own, wanted);
                let found =
                    self.tree.take(&Query { centre, within, fits: &is_near, wanted: 1 }, &mut self.taken);
                found.iter().for_each(|&place| self.partner[place] = Some(wanted));
                found.is_empty()
            });
        }
    }

    /// Finds `start` a partner, moving other answer points to other partners where that helps.
    fn augment(&mut self, start: usize) -> bool {
        self.reached.next_round();
        // Each place that was reached, and the place whose partner reached it.
        let mut reached_from: HashMap<usize, Option<usize>> = HashMap::new();
        let mut queue = VecDeque::from([(start, None)]);
        while let Some((wanted, via)) = queue.pop_front() {
            let fits = |own| (self.pairing.fits)(own, wanted);
            let query = Query {
                centre: &self.pairing.expected[wanted],
                within: self.pairing.tolerance,
                fits: &fits,
                wanted: 1,
            };
            if let Some(free) = self.tree.take(&query, &mut self.taken).pop() {
                reached_from.insert(free, via);
                let mut next = Some(free);
                while let Some(place) = next {
                    next = reached_from[&place];
                    self.partner[place] = next.map_or(Some(start), |via| self.partner[via]);
                }
                return true;
            }
            for place in self.tree.take(&Query { wanted: usize::MAX, ..query }, &mut self.reached) {
                reached_from.insert(place, via);
                queue.extend(self.partner[place].map(|holder| (holder, Some(place))));
            }
        }
        // No path through these leads to a free point, and no later pairing can change that.
        reached_from.into_keys().for_each(|place| self.reached.strike_for_good(place));
        false
    }
}
