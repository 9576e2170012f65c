//! The fork servers of `judge stress`.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

use crate::sandbox::{Ran, Sandbox};

/// Prints its SIZE.
const GENERATOR: &str = r#"fn main() { println!("{}", std::env::args().nth(2).unwrap()) }"#;

/// Echoes its input, but does what a file beside the workspace orders. It is the brute force too.
const SOLUTION: &str = r#"use std::{env, fs, process::Command, sync::atomic::*};
static RUNS: AtomicU32 = AtomicU32::new(0);
fn deep(depth: u64) -> u64 { if depth == 0 { 0 } else { std::hint::black_box(deep(depth - 1)) + 1 } }
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let forked = fs::read_link(format!("/proc/{}/exe", std::os::unix::process::parent_id())).ok() == env::current_exe().ok();
    let home = env::temp_dir().join("../../../work");
    let order = fs::read_to_string(home.join("order")).unwrap();
    let is_large = input.trim() == "100";
    match order.as_str() {
        "be forked" => assert!(forked),
        "be fresh" => {
            // Only an ordinary run can fail the search, so a stale fork leaves it to one.
            assert!(forked && RUNS.fetch_add(1, Ordering::SeqCst) == 0 && env::var_os("JUDGE_FORK_SERVER").is_none());
            assert!(fs::File::create_new("left behind").is_ok() && deep(1_000_000) > 0);
        }
        "err if forked" if forked => return println!("wrong"),
        "crash if forked" if forked => std::process::abort(),
        "leave a child" if forked => {
            Command::new("sleep").arg("1000").current_dir(&home).spawn().unwrap();
        }
        "spin" if is_large => loop {},
        "hoard" if is_large => drop(std::hint::black_box(vec![1u8; 36 << 20])),
        "flood" if is_large => loop { println!("{:9999}", 0) },
        "recurse" if is_large => drop(deep(u64::MAX)),
        _ => {}
    }
    print!("{input}");
}
"#;
const ECHO: &str = "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

fn rig(solution: &str, brute: &str) -> Sandbox {
    let sandbox = Sandbox::solving(solution);
    sandbox.write("problems/p/generator.rs", GENERATOR).write("solutions/p/brute.rs", brute);
    sandbox.write("judge.toml", "readable = ['order']");
    sandbox
}

fn stress(sandbox: &Sandbox, order: &str) -> Ran {
    sandbox.write("order", order).judge(&[
        "stress",
        "p",
        "--count",
        "6",
        "--jobs",
        "1",
        "--shrink-time",
        "1ms",
    ])
}

#[test]
fn each_input_gets_a_fresh_fork_with_its_own_arguments_and_the_whole_stack() {
    let sandbox = rig(SOLUTION, ECHO);
    for order in ["be forked", "be fresh"] {
        stress(&sandbox, order).exits(0).says("6 inputs").never_says("same");
    }
}

#[test]
fn a_failure_that_no_ordinary_run_confirms_is_none() {
    for sandbox in [rig(SOLUTION, ECHO), rig(ECHO, SOLUTION)] {
        for order in ["err if forked", "crash if forked"] {
            stress(&sandbox, order).exits(0).says("6 inputs");
        }
    }
}

#[test]
fn forks_are_held_to_every_limit() {
    for (order, settings, words) in [
        ("spin", "time_limit = 0.1", "TLE"),
        ("hoard", "memory_limit = 32", "MLE"),
        ("flood", "output_limit = 1", "OLE"),
        ("recurse", "memory_limit = 32", "stack overflow"),
    ] {
        let sandbox = rig(SOLUTION, ECHO);
        stress(sandbox.write("problems/p/problem.toml", settings), order).exits(1).says(words);
        assert_eq!(sandbox.read("problems/p/tests/stress-1.in"), "100\n");
    }
}

#[test]
fn forks_leave_no_process_behind() {
    let sandbox = rig(SOLUTION, ECHO);
    stress(&sandbox, "leave a child").exits(0);
    let mut processes = std::fs::read_dir("/proc").unwrap().flatten();
    assert!(
        !processes.any(|process| process
            .path()
            .join("cwd")
            .read_link()
            .is_ok_and(|at| at == sandbox.path("")))
    );
}
