mod asides;
mod clauses;
mod figures;
mod hints;
mod layouts;
mod meanings;
mod pairs;
mod promises;
mod sequences;
mod series;
mod stock;
mod wordings;

use proptest::prelude::*;

use super::*;
use crate::shape::parse;

/// The guess on one line, without its comments. Each example is an input and the number of its answer's lines.
fn guessed(
    examples: &[(&str, usize)],
    solution: &str,
    statement: &str,
    notation: Notation,
) -> Option<String> {
    let example = |&(input, lines): &(&str, usize)| Example {
        name: "sample".into(),
        input: input.replace('|', "\n") + "\n",
        answer_lines: Some(lines),
    };
    let examples: Vec<Example> = examples.iter().map(example).collect();
    let text = Clues::new(&examples, solution, &StatementText::read(statement), notation).guess()?;
    let lines = text.lines().skip(2).map(|line| line.split("  #").next().unwrap().trim());
    Some(lines.collect::<Vec<_>>().join("; ").replace("{;", "{").replace("; }", " }"))
}

const HEAD: &str = "## Input\nThe first line has an integer $n$ ($1 \\le n \\le 50$), the number of towns.";

/// Each case is a sample, what its statement says after [`HEAD`], and the guess after the first line.
fn assert_guesses(cases: &[(&str, &str, &str)]) {
    for (input, description, shape) in cases {
        let guess = guessed(&[(input, 1)], "", &format!("{HEAD} {description}"), Notation::Plain).unwrap();
        assert_eq!(guess, format!("n: 1..50; {shape}"));
    }
}

fn assert_whole_guesses(cases: &[(&str, &str, &str)]) {
    for (input, statement, shape) in cases {
        assert_eq!(guessed(&[(input, 1)], "", statement, Notation::Plain).unwrap(), *shape);
    }
}

#[test]
fn samples_alone_give_the_layout() {
    for (examples, shape) in [
        (&[("3|5 -1 20", 1), ("1|7", 1)][..], "n: 1..10; a[n]: -100..100"),
        (
            &[("2|3 9|40 5 6|abc|2 7|8 9|ba", 2)],
            "t: 1..10; tests t { n: 1..10, x: 1..10; a[n]: 1..100; s: string n \"a-z\" }",
        ),
        (&[("4|1 2 30|2 3 5|2 4 7", 1)], "n: 1..10; tree n, x: 1..100"),
        (&[("2 3|.#.|..#", 1)], "n: 1..10, m: 1..10; repeat n { s: string m \"#.\" }"),
        (&[("4 3|1 2|2 3|3 1", 1), ("3 1|1 2", 1)], "n: 1..10, m: 1..10; graph n m"),
        (
            &[("4|add 50|pop|add 7|pop", 2)],
            "n: 1..10; repeat n { choice { \"add\", x: 1..100 where grow(1); \"pop\" where grow(-1) } }",
        ),
        (&[("3|0.5 12|1.25 7|2.0 9", 3)], "t: 1..10; tests t { x: float 0..10 places 2, y: 1..100 }"),
        (&[("7|3 1 2 7 5 4 6", 1)], "n: 1..10; a[n]: permutation"),
        (&[("2|TGATGC", 1), ("1|GGCATTA", 1)], "x: 1..10; s: string 1..10 \"ACGT\""),
        (&[("4|1 2|2 3|3 1|4 1", 4)], "n: 1..10; graph n n connected"),
        (&[("5|9|3|1 2|2 5|4 3", 1)], "x: 1..10; n: 1..10; m: 1..10; graph n m"),
        (&[("2|09:30|17:05", 1)], "n: 1..10; repeat n { x: 0..23 digits 2 ~ \":\" ~ 0..59 digits 2 }"),
        (&[("3 4|S..#|.#..|...G", 1)], "n: 1..10, m: 1..10; s: grid n m \"#.GS\" once \"GS\""),
    ] {
        for statement in ["", "# abc1-a\n", "# A\n\n<https://example.com/a>\n"] {
            assert_eq!(guessed(examples, "", statement, Notation::Plain).unwrap(), shape);
        }
    }
}

#[test]
fn the_statement_gives_bounds_and_names_to_a_layout_from_samples() {
    let statement = "Given a list.\n\n## Input\n\nThe first line has $t$ ($1 \\le t \\le 10\\,000$).\n\
        Each test has $n$ and $k$ ($2 \\leq n \\leq 2 \\cdot 10^{5}$, $1 \\le k < n$), and then\n\
        $h_1, \\dots, h_n$ ($-10^9 \\le h_i \\le 10^9$). The sum of $n$ over all test cases does not exceed $2 \\cdot 10^5$.";
    assert_eq!(
        guessed(&[("2|3 2|4 50 6|2 1|8 9", 2)], "", statement, Notation::Plain).unwrap(),
        "t: 1..1e4; tests t { n: 2..2e5, k: 1..n-1; h[n]: -1e9..1e9 }; sum n <= 2e5"
    );
}

#[test]
fn a_description_in_prose_gives_the_layout_and_what_it_promises() {
    for (input, description, shape) in [
        // The sample cannot tell `n` from `m`.
        (
            "3 3|1 2 5|2 3 7|3 1 2",
            "The first line has two integers $n$ and $m$ ($2 \\le n \\le 50$, $1 \\le m \\le 99$). Each of the next $m$ lines \
            has three integers $u$, $v$, $w$ ($1 \\le u, v \\le n$, $0 < w < 10^9$), a one-way road. It is possible to reach town $n$.",
            "n: 2..50, m: 1..99; graph n m connected directed, w: 1..999999999; unread \"It is possible to reach town n.\"",
        ),
        (
            "2|1 1|-4 7",
            "The first line contains a positive integer $N \\le 1\\,500$. Then follow $N$ lines, each with two integers $x$ and $y$, \
            at most $900$ in absolute value. No two points are the same.",
            "n: 1..1500; repeat n { x: -900..900, y: -900..900 where distinct(x, y) }",
        ),
        (
            "4|1 1 2|GAT",
            "The first line has an even integer $n$ ($2 \\le n \\le 80$). The second line has $n-1$ integers $p_2, \\dots, p_n$ \
            ($1 \\le p_i < i$). The third line has a string of at most $1000$ letters, each `A`, `C`, `G` or `T`.",
            "n: 2..80 where n % 2 == 0; p[n-1]: 1..index; s: string 1..1000 \"ACGT\"",
        ),
        // Nothing limits the grid's area, so the guess does.
        (
            "1 2|ab",
            "The first line has two integers $h$ and $w$ ($1 \\le h, w \\le 10^5$). The next $h$ lines each have $w$ lowercase letters.",
            "h: 1..1e5, w: 1..1e5; repeat h { s: string w \"a-z\" }; sum h*w <= 1e6",
        ),
        (
            "12|up",
            "The first line contains an integer $1 \\le h \\le 10^{1000}$. The second line contains a word, either \"up\" or \"down\".",
            "h: 1..10^1000; x: \"down\" | \"up\"",
        ),
    ] {
        let statement = format!("## Input\n{description}\n## Output\nOne number, at most 5.");
        assert_eq!(guessed(&[(input, 1)], "", &statement, Notation::Plain).unwrap(), shape);
    }
}

#[test]
fn relations_between_many_values_become_part_of_the_shape() {
    let head = "## Input\nThe first line has an integer $n$ ($1 \\le n \\le 1.5 \\cdot 10^3$).";
    for (input, description, shape) in [
        (
            "2|1 5|3 5",
            "The second line has $n$ integers $a_i$. The third line has $n$ integers $b_i$ ($1 \\le a_i \\le b_i \\le 9$).",
            "a[n]: 1..9; b[n]: a..9",
        ),
        (
            "2|9 0",
            "The second line has $n$ integers $h_i$ ($0 \\le h_i \\le 9$), in non-increasing order. It holds that $h_n = 0$.",
            "h[n]: 0..9 descending where index != n or h == 0",
        ),
        (
            "2|3 7|5 7",
            "Then $n$ lines describe the track $f$. The $i$-th line has two integers $t_i$ and $v_i$ ($t_{i-1} < t_i \\le 5000$, $1 \\le v_i \\le 9$).",
            "repeat n { t: 1..5000 sorted distinct, v: 1..9 }",
        ),
        (
            "2|1 3|5 8",
            "Then follow $n$ lines, each with two integers $s$ and $e$ ($0 \\le s < e \\le 9000$). The shifts are given in order and do not overlap.",
            "repeat n { s: 0..8999, e: s+1..9000 where s > previous(e) }",
        ),
        (
            "1|ann -4",
            "Then a line has a name of 1-20 lowercase letters and a non-zero integer $s$, at most one thousand in absolute value.",
            "s2: string 1..20 \"a-z\", s: -1000..1000 where s != 0",
        ),
        (
            "7|2 3",
            "The second line has two integers $a$ and $b$ ($1 \\le a, b \\le 25$, $a \\cdot b \\le 99$), the total numbers of teams and games.",
            "a: 1..25, b: 1..25 where a*b <= 99",
        ),
        (
            "3|0|1 1|2 1 2",
            "Then follow $n$ lines, each with an integer $k$ followed by $k$ integers $p_1, \\dots, p_k$ ($1 \\le p_j < i$).",
            "repeat n { k: 0..round-1, p[k]: 1..round-1 distinct }",
        ),
        (
            "2|2 1 4|1 8",
            "Then follow $n$ lines, each with an integer $k$ followed by $k$ distinct integers between $1$ and $9$. It holds that $k_1 + \\dots + k_n \\le 5000$.",
            "repeat n { k: 1..5000, a[k]: 1..9 distinct }; sum k <= 5000",
        ),
        (
            "2|.S|~.",
            "Each of the next $n$ lines has $n$ characters: `.` for land, `~` for water, or `S` for the start. There is exactly one start, and at least one water cell.",
            "s: grid n n \".S~\" once \"S\" with \"~\"",
        ),
        (
            "2|3|1 2|2 1|1 2",
            "The next line has an integer $m$ ($0 \\le m \\le 99$). Then follow $m$ lines, each with a road $u$ and $v$ ($1 \\le u, v \\le n$). \
            There may be several roads between two towns. The graph is connected.",
            "m: 0..99; graph n m connected multi",
        ),
        (
            "7|0.5 3/4",
            "The second line has a real number $p$ ($10^{-3} \\le p \\le 1$) with at most $4$ decimals, and a word $f$, a fraction. Its parts obey $1 \\le x, y \\le 50$.",
            "p: float 0.001..1 places 0..4, f: 1..50 ~ \"/\" ~ 1..50",
        ),
        (
            "1|2 7|3 9",
            "Then come two cats. A cat is a line with two integers $w$ and $h$ ($1 \\le w \\le 20$, $1 \\le h \\le 30$).",
            "w: 1..20, h: 1..30; w2: 1..20, h2: 1..30",
        ),
    ] {
        let guess = guessed(&[(input, 1)], "", &format!("{head} {description}"), Notation::Plain).unwrap();
        assert_eq!(guess, format!("n: 1..1500; {shape}"));
    }
}

#[test]
fn a_promise_that_the_shape_lacks_is_quoted_and_a_description_is_not() {
    let head = "## Input\nThe first line has an integer $n$ ($1 \\le n \\le 50$). Each of the next $n$ lines has three integers \
        $x$, $y$ and $r$ ($1 \\le x, y, r \\le 99$), a pond.";
    for (sentence, is_quoted) in [
        ("No two ponds touch.", true),
        ("Each pond lies strictly inside the park.", true),
        ("No three centres lie on the same line.", true),
        ("You may assume that a route exists.", true),
        ("No two ponds have the same position, and none of them overlap.", true),
        ("No two ponds have the same position.", false),
        ("They are ordered by age, and no two have the same age.", false),
        ("There are exactly $n-1$ deep ponds.", true),
        ("Ponds may overlap, and are not necessarily distinct.", false),
        ("It is guaranteed that the numbers are separated by single spaces.", false),
        ("The input has been made in such a way that a route exists.", true),
        ("The sum over the sizes of all ponds is odd.", true),
        ("The oldest tree is at intersection $1$.", false),
        ("If a route exists, it starts at the first pond.", false),
        ("$r$ denotes the distance that it is possible to swim.", false),
    ] {
        let guess =
            guessed(&[("2|1 2 1|8 9 1", 1)], "", &format!("{head} {sentence}"), Notation::Plain).unwrap();
        assert_eq!(guess.contains("unread"), is_quoted, "{guess}");
    }
    for (story, is_quoted) in [
        ("It is guaranteed that the frog gets home.", true),
        ("You may assume that the ponds do not overlap.", true),
        ("The ponds never overlap.", true),
        ("You may assume that the park is flat.", false),
        ("The frog never touches the grass.", false),
    ] {
        let guess =
            guessed(&[("2|1 2 1|8 9 1", 1)], "", &format!("{story}\n\n{head}"), Notation::Plain).unwrap();
        assert_eq!(guess.contains("unread"), is_quoted, "{guess}");
    }
}

#[test]
fn a_picture_of_the_input_gives_the_layout_in_english_and_japanese() {
    for (input, statement, shape) in [
        (
            "2 2|.#|#.|3 8",
            "### Constraints\n- $1 \\le H, W \\le 500$\n- $0 \\le A_1 < \\dots < A_W \\le 99$\n- $S_{i,j}$ is `.` or `#`.\n\
            ### Input\n```\nH W\nS_{1,1}S_{1,2}\\ldots S_{1,W}\n\\vdots\nS_{H,1}S_{H,2}\\ldots S_{H,W}\nA_1 \\ldots A_W\n```",
            "h: 1..500, w: 1..500; repeat h { s: string w \"#.\" }; a[w]: 0..99 sorted distinct",
        ),
        (
            "1|3|1 2|2 3",
            "### 制約\n- $T$ は $1$ 以上 $100$ 以下の整数\n- $2 \\le N \\le 10^5$\n- $1 \\le u_i < v_i \\le N$\n- $N$ の総和は $10^5$ 以下\n\
            ### 入力\n```\n$T$\n$\\mathrm{case}_1$\n:\n$\\mathrm{case}_T$\n```\n各ケースの形式:\n```\nN\nu_1 v_1\n:\nu_{N-1} v_{N-1}\n```",
            "t: 1..100; tests t { n: 2..1e5; tree n ordered }; sum n <= 1e5",
        ),
    ] {
        assert_eq!(guessed(&[(input, 1)], "", statement, Notation::Plain).unwrap(), shape);
    }
}

#[test]
fn each_kind_of_query_gets_the_values_and_bounds_that_the_statement_gives_it() {
    let head = "## Input\nFirst $n$ and $q$ ($1 \\le n, q \\le 10^5$), then $a_i$ ($|a_i| \\le 10^9$).\n";
    for (queries, forms, shape) in [
        (
            "1 2 7|2 1 4|1 5 9|2 2 5",
            "- `1 p x` ($1 \\le p \\le n$, $0 \\le x \\le 99$)\n- `2 l r` ($1 \\le l \\le r \\le n$)\n- `3 x` ($1 \\le x \\le n$)",
            "choice { 1, p: 1..n, x: 0..99; 2, l: 1..n, r: l..n; 3, x: 1..n }",
        ),
        (
            "1 2 4 7|2 1 4|1 5 5 9|2 2 5",
            "Each is \"$1$ $l$ $r$ $x$\" or \"$2$ $l$ $r$\".\n$1 \\le l \\le r \\le n$\n$1 \\le x \\le 99$",
            "choice { 1, l: 1..n, r: l..n, x: 1..99; 2, l: 1..n, r: l..n }",
        ),
        (
            "SET 7|ASK|SET 50|ASK",
            "`SET a` ($0 \\le a \\le 99$) or `ASK`",
            "choice { \"SET\", a2: 0..99; \"ASK\" }",
        ),
        ("1 2|2 4|1 5|3 4", "Then $l_i$ and $r_i$ ($1 \\le l_i \\le r_i \\le n$).", "l: 1..n, r: l..n"),
    ] {
        let input = format!("7 4|1 2 3 4 50 6 7|{queries}");
        assert_eq!(
            guessed(&[(&input, 2)], "", &format!("{head}{forms}"), Notation::Plain).unwrap(),
            format!("n: 1..1e5, q: 1..1e5; a[n]: -1e9..1e9; repeat q {{ {shape} }}")
        );
    }
}

#[test]
fn proconio_gives_names_and_the_samples_give_the_line_breaks() {
    let solution = "fn main() { input! { n: usize, q: usize, mut a: [i64; n] } for _ in 0..q { ask(); } }
        fn ask() { proconio::input! { (l, r): (Usize1, usize) } }";
    let statement = "- 1 ≤ N, Q ≤ 100,000\n- 0 ≤ A_i ≤ 10⁹\n- 1 ≤ L_i ≤ R_i ≤ N";
    assert_eq!(
        guessed(&[("2|1|7 9|1 2", 1)], solution, statement, Notation::Plain).unwrap(),
        "n: 1..1e5; q: 1..1e5; a[n]: 0..1e9; repeat q { l: 1..n, r: l..n }"
    );
    assert_eq!(
        guessed(&[], solution, "", Notation::Plain).unwrap(),
        "n: 1..10, q: 1..10; a[n]: 1..10; repeat q { l: 1..10, r: 1..10 }"
    );
}

#[test]
fn a_loop_around_proconio_reads_a_list_or_a_tree() {
    for (inner, input, shape) in [
        ("w: u64", "3|40 50", "n: 1..10; w[n-1]: 1..100"),
        ("w: u64", "3|40|50", "n: 1..10; repeat n-1 { w: 1..100 }"),
        ("u: Usize1, v: Usize1", "4|1 2|2 3|2 4", "n: 1..10; tree n"),
    ] {
        let solution =
            format!("fn main() {{ input! {{ n: usize }} for _ in 0..(n - 1) {{ input! {{ {inner} }} }} }}");
        assert_eq!(guessed(&[(input, 1)], &solution, "", Notation::Plain).unwrap(), shape);
    }
}

#[test]
fn the_size_of_a_table_is_no_bound_of_its_values() {
    let solution = "impl Solution { pub fn f(g: Vec<Vec<i32>>) -> i32 { 0 } }";
    let statement = "## Constraints\n- It has 1 to 8 rows of the same length, and 1 to 8 columns.\n- Every value is between 0 and 15.\n\
        - If there are several answers, you may print any.";
    let guess = guessed(&[("[[2,7]]", 1)], solution, statement, Notation::LeetCode).unwrap();
    assert!(guess.ends_with("]: 0..15") && guess.matches(": 1..8;").count() == 2, "{guess}");
}

#[test]
fn a_leetcode_signature_gives_a_shape_in_its_notation() {
    let solution = "impl Solution { pub fn f(nums: Vec<i32>, k: i32, s: String) -> i32 { 0 } }";
    let statement = "## Constraints\n- `2 <= nums.length <= 10^4`\n- `-10^9 <= nums[i] <= 10^9`\n- `1 <= k <= nums.length`\n- `0 <= s.length <= 50`";
    assert_eq!(
        guessed(&[("[2,7]|1|\"abc\"", 1)], solution, statement, Notation::LeetCode).unwrap(),
        "let nums_length: 2..1e4; nums[nums_length]: -1e9..1e9; k: 1..len(nums); s: string 0..50 \"a-z\""
    );
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 60, ..crate::seeded() })]

    #[test]
    fn a_guess_reads_the_input_that_it_came_from(input in "([0-3a\"é.-]{1,3}[ |]){1,8}", statement in "([a-c1²_(){}|,-]{0,3} ?[≤<]){0,5}") {
        if let Some(text) = guessed(&[(&input, 1)], "", &statement, Notation::Plain) {
            let read = parse(&text, Notation::Plain).unwrap().read(input.replace('|', "\n").as_bytes(), crate::shape::Strictness::Layout);
            prop_assert!(read.is_ok(), "{text}: {read:?}");
        }
    }
}
