//! Compiling unsaved text.

use std::env::consts::EXE_SUFFIX;

use serde_json::json;

use super::editor::Editor;
use super::{NARROW, SOLUTION, only};
use crate::sandbox::{SUM, Sandbox, wait_until};

/// With a cache of its own, and a compiler that notes each compile of the solution, and waits while `hold` is there.
fn start(sandbox: &Sandbox) -> Editor<'_> {
    let body = r#"if !words.last().unwrap().ends_with("solution.rs") { hand_over("rustc", &words) }
        append("started", "");
        wait_while_there("hold");
        if !real("rustc", &words).status().unwrap().success() { exit(1) }
        append("compiled", "")"#;
    let compiler = sandbox.program("noting-rustc", body);
    sandbox.write("started", "").write("compiled", "");
    let mut command = sandbox.command(&["lsp"]);
    command.env("JUDGE_CACHE_DIR", sandbox.path("a cache")).env("RUSTC", compiler);
    Editor::start_with(sandbox, &mut command, json!({}))
}

fn count(sandbox: &Sandbox, file: &str) -> usize {
    sandbox.read(file).lines().count()
}

fn programs(sandbox: &Sandbox) -> usize {
    let entries = sandbox.path("a cache/builds-v1/entries").read_dir().unwrap();
    entries
        .filter(|entry| entry.as_ref().unwrap().path().join(format!("solution{EXE_SUFFIX}")).exists())
        .count()
}

/// Waits until the compiles so far have come to `total`, and the last has let go of its folders.
fn wait_for_compiles(sandbox: &Sandbox, total: usize) {
    let is_idle = || sandbox.path("a cache/builds-v1/staging").read_dir().unwrap().next().is_none();
    wait_until("it has compiled", || count(sandbox, "compiled") == total && is_idle());
}

#[test]
fn a_save_finds_both_builds_of_what_was_typed() {
    let with_module = |source: &str| format!("#[path = \"../../shared.rs\"] mod shared;{source}");
    let sandbox = Sandbox::solving(&with_module(SUM));
    sandbox.case("1", "200 100", "300").write("shared.rs", "");
    let mut editor = start(&sandbox);
    editor.open(SOLUTION).save(SOLUTION, &with_module(SUM)).message("AC");

    let unrun = format!("fn main() {{ std::fs::write({:?}, \"\").unwrap() }}", sandbox.path("ran"));
    editor.change(SOLUTION, &with_module(&unrun));
    wait_for_compiles(&sandbox, 3);
    editor.change(SOLUTION, &with_module(NARROW));
    wait_for_compiles(&sandbox, 5);
    assert_eq!((programs(&sandbox), sandbox.read(SOLUTION)), (3, with_module(SUM)));
    assert!(!sandbox.path("ran").exists());

    let started = count(&sandbox, "started");
    assert_eq!(only(&editor.save(SOLUTION, &with_module(NARROW)).diagnostics(SOLUTION)).0, 4);
    assert_eq!(count(&sandbox, "started"), started);

    // What has been saved stays, and is not taken for the build of other files.
    editor.change(SOLUTION, &with_module(&format!("{SUM}\n")));
    wait_for_compiles(&sandbox, 7);
    assert_eq!(programs(&sandbox), 5);
    sandbox.write("shared.rs", "broken");
    editor.save(SOLUTION, &with_module(&format!("{SUM}\n"))).message("CE");
}

#[test]
fn a_template_is_compiled_when_it_is_opened_and_a_newer_edit_stops_a_compile() {
    let sandbox = Sandbox::bare();
    sandbox.judge(&["init"]).exits(0);
    sandbox.judge(&["new", "p"]).exits(0);
    let mut editor = start(&sandbox);
    sandbox.write("hold", "");
    editor.open(SOLUTION);
    wait_until("it compiles the template", || count(&sandbox, "started") == 1);
    editor.change(SOLUTION, SUM);
    wait_until("it compiles the edit", || count(&sandbox, "started") == 2);
    std::fs::remove_file(sandbox.path("hold")).unwrap();
    wait_for_compiles(&sandbox, 2);
    sandbox.case("1", "1 2", "3");
    editor.save(SOLUTION, SUM).message("AC");
    assert_eq!(count(&sandbox, "started"), 3);
}
