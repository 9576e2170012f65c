//! Kattis problem packages, judged in place.

mod library_checker;
mod polygon;

use std::path::Path;

use crate::actor::ACTOR;
use crate::sandbox::{Ran, SUM, Sandbox};

pub(crate) const LEGACY: &str = "name: P\n";
pub(crate) const CURRENT: &str = "problem_format_version: 2025-09\nname: {sv: Q, en: P}\n";
pub(crate) const QUICK: &str = "limits: {time_limit: 0.3, memory: 64, output: 1}\n";

/// As an input validator, refuses an input that holds one of its arguments. As an output validator,
/// exits with the status that the output names, and reports that with its arguments. With `talk` it asks first.
pub(crate) const VALIDATOR: &str = r#"fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if args.get(2).is_none_or(|folder| !folder.ends_with('/')) {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let banned = args.iter().find(|word| input.contains(*word));
        banned.inspect(|word| eprintln!("{word} is banned"));
        std::process::exit(if banned.is_some() { 43 } else { 42 });
    }
    let [input, answer] = [&args[0], &args[1]].map(|path| std::fs::read_to_string(path).unwrap());
    let mut output = String::new();
    if args.iter().any(|word| word == "talk") {
        print!("{input}");
    }
    std::io::stdin().read_line(&mut output).unwrap();
    let message = format!("{}judgemessage.txt", args[2]);
    assert!(!std::path::Path::new(&message).exists());
    std::fs::write(message, format!("got {} for {} with {:?}", output.trim(), answer.trim(), &args[3..])).unwrap();
    std::process::exit(output.trim().parse().unwrap_or(43));
}
"#;

/// The package `p`, whose one accepted submission is [`ACTOR`].
pub(crate) fn package(metadata: &str) -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.write("p/problem.yaml", metadata).write("p/submissions/accepted/actor.rs", ACTOR);
    sandbox
}

pub(crate) fn case(sandbox: &Sandbox, name: &str, input: &str, answer: &str) {
    sandbox.write(&format!("p/data/{name}.in"), input).write(&format!("p/data/{name}.ans"), answer);
}

fn test(sandbox: &Sandbox) -> Ran {
    sandbox.judge(&["test", "p", "--json", "--no-diagnosis"])
}

/// The folders of the submissions that came out as expected.
fn satisfied(ran: &Ran) -> String {
    let json = ran.json();
    let all = json["problems"][0]["solutions"].as_array().unwrap().iter();
    let passed = all.filter(|solution| solution["ok"] == true);
    passed
        .map(|solution| solution["path"].as_str().unwrap().split('/').nth(2).unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

fn listing(folder: &Path) -> Vec<String> {
    let below = |path: std::path::PathBuf| {
        if path.is_dir() { listing(&path) } else { vec![path.display().to_string()] }
    };
    let mut all: Vec<String> =
        folder.read_dir().unwrap().flat_map(|entry| below(entry.unwrap().path())).collect();
    all.sort();
    all
}

#[test]
fn the_default_validator_follows_each_group_s_flags() {
    let rows = [
        ("", "YES  1", "yes\n1\n", "AC"),
        ("", "1.0", "1\n", "WA"),
        ("", "É", "é\n", "WA"),
        ("case_sensitive", "YES", "yes\n", "WA"),
        ("space_change_sensitive", "A  b", "a  b\n", "AC"),
        ("space_change_sensitive", "a b", "a  b\n", "WA"),
        ("space_change_sensitive", "a", "a", "WA"),
        ("float_tolerance 1e-3", "+.1e4 5. No", "1000.5 5 no\n", "AC"),
        ("float_tolerance 1e-3", "0x10", "16\n", "WA"),
        ("float_absolute_tolerance 1e-3", "1000", "1000.5\n", "WA"),
        ("float_absolute_tolerance 1e-3", "0.0005", "0\n", "AC"),
        ("float_absolute_tolerance 1e-3", "10000000000000002", "1e16\n", "WA"),
        ("float_relative_tolerance 1e-3", "1000", "1000.5\n", "AC"),
        ("float_relative_tolerance 1e-3", "0.0005", "0\n", "WA"),
    ];
    for (metadata, file) in [(LEGACY, "testdata.yaml"), (CURRENT, "test_group.yaml")] {
        let sandbox = package(&format!("{metadata}{QUICK}"));
        for (index, (flags, output, answer, _)) in rows.iter().enumerate() {
            let settings = match metadata {
                LEGACY => format!("output_validator_flags: '{flags}'"),
                _ => format!("output_validator_args: [{}]", flags.replace(' ', ", ")),
            };
            sandbox.write(&format!("p/data/secret/{index}/{file}"), settings);
            case(&sandbox, &format!("secret/{index}/deeper/1"), &format!("say\n{output}\n"), answer);
        }
        assert_eq!(test(&sandbox).exits(1).verdicts(), rows.map(|row| row.3));
    }
}

#[test]
fn each_folder_s_rule_is_over_all_cases() {
    let folders = ["brute_force", "rejected", "run_time_error", "time_limit_exceeded", "wrong_answer"];
    for (metadata, orders, passing) in [
        (LEGACY, &["say\n1"][..], "accepted"),
        (LEGACY, &["say\n1", "say\n2"], "rejected wrong_answer"),
        (LEGACY, &["say\n2", "spin"], "rejected time_limit_exceeded"),
        (CURRENT, &["say\n2", "spin"], "rejected"),
        (LEGACY, &["say\n2", "panic"], "rejected run_time_error"),
        (CURRENT, &["say\n2", "panic"], "rejected"),
        (CURRENT, &["say\n1", "touch 100"], "brute_force rejected run_time_error"),
        (CURRENT, &["flood"], "rejected wrong_answer"),
    ] {
        let sandbox = package(&format!("{metadata}{QUICK}"));
        for folder in folders {
            sandbox.write(&format!("p/submissions/{folder}/actor.rs"), ACTOR);
        }
        for (index, order) in orders.iter().enumerate() {
            case(&sandbox, &format!("secret/{index}"), &format!("{order}\n"), "1\n");
        }
        assert_eq!(satisfied(&test(&sandbox).exits(1)), passing, "{metadata} {orders:?}");
    }
}

#[test]
fn submissions_yaml_replaces_a_folder_s_rule_or_adds_to_it() {
    let sandbox = package(&format!("{CURRENT}{QUICK}"));
    case(&sandbox, "sample/1", "say\n1\n", "1\n");
    case(&sandbox, "secret/1-hard", "say\n2\n", "1\n");
    let with = |yaml: &str| {
        sandbox.write("p/submissions/submissions.yaml", yaml).judge(&["test", "p", "--no-diagnosis"])
    };
    with("accepted: {permitted: [AC, WA]}").exits(0);
    with("accepted/*: {permitted: [AC, WA]}").exits(1);
    let loose = "accepted: {permitted: [AC, WA]}\n'*/{actor,other}.rs':\n";
    with(&format!("{loose}  secret/*-hard: {{required: [WA]}}")).exits(0);
    with(&format!("{loose}  sample: {{required: [RTE]}}")).exits(1).says("it should get RE on sample");
    with(&format!("{loose}  secret: {{permitted: [AC]}}"))
        .exits(1)
        .says("secret/1-hard may only get AC, not WA");
    with(&format!("{loose}  secret/none: {{permitted: [AC]}}")).exits(2).says("`secret/none`");
    with("accepted:\n  permited: [AC]").exits(2).says("submissions.yaml:2").says("did you mean `permitted`");
}

#[test]
fn an_output_validator_speaks_by_42_and_43_and_the_package_is_left_as_it_was() {
    let sandbox = package(&format!("validation: custom\nvalidator_flags: a b\n{QUICK}"));
    sandbox.write("p/output_validators/check/main.rs", VALIDATOR);
    sandbox.write("p/data/secret/testdata.yaml", "output_validator_flags: c");
    for status in ["0", "1", "42", "43"] {
        case(&sandbox, &format!("secret/{status}"), &format!("say\n{status}\n"), "key\r\n");
    }
    let before = listing(&sandbox.path(""));
    let ran = test(&sandbox).exits(2).says("failed with status 0");
    assert_eq!(ran.verdicts(), ["JE", "JE", "AC", "WA"]);
    assert_eq!(
        ran.json()["problems"][0]["solutions"][0]["cases"][3]["message"],
        r#"got 43 for key with ["a", "b", "c"]"#
    );
    assert_eq!(listing(&sandbox.path("")), before);
}

#[test]
fn a_submission_can_be_required_to_bring_about_a_message() {
    let sandbox = package(&format!("{CURRENT}{QUICK}"));
    sandbox
        .write("p/output_validator/check.rs", VALIDATOR)
        .write("p/data/secret/1.yaml", "output_validator_args: [own]");
    case(&sandbox, "secret/1", "say\n42\n", "");
    sandbox.write("p/submissions/submissions.yaml", "accepted: {message: '[\"own\"]'}");
    test(&sandbox).exits(0);
    sandbox.write("p/submissions/submissions.yaml", "accepted: {message: never}");
    sandbox.judge(&["test", "p"]).exits(1).says("should say \"never\"");
}

#[test]
fn an_interactive_validator_s_acceptance_lets_the_solution_finish() {
    let echo = r#"fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        let (status, then) = line.split_once(' ').unwrap();
        println!("{status}");
        std::io::read_to_string(std::io::stdin()).unwrap();
        assert!(then != "panic");
    }"#;
    let sandbox = package(&format!("problem_format_version: 2023-07-draft\ntype: interactive\n{QUICK}"));
    sandbox
        .write("p/submissions/accepted/actor.rs", echo)
        .write("p/output_validator/talk/main.rs", VALIDATOR);
    sandbox.write("p/data/secret/test_group.yaml", "output_validator_args: [talk]");
    for (index, order) in ["42 end", "43 end", "42 panic", "43 panic", "0 end"].iter().enumerate() {
        case(&sandbox, &format!("secret/{index}"), &format!("{order}\n"), "key\n");
    }
    assert_eq!(test(&sandbox).says("got 43 for key").verdicts(), ["AC", "WA", "RE", "WA", "JE"]);
}

#[test]
fn every_input_validator_that_is_a_program_runs_with_its_arguments() {
    let sandbox = package(&format!("{CURRENT}{QUICK}"));
    sandbox.write("p/input_validators/a.rs", VALIDATOR).write("p/input_validators/b/main.rs", VALIDATOR);
    sandbox
        .write("p/input_validators/c.ctd", "EOF")
        .write("p/data/secret/test_group.yaml", "input_validator_args: {b: [7]}");
    for name in ["sample/7", "secret/1", "secret/7"] {
        case(&sandbox, name, &format!("say\n{name}\n"), name);
    }
    let ran = test(&sandbox).exits(2).says("input_validators/b refuses the input: 7 is banned");
    assert_eq!(ran.verdicts(), ["AC", "AC", "JE"]);
    assert!(
        ran.json()["problems"][0]["notes"][0]
            .as_str()
            .unwrap()
            .starts_with("input_validators/c.ctd is not run")
    );
}

#[test]
fn the_user_s_own_solution_is_judged_under_the_derived_limit() {
    let sandbox = package("limits: {time_multiplier: 2, time_resolution: 7}");
    sandbox.write("p/submissions/accepted/actor.rs", SUM).write("mine.rs", SUM);
    sandbox.write(
        "p/submissions/accepted/parts/main.rs",
        "mod one;\nfn main() { println!(\"{}\", one::ONE + 2) }",
    );
    sandbox.write("p/submissions/accepted/parts/one.rs", "pub const ONE: u8 = 1;");
    case(&sandbox, "sample/1", "1 2\n", "3\n");
    case(&sandbox, "secret/1", "3\n", "3\n");
    assert_eq!(
        test(&sandbox).exits(0).solutions(),
        ["p/submissions/accepted/actor.rs", "p/submissions/accepted/parts"]
    );
    let own = sandbox.judge(&["test", "p", "--solution", "mine.rs", "--case", "secret", "--json"]).exits(0);
    assert_eq!(
        (own.solutions(), own.case_names()),
        (vec!["mine.rs".to_owned()], vec!["secret/1".to_owned()])
    );
    own.says("the time limit is 7");
    for chosen in [&["p", "--solution", "accepted/parts"][..], &["p/submissions/accepted/parts/main.rs"]] {
        let ran = sandbox.judge(&[&["test", "--json"], chosen].concat()).exits(0);
        assert!(matches!(&ran.solutions()[..], [only] if only.ends_with("accepted/parts")));
    }
    sandbox.write("p/.timelimit", "3\n");
    test(&sandbox).exits(0).never_says("the time limit is");
}

#[test]
fn a_package_among_a_workspace_s_problems_ignores_its_defaults() {
    let sandbox = Sandbox::bare();
    sandbox
        .write("judge.toml", "compare = 'exact'\n")
        .write("problems/p/problem.yaml", format!("\u{FEFF}name: P\r\n{QUICK}"));
    sandbox.write("problems/p/submissions/accepted/sum.rs", SUM).write("solutions/p/mine.rs", SUM);
    sandbox.write("problems/p/data/secret/1.in", "1 2").write("problems/p/data/secret/1.ans", " 3 ");
    sandbox.judge(&["test"]).exits(0).says("p/accepted/sum.rs").says("p/mine");
}

#[test]
fn what_is_unsupported_or_broken_is_named_and_nothing_is_judged() {
    let deep = format!("name: {}{}", "[".repeat(5000), "]".repeat(5000));
    let doubled = (1..40).map(|level| format!("  - &a{level} [*a{0}, *a{0}]\n", level - 1));
    let bomb = format!("name:\n  - &a0 [x]\n{}", doubled.collect::<String>());
    for (file, text, words) in [
        ("problem.yaml", "validation: custom score", "scoring problems"),
        ("problem.yaml", "type: multi-pass", "the package has none"),
        ("problem.yaml", "type: submit-answer", "submit-answer problems"),
        ("problem.yaml", "name: P\nproblem_format_version: 2031-01", "problem.yaml:2: the format `2031-01`"),
        ("problem.yaml", "validation: custom", "the package has none"),
        (
            "problem.yaml",
            "name: P\nlimits:\n  memroy: 1",
            "problem.yaml:3: unknown key `memroy`; did you mean `memory`?",
        ),
        ("problem.yaml", "name: P\nlimits:\n  memory: -1", "problem.yaml:3: "),
        ("problem.yaml", "name: P\nsource: [a\nlicense: b: c", "problem.yaml:"),
        ("judge.toml", "readable = ['~']", "move it to the folder above"),
        ("checker.py", "", "it is not this format's checker"),
        ("problem.yaml", "validator_flags: float_tolerance 1e6", "did you mean 1e-6?"),
        ("problem.yaml", "validator_flags: float_absolute_tolerance 5e6", "did you mean 5e-6?"),
        ("problem.yaml", "validator_flags: float_tolerence 1", "did you mean `float_tolerance`?"),
        ("problem.yaml", &deep, "problem.yaml:1: "),
        ("problem.yaml", &bomb, "problem.yaml:"),
        ("domjudge-problem.ini", "special_compare = 'float'", "`special_compare` names `float`"),
        ("domjudge-problem.ini", "special_compare=compare\r\nspecial_run=talk", "`special_run` names `talk`"),
        ("data/testdata.yaml", "grading: custom", "custom graders"),
        ("static_validator/a.py", "", "static validators"),
        ("output_validator/run", "", "`build` and `run` scripts"),
        ("data/secret/1.files/a", "", "files of their own"),
        ("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, '{{eps}}']", "constants"),
        (
            "data/secret/test_group.yaml",
            "output_validator_args: [float_tolerance, 0.1, float_relative_tolerance, 0.1]",
            "again",
        ),
        ("data/testdata.yaml", "grader_flags: accept_if_any_accepted", "graders"),
    ] {
        let sandbox = package(&format!("{CURRENT}constants: {{eps: 1}}"));
        case(&sandbox, "secret/1", "say\n1\n", "1\n");
        sandbox.write(&format!("p/{file}"), text);
        assert!(test(&sandbox).exits(2).says(words).solutions().is_empty());
    }
}

#[test]
fn a_link_out_of_the_package_is_refused() {
    let sandbox = package(QUICK);
    sandbox.write("private.txt", "say\nprivate\n").write("p/data/secret/1.ans", "");
    crate::sandbox::symlink(sandbox.path("private.txt"), sandbox.path("p/data/secret/1.in")).unwrap();
    test(&sandbox).exits(2).says("outside the package");
}

#[test]
fn a_link_to_a_private_file_is_refused_wherever_it_would_be_read() {
    for name in ["tests/9.in", "solution.py", ".timelimit", "case-records.toml"] {
        let sandbox = package(QUICK);
        case(&sandbox, "secret/1", "say\n2\n", "2\n");
        sandbox.write(".private", "say\nhunter2\n").write("p/tests/9.out", "");
        crate::sandbox::symlink(sandbox.path(".private"), sandbox.path(&format!("p/{name}"))).unwrap();
        test(&sandbox).exits(2).says("outside the package").never_says("hunter2");
    }
}

#[test]
fn a_link_is_followed_within_the_contest_s_repository_and_to_a_header_without_one() {
    let link = |sandbox: &Sandbox, target: &str, name: &str| {
        sandbox
            .write(target, "say\n1\n")
            .write("p/input_validators/.keep", "")
            .write("home/problems/.keep", "");
        crate::sandbox::symlink(sandbox.path(target), sandbox.path(name)).unwrap();
    };
    let sandbox = package(QUICK);
    case(&sandbox, "secret/1", "say\n2\n", "2\n");
    link(&sandbox, "shared/checks.h", "p/input_validators/checks.h");
    test(&sandbox).exits(0);

    link(&sandbox, "shared/2.in", "p/data/secret/2.in");
    test(sandbox.write("p/data/secret/2.ans", "1\n")).exits(2).says("outside the package");
    test(sandbox.write(".git/HEAD", "")).exits(0);
    Ran::of(sandbox.command(&["import", "../p"]).current_dir(sandbox.path("home"))).exits(0).says("2 cases");
    link(&sandbox, ".git/config", "p/data/secret/3.in");
    test(&sandbox).exits(2).says("outside the package");
}

#[test]
fn a_tag_says_what_a_submission_outside_the_usual_folders_may_get() {
    let sandbox = package(QUICK);
    case(&sandbox, "secret/1", "say\n2\n", "1\n");
    sandbox.write("p/submissions/other/a.rs", format!("// @EXPECTED_SCORE@: WRONG-ANSWER\n{ACTOR}"));
    for (folder, tag) in
        [("fits", "TIMELIMIT, wrong-answer"), ("rejected", "RUN-ERROR"), ("wrong_answer", "CORRECT")]
    {
        sandbox.write(
            &format!("p/submissions/{folder}/a.rs"),
            format!("/* @EXPECTED_RESULTS@: {tag} */\n{ACTOR}"),
        );
    }
    let ran = test(&sandbox).says("wrong_answer/a.rs is held to its folder");
    assert_eq!(satisfied(&ran), "fits other wrong_answer");
}

#[test]
fn what_a_package_lacks_or_cannot_use_is_named_and_the_rest_is_judged() {
    let sandbox = package("");
    std::fs::remove_file(sandbox.path("p/problem.yaml")).unwrap();
    case(&sandbox, "secret/1", "say\n1\n", "1\n");
    sandbox.write("p/data/secret/2.ans", "").write("p/.timelimit", "2");
    crate::sandbox::symlink(".", sandbox.path("p/data/secret/again")).unwrap();
    sandbox.write("p/data/secret/3.input", "").write("p/submissions/loose.py", "");
    let ran = test(&sandbox).exits(0).says("no problem.yaml, so its limits, a tolerance or a checker");
    let ran = ran.says("not judged: data/secret/3.input").says("submissions/loose.py is not run");
    assert_eq!(
        ran.says("left out: data/secret/2.ans").says("secret/again is left out").case_names(),
        ["secret/1"]
    );
}

#[test]
fn a_package_that_lacks_secret_cases_is_judged_on_the_rest_and_gets_no_tick() {
    let sandbox = package(&format!("{CURRENT}{QUICK}"));
    let generators =
        "data:\n  secret:\n    data:\n      - a: gen.py 1\n      - big:\n          data: {b: {copy: x}}\n";
    sandbox.write("p/generators/generators.yaml", generators);
    test(&sandbox).exits(2).says("bt generate");
    case(&sandbox, "sample/1", "say\n1\n", "1\n");
    assert_eq!(test(&sandbox).exits(2).says("bt generate").verdicts(), ["AC"]);
    sandbox.judge(&["test", "p"]).exits(2).says("1 case").never_says("✓");
    sandbox.judge(&["test", "p", "--case", "sample/1"]).exits(0);
    case(&sandbox, "secret/a", "say\n2\n", "2\n");
    test(&sandbox).exits(2).says("1 of the 2 or more cases");
    case(&sandbox, "secret/big/b", "say\n3\n", "3\n");
    test(&sandbox).exits(0).never_says("bt generate");
}
