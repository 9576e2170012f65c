//! Inputs with tests that nothing counts, and values whose ranges go without saying.

use super::*;

#[test]
fn tests_go_on_until_their_last_line_or_the_end() {
    assert_whole_guesses(&[
        (
            "1|4|2|0",
            "## Input\nThere are at most $30$ test cases. Each test case is a line with an integer $n$ ($0 \\le n \\le 40$). The last test case is followed by a line with a single zero.",
            "let t: 1..30; tests t { n: 0..40 }; 0",
        ),
        (
            "2 3|5|7|1 9|4|0 0",
            "## Input\nThe input has at most $100$ test cases. Each test case starts with a line with two integers $n$ and $m$ ($1 \\le n, m \\le 500$). Then follow $n$ lines with one integer $a_i$ ($0 \\le a_i \\le 99$) each. The input ends with a line containing two zeros.",
            "let t: 1..100; tests t { n: 1..500, m: 1..500; repeat n { a: 0..99 } }; 0, 0",
        ),
        (
            "10 12|7 7|1 99",
            "## Input\nInput consists of up to $1000$ lines, each with two integers $a$ and $b$ between $0$ and $99$. Input is terminated by end of file.",
            "repeat 1..1000 { a: 0..99, b: 0..99 }",
        ),
        (
            "1 10|50 20|21 21|90 10",
            "## Input\nThe input is a series of pairs of integers $i$ and $j$, one pair per line. All integers are between $1$ and $99$.",
            "let n: 1..10; repeat n { i: 1..99, j: 1..99 }",
        ),
        (
            "12 45|55 55|12 59|0 0",
            "## Input\nEach line of input contains two integers. The last line of input contains `0 0`.",
            "let n: 1..10; repeat n { x: 1..100, y: 1..100 }; 0, 0",
        ),
    ]);
}

#[test]
fn no_test_is_one_that_the_statement_takes_for_the_end() {
    let head = "## Input\nThere are at most 9 test cases. Each test case is a line with two integers $a$ and $b$ ($-5 \\le a, b \\le 99$).";
    for (last, ending, rest) in [
        ("0 0", "The input ends with a line where $a = 0$.", " where a != 0 }; 0, 0"),
        (
            "0 0",
            "The input ends with a line in which either number is zero.",
            " where a != 0 and b != 0 }; 0, 0",
        ),
        ("-1 -1", "The input ends with a line where $a$ is a negative number.", " where a >= 0 }; -1, -1"),
        (
            "0 0",
            "It is guaranteed that $a$ is lucky, except on the last line of the input, which has two zeros.",
            " }; 0, 0; unread \"It is guaranteed that a is lucky, except on the last line of the input, which has two zeros.\"",
        ),
    ] {
        let shape = format!("let t: 1..9; tests t {{ a: -5..99, b: -5..99{rest}");
        assert_whole_guesses(&[(&format!("3 4|2 7|5 1|{last}"), &format!("{head} {ending}"), &shape)]);
    }
}

#[test]
fn a_route_or_a_usual_range_is_taken_only_as_far_as_it_is_promised() {
    let roads = "The second line has $m$ ($1 \\le m \\le 99$). The next $m$ lines contain $u$, $v$ ($1 \\le u, v \\le n$), a one-way road.";
    let both_ways = "There is a path from 1 to n and a path from n to 1.";
    assert_guesses(&[
        (
            "3|2|1 2|2 3",
            &format!("{roads} It is not guaranteed that town $n$ can be reached from town $1$."),
            "m: 1..99; graph n m directed",
        ),
        (
            "3|3|1 2|2 3|3 1",
            &format!("{roads} {both_ways}"),
            &format!("m: 1..99; graph n m route 1 n directed; unread \"{both_ways}\""),
        ),
        (
            "2|0.5 0.25|0.3 0.75",
            "The next $n$ lines have two real numbers $w$ and $p$, the weight of a vase and the probability that it breaks.",
            "repeat n { w: float 0..10, p: float 0..1 }",
        ),
    ]);
    for (input, description) in [
        ("2|09:05|11:15", "Each of the next $n$ lines has a time `hh:mm` on a 12-hour clock."),
        ("2|0.5 0.5", "The second line has $n$ probabilities, which sum to 1."),
    ] {
        let guess = guessed(&[(input, 1)], "", &format!("{HEAD} {description}"), Notation::Plain).unwrap();
        assert!(guess.contains("; unread "), "{guess}");
    }
}

#[test]
fn a_probability_a_time_and_an_address_have_their_usual_ranges() {
    assert_guesses(&[
        (
            "2|0.25 0.5",
            "The second line has $n$ probabilities, each with at most 4 digits after the decimal point.",
            "a[n]: float 0..1 places 0..4",
        ),
        (
            "2|09:05|13:15",
            "Each of the next $n$ lines has a time in the format `hh:mm`.",
            "repeat n { x: 0..23 digits 2 ~ \":\" ~ 0..59 digits 2 }",
        ),
        (
            "2|10.0.0.1|192.168.3.40",
            "Each of the next $n$ lines has an IPv4 address.",
            "repeat n { x: 0..255 ~ \".\" ~ 0..255 ~ \".\" ~ 0..255 ~ \".\" ~ 0..255 }",
        ),
        (
            "2|5 100",
            "The second line has $n$ positive integers. They fit in a signed 32-bit integer.",
            "a[n]: 1..2147483647",
        ),
    ]);
}

#[test]
fn a_promise_about_several_lines_becomes_part_of_the_shape() {
    assert_guesses(&[
        (
            "2|3 1|4 5 6|9",
            "The second has $n$ integers $k_i$ ($1 \\le k_i \\le 9$). Then $n$ lines follow, the $i$th with $k_i$ integers between $1$ and $99$.",
            "k[n]: 1..9; repeat n { a[k]: 1..99 }",
        ),
        (
            "3|2|1 2|2 3",
            "The second line has $m$ ($1 \\le m \\le 99$). The next $m$ lines contain $u$, $v$ ($1 \\le u, v \\le n$), a one-way road from $u$ to $v$. Town $n$ can be reached from town $1$.",
            "m: 1..99; graph n m route 1 n directed",
        ),
        (
            "2|0 0 0 5|1 2 7 2",
            "The next $n$ lines have $x_1, y_1, x_2, y_2$ ($0 \\le x_1, y_1, x_2, y_2 \\le 9$), a wall. Each wall is horizontal or vertical.",
            "repeat n { x1: 0..9, y1: 0..9, x2: 0..9, y2: 0..9 where x1 == x2 or y1 == y2 }",
        ),
        (
            "3|2|1 2|2 3",
            "The second line has $m$, the number of roads. The next $m$ lines contain $u$, $v$ ($1 \\le u, v \\le n$). Any pair of towns is connected by a sequence of roads.",
            "m: 1..n*(n-1)/2; graph n m connected",
        ),
        (
            "2|5 RED|9 BLACK",
            "The next $n$ lines have $X_i$ $S_i$ ($1 \\le X_i \\le 100, 000$; $S_i \\in \\{RED, BLACK\\}$).",
            "repeat n { x: 1..1e5, s: \"BLACK\" | \"RED\" }",
        ),
        (
            "2|3 1|2 4",
            "The next $n$ lines contain $n$ integers each. Each of the numbers $1, \\ldots, n^2$ appears exactly once.",
            "repeat n { a[n]: 1..n^2 where distinct(a) }",
        ),
    ]);
}

#[test]
fn tests_that_nothing_counts_are_found_however_they_are_told() {
    assert_whole_guesses(&[
        (
            "2|4 5|1|6",
            "## Input\nThe first line of each test case has an integer $n$ ($1 \\le n \\le 9$). The next line has $n$ integers \
            $a_i$ ($1 \\le a_i \\le 70$). There are at most $30$ puzzles.",
            "let t: 1..30; tests t { n: 1..9; a[n]: 1..70 }",
        ),
        (
            "2|4 5||1|6||-1",
            "## Input\nThere are several blocks (at most $20$). Each starts with a line with an integer $n$ ($1 \\le n \\le 9$). \
            The next line has $n$ integers $a_i$ ($1 \\le a_i \\le 70$). The last block is followed by a $-1$ on its own line.",
            "let t: 1..20; tests t { n: 1..9; a[n]: 1..70; \"\" }; -1",
        ),
        (
            "3 1|6 4|0 0",
            "## Input\nThe input has at most $500$ lines, one for each test case. Each line has two integers $a$ and $b$ \
            ($1 \\le a, b \\le 80$). The last line of the input holds the values `0 0`.",
            "let t: 1..500; tests t { a: 1..80, b: 1..80 }; 0, 0",
        ),
    ]);
}

#[test]
fn a_limit_in_words_goes_to_the_count_that_it_is_about() {
    assert_whole_guesses(&[
        (
            "1|7",
            "## Input\nThe first line has the number of test cases. Each test case has an integer $a$ ($1 \\le a \\le 80$). \
            There will be no more than $400$ test cases.",
            "t: 1..400; tests t { a: 1..80 }",
        ),
        (
            "3|8|5",
            "## Input\nThe input is a series of lines, until the end of file. Each line has an integer $a$ ($1 \\le a \\le 80$). \
            There are at most $60$ breeds and at most $900$ hens.",
            "let n: 1..900; repeat n { a: 1..80 }",
        ),
        (
            "1 2|7|8 9",
            "## Input\nThe first line has two integers between $1$ and $600$, the number $n$ of cats and the number $m$ of dogs. \
            The next line has $n$ integers $a_i$ ($1 \\le a_i \\le 9$). The next line has $m$ integers $b_i$ ($1 \\le b_i \\le 9$).",
            "n: 1..600, m: 1..600; a[n]: 1..9; b[m]: 1..9",
        ),
    ]);
}
