//! A stdout or a stderr that takes nothing.

use std::fs::File;
use std::io::{self, PipeWriter};

use super::{add, assert_no_leftovers, contest, is_busy, whole_cases};
use crate::sandbox::Ran;

const PRINTING: [&[&str]; 8] = [
    &["test", "p"],
    &["test", "p", "--json"],
    &["test", "p", "--watch"],
    &["bundle", "p"],
    &["list"],
    &["completions", "bash"],
    &["stress", "p", "--time", "10min"],
    &["add", "p", "--generate", "5"],
];

/// What `| head` leaves once it has its lines.
fn closed() -> PipeWriter {
    io::pipe().unwrap().1
}

fn full() -> File {
    File::options().write(true).open("/dev/full").unwrap()
}

#[test]
fn a_closed_stdout_ends_the_command_without_a_complaint() {
    let sandbox = contest();
    for arguments in PRINTING {
        // A child that another test is starting may hold the pipe's other end for a moment.
        let mut stdout = closed();
        crate::sandbox::wait_until("the pipe is closed", || io::Write::write(&mut stdout, b".").is_err());
        Ran::of(sandbox.command(arguments).stdout(stdout))
            .exits(2)
            .never_says("error")
            .never_says("panicked");
        assert!(!is_busy(&sandbox), "{arguments:?}");
    }
    whole_cases(&sandbox);
    assert_no_leftovers(&sandbox);
}

#[test]
fn a_solution_whose_reader_has_gone_has_not_crashed() {
    let sandbox = crate::actor::stage("");
    sandbox.write("judge.toml", "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{main}']");
    sandbox.write("solutions/p/shell.sh", "while echo y; do :; done").write("input", "flood\n");
    for solution in ["solution", "shell"] {
        let mut command = sandbox.command(&["run", "p", "--solution", solution]);
        Ran::of(command.stdin(File::open(sandbox.path("input")).unwrap()).stdout(closed()))
            .exits(2)
            .never_says("✗");
    }
}

#[test]
fn a_full_stdout_is_an_error() {
    let sandbox = contest();
    for arguments in PRINTING.into_iter().chain([&["--help"][..], &["--version"]]) {
        Ran::of(sandbox.command(arguments).stdout(full()))
            .exits(2)
            .says("cannot write to stdout: No space left");
    }
    Ran::of(add(&sandbox, 7).stdout(full())).exits(2);
    assert!(whole_cases(&sandbox).contains_key(&sandbox.path("problems/p/tests/custom-1.in")));
}

#[test]
fn a_closed_or_full_stderr_changes_no_exit_status() {
    let sandbox = contest();
    let rows: [(&[&str], i32); 5] = [
        (&["test", "p"], 0),
        (&["bundle", "p"], 0),
        (&["test", "p", "--solution", "wrong.rs"], 1),
        (&["test", "absent"], 2),
        (&["--absent"], 2),
    ];
    for (arguments, code) in rows {
        Ran::of(sandbox.command(arguments).stderr(closed())).exits(code);
        Ran::of(sandbox.command(arguments).stderr(full())).exits(code);
    }
}
