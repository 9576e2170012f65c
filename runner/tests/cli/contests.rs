//! Folders of contests, the short names that people type, and what new problems start from.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::sandbox::{SUM, Sandbox};

/// Each problem has the case `sample-1`, and was saved a minute after the one before it.
fn workspace(slugs: &[&str]) -> Sandbox {
    let sandbox = Sandbox::bare();
    for (minute, slug) in slugs.iter().enumerate() {
        let file = |name| format!("problems/{slug}/{name}");
        sandbox.write(&file("solution.rs"), SUM).write(&file("tests/sample-1.in"), "1 2\n");
        sandbox.write(&file("tests/sample-1.out"), "3\n");
        let saved = SystemTime::now() - Duration::from_secs(3600 - 60 * minute as u64);
        File::open(sandbox.path(&file("solution.rs"))).unwrap().set_modified(saved).unwrap();
    }
    sandbox
}

/// The cases of the problem that a name stands for, which tell which it is without a compile.
fn meant(sandbox: &Sandbox, folder: &str, name: &str) -> String {
    let mut command = sandbox.command(&["complete", "--", "judge", "test", name, "--case", ""]);
    String::from_utf8(command.current_dir(sandbox.path(folder)).output().unwrap().stdout).unwrap()
}

fn mark(sandbox: &Sandbox, slugs: &[&str]) {
    for slug in slugs {
        sandbox.write(&format!("problems/{slug}/tests/zz-{}.in", slug.replace('/', "+")), "");
    }
}

#[test]
fn a_folder_of_problems_is_a_contest() {
    let sandbox = workspace(&["round1/a", "round1/b", "solo"]);
    sandbox.write("solutions/round1/a/unsigned-sum.rs", "// expect: CE\n");
    let ids = |arguments: &[&str]| -> Vec<String> {
        let report = sandbox.judge(arguments).exits(0).json();
        report["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|own| own["id"].as_str().unwrap().to_owned())
            .collect()
    };
    assert_eq!(ids(&["test", "--json"]), ["round1/a", "round1/b", "solo"]);
    assert_eq!(ids(&["test", "round1", "--json"]), ["round1/a", "round1/b"]);
    assert_eq!(ids(&["test", "1", "--json"]), ["round1/a", "round1/b"]);
    assert_eq!(ids(&["test", "round1/b", "--json"]), ["round1/b"]);
    sandbox.judge(&["test", "round1/a/unsigned"]).exits(0).says("round1/a/unsigned-sum");
    sandbox.judge(&["list"]).exits(0).says("round1/b");
    sandbox.judge(&["run", "round1"]).exits(2).says("round1/a");

    sandbox.judge(&["new", "round2/a", "--with", "brute"]).exits(0);
    assert!(sandbox.path("problems/round2/a/solution.rs").is_file());
    assert!(sandbox.path("solutions/round2/a/brute.rs").is_file());
    sandbox.judge(&["new", "solo/a"]).exits(2).says("is a problem");
    sandbox.judge(&["new", "round2/tests"]).exits(2).says("cases");
    sandbox
        .write("solutions/round1/gone/x.rs", "")
        .judge(&["list"])
        .exits(2)
        .says("there is no problems/round1/gone");
}

#[test]
fn problems_go_by_the_names_that_people_type() {
    let slugs = ["cf-118-d", "cf-1118-d", "division", "round1/d", "cf-9-a", "cf-9-d"];
    let sandbox = workspace(&slugs);
    mark(&sandbox, &slugs);
    sandbox.write("problems/division/problem.toml", "url = 'https://www.acmicpc.net/problem/1008'");
    for (folder, typed, slug) in [
        ("", "118d", "cf-118-d"),
        ("", "118", "cf-118-d"),
        ("", "1008", "division"),
        ("", "d", "cf-9-d"),
        ("", "round1d", "round1+d"),
        ("problems/round1", "D", "round1+d"),
        ("problems/cf-118-d", "d", "cf-118-d"),
    ] {
        assert_eq!(meant(&sandbox, folder, typed), format!("sample-1\nzz-{slug}\n"), "{typed}");
    }
    sandbox.judge(&["test", "cf-9"]).exits(2).says("ambiguous").says("cf-9-a").says("cf-9-d");
    sandbox.judge(&["test", "100"]).exits(2).says("no problem is called");
}

#[test]
fn a_program_for_a_problem_that_is_named_in_part_goes_to_that_problem() {
    let sandbox = workspace(&["cf-9999-c", "cf-7-a", "cf-7-b", "summit"]);
    sandbox.judge(&["new", "9999", "--with", "brute"]).exits(0).says("solutions/cf-9999-c/brute.rs");
    sandbox.judge(&["new", "7", "--with", "brute"]).exits(2).says("cf-7-a");
    assert!(!sandbox.path("problems/9999").exists() && !sandbox.path("problems/7").exists());
    sandbox.judge(&["new", "sum", "--with", "brute"]).exits(0).says("problems/sum/solution.rs");
    let sandbox =
        workspace(&["two-fish", "round1/red-fish", "two-sum-2", "3sum-closest", "abc100", "arc200/a"]);
    sandbox
        .write("problems/abc100/problem.toml", "url = 'https://atcoder.jp/contests/abc100/tasks/abc100_a'");
    for slug in ["fish", "2", "3sum", "100", "200"] {
        sandbox.judge(&["new", slug, "--with", "brute"]).exits(0).says(&format!("solutions/{slug}/brute.rs"));
    }
}

#[test]
fn a_case_goes_by_its_number() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("sample-1", "1\n", "1\n").case("sample-02", "2\n", "2\n").case("sample-12", "3\n", "0\n");
    sandbox.judge(&["test", "p", "-c", "2", "-v"]).exits(0).says("sample-02");
    sandbox
        .case("custom-1", "4\n", "4\n")
        .judge(&["test", "p", "-c", "1"])
        .exits(2)
        .says("custom-1")
        .says("sample-1");
}

#[test]
fn templates_get_the_facts_and_may_be_in_another_language() {
    let sandbox = workspace(&["p"]);
    sandbox.write("templates/solution.rs", "// {{name}}|{{site}}|{{url}}|{{date}}|{{other}}\n");
    sandbox.judge(&["new", "q", "--site", "atcoder"]).exits(0);
    let header = sandbox.read("problems/q/solution.rs");
    let facts: Vec<&str> = header.trim_end().split('|').collect();
    assert_eq!([facts[0], facts[1], facts[2], facts[4]], ["// q", "atcoder", "", "{{other}}"]);
    assert_eq!(facts[3].split('-').map(str::len).collect::<Vec<_>>(), [4, 2, 2]);

    sandbox
        .write("judge.toml", "[new]\nlanguage = 'python'\n")
        .judge(&["new", "r"])
        .exits(2)
        .says("no template");
    sandbox
        .write("templates/solution.py", "# {{slug}}\n")
        .judge(&["new", "r"])
        .exits(0)
        .says("problems/r/solution.py");
    assert!(!sandbox.path("problems/r/solution.rs").exists());
}

#[test]
fn an_import_goes_where_the_pattern_says_and_is_found_there_again() {
    let sandbox = workspace(&["p"]);
    sandbox.write("judge.toml", "[new]\nimport_path = 'old/{{site}}/{{contest}}/{{index}}'\n");
    sandbox.write("abc300_a/1.in", "1\n").write("abc300_a/1.out", "1\n");
    sandbox.judge(&["import", "abc300_a"]).exits(0).says("problems/old/abc300/a/solution.rs");
    sandbox.judge(&["import", "abc300_a"]).exits(0).says("nothing new for problems/old/abc300/a");
    sandbox
        .write("judge.toml", "[new]\nimport_path = '{contest}'\n")
        .judge(&["import", "abc300_a"])
        .exits(2)
        .says("judge.toml:2");
}

#[test]
fn a_new_solution_opens_in_the_editor_when_that_is_asked_for() {
    let sandbox = workspace(&["p"]);
    let editor = sandbox.program("editor", r#"append("opened", &words.join("\n"))"#);
    for arguments in [&["new", "quiet"][..], &["new", "a b", "--open"]] {
        assert!(sandbox.command(arguments).env("VISUAL", &editor).output().unwrap().status.success());
    }
    assert_eq!(
        std::path::Path::new(sandbox.read("opened").trim_end()),
        sandbox.path("problems/a b/solution.rs")
    );
}

#[test]
fn shells_complete_problems_cases_and_attempts() {
    let sandbox = workspace(&["round1/a", "solo"]);
    sandbox.write("solutions/solo/brute.rs", SUM);
    let words = |line: &str| {
        let arguments: Vec<&str> = ["complete", "--", "judge"].into_iter().chain(line.split(' ')).collect();
        String::from_utf8(sandbox.command(&arguments).output().unwrap().stdout).unwrap()
    };
    assert_eq!(words("t "), "round1\nround1/a\nsolo\n");
    assert_eq!(words("submit -y s"), "solo\n");
    assert_eq!(words("test -j 2 solo -c sa"), "sample-1\n");
    assert_eq!(words("stress solo --against b"), "brute\n");
    assert_eq!(words("test --jobs "), "");
    assert_eq!(words("test solo/"), "solo/brute\n");
    assert_eq!(words("test solo --case = s"), "sample-1\n");
    assert_eq!(words("new so"), "solo\n");
}

#[test]
#[cfg(unix)]
fn the_script_for_bash_asks_for_the_names() {
    let sandbox = workspace(&["solo"]);
    let script = sandbox.command(&["completions", "bash"]).output().unwrap().stdout;
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap();
    let ask =
        "COMP_WORDS=(judge test so); COMP_CWORD=2; _judge_names judge so test; echo \"${COMPREPLY[@]}\"";
    sandbox.write("ask.sh", [script, format!("PATH='{}':$PATH; {ask}", folder.display()).into()].concat());
    let asked =
        std::process::Command::new("bash").arg("ask.sh").current_dir(sandbox.path("")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&asked.stdout), "solo\n");
}

#[test]
fn a_letter_stays_in_the_contest_that_you_are_in() {
    let slugs = ["old/a", "old/b", "now/b", "now/e"];
    let sandbox = workspace(&slugs);
    mark(&sandbox, &slugs);
    sandbox.write("solutions/old/a/brute.rs", SUM);
    for folder in ["problems/old", "solutions/old", "solutions/old/a"] {
        assert!(meant(&sandbox, folder, "b").contains("old+b"), "{folder}");
        assert_eq!(meant(&sandbox, folder, "e"), "", "{folder}");
    }
}

#[test]
fn a_name_in_full_never_means_another_solution() {
    let sandbox = workspace(&["fib", "fib-fast", "fib/hard"]);
    sandbox.write("solutions/fib/fast.rs", "broken");
    sandbox.judge(&["test", "fib/fast"]).exits(1).says("CE");
    for name in ["fib/hard", "problems/fib/hard", "problems/fib/hard/solution.rs"] {
        sandbox.judge(&["test", name]).exits(2).says("it lies within another problem");
    }
    sandbox.judge(&["test", "problems/fib/tests"]).exits(2).says("fib  AC");
}

#[test]
fn further_programs_hide_none_that_is_there_and_come_all_or_not_at_all() {
    let sandbox = workspace(&["p"]);
    sandbox.write("problems/p/brute.rs", SUM);
    sandbox.judge(&["new", "p", "--with", "validator,brute"]).exits(2).says("problems/p/brute.rs");
    assert!(!sandbox.path("problems/p/validator.rs").exists() && !sandbox.path("solutions/p").exists());
}

#[test]
fn a_template_may_name_a_site_where_there_is_none() {
    let sandbox = workspace(&["p"]);
    sandbox.write("templates/problem.toml", "site = \"{{site}}\"\n").judge(&["new", "plain"]).exits(0);
}
