//! DOMjudge and other CLICS servers.

use base64::Engine as _;
use serde_json::json;

use super::{Script, User, body, ok, part, zip_reply};
use crate::sandbox::{Ran, SUM};
use crate::stand_in::{Request, Response, StandIn};

/// For `ada:pw 1`.
const BASIC: &str = "Basic YWRhOnB3IDE=";

fn refusal(code: u16, message: &str) -> Response {
    Response::new(code, json!({"code": code, "message": message}).to_string())
}

fn domjudge(request: &Request) -> Response {
    let has = |name, value| part(request, name).as_deref() == Some(value);
    match request.path.strip_prefix("/dj/api/contests") {
        _ if request.header("authorization") != BASIC => refusal(401, "Unauthorized"),
        Some("") => ok(json!([{"id": "c1", "shortname": "demo"}])),
        Some("/c1/problems") => ok(json!([
            {"id": "add", "label": "P", "name": "Add Two", "time_limit": 3},
            {"id": "guess", "label": "Q", "name": "Guess", "time_limit": 0.5, "output_limit": 3},
        ])),
        Some("/c1/languages") => {
            ok(json!([{"id": "c", "extensions": ["c"]}, {"id": "rust", "extensions": ["rs"]}]))
        }
        Some("/c1/samples.zip") => zip_reply(&[
            ("P/1.in", "1 2\n"),
            ("P/1.ans", "3\n"),
            ("P/attachments/example.out", "4\n"),
            ("Q/statement.pdf", "%PDF"),
            ("Q/attachments/big.in", "5\n"),
        ]),
        Some("/c1/submissions") if has("problem", "add") && has("language", "rust") && has("code[]", SUM) => {
            ok(json!({"id": "9"}))
        }
        Some("/c1/submissions") => refusal(400, "One of the arguments is mandatory."),
        Some("/c1/judgements?submission_id=9") => ok(json!([
            {"submission_id": "9", "judgement_type_id": "AC", "max_run_time": 0.012},
            {"submission_id": "9", "judgement_type_id": "WA", "valid": false},
            {"submission_id": "8", "judgement_type_id": "WA"},
        ])),
        _ => refusal(404, "Not found"),
    }
}

fn team() -> (User, StandIn, Script) {
    let (site, script) = Script::serve(domjudge);
    let user = User::solving("domjudge", &format!("{}/dj/team/problems", site.url));
    let netrc = "\u{feff}machine judge.invalid login bo password x\r\nmachine 127.0.0.1\r\n login ada\r\n password \"pw 1\"";
    user.sandbox.write("../home/.netrc", netrc);
    (user, site, script)
}

#[test]
fn a_submission_is_followed_to_its_own_judgement() {
    let (user, site, script) = team();
    script.then("judgements", ok(json!([{"submission_id": "9", "judgement_type_id": null}])));
    user.submit().exits(0).says("/dj/team/submission/9").says("AC  12 ms");
    script.then("judgements", ok(json!([{"submission_id": 9, "judgement_type_id": "RTE"}])));
    user.submit().exits(1).says("on DOMjudge  RE");
    script.then("judgements", ok(json!([{"submission_id": "9", "simplified_judgement_type_id": "RE"}])));
    user.submit().exits(1).says("on DOMjudge  rejected");
    script.then("judgements", ok(json!([])));
    Ran::of(&mut user.submit_command(&["--yes", "--wait", "1ms"])).exits(2).says("no verdict after");
    assert_eq!(site.requests("/dj/api/contests/c1/submissions").len(), 4);
}

#[test]
fn only_the_full_score_is_a_pass_and_a_source_over_the_limit_is_not_sent() {
    let (user, site, script) = team();
    script.then("/problems", ok(json!([{"id": "add", "label": "P", "code_limit": 0}])));
    user.submit().exits(2).says("the contest takes 0");
    assert!(site.requests("/dj/api/contests/c1/submissions").is_empty());
    for (score, status, words) in [(0, 1, "partial  score 0/50"), (50, 0, "AC  score 50/50")] {
        script.then("/problems", ok(json!([{"id": "add", "label": "P", "max_score": 50}])));
        script.then(
            "judgements",
            ok(json!([{"submission_id": "9", "judgement_type_id": "AC", "score": score}])),
        );
        user.submit().exits(status).says(words);
    }
}

#[test]
fn another_clics_server_gets_a_zip_in_json() {
    let (user, site, script) = team();
    script.then("/contests", ok(json!([{"id": "c1"}]))).then("/submissions", Response::new(201, "\"9\""));
    user.submit().exits(0).says("AC");
    let sent = body(&site.requests("/dj/api/contests/c1/submissions")[0]);
    let data = sent["files"][0]["data"].as_str().unwrap();
    assert_eq!(
        sent,
        json!({"problem_id": "add", "language_id": "rust", "files": [{"data": data, "mime": "application/zip"}]})
    );
    let zip = std::io::Cursor::new(base64::engine::general_purpose::STANDARD.decode(data).unwrap());
    assert_eq!(
        std::io::read_to_string(zip::ZipArchive::new(zip).unwrap().by_name("main.rs").unwrap()).unwrap(),
        SUM
    );
}

#[test]
fn each_refusal_has_its_own_message() {
    let (mut user, _site, script) = team();
    let two = || ok(json!([{"id": "c0", "shortname": "old"}, {"id": "c1", "shortname": "demo"}]));
    for (path, reply, words) in [
        ("/contests", two(), "set SUBMITCONTEST to one of c0, c1"),
        ("/contests", refusal(401, ""), "refused the login of ada"),
        ("/languages", ok(json!([])), "does not offer Rust"),
        ("/problems", ok(json!([{"id": "x", "label": "X"}])), "no problem `p`"),
        ("/submissions", refusal(400, &format!("Too large for pw 1, {BASIC}")), "refused (400): Too large"),
        ("/submissions", ok(json!({})), "may have been submitted"),
    ] {
        script.then(path, reply);
        user.submit().exits(2).says(words).never_says("pw 1").never_says(BASIC);
    }
    user.set("SUBMITCONTEST", "demo");
    script.then("/contests", two());
    user.submit().exits(0);
}

#[test]
fn a_password_goes_only_to_its_own_host_and_in_clear_text_only_on_the_users_word() {
    let (mut user, site, script) = team();
    let other = StandIn::start(domjudge);
    script.then(
        "/contests",
        Response::new(302, "").header("Location", format!("{}/dj/api/contests", other.url)),
    );
    user.submit().exits(2);
    assert_eq!(other.requests("")[0].header("authorization"), "");

    user.point_at("domjudge", "http://judge.invalid/team");
    user.dry_run().exits(2).says("clear text").says("JUDGE_DOMJUDGE_URL");
    user.set("JUDGE_DOMJUDGE_URL", "http://judge.invalid");
    user.dry_run().exits(0).says("on judge.invalid, as bo");

    user.set("JUDGE_DOMJUDGE_URL", &site.url);
    user.sandbox.write("../home/.netrc", "default login ada password everywhere");
    user.dry_run().exits(2).says("machine 127.0.0.1 login USER").never_says("everywhere");
}

#[test]
fn a_contest_is_imported_with_addresses_that_can_be_submitted_to() {
    let (user, site, _) = team();
    user.import(&format!("{}/dj/team/problems", site.url)).exits(0).says("no samples for Q");
    user.has("p-add-two/tests/sample-1.in", &["1 2\n"]);
    user.has(
        "p-add-two/problem.toml",
        &["\nmemory_limit = \"2048MiB\"    # assumed", "\nignore_case = true"],
    );
    user.has("q-guess/problem.toml", &["\noutput_limit = \"3MiB\""]);
    user.has("q-guess/statement.pdf", &["%PDF"]);
    user.has("q-guess/attachments/big.in", &["5\n"]);
    assert_eq!(user.sandbox.path("problems/q-guess/tests").read_dir().unwrap().count(), 0);
    user.has("q-guess/problem.toml", &["time_limit = \"500ms\"", "/dj/api/contests/c1/problems/guess"]);
    user.sandbox.write("problems/p/problem.toml", user.sandbox.read("problems/p-add-two/problem.toml"));
    user.submit().exits(0).says("problem add of contest c1");
}
