//! The tasks of CMS, tps and DMOJ, in place and by import.

use super::zipped;
use crate::sandbox::{SUM, Sandbox};

/// Accepts any output.
const CHECKER: &str = "fn main() {}\n";

/// A workspace, and beside it the task `t` with these files and a solution.
fn task(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.write("problems/.keep", "").write("templates/solution.rs", SUM).write("t/solution.rs", SUM);
    files.iter().for_each(|(name, text)| _ = sandbox.write(&format!("t/{name}"), text));
    sandbox
}

fn cms() -> Sandbox {
    let settings =
        "\u{feff}title: Add\r\ntime_limit: 7\r\nmemory_limit: 64\r\ninfile: ''\r\noutfile: ''\r\nn_input: 1";
    task(&[("task.yaml", settings), ("input/input0.txt", "1 2\n"), ("output/output0.txt", "3\n")])
}

fn tps(more: &str) -> Sandbox {
    let settings = format!(r#"{{"title": "Add", "time_limit": 7.0, "memory_limit": 64{more}}}"#);
    task(&[("problem.json", &settings), ("tests/1-01.in", "1 2\n"), ("tests/1-01.out", "3\n")])
}

fn dmoj(more: &str) -> Sandbox {
    let settings = format!("{more}\ntest_cases:\n- batched:\n  - {{in: a.txt, out: b.txt}}\n");
    task(&[("init.yml", &settings), ("a.txt", "1 2\n"), ("b.txt", "3\n")])
}

#[test]
fn a_task_has_its_own_limits_in_place_and_when_imported() {
    for sandbox in [cms(), tps(""), dmoj("time_limit: 7\nmemory_limit: 65536")] {
        sandbox.judge(&["import", "t"]).exits(0).says("(7 s, 64 MiB)").says("not used: solution.rs");
        for place in ["./t", "problems/t"] {
            let ran = sandbox.judge(&["test", place, "--json", "--html", "page.html"]).exits(0);
            assert_eq!(ran.verdicts(), ["AC"]);
            assert!(sandbox.read("page.html").contains(r#""limits":{"us":7000000,"kib":65536}"#), "{place}");
        }
    }
}

#[test]
fn nothing_is_judged_without_a_program_that_the_task_needs() {
    for (sandbox, file, words) in [
        (cms(), "check/checker.cpp", "the CMS checker check/checker.cpp"),
        (cms(), "cor/manager", "the CMS manager cor/manager"),
        (cms(), "sol/grader.cpp", "the CMS grader sol/grader.cpp"),
        (tps(""), "checker/checker.cpp", "the tps checker checker/checker.cpp"),
        (tps(r#", "has_grader": true"#), "notes", "the tps grader"),
        (tps(r#", "type": "Communication""#), "notes", "the tps manager"),
        (dmoj("checker: checker.py"), "checker.py", "the DMOJ checker `checker.py`"),
        (dmoj("checker: {name: bridged, args: {files: checker.rs}}"), "checker.rs", "`bridged`"),
        (dmoj("interactive: {files: interactor.cpp}"), "interactor.cpp", "DMOJ's `interactive`"),
    ] {
        sandbox.write(&format!("t/{file}"), "");
        sandbox.judge(&["test", "./t"]).exits(2).says(words).says("nothing was judged");
        sandbox.judge(&["import", "t"]).exits(0).says(words);
        sandbox.judge(&["test", "problems/t"]).exits(2).says("nothing was judged");
    }
    let sandbox = dmoj("checker: checker.py");
    sandbox.write("t/checker.py", "").judge(&["import", "t"]).exits(0);
    for place in ["./t", "problems/t"] {
        sandbox.write(&format!("{place}/checker.rs"), CHECKER).judge(&["test", place]).exits(0);
    }
}

#[test]
fn a_task_that_cannot_be_used_says_why() {
    for (sandbox, file, text, words) in [
        (cms(), "task.yaml", "n_input: 9", "only 1 of its 9 cases"),
        (cms(), "task.yaml", "n_input: 1\noutput_only: True", "output-only"),
        (cms(), "task.yaml", "time_limit: soon", "task.yaml"),
        (cms(), "task.yaml", "infile: ../a", "not a plain file name"),
        (tps(""), "problem.json", "{\n\"time_limit\": 1,}", "problem.json:2"),
        (task(&[]), "problem.json", "{\"time_limit\": 1}", "tps gen"),
        (dmoj(""), "init.yml", "test_cases: [{in: ../templates/solution.rs}]", "lies outside the task"),
        (dmoj(""), "init.yml", "generator: g.cpp\ntest_cases: [{points: 1}]", "generator"),
    ] {
        sandbox.write(&format!("t/{file}"), text);
        sandbox.judge(&["test", "./t"]).exits(2).says(words);
        sandbox.judge(&["import", "t"]).exits(2).says(words);
    }
}

#[test]
fn a_dmoj_archive_is_unpacked_by_an_import_and_its_checker_becomes_a_tolerance() {
    let settings =
        "archive: d.zip\nchecker: {name: floatsabs, args: {precision: 1}}\ntest_cases: [{in: x, out: y}]";
    let sandbox = task(&[("init.yml", settings)]);
    sandbox.write("t/d.zip", zipped(&[("x", "1 2\n"), ("y", "3.05\n")]));
    sandbox.judge(&["test", "./t"]).exits(2).says("judge import");
    sandbox.judge(&["import", "t"]).exits(0).says("init.yml does not give both limits");
    assert!(sandbox.read("problems/t/problem.toml").contains("\nabsolute_tolerance = 0.1\n"));
    sandbox.judge(&["test", "problems/t"]).exits(0);
}
