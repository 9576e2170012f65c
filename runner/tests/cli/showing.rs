//! What a run prints, for people and for programs.

mod inside;

use serde_json::json;

use crate::actor::stage;
use crate::sandbox::{Ran, SUM, Sandbox};

#[test]
fn one_wrong_line_is_shown_with_its_context() {
    let answer: String = (1..=1000).map(|line| format!("row {line}\n")).collect();
    let sandbox = stage("");
    sandbox.case("long", format!("say\n{}", answer.replace("row 500\n", "row oops\n")), &answer);
    let ran = sandbox.judge(&["test"]).exits(1).says("line 500, token 2: expected 500, got oops");
    let ran = ran.says("499 │ row 499").says("501 │ row 501").says("1 of 1000 lines differs");
    ran.never_says("row 400").says("judge test p --case long");
}

#[test]
fn stderr_is_shown_only_when_the_case_fails() {
    let sandbox = stage("");
    sandbox.case("1", "debug\n1\n", "1").judge(&["test"]).exits(0).never_says("debug text");
    sandbox.case("1", "debug\n1\n", "2").judge(&["test"]).exits(1).says("stderr    debug text");
}

#[test]
fn escape_codes_never_reach_the_terminal() {
    let sandbox = stage("");
    sandbox.case("a\x1b[2Jb", "say\n\x1b[31mred\n", "red\n");
    sandbox.judge(&["test"]).exits(1).says(r"a\x1b[2Jb").says(r"got \x1b[31mred").never_says("\x1b");
    assert_eq!(sandbox.judge(&["test", "--json"]).never_says("\x1b").case_names(), ["a\x1b[2Jb"]);
}

#[test]
fn many_large_failures_fit_one_screen() {
    let sandbox = stage("");
    let lines = |word: &str| format!("{}\n", word.repeat(500)).repeat(40);
    for case in 0..60 {
        sandbox.case(&case.to_string(), format!("debug\n{}", lines("a ")), lines("b "));
    }
    let text = sandbox.judge(&["test"]).exits(1).says("60 of 60 cases failed").text();
    assert!(text.lines().count() <= 30 && text.lines().all(|line| line.chars().count() <= 160), "{text}");
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "2").judge(&["test"]).exits(1).never_says("\x1b").never_says("\r");
    let mut forced = sandbox.command(&["test"]);
    Ran::of(forced.env("CLICOLOR_FORCE", "1")).says("\x1b[31m");
    Ran::of(forced.env("NO_COLOR", "1")).never_says("\x1b");
}

#[test]
fn json_has_the_documented_fields() {
    let report = Sandbox::solving(SUM).case("s-1", "4 4", "7").judge(&["test", "--json"]).exits(1).json();
    let solution = &report["problems"][0]["solutions"][0];
    let case = &solution["cases"][0];
    for (object, fields) in [
        (&report, json!({"version": 1, "ok": false, "error": null})),
        (&report["problems"][0], json!({"id": "p", "error": null})),
        (
            solution,
            json!({"path": "problems/p/solution.rs", "verdict": "WA", "expected": ["AC"], "ok": false}),
        ),
        (case, json!({"name": "s-1", "verdict": "WA", "message": "line 1, token 1: expected 7, got 8"})),
    ] {
        for (name, value) in fields.as_object().unwrap() {
            assert_eq!(object.get(name), Some(value), "{name}");
        }
    }
    assert!(case["cpu_ms"].is_f64() && case["wall_ms"].is_f64() && case["memory_kib"].is_u64(), "{case}");
}

#[test]
fn json_is_a_document_even_when_nothing_could_be_judged() {
    let report = Sandbox::solving(SUM).judge(&["test", "--json", "xyzzy"]).exits(2).json();
    assert_eq!(report["ok"], false);
    assert!(report["error"].as_str().unwrap().contains("xyzzy"));
}
