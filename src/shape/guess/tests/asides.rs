//! Statements that put each value's bounds and conditions in a bracket beside it, as those of Codeforces do.

use super::*;

#[test]
fn a_bracket_holds_conditions_on_its_own_values_alone() {
    assert_guesses(&[
        (
            "1|3 8",
            r"The next line has $a$ and $b$ ($1 \le a, b \le 99$; $a < b$), the toll if you walk.",
            "a: 1..99, b: 1..99 where a < b",
        ),
        (
            "3|3 7",
            r"The next line has $k$ and $p$ ($1 \le k \le n$, $2 \le p \le 99$, $p$ is a prime).",
            "k: 1..n, p: 2..99 where p prime",
        ),
        ("4|2", r"The next line has $k$ ($1 \le k \le n$, $k$ is even).", "k: 1..n where k % 2 == 0"),
        (
            "1|2 8",
            r"The next line has $x$ and $y$ ($1 \le x, y \le 99$, both are even).",
            "x: 1..99, y: 1..99 where x % 2 == 0 and y % 2 == 0",
        ),
        (
            "3|7",
            r"The next line has $k$ ($1 \le k \le 99$, $k \equiv 1 \pmod n$).",
            "k: 1..99 where (k-1) % n == 0",
        ),
        ("3|2", r"The next line has an integer $k$ ($k \color{red}{=} 2$).", "k: 2..2"),
        ("3|-7", r"The next line has an integer $k$ ($-99 \le k \le 1$).", "k: -99..1"),
        (
            "3|5 3",
            r"The next line has $m$ and $k$ ($2 \le m \le 2^k$; $1 \le k \le 9$).",
            "m: 2..512, k: 1..9 where m <= 2^k",
        ),
        ("4|2", r"The next line has $k$ ($1 \le k \le \min{(\frac n 2, 9)}$).", "k: 1..min((n/2),9)"),
        ("4|2", r"The next line has $k$ ($1 \le k \le \frac{n (n-1)}2$).", "k: 1..((n*(n-1))/2)"),
        (
            "3|1 4 6",
            r"The next line has $n$ integers $a_i$ ($1 \le a_i \le 99$, $a_{i-1} < a_i$).",
            "a[n]: 1..99 sorted distinct",
        ),
        (
            "2|1 4 2|2 3",
            r"Then $n$ lines follow. If the type equals $1$, it is followed by $u$ and $v$ ($1 \le u, v \le 9$, $u \ne v$). If the type equals $2$, it is followed by $x$ ($1 \le x \le 9$).",
            "repeat n { choice { 1, u: 1..9, v: 1..9 where u != v; 2, x: 1..9 } }",
        ),
        (
            "2|+ 1 9|s 1 2",
            r"Then $n$ lines follow. A line may have the character `+`, and then two integers $p$ and $x$ ($1 \le p, x \le 9$). It may have the character `s`, and then two integers $l$ and $r$ ($1 \le l \le r \le n$).",
            r#"repeat n { choice { "+", p: 1..9, x: 1..9; "s", l: 1..n, r: l..n } }"#,
        ),
    ]);
}

#[test]
fn a_few_values_may_be_a_list_and_a_few_lines_a_round() {
    assert_guesses(&[
        (
            "2|3|7",
            r"The next $n$ each contain an integer giving the places $a_1, \dots, a_n$, with $0 < a_1 < \dots < a_n < 99$.",
            "repeat n { a: 1..98 sorted distinct }",
        ),
        ("1|5 1 9", r"The next line has $3$ integers $b_1, \dots, b_3$ ($1 \le b_i \le 99$).", "b[3]: 1..99"),
        (
            "2|1|7|2|5 6",
            r"The next $2n$ lines describe the towns. The first line has $k$ ($1 \le k \le 9$). The second line has $k$ integers $p_1, \dots, p_k$ ($1 \le p_i \le 99$).",
            "repeat n { k: 1..9; p[k]: 1..99 }",
        ),
        (
            "2|1 4|3 2",
            r"Each of the next $n$ lines has $n$ integers $a_{i,j}$ ($1 \le a_{i,j} \le 9999$). All $a_{ij}$ are pairwise distinct.",
            "repeat n { a[n]: 1..9999 where distinct(a) }",
        ),
        (
            "2|4 8",
            r"The next line has $n$ integers $a_i$ ($1 \le a_i \le 99$). All the values are powers of two.",
            "a[n]: 1..99 where 2^62 % a == 0",
        ),
    ]);
}

#[test]
fn long_numbers_and_few_letters_are_strings() {
    assert_guesses(&[
        (
            "4|1307",
            r"The next line has an $n$-digit integer without leading zeroes.",
            r#"x: string 1 "1-9" ~ string n-1 "0-9""#,
        ),
        ("2|1001", r"The next line has a binary number $s$ ($0 \le s < 2^{70}$).", r#"s: string 1..70 "01""#),
        (
            "3|0110?11",
            r"The next line has a string $s$ consisting of $2n + 1$ characters. Each is `0`, `1` or `?`.",
            r#"s: string 2*n+1 "01?""#,
        ),
        (
            "3|abb",
            r"The next line has a string $s$ of $n$ lowercase letters. Only the letters `a`, `b` and `c` may occur.",
            r#"s: string n "abc""#,
        ),
        (
            "3|aba",
            r"The next line has a string $s$ of $n$ characters `a`, `b`, ..., `t`.",
            r#"s: string n "a-t""#,
        ),
    ]);
}

#[test]
fn each_total_is_taken_once_and_only_of_what_it_adds_up() {
    const TESTS: &str = r"## Input
The first line has the number of test cases $t$ ($1 \le t \le 9$). Each test case has a line with $n$ and $m$ ($1 \le n, m \le 99$).";
    for (total, ending) in [
        (
            r"The sum of $n$ for all tests and the sum of $m$ for all tests does not exceed $200$.",
            "sum n <= 200; sum m <= 200",
        ),
        (
            r"Let $N$ and $M$ be the sums of $n$ and $m$ over all test cases. It holds that $N, M \le 200$.",
            "sum n <= 200; sum m <= 200",
        ),
        (r"The sum of $n$ will not exceed $200$ ($\sum n \le 200$).", "sum n <= 200"),
        (r"It is guaranteed that $\sum \limits_{i=1}^{t} n \le 200$.", "sum n <= 200"),
        (
            r"The total number of divisors of $n$ does not exceed $50$.",
            "unread \"The total number of divisors of n does not exceed 50.\"",
        ),
    ] {
        let shape = format!("t: 1..9; tests t {{ n: 1..99, m: 1..99 }}; {ending}");
        assert_whole_guesses(&[("2|3 4|5 1", &format!("{TESTS} {total}"), &shape)]);
    }
}

#[test]
fn a_promise_beside_a_kept_one_is_still_quoted() {
    const TREE: &str = r"Each of the next $n-1$ lines has an edge $u$, $v$ ($1 \le u, v \le n$).";
    for promise in [
        "It is guaranteed that they form a perfect binary tree.",
        "It is guaranteed that the tree is planar.",
    ] {
        assert_guesses(&[(
            "3|1 2|1 3",
            &format!("{TREE} {promise}"),
            &format!("tree n; unread \"{promise}\""),
        )]);
    }
    assert_guesses(&[(
        "3|1 2|1 3|2 3 1",
        &format!(
            r"{TREE} The last line has $a$, $b$ and $c$ ($1 \le a, b, c \le n$). Please note that the answer won't fit into a 32-bit integer."
        ),
        "tree n; a: 1..n, b: 1..n, c: 1..n",
    )]);
}

#[test]
fn a_bounded_variable_that_the_layout_lacks_is_quoted() {
    assert_whole_guesses(&[(
        "0/2|1/0|2/1",
        "## Input\nEach entry has the form `d/v`. The graph has $n$ vertices, where $1 \\le n \\le 999$.",
        "let n: 1..10; repeat n { x: 0..2 ~ \"/\" ~ 0..2 }; unread \"The graph has n vertices, where 1 ≤ n ≤ 999.\"",
    )]);
    assert_guesses(&[(
        "3|4",
        r"The next line has $k$ ($1 \le k \le 9$). It can be shown that the answer always exists.",
        "k: 1..9",
    )]);
}

#[test]
fn a_subtask_bounds_nothing_for_all() {
    let head = r"## Input
The first line has $n$, the number of towns.
## Scoring
";
    let statement = format!(
        "{head}\n| Group | Points | Limits |\n|---|---|---|\n| 1 | 20 | $n \\le 100$ |\n| 2 | 80 | No further constraints |\n"
    );
    let examples = [Example { name: "sample".into(), input: "3\n".into(), answer_lines: Some(1) }];
    let statement = &StatementText::read(&statement);
    let guess = Clues::new(&examples, "", statement, Notation::Plain).guess().unwrap();
    assert!(guess.contains("unconfirmed n <= 100"), "{guess}");
}

#[test]
fn a_promise_stays_unread_where_a_rule_keeps_only_a_part_of_it() {
    const PAIRS: &str =
        "Each of the next $n$ lines has two integers $a_i$ and $b_i$ ($1 \\le a_i, b_i \\le 99$).";
    for (input, description) in [
        ("2|1 2|3 4", format!("{PAIRS} It is guaranteed that $a_i$ and $b_i$ belong to different teams.")),
        ("2|1 2|30 40", format!("{PAIRS} You can assume that the towns are at least $6$ miles apart.")),
        (
            "2|1 2|3 4",
            format!("{PAIRS} It is guaranteed that $a_1 + \\dots + a_n \\le b_1 + \\dots + b_n \\le 500$."),
        ),
        (
            "2|ada bob|bob ada",
            "Each of the next $n$ lines has two names $s$ and $t$ of at most $9$ lowercase letters."
                .to_owned(),
        ),
    ] {
        let guess = guessed(&[(input, 1)], "", &format!("{HEAD} {description}"), Notation::Plain).unwrap();
        assert!(guess.contains("unread"), "{guess}");
    }
}

#[test]
fn a_kind_of_line_keeps_the_condition_that_its_sentence_has() {
    assert_guesses(&[(
        "3|j 1 2|p 1|j 2 3",
        "Then follow $n$ lines. If the line begins with `j` it is followed by two integers $1 \\le a, b \\le n$ with $a \\ne b$. \
        If the line begins with `p` it is followed by an integer $1 \\le c \\le n$.",
        "repeat n { choice { \"j\", a: 1..n, b: 1..n where a != b; \"p\", c: 1..n } }",
    )]);
}

#[test]
fn a_name_in_an_overview_is_no_value() {
    assert_whole_guesses(&[(
        "3",
        "## Input\nThe input consists of a single test case with a set $S$. The first line has an integer $n$ \
         ($1 \\le n \\le 50$), the size of $S$. Assume that its members are indexed from one.",
        "n: 1..50",
    )]);
}

#[test]
fn a_numbering_with_a_meaning_is_a_promise() {
    for promise in ["are numbered in BFS order", "are indexed so that each road leads to a later one"] {
        let promise = format!("It is guaranteed that the towns {promise}.");
        assert_whole_guesses(&[(
            "3",
            &format!("{HEAD} {promise}"),
            &format!("n: 1..50; unread \"{promise}\""),
        )]);
    }
}

#[test]
fn a_row_of_the_subtasks_and_a_bound_that_was_read_are_not_unread() {
    assert_guesses(&[(
        "3|ab",
        "The second line has a string of lowercase letters. None of the strings has more than $8$ letters.\n\n\
         1 & 20 & All strings have the same length.",
        "s: string 1..8 \"a-z\"",
    )]);
}
