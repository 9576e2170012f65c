//! Expectations, and the exit status that follows from them.

use crate::sandbox::{SUM, Sandbox};

fn with_attempt(expectation: &str) -> Sandbox {
    let sandbox = Sandbox::solving(SUM);
    let attempt = format!("// expect: {expectation}\nfn main() {{ println!(\"3\") }}\n");
    sandbox.case("1", "1 2", "3").write("solutions/p/three.rs", attempt);
    sandbox
}

#[test]
fn a_wrong_attempt_must_be_caught() {
    let sandbox = with_attempt("WA");
    sandbox.judge(&["test"]).exits(1).says("the cases are too weak").says("1 failed: p/three");
    sandbox.case("2", "2 2", "4").judge(&["test"]).exits(0).says("2 solutions as expected");
    sandbox.judge(&["test", "p", "--solution", "three"]).exits(0).says("expected 4, got 3");
    sandbox.judge(&["test", "--case", "1"]).exits(0);
}

#[test]
fn the_hint_for_weak_cases_finds_a_stronger_one_without_a_brute_force() {
    let sandbox = with_attempt("WA");
    sandbox.write("problems/p/input.shape", "a: 1..9, b: 1..9\n");
    let report = sandbox.judge(&["test"]).exits(1).stdout;
    let hinted = report.split('`').find_map(|quoted| quoted.strip_prefix("judge ")).unwrap();
    sandbox
        .judge(&hinted.split(' ').collect::<Vec<_>>())
        .exits(1)
        .says("saved as problems/p/tests/stress-1.in");
    sandbox.judge(&["test"]).exits(0);
}

#[test]
fn any_listed_verdict_will_do_and_no_other() {
    let sandbox = with_attempt("AC, TLE");
    sandbox.judge(&["test"]).exits(0);
    sandbox.case("2", "2 2", "4").judge(&["test"]).exits(1).says("should get AC or TLE");
}

#[test]
fn an_unknown_expectation_is_an_error() {
    with_attempt("WRONG").judge(&["test"]).exits(2).says("solutions/p/three.rs:1").says("✓ p");
}

#[test]
fn the_main_solution_has_to_pass_whatever_its_comment_says() {
    Sandbox::solving(&format!("// expect: WA\n{SUM}")).case("1", "1", "2").judge(&["test"]).exits(1);
}

#[test]
fn a_broken_problem_outranks_a_wrong_answer() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "2").judge(&["test"]).exits(1);
    sandbox.write("problems/q/solution.rs", SUM).judge(&["test"]).exits(2).says("1 failed: p (WA)");
}

#[test]
fn fail_fast_stops_at_the_first_failure_with_any_number_of_jobs() {
    let sandbox = with_attempt("WA");
    sandbox.case("2", "1", "2").case("3", "x", "1").case("4", "1", "1");
    for jobs in ["1", "8"] {
        let ran = sandbox.judge(&["test", "--json", "--fail-fast", "--jobs", jobs]).exits(1);
        assert_eq!(ran.verdicts(), ["AC", "WA"]);
        assert_eq!(ran.solutions(), ["problems/p/solution.rs"]);
        let ran = sandbox.judge(&["test", "p", "--json", "--jobs", jobs]).exits(1);
        assert_eq!(ran.verdicts(), ["AC", "WA", "RE", "AC"]);
        assert_eq!(ran.json()["problems"][0]["solutions"][0]["verdict"], "WA");
    }
    sandbox.judge(&["test", "--jobs", "0"]).exits(2).says("--jobs");
}
