//! Nothing that a user wrote is passed over in silence, and each tool's layout is read as that tool reads it.

use crate::sandbox::{Ran, SUM, Sandbox};

#[track_caller]
fn passed(sandbox: &Sandbox, name: &str) -> Vec<String> {
    sandbox.judge(&["test", name, "--json"]).exits(0).case_names()
}

#[test]
fn files_that_look_like_cases_are_judged_or_named() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3");
    for (input, answer) in
        [("x.input", "x.output"), ("in2.txt", "out2.txt"), ("g/input", "g/expected"), ("y.in", "y.ok")]
    {
        sandbox
            .write(&format!("problems/p/tests/{input}"), "4")
            .write(&format!("problems/p/tests/{answer}"), "4");
    }
    assert_eq!(passed(&sandbox, "p"), ["1", "2", "g", "x", "y"]);

    for stray in ["tests/1.output", "tests/lone.input", "tests/7.dat", "tests/notes.txt", "8.in", "8.out"] {
        sandbox.write(&format!("problems/p/{stray}"), "0");
    }
    let ran = sandbox.judge(&["test"]).exits(0).says("not judged: ").never_says("notes.txt");
    ran.says("p/8.in").says("tests/1.output").says("tests/7.dat").says("tests/lone.input");
}

#[test]
fn a_problem_within_a_problem_is_an_error_and_a_spare_source_is_none() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1").write("problems/p/old/b/solution.rs", SUM).judge(&["test"]).exits(0);
    sandbox.write("problems/p/old/b/tests/1.in", "1");
    for command in [&["test"][..], &["list"], &["test", "p"]] {
        let ran = sandbox.judge(command).exits(2).never_says("p/solution.rs");
        ran.says("problems/p/old/b: it lies within another problem");
    }
    sandbox.judge(&["run", "p", "--case", "1"]).exits(0);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_is_named() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::bare();
    sandbox.write("a.rs", SUM).write("testcases/a/g/1.in", "1").write("sub/b.rs", SUM);
    let permit = |mode| {
        for folder in ["sub", "testcases/a/g"] {
            std::fs::set_permissions(sandbox.path(folder), PermissionsExt::from_mode(mode)).unwrap();
        }
    };
    permit(0);
    // Root reads everything.
    let ran = sandbox.path("sub").read_dir().is_err().then(|| sandbox.judge(&["list"]));
    permit(0o755);
    if let Some(ran) = ran {
        ran.exits(2).says("sub: cannot read it").says("testcases/a/g: cannot read it");
    }
}

#[test]
fn every_rule_names_something() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("large/1", "1", "1").write("solutions/p/greedy.rs", SUM);
    for (rule, words) in [
        ("[[attempts.'gredy.rs']]\nrequired = ['WA']", "names no attempt; did you mean `greedy.rs`?"),
        ("[[attempts.'greedy.rs']]\ncases = 'secret/*'", "names no case or group"),
        ("[cases.larg]\ntolerance = 1e-3", "did you mean `large`?"),
        ("validator_args.'sizes.py' = ['1']", "names no validator"),
        ("dialects.'slow.cpp' = 'c++23'", "names no source"),
    ] {
        sandbox
            .write("problems/p/problem.toml", rule)
            .judge(&["test", "p"])
            .exits(2)
            .says("problem.toml: ")
            .says(words);
    }
    let sound = "[cases.large]\nignore_case = true\n[[attempts.'greedy.rs']]\ncases = 'large/*'";
    sandbox.write("problems/p/problem.toml", sound).judge(&["test", "p"]).exits(0);
}

#[test]
fn a_build_script_is_no_solution() {
    let sandbox = Sandbox::bare();
    sandbox.write("c/src/main.rs", SUM).write("c/tests/1.in", "1 2").write("c/tests/1.out", "3");
    let manifest = "[package]\nname = 'c'\nversion = '0.1.0'\nedition = '2021'\n";
    sandbox.write("c/Cargo.toml", manifest).write("c/build.rs", "fn main() {}");
    assert_eq!(passed(&sandbox, "c"), ["1"]);
    assert_eq!(sandbox.judge(&["bundle", "c"]).exits(0).stdout, SUM);

    std::fs::remove_file(sandbox.path("c/src/main.rs")).unwrap();
    std::fs::rename(sandbox.path("c/build.rs"), sandbox.path("c/make.rs")).unwrap();
    sandbox.write("c/Cargo.toml", format!("{manifest}build = 'make.rs'")).write("c/src/bin/a.rs", SUM);
    sandbox.judge(&["test"]).exits(0).never_says("make");
}

#[test]
fn the_solution_answers_a_case_under_that_name_whatever_its_file_is_called() {
    let sandbox = Sandbox::bare();
    sandbox.write("a.rs", SUM).judge_with_stdin(&["add", "a.rs", "--from", "solution"], "1 2").exits(0);
    assert_eq!(sandbox.read("testcases/a/custom-1.out"), "3\n");
}

#[test]
fn problems_that_are_started_at_once_all_reach_the_editor() {
    let sandbox = Sandbox::solving(SUM);
    let slugs = ["q1", "q2", "q3", "q4", "q5", "q6"];
    std::thread::scope(|scope| {
        for mut command in slugs.map(|slug| sandbox.command(&["new", slug])) {
            scope.spawn(move || Ran::of(&mut command).exits(0));
        }
    });
    let manifest = sandbox.read(".judge/site-default/Cargo.toml");
    assert!(slugs.iter().all(|slug| manifest.contains(&format!("problems/{slug}/"))), "{manifest}");
}

#[test]
fn competitest_s_one_file_of_cases_is_read() {
    let sandbox = Sandbox::bare();
    let case: &[u8] = b"\x82\xa5input\xa31 2\xa6output\xa13";
    sandbox.write("a.rs", SUM).write("a.testcases", [b"\x82\x00", case, b"\x02", case].concat());
    assert_eq!(passed(&sandbox, "a"), ["0", "2"]);
    sandbox.write("a.testcases", [b"\x91", case].concat());
    assert_eq!(passed(&sandbox, "a"), ["1"]);
    sandbox
        .write("a.testcases", &case[..9])
        .judge(&["test", "a"])
        .exits(2)
        .says("a.testcases: it is not a file of");
}

#[test]
fn competitest_s_own_folder_and_names_give_each_source_only_its_cases() {
    for (folder, input, answer) in [
        ("tests", "#_input0.txt", "#_output0.txt"),
        (".testcases", "#.0.in", "#.0.out"),
        (".", "#-in0", "#-out0"),
    ] {
        let sandbox = Sandbox::bare();
        for (source, sum) in [("a", "3"), ("b", "4")] {
            let path = |name: &str| format!("{folder}/{}", name.replace('#', source));
            sandbox.write(&format!("{source}.rs"), SUM).write(&path(input), "1 2").write(&path(answer), sum);
        }
        assert_eq!(passed(&sandbox, "a"), ["0"], "{folder}");
        sandbox.judge(&["test", "b"]).exits(1);
        sandbox.judge_with_stdin(&["add", "a", "--from", "a"], "5").exits(0);
        assert_eq!(sandbox.read(&format!("{folder}/{}", answer.replace('#', "a").replace('0', "1"))), "5\n");
    }

    let sandbox = Sandbox::bare();
    let lua = "return {\n  testcases_directory = './x', -- mine\n  testcases_input_file_format = \"q$(TCNUM).$(FNAME)\",\n}";
    sandbox.write(".competitest.lua", lua).write("r/a.rs", SUM);
    sandbox.write("r/x/q7.a.rs", "1 2").write("r/x/a_output7.txt", "3");
    assert_eq!(passed(&sandbox, "r/a.rs"), ["7"]);
    let formats = |input: &str, answer: &str| {
        let keys =
            format!("testcases_input_file_format = '{input}',\ntestcases_output_file_format = '{answer}'");
        sandbox
            .write(".competitest.lua", format!("return {{ --[[\ntestcases_directory = 'old',\n]] {keys} }}"))
    };
    assert_eq!(passed(formats("x/q$(TCNUM).$(FNAME)", "x/a_output$(TCNUM).txt"), "r/a.rs"), ["7"]);
    formats("$(TCNUM)/in", "$(TCNUM)/out").judge(&["test", "r/a.rs"]).exits(2).says("over several folders");
    sandbox.write(".competitest.lua", "return {\n  testcases_directory = home .. '/x',\n}");
    sandbox
        .judge(&["test", "r/a.rs"])
        .exits(2)
        .says(".competitest.lua:2: `testcases_directory` cannot be read");
}

const TASK: &str = r#"{"name":"A. Twice","group":"Practice","url":"https://example.com/1/A","interactive":false,"timeLimit":1500,"tests":[{"input":"4\n","output":"8\n"}],"testType":"single","input":{"type":"stdin","fileName":null,"pattern":null},"output":{"type":"stdout","fileName":null,"pattern":null}}"#;
const RUN: &str = "pub(crate) fn run(text: String) { println!(\"{}\", algo_lib::twice(&text)); }\n";
const READ: &str = "std::io::read_to_string(std::io::stdin()).unwrap()";

/// A workspace of rust-competitive-helper's, with the task `a_twice` and no source for it.
fn helper_workspace() -> Sandbox {
    let sandbox = Sandbox::bare();
    let package = |name| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    let needs =
        "[dependencies]\nalgo_lib = { path = '../../algo_lib' }\n[features]\nlocal = []\ndefault = ['local']";
    sandbox
        .write("Cargo.toml", "[workspace]\nmembers = ['tasks/a_twice', 'algo_lib']")
        .write("algo_lib/Cargo.toml", package("algo_lib"))
        .write(
            "algo_lib/src/lib.rs",
            "pub fn twice(text: &str) -> u8 { 2 * text.trim().parse::<u8>().unwrap() }",
        )
        .write("templates/main.rs", "$SOLVE")
        .write("templates/main/main.rs", "fn main() {\n$INPUT\n$OUTPUT\n    crate::solution::run(text);\n}")
        .write("templates/main/stdin.rs", format!("let text = {READ};"))
        .write("tasks/a_twice/Cargo.toml", package("a_twice") + needs)
        .write("tasks/a_twice/build.rs", "fn main() { rust_competitive_helper_util::build::build(); }")
        .write("tasks/a_twice/src/tester.rs", "pub fn run_tests() { println!(\"All tests passed\"); }")
        .write("tasks/a_twice/tests/1.in", "3")
        .write("tasks/a_twice/tests/1.out", "6");
    sandbox
}

#[test]
fn a_task_of_rust_competitive_helper_gets_the_main_that_it_is_submitted_with() {
    let sandbox = helper_workspace();
    let source = format!(
        "//{TASK}\n{RUN}//START MAIN\nmod tester;\nfn main() {{ tester::run_tests(); }}\n//END MAIN\n"
    );
    sandbox.write("tasks/a_twice/src/main.rs", &source).write("archive/2026/round/b_old.rs", &source);
    sandbox.judge(&["list"]).exits(0).says("1.5 s").says("A. Twice");
    assert_eq!(passed(&sandbox, "a_twice"), ["1"]);
    sandbox
        .judge(&["bundle", "a_twice"])
        .exits(0)
        .says("crate::run(text)")
        .says("fn twice")
        .never_says("tester");
    sandbox.judge(&["harden", "a_twice", "--shape", "n: 1..9", "--dry-run"]).exits(0).says("caught 1 of 1");
    sandbox.judge(&["check", "a_twice", "--shape", "n: 1..9", "--time", "1s"]).exits(0).says("no warning");
    sandbox.judge_with_stdin(&["run", "b_old"], "5").exits(0).says("10");
    assert_eq!(passed(&sandbox, "b_old"), ["1"]);
}

#[test]
fn a_newer_task_of_rust_competitive_helper_is_built_without_its_tester() {
    let sandbox = helper_workspace();
    let local = "#[cfg(feature = \"local\")]\nmod tester;\n#[cfg(feature = \"local\")]\nfn main() { tester::run_tests(); }";
    let source = format!("{RUN}{local}\n#[cfg(not(feature = \"local\"))]\nfn main() {{ run({READ}); }}\n");
    sandbox.write("tasks/a_twice/src/main.rs", source).write("tasks/a_twice/task.json", TASK);
    assert_eq!(passed(&sandbox, "a_twice"), ["1"]);
    sandbox.write("tasks/a_twice/task.json", TASK.replace("false", "true"));
    sandbox.judge(&["test", "a_twice"]).exits(2).says("task.json: the task is interactive");
}

#[test]
fn other_pairs_that_are_named_for_a_source_are_named_or_read() {
    let sandbox = Sandbox::bare();
    for name in ["a_1", "a", "a_big", "a2", "a3", "ab"] {
        sandbox.write(&format!("{name}.in"), "1").write(&format!("{name}.ans"), "1");
    }
    sandbox.write("a.rs", SUM).write("a3.rs", SUM);
    let ran = sandbox.judge(&["test", "a.rs"]).exits(0).says("1 case").says("not judged: ");
    ran.says("a.in").says("a_big.in").says("a2.in").never_says("a3.in").never_says("ab.in");
    sandbox.write(
        ".competitest.lua",
        "return { testcases_input_file_format = 'q', testcases_output_file_format = 'r' }",
    );
    sandbox
        .write("q", "2")
        .write("r", "3")
        .judge(&["test", "a.rs", "--no-diagnosis"])
        .exits(1)
        .says("expected 3");
}
