//! Codeforces and CSES, with a stand-in for the cph-submit extension.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::{CHALLENGE, Script, User, ok};
use crate::sandbox::{Ran, SUM, wait_until};
use crate::stand_in::Response;

const PROBLEM: &str = "https://codeforces.com/contest/4/problem/a?locale=en";

fn ask(port: u16) -> Option<Value> {
    let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", port)).ok()?, String::new());
    write!(stream, "GET /getSubmit HTTP/1.1\r\nHost: localhost:{port}\r\ncph-submit: true\r\n\r\n").ok()?;
    stream.read_to_string(&mut reply).ok()?;
    serde_json::from_str(reply.split_once("\r\n\r\n")?.1).ok().filter(|job: &Value| job["empty"] == false)
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Submits, and returns the job that the extension was given.
fn through_extension(user: &User) -> (Ran, Value) {
    let port = free_port();
    take(start(user, port, &[]), port)
}

fn start(user: &User, port: u16, arguments: &[&str]) -> Child {
    let mut command = user.submit_command(&[&["--yes"], arguments].concat());
    command.env("JUDGE_EXTENSION_PORT", port.to_string()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn take(mut judge: Child, port: u16) -> (Ran, Value) {
    let mut job = None;
    wait_until("the job is handed over", || {
        job = ask(port);
        job.is_some() || judge.try_wait().unwrap().is_some()
    });
    (judge.wait_with_output().unwrap().into(), job.unwrap_or_default())
}

fn listed(submissions: &[(u32, &str, &str)]) -> Response {
    let one = |(id, index, verdict): &(u32, &str, &str)| json!({"id": id, "contestId": 4, "problem": {"index": index}, "verdict": verdict, "passedTestCount": 2, "timeConsumedMillis": 46});
    ok(json!({"status": "OK", "result": submissions.iter().map(one).collect::<Vec<_>>()}))
}

#[test]
fn codeforces_gives_the_verdict_of_the_new_submission_and_never_an_old_one() {
    let (api, script) = Script::serve(|_| Response::new(403, CHALLENGE));
    let mut user = User::solving("codeforces", PROBLEM);
    user.set("JUDGE_CODEFORCES_URL", &api.url);
    let (ran, job) = through_extension(&user);
    ran.exits(0).says("handed over").says("CODEFORCES_HANDLE");
    let url = "https://codeforces.com/contest/4/problem/A";
    assert_eq!(
        job,
        json!({"empty": false, "url": url, "problemName": "4A", "sourceCode": SUM, "languageId": 98})
    );
    assert!(api.requests("").is_empty());

    user.set("CODEFORCES_HANDLE", "ada");
    through_extension(&user).0.exits(0).says("handed over").says("bot check");
    let (call, old, other) =
        ("/api/user.status?handle=ada&from=1&count=10", (10, "A", "OK"), (11, "B", "OK"));
    script.then(call, listed(&[old])).then(call, listed(&[other, old]));
    script.then(call, listed(&[(12, "A", "WRONG_ANSWER"), other, old]));
    through_extension(&user)
        .0
        .exits(1)
        .says("handed over\nsubmitted\n")
        .says("WA  on test 3, 46 ms, submission 12");
}

#[test]
fn what_codeforces_never_lists_is_not_called_submitted() {
    let (api, _) = Script::serve(|_| listed(&[(10, "A", "OK")]));
    let (mut user, port) = (User::solving("codeforces", PROBLEM), free_port());
    user.set("JUDGE_CODEFORCES_URL", &api.url);
    user.set("CODEFORCES_HANDLE", "ada");
    let ran = take(start(&user, port, &["--wait", "1ms"]), port).0.exits(2).says("has not listed it");
    assert!(ran.stdout.ends_with("handed over\n"), "{}", ran.stdout);
    user.sandbox.judge(&["list"]).says("handed over");
}

/// Ends with the test, however that ends.
struct Listener(Child);

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_running_listener_hands_a_job_over_once_and_never_that_of_a_killed_submit() {
    let user = User::solving("codeforces", PROBLEM);
    let mut command = user.at_home(user.sandbox.command(&["listen", "--port", "0"]));
    let mut listener = Listener(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(listener.0.stdout.take().unwrap()).lines();
    let port: u16 = lines.next().unwrap().unwrap().rsplit(':').next().unwrap().parse().unwrap();

    let offers = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("cache/handover/{port}"));
    let mut killed = start(&user, port, &[]);
    wait_until("the job is offered", || {
        let mut files = offers.read_dir().into_iter().flatten().flatten();
        files.any(|file| file.path().extension().is_some_and(|extension| extension == "waiting"))
    });
    killed.kill().and_then(|()| killed.wait()).unwrap();
    assert_eq!(ask(port), None);

    let (ran, job) = take(start(&user, port, &[]), port);
    ran.exits(0).says("handed over");
    assert_eq!((&job["sourceCode"], ask(port)), (&json!(SUM), None));
    assert!(listener.0.try_wait().unwrap().is_none());
}

#[test]
fn cses_is_handed_over_with_the_compiler_of_its_edition() {
    let user = User::solving("cses", "https://cses.fi/problemset/task/1068/");
    let (ran, job) = through_extension(&user);
    ran.exits(0).says("only in your browser");
    assert_eq!(
        (&job["url"], &job["languageId"]),
        (&json!("https://cses.fi/problemset/task/1068"), &json!(75))
    );
}

#[test]
fn without_the_extension_the_submit_page_is_opened() {
    let mut user = User::solving("codeforces", PROBLEM);
    user.set("JUDGE_EXTENSION_PORT", &free_port().to_string());
    user.set("JUDGE_HTTP_TIMEOUT", "50ms");
    user.submit().exits(2).says("did not ask").says("has not been sent yet");
    assert_eq!(user.sandbox.opened(), "https://codeforces.com/contest/4/submit\n");
}

#[test]
fn an_address_that_the_extension_would_misread_is_refused() {
    let user = User::solving("cses", "");
    for (site, url, words) in [
        ("codeforces", "https://codeforces.com/contest/4", "is not a Codeforces problem"),
        ("codeforces", "https://codeforces.com.invalid/contest/4/problem/A", "no address on codeforces.com"),
        ("cses", "https://cses.fi/problemset/list/", "is not a CSES task"),
    ] {
        user.point_at(site, url);
        user.dry_run().exits(2).says(words);
    }
}

#[test]
fn a_mirror_and_the_page_of_all_problems_lead_to_the_problem_on_the_site_itself() {
    let user = User::solving("codeforces", "");
    for url in ["https://mirror.codeforces.com/contest/4/problem/B", "http://codeforc.es/contest/4/problems"]
    {
        user.sandbox.write("problems/p/problem.toml", format!("name = 'B. Sum'\nurl = '{url}'"));
        user.dry_run().exits(0).says("https://codeforces.com/contest/4/problem/B, through");
    }
}
