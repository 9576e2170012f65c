//! The compiler of a package's program.

use crate::programs::{at_home, home_command};
use crate::sandbox::{Ran, SUM, Sandbox, symlink};

const SUBMISSION: &str = "package/submissions/accepted/a.rs";

fn package() -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox
        .write("judge.toml", "")
        .write("package/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 10}");
    sandbox.write("package/data/secret/1.in", "").write("package/data/secret/1.ans", "42");
    sandbox
}

pub(crate) fn read_sources_but_neither_answers_nor_the_users_files() {
    let sandbox = package();
    sandbox.write("notes.txt", "hunter2").write("../other.rs", "hunter2");
    let printing =
        |text: &str| format!("// {:?}\nfn main() {{ print!(\"{{}}\", {text}) }}", sandbox.path(""));
    for file in
        ["../../data/secret/1.ans", "../../../notes.txt", "../../../../.kattisrc", "../../../../other.rs"]
    {
        sandbox.write(SUBMISSION, printing(&format!("include_str!({file:?})")));
        at_home(&sandbox, &["test", "package"]).exits(1).says("CE").says("`readable`").never_says("hunter2");
    }
    sandbox.write("shared/k.rs", "42").write(SUBMISSION, printing("include!(\"../../../shared/k.rs\")"));
    at_home(&sandbox, &["test", "package"]).exits(0);

    sandbox.write("problems/p/solution.rs", printing("include_str!(\"link.txt\")")).case("1", "", "42");
    symlink(sandbox.path("../.kattisrc"), sandbox.path("problems/p/link.txt")).unwrap();
    at_home(&sandbox, &["test", "p"]).exits(1).says("CE").never_says("hunter2");
    sandbox.write("problems/p/solution.rs", printing("include_str!(\"tests/1.out\")"));
    sandbox.judge(&["test", "p"]).exits(1).says("CE");
    sandbox.judge(&["test", "p", "--no-sandbox"]).exits(0);
    let beside_another = printing("include_str!(\"./tests/1.out\")");
    sandbox.write("problems/p/tests/1.ans", "42").write("problems/p/solution.rs", beside_another);
    sandbox.judge(&["test", "p"]).exits(1).says("CE");
}

pub(crate) fn get_no_credentials() {
    let sandbox = package();
    sandbox.write(SUBMISSION, "fn main() { print!(\"{}\", option_env!(\"SITE_TOKEN\").unwrap_or(\"42\")) }");
    Ran::of(sandbox.command(&["test", "package"]).env("SITE_TOKEN", "hunter2")).exits(0);
}

pub(crate) fn are_confined_for_a_source_that_is_judged_in_place() {
    let sandbox = Sandbox::bare();
    sandbox.write("judge.toml", "").write("shared/k.rs", "42").write("round/test/1.in", "");
    sandbox.write("round/test/1.out", "42");
    let test = |text: &str| {
        sandbox.write(
            "round/a.rs",
            format!("// {:?}\nfn main() {{ print!(\"{{}}\", {text}) }}", sandbox.path("")),
        );
        at_home(&sandbox, &["test", "round/a.rs"])
    };
    test("include_str!(\"test/1.out\")").exits(1).says("CE").says("`readable`");
    test("include_str!(\"../../.kattisrc\")").exits(1).says("CE").never_says("hunter2");
    test("include!(\"../shared/k.rs\")").exits(0);
    sandbox.write("shared/dsu", "#include 42").write("shared/token", "hunter2").write("round/checker.sh", "");
    test("&include_str!(\"../shared/dsu\")[9..]").exits(0).says("checker.sh");
    test("include_str!(\"../shared/token\")").exits(1).says("CE").never_says("hunter2");
}

pub(crate) fn bind_what_is_bundled_too() {
    let sandbox = Sandbox::solving("fn main() { print!(\"{}\", include_str!(\"../../../.kattisrc\")) }");
    sandbox.case("1", "", "42").write("solutions/p/other.c", "#include \"../../../.kattisrc\"");
    for line in ["bundle p", "bundle p --solution other", "submit p --dry-run", "export p out"] {
        let ran = at_home(&sandbox, &Vec::from_iter(line.split(' ')));
        ran.exits(2).says("`readable`").never_says("hunter2");
    }
    sandbox.write(
        "problems/p/solution.rs",
        "fn main() { print!(\"{}\", include_str!(\"../../../words.txt\")) }",
    );
    at_home(sandbox.write("../words.txt", "plain words"), &["bundle", "p"]).exits(2).says("`readable`");
    sandbox.write("judge.toml", "readable = ['~/words.txt']");
    at_home(&sandbox, &["bundle", "p"]).exits(0).says("plain words");
}

pub(crate) fn read_no_answer_that_was_made_in_the_cache() {
    let sandbox = Sandbox::bare();
    let descriptor = "<problem><judging><testset name='tests'><time-limit>9000</time-limit>\
        <memory-limit>268435456</memory-limit><input-path-pattern>tests/%02d</input-path-pattern>\
        <answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test method='manual'/></tests></testset></judging>\
        <assets><solutions><solution tag='main'><source path='solutions/a.rs'/></solution></solutions></assets></problem>";
    sandbox.write("p/problem.xml", descriptor).write("p/tests/01", "20 22").write("p/solutions/a.rs", SUM);
    let cache = sandbox.path("../cache");
    let test = |flags: &[&str]| {
        Ran::of(sandbox.command(&[&["test", "p"], flags].concat()).env("JUDGE_CACHE_DIR", &cache))
    };
    test(&[]).exits(0);
    let mut files = walkdir::WalkDir::new(&cache).into_iter().map(|entry| entry.unwrap().into_path());
    let answer = files.find(|file| file.extension() == Some("out".as_ref())).unwrap();
    sandbox.write("mine/a.rs", format!("fn main() {{ print!(\"{{}}\", include_str!({answer:?})) }}"));
    test(&["--solution", "mine/a.rs"]).exits(1).says("CE").says("`readable`");
    test(&["--solution", "mine/a.rs", "--no-sandbox"]).exits(0);
}

pub(crate) fn get_no_source_by_a_link_or_by_where_judge_is_run() {
    let sandbox = package();
    std::fs::remove_file(sandbox.path("judge.toml")).unwrap();
    sandbox.write("mine/keys.rs", "hunter2").write("../code/keys.rs", "hunter2");
    let refuses = |file: &str, source: &str, from: &str| {
        sandbox.write(
            source,
            format!("// {:?}\nfn main() {{ print!(include_str!({file:?})) }}", sandbox.path("")),
        );
        let package = sandbox.path("package");
        let mut command = home_command(&sandbox, &["test", package.to_str().unwrap()]);
        Ran::of(command.current_dir(sandbox.path(from))).exits(1).says("CE").never_says("hunter2");
    };
    refuses("../../../mine/keys.rs", SUBMISSION, "");
    refuses("../../../../code/keys.rs", SUBMISSION, "..");
    std::fs::remove_file(sandbox.path(SUBMISSION)).unwrap();
    sandbox.write("package/submissions/accepted/b/main.rs", "");
    symlink(sandbox.path("../code/keys.rs"), sandbox.path("package/submissions/accepted/b/part.rs")).unwrap();
    refuses("part.rs", "package/submissions/accepted/b/main.rs", "package");
}
