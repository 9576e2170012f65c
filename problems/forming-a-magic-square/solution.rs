// Every line of a magic square of 1..=9 sums to 15. That forces 5 into the
// centre, the even numbers into the corners and the other odd ones onto the
// edges, which leaves eight squares. Price them all and keep the cheapest.

use std::io;

/// Each square row by row: four rotations, then their mirror images.
const SQUARES: [[u32; 9]; 8] = [
    [8, 1, 6, 3, 5, 7, 4, 9, 2],
    [4, 3, 8, 9, 5, 1, 2, 7, 6],
    [2, 9, 4, 7, 5, 3, 6, 1, 8],
    [6, 7, 2, 1, 5, 9, 8, 3, 4],
    [6, 1, 8, 7, 5, 3, 2, 9, 4],
    [8, 3, 4, 1, 5, 9, 6, 7, 2],
    [4, 9, 2, 3, 5, 7, 8, 1, 6],
    [2, 7, 6, 9, 5, 1, 4, 3, 8],
];

fn cost(grid: &[u32], square: &[u32]) -> u32 {
    grid.iter()
        .zip(square)
        .map(|(&from, &to)| from.abs_diff(to))
        .sum()
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let grid: Vec<u32> = input
        .split_whitespace()
        .map(|token| token.parse().unwrap())
        .collect();
    let costs = SQUARES.iter().map(|square| cost(&grid, square));
    println!("{}", costs.min().unwrap());
}
