//! Kattis packages with scores, passes or included files: in place, imported and exported.

use crate::actor::ACTOR;
use crate::packages::{CURRENT, case, package};
use crate::passes::COUNTER;
use crate::sandbox::{Ran, Sandbox};
use crate::scoring::{PARROT, SCORER, first_solution, scores};

const LIMIT: &str = "limits: {time_limit: 5}\n";

/// Does as the output says: `STATUS FILE=TEXT…` writes those files, and exits so.
/// With the flag `relay` it counts to the answer instead, one pass for each step. With `talk` it asks first.
const VALIDATOR: &str = r#"use std::{fs, process::exit};
fn main() {
    let args: Vec<String> = std::env::args().collect();
    let has = |flag: &str| args.iter().any(|word| word == flag);
    let write = |name: &str, text: &str| fs::write(format!("{}{name}", args[3]), text).unwrap();
    let input = fs::read_to_string(&args[1]).unwrap();
    if has("talk") {
        print!("{input}");
    }
    let output = std::io::stdin().lines().next().map(Result::unwrap).unwrap_or_default();
    if has("relay") {
        let steps = fs::read_to_string(format!("{}steps", args[3])).unwrap_or_default() + "|";
        write("steps", &steps);
        let answer = fs::read_to_string(&args[2]).unwrap();
        let (order, last) = answer.trim().split_once(' ').unwrap();
        if output != steps.len().to_string() {
            exit(43);
        } else if output != last {
            write("nextpass.in", &format!("{order} {output}\n"));
        }
        exit(42);
    }
    let mut words = output.split(' ');
    let status = words.next().unwrap().parse().unwrap();
    words.filter_map(|word| word.split_once('=')).for_each(|(name, text)| write(name, text));
    exit(status);
}
"#;

fn test(sandbox: &Sandbox, problem: &str) -> Ran {
    sandbox.judge(&["test", problem, "--json", "--no-diagnosis"])
}

/// Judges the package `p` in place and after an import, which have to agree.
#[track_caller]
fn both_ways(sandbox: &Sandbox) -> Ran {
    let ran = test(sandbox, "p");
    sandbox.write("home/problems/.keep", "");
    let at_home = |arguments: &[&str]| Ran::of(sandbox.command(arguments).current_dir(sandbox.path("home")));
    at_home(&["import", "../p"]).exits(0);
    let imported = at_home(&["test", "p", "--attempts", "--json", "--no-diagnosis"]);
    assert_eq!(scores(&first_solution(&imported)), scores(&first_solution(&ran)));
    assert_eq!((imported.verdicts(), imported.code), (ran.verdicts(), ran.code), "{}", imported.text());
    ran
}

/// In `a` the second of three cases is wrong, and `b` has two right ones. The sample is wrong.
fn two_groups(metadata: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = package(&format!("{metadata}type: scoring\n{LIMIT}"));
    for name in ["sample/1", "secret/a/1", "secret/a/2", "secret/a/3", "secret/b/1", "secret/b/2"] {
        case(
            &sandbox,
            name,
            "say\n1\n",
            if ["sample/1", "secret/a/2"].contains(&name) { "2\n" } else { "1\n" },
        );
    }
    for (file, text) in files {
        sandbox.write(&format!("p/data/{file}"), text);
    }
    sandbox
}

/// A package whose submission has [`VALIDATOR`] do each of `orders`, in the group `g`.
fn validated(metadata: &str, group: &str, orders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.write("p/problem.yaml", format!("{metadata}type: scoring\n{LIMIT}"));
    sandbox.write("p/submissions/accepted/a.rs", PARROT).write("p/output_validators/v.rs", VALIDATOR);
    sandbox.write("p/data/secret/g/testdata.yaml", group);
    for (index, order) in orders.iter().enumerate() {
        case(&sandbox, &format!("secret/g/{index}"), &format!("{order}\n"), "");
    }
    sandbox
}

#[test]
fn cases_that_are_worth_less_than_the_package_says_give_no_full_marks() {
    for (metadata, file, keys) in [
        ("", "testdata.yaml", "range: 0 100\naccept_score: 0"),
        ("", "testdata.yaml", "range: 0 100\naccept_score: 30"),
        (CURRENT, "secret/a/test_group.yaml", "max_score: 30"),
    ] {
        let sandbox = package(&format!("{metadata}type: scoring\n{LIMIT}"));
        case(&sandbox, "secret/a/1", "say\n1\n", "1\n");
        sandbox.write(&format!("p/data/{file}"), keys);
        assert_eq!(first_solution(&both_ways(&sandbox).exits(1))["max_score"], 100.0);
    }
}

#[test]
fn the_default_grader_follows_each_of_its_flags() {
    for (secret, wanted) in [
        ("", "1: secret WA 1, secret/a WA 1, secret/b AC 0"),
        (
            "on_reject: continue\naccept_score: 10\nreject_score: -1",
            "39: secret WA 39, secret/a WA 19, secret/b AC 20",
        ),
        (
            "on_reject: continue\ngrader_flags: min accept_if_any_accepted",
            "0: secret AC 0, secret/a AC 0, secret/b AC 1",
        ),
        (
            "on_reject: continue\ngrader_flags: min max first_error",
            "1: secret WA 1, secret/a WA 1, secret/b AC 1",
        ),
        ("grader_flags: avg always_accept\naccept_score: 4", "3: secret AC 3, secret/a AC 2, secret/b AC 4"),
    ] {
        let root = "on_reject: continue\ngrader_flags: ignore_sample";
        let secret = if secret.contains("on_reject") {
            secret.to_owned()
        } else {
            format!("on_reject: break\n{secret}")
        };
        let sandbox = two_groups("", &[("testdata.yaml", root), ("secret/testdata.yaml", &secret)]);
        assert_eq!(scores(&first_solution(&both_ways(&sandbox))), wanted, "{secret}");
    }
    let stopped = "0: sample WA 0, secret WA 0, secret/a WA 0, secret/b AC 0";
    assert_eq!(scores(&first_solution(&both_ways(&two_groups("", &[])))), stopped);
}

#[test]
fn a_score_outside_its_range_is_the_packages_fault() {
    let files = [("testdata.yaml", "on_reject: continue"), ("secret/b/testdata.yaml", "range: 0 1")];
    let ran =
        both_ways(&two_groups("", &files)).exits(2).says("secret/b is 2, which is outside its range, 0 to 1");
    assert_eq!(first_solution(&ran)["verdict"], "JE");
}

#[test]
fn a_partly_accepted_submission_is_accepted_with_less_than_the_best_score() {
    for (root, words) in [
        ("range: 0 5\ngrader_flags: always_accept", None),
        ("range: 0 4\ngrader_flags: always_accept", Some("should not get the best score")),
        ("range: 0 5", Some("should be accepted in part")),
    ] {
        let sandbox = two_groups("", &[("testdata.yaml", &format!("on_reject: continue\n{root}"))]);
        sandbox.write("p/submissions/partially_accepted/some.rs", ACTOR);
        let some = both_ways(&sandbox).json()["problems"][0]["solutions"][1].clone();
        assert_eq!((&some["score"], &some["ok"]), (&4.into(), &words.is_none().into()), "{some}");
        assert!(some["message"].to_string().contains(words.unwrap_or("null")), "{some}");
    }
}

#[test]
fn groups_of_the_current_format_are_aggregated() {
    for (a, b, wanted) in [
        ("max_score: 30", "max_score: 70", "70: secret WA 70, secret/a WA 0, secret/b AC 70"),
        (
            "max_score: 30\nscore_aggregation: sum",
            "max_score: 70\nrequire_pass: sample",
            "20: secret WA 20, secret/a WA 20, secret/b AC 0",
        ),
        (
            "scoring: {score: 1, aggregation: min}",
            "scoring: {score: 9}",
            "9: secret WA 9, secret/a WA 0, secret/b AC 9",
        ),
    ] {
        let sandbox =
            two_groups(CURRENT, &[("secret/a/test_group.yaml", a), ("secret/b/test_group.yaml", b)]);
        assert_eq!(scores(&first_solution(&both_ways(&sandbox))), wanted);
    }
    let sandbox = two_groups(CURRENT, &[]);
    sandbox.write(
        "p/submissions/submissions.yaml",
        "other: {score: 80}\nother/b.rs: {secret: {score: [0, 50]}}",
    );
    sandbox.write("p/submissions/other/a.rs", ACTOR).write("p/submissions/other/b.rs", ACTOR);
    let all = both_ways(&sandbox).says("it should score 0 to 50 on secret").json();
    let all = &all["problems"][0]["solutions"];
    assert_eq!((scores(&all[1]), &all[1]["ok"]), ("80: secret WA 80".to_owned(), &true.into()));

    for (a, b, words) in [
        ("{}", "max_score: 70", "needs a `max_score`"),
        ("max_score: -1", "", "this is no `max_score`"),
        ("max_score: 1", "accept_score: 1", "mixes the legacy keys"),
        ("max_score: 1\nrequire_pass: secret/b", "max_score: 1\nrequire_pass: [secret/a]", "need each other"),
    ] {
        let sandbox =
            two_groups(CURRENT, &[("secret/a/test_group.yaml", a), ("secret/b/test_group.yaml", b)]);
        test(&sandbox, "p").exits(2).says(words);
    }
}

#[test]
fn an_output_validator_gives_scores_by_the_rules_of_its_format() {
    let legacy = "validation: custom score\n";
    let ran = both_ways(&validated(legacy, "", &["42 score.txt=2.5", "42 score.txt=-1"])).exits(0);
    assert_eq!(first_solution(&ran)["score"], 1.5);
    let sum = "max_score: 30\nscore_aggregation: sum";
    let ran = both_ways(&validated(CURRENT, sum, &["42", "42 score.txt=4", "42 score_multiplier.txt=0.5"]))
        .exits(1);
    assert_eq!(first_solution(&ran)["score"], 19);

    for (metadata, group, faults) in [
        (legacy, "", &["42", "42 score.txt=nan", "42 score.txt=much", "43 score.txt=1"][..]),
        ("validation: custom\n", "", &["42 score.txt=1"]),
        (
            CURRENT,
            sum,
            &["42 score.txt=11", "42 score_multiplier.txt=2", "42 score.txt=1 score_multiplier.txt=1"],
        ),
        (CURRENT, "max_score: 30", &["42 score.txt=30"]),
    ] {
        assert_eq!(test(&validated(metadata, group, faults), "p").verdicts(), vec!["JE"; faults.len()]);
    }
}

#[test]
fn only_the_best_score_gets_a_tick() {
    let (legacy, least) =
        ("validation: custom score\n", "validation: custom score\ngrading: {objective: min}\n");
    for (metadata, score, status) in [(legacy, 0, 1), (legacy, 100, 0), (least, 0, 0), (least, 100, 1)] {
        let sandbox = validated(metadata, "", &[&format!("42 score.txt={score}")]);
        sandbox.write("p/data/testdata.yaml", "range: 0 100");
        both_ways(&sandbox).exits(status);
    }
    both_ways(&validated(legacy, "", &["42 score.txt=0"])).exits(1).says("should score more than 0");
    both_ways(&validated(least, "", &["42 score.txt=0"])).exits(0);
    let sandbox = validated(CURRENT, "max_score: 30\nscore_aggregation: sum", &["42", "42 score.txt=0"]);
    sandbox.judge(&["test", "p"]).exits(1).says("but it should score 100").never_says("✓");
    sandbox.judge(&["test", "p", "--case", "secret/g/1"]).exits(1).says("should score 15 on secret/g/1");
    sandbox
        .write("p/submissions/submissions.yaml", "accepted: {score: [10, 20]}")
        .judge(&["test", "p"])
        .exits(0);
}

#[test]
fn a_validator_asks_for_passes_and_keeps_its_own_files_between_them() {
    for (kind, flags) in [("multi-pass", "[relay]"), ("[multi-pass, interactive]", "[relay, talk]")] {
        let sandbox = Sandbox::bare();
        sandbox.write(
            "p/problem.yaml",
            format!("{CURRENT}type: {kind}\nlimits: {{time_limit: 5, validation_passes: 3}}"),
        );
        sandbox.write("p/submissions/accepted/a.rs", COUNTER).write("p/output_validator/v.rs", VALIDATOR);
        sandbox.write("p/data/secret/test_group.yaml", format!("output_validator_args: {flags}"));
        for (index, answer) in ["add 1", "add 3", "idle 2", "add 4"].into_iter().enumerate() {
            case(&sandbox, &format!("secret/{index}"), "add 0\n", answer);
        }
        assert_eq!(
            both_ways(&sandbox).says("pass 2: rejected by").verdicts(),
            ["AC", "AC", "WA", "JE"],
            "{kind}"
        );
    }
}

#[test]
fn included_files_are_built_with_a_submission_and_lie_where_it_runs() {
    let sandbox = Sandbox::bare();
    let driver = r#"mod twice;
fn main() { println!("{}", twice::of(std::fs::read_to_string("deep/n.txt").unwrap().parse().unwrap())) }"#;
    sandbox.write("p/problem.yaml", LIMIT).write("p/include/rust/main.rs", driver);
    sandbox.write("p/include/default/deep/n.txt", "1").write("p/include/rust/deep/n.txt", "21");
    sandbox.write("p/submissions/accepted/twice.rs", "pub fn of(n: i32) -> i32 { n * 2 }");
    for wrong in ["wrong_answer", "rejected"] {
        sandbox.write(&format!("p/submissions/{wrong}/twice.rs"), "pub fn of(n: i32) -> i32 { n }");
    }
    case(&sandbox, "secret/1", "", "42\n");
    assert_eq!(both_ways(&sandbox).exits(0).verdicts(), ["AC"]);
}

#[test]
fn an_exported_package_scores_as_its_problem_does() {
    let sandbox = Sandbox::solving(PARROT);
    let settings = "cases.a = {points = 30}\ncases.b = {points = 50, needs = ['a']}\ncases.c = {points = 20, needs = ['sample']}";
    sandbox.write("problems/p/problem.toml", settings).write("problems/p/checker.rs", SCORER);
    for (name, input) in
        [("sample-1", "0 ok"), ("a/1", "score 1.0"), ("b/1", "0 b"), ("c/1", "print Score = 1")]
    {
        sandbox.write(&format!("problems/p/tests/{name}.in"), format!("{input}\n"));
    }
    let half = PARROT.replace("unwrap();", r#"unwrap().replace("1.0", "0.5");"#);
    sandbox.write("solutions/p/half.rs", format!("// expect: 35\n{half}"));
    sandbox.judge(&["test", "p", "--attempts"]).exits(0);
    sandbox.judge(&["export", "p", "package"]).exits(0).says("partially_accepted/half.rs");
    let all = test(&sandbox, "package").exits(0).json()["problems"][0]["solutions"].clone();
    assert_eq!((&all[0]["score"], &all[1]["score"]), (&100.into(), &35.into()));
    assert!(scores(&all[1]).contains("secret/a AC 15, secret/b WA 0"), "{}", scores(&all[1]));
}

#[test]
fn a_submission_needs_the_best_of_each_group_or_the_score_in_its_tag() {
    let sandbox = Sandbox::bare();
    sandbox.write("p/problem.yaml", format!("type: scoring\nvalidation: custom score\n{LIMIT}"));
    sandbox.write("p/output_validators/v.rs", VALIDATOR).write("p/submissions/accepted/a.rs", PARROT);
    sandbox.write("p/data/secret/testdata.yaml", "range: 0 100");
    case(&sandbox, "sample/1", "42 score.txt=0\n", "");
    case(&sandbox, "secret/1", "42 score.txt=30\n", "");
    test(&sandbox, "p").exits(1).says("it should score 100 on secret");
    let tagged = |score| format!("// @EXPECTED_SCORE@: {score}\n{PARROT}");
    test(sandbox.write("p/submissions/accepted/a.rs", tagged(30)), "p").exits(0);
    test(sandbox.write("p/submissions/partial/b.rs", tagged(20)), "p").exits(1).says("it should score 20");
}
