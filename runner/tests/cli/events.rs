//! `--events`: what every command tells a program.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::sandbox::{Ran, SUM, Sandbox};

/// Every line of stdout, of which the last, and only that, is `finished` with the exit status.
pub(crate) fn events(ran: &Ran) -> Vec<Value> {
    let events: Vec<Value> = ran
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{line}")))
        .collect();
    assert_eq!(named(&events, "finished").len(), 1, "{}", ran.stdout);
    let last = events.last().unwrap();
    assert_eq!((&last["event"], &last["status"]), (&json!("finished"), &json!(ran.code)), "{}", ran.stdout);
    events
}

pub(crate) fn named<'a>(events: &'a [Value], name: &str) -> Vec<&'a Value> {
    events.iter().filter(|event| event["event"] == name).collect()
}

#[test]
fn a_test_tells_each_case_then_the_solution_then_the_cause() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("small", "1 2", "3").case("large", format!("{0} {0}", i64::MAX), "18446744073709551614");
    let all = events(&sandbox.judge(&["test", "p", "--events"]).exits(1));
    let told: Vec<&Value> = all.iter().filter(|event| event["event"] != "progress").collect();
    let names: Vec<&Value> = told.iter().map(|event| &event["event"]).collect();
    assert_eq!(names, ["problem", "case", "case", "solution", "cause", "summary", "finished"]);

    let large = named(&all, "case").into_iter().find(|case| case["case"] == "large").unwrap();
    assert_eq!([&large["problem"], &large["solution"], &large["verdict"]], ["p", "solution.rs", "WA"]);
    assert_eq!((&large["got"]["first"], &large["difference"][1]["focus"]), (&json!(["-2"]), &json!("-2")));
    let cause = told[4];
    assert_eq!([&cause["case"], &cause["file"]], ["large", "problems/p/solution.rs"]);
    assert_eq!((&cause["line"], &cause["message"]), (&json!(3), &json!("attempt to add with overflow")));

    let document: Value = serde_json::from_str(&sandbox.judge(&["test", "p", "--json"]).stdout).unwrap();
    let solution = &document["problems"][0]["solutions"][0];
    for key in ["path", "verdict", "expected", "ok", "score"] {
        assert_eq!(told[3][key], solution[key], "{key}");
    }
    assert_eq!(large["message"], solution["cases"][0]["message"]);
    assert!(told[3]["text"].as_str().unwrap().starts_with("✗ p  WA"));
}

#[test]
fn every_command_ends_in_finished_and_prints_nothing_else() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2\n", "3\n").write("in", "4 5\n");
    for (line, code, name) in [
        ("init", 0, "initialised"),
        ("new q", 0, "made"),
        ("list", 0, "listed"),
        ("editor", 0, "editor-project"),
        ("add p --input in --from solution", 0, "added"),
        ("accept p --case 1", 0, "passes-already"),
        ("run p --case 1", 0, "output"),
        ("check p --time 1ms", 0, "step"),
        ("build p", 0, "output"),
        ("bundle p", 0, "output"),
        ("shape p", 0, "shape"),
        ("stress p --count 3", 0, "no-failure"),
        ("shrink p --case 1", 0, "nothing-to-shrink"),
        ("submit p --dry-run", 0, "dry-run"),
        ("completions bash", 0, "output"),
        ("runs p", 2, "error"),
        ("test nothing", 2, "error"),
        ("test --no-such-flag", 2, "error"),
    ] {
        let ran = sandbox.judge(&Vec::from_iter(["--events"].into_iter().chain(line.split(' ')))).exits(code);
        assert!(!named(&events(&ran), name).is_empty(), "{line}: {}", ran.stdout);
        assert_eq!(ran.stderr, "", "{line}");
    }
}

#[test]
fn a_held_case_can_be_run_by_an_editor_until_stdin_ends() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "\u{feff}1 2\r\n", "3\n");
    let mut command = sandbox.command(&["debug", "p", "--case", "1", "--hold", "--events"]);
    let mut judge = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(judge.stdout.take().unwrap()).lines();
    let mut told = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let held = told.find(|event| event["event"] == "debuggable").unwrap();
    let [program, stdin] = ["program", "stdin"].map(|key| Path::new(held[key].as_str().unwrap()));
    assert_eq!(Command::new(program).stdin(File::open(stdin).unwrap()).output().unwrap().stdout, b"3\n");

    assert!(judge.wait().unwrap().success());
    assert!(!stdin.exists());
}

#[test]
fn a_case_is_given_whole_only_if_a_box_can_edit_it() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("saved", "\u{feff}1\t2\r\n", "3").case("odd", "1\n".repeat(9000), "\u{1b}[0m");
    let show = |name| events(&sandbox.judge(&["cases", "p", "--show", name, "--events"]).exits(0)).remove(0);
    let (saved, odd) = (show("saved"), show("odd"));
    assert_eq!([&saved["input"]["whole"], &saved["answer"]["whole"]], ["1\t2\n", "3\n"]);
    assert!(odd["input"]["whole"].is_null() && odd["answer"]["whole"].is_null());
    assert_eq!(odd["input"]["ends"]["omitted"], 9000 - 18);
}

#[test]
fn an_error_gives_its_place() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("problems/p/problem.toml", "\ntime_limt = 1");
    let all = events(&sandbox.judge(&["run", "p", "--events"]).exits(2));
    let error = named(&all, "error")[0];
    assert_eq!((&error["file"], &error["line"]), (&json!("problems/p/problem.toml"), &json!(2)));
}

#[test]
fn a_run_tells_its_output_in_whole_characters_and_how_it_ended() {
    let (sandbox, text) = (Sandbox::solving(crate::actor::ACTOR), "あ".repeat(10_000));
    let all = events(&sandbox.judge_with_stdin(&["run", "p", "--events"], format!("say\n{text}")).exits(0));
    let output: String = named(&all, "output").iter().map(|event| event["data"].as_str().unwrap()).collect();
    assert!(output == text);
    let all = events(&sandbox.judge_with_stdin(&["run", "p", "--events"], "exit 3\n").exits(1));
    assert_eq!(named(&all, "ran")[0]["message"], "exited with status 3");
}

#[test]
fn a_run_tells_both_streams_while_it_waits_for_input() {
    let sandbox = Sandbox::solving(
        "fn main() { println!(\"out\"); eprintln!(\"err\"); std::io::stdin().lines().next(); eprint!(\"end\") }",
    );
    let mut command = sandbox.command(&["run", "p", "--events"]);
    let mut judge = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(judge.stdout.take().unwrap()).lines();
    let (mut texts, mut last) = ([String::new(), String::new()], Value::Null);
    for event in lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()) {
        if let Some(stream) = ["output", "stderr"].iter().position(|name| event["event"] == *name) {
            texts[stream] += event["data"].as_str().unwrap();
        }
        // It ends only once it has been heard.
        judge.stdin.take_if(|_| texts == ["out\n", "err\n"]);
        last = event;
    }
    assert!(judge.wait().unwrap().success() && last["event"] == "finished");
    assert_eq!(texts, ["out\n", "err\nend"]);
}

#[test]
fn the_stderr_of_a_dialogue_is_in_events_too() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "", "").write("problems/p/interactor.rs", "fn main() { println!(\"no number\") }");
    let ran = sandbox.judge(&["run", "p", "--case", "1", "--events"]).exits(1);
    let said: String =
        named(&events(&ran), "stderr").iter().map(|event| event["data"].as_str().unwrap()).collect();
    assert!(said.contains("panicked") && ran.stderr.is_empty(), "{}", ran.text());
}

#[test]
fn a_debugger_is_refused_where_it_would_mix_with_events_or_free_a_packages_program() {
    let sandbox = Sandbox::solving(SUM);
    let ran = sandbox.case("1", "1 2", "3").judge(&["debug", "p", "--case", "1", "--events"]).exits(2);
    assert!(named(&events(&ran), "error")[0]["message"].as_str().unwrap().contains("add --hold"));

    sandbox.write("k/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 10}");
    sandbox
        .write("k/data/secret/1.in", "1 2")
        .write("k/data/secret/1.ans", "3")
        .write("k/submissions/accepted/a.rs", SUM);
    let hold = ["debug", "k", "--case", "secret/1", "--hold", "--no-sandbox"];
    sandbox.judge(&hold).exits(0);
    if cfg!(target_os = "linux") {
        sandbox.judge(&hold[..5]).exits(2).says("a package's program").says("--no-sandbox");
    }
}

#[cfg(unix)]
#[test]
fn a_child_that_writes_on_does_not_hold_back_the_end_of_a_run() {
    let sandbox = Sandbox::solving(
        r#"fn main() {
            std::process::Command::new("sh").args(["-c", "while echo on; do sleep 0.1; done"]).spawn().unwrap();
            eprint!("{}", "x".repeat(300_000));
        }"#,
    );
    let all = events(&sandbox.judge(&["run", "p", "--events", "--no-sandbox"]).exits(0));
    let told: usize = named(&all, "stderr").iter().map(|event| event["data"].as_str().unwrap().len()).sum();
    assert_eq!((told, named(&all, "ran").len()), (300_000, 1));
}
