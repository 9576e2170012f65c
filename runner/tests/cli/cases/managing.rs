//! `judge cases`.

use serde_json::{Value, json};

use crate::sandbox::{Ran, SUM, Sandbox};

const PROB: &str = ".cph/.a.rs_0123456789abcdef0123456789abcdef.prob";

fn events(ran: &Ran, kind: &str) -> Vec<Value> {
    let all = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|event| event["event"] == kind).collect()
}

#[track_caller]
fn listed(sandbox: &Sandbox, problem: &str) -> Vec<Value> {
    let ran = sandbox.judge(&["cases", problem, "--events"]).exits(0);
    events(&ran, "cases")[0]["cases"].as_array().unwrap().clone()
}

/// Each case's name, with `-` before a removed one and `~` before a skipped one.
#[track_caller]
fn names(sandbox: &Sandbox, problem: &str) -> Vec<String> {
    let mark = |case: &Value| {
        if case["removed"] == true {
            "-"
        } else if case["skipped"] == true {
            "~"
        } else {
            ""
        }
    };
    listed(sandbox, problem)
        .iter()
        .map(|case| format!("{}{}", mark(case), case["name"].as_str().unwrap()))
        .collect()
}

#[test]
fn the_list_gives_each_case_s_origin_size_and_first_line() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.judge(&["cases", "p"]).exits(0).says("no cases yet");
    sandbox.case("sample-1", "\u{FEFF}1 2\r\n3\r\n", "6").write("solutions/p/brute.rs", format!("{SUM}\n"));
    sandbox.judge_with_stdin(&["add", "p", "--from", "brute"], "7").exits(0);
    sandbox.write("problems/p/tests/big/1.in", "\x1b[2J");
    let text = sandbox.judge(&["cases", "p"]).exits(0).never_says("\x1b").stdout;
    let rows: Vec<String> =
        text.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows[2..], ["custom-1 added brute.rs 2 B 7", "sample-1 sample 11 B 1 2"], "{text}");
    assert!(rows[1].starts_with("big/1 given none 4 B"), "{text}");

    let path = |file: &str| sandbox.path(&format!("problems/p/tests/{file}"));
    let keys = json!({
        "name": "custom-1", "origin": "added", "answered_by": "brute.rs", "unconfirmed": false, "bytes": 2,
        "first_line": "7", "skipped": false, "removed": false, "input": path("custom-1.in"),
        "answer": path("custom-1.out"), "document": null, "read_only": null,
    });
    assert_eq!(listed(&sandbox, "p")[1], keys);
}

#[test]
fn a_skipped_case_is_counted_in_every_report_and_runs_only_by_name() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1").case("bad", "2", "3").write("solutions/p/same.rs", SUM);
    sandbox.judge(&["cases", "p", "--skip", "bad"]).exits(0).says("judge cases p --unskip bad");
    sandbox
        .judge(&["test", "--junit", "r.xml", "--html", "r.html"])
        .exits(0)
        .says(", 1 skipped")
        .says("; 1 case skipped");
    assert!(sandbox.read("r.xml").contains("<skipped") && sandbox.read("r.html").contains("1 case skipped"));
    assert_eq!(
        sandbox.judge(&["test", "p", "--json"]).json()["problems"][0]["solutions"][0]["skipped"],
        json!(["bad"])
    );
    assert_eq!(events(&sandbox.judge(&["test", "--events"]), "summary")[0]["skipped_cases"], 1);
    sandbox.judge(&["list"]).says("1 (1 more skipped)");
    sandbox.judge(&["submit", "p", "--dry-run"]).exits(0).says("not tested on the skipped cases: bad");
    sandbox.judge(&["test", "p", "--case", "bad"]).exits(1).never_says("skipped");

    sandbox.judge(&["cases", "p", "--skip", "1"]).exits(0);
    sandbox.judge(&["test", "p"]).exits(2).says("only skipped cases are left");
    sandbox.judge(&["cases", "p", "--unskip", "1"]).exits(0);
    // Another case that takes its name is not skipped unseen.
    sandbox.case("bad", "5", "6").judge(&["test", "p"]).exits(1);
    sandbox.judge(&["cases", "p", "--unskip", "bad"]).exits(0);
    assert!(!sandbox.path("problems/p/case-records.toml").exists());
}

#[test]
fn a_removed_case_comes_back_byte_for_byte_or_under_a_free_name() {
    let sandbox = Sandbox::solving(SUM);
    sandbox
        .case("1", "1", "1")
        .write("problems/p/tests/g/x.in", "2\r\n")
        .write("problems/p/tests/g/x.ans", "2");
    sandbox.judge(&["cases", "p", "--skip", "g/x"]).exits(0);
    sandbox.judge(&["cases", "p", "--remove", "g/x"]).exits(0).says("judge cases p --restore g/x");
    assert_eq!(names(&sandbox, "p"), ["1", "-g/x"]);
    sandbox.judge(&["test"]).exits(0).never_says("skipped");
    sandbox.judge(&["cases", "p", "--restore", "g/y"]).exits(2).says("did you mean `g/x`?");
    sandbox.judge(&["cases", "p", "--restore", "g/x"]).exits(0);
    assert_eq!(
        [sandbox.read("problems/p/tests/g/x.in"), sandbox.read("problems/p/tests/g/x.ans")],
        ["2\r\n", "2"]
    );
    assert_eq!(names(&sandbox, "p"), ["1", "~g/x"]);

    for text in ["3", "4"] {
        sandbox.case("custom-1", text, text).write("problems/p/tests/custom-1.ans", text);
        sandbox.judge(&["cases", "p", "--remove", "custom-1"]).exits(0);
    }
    assert_eq!(names(&sandbox, "p")[2..], ["-custom-1", "-custom-1~2"]);
    sandbox.judge(&["cases", "p", "--restore", "custom-1~2"]).exits(0);
    sandbox.judge(&["cases", "p", "--restore", "custom-1"]).exits(0).says("restored custom-1 as custom-2");
    assert_eq!(sandbox.read("problems/p/tests/custom-2.in"), "4\n");
    assert!(!sandbox.path("problems/p/.removed-cases").exists());
}

#[test]
fn a_renamed_case_keeps_all_that_is_known_of_it_and_overwrites_nothing() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("stress-1", "1", "2").case("b", "3", "3");
    sandbox.judge(&["accept", "p", "--case", "stress-1"]).exits(0);
    for (name, words) in [("B", "exists already"), ("../x", "cannot name a case")] {
        sandbox.judge(&["cases", "p", "--rename", "stress-1", name]).exits(2).says(words);
    }
    sandbox
        .judge(&["cases", "p", "--rename", "stress-1", "edge/one"])
        .exits(0)
        .says("renamed stress-1 to edge/one");
    assert_eq!(sandbox.judge(&["test", "--json"]).exits(0).case_names(), ["b", "edge/one"]);
    assert_eq!(listed(&sandbox, "p")[1]["origin"], "stress");

    sandbox.write("problems/p/problem.toml", "[cases.b]\nignore_case = true");
    for change in [&["--rename", "b", "c"][..], &["--remove", "b"]] {
        sandbox.judge(&[&["cases", "p"], change].concat()).exits(2).says("the case is left as it was");
        assert_eq!(names(&sandbox, "p"), ["b", "edge/one"]);
    }
}

#[test]
fn an_edit_needs_no_terminal_and_one_that_is_refused_is_kept() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1").case("2", "2", "2").write("in", "5 6").write("out", "11");
    let edit = |flags: &[&str], stdin| {
        sandbox.judge_with_stdin(&[&["cases", "p", "--edit", "1"], flags].concat(), stdin)
    };
    let texts = || ["in", "out"].map(|ending| sandbox.read(&format!("problems/p/tests/1.{ending}")));
    edit(&["--input", "in", "--output", "out"], "").exits(0).says("edited 1");
    edit(&["--output", "out"], "").exits(0).says("nothing changed");
    edit(&["--input", "-"], "2").exits(2).says("case 2 has that input already");

    sandbox.write("problems/p/input.shape", "a: 1..9, b: 1..9");
    let refused = edit(&["--input", "-", "--events"], "5 60").exits(2).says("the case is as it was");
    assert_eq!(
        std::fs::read_to_string(events(&refused, "draft-kept")[0]["file"].as_str().unwrap()).unwrap(),
        "5 60"
    );
    assert_eq!(texts(), ["5 6\n", "11\n"]);
    edit(&["--input", "-", "--from", "solution"], "5 7").exits(0);
    assert_eq!(texts(), ["5 7\n", "12\n"]);
    edit(&["--no-answer"], "").exits(0);
    assert_eq!(listed(&sandbox, "p")[0]["answer"], Value::Null);
}

#[test]
fn the_editor_starts_with_the_texts_of_the_case() {
    let sandbox = Sandbox::solving(SUM);
    let editor = sandbox.case("1", "1", "1").program("editor", r#"append(&words[0], "2")"#);
    Ran::of(sandbox.command(&["cases", "p", "--edit", "1"]).env("VISUAL", editor)).exits(0);
    assert_eq!(
        [sandbox.read("problems/p/tests/1.in"), sandbox.read("problems/p/tests/1.out")],
        ["1\n2\n"; 2]
    );
}

#[test]
fn a_failure_says_when_only_the_solution_vouched_for_the_answer() {
    const DOUBT: &str = "the answer is only what solution.rs once printed";
    let sandbox = Sandbox::solving(SUM);
    sandbox.judge_with_stdin(&["add", "p", "--from", "solution"], "1 2").exits(0);
    sandbox.write("problems/p/tests/open.in", "4").judge(&["accept", "p", "--case", "open"]).exits(0);
    sandbox.judge(&["cases", "p"]).says("only solution.rs");
    let run = |case| sandbox.judge(&["test", "p", "--no-diagnosis", "--case", case]).exits(1);
    sandbox.write("problems/p/solution.rs", "fn main() {}");
    run("custom-1").says(DOUBT).says("judge cases p --edit custom-1");
    run("open").says(DOUBT);
    sandbox.write("problems/p/tests/open.out", "40");
    run("open").never_says(DOUBT);
}

#[test]
fn a_case_of_cph_s_is_changed_in_its_document() {
    let sandbox = Sandbox::bare();
    let test = |id: u32| json!({"id": id, "input": format!("{id}\n"), "output": format!("{id}\n")});
    sandbox
        .write("a.rs", SUM)
        .write(PROB, json!({"group": "kept", "tests": [test(7), test(8), test(9)]}).to_string());
    let copy = listed(&sandbox, "a")[0]["input"].as_str().map(std::fs::read_to_string);
    assert_eq!(copy.unwrap().unwrap(), "7\n");
    sandbox.judge(&["cases", "a", "--skip", "3"]).exits(0);
    sandbox.judge(&["cases", "a", "--remove", "2"]).exits(0);
    assert_eq!(names(&sandbox, "a"), ["1", "~2", "-2"]);
    sandbox.judge(&["cases", "a", "--restore", "2"]).exits(0);
    assert_eq!(names(&sandbox, "a"), ["1", "2", "~3"]);
    sandbox.judge_with_stdin(&["cases", "a", "--edit", "1", "--input", "-"], "3 4").exits(0);
    sandbox.judge(&["cases", "a", "--rename", "1", "x"]).exits(2).says("cph only numbers its cases");
    let document: Value = serde_json::from_str(&sandbox.read(PROB)).unwrap();
    assert_eq!(
        (&document["group"], &document["tests"][0]),
        (&json!("kept"), &json!({"id": 7, "input": "3 4\n", "output": "7\n"}))
    );
}

#[test]
fn other_tools_files_keep_their_names_or_are_left_alone() {
    let sandbox = Sandbox::bare();
    sandbox.write("a.rs", SUM).write("a_1.in", "1").write("a_1.ans", "1");
    sandbox.judge(&["cases", "a", "--rename", "1", "x"]).exits(2).says("only numbers its cases");
    for change in [&["--rename", "1", "5"][..], &["--remove", "5"], &["--restore", "5"]] {
        sandbox.judge(&[&["cases", "a"], change].concat()).exits(0);
    }
    assert_eq!(sandbox.read("a_5.ans"), "1");

    let document = b"\x91\x82\xa5input\xa12\xa6output\xa13";
    sandbox.write("b.rs", SUM).write("b.testcases", document);
    for change in [&["--remove", "1"][..], &["--edit", "1", "--no-answer"], &["--rename", "1", "2"]] {
        sandbox
            .judge(&[&["cases", "b"], change].concat())
            .exits(2)
            .says("another tool's file")
            .says("--skip 1");
    }
    assert!(listed(&sandbox, "b")[0]["read_only"].is_string());
    sandbox.judge(&["cases", "b", "--skip", "1"]).exits(0);
    assert_eq!(
        (names(&sandbox, "b"), std::fs::read(sandbox.path("b.testcases")).unwrap()),
        (vec!["~1".into()], document.to_vec())
    );
}

#[test]
fn an_accepted_output_counts_only_beside_the_answer_that_it_was_accepted_for() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "4").write("in", "1 2").write("out", "100");
    sandbox.judge(&["accept", "p", "--case", "1"]).exits(0);
    sandbox.judge(&["cases", "p", "--remove", "1"]).exits(0);
    sandbox.judge(&["cases", "p", "--restore", "1"]).exits(0);
    sandbox.judge(&["test", "p"]).exits(0);
    sandbox.judge(&["cases", "p", "--remove", "1"]).exits(0);
    sandbox.judge(&["add", "p", "--name", "1", "--input", "in", "--output", "out"]).exits(0);
    sandbox.judge(&["test", "p", "--no-diagnosis"]).exits(1).says("expected 100, got 3");
}

#[test]
fn an_output_is_accepted_under_the_time_limit_that_a_test_has() {
    let sandbox = crate::packages::package("limits: {time_resolution: 0.3}");
    sandbox.write("p/submissions/accepted/actor.rs", SUM).write("mine.rs", crate::actor::ACTOR);
    crate::packages::case(&sandbox, "sample/1", "1 2\n", "3\n");
    crate::packages::case(&sandbox, "secret/1", "spin\n", "0\n");
    sandbox.judge(&["accept", "p", "--solution", "mine.rs", "--case", "secret/1"]).exits(2).says("300 ms");
}

#[test]
fn an_accepted_output_follows_a_case_of_cph_s_as_those_are_renumbered() {
    let sandbox = Sandbox::bare();
    let tests = [("7\n", "7\n"), ("8\n", "0\n"), ("9\n", "0\n")];
    let tests = tests.map(|(input, output)| json!({"input": input, "output": output}));
    sandbox.write("a.rs", SUM).write(PROB, json!({"tests": tests}).to_string());
    sandbox.judge(&["accept", "a", "--case", "2"]).exits(0);
    let after = |change| {
        sandbox.judge(&["cases", "a", change, "1"]).exits(0);
        sandbox.judge(&["test", "a", "--json", "--no-diagnosis"]).verdicts()
    };
    assert_eq!(after("--remove"), ["AC", "WA"]);
    assert_eq!(after("--restore"), ["AC", "AC", "WA"]);
}
