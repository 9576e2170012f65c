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
    sandbox.write("problems/e.py", "").write("solutions/q.rs", SUM).write("problems/round/b.rs", SUM);
    sandbox.write("problems/round/common.rs", "pub fn shared() {}");
    let report: serde_json::Value = serde_json::from_str(&sandbox.judge(&["test", "--json"]).stdout).unwrap();
    assert!(report["notes"][0].as_str().unwrap().starts_with("not judged: problems/e.py"));
    sandbox.judge(&["test"]).exits(0).says("not judged: problems/e.py, solutions/q.rs, problems/round/b.rs;");
    sandbox.judge(&["test", "p"]).exits(0).never_says("note");
}

#[test]
fn notes_and_scratch_files_are_left_in_peace() {
    let sandbox = passing();
    for file in "input.txt old.py notes.txt tools.zip tests/README.txt tests/gen.py tests/Makefile".split(' ')
    {
        sandbox.write(&format!("problems/p/{file}"), "1");
    }
    sandbox.write("problems/p/brute.py", "# expect: TLE").judge(&["test"]).exits(0).never_says("note");
}

#[test]
fn what_is_meant_for_a_problem_and_cannot_count_is_named() {
    let sandbox = Sandbox::bare();
    let write = |file: &str, text: &str| sandbox.write(&format!("problems/round/{file}"), text);
    for (file, text) in [("a/solution.rs", SUM), ("a/tests/1.in", "1"), ("a/tests/1.out", "1")] {
        write(file, text);
    }
    for (file, text, status, words) in [
        ("judge.toml", "", 0, "not used: problems/round/judge.toml"),
        ("checker.py", "", 0, "not used: problems/round/checker.py"),
        ("a/wrong.py", "# expect: WA", 0, "problems/round/a/wrong.py; those lie in solutions/round/a"),
        ("a/checkers/near.py", "", 0, "not used: problems/round/a/checkers"),
        ("../../solutions/round/a/tests/2.in", "", 0, "not used: solutions/round/a/tests; cases lie"),
        ("a/checker.py", "def check(output, answer, **more):\n  return False", 2, "nothing calls that"),
    ] {
        write(file, text).judge(&["test", "round/a"]).exits(status).says(words);
    }
}

#[test]
fn a_package_names_its_stray_cases_and_a_package_within_it() {
    let sandbox = Sandbox::bare();
    add_package(sandbox.write("k/tests/x.input", ""), "k");
    sandbox.judge(&["test", "k"]).exits(0).says("tests/x.input; a case is");
    add_package(&sandbox, "k/inner");
    sandbox.judge(&["test", "k"]).exits(2).says("inner: it lies within another problem");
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
            std::path::absolute(env!("CARGO_BIN_EXE_judge")).unwrap()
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

const WITHHELD: &str = "may have come with the package";

fn add_package(sandbox: &Sandbox, folder: &str) {
    let write = |file: &str, text: &str| _ = sandbox.write(&format!("{folder}/{file}"), text);
    write("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 10}");
    write("data/secret/1.in", "1 2");
    write("data/secret/1.ans", "3");
    write("submissions/accepted/a.rs", SUM);
}

#[test]
fn what_packages_are_denied_is_told_once_and_where_it_matters() {
    let sandbox = Sandbox::bare();
    ["problems/a", "problems/b", "../outside"].iter().for_each(|folder| add_package(&sandbox, folder));
    sandbox.write("solutions/lib/Cargo.toml", "[package]\nname = 'kit'\nversion = '0.1.0'\nedition = '2021'");
    sandbox.write("solutions/lib/src/lib.rs", "pub fn go() {}");
    sandbox.judge(&["test"]).exits(0).never_says(WITHHELD);

    sandbox.write("judge.toml", "profiles.mine.flags = []");
    for line in ["test", "run a --case secret/1", "bundle a"] {
        let ran = sandbox.judge(&Vec::from_iter(line.split(' '))).exits(0);
        assert_eq!(ran.text().matches(WITHHELD).count(), 1, "{line}: {}", ran.text());
    }
    sandbox.judge(&["import", "../outside"]).exits(0).never_says(WITHHELD);

    sandbox.write("problems/a/submissions/accepted/a.rs", "fn main() { kit::go() }");
    for command in ["run", "bundle"] {
        sandbox.judge(&[command, "a"]).says("the package: solutions/lib;");
    }
    sandbox.judge(&["init"]).exits(0);
    sandbox.judge(&["init"]).exits(0).says("a workspace already; it is now noted as yours");
}

#[test]
fn a_pin_in_or_above_a_package_is_named_and_init_adds_nothing_there() {
    for pin in ["k/rust-toolchain.toml", "rust-toolchain.toml"] {
        let sandbox = Sandbox::bare();
        add_package(sandbox.write(pin, "[toolchain]\ncomponents = []"), "k");
        let inside = |arguments: &[&str]| Ran::of(sandbox.command(arguments).current_dir(sandbox.path("k")));
        inside(&["test"]).exits(0).says("rust-toolchain.toml; if you wrote");
        inside(&["init", "data/new"]).exits(2).says("it lies in the package");
        inside(&["init"]).exits(0).says("nothing was added");
        assert!(["k/problems", "k/judge.toml", "k/data/new"].iter().all(|made| !sandbox.path(made).exists()));
        inside(&["test"]).exits(0).never_says(WITHHELD);
        inside(&["init", "../beside"]).exits(0).says("is now a workspace");
    }
}

#[test]
fn a_workspace_is_made_even_if_it_cannot_be_noted_as_the_users() {
    let sandbox = Sandbox::bare();
    sandbox.write("solutions/lib/lib.rs", "").write("file", "");
    let ran = Ran::of(sandbox.command(&["init"]).env("XDG_CONFIG_HOME", sandbox.path("file")));
    ran.exits(0).says("is now a workspace").says("could not be noted as yours");
}

#[test]
fn a_package_names_the_settings_that_count_for_nothing() {
    let sandbox = Sandbox::bare();
    sandbox.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 10}");
    sandbox.write("p/submissions/accepted/sum.rs", SUM);
    sandbox.write("p/data/secret/small/1.in", "1 2").write("p/data/secret/small/1.ans", "3");
    let unread = ["data/secret/test_group.yml", "data/secret/small/2.yaml", "submissions/submissions.yml"];
    unread.iter().for_each(|file| _ = sandbox.write(&format!("p/{file}"), ""));
    let test = || sandbox.judge(&["test", "p"]);
    unread.into_iter().fold(test().exits(0), |ran, file| ran.says(file));

    sandbox.write("p/submissions/submissions.yaml", "accepted/sun.rs: {permitted: [AC]}");
    test().exits(2).says("`accepted/sun.rs` names no submission").says("accepted/sum.rs");
    sandbox.write("p/submissions/submissions.yaml", "").write("p/data/secret/large/test_group.yaml", "");
    test().exits(2).says("others are missing").says("no cases: secret/large");
    sandbox.write("p/problem.yaml", "name: P").write("p/domjudge-problem.ini", "; timelimit=1\ntimelimt = 3");
    test().exits(2).says("domjudge-problem.ini").says("write `timelimit`");
}
