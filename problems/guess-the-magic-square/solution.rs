// Every line sums to 15, so two cells of the top row give the third. The centre
// is 5, so opposite cells sum to 10, which gives the bottom row and then the rest.

use std::io;

/// `println!` flushes at the end of a line, so the judge gets the question at once.
fn ask(row: usize, column: usize) -> i32 {
    println!("? {row} {column}");
    let mut reply = String::new();
    io::stdin().read_line(&mut reply).unwrap();
    reply.trim().parse().unwrap()
}

fn main() {
    let (a, b) = (ask(1, 1), ask(1, 2));
    let c = 15 - a - b;
    let d = 5 + c - a;
    println!("! {a} {b} {c} {d} 5 {} {} {} {}", 10 - d, 10 - c, 10 - b, 10 - a);
}
