//! How long `judge harden` takes.

use crate::arena::{Arena, run};
use crate::race::Race;

/// Sixty lines.
const SOLUTION: &str = include_str!("solutions/paths.rs");
const SHAPE: &str = "n: 2..1e5, m: 1..2e5, budget: 1..1e9\ngraph n m connected, w: 1..1e9\n";

/// From one sample, with the solution built beforehand and the mutants not.
pub(crate) fn hundred_mutants(arena: &Arena) {
    arena.write("problems/p/solution.rs", SOLUTION);
    arena.write("problems/p/input.shape", SHAPE);
    arena.write("problems/p/tests/sample.in", "3 2 4\n1 2 3\n2 3 4\n");
    arena.write("problems/p/tests/sample.out", "3 1 1 7 2\n");
    // Two of them do not compile.
    let harden = ["harden", "p", "--dry-run", "--mutants", "102", "--jobs", "2", "--seed", "1"];
    Race::new("100 mutants of a 60-line solution")
        .with("one `rustc -O`", || arena.compile("problems/p/solution.rs", "bare"))
        .with("judge harden", || run(&mut arena.judge(&harden)))
        .run(3);
}
