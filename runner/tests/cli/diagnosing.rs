//! Why a case failed: the checked build, and `--checked`.

use crate::actor::stage;
use crate::sandbox::Sandbox;

const OVERFLOWING: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (order, rest) = input.split_once(' ').unwrap();
    let v: Vec<u32> = rest.split_whitespace().map(|word| word.parse().unwrap()).collect();
    match order {
        "minus" => println!("{}", v[0] - v[1]),
        "sum" => println!("{}", v.iter().sum::<u32>()),
        "lucky" => println!("{}", v[0] - v[1] + v[1]),
        _ => println!("{}", v[0] + 1),
    }
}
"#;

#[test]
fn an_overflow_is_reported_with_its_line_after_the_verdict() {
    let sandbox = Sandbox::solving(OVERFLOWING);
    sandbox.case("1", "minus 1 2", "1");
    let cause = "problems/p/solution.rs:6:35: attempt to subtract with overflow";
    let text = sandbox.judge(&["test", "p"]).exits(1).stdout;
    let places = ["got 4294967295", cause, "again"]
        .map(|words| text.find(words).unwrap_or_else(|| panic!("{words}:\n{text}")));
    assert!(places.is_sorted(), "{text}");

    let report = sandbox.judge(&["test", "p", "--json"]).exits(1).json();
    let case = &report["problems"][0]["solutions"][0]["cases"][0];
    assert_eq!((&case["verdict"], &case["cause"]), (&"WA".into(), &cause.into()));
    sandbox.judge(&["test", "p", "--no-diagnosis"]).exits(1).never_says("overflow").says("again");
}

#[test]
fn a_panic_inside_std_is_blamed_on_the_users_frame() {
    let sandbox = Sandbox::solving(OVERFLOWING);
    sandbox.case("1", "sum 4000000000 4000000000", "8000000000");
    sandbox
        .judge(&["test", "p"])
        .exits(1)
        .says("problems/p/solution.rs:7:")
        .says("attempt to add with overflow");
}

#[test]
fn the_cause_is_found_in_a_program_that_needs_its_own_copy_of_std() {
    let allocating =
        format!("#[global_allocator] static HEAP: std::alloc::System = std::alloc::System; {OVERFLOWING}");
    let sandbox = Sandbox::solving(&allocating);
    sandbox.case("1", "minus 1 2", "1");
    for settings in ["", "[profiles.default]\nflags = ['-O', '-Cpanic=abort']"] {
        sandbox.write("judge.toml", settings);
        sandbox.judge(&["test", "p"]).exits(1).says("solution.rs:6:35: attempt to subtract with overflow");
    }
}

#[test]
fn a_plain_wrong_answer_gets_no_cause_and_an_earlier_solution_gets_its_own() {
    let sandbox = Sandbox::solving(OVERFLOWING);
    sandbox.case("1", "next 1", "3").judge(&["test", "p"]).exits(1).never_says("cause");
    sandbox.case("1", "minus 1 2", "1").write("solutions/p/right.rs", "fn main() { println!(\"1\") }");
    sandbox.judge(&["test"]).exits(1).says("cause     problems/p/solution.rs:6:35");
}

#[test]
fn checked_finds_an_overflow_that_passes_by_luck() {
    let sandbox = Sandbox::solving(OVERFLOWING);
    sandbox.case("1", "lucky 1 2", "1").judge(&["test", "p"]).exits(0);
    sandbox
        .judge(&["test", "p", "--checked"])
        .exits(1)
        .says("RE")
        .says("solution.rs:8:35")
        .says("--case 1 --checked");
}

#[test]
fn a_stack_overflow_is_put_into_words() {
    stage("memory_limit = 32")
        .case("1", "recurse 1000000000", "")
        .judge(&["test", "--no-diagnosis"])
        .exits(1)
        .says("stack overflow: it used up its 32 MiB stack");
}

#[test]
fn a_cause_below_other_cases_names_its_own() {
    let sandbox = Sandbox::solving(OVERFLOWING);
    sandbox.case("early", "minus 1 2", "1").case("late", "minus 2 1", "1");
    sandbox.judge(&["test", "p", "--verbose"]).exits(1).says("✗ p  early\n    cause ");
}

#[test]
#[cfg(target_os = "linux")]
fn a_diagnosis_has_the_same_limits_with_or_without_checked() {
    let sandbox = Sandbox::solving(
        r#"fn main() {
        let limits = std::fs::read_to_string("/proc/self/limits").unwrap();
        let limit = limits.lines().find(|line| line.contains("cpu time")).unwrap();
        // The unoptimised build has a second, whatever the problem allows. A crash makes it give way.
        if limit.contains(" 3 ") { std::process::abort() }
        panic!("{limit}");
    }"#,
    );
    sandbox.case("1", "", "");
    let cause = |flags: &[&str]| {
        let report = sandbox.judge(&[&["test", "--json"], flags].concat()).json();
        report["problems"][0]["solutions"][0]["cases"][0]["cause"].as_str().unwrap().to_owned()
    };
    let usual = cause(&[]);
    // Four times the default 2 s, and the kernel's limit lies 2 s beyond.
    assert!(usual.contains("Max cpu time") && usual.contains(" 10 "), "{usual}");
    assert_eq!(cause(&["--checked"]), usual);
}
