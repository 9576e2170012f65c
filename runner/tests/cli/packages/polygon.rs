//! Polygon's packages, most of which lack their generated inputs and all their answers.

use walkdir::WalkDir;

use crate::sandbox::{SUM, Sandbox};

/// Prints its arguments, unless the first is an order.
const GENERATOR: &str = r#"fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match &*words[0] {
        "files" => ["01", "2"].iter().for_each(|name| std::fs::write(name, format!("{name} 7\n")).unwrap()),
        "copy" => print!("{}", std::fs::read_to_string(&words[1]).unwrap()),
        "fail" => panic!("no such mode"),
        _ => println!("{}", words.join(" ")),
    }
}"#;
/// Gives half for an output that is one too small.
pub(super) const CHECKER: &str = r#"fn main() {
    let number = |index| std::fs::read_to_string(std::env::args().nth(index).unwrap()).unwrap().trim().parse::<i64>();
    match number(3).unwrap() - number(2).unwrap() {
        0 => {}
        1 => { eprintln!("points 50 nearly"); std::process::exit(7) }
        _ => { eprintln!("another sum"); std::process::exit(1) }
    }
}"#;
const VALIDATOR: &str = r#"fn main() {
    let is_small = std::env::args().skip(1).eq(["--testset", "tests", "--group", "small"]);
    assert!(!is_small || std::io::read_to_string(std::io::stdin()).unwrap().len() < 6, "too long for its group");
}"#;
/// Right for sums of up to 100.
pub(super) const CAPPED: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>().min(100));
}"#;

const DESCRIPTOR: &str = r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="sum">
  <names><name language="russian" value="Сумма"/><name language="english" value="A &amp; B"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>2500</time-limit>
      <memory-limit>134217728</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" group="small" points="30.0"/>
        <test method="generated" cmd="gen 2 3" group="small" points="0.0"/>
        <test method="generated" cmd="gen 100 1" group="large" points="60"/>
        <test method="generated" cmd="gen files" from-file="1" group="each" points="4"/>
        <test method="generated" cmd="gen files" from-file="2" group="each" points="6"/>
        <test method="generated" cmd="gen copy numbers.txt" group="each" points="0"/>
      </tests>
      <groups>
        <group name="small" points="30.0" points-policy="complete-group"/>
        <group name="large" points-policy="complete-group">
          <dependencies><dependency group="small"/></dependencies>
        </group>
        <group name="each" points-policy="each-test"/>
      </groups>
    </testset>
  </judging>
  <files>
    <resources><file path="files/numbers.txt"/></resources>
    <executables><executable><source path="files/gen.rs"/></executable></executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.rs"/></checker>
    <validators><validator><source path="files/val.rs"/></validator></validators>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/capped.rs"/></solution>
      <solution tag="main"><source path="solutions/sum.rs"/></solution>
      <solution tag="do-not-run"><source path="solutions/draft.rs"/></solution>
    </solutions>
  </assets>
</problem>"#;

fn package() -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.write("sum/problem.xml", format!("\u{feff}{}", DESCRIPTOR.replace('\n', "\r\n")));
    sandbox.write("sum/tests/01", "1 2\r\n").write("sum/files/numbers.txt", "4 4\n");
    sandbox.write("sum/files/gen.rs", GENERATOR).write("sum/files/check.rs", CHECKER);
    sandbox.write("sum/files/val.rs", VALIDATOR);
    sandbox.write("sum/solutions/sum.rs", SUM).write("sum/solutions/capped.rs", CAPPED);
    sandbox
}

/// Has `problem.xml` differ from the usual one in that way alone.
fn change<'a>(sandbox: &'a Sandbox, old: &str, new: &str) -> &'a Sandbox {
    assert!(DESCRIPTOR.contains(old), "{old}");
    sandbox.write("sum/problem.xml", DESCRIPTOR.replace(old, new))
}

fn scores(sandbox: &Sandbox, problem: &str) -> Vec<f64> {
    let json = sandbox.judge(&["test", problem, "--attempts", "--json"]).exits(0).json();
    let solutions = json["problems"][0]["solutions"].as_array().unwrap();
    solutions.iter().map(|solution| solution["score"].as_f64().unwrap()).collect()
}

#[test]
fn what_it_lacks_is_made_outside_it_and_an_import_judges_the_same() {
    let sandbox = package();
    let files = || WalkDir::new(sandbox.path("sum")).into_iter().count();
    let before = files();
    let ran = sandbox.judge(&["test", "sum", "--json"]).exits(0).says("draft.rs is left out");
    assert_eq!(ran.case_names(), ["each/04", "each/05", "each/06", "large/03", "small/01", "small/02"]);
    assert_eq!(scores(&sandbox, "sum"), [100.0, 90.0]);
    assert_eq!(sandbox.judge(&["run", "sum", "--case", "5"]).exits(0).stdout, "9\n");
    sandbox.judge(&["shape", "sum"]).exits(2).says("`judge import`");
    assert_eq!(files(), before);

    sandbox.write("problems/.keep", "").judge(&["import", "sum"]).exits(0);
    assert_eq!(sandbox.read("problems/sum/tests/large/03.out"), "101\n");
    let settings = sandbox.read("problems/sum/problem.toml");
    for part in ["A & B", "\"2500ms\"", "128MiB", "needs = [\"small\"]"] {
        assert!(settings.contains(part), "{settings}");
    }
    assert_eq!(scores(&sandbox, "problems/sum"), [100.0, 90.0]);
    sandbox.write("problems/sum/tests/small/02.in", "2    3\n");
    sandbox.judge(&["test", "problems/sum", "--validate"]).exits(2).says("too long for its group");
}

#[test]
fn an_import_keeps_each_cases_validator_arguments_and_takes_no_defaults() {
    let sandbox = package();
    sandbox.write(
        "sum/files/val.rs",
        "fn main() { assert!(std::env::args().any(|word| word == \"--group\")); }",
    );
    sandbox.write("problems/.keep", "").write("judge.toml", "output_file = 'output.txt'");
    sandbox.judge(&["import", "sum"]).exits(0);
    sandbox.judge(&["test", "problems/sum", "--validate"]).exits(0);
}

#[test]
fn an_import_lets_no_header_replace_another() {
    let sandbox = package();
    sandbox.write("sum/files/common.h", "#define EPS 0").write("sum/solutions/common.h", "#define EPS 10");
    sandbox
        .write("problems/.keep", "")
        .judge(&["import", "sum"])
        .exits(2)
        .says("common.h")
        .says("rename one");
    assert!(!sandbox.path("problems/sum").exists());
}

#[test]
fn a_change_to_anything_that_made_a_case_makes_it_again() {
    let sandbox = package();
    let output = |case| sandbox.judge(&["run", "sum", "--case", case]).exits(0).stdout;
    let capped = |case| sandbox.judge(&["test", "sum", "--case", case, "--solution", "mine.rs"]);
    sandbox.write("mine.rs", CAPPED);
    capped("1").exits(0);
    sandbox.write("sum/tests/01", "90 90\n");
    capped("1").exits(1).says("another sum");
    sandbox.write("sum/solutions/sum.rs", CAPPED);
    capped("1").exits(0);
    sandbox.write("sum/files/numbers.txt", "5 5\n");
    assert_eq!(output("6"), "10\n");
    change(&sandbox, "gen 2 3", "gen 2 '4'");
    assert_eq!(output("2"), "6\n");
    sandbox.write("sum/files/gen.rs", GENERATOR.replace(" 7", " 8"));
    assert_eq!(output("5"), "10\n");
    // The package's own answer stands, where it has the input too.
    sandbox.write("sum/tests/01.a", "180\n").write("sum/tests/02.a", "0\n");
    capped("1").exits(1);
    capped("2").exits(0);
}

#[test]
fn tags_percentages_and_groups_are_held_to() {
    let sandbox = package();
    change(&sandbox, "<judging ", "<judging treat-points-from-checker-as-percent='true' ");
    assert_eq!(scores(&sandbox, "sum"), [100.0, 70.0]);
    change(&sandbox, "wrong-answer", "time-limit-exceeded").judge(&["test", "sum"]).exits(1);
    change(&sandbox, "gen 100 1", "gen 1 1").judge(&["test", "sum"]).exits(1).says("too weak");
    change(&sandbox, "gen 2 3", "gen 200 300")
        .judge(&["test", "sum"])
        .exits(2)
        .says("too long for its group");
}

#[test]
fn an_interactor_s_log_with_the_main_solution_is_the_answer() {
    let sandbox = package();
    let interactor = r#"fn main() {
        let words: Vec<String> = std::env::args().collect();
        print!("{}", std::fs::read_to_string(&words[1]).unwrap());
        std::fs::write(&words[2], std::io::stdin().lines().next().unwrap().unwrap()).unwrap();
    }"#;
    let by_line = |source: &str| {
        source
            .replace("std::io::read_to_string(std::io::stdin())", "std::io::stdin().lines().next().unwrap()")
    };
    sandbox.write("sum/files/talk.rs", interactor);
    sandbox.write("sum/solutions/sum.rs", by_line(SUM)).write("sum/solutions/capped.rs", by_line(CAPPED));
    change(&sandbox, "<assets>", "<assets><interactor><source path='files/talk.rs'/></interactor>");
    assert_eq!(scores(&sandbox, "sum"), [100.0, 90.0]);
}

#[test]
fn a_fault_is_named_and_nothing_is_judged() {
    let sandbox = package();
    let grader = "<file path='files/grader.cpp'><assets><asset name='solution'/></assets></file></resources>";
    for (old, new, words) in [
        ("gen 2 3", "gen fail", "failed to make the input of small/02 from the arguments `fail`"),
        ("gen 2 3", "gen two", "sum.rs: it failed to make the answer to small/02"),
        ("gen 2 3", "other 2", "problem.xml:12: the generator `other` is not among"),
        ("cmd=\"gen 2 3\"", "", "the input of test small/02 is missing"),
        ("from-file=\"2\"", "from-file='9'", "it wrote no file `9`"),
        ("tag=\"main\"", "tag='accepted'", "no solution is tagged `main`"),
        ("files/check.rs", "../check.rs", "`../check.rs` lies outside the package"),
        ("group=\"large\"", "group='../up'", "cannot be the name of a file"),
        ("2500", "soon", "problem.xml:6: `soon` is no <time-limit>"),
        ("points=\"60\"", "points='NaN'", "`NaN` is no number of points"),
        ("<dependency group=\"small\"", "<dependency group='large'", "`large` needs itself"),
        ("<tests>", "<test-count>9</test-count><tests>", "it counts 9 tests and lists 6"),
        ("<judging ", "<judging run-count='2' ", "several runs are not supported"),
        ("</resources>", grader, "graders that are compiled with the solution"),
        ("</problem>", "", "it is not XML"),
        (DESCRIPTOR, "", "it is not XML"),
    ] {
        change(&sandbox, old, new).judge(&["test", "sum"]).exits(2).says(words);
    }
}

#[test]
fn force_submits_though_the_cases_cannot_be_made() {
    let sandbox = package();
    change(&sandbox, "gen 2 3", "gen fail");
    sandbox.judge(&["submit", "sum", "--dry-run"]).exits(2).says("failed to make").says("--force");
    sandbox.judge(&["submit", "sum", "--dry-run", "--force"]).says("failed to make").says("dry run");
}

#[test]
fn a_checker_that_asks_is_told_its_testset_and_group() {
    let sandbox = package();
    let checker = r#"fn main() {
        let words: Vec<String> = std::env::args().skip(4).collect();
        std::process::exit((words == ["--testset", "tests", "--group", "large"]).into())
    }"#;
    let ran = sandbox.write("sum/files/check.rs", checker).judge(&["test", "sum", "--json"]);
    assert_eq!(ran.verdicts(), ["AC", "AC", "AC", "WA", "AC", "AC"]);
}
