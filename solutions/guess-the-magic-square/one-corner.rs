// expect: WA
// Mistake: takes one corner to settle the square, but a mirror image has the same corner.

use std::io;

/// `println!` flushes at the end of a line, so the judge gets the question at once.
fn ask(row: usize, column: usize) -> i32 {
    println!("? {row} {column}");
    let mut reply = String::new();
    io::stdin().read_line(&mut reply).unwrap();
    reply.trim().parse().unwrap()
}

fn main() {
    let a = ask(1, 1);
    let c = match a {
        8 => 6,
        6 => 2,
        2 => 4,
        _ => 8,
    };
    let b = 15 - a - c;
    let d = 5 + c - a;
    println!("! {a} {b} {c} {d} 5 {} {} {} {}", 10 - d, 10 - c, 10 - b, 10 - a);
}
