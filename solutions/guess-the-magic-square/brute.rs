// Finds the magic squares by trying every arrangement, asks for two edge cells,
// and names the one square that agrees with both replies.

use std::io;

/// `println!` flushes at the end of a line, so the judge gets the question at once.
fn ask(row: usize, column: usize) -> i32 {
    println!("? {row} {column}");
    let mut reply = String::new();
    io::stdin().read_line(&mut reply).unwrap();
    reply.trim().parse().unwrap()
}

fn arrange(cells: &mut Vec<i32>, squares: &mut Vec<Vec<i32>>) {
    if cells.len() == 9 {
        let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];
        let sums = lines.map(|(first, step)| cells[first] + cells[first + step] + cells[first + 2 * step]);
        if sums.iter().all(|&sum| sum == sums[0]) {
            squares.push(cells.clone());
        }
        return;
    }
    for value in 1..=9 {
        if !cells.contains(&value) {
            cells.push(value);
            arrange(cells, squares);
            cells.pop();
        }
    }
}

fn main() {
    let mut squares = Vec::new();
    arrange(&mut Vec::new(), &mut squares);
    let (left, bottom) = (ask(2, 1), ask(3, 2));
    squares.retain(|square| square[3] == left && square[7] == bottom);
    assert_eq!(squares.len(), 1);
    let cells: Vec<String> = squares[0].iter().map(i32::to_string).collect();
    println!("! {}", cells.join(" "));
}
