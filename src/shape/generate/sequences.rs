//! Makes any numbers keep the rule of their list, column or string, and leaves those that keep it as they are.

use std::collections::HashMap;

use super::mend::{make_distinct, scattered};
use crate::shape::{Range, SequenceRule};

type Ends = (i64, i64);

impl SequenceRule {
    /// `values` lie in `range`, and stay there. None if no values of that number keep the rule.
    pub(super) fn mend(&self, values: &mut [i64], range: Ends, names: &[Option<i128>]) -> Option<()> {
        let ends = |own: &Range| {
            let (low, high) = own.ends(names).filter(|ends| !ends.is_empty())?.into_inner();
            Some([low, high].map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64).into())
        };
        match self {
            Self::Total(total) => make_total(values, range, ends(total)?),
            Self::Covering(all) => make_covering(values, ends(all).filter(|&all| all == range)?),
            _ if self.fault(values, names).is_none() => Some(()),
            Self::Times(times) => make_groups(values, range, ends(times)?),
            Self::Kinds(kinds) => make_kinds(values, range, ends(kinds)?),
            Self::With { amount, values: meant } => make_amount(values, range, ends(amount)?, ends(meant)?),
            Self::Changing => make_changing(values, range),
            Self::First(letters) => {
                let letters = i64::try_from(letters.value(names)?).ok().filter(|&letters| letters > 0)?;
                values.iter_mut().for_each(|letter| *letter %= letters);
                Some(())
            }
        }
    }
}

/// Puts each missing value of the range in the place of one that comes several times. None if there are too few places.
fn make_covering(values: &mut [i64], (low, high): Ends) -> Option<()> {
    let width = usize::try_from(high.abs_diff(low)).ok().filter(|&last| last < values.len())? + 1;
    let (mut is_there, mut spare) = (vec![false; width], Vec::new());
    for (index, value) in values.iter().enumerate() {
        spare.extend(std::mem::replace(&mut is_there[value.abs_diff(low) as usize], true).then_some(index));
    }
    spare.sort_unstable_by_key(|&index| scattered(index as u32));
    let missing = (low..=high).zip(is_there).filter(|(_, is_there)| !is_there);
    spare.into_iter().zip(missing).for_each(|(index, (value, _))| values[index] = value);
    Some(())
}

/// Moves values of the range, each by its share of the room, until their sum lies in `total`. None if it cannot.
fn make_total(values: &mut [i64], (low, high): Ends, total: Ends) -> Option<()> {
    let sum: i128 = values.iter().copied().map(i128::from).sum();
    let change = sum.clamp(total.0.into(), total.1.into()) - sum;
    let room_of = |value: i64| i128::from(value.abs_diff(if change < 0 { low } else { high }));
    let (mut left, mut room) = (change.abs(), values.iter().copied().map(room_of).sum::<i128>());
    (left <= room).then_some(())?;
    for value in values {
        let (own, share) = (room_of(*value), left as f64 / room.max(1) as f64);
        room -= own;
        let step = ((own as f64 * share).round() as i128).clamp((left - room).max(0), own.min(left));
        (*value, left) = ((i128::from(*value) + step * change.signum()) as i64, left - step);
    }
    Some(())
}

/// Parts the values, from the lowest up, into groups of equal ones whose sizes lie in `times`.
fn make_groups(values: &mut [i64], range: Ends, times: Ends) -> Option<()> {
    let (length, width) = (values.len(), usize::try_from(range.1.abs_diff(range.0)).unwrap_or(usize::MAX));
    let [smallest, largest] =
        [times.0.max(1), times.1].map(|size| usize::try_from(size).ok().filter(|&size| size > 0));
    let (fewest, most) = (length.div_ceil(largest?), (length / smallest?).min(width.saturating_add(1)));
    (fewest <= most).then_some(())?;
    let mut order = Vec::from_iter(0..length);
    order.sort_unstable_by_key(|&index| (values[index], scattered(index as u32)));
    let groups = order.chunk_by(|&one, &other| values[one] == values[other]).count().clamp(fewest, most);
    let members = |group: usize| &order[group * length / groups..(group + 1) * length / groups];
    let mut kinds = Vec::from_iter((0..groups).map(|group| values[members(group)[0]]));
    make_distinct(&mut kinds, range);
    for (group, kind) in kinds.into_iter().enumerate() {
        members(group).iter().for_each(|&index| values[index] = kind);
    }
    Some(())
}

/// Lets later kinds of value stand for the first few, or gives new values to some that come several times.
fn make_kinds(values: &mut [i64], (low, high): Ends, (fewest, most): Ends) -> Option<()> {
    let (mut ranks, mut kinds, mut spare) = (HashMap::new(), Vec::new(), Vec::new());
    for (index, value) in values.iter_mut().enumerate() {
        let rank = *ranks.entry(*value).or_insert(kinds.len());
        if rank == kinds.len() {
            kinds.push(*value)
        } else {
            spare.push(index)
        }
        *value = kinds[rank.checked_rem(usize::try_from(most).ok()?)?];
    }
    let lacking = usize::try_from(fewest.saturating_sub(kinds.len() as i64)).unwrap_or_default();
    spare.sort_unstable_by_key(|&index| scattered(index as u32));
    let mut unused = (low..=high).filter(|value| !ranks.contains_key(value));
    spare.get(..lacking)?.iter().try_for_each(|&index| unused.next().map(|value| values[index] = value))?;
    (most >= 0).then_some(())
}

/// Moves values into `meant`, or out of it, until the number of those within it lies in `amount`.
fn make_amount(values: &mut [i64], range: Ends, amount: Ends, meant: Ends) -> Option<()> {
    let (inside, outside): (Vec<usize>, Vec<usize>) =
        (0..values.len()).partition(|&index| (meant.0..=meant.1).contains(&values[index]));
    let found = inside.len() as i64;
    let (mut moved, places) = if found < amount.0 {
        (outside, vec![(meant.0.max(range.0), meant.1.min(range.1))])
    } else {
        let below = meant.0.checked_sub(1).map(|last| (range.0, last));
        (inside, below.into_iter().chain(meant.1.checked_add(1).map(|first| (first, range.1))).collect())
    };
    let places = Vec::from_iter(places.into_iter().filter(|(low, high)| low <= high));
    moved.sort_unstable_by_key(|&index| scattered(index as u32));
    let moved = moved.get(..usize::try_from(found.abs_diff(found.clamp(amount.0, amount.1))).ok()?)?;
    for &index in moved {
        let (low, high) = *places.get(index % places.len().max(1))?;
        // It keeps its distance from zero as far as it can, so that small values stay small.
        let step = values[index].unsigned_abs() % high.abs_diff(low).saturating_add(1);
        values[index] =
            if high < 0 { high.wrapping_sub_unsigned(step) } else { low.wrapping_add_unsigned(step) };
    }
    Some(())
}

fn make_changing(values: &mut [i64], (low, high): Ends) -> Option<()> {
    for index in 1..values.len() {
        if values[index] == values[index - 1] {
            values[index] += if values[index] < high { 1 } else { -1 };
        }
    }
    (low < high).then_some(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::shape::{Expr, Place};

    fn range(one: i64, other: i64) -> Range {
        let [low, high] = [one.min(other), one.max(other)].map(|end| Expr::Number(end.into()));
        Range { place: Place { line: 1, column: 1 }, low, high }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn values_are_mended_exactly_where_some_keep_the_rule(
            values in prop::collection::vec(-1..=2i64, 0..6),
            (kind, a, b, c, d) in (0..6, 0..6i64, 0..6i64, -2..4i64, -2..4i64),
        ) {
            let rule = match kind {
                0 => SequenceRule::Total(range(a + c, b + d)),
                1 => SequenceRule::Covering(range(-1, 2)),
                2 => SequenceRule::Times(range(a, b)),
                3 => SequenceRule::With { amount: range(a, b), values: range(c, d) },
                4 => SequenceRule::Kinds(range(a, b)),
                _ => SequenceRule::Changing,
            };
            let digits = |code: i64| Vec::from_iter((0..values.len()).map(|place| (code >> (2 * place) & 3) - 1));
            let is_possible = (0..1 << (2 * values.len())).any(|code| rule.fault(&digits(code), &[]).is_none());
            let mut mended = values.clone();
            prop_assert_eq!(rule.mend(&mut mended, (-1, 2), &[]).is_some(), is_possible);
            if is_possible {
                prop_assert_eq!(rule.fault(&mended, &[]), None);
                prop_assert!(mended.iter().all(|value| (-1..=2).contains(value)));
                prop_assert!(mended == values || rule.fault(&values, &[]).is_some());
            }
        }
    }
}
