// Finds the magic squares by testing all 9! arrangements of 1..=9, then counts
// the places where each one occurs in the grid.

impl Solution {
    pub fn num_magic_squares_inside(grid: Vec<Vec<i32>>) -> i32 {
        let mut squares = Vec::new();
        collect_magic(&mut [1, 2, 3, 4, 5, 6, 7, 8, 9], 0, &mut squares);

        let cell = |row: usize, column: usize| grid.get(row)?.get(column);
        let mut count = 0;
        for square in &squares {
            for top in 0..grid.len() {
                for left in 0..grid[0].len() {
                    if (0..9).all(|i| cell(top + i / 3, left + i % 3) == Some(&square[i])) {
                        count += 1;
                    }
                }
            }
        }
        count
    }
}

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

struct Solution;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let grid = input
        .trim()
        .trim_matches(['[', ']'])
        .split("],[")
        .map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect();
    println!("{}", Solution::num_magic_squares_inside(grid));
}
