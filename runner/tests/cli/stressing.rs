//! `judge stress` and `judge add --generate`.

mod forking;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::programs::interrupt;
use crate::sandbox::{SUM, Sandbox};

/// A count, then hundreds of six-digit numbers from the very first size on.
const GENERATOR: &str = r#"fn main() {
    let mut rng = testkit::Rng::from_args();
    let n = rng.usize(1..=300 + rng.size() as usize);
    println!("{n}\n{}", testkit::spaced(rng.ints(n, 1..=999_999)));
}
"#;

/// Uses no testkit, and prints SIZE ones.
const PLAIN_GENERATOR: &str = r#"fn main() {
    let size: usize = std::env::args().nth(2).unwrap().parse().unwrap();
    println!("{size}\n{}", vec!["1"; size].join(" "));
}
"#;

/// The sum, but for the `bug` that may go off before it is printed.
fn buggy(bug: &str) -> String {
    format!(
        "fn main() {{
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let all: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let list = &all[1..];
    {bug}
    println!(\"{{}}\", all.iter().sum::<i64>());
}}"
    )
}

const FIVE_LARGE: &str = "if list.iter().filter(|&&x| x >= 1000).count() >= 5 { return println!(\"0\") }";

fn rig(solution: &str, generator: &str) -> Sandbox {
    let sandbox = Sandbox::solving(solution);
    sandbox.write("problems/p/generator.rs", generator).write("solutions/p/brute.rs", SUM);
    sandbox
}

/// Shrinking must come to its own end, however busy the machine is.
const STRESS: [&str; 8] = ["stress", "p", "--seed", "3", "--count", "200", "--shrink-time", "10min"];

#[test]
fn hundreds_of_numbers_shrink_to_the_five_smallest_that_fail_for_any_number_of_jobs() {
    let found = ["1", "4"].map(|jobs| {
        let sandbox = rig(&buggy(FIVE_LARGE), GENERATOR);
        let ran = sandbox
            .judge(&[&STRESS[..], &["--jobs", jobs]].concat())
            .exits(1)
            .says("expected 5005, got 0")
            .says("judge test p --case stress-1");
        assert_eq!(sandbox.read("problems/p/tests/stress-1.in"), "5\n1000 1000 1000 1000 1000\n");
        assert_eq!(sandbox.read("problems/p/tests/stress-1.out"), "5005\n");
        assert_eq!(sandbox.path("problems/p/tests").read_dir().unwrap().count(), 2);
        ran.stdout.lines().find(|line| line.starts_with("found")).unwrap().to_owned()
    });
    assert_eq!(found[0], found[1]);
}

#[test]
fn shrinking_never_leaves_what_the_validator_accepts() {
    let sandbox = rig(&buggy(FIVE_LARGE), GENERATOR);
    let validator =
        r#"fn main() { assert!(!std::io::read_to_string(std::io::stdin()).unwrap().starts_with("5\n")) }"#;
    sandbox.write("problems/p/validator.rs", validator).judge(&STRESS).exits(1);
    assert!(sandbox.read("problems/p/tests/stress-1.in").starts_with("6\n"));
}

#[test]
fn any_generator_shrinks_by_size_and_a_crash_is_explained() {
    let sandbox = rig(&buggy("assert!(list.len() < 37);"), PLAIN_GENERATOR);
    sandbox
        .judge(&["stress", "p", "--count", "3"])
        .exits(1)
        .says("SIZE 100")
        .says("RE")
        .says("solution.rs:5:5");
    assert!(sandbox.read("problems/p/tests/stress-1.in").starts_with("37\n"));
    sandbox.judge(&["stress", "p", "--count", "3"]).exits(1).says("already saved");
}

#[test]
fn time_and_memory_are_found_without_a_brute_force() {
    for (bug, verdict) in
        [("loop { std::hint::black_box(0); }", "TLE"), ("std::hint::black_box(vec![1u8; 200 << 20]);", "MLE")]
    {
        let sandbox = Sandbox::solving(&buggy(&format!("if list.len() >= 2 {{ {bug} }}")));
        sandbox
            .write("problems/p/generator.rs", PLAIN_GENERATOR)
            .write("problems/p/problem.toml", "time_limit = 0.6\nmemory_limit = 32");
        sandbox
            .judge(&STRESS)
            .exits(1)
            .says("the limits alone")
            .says(&format!("found {verdict}"))
            .says("with no answer");
        assert_eq!(sandbox.read("problems/p/tests/stress-1.in"), "2\n1 1\n");
    }
}

#[test]
fn a_right_solution_passes_and_nothing_is_saved() {
    let sandbox = rig(SUM, GENERATOR);
    sandbox
        .judge(&["stress", "p", "--count", "30"])
        .exits(0)
        .says("no failure in 30 inputs")
        .says("SIZE up to 100");
    sandbox.judge(&["stress", "p", "--time", "50ms"]).exits(0);
    assert!(!sandbox.path("problems/p/tests").exists());
}

#[test]
fn a_fault_of_another_program_is_never_blamed_on_the_solution() {
    for (path, source, words) in [
        ("problems/p/generator.rs", "fn main() { panic!(\"oops\") }", "the generator failed"),
        ("solutions/p/brute.rs", "fn main() { panic!(\"oops\") }", "the brute force gave no answer"),
        ("problems/p/validator.rs", "fn main() { panic!(\"oops\") }", "refuses the input"),
        ("problems/p/checker.rs", "fn main() { panic!(\"oops\") }", "checker.rs failed"),
        ("problems/p/generator.rs", "fn main() { oops }", "does not compile"),
    ] {
        let sandbox = rig(SUM, PLAIN_GENERATOR);
        sandbox.write(path, source).judge(&STRESS).exits(2).says(words).says("oops");
        assert!(!sandbox.path("problems/p/tests").exists());
    }
    Sandbox::solving(SUM).judge(&STRESS).exits(2).says("judge new p --with generator");
}

#[test]
fn a_brute_force_that_outgrows_its_limit_is_left_out_from_there_on() {
    let sandbox = rig(SUM, PLAIN_GENERATOR);
    sandbox.write("solutions/p/brute.rs", buggy("if list.len() > 50 { loop { std::hint::black_box(0); } }"));
    sandbox.judge(&["stress", "p", "--count", "3"]).exits(0).says("too slow from SIZE 100");
}

#[test]
fn an_interruption_while_shrinking_keeps_the_best_so_far() {
    let slow = format!("std::thread::sleep(std::time::Duration::from_millis(300)); {FIVE_LARGE}");
    let sandbox = rig(&buggy(&slow), GENERATOR);
    let mut child = sandbox.command(&STRESS).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("found")).unwrap();
    interrupt(&child);
    assert!(lines.collect::<String>().contains("stopped early"));
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(sandbox.judge(&["test", "p", "--json", "--no-diagnosis"]).verdicts(), ["WA"]);
}

#[test]
fn generated_cases_span_the_sizes_and_skip_duplicates() {
    let sandbox = rig(SUM, PLAIN_GENERATOR);
    sandbox.judge(&["add", "p", "--generate", "4"]).exits(0);
    let answers =
        [1, 2, 3, 4].map(|number| sandbox.read(&format!("problems/p/tests/generated-{number}.out")));
    assert_eq!(answers, ["2\n", "68\n", "134\n", "200\n"]);
    sandbox.judge(&["add", "p", "--generate", "2", "--from", "solution"]).exits(0).says("0 of 2 cases added");
    std::fs::remove_file(sandbox.path("solutions/p/brute.rs")).unwrap();
    sandbox.judge(&["add", "p", "--generate", "3"]).exits(2).says("--from");
}

#[test]
fn a_pass_that_proves_little_says_so() {
    let (same, small) = ("the same input every time", "ended before SIZE 100");
    let sandbox = rig(SUM, PLAIN_GENERATOR);
    sandbox.judge(&["stress", "p", "--count", "5"]).exits(0).never_says(same).never_says(small);
    sandbox.judge(&["stress", "p", "--count", "1"]).exits(0).never_says(same).says(small);
    sandbox.write("problems/p/generator.rs", SUM).judge(&["stress", "p", "--count", "5"]).exits(0).says(same);
}

#[test]
fn a_counterexample_that_cannot_be_saved_is_still_shown() {
    let sandbox = rig(&buggy("assert!(list.len() < 37);"), PLAIN_GENERATOR);
    sandbox.write("problems/p/tests", "a file in the way");
    sandbox.judge(&["stress", "p", "--count", "3"]).exits(2).says("not saved: RE").says("input     37");
}

#[test]
fn a_brute_force_that_fails_a_case_is_blamed_and_answers_nothing() {
    let sandbox = rig(SUM, PLAIN_GENERATOR);
    sandbox.case("1", "1\n2\n", "3\n").write("in", "2\n2 2\n").write("solutions/p/brute.rs", "fn main() {}");
    for line in [
        "stress p",
        "harden p",
        "shrink p --case 1",
        "scale p --save",
        "add p --generate 2",
        "add p --input in --from brute",
    ] {
        sandbox.judge(&Vec::from_iter(line.split(' '))).exits(2).says("brute.rs: it gets WA on 1");
        assert_eq!(std::fs::read_dir(sandbox.path("problems/p/tests")).unwrap().count(), 2, "{line}");
    }
}

#[test]
fn a_brute_force_is_not_believed_for_being_slow_crashing_or_unwritten() {
    let sandbox = rig(SUM, PLAIN_GENERATOR);
    std::fs::remove_file(sandbox.path("solutions/p/brute.rs")).unwrap();
    sandbox.judge(&["new", "p", "--with", "brute"]).exits(0);
    sandbox.judge(&STRESS).exits(2).says("still the template");
    let source = r#"fn main() {
        match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
            "0" => std::thread::sleep(std::time::Duration::from_millis(3200)),
            "1" => println!("1"),
            _ => panic!(),
        }
    }"#;
    sandbox.write("solutions/p/brute.rs", source).case("a", "1", "1").case("b", "2", "2");
    sandbox.judge(&STRESS).exits(2).says("it gets RE on b");
    sandbox.case("a", "0", "0").judge(&STRESS).exits(2).says("it gets WA on a");
}
