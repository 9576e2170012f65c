//! What a failure's report adds is said once, and can be followed.

use crate::sandbox::{Ran, SUM, Sandbox};

fn wrong_under(statement: &str) -> Sandbox {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "4").write("problems/p/statement.md", statement);
    sandbox
}

#[test]
fn only_a_statement_that_leaves_a_choice_gives_the_hint_of_several_answers() {
    for statement in
        ["If there is no sum, do not print anything.", "If there are multiple solutions, print the least."]
    {
        wrong_under(statement).judge(&["test", "p"]).exits(1).never_says("judge accept");
    }
    let sandbox = wrong_under("If there are several, print\nany of them.");
    for settings in ["", "several_answers = true"] {
        let ran =
            sandbox.write("problems/p/problem.toml", settings).judge(&["test", "p"]).says("judge accept");
        assert_eq!(ran.text().matches("--with checker").count(), 1);
    }
}

#[test]
fn the_suggested_way_to_start_a_checker_works_however_the_problem_was_named() {
    for (folder, name) in
        [("", "p"), ("", "problems/p/solution.rs"), ("problems/p", "."), ("other", "../problems/p")]
    {
        let sandbox = wrong_under("Print any of them.");
        sandbox.write("other/.keep", "");
        let judge = |words: &[&str]| Ran::of(sandbox.command(words).current_dir(sandbox.path(folder)));
        let report = judge(&["test", name]).exits(1).text();
        let suggested = report.split('`').find_map(|part| part.strip_prefix("judge ")).unwrap();
        judge(&Vec::from_iter(suggested.split(' '))).exits(0);
        assert!(sandbox.path("problems/p/checker.rs").is_file(), "{suggested}");
    }
}

#[test]
fn a_long_panic_is_not_repeated_as_its_own_cause() {
    let sandbox = Sandbox::solving("fn main() { panic!(\"{}\", \"ab \".repeat(50)) }");
    sandbox.case("1", "", "").judge(&["test", "p"]).exits(1).says("panicked at").never_says("cause");
}
