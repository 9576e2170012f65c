//! What a judged program finds and may use on any kernel. What needs Landlock is in `tests/confinement/`.

use crate::sandbox::{Ran, Sandbox};

const PROBE: &str = include_str!("../confinement/probe.txt");

fn works(sandbox: &Sandbox, order: &str, flags: &[&str]) -> bool {
    sandbox.case("1", order, "true");
    let mut command = sandbox.command(&[&["test", "--json", "--no-diagnosis"], flags].concat());
    let verdicts = Ran::of(command.env("SECRET", "x")).verdicts();
    assert!(verdicts == ["AC"] || verdicts == ["WA"], "{order}: {verdicts:?}");
    verdicts == ["AC"]
}

#[test]
fn a_program_keeps_its_scratch_folder_and_streams_but_not_the_environment() {
    let sandbox = Sandbox::solving(PROBE);
    let devices =
        ["write /dev/null", "write /dev/stdout", "write /dev/stderr"].into_iter().filter(|_| cfg!(unix));
    for order in devices.chain(["write own.txt", "variable PATH"]) {
        assert!(works(&sandbox, order, &[]), "{order}");
    }
    assert!(!works(&sandbox, "variable SECRET", &[]));
    assert!(works(&sandbox, "variable SECRET", &["--no-sandbox"]));
}

#[test]
#[cfg(unix)]
fn a_stream_that_is_opened_again_behaves_as_a_pipe() {
    let sandbox = Sandbox::solving(PROBE);
    sandbox.write("problems/p/problem.toml", "output_limit = 1");
    sandbox.case("1", "reopen /dev/stdout", "1 2 3 4 true").case("2", "reopen /dev/fd/1", "1 2 3 4 true");
    sandbox.case("3", "reopen /dev/stderr", "1 3 true").case("4", "reopen-and-flood /dev/stdout", "");
    for flags in [&[][..], &["--no-sandbox"]] {
        assert_eq!(
            sandbox.judge(&[&["test", "--json"], flags].concat()).verdicts(),
            ["AC", "AC", "AC", "OLE"]
        );
    }
    sandbox.judge(&["test", "p", "--case", "3"]).exits(0).says("stderr    first");
}

#[test]
fn processes_are_capped() {
    let sandbox = Sandbox::solving(PROBE);
    sandbox.write("problems/p/problem.toml", "time_limit = 20");
    assert!(works(&sandbox, "children 8", &[]));
    sandbox.case("1", "children 100", "true");
    sandbox.judge(&["test", "--no-diagnosis"]).exits(1).says("RE").says("had more than 64 processes at once");
}

#[test]
#[cfg(target_os = "linux")]
fn threads_are_capped() {
    let sandbox = Sandbox::solving(PROBE);
    sandbox.write("problems/p/problem.toml", "time_limit = 20");
    assert!(works(&sandbox, "threads 99", &[]));
    sandbox.case("1", "threads 1100", "true");
    sandbox.judge(&["test", "--no-diagnosis"]).exits(1).says("had more than 1024 threads at once");
}
