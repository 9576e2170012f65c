//! The library, as another program calls it.

use std::path::Path;

use cpjudge::{Engine, Score, Screen, Settings, Size, Status, TestOptions, Verdict};

use crate::sandbox::{SUM, Sandbox};

struct Quiet;

impl Screen for Quiet {
    fn print(&mut self, _: &str) {}
    fn warn(&mut self, _: &str) {}
}

#[test]
fn a_report_gives_problems_solutions_and_cases_as_values() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("1", "1 2\n", "3\n").case("2", "1 2\n", "4\n");
    sandbox.write("problems/q/solution.rs", SUM).write("problems/q/problem.toml", "time_limit = [");
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    let engine = Engine::new(Settings::new(sandbox.path(""), cache, env!("CARGO_BIN_EXE_judge").into()));
    let mut options = TestOptions::default();
    options.no_diagnosis = true;

    let report = engine.test(&options, &mut Quiet).unwrap();

    assert_eq!(report.status(), Status::Broken);
    let problems: Vec<_> = report.problems().collect();
    let [judged, broken] = problems[..] else { panic!("{problems:?}") };
    assert_eq!((judged.id(), broken.id()), ("p", "q"));
    assert!(judged.error().is_none());
    assert!(broken.error().unwrap().to_string().contains("problem.toml"));

    let solution = judged.solutions().next().unwrap();
    assert_eq!(solution.path(), sandbox.path("problems/p/solution.rs"));
    assert_eq!((solution.verdict(), solution.status()), (Verdict::WrongAnswer, Status::Failed));
    assert_eq!(solution.compile_error(), None);
    let cases: Vec<_> =
        solution.cases().map(|case| (case.name(), case.verdict(), case.message().is_some())).collect();
    assert_eq!(cases, [("1", Verdict::Accepted, false), ("2", Verdict::WrongAnswer, true)]);
    let usage = solution.cases().next().unwrap().usage();
    assert!(!usage.wall.is_zero() && usage.memory > Size::default(), "{usage:?}");
}

#[test]
fn a_report_gives_scores_as_values() {
    let sandbox = Sandbox::solving(SUM);
    sandbox.case("a/1", "1 2\n", "3\n").case("b/1", "1 2\n", "4\n");
    sandbox.write("problems/p/problem.toml", "cases.a.points = 2.5\ncases.b.points = 7");
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    let engine = Engine::new(Settings::new(sandbox.path(""), cache, env!("CARGO_BIN_EXE_judge").into()));
    let mut options = TestOptions::default();
    options.no_diagnosis = true;

    let report = engine.test(&options, &mut Quiet).unwrap();

    let solution = report.problems().next().unwrap().solutions().next().unwrap();
    let value = |score: Option<Score>| score.unwrap().value();
    assert_eq!((value(solution.score()), value(solution.max_score())), (2.5, 9.5));
    assert_eq!(solution.cases().map(|case| value(case.score())).collect::<Vec<_>>(), [2.5, 0.0]);
    let last = solution.groups().last().unwrap();
    assert_eq!((last.name(), last.verdict()), ("b", Verdict::WrongAnswer));
    assert_eq!((value(last.score()), value(last.max_score())), (0.0, 7.0));
}
