//! The failures that a check does not hold against a solution, and the ones like them that it does.

use super::*;

#[test]
fn a_failure_that_an_unread_promise_may_forbid_is_only_a_doubt() {
    let body = format!("assert!(a.iter().sum::<i64>() != 9);\n {TOTAL}");
    refute(&stated(&body, BOUNDED)).exits(1).says("✗ search   RE");
    let promise = "It is guaranteed that the sum of the numbers is never the square of a lucky number.";
    refute(&stated(&body, &format!("{BOUNDED} {promise}")))
        .exits(0)
        .says("? search   RE")
        .says("square of a lucky number")
        .says("the input is in");
}

#[test]
fn a_guess_whose_inputs_nearly_all_fail_is_doubted_and_a_confirmed_shape_is_not() {
    let sandbox = stated(&format!("assert!(a == [1, 2, 3] || a == [4, 1]);\n {TOTAL}"), BOUNDED);
    refute(&sandbox).exits(0).says("? search   RE").says("? time     RE").says("the guess may have missed");
    refute(sandbox.write("problems/p/input.shape", SHAPE)).exits(1).says("✗ search   RE");
}

#[test]
fn a_guess_from_a_list_of_constraints_is_trusted_though_nearly_all_its_inputs_fail() {
    let listed = "```\n$N$\n$A_1$ $\\ldots$ $A_N$\n```\n\n## Constraints\n\n- $1 \\le N \\le 2000$\n- $1 \\le A_i \\le 10^9$";
    let sandbox = stated(&format!("assert!(a == [1, 2, 3] || a == [4, 1]);\n {TOTAL}"), listed);
    refute(&sandbox).exits(1).says("✗ search   RE");
}

#[test]
fn a_crash_on_a_word_that_only_the_samples_describe_is_only_a_doubt() {
    let source = r#"fn main() { assert_eq!(std::io::read_to_string(std::io::stdin()).unwrap(), "ash\n") }"#;
    let sandbox = Sandbox::solving(source);
    sandbox
        .case("sample-1", "ash\n", "")
        .write("problems/p/statement.md", "## Input\n\nOne line has a tree.\n");
    check(&sandbox, &[]).exits(0).says("? search   RE").says("only guessed from the samples");
}

#[test]
fn a_promise_that_values_differ_does_not_shield_a_failure_where_they_do() {
    let sandbox = stated(&format!("assert!(a.len() < 4);\n {TOTAL}"), BOUNDED);
    sandbox.write(
        "problems/p/input.shape",
        format!("unconfirmed\n{SHAPE}unread \"All tickets are distinct.\"\n"),
    );
    let ran = sandbox.judge(&["check", "p", "--seed", "1", "--time", "5min", "--save"]).exits(1);
    assert_eq!(
        ran.says("✗ search   RE").stdout.split("✗ time").next().unwrap().matches("a.len() < 4").count(),
        1
    );
    let saved = sandbox.read("problems/p/tests/check-1.in");
    let values = std::collections::HashSet::<_>::from_iter(saved.split_whitespace().skip(1));
    assert_eq!(values.len(), 4, "{saved}");
}

#[test]
fn a_promise_that_the_answer_is_stable_shields_a_crash_and_no_slow_run() {
    let promised =
        format!("{BOUNDED} You may assume that the answer does not change if a number moves by 0.000001.");
    let failing = |fault: &str| {
        let sandbox = stated(&format!("while a.len() == 2000 {{ {fault} }}\n {TOTAL}"), &promised);
        time(sandbox.write("problems/p/problem.toml", "time_limit = \"300ms\"\n"))
    };
    failing("std::hint::spin_loop();").exits(1).says("✗ time     TLE at n = 2000");
    failing("std::process::exit(3);").exits(0).says("? time     RE").says("does not change");
}

#[test]
fn among_several_answers_only_a_refusal_is_surely_wrong() {
    let several = |body: &str| {
        let sandbox = with_brute(&format!("if a.len() == 1 {{ return println!(\"{body}\"); }}\n {TOTAL}"));
        sandbox
            .write("problems/p/statement.md", "If there are several, print any of them. If none, print -1.");
        sandbox
    };
    refute(&several("-1")).exits(1).says("✗ search   WA");
    check(&several("0"), &[]).exits(0).says("? search   WA").says("allows several answers");
}

#[test]
fn a_sample_with_another_of_several_answers_does_not_end_the_check() {
    let picking = |body: &str| {
        let sandbox = Sandbox::solving(&program(body));
        sandbox.case("sample-1", "3\n4 5 6\n", "5\n").write("problems/p/input.shape", SHAPE);
        sandbox.write("problems/p/statement.md", "Print any of the numbers. If there is none, print -1.");
        sandbox
    };
    let first = picking(r#"println!("{}", a[0].abs());"#);
    first.write("solutions/p/brute.rs", program(r#"println!("{}", a[a.len() - 1].abs());"#));
    check(&first, &[])
        .exits(0)
        .says("? cases    0 of 1")
        .says("it differs on sample-1, but the statement allows several answers")
        .says("expected  1 │ 5")
        .says("✓ repeat")
        .says("? search   WA");
    first.judge(&["test", "p"]).exits(1);
    refute(&picking(r#"println!("{}", a[2]);"#)).exits(1).says("✗ search   RE");
    check(&picking(r#"println!("-1");"#), &[]).exits(1).says("✗ cases");
    check(&picking("let _ = a;"), &[]).exits(1).says("✗ cases");

    let alike = picking("println!(\"{}\", a.len().min(0));");
    alike.write("solutions/p/brute.rs", program("println!(\"{}\", a.len().min(0));"));
    check(&alike, &[]).says("? search   agrees").says("the brute force differs on sample-1");
}

#[test]
fn among_many_tests_a_refusal_is_surely_wrong_on_any_line() {
    let printing = |output: &str| {
        let sandbox = Sandbox::solving(&format!("fn main() {{ print!({output:?}) }}"));
        sandbox.case("sample-1", "2\n4\n5\n", "YES\n1 3\nYES\n2 3\n");
        sandbox
            .write("problems/p/statement.md", "For each test case, print NO, or YES and any suitable pair.");
        check(&sandbox, &[])
    };
    printing("YES\n2 2\nYES\n1 4\n").exits(0).says("? cases");
    printing("YES\n2 2\nNO\n").exits(1).says("✗ cases");
}

#[test]
fn a_brute_force_that_prints_nan_is_not_believed() {
    let mean =
        |divisor| format!("println!(\"{{:.1}}\", a[1..].iter().sum::<i64>() as f64 / {divisor} as f64);");
    let sandbox = Sandbox::solving(&program(&mean("(a.len() - 1).max(1)")));
    sandbox.case("1", "3\n1 2 3\n", "2.5\n").write("problems/p/input.shape", SHAPE);
    sandbox.write("solutions/p/brute.rs", program(&mean("(a.len() - 1)")));
    check(&sandbox, &[]).exits(0).says("? search").says("it printed NaN");
}

#[test]
fn an_input_that_crashes_the_brute_force_accuses_nobody() {
    let sandbox = summing(&format!("assert!(a.len() != 1);\n {TOTAL}"));
    sandbox.write("solutions/p/brute.rs", program(&format!("assert!(a.len() != 1);\n {TOTAL}")));
    check(&sandbox, &[]).exits(0).says("? search").says("the brute force gave no answer");
}

#[test]
fn an_unknown_bound_gets_no_tick_and_no_accusation() {
    let body = format!("while a.len() > 5000 {{ std::hint::spin_loop(); }}\n {TOTAL}");
    let sandbox = stated(&body, "A count, and then that many numbers.");
    sandbox.write("problems/p/problem.toml", "time_limit = \"300ms\"\n");
    time(&sandbox).exits(0).says("? time     ").says("fits 300 ms up to").says("is known");
}

#[test]
fn a_checker_that_needs_an_answer_accuses_nobody_without_one() {
    let sandbox = summing(TOTAL);
    let checker = "fn main() { let texts: Vec<_> = std::env::args().map(|path| std::fs::read(path).ok()).collect();\n\
                   std::process::exit(i32::from(texts[2] != texts[3])) }";
    sandbox.write("problems/p/checker.rs", checker);
    check(&sandbox, &[]).exits(0).says("answers are unchecked");
    sandbox.judge(&["stress", "p", "--count", "5"]).exits(0).says("no output was checked");
}

#[test]
fn among_several_answers_the_optimum_on_the_first_line_is_the_same() {
    let best = |first: &str, second: &str| {
        let printing = |first, second| format!("println!(\"{{}}\\n{{}}\", {first}, {second});");
        let sandbox = Sandbox::solving(&program(&printing(first, second)));
        let statement =
            "On the first line, print the maximum price. Then print an item. You may print any of them.";
        sandbox.case("sample-1", "1\n4\n", "4\n4\n").write("problems/p/input.shape", SHAPE);
        sandbox.write("problems/p/statement.md", statement);
        sandbox.write("solutions/p/brute.rs", program(&printing("a.iter().max().unwrap()", "a[0]")));
        sandbox
    };
    refute(&best("a[0]", "a[0]")).exits(1).says("✗ search   WA");
    check(&best("a.iter().max().unwrap()", "a[a.len() - 1]"), &[]).exits(0).says("allows several answers");
}

#[test]
fn another_order_or_rounding_is_a_doubt_where_the_site_may_allow_it() {
    let differing = |own: &str, right: &str, answer: &str, statement: &str| {
        let sandbox = Sandbox::solving(&program(own));
        sandbox.case("sample-1", "1\n4\n", answer).write("problems/p/input.shape", "n: 1..9; a[n]: 1..9");
        sandbox.write("problems/p/statement.md", statement).write("solutions/p/brute.rs", program(right));
        sandbox
    };
    let (forth, back) = (r#"for x in a { print!("{x} ") }"#, r#"for x in a.iter().rev() { print!("{x} ") }"#);
    check(&differing(forth, back, "4\n", "Print them in any order."), &[]).exits(0).says("allows any order");
    refute(&differing(forth, back, "4\n", "Print them backwards.")).exits(1).says("✗ search   WA");
    let third = |digits| {
        format!("println!(\"{{}}\", (a[0] as f64 / 4.0 / a.len() as f64 * 1e{digits}).round() / 1e{digits});")
    };
    check(&differing(&third(8), &third(12), "1\n", "Print the share as a decimal."), &[])
        .exits(0)
        .says("an error that small");
    // Where no answer has a fraction, `6.0` is no rounding of `6`.
    let pointed = r#"println!("{:.1}", a.iter().sum::<i64>() as f64);"#;
    check(&stated(pointed, BOUNDED), &[]).exits(1).says("✗ cases");
}

#[test]
fn a_promise_against_coincidence_shields_no_slow_run_on_random_points() {
    let slow = |range: &str| {
        let sandbox =
            stated(&format!("while a.len() == 2000 {{ std::hint::spin_loop(); }}\n {TOTAL}"), BOUNDED);
        let promise = "unread \"No post lies on the line of the fence.\"";
        sandbox
            .write("problems/p/input.shape", format!("unconfirmed\nn: 1..2000\na[n]: {range}\n{promise}\n"));
        time(sandbox.write("problems/p/problem.toml", "time_limit = \"300ms\"\n"))
    };
    slow("1..1e9").exits(1).says("✗ time     TLE at n = 2000, random");
    slow("1..99").exits(0).says("? time     TLE").says("line of the fence");
}
