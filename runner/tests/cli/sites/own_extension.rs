//! The side of `judge` that our own browser extension talks to. `.ci/browser` has the extension itself in Chromium.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::{User, atcoder};
use crate::listening::{Listener, post};
use crate::sandbox::{Ran, SUM, wait_until};

const HEADERS: &str = "Host: 127.0.0.1\r\nOrigin: chrome-extension://a\r\nCpjudge-Extension: 1";
const PROBLEM: &str = "https://codeforces.com/problemset/problem/4/B";
const FORM: &str = "https://codeforces.com/contest/4/submit";

/// The status and the body of the reply, if anything listens.
fn ask_as(headers: &str, port: u16, path: &str, body: Value) -> Option<(u16, Value)> {
    let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", port)).ok()?, String::new());
    stream.write_all(post(headers, &body.to_string()).replacen('/', path, 1).as_bytes()).ok()?;
    stream.read_to_string(&mut reply).ok()?;
    Some((reply.get(9..12)?.parse().ok()?, serde_json::from_str(reply.split_once("\r\n\r\n")?.1).ok()?))
}

fn statement(title: &str, files: &str) -> String {
    format!(
        "<div class=problem-statement><div class=header><div class=title>{title}</div>\
        <div class=time-limit><div class=property-title>time limit per test</div>1.5 seconds</div>\
        <div class=memory-limit><div class=property-title>memory limit per test</div>256 megabytes</div>{files}</div>\
        <div><p>Is $$$n \\le 10^5$$$? You may print each letter in any case.</p></div>\
        <div class=input-specification><div class=section-title>Input</div><p>One line.</p></div><div class=sample-test>\
        <div class=input><div class=title>Input<div class=input-output-copier>Copy</div></div><pre>\n<div class=test-example-line>2</div>\
        <div class=test-example-line></div><div class=test-example-line>1 2</div></pre></div>\
        <div class=output><div class=title>Output</div><pre>YES<br />NO<br /></pre></div></div></div>"
    )
}

#[test]
fn a_page_is_read_by_its_sites_parser_and_a_contest_names_the_pages_to_send() {
    let user = User::solving("default", "");
    let listener = Listener::start(&user.sandbox);
    let send = |url: &str, html: &str| {
        ask_as(HEADERS, listener.port, "/page", json!({"url": url, "html": html})).unwrap()
    };
    assert_eq!(
        send("https://codeforces.com/contest/4?locale=en", "").1["links"],
        json!(["https://codeforces.com/contest/4/problems"])
    );
    let files = "<div class=input-file><div class=property-title>input</div>sum.in</div><div class=output-file>standard output</div>";
    send(
        "https://codeforces.com/contest/4/problems",
        &(statement("A. Small", "") + &statement("B1. Files", files)),
    );
    assert_eq!(
        send("https://atcoder.jp/contests/cup1/tasks", atcoder::TASKS).1["links"][1],
        "https://atcoder.jp/contests/cup1/tasks/old_2"
    );
    send("https://atcoder.jp/contests/cup1/tasks/cup1_a?lang=ja", &atcoder::task("A - Add"));
    let (status, reply) = send(PROBLEM, "<p>Redesigned");
    assert!(
        status == 400 && reply["refused"].as_str().unwrap().contains("has no statement (.problem-statement)")
    );
    assert_eq!(send("https://example.org/", "").0, 400);
    listener.stop();

    assert_eq!(crate::importing::listing(&user.sandbox, "problems"), ["cf-4-a", "cf-4-b1", "cup1-a", "p"]);
    user.has("cf-4-a/statement.md", &["Is $n \\le 10^5$?", "## Input\n\nOne line."]);
    user.has(
        "cf-4-b1/problem.toml",
        &["contest/4/problem/B1", "1500ms", "input_file = \"sum.in\"\nignore_case = true"],
    );
    assert_eq!(
        ["in", "out"].map(|side| user.sandbox.read(&format!("problems/cf-4-a/tests/sample-1.{side}"))),
        ["2\n\n1 2\n", "YES\nNO\n"]
    );
}

/// A run of `judge submit` whose job the extension has taken.
struct Tab {
    judge: Child,
    port: u16,
    job: Value,
}

impl Tab {
    fn open(user: &User, form: &str) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        user.judge(&["browser", "--port", &port.to_string()]).exits(0).says("chrome://extensions");
        let _ = std::fs::remove_file(user.sandbox.path("opened"));
        let mut command = user.submit_command(&["--yes"]);
        let judge = command
            .env_remove("JUDGE_EXTENSION_PORT")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        wait_until("the form is opened", || {
            std::fs::read_to_string(user.sandbox.path("opened"))
                .is_ok_and(|url| url == format!("{form}#judge\n"))
        });
        let ask = |headers, url: &str| ask_as(headers, port, "/job", json!({"url": url})).unwrap();
        assert_eq!(
            ask("Host: 127.0.0.1\r\nOrigin: https://codeforces.com\r\nCpjudge-Extension: 1", form).0,
            403
        );
        assert_eq!(ask("Host: 127.0.0.1\r\nOrigin: null", form).0, 403);
        assert_eq!(ask(HEADERS, "https://codeforces.com/contest/5/submit").1["job"], Value::Null);
        let job = ask(HEADERS, form).1["job"].take();
        assert_eq!((&job["source"], &ask(HEADERS, form).1["job"]), (&json!(SUM), &Value::Null));
        Self { judge, port, job }
    }

    fn report(&self, kind: &str, text: &str) -> u16 {
        let report = json!({"job": self.job["id"], "report": {"kind": kind, "html": text, "reason": text}});
        ask_as(HEADERS, self.port, "/report", report).map_or(0, |(status, _)| status)
    }

    fn end(self) -> Ran {
        self.judge.wait_with_output().unwrap().into()
    }
}

fn list(rows: &[(u32, &str, &str)]) -> String {
    let row = |(id, index, verdict): &(u32, &str, &str)| {
        format!(
            "<tr data-submission-id={id}><td><a href='/contest/4/problem/{index}'>it</a><td waiting=false>\
            <span class=submissionVerdictWrapper submissionVerdict={verdict}>on test <span class=verdict-format-judged>3</span></span>\
            <td class=time-consumed-cell>46&nbsp;ms"
        )
    };
    format!("<table>{}</table>", rows.iter().map(row).collect::<String>())
}

#[test]
fn codeforces_gets_a_job_once_and_its_pages_give_the_verdict() {
    let user = User::solving("codeforces", PROBLEM);
    let (tab, old) = (Tab::open(&user, FORM), (10, "B", "OK"));
    assert_eq!(
        (&tab.job["task"], &tab.job["language"], &tab.job["list"]),
        (&json!("B"), &json!("98"), &json!("https://codeforces.com/contest/4/my"))
    );
    tab.report("before", &list(&[old]));
    assert_eq!([tab.report("sending", ""), tab.report("sending", "")], [200, 410]);
    tab.report("landed", &list(&[(12, "B", "TESTING"), (11, "A", "OK"), old]));
    // A page that the user opens meanwhile is not their list.
    tab.report("landed", &list(&[(12, "B", "OK")]));
    tab.report("list", "<p>Please wait");
    tab.report("list", &list(&[(12, "B", "WRONG_ANSWER"), old]));
    tab.end().exits(1).says("submitted as 12").says("WA  on test 3, 46 ms");

    let tab = Tab::open(&user, FORM);
    tab.report("before", &list(&[old]));
    tab.report("sending", "");
    // The site is slow, so the form's page still sends lists.
    (0..4).for_each(|_| _ = tab.report("list", &list(&[old])));
    tab.report("landed", "<form><span class='error for__source'>You have sent this before</span></form>");
    tab.end().exits(2).says("refused it: You have sent this before").never_says("handed over");

    let tab = Tab::open(&user, FORM);
    tab.report("before", "<p>Please wait");
    tab.report("sending", "");
    tab.report("landed", &list(&[(13, "B", "RUNTIME_ERROR"), old]));
    tab.end().exits(1).says("submitted as 13");

    let tab = Tab::open(&user, FORM);
    tab.report("failed", "the form lacks Rust");
    tab.end().exits(2).says("not submitted: the form lacks Rust").says("has not been sent yet");

    user.judge(&["browser", "--off"]).exits(0);
    user.dry_run().exits(0).says("cph-submit");
}

#[test]
fn a_list_that_cannot_be_read_is_named_for_what_it_lacks() {
    let (user, new) = (User::solving("codeforces", PROBLEM), list(&[(12, "B", "OK")]));
    for (before, landed, later, words) in [
        (&*list(&[]), "<p>Redesigned", "<p>Redesigned", "has no row for the submission (tr[data-"),
        // Nothing shows that this verdict is not an old one.
        ("<p>Please wait", "<p>Please wait", &*new, "may have been submitted"),
        ("", &list(&[(12, "B", "TESTING")]), &new.replace("submissionVerdict=", "x="), "has no verdict ("),
    ] {
        let tab = Tab::open(&user, FORM);
        tab.report("before", before);
        tab.report("sending", "");
        tab.report("landed", landed);
        (0..3).for_each(|_| _ = tab.report("list", later));
        tab.end().exits(2).says(words).never_says("has not been sent");
    }
}

#[test]
fn atcoders_bot_check_sends_the_submission_to_the_browser_and_not_to_the_form() {
    let (user, site, script) = atcoder::signed_in();
    // The form shows the check, or only the reply to it does.
    script.then("/submit?", atcoder::form_with_bot_check());
    script.then("/submit?", atcoder::form("")).then("/submit", atcoder::bare_error());
    for posts in [0, 1] {
        let tab = Tab::open(&user, "https://atcoder.jp/contests/cup1/submit?taskScreenName=cup1_a");
        tab.report("before", &atcoder::list(&[]));
        tab.report("sending", "");
        tab.report("landed", &atcoder::list(&[(5, "cup1_a", "AC")]));
        tab.end().exits(0).says("so it goes through your browser").says("AC  7 ms");
        assert_eq!(atcoder::posts(&site).len(), posts);
    }
}

#[test]
fn the_extension_is_written_whole_and_over_nothing_else() {
    let user = User::solving("default", "");
    user.judge(&["browser", "problems", "--port", "9"]).exits(2).says("never overwritten");
    for _ in 0..2 {
        user.judge(&["browser", "out", "--port", "9"]).exits(0);
    }
    let manifest: Value = serde_json::from_str(&user.sandbox.read("out/manifest.json")).unwrap();
    let scripts = [&manifest["content_scripts"][0]["js"], &manifest["background"]["scripts"]];
    for script in scripts.into_iter().flat_map(|list| list.as_array().unwrap()) {
        assert!(user.sandbox.path("out").join(script.as_str().unwrap()).is_file(), "{script}");
    }
    assert_eq!(user.sandbox.read("out/settings.json"), r#"{"port":9}"#);
}
