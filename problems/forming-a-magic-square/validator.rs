fn main() {
    testkit::validator(|input| {
        for _ in 0..3 {
            input.ints(3, 1..=9);
            input.newline();
        }
    });
}
