//! `judge harden`.

use crate::sandbox::{SUM, Sandbox};

/// Its `+` of strings has a mutant that does not compile, and its `>` one that is equivalent.
const COUNT: &str = r#"mod read;
const LIMITS: [u8; 1] = [5];
fn main() {
    let (mut small, mut best) = (0, 0);
    for value in read::values() {
        if value < LIMITS[0] { small += 1; }
        if value > best { best = value; }
    }
    println!("{}", small.to_string() + &format!(" {best}"));
}"#;
const READ: &str = "pub fn values() -> Vec<u8> {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect()
}";
const HARDEN: [&str; 6] = ["harden", "p", "--seed", "1", "--count", "60"];

fn counting() -> Sandbox {
    let sandbox = Sandbox::solving(COUNT);
    sandbox.write("problems/p/read.rs", READ).write("problems/p/input.shape", "n: 1..9\na[n]: 1..9\n");
    sandbox.case("sample", "1\n9\n", "0 9\n");
    sandbox
}

#[test]
fn cases_are_added_until_only_equivalent_mutants_are_left() {
    let sandbox = counting();
    sandbox.write("slip.rs", COUNT.replace("value <", "value <=")).write("read.rs", READ);
    let slip = ["test", "p", "--solution", "slip.rs"];
    sandbox.judge(&[&HARDEN[..], &["--dry-run"]].concat()).exits(0).says("would add");
    sandbox.judge(&slip).exits(0);
    sandbox
        .judge(&HARDEN)
        .exits(0)
        .says("added harden-1")
        .says("did not compile")
        .says("possibly equivalent")
        .says("7:18    value > best → value >= best");
    sandbox.judge(&slip).exits(1);
    sandbox.judge(&["test", "p", "--solution", "solution", "--validate"]).exits(0);
    assert_eq!(sandbox.read("problems/p/solution.rs"), COUNT);
}

#[test]
fn a_solution_that_is_wrong_itself_is_found_out() {
    let sandbox = counting();
    sandbox.write("solutions/p/brute.rs", "fn main() { println!(\"0 9\") }");
    // It reads bytes, and so crashes on the highest value.
    sandbox.write("problems/p/input.shape", "n: 1..9\na[n]: 1..256\n");
    let ran = sandbox.judge(&HARDEN).exits(1).says("the solution itself fails").says("  WA  ");
    let crash = ran.stdout.lines().find_map(|line| line.split_once("  RE  ")).unwrap().0.trim();
    assert!(sandbox.read(&format!("problems/p/tests/{crash}.in")).contains("256"));
    assert_eq!(sandbox.read("problems/p/tests/harden-1.out"), "0 9\n");
    sandbox.judge(&HARDEN).exits(1).says("must pass its cases first");
}

#[test]
fn what_no_case_can_settle_is_not_blamed_on_the_solution() {
    let sandbox = Sandbox::solving(SUM);
    let harden = ["harden", "p", "--mutants", "1", "--count", "1", "--shape", "1..9"];
    sandbox.write("problems/p/checker.rs", "fn main() { panic!(\"oops\") }");
    sandbox.judge(&harden).exits(2).says("the solution is not to blame");
    sandbox.case("one", "1\n", "1\n").judge(&harden).exits(2).says("JE");
    sandbox.write("problems/p/problem.toml", "objective = 'max'");
    sandbox.judge(&harden).exits(2).says("it has an objective");
}

#[test]
fn a_package_gets_the_answers_that_it_lacks_first() {
    let descriptor = r#"<problem short-name="sum">
      <judging><testset name="tests">
        <time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test method="manual"/></tests>
      </testset></judging>
      <assets><solutions><solution tag="main"><source path="sum.rs"/></solution></solutions></assets>
    </problem>"#;
    let sandbox = Sandbox::bare();
    sandbox
        .write("sum/problem.xml", descriptor)
        .write("sum/sum.rs", SUM)
        .write("sum/tests/01", "3000000000\n");
    sandbox.judge(&["harden", "sum", "--mutants", "1"]).exits(0).says("1 case caught 1 of 1 mutant");
}
