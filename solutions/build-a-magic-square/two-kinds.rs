// expect: WA
// Mistake: uses the method for multiples of 4 on every even size, which first fails at 6.

use std::io::{self, BufWriter, Write};

/// The Siamese method: start at the top middle, step up and right, and drop one row when blocked.
fn odd(n: usize, row: usize, column: usize) -> usize {
    n * ((row + column + 1 + n / 2) % n) + (row + 2 * column + 1) % n + 1
}

/// Counts up in reading order, but down on the diagonals of each 4×4 block.
fn multiple_of_four(n: usize, row: usize, column: usize) -> usize {
    let before = row * n + column;
    if row % 4 == column % 4 || row % 4 + column % 4 == 3 {
        n * n - before
    } else {
        before + 1
    }
}

fn cell(n: usize, row: usize, column: usize) -> usize {
    if n % 2 == 1 {
        odd(n, row, column)
    } else {
        multiple_of_four(n, row, column)
    }
}

fn main() {
    let n: usize = io::read_to_string(io::stdin()).unwrap().trim().parse().unwrap();
    let mut out = BufWriter::new(io::stdout().lock());
    for row in 0..n {
        for column in 0..n {
            let end = if column + 1 == n { '\n' } else { ' ' };
            write!(out, "{}{end}", cell(n, row, column)).unwrap();
        }
    }
}
