//! `judge listen`, with the tests in the place of the browser.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Child;

use serde_json::{Value, json};

use crate::importing::listing;
use crate::programs::interrupt;
use crate::sandbox::{SUM, Sandbox, wait_until};
use crate::stand_in::{Response, StandIn};

pub(crate) struct Listener {
    child: Child,
    log: tempfile::NamedTempFile,
    pub(crate) port: u16,
    /// Whatever is not for loopback ends here.
    proxy: StandIn,
}

impl Listener {
    pub(crate) fn start(sandbox: &Sandbox) -> Self {
        Self::with(sandbox, &[])
    }

    pub(crate) fn with(sandbox: &Sandbox, variables: &[(&str, &str)]) -> Self {
        let (mut command, proxy) =
            (sandbox.command(&["listen", "--port", "0"]), StandIn::start(|_| Response::new(502, "")));
        command
            .env("ALL_PROXY", &proxy.url)
            .env_remove("NO_PROXY")
            .env_remove("no_proxy")
            .envs(variables.iter().copied());
        let log = tempfile::NamedTempFile::new().unwrap();
        let append = || File::options().append(true).open(log.path()).unwrap();
        let child = command.stdout(append()).stderr(append()).spawn().unwrap();
        let mut listener = Self { child, log, port: 0, proxy };
        let said = listener.said("Ctrl-C stops");
        listener.port = said.lines().next().unwrap().rsplit(':').next().unwrap().parse().unwrap();
        listener
    }

    /// All that it has printed, once that includes `words`.
    pub(crate) fn said(&self, words: &str) -> String {
        let text = || fs::read_to_string(self.log.path()).unwrap();
        wait_until(words, || text().contains(words));
        text()
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    fn exchange(&self, request: &str) -> String {
        let (mut stream, mut reply) = (self.connect(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    pub(crate) fn send(&self, task: &Value) {
        let reply = self.exchange(&post("Host: localhost\r\nOrigin: moz-extension://a", &task.to_string()));
        assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    }

    /// Ctrl-C, which still lets every problem that was acknowledged be written. Returns all that was printed.
    pub(crate) fn stop(mut self) -> String {
        interrupt(&self.child);
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
        self.said("")
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub(crate) fn post(headers: &str, body: &str) -> String {
    format!(
        "POST / HTTP/1.1\r\n{headers}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub(crate) fn task(name: &str, url: &str) -> Value {
    json!({
        "name": name, "group": "Judge - Round", "url": url, "interactive": false, "memoryLimit": 512,
        "timeLimit": 1500, "tests": [{"input": "1 2\n", "output": "3\n"}], "testType": "single",
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "b", "size": 1},
        "languages": {"java": {"mainClass": "Main", "taskClass": "A"}},
    })
}

fn workspace() -> Sandbox {
    let sandbox = Sandbox::bare();
    fs::create_dir(sandbox.path("problems")).unwrap();
    sandbox.write("templates/solution.rs", SUM);
    sandbox
}

#[test]
fn a_click_makes_a_problem_and_another_adds_only_new_cases() {
    let sandbox = workspace();
    let listener = Listener::start(&sandbox);
    listener.send(&task("A. \"Sum\" \\ \u{1b}[2J", "https://codeforces.com/contest/1850/problem/A"));
    assert!(!listener.said("judge test cf-1850-a").contains('\u{1b}'));
    let settings = sandbox.read("problems/cf-1850-a/problem.toml");
    for line in ["time_limit = \"1500ms\"", "memory_limit = \"512MiB\"", "site = \"codeforces\""] {
        assert!(settings.lines().any(|own| own == line), "{settings}");
    }
    assert!(sandbox.read("Cargo.toml").contains("site-codeforces"));
    assert_eq!(sandbox.judge(&["test", "1850", "--json"]).exits(0).case_names(), ["sample-1"]);

    let own = [("solution.rs", "// mine"), ("tests/sample-1.out", "mine"), ("statement.md", "mine")];
    own.iter().for_each(|(file, text)| _ = sandbox.write(&format!("problems/cf-1850-a/{file}"), text));
    let mut again = task("Renamed", "https://codeforces.com/problemset/problem/1850/A?locale=en");
    again["tests"].as_array_mut().unwrap().insert(0, json!({"input": "4\n", "output": "4\n"}));
    listener.send(&again);
    listener.said("added 1 case");
    assert!(listener.proxy.requests("").is_empty(), "Codeforces allows no fetching");
    listener.stop();
    own.iter()
        .for_each(|(file, text)| assert_eq!(sandbox.read(&format!("problems/cf-1850-a/{file}")), *text));
    assert_eq!(sandbox.read("problems/cf-1850-a/problem.toml"), settings);
    assert_eq!(sandbox.read("problems/cf-1850-a/tests/sample-2.in"), "4\n");
}

#[test]
fn two_places_on_a_page_are_one_problem_only_under_one_title() {
    let sandbox = workspace();
    let listener = Listener::start(&sandbox);
    for (name, place) in [("One", "A"), ("Two", "B"), ("One", "top")] {
        listener.send(&task(name, &format!("https://example.org/round#{place}")));
    }
    listener.stop();
    assert_eq!(listing(&sandbox, "problems"), ["one", "two"]);
}

#[test]
fn a_contest_is_acknowledged_while_the_disk_waits_and_no_two_problems_share_a_folder() {
    let sandbox = workspace();
    let listener = Listener::start(&sandbox);
    let busy = File::open(sandbox.path("problems")).unwrap();
    busy.lock().unwrap();
    let contest = [("합", "1"), ("합", "2"), ("lib", "round"), ("../..", "round")];
    for (name, page) in contest.iter().chain(&contest) {
        let mut task = task(name, &format!("https://example.org/{page}"));
        task["batch"]["size"] = 4.into();
        listener.send(&task);
    }
    assert!(listing(&sandbox, "problems").is_empty());
    busy.unlock().unwrap();
    listener.stop();
    assert_eq!(listing(&sandbox, "problems"), ["lib-1", "problem", "합", "합-2"]);
}

#[test]
fn dialogues_are_not_cases_and_unusable_settings_are_left_out() {
    let sandbox = workspace();
    let listener = Listener::start(&sandbox);
    let mut task = task("Guess", "https://example.org/guess");
    task["interactive"] = true.into();
    task["timeLimit"] = 0.into();
    task["memoryLimit"] = Value::Null;
    task["input"] = json!({"type": "file", "fileName": "../in"});
    task["output"] = json!({"type": "file", "fileName": "guess.out"});
    listener.send(&task);
    let said = listener.stop();
    assert!(
        said.contains("judge new guess --with interactor") && said.contains("input_file cannot"),
        "{said}"
    );
    assert!(listing(&sandbox, "problems/guess/tests").is_empty());
    assert!(sandbox.read("problems/guess/statement.md").contains("    1 2\n"));
    assert!(sandbox.read("problems/guess/problem.toml").contains("output_file = \"guess.out\""));
    sandbox.judge(&["list"]).exits(0);
}

#[test]
fn bad_requests_and_stalled_clients_do_not_stop_it() {
    let sandbox = workspace();
    let listener = Listener::start(&sandbox);
    let stalled: Vec<TcpStream> = (0..80).map(|_| listener.connect()).collect();
    let _ = (&stalled[79]).write_all(b"POST / HT");
    let body = task("Bad", "https://example.org/bad").to_string();
    let refused = [
        (post("Host: localhost\r\nOrigin: https://example.org", &body), 403),
        (post("Host: localhost\r\nOrigin: null", &body), 403),
        (post("Host: localhost.example.org", &body), 403),
        (post(&format!("Host: localhost\r\nCookie: {}", "x".repeat(40_000)), &body), 431),
        (post("Host: localhost", "{}"), 400),
        (post("Host: localhost", &format!("{{\"name\":{}", "[".repeat(100_000))), 400),
        (post("Host: localhost", &body).replace("application/json", "text/plain"), 415),
        ("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n".to_owned(), 413),
        ("GET /getSubmit HTTP/1.1\r\nHost: localhost\r\n\r\n".to_owned(), 403),
        ("\0\u{1}\r\n\r\n".to_owned(), 400),
    ];
    for (request, status) in refused {
        let reply = listener.exchange(&request);
        assert!(
            reply.starts_with(&format!("HTTP/1.1 {status}")) && !reply.contains("Access-Control"),
            "{reply}"
        );
    }
    let poll = listener.exchange("GET /getSubmit HTTP/1.1\r\nHost: [::1]:1\r\ncph-submit: true\r\n\r\n");
    assert!(poll.ends_with("\r\n\r\n{\"empty\":true}"), "{poll}");
    if TcpListener::bind("[::1]:0").is_ok() {
        TcpStream::connect(("::1", listener.port)).unwrap();
    }
    listener.send(&task("Good", "https://example.org/good"));
    assert!(listener.stop().contains("it comes from a web page"));
    assert_eq!(listing(&sandbox, "problems"), ["good"]);
}

#[test]
fn a_port_that_is_taken_is_explained() {
    let sandbox = workspace();
    let (listener, other) = (Listener::start(&sandbox), TcpListener::bind("127.0.0.1:0").unwrap());
    for (port, holder) in
        [(listener.port, "another `judge listen`"), (other.local_addr().unwrap().port(), "another program")]
    {
        sandbox.judge(&["listen", "--port", &port.to_string()]).exits(2).says(holder).says("--port 10043");
    }
}

#[test]
fn what_is_known_of_a_site_is_added_to_its_problem() {
    let sandbox = workspace();
    let listener = Listener::start(&sandbox);
    let mut cup =
        task("A: Cup", "https://www.facebook.com/codingcompetitions/hacker-cup/2024/round-1/problems/A");
    cup["input"] = json!({"type": "regex", "pattern": "cup_.*input[.]txt"});
    cup["output"] = json!({"type": "file", "fileName": "cup_output.txt"});
    cup["tests"] = json!([{"input": "1\u{a0}2\n", "output": "&nbsp;\n3\n\u{a0}\n"}]);
    listener.send(&cup);
    listener.send(&task("B1. Sum", "https://mirror.codeforces.com/contest/7/problems"));
    listener.send(&task("Yes", "https://open.kattis.com/problems/yes"));
    assert!(listener.stop().contains("assumed ignore_case = true"));
    sandbox.judge(&["test", "a-cup"]).exits(0);
    assert_eq!(sandbox.read("problems/a-cup/tests/sample-1.out"), "\n3\n\n");
    assert!(sandbox.read("problems/cf-7-b1/problem.toml").contains("/contest/7/problem/B1"));
    assert!(sandbox.read("problems/yes/problem.toml").contains("\nignore_case = true    # assumed"));
}

#[test]
fn without_a_workspace_a_click_goes_to_the_source_that_is_named_for_it() {
    let sandbox = Sandbox::bare();
    sandbox.write("Cargo.toml", "[package]\nname = 'round'\nedition = '2021'");
    sandbox.write("src/bin/a.rs", SUM).write("src/bin/two_sum.rs", SUM);
    let listener = Listener::start(&sandbox);
    listener.send(&task("A - Sum", "https://example.com/round/1"));
    listener.send(&task("Two Sum", "https://example.com/round/2"));
    // The first click has told `a` its address, so another contest's A is not mixed in.
    listener.send(&task("A. Other Sum", "https://example.com/later/1"));
    assert!(listener.stop().contains("start other_sum.rs"));
    assert_eq!(sandbox.read("testcases/a/sample-1.in"), "1 2\n");
    assert!(sandbox.read("testcases/two_sum/problem.toml").contains("round/2"));
    sandbox.judge(&["list"]).exits(0).says("A - Sum").says("512 MiB");
}

#[test]
fn the_statement_follows_the_folder_and_a_failure_costs_nothing() {
    let site = StandIn::start(|request| match request.path.as_str() {
        "/problems/near" => Response::new(
            200,
            "<h1>Near</h1><div class=problembody>The answer may have an absolute error of $10^{-3}$.</div>",
        ),
        "/problems/slow" => Response::Silence,
        _ => Response::new(404, ""),
    });
    let sandbox = workspace();
    sandbox.write("templates/statement.md", "# {{slug}}\n\n## My notes\n");
    let listener = Listener::with(&sandbox, &[("JUDGE_KATTIS_URL", &site.url)]);
    for name in ["near", "gone", "slow", "last"] {
        listener.send(&task(name, &format!("https://open.kattis.com/problems/{name}")));
    }
    listener.said("made problems/last/solution.rs");
    assert!(
        listener
            .said("problems/gone was not fetched")
            .contains("added the statement to problems/near/statement.md")
    );
    listener.stop();
    let statement = "# near\n\n<https://open.kattis.com/problems/near>\n\nThe answer may have an absolute error of $10^{-3}$.\n\n## My notes\n";
    assert_eq!(sandbox.read("problems/near/statement.md"), statement);
    assert!(
        sandbox.read("problems/near/problem.toml").lines().any(|line| line == "absolute_tolerance = 0.001")
    );
    sandbox.judge(&["test"]).exits(0);
}

#[test]
fn a_source_that_has_no_cases_yet_takes_a_click_in_any_language() {
    for file in ["a.rs", "a.py"] {
        let sandbox = Sandbox::bare();
        let listener = Listener::start(sandbox.write(file, ""));
        listener.send(&task("A - Sum", "https://example.com/round/1"));
        listener.stop();
        assert_eq!(sandbox.read("testcases/a/sample-1.in"), "1 2\n");
    }
}

#[test]
fn without_a_workspace_the_sites_rules_hold_too() {
    let sandbox = Sandbox::bare();
    sandbox
        .write("Cargo.toml", "[package]\nname = 'round'\nedition = '2021'")
        .write("src/bin/b.rs", SUM)
        .write("src/bin/yes.rs", SUM);
    let listener = Listener::start(&sandbox);
    listener.send(&task("B. Sum", "https://codeforces.com/contest/7/problems"));
    listener.send(&task("Yes", "https://open.kattis.com/problems/yes"));
    let mut at_contest = task("Bus", "https://example.org/team/problems");
    at_contest["group"] = "DOMjudge".into();
    sandbox.write("src/bin/bus.rs", SUM);
    listener.send(&at_contest);
    listener.stop();
    assert!(sandbox.read("testcases/bus/problem.toml").contains("site = \"domjudge\""));
    assert!(sandbox.read("testcases/b/problem.toml").contains("/contest/7/problem/B"));
    assert!(sandbox.read("testcases/yes/problem.toml").contains("ignore_case = true"));
}
