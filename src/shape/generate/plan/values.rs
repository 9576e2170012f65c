//! What the values, figures and edges of a shape demand of its counts.

use super::super::impasse::Impasse;
use super::super::span::{span, variety, width};
use super::{Planner, edges_per_pair};
use crate::shape::{
    Edges, Ensemble, EnsembleRule, Expr, Frame, Item, Mistake, Notation, Operator, Place, Range,
    SequenceRule, TextForm, TextSpec, ValueSpec,
};

impl<'a> Planner<'a> {
    pub(super) fn ensemble(&mut self, ensemble: &Ensemble, rounds: &Expr) -> Result<(), Mistake> {
        let least = match &ensemble.rule {
            EnsembleRule::Sequence(rule) => {
                return self.sequence(
                    rule,
                    ensemble.place,
                    &self.shape.names[ensemble.slots[0]].range,
                    rounds,
                );
            }
            EnsembleRule::Rooted { mark, .. } => Expr::Number(mark.is_some().into()),
            EnsembleRule::Polygon { .. } => Expr::Number(3),
            EnsembleRule::Scattered | EnsembleRule::Apart(_) => Expr::Number(0),
        };
        self.require(least, rounds.clone(), Impasse::Ensemble.at(ensemble.place))?;
        let Some(room) = ensemble.room(&self.plan.spans).map(i128::from) else { return Ok(()) };
        let crowded = Impasse::TooManyFigures.at(ensemble.place);
        match ensemble.rule {
            // Hardly more corners can there be, so the inputs still are the largest.
            EnsembleRule::Polygon { is_convex: true, .. } => {
                self.require(rounds.clone(), Expr::Number(room), crowded)
            }
            _ => (span(rounds, &self.plan.spans).1 <= room).then_some(()).ok_or(crowded),
        }
    }

    /// For `length` values of `range`.
    pub(super) fn sequence(
        &mut self,
        rule: &SequenceRule,
        place: Place,
        range: &Range,
        length: &Expr,
    ) -> Result<(), Mistake> {
        let all = |each: &Expr| Operator::Multiply.of(length.clone(), each.clone());
        let inequalities = match rule {
            SequenceRule::Total(total) => {
                vec![(all(&range.low), total.high.clone()), (total.low.clone(), all(&range.high))]
            }
            SequenceRule::Covering(_) => vec![(width(range), length.clone())],
            SequenceRule::Times(times) => {
                vec![(length.clone(), Operator::Multiply.of(times.high.clone(), width(range)))]
            }
            SequenceRule::Kinds(kinds) => vec![
                (kinds.low.clone(), Operator::Min.of(length.clone(), width(range))),
                (Operator::Min.of(length.clone(), Expr::Number(1)), kinds.high.clone()),
            ],
            SequenceRule::With { amount, .. } => vec![(amount.low.clone(), length.clone())],
            SequenceRule::First(letters) => {
                vec![(Operator::Min.of(length.clone(), Expr::Number(1)), letters.clone())]
            }
            SequenceRule::Changing => vec![(Operator::Min.of(length.clone(), Expr::Number(2)), width(range))],
        };
        inequalities
            .into_iter()
            .try_for_each(|(smaller, larger)| self.require(smaller, larger, Impasse::Sequence.at(place)))
    }

    pub(super) fn item(&mut self, item: &'a Item) -> Result<(), Mistake> {
        item.lengths.iter().try_for_each(|length| self.count(length))?;
        if let (Some(_), Some(room)) = (item.unlike, variety(&item.value)) {
            let rounds = item.lengths.last().or(self.around.last().map(|(count, _)| *count));
            let rounds = rounds.map_or(Expr::Number(0), |count| count.expr.clone());
            self.require(rounds, Expr::Number(room), Impasse::TooFewValues.at(item.place))?;
        }
        match (&item.value, item.slot) {
            (_, Some(slot)) => self.within(item, |planner| planner.name(slot)),
            (ValueSpec::Integer(range), None) => {
                self.range(range)?;
                if let Some((sequence, length)) = item.sequence.as_ref().zip(item.lengths.last()) {
                    self.sequence(&sequence.rule, sequence.place, range, &length.expr)?;
                }
                let Some(length) = item.lengths.last().filter(|_| item.distinct) else { return Ok(()) };
                self.require(length.expr.clone(), width(range), Impasse::TooFewValues.at(range.place))
            }
            (ValueSpec::Text(text), None) => {
                self.plan.alphabets.push(text.alphabet.clone());
                self.within(item, |planner| planner.count(&text.length))?;
                let is_spaced =
                    self.shape.notation == Notation::Plain && (self.is_joined || !item.lengths.is_empty());
                if is_spaced {
                    self.require(
                        Expr::Number(1),
                        text.length.expr.clone(),
                        Impasse::EmptyWord.at(item.place),
                    )?;
                }
                match &text.form {
                    TextForm::Ruled(sequence) => {
                        let (low, high) = (Expr::Number(0), Expr::Number(text.alphabet.len() as i128 - 1));
                        let letters = Range { place: item.place, low, high };
                        self.sequence(&sequence.rule, sequence.place, &letters, &text.length.expr)
                    }
                    TextForm::Marked { in_grid: false, .. } => {
                        self.marks(text, free_cells(text, &Expr::Number(1)))
                    }
                    _ => Ok(()),
                }
            }
            (ValueSpec::Parts(parts) | ValueSpec::Either(parts), None) => {
                parts.iter().try_for_each(|part| self.item(part))
            }
            (ValueSpec::Float(_) | ValueSpec::Word(_), None) => Ok(()),
        }
    }

    /// Plans what comes once for each element of `item`.
    fn within(
        &mut self,
        item: &'a Item,
        plan: impl FnOnce(&mut Self) -> Result<(), Mistake>,
    ) -> Result<(), Mistake> {
        let outer = self.around.len();
        self.around.extend(item.lengths.iter().map(|length| (length, false)));
        plan(self).map(|()| self.around.truncate(outer))
    }

    pub(super) fn marks(&mut self, text: &TextSpec, cells: Expr) -> Result<(), Mistake> {
        self.require(
            Expr::Number(text.marks().len() as i128),
            cells,
            Impasse::TooFewCells.at(text.length.place),
        )
    }

    pub(super) fn edges(&mut self, graph: &'a Edges) -> Result<(), Mistake> {
        let Edges { vertices, edges, .. } = graph;
        self.plan.has_edges = true;
        self.count(vertices)?;
        self.count(edges)?;
        let in_tree = Operator::Subtract.of(vertices.expr.clone(), Expr::Number(1));
        let pairs = Operator::Multiply.of(vertices.expr.clone(), in_tree.clone());
        let most = Operator::Divide
            .of(Operator::Multiply.of(pairs, Expr::Number(edges_per_pair(graph).into())), Expr::Number(2));
        self.require(edges.expr.clone(), most, Impasse::TooManyEdges.at(edges.place))?;
        if graph.connected {
            self.require(in_tree, edges.expr.clone(), Impasse::TooFewEdges.at(edges.place))?;
        }
        self.around.push((edges, false));
        graph.items.iter().try_for_each(|item| self.item(item))?;
        self.around.pop();
        Ok(())
    }
}

/// How many cells of `height` such rows are no part of their frame.
pub(super) fn free_cells(row: &TextSpec, height: &Expr) -> Expr {
    let less_two = |whole| Operator::Max.of(Operator::Subtract.of(whole, Expr::Number(2)), Expr::Number(0));
    let (height, width) = (height.clone(), row.length.expr.clone());
    match row.frame {
        None if height == Expr::Number(1) => width,
        None => Operator::Multiply.of(height, width),
        Some((Frame::Border, _)) => Operator::Multiply.of(less_two(height), less_two(width)),
        Some((Frame::Ends, _)) => less_two(Operator::Multiply.of(height, width)),
    }
}
