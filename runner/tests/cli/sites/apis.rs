//! Library Checker, AOJ and yukicoder.

use serde_json::json;

use super::{ADD, Script, User, body, ok};
use crate::listening::{Listener, task};
use crate::stand_in::{Request, Response, StandIn};

fn at(variable: &'static str, usual: fn(&Request) -> Response) -> (User, StandIn, Script) {
    let ((site, script), mut user) = (Script::serve(usual), User::solving("default", ""));
    user.set(variable, &site.url);
    (user, site, script)
}

fn library_checker(request: &Request) -> Response {
    let task = "## @{keyword.statement}\n@{lang.en}\nAdd up.\n@{lang.ja}\n足す。\n@{lang.end}\n- $N \\leq @{param.N_MAX}$\n~~~\n$N$\n~~~\n@{example.example_00}\n";
    match request.path.as_str() {
        "/problems/add_up" => ok(
            json!({"title": "Add Up", "time_limit": 2.0, "overall_version": "o1", "testcases_version": "t1"}),
        ),
        "/v4/files/add_up/o1/add_up/info.toml" => {
            Response::new(200, "[[tests]]\nname = 'example.in'\nnumber = 1\n[params]\nN_MAX = 500_000")
        }
        "/v4/files/add_up/o1/add_up/task.md" => Response::new(200, task),
        "/v4/files/add_up/o1/add_up/checker.cpp" => Response::new(200, "#include \"params.h\""),
        "/v4/files/add_up/o1/add_up/params.h" => Response::new(200, "#define N_MAX 500000"),
        "/v4/files/add_up/o1/common/testlib.h" => Response::new(200, "// testlib"),
        "/v4/examples/add_up/t1/in/example_00.in" => Response::new(200, "1 2\n"),
        "/v4/examples/add_up/t1/out/example_00.out" => Response::new(200, "3\n"),
        "/submit" => ok(json!({"id": 9})),
        "/submissions/9" => ok(json!({"overview": {"status": "AC", "time": 0.012, "memory": 1 << 20}})),
        _ => Response::new(404, ""),
    }
}

#[test]
fn library_checker_gives_a_statement_with_its_bounds_and_takes_any_language_that_has_an_id() {
    let (user, site, script) = at("JUDGE_LIBRARY_CHECKER_URL", library_checker);
    user.import("https://judge.yosupo.jp/problem/add_up").exits(0).says("Add Up  (2 s, 1.0 GiB)");
    user.has(
        "add-up/statement.md",
        &["## Statement\n\nAdd up.\n\n- $N \\leq 5 \\times 10^{5}$\n```\n$N$\n```\n```\n1 2\n```"],
    );
    user.has("add-up/tests/sample-1.out", &["3\n"]);
    for (file, text) in [("checker.cpp", "#include"), ("params.h", "N_MAX"), ("testlib.h", "testlib")] {
        user.has(&format!("add-up/{file}"), &[text]);
    }

    user.point_at("library-checker", "https://judge.yosupo.jp/problem/add_up");
    let cases = json!([{"case": "small_00", "status": "AC"}, {"case": "max_00", "status": "TLE"}]);
    script
        .then("/9", ok(json!({"overview": {"status": "4/26"}})))
        .then("/9", ok(json!({"overview": {"status": "TLE"}, "case_results": cases})));
    user.submit().exits(1).says("for all to read").says("TLE  max_00");
    assert_eq!(body(&site.requests("/submit")[0])["lang"], "rust");

    user.write_in("shell", "sh", "");
    user.submit().exits(2).says("set `languages.shell` under [profiles.library-checker]");
    user.sandbox.write(
        "judge.toml",
        user.sandbox.read("judge.toml") + "[profiles.library-checker]\nlanguages.shell = 'bash'",
    );
    user.submit().exits(0).says("AC  12 ms, 1.0 MiB");
    assert_eq!(
        body(&site.requests("/submit")[1]),
        json!({"problem": "add_up", "source": ADD, "lang": "bash"})
    );
}

#[test]
fn library_checkers_checker_follows_a_click_unless_the_user_has_one() {
    for has_own in [false, true] {
        let (user, site, _) = at("JUDGE_LIBRARY_CHECKER_URL", library_checker);
        if has_own {
            user.point_at("library-checker", "https://judge.yosupo.jp/problem/add_up");
            user.sandbox.write("problems/p/checker.rs", "fn main() {}");
        }
        let listener = Listener::with(&user.sandbox, &[("JUDGE_LIBRARY_CHECKER_URL", &site.url)]);
        listener.send(&task("Add Up", "https://judge.yosupo.jp/problem/add_up"));
        listener.said("statement.md");
        listener.stop();
        let folder = user.sandbox.path(if has_own { "problems/p" } else { "problems/add-up" });
        assert_eq!(folder.join("checker.cpp").exists(), !has_own);
    }
}

fn aoj(request: &Request) -> Response {
    let html = "<H1>Sum</H1><p>Add <var>a<sub>1</sub></var>.</p><H2>Sample Input 1</H2><pre>\n1 2\n</pre><H2>Output for the Sample Input 1</H2><pre>3</pre>";
    match request.path.trim_start_matches("/testcases/") {
        "/resources/descriptions/ja/ITP9_1_A" => {
            ok(json!({"html": html, "time_limit": 1, "memory_limit": 131072}))
        }
        "samples/ITP9_1_A" => ok(json!([])),
        "ITP9_1_A/header" => ok(json!({"headers": [{"serial": 1}, {"serial": 2}, {"serial": 3}]})),
        path => match path.strip_prefix("ITP9_1_A/").and_then(|rest| rest.split_once('/')) {
            Some((serial, "in")) => Response::new(200, format!("{serial} 2\n")),
            Some((serial, _)) => Response::new(200, format!("{}\n", serial.parse::<u32>().unwrap() + 2)),
            None => Response::new(404, ""),
        },
    }
}

#[test]
fn all_of_aojs_tests_come_and_a_broken_download_is_resumed() {
    let (user, site, script) = at("JUDGE_AOJ_URL", aoj);
    script.then("/3/out", Response::new(500, ""));
    user.judge(&[
        "import",
        "https://onlinejudge.u-aizu.ac.jp/courses/lesson/2/ITP9/1/ITP9_1_A",
        "--all-tests",
    ])
    .exits(2)
    .says("Sum  (1 s, 128 MiB)")
    .says("goes on from there");
    user.has("aoj-itp9-1-a/statement.md", &["Add $a_1$."]);
    assert_eq!(
        crate::importing::listing(&user.sandbox, "problems/aoj-itp9-1-a/tests"),
        ["sample-1.in", "sample-1.out", "test-2.in", "test-2.out"]
    );
    let again = [
        "import",
        "http://judge.u-aizu.ac.jp/onlinejudge/description.jsp?lang=jp&id=ITP9_1_A",
        "--all-tests",
        "--events",
    ];
    user.judge(&again)
        .exits(0)
        .says(r#""stage":"downloading","done":2,"total":3"#)
        .says(r#""added":["test-3"]"#);
    assert_eq!(site.requests("/testcases/ITP9_1_A/2/").len(), 2);
    user.has("aoj-itp9-1-a/tests/test-3.out", &["5\n"]);
}

fn yukicoder(request: &Request) -> Response {
    let page = "<div id=content><h3>No.1  足し算</h3><div>レベル / 実行時間制限 : 1ケース 2.000秒 / メモリ制限 : 512 MB / \
        小数誤差許容問題 絶対誤差または相対誤差が$10^{-4}$ 以下<br>タグ : 数学</div><div class=block><h4>問題文</h4><p>\\(A\\) を足す。</p></div>\
        <div class=block><div class=sample><h5>サンプル1</h5><h6>入力</h6><pre>1 2</pre><h6>出力</h6><pre>3</pre></div></div></div>";
    match request.path.trim_start_matches("/api/v1/") {
        "/problems/17" => Response::new(200, page),
        "contest/id/4" => ok(json!({"ProblemIdList": [17]})),
        "problems/no/1" => ok(json!({"ProblemId": 17})),
        _ if request.header("authorization") != "Bearer key-of-ada-0123" => Response::new(403, ""),
        "problems/17/file/in" => ok(json!(["../big.txt", "gen.py"])),
        "problems/17/file/out" => ok(json!(["../big.txt"])),
        "problems/17/file/in/..%2Fbig.txt" => Response::new(200, "8 9\n"),
        "problems/17/file/out/..%2Fbig.txt" => Response::new(200, "17\n"),
        _ => Response::new(404, ""),
    }
}

#[test]
fn yukicoder_gives_its_tests_for_a_token() {
    let (user, _site, _) = at("JUDGE_YUKICODER_URL", yukicoder);
    let import = || user.judge(&["import", "https://yukicoder.me/contests/4", "--all-tests"]);
    import().exits(2).says("No.1 足し算  (2 s, 512 MiB)").says("judge login yukicoder");
    user.has("yuki-1/problem.toml", &["https://yukicoder.me/problems/no/1", "\ntolerance = 0.0001"]);
    user.has("yuki-1/statement.md", &["## 問題文\n\n$A$ を足す。"]);
    user.log_in("yukicoder", "wrong").exits(2).says("refused your token");
    user.log_in("yukicoder", "key-of-ada-0123\n").exits(0);
    import().exits(0).says("added 1 case");
    user.has("yuki-1/tests/test-___big.out", &["17\n"]);
}
