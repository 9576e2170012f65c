//! CSES, through its API.

use serde_json::json;

use super::{Script, User, body, ok};
use crate::stand_in::{Request, Response, StandIn};

const TOKEN: &str = "token-of-ada-0123";

fn refusal(status: u16, code: &str, message: &str) -> Response {
    Response::new(status, json!({"code": code, "message": message}).to_string())
}

fn cses(request: &Request) -> Response {
    let task = |id| json!({"item_type": "task", "id": id, "name": "", "link": ""});
    match (
        request.method.as_str(),
        request.path.trim_start_matches("/api/").trim_start_matches("courses/problemset/"),
    ) {
        ("POST", "login") => ok(
            json!({"X-Auth-Token": TOKEN, "authentication_url": format!("https://cses.invalid/approve?token={TOKEN}")}),
        ),
        (_, "contests/7/list") => {
            ok(json!({"sections": [{"header": "", "list": [{"item_type": "text", "id": "1"}, task("A")]}]}))
        }
        (_, "statement?task=1" | "contests/7/statement?task=A") => ok(
            json!({"name": "Add", "text": "Add $a$ and $b$.\n# Input\nTwo.", "time_limit": 1000, "memory_limit": 512}),
        ),
        (_, "samples?task=1" | "contests/7/samples?task=A") => {
            ok(json!({"test_cases": [{"input": "MSAyCg==", "output": "Mwo="}]}))
        }
        (_, path) if path.starts_with("statement") => refusal(404, "client_error", "Task not found"),
        _ if request.header("x-auth-token") != TOKEN => refusal(401, "invalid_api_key", "Invalid api key"),
        ("GET", "login") => ok(json!({"id": 1, "username": "ada"})),
        ("POST", "logout") => Response::new(204, ""),
        ("POST", "submissions?task=1") => ok(json!({"id": 5, "pending": true})),
        ("GET", "submissions/5?poll=true") => ok(
            json!({"pending": false, "result": "ACCEPTED", "tests": [{"number": 1, "verdict": "ACCEPTED", "time": 20}]}),
        ),
        _ => refusal(400, "client_error", "unknown"),
    }
}

fn visitor() -> (User, StandIn, Script) {
    let ((site, script), mut user) = (Script::serve(cses), User::solving("cses", ""));
    user.set("JUDGE_CSES_URL", &site.url);
    (user, site, script)
}

#[test]
fn a_task_or_a_contest_is_imported_without_a_login() {
    let (user, _site, _) = visitor();
    user.import("https://cses.fi/problemset/task/1/").exits(0).says("Add  (1 s, 512 MiB)");
    user.has("add/statement.md", &["Add $a$ and $b$.\n## Input"]);
    assert_eq!(user.sandbox.read("problems/add/tests/sample-1.in"), "1 2\n");
    user.import("https://cses.fi/7/list/").exits(0);
    user.has("add-2/problem.toml", &["https://cses.fi/7/task/A"]);
    user.import("https://cses.fi/problemset/task/2").exits(2).says("Task not found");
    user.judge(&["import", "https://cses.fi/problemset/task/1", "--all-tests"])
        .exits(2)
        .says("does not publish its tests");
}

#[test]
fn an_approved_login_submits_shows_each_test_and_is_revoked() {
    let (user, site, script) = visitor();
    user.point_at("cses", "https://cses.fi/problemset/task/1");
    script.then(
        "/login",
        ok(json!({"X-Auth-Token": TOKEN, "authentication_url": format!("https://cses.invalid/?{TOKEN}")})),
    );
    script.then("/login", refusal(401, "pending_api_key", ""));
    user.log_in("cses", "").exits(0).says("as ada").never_says(TOKEN);
    assert_eq!(user.sandbox.read("opened"), format!("https://cses.invalid/?{TOKEN}\n"));

    user.submit().exits(0).says("submitted as 5").says("AC  20 ms");
    let sent = body(&site.requests("/api/courses/problemset/submissions?")[0]);
    assert_eq!(
        (&sent["language"], &sent["filename"]),
        (&json!({"name": "Rust", "option": "2021"}), &json!("main.rs"))
    );
    let test = |number, verdict| json!({"number": number, "verdict": verdict, "time": null});
    let tests = [test(1, "ACCEPTED"), test(2, "WRONG ANSWER"), test(3, "ACCEPTED")];
    for (reply, words) in [
        (
            json!({"pending": false, "result": "WRONG ANSWER", "tests": tests}),
            &["WA  on test 2 of 3", "AC   1 3", "WA   2"][..],
        ),
        (json!({"pending": false, "score": 30, "tests": tests}), &["partial", "score 30"]),
        (
            json!({"pending": false, "status": "COMPILE ERROR", "compiler": format!("no {TOKEN}")}),
            &["CE", "no [hidden]"],
        ),
    ] {
        script.then("poll", ok(reply));
        words.iter().fold(user.submit().exits(1), |ran, words| ran.says(words));
    }
    script.then("submissions?", refusal(401, "invalid_api_key", ""));
    user.submit().exits(2).says("judge login cses").says("has not been sent yet");

    user.judge(&["logout", "cses"]).exits(0);
    assert_eq!(site.requests("/api/logout")[0].header("x-auth-token"), TOKEN);
    user.dry_run().exits(0).says("cph-submit");
}

#[test]
#[cfg(target_os = "linux")]
fn the_token_stays_off_the_screen_and_out_of_events_and_the_workspace() {
    use crate::sandbox::Ran;
    let (user, site, script) = visitor();
    user.point_at("cses", "https://cses.fi/problemset/task/1");
    // With no browser to open, the address that holds the token goes to the clipboard.
    let page = format!("{}/approve?{TOKEN}", site.url);
    script.then("/login", ok(json!({"X-Auth-Token": TOKEN, "authentication_url": page})));
    user.sandbox
        .script("alone/wl-copy", &format!("/bin/cat > '{}'", user.sandbox.path("clipboard").display()));
    let mut login = user.at_home(user.sandbox.command(&["login", "cses", "--events"]));
    for name in ["BROWSER", "SSH_TTY", "SSH_CONNECTION"] {
        login.env_remove(name);
    }
    Ran::of(login.env("PATH", user.sandbox.path("alone")))
        .exits(0)
        .says("on your clipboard")
        .never_says(TOKEN);
    assert_eq!(user.sandbox.read("clipboard"), page);

    script
        .then("poll", ok(json!({"pending": true, "status": TOKEN})))
        .then("poll", ok(json!({"pending": false, "result": TOKEN, "test_report": TOKEN})));
    Ran::of(&mut user.submit_command(&["--yes", "--events"])).exits(1).says("[hidden]").never_says(TOKEN);
    assert!(!user.sandbox.read(".judge/submitted/log.jsonl").contains(TOKEN));
    script.then("submissions?", refusal(400, "client_error", TOKEN));
    user.submit().exits(2).says("[hidden]").never_says(TOKEN);
    script.then("statement", ok(json!({"name": "Echo", "text": format!("Print {TOKEN}.")})));
    user.import("https://cses.fi/7/task/A").exits(0);
    user.has("echo/statement.md", &["Print [hidden]."]);

    (0..3).for_each(|_| _ = script.then("poll", ok(json!({}))));
    user.submit().exits(2).says("has no `pending`");
}
