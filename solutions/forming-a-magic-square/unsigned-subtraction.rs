// expect: WA
// Mistake: takes an unsigned difference for a distance. When a cell has to grow,
// `from - to` wraps around in an optimised build, and panics in a debug build.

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
    grid.iter().zip(square).map(|(&from, &to)| from - to).sum()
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
