//! Programs in other languages. The shell stands in for them here, since tests need only Rust;
//! the built-in languages are tried with their real toolchains among the peer checks.

use crate::sandbox::{SUM, Sandbox};

const SHELL: &str = "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{main}']\n";
const ADD: &str = "read a b; echo $((a + b))\n";

#[test]
fn a_language_of_the_workspaces_own_serves_in_every_role() {
    let sandbox = Sandbox::bare();
    sandbox
        .write("judge.toml", SHELL)
        .write("problems/p/solution.sh", "read a b; echo $((a < 50 ? a + b : 0))")
        .case("1", "1 2", "3");
    sandbox
        .write("solutions/p/brute.sh", ADD)
        .write("solutions/p/wrong.sh", "#!/bin/sh\n# expect: WA\necho 0");
    sandbox
        .write("problems/p/generator.sh", "echo $2 1")
        .write("problems/p/validator.sh", "read a b; [ $b -gt 0 ]");
    sandbox.write("problems/p/checker.sh", "cmp -s \"$2\" \"$3\"");
    assert_eq!(sandbox.judge(&["test", "--json"]).exits(0).solutions().len(), 3);
    sandbox.judge(&["stress", "p", "--count", "5"]).exits(1);
    assert_eq!(sandbox.read("problems/p/tests/stress-1.in"), "50 1\n");
    sandbox.judge(&["bundle", "p"]).exits(0).says("read a b;");
}

#[test]
fn a_compile_is_cached_until_a_header_changes_or_is_hidden() {
    let sandbox = Sandbox::bare();
    let compiler = r#"echo >> compiles; out=$1; source=$2; shift 2
        for folder; do [ -f "$folder/k.h" ] && break; done
        cat "$folder/k.h" "$source" > "$out/program" && echo "$folder/k.h:" > "$out/inputs.d""#;
    sandbox.script("fakecc", compiler);
    let table = "include = ['inc']\n[languages.fake]\nextensions = ['fk']\ncompile = ['./fakecc', '{out}', '{sources}', '{include}']\nrun = ['sh', '{out}/program']";
    sandbox.write("judge.toml", table).write("problems/p/solution.fk", "echo $K");
    sandbox.judge(&["run", "p"]).exits(1).says("CE").says("k.h");
    for (header, value) in [("inc/k.h", "1\n"), ("inc/k.h", "2\n"), ("problems/p/k.h", "3\n")] {
        sandbox.write(header, format!("K={value}"));
        assert_eq!(sandbox.judge(&["run", "p"]).exits(0).stdout, value);
        let compiles = sandbox.read("compiles");
        assert_eq!(sandbox.judge(&["run", "p"]).exits(0).stdout, value);
        assert_eq!(sandbox.read("compiles"), compiles);
    }
}

#[test]
fn a_compiler_that_lists_nothing_is_followed_through_its_command_its_variables_and_the_source() {
    let sandbox = Sandbox::bare();
    let table = "[languages.fake]\nextensions = ['fk']\ncompile = ['sh', 'compile.sh', '{out}', 'lib']\nrun = ['cat', '{out}/program']";
    let compiler = r#"echo >> compiles; echo $FLAVOUR $(cat $2/util/part.fk) > $1/program"#;
    sandbox.write("judge.toml", table).write("problems/p/solution.fk", "use util.part");
    sandbox.write("compile.sh", compiler).write("lib/util/part.fk", "1");
    let run = |flavour, pane| {
        let mut command = sandbox.command(&["run", "p"]);
        crate::sandbox::Ran::of(command.env("FLAVOUR", flavour).env("TMUX_PANE", pane)).exits(0).stdout
    };
    assert_eq!([run("a", "%1"), run("a", "%2"), sandbox.read("compiles")], ["a 1\n", "a 1\n", "\n"]);
    assert_eq!(run("b", "%1"), "b 1\n");
    sandbox.write("lib/util/part.fk", "2");
    assert_eq!(run("b", "%1"), "b 2\n");
    sandbox.write("compile.sh", compiler.replace("$FLAVOUR", "c"));
    assert_eq!(run("b", "%1"), "c 2\n");
}

#[test]
fn a_missing_toolchain_is_skipped_by_name_and_never_green_for_a_main_solution() {
    let sandbox = Sandbox::solving(SUM);
    sandbox
        .write(
            "judge.toml",
            "[languages.python]\nrun = ['no-such-python', '{main}']\ncompile = ['no-such-python']",
        )
        .case("1", "1 2", "3");
    sandbox.write("solutions/p/other.py", "print(3)");
    sandbox.judge(&["test"]).exits(0).says("p/other  SKIP").says("no-such-python").says("1 skipped: p/other");
    sandbox.judge(&["test", "p", "--solution", "other"]).exits(2);
    sandbox
        .write("problems/p/checker.py", "")
        .judge(&["test", "p"])
        .exits(2)
        .says("JE")
        .says("no-such-python");
    std::fs::rename(sandbox.path("problems/p/checker.py"), sandbox.path("problems/p/solution.py")).unwrap();
    std::fs::remove_file(sandbox.path("problems/p/solution.rs")).unwrap();
    let report = sandbox.judge(&["test", "p", "--json"]).exits(2).json();
    assert_eq!(
        (&report["ok"], &report["problems"][0]["solutions"][0]["verdict"]),
        (&false.into(), &"SKIP".into())
    );
}

#[test]
fn a_bad_table_is_refused() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3").write("judge.toml", "[languages.go]\nextensions = ['go']");
    sandbox.judge(&["test"]).exits(2).says("judge.toml").says("give it `extensions` and `run`");
}

#[test]
fn a_helper_that_dies_of_an_exception_is_not_taken_to_reject() {
    let sandbox = Sandbox::bare();
    sandbox.write("judge.toml", SHELL).write("problems/p/solution.sh", ADD).case("1", "1 2", "3");
    for (stderr, status, words) in [
        ("Traceback (most recent call last):\n  File x\nNameError: y", 2, "checker.sh failed: NameError: y"),
        ("debug\nException in thread \"main\" java.lang.Error\n\tat X", 2, "failed: Exception in thread"),
        ("wrong sum", 1, "wrong sum"),
    ] {
        sandbox.write("problems/p/checker.sh", format!("echo '{stderr}' >&2; exit 1"));
        sandbox.judge(&["test", "p"]).exits(status).says(words);
    }
}

#[test]
fn every_command_gives_a_solution_its_arguments() {
    let sandbox = Sandbox::bare();
    sandbox.write("judge.toml", SHELL).write("problems/p/problem.toml", "args = ['7']");
    sandbox.write("problems/p/solution.sh", "echo ${1:-0}").write("solutions/p/brute.sh", "echo ${1:-0}");
    sandbox.write("problems/p/generator.sh", "echo $1");
    assert_eq!(sandbox.judge(&["run", "p"]).exits(0).stdout, "7\n");
    sandbox.judge_with_stdin(&["add", "p", "--input", "-", "--from", "brute"], "1").exits(0);
    assert_eq!(sandbox.read("problems/p/tests/custom-1.out"), "7\n");
    sandbox.judge(&["stress", "p", "--count", "2"]).exits(0);
}

#[test]
fn a_program_that_cannot_be_started_is_no_runtime_error() {
    let sandbox = Sandbox::bare();
    sandbox.write("judge.toml", "[languages.text]\nextensions = ['text']\nrun = ['{main}']");
    sandbox.write("problems/p/solution.text", "").case("1", "", "");
    sandbox.judge(&["test"]).exits(2).says("cannot start it").never_says("RE");
}

#[test]
fn a_checker_that_exits_with_0_is_not_believed_against_its_words() {
    let rows = [
        ("echo 0.0", "JE"),
        ("echo 1; echo Correct >&2", "JE"),
        ("echo translate:wrong >&2", "JE"),
        ("echo 'partially correct (0) none' >&2", "WA"),
        ("seq 9 >&2; echo 'partially correct (30) some' >&2; exit 30", "WA"),
        ("echo 'partially correct (0) none' >&2; exit 50", "WA"),
        ("echo 'points 0.5 half' >&2", "JE"),
        ("echo 'wrong answer 1st numbers differ' >&2", "WA"),
        ("echo; echo 0", "JE"),
        ("echo WA", "JE"),
        ("echo 'Wrong Answer on line 2'", "JE"),
        ("echo 'Incorrect: not a path' >&2", "JE"),
        ("echo NO", "JE"),
        ("echo 'score: 0'", "JE"),
        ("echo 'Score = 0 (wrong)'", "JE"),
        ("echo 'Score = -1'", "WA"),
        ("echo 'wrong edges: 0' >&2", "AC"),
        ("echo 1; echo 'ok 1 number' >&2", "AC"),
        ("echo 17; echo 'points are fine' >&2", "AC"),
    ];
    let sandbox = Sandbox::bare();
    sandbox.write("judge.toml", SHELL).write("problems/p/solution.sh", "");
    sandbox.write("problems/p/checker.sh", ". \"$1\"");
    for (index, (order, _)) in rows.iter().enumerate() {
        sandbox.case(&index.to_string(), order, "");
    }
    assert_eq!(sandbox.judge(&["test", "--json"]).says("CMS and tps").verdicts(), rows.map(|row| row.1));
}

#[test]
fn a_case_is_added_under_the_terms_of_its_group() {
    let sandbox = Sandbox::bare();
    let settings = "args = ['1']\nvalidator_args = { 'validator.sh' = ['9'] }\n\
        [cases.large]\nargs = ['2']\ntolerance = 0.1\nvalidator_args = { 'validator.sh' = ['99'] }";
    sandbox.write("judge.toml", SHELL).write("problems/p/problem.toml", settings).case("large/0", "20", "40");
    sandbox
        .write("problems/p/solution.sh", "read n; echo $((n * $1))")
        .write("problems/p/generator.sh", "echo 60");
    sandbox.write("problems/p/validator.sh", "read n; [ $n -le $1 ]");
    let add = |more: &[&str]| sandbox.judge_with_stdin(&[&["add", "p", "--input", "-"], more].concat(), "50");
    add(&["--from", "solution"]).exits(2).says("refuses");
    add(&["--from", "solution", "--name", "large/1"]).exits(0);
    assert_eq!(sandbox.read("problems/p/tests/large/1.out"), "100\n");
    sandbox.write("near", "101").write("far", "150");
    add(&["--output", "near"]).exits(0);
    add(&["--output", "far"]).exits(2).says("has another answer");
    sandbox.judge(&["add", "p", "--generate", "1", "--from", "solution", "--name", "large/made"]).exits(0);
    assert_eq!(sandbox.read("problems/p/tests/large/made-1.out"), "120\n");
}
