//! `judge check`, and its part in `submit` and a watch.

mod doubts;

use serde_json::Value;

use crate::sandbox::{Ran, Sandbox, wait_until};
use crate::watching::Watch;

const SHAPE: &str = "n: 1..2000\na[n]: 1..1e9\n";
const READING: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i64> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
"#;
const TOTAL: &str = r#"println!("{}", a.iter().sum::<i64>());"#;

/// `body` starts on line 4.
fn program(body: &str) -> String {
    format!("{READING}    {body}\n}}\n")
}

fn summing(body: &str) -> Sandbox {
    let sandbox = Sandbox::solving(&program(body));
    sandbox.case("sample-1", "3\n1 2 3\n", "6\n").write("problems/p/input.shape", SHAPE);
    sandbox
}

fn with_brute(body: &str) -> Sandbox {
    let sandbox = summing(body);
    sandbox.write("solutions/p/brute.rs", program(TOTAL));
    sandbox
}

/// With a statement, and no shape.
fn stated(body: &str, input_section: &str) -> Sandbox {
    let sandbox = Sandbox::solving(&program(body));
    let statement =
        format!("# Sum\n\nAdd the numbers.\n\n## Input\n\n{input_section}\n\n## Output\n\nTheir sum.\n");
    sandbox.case("sample-1", "3\n1 2 3\n", "6\n").case("sample-2", "2\n4 1\n", "5\n");
    sandbox.write("problems/p/statement.md", statement);
    sandbox
}

/// Its search is the same however busy the machine is. Of the largest inputs, it is sure to run only one.
fn check(sandbox: &Sandbox, flags: &[&str]) -> Ran {
    sandbox.judge(&[&["check", "p", "--seed", "1", "--count", "80", "--time", "500ms"], flags].concat())
}

/// For a failure on one of the largest inputs, with time for them all.
fn time(sandbox: &Sandbox) -> Ran {
    sandbox.judge(&["check", "p", "--seed", "1", "--count", "1", "--time", "5min"])
}

/// For a search that fails soon, however busy the machine is.
fn refute(sandbox: &Sandbox) -> Ran {
    sandbox.judge(&["check", "p", "--seed", "1", "--time", "5min"])
}

fn events(ran: &Ran, kind: &str) -> Vec<Value> {
    let all = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|event| event["event"] == kind).collect()
}

fn states(ran: &Ran) -> Vec<String> {
    events(ran, "step")
        .iter()
        .map(|step| format!("{} {}", step["step"], step["state"]).replace('"', ""))
        .collect()
}

#[test]
fn a_right_solution_with_a_brute_force_and_known_bounds_gets_five_ticks() {
    let ran = with_brute(TOTAL)
        .judge(&["check", "p", "--time", "5min", "--shape", "n: 1..3; a[n]: 1..3", "--events"])
        .exits(0);
    assert_eq!(
        states(&ran),
        ["build passed", "cases passed", "repeat passed", "search passed", "time passed"]
    );
}

#[test]
fn without_a_brute_force_answers_are_unchecked_and_unreached_lines_are_named() {
    let body = format!("if a.len() > 5000 {{\n println!(\"many\");\n }}\n {TOTAL}");
    check(&summing(&body), &[])
        .exits(0)
        .says("✓ cases    1 of 1, with overflow checks too")
        .says("? search   no crash in")
        .says("with no brute force, answers are unchecked")
        .says("line 5 was never reached");
}

#[test]
fn warnings_that_mean_a_bug_and_prints_that_would_run_have_their_lines() {
    let body = format!(
        "let unused = 1;\n dbg!(a.len());\n if cfg!(debug_assertions) {{ eprintln!(\"a\"); }}\n \
         fn never() {{ eprintln!(\"b\"); }}\n let mut spare = 0; spare += 0; let _ = spare;\n \"1\".parse::<u8>();\n {TOTAL}"
    );
    let ran = check(&summing(&body), &["--events"]).exits(0);
    assert_eq!(states(&ran)[0], "build unknown");
    assert_eq!(
        events(&ran, "cause").iter().map(|cause| cause["line"].as_u64().unwrap()).collect::<Vec<_>>(),
        [4, 5, 9]
    );
}

#[test]
fn it_stops_at_a_failed_build_or_case() {
    assert_eq!(states(&check(&summing("oops"), &["--events"]).exits(1)), ["build failed"]);
    check(&summing(r#"println!("{}", a[0]);"#), &[])
        .exits(1)
        .says("✗ cases    0 of 1")
        .says("expected 6, got 1")
        .never_says("repeat");
}

#[test]
fn an_order_that_the_samples_are_too_small_to_show_fails_the_repeat() {
    let body = r#"let all: std::collections::HashSet<_> = a.iter().collect(); for value in all { println!("{value}"); }"#;
    let sandbox = Sandbox::solving(&program(body));
    sandbox.case("1", "1\n7\n", "7\n").write("problems/p/input.shape", SHAPE);
    time(&sandbox).exits(1).says("✗ repeat   the output changes between runs").says("BTreeSet");
    sandbox.write("problems/p/checker.rs", "fn main() {}");
    time(&sandbox).exits(0).says("✓ repeat   the output changes between runs, and each is accepted");
}

#[test]
fn state_that_leaks_from_one_test_to_the_next_is_found_with_no_brute_force() {
    let largest = |reset: &str, line: &str, answer: &str| {
        let body = format!(
            "let mut most = 0; for (test, pair) in a.chunks(2).enumerate() {{ {reset} most = most.max(pair[0] + pair[1]);  {line} }}"
        );
        let sandbox = Sandbox::solving(&program(&body));
        sandbox.case("sample-1", "2\n1 2\n3 4\n", answer);
        sandbox.write("problems/p/input.shape", "t: 1..9\ntests t { x: 1..9, y: 1..9 }\n");
        sandbox
    };
    let plain = r#"let _ = test; println!("{most}");"#;
    refute(&largest("", plain, "3\n7\n"))
        .exits(1)
        .says("✗ repeat   two tests get other output together")
        .says("expected 3, got 7");
    time(&largest("most -= most;", plain, "3\n7\n")).exits(0).says("✓ repeat");
    let blamed = r#"if most > 5 { println!("fine") } else { println!("test {} is too small", test + 1) }"#;
    time(&largest("most -= most;", blamed, "test 1 is too small\nfine\n")).exits(0).says("✓ repeat");
    // Its tests have other output alone, as the sample shows.
    let numbered = r#"println!("Case {}: {most}", test + 1);"#;
    time(&largest("most -= most;", numbered, "Case 1: 3\nCase 2: 7\n")).exits(0).says("✓ repeat");
}

#[test]
fn a_count_that_no_input_reaches_earns_no_tick() {
    let sandbox = Sandbox::solving("fn main() { println!(\"0\") }");
    let shape = "n: 1..64\nrepeat n { s: string 1..64 'ab' distinct }\nsum len(s) <= 64\n";
    sandbox.case("sample-1", "1\nab\n", "0\n").write("problems/p/input.shape", shape);
    time(&sandbox).exits(0).says("? time").says("some inputs could not be made").never_says("n = 64");
}

#[test]
fn an_overflow_is_found_with_no_brute_force_and_saved() {
    // The second overflows inside the standard library.
    for sum in ["fold(0, |sum, &value| sum + value as i32)", "map(|&value| value as i32).sum::<i32>()"] {
        let sandbox = summing(&format!("println!(\"{{}}\", a.iter().{sum});"));
        refute(&sandbox)
            .exits(1)
            .says("✗ search   with overflow checks")
            .says("solution.rs:4:")
            .says("attempt to add with overflow")
            .never_says("/rustc/");
        assert!(sandbox.read("problems/p/tests/check-1.in").split_whitespace().count() <= 5);
    }
}

#[test]
fn a_wrap_that_leaves_the_answers_right_is_no_failure() {
    let body =
        r#"let zero = a.len() - a.len(); println!("{}", a.iter().sum::<i64>() + (zero - 1 + 1) as i64);"#;
    check(&with_brute(body), &[]).exits(0).says("? cases").says("attempt to subtract with overflow");
}

#[test]
fn a_value_that_only_a_comparison_gives_away_is_found() {
    let sandbox = with_brute(&format!("if a[0] - 1000 == 271_827_182 {{ return; }}\n {TOTAL}"));
    sandbox.judge(&["stress", "p", "--seed", "1", "--count", "6000"]).exits(1).says("271828182");
}

#[test]
fn a_constant_that_only_the_brute_force_has_is_tried() {
    let sandbox = summing(TOTAL);
    sandbox
        .write("solutions/p/brute.rs", program(&format!("if a[0] == 314_159_265 {{ return; }}\n {TOTAL}")));
    sandbox.judge(&["stress", "p", "--seed", "1", "--count", "6000"]).exits(1).says("314159265");
}

#[test]
fn a_word_that_only_the_brute_force_looks_for_is_spelled() {
    let finding = |test: &str| {
        format!(
            "fn main() {{ let s = std::io::read_to_string(std::io::stdin()).unwrap(); println!(\"{{}}\", {test}); }}"
        )
    };
    let sandbox = Sandbox::solving(&finding("s.is_empty()"));
    sandbox.case("sample-1", "abc\n", "false\n").write("problems/p/input.shape", "s: string 1..30 \"a-z\"\n");
    sandbox.write("solutions/p/brute.rs", finding("s.contains(\"walrus\")"));
    sandbox.judge(&["stress", "p", "--seed", "1", "--count", "2000"]).exits(1).says("walrus");
}

#[test]
fn the_worst_input_at_the_true_bounds_breaks_the_time_limit() {
    let sandbox =
        summing(&format!("while a.len() == 2000 && a.is_sorted() {{ std::hint::spin_loop(); }}\n {TOTAL}"));
    sandbox.write("problems/p/problem.toml", "time_limit = \"500ms\"\n");
    time(&sandbox).exits(1).says("✗ time     TLE at n = 2000").says("the input is in");
    assert!(!sandbox.path("problems/p/tests/check-1.in").exists());
}

#[test]
fn a_lone_number_is_tried_on_a_prime() {
    let source = "fn main() { let n: u64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n\
                  println!(\"{}\", (2..).find(|&d| std::hint::black_box(n) % d == 0).unwrap()); }";
    let sandbox = Sandbox::solving(source);
    sandbox.case("1", "15\n", "3\n").write("problems/p/problem.toml", "time_limit = \"300ms\"\n");
    sandbox
        .judge(&["scale", "p", "--seed", "1", "--time", "1min", "--shape", "n: 1e11..1e12"])
        .exits(1)
        .says("TLE at the input");
}

const BOUNDED: &str = "The first line has an integer $n$ ($1 \\le n \\le 2000$). \
                       The second line has $n$ integers $a_i$ ($1 \\le a_i \\le 1000$).";

#[test]
fn output_that_is_no_remainder_fails_without_a_brute_force() {
    let asking = |body: &str, output: &str| {
        let sandbox = Sandbox::solving(&program(body));
        let statement = format!("# Gap\n\n## Input\n\n{BOUNDED}\n\n## Output\n\n{output}\n");
        sandbox.case("sample-1", "3\n1 2 3\n", "2\n").case("sample-2", "2\n4 9\n", "5\n");
        sandbox.write("problems/p/statement.md", statement);
        sandbox
    };
    let careless = r#"println!("{}", (a[a.len() - 1] - a[0]) % 1_000_000_007);"#;
    let modulo = "Print the last number less the first, modulo $10^9+7$.";
    refute(&asking(careless, modulo)).exits(1).says(
        "✗ search   WA on an input of 3 tokens: it printed -1, which is no remainder modulo 1,000,000,007",
    );
    let careful = careless.replace(" % 1_000_000_007", ".rem_euclid(1_000_000_007)");
    check(&asking(&careful, modulo), &[]).exits(0).says("answers are unchecked");
    check(&asking(careless, "Print the last number less the first."), &[]).exits(0);
}

#[test]
fn nan_fails_without_a_brute_force() {
    let sandbox = summing(r#"println!("{:.1}", ((a.len() as f64) - 2.0).sqrt());"#);
    sandbox.case("sample-1", "3\n1 2 3\n", "1.0\n");
    sandbox.judge(&["stress", "p", "--seed", "1"]).exits(1).says("it printed NaN");
}

#[test]
fn a_known_bound_is_tried_though_another_is_unknown() {
    let sandbox = stated(&format!("while a.len() > 2000 {{ std::hint::spin_loop(); }}\n {TOTAL}"), BOUNDED);
    sandbox.write("problems/p/problem.toml", "time_limit = \"300ms\"\n");
    sandbox.write("problems/p/input.shape", format!("unconfirmed m <= 10\n{SHAPE}m: 1..10\nb[m]: 1..9\n"));
    time(&sandbox).exits(1).says("✗ time     TLE at n = 2000");
}

#[test]
fn a_slow_pattern_that_no_style_has_is_found() {
    let hill =
        "a.len() == 2000 && a[..1000].is_sorted() && a[1000..].iter().rev().is_sorted() && a[0] < a[999]";
    let sandbox =
        summing(&format!("while {hill} && a[1999] < a[1000] {{ std::hint::spin_loop(); }}\n {TOTAL}"));
    sandbox.write("problems/p/problem.toml", "time_limit = \"300ms\"\n");
    sandbox.judge(&["scale", "p", "--seed", "1", "--time", "5min"]).exits(1).says("that a search chose");
}

#[test]
fn a_brute_force_that_is_too_slow_for_large_values_earns_no_tick() {
    let sandbox = summing(TOTAL);
    let brute = format!("while a.len() < 50 && a[0] > 1000 {{ std::hint::spin_loop(); }}\n {TOTAL}");
    sandbox.write("solutions/p/brute.rs", program(&brute));
    check(&sandbox, &[]).exits(0).says("? search").says("too slow for large values");
}

#[test]
fn a_run_under_a_long_time_limit_is_not_waited_for() {
    let sandbox = summing(&format!("while a.len() == 2000 {{ std::hint::spin_loop(); }}\n {TOTAL}"));
    sandbox.write("problems/p/problem.toml", "time_limit = \"60s\"\n");
    check(&sandbox, &[]).exits(0).says("? time     stopped after 2 s of its").says("at n = 2000");
}

#[test]
fn the_search_says_how_far_a_slow_brute_force_went() {
    let sandbox = summing(TOTAL);
    let brute = program(&format!("while a.len() > 20 {{ std::hint::spin_loop(); }}\n {TOTAL}"));
    sandbox.write("solutions/p/brute.rs", brute);
    check(&sandbox, &[])
        .exits(0)
        .says(" up to ")
        .says("the brute force is too slow for larger ones")
        .never_says("large values");
}

#[test]
fn submit_shows_a_finished_check_of_the_same_bytes_only() {
    let sandbox = with_brute(TOTAL);
    let submit = || sandbox.judge(&["submit", "p", "--dry-run"]).exits(0).says("✓ repeat");
    submit().never_says("search");
    check(&sandbox, &[]).exits(0);
    submit().says("search   agrees with brute.rs").says("from an earlier check");
    sandbox.write("problems/p/solution.rs", program(TOTAL) + "\n");
    submit().never_says("search");
}

#[test]
fn force_never_submits_what_does_not_compile() {
    let sandbox = Sandbox::solving("fn main() { oops }");
    sandbox.judge(&["test", "p"]).exits(2).says("cannot find value").says("it has no cases");
    sandbox.write("problems/q/solution.rs", "fn main() { again }");
    sandbox.judge(&["test"]).exits(2).says("value `oops`").says("value `again`");
    sandbox
        .judge(&["submit", "p", "--force", "--dry-run"])
        .exits(1)
        .says("cannot find value")
        .never_says("dry run");
}

#[test]
fn a_watch_checks_what_passes_until_a_save_and_changes_no_case() {
    let sandbox = with_brute(&format!("if a.len() == 1 {{ return; }}\n {TOTAL}"));
    // With all its programs built, a check at low priority gets by on a busy machine.
    sandbox.judge(&["check", "p", "--time", "1ms", "--shape", "n: 2..3; a[n]: 1..9"]).exits(0);
    let mut watch = Watch::of(sandbox.command(&["test", "--watch", "--no-diagnosis"]));
    wait_until("the search has ended", || watch.unseen().contains(" search "));
    assert!(watch.unseen().contains("✗ search   WA"), "{}", watch.unseen());
    watch.round("✓ p");
    sandbox.write("problems/p/solution.rs", program(r#"println!("{}", a[0]);"#));
    watch.round("✗ p");
    assert!(!sandbox.path("problems/p/tests/check-1.in").exists());
}

#[test]
fn stress_keeps_to_a_size_and_says_what_it_enumerated() {
    let sandbox = with_brute(&format!("assert!(a.len() < 1500);\n {TOTAL}"));
    sandbox
        .judge(&["stress", "p", "--seed", "1", "--count", "400", "--size", "5"])
        .exits(0)
        .says("in which each value is one of its");
    sandbox
        .judge(&["stress", "p", "--time", "1min", "--shape", "n: 1..2; a[n]: 1..3"])
        .exits(0)
        .says("all 12 that there are");
}

#[test]
fn a_large_case_is_shrunk_with_a_brute_force_that_only_answers_short_ones() {
    let sandbox = summing(r#"println!("{}", a.iter().filter(|&&value| value != 77).sum::<i64>());"#);
    sandbox.write(
        "solutions/p/brute.rs",
        program(&format!("while a.len() > 20 {{ std::hint::spin_loop(); }}\n {TOTAL}")),
    );
    let values: Vec<i64> = (0..2000).map(|place| place % 100 + 1).collect();
    let words: Vec<String> = values.iter().map(i64::to_string).collect();
    sandbox.case("big", format!("2000\n{}\n", words.join(" ")), values.iter().sum::<i64>().to_string());
    sandbox
        .judge(&["shrink", "p", "--case", "big", "--shrink-time", "10min"])
        .exits(1)
        .says("shrunk to 2 tokens");
}

#[test]
fn a_checked_build_that_does_not_compile_earns_no_tick() {
    let sandbox = summing(&format!("#[cfg(debug_assertions)] gone();\n {TOTAL}"));
    check(&sandbox, &[]).exits(0).says("? cases    1 of 1; overflow was not looked for");
}

#[test]
fn a_wrong_answer_is_saved_with_the_brute_forces() {
    let sandbox = with_brute(&format!("if a.len() == 1 {{ return; }}\n {TOTAL}"));
    refute(&sandbox).exits(1).says("✗ search   WA");
    assert_eq!(sandbox.read("problems/p/tests/check-1.out"), "1\n");
    sandbox.judge(&["cases", "p", "--events"]).exits(0).says(r#""answered_by":"brute.rs""#);
}

#[test]
fn an_input_that_takes_minutes_to_make_is_not_waited_for() {
    let sandbox =
        Sandbox::solving(r#"fn main() { std::hint::black_box(vec![1u8; 50 << 20]); println!("1") }"#);
    let shape = "n: 1..5000, m: 1..5000, k: 1..n*m; repeat k { x: 1..n, y: 1..m where distinct(x, y) }";
    sandbox.case("sample-1", "1 1 1\n1 1\n", "1\n").write("problems/p/input.shape", shape);
    sandbox
        .judge(&["check", "p", "--seed", "1", "--count", "1", "--time", "2s"])
        .exits(0)
        .says("? time ")
        .says("a longer --time would take these to the maximum");
}
