//! `--junit`, `--html` and `--shard`.

mod page;

use serde_json::Value;

use crate::actor::{ACTOR, stage};
use crate::sandbox::{SUM, Sandbox};

const BOTH: [&str; 6] = ["test", "--no-diagnosis", "--junit", "out/r.xml", "--html", "out/r.html"];

/// `SUITE TEST RESULT` for each test of the JUnit report, as a strict parser reads it.
fn tests(sandbox: &Sandbox) -> Vec<String> {
    let xml = sandbox.read("out/r.xml");
    let document = roxmltree::Document::parse(&xml).unwrap_or_else(|error| panic!("{error}:\n{xml}"));
    let line = |test: roxmltree::Node<'_, '_>| {
        let has = |tag: &&str| test.children().any(|child| child.has_tag_name(*tag));
        let result = ["failure", "error", "skipped"].into_iter().find(has).unwrap_or("ok");
        format!("{} {} {result}", test.attribute("classname").unwrap(), test.attribute("name").unwrap())
    };
    document.descendants().filter(|node| node.has_tag_name("testcase")).map(line).collect()
}

/// The part of the page from the first `start` to the next `end`.
fn between(sandbox: &Sandbox, start: &str, end: &str) -> String {
    let html = sandbox.read("out/r.html");
    let (_, rest) = html.split_once(start).unwrap_or_else(|| panic!("no {start} in the page"));
    rest.split_once(end).unwrap().0.to_owned()
}

fn title(sandbox: &Sandbox) -> String {
    between(sandbox, "<title>", "</title>")
}

/// The run that the page carries, cut out where a browser would end it.
fn page(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&between(sandbox, "id=\"run\">", "</script")).unwrap()
}

fn three(expectation: &str) -> String {
    format!("// expect: {expectation}\nfn main() {{ println!(\"3\") }}\n")
}

#[test]
fn an_attempt_fails_in_junit_only_when_it_defies_its_expectation() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3").write("solutions/p/three.rs", three("WA")).judge(&BOTH).exits(1);
    assert_eq!(tests(&sandbox), ["p 1 ok", "p/three 1 ok", "p/three (expectation) failure"]);
    assert!(sandbox.read("out/r.xml").contains("the cases are too weak"));
    assert_eq!(title(&sandbox), "✗ 1 solution failed · judge");

    sandbox.case("2", "2 2", "4").judge(&BOTH).exits(0);
    assert_eq!(tests(&sandbox), ["p 1 ok", "p 2 ok", "p/three 1 ok", "p/three 2 ok"]);
    assert_eq!(title(&sandbox), "✓ Everything came out as expected · judge");

    sandbox.write("solutions/p/three.rs", three("AC, TLE")).judge(&BOTH).exits(1);
    assert_eq!(tests(&sandbox)[2..], ["p/three 1 ok", "p/three 2 failure"]);
}

#[test]
fn what_could_not_be_judged_is_in_both_reports() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1").case("2", b"\xFF\xFE\0\0", "1").write("problems/p/tests/3.in", "1");
    sandbox.write("solutions/p/bad.rs", "fn main() { nope }").write("problems/q/solution.rs", SUM);
    sandbox.write("solutions/p/meant.rs", "// expect: CE\nnope");
    assert_eq!(sandbox.judge(&[&BOTH[..], &["--json"]].concat()).exits(2).json()["ok"], false);
    let wanted = [
        "p 1 ok",
        "p 2 error",
        "p 3 error",
        "p/bad (compile) failure",
        "p/meant (compile) ok",
        "q (folder) error",
    ];
    assert_eq!(tests(&sandbox), wanted);
    let problems = &page(&sandbox)["problems"];
    assert!(problems[0]["solutions"][1]["compiler"].as_str().unwrap().contains("nope"));
    assert!(between(&sandbox, "<pre class=\"notice broken\">", "</pre>").contains("no cases"));
}

#[test]
fn cases_that_fail_fast_left_out_are_skipped() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "2").case("2", "1", "1").write("solutions/p/three.rs", three("WA"));
    sandbox.judge(&[&BOTH[..], &["--fail-fast"]].concat()).exits(1);
    assert_eq!(tests(&sandbox), ["p 1 failure", "p 2 skipped", "judge (not run) skipped"]);
}

#[test]
fn a_missing_toolchain_is_skipped_and_an_error_where_it_matters() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("judge.toml", "[languages.python]\nrun = ['no-such', '{main}']\ncompile = ['no-such']");
    sandbox.case("1", "1", "1").write("solutions/p/same.py", "").write("solutions/p/same.rs", SUM);
    sandbox.judge(&BOTH).exits(0);
    assert_eq!(tests(&sandbox), ["p 1 ok", "p/same 1 skipped", "solutions/p/same.rs 1 ok"]);
    sandbox.judge(&[&BOTH[..], &["p", "--solution", "same.py"]].concat()).exits(2);
    assert_eq!(tests(&sandbox), ["p/same 1 skipped", "p/same (compile) error"]);
}

#[test]
fn a_package_is_reported_by_its_folders_rules() {
    let sandbox = Sandbox::bare();
    sandbox.write("problem.yaml", "name: Sum").write("problem_statement/problem.sv.tex", "$a < b$");
    sandbox.write("data/secret/1.in", "2 2").write("data/secret/1.ans", "4");
    for (folder, source) in
        [("accepted", SUM), ("wrong_answer", &three("WA")), ("run_time_error", &three("WA"))]
    {
        sandbox.write(&format!("submissions/{folder}/a.rs"), source);
    }
    sandbox.judge(&BOTH).exits(1);
    let failed: Vec<String> = tests(&sandbox).into_iter().filter(|test| !test.ends_with(" ok")).collect();
    assert!(failed.len() == 1 && failed[0].starts_with("work/run_time_error/a"), "{failed:?}");
    assert!(between(&sandbox, "<article>", "</article>").contains("<mi>a</mi><mo>&lt;</mo><mi>b</mi>"));
}

#[test]
fn names_output_and_statements_stay_text() {
    let sandbox = stage("name = \"<img src=x>\"\nurl = \"javascript:f()\"");
    sandbox.case("<b>&\"\x1b[1m\u{FFFF}", b"say\n</script><!--]]>@@run@@\0\x1b\xFF\xEF\xBF\xBE\n", "1");
    sandbox.write("problems/p/statement.md", "*a* <img src=x> [b](javascript:f())");
    sandbox.judge(&BOTH).exits(1);
    assert_eq!(tests(&sandbox), [r#"p <b>&"\x1b[1m\u{ffff} failure"#]);
    let problem = &page(&sandbox)["problems"][0];
    let statement = between(&sandbox, "<article>", "</details>");
    assert_eq!(statement, "<p><em>a</em> &lt;img src=x&gt; b (javascript:f())</p>\n</article></div>");
    assert!(
        problem["solutions"][0]["results"][0]["message"]
            .as_str()
            .unwrap()
            .contains("</script><!--]]>@@run@@")
    );
    let html = sandbox.read("out/r.html");
    assert!(!html.contains("<img") && !html.contains("<!--") && html.contains("default-src 'none'"));
}

#[test]
fn a_statement_that_links_out_of_the_workspace_is_not_published() {
    let sandbox = Sandbox::solving(SUM);
    let private = sandbox.temp().join("private");
    std::fs::write(&private, "a diary").unwrap();
    crate::sandbox::symlink(private, sandbox.path("problems/p/statement.md")).unwrap();
    sandbox.case("1", "1", "1").judge(&BOTH).exits(0);
    let html = sandbox.read("out/r.html");
    assert!(html.contains("outside the workspace") && !html.contains("a diary"));
}

#[test]
#[cfg(unix)]
fn a_path_that_will_not_do_is_refused_before_the_run() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1");
    let _socket = std::os::unix::net::UnixListener::bind(sandbox.path("socket")).unwrap();
    for flag in ["--junit", "--html"] {
        for (path, cause) in [
            ("problems", "folder"),
            ("new/", "folder"),
            ("-", "stdout"),
            ("socket", "device or a pipe"),
            ("problems/p/solution.rs/r", "cannot write"),
            ("problems/p/solution.rs", "not overwritten"),
        ] {
            sandbox.judge(&["test", flag, path]).exits(2).says(cause).never_says("✓");
        }
        sandbox.judge(&["test", flag, "r", "--watch"]).exits(2).says("--watch");
    }
    sandbox.judge(&["test", "--junit", "r", "--html", "./r"]).exits(2).says("the same file");
    assert_eq!(sandbox.read("problems/p/solution.rs"), SUM);
}

#[test]
fn a_report_replaces_the_last_one_even_when_the_run_cannot_start() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "1").judge(&BOTH).exits(0);
    sandbox.judge(&[&BOTH[..], &["nonesuch"]].concat()).exits(2);
    assert_eq!(tests(&sandbox), ["judge (run) error"]);
    assert_eq!(title(&sandbox), "! The run could not be carried out · judge");
    assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), 2);
    for _ in 0..2 {
        sandbox.judge(&["test", "--junit", "junit", "--html", "page"]).exits(0);
    }
}

#[test]
fn shards_together_are_the_whole_suite() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2", "3").case("2", "2 2", "4").write("solutions/p/three.rs", three("WA"));
    sandbox.write("solutions/p/same.rs", SUM).write("solutions/p/typo.rs", three("WRONG"));
    sandbox.write("problems/p/validator.rs", "fn main() { std::process::exit(1) }");
    sandbox.write("problems/q/solution.rs", SUM).write("problems/r/solution.rs", ACTOR);
    sandbox.write("problems/r/tests/1.in", "say\n1").write("problems/r/tests/1.out", "1");
    sandbox.judge(&BOTH).exits(2);
    let mut whole = tests(&sandbox);
    whole.sort();
    assert_eq!(whole.iter().filter(|test| test.ends_with("error")).count(), 4, "{whole:?}");
    for total in [1, 2, 3, 7] {
        let mut parts = Vec::new();
        for number in 1..=total {
            sandbox.judge(&[&BOTH[..], &["--shard", &format!("{number}/{total}")]].concat());
            parts.extend(tests(&sandbox));
        }
        parts.sort();
        assert_eq!(parts, whole, "in {total} shards");
    }
}

#[test]
fn an_empty_shard_passes_but_an_empty_suite_does_not() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1", "2").judge(&["test", "--shard", "1/4000000000"]).exits(1);
    let ran =
        sandbox.judge(&["test", "--shard", "2/2", "--json"]).exits(0).says("shard 2/2 has nothing to judge");
    assert_eq!(ran.json()["ok"], true);
    std::fs::remove_dir_all(sandbox.path("problems/p")).unwrap();
    sandbox.judge(&["test", "--shard", "2/2"]).exits(2);
}

#[test]
fn a_shard_that_cannot_exist_is_a_usage_error() {
    for shard in ["0/2", "3/2", "1/0", "2", "a/b", "1/2/3", ""] {
        Sandbox::bare().judge(&["test", "--shard", shard]).exits(2).says("--shard <K/N>");
    }
}

#[test]
fn a_run_that_is_killed_leaves_no_earlier_green_report() {
    let sandbox = crate::actor::stage("time_limit = 3600");
    let arguments = ["test", "--junit", "r.xml", "--html", "r.html"];
    sandbox.case("1", "say\n1", "1").judge(&arguments).exits(0);
    let mut judge = sandbox.case("1", "sleep\n1", "1").command(&arguments).spawn().unwrap();
    crate::sandbox::wait_until("it has started to judge", || sandbox.temp().read_dir().unwrap().count() > 0);
    judge.kill().and_then(|()| judge.wait()).unwrap();
    assert!(["r.xml", "r.html"].iter().all(|report| sandbox.read(report).contains("did not finish")));
}

#[test]
fn wrong_answers_count_as_a_failure_beside_a_case_without_an_answer() {
    let sandbox = crate::actor::stage("");
    sandbox.write("problems/p/tests/1.in", "say\n1").case("2", "say\n1", "2").case("3", "say\n1", "3");
    sandbox.judge(&["test", "--no-diagnosis", "--html", "r.html"]).exits(2).says("1 failed: p (WA)");
    assert!(sandbox.read("r.html").contains(r#""status":"failed""#));
}
