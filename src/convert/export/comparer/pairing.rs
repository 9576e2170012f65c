//! Lines in any order. Under a tolerance that is a matching, since closeness is not transitive.

use std::collections::{HashMap, VecDeque};

use super::{Tolerance, lines, number, runs};

/// A line with a line end in place of each number, and those numbers.
type Line = (Vec<u8>, Vec<f64>);

fn sorted_lines(text: &[u8], has_numbers: bool) -> Vec<Line> {
    let split = |line| {
        let (mut shape, mut numbers) = (Vec::new(), Vec::new());
        for run in runs(line) {
            let value = number(run).filter(|_| has_numbers);
            numbers.extend(value);
            shape.extend_from_slice(if value.is_some() { b"\n" } else { run });
        }
        (shape, numbers)
    };
    let mut all: Vec<Line> = lines(text).filter(|line| !line.is_empty()).map(split).collect();
    all.sort_by(|left, right| left.partial_cmp(right).expect("numbers are finite"));
    all
}

pub(super) fn difference(output: &[u8], answer: &[u8], tolerance: Option<Tolerance>) -> Option<String> {
    let count = |text| lines(text).filter(|line| !line.is_empty()).count();
    if count(output) != count(answer) {
        return Some(format!("expected {} lines in any order, got {}", count(answer), count(output)));
    }
    let (got, expected) =
        (sorted_lines(output, tolerance.is_some()), sorted_lines(answer, tolerance.is_some()));
    let paired = got == expected || tolerance.is_some_and(|tolerance| can_pair(&got, &expected, tolerance));
    (!paired).then(|| "a line of the answer is missing".to_owned())
}

/// Sorted order gives most pairs, and augmenting paths find the rest.
fn can_pair(got: &[Line], expected: &[Line], tolerance: Tolerance) -> bool {
    let fits = |wanted: usize, line: usize| {
        let (wanted, line) = (&expected[wanted], &got[line]);
        wanted.0 == line.0
            && line.1.iter().zip(&wanted.1).all(|(&got, &wanted)| tolerance.accepts(got, wanted))
    };
    let candidates = |wanted: usize| {
        let (shape, numbers) = &expected[wanted];
        let edge = |side: f64| (shape, numbers.first().map(|&first| first + side * tolerance.around(first)));
        got.partition_point(|line| (&line.0, line.1.first().copied()) < edge(-2.0))
            ..got.partition_point(|line| (&line.0, line.1.first().copied()) <= edge(2.0))
    };
    // For each output line, the answer line that it stands for.
    let mut partner: Vec<Option<usize>> =
        (0..got.len()).map(|line| fits(line, line).then_some(line)).collect();
    for start in (0..got.len()).filter(|&line| !fits(line, line)) {
        // Each output line that was reached, and the output line whose partner reached it.
        let mut reached: HashMap<usize, Option<usize>> = HashMap::new();
        let (mut queue, mut free) = (VecDeque::from([(start, None)]), None);
        while free.is_none() {
            let Some((wanted, via)) = queue.pop_front() else { return false };
            for line in candidates(wanted).filter(|&line| fits(wanted, line)) {
                if reached.contains_key(&line) {
                    continue;
                }
                reached.insert(line, via);
                let Some(holder) = partner[line] else {
                    free = Some(line);
                    break;
                };
                queue.push_back((holder, Some(line)));
            }
        }
        while let Some(line) = free {
            free = reached[&line];
            partner[line] = free.map_or(Some(start), |via| partner[via]);
        }
    }
    true
}
