//! Pairs that share a line.

use super::*;

#[test]
fn each_value_of_a_pair_has_its_own_bounds() {
    assert_guesses(&[
        (
            "2|1 4 2 2",
            "The second line has $n$ pairs of integers $l_i, r_i$ ($1 \\le l_i \\le r_i \\le 99$).",
            "line { repeat n { l: 1..99, r: l..99 } }",
        ),
        (
            "2|1 7 300|2 1 5 2 80",
            "Each of the next $n$ lines starts with an integer $k$ ($1 \\le k \\le 4$), followed by $k$ pairs of \
             integers. These pairs $c, w$ ($1 \\le c \\le 9$, $1 \\le w \\le 500$) are a crop and its weight.",
            "repeat n { line { k: 1..4; repeat k { c: 1..9, w: 1..500 } } }",
        ),
        (
            "2|1 40 2 20",
            "The second line has $2n$ integers $x_1, y_1, \\ldots, x_n, y_n$ ($1 \\le x_i \\le 5$, $0 \\le y_i \\le 99$).",
            "line { repeat n { x: 1..5, y: 0..99 } }",
        ),
    ]);
}

#[test]
fn pairs_without_variables_stay_a_list() {
    assert_guesses(&[(
        "2|1 4 2 2",
        "The second line has $n$ pairs of integers between $1$ and $9$.",
        "a[2*n]: 1..9",
    )]);
}

#[test]
fn a_list_that_is_promised_something_or_has_one_variable_stays_a_list() {
    assert_guesses(&[
        (
            "2|1 4 2 3",
            "The second line has $2n$ distinct integers $a_1, b_1, \\ldots, a_n, b_n$ ($1 \\le a_i, b_i \\le 99$).",
            "a[2*n]: 1..99 distinct; unread \"The second line has 2*n distinct integers a[1], b[1], …, a[n], b[n] \
             (1 ≤ a[i], b[i] ≤ 99).\"",
        ),
        (
            "2|1 4 2 3",
            "The second line has $2n$ integers $a_i$ ($1 \\le a_i \\le 99$).\n## Output\nPrint the number of pairs $(i, j)$.",
            "a[2*n]: 1..99",
        ),
    ]);
}

#[test]
fn the_number_of_pairs_can_count_a_later_line() {
    assert_guesses(&[(
        "7|2 1 2 3 4|5 6",
        "The second line has an integer $k$ ($1 \\le k \\le 9$) followed by $k$ pairs of integers $a, b$ \
         ($1 \\le a, b \\le 99$). The third line has $k$ integers $c_i$ ($1 \\le c_i \\le 8$).",
        "line { k: 1..9; repeat k { a: 1..99, b: 1..99 } }; c[k]: 1..8",
    )]);
}
