fn main() {
    testkit::validator(|input| {
        let mut cells = Vec::new();
        for _ in 0..3 {
            cells.extend(input.ints(3, 1..=9));
            input.newline();
        }
        if let Some(missing) = (1..=9).find(|value| !cells.contains(value)) {
            testkit::fail(format!("the square has no {missing}"));
        }
        // The rows, the columns and the diagonals.
        for (first, step) in [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)] {
            let line = [0, 1, 2].map(|i| cells[first + i * step]);
            if line.iter().sum::<i64>() != 15 {
                testkit::fail(format!("the line {line:?} does not sum to 15"));
            }
        }
    });
}
