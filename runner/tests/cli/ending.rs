//! However a run ends, it leaves no process and no scratch file.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};

use crate::actor::{assert_verdicts, stage};
use crate::sandbox::{Sandbox, wait_until};

/// How many processes work in the sandbox's scratch folders.
fn running(sandbox: &Sandbox) -> usize {
    let temp = sandbox.temp().canonicalize().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let folders = processes.filter_map(|process| fs::read_link(process.path().join("cwd")).ok());
    folders.filter(|folder| folder.starts_with(&temp)).count()
}

fn is_clean(sandbox: &Sandbox) -> bool {
    running(sandbox) == 0 && sandbox.temp().read_dir().unwrap().count() == 0
}

/// Sends `signal` to a `judge` whose solution has started a child.
fn signalled(signal: &str) -> (Sandbox, ExitStatus) {
    let sandbox = stage("time_limit = 100");
    sandbox.case("1", "orphan-and-sleep\n", "");
    let mut judge = sandbox.command(&["test"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the launcher, the solution and its child run", || running(&sandbox) >= 3);
    let kill = format!("kill -s {signal} {}", judge.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let status = judge.wait().unwrap();
    (sandbox, status)
}

#[test]
fn a_child_of_the_solution_ends_with_it() {
    assert!(is_clean(&assert_verdicts("", &[("orphan\n1\n", "1\n", "AC")])));
}

#[test]
fn a_solution_that_is_stopped_leaves_nothing() {
    let rows = [("spin\n", "", "TLE"), ("orphan-and-sleep\n", "", "TLE")];
    assert!(is_clean(&assert_verdicts("time_limit = '50ms'", &rows)));
}

#[test]
fn an_interruption_exits_130_and_leaves_nothing() {
    for signal in ["INT", "TERM", "HUP"] {
        let (sandbox, status) = signalled(signal);
        assert_eq!(status.code(), Some(130), "{signal}");
        assert!(is_clean(&sandbox), "{signal}");
    }
}

#[test]
fn even_a_killed_judge_leaves_nothing() {
    let (sandbox, status) = signalled("KILL");
    assert_eq!(status.signal(), Some(9));
    wait_until("everything is gone", || is_clean(&sandbox));
}
