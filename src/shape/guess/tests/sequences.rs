//! What is said of all the values of a list, a column or a string.

use super::*;

const LIST: &str = "The second line has $n$ integers $a_i$ ($-9 \\le a_i \\le 9$).";
const WORD: &str = "The second line has a string $s$ of $n$ lowercase letters.";

#[test]
fn a_list_keeps_how_often_its_values_come() {
    for (input, promise, rule) in [
        ("4|1 -2 -2 1", "Each value occurs exactly twice.", " times 2"),
        ("3|1 -2 1", "No value appears more than twice.", " times 0..2"),
        ("3|1 -2 1", "Exactly one of them is negative.", " with 1 of -9e18..-1"),
        ("3|0 -2 0", "There are at most $2$ zeros.", " with 0..2 of 0"),
        ("3|1 -2 1", "No two adjacent numbers are equal.", " changing"),
        ("3|1 -2 1", "It holds that $a_i \\ne a_{i+1}$.", " changing"),
        ("3|1 -2 1", "The sum of $a_i$ is at most $n$.", " total -9e18..n"),
        ("3|1 -2 1", "$a_i \\ne a_{i+1}$ $(1 \\le i \\le n-1)$.", " changing"),
        (
            "3|1 -2 3",
            "Also $a_i \\ne a_{i+1}$, and $a_n \\ne a_1$.",
            " changing; unread \"Also a[i] ≠ a[i+1], and a[n] ≠ a[1].\"",
        ),
        (
            "2|1 1",
            "Each integer from $-9$ to $9$ appears exactly twice.",
            " times 2; unread \"Each integer from -9 to 9 appears exactly twice.\"",
        ),
        ("3|1 -2 1", "There are at most $2$ distinct values.", " kinds 0..2"),
        ("3|1 -2 1", "Adjacent numbers may be equal.", ""),
        ("3|1 -2 -2", "Each value occurs exactly twice.", "; unread \"Each value occurs exactly twice.\""),
    ] {
        assert_guesses(&[(input, &format!("{LIST} {promise}"), &format!("a[n]: -9..9{rule}"))]);
    }
}

#[test]
fn each_of_a_range_comes_twice() {
    let list = "The second line has $2n$ integers $a_i$ ($1 \\le a_i \\le n$).";
    for promise in [
        "Each of $1, 2, \\dots, n$ appears exactly twice in $a$.",
        "$a$ contains each of $1, 2, \\ldots, n$ exactly twice.",
        "It is guaranteed that every $x$ from $1$ to $n$ appears in $a$ exactly twice.",
    ] {
        assert_guesses(&[("2|1 2 2 1", &format!("{list} {promise}"), "a[2*n]: 1..n times 2")]);
    }
}

#[test]
fn a_promise_that_only_starts_like_a_rule_stays_unread() {
    for promise in [
        "no value is more than $3$ times the previous one",
        "every number except one appears at most twice",
        "each value appears at most twice in a row",
        "no two adjacent elements have the same parity",
        "$a_{i-1} \\ne a_{i+1}$ for all $i$",
        "$a_i \\ne a_{i+1}$ for some $i$",
        "no two adjacent elements on the circle are equal",
        "at most two consecutive elements are zero",
        "the sum of absolute values of $a_i$ is at most $2n$",
        "the sum of squares of $a_i$ does not exceed $500$",
        "every three neighbours contain at most $2$ distinct values",
        "if $n$ is odd, exactly one of them is zero",
    ] {
        let guess = guessed(
            &[("3|1 0 1", 1)],
            "",
            &format!("{HEAD} {LIST} It is guaranteed that {promise}."),
            Notation::Plain,
        )
        .unwrap();
        assert!(guess.starts_with("n: 1..50; a[n]: -9..9; unread"), "{guess}");
    }
}

#[test]
fn what_is_said_of_a_table_is_no_rule_of_each_row() {
    let table = "Each of the next $n$ lines has $n$ integers $a_{i,j}$ ($0 \\le a_{i,j} \\le 9$).";
    for promise in [
        "No value appears more than twice.",
        "No two adjacent numbers are equal.",
        "There is at most one zero.",
    ] {
        assert_guesses(&[(
            "2|1 2|3 4",
            &format!("{table} {promise}"),
            &format!("repeat n {{ a[n]: 0..9 }}; unread \"{promise}\""),
        )]);
    }
}

#[test]
fn the_story_may_name_the_letters_of_a_string() {
    assert_whole_guesses(&[
        (
            "3|101|abba",
            "The beads are the first $k$ letters of the alphabet.\n## Input\nThe first line has an integer $k$ \
         ($1 \\le k \\le 26$). The second line has a string $t$ of $k$ characters `0` or `1`. The last line has a string \
         $s$ ($1 \\le |s| \\le 99$).",
            "k: 1..26; t: string k \"01\"; s: string 1..99 \"a-z\" first k",
        ),
        (
            "3|abba",
            "A move turns a bead into one of the first $k$ letters of the alphabet.\n## Input\nThe first line has an integer \
         $k$ ($1 \\le k \\le 26$). The last line has a string $s$ ($1 \\le |s| \\le 99$) of characters `a` or `b`.",
            "k: 1..26; s: string 1..99 \"ab\"",
        ),
    ]);
}

#[test]
fn a_total_is_that_of_the_column_which_has_it_in_the_samples() {
    assert_guesses(&[
        (
            "2|40 1|60 2",
            "Each of the next $n$ lines has two integers $p$ and $c$ ($1 \\le p, c \\le 100$), the share of a town and its \
         colour. $c$ is also painted on each share. The sum of the shares equals $100$.",
            "repeat n { p: 1..100 total 100, c: 1..100 }",
        ),
        (
            "2|40 60|60 40",
            "Each of the next $n$ lines has two integers $p$ and $q$ ($1 \\le p, q \\le 100$). The sum of $p$ and $q$ is $100$.",
            "repeat n { p: 1..100, q: 1..100 }; unread \"The sum of p and q is 100.\"",
        ),
    ]);
}

#[test]
fn the_words_of_a_line_have_a_total_length() {
    let words = "The second line has $n$ words $w_i$ ($1 \\le |w_i| \\le 900$) of lowercase letters.";
    for total in
        ["The total length of the words is at most $900$.", "The sum of $|w_i|$ does not exceed $900$."]
    {
        assert_guesses(&[(
            "2|up down",
            &format!("{words} {total}"),
            "w[n]: string 1..900 \"a-z\"; sum letters(w) <= 900",
        )]);
    }
}

#[test]
fn a_string_keeps_its_rule() {
    for (promise, rule) in [
        ("No two adjacent letters are the same.", "changing"),
        ("It contains at most $5$ different letters.", "kinds 0..5"),
        ("It has exactly two letters `a`.", "with 2 of \"a\""),
    ] {
        assert_guesses(&[("3|aba", &format!("{WORD} {promise}"), &format!("s: string n \"a-z\" {rule}"))]);
    }
}

#[test]
fn a_string_has_so_many_ones() {
    let length = "The second line has an integer $k$ ($0 \\le k \\le n$). The third line has a binary string $s$ of length $n$";
    for promise in [
        " with exactly $k$ ones.",
        ". Exactly $k$ characters of $s$ are `1`.",
        ". $s$ contains exactly $k$ `1`s.",
    ] {
        assert_guesses(&[(
            "3|2|011",
            &format!("{length}{promise}"),
            "k: 0..n; s: string n \"01\" with k of \"1\"",
        )]);
    }
}

#[test]
fn a_string_has_the_first_letters() {
    assert_guesses(&[(
        "3|2|aba",
        "The second line has an integer $k$ ($1 \\le k \\le 26$). The third line has a string $s$ of length $n$. \
        It has only the first $k$ lowercase letters.",
        "k: 1..26; s: string n \"a-z\" first k",
    )]);
}

#[test]
fn a_column_keeps_its_total() {
    assert_guesses(&[
        (
            "2|60 1|40 2",
            "Each of the next $n$ lines has two integers $p$ and $c$ ($1 \\le p, c \\le 100$), the share and the colour of a town. \
            The sum of the shares equals $100$.",
            "repeat n { p: 1..100 total 100, c: 1..100 }",
        ),
        (
            "3|9|2|3|4",
            "The second line has an integer $m$ ($1 \\le m \\le 99$), the total number of wells. \
            Each of the next $n$ lines has an integer $w$ ($1 \\le w \\le 99$), the number of wells in a town.",
            "m: 1..99; repeat n { w: 1..99 total m }",
        ),
    ]);
}

#[test]
fn the_letters_of_a_string_may_all_differ() {
    let word = "The second line has a string $s$ of at most $9$ lowercase letters.";
    let words = "Each of the next $n$ lines has a word of at most $9$ lowercase letters.";
    assert_guesses(&[
        ("1|abc", &format!("{word} All letters of $s$ are distinct."), "s: string 1..9 \"a-z\" times 1"),
        (
            "2|abc|ca",
            &format!("{words} No letter appears twice in a word."),
            "repeat n { s: string 1..9 \"a-z\" times 1 }",
        ),
        (
            "2|abc|de",
            &format!("{words} No letter appears twice."),
            "repeat n { s: string 1..9 \"a-z\" }; unread \"No letter appears twice.\"",
        ),
    ]);
}
