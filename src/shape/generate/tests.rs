mod refusals;

use proptest::prelude::*;

use super::*;
use crate::shape::{Notation, Strictness, parse};

const SHAPES: [&str; 72] = [
    "n: 1..9; repeat n { line { k: 0..9, 'of'; repeat k { l: 1..99, r: l..99, s: string 0..3 'ab' where distinct(l, r) } }; a[k]: 1..9 }; sum k <= 20",
    "repeat 1..9 { line { n: 1..2; repeat n { x: 0..1 } } }; 0; line { repeat 4 { x: 0..9, y: 0..9 where polygon(x, y) } }",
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
    "n: 1..40; a[2*n]: 1..n times 2; b[n]: 1..20 times 1..3 sorted; repeat n { c: -1e9..1e9 times 2..3 }; s: string 1..30 'a-j' times 1",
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
fn lines_that_are_drawn_again_for_an_equation_do_not_use_up_the_tries() {
    let shape =
        "q: 1..3e4; repeat q { t: 1..2, a: 0..1e5, b: 0..1e5 where t == 1 or a == b and t == 1 or b == 0 }";
    assert_eq!(full(shape, 0, Style::Random).lines().count(), 30_001);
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

#[test]
fn a_count_that_shares_its_limit_does_not_tell_the_size() {
    let told = |text| generator(text, Notation::Plain).telling_count().map(|(name, _)| name.to_owned());
    assert_eq!(told("n: 1..1e5; a[n]: 1..9").as_deref(), Some("n"));
    assert_eq!(told("n: 1..1e5, m: 1..1e5 where n*m <= 1e5; s: grid n m \".#\""), None);
    assert_eq!(told("k: 1..1e4; repeat k { n: 1..1e5, a[n]: 1..9 }; sum n <= 1e5"), None);
}
