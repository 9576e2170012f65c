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
