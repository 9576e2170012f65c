//! What statements promise in words, and what is left unread.

use super::*;

#[test]
fn what_is_said_of_divisors_becomes_a_condition() {
    assert_guesses(&[
        (
            "3|1 7 3",
            "The second line has $n$ odd integers between $1$ and $99$.",
            "a[n]: 1..99 where a % 2 == 1",
        ),
        (
            "2|10 40",
            "The second line has $n$ integers between $0$ and $90$. All of them are multiples of $10$.",
            "a[n]: 0..90 where a % 10 == 0",
        ),
        (
            "2|6 3",
            "The second line has $a$ and $b$ ($1 \\le a, b \\le 99$), where $b$ divides $a$.",
            "a: 1..99, b: 1..99 where a % b == 0",
        ),
        (
            "2|6 3",
            "The second line has $a$ and $b$ ($1 \\le a, b \\le 99$; $a \\bmod b = 0$).",
            "a: 1..99, b: 1..99 where a % b == 0",
        ),
        (
            "2|5 3",
            "The second line has $a$ and $b$ ($1 \\le a, b \\le 99$; $a \\equiv 1 \\pmod 2$).",
            "a: 1..99, b: 1..99 where a % 2 == 1",
        ),
        (
            "2|5 3",
            "The second line has $a$ and $b$ ($1 \\le a, b \\le 99$). Here $a$ and $b$ have the same parity.",
            "a: 1..99, b: 1..99 where (a+b) % 2 == 0",
        ),
    ]);
}

#[test]
fn comparisons_in_words_become_conditions() {
    assert_guesses(&[
        (
            "2|5 3",
            "The second line has $a$ and $b$ ($0 \\le a, b \\le 99$), not both zero.",
            "a: 0..99, b: 0..99 where a != 0 or b != 0",
        ),
        (
            "2|5 3",
            "The second line has $a$ and $b$ ($1 \\le a, b \\le 99$). Either $a$ or $b$ is greater than $1$.",
            "a: 1..99, b: 1..99 where a > 1 or b > 1",
        ),
        (
            "2|5 3",
            "The second line has $a$ and $b$ ($1 \\le a, b \\le 99$), and $a$ is strictly greater than $b$.",
            "a: 1..99, b: 1..99 where b < a",
        ),
        (
            "2|5 3",
            "The second line has $a$ and $b$ ($1 \\le a, b \\le 99$), and $a$ is not equal to $b$.",
            "a: 1..99, b: 1..99 where a != b",
        ),
        (
            "2|5 -9",
            "The second line has $n$ integers $d_i$ ($|d_i| \\le 99$). Their sum is negative.",
            "d[n]: -99..99 total -9e18..-1",
        ),
        (
            "2|0 9",
            "The second line has $n$ integers $d_i$ ($0 \\le d_i \\le 99$). Not all of them are zero.",
            "d[n]: 0..99 total 1..9e18",
        ),
        (
            "2|0 9|1 0",
            "Each of the next $n$ lines has $x$ and $y$ ($0 \\le x, y \\le 99$). No town is at the origin.",
            "repeat n { x: 0..99, y: 0..99 where x != 0 or y != 0 }",
        ),
        (
            "2|2 1",
            "The second line has $n$ integers $f_i$ ($1 \\le f_i \\le n$). No town is its own twin.",
            "f[n]: 1..n where f != index",
        ),
        (
            "2|1 5|2 3",
            "The second line has $n$ integers $a_i$. The third line has $n$ integers $b_i$ ($1 \\le a_i, b_i \\le \
            99$). Both lists are increasing.",
            "a[n]: 1..99 sorted distinct; b[n]: 1..99 sorted distinct",
        ),
        (
            "2|2 1 5|1 1 6",
            "Each of the next $n$ lines has integers $t_i$ and $k_i$, followed by $k_i$ integers between $1$ and $9$ \
            ($1 \\le t_i, k_i \\le n$, $t_i \\ne i$).",
            "repeat n { t: 1..n, k: 1..n, a[k]: 1..9 where t != round }",
        ),
    ]);
}

#[test]
fn values_differ_in_the_way_that_is_said() {
    assert_guesses(&[
        (
            "2|1 4|3 2",
            "Each of the next $n$ lines has $n$ integers between $1$ and $9000$. All heights are different.",
            "repeat n { a[n]: 1..9000 where distinct(a) }",
        ),
        (
            "1|1 4 3",
            "Each of the next $n$ lines has three distinct integers between $1$ and $90$.",
            "repeat n { x: 1..90, y: 1..90, z: 1..90 where x != y and x != z and y != z }",
        ),
        (
            "2|1 4|3 2",
            "Each of the next $n$ lines has $x$ and $y$ ($1 \\le x, y \\le 99$). No two towns share an $x$-coordinate \
            or a $y$-coordinate.",
            "repeat n { x: 1..99 distinct, y: 1..99 distinct }",
        ),
        (
            "2|1 4|1 2",
            "Each of the next $n$ lines has $a$ and $b$ ($1 \\le a \\le 30$, $1 \\le b \\le 70$). No pair is given \
            more than once.",
            "repeat n { a: 1..30, b: 1..70 where distinct(a, b) }",
        ),
        (
            "2|5 2 1 2|5 1 1",
            "Each of the next $n$ lines has $c_i$ and $k_i$ ($1 \\le c_i, k_i \\le 9$), and then $k_i$ distinct \
            integers between $1$ and $70$.",
            "repeat n { c: 1..9, k: 1..9, a[k]: 1..70 distinct }",
        ),
        ("3|3 2 1", "The second line has the numbers $1$ to $n$ in some order.", "a[n]: permutation"),
    ]);
}

#[test]
fn the_story_can_promise_too() {
    assert_whole_guesses(&[
        (
            "2|3 8",
            "The tolls rise along the road: $t_1 \\le t_2 \\le \\dots \\le t_n$.\n## Input\nThe first line has $n$ \
            ($1 \\le n \\le 50$). The second line has $n$ integers $t_i$ ($1 \\le t_i \\le 90$).",
            "n: 1..50; t[n]: 1..90 sorted",
        ),
        (
            "2|3 8|1|3",
            "A street has $n$ towers, and no two towers have the same height.\n## Input\nThe first line has $n$ ($1 \
            \\le n \\le 50$). The second line has $n$ integers between $1$ and $90$. The third line has $q$ ($1 \\le \
            q \\le 9$). The fourth line has $q$ integers between $1$ and $90$.",
            "n: 1..50; a[n]: 1..90 distinct; q: 1..9; b[q]: 1..90",
        ),
    ]);
}

#[test]
fn a_grid_or_a_string_keeps_its_ends_and_marks() {
    assert_guesses(&[
        (
            "2|.#|#.",
            "Each of the next $n$ lines has $n$ characters, `#` or `.`. The top-left and bottom-right cells are free.",
            "s: grid n n \"#.\" ends \".\"",
        ),
        (
            "4|1001",
            "The second line has a binary string of length $n$. Its first and last characters are `1`.",
            "s: string n \"01\" ends \"1\"",
        ),
        (
            "3|a.b",
            "The second line has a string of length $n$ with only lowercase letters and periods. It has exactly one \
            period.",
            "s: string n \"a-z.\" once \".\"",
        ),
    ]);
}

#[test]
fn a_graph_is_what_its_words_say() {
    assert_guesses(&[
        (
            "3|2|1 2|2 3",
            "The second line has $m$ ($1 \\le m \\le 90$). Each of the next $m$ lines has $a$ and $b$ ($1 \\le a, b \
            \\le n$): town $a$ votes before town $b$. There are no cycles.",
            "m: 1..90; graph n m acyclic",
        ),
        (
            "3|2|1 2|2 3",
            "The second line has $m$ ($1 \\le m \\le 90$). Each of the next $m$ lines has a road $a$, $b$ ($1 \\le a, \
            b \\le n$). All towns are reachable from the capital.",
            "m: 1..90; graph n m connected",
        ),
        (
            "3|2|1 2|2 3",
            "The second line has $m$ ($1 \\le m \\le 90$). Each of the next $m$ lines has a road $a$, $b$ ($1 \\le a, \
            b \\le n$, $a \\ne b$).",
            "m: 1..90; repeat m { a: 1..n, b: 1..n where a != b }",
        ),
        (
            "3|1 2 5|2 3 6",
            "Each of the next $n-1$ lines has $u$, $v$, $w$, a road from $u$ to $v$ of length $w$ ($1 \\le w \\le \
            70$).",
            "tree n, w: 1..70",
        ),
    ]);
}

#[test]
fn only_a_promise_that_is_not_kept_is_unread() {
    assert_guesses(&[
        (
            "2|8",
            "The second line has $k$ ($1 \\le k \\le 64$), which is a power of three.",
            "k: 1..64; unread \"The second line has k (1 ≤ k ≤ 64), which is a power of three.\"",
        ),
        (
            "2|ab|b",
            "Each of the next $n$ lines has a word of at most $9$ lowercase letters. They are in alphabetical order.",
            "repeat n { s: string 1..9 \"a-z\" }; unread \"They are in alphabetical order.\"",
        ),
        (
            "2|1 2|3 4",
            "Each of the next $n$ lines has $l$ and $r$ ($1 \\le l < r \\le 500$). All endpoints are distinct.",
            "repeat n { l: 1..499 distinct, r: l+1..500 distinct }; unread \"All endpoints are distinct.\"",
        ),
        (
            "2|8",
            "The second line has $k$ ($1 \\le k \\le 64$). You may assume that a turn takes no time.",
            "k: 1..64",
        ),
        (
            "2|8",
            "The second line has an integer $k$. It is guaranteed that $1 \\le k \\le 64$, which implies that a way \
            always exists.",
            "k: 1..64",
        ),
    ]);
}

#[test]
fn what_holds_across_rounds_and_lists_is_kept() {
    assert_guesses(&[
        (
            "3|2 0 2",
            "The second line has $n$ integers $p_i$ ($0 \\le p_i \\le n$), the boss of each person. There is exactly one head.",
            "p[n]: 0..n where rooted(p, 0)",
        ),
        (
            "3|2|7 1|8 2|9 1",
            "Then comes $k$ ($1 \\le k \\le n$), the number of flags. Then follow $n$ lines with $h$ and $f$ ($1 \\le h \\le 99$, $1 \\le f \\le k$). \
            Each flag has at least one town.",
            "k: 1..n; repeat n { h: 1..99, f: 1..k covering }",
        ),
        (
            "2|1 5|1|7",
            "The second line has $n$ integers $a_i$ ($1 \\le a_i \\le 99$). The third line has $m$ ($1 \\le m \\le 9$). \
            The fourth line has $m$ integers $b_i$ ($1 \\le b_i \\le 99$). All heights in the input are distinct.",
            "a[n]: 1..99 distinct; m: 1..9; b[m]: 1..99 distinct where b not in a",
        ),
        (
            "2|0.25 0.5",
            "The second line has two real numbers $a$ and $b$ ($0 \\le a < b \\le 1$, $a + b \\le 0.9$).",
            "a: float 0..0.999999, b: float 0.000001..1 where a < b and a+b <= 0.9",
        ),
        (
            "2|8",
            "The second line has $k$ ($1 \\le k \\le 4096$), which is a power of two.",
            "k: 1..4096 where 2^62 % k == 0",
        ),
    ]);
}

#[test]
fn the_ends_of_a_list_may_be_fixed() {
    let list = "The second line has $n$ integers $h_i$ ($0 \\le h_i \\le 9$).";
    assert_guesses(&[
        (
            "3|0 4 0",
            &format!("{list} The first and last integers will be $0$."),
            "h[n]: 0..9 where index != 1 or h == 0 and index != n or h == 0",
        ),
        (
            "3|2 4 9",
            &format!("{list} The last value is always $9$."),
            "h[n]: 0..9 where index != n or h == 9",
        ),
    ]);
}

#[test]
fn a_total_of_each_line_limits_no_other() {
    assert_guesses(&[(
        "2|ab c|de fg",
        "Each of the next $n$ lines has two strings of lowercase letters. The combined length of each name is at most $9$.",
        "repeat n { s: string 1..9 \"a-z\", s2: string 1..9 \"a-z\" where len(s)+len(s2) <= 9 }",
    )]);
}

#[test]
fn a_promise_is_kept_with_the_condition_that_spells_it_out() {
    let sides = "The second line has two integers $a$ and $b$ ($1 \\le a, b \\le 9$).";
    assert_guesses(&[(
        "2|3 7",
        &format!("{sides} It is guaranteed that the split is valid, meaning $a + b = 10$."),
        "a: 1..9, b: 1..9 where a+b == 10",
    )]);
}

#[test]
fn what_a_shape_drops_of_a_promise_is_unread() {
    let roads =
        "The next $n-1$ lines have two integers $a$ and $b$ ($1 \\le a, b \\le n$), the ends of a road.";
    let cells = "Each of the next $n$ lines has two integers $r$ and $c$ ($1 \\le r, c \\le 9$).";
    for (input, described, promise) in [
        ("3|1 2|2 3", roads, "It is guaranteed that $b - a \\le 2$."),
        ("2|1 2|2 3", cells, "You may assume that there are at most $5$ different rows."),
    ] {
        let guess =
            guessed(&[(input, 1)], "", &format!("{HEAD} {described} {promise}"), Notation::Plain).unwrap();
        assert!(guess.contains(&format!("unread \"{}", &promise[..14])), "{guess}");
    }
}

#[test]
fn a_route_in_words_joins_the_only_two_vertices() {
    assert_guesses(&[(
        "4|2 1 3|1 2|2 3",
        "The second line has three integers $m$, $a$ and $b$ ($1 \\le m \\le 99$, $1 \\le a, b \\le n$). Each of the next \
         $m$ lines has two integers $u$ and $v$ ($1 \\le u, v \\le n$), the ends of a road. There will always be a path \
         from the farm to the mill.",
        "m: 1..99, a: 1..n, b: 1..n; graph n m route a b",
    )]);
}

#[test]
fn two_spans_on_a_line_are_no_edge_and_may_be_promised_not_to_overlap() {
    let statement = format!(
        "No two rugs overlap, and a link joins them.\n{HEAD} Each of the next $n$ lines has four integers $a$, $b$, $c$ \
         and $d$ ($1 \\le a < b \\le n$, $1 \\le c < d \\le 9$)."
    );
    let guess = guessed(&[("3|1 2 1 2|2 3 3 4|1 3 6 9", 1)], "", &statement, Notation::Plain).unwrap();
    assert!(guess.contains("repeat n { a: ") && guess.contains("unread \"No two rugs"), "{guess}");
}
