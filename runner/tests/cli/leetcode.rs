//! LeetCode functions and classes, and the `main` that is generated for them.

use std::fs::{self, File};
use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

const SOLUTION: &str = "problems/p/solution.rs";
const SHARED: &str = "use std::{cell::RefCell, rc::Rc};\n";
const PAIR: &str = r#"impl Solution {
    pub fn pair(nums: Vec<i32>, target: i32) -> Vec<Vec<i32>> {
        println!("looking for {target}");
        vec![nums, vec![target]]
    }
}
"#;

fn on_leetcode(source: &str) -> Sandbox {
    let sandbox = Sandbox::solving(source);
    sandbox.write("problems/p/problem.toml", "url = 'https://leetcode.com/problems/p/'");
    sandbox
}

#[track_caller]
fn passes(source: &str, cases: &[(&str, &str)]) -> Sandbox {
    let sandbox = on_leetcode(source);
    for (index, (input, answer)) in cases.iter().enumerate() {
        sandbox.case(&index.to_string(), input, answer);
    }
    sandbox.judge(&["test", "p"]).exits(0);
    sandbox
}

/// Compiles the solution with nothing but rustc, which must have nothing to say.
#[track_caller]
fn compiles_alone(sandbox: &Sandbox, flags: &[&str]) {
    let mut rustc = Command::new("rustc");
    rustc.args([SOLUTION, "-Dwarnings"]).args(flags).current_dir(sandbox.path(""));
    Ran::of(&mut rustc).exits(0);
}

fn run_alone(sandbox: &Sandbox, input: &str) -> Ran {
    sandbox.write("input", input);
    let mut program = Command::new(sandbox.path("solution"));
    Ran::of(program.env_remove("OUTPUT_PATH").stdin(File::open(sandbox.path("input")).unwrap()))
}

#[test]
fn thirty_two_binary_digits_are_the_bits_of_a_number() {
    let source =
        "impl Solution { pub fn flip(x: u32, y: i32) -> u32 { x.reverse_bits().wrapping_add_signed(y) } }";
    let (five, minus_three) = (format!("{:032b}", 5), format!("{:b}", -3));
    let cases = [
        (&*format!("x = {five}, y = 0"), &*format!("  2684354560 (101{:029})", 0)),
        (&format!("{minus_three}\n{minus_three}"), "3221225468"),
        ("10\n11", "1342177291"),
    ];
    passes(source, &cases);
}

#[test]
fn cases_are_pasted_as_the_site_shows_them_and_debug_output_is_harmless() {
    let answer = "[[2, 7], [9]]";
    let inputs = ["[2,7]\n9\n", "nums = [2,7], target = 9", "Input: nums =\r\n[ 2, 7 ]\r\ntarget =\r\n9"];
    passes(PAIR, &inputs.map(|input| (input, answer)));
}

#[test]
fn a_wrong_element_and_a_malformed_case_are_located() {
    let sandbox = on_leetcode(PAIR);
    sandbox.case("a", "[1]\n4", "[[1],[3]]").case("b", "[1,x]\n4", "1").case("c", "[1]", "1");
    for (case, message) in [
        ("a", "element [1][0]: expected 3, got 4"),
        ("b", "line 1, column 4, in nums: expected a value of type i32, got `x]`"),
        ("c", "in target: expected a value of type i32, got nothing"),
    ] {
        sandbox.judge(&["test", "p", "--case", case]).exits(1).says(message).never_says("panicked");
    }
}

#[test]
fn order_is_ignored_on_request() {
    let sandbox = on_leetcode(PAIR);
    sandbox.case("inner", "[1,2]\n3", "[[3],[2,1]]").case("outer", "[1,2]\n3", "[[3],[1,2]]");
    for (mode, verdicts) in [
        ("values", ["WA", "WA"]),
        ("unordered-values", ["WA", "AC"]),
        ("unordered-nested-values", ["AC", "AC"]),
    ] {
        sandbox.write("problems/p/problem.toml", format!("site = 'leetcode'\ncompare = '{mode}'"));
        assert_eq!(sandbox.judge(&["test", "p", "--json"]).verdicts(), verdicts, "{mode}");
    }
}

#[test]
fn a_class_takes_and_returns_every_type_in_a_standalone_program() {
    let class = "type Tree = Option<Rc<RefCell<TreeNode>>>;
struct Counter(i64);
impl Counter { fn new() -> Self { Self(0) } fn add(&mut self, n: i64) { self.0 += n } }
struct EchoBox { counter: Counter }
impl EchoBox {
    fn new(a: i64, b: i64) -> Self { let mut counter = Counter::new(); counter.add(a + b); Self { counter } }
    fn inner(&mut self) -> &mut Counter { &mut self.counter }
    fn add_up(&mut self, n: i64) { self.inner().add(n) }
    fn get_total(&self) -> i64 { self.counter.0 }
    fn half(&self, x: f64, halve: bool) -> f64 { if halve { x / 2.0 } else { x } }
    fn grid(&self, grid: Vec<Vec<char>>) -> Vec<Vec<char>> { grid }
    fn text(&self, text: &str) -> String { text.to_owned() }
    fn lists(&self, lists: Vec<Option<Box<ListNode>>>) -> Vec<Option<Box<ListNode>>> { lists }
    fn trees(&self, trees: Vec<Tree>) -> Vec<Tree> { trees }
}
/** Your EchoBox object will be instantiated and called as such: */
";
    let input = r#"["EchoBox","addUp","getTotal","half","grid","text","lists","trees"]
[[1,2],[9007199254740992],[],[5,true],[[["a","é"],[]]],["\"\\\n\u00e9\ud83d\ude00 ],="],[[[1,2],[]]],[[[1,null,2,3,null],[]]]]"#;
    let answer =
        r#"[null,null,9007199254740995,2.50000,[["a","é"],[]],"\"\\\né😀 ],=",[[1,2],[]],[[1,null,2,3],[]]]"#;
    let sandbox = passes(&format!("{SHARED}{class}"), &[(input, answer)]);
    compiles_alone(&sandbox, &["--edition=2024", "--emit=metadata"]);
    compiles_alone(&sandbox, &["--edition=2021"]);
    assert_eq!(run_alone(&sandbox, input).exits(0).stdout, format!("{answer}\n"));

    let call = |name: &str, argument: &str| {
        run_alone(&sandbox, &format!("[\"EchoBox\",\"{name}\"]\n[[0,0],[{argument}]]"))
    };
    for (name, element) in [("lists", ",1"), ("trees", ",null,1")] {
        let deep = format!("[[1{}]]", element.repeat(200_000));
        assert!(call(name, &deep).exits(0).stdout == format!("[null,{deep}]\n"));
    }
    call("pop", "").exits(2).says("operation [1] is \"pop\"");
    call("inner", "").exits(2).says("`&mut Counter`");
    call("grid", "[[\"ab\"]]").exits(2).says("line 2, column 11, in grid: expected one character");
    call("trees", "[[1,null,null,2]]").exits(2).says("a parent for element [3]");

    // Any value comes back as it was written, and any text is read or refused with a place.
    let seeded = ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..Default::default()
    };
    proptest!(seeded, |(text in "(?s).{0,9}", lists in prop::collection::vec(prop::collection::vec(any::<i32>(), 0..4), 0..4), junk in r#"([\[\],"'\\é1 =-]|null){0,8}"#)| {
        for (name, value) in [("text", json!(text)), ("lists", json!(lists))] {
            prop_assert_eq!(call(name, &format!("{value:#}")).exits(0).json(), json!([Value::Null, value]));
        }
        for name in ["text", "grid", "trees"] {
            let ran = call(name, &junk);
            prop_assert!(ran.code == Some(0) || ran.code == Some(2) && ran.stderr.starts_with("bad case: line"), "{ran:?}");
        }
    });
}

#[test]
fn in_place_arguments_are_the_answer() {
    let merge =
        "impl Solution { pub fn merge(a: &mut Vec<i32>, b: &mut Vec<i32>) { a.append(b); a.sort() } }";
    let sandbox = passes(merge, &[("[1,3]\n[2]", "[1,2,3]")]);
    compiles_alone(&sandbox, &["--edition=2021", "--emit=metadata"]);
    let dedup = "impl Solution { pub fn dedup(a: &mut Vec<i32>) -> i32 { a.dedup(); a.push(0); a.len() as i32 - 1 } }";
    passes(dedup, &[("[1,1,2]", "[1,2]"), ("nums = [1,1,2]", "2, nums = [1,2,_]")]);
}

#[test]
fn a_bare_number_names_a_node_of_the_tree() {
    let left = "impl Solution {
    pub fn left(_: Option<Rc<RefCell<TreeNode>>>, p: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
        p?.borrow().left.clone()
    }
}";
    passes(&format!("{SHARED}{left}"), &[("root = [3,5,1,6], p = 5", "6"), ("[]\n[1,2,3,4]", "[2,4]")]);
}

#[cfg(unix)]
#[test]
fn a_rewrite_keeps_the_users_bytes_link_and_permissions_and_happens_once() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let own = format!("\u{feff}{}", PAIR.trim_end().replace('\n', "\r\n"));
    let sandbox = on_leetcode("");
    sandbox.write("real.rs", &own).case("a", "[]\n1", "[[],[1]]");
    let real = sandbox.path("real.rs");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    fs::remove_file(sandbox.path(SOLUTION)).unwrap();
    symlink(&real, sandbox.path(SOLUTION)).unwrap();
    sandbox.judge(&["test", "p"]).exits(0);
    let (text, first) = (sandbox.read("real.rs"), real.metadata().unwrap());
    assert!(text.starts_with(&own) && text.contains("fn main") && !text.replace("\r\n", "").contains('\n'));
    assert!(sandbox.path(SOLUTION).is_symlink());
    assert_eq!(first.mode() & 0o777, 0o640);
    sandbox.judge(&["test", "p"]).exits(0);
    let second = real.metadata().unwrap();
    assert_eq!((second.ino(), second.modified().unwrap()), (first.ino(), first.modified().unwrap()));
}

#[test]
fn a_source_that_cannot_get_a_main_is_untouched_and_the_cause_is_shown() {
    for (source, cause) in [
        ("impl Solution { pub fn f() { let = 1; } }", "expected pattern"),
        ("impl Solution {\n pub fn f(s: NestedInteger) {} }", "solution.rs:2: `f` takes `NestedInteger`"),
    ] {
        let sandbox = on_leetcode(source);
        sandbox.case("a", "1", "1").judge(&["test", "p"]).exits(1).says("CE").says(cause);
        assert_eq!(sandbox.read(SOLUTION), source);
    }
}

#[test]
fn new_starts_from_a_snippet_or_a_template() {
    let snippet = "// Definition for singly-linked list.\r\n// pub struct ListNode {}\r\nimpl Solution {\r\n    pub fn flip(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {\r\n        \r\n    }\r\n}";
    let sandbox = Sandbox::bare();
    sandbox.judge(&["init"]).exits(0);
    sandbox.judge_with_stdin(&["new", "p", "--site", "LeetCode", "--with", "brute"], snippet).exits(0);
    assert!(sandbox.read("problems/p/problem.toml").starts_with("site = \"leetcode\"\n"));
    assert!(sandbox.read(SOLUTION).contains("{\n        todo!()\n    }"));
    assert_eq!(sandbox.read("solutions/p/brute.rs"), sandbox.read(SOLUTION));
    compiles_alone(&sandbox, &["--edition=2024", "--emit=metadata", "-Aunused_variables"]);

    sandbox.judge(&["new", "q", "--site", "leetcode"]).exits(0);
    assert_eq!(sandbox.judge_with_stdin(&["run", "q"], "[1,2]").exits(0).stdout, "3\n");
}

#[test]
fn new_keeps_a_refused_snippet_and_checks_the_site() {
    let sandbox = Sandbox::bare();
    sandbox.judge(&["init"]).exits(0);
    let snippet = "class Solution:\n    def f(self): pass\n";
    let ran = sandbox.judge_with_stdin(&["new", "p", "--site", "leetcode"], snippet).exits(2).says("as Rust");
    let kept = ran.stderr.lines().find_map(|line| line.strip_prefix("your snippet is kept in ")).unwrap();
    assert_eq!(fs::read_to_string(kept).unwrap(), snippet);
    sandbox.judge(&["new", "p", "--site", "atcodr"]).exits(2).says("atcoder");
    assert!(!sandbox.path("problems/p").exists());
    sandbox.write("templates/problem.toml", "site = 'cses'\nname = 'x'\n");
    sandbox.judge(&["new", "p", "--site", "atcoder"]).exits(0);
    assert_eq!(sandbox.read("problems/p/problem.toml"), "site = \"atcoder\"\nname = 'x'\n");
}

#[test]
fn a_snippet_that_needs_the_sites_api_gets_its_folder_and_an_endless_one_does_not() {
    let sandbox = Sandbox::bare();
    sandbox.write("problems/.keep", "");
    let new = |slug, parameter: &str| {
        let snippet = format!("impl Solution {{\n    pub fn find({parameter}) -> i32 {{\n\n    }}\n}}");
        sandbox.judge_with_stdin(&["new", slug, "--site", "leetcode"], snippet)
    };
    new("p", "api: &MountainArray").exits(0).says("no `main` could be generated");
    assert!(sandbox.read(SOLUTION).contains("todo!()"));
    sandbox.case("1", "[1]", "0").judge(&["test", "p"]).exits(1).says("write a `main` of your own");
    new("q", &format!("a: {}i32", "&".repeat(100_000))).exits(2).says("more than 4096 tokens");
}

#[test]
fn a_free_function_called_solution_gets_a_main_with_or_without_a_site() {
    let source =
        "fn solution(numbers: Vec<i32>, step: i32) -> i32 {\n    numbers.iter().sum::<i32>() * step\n}\n";
    for sandbox in [on_leetcode(source), Sandbox::solving(source)] {
        sandbox.case("1", "[1, 2]\n3\n", "9\n").judge(&["test", "p"]).exits(0);
        assert!(sandbox.read(SOLUTION).starts_with(source));
    }
}

#[test]
fn a_node_type_may_be_named_only_in_a_field() {
    let sandbox = on_leetcode(
        "struct Stack { top: Option<Box<ListNode>> }
        impl Stack {
            fn new() -> Self { Self { top: Some(Box::new(ListNode::new(7))) } }
            fn peek(&self) -> i32 { self.top.as_ref().unwrap().val }
        }",
    );
    sandbox.case("1", "[\"Stack\",\"peek\"]\n[[],[]]", "[null,7]").judge(&["test", "p"]).exits(0);
}

#[test]
fn a_pasted_example_is_split_into_input_and_answer() {
    let sandbox = on_leetcode(PAIR);
    let example = "Example 1:\r\n\r\nInput:\u{a0}nums = [2,7], target = 9\r\nOutput: [[2,7],\r\n [9]]\r\nExplanation: So.";
    sandbox.judge_with_stdin(&["add", "p"], example.repeat(2)).exits(2).says("2 examples");
    sandbox.judge_with_stdin(&["add", "p"], example).exits(0);
    assert_eq!(sandbox.read("problems/p/tests/custom-1.in"), "nums = [2,7], target = 9\n");
    assert_eq!(sandbox.read("problems/p/tests/custom-1.out"), "[[2,7],[9]]\n");
    sandbox.judge_with_stdin(&["add", "p"], "Input: nums = [1], target = 3 Output: [[1],[3]]").exits(0);
    assert_eq!(sandbox.judge(&["test", "p", "--json"]).exits(0).verdicts(), ["AC", "AC"]);
}

#[test]
fn a_bare_number_is_no_answer_for_a_list_that_is_changed_in_place() {
    let sandbox = on_leetcode("impl Solution { pub fn squeeze(a: &mut Vec<i32>) -> i32 { 1 } }");
    let add = |more: &[&str], text: &str| sandbox.judge_with_stdin(&[&["add", "p"], more].concat(), text);
    add(&[], "Input: a = [7,7]\nOutput: 6").exits(0).says("none yet").says("does not show the list");
    assert!(!sandbox.path("problems/p/tests/custom-1.out").exists());
    sandbox.write("six", "6");
    add(&["--output", "six"], "[8,8]").exits(2).says("does not show the list");
    add(&[], "Input: a = [7,7]\nOutput: 1, a = [7,_]").exits(0).never_says("does not show");
    assert_eq!(sandbox.read("problems/p/tests/custom-1.out"), "1, a = [7,_]\n");

    sandbox.write(SOLUTION, "impl Solution { pub fn sum(a: Vec<i32>) -> i32 { 6 } }");
    add(&[], "Input: a = [3,3]\nOutput: 6").exits(0);
    assert_eq!(sandbox.read("problems/p/tests/custom-2.out"), "6\n");
}
