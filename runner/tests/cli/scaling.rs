//! `judge scale`. Growth is fitted in unit tests, so nothing here rests on a time.

use crate::sandbox::Sandbox;

/// Sums in 32 bits. It crashes on 500 values that fall, and never ends on 300 that rise.
const FRAGILE: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i32> = input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    assert!(a.len() != 500 || !a.windows(2).all(|pair| pair[0] >= pair[1]) || a[0] == a[499]);
    while a.len() == 300 && a.windows(2).all(|pair| pair[0] <= pair[1]) && a[0] < a[299] {}
    let mut total = 0;
    for value in a { total += value; }
    println!("{total}");
}"#;

#[test]
fn a_shape_is_taken_to_its_maximum_in_every_style() {
    let sandbox = Sandbox::solving(FRAGILE);
    let scale = |shape, more: &[&str]| {
        sandbox.judge(&[&["scale", "p", "-t", "10min", "--shape", shape], more].concat())
    };
    scale("n: 1..40; a[n]: 1..9", &[]).exits(0).says("n = 40").says("extreme").says("no overflow");
    scale("n: 1..3; a[n]: 1..1e9", &["--save", "--from", "solution"])
        .exits(1)
        .says("the checked build panics at n = 3, equal")
        .says("solution.rs:7");
    assert_eq!(sandbox.read("problems/p/tests/scale-1.in"), "3\n1000000000 1000000000 1000000000\n");
    assert_eq!(sandbox.read("problems/p/tests/scale-1.out"), "-1294967296\n");
    scale("n: 500..600; a[n]: 1..999", &[]).exits(1).says("RE at n = 500, reversed");
    sandbox.write("problems/p/problem.toml", "time_limit = \"200ms\"");
    scale("n: 1..600; a[n]: 1..999", &[]).exits(1).says("TLE at n = 300, sorted");
}

#[test]
fn a_testkit_generator_is_steered_to_its_maximum() {
    let sandbox = Sandbox::solving(FRAGILE);
    let generator = r#"fn main() {
        let mut rng = testkit::Rng::from_args();
        let n = rng.usize(1..=rng.scale(500));
        println!("{n}\n{}", testkit::spaced(rng.ints(n, 1..=999)));
    }"#;
    sandbox.write("problems/p/generator.rs", generator);
    sandbox
        .judge(&["scale", "p", "-t", "10min", "--seed", "1"])
        .exits(1)
        .says("RE at values = 501, reversed");
}

#[test]
fn a_passing_stress_names_its_slowest_and_largest_run() {
    let stress = ["stress", "p", "-n", "5", "--shape", "3; a[3]: 1..9"];
    Sandbox::solving(FRAGILE).judge(&stress).exits(0).says("slowest").says("on 8 B of input");
}

#[test]
fn a_long_failing_input_is_said_to_be_only_where_it_stays() {
    let sandbox = Sandbox::solving(FRAGILE);
    let stress =
        |shape: &str| sandbox.judge(&["stress", "p", "--shrink-time", "1ms", "--shape", shape]).exits(1);
    let falling = "500; 999999; a[499]: 100000";
    stress(&format!("{falling}; unconfirmed")).says("unsaved  RE").says("(3.4 KiB in all)");
    stress(falling).says("all 3.4 KiB in problems/p/tests/stress-1.in");
}
