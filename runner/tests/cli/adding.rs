//! `judge add`.

use std::fs;

use crate::sandbox::{Ran, SUM, Sandbox};

fn workspace() -> Sandbox {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("in.txt", "1 2\n").write("three.txt", "3\n").write("four.txt", "4\n");
    sandbox
}

fn case_files(sandbox: &Sandbox) -> Vec<String> {
    let entries = sandbox.path("problems/p/tests").read_dir().into_iter().flatten();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[track_caller]
fn kept_draft(ran: &Ran) -> String {
    let line = ran.stderr.lines().find_map(|line| line.strip_prefix("your input is kept in "));
    let path = line.unwrap_or_else(|| panic!("no draft in:\n{}", ran.text()));
    let draft = fs::read_to_string(path).unwrap();
    fs::remove_file(path).unwrap();
    draft
}

#[test]
fn files_and_pipes_become_clean_numbered_cases() {
    let sandbox = workspace();
    sandbox.judge(&["add", "p", "--input", "in.txt", "--output", "three.txt"]).exits(0).says("custom-1");
    sandbox.judge_with_stdin(&["add", "p", "--output", "four.txt"], "\u{FEFF}2\r\n2").exits(0);
    assert_eq!(case_files(&sandbox), ["custom-1.in", "custom-1.out", "custom-2.in", "custom-2.out"]);
    assert_eq!(sandbox.read("problems/p/tests/custom-2.in"), "2\n2\n");
    sandbox.judge(&["test"]).exits(0).says("2 cases");
}

#[test]
fn a_case_goes_into_the_folder_that_is_in_use() {
    let sandbox = workspace();
    sandbox.write("problems/p/test/1.in", "1").write("problems/p/test/1.out", "1");
    sandbox
        .judge_with_stdin(&["add", "p", "-i", "in.txt", "-o", "-", "--name", "edge/작은 것"], "3")
        .exits(0);
    assert_eq!(sandbox.read("problems/p/test/edge/작은 것.out"), "3\n");
}

#[test]
fn an_editor_writes_the_input_and_then_the_answer() {
    let sandbox = workspace();
    let body = r#"let is_input = Path::new(&words[1]).file_name().unwrap().to_str().unwrap().starts_with("input");
        match &*words[0] {
            "fail" => { append(&words[1], "7"); exit(1) }
            "idle" => {}
            word => append(&words[1], &if is_input { format!("1 {word}") } else { "6".into() }),
        }"#;
    let editor = sandbox.program("an editor", body);
    let edit = |word: &str| {
        Ran::of(
            sandbox.command(&["add", "p", "--edit"]).env("EDITOR", format!("'{}' {word}", editor.display())),
        )
    };
    edit("5").exits(0);
    assert_eq!(sandbox.read("problems/p/tests/custom-1.in"), "1 5\n");
    assert_eq!(sandbox.read("problems/p/tests/custom-1.out"), "6\n");

    assert_eq!(kept_draft(&edit("fail").exits(2)), "7\n");
    edit("idle").exits(2).says("empty");
    assert_eq!(case_files(&sandbox).len(), 2);
}

#[test]
fn an_attempt_gives_the_answer_unless_it_fails() {
    let sandbox = workspace();
    sandbox.write("solutions/p/brute.rs", SUM);
    sandbox.judge_with_stdin(&["add", "p", "--from", "brute"], "20 22").exits(0);
    assert_eq!(sandbox.read("problems/p/tests/custom-1.out"), "42\n");
    let ran = sandbox.judge_with_stdin(&["add", "p", "--from", "brute"], "x y").exits(2).says("RE");
    assert_eq!(kept_draft(&ran), "x y");
    assert_eq!(case_files(&sandbox).len(), 2);
}

#[test]
fn a_duplicate_is_noticed_and_can_bring_a_missing_answer() {
    let sandbox = workspace();
    sandbox.write("problems/p/tests/old.in", "1 2\r\n");
    let add = |answer| sandbox.judge(&["add", "p", "--input", "in.txt", "--output", answer]);
    add("three.txt").exits(0).says("added the answer to old");
    add("three.txt").exits(0).says("duplicate of old");
    add("four.txt").exits(2).says("another answer");
    assert_eq!(case_files(&sandbox), ["old.in", "old.out"]);
    assert_eq!(sandbox.read("problems/p/tests/old.out"), "3\n");
}

#[test]
fn nothing_is_overwritten_and_the_refused_input_is_kept() {
    let sandbox = workspace();
    sandbox.case("mine", "5", "5").write("problems/p/tests/lone.ans", "9");
    for name in ["mine", "MINE", "mine.in", "lone"] {
        let ran = sandbox.judge_with_stdin(&["add", "p", "-o", "three.txt", "--name", name], "1 2");
        assert_eq!(kept_draft(&ran.exits(2).says("never overwritten")), "1 2");
    }
    assert_eq!(case_files(&sandbox), ["lone.ans", "mine.in", "mine.out"]);
    assert_eq!(sandbox.read("problems/p/tests/mine.in"), "5");
}

#[test]
fn a_name_that_would_leave_the_folder_or_be_misread_is_refused() {
    let sandbox = workspace();
    let outside = sandbox.path("outside").display().to_string();
    let long = "x".repeat(300);
    let deep = "a/".repeat(40) + "1";
    for name in
        ["../x", "a/../../x", &outside, "", ".x", "a\nb", &long, "in/1", "a/Output/1", "__MACOSX/1", &deep]
    {
        sandbox.judge(&["add", "p", "-i", "in.txt", "--name", name]).exits(2).says("cannot name a case");
    }
    assert!(case_files(&sandbox).is_empty());
}

#[test]
fn a_missing_file_adds_half_of_nothing() {
    let sandbox = workspace();
    sandbox.judge(&["add", "p", "-i", "in.txt", "-o", "gone.txt"]).exits(2).says("gone.txt");
    sandbox.judge_with_stdin(&["add", "p", "-i", "-", "-o", "-"], "1").exits(2).says("both");
    assert!(case_files(&sandbox).is_empty());
}

#[test]
fn cases_added_at_once_all_arrive() {
    let sandbox = workspace();
    std::thread::scope(|scope| {
        for number in 0..6 {
            let (sandbox, input) = (&sandbox, format!("{number} {}", 3 - number));
            scope.spawn(move || sandbox.judge_with_stdin(&["add", "p", "-o", "three.txt"], input).exits(0));
        }
    });
    sandbox.judge(&["test"]).exits(0).says("6 cases");
}
