//! Looking inside a run: whole texts, debug builds, near misses and other answers.

use std::fs;
use std::process::Command;

use crate::actor::stage;
use crate::sandbox::{Ran, Sandbox};

fn numbered(word: &str, lines: std::ops::RangeInclusive<u32>) -> String {
    lines.map(|line| format!("{word}{line}\n")).collect()
}

/// What is in the file that the report names for a text of this `kind`.
#[track_caller]
fn kept(ran: &Ran, kind: &str) -> String {
    let line = ran.stdout.lines().find(|line| line.ends_with(kind));
    let line = line.unwrap_or_else(|| panic!("no {kind} in:\n{}", ran.stdout));
    fs::read_to_string(line.split_once(" in ").unwrap().1.trim_matches('\'')).unwrap()
}

/// Copies its input to stdout, and to stderr when it is built for debugging.
const ECHO: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    if cfg!(LOCAL) { eprint!("{input}") }
    if cfg!(ONLINE_JUDGE) == cfg!(LOCAL) || cfg!(debug_assertions) != cfg!(LOCAL) { panic!() }
    print!("{input}");
}
"#;

#[test]
fn a_small_grid_is_shown_whole_and_a_passing_case_on_request() {
    let (grid, sandbox) = (numbered("#.#.#.#.#.#", 1..=11), stage(""));
    let indented = grid.trim_end().replace('\n', "\n              ");
    sandbox
        .case("1", format!("panic\n{grid}"), &grid)
        .judge(&["test", "--no-diagnosis"])
        .says(&format!("output    {indented}"));
    sandbox.case("1", format!("debug\n{grid}"), &grid).judge(&["test"]).exits(0).never_says("#.#");
    for flags in [&["test", "-v"][..], &["test", "--case", "1"]] {
        let ran = sandbox.judge(flags).exits(0).says(&format!("input     debug\n              {indented}"));
        ran.says(&format!("output    {indented}")).says("stderr    debug text");
    }
}

#[test]
fn the_debug_build_is_chosen_by_a_flag_or_a_setting() {
    let sandbox = Sandbox::solving(ECHO);
    sandbox.case("1", "seven\n", "seven\n").judge(&["test", "-v"]).exits(0).never_says("stderr");
    sandbox.judge(&["test", "-v", "--debug"]).exits(0).says("stderr    seven").says("debug build");
    let ran = sandbox.judge(&["run", "p", "--case", "1", "--debug"]).exits(0).says("of CPU time, ");
    assert!(ran.stdout == "seven\n" && ran.stderr.starts_with("seven\n"), "{ran:?}");

    sandbox.write("judge.toml", "debug = true").judge(&["test", "-v"]).exits(0).says("stderr    seven");
    assert!(sandbox.judge_with_stdin(&["run", "p"], "a").stderr.starts_with('a'));
    sandbox.case("1", "seven\n", "six\n");
    sandbox.judge(&["test", "--no-debug", "--no-diagnosis"]).never_says("stderr").says("--case 1 --no-debug");
    sandbox.write("problems/p/problem.toml", "url = 'https://cses.fi/problemset/task/1068'");
    sandbox
        .judge(&["submit", "p", "--dry-run"])
        .says("got seven")
        .never_says("stderr    seven")
        .never_says("debug build");
}

#[test]
fn what_is_cut_names_a_file_and_old_files_make_room() {
    let (long, sandbox) = (numbered("line ", 1..=500), Sandbox::solving(ECHO));
    let judge = || {
        let mut command = sandbox.command(&["test", "--debug", "--no-diagnosis"]);
        Ran::of(
            command.env("JUDGE_CACHE_DIR", sandbox.temp().join("cache")).env("JUDGE_CACHE_LIMIT", "16MiB"),
        )
    };
    let texts = sandbox.temp().join("cache/texts");
    sandbox.case("1", &long, &long);
    judge().exits(0);
    assert!(!texts.exists());

    sandbox.case("1", &long, "other\n");
    for _ in 0..5 {
        let ran =
            judge().exits(1).says("in problems/p/tests/1.in").says("stderr    line 1\n").says("line 500\n");
        assert_eq!([kept(&ran, ".stderr"), kept(&ran, ".output")], [long.as_str(); 2]);
    }
    // Two runs' files fill the budget for earlier runs.
    assert_eq!(texts.read_dir().unwrap().count(), 3);
}

#[test]
fn differences_come_in_pairs() {
    let sandbox = stage("");
    let judge = |output: String, answer: String| {
        sandbox.case("1", format!("say\n{output}"), answer).judge(&["test", "--no-diagnosis"]).exits(1)
    };
    let shifted = judge(numbered("", 5..=12), numbered("", 1..=8));
    let pair = |line| format!("    expected  {line} │ {line}\n    got       {line} │ {}\n", line + 4);
    shifted.says(&(1..=8).map(pair).collect::<String>());
    judge("a\nc\n".into(), "a\nb\nc\n".into()).says("expected  2 │ b\n    got         │ (no line)\n");
}

#[test]
fn a_near_miss_names_the_flag_that_passes_it() {
    let sandbox = stage("");
    sandbox.write("problems/p/statement.md", "Print the lines in any order.");
    for (output, answer, setting, flags) in [
        ("Yes", "YES", "ignore_case = true", "--ignore-case"),
        ("0.3333333", "0.333333333", "tolerance = 1e-6", "--tolerance 1e-6"),
        ("b\na", "a\nb", "compare = \"unordered-lines\"", "--compare unordered-lines"),
    ] {
        sandbox.case("1", format!("say\n{output}\n"), answer);
        sandbox
            .judge(&["test", "--no-diagnosis"])
            .exits(1)
            .says(setting)
            .says(&format!("judge test p {flags}\n"));
        sandbox.judge(&["test"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>()).exits(0);
    }
    sandbox.judge(&["test", "--tolerance", "-1"]).exits(2).says("from 0 up");
    sandbox.judge(&["test", "--tolerance", "1e6"]).exits(2).says("did you mean 1e-6?");
    sandbox.judge(&["test", "--compare", "line"]).exits(2).says("did you mean `lines`?");
}

#[test]
fn an_accepted_output_passes_until_the_input_changes() {
    let sandbox = stage("");
    sandbox.case("1", "say\n2 1\n", "1 2\n").case("crash", "exit 3\n1\n", "2\n");
    let test = || sandbox.judge(&["test", "--case", "1", "--no-diagnosis"]);
    test().exits(1).says("--with checker").says("judge accept p --case 1");
    sandbox.judge(&["accept", "p", "--case", "1"]).exits(0).says("other-answers/1/");
    test().exits(0).says("it matches problems/p/other-answers/1/");
    assert_eq!(sandbox.read("problems/p/tests/1.out"), "1 2\n");
    sandbox.judge(&["accept", "p", "--case", "1"]).exits(0).says("passes already");
    sandbox.judge(&["accept", "p", "--case", "crash"]).exits(2).says("no output to accept");
    sandbox.case("1", "debug\n2 1\n", "1 2\n");
    test().exits(1);
}

#[test]
fn a_wrong_call_is_named_and_weak_cases_suggest_stress() {
    let source = r#"// expect: WA
fn main() { println!("[null,null,2]") }"#;
    let sandbox = Sandbox::solving(source);
    sandbox.write("problems/p/problem.toml", "compare = 'values'").write("solutions/p/odd.rs", source);
    let judge = |answer| {
        sandbox.case("1", "[\"Cache\",\"put\",\"get\"]\n[[1],[3,4],[2]]", answer);
        sandbox.judge(&["test", "p", "--solution", "odd", "--no-diagnosis"])
    };
    judge("[null,null,-1]").says("call 2, `get(2)`: expected -1, got 2");
    judge("[null,null,2]").says("too weak").says("judge stress p --solution solutions/p/odd.rs");
}

#[test]
#[cfg(target_os = "linux")]
fn a_time_limit_is_blamed_on_the_line_that_calls_the_slow_function() {
    let sandbox = Sandbox::solving(
        r#"fn main() {
    let mut queue: Vec<u64> = (0..100_000).collect();
    while std::hint::black_box(true) {
        let first = queue.remove(0);
        queue.push(first);
    }
}"#,
    );
    sandbox.write("problems/p/problem.toml", "time_limit = 0.2").case("1", "", "");
    sandbox.judge(&["test"]).exits(1).says("cause     problems/p/solution.rs:4:").says("% of its time");
}

#[test]
fn build_prints_a_program_that_keeps_its_names_on_request() {
    let sandbox =
        Sandbox::solving("#[inline(never)] fn telltale() { println!(\"hi\") } fn main() { telltale() }");
    let has_names = |flags: &[&str]| {
        let path = sandbox.judge(&[&["build", "p"], flags].concat()).exits(0).stdout;
        assert_eq!(Ran::of(&mut Command::new(path.trim_end())).stdout, "hi\n");
        fs::read(path.trim_end()).unwrap().windows(8).any(|bytes| bytes == b"telltale")
    };
    assert!(!has_names(&[]) && has_names(&["--symbols"]));
    sandbox.write("judge.toml", "[profiles.default]\nflags = ['-O', '-g']");
    assert!(has_names(&[]));
    assert_eq!(
        sandbox.write("problems/p/solution.rs", "fn main(").judge(&["build", "p"]).exits(1).says("CE").stdout,
        ""
    );
}
