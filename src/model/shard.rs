//! One part of a suite, for a CI matrix.
//!
//! Every machine works out the whole division by itself, so it rests only on what they share: the
//! workspace's files. Measured times, the build cache and the installed toolchains play no part.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::base::Error;

/// Part K of N, written `K/N` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    number: usize,
    total: usize,
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, total)| Some((number.trim().parse().ok()?, total.trim().parse().ok()?)));
        match numbers {
            Some((number, total)) if (1..=total).contains(&number) => Ok(Self { number, total }),
            Some((_, 0)) => Err(Error::new("a suite cannot have 0 shards", "write K/N, such as 1/4")),
            Some((number, total)) => Err(Error::new(
                format!("there is no shard {number} of {total}"),
                format!("they run from 1/{total} to {total}/{total}"),
            )),
            None => Err(Error::new("it does not name a shard", "write K/N, such as 1/4")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.total)
    }
}

impl Shard {
    /// Which jobs fall to this shard when each, the dearest first, goes to the shard with the least so far.
    pub(crate) fn owns(self, costs: &[Duration]) -> Vec<bool> {
        let mut order: Vec<usize> = (0..costs.len()).collect();
        order.sort_by_key(|&job| Reverse(costs[job]));
        let mut loads: BinaryHeap<_> =
            (1..=self.total.min(costs.len())).map(|number| Reverse((Duration::ZERO, number))).collect();
        let mut owned = vec![false; costs.len()];
        for job in order {
            let Some(mut least) = loads.peek_mut() else { break };
            let Reverse((load, number)) = &mut *least;
            *load += costs[job];
            owned[job] = *number == self.number;
        }
        owned
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn each_job_has_one_shard_and_loads_differ_by_one_job_at_most(
            costs in prop::collection::vec((1..5000u64).prop_map(Duration::from_millis), 1..40),
            total in 1..12usize,
        ) {
            let shards: Vec<Vec<bool>> = (1..=total).map(|number| Shard { number, total }.owns(&costs)).collect();
            for job in 0..costs.len() {
                prop_assert_eq!(shards.iter().filter(|owned| owned[job]).count(), 1);
            }
            let load = |owned: &Vec<bool>| -> Duration {
                costs.iter().zip(owned).filter_map(|(cost, owned)| owned.then_some(cost)).sum()
            };
            let spread = shards.iter().map(load).max().unwrap() - shards.iter().map(load).min().unwrap();
            prop_assert!(spread <= *costs.iter().max().unwrap());
        }

        #[test]
        fn only_a_shard_that_exists_is_read(number in 0..9usize, total in 0..9usize, gap in " ?", junk in "[x/.-]?") {
            let exists = junk.is_empty() && (1..=total).contains(&number);
            let read = format!("{number}{gap}/{gap}{total}{junk}").parse::<Shard>();
            prop_assert_eq!(read.ok(), exists.then_some(Shard { number, total }));
        }
    }
}
