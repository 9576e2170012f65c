// Build the rings one line at a time by backtracking. A line starts from the inner
// number that ended the one before, so choosing its outer number decides its third.
// Later outer numbers must exceed the first, which finds each ring once and already
// in the order it is written.

use std::io;

/// An outer number, then the two inner numbers that follow it.
type Line = [usize; 3];

/// Every ring of size `n` whose lines add up to `sum`, smallest outer number first.
fn rings(n: usize, sum: usize) -> Vec<Vec<Line>> {
    let mut search = Search {
        n,
        sum,
        lines: Vec::new(),
        found: Vec::new(),
    };
    for first in 1..=2 * n {
        search.extend(first, 1 << first);
    }
    search.found
}

struct Search {
    n: usize,
    sum: usize,
    lines: Vec<Line>,
    found: Vec<Vec<Line>>,
}

impl Search {
    /// Tries every next line through `inner`. Bit k of `used` is set once k is placed.
    fn extend(&mut self, inner: usize, used: u32) {
        let largest = 2 * self.n;
        let is_free = |k: usize| (1..=largest).contains(&k) && used & (1 << k) == 0;
        let lowest = self.lines.first().map_or(1, |line| line[0] + 1);
        for outer in (lowest..=largest).filter(|&k| is_free(k)) {
            let Some(next) = self.sum.checked_sub(outer + inner) else {
                break;
            };
            self.lines.push([outer, inner, next]);
            if self.lines.len() == self.n {
                if next == self.lines[0][1] {
                    self.found.push(self.lines.clone());
                }
            } else if next != outer && is_free(next) {
                self.extend(next, used | (1 << outer) | (1 << next));
            }
            self.lines.pop();
        }
    }
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input
        .split_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let sum = numbers.next().unwrap();

    let mut found = rings(n, sum);
    found.sort();
    for ring in found {
        let lines: Vec<String> = ring
            .iter()
            .map(|[outer, a, b]| format!("{outer},{a},{b}"))
            .collect();
        println!("{}", lines.join("; "));
    }
}
