//! The many ways in which statements word a layout and its bounds.

use super::*;

#[test]
fn a_line_whose_length_is_not_told_gets_it_from_the_samples() {
    assert_guesses(&[
        ("3|4 9 2", "The second line has the array $h$ ($0 \\le h_i < 500$).", "h[n]: 0..499"),
        ("3|4 9 2", "The second line has the $n$ old tolls, all between $1$ and $700$.", "a[n]: 1..700"),
        (
            "2|1 2|3 4|1|7 8",
            "The next $n$ lines contain their coordinates. The next line has $m$ ($1 \\le m \\le 9$). The next $m$ \
            lines contain those of the wells. All coordinates are at most $99$.",
            "repeat n { x: 1..99, y: 1..99 }; m: 1..9; repeat m { z: 1..99, u: 1..99 }",
        ),
        (
            "2|1 2|3 4",
            "Then follows an $n \\times n$ table $d$, with $0 \\le d_{ij} \\le 800$.",
            "repeat n { d[n]: 0..800 }",
        ),
        (
            "2|oak 3|elm 40",
            "Each of the next $n$ lines has a name and a toll. Names have at most $8$ lowercase letters. Tolls are \
            between $0$ and $70$.",
            "repeat n { s: string 1..8 \"a-z\", x: 0..70 }",
        ),
    ]);
}

#[test]
fn lines_are_told_apart_however_they_are_described() {
    assert_guesses(&[
        (
            "3|4 9 2|1 1 7",
            "The next two lines each have $n$ integers, $a_i$ and $b_i$ respectively ($1 \\le a_i \\le 20$, $1 \\le \
            b_i \\le 30$).",
            "a[n]: 1..20; b[n]: 1..30",
        ),
        (
            "2|2 1 5 2 6|1 3 3",
            "Each of the next $n$ lines starts with an integer $k$ ($1 \\le k \\le 9$). Then follow $k$ pairs of \
            integers between $1$ and $60$.",
            "repeat n { k: 1..9, a[2*k]: 1..60 }",
        ),
        (
            "2|01|11",
            "Each of the next $n$ lines contains $n$ character each, `0` or `1`.",
            "repeat n { s: string n \"01\" }",
        ),
        (
            "2|ab|abc",
            "Then comes a line with the name $s$, a string of lowercase letters ($1 \\le |s| \\le 70$). The last line \
            has the text $t$, a string of at most $90$ lowercase letters.",
            "s: string 1..70 \"a-z\"; t: string 1..90 \"a-z\"",
        ),
        (
            "2|oak elm|elm ash",
            "The next $n$ lines are of the form `a b`, with two names of at most $9$ lowercase letters.",
            "repeat n { s: string 1..9 \"a-z\", s2: string 1..9 \"a-z\" }",
        ),
        (
            "2|1 -> 5|2 -> 7",
            "Each of the next $n$ lines is $a$ `->` $b$, with $1 \\le a, b \\le 90$.",
            "repeat n { a: 1..90, x: \"->\", b: 1..90 }",
        ),
        (
            "2|4 5 6",
            "The second line has the coordinates $x_1, y_1, z_1$ of the mill, all between $-90$ and $90$.",
            "x1: -90..90, y1: -90..90, z1: -90..90",
        ),
        (
            "2|3|2 1 3|1 2",
            "The second line has $m$ ($1 \\le m \\le 90$), the number of goods. Each of the next $n$ lines has $k$ \
            followed by $k$ goods that the town sells.",
            "m: 1..90; repeat n { k: 1..m, a[k]: 1..m distinct }",
        ),
        (
            "2|go west",
            "The second line has at most $30$ words. Each word has at most $9$ lowercase letters.",
            "s[1..30]: string 1..9 \"a-z\"",
        ),
        (
            "2|oak elm|elm ash",
            "Each of the next $n$ lines has two town names of at most $9$ lowercase letters.",
            "repeat n { s: string 1..9 \"a-z\", s2: string 1..9 \"a-z\" }",
        ),
        (
            "2|+ 1 2|? 1",
            "Each of the next $n$ lines is an order. If it is `+`, two integers $a$ and $b$ follow ($1 \\le a, b \\le \
            80$). An order of type `?` is followed by one integer $c$ ($1 \\le c \\le 90$).",
            "repeat n { choice { \"+\", a: 1..80, b: 1..80; \"?\", c: 1..90 } }",
        ),
        (
            "2|2 1 2|1 2",
            "Each of the next $n$ lines has an integer $m$ ($1 \\le m \\le n$) followed by $m$ integers between $1$ \
            and $n$. Let $S$ be the sum of $m$. It holds that $S \\le 300$.",
            "repeat n { m: 1..n, a[m]: 1..n distinct }; sum m <= 300",
        ),
    ]);
}

#[test]
fn a_description_may_begin_with_an_overview_or_number_its_lines() {
    assert_whole_guesses(&[
        (
            "12|15",
            "## Input\nThe input has two integers, each on its own line. The first line is the low tide $a$ ($0 \\le \
            a \\le 40$). The second line is the high tide $b$ ($a \\le b \\le 40$).",
            "a: 0..40; b: a..40",
        ),
        (
            "3|4",
            "## Input\nEach line has an integer less than $70$. The first line has the width, $w$, and the second \
            line has the depth, $d$.",
            "w: 1..69; d: 1..69",
        ),
        (
            "2 1|3 9|2 5|6",
            "## Input\n- Line 1: Two integers $n$ and $m$ ($1 \\le n, m \\le 40$)\n- Lines $2..n+1$: Two integers $a$ \
            and $b$ ($1 \\le a, b \\le 70$)\n- Lines $n+2..n+m+1$: One integer $c$ ($1 \\le c \\le 80$)",
            "n: 1..40, m: 1..40; repeat n { a: 1..70, b: 1..70 }; repeat m { c: 1..80 }",
        ),
        (
            "2 7|1|4",
            "A ferry has $n$ cars. The question is whether a place always exists. The first line has two integers $n$ \
            and $k$ ($1 \\le n, k \\le 60$). Each of the next $n$ lines has an integer $w$ ($1 \\le w \\le k$).",
            "n: 1..60, k: 1..60; repeat n { w: 1..k }",
        ),
        (
            "2|1 2 5 7|2 1 9",
            "Input\nThe first line has an integer N (2 ≤ N ≤ 40). The next N lines each contains several integers: Ai \
            Ki (Ci)1, (Ci)2, · · · , (Ci)Ki (1 ≤ Ai ≤ N; 1 ≤ Ki ≤ 30; 0 ≤ (Ci)j ≤ 99).",
            "n: 2..40; repeat n { a: 1..n, k: 1..30, c[k]: 0..99 }",
        ),
        (
            "0 0 3 100",
            "## Input\nThe only line has four integers between $0$ and $100$.",
            "x: 0..100, y: 0..100, z: 0..100, u: 0..100",
        ),
    ]);
}

#[test]
fn bounds_are_read_in_more_markup_and_more_words() {
    assert_guesses(&[
        ("2|7", "The second line has $k$ ($1 \\le k \\le \\num{40000}$).", "k: 1..4e4"),
        ("2|7", "The second line has $k$ ($1 \\le k \\le 40\\thinspace000$).", "k: 1..4e4"),
        ("4|2", "The second line has $k$ ($1 \\le k \\le \\lceil n/2 \\rceil$).", "k: 1..((n+2-1)/2)"),
        ("4|2", "The second line has $k$ ($0 \\le k \\le \\min(30, n$).", "k: 0..min(30,n)"),
        (
            "2|7 3",
            "The second line has $\\Delta$ and $\\hat{x}$ ($0\\% \\le \\Delta \\le 80\\%$, $0^\\circ \\le \\hat{x} \
            \\le +90^\\circ$).",
            "delta: 0..80, xhat: 0..90",
        ),
        ("2|7", "The second line has a price between £2 and £700.", "x: 2..700"),
        (
            "2|2 5 6|1 7",
            "Each of the next $n$ lines has $k$ ($1 \\le k \\le 9$) and then $k$ integers, its stops, numbered from \
            $1$ to $700$.",
            "repeat n { k: 1..9, a[k]: 1..700 }",
        ),
        ("2|7 9", "The second line has $n$ integers. The lengths are between $2$ and $600$.", "a[n]: 2..600"),
        ("2|7 9", "The second line has $n$ tolls, each at most $600$.", "a[n]: 1..600"),
        ("2|7 9", "The second line has $n$ integers ($\\le 600$).", "a[n]: 1..600"),
        ("2|7", "The second line has an integer between zero and $900$.", "x: 0..900"),
        ("2|7", "The second line has an integer from $1$ up to and including $250$.", "x: 1..250"),
        ("2|7", "The second line has an integer in the range 2–600.", "x: 2..600"),
        ("2|7", "The second line has an integer strictly between $0$ and $90$.", "x: 1..89"),
        ("2|7 8", "The second line has $n$ integers. No toll is above $600$.", "a[n]: 1..600"),
        ("2|7", "The second line has an integer with at most $40$ digits.", "x: 1..10^40-1"),
        ("2|-1 1", "The second line has $n$ integers $s_i = \\pm 1$.", "s[n]: -1 | 1"),
        ("2|0 1", "The second line has $n$ integers ($0$ or $1$).", "a[n]: 0..1"),
        (
            "2|4,17",
            "The second line has two integers between $1$ and $70$ with a comma between them.",
            "x: 1..70 ~ \",\" ~ 1..70",
        ),
        (
            "2|1 2|3 4",
            "Each of the next $n$ lines has the $x$- and $y$-coordinates of a town, both between $-80$ and $80$.",
            "repeat n { x: -80..80, y: -80..80 }",
        ),
        (
            "2|abc|ab",
            "The second line has a string $s$ of at most $90$ lowercase letters. The third line has a string $t$ of \
            them, and $t$ is no longer than $s$.",
            "s: string 1..90 \"a-z\"; t: string 1..len(s) \"a-z\"",
        ),
        (
            "2|abc|3",
            "The second line has a string $s$ of length $m$ ($1 \\le m \\le 90$) in lowercase. The third line has $p$ \
            ($1 \\le p \\le m$).",
            "s: string 1..90 \"a-z\"; p: 1..len(s)",
        ),
    ]);
}

#[test]
fn subtasks_and_the_story_give_the_bounds_that_the_input_lacks() {
    assert_whole_guesses(&[
        (
            "3",
            "## Input\nThe line has $n$.\n\n| Group | Points | Limits |\n|---|---|---|\n| 1 | 30 | $1 \\le n \\le 9$ |\n\
            | 2 | 70 | $1 \\le n \\le 900$ |",
            "n: 1..900",
        ),
        (
            "3",
            "## Input\nThe line has $n$. Subtask 1: $1 \\le n \\le 9$. Subtask 2: $1 \\le n \\le 900$.",
            "n: 1..900",
        ),
        (
            "3",
            "## Input\nThe line has $n$ ($1 \\le n \\le 900$). In tests worth 20% of the points, $n \\le 9$.",
            "n: 1..900",
        ),
        (
            "3",
            "## Input\nThe line has $n$.\n## Constraints\nFor 30% of the tests, $1 \\le n \\le 9$.\n\nFor 100% of the \
            tests, $1 \\le n \\le 900$.",
            "n: 1..900",
        ),
        (
            "3",
            "## \\inputsection\nThe line has $n$ ($1 \\le n \\le 900$).\n## \\outputsection\nPrint YES if $n \\le 9$.",
            "n: 1..900",
        ),
        (
            "3 2",
            "## Input\nThe line has $n$ and $k$.\n## Scoring\n- Subtask 1: $2 \\le n \\le 9$, $1 \\le k \\le 5$\n- \
            Subtask 2: $2 \\le n \\le 900$, $1 \\le k \\le n$",
            "n: 2..900, k: 1..n",
        ),
        (
            "2|ab|c",
            "## Input\nThe first line has $n$ ($1 \\le n \\le 90$). Each of the next $n$ lines has a word of \
            lowercase letters.\n## Scoring\n- Subtask 1: the total length of the words is at most $100$.\n- Subtask \
            2: the total length of the words is at most $7000$.",
            "n: 1..90; repeat n { s: string 1..7000 \"a-z\" }; sum len(s) <= 7000",
        ),
        (
            "2|5 6",
            "## Input\nThe first line has $n$ ($1 \\le n \\le 90$). The second line has $n$ integers.\n## Scoring\nIn \
            all subtasks the integers are between $3$ and $800$.",
            "n: 1..90; a[n]: 3..800",
        ),
        (
            "3 2",
            "## Input\nThe line has $n$ and $k$.\n## Scoring\n| Group | $n$ | $k$ |\n|---|---|---|\n| 1 | $\\le 20$ | \
            $\\le 5$ |\n| 2 | $\\le 900$ | $\\le 70$ |",
            "n: 1..900, k: 1..70",
        ),
        (
            "3 2",
            "## Input\nThe line has $n$ and $k$.\n## Output\nPrint the route. It is guaranteed that $1 \\le k \\le n \
            \\le 80$. You may assume that a route exists.",
            "n: 1..80, k: 1..n; unread \"You may assume that a route exists.\"",
        ),
        (
            "2|5|6",
            "## Input\nThe first line has the number of crates. Each of the next lines has the weight of one. There \
            are at most $300$ crates. Weights are between $1$ and $70$.",
            "n: 1..300; repeat n { x: 1..70 }",
        ),
        (
            "2|5 6",
            "There are at most $300$ crates.\n## Input\nThe first line has $n$, the number of crates. The second line \
            has $n$ integers between $1$ and $70$.",
            "n: 1..300; a[n]: 1..70",
        ),
        (
            "ab|c|de",
            "## Input\nThe input has at most $200$ lines, each with a word of at most $8$ lowercase letters.",
            "repeat 1..200 { s: string 1..8 \"a-z\" }",
        ),
        (
            "2 3|abc|def",
            "## Input\nThe first line has the number of rows and the number of columns. The map follows in lowercase \
            letters. It has at most $40$ rows and at most $70$ columns.",
            "n: 1..40, m: 1..70; repeat n { s: string m \"a-z\" }",
        ),
        (
            "3 2",
            "## Input\nThe line has $n$ and $k$ ($1 \\le k \\le n$).\n## Scoring\n- Subtask 1: $2 \\le n \\le 9$\n- \
            Subtask 2: $2 \\le n \\le 900$",
            "n: 2..900, k: 1..n",
        ),
        (
            "3 2",
            "A hall has $n$ doors ($1 \\le n \\le 90$), of which $k$ are open ($0 \\le k \\le n$).\n## Input\nThe \
            line has $n$ and $k$.",
            "n: 1..90, k: 0..n",
        ),
    ]);
}

#[test]
fn a_value_without_bounds_takes_those_that_go_without_saying() {
    assert_guesses(&[
        (
            "3|1 3",
            "The second line has two integers $s$ and $t$, where the trip starts and stops.",
            "s: 1..n, t: 1..n",
        ),
        (
            "3|4|3 4",
            "The second line has $m$ ($1 \\le m \\le 40$). The last line contains a row and a column.",
            "m: 1..40; x: 1..n, y: 1..m",
        ),
        (
            "2|5 6|-7 8|1 2",
            "Each of the next $n$ lines has two integers $x$ and $y$ ($|x|, |y| \\le 700$). The last line has two \
            integers, the position of the mill.",
            "repeat n { x: -700..700, y: -700..700 }; z: -700..700, u: -700..700",
        ),
        (
            "4|1 1 2",
            "The second line has $n-1$ integers, the parent of each town but the first.",
            "a[n-1]: 1..index",
        ),
        (
            "3|2|1 7|3 1",
            "The second line has an integer $m$. Each of the next $m$ lines has two integers $r$ and $c$ ($1 \\le r \
            \\le n$, $1 \\le c \\le 9$). No two pairs are the same.",
            "m: 1..n*9; repeat m { r: 1..n, c: 1..9 where distinct(r, c) }",
        ),
        (
            "3|KQXM|ZZAC|BRTE",
            "Each of the next $n$ lines has a code of uppercase letters.",
            "repeat n { s: string 4 \"A-Z\" }",
        ),
        (
            "3|1 4|2 2|3 9",
            "Each of the next $n$ lines has two integers between $1$ and $31$, the first and the last day of a fair.",
            "repeat n { x: 1..31, y: x..31 }",
        ),
    ]);
}

#[test]
fn an_alphabet_is_read_from_names_and_ranges() {
    assert_guesses(&[
        (
            "3|a.b",
            "The second line has a string of length $n$ with only lowercase letters and periods.",
            "s: string n \"a-z.\"",
        ),
        (
            "3|abb",
            "The second line has a string of length $n$ with only the first $5$ lowercase letters.",
            "s: string n \"a-e\"",
        ),
        ("3|132", "The second line has a string of $n$ digits between $1$ and $6$.", "s: string n \"1-6\""),
        ("3|NEN", "The second line has $n$ characters from `NESW`.", "s: string n \"ENSW\""),
        (
            "3|0?1",
            "The second line has a string of length $n$ made of zeros, ones and question marks.",
            "s: string n \"01?\"",
        ),
        (
            "3|a b!",
            "The second line has at most $60$ printable characters.",
            "s: string 1..60 \"a-zA-Z0-9!\\\"#$%&'()*+,\\-./:;<=>?@[\\\\]^_`{|}~ \"",
        ),
        ("6|(([(([", "The second line has a string of length $n$.", "s: string n \"()[]\""),
    ]);
}

#[test]
fn a_range_is_read_from_what_a_value_is_called() {
    assert_guesses(&[
        ("1|4711", "The second line has a four-digit number.", "x: 1000..9999"),
        ("1|0.5", "The second line has a real number $a$ ($0 \\le a \\le 2\\pi$).", "a: float 0..6.283185"),
        ("1|1E00", "The second line has a string of $4$ hex digits.", "s: string 4 \"0-9A-F\""),
        (
            "2|0 1|0 0",
            "Each of the next $n$ lines has $n$ integers. The $j$th on the $i$th line is $1$ if a ferry goes there, \
             and $0$ otherwise. A town has a number between $0$ and $n-1$.",
            "repeat n { a[n]: 0..1 }",
        ),
    ]);
}

#[test]
fn a_line_is_read_by_its_number_or_by_the_kinds_in_brackets() {
    assert_guesses(&[
        (
            "2|4 5|6 7",
            "The second line has $a_1, \\dots, a_n$, $n$ integers. The third line has $b_1, \\dots, b_n$, $n$ integers. \
             All of them satisfy $1 \\le a_1, \\dots, a_n, b_1, \\dots, b_n \\le 99$.",
            "a[n]: 1..99; b[n]: 1..99",
        ),
        (
            "2|4 5",
            "Line 2 consists of $n$ integers between $1$ and $9$, without repetitions.",
            "a[n]: 1..9 distinct",
        ),
    ]);
    let listed = "Each of the next $n$ lines describes a trip: the start (a string); the goal (a string); the fare \
                  (an integer). All fares are between $1$ and $90$.";
    let guess =
        guessed(&[("2|ab cd 5|ef gh 7", 1)], "", &format!("{HEAD} {listed}"), Notation::Plain).unwrap();
    assert!(guess.ends_with("s2: string 1..10 \"a-z\", x: 1..90 }"), "{guess}");
}
