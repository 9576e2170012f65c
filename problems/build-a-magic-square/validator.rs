fn main() {
    testkit::validator(|input| {
        input.int(3..=1000);
        input.newline();
    });
}
