use proptest::prelude::*;

use super::*;

const SUM: &str = "impl Solution {\n    pub fn sum(nums: Vec<i32>) -> i32 { nums.iter().sum() }\n}\n";

#[track_caller]
fn calls(source: &str, entry: &str) {
    let whole = complete(source).unwrap();
    assert!(whole[source.len()..].contains(&format!("super::{entry}(")), "{whole}");
}

#[test]
fn helpers_are_not_taken_for_the_entry() {
    calls("impl Solution { fn a(x: i32) {} pub fn b(x: i32) {} }", "Solution::b");
    calls(
        "impl Solution { pub fn a(x: i32) {} } impl Solution { pub fn b() { Self::b(); dbg!(Self::a(1)); } }",
        "Solution::b",
    );
    calls("impl Solution { pub fn a() {} pub fn b() { c() } } fn c() { Solution::a() }", "Solution::b");
    calls(
        "impl Solution { pub fn a() {} pub fn b() { Self::a() } } #[test] fn t() { Solution::b() }",
        "Solution::b",
    );
    let helper = "struct Dsu; impl Dsu { pub fn new() -> Self { Dsu } pub fn find(&self) {} }";
    calls(&format!("{helper} {SUM}"), "Solution::sum");
    calls(
        &format!("{helper} struct Map(Dsu); impl Map {{ fn new() -> Self {{}} fn get(&self) {{}} }}"),
        "Map::new",
    );
    let error = complete("impl Solution { pub fn a() {} pub fn b() {} }").unwrap_err().to_string();
    assert!(error.contains("`a`, `b`"), "{error}");
}

#[test]
fn an_unsupported_type_is_named() {
    for ty in ["Vec<NestedInteger>", "(i32, i32)", "Loop"] {
        let error =
            complete(&format!("type Loop = Loop; impl Solution {{ pub fn f(x: {ty}) {{}} }}")).unwrap_err();
        assert!(error.to_string().contains(&format!("`f` takes `{ty}`")), "{error}");
    }
}

#[test]
fn only_what_the_signature_needs_is_generated() {
    let whole = complete(SUM).unwrap();
    assert!(["Node", "for String", "f64"].iter().all(|unneeded| !whole.contains(unneeded)), "{whole}");
}

#[test]
fn what_is_not_ours_to_change_is_left_alone() {
    let whole = complete(SUM).unwrap();
    let outdated = whole.replacen("-> i32", "-> i64", 1);
    assert!(refreshed(&outdated).unwrap().is_some());
    for source in [
        whole.replace("    ", "\t").replace('\n', "\r\n"),
        outdated.replace("case.end();", "case.end(); // mine"),
        outdated.replace("fresh one. ----", "fresh one. ---- mine"),
        outdated[..outdated.len() - 60].to_owned(),
        format!("{SUM}fn main() {{}}"),
        SUM.replace("iter()", "iter(,)"),
        format!("const X: i32 = {}1{};", "(".repeat(100_000), ")".repeat(100_000)),
    ] {
        assert_eq!(refreshed(&source).unwrap(), None, "{source:.2000}");
    }
}

#[test]
fn the_editor_gets_nothing_that_the_site_defines() {
    let own = "impl Solution {\n    pub fn f(head: Option<Box<ListNode>>) {}\n}\n\nstruct TreeNode;\n\nimpl Ord for ListNode {}\n";
    let by_hand = format!(
        "\u{feff}/// é\n#[derive(Debug)]\npub struct ListNode {{ val: i32 }}\n\nimpl ListNode {{\n    fn new() {{}}\n}}\n\nstruct Solution;\n\n{own}\nfn main() {{}}\n"
    );
    let whole = complete(own).unwrap();
    for source in [&by_hand, &whole, &whole.replace("case.end();", "")] {
        assert_eq!(for_editor(source).unwrap(), own);
    }
    let class =
        "struct Solution(i32);\nimpl Solution { fn new() -> Self { Self(1) } fn pick(&self) -> i32 { 1 } }\n";
    assert_eq!(for_editor(&complete(class).unwrap()).unwrap(), class);
}

#[test]
fn a_node_type_is_generated_wherever_it_is_named_and_not_defined() {
    let class = "struct Queue { head: Option<Box<ListNode>> }\nimpl Queue { fn new() -> Self {} fn len(&self) -> i32 {} }\n";
    assert!(complete(class).unwrap().contains("pub struct ListNode"));
    let own = format!("mod nodes {{ pub struct ListNode; }}\nuse nodes::*;\n{class}");
    assert!(!complete(&own).unwrap().contains("pub struct ListNode {"));
}

#[test]
fn whatever_nests_is_parsed_up_to_a_limit_and_refused_beyond_it() {
    let kinds = [
        ("x: ", "&", "i32", ""),
        ("x: ", "A<B, ", "i32", ">"),
        ("x: ", "fn() -> ", "i32", ""),
        ("x: [i32; ", "!", "1]", ""),
        ("x: [i32; ", "|| ", "1]", ""),
        ("x: [i32; ", "|a, b| ", "1]", ""),
        ("x: [i32; ", "return ", "1]", ""),
        ("x: [i32; ", "1 + ", "1]", ""),
        ("x: [i32; ", "if a {} else ", "{}]", ""),
    ];
    for (start, opening, middle, closing) in kinds {
        let snippet = |depth| {
            let parameter = format!("{start}{}{middle}{}", opening.repeat(depth), closing.repeat(depth));
            format!("impl Solution {{ pub fn f({parameter}) {{}} }}")
        };
        let error = from_snippet(&snippet(20_000)).err().unwrap().to_string();
        assert!(error.contains("more than 4096 tokens"), "{opening}: {error}");
        let deepest =
            (1..=4096).collect::<Vec<_>>().partition_point(|&depth| check_nesting(&snippet(depth)).is_ok());
        assert!(deepest > 500 && from_snippet(&snippet(deepest)).is_ok(), "{opening}");
    }
    let long =
        format!("const T: [i32; 9000] = [{}];\n{}{SUM}", "-1, ".repeat(9000), "fn f() {} ".repeat(2000));
    calls(&long, "Solution::sum");
}

/// Otherwise judging the examples would change the repository.
#[test]
fn the_shipped_solutions_are_up_to_date() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let attempts = root.join("solutions/magic-squares-in-grid").read_dir().unwrap();
    let attempts = attempts.map(|entry| entry.unwrap().path());
    for path in attempts.chain([root.join("problems/magic-squares-in-grid/solution.rs")]) {
        let source = std::fs::read_to_string(&path).unwrap();
        assert!(complete(&for_editor(&source).unwrap()).unwrap() == source, "{}", path.display());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..crate::seeded() })]

    #[test]
    fn the_users_text_survives_a_rewrite(
        above in "\u{feff}?(//[ a-zé]{0,5}\r?\n){0,2}",
        below in "(// [a-zé]{1,5}\r?\n){0,2}(fn later\\(\\) \\{\\})?",
        ty in "(i64|f64|bool|char|String|Vec<Vec<u8>>|Option<Box<ListNode>>)",
    ) {
        let change = |text: &str| text.replacen("-> i32", &format!("-> {ty}"), 1);
        let own = format!("{above}{SUM}");
        let new = refreshed(&change(&(complete(&own).unwrap() + &below))).unwrap().unwrap();
        prop_assert!(new.starts_with(&change(&own)) && new.ends_with(&below));
        prop_assert!(for_editor(&new).unwrap().trim_end().ends_with(below.trim_end()));
        prop_assert_eq!(refreshed(&new).unwrap(), None);
    }

    #[test]
    fn any_type_gets_a_harness_that_is_rust_or_is_refused(
        wrappers in prop::collection::vec("Vec|Option|Box|Rc|RefCell|std::vec::Vec", 0..4),
        leaf in "i32|char|String|ListNode|TreeNode|\\(\\)|\\[u8; 2\\]|Self|É",
        reference in "(&|&mut )?",
    ) {
        let ty = wrappers.iter().fold(leaf, |inner, wrapper| format!("{wrapper}<{inner}>"));
        let own = format!("impl Solution {{ pub fn f(a: {reference}{ty}) -> {ty} {{ todo!() }} }}\n");
        match complete(&own) {
            Ok(whole) => prop_assert!(whole.starts_with(&own) && syn::parse_file(&whole).is_ok()),
            Err(error) => prop_assert!(error.to_string().contains("`f`"), "{error}"),
        }
    }
}
