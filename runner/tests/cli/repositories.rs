//! Repositories that other tools have laid out, judged where they are.

mod layouts;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::sandbox::{Ran, SUM, Sandbox};
use crate::watching::Watch;

const MANIFEST: &str = "[package]\nname = \"abc900\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
const NEW_FORM: &str = r#"
[package.metadata.cargo-compete.bin]
abc900-a = { alias = "a", problem = "https://example.com/contests/abc900/tasks/abc900_a" }

[[bin]]
name = "abc900-a"
path = "src/bin/a.rs"
"#;
const SUITE: &str = "---
type: Batch
timelimit: 2s 500ms
match: Lines

cases:
  - name: sample1
    in: |
      1 2
    out: |
      3
  - in: 4
    out: 4

extend:
  - type: Text
    path: \"./a\"
    in: /in/*.txt
    out: /out/*.txt
";
const PROB: &str = ".cph/.a.rs_0123456789abcdef0123456789abcdef.prob";
const CPH: &str = r#"{"name":"A. Sum","group":"Practice","url":"https://example.com/1/A","interactive":false,
"memoryLimit":64,"timeLimit":1500,"srcPath":"c:\\old\\a.rs",
"tests":[{"id":17,"input":"1 2\r\n","output":"3\r\n"},{"id":18,"input":"","output":""}]}"#;

fn compete() -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.write("abc900/Cargo.toml", [MANIFEST, NEW_FORM].concat()).write("abc900/src/bin/a.rs", SUM);
    sandbox.write("abc900/testcases/a.yml", SUITE);
    sandbox
}

fn judge_in(sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> Ran {
    Ran::of(sandbox.command(arguments).current_dir(sandbox.path(folder)))
}

fn add(sandbox: &Sandbox, arguments: &[&str], input: &str, answer: &str) -> Ran {
    let file = sandbox.temp().with_file_name("answer");
    std::fs::write(&file, answer).unwrap();
    sandbox.judge_with_stdin(&[&["add", "--output", file.to_str().unwrap()], arguments].concat(), input)
}

#[track_caller]
fn passed(sandbox: &Sandbox, name: &str) -> Vec<String> {
    sandbox.judge(&["test", name, "--json"]).exits(0).case_names()
}

/// Every file and folder, with its contents.
fn snapshot(folder: PathBuf) -> BTreeMap<PathBuf, Vec<u8>> {
    let below =
        std::fs::read_dir(&folder).into_iter().flatten().flat_map(|entry| snapshot(entry.unwrap().path()));
    below.chain([(folder.clone(), std::fs::read(&folder).unwrap_or_default())]).collect()
}

#[test]
fn a_cargo_compete_contest_is_judged_by_any_of_its_names_and_left_as_it_was() {
    let sandbox = compete();
    sandbox.write("compete.toml", "").write("abc901/Cargo.toml", MANIFEST).write("abc901/src/bin/b.rs", SUM);
    sandbox.write("abc900/testcases/a/in/big.txt", "5 6").write("abc900/testcases/a/out/big.txt", "11");
    let before = snapshot(sandbox.path(""));
    for (folder, name) in [
        ("abc900", "a"),
        ("abc900", "A"),
        ("abc900", "a.rs"),
        ("abc900", "src/bin/a.rs"),
        ("abc900/testcases", "a"),
        ("abc901", "abc900/a"),
        ("", "abc900-a"),
        ("", "abc900"),
    ] {
        let ran = judge_in(&sandbox, folder, &["test", name, "--json"]).exits(0);
        assert_eq!(ran.case_names(), ["2", "big", "sample1"], "{name} in {folder}");
    }
    judge_in(&sandbox, "abc901", &["test", "a"]).exits(2).says("no problem is called `a`");
    sandbox.judge(&["list"]).exits(0).says("abc900/a  3").says("2.5").says("abc901/b  0");
    sandbox.judge(&["test"]).exits(0).says("✓ abc900/a ").says("abc901/b").says("no cases");
    judge_in(&sandbox, "abc901", &["test"]).exits(2).says("judge add b");
    sandbox.judge_with_stdin(&["run", "abc900/a"], "20 22").exits(0).says("42");
    sandbox.judge(&["bundle", "abc900/a"]).exits(0).says("fn main");
    sandbox.judge(&["submit", "abc900/a", "--dry-run"]).exits(0);
    assert_eq!(snapshot(sandbox.path("")), before);
    assert_eq!(snapshot(sandbox.temp()).len(), 1);
}

#[test]
fn cargo_competes_old_form_follows_compete_toml() {
    let sandbox = compete();
    let old_form = NEW_FORM.lines().map(|line| match line.starts_with("abc900-a") {
        true => r#"A = { name = "abc900-a", problem = { platform = "atcoder", contest = "abc900", index = "A" } }"#,
        false => line,
    });
    sandbox.write("abc900/Cargo.toml", MANIFEST.to_owned() + &old_form.collect::<Vec<_>>().join("\n"));
    sandbox.write("compete.toml", "\ntest-suite = \"./suites/{{ contest }}/{{ problem | kebabcase }}.yml\"");
    sandbox.write("abc900/suites/abc900/a.yml", format!("\u{feff}{}", SUITE.replace('\n', "\r\n")));
    assert_eq!(passed(&sandbox, "abc900/a"), ["2", "sample1"]);
    sandbox.write("compete.toml", "\ntest-suite = \"{{ contest | reverse }}.yml\"");
    sandbox.judge(&["test", "abc900/a"]).exits(2).says("compete.toml:2").says("`reverse`");
}

#[test]
fn a_suite_says_how_outputs_are_compared() {
    let sandbox = compete();
    let judged = |suite: &str| {
        sandbox.write("abc900/testcases/a.yml", format!("type: Batch\n{suite}"));
        sandbox.judge(&["test", "abc900/a", "--json", "--no-diagnosis"])
    };
    let cases =
        "cases:\n- {in: '3', out: '3.01'}\n- {in: '3', out: '3.2'}\n- {in: '3', out: '3.0', match: Exact}\n";
    let float = "match:\n  Float:\n    relative_error: ~\n    absolute_error: 0.1\n";
    assert_eq!(judged(&[float, cases].concat()).verdicts(), ["AC", "WA", "WA"]);
    judged(&["match:\n  Checker:\n    cmd: 'true'\n    shell: Bash\n", cases].concat())
        .exits(2)
        .says("a.yml:3");
    judged("match: Lines\ncases:\n  - name: x\n    out: '1'\n").exits(2).says("a.yml:").says("`in`");
    judged("match: Lines\ntimelimit: soon\n").exits(2).says("a.yml:3").says("soon");
}

#[test]
fn a_case_with_a_lower_time_limit_sets_that_of_the_suite() {
    let sandbox = compete();
    let cases = "cases:\n- {in: '3', out: '3'}\n- {in: '4', out: '4', timelimit: 1500ms}\n";
    sandbox.write("abc900/testcases/a.yml", format!("type: Batch\nmatch: Lines\ntimelimit: 9s\n{cases}"));
    sandbox
        .judge(&["test", "abc900/a", "--events"])
        .exits(0)
        .says(r#""time_limit_ms":1500.0"#)
        .says("every case gets the lowest time limit that a.yml gives one");
}

#[test]
fn add_extends_a_suite_without_rewriting_it() {
    let sandbox = compete();
    add(&sandbox, &["abc900/a"], "7 8", "15").exits(0).says("testcases/a/in/custom-1.txt");
    assert_eq!(sandbox.read("abc900/testcases/a/out/custom-1.txt"), "15\n");
    add(&sandbox, &["abc900/a"], "1 2", "3").exits(0).says("sample1  (abc900/testcases/a.yml)");
    add(&sandbox, &["abc900/a"], "1 2", "4").exits(2).says("a.yml: the input is a duplicate");
    assert_eq!(passed(&sandbox, "abc900/a"), ["2", "custom-1", "sample1"]);
    assert_eq!(sandbox.read("abc900/testcases/a.yml"), SUITE);
}

#[test]
fn cph_is_matched_by_name_and_takes_new_cases() {
    let sandbox = Sandbox::bare();
    sandbox.write("a.rs", SUM).write("aa.rs", SUM).write(PROB, CPH);
    assert_eq!(passed(&sandbox, "a"), ["1"]);
    sandbox.judge(&["list"]).exits(0).says("A. Sum").says("64 MiB");
    sandbox.judge(&["test", "aa"]).exits(2).says("no cases");
    sandbox.judge_with_stdin(&["add", "a"], "5 5").exits(0).says(PROB);
    add(&sandbox, &["a"], "5 5", "10").exits(0).says("added the answer");
    assert_eq!(passed(&sandbox, "a"), ["1", "3"]);
    let saved: serde_json::Value = serde_json::from_str(&sandbox.read(PROB)).unwrap();
    assert_eq!(saved["tests"][2], serde_json::json!({ "id": 19, "input": "5 5\n", "output": "10\n" }));
    assert_eq!(saved["group"], "Practice");

    let broken = CPH.replace("1500,", "1500");
    sandbox.write(PROB, &broken);
    add(&sandbox, &["a"], "6", "6").exits(2).says(".prob:2");
    assert_eq!(sandbox.read(PROB), broken);
}

#[test]
fn an_accepted_output_goes_into_cphs_file() {
    let sandbox = Sandbox::bare();
    sandbox.write("a.rs", SUM).write(PROB, CPH).judge_with_stdin(&["add", "a"], "5 5").exits(0);
    sandbox.judge(&["test", "a"]).says("save the right output in .cph");
    sandbox.judge(&["accept", "a", "--case", "3"]).exits(0).says(PROB);
    assert_eq!(passed(&sandbox, "a"), ["1", "3"]);
}

#[test]
fn numbered_files_beside_a_source_are_read_and_continued() {
    for (input, answer) in
        [("a_#.in", "a_#.ans"), ("a_input#.txt", "a_output#.txt"), ("in_#.txt", "out_#.txt")]
    {
        let sandbox = Sandbox::bare();
        sandbox
            .write("a.rs", SUM)
            .write(&input.replace('#', "1"), "1 2")
            .write(&answer.replace('#', "1"), "3");
        sandbox.write("a_b_1.in", "1").write("a_b_1.ans", "2");
        add(&sandbox, &["a"], "4", "4").exits(0);
        assert_eq!(sandbox.read(&answer.replace('#', "2")), "4\n");
        assert_eq!(passed(&sandbox, "a"), ["1", "2"], "{input}");
    }
}

#[test]
fn atcoder_tools_and_verification_comments_give_a_tolerance() {
    let sandbox = Sandbox::bare();
    sandbox.write("x/A/main.rs", SUM).write("x/A/in_1.txt", "3").write("x/A/out_1.txt", "3.01");
    sandbox.write(
        "x/A/metadata.json",
        r#"{"judge": {"diff": 0.1, "error_type": "absolute"}, "timeout_ms": 3000}"#,
    );
    assert_eq!(passed(&sandbox, "x/a"), ["1"]);

    let comments =
        "// verification-helper: PROBLEM https://example.com/sum\n// verification-helper: ERROR 0.1\n";
    sandbox.write("v.rs", [comments, SUM].concat()).write("v_1.in", "3").write("v_1.ans", "3.01");
    sandbox.judge(&["submit", "v", "--dry-run"]).exits(0).says("https://example.com/sum");
    sandbox.write("v.rs", [&comments.replace("0.1", "small"), SUM].concat());
    sandbox.judge(&["test", "v"]).exits(2).says("v.rs:2").says("`small` is no tolerance");
}

#[test]
fn the_names_of_archives_are_cases() {
    let sandbox = Sandbox::solving(SUM);
    let pairs = [
        ("I.1", "O.1"),
        ("x.in.1a", "x.out.1a"),
        ("02", "02.a"),
        ("y.INP", "y.OUT"),
        ("z_input.txt", "z_output.txt"),
    ];
    for (input, answer) in pairs {
        sandbox
            .write(&format!("problems/p/tests/{input}"), "1 2")
            .write(&format!("problems/p/tests/{answer}"), "3");
    }
    sandbox.write("problems/p/tests/7", "a stray");
    assert_eq!(passed(&sandbox, "p"), ["1", "02", "x.1a", "y", "z"]);
}

#[test]
fn each_source_in_a_flat_folder_has_its_own_cases_and_a_shared_folder_serves_all() {
    let sandbox = Sandbox::bare();
    sandbox.write("a.rs", SUM);
    add(&sandbox, &["a.rs"], "1 2", "4").exits(0).says("testcases/a/custom-1.in");
    sandbox.write("b.rs", SUM);
    sandbox.judge(&["test", "b.rs"]).exits(2).says("no cases");
    sandbox.write("test/1.in", "1").write("test/1.out", "1");
    add(&sandbox, &["b.rs"], "1 2", "3").exits(0).says("testcases/b/custom-1.in");
    assert_eq!(passed(&sandbox, "b.rs"), ["1", "custom-1"]);
    assert_eq!(sandbox.judge(&["test", "a.rs", "--json", "--no-diagnosis"]).verdicts(), ["AC", "WA"]);
}

#[test]
fn a_judge_toml_counts_without_problems_and_a_source_has_settings_of_its_own() {
    let sandbox = Sandbox::bare();
    sandbox.write("judge.toml", "tolerance = 0.1").write("x/a.rs", SUM).write("x/b.rs", SUM);
    sandbox.write("x/test/1.in", "3").write("x/test/1.out", "3.01");
    sandbox.write("x/testcases/b/problem.toml", "tolerance = 0");
    judge_in(&sandbox, "x", &["test", "--no-diagnosis"]).exits(1).says("✓ a").says("✗ b");
}

#[test]
fn stress_keeps_a_sources_helpers_apart_and_saves_where_the_layout_does() {
    let sandbox = compete();
    sandbox.judge(&["new", "abc900/a", "--with", "brute"]).exits(0).says("testcases/a/brute.rs");
    sandbox.write(
        "abc900/testcases/a/brute.rs",
        r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let sum: i64 = text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
        println!("{}", if sum > 50 { -1 } else { sum });
    }"#,
    );
    sandbox.write("abc900/testcases/a/input.shape", "n: 55..59");
    sandbox.judge(&["stress", "abc900/a"]).exits(1);
    assert_eq!(sandbox.read("abc900/testcases/a/out/stress-1.txt"), "-1\n");
}

#[test]
fn a_source_has_its_packages_edition_library_and_dependencies_and_an_edit_starts_no_cargo() {
    let sandbox = Sandbox::bare();
    let manifest = MANIFEST.replace("2021", "2024") + "[dependencies]\ntwo = { path = '../two' }";
    sandbox.write("r/p/Cargo.toml", manifest).write("r/p/src/lib.rs", "pub const ONE: u8 = 1;");
    sandbox
        .write("r/two/Cargo.toml", "[package]\nname = 'two'")
        .write("r/two/src/lib.rs", "pub const TWO: u8 = 2;");
    let source = "fn main() { if let Some(n) = Some(two::TWO) && n > 0 { print!(\"{}\", n + abc900::ONE) } }";
    sandbox
        .write("r/p/src/bin/a.rs", source)
        .write("r/p/testcases/a/1.in", "")
        .write("r/p/testcases/a/1.out", "3");
    let (log, before) = (sandbox.path("log"), snapshot(sandbox.path("r")));
    let rustc = sandbox.rustc_with_logging_cargo();
    let judge = |arguments: &[&str]| Ran::of(sandbox.command(arguments).env("RUSTC", &rustc));
    judge(&["test", "p/a"]).exits(0);
    judge(&["bundle", "p/a"]).exits(0).says("const ONE").says("const TWO");
    judge(&["submit", "p/a", "--dry-run"]).exits(0);
    assert_eq!(snapshot(sandbox.path("r")), before);

    std::fs::remove_file(&log).unwrap();
    sandbox.write("r/p/src/bin/a.rs", source.replace('+', "-"));
    judge(&["test", "p/a", "--no-diagnosis"]).exits(1).says("WA");
    assert!(!log.exists());
    sandbox.write("r/p/Cargo.toml", "[package]\nname = abc900");
    judge(&["test", "r/p/src/bin/a.rs"]).exits(2).says("Cargo.toml:2");
}

#[test]
fn a_pinned_toolchain_that_does_not_work_gives_way_to_the_default() {
    let sandbox = Sandbox::bare();
    sandbox
        .write("a.rs", SUM)
        .write(PROB, CPH)
        .write("rust-toolchain.toml", "[toolchain]\ncomponents = []")
        .write("pinned", "");
    let body =
        r#"if Path::new("pinned").exists() && words[0] == "--print" { exit(1) } hand_over("rustc", &words)"#;
    let rustc = sandbox.program("rustc", body);
    Ran::of(sandbox.command(&["test", "a"]).env("RUSTC", &rustc)).exits(0).says("your default one");
}

#[test]
fn other_tools_documents_are_watched_even_while_they_are_broken() {
    let sandbox = compete();
    sandbox.write("a.rs", SUM).write(PROB, CPH);
    let mut watch = Watch::of(sandbox.command(&["test", "--watch", "--no-diagnosis"]));
    watch.round("✓ abc900/a");
    sandbox.write(PROB, CPH.replace("\"3", "\"9"));
    watch.round("✗ a");
    for (suite, words) in
        [(&*SUITE.replace("out: 4", "out: 5"), "✗ abc900/a"), ("cases: 1", "a.yml:1"), (SUITE, "✓ abc900/a")]
    {
        sandbox.write("abc900/testcases/a.yml", suite);
        watch.round(words);
    }
}

#[test]
fn a_source_with_its_own_cases_is_not_bound_by_a_package_that_does_not_name_it() {
    // `TryFrom` needs edition 2021, and the first package is in 2015.
    let source = "fn main() { print!(\"{}\", u8::try_from(3).unwrap()) }";
    for (manifest, folder) in [("[package]\nname = 'old'", "src/round"), ("[package", ".")] {
        let sandbox = Sandbox::bare();
        sandbox.write("Cargo.toml", manifest).write(&format!("{folder}/a.rs"), source);
        sandbox.write(&format!("{folder}/test/1.in"), "").write(&format!("{folder}/test/1.out"), "3");
        judge_in(&sandbox, folder, &["test", "a.rs"]).exits(0);
    }
}

#[test]
fn a_contests_folder_gives_an_address_only_where_it_is_certain() {
    let sandbox = Sandbox::bare();
    for (contest, name, task) in [
        ("ABC300", "A", Some("abc300/tasks/abc300_a")),
        ("abc301", "ex", Some("abc301/tasks/abc301_h")),
        ("abc302", "a2", None),
        ("abc111", "c", None),
        ("abd300", "a", None),
    ] {
        let source = format!("{contest}/{name}.rs");
        sandbox.write(&source, SUM).write(&format!("{contest}/{name}_1.in"), "1 2");
        sandbox.write(&format!("{contest}/{name}_1.ans"), "3");
        sandbox.judge(&["test", &source, "--html", "report.html"]).exits(0);
        let page = sandbox.read("report.html");
        let address =
            page.split_once("https://atcoder.jp/contests/").and_then(|(_, rest)| rest.split('"').next());
        assert_eq!(address, task, "{source}");
    }
}
