//! What a user wrote and `judge` does not use is named, and keeps nothing else from being judged.

use crate::sandbox::{Ran, SUM, Sandbox};

fn passing() -> Sandbox {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3");
    sandbox
}

#[test]
fn a_setting_that_names_nothing_gets_one_note() {
    let sandbox = passing();
    sandbox
        .write("problems/q/solution.rs", SUM)
        .write("problems/q/tests/1.in", "1")
        .write("problems/q/tests/1.out", "1");
    sandbox.write("judge.toml", "readable = ['problems', 'data']\ninclude = ['headers']\nlibrary = 'kit'");
    sandbox.write("problems/p/problem.toml", "question = 'large'");
    let ran =
        sandbox.judge(&["test"]).exits(0).says("`question` names the case `large`").never_says("`problems`");
    for (key, path) in [("readable", "data"), ("include", "headers"), ("library", "kit")] {
        assert_eq!(
            ran.text().matches(&format!("`{key}` in judge.toml names `{path}`")).count(),
            1,
            "{}",
            ran.text()
        );
    }
    sandbox.write("judge.toml", "").write("problems/p/problem.toml", "question = '1'");
    sandbox.judge(&["test"]).exits(0).never_says("note");
}

#[test]
fn a_source_that_lies_in_no_problems_folder_is_named() {
    let sandbox = passing();
    sandbox.write("problems/round/a/solution.rs", SUM).write("problems/round/a/tests/1.in", "1");
    sandbox.write("problems/round/a/tests/1.out", "1").write("problems/README.md", "");
    sandbox.judge(&["test"]).exits(0).never_says("note");
    sandbox.write("problems/e.py", "").write("solutions/q.rs", "").write("problems/round/b.rs", "");
    sandbox.judge(&["test"]).exits(0).says("not judged: problems/e.py, solutions/q.rs, problems/round/b.rs;");
    sandbox.judge(&["test", "p"]).exits(0).never_says("note");
}

#[test]
fn a_comment_that_may_expect_a_score_is_named() {
    let sandbox = passing();
    let test =
        |comment: &str| sandbox.write("solutions/p/greedy.rs", format!("{SUM}{comment}")).judge(&["test"]);
    test("// expected: 30").exits(0).says("solutions/p/greedy.rs; if it is to score 30, write `expect: 30`");
    test("// expected value of a die").exits(0).never_says("note");
}

#[test]
fn an_attempt_in_an_unknown_language_does_not_hide_one_of_its_name() {
    let sandbox = passing();
    sandbox.write("solutions/p/brute.go", "").write("solutions/p/brute.rs", SUM).write("in", "4 5\n");
    sandbox.judge(&["test", "p", "--solution", "brute"]).exits(0).never_says("SKIP");
    sandbox.judge(&["add", "p", "--input", "in", "--from", "brute", "--name", "2"]).exits(0);
    assert_eq!(sandbox.read("problems/p/tests/2.out"), "9\n");
}

#[test]
fn a_problem_without_cases_or_a_compiler_does_not_end_the_run() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write(
        "judge.toml",
        format!(
            "[languages.copy]\nextensions = ['txt']\nrun = [{:?}, '--version']",
            env!("CARGO_BIN_EXE_judge")
        ),
    );
    sandbox
        .write("problems/q/solution.txt", "")
        .write("problems/q/tests/1.in", "")
        .write("problems/q/tests/1.out", "other");
    Ran::of(sandbox.command(&["test"]).env("RUSTC", "no-such-rustc")).exits(2).says("q  WA");
}

#[test]
fn the_drafts_of_a_killed_import_go_with_the_next_listing() {
    let sandbox = passing();
    let left = [
        "problems/.judge-draft-1/tests/1.in",
        "problems/.judge-draft-1.lock",
        "solutions/.judge-draft-2.lock",
    ];
    for command in ["list", "test"] {
        left.iter().for_each(|file| _ = sandbox.write(file, ""));
        sandbox.judge(&[command]).exits(0);
        assert!(left.iter().all(|file| !sandbox.path(file).exists()), "{command}");
    }
}
