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
