//! Case files, named and saved as people have them.

mod managing;

use crate::actor::stage;
use crate::sandbox::{SUM, Sandbox};

#[test]
fn every_layout_is_found() {
    let sandbox = Sandbox::solving(SUM);
    for (number, (input, answer)) in [
        ("tests/a.in", "tests/a.ans"),
        ("test/b.in", "test/b.out"),
        ("tests/C.IN", "tests/c.Out"),
        ("tests/d.in.txt", "tests/d.out.txt"),
        ("tests/group/deep/e.in", "tests/group/deep/e.out"),
        ("input/input00.txt", "output/output00.txt"),
        ("tests/in/j.txt", "tests/out/j.txt"),
        ("tests/예제 1.in", "tests/예제 1.out"),
    ]
    .into_iter()
    .enumerate()
    {
        sandbox.write(&format!("problems/p/{input}"), format!("{number} 1\n"));
        sandbox.write(&format!("problems/p/{answer}"), format!("{}\n", number + 1));
    }
    let names = sandbox.judge(&["test", "--json"]).exits(0).case_names();
    assert_eq!(names, ["a", "b", "C", "d", "group/deep/e", "input00", "j", "예제 1"]);
}

#[test]
fn cases_come_in_natural_order_and_strays_are_ignored() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("t10", "1", "1").case("t2", "1", "1").case("t1", "1", "1");
    for stray in ["notes.txt", "t1.in~", "._t1.in", "__MACOSX/t3.in"] {
        sandbox.write(&format!("problems/p/tests/{stray}"), "stray");
    }
    assert_eq!(sandbox.judge(&["test", "--json"]).exits(0).case_names(), ["t1", "t2", "t10"]);
}

#[test]
fn every_encoding_reaches_the_solution_and_the_comparison_clean() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| text.trim_end().into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| {
            let saved = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
            saved.encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let sandbox = stage("compare = 'exact'");
    for (index, save) in encodings.iter().enumerate() {
        sandbox.case(&index.to_string(), save("spell\n1 마\n2\n"), save("1 \\xeb\\xa7\\x88\\n2\\n\n"));
    }
    assert_eq!(sandbox.judge(&["test", "--json"]).exits(0).verdicts(), ["AC"; 6]);
}

#[test]
fn a_damaged_case_file_is_je() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", b"\xFF\xFE1\0\n", "1").case("2", "1", b"\xFF\xFE1\0\n").case("3", "1", "1");
    assert_eq!(sandbox.judge(&["test", "--json"]).exits(2).verdicts(), ["JE", "JE", "AC"]);
    sandbox.judge(&["test"]).exits(2).says("problems/p/tests/1.in").says("UTF-16");
}

#[test]
fn an_input_without_an_answer_is_shown_and_never_passes() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1").write("problems/p/tests/2.in", "40 2");
    sandbox.judge(&["test"]).exits(2).says("NA").says("output    42").says("problems/p/tests/2.out");
}

#[test]
fn no_cases_is_not_a_pass() {
    Sandbox::solving(SUM).judge(&["test"]).exits(2).says("no cases").says("judge add p");
}

#[test]
fn an_answer_without_an_input_is_an_error() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1").write("problems/p/tests/2.out", "2");
    sandbox.judge(&["test"]).exits(2).says("problems/p/tests/2.out: this answer has no input");
}

#[test]
fn two_answers_to_one_input_must_agree() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1\n").write("problems/p/tests/1.ans", "1\r\n").judge(&["test"]).exits(0);
    sandbox.write("problems/p/tests/1.ans", "2\n").judge(&["test"]).exits(2).says("different answer");
}

#[test]
fn a_link_to_nowhere_is_not_passed_over() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1");
    crate::sandbox::symlink("gone", sandbox.path("problems/p/tests/2.in")).unwrap();
    sandbox.judge(&["test"]).exits(2).says("tests/2.in");
}

#[test]
fn what_looks_as_if_it_counted_is_named_or_refused() {
    for (files, status, words) in [
        (&["samples/2.in", "samples/2.ans"][..], 0, "not judged: problems/p/samples/2.in"),
        (&["in/2.txt", "out/2.txt"], 0, "not judged: problems/p/in/2.txt"),
        (&["input.txt", "output.txt"], 0, "not judged: problems/p/input.txt"),
        (&["tests/q2", "tests/more.zip"], 0, "tests/more.zip"),
        (&["tests/edge.txt", "tests/edge_result.txt"], 0, "not judged: problems/p/tests/edge"),
        (&["2.in", "tests.zip"], 0, "not judged: problems/p/2.in, problems/p/tests.zip"),
        (&["cheker.py"], 0, "not used: problems/p/cheker.py"),
        (&["my_checker.py"], 0, "not used: problems/p/my_checker.py"),
        (&["tests/checker.py"], 0, "not used: problems/p/tests/checker.py"),
        (&["tests/g/problem.toml"], 0, "not used: problems/p/tests/g/problem.toml"),
        (&["../../solutions/p/checker.py"], 0, "not used: solutions/p/checker.py"),
        (&["check.cpp"], 0, "not used: problems/p/check.cpp; the checker is"),
        (&["checker/main.py"], 0, "not used: problems/p/checker;"),
        (&["validator2.py"], 0, "not used: problems/p/validator2.py"),
        (&["validators/v.rs"], 2, "v.rs"),
        (&["judge.toml"], 0, "not used: problems/p/judge.toml"),
        (&["../../solutions/p/old/a.py"], 0, "not used: solutions/p/old"),
        (&["../../solutions/p/a.go"], 0, "SKIP"),
        (&["checker.go"], 2, "checker.go: its language is not known"),
        (&["problem.toml.txt"], 2, "rename it to problem.toml"),
    ] {
        let sandbox = Sandbox::solving(SUM);
        files
            .iter()
            .for_each(|file| _ = sandbox.case("1", "1", "1").write(&format!("problems/p/{file}"), "0"));
        sandbox.judge(&["test"]).exits(status).says(words);
    }
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1").write("problems/p/problem.toml", "checker_args = ['1']");
    sandbox.judge(&["test"]).exits(2).says("`checker_args` are for no checker");
}
