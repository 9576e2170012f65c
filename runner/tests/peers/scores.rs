//! The scores that Kattis' `verifyproblem` gives to what `judge export` writes.

use crate::sandbox::{SUM, Sandbox};
use crate::verify;

const SETTINGS: &str = "[cases.small]\npoints = 20\nneeds = ['sample']\n\
    [cases.signed]\npoints = 30\nscoring.combine = 'sum'\n[cases.large]\npoints = 50\nneeds = ['small']\n";

/// The right sum gets everything, and one of the wrong sign gets half.
const RUST_CHECKER: &str = r#"fn main() {
    testkit::checker(|_, output, answer| match (output.int(..), answer.int(..)) {
        (got, wanted) if got == wanted => {}
        (got, wanted) if got == -wanted => testkit::score(0.5, "wrong sign"),
        _ => testkit::reject("wrong sum"),
    })
}
"#;

const PYTHON_CHECKER: &str = "import sys
got, wanted = open(sys.argv[2], 'rb').read().strip(), int(open(sys.argv[3]).read())
is_flipped = got == b'%d' % -wanted
if got == b'%d' % wanted:
    print('Score = 1')
else:
    print('points 0.5 wrong sign' if is_flipped else 'wrong sum', file=sys.stderr)
    sys.exit(7 if is_flipped else 1)
";

#[test]
fn groups_points_and_needs_are_scored_alike() {
    scored_alike(None, 80);
}

#[test]
fn a_rust_checkers_fractions_are_scored_alike() {
    scored_alike(Some(("checker.rs", RUST_CHECKER)), 90);
}

#[test]
fn a_python_checkers_fractions_are_scored_alike() {
    scored_alike(Some(("checker.py", PYTHON_CHECKER)), 90);
}

/// `unsigned` is the score of the attempt that drops the sign.
fn scored_alike(checker: Option<(&str, &str)>, unsigned: u32) {
    let sandbox = Sandbox::solving(SUM);
    sandbox.write("problems/p/problem.toml", SETTINGS).case("sample-1", "1 2", "3");
    sandbox.case("small/1", "2 2", "4").case("large/1", "900 100", "1000");
    sandbox.case("signed/1", "-1 -2", "-3").case("signed/2", "-1 6", "5").case("signed/3", "1 -9", "-8");
    if let Some((name, source)) = checker {
        sandbox.write(&format!("problems/p/{name}"), source);
    }
    let attempts = [
        ("unsigned", ".sum::<i64>().abs()", unsigned),
        ("nofour", ".sum::<i64>() * i64::from(input.trim() != \"2 2\")", 30),
    ];
    for (name, sum, score) in attempts {
        let source = format!("// expect: {score}\n{}", SUM.replace(".sum::<i64>()", sum));
        sandbox.write(&format!("solutions/p/{name}.rs"), source);
    }
    sandbox.judge(&["test", "p", "--attempts"]).exits(0);
    sandbox.judge(&["export", "p", "package"]).exits(0).never_says("left out");

    let ran = verify(&sandbox.path("package"), &["--parts", "config", "graders", "data", "submissions"]);
    for (name, score) in attempts.map(|(name, _, score)| (name, score)).into_iter().chain([("solution", 100)])
    {
        let is_it =
            |line: &str| line.contains(&format!("{name}.rs")) && line.contains(&format!("OK: AC ({score})"));
        assert!(ran.text().lines().any(is_it), "{name} should get {score}:\n{}", ran.text());
    }
}
