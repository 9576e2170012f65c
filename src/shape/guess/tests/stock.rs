//! Queries that depend on earlier ones.

use super::*;

const SET: &str = "Each of the next $n$ lines has a query. `+ x` ($1 \\le x \\le 99$) adds $x$. `- x` ($1 \\le x \\le 99$) removes $x$.";
const STACK: &str = "Each of the next $n$ lines has a command. `push x` ($1 \\le x \\le 99$) puts a box on the pile. \
    `pop` takes the top one away. `top` asks for it.";

#[test]
fn what_is_removed_has_been_added() {
    for (promise, adding, removing) in [
        (
            "It is guaranteed that a number that is removed is in the set.",
            " where add(x)",
            " where remove(x)",
        ),
        ("", " where add(x)", " where remove(x)"),
        (
            "It is guaranteed that a number that is added is not present.",
            " where absent(x) and add(x)",
            " where remove(x)",
        ),
        ("A removed number may be missing from the set.", "", ""),
        ("If there is no such number, nothing is removed.", "", ""),
    ] {
        let shape = format!("repeat n {{ choice {{ \"+\", x: 1..99{adding}; \"-\", x: 1..99{removing} }} }}");
        assert_guesses(&[("3|+ 5|+ 7|- 5", &format!("{SET} {promise}"), &shape)]);
    }
}

#[test]
fn a_query_that_adds_or_removes_many_things_has_no_stock() {
    let queries = "Each of the next $n$ lines has a query. `+ x` ($1 \\le x \\le 99$) adds $x$ to every town. \
        `- x` ($1 \\le x \\le 99$) removes all towns smaller than $x$.";
    assert_guesses(&[("2|+ 5|- 5", queries, "repeat n { choice { \"+\", x: 1..99; \"-\", x: 1..99 } }")]);
}

#[test]
fn a_pile_is_not_empty_when_it_is_used() {
    assert_guesses(&[(
        "3|push 5|top|pop",
        &format!("{STACK} It is guaranteed that the pile is not empty at a `pop` or a `top`."),
        "repeat n { choice { \"push\", x: 1..99 where grow(1); \"pop\" where grow(-1); \"top\" where present() } }",
    )]);
}

#[test]
fn a_thing_is_used_up_once() {
    assert_guesses(&[(
        "3|1 2|2 2|1 3",
        "Each of the next $n$ lines has two integers $t$ and $v$ ($1 \\le t \\le 2$, $1 \\le v \\le n$). \
        It is guaranteed that no value comes twice in queries of type $1$.",
        "repeat n { choice { 1, v: 1..n where absent(v) and add(v); 2, v: 1..n } }",
    )]);
}

#[test]
fn a_promise_that_the_sample_breaks_or_that_says_more_stays_unread() {
    for (input, promise) in [
        ("2|+ 5|- 7", "It is guaranteed that a number that is removed is in the set."),
        ("2|+ 5|- 5", "It is guaranteed that the set is empty at the end."),
        ("2|+ 5|- 5", "It is guaranteed that the removed number is the smallest one in the set."),
        ("2|+ 5|- 5", "It is guaranteed that there are no more than ten numbers in the set at any time."),
        ("2|+ 5|- 5", "It is guaranteed that the set never becomes empty."),
        (
            "2|+ 5|- 5",
            "It is guaranteed that a removed number is present in the set and is never added again.",
        ),
    ] {
        let guess = guessed(&[(input, 1)], "", &format!("{HEAD} {SET} {promise}"), Notation::Plain).unwrap();
        assert!(guess.ends_with(&format!("unread \"{promise}\"")), "{guess}");
    }
}

#[test]
fn a_promise_goes_to_the_kinds_that_it_is_about() {
    let described = |aside: &str, promise: &str| {
        let kind = |key: u8, verb: &str| format!("- ${key}$ $x$ ($1 \\le x \\le 99$) — {verb}\n");
        let kinds = [
            kind(1, "add $x$ to the set;"),
            kind(2, &format!("remove $x$ from the set{aside};")),
            kind(3, "print the rank of $x$."),
        ];
        format!("Then follow $n$ queries:\n\n{}\n{promise}", kinds.concat())
    };
    for (aside, promise, first, third) in [
        (" (it is guaranteed that $x$ is present in the set)", "", "", ""),
        ("", "In queries of type $1$, $x$ is not in the set yet.", "absent(x) and ", ""),
        (
            "",
            "It is guaranteed that $x$ is not present in the set for queries of type $3$.",
            "",
            " where absent(x)",
        ),
        ("", "The set is not empty when a query of type $2$ or $3$ is given.", "", " where present()"),
        ("", "The set is not empty for queries of the second and third types.", "", " where present()"),
        (
            "",
            "It is guaranteed that $x$ is not in the set before a query of type $1$ and is in the set before a query of type $2$.",
            "absent(x) and ",
            "",
        ),
    ] {
        let shape = format!(
            "repeat n {{ choice {{ 1, x: 1..99 where {first}add(x); 2, x: 1..99 where remove(x); 3, x: 1..99{third} }} }}"
        );
        assert_guesses(&[("4|1 5|1 7|3 9|2 5", &described(aside, promise), &shape)]);
    }
}
