//! Chooses the fewest inputs that between them catch every mutant.

use std::collections::BTreeSet;

/// Up to this many steps are spent on beating the greedy choice.
const STEPS: u32 = 100_000;

/// Indices into `catches`, in order. Among equals, an earlier input is preferred.
pub(super) fn fewest(catches: &[BTreeSet<usize>]) -> Vec<usize> {
    let all: BTreeSet<usize> = catches.iter().flatten().copied().collect();
    let (mut left, mut greedy) = (all.clone(), Vec::new());
    while !left.is_empty() {
        let gain = |&input: &usize| catches[input].intersection(&left).count();
        let Some(input) = (0..catches.len()).rev().max_by_key(gain) else { break };
        left = &left - &catches[input];
        greedy.push(input);
    }
    let mut search = CoverSearch { catches, best: greedy, steps: 0 };
    search.extend(&mut Vec::new(), &all);
    search.best.sort_unstable();
    search.best
}

struct CoverSearch<'a> {
    catches: &'a [BTreeSet<usize>],
    best: Vec<usize>,
    steps: u32,
}

impl CoverSearch<'_> {
    /// Tries each input that catches the mutant that the fewest inputs catch.
    fn extend(&mut self, chosen: &mut Vec<usize>, left: &BTreeSet<usize>) {
        let catches = self.catches;
        let catchers =
            |mutant| Vec::from_iter((0..catches.len()).filter(|&input| catches[input].contains(mutant)));
        let Some(inputs) = left.iter().map(catchers).min_by_key(Vec::len) else {
            return self.best.clone_from(chosen);
        };
        for input in inputs {
            self.steps += left.len() as u32;
            if chosen.len() + 1 < self.best.len() && self.steps < STEPS {
                chosen.push(input);
                self.extend(chosen, &(left - &catches[input]));
                chosen.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_smaller_choice_catches_them_all(catches in prop::collection::vec(prop::collection::btree_set(0..9usize, 0..5), 0..7)) {
            let caught = |inputs: &[usize]| BTreeSet::from_iter(inputs.iter().flat_map(|&input| &catches[input])).len();
            let choice = |bits: u32| Vec::from_iter((0..catches.len()).filter(|input| bits >> input & 1 == 1));
            let (chosen, all) = (fewest(&catches), caught(&choice(u32::MAX)));
            let least = (0..128).map(choice).filter(|inputs| caught(inputs) == all).map(|inputs| inputs.len()).min();
            prop_assert_eq!((caught(&chosen), Some(chosen.len())), (all, least));
        }
    }
}
