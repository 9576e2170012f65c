//! Checkers, validators and named files.

use crate::actor::stage;
use crate::sandbox::{SUM, Sandbox};

/// Does what the output says, so that a case can make it misbehave.
const CHECKER: &str = r#"fn main() {
    let files: Vec<String> = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap()).collect();
    match files[1].trim() {
        "panic" => panic!("oops"),
        "spin" => loop { std::hint::black_box(0); },
        "show" => { eprintln!("{files:?}"); std::process::exit(1) }
        code => { eprintln!("\x1b[31msaid {code}"); std::process::exit(code.parse().unwrap()) }
    }
}
"#;

const VALIDATOR: &str = "fn main() { testkit::validator(|input| { input.int(1..=9); input.space(); input.int(1..=9); input.newline(); }) }";

#[test]
fn a_checkers_exit_decides_and_its_own_failure_is_a_judge_error() {
    let sandbox = stage("helper_time_limit = 0.3");
    sandbox.write("problems/p/checker.rs", CHECKER);
    for (index, order) in ["0", "1", "2", "3", "panic", "spin"].into_iter().enumerate() {
        sandbox.write(&format!("problems/p/tests/{index}.in"), format!("say\n{order}\n"));
    }
    sandbox.write("problems/p/tests/6.in", "exit 7\n0\n");
    assert_eq!(
        sandbox.judge(&["test", "--json", "--no-diagnosis"]).exits(2).verdicts(),
        ["AC", "WA", "WA", "JE", "JE", "JE", "RE"]
    );
    sandbox.judge(&["test", "p", "--case", "0"]).exits(0);
    sandbox.judge(&["test", "p", "--case", "1", "--no-diagnosis"]).exits(1).says(r"\x1b[31msaid 1");

    sandbox
        .judge(&["test", "p", "--case", "4"])
        .exits(2)
        .says("problems/p/checker.rs failed: panicked at problems/p/checker.rs:4");
}

#[test]
fn a_checker_gets_clean_files() {
    let sandbox = stage("");
    sandbox.write("problems/p/checker.rs", CHECKER).case("1", "\u{FEFF}say\r\nshow", "a\r\nb");
    sandbox.judge(&["test", "--no-diagnosis"]).exits(1).says(r#"["say\nshow\n", "show\n", "a\nb\n"]"#);
}

#[test]
fn a_checker_that_does_not_compile_is_never_blamed_on_the_solution() {
    let sandbox = stage("");
    sandbox.write("problems/p/checker.rs", "fn main() { nope }").case("1", "say\n1", "1");
    sandbox
        .judge(&["test"])
        .exits(2)
        .says("JE")
        .says("checker.rs does not compile")
        .says("problems/p/checker.rs:1:13");
}

#[test]
fn the_validator_checks_the_whole_suite_and_what_is_added() {
    let sandbox = Sandbox::solving(SUM);
    sandbox
        .write("problems/p/validator.rs", VALIDATOR)
        .case("good", "1 2\r\n", "3")
        .case("bad", "1 20", "21");
    sandbox.judge(&["test", "p"]).exits(0);
    sandbox
        .judge(&["test"])
        .exits(2)
        .says("validator.rs refuses the input")
        .says("line 1")
        .says("--case bad --validate");
    sandbox.judge(&["test", "p", "--case", "bad", "--validate"]).exits(2);

    sandbox
        .judge_with_stdin(&["add", "p", "--from", "solution", "--name", "x"], "0 1")
        .exits(2)
        .says("refuses")
        .says("is kept in");
    assert!(!sandbox.path("problems/p/tests/x.in").exists());
    sandbox
        .write("in.txt", "4 5")
        .judge(&["add", "p", "--input", "in.txt", "--from", "solution", "--name", "x"])
        .exits(0);
    assert_eq!(sandbox.read("problems/p/tests/x.out"), "9\n");
}

#[test]
fn named_files_replace_stdin_and_stdout() {
    let copy = r#"fn main() {
        let text = std::fs::read_to_string("in.txt").unwrap();
        print!("{text}");
        if text != "stdout only\n" { std::fs::write("out.txt", text).unwrap() }
    }"#;
    let sandbox = Sandbox::solving(copy);
    sandbox.write("problems/p/problem.toml", "input_file = 'in.txt'\noutput_file = 'out.txt'");
    sandbox.case("1", "a\r\n", "a").case("2", "stdout only", "stdout only").case("3", "b", "c");
    let ran =
        sandbox.judge(&["test", "--json", "--jobs", "1", "--no-diagnosis"]).says("did not write out.txt");
    assert_eq!(ran.verdicts(), ["AC", "WA", "WA"]);

    sandbox.write("in.txt", "mine\n").write("out.txt", "precious");
    assert_eq!(sandbox.judge(&["run", "p"]).exits(0).stdout, "mine\nmine\n");
    assert_eq!(sandbox.read("out.txt"), "precious");
    sandbox
        .write("problems/p/problem.toml", "output_file = '../x'")
        .judge(&["test"])
        .exits(2)
        .says("not a plain file name");
}

#[test]
fn the_helper_templates_work_together_and_never_replace_a_file() {
    let sandbox = Sandbox::bare();
    sandbox.judge(&["init"]).exits(0);
    sandbox.judge(&["new", "p", "--with", "generator,validator"]).exits(0);
    sandbox.judge(&["new", "p", "--with", "brute,checker"]).exits(0).says("solutions/p/brute.rs");
    sandbox.judge(&["stress", "p", "--count", "10"]).exits(0).says("no failure in 10 inputs");
    sandbox.write("problems/p/generator.rs", "mine").judge(&["new", "p", "--with", "generator"]).exits(2);
    assert_eq!(sandbox.read("problems/p/generator.rs"), "mine");
}
