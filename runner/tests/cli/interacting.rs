//! Interactive problems.

use crate::sandbox::Sandbox;

/// Sends the solution its order, then answers `? N` with N + 1 until `! ok`.
const INTERACTOR: &str = r#"use std::io::BufRead;
fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let order = std::fs::read_to_string(&arguments[1]).unwrap();
    let order = order.trim();
    println!("{order}");
    match order {
        "judge-panics" => panic!("oops"),
        "judge-sleeps" => std::thread::sleep(std::time::Duration::from_secs(3600)),
        "judge-spins" => loop { std::hint::black_box(0); },
        "judge-parks" | "threaded-judge-parks" => loop { std::thread::park() },
        "judge-floods" => loop { println!("{}", "1".repeat(1 << 16)) },
        "judge-closes" => {
            #[cfg(unix)]
            drop(unsafe { <std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(1) });
            #[cfg(windows)]
            { use std::os::windows::io::*; drop(unsafe { OwnedHandle::from_raw_handle(std::io::stdout().as_raw_handle()) }); }
        },
        _ => {}
    }
    for line in std::io::stdin().lock().lines() {
        let line = line.unwrap();
        if order == "guess-and-crash" { std::thread::sleep(std::time::Duration::from_millis(50)) }
        if order.starts_with("slow-") { std::thread::sleep(std::time::Duration::from_millis(20)) }
        match line.split_once(' ') {
            Some(("?", number)) => println!("{}", number.parse::<u64>().unwrap() + 1),
            Some(("!", "ok")) => return std::fs::write(&arguments[2], order).unwrap(),
            _ => { eprintln!("bad guess {line}"); std::process::exit(1) }
        }
    }
    eprintln!("it ended too soon");
    std::process::exit(1)
}
"#;

const SOLUTION: &str = r#"use std::io::Write;
fn read() -> String {
    std::io::stdin().lines().next().unwrap().unwrap()
}
fn main() {
    let order = read();
    match order.as_str() {
        "guess" => { println!("! no"); read(); }
        "guess-and-crash" => { println!("! no"); panic!() }
        "guess-and-spin" => { println!("! no"); loop { std::hint::black_box(0); } }
        "crash" => panic!("on purpose"),
        "right-then-crash" => { println!("! ok"); panic!() }
        "quit" => {}
        "spin" => loop { std::hint::black_box(0); },
        "unflushed" => {
            let mut out = std::io::BufWriter::new(std::io::stdout());
            writeln!(out, "? 1").unwrap();
            read();
        }
        "judge-closes" => { std::io::stdin().lines().count(); println!("! ok") }
        "close" => {
            {
            #[cfg(unix)]
            drop(unsafe { <std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(1) });
            #[cfg(windows)]
            { use std::os::windows::io::*; drop(unsafe { OwnedHandle::from_raw_handle(std::io::stdout().as_raw_handle()) }); }
        };
            std::io::stdin().lines().count();
        }
        "judge-floods" => { read(); panic!() }
        "threaded-judge-parks" => drop(std::thread::spawn(read).join()),
        "slow-endless" => loop { println!("? 1"); read(); },
        "slow-backlog" => { print!("{}", "? 1\n".repeat(5000)); panic!() }
        "drowsy" => loop { println!("? 1"); read(); std::thread::sleep(std::time::Duration::from_millis(100)) },
        "deaf" | "slow-deaf" => loop { println!("? 1000000000000000000") },
        _ => {
            for number in 0..50 { println!("? {number}"); assert_eq!(read(), (number + 1).to_string()); }
            println!("! {}", if order == "long" { "no" } else { "ok" });
        }
    }
}
"#;

fn interactive(orders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::solving(SOLUTION);
    sandbox
        .write("problems/p/interactor.rs", INTERACTOR)
        .write("problems/p/problem.toml", "time_limit = 0.5\nhelper_time_limit = 1");
    for (index, order) in orders.iter().enumerate() {
        sandbox.write(&format!("problems/p/tests/{index}.in"), order);
    }
    sandbox
}

#[test]
fn verdicts_follow_the_order_of_real_judges() {
    let rows = [
        ("play", "AC"),
        ("guess", "WA"),
        ("guess-and-crash", "WA"),
        ("guess-and-spin", "WA"),
        ("crash", "RE"),
        ("right-then-crash", "RE"),
        ("quit", "WA"),
        ("spin", "TLE"),
        ("judge-panics", "JE"),
        ("judge-spins", "JE"),
    ];
    let ran = interactive(&rows.map(|row| row.0)).judge(&["test", "--json", "--no-diagnosis"]).exits(2);
    assert_eq!(ran.verdicts(), rows.map(|row| row.1), "{}", ran.text());
}

#[test]
fn who_ended_first_is_no_race() {
    let orders = [["guess"; 30], ["guess-and-crash"; 30], ["crash"; 30]].concat();
    let ran = interactive(&orders).judge(&["test", "--json", "--jobs", "4", "--no-diagnosis"]);
    assert_eq!(ran.verdicts(), [["WA"; 30], ["WA"; 30], ["RE"; 30]].concat());
}

#[test]
fn a_solution_that_never_flushes_or_never_reads_is_told_so() {
    interactive(&["unflushed"]).judge(&["test"]).exits(1).says("TLE").says("flush stdout");
    interactive(&["deaf"]).judge(&["test"]).exits(1).says("TLE").says("never reads");
}

#[test]
fn a_failure_shows_the_start_and_end_of_the_dialogue() {
    let ran = interactive(&["long"]).judge(&["test"]).exits(1).says("bad guess ! no");
    let ran = ran
        .says("judge < long")
        .says("solution > ? 0")
        .says("92 more lines")
        .says("judge < 50")
        .says("solution > ! no");
    assert!(ran.stdout.lines().count() < 24, "{}", ran.stdout);
    // Running out of input after a rejection is no cause.
    interactive(&["guess"]).judge(&["test"]).exits(1).never_says("cause");
}

#[test]
fn a_checker_still_judges_what_the_interactor_logged() {
    let sandbox = interactive(&["good", "poor"]);
    sandbox
        .write("problems/p/checker.rs", "fn main() { testkit::checker(|_, log, _| log.literal(\"good\")) }");
    assert_eq!(sandbox.judge(&["test", "--json", "--no-diagnosis"]).verdicts(), ["AC", "WA"]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interactor_that_sleeps_is_not_blamed_on_the_solution() {
    let sandbox = interactive(&["judge-sleeps"]);
    sandbox.write("problems/p/problem.toml", "time_limit = 0.1\nhelper_time_limit = 1.5");
    assert_eq!(sandbox.judge(&["test", "--json"]).exits(2).verdicts(), ["JE"]);
}

#[test]
#[cfg(target_os = "linux")]
fn whoever_closes_floods_or_stalls_the_right_side_is_blamed() {
    let rows = [
        ("judge-closes", "AC", ""),
        ("close", "WA", "it ended too soon"),
        ("slow-deaf", "TLE", "never reads"),
        ("slow-endless", "TLE", "still asking"),
        ("slow-backlog", "RE", "panicked"),
        ("drowsy", "TLE", "went silent"),
        ("judge-parks", "JE", "still running"),
        ("threaded-judge-parks", "JE", "still running"),
        ("judge-floods", "JE", "interactor.rs failed"),
    ];
    let sandbox = interactive(&rows.map(|row| row.0));
    sandbox.write("problems/p/problem.toml", "time_limit = 0.1\nhelper_time_limit = 1.5");
    let report = sandbox.judge(&["test", "--json", "--jobs", "9", "--no-diagnosis"]).json();
    for (index, (order, verdict, words)) in rows.into_iter().enumerate() {
        let case = &report["problems"][0]["solutions"][0]["cases"][index];
        assert!(case["verdict"] == verdict && case["message"].to_string().contains(words), "{order}: {case}");
    }
}

#[test]
fn a_dialogue_can_be_seen_whole() {
    let sandbox = interactive(&["good", "long"]);
    let [good, long] =
        [0, 1].map(|case| sandbox.judge(&["test", "--json", "--no-diagnosis"]).case_names().remove(case));
    sandbox.judge(&["test", "--case", &good]).exits(0).says("judge < good");
    let ran = sandbox.judge(&["run", "p", "--case", &long]).exits(1).says("WA").says("bad guess ! no");
    assert_eq!(ran.stdout.lines().count(), 102);
    let report = sandbox.judge(&["test", "--no-diagnosis"]).stdout;
    let file = report.lines().find(|line| line.ends_with(".dialogue")).unwrap().split_once(" in ").unwrap().1;
    assert_eq!(std::fs::read_to_string(file.trim_matches('\'')).unwrap(), ran.stdout);
}
