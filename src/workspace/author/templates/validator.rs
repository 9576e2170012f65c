// Checks that an input keeps to the statement. Every space and line break must be asked for.
fn main() {
    testkit::validator(|input| {
        input.int(1..=1_000_000_000);
        input.newline();
    });
}
