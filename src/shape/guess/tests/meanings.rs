//! What is said of whole lists and tables, and of values by their meaning.

use super::*;

#[test]
fn a_whole_list_or_table_keeps_its_promise() {
    assert_guesses(&[
        (
            "3|20 30 50",
            "The second line has $n$ integers $p_i$ ($1 \\le p_i \\le 100$). They add up to $100$.",
            "p[n]: 1..100 total 100",
        ),
        (
            "3|2|1 2 1",
            "The second line has an integer $k$ ($1 \\le k \\le n$). The third line has $n$ integers $c_i$ ($1 \\le c_i \\le k$). \
            Each colour is used at least once.",
            "k: 1..n; c[n]: 1..k covering",
        ),
        (
            "2|0 7|7 0",
            "Each of the next $n$ lines has $n$ integers $d_{i,j}$ ($1 \\le d_{i,j} \\le 99$). The table is symmetric.",
            "repeat n { d[n]: 1..99 symmetric diagonal 0 }",
        ),
        (
            "3|###|#.#|###",
            "Each of the next $n$ lines has $n$ characters, `#` or `.`. The cave is surrounded by rock.",
            "s: grid n n \"#.\" border \"#\"",
        ),
        (
            "2|1 2|1 1",
            "Line $i$ of the next $n$ lines has an integer $k$ ($0 \\le k < n$) and $k$ integers $a_j$ ($1 \\le a_j \\le n$, $a_j \\ne i$).",
            "repeat n { k: 0..n-1, a[k]: 1..n distinct where a != round }",
        ),
    ]);
}

#[test]
fn words_come_from_earlier_lines_and_from_the_statements_lists() {
    assert_guesses(&[
        ("3|abb", "The second line has a string of $n$ letters between `a` and `f`.", "s: string n \"a-f\""),
        (
            "3|GGA",
            "The second line has a string $s$ of $n$ letters from the alphabet $\\{A, G, U\\}$.",
            "s: string n \"AGU\"",
        ),
        (
            "3|oak|elm|birch|2|oak elm|birch oak",
            "Then follow $n$ lines, each with a name of at most $9$ lowercase letters. The next line has an integer $m$ ($0 \\le m \\le 99$). \
            Then follow $m$ lines, each with two names, the ends of a road.",
            "repeat n { s: string 1..9 \"a-z\" distinct }; m: 0..99; graph n m among s",
        ),
        (
            "2|Ax|By",
            "Then follow $n$ lines, each with a word. It is `A`, `B` or `C`, followed by `x` or `y`. No word comes twice.",
            "repeat n { x: \"A\" | \"B\" | \"C\" ~ \"x\" | \"y\" distinct }",
        ),
        (
            "2|mist",
            "The second line has a word, one of:\n- `sun`\n- `mist`\n- `hail`",
            "x: \"hail\" | \"mist\" | \"sun\"",
        ),
    ]);
}

#[test]
fn a_sentence_finds_a_value_by_its_meaning() {
    assert_guesses(&[
        (
            "2|5 7|6 8",
            "Then follow $n$ lines, each with two integers $a$ and $b$ ($1 \\le a, b \\le 900$), the area and the budget of a town. \
            All budgets are different.",
            "repeat n { a: 1..900, b: 1..900 distinct }",
        ),
        (
            "2|5 7|6 8",
            "Then follow $n$ lines, each with two integers, a toll $t$ and a weight $w$ ($1 \\le t, w \\le 900$). \
            The sum of all weights is at most $5000$.",
            "repeat n { t: 1..900, w: 1..900 }; sum w <= 5000",
        ),
        ("2|0 2", "The second line has $n$ integers. All those integers are $0$, $1$ or $2$.", "a[n]: 0..2"),
        (
            "2|1 2|2 1",
            "Then follow $n$ lines, each with two integers $a$ and $b$ ($1 \\le a, b \\le 9$). It is known that $a$ and $b$ are in different teams.",
            "repeat n { a: 1..9, b: 1..9 where a != b }",
        ),
        ("30|7", "The second line has an integer $s$, the town where you start.", "s: 1..n"),
    ]);
}

#[test]
fn a_description_with_a_gap_is_filled_from_the_sample() {
    assert_guesses(&[
        (
            "2|5|7",
            "The next $n$ lines have $n$ integers $r_i$ ($1 \\le r_i \\le 30.000$).",
            "repeat n { r: 1..3e4 }",
        ),
        (
            "2|4 5|6",
            "Then follow $n$ lines. The $i$-th line has $n-i+1$ integers $m_j$ ($1 \\le m_j \\le 70$).",
            "repeat n { m[n-index+1]: 1..70 }",
        ),
        (
            "2|ann 5|bo 7",
            "Then follow $n$ lines, each with who lives there, followed by an integer $d$ ($0 \\le d \\le 700$).",
            "repeat n { s: string 1..10 \"a-z\", d: 0..700 }",
        ),
        (
            "3|1 2|2 3|1 3|3 2",
            "The next $n-1$ lines each have a road $u$ and $v$ ($1 \\le u, v \\le n$). The next $n-1$ lines have the new roads in the same format.",
            "tree n; tree n",
        ),
    ]);
}

#[test]
fn constraints_are_found_under_any_heading_and_end_where_the_subtasks_begin() {
    for constraints in [
        "## Technical Specification\n- $n \\in \\{1, 2, \\dots, 700\\}$",
        "## Constraints and Scoring\n- $1 \\le n \\le 700$\n\nThere are two test groups.\n- $n \\le 20$\n- $n$ is odd",
        "## Constraints\nIn all subtasks:\n- $1 \\le n \\le 700$\n\nSubtask 1 has $n \\le 20$.",
        "## Limits\nAlways $1 \\le n \\le 700$. For subtasks, also $n \\le 20$.",
    ] {
        let statement =
            format!("## Input\nOne line has an integer $n$.\n## Output\nA number.\n{constraints}");
        assert_eq!(guessed(&[("5", 1)], "", &statement, Notation::Plain).unwrap(), "n: 1..700");
    }
}

#[test]
fn a_question_a_denial_or_a_mention_promises_nothing() {
    let list = "The second line has $n$ integers $a_i$ ($1 \\le a_i \\le 3$).";
    let table = "Each of the next $n$ lines has $n$ integers $a_{i,j}$ ($0 \\le a_{i,j} \\le 9$).";
    let names =
        "Then follow $n$ lines, each with a name of at most $9$ lowercase letters. The last line has a name.";
    for (story, input, description, promise) in [
        ("Count the runs whose sum is $6$.", "3|1 2 3", list.to_owned(), "total"),
        ("", "3|1 1 1", format!("{list} The sum of any two adjacent ones is at most $n$."), "total"),
        (
            "",
            "3|1 2 3",
            format!("{list} It is not guaranteed that each value appears at least once."),
            "covering",
        ),
        ("", "3|1 2 3", format!("{list} Each box has at least one ball."), "covering"),
        ("Find the sum of the diagonal.", "2|1 2|3 1", table.to_owned(), "diagonal"),
        ("Determine whether the table is symmetric.", "2|1 2|2 1", table.to_owned(), "symmetric"),
        ("Find the perimeter.", "3|...|.#.|...", "Then $n$ lines have $n$ characters.".to_owned(), "border"),
        ("Tell whether it is in the list.", "2|ann|bertil|ann", names.to_owned(), "among"),
        (
            "Ann likes `ab` and `ba`.",
            "1|ab",
            "The second line has a string of lowercase letters.".to_owned(),
            "\"ba\"",
        ),
    ] {
        let guess =
            guessed(&[(input, 1)], "", &format!("{story}\n{HEAD} {description}"), Notation::Plain).unwrap();
        assert!(!guess.split("unread").next().unwrap().contains(promise), "{guess}");
    }
}

#[test]
fn alternatives_become_conditions() {
    assert_guesses(&[
        (
            "3|2 3 3",
            "The second line has $n$ integers $a_i$ ($a_i = -1$ or $1 \\le a_i \\le n$).",
            "a[n]: -1..n where a == -1 or 1 <= a",
        ),
        (
            "3|2 3 1",
            "The second line has $n$ integers $a_i$ ($1 \\le a_i \\le 9$, $a_i \\ne a_j$ if $i \\ne j$).",
            "a[n]: 1..9 distinct",
        ),
        (
            "2|1 2|2 70",
            "Each of the next $n$ lines has two integers $t$ and $x$ ($1 \\le t \\le 2$, $1 \\le x \\le 99$). If $t = 1$, then $x \\le n$.",
            "repeat n { t: 1..2, x: 1..99 where t != 1 or x <= n }",
        ),
        (
            "2|1 5|2",
            "Each of the next $n$ lines is an event: `1 x` ($1 \\le x \\le 9$) or\n\n- `2` : a visit.\n\nThere is at least one event of the second type.",
            "repeat n { choice with 2 { 1, x: 1..9; 2 } }",
        ),
        (
            "2|1 5|2",
            "Each of the next $n$ lines is an event: `1 x` ($1 \\le x \\le 9$) or\n\n- `2` : a visit.\n\nThere is at least one event of type 1.",
            "repeat n { choice with 1 { 1, x: 1..9; 2 } }",
        ),
    ]);
}

#[test]
fn strings_get_their_lengths_and_unquoted_words() {
    assert_guesses(&[
        (
            "2|ab|cd",
            "Each of the next $n$ lines has a word of at most $9$ lowercase letters. All words have the same length.",
            "let m: 1..9; repeat n { s: string m \"a-z\" }",
        ),
        (
            "2|abcd",
            "The second line has a word $s$ of at most $9$ lowercase letters. Its length is even.",
            "s: string 1..9 \"a-z\" where len(s) % 2 == 0",
        ),
        (
            "2|Tue|Mon",
            "Each of the next $n$ lines has a word, the day: Mon, Tue, Wed or Thu.",
            "repeat n { x: \"Mon\" | \"Thu\" | \"Tue\" | \"Wed\" }",
        ),
    ]);
}

#[test]
fn what_goes_without_saying_is_taken_from_the_examples() {
    assert_guesses(&[
        (
            "3|2|3 1",
            "The second line has an integer $k$ ($1 \\le k \\le n$). The third line has $k$ integers $c_i$ ($1 \\le c_i \\le n$).",
            "k: 1..n; c[k]: 1..n distinct",
        ),
        (
            "2|1 2|0",
            "Each of the next $n$ lines has an integer $k$ ($0 \\le k \\le 9$) and $k$ integers $a_j$ ($1 \\le a_j \\le n$).",
            "repeat n { k: 0..9, a[k]: 1..n distinct where a != round }",
        ),
        (
            "2|2 2|1 2|2 2",
            "The second line has two integers $m$ and $k$ ($1 \\le m \\le 9$, $1 \\le k \\le nm$). \
            Each of the next $k$ lines has two integers $r$ and $c$ ($1 \\le r \\le n$, $1 \\le c \\le m$).",
            "m: 1..9, k: 1..n*m; repeat k { r: 1..n, c: 1..m where distinct(r, c) }",
        ),
        (
            "2|-1 40",
            "The second line has $n$ integers, the heights. Each is at most $99$, and a lost one is $-1$.",
            "a[n]: -1..99",
        ),
    ]);
}

#[test]
fn bounds_in_words_find_their_values() {
    assert_guesses(&[(
        "2|1 2|2 1",
        "Each of the next $n$ lines has two integers: a toll (between $1$ and $500$) and a gate (between $1$ and $n$).",
        "repeat n { x: 1..500, y: 1..n }",
    )]);
}

#[test]
fn a_tree_may_be_binary() {
    let edges = "Each of the next $n-1$ lines has an edge $u$, $v$ ($1 \\le u, v \\le n$). It is guaranteed that the edges form";
    assert_guesses(&[
        ("3|1 2|1 3", &format!("{edges} a binary tree with root $1$."), "tree n binary"),
        (
            "3|1 2|1 3",
            &format!("{edges} a full binary tree."),
            "tree n; unread \"It is guaranteed that the edges form a full binary tree.\"",
        ),
    ]);
}

#[test]
fn a_word_may_be_of_two_kinds() {
    assert_guesses(&[
        (
            "3|4 pass 12",
            "The second line has $n$ words, each either an integer $a_i$ ($0 \\le a_i \\le 99$) or the word `pass`.",
            "a[n]: 0..99 or \"pass\"",
        ),
        (
            "2|3|1X",
            "Each of the next $n$ lines has a number between $1$ and $6$, followed by an optional letter `X`.",
            "repeat n { x: 1..6 or 1..6 ~ \"X\" }",
        ),
    ]);
}

#[test]
fn a_month_in_a_sample_stands_for_all() {
    let guess =
        guessed(&[("OCT 31", 1)], "", "## Input\nThe only line has a month and a day.", Notation::Plain)
            .unwrap();
    assert!(guess.contains("\"APR\" | \"AUG\" | \"DEC\" | \"FEB\""), "{guess}");
}

#[test]
fn the_ends_of_a_chain_are_no_elements_of_its_list() {
    assert_guesses(&[(
        "2|1 9|3 5",
        "The second line has two integers $x_s$ and $x_t$ ($0 \\le x_s, x_t \\le 99$). The third line has $n$ integers \
         $x_1, \\dots, x_n$ ($0 \\le x_i \\le 99$). It holds that $x_s < x_1 < \\dots < x_n < x_t$.",
        "xs: 0..99, xt: 0..99; x[n]: 0..99 sorted distinct where xs < x and x < xt",
    )]);
}

#[test]
fn values_are_distinct_together_where_the_sentence_has_the_noun_of_each() {
    assert_guesses(&[(
        "2|5 1 0 0|5 1 1 1",
        "Each of the next $n$ lines has four integers: the hour $h$ ($0 \\le h \\le 9$), the load $w$ ($1 \\le w \\le 9$), \
         and the coordinates $x, y$ of the pier ($0 \\le x, y \\le 9$). No two boats leave at the same hour from the same pier.",
        "repeat n { h: 0..9, w: 1..9, x: 0..9, y: 0..9 where distinct(h, x, y) }",
    )]);
}

#[test]
fn the_digits_of_a_grid_fill_their_stated_range() {
    assert_guesses(&[(
        "2|01|14",
        "Each of the next $n$ lines has a string of length $n$. A cell is $0$ or $1$ in a valley, and always between $0$ and $4$.",
        "repeat n { s: string n \"01234\" }",
    )]);
}

#[test]
fn what_a_value_is_of_ends_before_the_next_value() {
    assert_guesses(&[(
        "2|40 10|20 30",
        "Each of the next $n$ lines has two integers: the weight $w$ of the crate and its price $p$ ($1 \\le w, p \\le 99$). \
         No two crates have the same price.",
        "repeat n { w: 1..99, p: 1..99 distinct }",
    )]);
}

#[test]
fn a_count_may_have_its_noun_before_it() {
    assert_whole_guesses(&[(
        "2 1|3|5|4",
        "## Input\nThe first line has two integers: the number of old oaks $n$ ($1 \\le n \\le 9$) and the number of \
         young oaks $m$ ($1 \\le m \\le 9$). Each of the next $n$ lines has an integer $x$ ($1 \\le x \\le 99$). Each of \
         the next $m$ lines has an integer $y$ ($1 \\le y \\le 99$). No two oaks have the same position.",
        "n: 1..9, m: 1..9; repeat n { x: 1..99 distinct }; repeat m { y: 1..99 distinct where y not in x }",
    )]);
}

#[test]
fn the_last_letter_may_be_given_by_its_place() {
    assert_guesses(&[(
        "3|ABBC",
        "The second line has a string $s$ ($1 \\le |s| \\le 9$). Each character is an uppercase letter between `A` and the \
         $n$-th letter of the alphabet.",
        "s: string 1..9 \"A-Z\" first n",
    )]);
}

#[test]
fn a_value_that_may_be_a_vertex_or_an_edge_suits_both() {
    assert_whole_guesses(&[(
        "4 4|1 2|2 3|3 4|4 1|5|1|4|2|2|3",
        "## Input\nThe first line has two integers $n$ and $m$ ($2 \\le n, m \\le 50$). Each of the next $m$ lines has two \
         integers $u$ and $v$ ($1 \\le u, v \\le n$), the ends of an edge. The next line has an integer $q$ \
         ($1 \\le q \\le 9$). Each of the next $q$ lines has a value $x$.",
        "n: 2..50, m: 2..50; graph n m; q: 1..9; repeat q { x: 1..min(n, m) }",
    )]);
    let written = "unconfirmed x <= min(n, 5), y <= 9; n: 1..9, x: 1..min(n, 5), y: 1..9";
    assert_eq!(parse(written, Notation::Plain).unwrap().assumed.len(), 2);
}

#[test]
fn a_row_of_the_input_is_no_thing_that_a_value_names() {
    assert_whole_guesses(&[(
        "4 4|1 4|7|7|8|9",
        "## Input\nThe first line has two numbers $n$ and $m$ ($1 \\le n, m \\le 50$), where $n$ is the number of stops. On \
         the second row, there are two numbers. Each of the following $m$ rows has a fare $f$ ($1 \\le f \\le 9$).",
        "n: 1..50, m: 1..50; x: 1..n, y: 1..n; repeat m { f: 1..9 }",
    )]);
}
