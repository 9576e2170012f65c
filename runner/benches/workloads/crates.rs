//! Whether a library of a hundred crates slows the step from an edit to its verdict.

use crate::arena::Arena;
use crate::scale::beside_standalone;

const CRATES: usize = 100;
const FUNCTIONS: usize = 25;

/// Writes the crates `part-0` and so on. Each of them uses `part-0`.
fn write_crates(arena: &Arena) {
    let members = "members = [\"libs/*\"]\nresolver = \"2\"\n[workspace.package]\nedition = \"2021\"\n";
    arena.write("solutions/lib/Cargo.toml", format!("[workspace]\n{members}"));
    for part in 0..CRATES {
        let (dependency, add) = match part {
            0 => ("", "pub fn add(a: i64, b: i64) -> i64 {\n    a + b\n}\n\n"),
            _ => ("part-0 = { path = \"../part-0\" }\n", "use part_0::add;\n\n"),
        };
        let function = |index| {
            format!(
                "pub fn sum_{part}_{index}(values: &[i64]) -> i64 {{\n    let mut sorted = values.to_vec();\n    \
                 sorted.sort_unstable();\n    sorted.into_iter().fold({index}, add) - {index}\n}}\n\n"
            )
        };
        write_package(
            arena,
            &format!("part-{part}"),
            dependency,
            &(0..FUNCTIONS).map(function).fold(add.to_owned(), |all, one| all + &one),
        );
    }
}

fn write_package(arena: &Arena, name: &str, dependencies: &str, source: &str) {
    let manifest =
        format!("[package]\nname = \"{name}\"\nedition.workspace = true\n[dependencies]\n{dependencies}");
    arena.write(&format!("solutions/lib/libs/{name}/Cargo.toml"), manifest);
    arena.write(&format!("solutions/lib/libs/{name}/src/lib.rs"), source);
}

fn solution(import: &str) -> String {
    format!(
        r#"use {import};
fn main() {{
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{{}}", sum_70_7(&values));
}}
"#
    )
}

pub(crate) fn hundred_crates(arena: &Arena) {
    write_crates(arena);
    let dependencies: String =
        (0..CRATES).map(|part| format!("part-{part} = {{ path = \"../part-{part}\" }}\n")).collect();
    let reexports: String = (0..CRATES).map(|part| format!("pub use part_{part}::*;\n")).collect();
    write_package(arena, "algo", &dependencies, &reexports);
    beside_standalone(arena, "Edit to verdict with one of 100 crates", &solution("part_70::sum_70_7"));
    beside_standalone(arena, "Edit to verdict with a facade of 100 crates", &solution("algo::*"));
}
