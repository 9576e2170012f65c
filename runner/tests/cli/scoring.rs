//! Subtasks, and the scores that checkers and interactors give.

use serde_json::{Value, json};

use crate::actor::{ACTOR, stage};
use crate::sandbox::{Ran, Sandbox};

const SUBTASKS: &str = "[cases.sub1]\npoints = 30\nneeds = ['sample']\n[cases.sub2]\npoints = 70\n";

/// Ends as the output says: `score X` through testkit, or `STATUS WORDS` with those words on stderr.
/// As an interactor, it first passes the input on.
pub(crate) const SCORER: &str = r#"fn decide(output: &mut testkit::Reader) {
    let (first, rest) = (output.word(), output.line());
    match first.as_str() {
        "score" => testkit::score(rest.trim().parse().unwrap(), "so so"),
        "print" => println!("{}", rest.trim()),
        status => {
            eprintln!("{}", rest.trim().replace('|', "\n"));
            std::process::exit(status.parse().unwrap())
        }
    }
}

fn main() {
    if std::env::args().nth(2).unwrap().ends_with("log") {
        testkit::interactor(|input, solution, _| {
            solution.send(input.line());
            decide(solution)
        })
    }
    testkit::checker(|_, output, _| decide(output))
}
"#;

/// Prints the first line that it reads, and fails afterwards if that ends in `crash`.
pub(crate) const PARROT: &str = r#"fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    println!("{line}");
    assert!(!line.ends_with("crash"));
}
"#;

fn subtasks(settings: &str, wrong: &[&str]) -> Sandbox {
    let sandbox = stage(settings);
    for name in ["sample-1", "sub1/a", "sub1/b", "sub2/a", "sub2/b"] {
        sandbox.case(name, "say\n1", if wrong.contains(&name) { "2" } else { "1" });
    }
    sandbox
}

pub(crate) fn first_solution(ran: &Ran) -> Value {
    ran.json()["problems"][0]["solutions"][0].clone()
}

/// `total: group verdict score, …`
pub(crate) fn scores(solution: &Value) -> String {
    let word = |value: &Value| value.as_str().unwrap().to_owned();
    let groups = solution["groups"].as_array().unwrap().iter();
    let groups =
        groups.map(|own| format!("{} {} {}", word(&own["name"]), word(&own["verdict"]), own["score"]));
    format!("{}: {}", solution["score"], groups.collect::<Vec<_>>().join(", "))
}

fn test(sandbox: &Sandbox, more: &[&str]) -> Ran {
    sandbox.judge(&[&["test", "p", "--json", "--no-diagnosis"], more].concat())
}

/// Judges rows of what the scorer is to do, and the verdict and score that come of it.
#[track_caller]
fn assert_awards(role: &str, settings: &str, rows: &[(&str, &str)]) -> Ran {
    let sandbox = Sandbox::solving(PARROT);
    sandbox.write("problems/p/problem.toml", settings).write(&format!("problems/p/{role}.rs"), SCORER);
    for (index, (order, _)) in rows.iter().enumerate() {
        sandbox.write(&format!("problems/p/tests/g/{index}.in"), format!("{order}\n"));
    }
    let ran = test(&sandbox, &[]);
    let solution = first_solution(&ran);
    let cases = solution["cases"].as_array().unwrap().iter();
    let got: Vec<_> =
        cases.map(|case| format!("{} {}", case["verdict"].as_str().unwrap(), case["score"])).collect();
    assert_eq!(got, rows.iter().map(|row| row.1).collect::<Vec<_>>(), "\n{}", ran.text());
    ran
}

#[test]
fn every_report_shows_the_points_of_subtasks() {
    let sandbox = subtasks(SUBTASKS, &["sub2/b"]);
    let ran = sandbox.judge(&["test", "p", "--no-diagnosis", "--junit", "r.xml", "--html", "r.html"]);
    ran.exits(1).says("WA  score 30/100, 1 of 5 cases failed\n  sub1 30/30, sub2 0/70\n");
    let junit = sandbox.read("r.xml");
    assert!(junit.contains(r#"name="score" value="30""#) && junit.contains(r#"name="score sub2" value="0""#));
    assert!(sandbox.read("r.html").contains("sub1 30"));

    let solution = first_solution(&test(&sandbox, &[]));
    assert_eq!(scores(&solution), "30: sub1 AC 30, sub2 WA 0");
    let each: Vec<&Value> = solution["cases"].as_array().unwrap().iter().map(|case| &case["score"]).collect();
    assert_eq!((json!(each), &solution["max_score"]), (json!([null, 30, 30, 70, 0]), &json!(100)));
    assert_eq!(scores(&first_solution(&test(&subtasks("", &[]), &[]))), "null: ");
}

#[test]
fn a_group_gets_nothing_unless_all_that_it_needs_passes() {
    let sandbox = subtasks(&format!("{SUBTASKS}needs = ['sub1']\n"), &["sample-1"]);
    assert_eq!(scores(&first_solution(&test(&sandbox, &[]))), "0: sub1 AC 0, sub2 AC 0");
    sandbox.judge(&["test", "p", "--no-diagnosis"]).says("sub1 0/30 (sample failed)");
}

#[test]
fn a_score_that_rests_on_cases_that_did_not_run_is_unknown() {
    let sandbox = subtasks(SUBTASKS, &[]);
    for (case, wanted) in
        [("sub2", "null: sub2 AC 70"), ("sub2/a", "null: sub2 AC null"), ("sub1", "null: sub1 AC null")]
    {
        assert_eq!(scores(&first_solution(&test(&sandbox, &["--case", case]).exits(0))), wanted);
    }
}

#[test]
fn points_can_be_shared_nested_or_given_to_one_case() {
    for (settings, wanted) in [
        ("points = 100\nscoring.combine = 'sum'", "80: "),
        ("[cases.sub2]\npoints = 7\nscoring.combine = 'sum'", "3.5: sub2 WA 3.5"),
        (
            "cases.'sub2/a'.points = 1\ncases.'sub2/b'.points = 2\ncases.sub2.points = 3",
            "1: sub2 WA 1, sub2/a AC 1, sub2/b WA 0",
        ),
    ] {
        assert_eq!(scores(&first_solution(&test(&subtasks(settings, &["sub2/b"]), &[]))), wanted);
    }
}

#[test]
fn rules_that_cannot_be_followed_are_refused_by_name() {
    for (settings, words) in [
        ("cases.sub1.needs = ['sub2']\ncases.sub2.needs = ['sub1']", "`sub1`, `sub2` need each other"),
        ("cases.sub1.needs = ['sub1']", "`sub1` needs itself"),
        ("cases.sub1.needs = ['sub2/a']\ncases.sub2.needs = ['sub1']", "`sub1`, `sub2` need each other"),
        ("cases.sub1.needs = ['sub2']\ncases.'sub2/a'.needs = ['sub1']", "`sub1`, `sub2/a` need each other"),
        ("cases.'sub1/a'.needs = ['sub1']", "`sub1/a` needs itself"),
        ("cases.sub1.needs = ['sup2']", "needs `sup2`, which is no group or case"),
        ("cases.large.points = 5", "`large` is scored, and has no cases"),
        ("cases.sub1.points = nan", "problem.toml:1: `NaN` is not a score"),
        ("cases.sub1.points = -1", "too few"),
        ("scoring.range = [2, 1]", "the lower first"),
        ("points = 50\ncases.sub1.points = 60", "the total is 60, which is outside its range"),
    ] {
        subtasks(settings, &[]).judge(&["test", "p"]).exits(2).says(words);
    }
}

#[test]
fn an_attempt_can_expect_a_score() {
    let sandbox = subtasks(SUBTASKS, &["sub2/b"]);
    let attempt = |comment: &str| {
        sandbox.write("solutions/p/some.rs", format!("// expect: {comment}\n{ACTOR}"));
        sandbox.judge(&["test", "p", "--solution", "some", "--no-diagnosis"])
    };
    attempt("WA, score 20..30").exits(0).says("as expected");
    attempt("70").exits(1).says("but it should score 70");
    let rule = "[[attempts.'some.rs']]\ncases = 'sub1'\nscore = [0, 10]\n";
    sandbox.write("problems/p/problem.toml", format!("{SUBTASKS}{rule}"));
    attempt("70").exits(1).says("but it should score 0 to 10 on sub1");
    sandbox.write("problems/p/problem.toml", "");
    attempt("70").exits(1).says("the problem gives none");
}

#[test]
fn a_checker_gives_fractions_in_every_convention() {
    let sound = [
        ("score 1", "AC 40"),
        ("score 0.5", "WA 20"),
        ("7 points 0.25 by quitp", "WA 10"),
        ("7 points points_info=0.5 by quitpi", "WA 20"),
        ("7 partial 3/4", "WA 30"),
        ("75 partially correct (75) by _pc", "WA 30"),
        ("100 partially correct (100)", "AC 40"),
        ("print Score = 0.5", "WA 20"),
        ("0 ok", "AC 40"),
    ];
    let ran = assert_awards("checker", "cases.g.points = 40", &sound).exits(1).says("gave it 50%: so so");
    assert_eq!(scores(&first_solution(&ran)), "10: g WA 10");
    let others = [
        ("0 partially correct (0)", "WA 0"),
        ("1 wrong answer found|partially correct (100)", "WA 0"),
        ("score 1.5", "JE null"),
        ("score -0.5", "JE null"),
        ("score NaN", "JE null"),
        ("7 points", "JE null"),
        ("0 Score = inf", "JE null"),
    ];
    let ran = assert_awards("checker", "cases.g.points = 40", &others).exits(2);
    let ran = ran.says("the fraction 1.5, which is outside 0 to 1").says("not a finite number");
    assert_eq!(scores(&first_solution(&ran)), "null: g JE null");
}

#[test]
fn scores_can_be_points_or_have_no_bound() {
    let rows = [("score 40", "AC 40"), ("score 15", "WA 15"), ("score 41", "JE null")];
    assert_awards("checker", "[cases.g]\npoints = 40\nscoring.checker_gives = 'points'", &rows);
    let rows = [("score 1e12", "AC 1000000000000"), ("score -2.5", "AC -2.5"), ("0 ok", "JE null")];
    assert_awards("checker", "scoring.checker_gives = 'raw'", &rows);
    let ran = assert_awards("checker", "", &[("0 Score = 1200", "AC 1200"), ("print Score = 34", "AC 34")]);
    assert_eq!(scores(&first_solution(&ran.exits(0))), "1234: ");
    assert_awards("checker", "", &[("score 0.5", "WA null"), ("0 Score = good", "AC null")]);
}

#[test]
fn an_interactor_gives_a_score_to_a_solution_that_ends_well() {
    let rows = [
        ("score 1", "AC 8"),
        ("score 0.5", "WA 4"),
        ("7 points 0.5 crash", "RE 0"),
        ("0 Score = 0.25", "WA 2"),
    ];
    assert_awards("interactor", "cases.g.points = 8", &rows);
}

#[test]
fn a_partial_score_from_an_interactor_does_not_spare_the_checker() {
    for (checker, wanted) in [("std::process::exit(1)", 0), ("testkit::score(0.25, \"\")", 2), ("", 4)] {
        let sandbox = Sandbox::solving(PARROT);
        sandbox.write("problems/p/problem.toml", "points = 8").write("problems/p/tests/1.in", "score 0.5\n");
        sandbox.write("problems/p/interactor.rs", SCORER);
        sandbox.write("problems/p/checker.rs", format!("fn main() {{ {checker} }}"));
        assert_eq!(first_solution(&test(&sandbox, &[]).exits(1))["score"], wanted);
    }
}

#[test]
fn a_score_is_found_above_many_lines() {
    let order = format!("0 Score = 0.25{}", "|row".repeat(2000));
    let of_testlib = format!("7 points 0.5{}", "|row".repeat(2000));
    assert_awards("checker", "cases.g.points = 40", &[(&order, "WA 10"), (&of_testlib, "WA 20")]);
    assert_awards("checker", "", &[(&format!("0 Score = 0{}", "|row".repeat(2000)), "WA 0")]);
}

#[test]
fn a_percentage_fails_a_case_that_has_no_points() {
    let settings = "[cases.'g/0']\npoints = 40\nscoring.checker_gives = 'percent'";
    let rows = [("score 100", "AC 40"), ("score 100", "AC null"), ("score 0", "WA null")];
    assert_awards("checker", settings, &rows);
}

#[test]
fn no_points_at_all_are_never_a_pass() {
    let settings = "[cases.'g/0']\npoints = 40\nscoring.checker_gives = 'points'";
    let rows =
        [("score 40", "AC 40"), ("score 40", "AC null"), ("score 0", "WA null"), ("score NaN", "JE null")];
    assert_awards("checker", settings, &rows);
    for settings in ["", "objective = 'max'", "scoring.checker_gives = 'raw'"] {
        assert_awards("checker", settings, &[("print Score = 0", "WA 0")]).says("gave it the score 0");
    }
    assert_awards("checker", "objective = 'min'", &[("print Score = 0", "AC 0")]);
}

#[test]
fn a_group_may_need_a_part_of_itself() {
    let settings =
        "[cases]\nsub1.needs = ['sub1/a']\n'sub1/a'.points = 1\n'sub1/b' = {points = 2, needs = ['sub1/a']}";
    for (wrong, wanted) in [("", 3), ("sub1/a", 0), ("sub1/b", 1)] {
        assert_eq!(first_solution(&test(&subtasks(settings, &[wrong]), &[]))["score"], wanted);
    }
}

#[test]
fn needs_without_points_take_no_points_away() {
    let inner = format!("{SUBTASKS}[cases.'sub2/b']\nneeds = ['sub1/a']");
    for (settings, wrong, wanted) in [
        ("cases.sub1.needs = ['sample']", "", "null: "),
        ("points = 100\ncases.sub1.needs = ['sample']", "", "100: "),
        (&inner, "", "100: sub1 AC 30, sub2 AC 70"),
        (&inner, "sub2/a", "30: sub1 AC 30, sub2 WA 0"),
        (&inner, "sub1/a", "0: sub1 WA 0, sub2 AC 0"),
    ] {
        assert_eq!(scores(&first_solution(&test(&subtasks(settings, &[wrong]), &[]))), wanted, "{settings}");
    }
    let settings = "points = 100\ncases.sub1.needs = ['sampel']";
    subtasks(settings, &[]).judge(&["test", "p"]).exits(2).says("needs `sampel`");
}

#[test]
fn needs_are_followed_through_nested_groups() {
    let points = "[cases]\n'sub1/a'.points = 1\nsub2.points = 70\n";
    for needs in [
        "sub1.needs = ['sample']\nsub2.needs = ['sub1/a']",
        "'sub1/a'.needs = ['sample']\nsub2.needs = ['sub1']",
    ] {
        let sandbox = subtasks(&format!("{points}{needs}"), &["sample-1"]);
        assert_eq!(first_solution(&test(&sandbox, &[]))["score"], 0, "{needs}");
        let alone = first_solution(&test(&sandbox, &["--case", "sub1/a"]));
        assert!(scores(&alone).contains("sub1/a AC null"), "{alone}");
    }
}
