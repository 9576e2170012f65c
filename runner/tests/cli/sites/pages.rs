//! The sites that are submitted to by hand: HackerRank, Project Euler and AtCoder.

use serde_json::json;

use super::{CHALLENGE, Script, User, ok, zip_reply};
use crate::sandbox::Ran;
use crate::stand_in::{Response, StandIn};

#[test]
fn hackerrank_gives_its_whole_archive_or_else_the_samples() {
    let html = "<p>Add them.</p><div class='msB challenge_sample_input_body'><pre><span>1 2</span>\n</pre></div>\
        <div class='msB challenge_sample_output_body'><pre><code>3</code></pre></div>";
    let (site, script) = Script::serve(move |request| match request.path.strip_prefix("/rest/contests/") {
        Some("master/challenges/add" | "cup/challenges/sum") => {
            ok(json!({"status": true, "model": {"name": "Add", "body_html": html}}))
        }
        Some("master/challenges/add/download_testcases") => {
            zip_reply(&[("input/input07.txt", "8 9"), ("output/output07.txt", "17")])
        }
        _ => Response::new(404, ""),
    });
    let user = User::importing("hackerrank");
    user.import(&format!("{}/challenges/add/problem?isFullScreen=true", site.url))
        .exits(0)
        .never_says("withheld");
    user.has("add/statement.md", &["Add them."]);
    user.has("add/problem.toml", &["time_limit = \"4s\"    # assumed"]);
    user.has("add/tests/input07.out", &["17"]);
    user.import(&format!("{}/contests/cup/challenges/sum", site.url)).exits(0).says("withheld");
    assert_eq!(user.sandbox.read("problems/sum/tests/sample-1.in"), "1 2\n");
    assert_eq!(user.sandbox.read("problems/sum/tests/sample-1.out"), "3\n");

    let url = format!("{}/challenges/other", site.url);
    script.then("/other", ok(json!({"status": false}))).then("/other", Response::new(200, CHALLENGE));
    for words in ["does not give out", "bot check", "(404)"] {
        user.import(&url).exits(2).says(words);
    }
    let model = json!({"name": "Other", "body_html": "<span class=\"MathJax_SVG\"></span>", "problem_statement": "Find $x$."});
    script.then("/other", ok(json!({"model": model})));
    user.import(&url).exits(0);
    user.has("other/statement.md", &["Find $x$."]);
}

#[test]
fn project_euler_gives_a_statement() {
    let site = StandIn::start(|request| match request.path.as_str() {
        "/minimal=101" => Response::new(
            200,
            "<p>Find $u_n$. It is <span class='tooltip'>odd<span class='tooltiptext'>not even</span></span>.</p>",
        ),
        "/problem=101" => Response::new(200, "<!DOCTYPE html><h2>Some Polynomial</h2>"),
        _ => Response::new(200, "Data for that problem cannot be found"),
    });
    let user = User::importing("project-euler");
    user.import(&format!("{}/problem=101", site.url)).exits(0).says("not published");
    user.has("euler-101/statement.md", &["Some Polynomial", "Find $u_n$.", "odd (not even).", "CC BY-NC-SA"]);
    user.import(&format!("{}/problem=9999", site.url)).exits(2).says("does not have problem 9999");
}

#[test]
fn other_sites_point_to_the_listener() {
    let site = StandIn::start(|_| Response::new(404, ""));
    User::importing("codeforces")
        .import(&format!("{}/contest/1/problem/A", site.url))
        .exits(2)
        .says("judge listen");
    assert!(site.requests("").is_empty());
}

#[test]
fn each_site_has_its_submit_page() {
    let user = User::solving("atcoder", "");
    for (site, page, form) in [
        ("atcoder", "contests/abc1/tasks/abc1_a?lang=en", "contests/abc1/submit?taskScreenName=abc1_a"),
        ("hackerrank", "challenges/add/problem", "challenges/add/problem"),
        ("cses", "problemset/task/1068", "problemset/submit/1068/"),
        ("codeforces", "problemset/problem/4/A", "problemset/submit/4/A"),
        ("codeforces", "group/g/contest/5/problem/B1", "group/g/contest/5/submit"),
        ("domjudge", "dj/api/contests/c/problems/p", "dj/team/submit"),
    ] {
        user.point_at(site, &format!("https://judge.invalid/{page}"));
        Ran::of(&mut user.submit_command(&["--yes", "--manual"])).exits(0).says("has not been sent yet");
        assert_eq!(user.sandbox.opened(), format!("https://judge.invalid/{form}\n"));
    }
}
