//! Libraries that are kept in git. The repositories are folders, so no network is needed.

use std::process::Command;

use crate::sandbox::{Ran, Sandbox};

const SOLUTION: &str = "fn main() { print!(\"{}\", algo::N) }";

/// Commits the library in `../algo`, with `N` set to `number`, and tags that `vNUMBER`.
fn release(sandbox: &Sandbox, number: u8) {
    sandbox.write("../algo/Cargo.toml", "[package]\nname = 'algo'\nedition = '2021'");
    sandbox.write("../algo/src/lib.rs", format!("pub const N: u8 = {number};"));
    for words in ["init -b main", "add .", "commit -m change", &format!("tag v{number}")] {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=A", "-c", "user.email=a@example.com"]).args(words.split(' '));
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        Ran::of(git.current_dir(sandbox.path("../algo"))).exits(0);
    }
}

#[test]
fn a_library_is_taken_at_its_tag_and_never_at_a_branch() {
    let sandbox = Sandbox::solving(SOLUTION);
    release(&sandbox, 1);
    release(&sandbox, 2);
    let at =
        |rev: &str| sandbox.write("judge.toml", format!("library = {{ git = '../algo', rev = '{rev}' }}"));
    at("v1").case("1", "", "1").judge(&["test"]).exits(0);
    sandbox.judge(&["bundle", "p"]).exits(0).says("const N: u8 = 1");
    at("v2").judge(&["test"]).exits(1).says("WA");
    at("main").judge(&["test"]).exits(1).says("no commit or tag `main`");
}

#[test]
fn a_packages_git_dependency_is_linked_and_bundled_without_a_lock_file() {
    let sandbox = Sandbox::bare();
    release(&sandbox, 1);
    release(&sandbox, 2);
    let address = sandbox.path("../algo").canonicalize().unwrap();
    let dependency = format!("algo = {{ git = 'file://{}', tag = 'v1' }}", address.display());
    sandbox.write(
        "Cargo.toml",
        format!("[package]\nname = 'round'\nedition = '2021'\n[dependencies]\n{dependency}"),
    );
    sandbox.write("src/bin/a.rs", SOLUTION).write("testcases/a/1.in", "").write("testcases/a/1.out", "1");
    let judge =
        |arguments: &[&str]| Ran::of(sandbox.command(arguments).env("CARGO_HOME", sandbox.path("../cargo")));
    judge(&["test", "a"]).exits(0);
    judge(&["bundle", "a"]).exits(0).says("const N: u8 = 1");
    assert!(!sandbox.path("Cargo.lock").exists() && !sandbox.path("target").exists());
}
