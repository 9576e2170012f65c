//! `input.shape` as a generator and a validator.

use std::process::{Command, Stdio};

use crate::sandbox::{SUM, Sandbox};

const SHAPE: &str = "n: 1..300 # how many\na[n]: 1..1e9\n";

/// Sums in 32 bits.
const NARROW_SUM: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>() as i32);
}"#;

fn shaped(solution: &str) -> Sandbox {
    let sandbox = Sandbox::solving(solution);
    sandbox.write("problems/p/input.shape", SHAPE).write("solutions/p/brute.rs", SUM);
    sandbox
}

#[test]
fn a_shape_finds_an_overflow_and_shrinks_it_with_no_generator() {
    let sandbox = shaped(NARROW_SUM);
    let stress = ["stress", "p", "--seed", "1", "--count", "200", "--shrink-time", "10min"];
    sandbox.judge(&stress).exits(1).says("stress-1");
    assert_eq!(sandbox.read("problems/p/tests/stress-1.out"), "2147483648\n");
    sandbox.judge(&["stress", "p", "-n", "20", "--shape", "n: 1..9; a[n]: 1..9"]).exits(0).says("20 inputs");
}

#[test]
fn a_checker_that_needs_the_answer_judges_no_input_without_one() {
    let checker = r#"fn main() {
        let read = |index| std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap();
        assert!(!read(3).is_empty() || !read(1).starts_with("9"));
        if read(2) != read(3) { eprint!("wanted {}", read(3)); std::process::exit(1) }
    }"#;
    let sandbox = Sandbox::solving(NARROW_SUM);
    sandbox.write("problems/p/checker.rs", checker);
    sandbox.case("big", "3\n1000000000 1000000000 1000000000\n", "3000000003\n");
    sandbox.judge(&["shrink", "p", "--case", "big"]).exits(2).says("nothing can answer a smaller input");
    sandbox.judge(&["stress", "p", "--shape", "9"]).exits(2).says("if the checker needs an answer");
    assert_eq!(sandbox.path("problems/p/tests").read_dir().unwrap().count(), 2);
}

#[test]
fn each_way_of_comparing_values_has_its_inputs_in_their_notation() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("one", "[1,2]\n", "3\n").write("problems/p/input.shape", "a[2]: 1..9");
    for mode in ["values", "unordered-values", "unordered-nested-values", "unordered-inner-values"] {
        sandbox.write("problems/p/problem.toml", format!("compare = '{mode}'"));
        sandbox.judge(&["shape", "p"]).exits(0);
    }
}

#[test]
fn a_mistake_in_a_shape_is_shown_in_its_place_and_delays_no_verdict() {
    let sandbox = shaped(SUM);
    sandbox.case("one", "1\n2\n", "3\n").write("problems/p/input.shape", "\u{feff}n: 1..5\r\na[m]: 1..9\r\n");
    sandbox
        .judge(&["stress", "p"])
        .exits(2)
        .says("input.shape:2:3: `m` is not defined\n    a[m]: 1..9\n      ^\n");
    sandbox
        .judge(&["stress", "p", "--shape", "a[5]: 1..4 distinct"])
        .exits(2)
        .says("--shape:1:7: the range has too few");
    sandbox.judge(&["test", "p"]).exits(0);
    sandbox.judge(&["test", "p", "--validate"]).exits(2).says("input.shape:2:3");
}

#[test]
fn a_shape_refuses_cases_only_once_it_is_confirmed() {
    let sandbox = shaped(SUM);
    sandbox.case("zero", "1\r\n0", "1\n");
    let refusal = "input.shape refuses the input: line 2, column 1: a is 0, outside 1..1000000000";
    sandbox.judge(&["test", "p", "--validate"]).exits(2).says(refusal);
    sandbox.judge_with_stdin(&["add", "p"], "2\n1\n").exits(2).says("a has length 1, and must have 2");
    sandbox.write("problems/p/input.shape", format!("unconfirmed\n{SHAPE}"));
    sandbox.judge(&["test", "p", "--validate"]).exits(0);
    sandbox.judge(&["add", "p", "--generate", "1"]).exits(2).says("only a guess");
}

#[test]
fn generated_cases_have_the_size_that_is_asked_for() {
    let sandbox = shaped(SUM);
    sandbox
        .judge(&["add", "p", "--generate", "5", "--size", "max", "--name", "max"])
        .exits(0)
        .says("reversed");
    sandbox.judge(&["add", "p", "--generate", "2", "--size", "1", "--seed", "1"]).exits(0);
    for number in 1..=5 {
        assert!(sandbox.read(&format!("problems/p/tests/max-{number}.in")).starts_with("300\n"));
    }
    assert!(sandbox.read("problems/p/tests/generated-2.in").len() < 10);
    sandbox.judge(&["add", "p", "--generate", "1", "--size", "101"]).exits(2).says("1 to 100, or `max`");
    sandbox.judge(&["test", "p", "--validate"]).exits(0);
}

#[test]
fn export_makes_an_input_validator_of_a_shape() {
    let sandbox = shaped(SUM);
    sandbox.case("sample-1", "1\n2\n", "3\n").case("two", "2\n2 3\n", "7\n");
    sandbox.judge(&["export", "p", "out"]).exits(0).never_says("accepts every input");
    let (source, program) = (sandbox.path("out/input_validators/shape.rs"), sandbox.path("validator"));
    let compiled =
        Command::new("rustc").args(["--edition", "2021", "-o"]).args([&program, &source]).output().unwrap();
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    for (input, status) in [("2\n5 6\n", 42), ("2\n5\n", 43), ("1\n0\n", 43), ("1 \n5\n", 43)] {
        let stdin = std::fs::File::open(sandbox.write("input", input).path("input")).unwrap();
        let ran = Command::new(&program).stdin(stdin).stderr(Stdio::null()).status().unwrap();
        assert_eq!(ran.code(), Some(status), "{input:?}");
    }
}
