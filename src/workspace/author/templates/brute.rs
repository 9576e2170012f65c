// The slow, plainly right solution that `judge stress` compares solution.rs with.
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || tokens.next().expect("the input ended early");

    let n: i64 = next().parse().unwrap();
    println!("{n}");
}
