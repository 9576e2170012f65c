use std::io::{self, BufWriter, Write};

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || tokens.next().expect("the input ended early");
    let mut out = BufWriter::new(io::stdout().lock());

    let n: i64 = next().parse().unwrap();
    writeln!(out, "{n}").unwrap();
}
