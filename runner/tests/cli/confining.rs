//! What a judged program can reach.

use std::net::TcpListener;

use crate::sandbox::{Ran, Sandbox};

/// Tries what its input says, and prints whether that worked.
const PROBE: &str = r#"use std::fs;
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (order, target) = input.trim().split_once(' ').unwrap();
    let worked = match order {
        "write" => fs::write(target, "").is_ok(),
        "remove" => fs::remove_file(target).is_ok(),
        "connect" => std::net::TcpStream::connect(target).is_ok(),
        "variable" => std::env::var(target).is_ok(),
        "swap" => fs::rename(std::env::current_dir().unwrap(), target).is_ok(),
        _ => unreachable!(),
    };
    println!("{worked}");
}"#;

fn works(sandbox: &Sandbox, order: &str, flags: &[&str]) -> bool {
    sandbox.case("1", order, "true");
    let mut command = sandbox.command(&[&["test", "--json", "--no-diagnosis"], flags].concat());
    let verdicts = Ran::of(command.env("SECRET", "x")).verdicts();
    assert!(verdicts == ["AC"] || verdicts == ["WA"], "{order}: {verdicts:?}");
    verdicts == ["AC"]
}

/// Whether this kernel is at least `version`, and has Landlock.
pub(crate) fn has_landlock(version: [u32; 2]) -> bool {
    let release = std::fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
    let own: Vec<u32> = release.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
    let enabled = match std::fs::read_to_string("/sys/kernel/security/lsm") {
        Ok(modules) => modules.contains("landlock"),
        Err(_) => std::fs::read_to_string("/proc/kallsyms").is_ok_and(|symbols| {
            symbols.contains("landlock_add_fs_hooks") || symbols.contains("landlock_append_fs_rule")
        }),
    };
    enabled && own.as_slice() >= version.as_slice()
}

#[test]
fn a_program_keeps_its_scratch_folder_and_streams_but_not_the_environment() {
    let sandbox = Sandbox::solving(PROBE);
    for order in
        ["write own.txt", "write /dev/null", "write /dev/stdout", "write /dev/stderr", "variable PATH"]
    {
        assert!(works(&sandbox, order, &[]), "{order}");
    }
    assert!(!works(&sandbox, "variable SECRET", &[]));
    assert!(works(&sandbox, "variable SECRET", &["--no-sandbox"]));
}

#[test]
fn a_program_cannot_write_elsewhere_or_connect_unless_that_is_lifted() {
    if !has_landlock([6, 7]) {
        return eprintln!("skipped: this system has no Landlock with TCP rules");
    }
    let sandbox = Sandbox::solving(PROBE);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let precious = sandbox.write("precious", "kept").path("precious").display().to_string();
    let outside = [
        format!("connect {}", listener.local_addr().unwrap()),
        format!("write {precious}"),
        format!("remove {precious}"),
    ];
    for order in outside.iter().map(String::as_str).chain(["write /dev/stdin", "write ../x", "swap ../moved"])
    {
        assert!(!works(&sandbox, order, &[]), "{order}");
    }
    assert_eq!(sandbox.read("precious"), "kept");
    for order in &outside {
        assert!(works(&sandbox, order, &["--no-sandbox"]), "{order}");
    }
}
