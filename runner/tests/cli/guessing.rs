//! `judge shape`, and guesses in other commands.

use crate::sandbox::{SUM, Sandbox};

#[test]
fn a_guess_says_what_it_rests_on_and_refuses_no_case_until_it_is_confirmed() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.judge(&["shape", "p"]).exits(2).says("no cases to guess");
    sandbox.case("sample-1", "3\r\n4 50 6\r\n", "63\n").case("sample-2", "2\n7 8", "17\n");
    sandbox
        .write("problems/p/statement.md", "## Input\n\nFirst $N$ ($1 \\le N \\le 10^5$), then the values.\n");
    sandbox
        .judge(&["shape", "p"])
        .exits(0)
        .says("2 samples and the statement's constraints")
        .says("--confirm");
    let guess = sandbox.read("problems/p/input.shape");
    assert!(guess.ends_with("n: 1..1e5\na[n]: 1..100  # a: bounds only from the samples\n"), "{guess}");

    sandbox.case("large", "1\n500\n", "501\n");
    sandbox.judge(&["test", "p", "--validate"]).exits(0);
    sandbox.judge(&["shape", "p"]).exits(0).says("large  line 2, column 1: a is 500, outside 1..100");
    sandbox.judge(&["shape", "p", "--confirm"]).exits(1).says("does not fit 1 of 3 cases");
    assert_eq!(sandbox.read("problems/p/input.shape"), guess);

    sandbox.write("problems/p/input.shape", guess.replace("1..100 ", "1..500 "));
    sandbox.judge(&["shape", "p", "--confirm"]).exits(0).says("fits 3 cases").never_says("a guess");
    sandbox.judge_with_stdin(&["add", "p"], "1\n501\n").exits(2).says("outside 1..500");
}

/// Sums each test's list, and adds what `bug` has carried.
fn summing(bug: &str) -> String {
    format!(
        "fn main() {{
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut carried = 0;
    for test in 1..=numbers.next().unwrap() {{
        let n = numbers.next().unwrap();
        let list: Vec<i64> = numbers.by_ref().take(n as usize).collect();
        {bug}
        println!(\"Case #{{test}}: {{}}\", list.iter().sum::<i64>() + carried);
    }}
}}"
    )
}

/// Wrong on a test that has 77, and on one that has 99 after any that had 88.
const BUGS: &str = "static mut SEEN: bool = false;
    carried = i64::from(list.contains(&77) || list.contains(&99) && unsafe { SEEN });
    unsafe { SEEN |= list.contains(&88) }";

/// A thousand tests of small numbers, with `planted` values in some of them.
fn many_tests(sandbox: &Sandbox, name: &str, planted: &[(usize, usize)]) {
    let (mut input, mut answer) = ("1000\n".to_owned(), String::new());
    for test in 1..=1000 {
        let mut list: Vec<usize> = (0..=test % 4).map(|index| 1 + (test + index) % 9).collect();
        list.extend(planted.iter().filter(|(own, _)| *own == test).map(|(_, value)| value));
        let words: Vec<String> = list.iter().map(usize::to_string).collect();
        input += &format!("{}\n{}\n", list.len(), words.join(" "));
        answer += &format!("Case #{test}: {}\n", list.iter().sum::<usize>());
    }
    sandbox.case(name, input, answer);
}

#[test]
fn the_failing_test_of_many_is_named_and_cut_out_with_no_shape_and_no_brute_force() {
    let sandbox = Sandbox::solving(&summing(BUGS));
    sandbox.case("sample-1", "2\n3\n1 2 3\n1\n5\n", "Case #1: 6\nCase #2: 5\n");
    many_tests(&sandbox, "big", &[(37, 77)]);
    many_tests(&sandbox, "leak", &[(200, 88), (640, 99)]);
    let failure = sandbox.judge(&["test", "p", "--case", "big"]).exits(1);
    failure.says("test 37 of 1,000").says("2 3 77").says("judge shrink p --case big");

    sandbox.judge(&["shrink", "p", "--case", "big"]).exits(1).says("2 3 77").says("`--save`");
    assert!(!sandbox.path("problems/p/tests/shrunk-1.in").exists());
    sandbox
        .judge(&["shrink", "p", "--case", "big", "--save"])
        .exits(1)
        .says("test 37 of 1,000")
        .never_says("leaks");
    assert_eq!(sandbox.read("problems/p/tests/shrunk-1.in"), "1\n3\n2 3 77\n");
    assert_eq!(sandbox.read("problems/p/tests/shrunk-1.out"), "Case #1: 82\n");
    sandbox
        .judge(&["shrink", "p", "--case", "leak", "--save"])
        .exits(1)
        .says("tests 200 and 640")
        .says("state leaks");
    assert_eq!(sandbox.read("problems/p/tests/shrunk-2.in"), "2\n2\n3 88\n2\n2 99\n");
    sandbox.judge(&["shrink", "p", "--case", "sample-1"]).exits(0).says("nothing to shrink");

    sandbox.case("single", "1\n4\n5 77 6 1\n", "Case #1: 89\n");
    sandbox.judge(&["shrink", "p", "--case", "single"]).exits(2).says("--with brute");
    sandbox.write("solutions/p/brute.rs", summing(""));
    sandbox.judge(&["shrink", "p", "--case", "single", "--shrink-time", "10min", "--save"]).exits(1);
    assert_eq!(sandbox.read("problems/p/tests/shrunk-3.in"), "1\n1\n77\n");
}

#[test]
fn stress_guesses_by_itself_and_saves_what_it_finds_only_on_request() {
    let sandbox = Sandbox::solving(&summing("if test > 1 { carried = 1 }"));
    sandbox.case("sample-1", "1\n3\n1 2 3\n", "Case #1: 6\n").write("solutions/p/brute.rs", summing(""));
    let stress = ["stress", "p", "--seed", "1", "--count", "100", "--shrink-time", "10min"];
    sandbox.judge(&stress).exits(1).says("A guess from 1 sample").says("state leaks").says("--seed 1 --save");
    assert_eq!(sandbox.path("problems/p/tests").read_dir().unwrap().count(), 2);
    assert!(!sandbox.path("problems/p/input.shape").exists());
    sandbox.judge(&[&stress[..], &["--save"]].concat()).exits(1);
    assert_eq!(sandbox.read("problems/p/tests/stress-1.in"), "2\n1\n1\n1\n1\n");
}

#[test]
fn queries_that_pass_for_tests_get_the_brute_forces_answer_or_a_warning() {
    let running_maximum = |bug: &str| {
        format!(
            "fn main() {{
    let mut most = 0;
    for line in std::io::stdin().lines().skip(1) {{
        let value: i64 = line.unwrap().parse().unwrap();
        most = most.max(value);
        println!(\"{{}}\", {bug});
    }}
}}"
        )
    };
    let sandbox = Sandbox::solving(&running_maximum("if value == 7 { 8 } else { most }"));
    sandbox.case("sample-1", "3\n1\n2\n3\n", "1\n2\n3\n");
    sandbox.case("big", "6\n1\n5\n9\n7\n60\n70\n", "1\n5\n9\n9\n60\n70\n");
    let shrink = ["shrink", "p", "--case", "big", "--shrink-time", "10min", "--save"];
    sandbox.judge(&shrink).exits(1).says("a guess that the tests are independent");

    for extension in ["in", "out"] {
        std::fs::remove_file(sandbox.path(&format!("problems/p/tests/shrunk-1.{extension}"))).unwrap();
    }
    sandbox.write("solutions/p/brute.rs", running_maximum("most"));
    sandbox.judge(&shrink).exits(1).never_says("independent");
    assert_eq!(sandbox.read("problems/p/tests/shrunk-1.in"), "1\n7\n");
    assert_eq!(sandbox.read("problems/p/tests/shrunk-1.out"), "7\n");
}

const PASTED: &str = "B. Fence\ntime limit per test1 second\ninputstandard input\noutputstandard output\nPaint the fence.\n\
    Input\nThe first line contains one integer n (1≤n≤2⋅105) — the number of boards.\n\n\
    The second line contains n integers h1,h2,…,hn (1≤hi≤109).\n\nThe third line contains the colour.\n\n\
    It is guaranteed that a way to paint it exists.\n\nOutput\nOne number.\nExample\nInput\n2\n4 5\n7\n";

#[test]
fn a_bound_may_be_a_macro() {
    let sandbox = Sandbox::solving(SUM);
    let statement =
        r"\newcommand{\maxn}{3 \cdot 10^5} \section*{Input} One integer $n$ ($1 \le n \le \maxn$).";
    sandbox.case("sample-1", "3\n", "3\n").write("problems/p/statement.md", statement);
    sandbox.judge(&["shape", "p"]).exits(0).says("n: 1..3e5");
}

#[test]
fn a_pasted_statement_gives_the_true_bounds_and_the_guess_says_what_it_lacks() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("sample-1", "3\n4 50 6\nblue\n", "1\n").write("problems/p/statement.md", PASTED);
    let guessed = sandbox.judge(&["shape", "p"]).exits(0).says("n: 1..2e5").says("h[n]: 1..1e9");
    guessed.says("unread \"It is guaranteed that a way to paint it exists.\"");
    sandbox.judge(&["shape", "p"]).exits(0).says("how large the length of s can be").says("marked `unread`");

    let guess = sandbox.read("problems/p/input.shape");
    sandbox.write("problems/p/input.shape", guess.replace("string 1..10 ", "string 1..20 "));
    sandbox.judge(&["shape", "p"]).exits(0).never_says("how large");
    sandbox.judge(&["shape", "p", "--confirm"]).exits(0);
    assert!(!sandbox.read("problems/p/input.shape").contains("unconfirmed"));
}

#[test]
fn the_reading_code_compiles_and_takes_each_value_under_its_name() {
    let sandbox = Sandbox::solving(SUM);
    for (shape, input, shown, answer) in [
        (
            "n: 1..9; a[n]: -9..9; tree n, w: 1..9; repeat 2 { k: 0..3, b[k]: 1..n }; repeat 2 { choice { 1, x: 1..n; \"pop\" } }; s: string n 'ab'",
            "2\n-3 4\n1 2 9\n0\n2 1 2\npop\n1 2\nab\n",
            "(a, edges, b, s)",
            "([-3, 4], [(1, 2, 9)], [[], [1, 2]], ['a', 'b'])\n",
        ),
        (
            "a[1..5]: 1..9; k: 1..9, name: string 1..9 'a-z '; repeat 1..9 { x: 0.5..9.5 }; last: 0..1",
            "1 2 3\n7 pea soup\n1.5\n2.5\n1\n",
            "(a, k, name, last)",
            "([1, 2, 3], 7, \"pea soup\", 1)\n",
        ),
    ] {
        sandbox.write("problems/p/input.shape", shape).case("one", input, answer);
        let code = sandbox.judge(&["shape", "p", "--code"]).exits(0).stdout;
        let body = code.trim_end().strip_suffix('}').unwrap();
        sandbox.write("problems/p/solution.rs", format!("{body}println!(\"{{:?}}\", {shown}); }}"));
        sandbox.judge(&["test", "p"]).exits(0);
    }
}

#[test]
fn a_template_gets_the_reading_code_or_with_no_guess_only_its_start() {
    let sandbox = Sandbox::solving(SUM);
    let template = "fn main() {\n    {{input}}\n}\n";
    sandbox.write("templates/solution.rs", template).write("templates/brute.rs", template);
    sandbox.judge(&["new", "empty"]).exits(0);
    assert!(sandbox.read("problems/empty/solution.rs").ends_with("ended early\");\n}\n"));

    sandbox.case("sample-1", "3\n4 50 6\nblue\n", "1\n").write("problems/p/statement.md", PASTED);
    sandbox.judge(&["new", "p", "--with", "brute"]).exits(0);
    assert!(sandbox.read("solutions/p/brute.rs").contains("\n    let h: Vec<i64> = (0..n)"));
}
