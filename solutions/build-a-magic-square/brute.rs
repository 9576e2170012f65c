// No search reaches n = 1000, so this builds the square by other methods than solution.rs:
// it walks a staircase for odd n, mirrors the middle bands for multiples of 4, and joins four
// odd squares by Strachey's method for the rest.

use std::io;

type Square = Vec<Vec<usize>>;

/// Starts below the centre and steps down and right, or two rows down after every n numbers.
fn staircase(n: usize) -> Square {
    let mut square = vec![vec![0; n]; n];
    let (mut row, mut column) = (n / 2 + 1, n / 2);
    for value in 1..=n * n {
        square[row % n][column % n] = value;
        (row, column) = if value % n == 0 { (row + 2, column) } else { (row + 1, column + 1) };
    }
    square
}

fn mirrored_bands(n: usize) -> Square {
    let in_band = |i: usize| (n / 4..3 * n / 4).contains(&i);
    let cell = |row: usize, column: usize| {
        let (r, c) =
            if in_band(row) == in_band(column) { (row, column) } else { (n - 1 - row, n - 1 - column) };
        r * n + c + 1
    };
    (0..n).map(|row| (0..n).map(|column| cell(row, column)).collect()).collect()
}

fn strachey(n: usize) -> Square {
    let (half, k) = (n / 2, n / 4);
    let quarter = staircase(half);
    let mut square = vec![vec![0; n]; n];
    for row in 0..half {
        let left = usize::from(row == k);
        for column in 0..n {
            let (mut upper, mut lower) = if column < half { (0, 3) } else { (2, 1) };
            if (left..left + k).contains(&column) || column > n - k {
                (upper, lower) = (lower, upper);
            }
            square[row][column] = quarter[row][column % half] + upper * half * half;
            square[row + half][column] = quarter[row][column % half] + lower * half * half;
        }
    }
    square
}

fn main() {
    let n: usize = io::read_to_string(io::stdin()).unwrap().trim().parse().unwrap();
    let square = match n % 4 {
        0 => mirrored_bands(n),
        2 => strachey(n),
        _ => staircase(n),
    };
    for row in square {
        println!("{}", row.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
    }
}
