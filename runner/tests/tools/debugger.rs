//! `judge debug` under the real gdb.

use crate::sandbox::Sandbox;

#[test]
fn gdb_stops_on_the_users_line_with_the_cases_input_read() {
    let sandbox = Sandbox::solving(
        r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let last = values[1];
    println!("{}", values[last]);
}"#,
    );
    sandbox.case("it's big", "7 42\r\n", "0");
    let script = ["--", "-batch", "-ex", "print last", "-ex", "continue", "-ex", "backtrace"];
    let ran = sandbox.judge(&[&["debug", "p", "--case", "it's big", "--break", "5"], &script[..]].concat());
    ran.exits(0).says("solution.rs:5").says("$1 = 42").says("rust_panic").says("in solution::main");
    let at_the_panic =
        ["debug", "p", "--case", "it's big", "--", "-batch", "-ex", "run", "-ex", "print last"];
    sandbox.judge(&at_the_panic).exits(0).says("$1 = 42");
    sandbox.judge(&["debug", "p", "--debugger", "no-such-gdb"]).exits(2).says("no such debugger");
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_stays_confined_under_gdb() {
    let sandbox = Sandbox::solving(include_str!("../confinement/probe.txt"));
    sandbox
        .write("../diary", "")
        .write("notes", "")
        .write("words", "")
        .write("judge.toml", "readable = ['words']");
    for (file, flags, outcome) in [
        ("../diary", &[][..], "false"),
        ("../diary", &["--no-sandbox"], "true"),
        ("notes", &[], "false"),
        ("words", &[], "true"),
    ] {
        sandbox.case("1", format!("read {file}"), "");
        let ran = sandbox
            .judge(&[flags, &["debug", "p", "--case", "1", "--", "-batch", "-ex", "run"]].concat())
            .exits(0);
        assert!(ran.stdout.lines().any(|line| line == outcome), "{file} {flags:?}: {}", ran.text());
    }
}
