use super::*;

/// A generator and a bug as plain functions. The generator gets a function that draws from a range.
struct Model<G, B> {
    generator: G,
    bug: B,
    last: Vec<i64>,
    best: Vec<i64>,
}

type Source<'a> = &'a mut dyn FnMut(i64, i64) -> i64;

impl<G: Fn(Source<'_>) -> Vec<i64>, B: Fn(&[i64]) -> bool> Replayer for Model<G, B> {
    fn replay(&mut self, values: &[i64]) -> Result<Option<(Weight, Vec<Draw>)>> {
        let mut draws = vec![Draw { value: 1, low: 1, high: 1 }];
        self.last = (self.generator)(&mut |low, high| {
            let value = values.get(draws.len()).copied().unwrap_or(0).clamp(low, high);
            draws.push(Draw { value, low, high });
            value
        });
        let bytes = self.last.iter().map(|number| number.to_string().len() as u64).sum();
        Ok(Some((Weight { tokens: self.last.len() as u64, bytes }, draws)))
    }

    fn knows_elements(&self) -> bool {
        false
    }

    fn elements(
        &mut self,
        values: &[i64],
        count: usize,
        elements: Range<usize>,
    ) -> Result<Vec<Range<usize>>> {
        probe_elements(self, values, count, elements)
    }

    fn still_fails(&mut self) -> Result<bool> {
        let fails = (self.bug)(&self.last);
        if fails {
            self.best.clone_from(&self.last);
        }
        Ok(fails)
    }
}

/// Shrinks an input that starts with `count` and goes on with six-digit numbers.
fn shrunk(count: i64, generator: impl Fn(Source<'_>) -> Vec<i64>, bug: impl Fn(&[i64]) -> bool) -> Vec<i64> {
    let mut model = Model { generator, bug, last: Vec::new(), best: Vec::new() };
    let values: Vec<i64> =
        [1, count].into_iter().chain((1..2000).map(|i| 100_000 + i * i * 7919 % 899_981)).collect();
    let (weight, draws) = model.replay(&values).unwrap().unwrap();
    assert!(model.still_fails().unwrap(), "the first input must fail");
    simplify(&mut model, weight, draws).unwrap();
    model.best
}

fn list(draw: Source<'_>) -> Vec<i64> {
    (0..draw(1, 1000)).map(|_| draw(1, 1_000_000)).collect()
}

#[test]
fn hundreds_of_large_numbers_become_the_few_small_ones_that_matter() {
    let distinct = |list: &[i64]| list.iter().collect::<std::collections::HashSet<_>>().len();
    assert_eq!(shrunk(400, list, |list| distinct(list) >= 5), [1, 2, 3, 4, 5]);
    assert_eq!(shrunk(400, list, |list| list.iter().filter(|&&x| x >= 900_000).count() >= 5), [900_000; 5]);
    assert_eq!(shrunk(400, list, |list| list.windows(4).any(|w| w.is_sorted_by(|a, b| a > b))), [4, 3, 2, 1]);
    assert_eq!(shrunk(400, list, |list| list.iter().any(|&x| x > 5000 && x % 7 == 3)), [5001]);
    assert_eq!(shrunk(400, list, |list| list.iter().sum::<i64>() > 2_000_000), [2, 999_999, 1_000_000]);
}

#[test]
fn two_elements_from_the_middle_go_together() {
    let generator = |draw: Source<'_>| (0..draw(1, 9)).map(|_| draw(1, 9)).collect();
    for start in [[7, 2, 2, 8, 9, 6], [7, 2, 8, 9, 2, 6]] {
        let bug = |list: &[i64]| list == start || list == [7, 8, 9, 6];
        let mut model = Model { generator, bug, last: Vec::new(), best: Vec::new() };
        let (weight, draws) = model.replay(&[&[1, 6], &start[..]].concat()).unwrap().unwrap();
        simplify(&mut model, weight, draws).unwrap();
        assert_eq!(model.best, [7, 8, 9, 6]);
    }
}

#[test]
fn a_sum_that_overflows_gets_the_fewest_elements_at_once() {
    let generator = |draw: Source<'_>| (0..draw(1, 5000)).map(|_| draw(1, 1_000_000)).collect();
    let bug = |list: &[i64]| list.iter().sum::<i64>() > i32::MAX.into();
    let mut model = Model { generator, bug, last: Vec::new(), best: Vec::new() };
    let values: Vec<i64> = [1, 4295].into_iter().chain([500_000; 4295]).collect();
    let (weight, draws) = model.replay(&values).unwrap().unwrap();
    Simplifier { replayer: &mut model, weight, draws }.trade_count_for_size().unwrap();
    assert_eq!(model.best, [1_000_000; 2148]);
}

#[test]
fn elements_of_several_draws_are_dropped_whole() {
    let pairs =
        |draw: Source<'_>| (0..draw(1, 500)).flat_map(|_| [draw(1, 1_000_000), draw(1, 1_000_000)]).collect();
    assert_eq!(
        shrunk(300, pairs, |flat| flat.chunks(2).any(|pair| pair[0] > 950_000 && pair[1] > 600_000)),
        [950_001, 600_001]
    );

    let two_lists = |draw: Source<'_>| (0..2 * draw(1, 500)).map(|_| draw(1, 1_000_000)).collect();
    let bug =
        |flat: &[i64]| flat.iter().zip(&flat[flat.len() / 2..]).any(|(&a, &b)| a > 950_000 && b > 600_000);
    assert_eq!(shrunk(300, two_lists, bug), [950_001, 600_001]);
}

#[test]
fn no_useless_test_stays_between_two_that_matter() {
    // Each test is a length, that many values, and a zero.
    let test = |draw: Source<'_>| {
        let length = draw(2, 9);
        [length].into_iter().chain((0..length).map(|_| draw(1, 9))).chain([0]).collect::<Vec<_>>()
    };
    let generator = |draw: Source<'_>| (0..draw(1, 9)).flat_map(|_| test(draw)).collect();
    let bug = |flat: &[i64]| {
        let lengths: Vec<i64> = flat.split_inclusive(|&value| value == 0).map(|test| test[0]).collect();
        lengths[0] == 7 && lengths.contains(&6)
    };
    let values: Vec<i64> = [1, 3].into_iter().chain([7; 8]).chain([2; 3]).chain([6; 7]).collect();
    let mut model = Model { generator, bug, last: Vec::new(), best: Vec::new() };
    let (weight, draws) = model.replay(&values).unwrap().unwrap();
    simplify(&mut model, weight, draws).unwrap();
    assert_eq!(model.best, [7, 1, 1, 1, 1, 1, 1, 1, 0, 6, 1, 1, 1, 1, 1, 1, 0]);
}

#[test]
fn draws_at_the_ends_of_the_range_shrink_towards_zero() {
    let draw = Draw { value: i64::MIN, low: i64::MIN, high: i64::MAX };
    assert_eq!((draw.lowered(1), draw.lowered(u64::MAX)), (i64::MIN + 1, 0));
    assert_eq!(Draw { value: -9, low: -9, high: -3 }.lowered(100), -3);
}
