//! `judge statement`. The unit tests of `src/statement/` cover what is rendered how.

use serde_json::Value;

use crate::sandbox::{Ran, SUM, Sandbox};

const PASTE: &str = "A. Sum\ntime limit per test\n1 second\nInput\nOne integer n (1≤n≤2⋅105), *as is*.\n";

fn set(sandbox: &Sandbox, problem: &str, text: &str) -> Ran {
    sandbox.judge_with_stdin(&["statement", problem, "--set", "-"], text)
}

#[test]
fn a_paste_is_kept_as_it_is_and_so_is_every_statement_before_it() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.judge(&["statement", "p"]).exits(2).says("has no statement").says("--set -");
    sandbox.write("problems/p/statement.md", "Mine, with $a_1$.");
    assert_eq!(sandbox.judge(&["statement", "p"]).exits(0).stdout, "Mine, with a₁.\n");

    set(&sandbox, "p", &PASTE.replace('\n', "\r\n")).exits(0).says("statement.old-1.md");
    assert_eq!(sandbox.judge(&["statement", "p"]).exits(0).stdout, PASTE);
    set(&sandbox, "p", PASTE).exits(0).never_says("kept");
    set(&sandbox, "p", "\\section*{Input}\n$n \\le 9$").exits(0).says("statement.old-2.md");
    assert_eq!(sandbox.judge(&["statement", "p"]).exits(0).stdout, "Input\n\nn ≤ 9\n");
    assert_eq!(sandbox.read("problems/p/statement.old-1.md"), "Mine, with $a_1$.");
    assert!(sandbox.read("problems/p/statement.old-2.md").ends_with(PASTE));
}

#[test]
fn what_is_no_statement_replaces_none() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("problems/p/statement.md", "Mine").write("a.pdf", "%PDF-1.4");
    set(&sandbox, "p", " \n").exits(2).says("no text");
    set(&sandbox, "nonesuch", PASTE).exits(2).says("your statement is kept in");
    sandbox.judge(&["statement", "p", "--set", "a.pdf"]).exits(2).says("a.pdf").says("PDF");
    assert_eq!(sandbox.read("problems/p/statement.md"), "Mine");
}

#[test]
fn a_saved_page_serves_a_source_outside_a_workspace() {
    let sandbox = Sandbox::bare();
    let page = r#"<html><div>Menu</div><div class="problem-statement"><p>Add $$$a_i \le 10^9$$$.</p></div>"#;
    sandbox.write("a.rs", SUM).write("b.rs", SUM).write("Saved.HTML", page);
    sandbox.judge(&["statement", "a.rs", "--set", "Saved.HTML"]).exits(0).says("testcases/a/statement.md");
    assert_eq!(sandbox.judge(&["statement", "a.rs"]).exits(0).stdout, "Add aᵢ ≤ 10⁹.\n");
    sandbox.judge(&["statement", "b.rs"]).exits(2);
}

#[test]
fn a_library_checker_problem_is_filled_in_and_can_be_given_another_statement() {
    let sandbox = Sandbox::bare();
    let info = "title = 'Sum'\ntimelimit = 2.0\n[[tests]]\nname = 'example.in'\nnumber = 1\n[params]\nN_MAX = 500_000";
    let task = "## @{keyword.input}\n@{lang.en}\n$N \\le @{param.N_MAX}$\n@{lang.ja}\n和\n@{lang.end}\n@{example.example_00}";
    sandbox.write("sum/info.toml", info).write("sum/task.md", task).write("sum/gen/example_00.in", "1 2");
    sandbox.write("sum/checker.cpp", "").write("sum/hash.json", "{}").write("sum/sol/correct.cpp", "");
    assert_eq!(sandbox.judge(&["statement", "sum"]).exits(0).stdout, "Input\n\nN ≤ 5 × 10⁵\n\n    1 2\n");
    set(&sandbox, "sum", PASTE).exits(0);
    assert_eq!(sandbox.judge(&["statement", "sum"]).exits(0).stdout, PASTE);
    assert_eq!(sandbox.read("sum/task.md"), task);
}

#[test]
fn the_event_and_the_browser_get_safe_markup_with_the_pictures() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("problems/p/statement.md", "$n$ <script> ![a](a.png) ![b](../../b.png)");
    sandbox.write("problems/p/a.png", "PNG").write("b.png", "PNG");
    let html = "<p><math><mrow><mi>n</mi></mrow></math> &lt;script&gt; \
                <img src=\"data:image/png;base64,UE5H\" alt=\"a\"> [image: b (../../b.png)]</p>\n";
    let events = sandbox.judge(&["statement", "p", "--events"]).exits(0).stdout;
    let event: Value = serde_json::from_str(events.lines().next().unwrap()).unwrap();
    assert_eq!([&event["event"], &event["problem"], &event["html"]], ["statement", "p", html]);
    assert!(event["style"].as_str().unwrap().contains("article math"));

    let browser = sandbox.browser();
    let ran = Ran::of(sandbox.command(&["statement", "p", "--open"]).env("BROWSER", browser)).exits(0);
    let file = ran.stdout.trim().strip_prefix("opened ").unwrap();
    assert!(std::fs::read_to_string(file).unwrap().contains(html));
    assert_eq!(sandbox.opened().trim(), crate::sandbox::file_url(file));
}
