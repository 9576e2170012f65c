//! Draws a single integer so that it leaves room for all that depends on it.

use super::{Supply, Writer, Written};
use crate::shape::generate::impasse::Impasse;
use crate::shape::generate::plan::VertexRole;
use crate::shape::generate::span::{range_span, span};
use crate::shape::{Ensemble, Full, Style};

/// The last value in `from..=to` for which `holds` does, given that it holds up to some point.
fn last_where(from: i64, to: i64, mut holds: impl FnMut(i64) -> bool) -> i64 {
    let (mut good, mut bad) = (i128::from(from), i128::from(to) + 1);
    while bad - good > 1 {
        let middle = good + (bad - good) / 2;
        if holds(middle as i64) { good = middle } else { bad = middle }
    }
    good as i64
}

impl Writer<'_> {
    pub(super) fn draw_name(&mut self, slot: usize) -> Written<i64> {
        let (shape, plan) = (self.shape, self.plan);
        let mut range = self.bounds(&shape.names[slot].range)?;
        for inequality in plan.slots[slot].inequalities.iter().map(|&index| &plan.inequalities[index]) {
            range = self.narrowed(slot, range, inequality.last, &|writer| inequality.can_hold(&writer.spans));
        }
        let mut fair = range;
        for &index in &plan.slots[slot].sums {
            let (sum, (most, share)) = (&shape.sums[index], self.allowance(index));
            let within = |limit: i128| move |writer: &Self| span(&sum.term, &writer.spans).0 <= limit;
            range = self.narrowed(slot, range, sum.trigger, &within(most));
            fair = self.narrowed(
                slot,
                (fair.0.max(range.0), fair.1.clamp(range.0, range.1)),
                sum.trigger,
                &within(share),
            );
        }

        let draw = self.draws_so_far();
        self.supply.turn_to(shape.names[slot].range.place);
        let value = match self.rising(slot, &mut range)? {
            Some(value) => value,
            None => match self.chosen_ahead(slot) {
                Some(planned) => planned.clamp(range.0, range.1),
                None => self.choose(slot, range, fair),
            },
        };
        let value = self.settle(slot, value, range)?;
        if let Some(watch) = &mut self.watch {
            watch.slot = if watch.draw == draw { Some(slot) } else { watch.slot.filter(|&own| own != slot) };
        }
        for (index, sum) in shape.sums.iter().enumerate().filter(|(_, sum)| sum.trigger == slot) {
            self.totals[index] =
                self.totals[index].saturating_add(sum.term.value(&self.names).unwrap_or_default());
            if shape.total(index, &self.totals) > sum.limit {
                return Err(Impasse::Sum.at(sum.place));
            }
        }
        Ok(value)
    }

    fn chosen_ahead(&self, slot: usize) -> Option<i64> {
        let stocked = self.from_stock.iter().find(|own| own.0 == slot).map(|own| &own.1);
        stocked.or_else(|| self.planned[slot].get(self.rounds.last()?.position.index)).copied()
    }

    /// Lets the dice choose the values of an ensemble for all of its `count` rounds.
    pub(super) fn plan_ahead(&mut self, ensemble: &Ensemble, count: usize) {
        let Supply::Dice(dice) = &mut self.supply else { return };
        let slots = || ensemble.slots.iter().copied();
        for slot in slots().min().unwrap_or_default()..=slots().max().unwrap_or_default() {
            self.spans[slot] = range_span(&self.shape.names[slot].range, &self.spans);
        }
        dice.units = self.shape.names[ensemble.slots[0]].units.map_or(1, |units| units as usize);
        let values =
            dice.ensemble(ensemble, self.shape, (&self.names, &self.spans), count).unwrap_or_default();
        dice.units = 1;
        for (place, slot) in slots().enumerate() {
            self.planned[slot] = values.iter().skip(place).step_by(ensemble.slots.len()).copied().collect();
        }
    }

    pub(super) fn set(&mut self, slot: usize, value: i64) {
        (self.names[slot], self.spans[slot]) = (Some(value.into()), (value.into(), value.into()));
    }

    fn full(&self) -> Option<Full> {
        if let Supply::Dice(dice) = &self.supply { dice.full } else { None }
    }

    /// The most that a sum's next term can be, and its fair share, given the rounds that are still to come.
    fn allowance(&self, index: usize) -> (i128, i128) {
        let sum = &self.shape.sums[index];
        let rounds =
            self.rounds.iter().take(self.plan.slots[sum.trigger].depth).rev().map(|round| round.position);
        let (to_come, _) = rounds.fold((0i128, 1i128), |(to_come, each), at| {
            (
                to_come.saturating_add(each.saturating_mul((at.of - at.index - 1) as i128)),
                each.saturating_mul(at.of as i128),
            )
        });
        let least = span(&sum.term, &self.plan.spans).0.max(0);
        // Terms that share a total get an equal part of it.
        let fellows = self.shape.fellows(index).count() as i128;
        let left = |limit: i128| (limit / fellows).saturating_sub(self.totals[index]);
        let share = match self.full() {
            Some(Full { halvings, style: Style::Wide }) => left(sum.limit >> halvings.min(126)),
            Some(full) => left(sum.limit >> full.halvings.min(126)) / (to_come + 1),
            None => left(sum.limit).saturating_mul(2) / (to_come + 1),
        };
        let reserved = least.saturating_mul(to_come);
        let most = sum.limit.saturating_sub(self.shape.total(index, &self.totals)).saturating_sub(reserved);
        (most, share.min(left(sum.limit).saturating_sub(reserved)).max(least))
    }

    /// The part of `range` in which `can_hold`, which looks at the slots up to `last`. If there is none, all of it.
    fn narrowed(
        &mut self,
        slot: usize,
        (low, high): (i64, i64),
        last: usize,
        can_hold: &dyn Fn(&Self) -> bool,
    ) -> (i64, i64) {
        let mut possible = |from: i64, to: i64| {
            self.spans[slot] = (from.into(), to.into());
            for later in slot + 1..=last {
                self.spans[later] = range_span(&self.shape.names[later].range, &self.spans);
            }
            can_hold(self)
        };
        let (low_fits, high_fits) = (possible(low, low), possible(high, high));
        if low_fits && high_fits || !possible(low, high) {
            return (low, high);
        }
        let high = if high_fits { high } else { last_where(low, high, |from| possible(from, high)) };
        let low = if low_fits {
            low
        } else {
            last_where(low, high, |to| !possible(low, to)).saturating_add(1).min(high)
        };
        (low, high)
    }

    /// `fair` is the part of `range` that leaves later rounds their share.
    fn choose(&mut self, slot: usize, range: (i64, i64), fair: (i64, i64)) -> i64 {
        let (plan, own) = (self.plan, &self.plan.slots[slot]);
        let is_tests = plan.tests == Some(slot);
        match self.full() {
            Some(full) if is_tests => self.full_tests(full).clamp(fair.0, fair.1),
            Some(full) if own.product.is_some() => {
                let product =
                    own.product.unwrap_or_default().clamp(0, i64::MAX.into()) as i64 >> full.halvings.min(63);
                let side = match full.style {
                    Style::Wide => 1,
                    Style::Tall => fair.1 >> full.halvings.min(63),
                    _ => product.isqrt(),
                };
                side.clamp(fair.0, fair.1)
            }
            Some(full) if own.is_count || own.is_bound || !plan.has_counts => {
                // What an earlier name bounds has been halved with it.
                let own_top = plan.spans[slot].1.clamp(0, i64::MAX.into()) as i64;
                self.supply.one(range, |dice| {
                    let halvings =
                        full.halvings.saturating_add(if own.is_repeated { 0 } else { dice.shortfall });
                    dice.full_count((fair.0, (own_top >> halvings.min(63)).clamp(fair.0, fair.1)))
                })
            }
            None if is_tests => self.supply.one(range, |dice| dice.tests(fair)),
            None if own.is_count => self.supply.one(range, |dice| dice.count(fair)),
            _ => match self.vertex(slot, fair) {
                Some(vertex) => vertex,
                None => self.draw_single(range, fair),
            },
        }
    }

    /// The vertex that makes a path or a star, if the rounds are in such a style and still have one to add.
    fn vertex(&self, slot: usize, (low, high): (i64, i64)) -> Option<i64> {
        let (round, role) = (self.rounds.last()?, self.plan.slots[slot].vertex?);
        matches!(&self.supply, Supply::Dice(dice) if dice.misses == 0).then_some(())?;
        // The first end lies in the slot before the second.
        let first = self.plan.spans[slot - usize::from(role == VertexRole::To)].0.clamp(-1, 1) as i64;
        let vertex = match (round.style, role) {
            (Style::Path, VertexRole::Parent) => high,
            (Style::Star, VertexRole::Parent | VertexRole::From) => low,
            (Style::Path, VertexRole::From) => first + round.position.index as i64,
            (Style::Path | Style::Star, VertexRole::To) => first + round.position.index as i64 + 1,
            _ => return None,
        };
        (low..=high).contains(&vertex).then_some(vertex)
    }

    /// As few tests as use up every sum, so that each is as large as it can be.
    fn full_tests(&self, full: Full) -> i64 {
        let needed = self.shape.sums.iter().map(|sum| sum.limit / span(&sum.term, &self.plan.spans).1.max(1));
        let most = self.plan.tests.map_or(1, |slot| self.plan.spans[slot].1);
        let tests = match needed.max() {
            Some(_) if full.style == Style::ManyTests => most >> full.halvings.min(126),
            Some(needed) => needed,
            None => most,
        };
        tests.clamp(1, i64::MAX.into()) as i64
    }
}
