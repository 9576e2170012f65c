use super::*;

fn slips(body: &str) -> Vec<String> {
    let mutants = Mutants::of(&format!("fn main() {{ {body} }}")).unwrap();
    let all: Vec<usize> = (0..mutants.len()).filter(|&mutant| !mutants.stands_alone(mutant)).collect();
    let text = mutants.program(&all).text;
    assert!(syn::parse_file(&text).is_ok(), "{text}");
    (0..mutants.len()).map(|mutant| mutants.describe(mutant).after).collect()
}

#[test]
fn each_kind_of_slip_is_made() {
    assert_eq!(slips("a < b"), ["a <= b"]);
    assert_eq!(slips("a as usize <= b"), ["(a as usize) < b"]);
    assert_eq!(slips("a && !b"), ["!b", "a", "a || !b", "b"]);
    assert_eq!(slips("x = a.min(b) % m;"), ["", "a", "a.max(b)", "a.min(b)"]);
    assert_eq!(slips("for _ in 0..n {}"), ["1", "0..n - 1", "0..n + 1"]);
    assert_eq!(slips("if é { continue }"), ["true", "false", "break"]);
    assert_eq!(slips("println!(\"{:?}\", vec![7u8; n])"), ["6u8", "8u8"]);
    assert_eq!(slips("let a: i64 = b; c as i64"), ["i32", "let a: i32 = b;"]);
}

#[test]
fn a_slip_keeps_the_shape_of_its_expression() {
    let has =
        |body: &str, slip: &str| assert!(slips(body).iter().any(|made| made == slip), "{:?}", slips(body));
    has("for _ in 0..1 << n {}", "0..(1 << n) - 1");
    has("for _ in a & b..=c | d {}", "(a & b) + 1..=c | d");
    has("for _ in a & b..=c | d {}", "a & b..=(c | d) + 1");
    has("for _ in 0..a - b {}", "0..a - b - 1");
    has("f(if a { b } else { c }..d)", "if a { b } else { c } + 1..d");
    has("a || b || c", "(a || b) && c");
    has("a || b && c", "a && (b && c)");
    has("a | b | c", "(a | b) ^ c");
    has("x - a * b", "(a + b)");
    has("a * b % m", "(a + b)");
    has("a * b - x", "a + b");
    has("a && b && c", "(a || b)");
}

#[test]
fn what_is_fixed_at_compile_time_or_never_runs_is_left_alone() {
    let body = "const N: usize = 1 + 2; const fn f() -> u8 { 3 } #[test] fn t() { 4 < 5; } \
                let a: [u8; 6] = [x; 6]; #[cfg(LOCAL)] show(7); match a { 8..=9 => g::<10>(), _ => assert!(b < c) }";
    assert_eq!(slips(body), [""; 0]);
    assert_eq!(slips("if let Some(a) = b && let Some(c) = a {}"), [""; 0]);
}

#[test]
fn a_slip_is_placed_in_a_file_as_people_save_it() {
    let mutants = Mutants::of("\u{feff}fn main() {\r\n    é(a\r\n      > b)\r\n}").unwrap();
    let Slip { line, column, before, .. } = mutants.describe(0);
    assert_eq!((line, column, before.as_str()), (3, 7, "a > b"));
}

#[test]
fn a_table_is_read_through_a_static_only_while_it_has_a_mutant() {
    let mutants = Mutants::of("const T: [u8; 1] = [0]; fn main() { T[i] < b }").unwrap();
    let text = mutants.program(&[0, 1]).text;
    assert!(text.contains("=> ((*JUDGE_T)[i] <= b),") && syn::parse_file(&text).is_ok(), "{text}");
    assert!(!mutants.program(&[1]).text.contains("JUDGE_T"));
}

#[test]
fn an_error_is_blamed_on_the_mutant_whose_lines_it_names() {
    let program = Mutants::of("fn main() { a + b * c }").unwrap().program(&[0, 1]);
    let line = program.text.lines().position(|line| line.contains("a - b")).unwrap() + 1;
    let blamed = |place: String| program.blamed(&format!("error: no\n --> {place}:9\n"), "a.rs");
    assert_eq!(blamed(format!("/x/a.rs:{line}")), [0].into());
    assert!(blamed(format!("b.rs:{line}")).is_empty() && blamed("a.rs:1".into()).is_empty());
}
