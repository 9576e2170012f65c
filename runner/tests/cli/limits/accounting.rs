//! What is counted against a solution, and what is said of it, in surroundings that are out of the ordinary.

use std::os::unix::fs::MetadataExt;
use std::process::Command;

use crate::actor::stage;
use crate::sandbox::{Ran, Sandbox};

/// Its input is an order, a count of children, and the microseconds of CPU time that each takes.
#[cfg(target_os = "linux")]
const PARENT: &str = r#"extern "C" {
    fn fork() -> i32;
    fn wait(status: *mut i32) -> i32;
    fn signal(signal: i32, handler: usize) -> usize;
    fn clock() -> i64;
    fn _exit(status: i32) -> !;
}
fn main() { unsafe {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    if words[0] == "ignore" { signal(17, 1); }
    for _ in 0..words[1].parse().unwrap() {
        let (reader, writer) = std::os::unix::net::UnixStream::pair().unwrap();
        if fork() == 0 {
            if words[0] == "orphan" && fork() != 0 { _exit(0) }
            while clock() < words[2].parse().unwrap() {}
            _exit(0)
        }
        drop(writer);
        std::io::read_to_string(reader).unwrap();
        if words[0] != "forget" { wait(std::ptr::null_mut()); }
    }
} }
"#;

/// `judge`, started by a shell that has first done `setting`.
fn after(setting: &str, sandbox: &Sandbox, arguments: &[&str]) -> Ran {
    through(Command::new("bash").args(["-c", &format!("{setting}; exec \"$@\""), "bash"]), sandbox, arguments)
}

fn through(starter: &mut Command, sandbox: &Sandbox, arguments: &[&str]) -> Ran {
    let judge = sandbox.command(arguments);
    starter.arg(judge.get_program()).args(judge.get_args()).current_dir(sandbox.path(""));
    Ran::of(starter.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?)))))
}

fn shell(solution: &str) -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.write("judge.toml", "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{main}']");
    sandbox.write("problems/p/solution.sh", solution);
    sandbox
}

#[test]
#[cfg(target_os = "linux")]
fn the_time_of_children_counts_however_they_end() {
    let sandbox = Sandbox::solving(PARENT);
    sandbox.write("problems/p/problem.toml", "time_limit = 0.15");
    for order in ["forget", "ignore", "orphan", "wait"] {
        sandbox.case(&format!("{order}-1"), format!("{order} 2 20000"), "");
        sandbox.case(&format!("{order}-2"), format!("{order} 4 80000"), "");
    }
    assert_eq!(sandbox.judge(&["test", "--json", "--jobs", "1"]).verdicts(), ["AC", "TLE"].repeat(4));
}

#[test]
fn judge_works_when_it_is_started_with_sigchld_ignored() {
    let sandbox = stage("");
    sandbox.case("1", "say\n1", "1").write(
        "judge.toml",
        "[languages.shell]\nextensions = ['sh']\ncompile = ['true']\nrun = ['sh', '{main}']",
    );
    sandbox.write("solutions/p/other.sh", "echo 1");
    after("trap '' CHLD; export JUDGE_CACHE_DIR=cache", &sandbox, &["test", "p", "--solution", "other"])
        .exits(0);
    after("trap '' CHLD", &sandbox, &["run", "p", "--solution", "other"]).exits(0);
}

#[test]
fn a_limit_that_the_shell_has_lowered_is_named_as_it_is() {
    let sandbox = stage("time_limit = 20");
    sandbox.case("deep", "recurse 1000000\n", "1000000").case(
        "wide",
        format!("say\n{}", "y\n".repeat(9999)),
        "",
    );
    sandbox.judge(&["test", "p", "--case", "deep"]).exits(0);
    let test =
        |setting, case| after(setting, &sandbox, &["test", "p", "--no-diagnosis", "--case", case]).exits(1);
    test("ulimit -s 16384", "deep").says("used up its 16 MiB stack").says("ulimit -Hs");
    test("ulimit -f 16", "wide").says("wrote more than 16 KiB").says("ulimit -f");
}

#[test]
fn only_a_runtimes_own_report_of_a_refused_allocation_is_mle() {
    let rows = [
        ("echo MemoryError >&2; exit 3", "RE"),
        ("echo MemoryError >&2; exit 1", "RE"),
        ("echo std::bad_alloc >&2; kill -ABRT $$", "RE"),
        ("printf 'Traceback (most recent call last):\\nKeyError: MemoryError\\n' >&2; exit 1", "RE"),
        ("printf 'Traceback (most recent call last):\\nMemoryError\\n' >&2; exit 1", "MLE"),
        (
            "echo 'Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space' >&2; seq 99 >&2; exit 1",
            "MLE",
        ),
        (
            "echo \"terminate called after throwing an instance of 'std::bad_alloc'\" >&2; kill -ABRT $$",
            "MLE",
        ),
        ("kill -XCPU $$", "RE"),
    ];
    let sandbox = shell("eval \"$(cat)\"");
    for (index, (order, _)) in rows.iter().enumerate() {
        sandbox.case(&index.to_string(), order, "");
    }
    let ran = sandbox.judge(&["test", "--json"]).never_says("used more than").says("allocation was refused");
    assert_eq!(ran.verdicts(), rows.map(|row| row.1));
}

#[test]
fn folders_that_a_solution_locks_are_cleared_away() {
    let sandbox = shell("mkdir -p a/b/c && touch a/b/c/d a/e && chmod 0 a/b && chmod 555 a . && echo done");
    sandbox.case("1", "", "done").case("2", "", "done");
    // A confined program's `chmod` does nothing.
    let arguments = ["test", "--jobs", "1", "--no-sandbox"];
    // Permissions bind root only once it has given up the power to override them.
    let ran = if sandbox.temp().metadata().unwrap().uid() == 0 {
        through(
            Command::new("setpriv").arg("--bounding-set=-dac_override,-dac_read_search"),
            &sandbox,
            &arguments,
        )
    } else {
        sandbox.judge(&arguments)
    };
    ran.exits(0);
    assert_eq!(sandbox.temp().read_dir().unwrap().count(), 0);
}

#[test]
fn a_denied_write_points_to_the_confinement() {
    let sandbox = shell("echo 'cannot create /tmp/x: Permission denied' >&2; exit 2");
    sandbox.case("1", "", "").judge(&["test"]).exits(1).says("--no-sandbox lifts that");
    sandbox.judge(&["test", "--no-sandbox"]).exits(1).never_says("lifts that");
}
