// Answers up to two questions about the square in the input file, then judges the guess.

use testkit::spaced;

fn main() {
    testkit::interactor(|input, solution, _answer| {
        let square = input.ints(9, 1..=9);
        for asked in 0.. {
            match solution.word().as_str() {
                "!" => break,
                "?" if asked < 2 => {
                    let (row, column) = (solution.usize(1..=3), solution.usize(1..=3));
                    solution.send(square[3 * (row - 1) + column - 1]);
                }
                "?" => solution.reject("only two questions are allowed"),
                _ => solution.reject("expected \"?\" or \"!\""),
            }
        }
        let guess = solution.ints(9, 1..=9);
        if guess != square {
            testkit::reject(format!("the square is {}, not {}", spaced(square), spaced(guess)));
        }
        solution.newline();
    });
}
