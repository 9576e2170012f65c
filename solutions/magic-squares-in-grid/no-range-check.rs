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

// ---- judge: generated from the code above, and not submitted. Delete it to get a fresh one. ----
#[rustfmt::skip]
fn main() { judge_harness::run() }
#[allow(dead_code)]
pub struct Solution;
#[rustfmt::skip]
#[allow(unused, clippy::all)]
mod judge_harness {
    pub fn run() {
        let case = &mut Case::new();
        let a0: Vec<Vec<i32>> = case.argument("grid");
        case.end();
        let result = super::Solution::num_magic_squares_inside(a0);
        finish(shown(&result))
    }
    trait Value { fn read(case: &mut Case) -> Self; fn show(&self, out: &mut String); }
    fn shown(value: &impl Value) -> String { let mut out = String::new(); value.show(&mut out); out }
    fn fail(message: String) -> ! { eprintln!("{message}"); std::process::exit(2) }
    fn finish(answer: String) -> ! {
        match std::env::var_os("OUTPUT_PATH").filter(|path| !path.is_empty()) {
            Some(path) => std::fs::write(path, answer + "\n").unwrap_or_else(|why| fail(format!("OUTPUT_PATH: {why}"))),
            None => println!("{answer}"),
        }
        std::process::exit(0)
    }
    struct Case { all: &'static str, rest: &'static str, reading: &'static str, names_nodes: bool }
    impl Case {
        fn new() -> Self {
            let text = std::io::read_to_string(std::io::stdin()).unwrap_or_else(|why| fail(format!("bad case: {why}")));
            let all = Box::leak(text.into_boxed_str()).trim_start_matches('\u{feff}');
            let rest = all.trim_start().strip_prefix("Input").map_or(all, |rest| rest.trim_start_matches(':'));
            Self { all, rest, reading: "the case", names_nodes: false }
        }
        fn refuse(&self, wanted: &str) -> ! {
            let before = &self.all[..self.all.len() - self.rest.len()];
            let (line, column) = (before.split('\n').count(), before.chars().rev().take_while(|&c| c != '\n').count() + 1);
            let got = self.rest.lines().next().map_or("nothing".into(), |got| format!("`{got:.20}`"));
            fail(format!("bad case: line {line}, column {column}, in {}: expected {wanted}, got {got}", self.reading))
        }
        fn skip(&mut self) { self.rest = self.rest.trim_start() }
        fn eat(&mut self, text: &str) -> bool { self.skip(); self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some() }
        fn expect(&mut self, text: &str) { if !self.eat(text) { self.refuse(&format!("`{text}`")) } }
        fn word(&mut self) -> (&'static str, &'static str) {
            self.skip();
            self.rest.split_at(self.rest.find(|c: char| !c.is_alphanumeric() && !"_+-.".contains(c)).unwrap_or(self.rest.len()))
        }
        fn parse<T: std::str::FromStr>(&mut self, wanted: &str) -> T {
            let (word, rest) = self.word();
            let value = word.parse().unwrap_or_else(|_| self.refuse(wanted));
            self.rest = rest;
            value
        }
        fn label(&mut self, name: &'static str) {
            self.reading = name;
            self.eat(",");
            if let Some(rest) = self.word().1.trim_start().strip_prefix('=') { self.rest = rest }
        }
        fn argument<T: Value>(&mut self, name: &'static str) -> T { self.label(name); T::read(self) }
        fn end(&mut self) { self.label("the case"); self.skip(); if !self.rest.is_empty() { self.refuse("no more values") } }
    }
    impl Value for i32 {
        fn read(case: &mut Case) -> Self {
            let (word, rest) = case.word();
            let Some(bits) = u32::from_str_radix(word, 2).ok().filter(|_| word.len() == 32) else { return case.parse("a value of type i32") };
            case.rest = rest;
            bits as i32
        }
        fn show(&self, out: &mut String) { *out += &self.to_string() }
    }
    fn show_all<T: Value>(items: &[T], out: &mut String) {
        out.push('[');
        for (index, item) in items.iter().enumerate() { if index > 0 { out.push(',') } item.show(out) }
        out.push(']');
    }
    impl<T: Value> Value for Vec<T> {
        fn read(case: &mut Case) -> Self {
            let mut items = Vec::new();
            case.expect("[");
            while !case.eat("]") {
                if !items.is_empty() && !case.eat(",") { case.refuse("`,` or `]`") }
                items.push(T::read(case));
            }
            items
        }
        fn show(&self, out: &mut String) { show_all(self, out) }
    }
}
// ---- judge: end of generated part b4889ac5 ----
