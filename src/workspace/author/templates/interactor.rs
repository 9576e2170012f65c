// Talks to the solution, which is accepted if the closure returns.
// The solution must read line by line and flush what it prints: its input ends only after this does.
fn main() {
    testkit::interactor(|input, solution, _answer| {
        let n = input.int(..);
        solution.send(n);
        let got = solution.int(..);
        if got != n {
            solution.reject(format!("expected {n}, got {got}"));
        }
    });
}
