//! Kattis.

use serde_json::json;

use super::{CHALLENGE, Script, User, ok, part, zip_reply};
use crate::sandbox::SUM;
use crate::stand_in::{Request, Response, StandIn};

const TOKEN: &str = "t0k&n/of=ada%0123";
const PAGE: &str = "<!DOCTYPE html><h1>Add Two</h1><div class='metadata-grid'><b>CPU Time limit</b><b>1.5 seconds</b>\
    <b>Memory limit</b><b>1024 MB</b></div><div class='problembody'><p>Add $a_1$.</p>\
    <table class='sample'><tr><td><pre>\n4 5\n</pre></td><td><pre>9</pre></td></tr></table></div><p>Footer</p>";

fn status(id: u32) -> Response {
    let row = "<i></i><i></i><i></i><i></i><td data-type=\"cpu\">0.02&nbsp;s</td>";
    ok(
        json!({"status_id": id, "testcase_index": 2, "row_html": row, "feedback_html": "<pre>no `x` &lt;here&gt;</pre>"}),
    )
}

fn kattis(request: &Request) -> Response {
    let has = |name, value| part(request, name).as_deref() == Some(value);
    match (request.method.as_str(), request.path.as_str()) {
        ("GET", "/problems/add") => Response::new(200, PAGE),
        ("GET", "/problems/add/file/statement/samples.zip") => {
            zip_reply(&[("1.in", "1 2\n"), ("1.ans", "3\n")])
        }
        ("POST", "/login") if request.body == b"user=ada&script=true&token=t0k%26n%2Fof%3Dada%250123" => {
            Response::new(200, "Login successful")
                .header("Set-Cookie", "EduSiteCookie=session-of-ada; Path=/")
        }
        ("GET", path) if !path.starts_with("/sub") => Response::new(404, ""),
        _ if request.header("cookie") != "EduSiteCookie=session-of-ada" => Response::new(403, ""),
        ("POST", "/submit") if !has("problem", "add") => Response::new(200, "Problem not found<br />"),
        ("POST", "/submit")
            if [
                ("submit", "true"),
                ("submit_ctr", "2"),
                ("language", "Rust"),
                ("script", "true"),
                ("sub_file[]", SUM),
            ]
            .into_iter()
            .all(|(name, value)| has(name, value)) =>
        {
            Response::new(200, "Submission received. Submission ID: 77.<br />")
        }
        ("GET", "/submissions/77?json") => status(16),
        _ => Response::new(404, ""),
    }
}

fn kattisrc(url: &str, token: &str) -> String {
    format!(
        "# Keep this file secret\r\n[user]\r\nusername: ada\r\ntoken: {token}\r\n\r\n[kattis]\r\n\
         loginurl: {url}/login\r\nsubmissionurl: {url}/submit\r\nsubmissionsurl: {url}/submissions"
    )
}

fn signed_up() -> (User, StandIn, Script) {
    let (site, script) = Script::serve(kattis);
    let user = User::solving("kattis", &format!("{}/contests/nwerc/problems/add", site.url));
    let wide = format!("\u{feff}{}", kattisrc(&site.url, TOKEN));
    user.sandbox
        .write("../home/.kattisrc", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    (user, site, script)
}

#[test]
fn a_submission_is_followed_to_its_verdict() {
    let (user, site, script) = signed_up();
    user.dry_run().exits(0).says("problem add of contest nwerc").says("as ada");
    assert!(site.requests("").is_empty());
    script.then("?json", status(5)).then("?json", Response::new(429, "").header("Retry-After", "0"));
    user.submit().exits(0).says("submitted as 77").says("on Kattis  AC  0.02 s");
    let [sent] = &site.requests("/submit")[..] else { panic!("not sent once") };
    assert_eq!(part(sent, "contest").as_deref(), Some("nwerc"));
    script.then("?json", status(14)).then("?json", status(8)).then("?json", status(6));
    user.submit().exits(1).says("WA  on test 2 of 3");
    user.submit().exits(1).says("CE").says("no `x` <here>");
    user.submit().exits(2).says("could not judge");
}

#[test]
fn each_refusal_has_its_own_message_and_none_is_retried() {
    let (user, site, script) = signed_up();
    let refusals = [
        (
            Response::new(200, format!("You are out of submission tokens<br />{TOKEN} session-of-ada")),
            "refused it: You are out",
        ),
        (Response::new(302, "").header("Location", "/login?next=/submit"), "has expired"),
        (Response::new(403, CHALLENGE), "bot check"),
        (Response::new(429, ""), "too many requests"),
        (Response::new(200, "<html>Welcome</html>"), "may have been submitted"),
        (
            Response::new(502, "<html><script src='/challenge-platform/x.js'></script>"),
            "may have been submitted",
        ),
    ];
    for (before, (reply, words)) in refusals.into_iter().enumerate() {
        script.then("/submit", reply);
        user.submit().exits(2).says(words).never_says(TOKEN).never_says("session-of-ada");
        assert_eq!(site.requests("/submit").len(), before + 1);
    }
    user.sandbox.write("../home/.kattisrc", kattisrc(&site.url, "stale"));
    user.submit().exits(2).says("refused the login of ada").says("has not been sent yet");
    std::fs::remove_file(user.sandbox.path("../home/.kattisrc")).unwrap();
    user.submit().exits(2).says("there is no ~/.kattisrc");
}

#[test]
fn silence_after_sending_is_not_taken_for_a_refusal() {
    let (mut user, site, script) = signed_up();
    user.set("JUDGE_HTTP_TIMEOUT", "2s");
    script.then("/submit", Response::Silence);
    user.submit().exits(2).says("may have been submitted");
    assert_eq!(site.requests("/submit").len(), 1);
    assert!(!user.sandbox.path("clipboard").exists());
}

#[test]
fn a_workspace_cannot_move_the_token() {
    let (user, site, _) = signed_up();
    let other = StandIn::start(kattis);
    user.sandbox.write("judge.toml", format!("[profiles.kattis]\nbase_url = '{}'", other.url));
    user.submit().exits(2).says("~/.kattisrc is for");
    user.sandbox.write("judge.toml", "");
    user.point_at("kattis", &format!("{}/problems/add", other.url));
    user.submit().exits(2).says("~/.kattisrc is for");
    assert!(other.requests("").is_empty() && site.requests("").is_empty());
}

#[test]
fn an_import_has_the_statement_the_limits_and_the_samples() {
    let ((site, script), user) = (Script::serve(kattis), User::importing("kattis"));
    let url = format!("{}/problems/add", site.url);
    user.import(&url).exits(0);
    user.has("add/statement.md", &["Add Two", "Add $a_1$."]);
    assert!(!user.sandbox.read("problems/add/statement.md").contains("Footer"));
    user.has("add/problem.toml", &["time_limit = \"1500ms\"", "memory_limit = \"1024MiB\""]);
    user.has("add/tests/sample-1.out", &["3\n"]);
    script.then("samples.zip", Response::new(404, ""));
    user.import(&url).exits(0);
    assert_eq!(user.sandbox.read("problems/add/tests/sample-2.in"), "4 5\n");
    user.import(&format!("{}/problems/none", site.url)).exits(2).says("does not have the problem `none`");
}

#[test]
fn only_full_marks_get_a_tick() {
    let (user, _site, script) = signed_up();
    for (score, last, code, words) in [
        (30, "rejected", 1, "partial  score 30"),
        (30, "accepted", 1, "scored  score 30"),
        (150, "accepted", 1, "scored  score 150"),
        (100, "accepted", 0, "AC  score 100"),
    ] {
        let row = format!(
            "<td data-type='status'><i></i><span>Accepted ({score})</span></td>\
             <i class='status-icon is-accepted' title=a></i><i class='status-icon is-{last}' title=b></i>"
        );
        script.then("?json", ok(json!({"status_id": 16, "testcase_index": 2, "row_html": row})));
        user.submit().exits(code).says(words);
    }
}

#[test]
fn an_older_page_gives_its_limits_its_tolerance_and_who_says_what() {
    let ((site, script), user) = (Script::serve(kattis), User::importing("kattis"));
    let page = "<h1>Guess</h1><div class='metadata_list'><div><span>CPU Time limit</span><span>3 seconds</span></div>\
        <div><span>Memory limit</span><span>512 MB</span></div></div><div class='problembody'>\
        <p>Your answer may have an absolute or\nrelative error of <span>$10^{-4}$</span>.</p>\
        <div class='sampleinteractionread'><pre>9</pre></div><div class='sampleinteractionwrite'><pre>? 4</pre></div></div>";
    script.then("/problems/guess", Response::new(200, page));
    let ran = user.import(&format!("{}/problems/guess", site.url)).exits(0).says("(3 s, 512 MiB)");
    ran.says("interactive").says("assumed tolerance = 0.0001");
    user.has("guess/statement.md", &["The judge writes:\n\n```\n9\n", "The solution writes:\n\n```\n? 4\n"]);
    user.has(
        "guess/problem.toml",
        &["\nignore_case = true    # assumed", "\ntolerance = 0.0001    # assumed"],
    );
}

#[test]
fn a_login_keeps_the_file_and_another_language_goes_under_its_own_name() {
    let (user, site, script) = signed_up();
    user.log_in("kattis", "\n").exits(0).says("as ada").says("where it is");
    std::fs::remove_file(user.sandbox.path("../home/.kattisrc")).unwrap();
    user.log_in("kattis", &kattisrc(&site.url, "stale")).exits(2).says("refused the login");
    user.log_in("kattis", &kattisrc(&site.url, TOKEN)).exits(0).never_says(TOKEN);
    user.write_in("python", "py", "");
    script.then("/submit", Response::new(200, "Submission ID: 77"));
    user.submit().exits(0);
    let sent = &site.requests("/submit")[0];
    assert_eq!(["language", "mainclass"].map(|name| part(sent, name).unwrap()), ["Python 3", "main.py"]);
    assert!(String::from_utf8_lossy(&sent.body).contains("filename=\"main.py\""));
}

#[test]
fn a_reply_is_read_as_it_is_even_where_it_holds_the_credential() {
    let (user, site, script) = signed_up();
    user.sandbox.write("../home/.kattisrc", kattisrc(&site.url, "Submission ID"));
    script.then("/login", Response::new(200, "").header("Set-Cookie", "EduSiteCookie=session-of-ada"));
    user.submit().exits(0).says("submitted as 77");
}

#[test]
fn a_submission_that_found_no_server_is_known_not_to_have_left() {
    let (user, site, _) = signed_up();
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    user.sandbox.write(
        "../home/.kattisrc",
        format!("{}\nsubmissionurl: http://{closed}/submit", kattisrc(&site.url, TOKEN)),
    );
    user.point_at("kattis", &format!("http://{closed}/problems/add"));
    user.submit().exits(2).says("not submitted: cannot reach").never_says("may have been");
}
