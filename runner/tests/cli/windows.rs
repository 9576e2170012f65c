//! What is particular to Windows.

use crate::actor::stage;
use crate::sandbox::{Ran, SUM, Sandbox};

const CRASHER: &str = r#"fn main() {
    match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
        "touch" => unsafe { std::hint::black_box(8 as *mut u8).write_volatile(1) },
        "abort" => std::process::abort(),
        "negative" => std::process::exit(-1),
        "allocate" => drop(std::hint::black_box(vec![0u8; 1 << 50])),
        "file" => { std::fs::write("large", vec![0; 2 << 20]).unwrap() }
        _ => print!("1\r\n2\r\n"),
    }
}"#;

#[test]
fn each_kind_of_crash_gets_its_verdict() {
    let sandbox = Sandbox::solving(CRASHER);
    sandbox.write("problems/p/problem.toml", "output_limit = 1\ntime_limit = 20");
    for order in ["abort", "allocate", "file", "negative", "touch"] {
        sandbox.case(order, order, "");
    }
    let ran = sandbox.judge(&["test", "--json", "--no-diagnosis"]);
    let ran = ran.says("an access violation").says("an abort").says("exited with status -1");
    assert_eq!(ran.verdicts(), ["RE", "MLE", "OLE", "RE", "RE"]);
}

#[test]
fn only_another_languages_line_ends_are_forgiven() {
    let sandbox = Sandbox::solving(CRASHER);
    sandbox.write("problems/p/problem.toml", "compare = 'exact'").case("1", "lines", "1\n2\n");
    sandbox.judge(&["test", "p", "--no-diagnosis"]).exits(1);
    sandbox.write("judge.toml", "[languages.batch]\nextensions = ['bat']\nrun = ['{main}']");
    sandbox.write("solutions/p/other.bat", "@echo 1\r\n@echo 2\r\n");
    sandbox.judge(&["test", "p", "--solution", "other"]).exits(0);
}

#[test]
fn a_path_may_have_spaces_and_japanese_and_is_quoted_for_powershell() {
    let sandbox = Sandbox::bare();
    sandbox.write("競技 プロ/problems/it's/solution.rs", SUM);
    sandbox
        .write("競技 プロ/problems/it's/tests/小/1.in", "1 2")
        .write("競技 プロ/problems/it's/tests/小/1.out", "4");
    let mut command = sandbox.command(&["test", "--no-diagnosis"]);
    Ran::of(command.current_dir(sandbox.path("競技 プロ"))).exits(1).says("judge test 'it''s' --case 小/1");
}

#[test]
fn a_contests_problem_has_one_name_however_it_is_typed() {
    let sandbox = Sandbox::bare();
    sandbox.write("problems/round/a/solution.rs", SUM);
    sandbox.write("problems/round/a/tests/1.in", "1 2").write("problems/round/a/tests/1.out", "3");
    for name in ["round/a", r"round\a", r".\problems\round\a\"] {
        let ran = sandbox.judge(&["test", name, "--json"]).exits(0);
        assert_eq!(ran.json()["problems"][0]["id"], "round/a", "{name}");
        assert_eq!(ran.solutions(), ["problems/round/a/solution.rs"], "{name}");
    }
}

#[test]
fn a_problem_keeps_the_letter_case_of_its_folder() {
    let sandbox = Sandbox::solving(SUM);
    assert_eq!(
        sandbox.case("1", "1 2", "3").judge(&["test", "P", "--json"]).json()["problems"][0]["id"],
        "p"
    );
}

#[test]
fn a_contests_tool_is_named_without_its_extension() {
    let sandbox = stage("objective = 'max'\ntools.vis = '../../bin/vis'");
    sandbox.program("vis", r#"print!("Score = {}\r\n", fs::read_to_string(&words[1]).unwrap().trim())"#);
    sandbox.write("problems/p/tests/1.in", "say\n4\n").judge(&["test"]).exits(0).says("score 4");
}

#[test]
fn a_name_that_windows_keeps_is_refused() {
    let sandbox = stage("");
    sandbox.judge(&["new", "aux"]).exits(2).says("for a device");
    for (name, words) in [("CON", "for a device"), ("a:b", "allows none of")] {
        sandbox.judge_with_stdin(&["add", "p", "--input", "-", "--name", name], "say").exits(2).says(words);
    }
}

#[test]
fn it_is_said_once_that_programs_are_not_confined() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3");
    let test = || Ran::of(sandbox.command(&["test"]).env("JUDGE_CACHE_DIR", sandbox.path("cache"))).exits(0);
    test().says("not confined");
    test().never_says("not confined");
}
