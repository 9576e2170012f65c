//! Crashes, and the limits on time, memory and output.

#[cfg(unix)]
mod accounting;

use crate::actor::{assert_verdicts, stage};

#[test]
fn the_right_answer_does_not_excuse_a_crash() {
    let rows = [("panic\n1\n", "1\n", "RE"), ("exit 3\n1\n", "1\n", "RE"), ("exit 0\n1\n", "1\n", "AC")];
    assert_verdicts("", &rows).judge(&["test"]).exits(1).says("problems/p/solution.rs:").says("on purpose");
}

#[test]
fn a_huge_input_that_is_never_read_gets_a_short_excerpt() {
    let input = format!("deaf\n{}", "123456789\n".repeat(5_000_000));
    let ran = stage("").case("1", input, "1\n").judge(&["test"]).exits(1).says("RE").says("never read");
    assert!(ran.text().len() < 2000, "{}", ran.text());
}

#[test]
fn spinning_and_sleeping_are_tle_with_the_output_so_far() {
    for (order, reason) in [("spin", "used more than 100 ms of CPU time"), ("sleep", "still running after")] {
        let sandbox = stage("time_limit = '100ms'");
        let ran = sandbox.case("1", format!("{order}\nso far\n"), "so far\n").judge(&["test"]);
        ran.exits(1).says("TLE").says(reason).says("output    so far");
    }
}

#[test]
fn endless_stdout_or_stderr_is_ole() {
    let just_fits = "x".repeat(65_535) + "\n";
    let sandbox = assert_verdicts(
        "output_limit = '64KiB'",
        &[
            ("flood\n", "", "OLE"),
            ("flood-stderr\n", "", "OLE"),
            (&format!("say\n{just_fits}"), &just_fits, "AC"),
            (&format!("say\n{just_fits}\n"), &just_fits, "OLE"),
        ],
    );
    sandbox.judge(&["test"]).exits(1).says("more than 64 KiB as output").says("to stderr");
}

#[test]
fn memory_counts_when_it_is_touched() {
    assert_verdicts(
        "memory_limit = 64\ntime_limit = 20",
        &[
            ("touch 32\n", "", "AC"),
            ("touch 66\n", "", "MLE"),
            ("touch 300\n", "", "MLE"),
            ("reserve 1024\n", "", "AC"),
            ("reserve 1000000000000\n", "", "MLE"),
            ("thread 1000\n", "1000\n", "AC"),
        ],
    );
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    assert_verdicts("time_limit = 20", &[("recurse 1000000\n", "1000000\n", "AC")]);
    let sandbox = stage("memory_limit = 16");
    sandbox.case("1", "recurse 1000000\n", "1000000\n").judge(&["test"]).exits(1).says("stack overflow");
}

#[test]
fn each_case_reports_its_own_memory() {
    let sandbox = stage("time_limit = 20");
    sandbox.case("1", "touch 100\n", "").case("2", "say\n", "");
    let report = sandbox.judge(&["test", "--json", "--jobs", "1"]).exits(0).json();
    let cases = &report["problems"][0]["solutions"][0]["cases"];
    let mib = |case: usize| cases[case]["memory_kib"].as_u64().unwrap() / 1024;
    assert!((100..110).contains(&mib(0)) && mib(1) < 8, "{cases}");
}

#[test]
fn a_pass_near_a_limit_gets_a_warning() {
    let sandbox = stage("memory_limit = 128\ntime_limit = 20");
    sandbox.case("1", "touch 118\n", "").judge(&["test"]).exits(0).says("near the memory limit");
}

#[test]
fn each_case_starts_in_an_empty_scratch_folder() {
    let sandbox = stage("");
    sandbox.case("1", "litter\n", "").case("2", "litter\n", "").judge(&["test", "--jobs", "1"]).exits(0);
    assert!(!sandbox.path("litter").exists());
    assert_eq!(sandbox.temp().read_dir().unwrap().count(), 0);
}

/// Its input is an order and a folder. On its first run `meet` waits for `rival`, and spins once they have met.
const JEALOUS: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (order, folder) = input.trim().split_once(' ').unwrap();
    let mark = |name: &str| std::path::Path::new(folder).join(name);
    let first_run = std::fs::File::create_new(mark(order)).is_ok();
    while !(mark("meet").exists() && mark("rival").exists()) {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    if order == "meet" && first_run { loop { std::hint::black_box(0); } }
    println!("done");
}
"#;

#[test]
fn a_timeout_in_company_is_judged_again_and_the_second_result_counts() {
    let sandbox = crate::sandbox::Sandbox::solving(JEALOUS);
    sandbox.write("problems/p/problem.toml", "time_limit = 0.5");
    for order in ["meet", "rival"] {
        sandbox.case(order, format!("{order} {}", sandbox.path("").display()), "done");
    }
    assert_eq!(
        sandbox.judge(&["test", "--jobs", "2", "--json", "--no-sandbox"]).exits(0).verdicts(),
        ["AC", "AC"]
    );
}
