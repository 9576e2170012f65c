//! A test run as JUnit XML: a suite for each solution, and a test for each case.
//!
//! A document has a failure or an error exactly when the run's exit status is not 0.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Property, Report, TestCase, TestCaseStatus, TestSuite};

use super::command::again;
use super::expectation::is_unexpected;
use super::headline::account;
use super::naming::{expected, label, source};
use super::style::{labelled, plain};
use super::{case, text};
use crate::base::{Error, count, printable};
use crate::events::{Outcome, SolutionOutcome};
use crate::judge::CaseResult;
use crate::model::{Status, Verdict};
use crate::workspace::ReportKind;

pub(super) const KIND: ReportKind =
    ReportKind { extensions: &["xml"], signature: "<testsuites name=\"judge\"" };
const NAME: &str = "judge";
const NOT_RUN: &str = "not run: an earlier failure stopped the run";

pub(super) fn outcome(outcome: &Outcome, current: &Path) -> String {
    let mut report = Report::new(NAME);
    report.set_time(outcome.elapsed);
    for problem in &outcome.problems {
        report.add_test_suites(problem.error.iter().map(|error| broken(&problem.id, "(folder)", error)));
        // Readers merge suites of one name, as those of `brute.rs` and `brute.py` would be.
        let mut names = HashSet::new();
        for outcome in &problem.solutions {
            let name = label(&outcome.task);
            let name = if names.insert(name.clone()) { name } else { source(&outcome.task) };
            report.add_test_suite(solution(&name, outcome, current));
        }
    }
    if outcome.not_run > 0 {
        let status = skipped(&format!("{} {NOT_RUN}", count(outcome.not_run, "solution")));
        report.add_test_suite(suite(NAME, [TestCase::new("(not run)", status)]));
    }
    render(&report)
}

/// The document for a run that could not be carried out.
pub(super) fn failure(error: &Error) -> String {
    render(Report::new(NAME).add_test_suite(broken(NAME, "(run)", error)))
}

fn render(report: &Report) -> String {
    report.to_string().expect("writing to memory cannot fail")
}

fn suite(name: &str, tests: impl IntoIterator<Item = TestCase>) -> TestSuite {
    let (mut suite, mut time) = (TestSuite::new(name), Duration::ZERO);
    for mut test in tests {
        time += *test.time.get_or_insert_default();
        test.set_classname(name);
        suite.add_test_case(test);
    }
    suite.set_time(time);
    suite
}

fn broken(id: &str, test: &str, error: &Error) -> TestSuite {
    let text = error.to_string();
    let status = fault(NonSuccessKind::Error, "broken", text.lines().next().unwrap_or_default(), &text);
    suite(&printable(id), [TestCase::new(test, status)])
}

fn fault(kind: NonSuccessKind, code: &str, message: &str, description: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(code).set_message(plain(message)).set_description(plain(description));
    status
}

fn skipped(reason: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(plain(reason));
    status
}

fn solution(name: &str, outcome: &SolutionOutcome, current: &Path) -> TestSuite {
    let (task, verdict, status) = (&outcome.task, outcome.verdict(), outcome.status());
    let compiler = outcome.compile_error.as_ref().map(|error| error.text.as_str());
    let mut tests: Vec<TestCase> =
        outcome.cases.iter().map(|result| test(outcome, status, result, current)).collect();
    if verdict != Verdict::CompileError {
        let rest = task.cases.iter().skip(outcome.cases.len());
        let reason = compiler.unwrap_or(NOT_RUN);
        tests.extend(rest.map(|case| TestCase::new(printable(&case.name), skipped(reason))));
    }

    // What no single case is to blame for gets a test of its own.
    let whole = if compiler.is_some() { "(compile)" } else { "(expectation)" };
    let blamed = tests.iter().any(|test| matches!(test.status, TestCaseStatus::NonSuccess { .. }));
    if status != Status::Passed && !blamed {
        let kind = if status == Status::Failed { NonSuccessKind::Failure } else { NonSuccessKind::Error };
        let reason =
            compiler.and_then(|text| text.lines().next()).map_or_else(|| account(outcome), str::to_owned);
        let message = format!("{verdict}: {reason}");
        tests.push(TestCase::new(whole, fault(kind, verdict.code(), &message, compiler.unwrap_or(&message))));
    } else if tests.is_empty() {
        tests.push(TestCase::new(whole, TestCaseStatus::success()));
    }

    tests.extend(
        task.skipped()
            .into_iter()
            .map(|case| TestCase::new(printable(case), skipped("skipped with `judge cases`"))),
    );
    let mut suite = suite(name, tests);
    suite.add_properties(
        [("path", source(task)), ("verdict", verdict.to_string()), ("expected", expected(task))]
            .map(|(name, value)| Property::new(name, value)),
    );
    if let Some(tally) = outcome.tally() {
        suite.add_properties([&tally.total].into_iter().chain(&tally.groups).filter_map(|group| {
            let name = format!("score {}", printable(&group.name));
            Some(Property::new(name.trim_end(), group.score?.to_string()))
        }));
    }
    suite
}

fn test(outcome: &SolutionOutcome, status: Status, result: &CaseResult, current: &Path) -> TestCase {
    let verdict = result.verdict();
    let mut test = TestCase::new(printable(&result.name), TestCaseStatus::success());
    test.set_time(result.wall);
    test.add_properties(result.finding.score.map(|score| Property::new("score", score.to_string())));
    let said = result.finding.message.as_ref();
    let message = said.map_or_else(|| verdict.to_string(), |said| format!("{verdict}: {said}"));
    if verdict == Verdict::Accepted {
        if let Some(notes) = result.notes_in_words() {
            test.set_system_out(notes);
        }
    } else if !is_unexpected(outcome, status, result) {
        test.set_system_out(plain(&format!("{message} (as expected)")));
    } else {
        let kind = if verdict.is_earned() { NonSuccessKind::Failure } else { NonSuccessKind::Error };
        let description = case::line(result)
            + &text::details(&outcome.task, result, current)
            + &labelled("cause", case::cause(result))
            + &labelled("again", [again(&outcome.task, result, current)]);
        test.status = fault(kind, verdict.code(), &message, &description);
    }
    test
}
