//! Problems with an objective: AtCoder's tools, and the history of runs.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::actor::{ACTOR, stage};
use crate::sandbox::{Sandbox, wait_until};
use crate::scoring::PARROT;

/// As AtCoder's: it always exits with 0, rejects by a score of 0, and draws into the current folder. The score is
/// the output's number times the one in `factor`, a file which stands for the solution's quality.
const VIS: &str = r#"read -r number < "$2"
case $number in
    crash) exit 3 ;;
    mute) ;;
    [0-9-]*) echo "Score = $((number * $(cat "${0%/*}/factor")))"; echo "<b>$number</b>" > vis.html ;;
    *) echo "Parse error: $number"; echo "Score = 0" ;;
esac"#;

const TESTER: &str = r#"read -r line
reply=$(echo "$line" | "$@") || exit 1
echo "$reply"
[ "$reply" != illegal ] || { echo "Illegal move" >&2; reply=0; }
echo "Score = $reply" >&2"#;

const GEN: &str = r#"mkdir in; id=0
while read -r seed; do printf 'say\n%s\n' "$((seed + 1))" > "$(printf 'in/%04d.txt' $id)"; id=$((id + 1)); done < "$1""#;

/// Cases `0`, `1` and so on, on which the solution prints these `outputs`.
fn contest(objective: &str, outputs: &[&str]) -> Sandbox {
    let sandbox =
        stage(&format!("objective = '{objective}'\n[tools]\nvis = 'tools/vis'\ngen = ['tools/gen']"));
    sandbox.script("problems/p/tools/vis", VIS);
    sandbox.script("problems/p/tools/gen", GEN);
    for (index, output) in outputs.iter().enumerate() {
        sandbox.write(&format!("problems/p/tests/{index}.in"), format!("say\n{output}\n"));
    }
    with_factor(&sandbox, 1);
    sandbox
}

fn with_factor(sandbox: &Sandbox, factor: u32) -> &Sandbox {
    sandbox.write("problems/p/tools/factor", factor.to_string())
}

fn solution(sandbox: &Sandbox, status: i32) -> Value {
    let ran = sandbox.judge(&["test", "p", "--json", "--no-diagnosis"]).exits(status);
    ran.json()["problems"][0]["solutions"][0].take()
}

fn each(cases: &Value, field: &str) -> Value {
    cases["cases"].as_array().unwrap().iter().map(|case| case[field].clone()).collect()
}

#[test]
fn a_run_that_took_longer_than_the_limit_allows_now_is_set_aside() {
    let sandbox = contest("max", &["1"]);
    with_factor(&sandbox, 9).judge(&["test", "p"]).exits(0);
    let file = "problems/p/.runs/1/run.json";
    let mut run: Value = serde_json::from_str(&sandbox.read(file)).unwrap();
    run["cases"][0]["cpu_ms"] = 600_000.into();
    sandbox.write(file, run.to_string());
    with_factor(&sandbox, 1).judge(&["test", "p"]).says("relative 100.00%").says("time limit judged 1 run");
}

#[test]
fn a_run_is_measured_against_the_last_and_the_best() {
    let sandbox = contest("max", &["1", "2", "3", "4", "5", "6"]);
    sandbox.judge(&["test", "p", "--note", "first <try>"]).exits(0).says("run 1: total 21, relative 100.00%");
    let ran = with_factor(&sandbox, 4).judge(&["test", "p"]).exits(0).says("6 new bests");
    ran.says("since run 1: total +63, relative +75.00%; better on 6").says("better beyond noise (p = 0.031)");
    let history = &solution(with_factor(&sandbox, 2), 0)["history"];
    assert_eq!(json!([history["run"], history["relative"], history["last"]["change"]]), json!([3, 0.5, -42]));
    assert_eq!(each(history, "best"), json!([4, 8, 12, 16, 20, 24]));

    sandbox.judge(&["test", "p", "--case", "0"]).exits(0).says("since run 3: the same on 1 case");
    sandbox.judge(&["test", "p", "--no-record"]).exits(0).says("not recorded: total 42").says("since run 3");
    sandbox.judge(&["runs", "p"]).exits(0).says("25.00%").says("first <try>").says("100.00%");
    assert!(!sandbox.path("problems/p/.runs/5").exists());
    sandbox
        .judge(&["runs", "p", "--compare", "best", "3"])
        .exits(0)
        .says("run 3 against run 2")
        .says("worse beyond");
    sandbox.judge(&["runs", "p", "--compare", "1"]).exits(0).says("run 4 against run 1").says("may be noise");
    sandbox.judge(&["runs", "p", "--compare", "9"]).exits(2).says("it has no run 9");

    sandbox.judge(&["vis", "p", "--case", "2", "--run", "1"]).exits(0).says(".runs/1/out/2.txt");
    assert_eq!(sandbox.read("problems/p/.runs/vis/vis.html"), "<b>3</b>\n");
    sandbox.judge(&["test", "p", "--html", "page.html"]).exits(0);
    assert!(sandbox.read("page.html").contains(r#""note":"first \u003ctry>""#));
}

#[test]
fn a_failed_case_is_the_worst_and_never_a_best() {
    for (objective, total) in [("min", Value::Null), ("max", json!(5))] {
        let sandbox = contest(objective, &["5", "oops"]);
        sandbox.write("problems/p/tests/2.in", "exit 1\n1\n");
        let first = solution(&sandbox, 1);
        assert_eq!((each(&first, "verdict"), &first["score"]), (json!(["AC", "WA", "RE"]), &total));
        assert_eq!(first["cases"][1]["message"], "Parse error: oops");
        assert_eq!(each(&first["history"], "best"), json!([5, null, null]));
        let second = solution(with_factor(&sandbox, 0), 1);
        assert_eq!(each(&second["history"], "best"), json!([5, null, null]));
        assert_eq!(each(&second["history"], "relative"), json!([0.0, 0.0, 0.0]));
        sandbox.judge(&["runs", "p", "--restore", "best"]).exits(0).says("that of run 1 already");
    }
}

#[test]
fn a_changed_input_or_scorer_does_not_mix_with_the_old() {
    let sandbox = contest("min", &["1", "2"]);
    solution(&sandbox, 0);
    sandbox.write("problems/p/tests/0.in", "say\n10\n").write("problems/p/tests/1.in", "say\r\n2");
    assert_eq!(each(&solution(with_factor(&sandbox, 2), 0)["history"], "best"), json!([20, 2]));
    sandbox.script("problems/p/tools/vis", &format!("{VIS}\n# mended"));
    sandbox
        .judge(&["test", "p"])
        .exits(0)
        .says("relative 100.00%")
        .says("another scorer, objective or time limit judged 2 runs");
    sandbox.judge(&["runs", "p", "--compare", "1", "3"]).exits(2).says("or time limit judged run 1");
}

#[test]
fn restoring_a_source_keeps_the_present_one() {
    let sandbox = contest("max", &["1"]);
    solution(&sandbox, 0);
    sandbox.write("problems/p/solution.rs", "half an idea");
    sandbox.judge(&["runs", "p", "--restore", "best"]).exits(0).says(".runs/replaced/1");
    assert_eq!(sandbox.read("problems/p/solution.rs"), ACTOR);
    assert_eq!(sandbox.read("problems/p/.runs/replaced/1/solution.rs"), "half an idea");
}

#[test]
fn restoring_leaves_helpers_and_a_solution_in_another_language_alone() {
    let sandbox = contest("max", &["1"]);
    solution(&sandbox, 0);
    sandbox.write("problems/p/.runs/1/source/validator.rs", "// a module of the solution");
    sandbox.write("problems/p/validator.rs", "fn main() {}").write("problems/p/solution.rs", "half an idea");
    let restore = || sandbox.judge(&["runs", "p", "--restore", "1"]).exits(2).says(".runs/1/source");
    restore().says("would replace this source of a helper");
    assert_eq!(sandbox.read("problems/p/solution.rs"), "half an idea");
    std::fs::rename(sandbox.path("problems/p/solution.rs"), sandbox.path("problems/p/solution.py")).unwrap();
    restore().says("is in another language");
}

#[test]
fn a_run_on_some_cases_is_marked_and_another_scorer_drops_no_outputs() {
    let sandbox = contest("max", &["1", "2"]);
    solution(&sandbox, 0);
    for _ in 0..11 {
        sandbox.judge(&["test", "p", "--case", "0"]).exits(0);
    }
    sandbox.judge(&["runs", "p"]).exits(0).says("only 1 of 2 cases").never_says("only 2");
    sandbox.script("problems/p/tools/vis", &format!("{VIS}\n# mended"));
    solution(&sandbox, 0);
    assert!(
        sandbox.path("problems/p/.runs/1/out").is_dir() && !sandbox.path("problems/p/.runs/2/out").exists()
    );
}

#[test]
fn the_history_outlasts_a_kill_and_a_damaged_run() {
    let sandbox = contest("max", &["1"]);
    solution(&sandbox, 0);
    let entries = || sandbox.path("problems/p/.runs").read_dir().unwrap().count();
    sandbox.write("problems/p/tests/1.in", "sleep\n");
    let mut judge = sandbox.command(&["test", "p"]).stdout(Stdio::null()).spawn().unwrap();
    wait_until("the run has a draft", || entries() > 1);
    judge.kill().unwrap();
    judge.wait().unwrap();
    std::fs::remove_file(sandbox.path("problems/p/tests/1.in")).unwrap();
    sandbox.judge(&["test", "p"]).exits(0).says("run 2: ").says("since run 1");
    assert_eq!(entries(), 2);

    sandbox
        .write("problems/p/.runs/2/run.json", "{")
        .write("problems/p/.runs/3/run.json", r#"{"version":2}"#);
    let ran = sandbox.judge(&["test", "p"]).exits(0).says("run 4: ").says("since run 1");
    ran.says("2/run.json: it is damaged").says("3/run.json: a newer release recorded it");
}

#[test]
fn a_tester_starts_the_solution_and_scores_it() {
    let sandbox = Sandbox::solving(PARROT);
    sandbox.write("problems/p/problem.toml", "objective = 'min'\ntools.tester = 'sh tester.txt'");
    sandbox.write("problems/p/tester.txt", TESTER);
    for (name, input) in [("a", "7"), ("b", "illegal"), ("c", "crash")] {
        sandbox.write(&format!("problems/p/tests/{name}.in"), input);
    }
    let judged = solution(&sandbox, 1);
    assert_eq!(
        (each(&judged, "verdict"), each(&judged, "score")),
        (json!(["AC", "WA", "RE"]), json!([7, null, null]))
    );
    assert_eq!(judged["cases"][1]["message"], "Illegal move");
    assert_eq!(sandbox.read("problems/p/.runs/1/out/a.txt"), "7\n");
    sandbox.judge(&["run", "p", "--case", "a"]).exits(0).says("Score = 7");
}

#[test]
fn only_the_tester_gives_the_score_and_a_crash_is_seen_whatever_it_gives() {
    let boaster = r#"fn main() {
        let order = std::io::stdin().lines().next().unwrap().unwrap();
        println!("{order}");
        std::thread::sleep(std::time::Duration::from_millis(20));
        eprintln!("Score = 9");
        assert!(!order.ends_with("crash"));
        while order.ends_with("spin") {}
    }"#;
    // It neither waits for the solution nor looks at its status.
    let tester = r#"read -r line; mkfifo said; echo "$line" | "$@" > said &
read -r score rest < said; [ "$score" = mute ] || echo "Score = $score" >&2"#;
    let sandbox = Sandbox::solving(boaster);
    sandbox.write(
        "problems/p/problem.toml",
        "objective = 'max'\ntime_limit = 1.2\ntools.tester = 'sh tester.txt'",
    );
    sandbox.write("problems/p/tester.txt", tester);
    for (name, input) in [("a", "5"), ("b", "mute"), ("c", "5 crash"), ("d", "0"), ("e", "5 spin")] {
        sandbox.write(&format!("problems/p/tests/{name}.in"), input);
    }
    let judged = solution(&sandbox, 2);
    assert_eq!(each(&judged, "verdict"), json!(["AC", "JE", "RE", "WA", "TLE"]), "{judged}");
    assert_eq!(each(&judged, "score"), json!([5, null, 0, 0, 0]));
    assert_eq!(sandbox.read("problems/p/.runs/1/err/a.txt"), "Score = 5\nScore = 9\n");
}

#[test]
fn restoring_names_what_has_changed_in_the_library() {
    let sandbox = contest("max", &["1"]);
    sandbox.write("problems/p/solution.rs", "fn main() { println!(\"{}\", kit::BEST) }");
    sandbox.write("judge.toml", "library = '../kit'").write("../kit/src/lib.rs", "pub const BEST: u8 = 3;");
    sandbox.write("../kit/Cargo.toml", "[package]\nname = 'kit'\nversion = '0.1.0'\nedition = '2021'");
    solution(&sandbox, 0);
    let restore = || sandbox.judge(&["runs", "p", "--restore", "1"]).exits(0);
    restore().says("that of run 1 already");
    sandbox.write("../kit/src/lib.rs", "pub const BEST: u8 = 2;");
    restore().never_says("already").says("kit/src/lib.rs has changed since run 1").says("1/library/0/lib.rs");
    assert_eq!(sandbox.read("problems/p/.runs/1/library/0/lib.rs"), "pub const BEST: u8 = 3;");
}

#[test]
fn restoring_names_a_file_once_however_it_was_reached() {
    let sandbox = contest("max", &["1"]);
    let sum = "include!(\"../../inc/k.rs\") + include!(\"../p/../../inc/k.rs\")";
    sandbox.write("problems/p/solution.rs", format!("fn main() {{ println!(\"{{}}\", {sum}) }}"));
    solution(sandbox.write("inc/k.rs", "3"), 0);
    let ran = sandbox.write("inc/k.rs", "2").judge(&["runs", "p", "--restore", "1"]).exits(0);
    assert_eq!(ran.text().matches("k.rs has changed").count(), 1, "{}", ran.text());
    assert_eq!(sandbox.path("problems/p/.runs/1/library").read_dir().unwrap().count(), 1);
}

#[test]
fn the_paths_of_tools_start_at_the_file_that_names_them() {
    let sandbox = Sandbox::bare();
    sandbox.write("a.rs", ACTOR).write("b.rs", PARROT).write("tests/1.in", "say\n4\n");
    sandbox.write("problem.toml", "objective = 'max'\ntools.vis = 'sh vis.txt'");
    sandbox
        .write("vis.txt", r#"echo "Score = $(cat "$2")""#)
        .judge(&["test", "a.rs"])
        .exits(0)
        .says("score 4");
}

#[test]
fn gen_adds_a_case_for_each_seed() {
    let sandbox = contest("max", &[]);
    sandbox.judge(&["add", "p", "--generate", "12"]).exits(0).says("12 cases from the seeds 0 to 11");
    sandbox.judge(&["add", "p", "--generate", "1"]).exits(0);
    sandbox.judge(&["add", "p", "--generate", "3", "--seed", "11"]).exits(0).says("1 case from");
    assert_eq!(sandbox.read("problems/p/tests/0013.in"), "say\n14\n");
}

#[test]
fn faults_of_the_tools_and_the_settings_are_named() {
    let sandbox = contest("max", &["crash", "mute", "-4"]);
    let ran = sandbox.judge(&["test", "p", "-v"]).exits(2).says("tools/vis failed: exited with status 3");
    ran.says("printed no line `Score = N`").says("the score -4, which is outside").never_says("run 1");
    for (settings, words) in [
        ("objective = 'max'\ntools.vis = 'tools/none'", "cargo build --release"),
        ("objective = 'max'", "nothing gives its scores"),
        ("objective = 'most'", "unknown value `most`"),
        ("objective = 'max'\npoints = 3", "cannot go with `points`"),
        ("cases.a.needs = 'b'", "write a list in square brackets"),
        ("tools.vis = 'tools/vis'", "[tools] needs an `objective`"),
    ] {
        sandbox.write("problems/p/problem.toml", settings).judge(&["test", "p"]).exits(2).says(words);
    }
}
