//! What a program must have shown before its output becomes an answer, and what a case remembers of that.

use crate::actor::{ACTOR, stage};
use crate::sandbox::{Ran, SUM, Sandbox};

const DOUBT: &str = "the answer is only what";

fn add(sandbox: &Sandbox, from: &str, input: &str) -> Ran {
    sandbox.judge_with_stdin(&["add", "p", "--from", from], input)
}

#[test]
fn a_brute_force_may_give_up_only_on_what_is_large() {
    let brute = r#"fn main() {
        let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        assert!(n != 30);
        println!("{}", [0, 1, 2][n]);
    }"#;
    for (sample, status) in [("10", 2), ("30", 0), ("100000", 0)] {
        let sandbox = Sandbox::solving(SUM);
        sandbox.write("solutions/p/brute.rs", brute).case("b", sample, sample);
        add(&sandbox, "brute", "2").exits(2).says("its answers are not used");
        add(sandbox.case("a", "1", "1"), "brute", "2").exits(status);
        assert_eq!(sandbox.path("problems/p/tests/custom-1.out").exists(), status == 0, "{sample}");
    }
}

#[test]
fn a_program_that_finishes_no_sample_or_expects_wa_answers_nothing() {
    let sandbox = stage("");
    sandbox.case("1", "reserve 100000000\n1", "1");
    add(&sandbox, "solution", "say\n2").exits(2).says("it finishes no case, not even 1");
    sandbox.case("1", "say\n1", "1").write("solutions/p/greedy.rs", format!("// expect: WA\n{ACTOR}"));
    add(&sandbox, "greedy", "say\n2").exits(2).says("it expects WA");
}

#[test]
fn a_program_replaces_no_answer_that_something_else_vouches_for() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1").case("2", "5 5", "11");
    let edit = |case, flags: &[&str]| sandbox.judge(&[&["cases", "p", "--edit", case], flags].concat());
    edit("2", &["--from", "solution"]).exits(2).says("another answer than solution.rs prints, `10`");
    assert_eq!(sandbox.read("problems/p/tests/2.out"), "11");
    edit("2", &["--no-answer"]).exits(0);
    edit("1", &["--from", "solution"]).exits(0).says("nothing changed");
    sandbox.judge(&["cases", "p"]).never_says("only solution.rs");
    edit("2", &["--from", "solution"]).exits(0);
    assert_eq!(sandbox.read("problems/p/tests/2.out"), "10\n");
}

#[test]
fn a_solution_that_fails_a_case_gives_no_other_its_answer() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "2").write("problems/p/tests/2.in", "5 5");
    sandbox.judge(&["accept", "p", "--case", "2"]).exits(2).says("it gets WA on 1");
    assert!(!sandbox.path("problems/p/tests/2.out").exists());
}

#[test]
fn the_solutions_own_answer_stays_in_doubt_through_a_copy_a_shrink_and_an_import() {
    let sandbox = Sandbox::solving(SUM);
    add(sandbox.write("solutions/p/copy.rs", SUM), "copy", "5 5").exits(0);
    sandbox
        .write("problems/p/solution.rs", "fn main() {}")
        .write("problems/p/input.shape", "a: 1..9, b: 1..9");
    sandbox.write("solutions/p/brute.rs", "fn main() {}");
    sandbox.judge(&["shrink", "p", "--case", "custom-1"]).exits(1).says(DOUBT);
    sandbox.write("problems/q/solution.rs", "fn main() {}");
    sandbox.judge(&["import", "problems/p/tests", "--into", "q"]).exits(0);
    sandbox.judge(&["test", "q", "--no-diagnosis"]).exits(1).says(DOUBT);
}

#[test]
fn a_brute_force_that_had_no_case_to_pass_leaves_its_answer_in_doubt() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("solutions/p/brute.rs", "fn main() { println!(\"0\") }");
    add(&sandbox, "brute", "1 2").exits(0);
    sandbox.judge(&["test", "p", "--no-diagnosis"]).exits(1).says(&format!("{DOUBT} brute.rs once printed"));
}

#[test]
fn a_program_that_fails_the_only_case_cannot_put_its_own_in_that_place() {
    let sandbox = Sandbox::solving("fn main() { println!(\"0\") }");
    sandbox.case("1", "20 22", "42").write("new.txt", "4 4");
    let edit = ["cases", "p", "--edit", "1", "--input", "new.txt", "--from", "solution"];
    sandbox.judge(&edit).exits(2).says("its answers are not used");
    assert_eq!(sandbox.read("problems/p/tests/1.in"), "20 22");
}
