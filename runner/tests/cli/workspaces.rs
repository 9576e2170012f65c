//! `init`, `new`, `list`, `run`, help and completions.

use std::fs::File;

use crate::actor::stage;
use crate::sandbox::{Ran, SUM, Sandbox};

#[test]
fn an_empty_folder_becomes_a_passing_problem() {
    let sandbox = Sandbox::bare();
    sandbox.judge(&["new", "echo"]).exits(2).says("judge init");
    sandbox.judge(&["init"]).exits(0);
    sandbox.judge(&["list"]).exits(0).says("no problems yet");
    sandbox.judge(&["test"]).exits(2).says("judge new");
    sandbox.judge(&["new", "echo"]).exits(0);
    sandbox.judge(&["test"]).exits(2).says("no cases");
    sandbox.write("7.txt", "7").judge(&["add", "echo", "-i", "7.txt", "-o", "7.txt"]).exits(0);
    sandbox.judge(&["test"]).exits(0);
}

#[test]
fn init_keeps_what_is_there() {
    let sandbox = Sandbox::bare();
    sandbox.write("my contest/judge.toml", "# mine").judge(&["init", "my contest"]).exits(0);
    sandbox.judge(&["init", "my contest"]).exits(0).says("already");
    assert_eq!(sandbox.read("my contest/judge.toml"), "# mine");
    assert!(sandbox.path("my contest/problems").is_dir());
}

#[test]
fn new_uses_the_users_template_and_overwrites_nothing() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("templates/solution.rs", "// {{slug}}\n").judge(&["new", "마방진 a"]).exits(0);
    assert_eq!(sandbox.read("problems/마방진 a/solution.rs"), "// 마방진 a\n");
    for slug in ["p", "P", "../out", "p/b", "a//b", "..", "", "lib"] {
        sandbox.judge(&["new", slug]).exits(2);
    }
    assert_eq!(sandbox.read("problems/p/solution.rs"), SUM);
    assert_eq!(sandbox.path("problems").read_dir().unwrap().count(), 2);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn list_shows_each_problem_and_names_a_broken_one() {
    let sandbox = stage("name = 'Play'\ntime_limit = '500ms'");
    sandbox.case("1", "", "").case("2", "", "").write("solutions/p/brute.rs", SUM);
    let listed = sandbox.judge(&["list"]).exits(0).stdout;
    let row: Vec<&str> = listed.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row, ["p", "2", "1", "500", "ms", "256", "MiB", "Play"]);
    sandbox
        .write("problems/q/problem.toml", "?")
        .judge(&["list"])
        .exits(2)
        .says("Play")
        .says("q/problem.toml");
}

#[test]
fn run_passes_the_streams_through() {
    let sandbox = stage("");
    let ran = sandbox.judge_with_stdin(&["run", "p"], "debug\nhello\n").exits(0);
    let lines: Vec<&str> = ran.stderr.lines().collect();
    assert_eq!(ran.stdout, "hello\n");
    assert!(matches!(lines[..], ["debug text", usage] if usage.ends_with(" of memory")), "{lines:?}");
    sandbox.judge_with_stdin(&["run", "p"], "panic\n").exits(1).says("on purpose");
    sandbox.write("saved.txt", "\u{FEFF}recurse 1000000\r\n");
    let saved = File::open(sandbox.path("saved.txt")).unwrap();
    assert_eq!(Ran::of(sandbox.command(&["run", "p"]).stdin(saved)).exits(0).stdout, "1000000\n");
}

#[test]
fn help_and_completions_know_the_commands() {
    let sandbox = Sandbox::bare();
    for command in ["test", "run", "add", "new", "init", "list", "completions"] {
        let alias = if command == "test" { ", t" } else { "" };
        sandbox.judge(&["--help"]).exits(0).says(&format!("\n  {command}{alias} "));
        sandbox.judge(&[command, "--help"]).exits(0).says(&format!("Usage: judge {command}"));
    }
    for shell in ["bash", "zsh", "fish"] {
        sandbox.judge(&["completions", shell]).exits(0).says("fail-fast");
    }
    sandbox.judge(&["tset"]).exits(2).says("test");
}
