//! From what is typed, and where, to what is judged.

use crate::sandbox::{Ran, SUM, Sandbox};

const SQUARE: &str = "problems/magic-square/solution.rs";
const RING: &str = "problems/magic-ring/solution.rs";
const BRUTE: &str = "solutions/magic-ring/brute.rs";

fn workspace() -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.write(SQUARE, SUM).write(RING, SUM).write(BRUTE, SUM);
    for slug in ["magic-square", "magic-ring"] {
        sandbox.write(&format!("problems/{slug}/tests/1.in"), "1 2");
        sandbox.write(&format!("problems/{slug}/tests/1.out"), "3");
    }
    sandbox
}

#[track_caller]
fn judged(sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> Vec<String> {
    let mut command = sandbox.command(&["test", "--json"]);
    Ran::of(command.args(arguments).current_dir(sandbox.path(folder))).exits(0).solutions()
}

#[test]
fn the_root_stands_for_everything_and_a_problem_folder_for_itself() {
    let sandbox = workspace();
    assert_eq!(judged(&sandbox, "", &[]), [RING, BRUTE, SQUARE]);
    assert_eq!(judged(&sandbox, "problems/magic-ring", &[]), [RING]);
    assert_eq!(judged(&sandbox, "problems/magic-ring/tests", &[]), [RING]);
    assert_eq!(judged(&sandbox, "solutions/magic-ring", &[]), [RING, BRUTE]);
}

#[test]
fn a_problem_is_named_by_slug_part_folder_or_file() {
    let sandbox = workspace();
    for name in ["magic-ring", "ring", "RING", "problems/magic-ring/", RING] {
        assert_eq!(judged(&sandbox, "", &[name]), [RING], "{name}");
    }
    assert_eq!(judged(&sandbox, "problems/magic-ring", &["square"]), [SQUARE]);
    assert_eq!(judged(&sandbox, "", &["square", "ring", "magic-ring"]), [SQUARE, RING]);
    assert_eq!(judged(&sandbox, "", &["ring", "--attempts"]), [RING, BRUTE]);
    assert_eq!(judged(&sandbox, "", &[BRUTE]), [BRUTE]);
}

#[test]
fn an_unrelated_file_or_folder_does_not_hide_a_part_of_a_slug() {
    let sandbox = workspace();
    sandbox.write("ring/notes.md", "").write("problems/magic-ring/square", "a compiled program");
    assert_eq!(judged(&sandbox, "", &["ring"]), [RING]);
    assert_eq!(judged(&sandbox, "problems/magic-ring", &["square"]), [SQUARE]);
    assert_eq!(judged(&sandbox, "", &["problems"]), [RING, BRUTE, SQUARE]);
}

#[test]
fn solution_takes_an_attempt_or_a_file() {
    let sandbox = workspace();
    for name in ["brute", "brute.rs", BRUTE] {
        assert_eq!(judged(&sandbox, "", &["ring", "--solution", name]), [BRUTE], "{name}");
    }
    sandbox.judge(&["test", "ring", "--solution", "brutte"]).exits(2).says("`brute`");
    sandbox.judge(&["test", "--solution", BRUTE]).exits(2).says("one problem");
}

#[test]
fn an_ambiguous_or_unknown_name_gets_suggestions() {
    let sandbox = workspace();
    sandbox.judge(&["test", "magic"]).exits(2).says("ambiguous").says("magic-ring, magic-square");
    sandbox.judge(&["test", "magic-sqare"]).exits(2).says("did you mean `magic-square`?");
    sandbox.judge(&["test", "missing.rs"]).exits(2).says("missing.rs");
    Sandbox::bare().judge(&["test"]).exits(2).says("judge init");
}

#[test]
fn a_lone_file_works_in_a_bare_folder_with_any_name() {
    let sandbox = Sandbox::bare();
    sandbox.write("마방진 a/a.rs", SUM).write("마방진 a/test/1.in", "1 2").write("마방진 a/test/1.out", "3");
    assert_eq!(judged(&sandbox, "마방진 a", &["a.rs"]), ["a.rs"]);
    assert_eq!(judged(&sandbox, "", &["마방진 a"]), ["마방진 a/a.rs"]);
    sandbox.write("마방진 a/test/1.out", "4");
    sandbox.judge(&["test", "마방진 a/a.rs"]).exits(1).says("judge test '마방진 a/a.rs' --case 1");
}

#[test]
fn a_broken_problem_is_named_and_does_not_stop_the_others() {
    let sandbox = workspace();
    sandbox.write("problems/magic-ring/problem.toml", "oops").write("solutions/magic-sqare/a.rs", SUM);
    let ran = sandbox.judge(&["test"]).exits(2).says("✓ magic-square").says("magic-ring/problem.toml:1");
    ran.says("solutions/magic-sqare: these attempts have no problem").says("solutions/magic-square?");
    assert_eq!(sandbox.judge(&["test", "--json"]).exits(2).solutions(), [SQUARE]);
}

#[test]
fn case_picks_cases_and_groups() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("t1", "1", "1").case("t10", "1", "2").case("big/1", "1", "1").case("big/2", "1", "1");
    let ran = sandbox.judge(&["test", "p", "--json", "--case", "t1", "--case", "big"]).exits(0);
    assert_eq!(ran.case_names(), ["big/1", "big/2", "t1"]);
    sandbox.judge(&["test", "p", "--case", "t1", "--case", "t100"]).exits(2).says("did you mean `t10`?");
}

#[test]
fn an_attempt_is_found_by_its_label_and_its_module_is_no_attempt() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3").write("solutions/p/three.rs", "pub const THREE: i32 = 3;");
    sandbox.write("solutions/p/split.rs", "mod three; fn main() { println!(\"{}\", three::THREE) }");
    assert_eq!(
        sandbox.judge(&["test", "--json"]).exits(0).solutions(),
        ["problems/p/solution.rs", "solutions/p/split.rs"]
    );
    assert_eq!(sandbox.judge(&["test", "p/split", "--json"]).exits(0).solutions(), ["solutions/p/split.rs"]);
}

#[test]
fn nothing_makes_a_second_workspace_among_the_problems() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.judge(&["new", "problems"]).exits(2).says("marks a workspace");
    sandbox.judge(&["init", "problems/p"]).exits(2).says("among the problems");
}
