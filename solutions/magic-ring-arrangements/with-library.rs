// Tries the inner numbers in every cyclic order, with the shared code in solutions/lib.
// `judge bundle magic-ring --solution with-library` prints it as one file.

use std::io::Write;

use contest::{buffered_stdout, for_each_permutation, joined, Input};

/// The lines around `inner`, from the smallest outer number, if they use each of `outer`.
fn complete(inner: &[usize], outer: &[usize], sum: usize) -> Option<Vec<[usize; 3]>> {
    let mut lines: Vec<[usize; 3]> = Vec::new();
    for (index, &a) in inner.iter().enumerate() {
        let b = inner[(index + 1) % inner.len()];
        let tip = sum.checked_sub(a + b).filter(|tip| outer.contains(tip))?;
        if lines.iter().any(|line| line[0] == tip) {
            return None;
        }
        lines.push([tip, a, b]);
    }
    let start = lines.iter().position(|line| line[0] == outer[0])?;
    lines.rotate_left(start);
    Some(lines)
}

fn main() {
    let mut input = Input::stdin();
    let (n, sum): (usize, usize) = (input.read(), input.read());
    let mut out = buffered_stdout();

    for set in (0..1_u32 << (2 * n)).filter(|set| set.count_ones() as usize == n) {
        let (mut inner, outer): (Vec<usize>, Vec<usize>) = (1..=2 * n).partition(|k| set >> (k - 1) & 1 == 1);
        // The lines together count every number once, and the inner ones once more.
        if n * (2 * n + 1) + inner.iter().sum::<usize>() != n * sum {
            continue;
        }
        // Holding one number in place leaves out the rotations.
        let mut ring = inner.clone();
        for_each_permutation(&mut inner[1..], |order| {
            ring[1..].copy_from_slice(order);
            if let Some(lines) = complete(&ring, &outer, sum) {
                writeln!(out, "{}", joined(lines.iter().map(|line| joined(line, ",")), "; ")).unwrap();
            }
        });
    }
}
