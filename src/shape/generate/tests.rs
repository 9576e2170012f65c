use proptest::prelude::*;

use super::*;
use crate::shape::{Notation, Strictness, parse};

const SHAPES: [&str; 70] = [
    "t: 1..1e4; tests t { n: 2..2e3, k: 1..n; a[n]: -1e9..1e9; s: string n \"a-z\"; tree n }; sum n <= 2e3",
    "n: 1..60, m: 0..1e3; graph n m connected from 0, w: 1..9, \"x\" | \"y\"",
    "n: 1..1e3, m: 5..50; graph n m",
    "n: 0..1e5; a[n]: -5..5 distinct sorted; p[n]: permutation",
    "h: 1..1e3, w: 1..1e3; grid h w \".#\"; a[h][w]: 0..1; sum h*w <= 500",
    "n: 1..50, q: 1..50; repeat q { choice { 1, l: 1..n, r: l+1..n; 2, x: -0.5..0.5 places 1; { \"go\"; y: float 0..n } } }",
    "q: 0..9; repeat q { choice with 2 { 1, x: 1..9; 2 } }; repeat 1..3 { choice with 'ask' { 'ask'; 'add', x: 1..9 } }",
    "x: float 1e-8..1e-7, y: float 1.00000001..1.00000002",
    "repeat 1..9 { n: 1..9, a[n]: 1..2^n }; 0",
    "s: string 0..20 \"a-c \"; k: 0..len(s); b[1..5]: string 1..3 \"01\"",
    "x: -2^63..2^63-1; a[3]: -2^63..2^63-1 distinct; b[3]: -2^63..2^63-1",
    "t: 1..100; tests t { q: 2..9; repeat q { s: string 2..50 \"ab\" } }; sum len(s) <= 300",
    "n: 2..9; \"\"; repeat 2*n { k: 0..3, a[k]: 1..n }",
    "n: 1..5, k: 2..n, m: max(n, 4)..min(k*k, 20)",
    "n: 1..50, m: 0..99; repeat m { u: 1..n, v: 1..n, w: -9..9 where u != v and w != 0 and distinct(u, v) }",
    "n: 2..99, m: 2..99 where n % 2 == 0 or m % 2 == 0; a[n]: -1..m where a != 0; x: 1..1e9 where x % 25 == 0",
    "n: 1..300; repeat n { x: 1..n distinct, y: 1..400 sorted distinct, z: 0..3 sorted }",
    "n: 1..20, m: 0..400; graph n m directed connected; k: 0..99; graph n k acyclic from 0; tree n ordered",
    "n: 1..99; p[n-1]: 1..index; repeat n { q: 0..index-1, -1 | 2 | 5 }",
    "n: 1..50; s: string 2*n \"()[]\" balanced; t: string 1..9 \"()\" balanced",
    "h: 1..9, w: 1..9; grid h w \".#\" once \"SG\"; s: string 1..5 \"a-c\" once \"a\"",
    "k: 0..5, dice[k]: \"+d\" | \"-d\" ~ 3..10; at: 0..23 digits 2 ~ \":\" ~ 0..59 digits 2 ~ \"am\" | \"pm\"",
    "a: 7..10^40, b: 0..10^50-1, c: 1..2^64; x: float 1e13..1e14, y: float -1e30..1e30, z: float 0..1e9 places 9",
    "n: 1..99; repeat n { s: string 1..3 \"ab01\" distinct }; a[n]: 1..99; sum a <= 200",
    "t: 1..9; tests t { n: 1..99; a[n]: 0..1; n: 1..99; b[n]: 0..1 }; sum n <= 60",
    "p: 1..1e18, a: 1..99, b: 1..99 where p prime and gcd(a, b) == 1; c[3]: 1..3 where c != index",
    "h: 1..400, w: 1..400 where h*w <= 400; grid h w \"ab\"",
    "t: 1..3; tests t { n: 0..50; a[n]: 1..9; b[n]: a+1..9; c[n]: 1..3 where c != a; d[n]: -9..9 descending }",
    "n: 1..30; repeat n { k: 0..round-1, a[k]: 1..round-1 distinct }; repeat n { x: -99..99 descending distinct }",
    "n: 1..9, m: 0..99; graph n m connected multi loops; k: 0..99; graph n k multi directed; graph n n-1 loops ordered",
    "t: 1..300, n: 0..99; repeat n { l: 0..t-1, r: l+1..t where l > previous(r) }; repeat 9 { l: 1..9, r: l..9 where l >= previous(r) }",
    "h: 1..9, w: 1..9; grid h w '.#' with '#' once 'S'; s: string 1..9 'abc' with 'abc'",
    "n: 1..99; a[n]: 0..1e9 sorted where index != n or a == 1e9; x: 1..1e18 where x % 1e9 == 7; f[n]: float 0..9 places 0..3",
    "n: 1..30, m: 0..60; repeat n { s: string 1..3 'a-e' distinct, x: 1..4 where x != 2 }; graph n m among s, w: 1..9",
    "n: 2..9; s[n]: 'A' | 'K' ~ 1..5 distinct; repeat 9 { a: among s, 'takes', b: among s where a != b }; c[2]: among s distinct",
    "n: 1..75, k: 1..75; a[k]: 1..n total n; b[2][3]: -9..9 total 0..k sorted; c[0..2]: 0..2^62 total 0..5; d[n]: 1..k covering",
    "n: 1..20; d[n][n]: 1..9 symmetric diagonal 0; repeat n { x: 1..2, e[n]: 0..1 symmetric }; f[2][2]: 1..2 diagonal -1; s[n]: string 0..2 'ab'",
    "h: 1..9, w: 1..9; grid h w '.#' border '#'; r: 1..9, c: 1..9; grid r c '.#' once 'SG' border '#' with '#'",
    "h: 1..9, w: 1..9; grid h w '.#' ends '.'; r: 1..9, c: 1..9; grid r c '.#' once 'S' ends '.'; s: string 0..9 'ab' ends 'a' with 'b'",
    "n: 1..30, m: 1..30; repeat n { a[m]: 1..n*m where distinct(a) }; b[n]: -9..9 total -9e18..-1",
    "n: 1..30; k[n]: 0..9; top[n]: 1..99; repeat n { a[k]: 1..top; repeat k { x: 2..top where x != k } }; sum k <= 99",
    "n: 1..30, m: 0..40, s: 0..n-1, t: 0..n-1; graph n m route s t from 0 directed; k: 1..9; graph n k route 1 n",
    "tests 1..20 { n: 0..2, m: 0..2; repeat 0..3 { x: 0..1 }; 0 }; 0, 0; 0",
    "n: 1..999; repeat n { x: -1000..1000, y: 0..500 where convex(x, y) clockwise }; repeat 3..9 { x: 0..5, y: 0..5 where convex(x, y) touching }",
    "t: 1..9; tests t { n: 3..200; repeat n { x: -1e9..1e9, y: 0..500 where polygon(x, y) counterclockwise } }",
    "n: 0..40; repeat n { x: 0..99, y: -1e18..1e18, w: 1..9 where scattered(x, y) }",
    "k: 1..1e4, m: 0..300; repeat m { l: 0..k-1, r: l..k-1 where intervals(l, r) }",
    "n: 1..99; repeat n { x: float -99..99 places 2, y: float -99..99 places 2, r: float 0.5..9 places 2 where circles(x, y, r) touching }",
    "n: 3..100; repeat n { x: 0..100, y: 0..100 where polygon(x, y) }",
    "n: 1..40; repeat n { a: 0..99, b: 0..99, c: 0..99, d: 0..99 where segments(a, b, c, d) touching }; repeat n { l: 0..99, r: l..99 where intervals(l, r) touching }",
    "n: 1..20; repeat n { x: 0..100, y: 0..100, r: -5..-1 where circles(x, y, r) }",
    "a: float 0..1 places 1 where a > 0.16 and a <= 0.26",
    "n: 1..400; repeat n { a: 0..98, b: 0..98, c: a+1..99, d: b+1..99 where boxes(a, b, c, d) }; repeat n { l: -n..n, r: l..n, y: 1..n where boxes(l, y, r, y) }",
    "n: 0..300; repeat n { a: -99..99, b: -99..99, c: -99..99, d: -99..99 where segments(a, b, c, d) and a != c }",
    "n: 1..60, k: 1..60; p[n]: 0..n where rooted(p, 0); q[n-1]: 1..n where rooted(q); repeat n { u: -1..n-1, c: 1..k covering where rooted(u, -1) }",
    "n: 2..40, m: 1..n-1; repeat m { x: 1..n distinct, y: 1..2 where distinct(x, y) }; a[n-m]: 1..n distinct where a not in x; u: 1..n, v: 1..2 where (u, v) not in (x, y)",
    "n: 1..1e6 where 2^62 % n == 0; k: 1..n where n % k == 0",
    "a: float 0..1, b: float 0..1 places 2 where a < b and a + 2*b <= 0.9; n: 0..30; c[n]: float -1..1 places 3 sorted distinct where c > a",
    "n: 1..40; a[2*n]: 1..n times 2; b[n]: 1..20 times 1..3 sorted; repeat n { c: -1e9..1e9 times 2..3 }",
    "n: 1..40, k: 0..50; a[n]: -9..9 with k of -9e18..-1; repeat n { x: 0..9 with 1..3 of 4..5, y: 1..9 total 2*n }",
    "n: 2..40; a[n]: -1e9..1e9 kinds 2..3; s: string n 'a-z' kinds 1..4; repeat n { x: 1..9 kinds 2 }",
    "t: 1..3; tests t { n: 1..60, k: 1..9; w[n]: string 1..60 'ab'; v[n]: string k 'ab' }; sum letters(w) <= 60; sum letters(v) <= 99",
    "n: 0..40; a[n]: 1..2 changing; s: string n 'ab' changing; t: string 2..9 'a-e' with 2 of 'b-c'",
    "q: 0..99; repeat q { choice { '+', x: 1..5, y: 1..1e9 where add(x, y); '-', x: 1..5, y: 1..1e9 where remove(x, y) } }",
    "n: 1..9; a[n]: 1..9 where add(a); repeat 50 { choice { 1, x: 1..9 where absent(x) and add(x); 2, x: 1..9 where remove(x); 3, x: 1..9 where present(x) } }",
    "t: 1..3; tests t { repeat 0..40 { choice { 'put', p: 0..size where grow(1); 'cut', p: 0..size-1 where grow(-1); 'top' where present() } }; 0 }",
    "c: 0..9 where grow(c); repeat 30 { choice { 1, p: 1..9 where grow(p); 2, p: 1..9 where grow(-p) } }",
    "n: 1..99; tree n binary, w: 1..9; tree n binary ordered from 0",
    "n: 1..30; a[n]: 0..1e4 or 'skip' | 'pass'; repeat n { x: 1..4 or 1..4 ~ 'L', y: -1 or 1..n }",
    "n: 1..40; repeat n { s: string 1..40 'ab' distinct }; sum len(s) <= 40; k: 1..26; t: string 0..9 'a-z' first k",
];

fn generator(text: &str, notation: Notation) -> ShapeGenerator {
    ShapeGenerator::new(parse(text, notation).unwrap()).unwrap()
}

fn all() -> impl Iterator<Item = ShapeGenerator> {
    let leetcode =
        "let h: 1..4; let w: 0..4; g[h][w]: 0..15; grid h w \"01\"; s[0..3]: string 0..3 'a\"\\\\', k: 1..h";
    SHAPES
        .iter()
        .map(|text| generator(text, Notation::Plain))
        .chain([generator(leetcode, Notation::LeetCode)])
}

fn full(text: &str, halvings: u8, style: Style) -> String {
    let input = generator(text, Notation::Plain).generate(Sample::full(1, Full { halvings, style }));
    String::from_utf8(input.unwrap()).unwrap()
}

fn mistake(text: &str) -> String {
    let Mistake { place, cause, remedy } =
        parse(text, Notation::Plain).and_then(ShapeGenerator::new).unwrap_err();
    format!("{}:{}: {cause}; {remedy}", place.line, place.column)
}

#[test]
fn every_generated_input_is_valid_and_is_made_again_from_its_draws() {
    for generator in all() {
        let varied = (0..60).map(|seed| {
            let size = [1, 3, 10, 100][seed as usize / 15];
            if seed % 4 == 2 { Sample::mixed(seed, size) } else { Sample::new(seed, size) }
        });
        let full = Style::ALL
            .into_iter()
            .chain([Style::Mixed; 4])
            .zip(0..)
            .map(|(style, index)| Sample::full(index.into(), Full { halvings: index % 3, style }));
        for sample in varied.chain(full) {
            let input = generator.generate(sample).unwrap();
            let shown = String::from_utf8_lossy(&input);
            let draws = generator
                .shape
                .draws(&input, Strictness::Exact)
                .unwrap_or_else(|violation| panic!("{violation}\n{shown}"));
            let (again, drawn) = generator.replay(&draws).unwrap();
            assert_eq!(String::from_utf8_lossy(&again), shown);
            assert!(drawn.iter().map(|draw| draw.value).eq(draws), "{shown}");
        }
    }
}

#[test]
fn a_full_input_has_the_largest_counts_in_the_style_that_is_asked_for() {
    assert_eq!(
        full("n: 1..3; k[n]: 1..9; repeat n { a[k]: 7 }; sum k <= 6", 0, Style::Wide),
        "3\n4 1 1\n7 7 7 7\n7\n7\n"
    );
    let tests = "t: 1..100; tests t { n: 1..800; a[n]: 1..1e9 }; sum n <= 800";
    assert!(full(tests, 0, Style::Random).starts_with("1\n800\n"));
    assert!(full(tests, 3, Style::Random).starts_with("1\n100\n"));
    assert!(full(tests, 0, Style::ManyTests).starts_with("100\n8\n"));
    assert_eq!(full("n: 1..4; a[n]: 1..4", 0, Style::Reversed), "4\n4 3 2 1\n");
    assert_eq!(
        full("n: 1..3; repeat n { x: 1..1e9 }", 0, Style::Equal),
        format!("3\n{}", "1000000000\n".repeat(3))
    );
    assert_eq!(full("n: 1..4; tree n", 0, Style::Path), "4\n1 2\n2 3\n3 4\n");
    assert_eq!(full("n: 1..4; tree n", 0, Style::Star), "4\n1 2\n1 3\n1 4\n");
    let edges = "n: 1..4; repeat n-1 { u: 1..n, v: 1..n where u != v }";
    assert_eq!(full(edges, 0, Style::Path), "4\n1 2\n2 3\n3 4\n");
    assert_eq!(full(edges, 0, Style::Star), "4\n1 2\n1 3\n1 4\n");
    assert_eq!(full("n: 1..4; p[n-1]: 1..index", 0, Style::Path), "4\n1 2 3\n");
    for product in ["h: 1..99, w: 1..99; a[h][w]: 0..1; sum h*w <= 36", "h: 1..36, w: 1..36/h; a[h][w]: 0..1"]
    {
        for (style, start) in [(Style::Wide, "1 36\n"), (Style::Tall, "36 1\n"), (Style::Square, "6 6\n")] {
            assert!(generator(product, Notation::Plain).styles().contains(&style));
            assert!(full(product, 0, style).starts_with(start), "{product} {style:?}");
        }
    }
    assert_eq!(full("x: float 1e13..1e14 places 2", 0, Style::Equal), "100000000000000.00\n");
    assert_eq!(
        full("float 0..1.5 places 0..3, float 0..2 places 0..3, float 0..2", 0, Style::Equal),
        "1.5 2 2.0\n"
    );
    assert_eq!(full("1..1,100..100,min(200,300)", 0, Style::Random), "1 100 200\n");
    for all_words in
        ["n: 1..1024; s[n]: string 10 '01' distinct", "n: 1..1024; s[n]: 1..512 ~ 'a' | 'b' distinct"]
    {
        assert!(
            Style::ALL.into_iter().all(|style| full(all_words, 0, style).starts_with("1024\n")),
            "{all_words}"
        );
    }
    assert_eq!(full("n: 1..1e12", 1, Style::Random), "500000000000\n");
}

#[test]
fn a_stock_is_filled_in_the_sorted_style_and_up_to_its_last_value() {
    let queries = full(
        "q: 1..200; repeat q { choice { 2, x: 1..9 where remove(x); 1, x: 1..9 where add(x) } }",
        0,
        Style::Sorted,
    );
    assert!(queries.lines().skip(1).take(100).all(|line| line.starts_with("1 ")) && queries.contains("\n2 "));
    assert!(
        full("n: 1..500; repeat n { x: 1..n where absent(x) and add(x) }", 0, Style::Random)
            .starts_with("500\n")
    );
}

#[test]
fn a_kind_that_does_not_fit_leaves_the_stock_as_it_was() {
    let shape =
        parse("choice { { x: 1..9 where add(x); 'a' }; { x: 1..9 where absent(x); 'b' } }", Notation::Plain);
    assert!(shape.unwrap().read(b"5\nb\n", Strictness::Exact).is_ok());
}

#[test]
fn counts_that_no_input_has_are_halved_and_that_is_told() {
    let words =
        generator("n: 1..64; repeat n { s: string 1..64 'ab' distinct }; sum len(s) <= 64", Notation::Plain);
    let largest = Sample::full(1, Full { halvings: 0, style: Style::Random });
    let (input, made) = words.generate_until(largest, &Cancel::default()).unwrap();
    assert!(input.starts_with(b"16\n") && made.shortfall() == 2, "{made}");
}

#[test]
fn a_mixed_input_has_a_pattern_for_each_list() {
    let is_dense_beside_equal = |values: Vec<i64>| {
        let (a, b) = values[1..].split_at(values[0] as usize);
        a.len() == 40
            && a.iter().all(|&a| a < 100)
            && a[0] != a[39]
            && b.iter().all(|&own| own == b[0] && own > 1000)
    };
    assert!(mixtures("n: 1..40; a[n]: 1..1e9; b[n]: 1..1e9").any(is_dense_beside_equal));
}

/// The values of many mixed inputs.
fn mixtures(text: &str) -> impl Iterator<Item = Vec<i64>> {
    let generator = generator(text, Notation::Plain);
    (0..1000).map(move |seed| {
        let input =
            generator.generate(Sample::full(seed, Full { halvings: 0, style: Style::Mixed })).unwrap();
        generator.shape.draws(&input, Strictness::Exact).unwrap()
    })
}

#[test]
fn a_lone_value_of_a_mixed_input_is_often_a_part_of_the_lists_total() {
    let is_part = |values: &Vec<i64>| {
        let total: i64 = values[2..].iter().sum();
        total > 1000 && (total / 8..total).contains(&values[0])
    };
    assert!(mixtures("k: 1..1e18, n: 1..1000; a[n]: 0..4").filter(is_part).count() > 40);
}

#[test]
fn a_mixed_list_may_be_a_palindrome_or_have_runs() {
    let lists = Vec::from_iter(mixtures("a[40]: 1..1e9"));
    let kinds = |list: &[i64]| std::collections::HashSet::<_>::from_iter(list).len();
    assert!(lists.iter().any(|list| kinds(list) == 20 && !list[..20].is_sorted() && list[0] == list[39]));
    assert!(lists.iter().any(|list| {
        let runs = list.chunk_by(PartialEq::eq).count();
        (8..20).contains(&runs) && kinds(list) == runs && !list.is_sorted()
    }));
}

#[test]
fn a_mixed_tree_may_be_both_deep_and_wide() {
    let degree = |ends: &[i64], vertex| ends.iter().filter(|&&end| end == vertex).count();
    let is_broom =
        |ends: Vec<i64>| degree(&ends, 20) == 21 && (2..20).all(|vertex| degree(&ends, vertex) == 2);
    assert!(mixtures("tree 40").any(is_broom));
}

#[test]
fn a_cancelled_input_is_given_up_part_way() {
    let cancel = Cancel::default();
    cancel.cancel();
    for text in ["n: 1..999; a[n]: 1..9", "n: 1..999; repeat n { x: 1..9 }"] {
        let largest = Sample::full(1, Full { halvings: 0, style: Style::Random });
        assert!(generator(text, Notation::Plain).generate_until(largest, &cancel).is_err());
    }
}

#[test]
fn a_mistake_has_its_place_and_its_remedy() {
    for (text, start, remedy) in [
        ("n: 1..5\na[m]: 1..9", "2:3: `m` is not defined", "`m: 1..100`"),
        ("n: 1..5\nrepaet n { x: 1..2 }", "2:1: `repaet` is not defined", "`repeat`"),
        ("n: 1..5 k: 1..n", "1:9: expected the end of the line", "comma"),
        ("n: 9..5", "1:4: the range 9..5 is empty", "lower bound first"),
        ("n: 1..5; repeat n { x: 1..2", "1:19: this `{` is never closed", "add a `}`"),
        ("n: 1..5; a[2n]: 1..2", "1:12: a number runs into a name", "2*n"),
        ("n: -1..1e19", "1:4: this range goes beyond", "10^100"),
        ("a[1..4]: 1..9, k: 1..9", "1:1: this ends only where its line does", "put it last"),
        ("s: string 1..4 'a ', k: 1..9", "1:1: this ends only where its line does", "put it last"),
        (&format!("repeat 1e6 {{ '{}' }}", "w".repeat(60_000)), "1:14: an input could have more", "lower"),
        ("a[4e7]: 1..1e9 distinct", "1:3: an input could have more than 10 million sorted", "lower"),
        ("n: 1..9; a[n]: 1..9; b[n+1]: 1..a", "1:33: `a` is not a single integer", "len(a)"),
        ("n: 1..9; graph n n loops acyclic", "1:16: a loop is a cycle", "remove"),
        ("repeat 1e4 { x: 1..1e9 where x*x % 4 == 3 }", "1:30: no values were found", "ranges"),
        ("x: 1..9 distinct", "1:1: only a list, or a value in a `repeat`", "a[n]"),
        ("n: 1..9; k: 1..9 where n < 5", "1:24: this condition is on no value", "line of its last"),
        ("a: 1..5, b: 6..9 where a > b", "1:24: no values were found", "ranges"),
        ("s: string 3 '()' balanced", "1:11: balanced brackets need an even length", "2*n"),
        ("s[3]: string 1 'ab' distinct", "1:1: the range has too few values", "widen"),
        ("s[3]: string 2 'ab'; t: among s", "1:31: expected the name of earlier distinct words", "distinct"),
        ("a[3]: 1..5 total 16", "1:12: no values of this number and range", "change"),
        ("grid 3 3 'ab' symmetric", "1:15: only a table of integers can be", "generator.rs"),
        ("choice with 2 { 1; 2 }", "1:13: `with` needs a `repeat`", "repeat q"),
        ("repeat 2 { choice with 3 { 1; 2 } }", "1:24: no kind of line starts with this", "with 2"),
        ("a[3]: 1..5 symmetric", "1:1: this needs a square table", "d[n][n]"),
        ("repeat 3 { k: 1..9, d[3]: k..9 symmetric }", "1:21: this needs a square table", "d[n][n]"),
        ("a[3]: 1..5 covering total 9", "1:21: `total 9` does not go with `covering`", "remove"),
        ("a[3]: 1..5 changing sorted", "1:12: `changing` does not go with `sorted`", "remove"),
        (
            "w[2]: string 1..5 'a'; k: 1..letters(w)",
            "1:38: expected a list of strings, alone in a `sum`",
            "sum letters(w)",
        ),
        (
            "w[2]: string 1..5 'a'; sum letters(w) + 1 <= 9",
            "1:36: expected a list of strings, alone",
            "sum letters(w)",
        ),
        ("a[3]: 1..5 times 2", "1:12: no values of this number", "change"),
        ("x: 1..5 total 5", "1:9: `total 5` does not go with a single value", "remove"),
        ("a[3]: float 0..1 total 1", "1:18: `total 1` does not go with anything but integers", "remove"),
        ("a[3]: 1..5 with 2", "1:18: expected `of`", "with k of"),
        (
            "s: string 3 'abc' with 2 of 'ac'",
            "1:29: the alphabet lacks these, or has others between",
            "list them",
        ),
        ("grid 2 2 'ab' changing", "1:15: `changing` is about one string", "repeat h"),
        ("repeat 2 { x: 1..9 where remove(x) }", "1:26: no line was found that suits the stock", "`choice`"),
        ("x: 1..9 or 'a b'", "1:12: `or` chooses among single words", "`choice`"),
        (
            "repeat 3 { x: 1..5, y: 1..x changing }",
            "1:29: `y changing` does not go with a range that differs",
            "remove",
        ),
        ("a[3]: 1..index total 4", "1:16: `total 4` does not go with a range that differs", "remove"),
        ("repeat 3 { a[size]: 1..9 where grow(1) }", "1:14: `size` can bound a value", "count with"),
        ("graph 5 5 binary", "1:7: only a tree can be", "`tree n binary`"),
        ("s: string 3 'ab' changing ends 'a'", "1:18: `changing` does not go with `ends`", "remove"),
        ("a[2]: 1..9 where remove(a)", "1:18: a list is not one value here", "`add(a)`"),
        (
            "tests 2 { s[2]: 'a' | 'b' distinct }; t: among s",
            "1:48: expected the name of earlier",
            "distinct",
        ),
        ("s[2]: 'a' | 'b' distinct; t: among s; a[t]: 1..9", "1:41: `t` is a word", "`where`"),
        ("grid 2 2 '.' once 'S' border '.'", "1:8: there is no room", "greater"),
        ("grid 3 3 '.' border '#'", "1:14: a border is made of one character", "border"),
        ("s: string 2 'ab' once 'b' ends 'a'", "1:11: there is no room", "greater"),
        ("s: string 3 'a' ends 'b'", "1:17: the ends are made of one character", "ends"),
        ("x: 1..9 ~ 1..9", "1:15: nothing shows where a part", "mark"),
        ("n: 11..20; a[n]: 1..10 distinct", "1:18: the range has too few values", "widen"),
        ("n: 1..9, k: n+1..n", "1:13: this range is empty", "lower"),
        ("n: 1..3, m: 4..9; graph n m", "1:27: a graph has at most", "fewer edges"),
        ("n: 2..9; graph n 0 route 1 n", "1:18: a route takes an edge", "raise"),
        ("n: 2..9; graph n n connected route 1 n", "1:16: `route` does not go with", "remove"),
        ("n: 2..9; graph n n route n 1 ordered", "1:16: `route` does not go with", "remove"),
        ("n: 2..9; connected graph n n route n 1 directed", "1:26: `route` does not go with", "remove"),
        ("n: 2..9; tree n route n 1 directed", "1:15: `route` does not go with", "remove"),
        ("repeat 1..9 { 0 }; 0", "1:8: its rounds start with the line that ends them", "differ"),
        ("t: 5..9; tests t { n: 3..9 }; sum n <= 14", "1:31: even the smallest", "raise"),
        ("n: 1..1e18; a[n]: 1..2", "1:15: an input could have more than 50 million", "lower the bounds"),
        ("t: 1..1e4; tests t { n: 1..2e5; a[n]: 1..2 }", "1:35: an input could have more", "sum n"),
        ("repeat 1e6 { repeat 1e6 { x: 1..2 } }", "1:21: an input could have more", "lower"),
        ("choice { a[1e12]: 1..2; 1 }", "1:12: an input could have more", "lower"),
        ("choice { 1; a[1e12]: 1..2 }", "1:15: an input could have more", "lower"),
        (
            "repeat 99 { x: 0..9, y: 0..9 where polygon(x, y) }",
            "1:36: so many figures cannot",
            "generator.rs",
        ),
        ("x: 0..9, y: 0..9 where convex(x, y)", "1:24: this is about the rounds", "repeat"),
        (
            "repeat 3 { x: 0..9, y: 0..9 where convex(x, y) and scattered(x, y) }",
            "1:52: a value can be part of only one",
            "stricter",
        ),
        ("p[5]: 1..index where rooted(p)", "1:22: parents up to `index` always", "drop"),
        ("repeat 2 { x: 0..9, y: 0..9 where convex(x, y) }", "1:35: no rounds were found", "widen"),
        (
            "repeat 3 { x: 0..9, y: 0..9 where circles(x, y) }",
            "1:35: `circles` takes 3 single values",
            "(x, y, r)",
        ),
        (
            "x: 0..9; repeat 3 { y: 0..9 where convex(x, y) }",
            "1:35: these must be values of this line",
            "line",
        ),
        ("a[2]: 1..9; b: 1..9 where b not in a", "1:36: no earlier distinct values", "`distinct`"),
        (
            "x: float 0..1, y: float 0..1 where x*y < 1",
            "1:36: a decimal can only be compared",
            "generator.rs",
        ),
        ("x: float 0..1, y: 0..x", "1:22: `x` is not an integer", "`where`"),
        ("n: 1..200,000", "1:7: a comma starts another value", "200_000"),
        ("n: 1..524,288", "1:7: a comma starts another value", "200_000"),
        ("n: -1,000..5", "1:5: a comma starts another value", "200_000"),
        (&format!("x: {}1", "(".repeat(9999)), "1:37: it is nested", "flatten"),
    ] {
        let said = mistake(text);
        assert!(said.starts_with(start) && said.contains(remedy), "{said}");
    }
}

#[test]
fn an_input_that_does_not_fit_is_refused_where_it_departs() {
    for (shape, input, refusal) in [
        ("n: 1..5; a[n]: 1..9", "3\n1 2\n", "line 2, column 4: a has length 2, and must have 3"),
        ("n: 1..5; a[n]: 1..9", "1\n1 2\n", "line 2, column 3: expected the end of the line, found `2`"),
        ("n: 1..5, k: 1..n", "2 3\n", "line 1, column 3: k is 3, outside 1..2"),
        ("n: 1..5", "03\n", "line 1, column 1: expected n, an integer, found `03`"),
        ("n: 1..5", "3\n4\n", "line 2, column 1: expected the end of the input, found `4`"),
        ("p[3]: permutation", "1 2 1\n", "line 1, column 5: p has 1 twice"),
        ("tree 4", "1 2\n2 3\n3 1\n", "line 1, column 1: the edges do not connect all 4 vertices"),
        (
            "repeat 2 { choice with 2 { 1; 2 } }",
            "1\n1\n",
            "line 1, column 1: no line of the block starts with 2",
        ),
        ("graph 3 2", "1 2\n2 1\n", "line 2, column 1: the edge 2 1 is there twice"),
        ("grid 1 2 \".#\"", ".x\n", "line 1, column 2: a row of the grid has `x`, which its alphabet lacks"),
        ("repeat 2 { n: 1..9 }; sum n <= 9", "5\n5\n", "line 2, column 1: the sum of n reaches 10, above 9"),
        (
            "repeat 1 { n: 1..9 }; repeat 1 { n: 1..9 }; sum n <= 9",
            "5\n5\n",
            "line 2, column 1: the sum of n reaches 10, above 9",
        ),
        ("u: 1..5, v: 1..5 where u != v", "2 2\n", "line 1, column 3: v is 2, which breaks `u != v`"),
        (
            "p[3]: 2..1e10 where p prime",
            "2 998244353 3215031751\n",
            "line 1, column 13: p is 3215031751, which breaks `p prime`",
        ),
        ("repeat 2 { x: 1..5 sorted }", "2\n1\n", "line 2, column 1: x is 1, which breaks `x sorted`"),
        ("graph 3 3 acyclic", "1 2\n2 3\n3 1\n", "line 1, column 1: the edges have a cycle"),
        ("a[2]: 1..9; b[2]: 1..a", "9 2\n5 5\n", "line 2, column 3: b is 5, outside 1..2"),
        (
            "repeat 2 { l: 1..9, r: l..9 where l > previous(r) }",
            "1 4\n4 5\n",
            "line 2, column 1: l is 4, which breaks `l > previous(r)`",
        ),
        ("a[2]: 1..9 descending", "1 2\n", "line 1, column 3: a is not sorted: 2 follows a smaller value"),
        ("grid 2 1 '.' with '#'", ".\n.\n", "line 1, column 1: the grid lacks `#`"),
        ("x: float 0..9 places 1..2", "3\n", "line 1, column 1: x has 0 decimal places, fewer than 1"),
        (
            "graph 3 2 connected multi",
            "1 2\n2 1\n",
            "line 1, column 1: the edges do not connect all 3 vertices",
        ),
        ("a[3]: 1..3 covering", "3 1 3\n", "line 1, column 1: a breaks `covering`: 2 is missing"),
        (
            "k: 1..3; s: string 2 'a-c' first k",
            "2\nac\n",
            "line 2, column 1: s breaks `first k`: place 2 has a later one",
        ),
        ("tree 4 binary", "1 2\n3 1\n1 4\n", "line 1, column 1: vertex 1 has more than two children"),
        ("a[2]: 1..9 total 5", "1 3\n", "line 1, column 1: a breaks `total 5`: they add up to 4"),
        (
            "a[4]: 1..9 times 2",
            "1 3 3 3\n",
            "line 1, column 1: a breaks `times 2`: the number of times that 1 comes is 1",
        ),
        (
            "a[3]: 1..9 kinds 1..2",
            "4 5 6\n",
            "line 1, column 1: a breaks `kinds 1..2`: the number of different ones is 3",
        ),
        (
            "w[2]: string 1..5 'a'; sum letters(w) <= 5",
            "aaa aaa\n",
            "line 1, column 5: the sum of letters(w) reaches 6, above 5",
        ),
        (
            "s: string 3 'ab' changing",
            "abb\n",
            "line 1, column 1: s breaks `changing`: places 2 and 3 have the same",
        ),
        (
            "repeat 2 { x: -1..1 with 1 of -1 }",
            "-1\n-1\n",
            "line 1, column 1: the values from here on break `x with 1 of -1`: the number of those is 2",
        ),
        (
            "repeat 3 { choice { 1, x: 1..9 where add(x); 2, x: 1..9 where remove(x) } }",
            "1 5\n2 5\n2 5\n",
            "line 3, column 4: after the lines before it, this one breaks `remove(x)`",
        ),
        (
            "tests 2 { choice { 1 where grow(1); 2 where grow(-1) } }",
            "1\n2\n",
            "line 2, column 2: after the lines before it, this one breaks `grow(-1)`",
        ),
        ("a[2]: 1..9 or 'x'", "x 10\n", "line 1, column 3: expected a, of one of its kinds, found `10`"),
        ("repeat 2 { p: 0..size where grow(1) }", "0\n2\n", "line 2, column 1: p is 2, outside 0..1"),
        ("d[2][2]: 0..9 symmetric", "0 1\n2 0\n", "line 2, column 1: d is 2, and must be 1"),
        ("d[2][2]: 1..9 diagonal 0", "0 1\n2 3\n", "line 2, column 3: d is 3, and must be 0"),
        (
            "grid 3 3 '.#' border '#'",
            "###\n#..\n###\n",
            "line 2, column 1: the edge of the grid has something other than `#`",
        ),
        ("grid 2 2 '.#' ends '.'", ".#\n.#\n", "line 1, column 1: the grid must start and end with `.`"),
        ("1, s: string 2 'ab' ends 'a'", "1 ba\n", "line 1, column 3: s must start and end with `a`"),
        (
            "repeat 2 { a[2]: 1..9 where distinct(a) }",
            "1 2\n3 1\n",
            "line 2, column 3: a is 1, which breaks `distinct(a)`",
        ),
        ("s[2]: 'a' | 'b' distinct", "a a\n", "line 1, column 3: s is the same as an earlier one"),
        (
            "s[1]: 'a' | 'b' distinct; t: among s",
            "a\nb\n",
            "line 2, column 1: expected t, one of the earlier names, found `b`",
        ),
        (
            "graph 3 2 route 1 3 directed",
            "1 2\n3 2\n",
            "line 1, column 1: the edges do not lead from the start of the route to its end",
        ),
        ("k[2]: 1..9; repeat 2 { a: 1..k }", "5 2\n3\n3\n", "line 3, column 1: a is 3, outside 1..2"),
        (
            "p[3]: 0..3 where rooted(p, 0)",
            "0 3 2\n",
            "line 1, column 1: the values from here on break `rooted(p,0)`: not every vertex leads up to one root",
        ),
        (
            "repeat 3 { x: 0..9, y: 0..9 where convex(x, y) clockwise }",
            "0 0\n5 0\n0 5\n",
            "line 1, column 1: the values from here on break `convex(x,y) clockwise`: it goes round the other way",
        ),
        (
            "repeat 4 { x: 0..9, y: 0..9 where convex(x, y) touching clockwise }",
            "0 0\n0 9\n1 1\n9 0\n",
            "line 1, column 1: the values from here on break `convex(x,y) touching clockwise`: it is not convex",
        ),
        (
            "repeat 4 { l: 1..9, r: l..9 where intervals(l, r) }",
            "1 2\n5 6\n2 3\n9 9\n",
            "line 1, column 1: the values from here on break `intervals(l,r)`: figure 3 meets an earlier one",
        ),
        (
            "a: float 0..1 places 1 where a >= 0.14",
            "0.1\n",
            "line 1, column 1: a is 0.1, which breaks `a >= 0.14`",
        ),
        (
            "repeat 2 { c: 1..2 covering }",
            "1\n1\n",
            "line 1, column 1: the values from here on break `c covering`: 2 is missing",
        ),
        (
            "a[2]: 1..9 distinct; b: 1..9 where b not in a",
            "1 2\n2\n",
            "line 2, column 1: b is 2, which breaks `b not in a`",
        ),
        (
            "a: 0.0..1, b: 0.0..1 where a < b",
            "0.5 0.25\n",
            "line 1, column 5: b is 0.25, which breaks `a < b`",
        ),
        ("p[2]: 1..index", "1 3\n", "line 1, column 3: p is 3, outside 1..2"),
        ("s: string 4 '()[]' balanced", "([)]\n", "line 1, column 1: the brackets of s are not balanced"),
        (
            "grid 2 1 '.' once 'S'",
            "S\nS\n",
            "line 1, column 1: the grid has `S` 2 times, and must have it once",
        ),
        (
            "n: 1..10^20",
            "100000000000000000001\n",
            "line 1, column 1: n starts with a zero, or is outside its range",
        ),
        (
            "t: 1..9 ~ ':' ~ 0..59 digits 2",
            "1:5\n",
            "line 1, column 3: expected a part of t, an integer, found `5`",
        ),
        ("choice { 1, x: 1..5; 2 }", "1 6\n", "line 1, column 3: x is 6, outside 1..5"),
        (
            "choice { 1, x: 1..5; 2 }",
            "3\n",
            "line 1, column 1: expected one of the choice's kinds of line, found `3`",
        ),
    ] {
        let violation = Shape::of_text(shape).read(input.as_bytes(), Strictness::Values).unwrap_err();
        assert_eq!(violation.to_string(), refusal);
    }
    let leetcode = parse("nums[1..4]: 1..9; k: 1..len(nums)", Notation::LeetCode).unwrap();
    assert_eq!(leetcode.draws(b"Input: nums = [2, 7], k = 1", Strictness::Exact).unwrap(), [2, 2, 7, 1]);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_draws_give_a_valid_input_or_none(values in prop::collection::vec(prop_oneof![-2..9i64, any::<i64>()], 0..40)) {
        static ALL: std::sync::LazyLock<Vec<ShapeGenerator>> = std::sync::LazyLock::new(|| all().collect());
        for generator in ALL.iter() {
            if let Some((input, _)) = generator.replay(&values) {
                let read = generator.shape.read(&input, Strictness::Exact);
                prop_assert!(read.is_ok(), "{read:?} {}", String::from_utf8_lossy(&input));
            }
        }
    }

    #[test]
    fn a_damaged_shape_is_refused_or_reads_what_it_writes(index in 0..SHAPES.len(), cut in 0..120usize, patch in "[ -~]{0,2}", junk: Vec<u8>) {
        let mut text = SHAPES[index].replace("e4", "").replace("e5", "").replace("e3", "9");
        let cut = cut % text.len();
        text.replace_range(cut..=cut, &patch);
        if let Ok(generator) = parse(&text, Notation::Plain).and_then(ShapeGenerator::new) {
            let _ = generator.shape.read(&junk, Strictness::Layout);
            let input = generator.generate(Sample::new(0, 1)).unwrap();
            let read = generator.shape.read(&input, Strictness::Values);
            prop_assert!(read.is_ok(), "{read:?} {text}");
        }
    }
}
