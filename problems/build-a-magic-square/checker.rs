// Accepts any magic square of the size asked for, so it needs no answer.
fn main() {
    testkit::checker(|input, output, _answer| {
        let n = input.usize(3..=1000);
        let mut seen = vec![false; n * n + 1];
        let mut cells = Vec::new();
        for _ in 0..n * n {
            let value = output.usize(1..=n * n);
            if std::mem::replace(&mut seen[value], true) {
                output.reject(format!("{value} appears twice"));
            }
            cells.push(value);
        }

        let magic = n * (n * n + 1) / 2;
        let check = |line: &str, first: usize, step: usize| {
            let sum: usize = (0..n).map(|i| cells[first + i * step]).sum();
            if sum != magic {
                testkit::reject(format!("{line} sums to {sum}, not {magic}"));
            }
        };
        for i in 0..n {
            check(&format!("row {}", i + 1), i * n, 1);
            check(&format!("column {}", i + 1), i, n);
        }
        check("the diagonal from the top left", 0, n + 1);
        check("the diagonal from the top right", n - 1, n - 1);
    });
}
