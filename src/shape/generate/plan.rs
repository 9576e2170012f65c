//! What a shape demands of its names beyond their own ranges.
//!
//! `graph n m` needs `m` to be at most `n*(n-1)/2`, and `k: 2..n` needs `n` to be at least 2. Each such
//! condition is judged on intervals, which both refuses an impossible shape and narrows a name before it
//! is drawn.

use crate::shape::{Count, Edges, Expr, Item, Mistake, Operator, Place, Range, Shape, Statement, ValueSpec};

/// The lowest and the highest value.
pub(super) type Span = (i128, i128);

pub(super) fn span(expr: &Expr, names: &[Span]) -> Span {
    let (operator, left, right) = match expr {
        Expr::Name(slot) => return names[*slot],
        Expr::Binary(operator, left, right) => (operator, span(left, names), span(right, names)),
        constant => return constant.value(&[]).map_or((0, 0), |value| (value, value)),
    };
    let is_uneven = match operator {
        Operator::Divide => right.0 <= 0 && right.1 >= 0,
        Operator::Power => left.0 < 0,
        _ => false,
    };
    if is_uneven && (left.0 != left.1 || right.0 != right.1) {
        return (i128::MIN, i128::MAX);
    }
    let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
    let corners = corners.map(|(left, right)| operator.apply(left, right).unwrap_or_default());
    corners.into_iter().fold((i128::MAX, i128::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

pub(super) fn range_span(range: &Range, names: &[Span]) -> Span {
    let low = span(&range.low, names).0;
    (low, span(&range.high, names).1.max(low))
}

/// `smaller` may not exceed `larger`.
#[derive(Debug)]
pub(super) struct Condition {
    smaller: Expr,
    larger: Expr,
    /// The last slot that it needs.
    pub(super) last: usize,
}

impl Condition {
    pub(super) fn can_hold(&self, names: &[Span]) -> bool {
        span(&self.smaller, names).0 <= span(&self.larger, names).1
    }
}

/// A way in which values can leave no room for what follows.
#[derive(Clone, Copy)]
pub(super) enum Impasse {
    EmptyRange,
    NegativeCount,
    TooFewValues,
    TooManyEdges,
    TooFewEdges,
    Sum,
}

impl Impasse {
    pub(super) fn at(self, place: Place) -> Mistake {
        let (cause, remedy) = match self {
            Self::EmptyRange => ("this range is empty", "lower its first bound, or raise its second"),
            Self::NegativeCount => ("this count is negative", "raise its lower bound"),
            Self::TooFewValues => (
                "the range has too few values for a distinct list this long",
                "widen it, or shorten the list",
            ),
            Self::TooManyEdges => {
                ("a graph has at most n*(n-1)/2 edges", "allow fewer edges, or more vertices")
            }
            Self::TooFewEdges => ("a connected graph has at least n-1 edges", "allow more edges"),
            Self::Sum => ("even the smallest values exceed this sum", "raise it, or lower their bounds"),
        };
        place.mistake(cause, remedy)
    }
}

#[derive(Debug, Default)]
pub(super) struct SlotPlan {
    /// Indices of the conditions that narrow it.
    pub(super) conditions: Vec<usize>,
    /// Indices of the sums that it is part of.
    pub(super) sums: Vec<usize>,
    /// Whether the length of the input depends on it.
    pub(super) is_count: bool,
    /// Whether it bounds another value, and comes once in a test.
    pub(super) is_bound: bool,
    /// How many `repeat` and `tests` blocks it lies in.
    pub(super) depth: usize,
    is_repeated: bool,
}

#[derive(Debug, Default)]
pub(super) struct ShapePlan {
    pub(super) slots: Vec<SlotPlan>,
    /// All that each slot can be.
    pub(super) spans: Vec<Span>,
    pub(super) conditions: Vec<Condition>,
    /// The slot that counts the tests.
    pub(super) tests: Option<usize>,
    /// Whether anything but the tests is counted.
    pub(super) has_counts: bool,
    pub(super) has_edges: bool,
}

struct Planner<'a> {
    shape: &'a Shape,
    plan: ShapePlan,
    /// The counts of the blocks around the current statement, and whether each is of tests.
    around: Vec<(&'a Count, bool)>,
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
        let mut planner = Planner { shape, plan, around: Vec::new() };
        planner.block(&shape.body).map(|()| planner.plan)
    }
}

impl<'a> Planner<'a> {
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
        let condition = Condition { smaller, larger, last };
        if !condition.can_hold(&plan.spans) {
            return Err(otherwise);
        }
        slots.sort_unstable();
        slots.dedup();
        slots.into_iter().for_each(|slot| plan.slots[slot].conditions.push(plan.conditions.len()));
        plan.conditions.push(condition);
        Ok(())
    }

    fn block(&mut self, body: &'a [Statement]) -> Result<(), Mistake> {
        body.iter().try_for_each(|statement| match statement {
            Statement::Line(items) => items.iter().try_for_each(|item| self.item(item)),
            Statement::Let(slot) => self.name(*slot),
            Statement::Repeat(repeat) => {
                let had_counts = self.plan.has_counts;
                self.count(&repeat.count)?;
                if repeat.is_tests {
                    (self.plan.tests, self.plan.has_counts) = (repeat.count.expr.slots().pop(), had_counts);
                }
                self.around.push((&repeat.count, repeat.is_tests));
                self.block(&repeat.body).map(|()| self.around.truncate(self.around.len() - 1))
            }
            Statement::Choice(alternatives) => alternatives.iter().try_for_each(|body| self.block(body)),
            Statement::Edges(graph) => self.edges(graph),
        })
    }

    fn name(&mut self, slot: usize) -> Result<(), Mistake> {
        self.plan.slots[slot].depth = self.around.len();
        self.plan.slots[slot].is_repeated = self.around.iter().any(|(_, is_tests)| !is_tests);
        self.range(&self.shape.names[slot].range)?;
        for sum in self.shape.sums.iter().filter(|sum| sum.trigger == slot) {
            let counts = self.around.iter().map(|(count, _)| count.expr.clone());
            let rounds = counts.fold(Expr::Number(1), |product, count| Operator::Multiply.of(product, count));
            let least = Expr::Number(span(&sum.term, &self.plan.spans).0);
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
        self.require(Expr::Number(0), count.expr.clone(), Impasse::NegativeCount.at(count.place))
    }

    fn item(&mut self, item: &Item) -> Result<(), Mistake> {
        item.lengths.iter().try_for_each(|length| self.count(length))?;
        match (&item.value, item.slot) {
            (_, Some(slot)) => self.name(slot),
            (ValueSpec::Integer(range), None) => {
                self.range(range)?;
                let Some(length) = item.lengths.last().filter(|_| item.distinct) else { return Ok(()) };
                let width = Operator::Subtract.of(range.high.clone(), range.low.clone());
                let width = Operator::Add.of(width, Expr::Number(1));
                self.require(length.expr.clone(), width, Impasse::TooFewValues.at(range.place))
            }
            (ValueSpec::Text { length, .. }, None) => self.count(length),
            (ValueSpec::Float(_) | ValueSpec::Word(_), None) => Ok(()),
        }
    }

    fn edges(&mut self, graph: &'a Edges) -> Result<(), Mistake> {
        let Edges { vertices, edges, .. } = graph;
        self.plan.has_edges = true;
        self.count(vertices)?;
        self.count(edges)?;
        let in_tree = Operator::Subtract.of(vertices.expr.clone(), Expr::Number(1));
        let pairs = Operator::Multiply.of(vertices.expr.clone(), in_tree.clone());
        let pairs = Operator::Divide.of(pairs, Expr::Number(2));
        self.require(edges.expr.clone(), pairs, Impasse::TooManyEdges.at(edges.place))?;
        if graph.connected {
            self.require(in_tree, edges.expr.clone(), Impasse::TooFewEdges.at(edges.place))?;
        }
        self.around.push((edges, false));
        graph.items.iter().try_for_each(|item| self.item(item))?;
        self.around.pop();
        Ok(())
    }
}
