// expect: WA
// Mistake: checks the values, the rows and the columns, but not the diagonals.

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
        let row_sum = |i| at(i, 0) + at(i, 1) + at(i, 2);
        let column_sum = |i| at(0, i) + at(1, i) + at(2, i);
        values == [1, 2, 3, 4, 5, 6, 7, 8, 9]
            && (0..3).all(|i| row_sum(i) == 15 && column_sum(i) == 15)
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
