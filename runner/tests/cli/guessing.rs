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
