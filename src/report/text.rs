//! A test run as text for a person: what, where, why, and the command to try next.

use std::path::{Path, PathBuf};

use super::style::{self, BAD, FAINT, GOOD, STRONG, WARNING, bad, labelled, paint};
use super::{case, score};
use crate::base::{count, list_some, printable, relative, shell_word, show_duration};
use crate::compare::Overrides;
use crate::formats::answer_place;
use crate::judge::{CaseResult, Note};
use crate::model::{Class, Optimisation, Status, Verdict};
use crate::suite::{Outcome, SolutionOutcome, Task};

/// How many failing solutions are explained in full. Later ones get a line and a command.
const EXPLAINED: usize = 2;
/// How many more of an explained solution's failures get a line each.
const FURTHER_CASES: usize = 3;
const COMPILER_LINES: usize = 24;
const NAMES_LISTED: usize = 6;

pub(crate) struct TextReport<'a> {
    /// The folder that suggested commands are for.
    pub(super) current: &'a Path,
    pub(super) verbose: bool,
    explained: usize,
    /// The end of the last solution's lines, kept back so that its cause can go before it.
    held: Option<(PathBuf, String)>,
}

/// `sum` for a problem's own solution, `sum/brute` for an attempt.
pub(crate) fn label(task: &Task) -> String {
    let stem = task.solution.path.file_stem().unwrap_or_default().to_string_lossy();
    let id = &task.problem.id;
    if let Some(name) = &task.solution.listed_as {
        return printable(&format!("{id}/{name}"));
    }
    printable(&if task.solution.is_main || stem == *id { id.clone() } else { format!("{id}/{stem}") })
}

/// Its solution's path, as reports show it.
pub(super) fn source(task: &Task) -> String {
    printable(&task.problem.show(&task.solution.path).to_string_lossy())
}

pub(super) fn expected(task: &Task) -> String {
    let expectation = &task.solution.expectation;
    let verdicts = expectation.verdicts();
    let codes = verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ");
    match expectation.score() {
        Some(range) if verdicts.len() >= Class::ALL.len() => format!("a score of {range}"),
        Some(range) => format!("{codes}, with a score of {range}"),
        None => codes,
    }
}

impl<'a> TextReport<'a> {
    pub(super) fn new(current: &'a Path) -> Self {
        Self { current, verbose: false, explained: 0, held: None }
    }

    /// Forgets the run so far.
    pub(super) fn restart(&mut self) {
        (self.explained, self.held) = (0, None);
    }

    /// With `cause_follows`, the last lines are left for [`Self::cause`] to give.
    pub(crate) fn solution(&mut self, outcome: &SolutionOutcome, cause_follows: bool) -> String {
        let mut text = headline(outcome);
        if outcome.verdict() == Verdict::Skipped {
            return text;
        }

        text.extend(outcome.tally().as_ref().map(score::groups));
        text.extend(
            outcome.placing.as_deref().map(|own| super::runs::placing(&outcome.task, own, self.current)),
        );
        let (task, lists_cases) = (&outcome.task, self.verbose || outcome.task.in_full);
        if lists_cases {
            for case in &outcome.cases {
                text += &case::line(case);
                text += &self.details(task, case);
            }
        }
        text += &notes(outcome);
        if outcome.verdict() == Verdict::Accepted && outcome.status() == Status::Failed {
            text += &self.stronger_cases(task);
        }
        if outcome.verdict() == Verdict::Accepted || !(outcome.is_noteworthy() || lists_cases) {
            return text;
        }

        self.explained += 1;
        let in_full = self.explained <= EXPLAINED;
        if let Some(error) = &outcome.compile_error {
            let brief = if in_full { COMPILER_LINES } else { 2 };
            return text + &case::compile_error(error, if self.verbose { usize::MAX } else { brief });
        }
        let Some(first) = outcome.leading_failure().map(|case| &outcome.cases[case]) else { return text };
        let others: Vec<&CaseResult> = outcome.failures().filter(|case| case.name != first.name).collect();
        if !lists_cases {
            text += &case::line(first);
            if in_full {
                text += &self.details(task, first);
            }
        }
        if first.verdict() == Verdict::NoAnswer {
            let case = outcome.task.cases.iter().find(|case| case.name == first.name);
            let answer = case.map(|case| self.path(&answer_place(&outcome.task.problem, case)));
            text += &labelled("hint", answer.map(|answer| format!("save the right output as {answer}")));
        }
        let mut end = labelled("again", [self.again(&outcome.task, first)]);
        if in_full && !lists_cases {
            end += &further(&others);
        }
        // Below the lines of a later case, a cause has to name its own.
        let is_lowest = !lists_cases || outcome.cases.last().is_some_and(|case| case.name == first.name);
        if cause_follows && is_lowest {
            self.held = Some((outcome.task.solution.path.clone(), end));
            return text;
        }
        text + &end
    }

    pub(super) fn details(&self, task: &Task, case: &CaseResult) -> String {
        case::details(case, self.current) + &self.near_miss(task, case)
    }

    /// What the diagnosis of `case` found: in its place if that is still open, and otherwise by name.
    pub(crate) fn cause(&mut self, task: &Task, case: &CaseResult) -> String {
        let cause = labelled("cause", case::cause(case));
        match self.held.take_if(|(path, _)| *path == task.solution.path) {
            Some((_, end)) => cause + &end,
            None if cause.is_empty() => cause,
            None => bad("✗", format!("{}  {}\n{cause}", paint(STRONG, label(task)), printable(&case.name))),
        }
    }

    pub(super) fn path(&self, path: &Path) -> String {
        shell_word(&relative(path, self.current).to_string_lossy())
    }

    /// ` --solution FILE`, unless the task's solution goes without saying.
    pub(super) fn solution_option(&self, task: &Task) -> String {
        let is_default = task.solution.listed_as.is_none()
            && task.problem.solutions.main.as_ref().is_ok_and(|main| main.path == task.solution.path);
        if is_default { String::new() } else { option("solution", &self.path(&task.solution.path)) }
    }

    pub(super) fn case_option(case: &CaseResult) -> String {
        option("case", &shell_word(&case.name))
    }

    pub(super) fn again(&self, task: &Task, case: &CaseResult) -> String {
        let build = match task.optimisation {
            Optimisation::Checked => " --checked",
            usual if usual == Optimisation::chosen(&task.problem, None) => "",
            Optimisation::Debug => " --debug",
            _ => " --no-debug",
        };
        let flags = comparing_flags(task.overrides) + build;
        let validate =
            if task.validates && case.verdict() == Verdict::JudgeError { " --validate" } else { "" };
        task.problem.command_with(
            "test",
            &(self.solution_option(task) + &Self::case_option(case) + &flags + validate),
        )
    }

    /// The last line of a run, unless its one solution's own lines say it all.
    pub(crate) fn summary(outcome: &Outcome) -> String {
        let with_status = |status| outcome.solutions().filter(move |solution| solution.standing() == status);
        let with_verdict = |solution: &SolutionOutcome| {
            format!(
                "{} ({})",
                label(&solution.task),
                solution.settled_failure().unwrap_or(solution.verdict())
            )
        };
        let failed: Vec<String> = with_status(Status::Failed).map(with_verdict).collect();
        let broken = outcome.problems.iter().filter(|problem| problem.error.is_some());
        let broken = broken.map(|problem| printable(&problem.id));
        let unchecked: Vec<String> = broken.chain(with_status(Status::Broken).map(with_verdict)).collect();
        let skipped = with_status(Status::Passed).filter(|solution| solution.verdict() == Verdict::Skipped);
        let skipped: Vec<String> = skipped.map(|solution| label(&solution.task)).collect();
        let passed = with_status(Status::Passed).count() - skipped.len();
        if passed == 1 && failed.is_empty() && unchecked.is_empty() && skipped.is_empty() {
            return String::new();
        }

        let mut parts = Vec::new();
        for (names, words, style) in [
            (failed, "failed", BAD),
            (unchecked, "not fully checked", WARNING),
            (skipped, "skipped", WARNING),
        ] {
            if !names.is_empty() {
                let heading = paint(style.bold(), format!("{} {words}", names.len()));
                parts.push(format!("{heading}: {}", list_some(&names, NAMES_LISTED)));
            }
        }
        if passed > 0 {
            let style = if parts.is_empty() { GOOD.bold() } else { anstyle::Style::new() };
            parts.push(paint(style, format!("{} as expected", count(passed, "solution"))));
        }
        if outcome.not_run > 0 {
            parts.push(format!("{} not run", outcome.not_run));
        }
        let cases: usize = outcome.solutions().map(|solution| solution.cases.len()).sum();
        let totals = format!("({} in {})", count(cases, "case"), show_duration(outcome.elapsed));
        format!("\n{}  {}\n", parts.join("; "), paint(FAINT, totals))
    }
}

/// What a headline says after the verdict.
pub(super) fn account(outcome: &SolutionOutcome) -> String {
    let (task, verdict, status) = (&outcome.task, outcome.verdict(), outcome.status());
    let (run, total) = (outcome.cases.len(), task.cases.len());
    let with = |wanted: fn(Verdict) -> bool| outcome.failures().filter(|case| wanted(case.verdict())).count();
    let mut parts = Vec::new();
    if let Some(tally) = outcome.tally() {
        parts.extend(score::total(&tally));
        parts.extend(tally.out_of_range.as_ref().map(score::out_of_range));
    }
    if verdict == Verdict::Accepted {
        let cpu = outcome.cases.iter().map(|case| case.cpu).max().unwrap_or_default();
        let memory = outcome.cases.iter().map(|case| case.memory).max().unwrap_or_default();
        let usage = paint(FAINT, format!("{}  {memory}", show_duration(cpu)));
        parts.push(format!("{}  {usage}", count(run, "case")));
    }
    for (number, words) in [
        (with(Verdict::is_earned), "failed"),
        (with(|verdict| verdict == Verdict::NoAnswer), "without an answer"),
        (with(|verdict| verdict == Verdict::JudgeError), "could not be judged"),
    ] {
        if number > 0 {
            parts.push(format!("{number} of {} {words}", count(run, "case")));
        }
    }
    if run < total && outcome.compile_error.is_none() {
        parts.push(format!("{} not run", total - run));
    }
    let must_pass = task.solution.expectation.must_pass();
    let breach = outcome.breach().filter(|_| !must_pass || verdict == Verdict::Accepted);
    match (status, verdict) {
        (Status::Failed, _) if breach.is_some() => parts.extend(breach.map(|breach| format!("but {breach}"))),
        (Status::Failed, Verdict::Accepted) => {
            parts.push(format!("but it should get {}: the cases are too weak", expected(task)))
        }
        (Status::Failed, _) if !must_pass => parts.push(format!("but it should get {}", expected(task))),
        (Status::Passed, _) if verdict != Verdict::Accepted => parts.push("as expected".to_owned()),
        _ => {}
    }
    if task.optimisation == Optimisation::Debug {
        parts.push(paint(WARNING, "debug build"));
    }
    parts.join(", ")
}

/// `value` is quoted already.
pub(super) fn option(name: &str, value: &str) -> String {
    let joint = if value.trim_start_matches('\'').starts_with('-') { '=' } else { ' ' };
    format!(" --{name}{joint}{value}")
}

/// Each with a space before it.
pub(super) fn comparing_flags(Overrides { mode, ignore_case, tolerance }: Overrides) -> String {
    let flags = [
        mode.map(|mode| format!(" --compare {mode}")),
        ignore_case.then(|| " --ignore-case".to_owned()),
        tolerance.map(|bound| format!(" --tolerance {bound:e}")),
    ];
    flags.into_iter().flatten().collect()
}

pub(super) fn headline(outcome: &SolutionOutcome) -> String {
    let (task, verdict, status) = (&outcome.task, outcome.verdict(), outcome.status());
    let skipped = outcome.compile_error.as_ref().filter(|error| error.skipped);
    let (style, mark) = match status {
        Status::Passed if skipped.is_some() => (WARNING, "-"),
        Status::Passed => (GOOD, "✓"),
        Status::Broken if !outcome.failures().any(|case| case.verdict().is_earned()) => (WARNING, "!"),
        Status::Failed | Status::Broken => (BAD, "✗"),
    };
    let failed_as_expected =
        status == Status::Passed && !matches!(verdict, Verdict::Accepted | Verdict::Skipped);
    let verdict = if failed_as_expected { verdict.to_string() } else { style::verdict(verdict) };
    let account = skipped.map_or_else(|| account(outcome), |error| error.text.clone());
    let line = format!("{} {}  {verdict}  {account}", paint(style.bold(), mark), paint(STRONG, label(task)));
    format!("{}\n", line.trim_end())
}

fn further(failures: &[&CaseResult]) -> String {
    let (shown, rest) = failures.split_at(failures.len().min(FURTHER_CASES));
    let mut text: String = shown.iter().copied().map(case::line).collect();
    if !rest.is_empty() {
        let names: Vec<String> = rest.iter().map(|case| printable(&case.name)).collect();
        text += &format!("  {}\n", paint(FAINT, format!("also {}", list_some(&names, NAMES_LISTED))));
    }
    text
}

/// One line for each thing about a passing solution that deserves a second look.
fn notes(outcome: &SolutionOutcome) -> String {
    let limits = &outcome.task.problem.limits;
    let line = |note: Note| {
        let cases: Vec<&CaseResult> =
            outcome.cases.iter().filter(|case| case.notes.contains(&note)).collect();
        let took =
            |case: &CaseResult, used, limit| format!("{} took {used} of {limit}", printable(&case.name));
        let (kind, worst) = match note {
            Note::NearTimeLimit => {
                let case = cases.iter().max_by_key(|case| case.cpu)?;
                ("warning:", took(case, show_duration(case.cpu), show_duration(limits.time)))
            }
            Note::NearMemoryLimit => {
                let case = cases.iter().max_by_key(|case| case.memory)?;
                ("warning:", took(case, case.memory.to_string(), limits.memory.to_string()))
            }
            Note::WhitespaceDiffers => ("note:", format!("first on {}", printable(&cases.first()?.name))),
        };
        let (kind, number) = (paint(WARNING, kind), count(cases.len(), "case"));
        Some(format!("  {kind} {} in {number}; {worst}\n", note.describe()))
    };
    Note::ALL.into_iter().filter(|_| outcome.verdict() == Verdict::Accepted).filter_map(line).collect()
}
