//! Sentences with several promises, promises in the story, and those that forbid nothing.

use super::*;

const LIST: &str = r"The second line has $n$ integers $a_i$ ($0 \le a_i \le 9$).";
const CELLS: &str = r"Each of the next $n$ lines has two integers $r$ and $c$ ($1 \le r, c \le 9$).";
const ROADS: &str = r"The next line has $m$ ($0 \le m \le 99$). Each of the next $m$ lines has $u$ and $v$ ($1 \le u, v \le n$), the ends of a road.";

#[test]
fn each_promise_of_a_sentence_is_kept_or_quoted_by_itself() {
    assert_guesses(&[
        (
            "2|1 2|2 3",
            &format!("{CELLS} No cell is listed twice, and neither corner is listed."),
            "repeat n { r: 1..9, c: 1..9 where distinct(r, c) }; unread \"neither corner is listed.\"",
        ),
        (
            "3|1 0 1",
            &format!(
                "{LIST} It is guaranteed that the sum is even and there are at least two distinct values."
            ),
            "a[n]: 0..9 kinds 2..9e18; unread \"It is guaranteed that the sum is even.\"",
        ),
        (
            "4|2|1 2|3 4",
            &format!(
                "{ROADS} It is guaranteed that there is no more than one road between two towns, but it is not \
                guaranteed that you can get from any town to any other."
            ),
            "m: 0..99; graph n m",
        ),
        // The "and" belongs to the condition.
        (
            "3|1 0 1",
            &format!(
                "{LIST} It is guaranteed that if a town is rich and the next is poor, the last is rich."
            ),
            "a[n]: 0..9; unread \"It is guaranteed that if a town is rich and the next is poor, the last is rich.\"",
        ),
    ]);
}

#[test]
fn a_guarantee_in_the_story_is_kept_like_any_other() {
    for (story, shape) in [
        ("All $a_i$ are guaranteed to be distinct.", "n: 1..50; a[n]: 0..9 distinct"),
        (
            "As the towns are twinned, it is guaranteed that $n$ is even.",
            "n: 1..50 where n % 2 == 0; a[n]: 0..9",
        ),
        (
            "It is guaranteed that the race will produce a unique winner.",
            "n: 1..50; a[n]: 0..9; unread \"It is guaranteed that the race will produce a unique winner.\"",
        ),
    ] {
        assert_whole_guesses(&[("2|1 0", &format!("{story}\n\n{HEAD} {LIST}"), shape)]);
    }
}

#[test]
fn what_holds_of_every_input_is_no_promise() {
    for sentence in [
        "It is guaranteed that under the given constraints a tour exists.",
        "It is guaranteed that a tour exists for any valid input.",
        "It is guaranteed that if a solution exists, there also exists one with fewer than $100$ moves.",
        "It is guaranteed that the chance can be represented as an irreducible fraction.",
        "It is guaranteed that the numbers have no leading zeros.",
        "Note that the sum of $a_i$ may exceed $100$.",
    ] {
        assert_guesses(&[("2|1 0", &format!("{LIST} {sentence}"), "a[n]: 0..9")]);
    }
}

#[test]
fn a_total_may_have_a_least_value_or_the_limit_of_another() {
    assert_guesses(&[(
        "2|1 3",
        &format!("{LIST} It is guaranteed that the sum of $a_i$ is not less than $n$."),
        "a[n]: 0..9 total n..9e18",
    )]);
    let tests = "## Input\nThe first line has $t$ ($1 \\le t \\le 9$), the number of test cases. The only line of each test \
        case has $n$ and $q$ ($1 \\le n, q \\le 50$). It is guaranteed that the sum of $n$ over all test cases does not exceed $60$";
    let shape = "t: 1..9; tests t { n: 1..50, q: 1..50 }; sum n <= 60; sum q <= 60";
    assert_whole_guesses(&[
        ("1|2 3", &format!("{tests}. The same is guaranteed for $q$."), shape),
        ("1|2 3", &format!("{tests}, as well as the sum of $q$."), shape),
    ]);
}

#[test]
fn single_values_and_points_differ() {
    assert_guesses(&[
        (
            "4|1 2|3 2",
            r"The next line has $x_1$ and $y_1$. The next line has $x_2$ and $y_2$ ($1 \le x_1, y_1, x_2, y_2 \le n$). It is guaranteed that the two boats are at different points.",
            "x1: 1..n, y1: 1..n; x2: 1..n, y2: 1..n where x1 != x2 or y1 != y2",
        ),
        (
            "4|1 2 4",
            r"The next line has three distinct integers $a$, $b$ and $c$ ($1 \le a, b, c \le n$).",
            "a: 1..n, b: 1..n, c: 1..n where a != b and a != c and b != c",
        ),
    ]);
}

#[test]
fn a_term_that_the_story_defines_is_a_promise() {
    let input = "\n\n## Input\nThe only line contains a cosy number $n$ ($1 \\le n \\le 50$).";
    assert_whole_guesses(&[
        (
            "22",
            &format!("A number is called cosy if all its digits are equal.{input}"),
            "n: 1..50; unread \"The only line contains a cosy number n (1 ≤ n ≤ 50).\"",
        ),
        ("22", &format!("We look for a cosy room.{input}"), "n: 1..50"),
    ]);
}

#[test]
fn what_differs_among_all_things_does_so_across_their_lists() {
    assert_guesses(&[(
        "2|1 4|3 2",
        &format!(
            r"{LIST} The third line has $n$ integers $b_i$ ($0 \le b_i \le 9$). It is guaranteed that the tolls of all towns are different."
        ),
        "a[n]: 0..9 distinct; b[n]: 0..9 distinct where b not in a",
    )]);
}

/// The guess for a list of values up to `most`, of which `sentence` says more.
fn guessed_list(most: u32, sentence: &str) -> String {
    let list = format!("The next line has $n$ integers $a_i$ ($1 \\le a_i \\le {most}$).");
    guessed(&[("3|3 4 5", 1)], "", &format!("{HEAD} {list} {sentence}"), Notation::Plain).unwrap()
}

#[test]
fn a_promise_that_only_resembles_an_idle_one_is_quoted() {
    for promise in [
        "It is guaranteed that an array satisfying the given constraints exists.",
        "It is guaranteed that if there is a $1$ in the array, there is also a $2$.",
        "It is guaranteed that there is no free space between the boxes.",
        "No element may exceed the sum of the others.",
    ] {
        assert!(guessed_list(9, promise).contains("unread"), "{promise}");
    }
}

#[test]
fn what_is_said_of_something_else_restricts_no_input() {
    let list = "The next line has $n$ integers $a_i$ ($1 \\le a_i \\le 9$).";
    let roads = "The next line has an integer $m$ ($1 \\le m \\le 90$). Each of the next $m$ lines has two integers $u$ and $v$ \
        ($1 \\le u, v \\le n$), the ends of a road.";
    for (input, story, description, expected) in [
        ("3|1 3 2", "It is guaranteed that $n \\le 10$ in the easy version.", list, "n: 1..50;"),
        ("3|1 3 2", "It is guaranteed that the result is a permutation.", list, "a[n]: 1..9"),
        (
            "3|2|1 2|2 3",
            "",
            &format!("{roads} There are no multiple edges. You can drive on each road both ways."),
            "graph n m$",
        ),
        (
            "3|2|1 2|2 3",
            "The towns are connected by $m$ roads.",
            &format!("{roads} There are no multiple edges."),
            "graph n m$",
        ),
        (
            "3|0 1 1",
            "",
            "The next line has $n$ integers $p_i$, the parent of each town, or $0$ for the root, vertex $1$.",
            "0..n-1",
        ),
        (
            "2|7 9",
            "",
            "The next line has $n$ integers, the results. Each result is between $0$ and $100$.",
            "0..100",
        ),
    ] {
        let guess =
            guessed(&[(input, 1)], "", &format!("{story}\n{HEAD} {description}"), Notation::Plain).unwrap();
        assert!(format!("{guess}$").contains(expected), "{guess}");
    }
}

#[test]
fn a_limit_stands_beside_what_may_exceed_it() {
    for limit in [
        "The sum of $a_i$ does not exceed $2000$, but the answer may exceed it.",
        "The sum of $a_i$ does not exceed $2000$ (the answer may exceed it).",
        "It is guaranteed that no prefix sum can exceed $2000$.",
        "Their sum never can exceed $2000$.",
    ] {
        assert!(guessed_list(900, limit).contains("sum a <= 2000"), "{limit}");
    }
}
