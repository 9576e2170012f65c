//! What a shape demands of its names beyond their own ranges.
//!
//! `graph n m` needs `m` to be at most `n*(n-1)/2`, and `k: 2..n` needs `n` to be at least 2. Each such
//! inequality is judged on intervals, which both refuses an impossible shape and narrows a name before it
//! is drawn.

mod values;

use self::values::free_cells;
use super::impasse::Impasse;
use super::span::{Span, range_span, span, width};
use crate::shape::{
    Condition, ConditionKind, Count, Edges, Expr, Item, Mistake, Operator, Orientation, Range, Repeat, Shape,
    Statement,
};

/// `smaller` may not exceed `larger`.
#[derive(Debug)]
pub(super) struct Inequality {
    smaller: Expr,
    larger: Expr,
    /// The last slot that it needs.
    pub(super) last: usize,
}

impl Inequality {
    pub(super) fn can_hold(&self, names: &[Span]) -> bool {
        span(&self.smaller, names).0 <= span(&self.larger, names).1
    }
}

#[derive(Debug, Default)]
pub(super) struct SlotPlan {
    /// Indices of the inequalities that narrow it.
    pub(super) inequalities: Vec<usize>,
    /// Indices of the sums that it is part of.
    pub(super) sums: Vec<usize>,
    /// Whether the length of the input depends on it.
    pub(super) is_count: bool,
    /// Whether it bounds another value, and comes once in a test.
    pub(super) is_bound: bool,
    /// How many `repeat` and `tests` blocks it lies in.
    pub(super) depth: usize,
    /// Whether it comes several times in a test.
    pub(super) is_repeated: bool,
    /// Indices of the conditions that it triggers.
    pub(super) conditions: Vec<usize>,
    /// The limit on its product with a later count.
    pub(super) product: Option<i128>,
    pub(super) vertex: Option<VertexRole>,
}

/// What a value is to a graph that is written with `repeat`, or as a list of parents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum VertexRole {
    From,
    To,
    Parent,
}

#[derive(Debug, Default)]
pub(super) struct ShapePlan {
    pub(super) slots: Vec<SlotPlan>,
    /// All that each slot can be.
    pub(super) spans: Vec<Span>,
    pub(super) inequalities: Vec<Inequality>,
    /// The slot that counts the tests.
    pub(super) tests: Option<usize>,
    /// Whether anything but the tests is counted.
    pub(super) has_counts: bool,
    pub(super) has_edges: bool,
    /// Those of its strings.
    pub(super) alphabets: Vec<Vec<char>>,
}

struct Planner<'a> {
    shape: &'a Shape,
    plan: ShapePlan,
    /// The counts of the blocks around the current statement, and whether each is of tests.
    around: Vec<(&'a Count, bool)>,
    /// Whether it lies in a `line`.
    is_joined: bool,
}

impl ShapePlan {
    pub(super) fn new(shape: &Shape) -> Result<Self, Mistake> {
        let mut plan = Self::default();
        for name in &shape.names {
            plan.spans.push(range_span(&name.range, &plan.spans));
            plan.slots.push(SlotPlan::default());
        }
        for (index, sum) in shape.sums.iter().enumerate() {
            sum.term.slots().into_iter().for_each(|slot| plan.slots[slot].sums.push(index));
        }
        let mut planner = Planner { shape, plan, around: Vec::new(), is_joined: false };
        planner.block(&shape.body)?;
        for sum in &shape.sums {
            planner.note_product(&sum.term, &Expr::Number(sum.limit));
        }
        for condition in &shape.conditions {
            if let ConditionKind::Holds(Expr::Binary(Operator::AtMost | Operator::Below, product, limit)) =
                &condition.kind
            {
                planner.note_product(product, limit);
            }
        }
        for (slot, name) in shape.names.iter().enumerate() {
            if let Expr::Binary(Operator::Divide, limit, other) = &name.range.high {
                planner.note_product(&Operator::Multiply.of(Expr::Name(slot), (**other).clone()), limit);
            }
        }
        Ok(planner.plan)
    }
}

/// How many edges can join the same two vertices.
pub(super) fn edges_per_pair(graph: &Edges) -> u32 {
    if graph.has_repeats { u32::MAX } else { 1 + u32::from(graph.orientation == Orientation::Directed) }
}

impl<'a> Planner<'a> {
    fn note_product(&mut self, product: &Expr, limit: &Expr) {
        if let (Expr::Binary(Operator::Multiply, ..), &[one, other]) = (product, &product.slots()[..])
            && one != other
            && self.plan.slots[one].is_count
            && self.plan.slots[other].is_count
        {
            self.plan.slots[one.min(other)].product = limit.value(&[]);
        }
    }

    /// Two values that start the rounds of a block, and that a name bounds alike, are the ends of an edge.
    fn note_edge_list(&mut self, repeat: &Repeat) {
        if let Some(Statement::Line(items)) = repeat.body.first().filter(|_| !repeat.is_tests)
            && let [Item { slot: Some(from), .. }, Item { slot: Some(to), .. }, ..] = items[..]
            && let [vertices] = self.shape.names[to].range.high.slots()[..]
            && self.shape.names[from].range.high.slots() == [vertices]
            && items[..2].iter().all(|end| end.lengths.is_empty())
        {
            self.plan.slots[from].vertex = Some(VertexRole::From);
            (self.plan.slots[to].vertex, self.plan.has_edges) = (Some(VertexRole::To), true);
        }
    }

    fn condition(&mut self, condition: &Condition) -> Result<(), Mistake> {
        let more = |expr: &Expr| Operator::Add.of(expr.clone(), Expr::Number(1));
        let mut each = 1;
        let slots = match &condition.kind {
            ConditionKind::Holds(Expr::Binary(relation, left, right)) => {
                let (left, right) = ((**left).clone(), (**right).clone());
                let pairs = match relation {
                    Operator::Below => vec![(more(&left), right)],
                    Operator::AtMost => vec![(left, right)],
                    Operator::Above => vec![(more(&right), left)],
                    Operator::AtLeast => vec![(right, left)],
                    Operator::Equal => vec![(left.clone(), right.clone()), (right, left)],
                    // Two values of one range can differ only if it has two.
                    Operator::Unequal => match (&left, &right) {
                        (&Expr::Name(one), &Expr::Name(other)) => {
                            let [one, other] = [one, other].map(|slot| &self.shape.names[slot].range);
                            let is_shared = one.low == other.low && one.high == other.high;
                            Vec::from_iter(is_shared.then(|| (more(&one.low), one.high.clone())))
                        }
                        _ => Vec::new(),
                    },
                    _ => Vec::new(),
                };
                let unmet = Impasse::Condition.at(condition.place);
                return pairs
                    .into_iter()
                    .try_for_each(|(smaller, larger)| self.require(smaller, larger, unmet.clone()));
            }
            ConditionKind::Distinct(slots) => slots.clone(),
            // An interval of some length takes two values.
            ConditionKind::Follows { slot, step } => {
                let is_long = matches!(self.shape.names[*slot].range.low, Expr::Binary(Operator::Add, ..));
                each = step + i128::from(is_long);
                Vec::from_iter(condition.trigger)
            }
            ConditionKind::Sorted { step: 1, .. } => Vec::from_iter(condition.trigger),
            _ => return Ok(()),
        };
        let ranges = || slots.iter().map(|&slot| &self.shape.names[slot].range);
        let is_steady =
            |slot: usize| self.plan.slots[slot].depth < self.around.len() && !self.shape.names[slot].is_index;
        match self.around.last() {
            Some((rounds, _)) if ranges().all(|range| width(range).slots().into_iter().all(is_steady)) => {
                let room =
                    ranges().fold(Expr::Number(1), |room, range| Operator::Multiply.of(room, width(range)));
                // All but the last round take `each` values.
                let needed = more(
                    &Operator::Multiply
                        .of(Operator::Subtract.of(rounds.expr.clone(), Expr::Number(1)), Expr::Number(each)),
                );
                self.require(needed, room, Impasse::TooFewValues.at(condition.place))
            }
            _ => Ok(()),
        }
    }

    fn require(&mut self, smaller: Expr, larger: Expr, otherwise: Mistake) -> Result<(), Mistake> {
        let narrowed = [smaller.slots(), larger.slots()].concat();
        self.narrow(narrowed, smaller, larger, otherwise)
    }

    fn narrow(
        &mut self,
        mut slots: Vec<usize>,
        smaller: Expr,
        larger: Expr,
        otherwise: Mistake,
    ) -> Result<(), Mistake> {
        let plan = &mut self.plan;
        if span(&smaller, &plan.spans).1 <= span(&larger, &plan.spans).0 {
            return Ok(());
        }
        let last = smaller.slots().into_iter().chain(larger.slots()).max().unwrap_or_default();
        let inequality = Inequality { smaller, larger, last };
        if !inequality.can_hold(&plan.spans) {
            return Err(otherwise);
        }
        slots.sort_unstable();
        slots.dedup();
        slots.into_iter().for_each(|slot| plan.slots[slot].inequalities.push(plan.inequalities.len()));
        plan.inequalities.push(inequality);
        Ok(())
    }

    fn block(&mut self, body: &'a [Statement]) -> Result<(), Mistake> {
        body.iter().try_for_each(|statement| match statement {
            Statement::Line(items) => items.iter().try_for_each(|item| self.item(item)),
            Statement::Joined(body) => {
                self.is_joined = true;
                self.block(body).map(|()| self.is_joined = false)
            }
            Statement::Let(slot) => self.name(*slot),
            Statement::Repeat(repeat) => {
                let had_counts = self.plan.has_counts;
                self.count(&repeat.count)?;
                if repeat.is_tests {
                    (self.plan.tests, self.plan.has_counts) = (repeat.count.expr.slots().pop(), had_counts);
                }
                self.note_edge_list(repeat);
                if let Some(row) = repeat.marked_row() {
                    self.marks(row, free_cells(row, &repeat.count.expr))?;
                }
                self.around.push((&repeat.count, repeat.is_tests));
                self.block(&repeat.body).map(|()| self.around.truncate(self.around.len() - 1))
            }
            Statement::Choice(choice) => choice.kinds.iter().try_for_each(|body| self.block(body)),
            Statement::Edges(graph) => self.edges(graph),
        })
    }

    fn name(&mut self, slot: usize) -> Result<(), Mistake> {
        self.plan.slots[slot].depth = self.around.len();
        self.plan.slots[slot].is_repeated = self.around.iter().any(|(_, is_tests)| !is_tests);
        self.range(&self.shape.names[slot].range)?;
        if self.shape.names[slot].range.high.slots().iter().any(|&own| self.shape.names[own].is_index) {
            (self.plan.slots[slot].vertex, self.plan.has_edges) = (Some(VertexRole::Parent), true);
        }
        for (index, condition) in
            self.shape.conditions.iter().enumerate().filter(|(_, own)| own.trigger == Some(slot))
        {
            self.plan.slots[slot].conditions.push(index);
            self.condition(condition)?;
        }
        for (index, sum) in self.shape.sums.iter().enumerate().filter(|(_, sum)| sum.trigger == slot) {
            let counts = self.around.iter().map(|(count, _)| count.expr.clone());
            let rounds = counts.fold(Expr::Number(1), |product, count| Operator::Multiply.of(product, count));
            // Terms that share a total are taken to have as many rounds as each other.
            let least = |fellow: usize| span(&self.shape.sums[fellow].term, &self.plan.spans).0;
            let least = Expr::Number(self.shape.fellows(index).map(least).fold(0, i128::saturating_add));
            let (slots, total) = (rounds.slots(), Operator::Multiply.of(rounds, least));
            self.narrow(slots, total, Expr::Number(sum.limit), Impasse::Sum.at(sum.place))?;
        }
        Ok(())
    }

    fn range(&mut self, range: &Range) -> Result<(), Mistake> {
        for slot in range.high.slots() {
            self.plan.slots[slot].is_bound = !self.plan.slots[slot].is_repeated;
        }
        self.require(range.low.clone(), range.high.clone(), Impasse::EmptyRange.at(range.place))
    }

    fn count(&mut self, count: &Count) -> Result<(), Mistake> {
        count.fresh.map_or(Ok(()), |slot| self.name(slot))?;
        for slot in count.expr.slots() {
            (self.plan.slots[slot].is_count, self.plan.has_counts) = (true, true);
        }
        count.ensembles.iter().try_for_each(|ensemble| self.ensemble(ensemble, &count.expr))?;
        self.require(Expr::Number(0), count.expr.clone(), Impasse::NegativeCount.at(count.place))
    }
}
