//! What the web page holds. `tools/page.rs` looks at what its script makes of that.

use serde_json::{Value, json};

use super::{BOTH, between, page, three};
use crate::actor::stage;
use crate::sandbox::{SUM, Sandbox};

fn without_tags(markup: &str) -> String {
    format!(">{markup}").split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect()
}

/// The words of each item that the header lists under `heading`.
fn listed(sandbox: &Sandbox, heading: &str) -> Vec<String> {
    let list = between(sandbox, &format!(">{heading}</dt>"), "</dd>");
    list.split("<li>").skip(1).map(without_tags).collect()
}

fn first_results(run: &Value, solution: usize) -> &[Value] {
    run["problems"][0]["solutions"][solution]["results"].as_array().unwrap()
}

#[test]
fn the_header_names_failures_the_slowest_and_passes_near_a_limit() {
    let sandbox = stage("memory_limit = \"100 MiB\"\ntime_limit = 60");
    sandbox.case("big", "touch 91\n3", "3").case("small", "say\n3", "3");
    sandbox.write("solutions/p/weak.rs", three("WA")).write("solutions/p/bad.rs", "fn main() { nope }");
    sandbox.write("problems/q/solution.rs", SUM).write("problems/r/solution.rs", SUM);
    sandbox.write("problems/r/tests/1.in", "1 1").write("problems/r/tests/1.out", "3").judge(&BOTH).exits(2);

    let [bad, weak, wrong] = &listed(&sandbox, "Failed")[..] else { panic!("three failed") };
    assert!(bad.starts_with("p/bad CE: error"), "{bad}");
    assert!(weak.starts_with("p/weak AC: ") && weak.ends_with("the cases are too weak"), "{weak}");
    assert_eq!(wrong, "r WA on 1: line 1, token 1: expected 3, got 2");
    assert!(listed(&sandbox, "Not fully checked")[0].starts_with("q "));
    let [near] = &listed(&sandbox, "Near a limit")[..] else { panic!("one is near") };
    assert!(
        near.starts_with("p near the memory limit in 1 case; big took 9") && near.ends_with("of 100 MiB")
    );
    let slowest = &listed(&sandbox, "Slowest")[0];
    assert!(slowest.starts_with("p big took ") && slowest.ends_with(" of 60 s"), "{slowest}");
    let card = without_tags(&between(&sandbox, "id=\"problem-0\"", "</summary>"));
    assert!(card.ends_with("3 solutions · 2 cases · time limit 60 s · memory limit 100 MiB"), "{card}");
}

#[test]
fn an_input_is_held_once_and_exactly_unless_it_is_large() {
    let sandbox = Sandbox::solving(SUM);
    let (long, large) = ("1\n".repeat(500), "1\n".repeat(10_000));
    sandbox
        .case("1", "\n1\t2 \r\n3\r\n", "0")
        .case("2", &long, "0")
        .case("3", large, "0")
        .case("4", "1\x0C1", "0");
    sandbox.case("passed", "3", "3").write("solutions/p/three.rs", three("WA")).judge(&BOTH).exits(1);
    let run = page(&sandbox);
    let wanted = json!([
        {"text": "\n1\t2 \n3"},
        {"text": long.trim_end()},
        {"text": "1\n1\n1\n… 9997 more lines\nall 20 KiB in problems/p/tests/3.in", "partial": true, "path": "problems/p/tests/3.in"},
        {"text": "1\\x0c1", "exact": "1\x0C1\n"},
    ]);
    assert_eq!(run["inputs"], wanted);
    for solution in 0..2 {
        let inputs: Value =
            first_results(&run, solution).iter().map(|result| result["input"].clone()).collect();
        assert_eq!(inputs, json!([0, 1, 2, 3, null]));
    }
}

#[test]
fn the_page_gives_the_terminals_hints() {
    let sandbox = stage("");
    sandbox.case("1", "say\nyes", "YES").write("problems/p/tests/2.in", "say\n1").judge(&BOTH).exits(2);
    let run = page(&sandbox);
    let facts = |case: usize| first_results(&run, 0)[case]["facts"].to_string();
    assert!(facts(0).contains("only letter case differs") && facts(0).contains("--ignore-case"));
    assert!(facts(1).contains("save the right output as problems/p/tests/2.out"));
}

#[test]
fn the_header_says_what_an_attempt_should_have_got() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "2 2", "4").write("solutions/p/slow.rs", three("TLE")).judge(&BOTH).exits(1);
    let wanted = "p/slow WA on 1, but it should get TLE: line 1, token 1: expected 4, got 3";
    assert_eq!(listed(&sandbox, "Failed"), [wanted]);
}

#[test]
fn a_crash_is_shown_with_the_answer_that_was_expected() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "no number", "the answer").judge(&BOTH).exits(1);
    let run = page(&sandbox);
    let result = &first_results(&run, 0)[0];
    assert_eq!(result["verdict"], "RE");
    assert!(result["facts"].as_array().unwrap().contains(&json!(["answer", "the answer"])), "{result}");
}

#[test]
fn the_cases_are_not_blamed_for_a_score_that_is_too_low() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("problems/p/problem.toml", "[cases.sub]\npoints = 30").case("sub/1", "1 2", "3");
    sandbox.write("solutions/p/high.rs", three("10")).write("solutions/p/low.rs", three("50"));
    let ran = sandbox.judge(&BOTH).exits(1);
    assert_eq!(ran.text().matches("look for a case that it fails").count(), 1, "{}", ran.text());
    let solutions = &page(&sandbox)["problems"][0]["solutions"];
    assert!(solutions[1]["weak"].as_str().unwrap().contains("high.rs") && solutions[2]["weak"].is_null());
}

#[test]
fn a_packages_notes_are_on_its_card() {
    let sandbox = Sandbox::bare();
    sandbox.write("problem.yaml", "name: Sum").write("submissions/accepted/a.rs", SUM);
    sandbox.write("data/secret/1.in", "2 2").write("data/secret/1.ans", "4");
    let json = sandbox.judge(&[&BOTH[..], &["--json"]].concat()).exits(0).json();
    let note = json["problems"][0]["notes"][0].as_str().unwrap();
    assert!(between(&sandbox, "aria-label=\"Notes\">", "</ul>").contains(note), "{note}");
}

#[test]
fn a_formula_that_cannot_be_typeset_is_shown_as_it_was_typed() {
    let sandbox = Sandbox::solving(SUM);
    let (deep, long) =
        (format!("${}x{}$", r"\sqrt{".repeat(500), "}".repeat(500)), format!("${}$", "x".repeat(9000)));
    let bad = [r"$\frac1$", r"$$\char é$$", r"$\def\a{\a\a}\a$", r"$\message{<img src=x>}$", &deep, &long];
    sandbox.write("problems/p/statement.md", format!("$n^2$ {}", bad.join(" "))).case("1", "1", "1");
    sandbox.judge(&BOTH).exits(0).never_says("panic");
    let statement = between(&sandbox, "<article>", "</article>").replace("&lt;img src=x&gt;", "IMAGE");
    assert_eq!(statement.matches("<math").count(), 1);
    for source in bad {
        assert!(
            statement.contains(&format!("<code>{}</code>", source.replace("<img src=x>", "IMAGE"))),
            "{source}"
        );
    }
}
