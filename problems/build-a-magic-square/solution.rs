// Three constructions cover every n, and each gives any one cell in constant time:
// the Siamese method for odd n, a reversed count for multiples of 4, and Conway's
// LUX method for the rest.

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

/// Widens each cell of the odd square of half the size into a 2×2 block, filled in one of three orders.
fn lux(n: usize, row: usize, column: usize) -> usize {
    const L: [[usize; 2]; 2] = [[4, 1], [2, 3]];
    const U: [[usize; 2]; 2] = [[1, 4], [2, 3]];
    const X: [[usize; 2]; 2] = [[1, 4], [3, 2]];
    let (r, c, middle) = (row / 2, column / 2, n / 4);
    // L down to the middle row, one row of U, then X. The central L trades with the U below it.
    let order = if r > middle + 1 {
        X
    } else if r == middle + usize::from(c != middle) {
        U
    } else {
        L
    };
    4 * (odd(n / 2, r, c) - 1) + order[row % 2][column % 2]
}

fn cell(n: usize, row: usize, column: usize) -> usize {
    match n % 4 {
        0 => multiple_of_four(n, row, column),
        2 => lux(n, row, column),
        _ => odd(n, row, column),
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
