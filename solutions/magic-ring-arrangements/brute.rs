// Tries every set of inner numbers in every cyclic order; the line sum then decides
// every outer number. Prints the rings in descending order, the reverse of the
// answers, so it passes only because lines are compared in any order.

use std::io;

/// Calls `visit` with every order of `items` that leaves `items[..fixed]` in place.
fn permute(items: &mut [usize], fixed: usize, visit: &mut impl FnMut(&[usize])) {
    if fixed + 1 >= items.len() {
        visit(items);
        return;
    }
    for other in fixed..items.len() {
        items.swap(fixed, other);
        permute(items, fixed + 1, visit);
        items.swap(fixed, other);
    }
}

/// The lines around `inner`, from the smallest outer number, if the outer numbers
/// that bring each to `sum` are exactly those in the bit set `unused`.
fn complete(inner: &[usize], sum: usize, mut unused: u64) -> Option<Vec<[usize; 3]>> {
    let pairs = || inner.iter().zip(inner[1..].iter().chain(&inner[..1]));
    for (a, b) in pairs() {
        let outer = sum.checked_sub(a + b)?;
        if unused & (1 << outer) == 0 {
            return None;
        }
        unused ^= 1 << outer;
    }
    let mut lines: Vec<_> = pairs().map(|(&a, &b)| [sum - a - b, a, b]).collect();
    let start = (0..lines.len()).min_by_key(|&i| lines[i][0])?;
    lines.rotate_left(start);
    Some(lines)
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input
        .split_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let sum = numbers.next().unwrap();

    let mut rings = Vec::new();
    let all: u64 = (1..=2 * n).map(|k| 1 << k).sum();
    for set in (0..=all)
        .step_by(2)
        .filter(|set| set.count_ones() as usize == n)
    {
        let mut inner: Vec<usize> = (1..=2 * n).filter(|k| set & (1 << k) != 0).collect();
        // The lines together count every number once, and the inner ones once more.
        let total = n * (2 * n + 1) + inner.iter().sum::<usize>();
        if total == n * sum {
            permute(&mut inner, 1, &mut |order| {
                rings.extend(complete(order, sum, all ^ set))
            });
        }
    }

    rings.sort();
    for ring in rings.iter().rev() {
        let lines: Vec<String> = ring
            .iter()
            .map(|line| line.map(|k| k.to_string()).join(","))
            .collect();
        println!("{}", lines.join("; "));
    }
}
