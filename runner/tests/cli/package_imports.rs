//! `judge import` on Kattis problem packages.

use serde_json::{Value, json};

use crate::actor::ACTOR;
use crate::importing::zipped;
use crate::packages::{CURRENT, QUICK, VALIDATOR, case, package};
use crate::sandbox::{SUM, Sandbox};

/// For each solution, whether it came out as expected and what each case got.
fn judgement(sandbox: &Sandbox, problem: &str) -> Vec<String> {
    let json =
        sandbox.judge(&["test", problem, "--attempts", "--validate", "--json", "--no-diagnosis"]).json();
    assert_eq!(json["problems"][0]["error"], Value::Null);
    let sum_up = |solution: &Value| {
        let cases =
            solution["cases"].as_array().unwrap().iter().map(|case| json!([case["name"], case["verdict"]]));
        json!([solution["ok"], solution["expected"], cases.collect::<Vec<_>>()]).to_string()
    };
    let mut all: Vec<String> =
        json["problems"][0]["solutions"].as_array().unwrap().iter().map(sum_up).collect();
    all.sort();
    all
}

#[track_caller]
fn assert_judges_the_same(sandbox: &Sandbox, solutions: usize) {
    sandbox
        .write("problems/.keep", "")
        .write("judge.toml", "absolute_tolerance = 100\ninput_file = 'in.txt'\n");
    sandbox.judge(&["import", "p"]).exits(0);
    let in_place = judgement(sandbox, "./p");
    assert_eq!(in_place.len(), solutions);
    assert_eq!(judgement(sandbox, "problems/p"), in_place);
}

#[test]
fn an_imported_package_keeps_its_groups_flags_and_its_submissions_rules() {
    let sandbox = package(&format!("{CURRENT}{QUICK}"));
    for path in ["wrong_answer/actor.rs", "rejected/checker.rs", "run_time_error/parts/main.rs"] {
        sandbox.write(&format!("p/submissions/{path}"), ACTOR);
    }
    sandbox
        .write("p/data/secret/a/test_group.yaml", "output_validator_args: [float_relative_tolerance, 0.5]");
    sandbox.write("p/data/secret/a/2.yaml", "output_validator_args: [case_sensitive]");
    for name in ["sample/1", "secret/a/1", "secret/a/2"] {
        case(&sandbox, name, "say\nA 5\n", "a 4\n");
    }
    case(&sandbox, "secret/b/1", "panic\n", "\n");
    sandbox
        .write("p/statement/problem.sv.md", "Hej")
        .write("p/statement/problem.en.md", "Add $a$.{{nextsample}}\n");
    assert_judges_the_same(&sandbox, 4);
    assert_eq!(sandbox.read("problems/p/statement.md"), "# P\n\nAdd $a$.\n");
    assert!(sandbox.read("solutions/p/actor.rs").starts_with("// expect: WA"));
}

#[test]
fn an_imported_package_keeps_its_validators_protocol() {
    let sandbox = package(&format!("{CURRENT}{QUICK}"));
    for path in ["output_validator/check/main.rs", "input_validators/a.rs", "input_validators/b/main.rs"] {
        sandbox.write(&format!("p/{path}"), VALIDATOR);
    }
    sandbox.write(
        "p/data/secret/test_group.yaml",
        "input_validator_args: {b: [seven]}\noutput_validator_args: ['x \"y']",
    );
    for (name, output) in [("1", "42"), ("2", "43"), ("3", "42\nseven")] {
        case(&sandbox, &format!("secret/{name}"), &format!("say\n{output}\n"), "key\n");
    }
    assert_judges_the_same(&sandbox, 1);
    let ran = sandbox.judge(&["test", "p", "--validate", "-v"]).exits(2);
    ran.says(r#"got 43 for key with ["x \"y"]"#).says("seven is banned");
}

#[test]
fn a_zipped_package_gets_its_derived_limit_and_is_known_again() {
    let sandbox = Sandbox::bare();
    let mut files = vec![
        ("sum/problem.yaml", "name: Add Them\nlimits: {time_resolution: 9}"),
        ("sum/data/secret/1.in", "1 2\n"),
        ("sum/data/secret/1.ans", "3\n"),
        ("sum/submissions/accepted/a.rs", SUM),
    ];
    sandbox.write("problems/.keep", "").write("a.zip", zipped(&files));
    sandbox.judge(&["import", "a.zip"]).exits(0);
    assert!(sandbox.read("problems/sum/problem.toml").contains("time_limit = \"9s\""));
    sandbox.judge(&["test", "sum"]).exits(0);
    sandbox.judge(&["import", "a.zip"]).exits(0).says("nothing new");

    files[0].1 = "type: submit-answer";
    sandbox
        .write("b.zip", zipped(&files))
        .judge(&["import", "b.zip"])
        .exits(2)
        .says("b.zip: sum/problem.yaml: submit-answer");
    assert_eq!(sandbox.path("problems").read_dir().unwrap().count(), 2);
}

#[test]
fn a_package_keeps_its_pdf_and_attachments_and_marks_a_derived_limit() {
    let sandbox = package("name: P");
    case(&sandbox, "secret/1", "say\n1\n", "1\n");
    sandbox.write("problems/.keep", "").write("p/problem.pdf", "%PDF").write("p/attachments/big.in", "9");
    crate::sandbox::symlink(".", sandbox.path("p/attachments/again")).unwrap();
    sandbox.judge(&["import", "p"]).exits(0).says("  1 case").says("attachments/again is left out");
    assert_eq!(
        sandbox.read("problems/p/problem.pdf") + &sandbox.read("problems/p/attachments/big.in"),
        "%PDF9"
    );
    let settings = sandbox.read("problems/p/problem.toml");
    assert!(
        settings.lines().any(|line| line.starts_with("time_limit") && line.contains("# assumed")),
        "{settings}"
    );
}
