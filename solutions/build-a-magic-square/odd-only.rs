// expect: WA
// Mistake: uses the method for odd sizes on every size.

use std::io::{self, BufWriter, Write};

/// The Siamese method: start at the top middle, step up and right, and drop one row when blocked.
fn odd(n: usize, row: usize, column: usize) -> usize {
    n * ((row + column + 1 + n / 2) % n) + (row + 2 * column + 1) % n + 1
}

fn main() {
    let n: usize = io::read_to_string(io::stdin()).unwrap().trim().parse().unwrap();
    let mut out = BufWriter::new(io::stdout().lock());
    for row in 0..n {
        for column in 0..n {
            let end = if column + 1 == n { '\n' } else { ' ' };
            write!(out, "{}{end}", odd(n, row, column)).unwrap();
        }
    }
}
