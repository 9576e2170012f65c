//! Descriptions that cannot be followed line by line, and samples that have several layouts by chance.

use super::*;

/// The guess without its bounds, kinds and quotes.
fn layout(input: &str, description: &str) -> String {
    let guess = guessed(&[(input, 1)], "", &format!("## Input\n{description}"), Notation::Plain).unwrap();
    let bare =
        crate::shape::statement::pattern!(r#"; (unread|sum) .*|: (string \S+ "[^"]*"|[^,;{}]*[^,;{} ])"#);
    bare.replace_all(&guess, "").into_owned()
}

#[test]
fn what_a_statement_says_in_passing_decides_between_layouts() {
    for (input, description, expected) in [
        // Tests up to a mark, though the first number could count the lines after it.
        (
            "2|red fox|7|one lazy dog|0",
            "The input has at most 30 notes. A note is a key $k$, and under that its text, with spaces. \
             After the last note comes a line with a zero.",
            "let t; tests t { k; s }; 0",
        ),
        // Several of something are not always tests.
        (
            "3|5|7|9",
            "The input consists of several lines. The first line contains $n$, the number of towers. Their heights follow.",
            "n; repeat n { x }",
        ),
        (
            "3|5|7|9",
            "The input consists of multiple lines, with $n$ and then the heights.",
            "n; repeat n { x }",
        ),
        // The only test of the sample is one of many.
        (
            "1|4 5|2|7|8",
            "The first line has the number of test cases. A case is the size of a field, the number of its wells, and the depths.",
            "t; tests t { x, y; n; repeat n { z } }",
        ),
        // No formula is made up, though `2n` would be shorter.
        (
            "2 2|1 5|2 6|3 7|4 8",
            "The first line has $n$ and $m$. Then the shops take $n$ lines, and the farms $m$ similar lines, all with a word on where they are.",
            "n, m; repeat n { x, y }; repeat m { z, u }",
        ),
        (
            "5|10|20|30|40|50|60|70|80|90|95",
            r"The first line has $n$. The fares between all stops follow, $\frac{n(n-1)}{2}$ in all.",
            "n; repeat n*(n-1)/2 { x }",
        ),
        // An empty line parts the boards, and none follows the last.
        (
            "2|ab|cd|ef||gh|ij|kl",
            "The first line has $n$, the number of test cases. Then $4n-1$ lines hold the boards, parted by empty lines.",
            "n; tests n { repeat 3 { s }; \"\" }",
        ),
        // A line of words is no free text unless the statement says so.
        (
            "2|oak ash|fir yew",
            "The first line has $n$. Each of the next $n$ lines has a string with the names of two trees. A name has at most 9 letters.",
            "n; repeat n { s, s2 }",
        ),
    ] {
        assert_eq!(layout(input, description), expected, "{description}");
    }
}

#[test]
fn a_program_may_have_many_kinds_of_instruction() {
    let input =
        "12|IN 4|JZ 4 3|STOP|IN 0|IN 1|SET 0 2|JZ 0 11|OUT 2|SET 1 0|SUB 0 4|JZ 0 1|ADD 1 2|3|1|1|2|2|3|3";
    let guess = layout(
        input,
        "The first line has $n$. The next $n$ lines have an instruction each. The pairs to read follow.",
    );
    assert!(guess.starts_with("n; repeat n { choice { \"ADD\", "), "{guess}");
}

#[test]
fn a_word_is_not_as_long_as_a_count_by_chance() {
    assert_guesses(&[(
        "3|100 201|302 403|404 105",
        "For each town, a line follows with its two codes. Each code is an integer between 100 and 499.",
        "repeat n { x: 100..499, y: 100..499 }",
    )]);
}

#[test]
fn letters_and_signs_are_read_however_they_are_written() {
    assert_guesses(&[
        ("2|AB", "The second line is a string of $n$ characters ($A$, $B$, $F$).", "s: string n \"ABF\""),
        (
            "2|24",
            r"The second line is a string of $n$ digits from the set $\{2, 4, 8\}$ .",
            "s: string n \"248\"",
        ),
        ("2|ab", "The second line is a word of up to 9 letters (a–z).", "s: string 1..9 \"a-z\""),
        (
            "2|0 4",
            r"The second line has integers $x$ and $y$, each at most 70. The integers are non-negative and $y$ is positive.",
            "x: 0..70, y: 1..70",
        ),
        (
            "2|07 05",
            r"The second line has integers $h$ and $m$ ($0 \le h \le 23$, $0 \le m \le 59$).",
            "h: 0..23 digits 2, m: 0..59 digits 2",
        ),
        (
            "2|0 9|1 9",
            r"Then follow $n$ lines with two integers $0 \le i < n$ and $1 \le x \le 70$. They change $a_i$.",
            "repeat n { i: 0..n-1, x: 1..70 }",
        ),
    ]);
}

#[test]
fn variables_come_in_the_order_of_their_bounds_where_the_description_misleads() {
    assert_guesses(&[(
        "2|F 60 13",
        r"The next line has: a single character, the direction, an integer $d$ ($0 \le d \le 120$), and an integer $h$ ($0 \le h < 24$).",
        "s: string 1 \"A-Z\", d: 0..120, h: 0..23",
    )]);
}

#[test]
fn what_is_said_of_some_letters_or_of_each_narrows_no_string() {
    assert_guesses(&[
        (
            "1|a",
            "The second line has a string $s$ of length $n$. Each character of $s$ is a lowercase letter.",
            "s: string n \"a-z\"",
        ),
        (
            "3|ABF",
            "The second line has $n$ uppercase letters; the letters ($A$, $B$, $F$) are worth two points.",
            "a: string n \"A-Z\"",
        ),
        (
            "3|ABC",
            "The second line has a string of $n$ uppercase letters (A–Z), digits, and nothing else.",
            "s: string n \"A-Z0-9\"",
        ),
        (
            "3|abc bca",
            "The second line has two strings of lowercase letters, which are that long.",
            "s: string n \"a-z\", s2: string n \"a-z\"",
        ),
    ]);
}

#[test]
fn a_list_of_constraints_is_read_by_the_picture_of_the_input() {
    let statement = |constraints: &str, rows: &str| {
        format!("## Constraints\n- $1 \\le N \\le 9$\n{constraints}\n## Input\n```\n$N$\n{rows}\n```")
    };
    assert_whole_guesses(&[
        (
            "2|0 0 5",
            &statement("- $0 \\le A_i \\le 70$\n- $A_N \\ne 0$", r"$A_0$ $A_1$ $\ldots$ $A_N$"),
            "n: 1..9; a[n+1]: 0..70 where index != n+1 or a != 0",
        ),
        (
            "2|1 3 4|2 0 0",
            &statement(
                "- $1 \\le T_i \\le 2$\n- $0 \\le A_i, B_i \\le 70$\n- If $T_i = 2$, $A_i = B_i = 0$.",
                "$T_1$ $A_1$ $B_1$\n$\\vdots$\n$T_N$ $A_N$ $B_N$",
            ),
            "n: 1..9; repeat n { t: 1..2, a: 0..70, b: 0..70 where t != 2 or a == 0 and t != 2 or b == 0 }",
        ),
        (
            "2|4 5",
            &statement("- $0 \\le A_i \\le 70$\n- There is a unique best plan.", r"$A_1$ $\ldots$ $A_N$"),
            "n: 1..9; a[n]: 0..70; unread \"There is a unique best plan.\"",
        ),
    ]);
}

#[test]
fn a_string_that_has_a_form_is_in_doubt() {
    let guess = guessed(
        &[("2|AB+C", 1)],
        "",
        &format!(
            "{HEAD} The second line has a string of at most 9 uppercase letters and `+`. It is an expression."
        ),
        Notation::Plain,
    );
    assert!(guess.unwrap().ends_with("unread \"It is an expression.\""));
}
