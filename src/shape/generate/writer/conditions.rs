//! Keeps to a shape's conditions: by moving a value to the nearest that meets them, or by drawing its line again.

use super::{Supply, Writer, Written};
use crate::shape::core::condition::key;
use crate::shape::generate::impasse::Impasse;
use crate::shape::{ConditionKind, Expr, Item, Operator, Place, Statement, Style, stock_rules};

/// How far a value is moved for a condition, and past how many that earlier rounds have taken.
const FARTHEST: i64 = 1000;
const MOST_TAKEN: usize = 8;
const MOST_MISSES: u32 = 40;
/// How often a word that must be new is drawn at random.
const RANDOM_WORDS: usize = 12;
/// How many values one input may try in vain.
const MOST_TRIED: u64 = 30_000_000;

/// Whether all that a condition asks of `slot` is to equal something else, so that no other value can meet it.
fn is_equation(condition: &Expr, slot: usize) -> bool {
    let is_apart = |side: &Expr| !side.slots().contains(&slot);
    match condition {
        Expr::Binary(Operator::Max, one, other) => {
            [one, other].into_iter().all(|own| is_apart(own) || is_equation(own, slot))
        }
        Expr::Binary(Operator::Equal, left, right) => [(left, right), (right, left)]
            .into_iter()
            .any(|(own, other)| **own == Expr::Name(slot) && is_apart(other)),
        _ => false,
    }
}

impl<'a> Writer<'a> {
    pub(super) fn line(&mut self, items: &'a [Item]) -> Written<()> {
        let is_short = || items.iter().all(|item| item.lengths.is_empty());
        let (end, start) = (self.end.take().filter(|_| self.stands_for.is_none()), self.text.len());
        let is_free = self.shape.conditions.is_empty() && stock_rules(items).is_empty();
        if end.is_none() && (is_free || self.rounds.is_empty() || !is_short()) {
            return self.rest_of_line(items);
        }
        let unlike = || items.iter().filter_map(|item| item.unlike);
        let known: Vec<usize> = unlike().map(|own| self.earlier[own].texts.len()).collect();
        self.until_it_fits(|writer| {
            // A line that is given up leaves no name behind.
            unlike().zip(&known).for_each(|(own, &known)| writer.earlier[own].keep_only(known));
            writer.rest_of_line(items)?;
            writer.differs_from_end(end, start)
        })
    }

    pub(super) fn joined(&mut self, body: &'a [Statement]) -> Written<()> {
        let (end, start) = (self.end.take().filter(|_| self.stands_for.is_none()), self.text.len());
        self.is_joined = true;
        let written = self.block(body);
        self.is_joined = false;
        self.end_line();
        written.and_then(|()| self.differs_from_end(end, start))
    }

    /// Fails if the line from `start` on is the `end` of its block.
    fn differs_from_end(&self, end: Option<(&str, Place)>, start: usize) -> Written<()> {
        let is_written = |(end, _): &(&str, Place)| self.text[start..].trim_ascii() == end.as_bytes();
        end.filter(is_written).map_or(Ok(()), |(_, place)| Err(Impasse::LikeEnd.at(place)))
    }

    /// Lets the dice try `write` several times. A replay has one try.
    fn until_it_fits(&mut self, mut write: impl FnMut(&mut Self) -> Written<()>) -> Written<()> {
        let (length, totals, line_begun) = (self.text.len(), self.totals.clone(), self.line_begun);
        loop {
            let written = write(self);
            let Supply::Dice(dice) = &mut self.supply else { return written };
            if written.is_ok() {
                dice.misses = 0;
            }
            if written.is_ok() || dice.misses >= MOST_MISSES || self.room.is_none() || self.tried > MOST_TRIED
            {
                return written;
            }
            dice.misses += 1;
            self.text.truncate(length);
            (self.totals, self.line_begun) = (totals.clone(), line_begun);
        }
    }

    /// Writes a word that the condition `earlier` has not had. After a few draws, the dice count through all words.
    pub(super) fn until_new(
        &mut self,
        earlier: usize,
        place: Place,
        write: impl Fn(&mut Self) -> Written<()>,
    ) -> Written<()> {
        let (start, totals) = (self.text.len(), self.totals.clone());
        for miss in 0..=RANDOM_WORDS + self.earlier[earlier].texts.len() {
            let spread = miss.min(RANDOM_WORDS) as u32;
            match &mut self.supply {
                Supply::Dice(dice) if self.tried < MOST_TRIED => {
                    let counted = self.free_from[earlier].entry(Vec::new()).or_default();
                    dice.ordinal =
                        (miss >= RANDOM_WORDS).then(|| std::mem::replace(counted, *counted + 1) as u64);
                    dice.misses += spread;
                }
                _ if miss > 0 => break,
                _ => {}
            }
            let written = write(self);
            if let Supply::Dice(dice) = &mut self.supply {
                (dice.misses, dice.ordinal) = (dice.misses - spread, None);
            }
            if written.is_err() || self.earlier[earlier].add(&self.text[start..]) {
                return written;
            }
            self.text.truncate(start);
            (self.totals, self.tried) = (totals.clone(), self.tried + 1);
        }
        Err(Impasse::TooFewValues.at(place))
    }

    /// Draws the value of a slot that is sorted, and narrows `range` to what leaves room for the later rounds.
    pub(super) fn rising(&mut self, slot: usize, range: &mut (i64, i64)) -> Written<Option<i64>> {
        let conditions = &self.shape.conditions;
        let rise = |&index: &usize| match conditions[index].kind {
            ConditionKind::Sorted { step, descending } => {
                Some((index, step as i64, descending, self.earlier[index].last))
            }
            ConditionKind::Follows { slot, step } => {
                Some((index, step as i64, false, self.earlier[index].last.and(self.names[slot])))
            }
            _ => None,
        };
        let Some(((index, step, descending, last), round)) = self.plan.slots[slot]
            .conditions
            .iter()
            .filter_map(rise)
            .max_by_key(|own| own.3)
            .zip(self.rounds.last())
        else {
            return Ok(None);
        };
        let mirrored = |(low, high): (i64, i64)| if descending { (!high, !low) } else { (low, high) };
        let (whole, at) = (mirrored(*range), round.position);
        let low = last.map_or(whole.0, |last| whole.0.max((last as i64).saturating_add(step)));
        let is_steady = self.spans_all_rounds(slot, descending);
        let high = whole.1.saturating_sub(if is_steady { step * (at.of - at.index - 1) as i64 } else { 0 });
        if low > high {
            return Err(Impasse::TooFewValues.at(self.shape.conditions[index].place));
        }
        *range = mirrored((low, high));
        // Each later interval may need room for its length too.
        let is_interval = conditions.iter().any(|own| {
            own.place == conditions[index].place && matches!(own.kind, ConditionKind::Follows { .. })
        });
        let top = if is_interval { high.saturating_sub((at.of - at.index - 1) as i64) } else { i64::MAX };
        // The end of an interval is spread as its start is, not over what that leaves.
        let spread = if is_interval {
            (self.plan.spans[slot].0.clamp(i64::MIN.into(), whole.0.into()) as i64, whole.1)
        } else {
            mirrored(whole)
        };
        Ok(Some(self.supply.one(*range, |dice| {
            let window = dice.window(spread, at.of << u8::from(is_interval));
            dice.element(window, if descending { Style::Reversed } else { Style::Sorted }, at).min(top)
        })))
    }

    /// Whether a slot has the same last bound in each round of its block.
    fn spans_all_rounds(&self, slot: usize, descending: bool) -> bool {
        let is_outer = |own: usize| {
            self.plan.slots[own].depth < self.plan.slots[slot].depth && !self.shape.names[own].is_index
        };
        let range = &self.shape.names[slot].range;
        if descending { &range.low } else { &range.high }.slots().into_iter().all(is_outer)
    }

    /// Gives the slot `value`, or else the nearest in `range` that meets its conditions.
    pub(super) fn settle(&mut self, slot: usize, value: i64, range: (i64, i64)) -> Written<i64> {
        let (shape, own) = (self.shape, &self.plan.slots[slot].conditions);
        self.set(slot, value);
        let Some(first_broken) = self.broken(slot) else { return Ok(self.remember(slot, value)) };
        let (mut hints, mut farthest) = (Vec::new(), FARTHEST);
        match &shape.conditions[first_broken].kind {
            ConditionKind::Holds(expr) => {
                self.solutions(expr, slot, &mut hints);
                farthest = if is_equation(expr, slot) { 0 } else { FARTHEST };
            }
            // The earlier values may lie close together.
            ConditionKind::Outside { .. } => {
                hints.extend((1..40).filter_map(|power| value.checked_add(1 << power)))
            }
            _ => {}
        }
        let near =
            (1..=farthest).flat_map(|step| [value.checked_add(step), value.checked_sub(step)]).flatten();
        let (place, mut taken) = (shape.conditions[first_broken].place, 0);
        for other in hints.into_iter().chain(near).filter(|other| (range.0..=range.1).contains(other)) {
            self.try_value(slot, other, place)?;
            let Some(index) = self.broken(slot) else { return Ok(self.remember(slot, other)) };
            taken += usize::from(matches!(shape.conditions[index].kind, ConditionKind::Distinct(_)));
            if taken > MOST_TAKEN {
                break;
            }
        }
        // Going on from where the last search ended makes all the searches of a block one pass.
        for &index in own {
            let ConditionKind::Distinct(slots) = &shape.conditions[index].kind else { continue };
            let before = key(&slots[..slots.len() - 1], &self.names);
            let from = self.free_from[index].get(&before).map_or(range.0, |&from| from.max(range.0));
            let mut refused = 0;
            for other in from..=range.1 {
                self.try_value(slot, other, place)?;
                let Some(broken) = self.broken(slot) else {
                    self.free_from[index].insert(before, other);
                    return Ok(self.remember(slot, other));
                };
                refused += i64::from(
                    broken != index
                        && !matches!(shape.conditions[broken].kind, ConditionKind::Outside { .. }),
                );
                if refused > FARTHEST {
                    break;
                }
            }
            self.free_from[index].insert(before, range.1);
        }
        Err(Impasse::Condition.at(place))
    }

    fn try_value(&mut self, slot: usize, value: i64, place: Place) -> Written<()> {
        self.set(slot, value);
        self.tried += 1;
        if self.tried > MOST_TRIED { Err(Impasse::Effort.at(place)) } else { self.heed_cancel(place) }
    }

    /// The values of a slot that meet a comparison such as `x == n`, `x % k == 0` or `k % x == 0`, however far away they are.
    fn solutions(&self, expr: &Expr, slot: usize, found: &mut Vec<i64>) -> Option<()> {
        let Expr::Binary(operator, left, right) = expr else { return None };
        let (own, value) = (Expr::Name(slot), self.names[slot]?);
        for (side, other) in [(left, right), (right, left)] {
            let wanted = other.value(&self.names)?;
            let values = match (operator, &**side) {
                (Operator::Max, either) => {
                    self.solutions(either, slot, found);
                    continue;
                }
                (Operator::Equal, Expr::Binary(Operator::Remainder, dividend, divisor))
                    if **dividend == own =>
                {
                    let divisor = divisor.value(&self.names)?.saturating_abs();
                    let below =
                        value.saturating_sub(value.saturating_sub(wanted).checked_rem_euclid(divisor)?);
                    [below, below.saturating_add(divisor), below]
                }
                (Operator::Equal, Expr::Binary(Operator::Remainder, dividend, divisor))
                    if **divisor == own =>
                {
                    let (dividend, below) = (dividend.value(&self.names)?, 1 << value.max(1).ilog2());
                    let common = |own| Operator::Gcd.apply(dividend, own).unwrap_or(1);
                    [common(value).max(common(below)), common(2 * below), dividend]
                }
                (_, side) if *side == own => [wanted, wanted.saturating_add(1), wanted.saturating_sub(1)],
                _ => continue,
            };
            found.extend(values.into_iter().filter_map(|value| i64::try_from(value).ok()));
        }
        Some(())
    }

    fn broken(&self, slot: usize) -> Option<usize> {
        let is_broken =
            |&index: &usize| !self.shape.conditions[index].admits(&self.names, &self.earlier, index);
        self.plan.slots[slot].conditions.iter().copied().find(is_broken)
    }

    fn remember(&mut self, slot: usize, value: i64) -> i64 {
        for &index in &self.plan.slots[slot].conditions {
            self.shape.conditions[index].remember(&self.names, &mut self.earlier[index]);
        }
        if let Some(draw) = self.supply.drawn().and_then(|drawn| drawn.last_mut()) {
            draw.value = value;
        }
        value
    }
}
