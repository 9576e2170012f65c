// expect: WA
// Mistake: always puts n+1..=2n outside. That shortcut is sound for `5 16`, but other
// lengths need large numbers inside, and for even n no such ring exists at all.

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
    let digits = numbers.next().unwrap();

    let mut inner: Vec<usize> = (1..=n).collect();
    let outer: u64 = (n + 1..=2 * n).map(|k| 1 << k).sum();
    let sum = (5 * n + 3) / 2;

    let mut best: Option<String> = None;
    permute(&mut inner, 1, &mut |order| {
        if let Some(lines) = complete(order, sum, outer) {
            let text: String = lines.iter().flatten().map(usize::to_string).collect();
            if text.len() == digits {
                best = best.take().max(Some(text));
            }
        }
    });
    println!("{}", best.as_deref().unwrap_or("-1"));
}
