//! The tasks of CMS, tps and DMOJ, in place and by import.

use super::zipped;
use crate::actor::ACTOR;
use crate::sandbox::{Ran, SUM, Sandbox, symlink};
use crate::scoring::{PARROT, SCORER};

/// Accepts any output.
const CHECKER: &str = "fn main() {}\n";

/// A workspace, and beside it the task `t` with these files and a solution.
fn task(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.write("problems/.keep", "").write("templates/solution.rs", SUM).write("t/solution.rs", SUM);
    files.iter().for_each(|(name, text)| _ = sandbox.write(&format!("t/{name}"), text));
    sandbox
}

fn cms() -> Sandbox {
    let settings =
        "\u{feff}title: Add\r\ntime_limit: 7\r\nmemory_limit: 64\r\ninfile: ''\r\noutfile: ''\r\nn_input: 1";
    task(&[("task.yaml", settings), ("input/input0.txt", "1 2\n"), ("output/output0.txt", "3\n")])
}

fn tps(more: &str) -> Sandbox {
    let settings = format!(r#"{{"title": "Add", "time_limit": 7.0, "memory_limit": 64{more}}}"#);
    task(&[("problem.json", &settings), ("tests/1-01.in", "1 2\n"), ("tests/1-01.out", "3\n")])
}

fn dmoj(more: &str) -> Sandbox {
    let settings = format!("{more}\ntest_cases:\n- batched:\n  - {{in: a.txt, out: b.txt}}\n");
    task(&[("init.yml", &settings), ("a.txt", "1 2\n"), ("b.txt", "3\n")])
}

#[test]
fn a_case_that_the_tasks_file_does_not_list_is_named() {
    let sandbox = dmoj("");
    sandbox.judge(&["test", "./t"]).exits(0).never_says("not judged");
    sandbox.write("t/2.in", "1").write("t/2.out", "5").judge(&["test", "./t"]).says("not judged: t/2.in");
}

#[test]
fn a_task_has_its_own_limits_in_place_and_when_imported() {
    for sandbox in [cms(), tps(""), dmoj("time_limit: 7\nmemory_limit: 65536")] {
        sandbox.judge(&["import", "t"]).exits(0).says("(7 s, 64 MiB)").says("not used: solution.rs");
        for place in ["./t", "problems/t"] {
            let ran = sandbox.judge(&["test", place, "--json", "--html", "page.html"]).exits(0);
            assert_eq!(ran.verdicts(), ["AC"]);
            assert!(sandbox.read("page.html").contains(r#""limits":{"us":7000000,"kib":65536}"#), "{place}");
        }
    }
}

#[test]
fn nothing_is_judged_without_a_program_that_the_task_needs() {
    for (sandbox, file, words) in [
        (cms(), "check/checker", "the CMS checker check/checker"),
        (cms(), "check/controller.cpp", "the CMS controller check/controller.cpp"),
        (cms(), "cor/checker.py", "a checker under the name cor/checker.py"),
        (cms(), "cor/manager", "the CMS manager cor/manager"),
        (cms(), "sol/grader.cpp", "the CMS grader sol/grader.cpp"),
        (tps(""), "checker/checker.exe", "the tps checker checker/checker.exe"),
        (tps(r#", "has_grader": true"#), "notes", "the tps grader"),
        (tps(r#", "type": "Communication""#), "notes", "the tps manager"),
        (dmoj("checker: linematches"), "notes", "the DMOJ checker `linematches`"),
        (dmoj("checker: {name: bridged, args: {files: checker.rs, type: peg}}"), "checker.rs", "`bridged`"),
        (dmoj("interactive: {files: interactor.cpp}"), "interactor.cpp", "DMOJ's `interactive`"),
    ] {
        sandbox.write(&format!("t/{file}"), "");
        sandbox.judge(&["test", "./t"]).exits(2).says(words).says("nothing was judged");
        sandbox.judge(&["import", "t"]).exits(0).says(words);
        sandbox.judge(&["test", "problems/t"]).exits(2).says("nothing was judged");
    }
    cms()
        .write("t/checker.py", "")
        .judge(&["test", "./t"])
        .exits(2)
        .says("checker.py: it is not this format's");
    let sandbox = dmoj("checker: own.py");
    sandbox.write("t/own.py", "def check(a, b, submission_source, **more): pass");
    sandbox.judge(&["test", "./t"]).exits(2).says("`submission_source`, which is not supported");
    let sandbox = dmoj("checker: linematches");
    sandbox.judge(&["import", "t"]).exits(0);
    for place in ["./t", "problems/t"] {
        sandbox.write(&format!("{place}/checker.rs"), CHECKER).judge(&["test", place]).exits(0);
    }
}

#[test]
fn a_task_that_cannot_be_used_says_why() {
    for (sandbox, file, text, words) in [
        (cms(), "task.yaml", "n_input: 1\noutput_only: True", "output-only"),
        (cms(), "task.yaml", "time_limit: soon", "task.yaml"),
        (cms(), "task.yaml", "infile: ../a", "not a plain file name"),
        (tps(""), "problem.json", "{\n\"time_limit\": 1,}", "problem.json:2"),
        (task(&[]), "problem.json", "{\"time_limit\": 1}", "tps gen"),
        (dmoj(""), "init.yml", "test_cases: [{in: ../templates/solution.rs}]", "lies outside the task"),
        (dmoj(""), "init.yml", "symlinks: {words: /usr/dict}\ntest_cases: []", "the link `words`"),
        (dmoj(""), "init.yml", "checker: {name: floats, args: {precision: -6}}\ntest_cases: []", "like 6"),
        (dmoj(""), "init.yml", "generator: g.cpp\ntest_cases: [{points: 1}]", "generator"),
    ] {
        sandbox.write(&format!("t/{file}"), text);
        sandbox.judge(&["test", "./t"]).exits(2).says(words);
        sandbox.judge(&["import", "t"]).exits(2).says(words);
    }
}

#[test]
fn a_dmoj_archive_is_unpacked_by_an_import_and_its_checker_becomes_a_tolerance() {
    let settings =
        "archive: d.zip\nchecker: {name: floatsabs, args: {precision: '1'}}\ntest_cases: [{in: x, out: y}]";
    let sandbox = task(&[("init.yml", settings)]);
    sandbox.write("t/d.zip", zipped(&[("x", "1 2\n"), ("y", "3.05\n")]));
    sandbox.judge(&["test", "./t"]).exits(2).says("judge import");
    sandbox.judge(&["import", "t"]).exits(0).says("init.yml does not give both limits");
    assert!(sandbox.read("problems/t/problem.toml").contains("\nabsolute_tolerance = 0.1\n"));
    sandbox.judge(&["test", "problems/t"]).exits(0);
}

/// Judges `source` on the task where it lies and once it is imported, which have to agree.
#[track_caller]
fn both_ways(sandbox: &Sandbox, source: &str) -> Ran {
    let test = |place| sandbox.judge(&["test", place, "--json", "--no-diagnosis"]);
    sandbox.write("t/solution.rs", source).write("templates/solution.rs", source);
    let ran = test("./t");
    sandbox.judge(&["import", "t"]).exits(0);
    assert_eq!(test("problems/t").verdicts(), ran.verdicts());
    ran
}

#[test]
fn spacing_within_a_line_is_free_and_blank_lines_are_for_dmoj() {
    for (output, olympiad, on_dmoj) in
        [(" 1\t 2\n3\n\n", "AC", "AC"), ("1 2\n\n3\n", "WA", "AC"), ("1\n2 3\n", "WA", "WA")]
    {
        for (sandbox, input, answer, wanted) in [
            (cms(), "input/input0.txt", "output/output0.txt", olympiad),
            (tps(""), "tests/1-01.in", "tests/1-01.out", olympiad),
            (dmoj(""), "a.txt", "b.txt", on_dmoj),
        ] {
            sandbox
                .write(&format!("t/{input}"), format!("say\n{output}"))
                .write(&format!("t/{answer}"), "1 2\n3\n");
            assert_eq!(both_ways(&sandbox, ACTOR).verdicts(), [wanted], "{output:?} in {input}");
        }
    }
}

#[test]
fn a_checker_for_cms_takes_the_answer_first_and_prints_a_fraction() {
    let checker = r#"fn main() {
        let [answer, output] = [2, 3].map(|at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap());
        print!("{output}");
        eprintln!("translate:partial\nthe key is {answer}");
    }"#;
    for (sandbox, place, input, answer) in [
        (cms(), "check/checker.rs", "input/input#.txt", "output/output#.txt"),
        (tps(""), "checker/checker.rs", "tests/1-0#.in", "tests/1-0#.out"),
    ] {
        let first = usize::from(input.starts_with("tests"));
        for (number, score) in (first..).zip(["1.0", "0.5", "0", "2", "fine"]) {
            let file = |pattern: &str| format!("t/{}", pattern.replace('#', &number.to_string()));
            sandbox.write(&file(input), format!("{score}\n")).write(&file(answer), "1\n");
        }
        let ran = both_ways(sandbox.write(&format!("t/{place}"), checker), PARROT);
        assert_eq!(ran.says("gave it 50%: the key is 1").verdicts(), ["AC", "WA", "WA", "JE", "JE"]);
    }
}

#[test]
fn a_bridged_checker_gives_a_part_of_its_case_s_points() {
    let settings = "checker: {name: bridged, args: {files: [check.rs], type: testlib}}\ntest_cases:
- {in: a, points: 10}\n- {points: 30, batched: [{in: b}, {in: c}]}\n- {in: d}";
    let orders = [("a", "score 10\n"), ("b", "score 30\n"), ("c", "7 partial 1/3\n"), ("d", "1 no\n")];
    let sandbox = task(&orders);
    sandbox.write("t/init.yml", settings).write("t/check.rs", SCORER);
    let ran = both_ways(&sandbox, PARROT);
    assert_eq!(ran.verdicts(), ["AC", "WA", "AC", "WA"]);
    assert_eq!(ran.json()["problems"][0]["solutions"][0]["score"], 20);
}

#[test]
fn a_cms_task_may_have_its_settings_beside_it() {
    let sandbox = cms();
    std::fs::rename(sandbox.path("t/task.yaml"), sandbox.path("t.yaml")).unwrap();
    sandbox
        .write("t/check/manager.cpp", "")
        .judge(&["test", "./t"])
        .exits(2)
        .says("t.yaml: it needs the CMS manager");
    sandbox.judge(&["import", "t"]).exits(0).says("(7 s, 64 MiB)");
}

#[test]
fn task_maker_s_own_settings_mean_stdin_and_stdout() {
    let sandbox = cms();
    std::fs::remove_file(sandbox.path("t/task.yaml")).unwrap();
    assert_eq!(both_ways(sandbox.write("t/task.yaml.orig", "time_limit: 7"), SUM).verdicts(), ["AC"]);
    std::fs::remove_file(sandbox.path("t/task.yaml.orig")).unwrap();
    sandbox.write("t/task.toml", "time_limit = 7");
    sandbox.write("t/check/controller.cpp", "").judge(&["test", "./t"]).exits(2).says("the CMS controller");
}

#[test]
fn dmoj_s_links_let_a_solution_use_files_or_streams() {
    let by_files = r#"fn main() {
        assert_eq!(std::fs::read_to_string("sum.in").unwrap(), "1 2\n");
        std::fs::write("sum.out", "3").unwrap();
    }"#;
    for source in [SUM, by_files] {
        let sandbox = dmoj("symlinks: {sum.in: /dev/stdin, sum.out: /dev/stdout}");
        assert_eq!(both_ways(&sandbox, source).verdicts(), ["AC"]);
    }
}

#[test]
fn a_task_that_lacks_cases_is_judged_on_the_rest_or_on_its_samples_and_gets_no_tick() {
    let (streams, limit) = ("infile: ''\noutfile: ''\nn_input: 9", r#"{"time_limit": 1}"#);
    for (settings, text, input, answer, words) in [
        ("task.yaml", streams, "input/input0.txt", "output/output0.txt", "only 1 of its 9 cases"),
        ("task.yaml", streams, "testo/t.input0.txt", "testo/t.output0.txt", "have not been generated"),
        ("problem.json", limit, "public/examples/01.in", "public/examples/01.out", "tps gen"),
    ] {
        let sandbox = task(&[(settings, text), (input, "1 2\n"), (answer, "3\n")]);
        sandbox.judge(&["test", "./t"]).exits(2).says(words).says("AC  1 case").never_says("✓");
        sandbox.judge(&["import", "t"]).exits(0).says(words);
        sandbox.judge(&["test", "problems/t"]).exits(2).says("`incomplete`").never_says("✓");
        sandbox.write(&format!("t/{answer}"), "4\n").judge(&["test", "./t", "--no-diagnosis"]).exits(1);
    }
}

#[test]
fn the_setter_s_solutions_are_judged_by_name_and_the_official_one_by_default() {
    let sandbox = cms();
    sandbox.write("t/sol/soluzione.rs", SUM).write("t/sol/sbagliata.rs", PARROT);
    let test = |words: &[&str]| sandbox.judge(&[&["test", "--no-diagnosis"], words].concat());
    test(&["./t"]).exits(0).never_says("sol/");
    test(&["./t", "--solution", "sbagliata"]).exits(1).says("t/sol/sbagliata.rs  WA");
    test(&["t/sol/sbagliata.rs"]).exits(1).says("t/sol/sbagliata.rs  WA");
    std::fs::remove_file(sandbox.path("t/solution.rs")).unwrap();
    test(&["./t"]).exits(0).says("t/sol/soluzione.rs  AC").never_says("sbagliata");
}

#[test]
fn a_tps_checker_that_wants_secret_lines_gets_no_public_example_and_its_own_failure_is_no_wa() {
    let checker =
        "// readBothSecrets\nfn main() { println!(\"0\"); eprintln!(\"Judge Failure; Contact staff!\") }";
    let sandbox = task(&[("problem.json", r#"{"time_limit": 1}"#), ("checker/checker.rs", checker)]);
    sandbox.write("t/public/examples/01.in", "1 2\n").write("t/public/examples/01.out", "3\n");
    sandbox.judge(&["test", "./t"]).exits(2).says("tps gen").never_says("sample-1");
    sandbox.judge(&["import", "t"]).exits(2).says("tps gen");
    sandbox.write("t/tests/1-01.in", "1 2\n").write("t/tests/1-01.out", "3\n");
    assert_eq!(both_ways(&sandbox, SUM).verdicts(), ["JE"]);
}

#[test]
fn dmoj_s_sorted_takes_the_tokens_of_each_line() {
    for (output, wanted) in [("3\n 1\t 2\n", "AC"), ("3\n2 1\n", "WA")] {
        let sandbox = dmoj("checker: sorted");
        sandbox.write("t/a.txt", format!("say\n{output}")).write("t/b.txt", "1 2\n3\n");
        assert_eq!(both_ways(&sandbox, ACTOR).verdicts(), [wanted]);
    }
}

#[test]
fn a_case_that_links_out_of_its_task_or_folder_is_neither_shown_nor_copied() {
    let sandbox = cms();
    let answer = sandbox.write("../private", "hunter2").path("t/output/output0.txt");
    std::fs::remove_file(&answer).unwrap();
    symlink(sandbox.path("../private"), answer).unwrap();
    let refused = |command| sandbox.judge(&[command, "./t"]).exits(2).says("links to something outside");
    refused("test").never_says("hunter2");
    refused("import");
    std::fs::remove_file(sandbox.path("t/task.yaml")).unwrap();
    refused("import");
}
