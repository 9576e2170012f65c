//! Whether `judge` stays as quick when there is more around the solution.

use crate::arena::{Arena, SUM, run};
use crate::race::Race;

/// Edit to verdict for `source`, beside the same for a solution that stands alone.
pub(crate) fn beside_standalone(arena: &Arena, title: &str, source: &str) {
    let edit_and_test = |slug: &str, source: &str| {
        arena.edit(&format!("problems/{slug}/solution.rs"), source);
        run(&mut arena.judge(&["test", slug]));
    };
    arena.sum_problem("problems/alone", 10);
    arena.sum_problem("problems/p", 10);
    Race::new(title)
        .with("standalone", || edit_and_test("alone", SUM))
        .with("with it", || edit_and_test("p", source))
        .run(15);
}

pub(crate) fn large_library(arena: &Arena) {
    let function = |index| {
        format!(
            "pub fn sum_{index}(values: &[i64]) -> i64 {{\n    let mut sorted = values.to_vec();\n    sorted.sort_unstable();\n    \
             let mut total = {index};\n    for value in sorted {{\n        total += value;\n    }}\n    total - {index}\n}}\n\n"
        )
    };
    arena.write("solutions/lib/Cargo.toml", "[package]\nname = \"algo\"\nedition = \"2021\"\n");
    arena.write(
        "solutions/lib/src/lib.rs",
        (0..50).map(|module| format!("pub mod m{module};\n")).collect::<String>(),
    );
    for module in 0..50 {
        arena.write(
            &format!("solutions/lib/src/m{module}.rs"),
            (module * 10..module * 10 + 10).map(function).collect::<String>(),
        );
    }
    let source = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", algo::m7::sum_70(&values));
}
"#;
    beside_standalone(arena, "Edit to verdict with a 5,000-line library", source);
}

/// The first round downloads the crate, unless cargo has it already.
pub(crate) fn proconio(arena: &Arena) {
    arena.write("problems/p/problem.toml", "site = \"atcoder\"");
    let source = "fn main() {\n    proconio::input! { a: i64, b: i64 }\n    println!(\"{}\", a + b);\n}\n";
    beside_standalone(arena, "Edit to verdict with proconio", source);
}

pub(crate) fn large_workspace(small: &Arena) {
    let large = &Arena::new();
    for (arena, problems) in [(small, 200), (large, 2000)] {
        (0..problems).for_each(|index| arena.sum_problem(&format!("problems/problem-{index}-of-many"), 3));
    }
    let race = |title, rounds, job: &dyn Fn(&Arena)| {
        Race::new(title).with("200 problems", || job(small)).with("2,000 problems", || job(large)).run(rounds)
    };
    race("The whole suite, all built", 3, &|arena| run(&mut arena.judge(&["test"])));
    race("One problem, nothing changed", 21, &|arena| run(&mut arena.judge(&["test", "problem-77-of-many"])));
    race("One problem, by a part of its slug", 21, &|arena| run(&mut arena.judge(&["test", "m-77-"])));
    race("One problem, edit to verdict", 15, &|arena| {
        arena.edit("problems/problem-77-of-many/solution.rs", SUM);
        run(&mut arena.judge(&["test", "problem-77-of-many"]));
    });
}
