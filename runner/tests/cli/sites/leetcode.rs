//! LeetCode.

use serde_json::{Value, json};

use super::{CHALLENGE, Script, User, body, ok};
use crate::sandbox::Ran;
use crate::stand_in::{Request, Response, StandIn};

const SESSION: &str = "eyJ0.session-of-ada";
const SOLUTION: &str =
    "impl Solution {\n    pub fn pair(a: i32, b: i32) -> Vec<i32> {\n        vec![b, a]\n    }\n}\n";

fn question(changes: Value) -> Response {
    let mut question = json!({
        "questionId": "1042", "questionFrontendId": "7", "title": "Pair", "isPaidOnly": false,
        "content": "<p>Return both in <b>any order</b>.</p><pre><strong>Input:</strong> a = 1, b = 2\n\
            <strong>Output:</strong> [1,2]\n</pre><p><strong>Output:</strong> <span>[3,4]</span></p>",
        "exampleTestcaseList": ["1\n2", "3\n4"], "metaData": "{\"name\":\"pair\"}",
        "codeSnippets": [{"langSlug": "c", "code": ""}, {"langSlug": "rust", "code": SOLUTION.replace("vec![b, a]", "")}],
    });
    question.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    ok(json!({"data": {"question": question}}))
}

fn leetcode(request: &Request) -> Response {
    let sent = body(request);
    let is_signed = request.header("cookie") == format!("LEETCODE_SESSION={SESSION}; csrftoken=csrf")
        && request.header("x-csrftoken") == "csrf"
        && request.header("referer").ends_with("/problems/pair/");
    match request.path.as_str() {
        "/graphql" if sent["variables"]["titleSlug"] == "pair" => question(json!({})),
        "/graphql" => ok(json!({"data": {"question": null}})),
        _ if !is_signed => Response::new(403, "<html>CSRF verification failed</html>"),
        "/problems/pair/submit/" | "/contest/api/weekly/problems/pair/submit/"
            if sent
                == json!({"lang": "rust", "question_id": "1042", "questionSlug": "pair", "typed_code": SOLUTION}) =>
        {
            ok(json!({"submission_id": 55}))
        }
        "/submissions/detail/55/check/" => ok(
            json!({"state": "SUCCESS", "status_code": 10, "total_correct": 9, "total_testcases": 9, "status_runtime": "0 ms"}),
        ),
        _ => Response::new(400, sent.to_string()),
    }
}

fn signed_in() -> (User, StandIn, Script) {
    let (site, script) = Script::serve(leetcode);
    let mut user = User::solving("leetcode", &format!("{}/problems/pair/description/", site.url));
    user.sandbox.write("problems/p/solution.rs", SOLUTION).case("1", "1\n2\n", "[2,1]\n");
    user.sandbox.write(
        "../home/.config/cpjudge/leetcode",
        format!("\u{feff}LEETCODE_SESSION={SESSION}\r\ncsrftoken=csrf"),
    );
    user.set("JUDGE_LEETCODE_URL", &site.url);
    (user, site, script)
}

#[test]
fn a_failing_input_becomes_a_case_unless_it_was_cut_short() {
    let (user, site, script) = signed_in();
    script.then("/check/", ok(json!({"state": "PENDING"})));
    user.submit().exits(0).says("AC  9 of 9 cases passed, 0 ms");
    let wrong = |input| {
        ok(
            json!({"state": "SUCCESS", "status_code": 11, "last_testcase": input, "expected_output": "[5,6]", "code_output": "[6,5]"}),
        )
    };
    script.then("/check/", wrong("[5, 6... 900 more")).then("/check/", wrong("5\n6"));
    user.submit().exits(1).says("got      [6,5]").never_says("saved as");
    user.point_at("leetcode", &format!("{}/contest/weekly/problems/pair/", site.url));
    user.submit().exits(1).says("saved as the case failed-1");
    assert_eq!(site.requests("/contest/api/weekly/").len(), 1);
    assert_eq!(user.sandbox.read("problems/p/tests/failed-1.in"), "5\n6\n");
    assert_eq!(user.sandbox.read("problems/p/tests/failed-1.out"), "[5,6]\n");
    user.submit().exits(1).says("did not pass here");
}

#[test]
fn each_refusal_has_its_own_message_and_none_is_retried() {
    let (mut user, site, script) = signed_in();
    for (reply, words) in [
        (ok(json!({"error": format!("Too soon for {SESSION}")})), "refused it: Too soon"),
        (Response::new(403, CHALLENGE), "bot check"),
        (Response::new(429, ""), "too many requests"),
    ] {
        script.then("/submit/", reply);
        user.submit().exits(2).says(words).says("has not been sent yet").never_says(SESSION);
    }
    user.set("LEETCODE_SESSION", "stale");
    user.submit().exits(2).says("csrftoken is missing");
    user.set("LEETCODE_CSRFTOKEN", "csrf");
    user.submit().exits(2).says("has expired");
    assert_eq!(site.requests("/problems/pair/submit/").len(), 4);
}

#[test]
fn a_workspace_cannot_move_the_cookies() {
    let (mut user, site, _) = signed_in();
    user.variables.clear();
    user.submit().exits(2).says("are not sent to");
    // The variable of a profile that the user has for another server.
    user.set("JUDGE_SCHOOL_URL", &site.url);
    let profile =
        format!("[profiles.school]\nextends = 'leetcode'\nhosts = ['127.0.0.1']\nbase_url = '{}'", site.url);
    user.sandbox.write("judge.toml", profile).write("problems/p/problem.toml", "site = 'school'");
    user.submit().exits(2).says("are not sent to");
    assert!(site.requests("").is_empty());
    user.import(&format!("{}/problems/pair/", site.url)).exits(0);
    assert!(site.requests("").iter().all(|request| request.header("cookie").is_empty()));
}

#[test]
fn an_import_can_be_solved_and_judged() {
    let ((site, script), user) = (Script::serve(leetcode), User::importing("leetcode"));
    let url = format!("{}/problems/pair/description/?envType=daily", site.url);
    script.then("/graphql", question(json!({"isPaidOnly": true, "content": null, "codeSnippets": null})));
    script.then("/graphql", question(json!({"codeSnippets": []})));
    user.import(&url).exits(2).says("needs LeetCode Premium");
    user.import(&url).exits(2).says("does not offer Rust");
    user.import(&url.replace("pair", "none")).exits(2).says("does not have the problem `none`");
    user.import(&url).exits(0).says("any order");
    user.has("pair/statement.md", &["7. Pair", "**any order**"]);
    user.has("pair/solution.rs", &["todo!()", "fn main()"]);
    let solved = user.sandbox.read("problems/pair/solution.rs").replacen("todo!()", "vec![b, a]", 1);
    user.sandbox.write("problems/pair/solution.rs", solved);
    assert_eq!(user.sandbox.judge(&["test", "pair", "--json"]).exits(0).verdicts(), ["AC", "AC"]);
}

/// Imports the question with `changes`, and solves it with `vec![b, a]`.
fn imported(changes: Value) -> (User, Ran) {
    let ((site, script), user) = (Script::serve(leetcode), User::importing("leetcode"));
    script.then("/graphql", question(changes));
    let ran = user.import(&format!("{}/problems/pair/", site.url));
    if let Ok(source) = std::fs::read_to_string(user.sandbox.path("problems/pair/solution.rs")) {
        user.sandbox.write("problems/pair/solution.rs", source.replacen("todo!()", "vec![b, a]", 1));
    }
    (user, ran)
}

#[test]
fn an_order_that_is_not_the_results_loosens_nothing_and_other_answers_get_a_hint() {
    let content = "<p>You may shuffle the deck in any order. Return the right order.</p>\
        <pre>Output: [1,2]\nExplanation: [2,1] is also accepted.</pre><pre>Output: You did well.</pre>";
    let (user, ran) = imported(json!({"content": content}));
    ran.exits(0).says("several answers may be right").says("example 2 is not a value").says("not clearly");
    assert_eq!(user.sandbox.judge(&["test", "pair", "--json"]).verdicts(), ["WA", "NA"]);
    user.sandbox.judge(&["test", "pair"]).says("the statement allows several answers");
}

#[test]
fn a_statement_that_is_only_in_chinese_is_read() {
    for translated in
        ["<p>交换。</p><pre>输出：[2,1]\n输出: [4,3]</pre>", "交换。\n> 输出：`[2,1]`\n>\n>**输出**：`[4,3]`"]
    {
        let english = "English description is not available for the problem. Please switch to Chinese.";
        let (user, _) = imported(json!({"content": english, "translatedContent": translated}));
        user.has("pair/statement.md", &["交换。"]);
        user.has("pair/tests/sample-2.out", &["[4,3]\n"]);
    }
}

#[test]
fn a_snippet_decides_what_an_import_can_use() {
    let snippet = |parameter: &str| {
        let code = format!("impl Solution {{ pub fn pair({parameter}) -> i32 {{}} }}");
        json!({"codeSnippets": [{"langSlug": "rust", "code": code}], "content": "<pre>Output: 6\nOutput: 1, a = [1,_]</pre>"})
    };
    let (user, ran) = imported(snippet("a: &mut Vec<i32>"));
    ran.exits(0).says("example 1 does not show the list");
    assert!(!user.sandbox.path("problems/pair/tests/sample-1.out").exists());
    user.has("pair/tests/sample-2.out", &["1, a = [1,_]"]);
    imported(snippet("api: &MountainArray")).1.exits(0).says("no `main` could be generated");
    imported(snippet(&format!("a: {}i32", "&".repeat(100_000)))).1.exits(2).says("more than 4096 tokens");
}

#[test]
fn a_login_keeps_only_its_own_cookies_and_a_broken_rule_is_a_verdict() {
    let (user, _site, script) = signed_in();
    let (status, header) = (
        |is: bool| ok(json!({"data": {"userStatus": {"isSignedIn": is, "username": "ada"}}})),
        format!("_ga=1; LEETCODE_SESSION={SESSION}; csrftoken=csrf"),
    );
    script.then("/graphql", status(false)).then("/graphql", status(true));
    user.log_in("leetcode", &header).exits(2).says("does not take those cookies");
    user.log_in("leetcode", &header).exits(0).says("as ada").never_says(SESSION);
    assert_eq!(
        user.sandbox.read("../home/.config/cpjudge/leetcode"),
        format!("LEETCODE_SESSION={SESSION}; csrftoken=csrf\n")
    );
    script.then(
        "/check/",
        ok(json!({"state": "SUCCESS", "status_code": 50, "status_msg": "Restrictions Failed"})),
    );
    user.submit().exits(1).says("rejected  Restrictions Failed");
}
