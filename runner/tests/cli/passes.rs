//! Problems that start the solution several times for one case.

use crate::sandbox::Sandbox;

/// Answers `ORDER N` with N + 1, unless it finds what an earlier start wrote, or the order is to fail.
pub(crate) const COUNTER: &str = r#"fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let [order, number, ..] = line.split(' ').collect::<Vec<_>>()[..] else { panic!() };
    for place in ["memo", "../shared/memo"] {
        assert!(!std::path::Path::new(place).exists(), "{place} survived");
        let _ = std::fs::write(place, "");
    }
    assert!(order != "crash");
    println!("{}", number.parse::<i64>().unwrap() + i64::from(order != "idle"));
}
"#;

/// The input is the order for each pass. It is a checker or an interactor, by how it is called.
const RELAY: &str = r#"use testkit::{next_pass, pass, pass_input, Reader};

fn judge(input: &mut Reader, output: &mut Reader) {
    let orders = input.line();
    let count = output.int(..);
    if count != i64::from(pass()) {
        output.reject(format!("{count} is not {}", pass()));
    }
    if let Some(order) = orders.split(' ').nth(pass() as usize + 1) {
        next_pass(format!("{order} {count}"));
    }
}

fn main() {
    if std::env::args().nth(2).unwrap().ends_with("log") {
        testkit::interactor(|input, solution, _| {
            let mut handed = pass_input();
            solution.send(format!("{} {}", handed.word(), handed.word()));
            judge(input, solution)
        })
    }
    testkit::checker(|input, output, _| judge(input, output))
}
"#;

fn relay(role: &str, settings: &str, inputs: &[&str]) -> Sandbox {
    let sandbox = Sandbox::solving(COUNTER);
    sandbox.write("problems/p/problem.toml", settings).write(&format!("problems/p/{role}.rs"), RELAY);
    for (index, input) in inputs.iter().enumerate() {
        sandbox.write(&format!("problems/p/tests/{index}.in"), format!("{input}\n"));
    }
    sandbox
}

#[test]
fn each_pass_starts_afresh_and_a_failure_names_its_pass() {
    for role in ["checker", "interactor"] {
        let inputs =
            ["add 0", "add 0 add add", "idle 0 add", "add 0 idle", "add 0 add crash", "add 0 add add add"];
        let ran =
            relay(role, "passes = 3", &inputs).judge(&["test", "--json", "--no-diagnosis", "--jobs", "1"]);
        assert_eq!(ran.verdicts(), ["AC", "AC", "WA", "WA", "RE", "JE"], "{role}\n{}", ran.text());
        let json = ran.json();
        let message = |case: usize| json["problems"][0]["solutions"][0]["cases"][case]["message"].to_string();
        for (case, words) in [(2, "pass 1: "), (3, "pass 2: "), (4, "pass 3: "), (5, "the problem allows 3")]
        {
            assert!(message(case).contains(words), "{}", message(case));
        }
    }
}

#[test]
fn passes_need_the_setting_and_a_helper() {
    relay("checker", "", &["add 0 add"]).judge(&["test"]).exits(2).says("write `passes = 2`");
    relay("checker", "passes = 0", &["add 0"]).judge(&["test"]).exits(2).says("not a number of passes");
    relay("checker", "passes = 2", &["add 0 add"])
        .judge(&["run", "p", "--case", "0"])
        .says("first pass alone");
    let sandbox = Sandbox::solving(COUNTER);
    sandbox.write("problems/p/problem.toml", "passes = 2").case("a", "add 0", "1");
    sandbox.judge(&["test"]).exits(2).says("no checker to ask for the next");
}
