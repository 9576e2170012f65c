// expect: WA
// Mistake: asks for the whole top row, though its sum gives the third cell.

use std::io;

/// `println!` flushes at the end of a line, so the judge gets the question at once.
fn ask(row: usize, column: usize) -> i32 {
    println!("? {row} {column}");
    let mut reply = String::new();
    io::stdin().read_line(&mut reply).unwrap();
    reply.trim().parse().unwrap()
}

fn main() {
    let (a, b, c) = (ask(1, 1), ask(1, 2), ask(1, 3));
    let d = 5 + c - a;
    println!("! {a} {b} {c} {d} 5 {} {} {} {}", 10 - d, 10 - c, 10 - b, 10 - a);
}
