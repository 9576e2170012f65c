//! Parses and judges what holds of all the rounds of a block or a list together, such as being a polygon.

use std::cmp::Ordering;

use super::figures::{Figure, FigureKind, Point, are_apart, are_scattered, direction};
use super::graph::Components;
use super::parser::{Parsed, Parser};
use super::sequence::SequenceRule;
use super::syntax::{Count, Place, Range};

#[derive(Clone, Debug)]
pub(crate) struct Ensemble {
    pub(crate) place: Place,
    /// As the shape has it.
    pub(crate) label: String,
    pub(crate) slots: Vec<usize>,
    pub(crate) rule: EnsembleRule,
    /// Whether figures may not touch, nor a polygon go straight on at a corner.
    pub(crate) is_strict: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum EnsembleRule {
    Sequence(SequenceRule),
    /// The values are the parents of the last vertices of the range. The root is the one that has the mark for a
    /// parent, or else the vertex before them.
    Rooted {
        range: Range,
        mark: Option<i64>,
    },
    Polygon {
        is_convex: bool,
        direction: Option<Ordering>,
    },
    Scattered,
    Apart(FigureKind),
}

/// Each is a word, how many names follow it, and its rule.
const FIGURES: [(&str, usize, EnsembleRule); 7] = [
    ("polygon", 2, EnsembleRule::Polygon { is_convex: false, direction: None }),
    ("convex", 2, EnsembleRule::Polygon { is_convex: true, direction: None }),
    ("scattered", 2, EnsembleRule::Scattered),
    ("intervals", 2, EnsembleRule::Apart(FigureKind::Interval)),
    ("circles", 3, EnsembleRule::Apart(FigureKind::Circle)),
    ("boxes", 4, EnsembleRule::Apart(FigureKind::Box)),
    ("segments", 4, EnsembleRule::Apart(FigureKind::Segment)),
];

impl Ensemble {
    /// `values` has those of its slots, round by round.
    pub(crate) fn holds(&self, values: &[i64], names: &[Option<i128>]) -> bool {
        match &self.rule {
            EnsembleRule::Sequence(rule) => rule.fault(values, names).is_none(),
            EnsembleRule::Rooted { range, mark } => {
                range.high.value(names).is_some_and(|last| is_rooted(values, last, *mark))
            }
            EnsembleRule::Polygon { is_convex, direction: wanted } => {
                direction(&points(values), *is_convex, self.is_strict)
                    .is_some_and(|own| own == wanted.unwrap_or(own))
            }
            EnsembleRule::Scattered => are_scattered(&points(values)),
            EnsembleRule::Apart(kind) => are_apart(
                values.chunks(self.slots.len()).map(|own| Figure::new(*kind, own)).collect(),
                self.is_strict,
            ),
        }
    }

    /// Why `values` do not make it.
    pub(super) fn fault(&self, values: &[i64], names: &[Option<i128>]) -> String {
        let rounds = Vec::from_iter(1..=values.len() / self.slots.len());
        let first =
            || 1 + rounds.partition_point(|&own| self.holds(&values[..own * self.slots.len()], names));
        match self.rule {
            EnsembleRule::Sequence(ref rule) => rule.fault(values, names).unwrap_or_default(),
            EnsembleRule::Rooted { .. } => "not every vertex leads up to one root".to_owned(),
            EnsembleRule::Scattered => format!("point {} repeats another, or is in line with two", first()),
            EnsembleRule::Apart(_) => format!("figure {} meets an earlier one", first()),
            EnsembleRule::Polygon { is_convex, .. } => {
                let tests = [
                    (false, false, "it meets itself, or has no area"),
                    (is_convex, false, "it is not convex"),
                    (is_convex, self.is_strict, "it has a straight corner"),
                ];
                let points = points(values);
                let failed = tests.iter().find(|own| direction(&points, own.0, own.1).is_none());
                failed.map_or("it goes round the other way", |own| own.2).to_owned()
            }
        }
    }
}

fn points(values: &[i64]) -> Vec<Point> {
    values.chunks_exact(2).map(|own| (own[0], own[1])).collect()
}

fn is_rooted(parents: &[i64], last: i128, mark: Option<i64>) -> bool {
    // The vertex before the others has the place 0, and the mark stands for it.
    let place = |parent: i64| match usize::try_from(i128::from(parent) - last + parents.len() as i128) {
        _ if Some(parent) == mark => Some(0),
        place => place.ok().filter(|&place| place <= parents.len() && (place > 0 || mark.is_none())),
    };
    let mut components = Components::new(parents.len() + 1);
    mark.map_or(true, |mark| parents.iter().filter(|&&parent| parent == mark).count() == 1)
        && (1..)
            .zip(parents)
            .all(|(own, &parent)| place(parent).is_some_and(|above| components.join(own, above)))
}

/// What the rounds of one block or list have given each of its ensembles so far.
pub(crate) struct Gathered<'a>(Vec<(&'a Ensemble, Vec<i64>)>);

impl<'a> Gathered<'a> {
    pub(crate) fn new(count: &'a Count) -> Self {
        Self(count.ensembles.iter().map(|ensemble| (ensemble, Vec::new())).collect())
    }

    /// At the end of a round.
    pub(crate) fn add(&mut self, names: &[Option<i128>]) {
        for (ensemble, values) in &mut self.0 {
            values.extend(ensemble.slots.iter().map(|&slot| names[slot].unwrap_or_default() as i64));
        }
    }

    /// After the last round: the first that does not hold, with its values.
    pub(crate) fn broken(&self, names: &[Option<i128>]) -> Option<&(&'a Ensemble, Vec<i64>)> {
        self.0.iter().find(|(ensemble, values)| !ensemble.holds(values, names))
    }
}

impl Parser {
    /// Takes an ensemble if one starts here, on a line whose values have the slots from `first` on.
    pub(super) fn ensemble(&mut self, first: usize) -> Parsed<bool> {
        const FORM: &str =
            "write it as `convex(x, y)`, `circles(x, y, r)`, `boxes(x1, y1, x2, y2)` or `rooted(p, 0)`";
        let (place, start) = (self.place(), self.next);
        let (slots, mut rule) = if self.take_call("rooted") {
            self.expect("(", FORM)?;
            let slot = self.name_slot(FORM)?;
            let mark = self.take(",").then(|| self.constant("the mark of a root", FORM)).transpose()?;
            self.expect(")", FORM)?;
            (vec![slot], EnsembleRule::Rooted { range: self.shape.names[slot].range.clone(), mark })
        } else if let Some((word, count, rule)) = FIGURES.into_iter().find(|(word, ..)| self.take_call(word))
        {
            let slots = self.tuple(FORM)?;
            if slots.len() != count || slots.iter().any(|&slot| self.is_element(slot)) {
                return Err(place.mistake(format!("`{word}` takes {count} single values"), FORM));
            }
            (slots, rule)
        } else {
            return Ok(false);
        };
        let units = |slot: usize| self.shape.names[slot].units;
        if slots.iter().any(|&slot| slot < first || units(slot) != units(slots[0])) {
            let cause = "these must be values of this line, all integers or all with the same places";
            return Err(place.mistake(cause, "describe them alike, and put the condition on their line"));
        }
        if !self.is_element(slots[0]) && !self.has_rounds {
            return Err(
                place.mistake("this is about the rounds of a block", "put the line in `repeat n { … }`")
            );
        }
        if self.ensembles.iter().any(|other| other.slots.iter().any(|slot| slots.contains(slot))) {
            return Err(place.mistake(
                "a value can be part of only one figure, tree or rule",
                "keep the stricter condition",
            ));
        }
        if let EnsembleRule::Rooted { range, .. } = &rule {
            if range.high.slots().iter().any(|&slot| self.shape.names[slot].text == "index") {
                return Err(place.mistake("parents up to `index` always make a tree", "drop the condition"));
            }
        }
        let can_touch = matches!(rule, EnsembleRule::Polygon { .. } | EnsembleRule::Apart(_));
        let may_touch = can_touch && self.take_word("touching");
        if let EnsembleRule::Polygon { direction, .. } = &mut rule {
            let ways = [("clockwise", Ordering::Less), ("counterclockwise", Ordering::Greater)];
            *direction = ways.into_iter().find(|(word, _)| self.take_word(word)).map(|(_, way)| way);
        }
        let may_touch = may_touch || can_touch && self.take_word("touching");
        self.ensembles.push(Ensemble {
            place,
            label: self.text_since(start),
            slots,
            rule,
            is_strict: !may_touch,
        });
        Ok(true)
    }
}
