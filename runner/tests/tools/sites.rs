//! C, C++, Python and Java on every route to a site, and a site's checker in C++.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use base64::Engine as _;
use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, wait_until};
use crate::stand_in::{Request, Response, StandIn};

const ATCODER_FORM: &str = "<input name=csrf_token value=t><div id=select-lang-a><select><option value=1>C23 (GCC 14)\
    <option value=2>C++23 (GCC 15)<option value=3>Java24 (OpenJDK 24)<option value=4>Python (CPython 3)</select></div>";
const ATCODER_ROW: &str =
    "<table><tr><td><a href=/tasks/a></a><td class=submission-score data-id=1>0<td>9 Byte<td>AC</table>";
/// It takes any two numbers that add up to the input.
const CHECKER: &str = "#include \"testlib.h\"\nint main(int, char **files) {\n\
    int sum, a, b; ifstream(files[1]) >> sum; ifstream(files[2]) >> a >> b; return a + b != sum; }";

/// Every site at once. Each accepts whatever it is sent.
fn sites() -> StandIn {
    let mut is_posted = false;
    StandIn::start(move |request| {
        let language = |id: &str, extension: &str| json!({"id": id, "extensions": [extension]});
        let reply = match request.path.as_str() {
            "/contests/c/submit?taskScreenName=a" => ATCODER_FORM.into(),
            "/contests/c/submit" => {
                is_posted = true;
                return Response::new(302, "").header("Location", "/contests/c/submissions/me");
            }
            "/contests/c/submissions/me" => if is_posted { ATCODER_ROW } else { "" }.into(),
            "/kattis/login" => return Response::new(200, "").header("Set-Cookie", "session=1"),
            "/kattis/submit" => "Submission ID: 1".into(),
            "/api/contests" => json!([{"id": "c", "shortname": "c"}]),
            "/api/contests/c/problems" => json!([{"id": "a", "label": "P"}]),
            "/api/contests/c/languages" => {
                json!([
                    language("c", "c"),
                    language("cpp", "cc"),
                    language("java", "java"),
                    language("py3", "py")
                ])
            }
            path if path.contains("judgements") => json!([{"submission_id": 1, "judgement_type_id": "AC"}]),
            path if path.ends_with("info.toml") => "tests = [{name = 'example.in', number = 1}]".into(),
            path if path.ends_with("task.md") => "Split it in two.".into(),
            path if path.ends_with("checker.cpp") => CHECKER.into(),
            path if path.ends_with("testlib.h") => "#include <fstream>\nusing std::ifstream;".into(),
            path if path.ends_with(".in") => "3\n".into(),
            path if path.ends_with(".out") => "1 2\n".into(),
            _ => json!({
                "id": 1, "submission_id": 1, "data": {"question": {"questionId": "1"}},
                "title": "Split", "time_limit": 2, "overall_version": "1", "testcases_version": "1",
                "pending": false, "result": "ACCEPTED", "overview": {"status": "AC"},
                "status_id": 16, "state": "SUCCESS", "status_code": 10,
            }),
        };
        Response::new(200, reply.as_str().map_or_else(|| reply.to_string(), str::to_owned))
    })
}

/// `judge` for someone who is signed in everywhere, and whose every request ends at `sites`.
fn judge(sandbox: &Sandbox, sites: &StandIn, arguments: &[&str]) -> Command {
    for (file, text) in [
        ("atcoder", "cookie-of-ada"),
        ("cses", "token-of-ada"),
        ("kattis", "[user]\nusername: ada\ntoken: of-ada\n[kattis]\nhostname: open.kattis.com"),
        ("leetcode", "LEETCODE_SESSION=of-ada\ncsrftoken=csrf"),
        ("netrc", "machine 127.0.0.1 login ada password of-ada"),
    ] {
        sandbox.write(&format!("../home/.config/cpjudge/{file}"), text);
    }
    let mut command = sandbox.command(arguments);
    for site in ["ATCODER", "CSES", "DOMJUDGE", "LEETCODE", "LIBRARY_CHECKER"] {
        command.env(format!("JUDGE_{site}_URL"), &sites.url);
    }
    for name in ["NO_PROXY", "no_proxy", "CODEFORCES_HANDLE", "LEETCODE_SESSION", "JUDGE_EXTENSION_PORT"] {
        command.env_remove(name);
    }
    command.env("JUDGE_KATTIS_URL", format!("{}/kattis", sites.url)).env("ALL_PROXY", &sites.url);
    command.env("NETRC", sandbox.path("../home/.config/cpjudge/netrc"));
    command.env("BROWSER", sandbox.script("bin/browser", ""));
    command
}

fn unescaped(form: &str) -> String {
    let mut parts = form.split('%');
    let mut bytes = Vec::from(parts.next().unwrap());
    for (code, rest) in parts.map(|part| part.split_at(2)) {
        bytes.extend([u8::from_str_radix(code, 16).unwrap()].into_iter().chain(rest.bytes()));
    }
    String::from_utf8(bytes).unwrap()
}

/// The fields of a request, however they were encoded, each as `name=value` on a line.
fn fields(request: &Request) -> String {
    let body = String::from_utf8_lossy(&request.body);
    let Ok(Value::Object(object)) = serde_json::from_str(&body) else {
        return match request.header("content-type").starts_with("multipart") {
            true => body.replace("\"\r\n\r\n", "=").replace("\r\n--", "\n"),
            false => unescaped(&body.replace('&', "\n")),
        };
    };
    let field = |(name, value): (&String, &Value)| {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let decoded =
            base64::engine::general_purpose::STANDARD.decode(&text).ok().filter(|_| name == "content");
        format!("{name}={}\n", decoded.map_or(text, |bytes| String::from_utf8(bytes).unwrap()))
    };
    object.iter().map(field).collect()
}

/// Asks as an extension does, if anything listens.
fn ask(port: u16, line: &str, body: &str) -> Option<Value> {
    let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", port)).ok()?, String::new());
    let head = "Host: localhost\r\ncph-submit: true\r\nCpjudge-Extension: 1";
    write!(stream, "{line} HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).ok()?;
    stream.read_to_string(&mut reply).ok()?;
    serde_json::from_str(reply.split_once("\r\n\r\n")?.1).ok()
}

/// Submits a program that prints 3, in `files`. `names` are its language's on the six direct routes, and at Codeforces.
fn goes_by_every_route(files: &[(&str, &str)], names: [&str; 6], at_codeforces: u32) {
    let (sandbox, sites) = (Sandbox::bare(), sites());
    files.iter().for_each(|(name, text)| _ = sandbox.write(&format!("problems/p/{name}"), text));
    sandbox.case("1", "", "3");
    let bundle_for = |url: &str| {
        sandbox.write("problems/p/problem.toml", format!("url = '{url}'"));
        sandbox.judge(&["bundle", "p"]).exits(0).stdout
    };
    let routes = [
        ("https://atcoder.jp/contests/c/tasks/a", "data.LanguageId="),
        ("https://cses.fi/problemset/task/1", "\"name\":\""),
        ("https://open.kattis.com/problems/a", "language="),
        ("https://www.domjudge.org/team/problems", "language="),
        ("https://leetcode.com/problems/a", "lang="),
        ("https://judge.yosupo.jp/problem/a", "lang="),
    ];
    for ((url, field), name) in routes.into_iter().zip(names) {
        let bundle = bundle_for(url);
        if name.is_empty() {
            Ran::of(&mut judge(&sandbox, &sites, &["submit", "p", "--dry-run"])).exits(2).says("no compiler");
            continue;
        }
        Ran::of(&mut judge(&sandbox, &sites, &["submit", "p", "--yes"])).exits(0).says("submitted as 1");
        let sent = fields(&sites.requests("").into_iter().rfind(|request| request.method == "POST").unwrap());
        let is_named = ["\n", "\""].iter().any(|end| sent.contains(&format!("{field}{name}{end}")));
        assert!(is_named && sent.contains(&format!("{bundle}\n")), "{url}:\n{sent}");
    }

    let bundle = bundle_for("https://codeforces.com/contest/4/problem/A");
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    sandbox.judge(&["browser", "--port", &port.to_string()]).exits(0);
    let take = |line: &str, body: &str, source: &str| {
        let mut command = judge(&sandbox, &sites, &["submit", "p", "--yes"]);
        let (mut submit, mut job) = (command.stdout(Stdio::null()).spawn().unwrap(), Value::Null);
        wait_until("the job is offered", || {
            job = ask(port, line, body).unwrap_or_default();
            job.pointer(source).is_some()
        });
        assert_eq!(job.pointer(source).unwrap(), &bundle);
        submit.kill().and_then(|()| submit.wait()).unwrap();
        job
    };
    assert_eq!(take("GET /getSubmit", "", "/sourceCode")["languageId"], at_codeforces);
    let ours = take("POST /job", r#"{"url": "https://codeforces.com/contest/4/submit"}"#, "/job/source");
    assert_eq!(ours["job"]["language"], at_codeforces.to_string());
}

const WITH_HEADER: &str =
    "#include <stdio.h>\n#include \"three.h\"\nint main() { printf(\"%d\\n\", THREE); }\n";

#[test]
fn c_is_submitted_wherever_the_site_has_it() {
    let files = [("solution.c", WITH_HEADER), ("three.h", "#define THREE (1 + 2 & 7)")];
    goes_by_every_route(&files, ["1", "C", "C", "c", "c", ""], 43);
}

#[test]
fn cpp_is_submitted_on_every_route() {
    let files = [("solution.cpp", WITH_HEADER), ("three.h", "constexpr int THREE = 3;")];
    goes_by_every_route(&files, ["2", "C++", "C++", "cpp", "cpp", "cpp"], 89);
}

#[test]
fn java_is_submitted_on_every_route() {
    let source = "public class Sum { public static void main(String[] words) { System.out.println(3); } }\n";
    goes_by_every_route(&[("solution.java", source)], ["3", "Java", "Java", "java", "java", "java"], 87);
}

#[test]
fn python_is_submitted_on_every_route() {
    let files =
        [("solution.py", "import three\nprint(three.THREE)\n"), ("three.py", "THREE = len('é + ')  - 1")];
    goes_by_every_route(&files, ["4", "Python3", "Python 3", "py3", "python3", "python3"], 31);
}

#[test]
fn library_checkers_checker_accepts_another_right_answer() {
    let (sandbox, sites) = (Sandbox::solving(""), sites());
    Ran::of(&mut judge(&sandbox, &sites, &["import", "https://judge.yosupo.jp/problem/split"])).exits(0);
    for (output, status) in [("0 3", 0), ("1 1", 1)] {
        sandbox.write("problems/split/solution.rs", format!("fn main() {{ println!(\"{output}\") }}"));
        sandbox.judge(&["test", "split"]).exits(status);
    }
}
