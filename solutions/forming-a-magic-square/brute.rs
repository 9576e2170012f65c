// Tests all 9! arrangements of 1..=9 against the definition of a magic square,
// and prices those that pass.

use std::io;

const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

/// Tries every order of `cells[fixed..]`, and adds the magic ones to `found`.
fn collect_magic(cells: &mut [i32; 9], fixed: usize, found: &mut Vec<[i32; 9]>) {
    if fixed == cells.len() {
        let sum = |&[a, b, c]: &[usize; 3]| cells[a] + cells[b] + cells[c];
        if LINES.iter().all(|line| sum(line) == sum(&LINES[0])) {
            found.push(*cells);
        }
        return;
    }
    for other in fixed..cells.len() {
        cells.swap(fixed, other);
        collect_magic(cells, fixed + 1, found);
        cells.swap(fixed, other);
    }
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let grid: Vec<i32> = input
        .split_whitespace()
        .map(|token| token.parse().unwrap())
        .collect();

    let mut squares = Vec::new();
    collect_magic(&mut [1, 2, 3, 4, 5, 6, 7, 8, 9], 0, &mut squares);

    let mut best = i32::MAX;
    for square in squares {
        best = best.min((0..9).map(|i| (grid[i] - square[i]).abs()).sum());
    }
    println!("{best}");
}
