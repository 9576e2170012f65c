// Judges the solution's output. It is accepted if the closure returns with all of it read.
fn main() {
    testkit::checker(|input, output, _answer| {
        let n = input.int(..);
        let got = output.int(..);
        if got != n {
            output.reject(format!("expected {n}, got {got}"));
        }
    });
}
