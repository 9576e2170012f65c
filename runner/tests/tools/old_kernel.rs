//! A kernel that lacks Landlock, as `strace` makes this one seem to.

use std::process::Command;

use crate::sandbox::{Ran, SUM, Sandbox};

#[test]
fn what_the_kernel_lacks_is_said_once_and_programs_still_run() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3");
    let test = || {
        let mut strace = Command::new("strace");
        strace.args(["-f", "-o", "/dev/null", "-e", "trace=landlock_create_ruleset"]);
        strace.args([
            "-e",
            "inject=landlock_create_ruleset:error=ENOSYS",
            env!("CARGO_BIN_EXE_judge"),
            "test",
        ]);
        Ran::of(strace.current_dir(sandbox.path("")).env("JUDGE_CACHE_DIR", sandbox.path("cache"))).exits(0)
    };
    test().says("this kernel lets judged programs read and change your files");
    test().never_says("this kernel");
}
