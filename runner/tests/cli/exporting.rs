//! `judge export`. `runner/tests/peers` has Kattis' own tools check its packages.

use std::fs::File;
use std::process::Command;

use crate::sandbox::{Ran, SUM, Sandbox};

/// Does what the output's first word says.
const CHECKER: &str = r#"fn main() {
    let files: Vec<String> = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap()).collect();
    match files[1].trim() {
        "exit" => std::process::exit(0),
        "wrong" => testkit::reject(format!("wanted {}", files[2])),
        "format" => std::process::exit(2),
        "fail" => testkit::fail("broken"),
        "forty-two" => std::process::exit(42),
        "panic" => panic!(),
        _ => {}
    }
}
"#;

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = sandbox.path(folder).read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Builds an output validator as a judge does, and returns a function from an output to its exit status.
fn output_validator<'a>(sandbox: &'a Sandbox, name: &str) -> impl Fn(&str) -> Ran + use<'a> {
    let folder = sandbox.path(&format!("out/output_validators/{name}"));
    Ran::of(Command::new("sh").arg("build").current_dir(&folder)).exits(0);
    move |output| {
        sandbox.write("feedback/sent", output);
        let mut run = Command::new(folder.join("run"));
        run.args(["out/data/secret/1-a.in", "out/data/secret/1-a.ans", "feedback/"])
            .current_dir(sandbox.path(""));
        Ran::of(run.stdin(File::open(sandbox.path("feedback/sent")).unwrap()))
    }
}

#[test]
fn a_package_has_clean_cases_limits_and_allowed_names() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("sample-1", "\u{feff}1 2\r\n", "3").case("군 2/a.b", "4", "4\r\n").case(
        "군 10/a b",
        "5",
        "5",
    );
    sandbox.write("problems/p/problem.toml", "name = 'No: \"1\"'\ntime_limit = '1500ms'\nmemory_limit = 100");
    sandbox.write("problems/p/statement.md", "# Sum\n\n## Input\n\n100% of $a_i$ ≤ `x_y`\n");
    sandbox.judge(&["export", "p", "new/A-b"]).exits(0).says("rename it to ab").says("accepts every input");
    assert_eq!(
        names(&sandbox, "new/A-b/data/secret"),
        ["1-2-a-b.ans", "1-2-a-b.in", "2-10-a-b.ans", "2-10-a-b.in"]
    );
    let read = |name: &str| sandbox.read(&format!("new/A-b/{name}"));
    assert_eq!([read("data/sample/1-sample-1.in"), read("data/sample/1-sample-1.ans")], ["1 2\n", "3\n"]);
    assert_eq!([read(".timelimit"), read("submissions/accepted/solution.rs")], ["1.5\n", SUM]);
    for line in ["name: \"No: \\\"1\\\"\"\n", "validator_flags: case_sensitive\n", "  memory: 100\n"] {
        assert!(read("problem.yaml").contains(line), "{line}");
    }
    assert!(
        read("problem_statement/problem.en.tex")
            .ends_with("100\\% of \\(a_i\\) \\(\\le \\) \\texttt{x\\_y}\n")
    );
}

#[test]
fn attempts_are_sorted_by_what_they_get_on_every_case() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("a", "1", "1").case("b", "2", "2");
    let on = |first: &str, second: &str| {
        format!(
            "fn main() {{ if std::io::read_to_string(std::io::stdin()).unwrap() == \"1\\n\" {{ {first} }} else {{ {second} }} }}"
        )
    };
    sandbox.write("solutions/p/crash é.rs", format!("// expect: RE\n{}", on("panic!()", "")));
    sandbox.write("solutions/p/mixed.rs", format!("// expect: WA\n{}", on("", "panic!()")));
    sandbox.write("solutions/p/surprise.rs", on("println!(\"1\")", ""));
    sandbox.write("solutions/p/unfinished.rs", "fn main() { x }");
    sandbox
        .judge(&["export", "p", "out"])
        .exits(0)
        .says("left out solutions/p/mixed.rs: it gets WA first and RE later")
        .says("left out solutions/p/unfinished.rs: it does not compile")
        .says("solutions/p/surprise.rs gets WA");
    assert_eq!(names(&sandbox, "out/submissions/run_time_error"), ["crash.rs"]);
    assert_eq!(names(&sandbox, "out/submissions/wrong_answer"), ["surprise.rs"]);
    assert!(!sandbox.path("out/unsorted").exists());
}

#[test]
fn a_checker_speaks_the_package_protocol_however_it_ends() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("problems/p/checker.rs", CHECKER).write("problems/p/tests/a.in", "3 4");
    sandbox.judge(&["export", "p", "out"]).exits(0);
    assert_eq!(sandbox.read("out/data/secret/1-a.ans"), "7\n");
    let validate = output_validator(&sandbox, "checker");
    let statuses =
        [("", 42), ("exit", 42), ("format", 43), ("fail", 1), ("forty-two", 1), ("panic", 1), ("wrong", 43)];
    for (output, status) in statuses {
        validate(output).exits(status);
    }
    assert_eq!(sandbox.read("feedback/judgemessage.txt").trim(), "wanted 7");
}

#[test]
fn a_checker_judges_the_log_of_an_interactor() {
    let interactor = r#"mod talk {
    pub fn run() { testkit::interactor(|_, solution, _| {
        solution.send(crate::GREETING);
        let word = std::io::stdin().lines().next().unwrap_or_else(|| testkit::reject("silent")).unwrap();
        solution.log(word);
    }) }
}
const GREETING: &str = "hello";
fn main() { talk::run() }
"#;
    let sandbox = Sandbox::solving("fn main() { std::io::stdin().lines().next(); println!(\"hi\") }");
    sandbox.write("problems/p/interactor.rs", interactor).write("problems/p/checker.rs", CHECKER);
    sandbox.write("problems/p/tests/a.in", "1").judge(&["export", "p", "out"]).exits(0);
    assert!(sandbox.read("out/problem.yaml").contains("validation: custom interactive\n"));
    let validate = output_validator(&sandbox, "interactor");
    for (said, status) in [("hi\n", 42), ("", 43), ("wrong\n", 43), ("panic\n", 1)] {
        validate(said).exits(status).says("hello");
    }
}

#[test]
fn a_mode_that_the_default_validator_lacks_gets_a_validator() {
    let sandbox = Sandbox::solving("fn main() { println!(\"a 0.3\\nb\") }");
    sandbox.write(
        "problems/p/problem.toml",
        "compare = 'unordered-lines'\nignore_case = true\ntolerance = 0.01",
    );
    sandbox.case("a", "", "a 0.3\nb").judge(&["export", "p", "out"]).exits(0);
    let validate = output_validator(&sandbox, "comparer");
    for (output, status) in [("B\n\na 0.31 ", 42), ("b\na 0.32\n", 43), ("a 0.3 b\n", 43)] {
        validate(output).exits(status);
    }
}

#[test]
fn what_cannot_be_exported_is_named_and_leaves_nothing() {
    for (file, text, cause) in [
        ("problem.toml", "input_file = 'in.txt'", "named files"),
        ("problem.toml", "args = ['x']", "`args` cannot"),
        ("problem.toml", "checker_args = ['x']", "`checker_args` are for no checker"),
        ("problem.toml", "[cases.a]\ntolerance = 0.5", "a has settings of its own"),
        ("problem.toml", "compare = 'lines'\nabsolute_tolerance = 1", "that differ"),
        ("tests/b.in", "1", "no answer: b"),
        ("tests/a.out", "9", "it gets WA on a"),
        ("validator.rs", "fn main() { std::process::exit(1) }", "refuses the input"),
        (
            "solution.rs",
            "fn main() { std::fs::write(std::env::var(\"OUTPUT_PATH\").unwrap(), \"1\").unwrap() }",
            "OUTPUT_PATH",
        ),
    ] {
        let sandbox = Sandbox::solving(SUM);
        sandbox.case("a", "1", "1").write(&format!("problems/p/{file}"), text);
        sandbox.judge(&["export", "p", "new/out"]).exits(2).says(cause);
        assert_eq!(names(&sandbox, ""), ["problems"]);
    }
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("problems/p/problem.toml", "site = 'project-euler'");
    sandbox.judge(&["export", "p", "out"]).exits(2).says("an answer alone");
    sandbox.case("a", "1", "1").write("problems/p/problem.toml", "protocol = 'kattis'");
    sandbox.write("problems/p/checker.rs", "").judge(&["export", "p", "out"]).exits(2).says("protocol = ");
}

#[test]
fn an_absolute_tolerance_does_not_become_a_relative_one() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("a", "1000", "1000").write("problems/p/problem.toml", "absolute_tolerance = 0.5");
    sandbox.judge(&["export", "p", "out"]).exits(0);
    for (answer, status) in [("1000.4", 0), ("1001", 1)] {
        sandbox.write("out/data/secret/1-a.ans", answer);
        sandbox.judge(&["test", "out", "--solution", "problems/p/solution.rs"]).exits(status);
    }
}

#[test]
fn only_a_new_or_empty_folder_is_written_to() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("sample", "1", "1").write("full/.mine", "kept");
    for target in ["full", "full/.mine", "."] {
        sandbox.judge(&["export", "p", target]).exits(2).says("never overwritten");
    }
    assert_eq!(names(&sandbox, "full"), [".mine"]);
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.judge(&["export", "p", "empty/"]).exits(0).says("copies");
    assert_eq!(sandbox.read("empty/data/secret/1-sample.in"), "1\n");
    sandbox.judge(&["export", "empty", "again"]).exits(2).says("a package already");
}

#[test]
fn an_attempt_that_is_a_folder_is_left_out_by_name() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("a", "1", "1").write("solutions/p/many/main.rs", SUM);
    sandbox.write("problems/p/problem.toml", "[[attempts.many]]\npermitted = ['AC']");
    sandbox.judge(&["export", "p", "out"]).exits(0).says("left out solutions/p/many").says("is a folder");
}

#[test]
fn a_package_has_a_statement_for_domjudge_each_picture_once_and_the_attachments() {
    let sandbox = Sandbox::solving(SUM);
    let statement = "Add *them*. <script>x</script> ![a](a.png) ![b](./a.png) ![c](../../secret.png)";
    sandbox.case("1", "1 2", "3").write("problems/p/statement.md", statement).write("secret.png", "no");
    sandbox.write("problems/p/a.png", "PNG").write("problems/p/attachments/tool.py", "pass");
    sandbox.write("problems/p/attachments/more/b", "");
    sandbox.judge(&["export", "p", "out"]).exits(0).says("left out attachments/more");
    assert_eq!(names(&sandbox, "out/problem_statement"), ["a.png", "problem.en.tex", "problem.html"]);
    assert_eq!(names(&sandbox, "out/attachments"), ["tool.py"]);
    let page = sandbox.read("out/problem_statement/problem.html");
    assert!(page.contains("<h1>p</h1>\n<p>Add <em>them</em>. &lt;script&gt;"), "{page}");
    assert_eq!(
        (page.matches("<img src=\"data:image/png;base64,UE5H\"").count(), page.matches("<img").count()),
        (2, 2)
    );
}

#[test]
fn every_validator_is_carried() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("sample", "1 2", "3").write("problems/p/problem.toml", "protocol = 'testlib'");
    let picky = r#"fn main() { assert!(!std::io::read_to_string(std::io::stdin()).unwrap().contains('7')) }"#;
    sandbox.write("problems/p/validators/a.rs", "fn main() {}").write("problems/p/validators/b.rs", picky);
    sandbox.judge(&["export", "p", "package"]).exits(0).never_says("left out");
    sandbox.write("package/data/secret/7.in", "7\n").write("package/data/secret/7.ans", "7\n");
    sandbox.judge(&["test", "package"]).exits(2).says("refuses the input");
}

#[test]
fn an_accepted_output_beside_an_answer_is_refused() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("sample", "1 2", "three").judge(&["accept", "p", "--case", "sample"]).exits(0);
    sandbox.judge(&["export", "p", "package"]).exits(2).says("other-answers/sample/").says("--with checker");
    assert!(!sandbox.path("package").exists());
}

#[test]
fn needs_without_points_make_no_scoring_package() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("sample", "1 2", "3").case("g/a", "2 2", "4");
    sandbox.write("problems/p/problem.toml", "cases.g.needs = ['sample']");
    sandbox.judge(&["export", "p", "package"]).exits(0);
    assert!(!sandbox.read("package/problem.yaml").contains("scoring"));
    sandbox.judge(&["test", "package"]).exits(0).never_says("score");
}
