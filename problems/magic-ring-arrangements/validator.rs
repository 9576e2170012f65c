fn main() {
    testkit::validator(|input| {
        input.int(3..=8);
        input.space();
        input.int(1..=50);
        input.newline();
    });
}
