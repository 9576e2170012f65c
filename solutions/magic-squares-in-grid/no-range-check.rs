// expect: WA
// Mistake: checks that the nine values differ, but not that they lie in 1..=9.

impl Solution {
    pub fn num_magic_squares_inside(grid: Vec<Vec<i32>>) -> i32 {
        let (rows, columns) = (grid.len(), grid[0].len());
        let mut count = 0;
        for top in 0..rows.saturating_sub(2) {
            for left in 0..columns.saturating_sub(2) {
                if Self::is_magic(&grid, top, left) {
                    count += 1;
                }
            }
        }
        count
    }

    fn is_magic(grid: &[Vec<i32>], top: usize, left: usize) -> bool {
        let at = |row: usize, column: usize| grid[top + row][left + column];
        let mut values: [i32; 9] = std::array::from_fn(|i| at(i / 3, i % 3));
        values.sort_unstable();
        let distinct = values.windows(2).all(|pair| pair[0] != pair[1]);
        let row_sum = |i| at(i, 0) + at(i, 1) + at(i, 2);
        let column_sum = |i| at(0, i) + at(1, i) + at(2, i);
        let falling = at(0, 0) + at(1, 1) + at(2, 2);
        let rising = at(2, 0) + at(1, 1) + at(0, 2);
        distinct
            && rising == falling
            && (0..3).all(|i| row_sum(i) == falling && column_sum(i) == falling)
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
