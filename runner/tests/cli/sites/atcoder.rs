//! AtCoder, with pages that have the structure of recorded ones.

use super::{CHALLENGE, Script, User};
use crate::sandbox::Ran;
use crate::stand_in::{Request, Response, StandIn};

const COOKIE: &str = "5e55-%00csrf_token%3Aof-ada%00";
const CONTEST: &str = "https://atcoder.jp/contests/cup1";
const KEPT: &str = "../home/.config/cpjudge/atcoder";

pub(super) fn task(title: &str) -> String {
    let half = |language: &str, [task, input, sample, output]: [&str; 4], words: &str| {
        format!(
            "<span class=lang-{language}><div class=part><section><h3>{task}</h3><p>{words}</p></section></div>\
            <div class=io-style><div class=part><section><h3>{input}</h3><pre><var>N</var>\r\n<var>A_1</var> <var>\\ldots</var> <var>A_N</var>\r\n</pre></section></div></div>\
            <div class=part><section><h3>{sample} 1</h3><pre>2\r\n1 &lt;\r\n</pre></section></div>\
            <div class=part><section><h3>{output} 1</h3><pre>3\r\n</pre><p>Not this:</p><pre>4</pre></section></div></span>"
        )
    };
    let japanese = half("ja", ["問題文", "入力", "入力例", "出力例"], "足してください。");
    let words = "Add <var>N</var> numbers. Your output is correct with an absolute or relative error of <var>10^{-6}</var>.";
    let english = half("en", ["Problem Statement", "Input", "Sample Input", "Sample Output"], words);
    format!(
        "<!DOCTYPE html><div><span class=h2>{title} <a class=btn>Editorial</a></span><p>Time Limit: 2.5 sec / Memory Limit: 1024 MiB</p>\
        <div id=task-statement><span class=lang>{japanese}{english}</span></div></div>"
    )
}

pub(super) const TASKS: &str = "<table><tr><td><a href='/contests/cup1/tasks/cup1_a'>A</a><td><a href='/contests/cup1/tasks/cup1_a'>Add</a>\
    <tr><td><a href='/contests/cup1/tasks/old_2'>B</a><td><a href='/contests/cup1/tasks/old_2'>Again</a></table>";

pub(super) fn form(more: &str) -> Response {
    let html = format!(
        "<!DOCTYPE html><form><div id=select-lang-cup1_a><select><option></option><option value=7001>Python (CPython 3.13)</option>\
        <option value=7002>Python (PyPy 3.11)</option><option value=7088>Rust (rustc 1.99.0)</option></select></div>\
        <input type=hidden name=csrf_token value='t+k='>{more}</form>"
    );
    Response::new(200, html)
}

pub(super) fn list(rows: &[(u32, &str, &str)]) -> String {
    let row = |(id, task, status): &(u32, &str, &str)| {
        format!(
            "<tr><td>date<td><a href='/contests/cup1/tasks/{task}'>task</a><td>ada<td>Rust<td class=submission-score data-id={id}>0\
            <td>99 Byte<td><span class=label>{status}</span><td>7 ms<td>2048 KiB<td><a>Detail</a>"
        )
    };
    format!("<table>{}</table>", rows.iter().map(row).collect::<String>())
}

/// A submission gets the next id, and is accepted.
fn atcoder() -> impl FnMut(&Request) -> Response {
    let mut rows = vec![(10, "cup1_a", "WA")];
    move |request| {
        let is_ada = request.header("cookie") == format!("REVEL_SESSION={COOKIE}");
        let to = |path: &str| Response::new(302, "").header("Location", path);
        match (request.method.as_str(), request.path.trim_start_matches("/contests/cup1")) {
            (_, "/login") => Response::new(200, "<script>var userScreenName = \"\";</script>"),
            (_, "/tasks") => Response::new(200, TASKS),
            (_, "/tasks/cup1_a") => Response::new(200, task("A - Add")),
            (_, "/tasks/old_2") => Response::new(200, task("B - Again")),
            _ if !is_ada => to("/login"),
            (_, "/settings") => Response::new(200, "<script>var userScreenName = \"ada\";</script>"),
            ("GET", "/submit?taskScreenName=cup1_a") => form(""),
            ("POST", "/submit") if request.body.ends_with(b"&csrf_token=t%2Bk%3D") => {
                rows.insert(0, (rows[0].0 + 1, "cup1_a", "AC"));
                to("/contests/cup1/submissions/me")
            }
            (_, "/submissions/me") => Response::new(200, list(&rows)),
            _ => Response::new(404, ""),
        }
    }
}

fn visitor() -> (User, StandIn, Script) {
    let ((site, script), mut user) =
        (Script::serve(atcoder()), User::solving("atcoder", &format!("{CONTEST}/tasks/cup1_a")));
    user.set("JUDGE_ATCODER_URL", &site.url);
    (user, site, script)
}

pub(super) fn signed_in() -> (User, StandIn, Script) {
    let (user, site, script) = visitor();
    user.sandbox.write(KEPT, COOKIE);
    (user, site, script)
}

pub(super) fn posts(site: &StandIn) -> Vec<String> {
    let posts = site.requests("").into_iter().filter(|request| request.method == "POST");
    posts.map(|request| String::from_utf8(request.body).unwrap()).collect()
}

pub(super) fn form_with_bot_check() -> Response {
    form("<div class=cf-challenge data-sitekey=k></div>")
}

/// What the site answers to a form that came without the answer to its check.
pub(super) fn bare_error() -> Response {
    form("<div class='alert alert-danger'><button>&times;</button> Error.</div>")
}

#[test]
fn a_contest_comes_with_one_language_of_each_statement() {
    let (user, _site, _) = visitor();
    user.point_at("default", "");
    user.import(CONTEST).exits(0).says("A - Add  (2.5 s, 1.0 GiB)").says("cup1-old-2/solution.rs  1 case");
    user.has(
        "cup1-a/statement.md",
        &["Add $N$ numbers.", "## Input\n\n```\n$N$\n$A_1$ $\\ldots$ $A_N$\n```"],
    );
    assert!(!user.sandbox.read("problems/cup1-a/statement.md").contains("入力"));
    user.has("cup1-a/problem.toml", &["tolerance = 1e-6", "https://atcoder.jp/contests/cup1/tasks/cup1_a"]);
    assert_eq!(
        ["in", "out"].map(|side| user.sandbox.read(&format!("problems/cup1-a/tests/sample-1.{side}"))),
        ["2\n1 <\n", "3\n"]
    );
    user.judge(&["import", CONTEST, "--into", "p"]).exits(2).says("has 2 problems");
}

#[test]
fn a_changed_page_is_named_for_what_it_lacks_and_costs_no_other_task() {
    let (user, _site, script) = visitor();
    user.point_at("default", "");
    let changed = |from, to| Response::new(200, task("A - Add").replace(from, to));
    for (from, to, words) in [
        ("task-statement", "body", "has no statement (#task-statement)"),
        ("2.5 sec", "soon", "has no time limit"),
        ("MiB", "pages", "has no memory limit"),
        ("class=h2", "", "has no title"),
        ("h3", "b", "has no samples"),
    ] {
        script.then("cup1_a", changed(from, to));
        user.import(&format!("{CONTEST}/tasks/cup1_a")).exits(2).says(words);
    }
    script.then("cup1_a", changed("h3", "b"));
    user.import(CONTEST).exits(2).says("1 of 2 problems could not");
    assert!(
        !user.sandbox.path("problems/cup1-a").exists() && user.sandbox.path("problems/cup1-old-2").exists()
    );
}

#[test]
fn waiting_goes_by_the_sites_clock_and_outlasts_a_late_start() {
    let (user, site, script) = visitor();
    script.then("/tasks", Response::new(404, "<html><script src=turnstile.js></script>"));
    user.import(CONTEST).exits(2).says("add --wait");
    let top = Response::new(200, "<script>var startTime = moment(\"2001-02-03T21:00:00+09:00\");</script>");
    script
        .then("/contests/cup1", top.header("Date", "Sat, 03 Feb 2001 11:59:59 GMT"))
        .then("/tasks", Response::new(404, ""));
    user.judge(&["import", CONTEST, "--wait", "--events"])
        .exits(0)
        .says(r#""stage":"countdown","seconds":1"#)
        .says("judge login atcoder");
    assert_eq!(site.requests("/contests/cup1/tasks").len(), 5);
}

#[test]
fn a_pause_that_the_site_asks_for_holds_for_the_tasks_that_follow() {
    let (user, site, script) = visitor();
    let busy = Response::new(503, "").header("Date", "Sat, 03 Feb 2001 12:00:00 GMT");
    script.then("cup1_a", busy.header("Retry-After", "Sat, 03 Feb 2001 12:10:00 GMT"));
    user.import(CONTEST).exits(2).says("too many requests; try again in").says("2 of 2 problems");
    assert_eq!(site.requests("/contests/cup1/tasks/").len(), 1);
}

#[test]
fn a_cookie_is_checked_kept_privately_and_sent_nowhere_else() {
    let (user, site, _) = visitor();
    user.log_in("atcoder", "stale-cookie-of-ada")
        .exits(2)
        .says("does not take that cookie")
        .never_says("stale");
    user.log_in("atcoder", "").exits(2).says("is empty");
    assert!(!user.sandbox.path(KEPT).exists());
    for pasted in [
        format!("\u{feff}{COOKIE}\r\n"),
        format!("Cookie: a=1; REVEL_SESSION={COOKIE}; b=2"),
        format!("REVEL_SESSION:\"{COOKIE}\""),
    ] {
        user.log_in("AtCoder", &pasted).exits(0).says("signed in to AtCoder as ada").never_says(COOKIE);
    }
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&user.sandbox.path(KEPT).metadata().unwrap()) & 0o077, 0);

    user.sandbox.write("judge.toml", format!("[profiles.atcoder]\nbase_url = '{}'", site.url));
    let mut moved = user.at_home(user.sandbox.command(&["import", &format!("{CONTEST}/tasks/old_2")]));
    Ran::of(moved.env_remove("JUDGE_ATCODER_URL")).exits(0);
    assert_eq!(site.requests("/contests")[0].header("cookie"), "");

    user.judge(&["logout", "atcoder"]).exits(0).says("signed out");
    user.judge(&["logout", "atcoder"]).exits(0).says("nothing is kept");
    user.dry_run().exits(0).says("your clipboard");
    user.log_in("codeforces", "").exits(2).says("needs no login");
}

#[test]
fn a_submission_takes_its_language_from_the_form_and_is_followed_to_its_own_verdict() {
    let (user, site, script) = signed_in();
    let (old, other) = ((10, "cup1_a", "AC"), (12, "old_2", "AC"));
    for rows in [
        &[old][..],
        &[other, (11, "cup1_a", "WJ"), old],
        &[(11, "cup1_a", "3/32 WA"), old],
        &[(11, "cup1_a", "WA"), old],
    ] {
        script.then("/submissions/me", Response::new(200, list(rows)));
    }
    let ran = Ran::of(&mut user.submit_command(&["--yes", "--events"])).exits(1).never_says(COOKIE);
    ran.says(r#""id":"11""#)
        .says("running test 3 of 32, WA so far")
        .says(r#""verdict":"WA","message":"7 ms, 2048 KiB""#);
    assert!(
        matches!(&posts(&site)[..], [one] if one.starts_with("data.TaskScreenName=cup1_a&data.LanguageId=7088&sourceCode=fn%20main"))
    );

    user.write_in("python", "py", "");
    user.submit().exits(0).says("submitted as 12").never_says("edition");
    assert!(posts(&site)[1].contains("LanguageId=7001&sourceCode=read%20a"));
}

#[test]
fn a_bot_check_is_not_tried_and_nothing_is_posted_twice() {
    let (user, site, script) = signed_in();
    script.then("/submit?", form_with_bot_check()).then("/submit?", Response::new(403, CHALLENGE));
    for _ in 0..2 {
        user.submit().exits(2).says("bot check").says("has not been sent yet");
    }
    assert!(posts(&site).is_empty());
    for (before, (reply, words)) in [
        (
            form("<div class=alert-danger><button>×</button> The source is too long.</div>"),
            "refused it: The source is too long.",
        ),
        (form_with_bot_check(), "wants its bot check"),
        (bare_error(), "wants its bot check"),
        (Response::new(302, "").header("Location", "/login?continue=x"), "has expired"),
        (Response::new(302, "").header("Location", "/home"), "may have been submitted"),
    ]
    .into_iter()
    .enumerate()
    {
        script.then("/submit?", form("")).then("/submit", reply);
        user.submit().exits(2).says(words);
        assert_eq!(posts(&site).len(), before + 1);
    }
}

#[test]
fn after_what_looks_like_a_bot_check_the_list_decides_whether_it_was_sent() {
    let (user, site, script) = signed_in();
    user.judge(&["browser", "--port", "9"]).exits(0);
    let (old, new) = ((10, "cup1_a", "WA"), (11, "cup1_a", "AC"));
    script.then("/submit?", form("")).then("/submit", bare_error());
    for rows in [&[old][..], &[new, old], &[new, old]] {
        script.then("/me", Response::new(200, list(rows)));
    }
    user.submit().exits(0).says("submitted as 11").never_says("browser");

    for unreadable in [Response::new(500, ""), Response::new(200, "<p>Under maintenance")] {
        script.then("/submit?", form("")).then("/submit", Response::new(403, CHALLENGE));
        script.then("/me", Response::new(200, list(&[old]))).then("/me", unreadable);
        user.submit().exits(2).says("may have been submitted").never_says("goes through your browser");
    }
    assert!(posts(&site).len() == 3 && !user.sandbox.path("opened").exists());
}

#[test]
fn a_changed_list_is_named_for_what_it_lacks() {
    let changed = |(after, words): (String, &str)| {
        let (user, _site, script) = signed_in();
        script.then("/me", Response::new(200, list(&[])));
        (0..4).for_each(|_| _ = script.then("/me", Response::new(200, after.clone())));
        user.submit().exits(2).says(words);
    };
    let redesigned = list(&[(11, "cup1_a", "AC")]).replace("submission-score", "points");
    std::thread::scope(|scope| {
        scope.spawn(|| changed((redesigned, "has no row for the submission (td.submission-score")));
        changed((list(&[(11, "cup1_a", "Solved")]), "has no known status, but `Solved`"));
    });
}
