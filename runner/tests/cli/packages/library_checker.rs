//! A clone of Library Checker's problems, and a library that is verified against it.

use super::polygon::{CAPPED, CHECKER};
use crate::sandbox::{SUM, Sandbox};

const INFO: &str = "title = 'A + B'
timelimit = 5.0
[[tests]]
    name = 'example.in'
    number = 1
[[tests]]
    name = 'random.cpp'
    number = 2
[[solutions]]
    name = 'capped.rs'
    expect = 'WA'
[[solutions]]
    name = 'function.cpp'
    function = true
";

fn clone() -> Sandbox {
    let sandbox = Sandbox::bare();
    let write = |name: &str, text: &str| sandbox.write(&format!("clone/sample/aplusb/{name}"), text);
    sandbox.write("clone/generate.py", "");
    write("info.toml", INFO);
    write("checker.rs", CHECKER);
    write("sol/correct.rs", SUM);
    write("sol/capped.rs", CAPPED);
    for (name, input, answer) in
        [("example_00", "1 2", "3"), ("random_00", "4 5", "9"), ("random_01", "90 90", "180")]
    {
        write(&format!("in/{name}.in"), input);
        write(&format!("out/{name}.out"), answer);
    }
    sandbox
}

#[test]
fn a_problem_is_judged_in_place_and_imported_with_its_checker_and_limit() {
    let sandbox = clone();
    let ran = sandbox.judge(&["test", "clone/sample/aplusb", "--json"]).exits(0).says("linked with a grader");
    assert_eq!(ran.case_names(), ["example_00", "random_00", "random_01"]);
    assert_eq!(ran.solutions().len(), 2);

    sandbox.write("problems/.keep", "").judge(&["import", "clone/sample/aplusb"]).exits(0);
    sandbox.judge(&["list"]).exits(0).says("5 s").says("A + B");
    sandbox.judge(&["test", "aplusb", "--attempts"]).exits(0);
    sandbox
        .write("mine.rs", CAPPED)
        .judge(&["test", "aplusb", "--solution", "mine.rs"])
        .exits(1)
        .says("another sum");

    sandbox.write("clone/sample/aplusb/info.toml", format!("checker = 'apart/other.rs'\n{INFO}"));
    sandbox.write("clone/sample/aplusb/apart/other.rs", CHECKER);
    std::fs::remove_file(sandbox.path("clone/sample/aplusb/checker.rs")).unwrap();
    sandbox.judge(&["test", "clone/sample/aplusb"]).exits(0);

    sandbox.write("clone/sample/aplusb/hash.json", "{}");
    sandbox.judge(&["test", "clone/sample/aplusb"]).exits(2).says("its cases are out of date");
    std::fs::remove_file(sandbox.path("clone/sample/aplusb/hash.json")).unwrap();
    std::fs::remove_file(sandbox.path("clone/sample/aplusb/out/random_01.out")).unwrap();
    for command in ["test", "import"] {
        sandbox.judge(&[command, "clone/sample/aplusb"]).exits(2).says("clone/generate.py -p aplusb`");
    }
}

#[test]
fn one_run_verifies_a_library() {
    let sandbox = clone();
    let verifying = |name: &str, source: &str| {
        format!("// verification-helper: PROBLEM https://judge.yosupo.jp/problem/{name}\n{source}")
    };
    let test = || crate::sandbox::Ran::of(sandbox.command(&["test"]).current_dir(sandbox.path("lib")));
    sandbox.write("lib/judge.toml", "library_checker = '../clone'");
    sandbox.write("lib/verify/right.rs", verifying("aplusb", SUM));
    sandbox.write("lib/verify/wrong.rs", verifying("aplusb", CAPPED));
    test().exits(1).says("right").says("random_01").says("another sum");

    sandbox.write("lib/verify/wrong.rs", verifying("unionfind", SUM));
    test().exits(2).says("has no problem `unionfind`");
    std::fs::remove_dir_all(sandbox.path("clone/sample/aplusb/in")).unwrap();
    test().exits(2).says("generate.py -p aplusb");
    sandbox.write("lib/judge.toml", "library_checker = 'nowhere'");
    test().exits(2).says("set `library_checker` in judge.toml");
}
