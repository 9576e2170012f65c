//! What a description leaves to the reader: blocks, empty lines, and bounds that only follow from others.

use super::*;

#[test]
fn lines_may_come_again_though_no_sentence_says_how_often() {
    assert_guesses(&[
        (
            "2|1|7|2|8 9",
            r"The towns follow. The next line has $k$ ($1 \le k \le 5$). The next line has $k$ integers $h_i$ ($1 \le h_i \le 30$).",
            "repeat n { k: 1..5; h[k]: 1..30 }",
        ),
        (
            "2|1 7|8 9",
            r"Each of the following lines has two integers $x_i$ and $y_i$ ($1 \le x_i \le 30$, $1 \le y_i \le 40$).",
            "repeat n { x: 1..30, y: 1..40 }",
        ),
        (
            "2|01|11|10",
            "The $i$-th of the next three lines contains a string of $n$ characters `0` or `1`.",
            "repeat 3 { s: string n \"01\" }",
        ),
        ("2|1 7 8 9", r"The next line has four integers $c_i$ ($0 \le c_i \le 30$).", "c[4]: 0..30"),
    ]);
}

#[test]
fn an_empty_line_may_part_the_tests_or_start_each() {
    let statement = "## Input\nThe first line has $t$ ($1 \\le t \\le 9$), the number of test cases. The first line of each \
        test case has $n$ ($1 \\le n \\le 50$). The second line has $n$ integers $a_i$ ($1 \\le a_i \\le 70$).";
    assert_whole_guesses(&[
        ("2|1|5||2|6 7", statement, "t: 1..9; tests t { n: 1..50; a[n]: 1..70; \"\" }"),
        ("2||1|5||2|6 7", statement, "t: 1..9; tests t { \"\"; n: 1..50; a[n]: 1..70 }"),
    ]);
}

#[test]
fn a_bound_follows_from_those_of_later_values() {
    assert_guesses(&[
        (
            "1|3 2 2",
            r"The next line has $k$, $a$ and $b$ ($1 \le a, b \le 70$, $2 \le k \le a + b$).",
            "k: 2..140, a: 1..70, b: 1..70 where k <= a+b",
        ),
        (
            "4|2 2",
            r"The next line has $a$ and $b$ ($1 \le (a \times b) \le n$).",
            "a: 1..n, b: 1..n where a*b <= n",
        ),
        ("4|2", r"The next line has $k$ ($1 \le k \le {n \over 2}$).", "k: 1..n/2"),
    ]);
}

#[test]
fn numbers_that_are_explained_are_all_that_there_are() {
    assert_guesses(&[
        ("3|0 1 0", "The second line has $n$ integers, $0$ for a village and $1$ for a city.", "a[n]: 0..1"),
        (
            "2|4 8",
            "The second line has $n$ integers $a_i$ (each $a_i$ is one of the following numbers: $4$, $8$, $15$).",
            "a[n]: 4 | 8 | 15",
        ),
    ]);
    let open = format!("{HEAD} The second line has $n$ integers, $0$ for a village.");
    let example = Example { name: "sample".into(), input: "3\n0 1 0\n".into(), answer_lines: Some(1) };
    let statement = &StatementText::read(&open);
    let guess = Clues::new(&[example], "", statement, Notation::Plain).guess();
    assert!(guess.unwrap().contains("unconfirmed a <="));
}

#[test]
fn a_letter_does_not_take_the_length_of_the_strings() {
    assert_guesses(&[(
        "1|oak|o x",
        "The next line has a string $s$ of lowercase letters. The next line has two lowercase letters $a$ and $b$. The length \
        of each string does not exceed $90$.",
        "s: string 1..90 \"a-z\"; a: string 1 \"a-z\", b: string 1 \"a-z\"",
    )]);
}

#[test]
fn digits_and_letters_are_what_the_author_meant() {
    assert_guesses(&[
        (
            "1|101",
            "The next line has an integer $a$, written in binary notation. It has at most $90$ digits.",
            "a: string 1..90 \"01\"",
        ),
        ("1|c", "The next line has a character $k$, one of `\u{441}`, `c` or `r`.", "k: string 1 \"cr\""),
        (
            "3|S01|110|01F",
            "The next $n$ lines have $n$ characters each, the binary grid, with `S` and `F` in two corners.",
            "s: grid n n \"01FS\" once \"FS\"",
        ),
    ]);
}

#[test]
fn elements_that_a_picture_joins_are_the_digits_of_a_string() {
    assert_whole_guesses(&[(
        "2|13|31",
        "## Constraints\n- $1 \\le N \\le 2$ $000$\n- $1 \\le A_{i,j} \\le 4$\n## Input\n```\nN\nA_{1,1}A_{1,2}\\dots A_{1,N}\n\\vdots\n\
        A_{N,1}A_{N,2}\\dots A_{N,N}\n```",
        "n: 1..2000; repeat n { a: string n \"1-4\" }",
    )]);
}

#[test]
fn more_ways_to_state_a_bound_are_read() {
    assert_guesses(&[
        ("1|7", "The next line has an integer $a$ between $-90$ and +$90$.", "a: -90..90"),
        (
            "1|8",
            "The next line has an integer $a$ ($2 \\le a \\le 90$). $a$ will always be even.",
            "a: 2..90 where a % 2 == 0",
        ),
        (
            "1|oak",
            "The next line has a word $s$. It has at least one and at most $9$ letters.",
            "s: string 1..9 \"a-z\"",
        ),
        (
            "1|oak",
            "The next line has a word of $k$ lowercase English letters ($1 \\le k \\le 9$).",
            "k: string 1..9 \"a-z\"",
        ),
    ]);
}
